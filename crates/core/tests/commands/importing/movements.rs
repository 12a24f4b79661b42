//! One movement on the account is one record, in however many files it arrives.

use serde_json::{Value, json};

use super::bank_files::*;
use super::{counts, withdraw};
use crate::desk::Desk;

const ELBE: Movement<'_> = paid(2, 48_020, "Elbe KG", "Rechnung 4711");
const WERFT: Movement<'_> =
    paid(2, 119_037, "Werft Müller & Söhne", "Rechnung RE-2026-88 vom 14.02.2026");
const SUM: Movement<'_> = paid(2, 167_057, "", "Sammelauftrag mit 2 Posten");

fn import(desk: &Desk, file: &str) -> Value {
    desk.import(file.into())
}

/// The amounts of the records that count.
fn amounts(desk: &Desk) -> Vec<i64> {
    let sql = "SELECT -amount FROM entries JOIN imports ON imports.id = import_id WHERE amount != 0 AND withdrawn_at IS NULL
        AND entries.id NOT IN (SELECT replaces FROM entries JOIN imports ON imports.id = import_id WHERE replaces > 0 AND withdrawn_at IS NULL)
        ORDER BY 1";
    let db = desk.sql();
    let mut statement = db.prepare(sql).unwrap();
    statement.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn in_xml(movements: &[Movement<'_>]) -> String {
    singly(movements).replace('&', "&amp;")
}

fn parts() -> String {
    camt(54, &batch(&[ELBE, WERFT]).replace('&', "&amp;"))
}

#[test]
fn each_format_adds_nothing_to_any_other() {
    let (movements, in_capitals) =
        ([ELBE, WERFT], Movement { party: "WERFT MUELLER + SOEHNE", ..WERFT });
    let files = [
        camt(52, &in_xml(&movements)),
        camt(53, &in_xml(&[WERFT, ELBE])),
        mt940(&[ELBE, in_capitals]),
        csv(&movements),
    ];
    for first in &files {
        let desk = Desk::new();
        assert_eq!(counts(&import(&desk, first)), json!([2, 0]));
        for file in files.iter().chain([&camt(54, &in_xml(&[WERFT]))]) {
            assert_eq!(counts(&import(&desk, file)), json!([0, 0]), "{first}\n{file}");
        }
    }
    let desk = Desk::new();
    desk.try_import(files.map(String::into_bytes).to_vec(), json!({})).unwrap();
    assert_eq!(amounts(&desk), [48_020, 119_037]);
}

#[test]
fn many_movements_of_one_amount_and_day_find_theirs_in_any_order() {
    let names: Vec<_> = (0..150).map(|number| format!("Mitglied {number:03}")).collect();
    let mut fees: Vec<_> = names.iter().map(|name| paid(2, -2_500, name, "Beitrag")).collect();
    let desk = Desk::new();
    import(&desk, &camt(53, &singly(&fees[1..])));
    fees.reverse();
    assert_eq!(counts(&import(&desk, &mt940(&fees))), json!([1, 0]));
}

#[test]
fn a_payment_that_the_statement_has_twice_stays_twice() {
    let desk = Desk::new();
    import(&desk, &camt(54, &in_xml(&[ELBE])));
    assert_eq!(counts(&import(&desk, &mt940(&[ELBE, ELBE]))), json!([1, 1]));
    assert_eq!(counts(&import(&desk, &csv(&[ELBE, ELBE]))), json!([0, 0]));
}

#[test]
fn another_account_bank_reference_or_invoice_is_another_payment() {
    let notice = |reference: &str, movement| {
        let entry = in_xml(&[movement])
            .replace("<NtryDtls>", &format!("<AcctSvcrRef>{reference}</AcctSvcrRef><NtryDtls>"));
        camt(54, &entry)
    };
    let other_account = "DE02120300000000202051";
    for (second, cases) in [
        (notice("A", ELBE).replace(OWN, other_account), 1),
        (csv(&[ELBE]).replace(OWN, other_account), 1),
        (mt940(&[ELBE]).replace("532013000", "532013001"), 1),
        (notice("B", ELBE), 1),
        (csv(&[Movement { purpose: "Rechnung 9350", ..ELBE }]), 0),
    ] {
        let desk = Desk::new();
        import(&desk, &notice("A", ELBE));
        assert_eq!(counts(&import(&desk, &second)), json!([1, cases]), "{second}");
    }
}

#[test]
fn a_file_that_has_only_the_value_date_is_known_by_it() {
    let desk = Desk::new();
    import(
        &desk,
        &camt(53, &in_xml(&[ELBE]).replace("<BookgDt><Dt>2026-03-02", "<BookgDt><Dt>2026-03-04")),
    );
    assert_eq!(
        counts(&import(&desk, &mt940(&[ELBE]).replace("2603020302", "260302"))),
        json!([0, 0])
    );
}

#[test]
fn a_batch_counts_by_its_parts_whichever_file_comes_first() {
    let one_by_one = in_xml(&[ELBE, WERFT])
        .replace("<TxDtls>", "<TxDtls><Refs><PmtInfId>Lauf 9</PmtInfId></Refs>");
    for parts in [parts(), camt(54, &one_by_one)] {
        for sum in [camt(53, &entry(2, SUM.cents, "")), mt940(&[SUM]), csv(&[SUM])] {
            for files in [[&sum, &parts], [&parts, &sum]] {
                let (apart, together) = (Desk::new(), Desk::new());
                together
                    .try_import(files.map(|file| file.clone().into()).to_vec(), json!({}))
                    .unwrap();
                for file in files.iter().chain(&files) {
                    import(&apart, file);
                }
                assert_eq!(
                    [amounts(&apart), amounts(&together)],
                    [[48_020, 119_037]; 2],
                    "{files:?}"
                );
            }
        }
    }
}

#[test]
fn parts_stand_for_one_of_two_equal_sums_and_give_it_back_when_withdrawn() {
    let desk = Desk::new();
    import(&desk, &mt940(&[SUM, SUM]));
    let report = import(&desk, &parts());
    assert_eq!(amounts(&desk), [48_020, 119_037, 167_057]);
    withdraw(&desk, &report);
    assert_eq!(amounts(&desk), [167_057, 167_057]);
}

#[test]
fn a_notice_names_the_party_of_a_bare_movement() {
    let desk = Desk::new();
    import(&desk, &camt(53, &entry(2, ELBE.cents, "")));
    let notice = import(&desk, &camt(54, &in_xml(&[ELBE])));
    assert_eq!([&notice["files"][0]["new"], &notice["files"][0]["corrected"]], [0, 1]);
    assert_eq!(counts(&import(&desk, &csv(&[Movement { day: 9, ..ELBE }]))), json!([1, 1]));
    assert_eq!(amounts(&desk), [48_020, 48_020]);
}
