mod columns;
mod currencies;
mod kinds;
mod layouts;
mod parties;
mod properties;
mod purposes;
mod rows;
mod workbooks;

use std::io::{Cursor, Write};

use chrono::{Datelike, NaiveDate};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use formats::read;
use formats::read::reading::{Hints, Reading};
use model::entry::Entry;
use model::{Code, Error, limits};

use crate::files::{cii, datev, pdf, ubl};

fn try_read(bytes: impl AsRef<[u8]>) -> Result<Reading, Error> {
    read::read(bytes.as_ref(), &Hints::default())
}

const OWN_IBAN: &str = "DE89370400440532013000";
const OTHER_IBAN: &str = "DE75512108001245126199";
const SWISS_IBAN: &str = "CH9300762011623852957";

/// The records of a file that leaves nothing open.
fn records(bytes: impl AsRef<[u8]>) -> Vec<Entry> {
    let reading = try_read(bytes).unwrap();
    assert!(reading.questions.is_empty() && reading.unreadable.is_empty(), "{reading:?}");
    reading.entries
}

/// What became of each filled line: a record's amount, the reason to pass it over, or `?`.
fn fates(bytes: impl AsRef<[u8]>) -> String {
    let reading = try_read(bytes).unwrap();
    assert!(reading.questions.is_empty(), "{:?}", reading.questions);
    let records = reading.entries.iter().map(|it| (it.line().unwrap(), it.money.decimal('.')));
    let passed = reading
        .passed_over
        .iter()
        .flat_map(|rows| rows.lines.iter().map(|line| (*line, rows.reason.code().to_owned())));
    let unreadable = reading.unreadable.iter().map(|row| (row.line, "?".to_owned()));
    let mut fates: Vec<_> = records.chain(passed).chain(unreadable).collect();
    fates.sort();
    fates.into_iter().map(|(_, fate)| fate).collect::<Vec<_>>().join(" ")
}

/// Each record as `line date amount`, each unreadable row as `line?`, and each question as `topic?`.
fn outline(bytes: impl AsRef<[u8]>) -> String {
    let reading = try_read(bytes).unwrap();
    let records = reading.entries.iter().map(|entry| {
        format!(
            "{} {} {}",
            entry.line().unwrap_or(0),
            entry.date.unwrap(),
            entry.money.decimal('.')
        )
    });
    let unreadable = reading.unreadable.iter().map(|row| format!("{}?", row.line));
    records
        .chain(unreadable)
        .chain(reading.questions.iter().map(|question| format!("{}?", question.topic)))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn amounts_are_read_as_people_write_them() {
    for (text, expected) in [
        ("1.234,56", "1234.56 EUR"),
        ("1,234.56", "1234.56 EUR"),
        ("1'234.56", "1234.56 CHF"),
        ("1 234,5", "1234.50 EUR"),
        ("12,50-", "-12.50 EUR"),
        ("(12.50)", "-12.50 EUR"),
        ("−12,50 €", "-12.50 EUR"),
        ("-£512.20", "-512.20 GBP"),
        ("Fr. 12.–", "12.00 CHF"),
        ("12,- EUR", "12.00 EUR"),
        ("$.50", "0.50 USD"),
        ("99,10 S", "-99.10 EUR"),
        ("0.30000000000000004", "0.30 EUR"),
        ("1.234.567", "1234567.00 EUR"),
        ("12,3456", "unreadable"),
        ("1.23.4", "unreadable"),
        ("1,2E+5", "unreadable"),
        ("4.54747E-13", "0.00 EUR"),
        ("-1,13687E-13", "0.00 EUR"),
        ("1.19050E+03", "1190.50 EUR"),
        ("5E-02", "0.05 EUR"),
        ("--5", "unreadable"),
        ("19 %", "unreadable"),
        ("", "unreadable"),
    ] {
        let reading = try_read(format!("Datum;Betrag\n02.11.2026;{text}")).unwrap();
        let read = reading
            .entries
            .first()
            .map(|entry| format!("{} {}", entry.money.decimal('.'), entry.money.currency));
        assert_eq!(read.as_deref().unwrap_or("unreadable"), expected, "{text}");
        assert_eq!(reading.entries.len() + reading.unreadable_count, 1);
    }
}

#[test]
fn tables_are_read_as_people_save_them() {
    for (text, expected) in [
        (
            "Offene Posten 2026\r\n\r\nDatum;Betrag\r\n\r\n2.11.26;5\r\nSumme;5\r\nErstellt am 3.11.2026",
            "5 2026-11-02 5.00",
        ),
        (
            "sep=|\nAmount|Date\n5|2 März 2026\n7|Nov 3rd, 2026 9:14 PM\n12|",
            "3 2026-03-02 5.00, 4 2026-11-03 7.00",
        ),
        (
            "Date\tAmount\r46328\t1\r20261103\t2\rDate\tAmount\r2026-11-04T23:30:00+01:00\t3",
            "2 2026-11-02 1.00, 3 2026-11-03 2.00, 5 2026-11-04 3.00",
        ),
        (
            "Datum;Text;Betrag\n2.11.26;\"zwei\nZeilen\";1\n3.11.26;;2",
            "2 2026-11-02 1.00, 4 2026-11-03 2.00",
        ),
        (
            "Datum;Soll;Haben\n2.11.26;5,00;\n3.11.26;-;7,00",
            "2 2026-11-02 -5.00, 3 2026-11-03 7.00",
        ),
        ("Datum;Gutschrift;Lastschrift\n2.11.26;;-5", "2 2026-11-02 -5.00"),
        ("Datum;Umsatz;S/H\n2.11.26;5;S\n2.11.26;5;?", "2 2026-11-02 -5.00, 3?"),
        ("Fällig;Rechnungsdatum;Netto;Brutto\n9.12.26;2.11.26;100;119", "2 2026-11-02 119.00"),
        (
            "Datum;Name;Betrag\n2.11.26;Total Energies;5\n;Total Energies;7\n31.02.26;x;1",
            "2 2026-11-02 5.00, 3?, 4?",
        ),
        (
            "Date,Amount USD\n01/02/2026,1\n01/13/2026,\"1,200\"\n01/14/2026,2.50",
            "2 2026-01-02 1.00, 3 2026-01-13 1200.00, 4 2026-01-14 2.50",
        ),
        ("Date,Amount\n2026-11-02,1,234.56\n2026-11-03,", "2?, 3?"),
        ("Datum;Text;Betrag\n2.11.26;\"offen;1\n3.11.26;x;2\n4.11.26;y\";3", "2?"),
        (
            "Datum;Umsatz;Soll-/Haben-Kennz.\n2.11.26;5;S\n2.11.26;-5;S",
            "2 2026-11-02 -5.00, 3 2026-11-02 5.00",
        ),
        (
            "Datum;Betrag\n2.11.26;5\nDatum;Betrag;Text\n3.11.26;6",
            "2 2026-11-02 5.00, 4 2026-11-03 6.00",
        ),
        (
            "Datum;Name;Text;Betrag\n1.11.26;;Saldovortrag;9\n2.11.26;Elbe;;5\n30.11.26;Summe;;5",
            "3 2026-11-02 5.00",
        ),
        (
            "Datum;Name;Text;Betrag\n2.11.26;Elbe;;5\n;Elbe;;5\n;Beta;Reinigung gesamt;7\n;Total;Tanken;8",
            "2 2026-11-02 5.00, 3?, 4?, 5?",
        ),
        ("Date,Amount\n01/02/2026,1", "dates?"),
        ("Datum;Betrag\n2.11.26;1.234", "decimal?"),
        ("Datum;Betrag;Amount\n2.11.26;1;2", "amount?"),
        ("Wann;Wieviel\n2.11.26;1", "amount?"),
        ("2.11.26;1\n3.11.26;2", "amount?"),
    ] {
        assert_eq!(outline(text), expected, "{text}");
    }
}

#[test]
fn a_converted_amount_is_not_in_the_documents_currency() {
    for headings in ["Betrag in Hauswährung;Hauswährung", "Betrag in CHF;Notiz"] {
        let reading =
            try_read(format!("Datum;{headings};Währung\n2.11.26;920,00;CHF;USD")).unwrap();
        assert_eq!(reading.entries[0].money.currency.code(), "CHF");
    }
}

#[test]
fn datev_takes_the_year_from_the_fiscal_year_and_the_sign_from_the_personal_account() {
    let rows = [
        "119,00;H;70001;3400;0107;A",
        "119,00;S;3400;70001;1501;B",
        "119,00;S;70001;3400;2902;B;;;1",
        "50;S;10001;8400;102;C",
        "50;S;1200;10001;0302;C",
        "50;S;1200;10001;3002;C",
    ];
    let file = datev(7, "20230701", &rows);
    assert_eq!(
        outline(&file),
        "3 2023-07-01 119.00, 4 2024-01-15 119.00, 5 2024-02-29 -119.00, 6 2024-02-01 50.00, 7 2024-02-03 -50.00, 8?"
    );
    let entries = try_read([b"sep=;\r\nExport\r\n", &file[..]].concat()).unwrap().entries;
    let described: Vec<_> = entries
        .iter()
        .map(|entry| format!("{} {}", entry.party.number, entry.nature.code()))
        .collect();
    assert_eq!(
        described,
        ["70001 plain", "70001 plain", "70001 reversal", "10001 plain", "10001 settlement"]
    );
}

#[test]
fn an_e_invoice_gives_its_gross_amount_and_a_credit_note_is_negative() {
    let invoice =
        |root| ubl(root, "Müller &amp; S&#246;hne", "RE-1", "2026-11-02+01:00", "119", "Hansa");
    assert_eq!(outline(invoice("Invoice")), "0 2026-11-02 119.00");
    assert_eq!(outline(invoice("CreditNote")), "0 2026-11-02 -119.00");
    assert_eq!(
        outline(pdf("factur-x.xml", cii(381, "Elbe", "G-1", "20261102", "5.5"))),
        "0 2026-11-02 -5.50"
    );
    assert_eq!(outline(cii(384, "Elbe", "K-1", "20261102", "-5.5")), "0 2026-11-02 -5.50");
    let entry = &try_read(invoice("Invoice")).unwrap().entries[0];
    assert_eq!((&*entry.party.name, &*entry.reference), ("Müller & Söhne", "RE-1"));
}

fn archive_claiming(size: usize) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("xl/workbook.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(&[0; 10]).unwrap();
    let mut bytes = archive.finish().unwrap().into_inner();
    let directory = bytes.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap();
    bytes[directory + 24..directory + 28].copy_from_slice(&(size as u32).to_le_bytes());
    bytes
}

#[test]
fn a_file_that_cannot_be_read_is_refused_with_its_cause() {
    let invoice = ubl("Invoice", "Elbe", "1", "2026-11-02", "1", "Hansa");
    let cases: [(Vec<u8>, Code, &str); _] = [
        (Vec::new(), Code::UnreadableFile, "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".into(), Code::NoDocument, "image (PNG)"),
        (b"<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>".into(), Code::UnreadableFile, "entities"),
        (b"<CrossIndustryDocument/>".into(), Code::UnreadableFile, "CrossIndustryDocument"),
        (invoice[..invoice.len() - 10].into(), Code::UnreadableFile, "ends early"),
        (
            ubl("Invoice", "Elbe", "1", "2026-02-30", "1", "Hansa"),
            Code::UnreadableFile,
            "issue date",
        ),
        (pdf("other.xml", invoice), Code::UnreadableFile, "no e-invoice"),
        (pdf("factur-x.xml", vec![b' '; limits::INVOICE_BYTES + 1]), Code::TooLarge, "unpacked"),
        (archive_claiming(10), Code::UnreadableFile, "workbook is damaged"),
        (archive_claiming(limits::UNPACKED_WORKBOOK_BYTES + 1), Code::TooLarge, "unpacked"),
        ("Datum;Betrag\n".repeat(2 * limits::FILE_ROWS + 1).into(), Code::TooLarge, "rows"),
    ];
    for (bytes, code, cause) in cases {
        let error = try_read(bytes).unwrap_err();
        assert!(error.code == code && error.message.en.contains(cause), "{cause}: {error}");
    }
}

fn written_amount(minor: i64, marks: &str, sign: usize) -> String {
    let (mark, separator) = (&marks[..1], &marks[1..]);
    let whole = (minor.abs() / 100).to_string();
    let groups: Vec<_> = whole
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(|group| std::str::from_utf8(group).unwrap())
        .collect();
    let size = format!("{}{mark}{:02}", groups.join(separator), minor.abs() % 100);
    if minor < 0 {
        [format!("-{size}"), format!("{size}-"), format!("({size})"), format!("-{size} €")][sign]
            .clone()
    } else {
        size
    }
}

fn encoded(text: &str, encoding: usize) -> Vec<u8> {
    match encoding {
        0 => text.into(),
        1 => format!("\u{feff}{text}").into(),
        2 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        3 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
    }
}

fn dates() -> impl Strategy<Value = NaiveDate> {
    (0..20_000_u64)
        .prop_map(|days| NaiveDate::from_ymd_opt(1990, 1, 1).unwrap() + chrono::Days::new(days))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4711), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_amount_reads_back_in_any_notation(
        minor in prop_oneof![-99_999_i64..99_999, -999_999_999_999_i64..999_999_999_999],
        marks in prop::sample::select(vec![",", ",.", ", ", ".", ".,", ".'"]),
        sign in 0..4_usize,
    ) {
        let reading = try_read(format!("Datum;Betrag\n2.11.2026;{}", written_amount(minor, marks, sign))).unwrap();
        prop_assert_eq!(reading.entries[0].money.minor, minor);
    }

    #[test]
    fn a_date_reads_back_or_is_asked_about_and_is_never_misread(
        date in dates(),
        format in prop::sample::select(vec!["%F", "%d.%m.%Y", "%-d.%-m.%y", "%d/%m/%Y", "%m/%d/%Y", "%-m/%-d/%y", "%y-%m-%d", "%d-%b-%y", "%B %-d, %Y", "%Y%m%d", "%Y/%m/%d 23:59"]),
    ) {
        let reading = try_read(format!("Datum;Betrag\n{};1", date.format(format))).unwrap();
        match reading.entries.first() {
            Some(entry) => prop_assert_eq!(entry.date.unwrap().naive(), date),
            None => prop_assert!(reading.questions[0].topic == "dates" && (date.day() <= 12 || format == "%y-%m-%d")),
        }
    }

    #[test]
    fn any_table_reads_back_however_it_is_saved(
        rows in prop::collection::vec((dates(), -999_999_i64..999_999, "[A-Zä][a-zöß ;,\"|]{0,10}[a-z]"), 1..20),
        separator in prop::sample::select(b";,\t|".to_vec()),
        encoding in 0..5_usize,
        titles in 0..3_usize,
        is_crlf: bool,
    ) {
        let terminator = if is_crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') };
        let mut writer = csv::WriterBuilder::new().delimiter(separator).terminator(terminator).flexible(true).from_writer(Vec::new());
        (0..titles).for_each(|_| writer.write_record(["Auswertung März"]).unwrap());
        writer.write_record(["Empfänger", "Betrag", "Datum"]).unwrap();
        for (date, minor, name) in &rows {
            writer.write_record([name.clone(), written_amount(*minor, ",.", 0), date.format("%d.%m.%Y").to_string()]).unwrap();
        }
        writer.write_record(["Summe", "1,00", ""]).unwrap();
        let entries = try_read(encoded(&String::from_utf8(writer.into_inner().unwrap()).unwrap(), encoding)).unwrap().entries;
        prop_assert_eq!(entries.last().unwrap().line(), Some((titles + 1 + rows.len()) as u32));
        let read: Vec<_> = entries.into_iter().map(|entry| (entry.date.unwrap().naive(), entry.money.minor, entry.party.name)).collect();
        prop_assert_eq!(read, rows);
    }
}
