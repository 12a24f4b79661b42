//! The words of a letter to a supplier, and of its reminder.

use model::bills::{Incident, Part, Stage};
use model::language::Language;
use model::values::{Date, Money};
use model::{Document, phrase};

use crate::views::bill::{BillView, PathRecord};

pub struct Request<'r> {
    pub language: Language,
    pub document: &'r Document,
    pub bill: Option<&'r BillView>,
    pub incident: Option<Incident>,
    pub amount: Money,
    pub iban: &'r str,
    pub deadline: Date,
    pub sender: &'r str,
    /// The day and the deadline of the letter that this one reminds of.
    pub earlier: Option<(Date, Date)>,
}

pub fn grouped(iban: &str) -> String {
    let characters: Vec<_> = iban.chars().filter(|it| !it.is_whitespace()).collect();
    Vec::from_iter(characters.chunks(4).map(String::from_iter)).join(" ")
}

/// A payment as the bank shows it, since that is what the supplier has seen.
fn is_shown(bill: &BillView, record: &PathRecord) -> bool {
    let is_at_bank = |it: &PathRecord| it.stage == Stage::Paid && it.payment == record.payment;
    match record.stage {
        Stage::Paid => record.payment.is_some(),
        Stage::PaymentBooked => record.part != Part::NotAtBank && !bill.path.iter().any(is_at_bank),
        _ => {
            record.part == Part::Credit
                && bill
                    .path
                    .iter()
                    .filter(|it| it.part == Part::Credit)
                    .all(|it| it.stage as u8 >= record.stage as u8)
        }
    }
}

fn line(record: &PathRecord, language: Language) -> Option<String> {
    let document = record.document.as_ref()?;
    let share = Money::new(&record.share, document.currency?).ok()?;
    let (amount, date) = (
        Money { minor: share.minor.abs(), ..share }.spelled(language),
        document.date?.spelled(language),
    );
    let what = match record.part {
        Part::Credit => language.pick("Ihre Gutschrift", "Your credit note"),
        Part::Offset => language.pick("Verrechnung", "Offset"),
        _ if share.minor < 0 => language.pick("Ihre Rückzahlung", "Your refund"),
        _ => language.pick("Unsere Zahlung", "Our payment"),
    };
    let purpose = if record.stage == Stage::Paid { document.text.as_ref() } else { None };
    let named = purpose
        .or(document.reference.as_ref())
        .map(|it| format!(" ({})", it.chars().take(70).collect::<String>()));
    Some(format!(
        "- {what} {} {date}: {amount}{}",
        language.pick("vom", "of"),
        named.unwrap_or_default()
    ))
}

/// The subject and the body.
pub fn write(it: &Request<'_>) -> (String, String) {
    let language = it.language;
    let (amount, iban, deadline) =
        (it.amount.spelled(language), it.iban, it.deadline.spelled(language));
    let number = it
        .document
        .reference
        .as_deref()
        .map(|it| format!(" {}", it.chars().take(100).collect::<String>()))
        .unwrap_or_default();
    let has_invoice = it.bill.is_none_or(|bill| bill.path.iter().any(|it| !it.stage.is_payment()));
    let dated = it
        .document
        .date
        .filter(|_| has_invoice)
        .map(|date| format!(" {} {}", language.pick("vom", "of"), date.spelled(language)));
    let whole = it.document.money().filter(|_| has_invoice).map(|money| {
        format!(
            " {} {}",
            language.pick("über", "for"),
            Money { minor: money.minor.abs(), ..money }.spelled(language)
        )
    });
    let named = format!("{number}{}{}", dated.unwrap_or_default(), whole.unwrap_or_default());
    let is_credit = it.document.money().is_some_and(|money| money.minor < 0) && has_invoice;
    let (subject, opening) = match it.incident {
        Some(Incident::CreditNotTaken) if is_credit => (
            phrase!("Auszahlung Ihrer Gutschrift{number}", "Payment of your credit note{number}"),
            phrase!(
                "Ihre Gutschrift{named} wurde bisher weder ausgezahlt noch verrechnet.",
                "Your credit note{named} has been neither paid out nor offset so far."
            ),
        ),
        Some(Incident::CreditNotTaken) => (
            phrase!(
                "Offene Gutschrift zu Ihrer Rechnung{number}",
                "Open credit on your invoice{number}"
            ),
            phrase!(
                "wir haben Ihre Rechnung{named} bezahlt, ohne Ihre Gutschrift abzuziehen.",
                "We have paid your invoice{named} without deducting your credit note."
            ),
        ),
        Some(Incident::PaidAnyway) => (
            phrase!("Irrtümliche Zahlung{number}", "Payment made in error{number}"),
            phrase!(
                "die folgende Zahlung an Sie wurde irrtümlich ausgeführt.",
                "The following payment to you was made in error."
            ),
        ),
        Some(Incident::Overpaid) => (
            phrase!("Überzahlung Ihrer Rechnung{number}", "Overpayment of your invoice{number}"),
            phrase!(
                "wir haben für Ihre Rechnung{named} versehentlich zu viel bezahlt.",
                "By mistake, we have paid too much for your invoice{named}."
            ),
        ),
        _ => (
            phrase!(
                "Doppelte Zahlung Ihrer Rechnung{number}",
                "Duplicate payment of your invoice{number}"
            ),
            phrase!(
                "wir haben Ihre Rechnung{named} versehentlich mehrfach bezahlt.",
                "By mistake, we have paid your invoice{named} more than once."
            ),
        ),
    };
    let lines =
        it.bill.into_iter().flat_map(|bill| bill.path.iter().filter(move |it| is_shown(bill, it)));
    let lines: Vec<_> = lines.filter_map(|it| line(it, language)).collect();
    let reminder = it.earlier.map(|days| {
        let [written, ended] = [days.0, days.1].map(|day| day.spelled(language));
        phrase!(
            "Wir hatten Sie am {written} um Rückzahlung bis zum {ended} gebeten. Der Betrag steht noch aus.",
            "On {written} we asked you for a refund by {ended}. The amount is still outstanding."
        )
    });
    let asking = phrase!(
        "Bitte überweisen Sie {amount} bis zum {deadline} auf unser Konto mit der IBAN {iban}. Nennen Sie im Verwendungszweck bitte „Rückzahlung{number}“.",
        "Please transfer {amount} by {deadline} to our account with the IBAN {iban}, quoting “Refund{number}”."
    );
    let paragraphs = [
        language.pick("Sehr geehrte Damen und Herren,", "Dear Sir or Madam,"),
        opening.get(language),
        &lines.join("\n"),
        reminder.as_ref().map_or("", |it| it.get(language)),
        asking.get(language),
        language.pick("Sollten Ihre Unterlagen etwas anderes zeigen, senden Sie uns bitte einen Auszug unseres Kundenkontos.", "If your records show otherwise, please send us a statement of our account."),
        &format!("{}\n{}", language.pick("Mit freundlichen Grüßen", "Yours faithfully,"), it.sender.lines().next().unwrap_or_default()),
    ];
    let prefix = if reminder.is_some() { language.pick("Erinnerung: ", "Reminder: ") } else { "" };
    let body = Vec::from_iter(paragraphs.into_iter().filter(|it| !it.is_empty())).join("\n\n");
    (format!("{prefix}{}", model::values::printable(subject.get(language))), body)
}
