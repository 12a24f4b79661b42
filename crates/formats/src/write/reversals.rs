//! A DATEV Buchungsstapel, in version 13, that reverses bookings by Generalumkehr.

use chrono::{Datelike, Months, NaiveDate};

use model::books::Books;
use model::detail::Detail;
use model::entry::Entry;
use model::values::{Date, Money, Time, printable};

const COLUMNS: usize = 125;
/// DATEV goes by position. These are the titles of the columns that are filled, counted from 1.
const TITLES: [(usize, &str); 16] = [
    (1, "Umsatz (ohne Soll/Haben-Kz)"),
    (2, "Soll/Haben-Kennzeichen"),
    (3, "WKZ Umsatz"),
    (4, "Kurs"),
    (5, "Basis-Umsatz"),
    (6, "WKZ Basis-Umsatz"),
    (7, "Konto"),
    (8, "Gegenkonto (ohne BU-Schlüssel)"),
    (9, "BU-Schlüssel"),
    (10, "Belegdatum"),
    (11, "Belegfeld 1"),
    (13, "Skonto"),
    (14, "Buchungstext"),
    (37, "KOST1 - Kostenstelle"),
    (114, "Festschreibung"),
    (118, "Generalumkehr (GU)"),
];

pub struct Reversal {
    original: Entry,
    pub date: Date,
    /// Which case asked for it.
    note: String,
}

fn quoted(text: &str, most: usize) -> String {
    let text = printable(text);
    // A character that Windows-1252 lacks would otherwise be written as an HTML entity.
    let writable = |it: char| {
        if encoding_rs::WINDOWS_1252.encode(it.encode_utf8(&mut [0; 4])).2 { '?' } else { it }
    };
    format!(
        "\"{}\"",
        text.chars().take(most).map(writable).collect::<String>().replace('"', "\"\"")
    )
}

fn row(cells: impl IntoIterator<Item = (usize, String)>) -> String {
    let mut all = vec![String::new(); COLUMNS];
    cells.into_iter().for_each(|(position, text)| all[position - 1] = text);
    all.join(";") + "\r\n"
}

impl Reversal {
    /// None unless the original's accounts and side are known.
    pub fn of(original: Entry, date: Date, note: &str) -> Option<Self> {
        let is_account =
            |detail| original.detail(detail).is_some_and(|it| it.parse::<u64>().is_ok());
        (is_account(Detail::Account)
            && is_account(Detail::ContraAccount)
            && original.detail(Detail::Side).is_some())
        .then(|| Self { original, date, note: note.to_owned() })
    }

    pub fn money(&self) -> Money {
        Money { minor: self.original.money.minor.abs(), ..self.original.money }
    }

    fn row(&self) -> String {
        let entry = &self.original;
        let detail = |kind| entry.detail(kind).unwrap_or_default();
        let (base, base_currency) = detail(Detail::BaseAmount).split_once(' ').unwrap_or_default();
        // Belegfeld 1 clears the open item. Where the supplier's number came from a note, it held the voucher's.
        let number = if entry.voucher.is_empty() { &entry.reference } else { &entry.voucher };
        let mut cells = vec![
            (1, self.money().decimal(',')),
            (2, quoted(if detail(Detail::Side) == "S" { "H" } else { "S" }, 1)),
            (3, quoted(entry.money.currency.code(), 3)),
            (5, base.replace('.', ",")),
            (6, quoted(base_currency, 3)),
            (7, detail(Detail::Account).to_owned()),
            (8, detail(Detail::ContraAccount).to_owned()),
            (9, quoted(detail(Detail::TaxKey), 4)),
            (10, self.date.naive().format("%d%m").to_string()),
            (11, quoted(number.trim_start_matches(['=', '+', '-', '@']), 36)),
            (13, detail(Detail::Discount).replace('.', ",")),
            (14, quoted(&format!("Storno {} {}", self.note, entry.text), 60)),
            // An empty field would lock the batch.
            (114, "0".to_owned()),
            (118, quoted("1", 1)),
        ];
        let centres = entry.allocation.split(" · ").skip(1).take(2);
        cells.extend((37..).zip(centres.map(|it| quoted(it, 36))));
        if !entry.voucher.is_empty() {
            cells.extend([
                (21, quoted("Externe Belegnummer", 20)),
                (22, quoted(&entry.reference, 210)),
            ]);
        }
        row(cells)
    }
}

/// The month of this day.
pub fn period(day: Date) -> (Date, Date) {
    let first = day.naive().with_day(1).unwrap_or(day.naive());
    let last = (first + Months::new(1)).pred_opt().unwrap_or(first);
    (Date::new(first).unwrap_or(day), Date::new(last).unwrap_or(day))
}

/// The rows are of one month. It is not locked, so the adviser can still change it.
pub fn batch(books: &Books, client: u32, now: Time, rows: &[&Reversal]) -> Vec<u8> {
    let (first, last) =
        rows.first().map_or((books.year_start, books.year_start), |it| period(it.date));
    let starts =
        [last.year(), last.year() - 1].map(|year| books.year_start.naive().with_year(year));
    let year_start =
        starts.into_iter().flatten().find(|it| *it <= last.naive()).unwrap_or(first.naive());
    let day = |date: NaiveDate| date.format("%Y%m%d");
    let Books { adviser, account_length, currency, chart, .. } = books;
    let mut text = format!(
        "\"EXTF\";700;21;\"Buchungsstapel\";13;{};;\"RE\";\"Klaerliste\";\"\";{adviser};{client};{};{account_length};{};{};\"Storno Doppelbuchungen\";\"\";1;0;0;\"{currency}\";;\"\";;;\"{}\";;;\"\";\"\"\r\n",
        now.utc().format("%Y%m%d%H%M%S%3f"),
        day(year_start),
        day(first.naive().max(year_start)),
        day(last.naive()),
        chart.map(|it| format!("{it:02}")).unwrap_or_default(),
    );
    let title = |position| {
        TITLES
            .iter()
            .find(|it| it.0 == position)
            .map_or(format!("Feld {position}"), |it| it.1.to_owned())
    };
    text += &row((1..=COLUMNS).map(|position| (position, title(position))));
    text.extend(rows.iter().map(|it| it.row()));
    encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()
}
