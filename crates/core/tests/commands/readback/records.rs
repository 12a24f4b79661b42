//! Without a key, a record has to be this supplier's, and one that counts.

use serde_json::{Value, json};

use super::{after_lost_reply, desk_with, erp, numbered};
use crate::desk::{Desk, with};
use crate::outside::reply;

fn record(number: u32, more: Value) -> Value {
    let id = format!("ER-{number}");
    with(json!({"id": id, "number": format!("RE-{number}"), "gross": number}), more)
}

/// What the record of `numbered(2)` leads to after a lost reply, and before a first attempt.
fn verdicts(readback: &Value, booked: Option<&Value>, found: &Value) -> [String; 2] {
    [false, true].map(|check_first| {
        let desk = desk_with(readback.clone());
        booked.iter().for_each(|_| desk.book(numbered(1), "ER-1"));
        desk.call("target.set", erp(with(readback.clone(), json!({"check_first": check_first}))));
        let records = [booked.map(|it| record(1, it.clone())), Some(record(2, found.clone()))];
        desk.outside.answer(move |request| {
            let index = usize::from(request.url.query() == Some("key=k2"));
            reply(200, json!({"items": records[index].as_slice()}))
        });
        let verdict = match check_first {
            true => desk.verdict(numbered(2)),
            false => after_lost_reply(&desk, numbered(2)),
        };
        verdict.split(' ').next().unwrap().to_owned()
    })
}

#[test]
fn another_suppliers_record_is_no_proof() {
    let by_pointer = json!({"field_pointers": {"party": "/supplier"}});
    for (readback, found, verdict) in [
        (json!({}), json!({"supplier": "Südwind AG"}), "escalated"),
        (json!({}), json!({}), "escalated"),
        (json!({}), json!({"contact": {"name": "NORDLICHT G.m.b.H."}}), "skip"),
        (by_pointer.clone(), json!({"supplier": "Südwind AG"}), "escalated"),
        (by_pointer, json!({"supplier": "Nordlicht GmbH"}), "skip"),
        (json!({"key_pointer": "/key"}), json!({"key": "k2", "state": "open"}), "skip"),
    ] {
        assert_eq!(verdicts(&readback, None, &found), [verdict; 2], "{readback} {found}");
    }
}

#[test]
fn a_record_that_may_be_voided_is_no_proof() {
    let own = |more| with(json!({"supplier": "Nordlicht GmbH"}), more);
    for (valid, voided) in [
        (json!({"status": "open"}), json!({"status": "voided"})),
        (json!({"docstatus": 1}), json!({"docstatus": 2})),
        (json!({"storniert": false}), json!({"storniert": true})),
        (json!({"annulé_le": null}), json!({"annulé_le": "2026-11-03T09:00:00Z"})),
    ] {
        let (name, status) = valid.as_object().unwrap().iter().next().unwrap();
        let status = status.as_str().map_or_else(|| status.to_string(), str::to_owned);
        let described = json!({"status_pointer": format!("/{name}"), "valid_statuses": [status]});
        let booked = own(with(valid.clone(), json!({"changed": "2026-10-01T08:00:00Z"})));
        let [valid, voided] =
            [&valid, &voided].map(|it| own(with(it.clone(), json!({"changed": "2026-11-03"}))));
        for (readback, booked, found, verdict) in [
            (&json!({}), None, &voided, "escalated"),
            (&json!({}), Some(&booked), &voided, "escalated"),
            (&json!({}), Some(&booked), &valid, "skip"),
            (&described, None, &voided, "escalated"),
            (&described, None, &valid, "skip"),
        ] {
            assert_eq!(verdicts(readback, booked, found), [verdict; 2], "{readback} {found}");
        }
    }
}

#[test]
fn a_test_says_what_a_record_without_a_key_lacks() {
    let desk = desk_with(json!({}));
    let test = |more| {
        desk.outside.always(200, json!({"items": [record(2, more)]}));
        let request = json!({"name": "erp", "key": "k2", "document": numbered(2)["document"]});
        let tested = desk.call("target.test", request);
        json!([tested["sighting"], tested["lacks_party"], tested["lacks_status"]])
    };
    assert_eq!(test(json!({})), json!(["alike", true, false]));
    assert_eq!(test(json!({"from": "Nordlicht", "state": "open"})), json!(["alike", false, true]));
}

#[test]
fn a_status_is_refused_without_its_valid_values() {
    let refusal = Desk::new().refusal("target.set", erp(json!({"status_pointer": "/state"})));
    assert_eq!(refusal.field.as_deref(), Some("readback.valid_statuses"));
}
