//! What holds for any table, purpose or Excel 2003 file.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::purposes::paid_for;
use super::workbooks::excel_2003;
use super::{OWN_IBAN, records, try_read};

const CELLS: &[&str] = &[
    "",
    "",
    "2.3.26",
    "2026-03-04",
    "5,00",
    "-7,50",
    "12",
    "9E-13",
    "Summe",
    "Saldo",
    "Total",
    "Elbe AG",
    "offen",
    "storniert",
    "Gutschrift",
    "CHF",
    "S",
    OWN_IBAN,
    "Datum",
    "Betrag",
    "Name",
    "Status",
    "Konto:",
    "ß€",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4711), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_filled_row_is_accounted_for_exactly_once(
        header in select(vec!["Datum;Name;Status;Betrag", "Valuta;Zahler;Empfänger;Umsatz", "2.3.26;Elbe;x;-1,50"]),
        rows in prop::collection::vec(prop::collection::vec(select(CELLS), 1..5), 0..8),
    ) {
        let lines: Vec<_> = rows.iter().map(|cells| cells.join(";")).collect();
        let text = format!("{header}\n{}", lines.join("\n"));
        if let Some(reading) = try_read(&text).ok().filter(|it| it.questions.is_empty()) {
            let mut accounted: Vec<_> = reading.entries.iter().filter_map(|it| it.line()).collect();
            accounted.extend(reading.passed_over.iter().flat_map(|rows| &rows.lines));
            accounted.extend(reading.unreadable.iter().map(|row| row.line));
            accounted.sort_unstable();
            let filled = (1..).zip(text.lines()).filter(|(_, line)| !line.trim_matches(';').is_empty());
            prop_assert_eq!(accounted, filled.map(|(line, _)| line).collect::<Vec<u32>>());
        }
    }

    #[test]
    fn columns_without_a_header_read_back_in_any_order(
        order in Just(vec![0, 1, 2, 3]).prop_shuffle(),
        rows in prop::collection::vec((1..29_u32, 1..9_999_i64, 0..100_i64), 1..8),
    ) {
        let lines = rows.iter().map(|(day, euros, cents)| {
            let cells = [format!("{day}.03.2026"), format!("-{euros},{cents:02}"), "Miete Lager".to_owned(), "USD".to_owned()];
            order.iter().map(|&index: &usize| cells[index].clone()).collect::<Vec<_>>().join(";")
        });
        let entries = records(lines.collect::<Vec<_>>().join("\n"));
        let read: Vec<_> = entries.iter().map(|it| (it.money.minor, it.money.currency.code())).collect();
        prop_assert_eq!(read, rows.iter().map(|(_, euros, cents)| (-euros * 100 - cents, "USD")).collect::<Vec<_>>());
    }

    #[test]
    fn the_invoice_number_is_found_among_tags_in_any_order(
        number in "[1-9][0-9]{3,8}",
        id in "[A-Z0-9-]{1,20}",
        order in Just(vec![0, 1, 2]).prop_shuffle(),
        gap in " ?",
    ) {
        let parts = [format!("EREF+{id}"), format!("SVWZ+Rechnung {number}"), format!("MREF+{id}")];
        let parts: Vec<_> = order.iter().map(|&index: &usize| parts[index].as_str()).collect();
        prop_assert_eq!(paid_for(&parts.join(&gap)).reference, number);
    }

    #[test]
    fn no_purpose_makes_a_row_unreadable(purpose in "(EREF|IBAN|RF18|DE89|Empfänger|Re|Nr|[0-9ä€+:/,. -]){0,16}") {
        prop_assert_eq!(paid_for(&purpose).money.minor, -500);
    }

    #[test]
    fn a_cut_excel_2003_file_is_never_read_in_part(share in 0.2..0.99_f64) {
        let whole = excel_2003("");
        prop_assert!(try_read(&whole[..(whole.len() as f64 * share) as usize]).is_err());
    }
}
