//! Tells totals and balances from records. A word alone never decides against a row with a date:
//! "Übertrag" is also a transfer, and "Total" sells fuel.

use crate::read::columns::words;
use crate::read::reading::PassedOver;

/// Ends of words that mean nothing else in a table.
const TOTALS: &[&str] =
    &["summe", "summen", "subtotal", "totals", "gesamtbetrag", "gesamtergebnis"];
const BALANCES: &[&str] = &["saldo", "saldovortrag", "kontostand", "anfangsbestand", "endbestand"];
/// With one of these before it, "saldo" is the account's. A "Restsaldo" can be paid.
const OF_THE_ACCOUNT: &[&str] = &[
    "anfangs",
    "eroeffnungs",
    "start",
    "alt",
    "vor",
    "zwischen",
    "tages",
    "monats",
    "end",
    "schluss",
    "abschluss",
    "neu",
    "konto",
    "buch",
    "buchungs",
    "valuta",
];
/// Whole words that also occur in names and purposes.
const VAGUE: &[&str] = &["total", "sum", "gesamt", "ergebnis", "uebertrag", "vortrag", "balance"];
/// With one of these, a balance is that of the account.
const QUALIFIERS: &[&str] = &[
    "alter",
    "neuer",
    "letzter",
    "aktueller",
    "grand",
    "opening",
    "closing",
    "starting",
    "ending",
    "previous",
    "brought",
    "carried",
    "forward",
];
const FILLERS: &[&str] =
    &["am", "per", "vom", "zum", "bis", "in", "as", "at", "of", "eur", "chf", "usd", "gbp"];

/// What a cell says about its row.
#[derive(Clone, Copy)]
pub struct Label {
    pub reason: PassedOver,
    /// Whether the cell holds nothing else.
    pub is_whole: bool,
    /// Whether it begins with words that can mean nothing else.
    pub is_plain: bool,
}

impl Label {
    pub fn of(text: &str) -> Option<Self> {
        let mut words = words(text);
        words.retain(|word| {
            !word.starts_with(char::is_numeric) && !FILLERS.contains(&word.as_str())
        });
        let count = words.len();
        words.retain(|word| !QUALIFIERS.contains(&word.as_str()));
        let ends_in = |word: &String, ends: &[&str]| ends.iter().any(|end| word.ends_with(end));
        let is_plain = |word: &String| ends_in(word, TOTALS) || ends_in(word, BALANCES);
        let is_label = |word: &String| is_plain(word) || VAGUE.contains(&word.as_str());
        let label = [words.first()?, words.last()?].into_iter().find(|word| is_label(word))?;
        let is_whole = words.iter().all(is_label);
        let is_balance = ends_in(label, BALANCES) || label == "balance" || label == "vortrag";
        let is_qualified = count > words.len() && is_whole;
        let can_be_paid =
            words[0].strip_suffix("saldo").is_some_and(|start| !OF_THE_ACCOUNT.contains(&start));
        Some(Self {
            reason: if is_balance { PassedOver::Balance } else { PassedOver::Total },
            is_whole,
            is_plain: is_plain(&words[0]) && !can_be_paid || is_qualified,
        })
    }
}

pub fn is_only_a_label(text: &str) -> bool {
    Label::of(text).is_some_and(|label| label.is_whole)
}

/// The sums that a total could be.
#[derive(Default)]
pub struct Sums {
    /// All amounts, those that are positive, and those that are negative.
    all: [i64; 3],
    since_total: i64,
    rows: usize,
    rows_since_total: usize,
    /// The last balance, and the sum of all amounts at that point.
    balance: Option<(i64, i64)>,
}

impl Sums {
    pub fn add(&mut self, minor: i64) {
        for index in [0, if minor > 0 { 1 } else { 2 }] {
            self.all[index] = self.all[index].saturating_add(minor);
        }
        self.since_total = self.since_total.saturating_add(minor);
        self.rows += 1;
        self.rows_since_total += 1;
    }

    pub fn pass(&mut self, reason: PassedOver, minor: Option<i64>) {
        (self.since_total, self.rows_since_total) = (0, 0);
        if let Some(minor) = minor.filter(|_| reason == PassedOver::Balance) {
            self.balance = Some((minor, self.all[0]));
        }
    }

    /// Whether the amount is the sum of at least so many rows above it.
    pub fn include(&self, minor: i64, least_rows: usize) -> bool {
        self.rows >= least_rows && self.all[0] == minor
            || self.rows_since_total >= least_rows && self.since_total == minor
    }

    pub fn include_as_one_side(&self, minor: i64) -> bool {
        minor != 0 && self.all[1..].iter().any(|sum| sum.unsigned_abs() == minor.unsigned_abs())
    }

    /// Whether the amount is the last balance, moved by the rows since, in either order of dates.
    pub fn lead_to_balance(&self, minor: i64) -> bool {
        self.balance
            .is_some_and(|(balance, then)| self.all[0].abs_diff(then) == minor.abs_diff(balance))
    }

    /// Whether no record stands between this row and the table's beginning or the last total.
    pub fn are_at_a_start(&self) -> bool {
        self.rows_since_total == 0
    }
}
