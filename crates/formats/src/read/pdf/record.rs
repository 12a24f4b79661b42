//! Makes a record of an invoice's fields, or asks for those that are missing.

use model::detail::{Detail, Mark};
use model::entry::{Entry, Party};
use model::language::Phrase;
use model::values::{Amount, Currency, Date, Money};
use model::{Class, phrase};

use super::findings::Findings;
use super::form::{InvoiceFields, PaperKind};
use super::identifiers::{compact, is_iban};
use crate::read::mapping::Question;
use crate::read::reading::{excerpt, kept};

impl InvoiceFields {
    /// What is on record.
    pub fn of(entry: &Entry) -> Self {
        let kinds = [
            (Mark::CreditNote, PaperKind::CreditNote),
            (Mark::Copy, PaperKind::Copy),
            (Mark::Reminder, PaperKind::Reminder),
            (Mark::ProForma, PaperKind::ProForma),
        ];
        let marked = kinds.into_iter().find(|(mark, _)| entry.has_mark(*mark));
        let Entry { party, reference, date, money, .. } = entry;
        Self {
            kind: Some(marked.map_or(PaperKind::Invoice, |(_, kind)| kind)),
            party: Some(party.name.clone()),
            reference: Some(reference.clone()),
            date: date.map(|date| date.to_string()),
            amount: Some(Money { minor: money.minor.abs(), ..*money }.decimal('.')),
            currency: Some(money.currency.code().to_owned()),
            iban: Some(party.iban.clone()),
            vat_id: Some(party.vat_id.clone()),
        }
    }

    /// These fields, with their gaps filled from those that were read.
    pub fn over(self, read: Self) -> Self {
        Self {
            kind: self.kind.or(read.kind),
            party: self.party.or(read.party),
            reference: self.reference.or(read.reference),
            date: self.date.or(read.date),
            amount: self.amount.or(read.amount),
            currency: self.currency.or(read.currency),
            iban: self.iban.or(read.iban),
            vat_id: self.vat_id.or(read.vat_id),
        }
    }
}

#[derive(Default)]
struct Questions(Vec<Question>);

impl Questions {
    fn take<T>(
        &mut self,
        (field, de, en): (&str, &str, &str),
        text: Option<&str>,
        parse: impl FnOnce(&str) -> Result<T, Phrase>,
    ) -> Option<T> {
        let message = match text.map(|text| (excerpt(text), parse(text.trim()))) {
            Some((_, Ok(value))) => return Some(value),
            Some((text, Err(Phrase { de: fault_de, en: fault_en }))) => {
                phrase!("{de} „{text}“: {fault_de}.", "{en} “{text}”: {fault_en}.")
            }
            None => phrase!(
                "{de}: nicht sicher zu lesen. Bitte tragen Sie die Angabe ein.",
                "{en}: could not be read with certainty. Please fill it in."
            ),
        };
        self.0.push(Question { topic: format!("invoice.{field}"), message });
        None
    }
}

fn money(text: &str, currency: Currency) -> Result<Money, Phrase> {
    let amount = serde_json::from_value::<Amount>(text.into());
    Money::new(&amount.map_err(|_| phrase!("kein Betrag", "not an amount"))?, currency)
}

pub fn entry(findings: &Findings, class: Class) -> Result<Entry, Vec<Question>> {
    let (fields, mut questions) = (&findings.fields, Questions::default());
    let kind = fields.kind.map(PaperKind::code);
    questions.take(("kind", "Belegart", "Kind of document"), kind, |_| Ok(()));
    let party = fields.party.as_deref().filter(|name| !name.trim().is_empty());
    let name = questions.take(("party", "Lieferant", "Supplier"), party, |text| Ok(kept(text)));
    let reference = questions.take(
        ("reference", "Rechnungsnummer", "Invoice number"),
        fields.reference.as_deref(),
        |text| Ok(kept(text)),
    );
    let date = questions.take(
        ("date", "Rechnungsdatum", "Invoice date"),
        fields.date.as_deref(),
        str::parse::<Date>,
    );
    let currency = questions.take(
        ("currency", "Währung", "Currency"),
        fields.currency.as_deref(),
        str::parse::<Currency>,
    );
    let money = questions.take(
        ("amount", "Bruttobetrag", "Gross amount"),
        fields.amount.as_deref(),
        |text| money(text, currency.unwrap_or(Currency::EUR)),
    );
    let iban = fields.iban.as_deref().unwrap_or_default();
    let iban = questions.take(("iban", "IBAN", "IBAN"), Some(iban), |text| {
        Some(compact(text)).filter(|iban| text.is_empty() || is_iban(iban)).ok_or_else(|| {
            phrase!("Länge oder Prüfziffern stimmen nicht", "its length or check digits are wrong")
        })
    });
    let (Some(name), Some(reference), Some(mut money), Some(iban), true) =
        (name, reference, money, iban, questions.0.is_empty())
    else {
        return Err(questions.0);
    };

    let is_credit = fields.kind == Some(PaperKind::CreditNote) || money.minor < 0;
    if is_credit {
        money.minor = -money.minor.abs();
    }
    let vat_id = kept(&compact(fields.vat_id.as_deref().unwrap_or_default()));
    let party = Party { name, number: String::new(), vat_id, iban };
    let mut entry = Entry { party, reference, ..Entry::new(None, class, date, money) };
    let marks = [
        (Mark::CreditNote, is_credit),
        (Mark::Copy, fields.kind == Some(PaperKind::Copy) || (is_credit && findings.is_copy)),
        (Mark::Reminder, fields.kind == Some(PaperKind::Reminder)),
        (Mark::ProForma, fields.kind == Some(PaperKind::ProForma)),
        (Mark::Correction, findings.is_correction),
    ];
    marks.into_iter().filter(|(_, applies)| *applies).for_each(|(mark, _)| entry.add_mark(mark));
    if let Some(preceding) = &findings.preceding
        && (is_credit || findings.is_correction)
    {
        entry.add_detail(Detail::PrecedingReference, preceding);
    }
    Ok(entry)
}
