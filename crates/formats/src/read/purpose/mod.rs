//! Takes a payment's purpose apart: SEPA's tags, the labels that banks write in their place, and the
//! invoice numbers in what is left.

mod invoice_numbers;

use model::detail::Detail;
use model::entry::Entry;

use super::check_digits::leading_iban;
use super::reading::kept;

/// The longest identifier that SEPA allows.
const ID_CHARACTERS: usize = 35;

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Text,
    Id(Detail),
    Payer,
    Payee,
    UltimatePayee,
    UltimatePayer,
    Iban,
    /// One word that says nothing about what was paid, such as a BIC.
    Technical,
}

/// These end in `+`, or in `:` where a bank has rewritten them. They need no space before them.
const TAGS: &[(&str, Part)] = &[
    ("SVWZ", Part::Text),
    ("EREF", Part::Id(Detail::EndToEndId)),
    ("MREF", Part::Id(Detail::MandateId)),
    ("CRED", Part::Id(Detail::CreditorId)),
    ("KREF", Part::Id(Detail::OtherReference)),
    ("DEBT", Part::Id(Detail::OtherReference)),
    ("ABWE", Part::UltimatePayee),
    ("ABWA", Part::UltimatePayer),
    ("ANAM", Part::UltimatePayer),
    ("IBAN", Part::Iban),
    ("BIC", Part::Technical),
    ("COAM", Part::Technical),
    ("OAMT", Part::Technical),
    ("PURP", Part::Technical),
    ("SQTP", Part::Technical),
];
/// These end in `:`. One that ends like another stands before it.
const LABELS: &[(&str, Part)] = &[
    ("Buchungstext", Part::Text),
    ("Verwendungszweck", Part::Text),
    ("Zahlungsreferenz", Part::Text),
    ("Mitteilungen", Part::Text),
    ("End-to-End-Ref.", Part::Id(Detail::EndToEndId)),
    ("End-to-End-Referenz", Part::Id(Detail::EndToEndId)),
    ("End-to-End-ID", Part::Id(Detail::EndToEndId)),
    ("Auftraggeberreferenz", Part::Id(Detail::EndToEndId)),
    ("Mandatsreferenz", Part::Id(Detail::MandateId)),
    ("Mandatsref.", Part::Id(Detail::MandateId)),
    ("Mandatsref", Part::Id(Detail::MandateId)),
    ("Mandatsnummer", Part::Id(Detail::MandateId)),
    ("Mandat", Part::Id(Detail::MandateId)),
    ("Gläubiger-ID", Part::Id(Detail::CreditorId)),
    ("Glaeubiger-ID", Part::Id(Detail::CreditorId)),
    ("Gläubiger ID", Part::Id(Detail::CreditorId)),
    ("Empfänger-Kennung", Part::Id(Detail::CreditorId)),
    ("Creditor ID", Part::Id(Detail::CreditorId)),
    ("Kundenreferenz", Part::Id(Detail::OtherReference)),
    ("Kto/IBAN", Part::Iban),
    ("IBAN Zahlungsempfänger", Part::Iban),
    ("IBAN Empfänger", Part::Iban),
    ("IBAN Auftraggeber", Part::Iban),
    ("BLZ/BIC", Part::Technical),
    ("BIC Zahlungsempfänger", Part::Technical),
    ("BIC Empfänger", Part::Technical),
    ("BIC Auftraggeber", Part::Technical),
    ("Auftraggeber", Part::Payer),
    ("Zahlungspflichtiger", Part::Payer),
    ("Zahlungsempfänger", Part::Payee),
    ("Empfänger", Part::Payee),
    ("Empfaenger", Part::Payee),
];

/// Fills the text and the details, and the reference and the party where the entry has none yet.
pub fn apply(entry: &mut Entry, purpose: &str) {
    let parts = split(purpose);
    let is_outgoing = entry.money.minor < 0;
    let has = |wanted| parts.iter().any(|(part, ..)| *part == wanted);
    // A bank that names one side only names the other party, whatever it calls them.
    let other_side = match (has(Part::Payer), has(Part::Payee)) {
        (true, true) if !is_outgoing => Part::Payer,
        (true, false) => Part::Payer,
        _ => Part::Payee,
    };
    let mut text = Vec::new();
    for &(part, value, is_delimited) in &parts {
        let (word, rest) = if is_delimited { (value, "") } else { first_word(value) };
        match part {
            Part::Text => text.push(value),
            Part::Id(detail) => {
                add_id(entry, detail, word);
                text.push(rest);
            }
            Part::Iban => {
                let (iban, rest) = leading_iban(value).unwrap_or((String::new(), rest));
                if entry.party.iban.is_empty() {
                    entry.party.iban = iban;
                }
                text.push(rest);
            }
            Part::Technical => text.push(rest),
            Part::Payer | Part::Payee if part == other_side && entry.party.name.is_empty() => {
                entry.party.name = kept(value);
            }
            Part::Payer | Part::Payee if part == other_side && entry.party.name != value => {
                text.push(value);
            }
            Part::UltimatePayee if is_outgoing => entry.add_detail(Detail::Payee, value),
            Part::Payer | Part::Payee | Part::UltimatePayee | Part::UltimatePayer => {}
        }
    }
    let mut words: Vec<_> = text.iter().flat_map(|text| text.split_whitespace()).collect();
    // comdirect ends the text with its own number for the movement.
    if let [.., "Ref.", number] = words[..]
        && purpose.contains("Buchungstext:")
    {
        entry.add_detail(Detail::BankReference, number);
        words.truncate(words.len() - 2);
    }
    entry.text = kept(&words.join(" "));

    let mut numbers = invoice_numbers::find(&entry.text);
    if numbers.is_empty() {
        numbers = invoice_numbers::announced(entry.detail(Detail::EndToEndId).unwrap_or_default());
    }
    if let Some(first) = numbers.first().filter(|_| entry.reference.is_empty()) {
        entry.reference = kept(first);
    }
    for number in numbers {
        entry.add_detail(Detail::MentionedReference, number);
    }
}

/// Adds an identifier, unless it is what banks write for none.
pub fn add_id(entry: &mut Entry, detail: Detail, id: &str) {
    let is_none = |none: &&str| id.trim().eq_ignore_ascii_case(none);
    if !["NOTPROVIDED", "NOT PROVIDED", "NONREF", "NICHT ANGEGEBEN"].iter().any(is_none) {
        entry.add_detail(detail, id);
    }
}

/// Each part with its value, and whether that is known to reach to the next part. After a label,
/// free text may go on without one.
fn split(purpose: &str) -> Vec<(Part, &str, bool)> {
    let has_text_tag = purpose.contains("SVWZ+");
    let (mut parts, mut part, mut start, mut is_tag) = (Vec::new(), Part::Text, 0, false);
    let mut close = |part, value, is_tag| {
        let value = str::trim(value);
        parts.push((part, value, is_tag && (has_text_tag || value.len() <= ID_CHARACTERS)));
    };
    for (end, mark) in purpose.match_indices(['+', ':']) {
        let before = &purpose[start..end];
        let label = || {
            LABELS.iter().filter(|_| mark == ":").find(|(label, _)| {
                let from = before.len().checked_sub(label.len());
                let written = from.and_then(|from| before.get(from..));
                written.is_some_and(|written| {
                    written.starts_with(char::is_uppercase) && written.eq_ignore_ascii_case(label)
                })
            })
        };
        let tag = || TAGS.iter().find(|(tag, _)| before.ends_with(tag));
        if let Some((name, next)) = label().or_else(tag) {
            close(part, &before[..before.len() - name.len()], is_tag);
            (part, start, is_tag) = (*next, end + 1, mark == "+");
        }
    }
    close(part, &purpose[start..], is_tag);
    parts
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// The IBAN with right check digits that the text begins with, in groups or not, and the rest.
pub fn names_invoices(text: &str) -> bool {
    !invoice_numbers::announced(text).is_empty()
}
