//! The labels that say whose name follows, such as `Verkäufer` and `Bill to`.

use super::address::{self, LINE_EMS, has_legal_form, is_name};
use super::layout::{Cell, Sheet};
use super::words::{Word, is_among, joined, key};
use super::{figures, title};

pub const SELLERS: &str = "verkaeufer lieferant rechnungssteller rechnungsaussteller aussteller \
    absender abs rechnungvon verkauftvon leistungserbringer auftragnehmer dienstleister von from billfrom billedfrom billedby \
    invoicefrom seller supplier vendor provider serviceprovider soldby issuedby payto fournisseur \
    vendeur emetteur prestataire de fornitore cedente cedenteprestatore mittente da leverancier \
    verkoper afzender van";
pub const BUYERS: &str = "kaeufer kunde empfaenger rechnungsempfaenger leistungsempfaenger \
    auftraggeber geschaeftsadresse messrs rechnungsadresse rechnungsanschrift rechnungan an andas andie anden anfirma to for billto billedto billingto \
    invoiceto invoicedto invoicefor issuedto soldto preparedfor buyer customer client recipient \
    billingaddress invoiceaddress destinataire acheteur facturea facturera adressea \
    adressedefacturation cliente destinatario cessionario spettle spettabile intestatario klant aan \
    factuuradres zahlbardurch payableby payablepar";
/// Whoever gets the goods is not the supplier, but need not be the buyer either.
pub const DELIVERIES: &str = "warenempfaenger lieferadresse lieferanschrift leistungsort baustelle \
    shipto shippedto deliverto shippingaddress deliveryaddress adressedelivraison destinazione \
    afleveradres";
pub const HOLDERS: &str = "kontoinhaber kontoinhaberin zahlungsempfaenger accountholder accountname \
    zahlbaran beneficiary payableto titulaire beneficiaire intestatoa beneficiario tnv tennamevan";
const NAME_FIELDS: &str = "name firma firmenname company companyname nom naam nome denominazione";
const ENDINGS: [&str; 4] = ["details", "information", "info", "daten"];

/// The words after a label from the list, if the cell begins with one that stands by itself.
fn after_label<'a>(cell: &'a Cell, list: &str) -> Option<&'a [Word]> {
    let end = cell.words.iter().position(|word| word.text.ends_with(':')).map(|at| at + 1);
    let (label, rest) = cell.words.split_at(end.unwrap_or(cell.words.len()));
    let is_known = |part: &str| {
        let key = key(part);
        is_among(ENDINGS.iter().find_map(|it| key.strip_suffix(it)).unwrap_or(&key), list)
    };
    let first = &label.first()?.text;
    // `DE` under an address is its country.
    let is_capital = first.starts_with(char::is_uppercase) && first != "DE";
    (is_capital && joined(label).split('/').any(is_known)).then_some(rest)
}

pub fn is_heading(cell: &Cell) -> bool {
    [SELLERS, BUYERS, DELIVERIES].iter().any(|list| after_label(cell, list).is_some())
}

/// The lines under a label, which may stand a little apart from it.
pub fn block<'a>(sheet: &'a Sheet, label: &'a Cell) -> Vec<&'a Cell> {
    // A label may be centred over a column whose lines are shorter than half of it.
    let off_centre = || {
        let next_row = sheet.cells.get(sheet.row_of(label).last()?.index + 1)?;
        let is_near = next_row.page == label.page && next_row.y - label.y < 2.6 * label.size;
        let is_heading_row = sheet.row_of(label).iter().all(is_heading);
        sheet
            .row_of(next_row)
            .iter()
            .rfind(|it| it.left < label.left)
            .filter(|_| is_near && is_heading_row)
    };
    let Some(first) =
        off_centre().filter(|_| sheet.below(label, 2.6).is_none()).or(sheet.below(label, 3.6))
    else {
        return Vec::new();
    };
    let lines = std::iter::once(first).chain(sheet.lines_below(first, LINE_EMS));
    let is_end = |line: &Cell| {
        is_heading(line)
            || title::is_title(line)
            || line.words.iter().all(|it| !it.key.contains(char::is_alphabetic))
    };
    lines.take(8).take_while(|line| !is_end(line)).collect()
}

/// In a form such as `Name: Elbe KG` only that field holds the name.
fn name_among<'a>(sheet: &'a Sheet, lines: &[&'a Cell]) -> Option<&'a [Word]> {
    if let Some((line, rest)) =
        lines.iter().find_map(|it| Some((it, after_label(it, NAME_FIELDS)?)))
        && (line.key() != "firma" || line.text().contains(':'))
    {
        return if rest.is_empty() {
            sheet.right_of(line).map(|it| &it.words[..])
        } else {
            Some(rest)
        };
    }
    let is_field =
        |line: &Cell| sheet.right_of(line).is_some_and(|it| it.words[0].text.starts_with(':'));
    let starts = lines.iter().take(4).filter(|line| !is_field(line));
    let starts = starts.filter_map(|line| address::parts(&line.words).first().copied());
    let names: Vec<_> = starts.skip_while(|it| !is_name(it)).take_while(|it| is_name(it)).collect();
    names.iter().find(|name| has_legal_form(name)).or(names.first()).copied()
}

/// The name that a label introduces, and the lines that belong to it.
pub fn introduced<'a>(
    sheet: &'a Sheet,
    cell: &'a Cell,
    list: &str,
) -> Option<(&'a [Word], Vec<&'a Cell>)> {
    let rest = after_label(cell, list)?;
    // Below the title, these are the two ends of a shipment or of a transfer.
    let is_in_body = || sheet.cells[..cell.index].iter().any(title::is_title) && !rest.is_empty();
    let is_a_number = rest.is_empty()
        && sheet.right_of(cell).is_some_and(|it| it.words.iter().all(Word::has_digit));
    let heads_items = sheet
        .below(cell, 3.6)
        .is_some_and(|it| sheet.row_of(it).iter().any(|it| !figures::in_cell(it).is_empty()));
    if is_a_number
        || heads_items && sheet.row_of(cell).len() > 2
        || cell.words[0].is("abs absender empfaenger") && is_in_body()
    {
        return None;
    }
    let mut lines = block(sheet, cell);
    let beside = sheet.right_of(cell).filter(|it| {
        it.left - cell.right < 9.0 * cell.size && !is_heading(it) && is_name(&it.words)
    });
    if let Some(beside) =
        beside.filter(|_| rest.is_empty() && sheet.below(cell, LINE_EMS).is_none())
    {
        lines = std::iter::once(beside).chain(block(sheet, beside)).collect();
    }
    let name =
        if rest.is_empty() { name_among(sheet, &lines)? } else { *address::parts(rest).first()? };
    // `From` and `To` also introduce a journey or a period.
    let is_short = key(&joined(&cell.words[..cell.words.len() - rest.len()])).len() <= 4;
    let is_addressed = |line: &&Cell| address::has_town(&line.words) || line.text().contains('@');
    // On a payment slip at the foot, `To` is the supplier.
    let is_party = !is_short
        || cell.depth < 0.4
            && (has_legal_form(name) || lines.iter().chain([&cell]).any(is_addressed));
    (is_name(name) && is_party).then_some((name, lines))
}
