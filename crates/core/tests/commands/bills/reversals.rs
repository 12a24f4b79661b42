//! The batch of reversals for DATEV.

use serde_json::{Value, json};

use super::remedies::accept;
use super::{after, open_cases};
use crate::desk::Desk;
use crate::files::ledger;

fn reverse_all(desk: &Desk) -> Vec<Value> {
    let reverse = |case: &Value| {
        desk.decide(case, "compensate", json!({"remedies": [{"action": "reversal"}]}))
    };
    open_cases(desk).iter().map(reverse).collect()
}

fn batches(desk: &Desk) -> Vec<Value> {
    desk.call("reversal.list", json!({}))["batches"].as_array().unwrap().clone()
}

fn save(desk: &Desk, batch: &Value) -> Vec<u8> {
    desk.download("file.reversals", json!({"name": batch["name"]})).unwrap()
}

#[test]
fn a_file_for_each_month_has_the_originals_accounts_and_reads_back_to_zero() {
    let desk = after(&[
        "booked 0402 RE-5520 733,18 9=9",
        "booked 0902 RE-5520 733,18 9=9",
        "booked 0303 RE-5871 90,12 8=3300;14==1+1",
        "booked 1103 RE-5871 90,12 8=3300;14==1+1",
    ]);
    let (cases, listed) = (reverse_all(&desk), batches(&desk));
    assert_eq!(
        Vec::from_iter(listed.iter().map(|it| &it["first_day"])),
        ["2026-02-01", "2026-03-01"]
    );
    let files: Vec<_> = listed.iter().map(|batch| save(&desk, batch)).collect();
    let text = encoding_rs::WINDOWS_1252.decode(&files[0]).0.replace('"', "");
    let lines: Vec<Vec<_>> = text.lines().map(|line| line.split(';').collect()).collect();
    assert_eq!(
        [10, 11, 14, 15, 20].map(|it| lines[0][it]),
        ["1001", "7", "20260201", "20260228", "0"]
    );
    assert_eq!(
        [0, 6, 7, 8, 9, 10].map(|it| lines[2][it]),
        ["733,18", "70011", "4930", "9", "0902", "RE-5520"]
    );
    assert!(batches(&desk).iter().all(|it| it["was_saved"] == true));

    files.into_iter().for_each(|file| drop(desk.import(file)));
    assert_eq!(batches(&desk).len(), 0);
    for case in &cases {
        let shown = desk.case(case)["balance"].take();
        assert_eq!((&shown["overbooked"], &shown["booked"]), (&json!("0.00"), &shown["owed"]));
        assert_eq!(accept(&desk, case)["status"], "resolved");
    }
    assert_eq!(desk.cases().len(), 2);
}

#[test]
fn a_locked_month_takes_no_reversal_and_a_booking_without_accounts_is_named() {
    let desk = after(&super::PAID_TWICE[..2]);
    desk.import(ledger(&["Nordlicht;4711;02.03.2026;84,20"; 2]));
    desk.call("rules.set", json!({"locked_through": "2026-06-30"}));
    reverse_all(&desk);
    let listed = desk.call("reversal.list", json!({}));
    assert_eq!(listed["batches"][0]["first_day"], "2026-07-01");
    assert!(
        listed["left_out"][0]["why"]["en"].as_str().unwrap().contains("not from a DATEV batch")
    );
}
