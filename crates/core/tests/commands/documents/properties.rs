//! What holds for every printed invoice.

use chrono::{Days, NaiveDate};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use formats::read;
use formats::read::reading::Hints;

use super::printing::{invoice, letter, pdf, printed, text};
use super::{ELBE, outline, reading};

fn spelled(cents: u64, (group, mark): (&str, char)) -> String {
    let digits = (cents / 100).to_string();
    let groups: Vec<_> =
        digits.as_bytes().rchunks(3).rev().map(|it| str::from_utf8(it).unwrap()).collect();
    format!("{}{mark}{:02}", groups.join(group), cents % 100)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn printed_values_are_read_back_in_every_notation(
        net in 100_u64..900_000_000,
        rate in prop::sample::select(vec![7_u64, 19, 20]),
        notation in prop::sample::select(vec![(".", ','), (",", '.'), ("'", '.'), (" ", ','), ("", ',')]),
        days in 0_u64..3000,
        format in prop::sample::select(vec!["%d.%m.%Y", "%-d.%-m.%y", "%Y-%m-%d", "%d/%m/%Y", "%B %-d, %Y", "%d-%b-%Y"]),
        number in "([A-Z]{1,3}[-/]?)?[1-9][0-9]{4,8}",
    ) {
        let (tax, date) = ((net * rate + 50) / 100, NaiveDate::from_ymd_opt(2020, 1, 1).unwrap() + Days::new(days));
        let [net, tax, gross, plain] = [(net, notation), (tax, notation), (net + tax, notation), (net + tax, ("", '.'))]
            .map(|(cents, notation)| spelled(cents, notation));
        let head = format!("Rechnungsnummer|{number}\nRechnungsdatum|{}", date.format(format));
        let sums = format!("||Summe|{net} €\n||USt. {rate} %|{tax} €\n||Gesamt|{gross} €");
        let found = outline(&reading(&printed(&letter("Rechnung", &head, &sums))));
        prop_assert_eq!(found, format!("invoice | Elbe Papier KG | {number} | {date} | {plain} | EUR"));
    }

    #[test]
    fn the_order_of_drawing_changes_nothing(
        cells in Just(text(&invoice()).chunks(5).map(<[_]>::to_vec).collect::<Vec<_>>()).prop_shuffle(),
    ) {
        prop_assert_eq!(outline(&reading(&pdf(vec![cells.concat()]))), ELBE);
    }

    #[test]
    fn a_missing_line_leads_to_a_question_and_never_to_another_value(line in 0_usize..17) {
        let rows: Vec<_> = invoice().lines().enumerate().filter(|(at, _)| *at != line).map(|(_, row)| row.to_owned()).collect();
        let found = outline(&reading(&printed(&rows.join("\n"))));
        prop_assert!(found.split(" | ").zip(ELBE.split(" | ")).all(|(found, right)| found == "?" || found == right), "{found}");
    }

    #[test]
    fn any_text_is_read_or_refused(
        words in prop::collection::vec("Rechnung|Nr\\.|Total|MwSt|Datum|Von:|IBAN|DE|\\||\n|[-0-9.,/%€é:()# ]{1,9}|[A-Zä]{1,4}", 0..150),
    ) {
        if let Ok(reading) = read::read(&printed(&words.join(" ")), &Hints::default()) {
            prop_assert!(reading.entries.is_empty() || reading.questions.is_empty());
        }
    }
}
