//! What the headings of German and English exports are likely to mean. The values under a heading have
//! their say in [`super::table`], and the layouts of single banks and programs are data there.

use model::values::{Currency, fold};

use super::amounts;
use super::mapping::Column;

/// The score of a row in which a date and an amount are recognised.
pub const COMPLETE_HEADER: usize = 200;
/// Each column's headings in tiers, the best first. `*word` fits any heading that ends so, and `word*`
/// any that begins so. Columns are given out in this order.
pub const HEADINGS: &[(Column, &[&str])] = &[
    (
        Column::Date,
        &[
            "rechnungsdatum belegdatum invoicedate documentdate docdate billdate rechdatum redatum rgdatum belegdat *invoicedate *billdate",
            "datum date",
            "buchungstag buchungsdatum buchdatum buchung postingdate bookingdate transactiondate transdate entrydate bookedat gebuchtam",
            "zahlungsdatum zahldatum paymentdate datepaid paiddate dateofpayment completeddate datecompleted settlementdate",
            "valuta valutadatum wertstellung wertstellungsdatum valuedate",
            "*datum *date",
        ],
    ),
    (
        Column::Amount,
        &[
            "brutto bruttobetrag betragbrutto rechnungsbetrag gross grossamount amountgross invoiceamount invoicetotal gesamtbetrag grandtotal totalamount \
             amountincludingvat amountinclvat betraginklmwst betraginklust",
            "betrag amount umsatz buchungsbetrag transactionamount betraginbelegwaehrung amountindoccurr",
            "summe gesamt total wert value zahlbetrag amountpaid betraginhaus* amountinlocal* abrechnungsbetrag billingamount",
            "netto nettobetrag betragnetto net netamount",
            "*betrag *amount",
        ],
    ),
    (
        Column::Debit,
        &[
            "soll sollbetrag betragsoll umsatzsoll lastschrift belastung ausgang ausgabe ausgaben debit debitamount paidout moneyout withdrawal withdrawals",
        ],
    ),
    (
        Column::Credit,
        &[
            "haben habenbetrag betraghaben umsatzhaben gutschrift eingang einnahme einnahmen credit creditamount paidin moneyin deposit deposits",
        ],
    ),
    (
        Column::Side,
        &[
            "sh sollhaben* shkennzeichen shkz debitcredit creditdebit dc drcr debitcreditindicator shkennz shkzg",
        ],
    ),
    (Column::Currency, &["waehrung wahrung wkz whg currency currencycode ccy curr belegwaehrung"]),
    (
        Column::Party,
        &[
            "lieferantenname kreditorenname kreditorname namelieferant suppliername vendorname kundenname customername",
            "lieferant kreditor supplier vendor creditor geschaeftspartner partner party counterparty merchant haendler rechnungssteller \
             beguenstigterzahlungspflichtiger namezahlungsbeteiligter auftraggeberempfaenger empfaengerauftraggeber beguenstigterauftraggeber \
             auftraggeberbeguenstigter",
            "*merchantname *suppliername *vendorname *payeename *partnername *partnerdisplayname *partyname *haendlername",
            "kunde debitor customer contact contactname kontakt",
            "name name1",
            "firma company",
        ],
    ),
    (
        Column::Payee,
        &[
            "zahlungsempfaenger zahlungsempfaengerin empfaenger beguenstigter payee beneficiary recipient \
             empfaengername nameempfaenger beguenstigtername beneficiaryname recipientname",
            "an to",
        ],
    ),
    (
        Column::Payer,
        &[
            "zahlungspflichtiger auftraggeber absender zahler payer sender debtor auftraggebername nameauftraggeber payername sendername",
            "von from",
        ],
    ),
    (
        Column::PartyNumber,
        &[
            "kreditorennummer kreditorennr kreditornr kreditornummer kreditorenkonto lieferantennummer lieferantennr personenkonto \
             suppliernumber supplierno supplierid suppliercode vendornumber vendorno vendorid vendorcode",
            "debitorennummer debitorennr kreditor lieferant vendor supplier",
        ],
    ),
    (
        Column::Reference,
        &[
            "rechnungsnummer rechnungsnr rechnr renr rgnr rechnung externebelegnummer externebelegnr fremdbelegnummer belegfeld1 \
             invoicenumber invoiceno invoicenum invoicenr invno invoice invoiceid invoiceref invoicereference billnumber billno externaldocumentno",
            "*rechnungsnummer *rechnungsnr *invoicenumber *invoiceno billreference rechnungsreferenz",
            "referenz reference ref referenznummer referencenumber referenceno refno",
            "belegnummer belegnr beleg documentnumber documentno docno transactionnumber transactionno transno",
        ],
    ),
    (
        Column::Voucher,
        &[
            "internebelegnummer internebelegnr belegnummer belegnr buchungsnummer buchungsnr voucher vouchernumber voucherno documentnumber documentno transaktionscode transactionid",
        ],
    ),
    (
        Column::Text,
        &[
            "verwendungszweck paymentreference purpose zahlungszweck",
            "buchungstext text beschreibung bezeichnung avisierungstext description narrative memo details",
            "*verwendungszweck *beschreibung *description *details umsatztext zahlungsreferenz",
        ],
    ),
    (
        Column::VatId,
        &["ustid ustidnr umsatzsteuerid uid uidnummer vatid vatnumber vatno vatregistrationnumber"],
    ),
    (
        Column::OwnAccount,
        &[
            "auftragskonto ibanauftragskonto eigeneiban eigeneskonto ibankontoinhaber owniban ownaccount",
            "kartennummer kartennr kreditkartennummer kreditkarte karte cardnumber cardno card",
        ],
    ),
    (
        Column::PayeeIban,
        &["empfaengeriban ibanempfaenger empfaengerkonto beneficiaryiban payeeiban"],
    ),
    (
        Column::PayerIban,
        &["auftraggeberiban ibanauftraggeber auftraggeberkonto payeriban senderiban"],
    ),
    (
        Column::Iban,
        &[
            "ibanzahlungsbeteiligter kontonummeriban ibankontonummer counterpartyiban partneriban",
            "iban",
        ],
    ),
    (
        Column::Account,
        &["sachkonto aufwandskonto gegenkonto glaccount expensetype kostenart", "konto account"],
    ),
    (Column::CostCentre, &["kostenstelle kost1 kst costcentre costcenter expensearea"]),
    (
        Column::PostingDate,
        &["buchungsdatum buchdatum erfassungsdatum erfasstam gebuchtam postingdate entrydate"],
    ),
    (Column::ValueDate, &["valuta valutadatum valutadate wertstellung* valuedate wert"]),
    (
        Column::Kind,
        &[
            "belegart belegtyp documenttype doctype",
            "umsatzart buchungsart buchungstyp vorgang transaktionstyp transaktionsart transactiontype vouchertype",
            "typ type art kind umsatztyp buchungstext",
        ],
    ),
    (Column::Position, &["position pos posnr item lineitem invoiceline"]),
    (
        Column::Status,
        &[
            "status state belegstatus buchungsstatus umsatzstatus transaktionsstatus transactionstatus documentstatus rechnungsstatus invoicestatus",
        ],
    ),
    (Column::Cancelled, &["storniert cancelled canceled iscancelled void voided reversed"]),
    (Column::EndToEndId, &["endtoend* kundenreferenzendtoend kundenreferenz e2e*"]),
    (Column::MandateId, &["mandatsref* mandatsid mandateid mandatereference"]),
    (Column::CreditorId, &["glaeubigerid* creditorid creditoridentifier"]),
    (Column::BatchId, &["sammlerreferenz"]),
    (Column::BankReference, &["bankreferenz buchungsreferenz bankreference"]),
];
/// Words in a heading whose date or amount is not the document's.
const SIDE_ISSUES: &[&str] = &[
    "faellig",
    "due",
    "liefer",
    "delivery",
    "update",
    "mandat",
    "steuer",
    "mwst",
    "ust",
    "tax",
    "vat",
    "skonto",
    "discount",
    "gebuehr",
    "fee",
    "offen",
    "open",
    "ursprung",
    "saldo",
    "balance",
    "kontostand",
    "orig",
    "fremd",
    "foreign",
    "kurs",
    "rate",
    "menge",
    "quantity",
    "remaining",
];

#[derive(Clone, Debug, Default)]
pub struct Heading {
    /// In lower case, without spaces, punctuation and currency.
    pub word: String,
    /// The same without a remark in brackets, such as `(UTC)`, unless that changes its meaning.
    stem: String,
    /// As in `Betrag in EUR`.
    pub currency: Option<Currency>,
}

impl Heading {
    pub fn parse(heading: &str) -> Self {
        if heading.len() > 80 {
            return Self::default();
        }
        let (word, currency) = one_word(heading);
        let stem = heading.split_once('(').filter(|(_, remark)| {
            let remark = fold(remark);
            remark.starts_with("inkl") || remark.starts_with("incl") || !is_side_issue(&remark)
        });
        Self { word, stem: stem.map(|(stem, _)| one_word(stem).0).unwrap_or_default(), currency }
    }

    /// Twice the tier, and one more if it fits only without its remark. Lower is better.
    pub fn rank(&self, column: Column) -> Option<usize> {
        let (_, tiers) = HEADINGS.iter().find(|(known, _)| *known == column)?;
        let tier = |word: &str| {
            let fits = |known: &str| match (known.strip_prefix('*'), known.strip_suffix('*')) {
                (Some(end), _) => word.strip_suffix(end).is_some_and(|start| {
                    let is_figure = matches!(column, Column::Date | Column::Amount);
                    !(is_figure && is_side_issue(start) || word.ends_with("mandate"))
                }),
                (_, Some(start)) => word.starts_with(start),
                _ => word == known,
            };
            tiers.iter().position(|tier| !word.is_empty() && tier.split_whitespace().any(fits))
        };
        tier(&self.word).map(|tier| 2 * tier).or_else(|| Some(2 * tier(&self.stem)? + 1))
    }

    pub fn has_any(&self, parts: &[&str]) -> bool {
        parts.iter().any(|part| self.word.contains(part))
    }

    pub fn is_side_issue(&self) -> bool {
        is_side_issue(&self.word)
    }
}

fn is_side_issue(word: &str) -> bool {
    SIDE_ISSUES.iter().any(|aside| word.contains(aside))
}

fn one_word(heading: &str) -> (String, Option<Currency>) {
    let mut currency = amounts::currency_sign(heading);
    let mut words: Vec<_> = heading
        .split(|character: char| !character.is_alphanumeric() && character != '\u{308}')
        .filter(|word| !word.is_empty())
        .collect();
    let code = words.last().filter(|word| {
        words.len() > 1
            && (word.chars().all(char::is_uppercase)
                || ["eur", "euro", "chf", "usd", "gbp"].contains(&&*word.to_lowercase()))
    });
    if let Some(code) = code.and_then(|word| amounts::currency(word)) {
        currency = Some(code);
        words.pop();
    }
    if currency.is_some() && words.last().is_some_and(|word| word.eq_ignore_ascii_case("in")) {
        words.pop();
    }
    (fold(&words.concat()), currency)
}

/// How much a row looks like the header.
pub fn header_score(cells: &[String]) -> usize {
    let headings: Vec<_> = cells.iter().map(|cell| Heading::parse(cell)).collect();
    let found: Vec<_> = HEADINGS
        .iter()
        .map(|(column, _)| *column)
        .filter(|&column| headings.iter().any(|heading| heading.rank(column).is_some()))
        .collect();
    let has_amount =
        [Column::Amount, Column::Debit, Column::Credit].iter().any(|column| found.contains(column));
    found.len()
        + (usize::from(has_amount) + usize::from(found.contains(&Column::Date))) * COMPLETE_HEADER
            / 2
}

pub fn usual_width(rows: &[(u32, Vec<String>)]) -> usize {
    let widths = rows.iter().map(|(_, cells)| cells.len());
    widths
        .clone()
        .max_by_key(|&width| (widths.clone().filter(|&other| other == width).count(), width))
        .unwrap_or(0)
}

/// The words of a cell, in lower case and with umlauts written out.
pub fn words(text: &str) -> Vec<String> {
    fold(text)
        .split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}
