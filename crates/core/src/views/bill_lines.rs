//! A bill in words, as labelled lines for paper and for the terminal.

use model::bills::Part;
use model::language::Language;
use model::values::{Amount, Currency, Money};

use super::bill::{BalanceView, BillView, PathRecord};
use super::remedies::RemedyView;

/// A label and its text.
pub type Line = (String, String);

fn spelled(amount: &Amount, currency: Currency, language: Language) -> String {
    Money::new(amount, currency).map(|it| it.spelled(language)).unwrap_or_default()
}

pub fn of_balance(balance: &BalanceView, language: Language) -> Vec<Line> {
    let line = |(de, en, amount): (&str, &str, &Option<Amount>)| {
        let text = amount.as_ref().map(|it| spelled(it, balance.currency, language));
        (
            language.pick(de, en).to_owned(),
            text.unwrap_or(language.pick("unbekannt", "unknown").to_owned()),
        )
    };
    let all = [
        ("Geschuldet", "Owed", &balance.owed),
        ("Gebucht", "Booked", &balance.booked),
        ("Bezahlt", "Paid", &balance.paid),
        ("Zurückerhalten", "Refunded", &balance.refunded),
        ("Zu viel gebucht", "Overbooked", &balance.overbooked),
        ("Zu viel bezahlt", "Overpaid", &balance.overpaid),
    ];
    all.map(line).to_vec()
}

fn of_record(record: &PathRecord, own: Currency, language: Language) -> Line {
    let document = record.document.clone().unwrap_or_default();
    let parts = [
        document.date.map(|it| it.spelled(language)),
        Some(spelled(&record.share, document.currency.unwrap_or(own), language)),
        document.reference.map(String::from),
        (record.part != Part::Counts).then(|| record.part.label(language).to_owned()),
        Some(record.key.clone()),
    ];
    (
        record.stage.label(language).to_owned(),
        Vec::from_iter(parts.into_iter().flatten()).join(" · "),
    )
}

/// Its balance, and then its path.
pub fn of(bill: &BillView, language: Language) -> Vec<Line> {
    let balance = &bill.line.balance;
    let path = bill.path.iter().map(|it| of_record(it, balance.currency, language));
    of_balance(balance, language).into_iter().chain(path).collect()
}

pub fn of_remedies(remedies: &[RemedyView], language: Language) -> Vec<Line> {
    let line = |remedy: &RemedyView| {
        let money = |amount| spelled(amount, remedy.currency, language);
        let whole = format!(
            "{}, {} {}",
            money(&remedy.amount),
            language.pick("davon offen", "of which outstanding"),
            money(&remedy.outstanding)
        );
        let receipts = remedy.receipts.iter().map(|it| {
            format!(
                "{} {} {} {}",
                money(&it.amount),
                it.way.label(language),
                language.pick("am", "on"),
                it.date.spelled(language)
            )
        });
        (
            remedy.action.label(language).to_owned(),
            Vec::from_iter([whole].into_iter().chain(receipts)).join("; "),
        )
    };
    remedies.iter().map(line).collect()
}
