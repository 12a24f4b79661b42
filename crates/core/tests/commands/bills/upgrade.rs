//! Format 6 opened a case each for the bookings, the booked payments and the bank's lines of one
//! double payment. `tests/fixtures/three-cases/make` made the folder.

use serde_json::json;

use super::{incidents, open_cases};
use crate::desk::Desk;

#[test]
fn open_cases_about_one_incident_are_joined_and_an_old_number_still_leads_there() {
    let desk = Desk::upgraded("three-cases");
    assert_eq!(desk.cases().len(), 6);
    assert_eq!(incidents(&desk), ["paid_twice 733.18"]);
    let main = &open_cases(&desk)[0];
    let joined: Vec<_> = desk
        .cases()
        .into_iter()
        .filter(|it| it["joined_to"]["case_id"] == main["case_id"])
        .collect();
    assert_eq!((joined.len(), &main["record_count"]), (2, &json!(6)));
    for old in &joined {
        let shown = desk.call("case.get", json!({"case_id": old["number"]}));
        assert_eq!(
            shown["history"].as_array().unwrap().last().unwrap()["facts"]["joined"],
            main["number"]
        );
    }
}

#[test]
fn decided_cases_about_one_incident_stay_as_they_are_and_count_once() {
    let desk = Desk::upgraded("three-cases");
    let decided: Vec<_> =
        desk.cases().into_iter().filter(|it| it["decision"] == "compensate").collect();
    assert_eq!(Vec::from_iter(decided.iter().map(|it| &it["status"])), ["resolved"; 2]);
    assert_eq!(desk.call("overview.get", json!({}))["recovered"]["sums"], json!({"EUR": "210.45"}));
    assert_eq!(desk.call("report.get", json!({}))["found"]["sums"], json!({"EUR": "943.63"}));
}
