//! What camt says of one payment: the other party, the purpose, the references and a return.

use roxmltree::Node;

use model::detail::{Detail, Mark};
use model::entry::{Entry, Nature};

use super::amounts::Account;
use crate::read::reading::kept;
use crate::read::xml::Element;
use crate::read::{purpose, statement};

/// The lengths to which banks cut a purpose.
const WIDTHS: [usize; 4] = [27, 35, 70, 140];

/// The debtor or the creditor.
#[derive(Default)]
struct Side<'x> {
    name: &'x str,
    account: String,
    /// For whom it pays or collects.
    ultimate: &'x str,
}

impl<'x> Side<'x> {
    fn of(parties: Node<'x, '_>, [party, account, ultimate]: [&str; 3]) -> Self {
        let name = |element| {
            let names = ["Nm", "Pty/Nm", "Agt/FinInstnId/Nm"];
            parties.at(element).map_or("", |party| party.first_of(&names))
        };
        let account = parties.at(account).map_or("", |it| it.first_of(&["Id/IBAN", "Id/Othr/Id"]));
        Self { name: name(party), account: statement::account(account), ultimate: name(ultimate) }
    }

    fn is_own(&self, own: &Account<'_>) -> bool {
        if self.account.is_empty() {
            !self.name.is_empty() && self.name.eq_ignore_ascii_case(own.owner)
        } else {
            self.account == own.number
        }
    }
}

/// Takes from a `BkTxCd` whether this is a direct debit, a return or a reversal.
pub fn apply_code(entry: &mut Entry, code: Option<Node<'_, '_>>) {
    let Some(code) = code else { return };
    let (family, kind) = (code.text_at("Domn/Fmly/Cd"), code.text_at("Domn/Fmly/SubFmlyCd"));
    if matches!(family, "RDDT" | "IDDT") {
        entry.add_mark(Mark::DirectDebit);
    }
    match kind {
        "RRTN" | "ARET" | "UPDD" => mark_returned(entry),
        "RPCR" | "RCDD" | "PRDD" => entry.nature = Nature::Reversal,
        _ => {}
    }
}

fn mark_returned(entry: &mut Entry) {
    entry.nature = Nature::Reversal;
    entry.add_mark(Mark::Returned);
}

/// `note` is the entry's own text, which serves where the payment has no purpose.
pub fn apply(entry: &mut Entry, details: Node<'_, '_>, own: &Account<'_>, note: &str) {
    apply_code(entry, details.at("BkTxCd"));
    if details.at("RtrInf").is_some_and(|it| it.first_element_child().is_some()) {
        mark_returned(entry);
    }
    for (detail, path) in [
        (Detail::EndToEndId, "Refs/EndToEndId"),
        (Detail::MandateId, "Refs/MndtId"),
        (Detail::BankReference, "Refs/AcctSvcrRef"),
        (Detail::BatchId, "Refs/PmtInfId"),
    ] {
        purpose::add_id(entry, detail, details.text_at(path));
    }
    if let Some(parties) = details.at("RltdPties") {
        apply_party(entry, parties, own);
    }
    apply_purpose(entry, details);
    if entry.text.is_empty() && entry.reference.is_empty() {
        let added = details.first_of(&["AddtlTxInf", "RtrInf/AddtlInf"]);
        purpose::apply(entry, if added.is_empty() { note } else { added });
    }
}

fn apply_party(entry: &mut Entry, parties: Node<'_, '_>, own: &Account<'_>) {
    let debtor = Side::of(parties, ["Dbtr", "DbtrAcct", "UltmtDbtr"]);
    let creditor = Side::of(parties, ["Cdtr", "CdtrAcct", "UltmtCdtr"]);
    // A return keeps the roles of the payment that it returns. Not every bank holds to that.
    let is_paid_out = (entry.money.minor < 0) != (entry.nature == Nature::Reversal);
    let (usual, other) = if is_paid_out { (creditor, debtor) } else { (debtor, creditor) };
    let is_unnamed = usual.name.is_empty() && usual.account.is_empty();
    let is_other_foreign = !other.is_own(own) && (usual.is_own(own) || !other.account.is_empty());
    let side = match (usual.is_own(own), is_other_foreign) {
        (true, true) => other,
        (true, false) => Side::default(),
        (false, true) if is_unnamed && usual.ultimate.is_empty() => other,
        (false, _) => usual,
    };
    entry.party.name = kept(if side.name.is_empty() { side.ultimate } else { side.name });
    if side.account.starts_with(char::is_alphabetic) {
        entry.party.iban = side.account;
    }
    if is_paid_out && side.ultimate != entry.party.name {
        entry.add_detail(Detail::Payee, side.ultimate);
    }
    if entry.detail(Detail::MandateId).is_some() {
        entry.add_mark(Mark::DirectDebit);
        let places = ["Cdtr/Pty/Id/PrvtId/Othr/Id", "Cdtr/Id/PrvtId/Othr/Id"];
        entry.add_detail(Detail::CreditorId, parties.first_of(&places));
    }
}

pub fn apply_purpose(entry: &mut Entry, details: Node<'_, '_>) {
    let Some(remittance) = details.at("RmtInf") else { return purpose::apply(entry, "") };
    let structured = || remittance.each("Strd");
    for document in structured().flat_map(|it| it.each("RfrdDocInf")) {
        entry.add_detail(Detail::MentionedReference, document.text_at("Nb"));
    }
    entry.reference = entry.detail(Detail::MentionedReference).unwrap_or_default().to_owned();
    let texts = remittance.each("Ustrd").chain(structured().flat_map(|it| it.each("AddtlRmtInf")));
    // Swiss banks put codes such as `?REJECT?0` among the texts.
    let pieces = texts.filter_map(|it| it.text()).filter(|text| !text.starts_with('?'));
    purpose::apply(entry, &statement::joined(pieces, is_cut));
    for reference in structured().map(|it| it.text_at("CdtrRefInf/Ref")) {
        if entry.reference.is_empty() {
            entry.reference = kept(reference);
        } else {
            entry.add_detail(Detail::OtherReference, reference);
        }
    }
}

/// A purpose may be cut anywhere, even within a word or a number.
fn is_cut(piece: &str, next: &str) -> bool {
    let is_of_number = |character: char| character.is_ascii_digit() || "-/".contains(character);
    WIDTHS.contains(&piece.chars().count())
        || piece.ends_with(is_of_number) && next.starts_with(is_of_number)
        || piece.ends_with(char::is_alphabetic)
            && next.starts_with(|first: char| first.is_lowercase() || first == '-')
}
