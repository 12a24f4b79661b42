//! A target that answers with `Retry-After` is left alone for that long.

use serde_json::json;

use connect::Reply;

use super::{desk_with, holding_first, items, lose_reply, numbered};
use crate::desk::Desk;

fn ask_for_pause(desk: &Desk, status: u16, retry_after: &str) {
    let headers = vec![("retry-after".to_owned(), retry_after.to_owned())];
    desk.outside.answer(move |_| {
        Ok(Reply { status, headers: headers.clone(), body: items(&[]).to_string().into() })
    });
}

#[test]
fn no_operation_asks_during_the_pause_and_none_needs_a_person_for_it() {
    for (status, retry_after) in [(429, "60"), (503, "Tue, 03 Nov 2026 10:01:00 GMT"), (200, "60")]
    {
        let mut desk = desk_with(json!({"key_pointer": "/key"}));
        ask_for_pause(&desk, status, retry_after);
        lose_reply(&desk, numbered(1));
        desk.work();
        desk.restart();
        lose_reply(&desk, numbered(2));
        holding_first(&desk, |_| (200, items(&[])));
        desk.pass(59);
        assert_eq!(desk.outside.take_seen().len(), 1, "{status}");
        assert_eq!(desk.verdict(numbered(1)), "wait readback");
        desk.pass(3);
        assert_eq!(desk.begin(numbered(1))["target_id"], "ER-1");
        assert_eq!(desk.verdict(numbered(2)), "execute retry");
        assert_eq!(desk.cases().len(), 0);
    }
}

#[test]
fn a_long_pause_or_endless_short_ones_go_to_a_person() {
    for (retry_after, seconds, most_requests) in [("7200", 0, 1), ("1", 1000, 40)] {
        let desk = desk_with(json!({}));
        ask_for_pause(&desk, 429, retry_after);
        lose_reply(&desk, numbered(1));
        desk.pass(seconds);
        assert_eq!(desk.verdict(numbered(1)), "escalated known_key outcome_unknown");
        assert!(desk.outside.take_seen().len() <= most_requests);
    }
}

#[test]
fn a_first_check_keeps_the_pause_and_runs_after_it() {
    let desk = desk_with(json!({"check_first": true}));
    ask_for_pause(&desk, 429, "30");
    desk.begin(numbered(1));
    desk.outside.always(200, items(&[]));
    assert_eq!(desk.begin(numbered(1))["verdict"], "escalated");
    assert_eq!(desk.outside.take_seen().len(), 1);
    desk.clock.advance_seconds(30);
    assert_eq!(desk.verdict(numbered(1)), "execute new_key");
}
