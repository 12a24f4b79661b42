//! Puts together what the page says, what its payment code says, and what is known of suppliers.

use model::entry::Party;
use model::language::Phrase;
use model::matching::parties;
use model::phrase;
use model::values::Currency;

use super::form::{InvoiceFields, PaperKind};
use super::identifiers::{self, compact};
use super::layout::{Sheet, agreed};
use super::payment_code::PaymentCode;
use super::sums::{self, Role};
use super::supplier::{self, Parties};
use super::{date, figures, number, region, title, total};
use crate::read::reading::Hints;

const TAX_FREE: &str = "steuerfrei steuerbefreit steuerschuld kleinunternehm 13bustg 19ustg reversecharge taxexempt vatexempt";
const CREDITED: &str = "gutschrift gutgeschrieben schreibenihnen schreibenwirihnen guthaben erstatt ihrkonto credit refund";
const REPLACED: &str = "ersetzt anstelle replaces supersedes remplace";

pub struct Findings {
    /// Only what is sure.
    pub fields: InvoiceFields,
    pub preceding: Option<String>,
    pub is_correction: bool,
    pub is_copy: bool,
    pub warnings: Vec<Phrase>,
}

fn decimal(hundredths: i64) -> String {
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}

/// A supplier that the tenant knows by an identifier on the page keeps its known name.
fn known_supplier<'a>(
    sheet: &Sheet,
    parties: &Parties,
    known: &'a [Party],
    (vat_ids, ibans): (&[String], &[String]),
) -> Option<&'a Party> {
    let fitting = known.iter().filter(|party| {
        let has_id = vat_ids.contains(&compact(&party.vat_id));
        // Many suppliers share the account of one factoring firm, and sister firms a VAT id.
        !party.name.is_empty()
            && (has_id || ibans.contains(&compact(&party.iban)))
            && !parties.is_buyer(&party.name)
            && (supplier::is_on_page(sheet, &party.name) || (has_id && parties.supplier.is_none()))
    });
    let fitting: Vec<_> = fitting.collect();
    let names = fitting.iter().map(|party| parties::name_words(&party.name));
    agreed(names).map(|_| fitting[0])
}

fn amount(
    sheet: &Sheet,
    kind: PaperKind,
    code: Option<&PaymentCode>,
    hints: &Hints<'_>,
    warnings: &mut Vec<Phrase>,
) -> (Option<i64>, Option<Currency>) {
    let sums = sums::all(sheet);
    let printed = |value: i64| sums.iter().filter(move |sum| sum.hundredths.abs() == value);
    let mut total = total::find(&sums, &figures::rates(sheet), sheet.says(TAX_FREE));
    if kind == PaperKind::Reminder {
        // Its total includes fees, but it stands for the invoice.
        let of_invoice: Vec<_> = sums.iter().filter(|sum| sum.role == Role::Gross).collect();
        let only = agreed(sums.iter().map(|sum| sum.hundredths)).map(|_| sums[0]);
        let named = agreed(of_invoice.iter().map(|sum| sum.hundredths)).map(|_| *of_invoice[0]);
        total = named.or(only).or(total);
    }
    let mut hundredths = total.map(|sum| sum.hundredths);
    match (code.and_then(|code| code.hundredths), hundredths) {
        // A code may ask for less, after a discount or a deposit, but then the page says so.
        (Some(asked), Some(_)) if printed(asked).next().is_none() => {
            let (de, en) = (decimal(asked).replace('.', ","), decimal(asked));
            warnings.push(phrase!(
                "Der QR-Code verlangt {de}. Dieser Betrag steht nicht auf der Rechnung.",
                "The QR code asks for {en}. That amount is not on the invoice."
            ));
            hundredths = None;
        }
        (Some(asked), None) if sums.iter().all(|sum| sum.hundredths.abs() <= asked) => {
            hundredths = Some(asked).filter(|_| sums.is_empty() || printed(asked).next().is_some());
        }
        _ => {}
    }
    let coded = code.and_then(|code| code.currency);
    let currency = match figures::currency(sheet, total.and_then(|it| it.unit), region::find(sheet))
    {
        Ok(named) => named.or(coded).or(hints.currency),
        Err(()) => coded.or(hints.currency),
    };
    // Without its two decimals, `1.250` could be read a thousand times too large.
    (hundredths.filter(|_| currency.is_none_or(|it| it.decimals() <= 2)), currency)
}

pub fn of(sheet: &Sheet, code: Option<&PaymentCode>, hints: &Hints<'_>) -> Findings {
    let title = title::find(sheet);
    let called = title.as_ref().map(|title| title.kind);
    let read_as = called.filter(|kind| *kind != PaperKind::Other).unwrap_or(PaperKind::Invoice);
    let numbers = number::find(sheet, read_as);
    let has_amounts = sheet.cells.iter().any(|cell| !figures::in_cell(cell).is_empty());
    let is_invoice = numbers.is_named || code.is_some();
    let kind = match &title {
        Some(title) if title.kind != PaperKind::Other => Some(title.kind),
        Some(title) if title.stands_out && !is_invoice => Some(PaperKind::Other),
        Some(title) if title.stands_out => None,
        _ if is_invoice => Some(PaperKind::Invoice),
        None if numbers.is_numbered && has_amounts => Some(PaperKind::Invoice),
        _ => (!has_amounts).then_some(PaperKind::Other),
    };

    let mut warnings = Vec::new();
    if numbers.are_several {
        warnings.push(phrase!(
            "Die Seiten tragen verschiedene Rechnungsnummern. Enthält die Datei mehrere Rechnungen, teilen Sie sie bitte auf.",
            "The pages bear different invoice numbers. If the file holds several invoices, please split it."
        ));
    }
    let parties = Parties::find(sheet, hints.own_names, code.map(|code| code.payee.as_str()));
    let mut ibans = identifiers::ibans(sheet, &parties.buyer_cells);
    if let Some(PaymentCode { iban, .. }) = code {
        // A QR-bill has an IBAN of its own beside the ordinary one.
        if ibans.is_empty() || ibans.contains(iban) || iban.starts_with("CH") {
            ibans.insert(0, iban.clone());
        } else {
            warnings.push(phrase!(
                "Der QR-Code nennt die IBAN {iban}, die nicht auf der Rechnung steht. Bitte klären Sie das vor der Zahlung.",
                "The QR code names the IBAN {iban}, which is not on the invoice. Please clear that up before paying."
            ));
            ibans.clear();
        }
    }
    let vat_ids = identifiers::vat_ids(sheet, &parties.buyer_cells);
    let known = known_supplier(sheet, &parties, hints.known_parties, (&vat_ids, &ibans));
    let known_among = |codes: &[String], of: fn(&Party) -> &String| {
        known.map(|party| compact(of(party))).filter(|code| codes.contains(code))
    };
    let (hundredths, currency) = amount(sheet, read_as, code, hints, &mut warnings);
    let date = date::find(sheet, read_as, &numbers, region::find(sheet));
    let is_negative = hundredths.is_some_and(|value| value < 0);
    let is_correction = title.is_some_and(|title| title.is_correction);
    let fields = InvoiceFields {
        kind: kind.and_then(|kind| match kind {
            PaperKind::Invoice if is_negative => Some(PaperKind::CreditNote),
            // A "Rechnungskorrektur" gives money back, or takes the invoice's place.
            PaperKind::Invoice if is_correction => {
                match (sheet.says(CREDITED), sheet.says(REPLACED)) {
                    (true, false) => Some(PaperKind::CreditNote),
                    (_, is_replaced) => is_replaced.then_some(kind),
                }
            }
            PaperKind::Invoice if title::is_copy(sheet) => Some(PaperKind::Copy),
            kind => Some(kind),
        }),
        party: known.map(|party| party.name.clone()).or(parties.supplier),
        reference: numbers.own.map(|it| it.text).or(code.and_then(|code| code.number.clone())),
        date: date.or(code.and_then(|code| code.date)).map(|date| date.to_string()),
        amount: hundredths.map(|value| decimal(value.abs())),
        currency: currency.map(|currency| currency.code().to_owned()),
        iban: known_among(&ibans, |party| &party.iban).or(ibans.first().cloned()),
        vat_id: known_among(&vat_ids, |party| &party.vat_id).or(agreed(vat_ids)),
    };
    Findings {
        fields,
        preceding: numbers.preceding,
        is_correction,
        is_copy: title::is_copy(sheet),
        warnings,
    }
}
