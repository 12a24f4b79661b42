//! What a row's status says: whether it has happened at all.

use crate::read::columns::words;
use crate::read::reading::PassedOver;

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Booked,
    /// What only payments are called.
    Settled,
    /// Paid, unpaid or overdue: the invoice exists in any case.
    OfAnInvoice,
    NotBooked,
    /// Of a payment that is not through, or of an invoice that is not paid.
    Pending,
    /// Likewise, but more often of an invoice.
    Open,
    /// Of a card payment that is only reserved, or of an invoice that is approved.
    Authorised,
    Draft,
    Declined,
    /// Undone by the bank or the program, without a person asking for it.
    Reverted,
    Cancelled,
}

/// The beginnings of words. Of several in one cell, the first in this list counts.
const STEMS: &[(Status, &[&str])] = &[
    (
        Status::Cancelled,
        &[
            "storn",
            "annulliert",
            "abgebrochen",
            "geloescht",
            "widerrufen",
            "zurueckgezogen",
            "verworfen",
            "ungueltig",
            "cancel",
            "void",
            "deleted",
            "withdrawn",
        ],
    ),
    (
        Status::Declined,
        &[
            "abgelehnt",
            "abgewiesen",
            "zurueckgewiesen",
            "verweigert",
            "fehlgeschlagen",
            "gescheitert",
            "declined",
            "denied",
            "rejected",
            "refused",
            "failed",
            "unsuccessful",
        ],
    ),
    (
        Status::Reverted,
        &[
            "zurueckgebucht",
            "rueckgaengig",
            "zurueckgenommen",
            "abgelaufen",
            "verfallen",
            "reverted",
            "reversed",
            "expired",
        ],
    ),
    (
        Status::NotBooked,
        &[
            "vorgemerkt",
            "vormerk",
            "vorlaeufig",
            "provisorisch",
            "ungebucht",
            "pdng",
            "unposted",
            "provisional",
        ],
    ),
    (Status::Draft, &["entwurf", "draft"]),
    (
        Status::Pending,
        &[
            "ausstehend",
            "pendent",
            "schwebend",
            "wartend",
            "bearbeitung",
            "geplant",
            "terminiert",
            "pending",
            "processing",
            "progress",
            "scheduled",
            "upcoming",
            "uncleared",
            "zurueckgestellt",
            "angehalten",
            "hold",
            "awaiting",
        ],
    ),
    (Status::Authorised, &["autoris", "authoris", "authoriz", "reserviert", "reserved"]),
    (
        Status::OfAnInvoice,
        &[
            "bezahlt",
            "unbezahlt",
            "ueberfaellig",
            "freigegeben",
            "paid",
            "unpaid",
            "overdue",
            "approved",
        ],
    ),
    (Status::Open, &["offen", "open"]),
    (Status::Settled, &["settled", "abgerechnet", "ausgefuehrt", "executed", "succeeded"]),
    (
        Status::Booked,
        &[
            "gebucht",
            "verbucht",
            "abgeschlossen",
            "berechnet",
            "erfolgreich",
            "booked",
            "posted",
            "complete",
            "cleared",
        ],
    ),
];
/// The words that may stand beside a status without making it a sentence.
const FILLERS: &[&str] = &[
    "umsatz",
    "zahlung",
    "buchung",
    "transaktion",
    "auftrag",
    "payment",
    "transaction",
    "in",
    "on",
    "ist",
    "wurde",
    "noch",
    "yet",
    "by",
    "user",
    "bank",
    "gemacht",
    "vom",
    "von",
];

fn is_negation(word: &str) -> bool {
    ["nicht", "not"].contains(&word)
}

fn place_of(word: &str) -> Option<usize> {
    let fits = |stem: &&str| word.starts_with(stem) && word.len() <= stem.len() + 7;
    STEMS.iter().position(|(_, stems)| stems.iter().any(fits))
}

impl Status {
    /// In the column of statuses, a reason or a date may follow, as in "Declined: no funds".
    pub fn leading(text: &str) -> Option<Self> {
        let is_known = |word: &&String| {
            place_of(word).is_some() || FILLERS.contains(&word.as_str()) || is_negation(word)
        };
        let words = words(text);
        Self::of(&words[..words.iter().take_while(is_known).count()].join(" "))
    }

    /// None for a text that is no status, or a partial one. Such a row is a record.
    pub fn of(text: &str) -> Option<Self> {
        if text.is_empty() || text.len() > 40 {
            return None;
        }
        let (mut best, mut is_negated) = (None, false);
        for word in words(text).iter().filter(|word| !FILLERS.contains(&word.as_str())) {
            if is_negation(word) {
                is_negated = true;
                continue;
            }
            let place = place_of(word)?;
            best = Some(best.map_or(place, |best: usize| best.min(place)));
        }
        match (STEMS[best?].0, is_negated) {
            (status, false) | (status @ Self::OfAnInvoice, true) => Some(status),
            // "Nicht abgerechnet" is a card payment that waits for the monthly bill.
            (Self::Settled, true) if text.contains("abgerechnet") => Some(Self::Booked),
            (Self::Booked | Self::Settled, true) => Some(Self::NotBooked),
            _ => None,
        }
    }

    pub fn is_pending(self) -> bool {
        matches!(self, Self::NotBooked | Self::Pending)
    }
}

/// What the words that can mean two things mean in one table.
#[derive(Clone, Copy, Default)]
pub struct StatusMeaning {
    pub is_of_payments: bool,
    pub is_pending_unbooked: bool,
}

impl StatusMeaning {
    /// A bank's word, where it stands in the place of a date.
    pub const IN_A_DATE: Self = Self { is_of_payments: true, is_pending_unbooked: true };

    /// Why a row with this status is no record.
    pub fn reason(self, status: Status) -> Option<PassedOver> {
        match status {
            Status::Cancelled => Some(PassedOver::Cancelled),
            Status::Declined => Some(PassedOver::Declined),
            Status::NotBooked => Some(PassedOver::Pending),
            Status::Draft => Some(PassedOver::NoBooking),
            Status::Pending if self.is_pending_unbooked => Some(PassedOver::Pending),
            Status::Open if self.is_of_payments => Some(PassedOver::Pending),
            Status::Authorised if self.is_of_payments => Some(PassedOver::Authorisation),
            Status::Reverted => Some(PassedOver::Cancelled),
            _ => None,
        }
    }
}

/// A mark in a column such as "Storniert".
pub fn is_yes(text: &str) -> bool {
    let is_mark = |mark: &&str| text.eq_ignore_ascii_case(mark);
    ["ja", "j", "x", "yes", "y", "1", "true", "wahr"].iter().any(is_mark)
        || Status::of(text) == Some(Status::Cancelled)
}
