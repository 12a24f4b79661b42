use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use formats::read;
use formats::read::reading::{Hints, PassedOver};
use model::detail::{Detail, Mark};
use model::entry::Nature;

use super::bank_files::*;
use crate::desk::Desk;

const ELBE: Movement<'_> = paid(2, 48_020, "Elbe KG", "Rechnung 4711");
const WERFT: Movement<'_> = paid(2, 119_037, "Werft Petersen", "Rechnung RE-2026-88");

#[test]
fn every_message_and_version_gives_the_other_party_and_the_invoice() {
    let received = Movement { day: 3, cents: 9_900, party: "Café Morgenrot", purpose: "Danke" };
    for kind in [52, 53, 54] {
        let new = camt(kind, &singly(&[ELBE, received]));
        let old = new.replace(".001.08", ".001.02").replace("<Cd>BOOK</Cd>", "BOOK");
        let old = old.replace("<Pty>", "").replace("</Pty>", "");
        let prefixed = new.replace('<', "<c:").replace("<c:/", "</c:").replace("<c:?", "<?");
        for file in [prefixed.replace("xmlns=", "xmlns:c="), new, old] {
            let reading = read(&file);
            assert_eq!(
                outline(&reading),
                ["2026-03-02 -480.20 Elbe KG 4711", "2026-03-03 99.00 Café Morgenrot"]
            );
            assert_eq!(reading.entries[1].detail(Detail::OwnAccount), Some(OWN));
            assert_eq!(reading.entries[1].line(), Some(3));
        }
    }
}

#[test]
fn a_batch_is_split_so_that_a_payment_that_it_holds_twice_is_a_case() {
    let report = Desk::new().import(camt(53, &batch(&[ELBE, WERFT, ELBE])).into());
    assert_eq!(report["files"][0]["rows"], 3);
    assert_eq!(report["files"][0]["totals"]["EUR"], "-2150.77");
    assert_eq!(report["cases"].as_array().unwrap().len(), 1);
}

#[test]
fn parts_that_miss_the_total_leave_it_whole_unless_charges_explain_it() {
    let parts = format!("<NtryDtls>{}{}</NtryDtls>", details(ELBE), details(WERFT));
    let short = read(&camt(53, &entry(2, -167_157, &parts)));
    assert_eq!(outline(&short), ["2026-03-02 -1671.57"]);
    assert!(short.warnings[0].en.contains("do not add up"));
    let charges = r#"<Chrgs><Rcrd><Amt Ccy="EUR">1.00</Amt></Rcrd></Chrgs>"#;
    let charged = read(&camt(53, &entry(2, -167_157, &format!("{charges}{parts}"))));
    let amounts: Vec<_> = charged.entries.iter().map(|entry| entry.money.minor).collect();
    assert_eq!((amounts, charged.warnings), (vec![-48_020, -119_037, -100], vec![]));
}

#[test]
fn a_pending_entry_is_passed_over_and_a_file_of_nothing_else_is_not_refused() {
    let pending = singly(&[ELBE]).replace("BOOK<", "PDNG<");
    let reading = read(&camt(52, &(pending.clone() + &singly(&[WERFT]))));
    assert_eq!(reading.entries.len(), 1);
    assert_eq!(
        (reading.passed_over[0].reason, &reading.passed_over[0].lines[..]),
        (PassedOver::Pending, &[2][..])
    );
    for body in [pending, balances(5, 5), String::new()] {
        assert_eq!(Desk::new().import(camt(52, &body).into())["files"][0]["rows"], 0);
    }
}

#[test]
fn a_transfer_that_is_returned_and_repeated_is_no_case() {
    let returned =
        details(ELBE).replace("</TxDtls>", "<RtrInf><Rsn><Cd>AC04</Cd></Rsn></RtrInf></TxDtls>");
    let returned = entry(3, 48_020, &format!("<NtryDtls>{returned}</NtryDtls>"));
    let file =
        camt(53, &[singly(&[ELBE]), returned, singly(&[Movement { day: 5, ..ELBE }])].concat());
    let reading = read(&file);
    assert_eq!(outline(&reading)[1], "2026-03-03 480.20 Elbe KG 4711");
    assert!(reading.entries[1].has_mark(Mark::Returned));
    assert_eq!(Desk::new().import(file.into())["cases"], serde_json::json!([]));
}

#[test]
fn the_balances_tell_which_way_a_reversal_goes() {
    for written in [48_020, -48_020] {
        let reversal = entry(3, written, "<RvslInd>true</RvslInd>");
        let reading = read(&camt(53, &[balances(100, 100), singly(&[ELBE]), reversal].concat()));
        assert_eq!(
            (reading.entries[1].money.minor, reading.entries[1].nature),
            (48_020, Nature::Reversal)
        );
        assert_eq!(reading.warnings, []);
    }
}

#[test]
fn balances_that_disagree_are_named_and_refuse_nothing() {
    let report =
        Desk::new().import(camt(53, &(balances(100_000, 50_000) + &singly(&[ELBE]))).into());
    let file = &report["files"][0];
    assert_eq!(file["new"], 1);
    assert!(
        file["warnings"][0]["de"]
            .as_str()
            .unwrap()
            .contains("519,80 EUR, der Endsaldo ist aber 500,00 EUR")
    );
}

#[test]
fn a_purpose_that_is_cut_within_its_number_is_joined() {
    let cut =
        Movement { purpose: "Rechnung RE-20</Ustrd><Ustrd>26-88</Ustrd><Ustrd>Kunde 5", ..WERFT };
    assert_eq!(read(&camt(53, &singly(&[cut]))).entries[0].text, "Rechnung RE-2026-88 Kunde 5");
}

#[test]
fn what_cannot_be_read_is_named_with_its_line() {
    for (good, bad, named) in [
        ("480.20", "480.205", "decimals"),
        ("480.20", "-480.20", "not an amount"),
        ("2026-03-02", "2026-02-31", "not a date"),
        ("DBIT", "", "debit or credit"),
        ("EUR", "EURO", "Currency"),
        ("BOOK<", "HOLD<", "Status"),
    ] {
        let reading = read(&camt(53, &singly(&[ELBE]).replace(good, bad)));
        assert_eq!((reading.entries.len(), reading.unreadable[0].line), (0, 2));
        assert!(reading.unreadable[0].message.en.contains(named), "{bad}");
    }
    let file = camt(53, &singly(&[ELBE]));
    for broken in [&file[..file.len() - 40], &camt(53, &"<a>".repeat(100_000))] {
        let error = read::read(broken.as_bytes(), &Hints::default()).unwrap_err();
        assert!(error.message.en.contains("incomplete or damaged"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(53), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_amount_reads_back_however_it_is_batched(
        amounts in prop::collection::vec(1..99_999_999_999_i64, 1..12),
        sign in prop::sample::select(vec![1, -1]),
        size in 1..5_usize,
    ) {
        let movements: Vec<_> = amounts.iter().map(|cents| Movement { cents: sign * cents, ..ELBE }).collect();
        let total = movements.iter().map(|movement| movement.cents).sum();
        let entries: String = movements.chunks(size).map(batch).collect();
        let reading = read(&camt(53, &(balances(0, total) + &entries)));
        prop_assert!(reading.warnings.is_empty());
        let read: Vec<_> = reading.entries.iter().map(|entry| entry.money.minor * sign).collect();
        prop_assert_eq!(read, amounts);
    }

    #[test]
    fn a_damaged_statement_never_changes_its_sum_without_a_word(place in 0..2000_usize, length in 1..9_usize, text in "[0-9<>/A-Za-zä.]{0,3}") {
        let entries = batch(&[ELBE, WERFT]);
        let mut damaged = entries.clone().into_bytes();
        let place = place % (damaged.len() - length);
        damaged.splice(place..place + length, text.bytes());
        let file = camt(53, &(balances(0, -167_057) + &String::from_utf8_lossy(&damaged)));
        if let Ok(reading) = read::read(file.as_bytes(), &Hints::default()) {
            let sum: i64 = reading.entries.iter().map(|entry| entry.money.minor).sum();
            prop_assert!(sum == -167_057 || !reading.warnings.is_empty() || reading.unreadable_count > 0);
        }
    }
}
