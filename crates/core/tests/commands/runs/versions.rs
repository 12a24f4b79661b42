//! The same run again, its corrected version, and the next run.

use serde_json::json;

use model::Code;

use super::{DUE, OTHER_IBAN, check, decision, pain, said};
use crate::bills::{BOOKED, PAID_TWICE, after, open_cases, tell};
use crate::desk::HOUR;

const OTHERS: [&str; 2] = ["210,45 Rechnung RE-5531", "88,10 Rechnung RE-6742"];

#[test]
fn checking_again_raises_nothing_twice_and_keeps_what_was_decided() {
    let desk = after(&[BOOKED, PAID_TWICE[4]]);
    let file = pain("A", &[DUE, OTHERS[0], OTHERS[0]]);
    let first = check(&desk, file.clone());
    desk.call("run.decide", decision(&first, "release", &[1]));
    let again = check(&desk, file.clone());
    assert_eq!(
        (&again["run_id"], said(&again, "state").join(" ")),
        (&first["run_id"], "released in_order held".into())
    );
    assert_eq!((desk.cases().len(), said(&again, "case_id")), (2, said(&first, "case_id")));
    assert_eq!(
        desk.refusal("run.decide", decision(&first, "release", &[3])).code,
        Code::StaleVersion
    );

    // A release is for the objections that she saw.
    tell(&desk, &[PAID_TWICE[1]]);
    assert_eq!(said(&check(&desk, file), "state")[0], "held");
}

#[test]
fn a_corrected_version_takes_the_earlier_ones_place_and_what_it_lacks_was_prevented() {
    for id in ["A", "B"] {
        let desk = after(&[BOOKED, PAID_TWICE[4]]);
        let first = check(&desk, pain("A", &[DUE, OTHERS[0], OTHERS[1], OTHERS[1]]));
        let corrected = check(&desk, pain(id, &[OTHERS[0], OTHERS[1], OTHERS[1]]));
        assert_eq!(said(&corrected, "reasons"), ["", "", "twice_in_run"]);
        assert_eq!(
            (&corrected["replaces"]["status"], &corrected["transfers"][2]["case_id"]),
            (&json!("replaced"), &first["transfers"][3]["case_id"])
        );
        assert_eq!((desk.cases().len(), open_cases(&desk).len()), (2, 1));
        assert_eq!(
            desk.call("report.get", json!({}))["prevented"]["sums"],
            json!({"EUR": "733.18"})
        );
    }
}

#[test]
fn a_hold_is_lifted_once_its_cause_is_gone() {
    let desk = after(&[BOOKED, PAID_TWICE[4]]);
    check(&desk, pain("A", &[DUE]));
    tell(&desk, &["bank 2402 733,18 Retoure RE-5520"]);
    assert_eq!(
        (said(&check(&desk, pain("A", &[DUE])), "verdict"), open_cases(&desk).len()),
        (vec!["ok".into()], 0)
    );
}

#[test]
fn a_released_run_holds_its_transfers_in_later_ones_until_it_is_withdrawn() {
    for story in [&[BOOKED][..], &[]] {
        let desk = after(story);
        let first = check(&desk, pain("A", &[DUE, OTHERS[0]]));
        desk.clock.advance_seconds(7 * 24 * HOUR);
        let later = pain("B", &[OTHERS[1], "733,18 RE 5520 vom 4.2."]);
        let held = check(&desk, later.clone());
        assert_eq!(said(&held, "reasons"), ["", "in_earlier_run"], "{story:?}");
        assert_eq!(held["transfers"][1]["evidence"]["repeats"][0]["run_id"], first["run_id"]);
        desk.call("run.withdraw", json!({"run_id": first["run_id"], "reason": "Nie eingereicht"}));
        assert_eq!(said(&check(&desk, later), "reasons"), ["", ""]);
    }
}

#[test]
fn a_whole_run_that_was_in_order_and_comes_again_under_a_new_id_is_held() {
    let desk = after(&[BOOKED]);
    check(&desk, pain("A", &[DUE, OTHERS[0]]));
    assert_eq!(said(&check(&desk, pain("B", &[DUE, OTHERS[0]])), "reasons"), ["in_earlier_run"; 2]);
}

#[test]
fn what_was_left_out_may_be_paid_in_a_later_run() {
    let desk = after(&[BOOKED, "bank 1010 -12,00 RE-1"]);
    let first = check(&desk, pain("A", &[&format!("{OTHER_IBAN} {DUE}"), OTHERS[0]]));
    desk.call("run.decide", decision(&first, "leave_out", &[1]));
    desk.clock.advance_seconds(7 * 24 * HOUR);
    assert_eq!(said(&check(&desk, pain("B", &[DUE])), "reasons"), [""]);
    tell(&desk, &["bank 1011 -733,18 Rechnung RE-5520"]);
    assert_eq!(open_cases(&desk).len(), 0);
}
