//! An empty reply lets something run only if it is known to mean "none".

use serde_json::{Value, json};

use super::{after_lost_reply, desk_with, erp, holding_first, items, numbered};
use crate::desk::{Desk, with};
use crate::outside::reply;

fn empty(remarks: Value) -> (u16, Value) {
    (200, with(items(&[]), remarks))
}

fn failures() -> Vec<(u16, Value)> {
    let remarks = [
        json!({"status": "unsuccessful"}),
        json!({"status": false}),
        json!({"success": 0}),
        json!({"last": false}),
        json!({"message": "Mandant nicht gefunden"}),
        json!({"total": 0, "meta": [{"état": "verrouillé"}]}),
        json!({"company": null}),
    ];
    remarks.into_iter().map(empty).chain([(404, json!({"message": "no Route matched"}))]).collect()
}

fn keyed(more: Value) -> Desk {
    desk_with(with(json!({"key_pointer": "/key", "not_found_is_404": true}), more))
}

fn with_first_booked() -> Desk {
    let desk = keyed(json!({}));
    desk.book(numbered(1), "ER-1");
    desk
}

fn test_with_first(desk: &Desk) -> Value {
    desk.call("target.test", json!({"name": "erp", "key": "k1"}))
}

#[test]
fn a_target_that_fails_for_every_request_proves_nothing() {
    for (status, body) in failures() {
        let (fresh, used, tested) = (keyed(json!({})), with_first_booked(), with_first_booked());
        holding_first(&tested, |_| empty(json!({})));
        assert_eq!(test_with_first(&tested)["has_learned"], true);
        for desk in [fresh, used, tested] {
            desk.outside.always(status, &body);
            assert_eq!(test_with_first(&desk)["has_learned"], false);
            assert!(after_lost_reply(&desk, numbered(2)).starts_with("escalated"), "{body}");
        }
    }
}

#[test]
fn a_failure_for_one_key_is_not_the_targets_none() {
    for failure in failures() {
        let (desk, own) = (with_first_booked(), failure.clone());
        holding_first(&desk, move |key| if key == "k2" { own.clone() } else { empty(json!({})) });
        assert_eq!(after_lost_reply(&desk, numbered(2)), "escalated unfamiliar", "{failure:?}");
        assert_eq!(after_lost_reply(&desk, numbered(3)), "execute");
    }
}

#[test]
fn a_bare_list_needs_no_step_and_no_booked_record() {
    for (_, body) in [empty(json!({})), empty(json!({"total": 0}))] {
        let desk = keyed(json!({}));
        desk.outside.always(200, body);
        assert_eq!(after_lost_reply(&desk, numbered(2)), "execute");
    }
}

/// The keys have spaces, which a reply that repeats them then has too.
fn twice_after_lost_replies(desk: &Desk) -> [String; 2] {
    [2, 3].map(|it| after_lost_reply(desk, with(numbered(it), json!({"key": format!("Nr {it}")}))))
}

#[test]
fn a_reply_that_reads_like_a_hit_without_records_is_learned_without_a_person() {
    let remarks: [fn(&str, usize, u64) -> Value; 4] = [
        |_, hits, _| json!({"last": true, "totalElements": hits, "size": 25, "errors": []}),
        |key, _, _| json!({"query": {"key": key}, "self": format!("/b?key={key}&page=0")}),
        |_, _, n| json!({"status": "ok", "request_id": format!("req-{n}"), "took": n}),
        |_, _, n| json!({"at": format!("2026-11-03 10:{:02}:00", n / 9), "now": 1793700000 + n / 9}),
    ];
    for (index, remarks) in remarks.into_iter().enumerate() {
        let (desk, mut count) = (with_first_booked(), 0);
        desk.outside.answer(move |request| {
            let (_, key) = request.url.query_pairs().next().unwrap();
            let found = Vec::from_iter((key == "k1").then(|| json!({"id": "ER-1", "key": "k1"})));
            count += 1;
            reply(200, with(remarks(&key, found.len(), count), json!({"items": found})))
        });
        assert_eq!(twice_after_lost_replies(&desk), ["execute", "execute"], "reply {index}");
    }
}

#[test]
fn wording_that_only_misses_have_is_learned_only_in_a_test() {
    for failure in failures() {
        let desk = with_first_booked();
        holding_first(&desk, move |_| failure.clone());
        assert_eq!(after_lost_reply(&desk, numbered(2)), "escalated unproved");
    }
    type Reply = fn(&str, u64) -> (u16, Value);
    let replies: [Reply; 3] = [
        |_, _| empty(json!({"message": "Keine Treffer", "status": "leer"})),
        // The duration is equal in the test's two replies, and differs later.
        |_, n| empty(json!({"took": if n <= 2 { 1 } else { n }})),
        |key, n| (404, json!({"error": format!("Beleg '{key}' fehlt (Vorgang {n}7)")})),
    ];
    for (index, reply) in replies.into_iter().enumerate() {
        let (desk, mut count) = (with_first_booked(), 0);
        holding_first(&desk, move |key| {
            count += 1;
            reply(key, count)
        });
        assert_eq!(test_with_first(&desk)["has_learned"], true);
        assert_eq!(twice_after_lost_replies(&desk), ["execute", "execute"], "reply {index}");
    }
}

#[test]
fn a_reply_that_has_changed_counts_only_after_another_test() {
    let mut desk = with_first_booked();
    holding_first(&desk, |_| empty(json!({"shards": "all"})));
    test_with_first(&desk);
    desk.restart();
    holding_first(&desk, |_| empty(json!({"shards": "some"})));
    assert_eq!(after_lost_reply(&desk, numbered(2)), "escalated unfamiliar");
    assert_eq!(test_with_first(&desk)["has_learned"], true);
    assert_eq!(after_lost_reply(&desk, numbered(3)), "execute");
}

#[test]
fn what_was_learned_stays_with_its_url() {
    let desk = with_first_booked();
    holding_first(&desk, |_| empty(json!({"page": 1})));
    test_with_first(&desk);
    let same_url = erp(json!({"key_pointer": "/key", "settling_seconds": 5}));
    assert_eq!(desk.call("target.set", same_url.clone())["is_proved"], true);
    let other_url = with(same_url, json!({"lookup_url": "http://erp.example/v2?key={key}"}));
    assert_eq!(desk.call("target.set", other_url)["is_proved"], false);
}

#[test]
fn a_test_with_a_record_booked_by_hand_serves_a_new_set_up() {
    let desk = keyed(json!({"check_first": true}));
    holding_first(&desk, |_| empty(json!({"page": 1})));
    assert_eq!(desk.verdict(numbered(2)), "escalated first_check target_conflict");
    assert_eq!(test_with_first(&desk)["has_learned"], true);
    desk.outside.take_seen();
    assert_eq!(desk.verdict(numbered(2)), "execute new_key");
    assert_eq!(desk.outside.take_seen().len(), 1);
}

#[test]
fn a_target_that_fails_now_and_then_does_not_teach_its_failure() {
    for failing in 0..5 {
        let (desk, mut count) = (with_first_booked(), 0);
        desk.outside.answer(move |request| {
            let record = json!({"id": "ER-1", "key": "k1", "number": "RE-1", "gross": "1.00"});
            let works = count != failing;
            count += 1;
            let found = (works && request.url.query() == Some("key=k1")).then_some(record);
            reply(200, json!({"items": Vec::from_iter(found), "success": u8::from(works)}))
        });
        assert_eq!(test_with_first(&desk)["has_learned"], failing == 4, "request {failing}");
    }
}

#[test]
fn a_lookup_that_misses_booked_records_is_not_authoritative() {
    let desk = with_first_booked();
    desk.outside.always(200, items(&[]));
    assert_eq!(after_lost_reply(&desk, numbered(2)), "escalated misses_booked");
}

#[test]
fn one_record_that_was_deleted_in_the_target_does_not_discredit_the_lookup() {
    let desk = with_first_booked();
    desk.book(numbered(7), "deleted");
    holding_first(&desk, |_| empty(json!({})));
    assert_eq!(after_lost_reply(&desk, numbered(2)), "execute");
}

#[test]
fn a_first_check_holds_a_request_at_a_reply_that_is_not_understood() {
    for (status, body) in failures() {
        let desk = keyed(json!({"check_first": true}));
        desk.outside.always(status, &body);
        assert_eq!(desk.verdict(numbered(2)), "escalated first_check target_conflict", "{body}");
    }
}

#[test]
fn an_approval_does_not_run_on_a_second_check_that_is_not_understood() {
    let desk = keyed(json!({"check_first": true}));
    desk.call("rules.set", json!({"approval_required_from": 1}));
    desk.outside.always(200, items(&[]));
    let case = desk.approve(&desk.begin(numbered(2)));
    desk.outside.always(200, empty(json!({"success": 0})).1);
    assert_eq!(desk.verdict(numbered(2)), "escalated first_check target_conflict");
    desk.approve(&case);
    assert_eq!(desk.verdict(numbered(2)), "execute approval");
}

#[test]
fn in_the_gap_after_a_restore_only_a_working_lookup_stands_in_for_a_person() {
    let mut desk = with_first_booked();
    let backup = desk.call("backup.create", json!({}))["path"].as_str().unwrap().to_owned();
    desk.restore(backup.as_ref()).unwrap();
    desk.clock.advance_seconds(30);
    for (number, (status, body)) in (2..).zip(failures().into_iter().chain([empty(json!({}))])) {
        desk.outside.always(status, &body);
        assert_eq!(desk.begin(numbered(number * 111))["verdict"], "escalated", "{body}");
    }
    holding_first(&desk, |_| empty(json!({})));
    assert_eq!(desk.verdict(numbered(50)), "execute new_key");
}
