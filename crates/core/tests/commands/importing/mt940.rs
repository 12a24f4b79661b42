use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use formats::read;
use formats::read::reading::{Hints, PassedOver};
use model::detail::Detail;
use model::entry::Nature;

use super::bank_files::*;

fn statement(fields: &str, closing: &str) -> String {
    format!(
        ":20:A\n:25:37040044/532013000\n:28C:1\n:60F:C251230EUR100,\n{fields}\n:62F:C260302EUR{closing}\n-\n"
    )
}

#[test]
fn the_subfields_give_party_purpose_and_references_wherever_a_line_ends() {
    let fields = ":61:2603020302DR84,2NTRFNONREF//B-77\n:86:116?00SEPA-UEBERWEISUNG?20EREF+E-1?2\n1SVWZ+Rechnung Nummer RE-202?226-88 um 12\n:20:15 Uhr?31DE02120300000000202051?32Segelmacherei Brandt und To?33chter";
    let file = statement(fields, "15,80");
    let enveloped = format!("{{1:F01}}{{2:O940}}{{4:{}}}", file.trim_end());
    for file in
        [file.replace('\n', "\r\n"), file.replace('\n', "@@"), file.replace('\n', "\r"), enveloped]
    {
        let reading = read(&file);
        assert_eq!(
            outline(&reading),
            ["2026-03-02 -84.20 Segelmacherei Brandt und Tochter RE-2026-88"]
        );
        let entry = &reading.entries[0];
        let details = [Detail::EndToEndId, Detail::BankReference, Detail::OwnAccount]
            .map(|it| entry.detail(it).unwrap());
        assert_eq!(details, ["E-1", "B-77", "37040044/532013000"]);
        assert_eq!(
            (&*entry.party.iban, &reading.warnings[..]),
            ("DE02120300000000202051", &[][..])
        );
    }
}

#[test]
fn marks_and_dates_are_read_as_banks_write_them() {
    for (field, closing, expected, nature) in [
        ("260302CR5,NMSC", "105,", "2026-03-02 5.00", Nature::Plain),
        ("2603020302RCR5,NMSC", "95,", "2026-03-02 -5.00", Nature::Reversal),
        ("2603020302RD5,NMSC", "105,", "2026-03-02 5.00", Nature::Reversal),
        ("2603020302C5,NTRF\n:86:159?00RETOURE", "105,", "2026-03-02 5.00", Nature::Reversal),
        ("2512310102D5,NCHG", "95,", "2026-01-02 -5.00", Nature::Plain),
        ("2601021231D5,NCHG", "95,", "2025-12-31 -5.00", Nature::Plain),
        ("260230D1,234NINT", "", "", Nature::Plain),
        ("260230D5,NINT", "95,", "2026-02-28 -5.00", Nature::Plain),
    ] {
        let reading = read(&statement(&format!(":61:{field}"), closing));
        assert_eq!(outline(&reading).concat(), expected, "{field}");
        match reading.entries.first() {
            Some(entry) => assert_eq!((entry.nature, reading.warnings.len()), (nature, 0)),
            None => assert_eq!(reading.unreadable[0].line, 5),
        }
    }
}

#[test]
fn code_words_and_free_text_are_read_too() {
    for (information, expected) in [
        (
            "/EREF/E-1//CNTP/NL91ABNA0417164300/ABNANL2A/Van Dijk BV///REMI/US\nTD//Invoice 2026/4711/",
            "Van Dijk BV 2026/4711",
        ),
        ("/TRTP/SEPA/NAME/Van Dijk BV/REMI/Invoice 4711/EREF/NOTPROVIDED", "Van Dijk BV 4711"),
        ("Zahlung\nRechnung 4711", " 4711"),
    ] {
        let reading = read(&statement(&format!(":61:260302D5,NTRF\n:86:{information}"), "95,"));
        assert_eq!(outline(&reading), [format!("2026-03-02 -5.00 {expected}")]);
    }
}

#[test]
fn each_statement_has_its_own_account_and_balances() {
    let other = statement(":61:260302D7,NTRF", "95,").replace("532013000", "111222333");
    let reading = read(&(statement(":61:260302D5,NTRF", "95,") + &other));
    assert_eq!(reading.entries[1].detail(Detail::OwnAccount), Some("37040044/111222333"));
    assert_eq!((reading.warnings.len(), reading.sums.len()), (1, 4));
    assert!(reading.warnings[0].en.contains("37040044/111222333 from line 8"));
}

#[test]
fn an_interim_report_holds_only_pending_movements() {
    let reading = read(
        ":20:A\n:25:37040044/532013000\n:28C:1\n:34F:EURD0,\n:13D:2603021200+0100\n:61:260302D5,NTRF\n:90D:1EUR5,\n-",
    );
    assert_eq!((reading.entries.len(), reading.passed_over[0].reason), (0, PassedOver::Pending));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(940), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn movements_read_back_wherever_lines_are_wrapped(
        rows in prop::collection::vec((1..29_u32, 1..99_999_999_999_i64, any::<bool>(), "[A-Z][a-zü]{1,20}( [a-z]{2,20})?", "[a-z0-9]{1,30}( [a-zß0-9]{1,30}){0,3}"), 1..8),
        width in 5..66_usize,
    ) {
        let movements: Vec<_> = rows.iter().map(|(day, cents, is_paid, party, purpose)| {
            Movement { day: *day, cents: if *is_paid { -cents } else { *cents }, party, purpose }
        }).collect();
        let reading = read(&mt940_wrapped(&movements, width));
        prop_assert_eq!((reading.entries.len(), reading.warnings.len()), (movements.len(), 0));
        for (entry, movement) in reading.entries.iter().zip(movements) {
            prop_assert_eq!(entry.date.unwrap().to_string(), format!("2026-03-{:02}", movement.day));
            prop_assert_eq!((entry.money.minor, &*entry.party.name, &*entry.text), (movement.cents, movement.party, movement.purpose));
        }
    }

    #[test]
    fn a_damaged_or_cut_statement_never_changes_its_sum_without_a_word(place in 60..200_usize, length in 1..300_usize, text in "[0-9:?,CDRNä\n]{0,3}") {
        let mut file = mt940(&[paid(2, 48_020, "Elbe KG", "Rechnung 4711"), paid(3, 1_999, "Hafenstrom", "Abschlag")]).into_bytes();
        let end = file.len().min(place + length);
        file.splice(place..end, text.bytes());
        if let Ok(reading) = read::read(&file, &Hints::default()) {
            let sum: i64 = reading.entries.iter().map(|entry| entry.money.minor).sum();
            prop_assert!(sum == -50_019 || !reading.warnings.is_empty() || reading.unreadable_count > 0);
        }
    }
}
