mod absence;
mod pauses;
mod records;
mod spelling;

use serde_json::{Value, json};

use connect::Reply;
use model::network_failure::NetworkFailure;

use crate::desk::{Desk, HOUR, costing, escalation, invoice, with};
use crate::outside::reply;

pub fn erp(readback: Value) -> Value {
    let fields = json!({"reference": "/number", "amount": "/gross"});
    json!({
        "name": "erp", "lookup_url": "http://erp.example/bookings?key={key}",
        "readback": with(json!({"records_pointer": "/items", "field_pointers": fields, "authoritative": true, "settling_seconds": 20}), readback),
    })
}

fn desk_with(readback: Value) -> Desk {
    let desk = Desk::new();
    desk.call("rules.set", json!({"lease_seconds": 10}));
    desk.call("target.set", erp(readback));
    desk
}

fn items(records: &[(&str, &str)]) -> Value {
    json!({"items": records.iter().map(|(id, gross)| json!({"id": id, "number": "RE-4711", "gross": gross, "supplier": "Nordlicht GmbH"})).collect::<Vec<_>>()})
}

fn lose_reply(desk: &Desk, request: Value) {
    assert_eq!(desk.report(&desk.begin(request), "unknown", None), json!({"state": "unknown"}));
}

/// An invoice that resembles no other.
fn numbered(number: u32) -> Value {
    let document = json!({"reference": format!("RE-{number}"), "amount": format!("{number}.00")});
    with(invoice(&format!("k{number}")), json!({"document": document}))
}

/// A target that holds the record of `numbered(1)`, and gives this reply for any other key.
fn holding_first(desk: &Desk, mut otherwise: impl FnMut(&str) -> (u16, Value) + Send + 'static) {
    desk.outside.answer(move |request| {
        let (_, key) = request.url.query_pairs().next().unwrap();
        let record = json!({"id": "ER-1", "key": "k1", "number": "RE-1", "gross": "1.00"});
        let found = (200, json!({"items": [record]}));
        let (status, body) = if key == "k1" { found } else { otherwise(&key) };
        reply(status, body)
    });
}

/// The verdict after a lost reply and the settling time, with what the lookup failed at, if it did.
fn after_lost_reply(desk: &Desk, request: Value) -> String {
    lose_reply(desk, request.clone());
    desk.pass(32);
    let begun = desk.begin(request);
    let sight = begun.get("case_id").map(|_| desk.case(&begun)["target_state"]["readback"].take());
    let cause = sight.as_ref().map(|it| it["failure"].get("trouble").unwrap_or(&it["sighting"]));
    let words = [&begun["verdict"]].into_iter().chain(cause);
    words.map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn one_agreeing_record_settles_an_unknown_outcome_without_a_person() {
    let desk = desk_with(json!({}));
    desk.outside.always(200, items(&[]));
    lose_reply(&desk, invoice("k"));
    desk.pass(3);
    assert_eq!(desk.verdict(invoice("k")), "wait readback");
    desk.outside.always(200, items(&[("ER-1", "100.0")]));
    desk.pass(3);
    assert_eq!(desk.begin(invoice("k"))["target_id"], "ER-1");
    assert_eq!(desk.cases().len(), 0);
}

#[test]
fn absence_counts_only_from_the_end_of_lease_and_settling_time() {
    let desk = desk_with(json!({}));
    desk.outside.always(200, items(&[]));
    lose_reply(&desk, invoice("k"));
    desk.pass(29);
    assert_eq!(desk.verdict(invoice("k")), "wait readback");
    desk.pass(2);
    assert_eq!(desk.verdict(invoice("k")), "execute retry");
    assert!(desk.outside.take_seen().len() < 10);
}

#[test]
fn whatever_is_less_than_proof_goes_to_a_person() {
    let empty = || items(&[]).to_string();
    let next = Some(("link", "<http://erp.example/bookings?page=2>; rel=\"next\""));
    for (readback, status, header, body, expected) in [
        (json!({"authoritative": false}), 200, None, empty(), "not_found"),
        (json!({}), 200, None, items(&[("ER-1", "101.00")]).to_string(), "alike"),
        (
            json!({"key_pointer": "/key"}),
            200,
            None,
            items(&[("ER-1", "100.00")]).to_string(),
            "alike",
        ),
        (json!({}), 200, None, items(&[("ER-1", "100"), ("ER-2", "100")]).to_string(), "several"),
        (json!({}), 0, None, empty(), "timeout"),
        (json!({}), 500, None, empty(), "status"),
        (json!({}), 404, None, empty(), "status"),
        (json!({"not_found_is_404": true}), 404, None, "<h1>Not Found</h1>".into(), "status"),
        (json!({}), 401, None, empty(), "denied"),
        (json!({}), 302, None, empty(), "redirect"),
        (json!({}), 200, None, "<form>Anmelden</form>".into(), "not_json"),
        (json!({}), 200, None, "{\"items\": [".into(), "not_json"),
        (json!({}), 200, None, r#"{"login": true}"#.into(), "shape"),
        (json!({}), 200, None, r#"{"items": null}"#.into(), "shape"),
        (json!({"records_pointer": ""}), 200, None, r#"{"login": true}"#.into(), "no_id"),
        (json!({}), 200, None, r#"{"items": [], "error": "session expired"}"#.into(), "status"),
        (json!({}), 200, None, r#"{"items": [], "success": false}"#.into(), "unproved"),
        (json!({}), 200, None, r#"{"items": [], "status": "error"}"#.into(), "unproved"),
        (json!({}), 200, None, r#"{"items": [], "code": 401}"#.into(), "unproved"),
        (json!({}), 200, None, r#"{"items": [], "error_code": "RATE_LIMIT"}"#.into(), "status"),
        (json!({}), 200, None, r#"{"items": [], "continuationToken": "x"}"#.into(), "partial"),
        (json!({}), 200, None, r#"{"items": [], "totalResults": 3}"#.into(), "partial"),
        (
            json!({"authoritative": false}),
            200,
            None,
            r#"{"items": [], "total": 0}"#.into(),
            "not_found",
        ),
        (json!({}), 206, None, empty(), "partial"),
        (json!({}), 200, next, empty(), "partial"),
        (json!({}), 200, None, r#"{"items": [], "@odata.nextLink": "x"}"#.into(), "partial"),
        (json!({}), 200, None, r#"{"items": [], "meta": {"total_count": 3}}"#.into(), "partial"),
        (
            json!({"more_pointer": "/weiter"}),
            200,
            None,
            r#"{"items": [], "weiter": 2}"#.into(),
            "partial",
        ),
    ] {
        let desk = desk_with(with(readback, json!({"settling_seconds": 0})));
        let (headers, own) =
            (Vec::from_iter(header.map(|(a, b)| (a.to_owned(), b.to_owned()))), body.clone());
        desk.outside.answer(move |_| match status {
            0 => Err(NetworkFailure::Timeout),
            _ => Ok(Reply { status, headers: headers.clone(), body: own.clone().into() }),
        });
        lose_reply(&desk, invoice("k"));
        desk.pass(16);
        assert_eq!(
            desk.verdict(invoice("k")),
            "escalated known_key outcome_unknown",
            "{status} {body}"
        );
        let seen = &desk.cases()[0]["target_state"];
        let found =
            seen["readback"]["failure"].get("trouble").unwrap_or(&seen["readback"]["sighting"]);
        assert_eq!(json!([seen["state"], found]), json!(["unknown", expected]), "{status} {body}");
    }
}

#[test]
fn a_twins_record_is_no_proof() {
    let desk = desk_with(json!({}));
    desk.book(invoice("first"), "ER-1");
    desk.decide(&desk.begin(invoice("second")), "not_duplicate", json!({}));
    desk.outside.always(200, items(&[("ER-1", "100.00")]));
    desk.report(&desk.begin(invoice("second")), "unknown", None);
    desk.work();
    assert_eq!(desk.verdict(invoice("second")), "escalated known_key outcome_unknown");
}

#[test]
fn an_update_is_proved_only_by_a_field_that_shows_it() {
    let unseen = with(invoice("k"), json!({"payload": 1}));
    for (request, found, verdict) in [
        (costing("k", "101.00"), items(&[("ER-1", "101.00")]), "skip"),
        (costing("k", "101.00"), items(&[("ER-1", "100.00")]), "escalated"),
        (costing("k", "101.00"), items(&[]), "escalated"),
        (unseen, items(&[("ER-1", "100.00")]), "escalated"),
    ] {
        let desk = desk_with(json!({}));
        desk.call("rules.set", json!({"amount_threshold": "5"}));
        desk.book(invoice("k"), "ER-1");
        desk.outside.always(200, found);
        lose_reply(&desk, request.clone());
        desk.pass(40);
        assert_eq!(desk.begin(request)["verdict"], verdict);
    }
}

#[test]
fn an_accepted_request_is_settled_when_it_appears_and_not_by_its_absence() {
    let desk = desk_with(json!({}));
    desk.outside.always(200, items(&[]));
    desk.report(&desk.begin(invoice("k")), "accepted", None);
    desk.pass(100);
    assert_eq!(desk.begin(invoice("k"))["verdict"], "wait");
    desk.outside.always(200, items(&[("ER-1", "100")]));
    desk.pass(100);
    assert_eq!(desk.begin(invoice("k"))["target_id"], "ER-1");
}

#[test]
fn without_background_work_a_request_makes_the_lookup_or_a_person_is_asked() {
    let desk = desk_with(json!({}));
    desk.outside.always(200, items(&[("ER-1", "100")]));
    lose_reply(&desk, invoice("k"));
    lose_reply(&desk, with(invoice("other"), json!({"kind": "pay"})));
    desk.clock.advance_seconds(6);
    assert_eq!(desk.verdict(invoice("k")), "skip known_key");
    desk.clock.advance_seconds(HOUR);
    assert_eq!(json!([desk.cases().len(), desk.cases()[0]["key"]]), json!([1, "other"]));
}

#[test]
fn checking_now_resolves_a_case_or_adds_to_its_evidence() {
    let desk = desk_with(json!({}));
    let case = desk.open(escalation("k"));
    let check = || desk.call("case.check", json!({"case_id": case["case_id"]}));
    desk.outside.always(200, items(&[]));
    assert_eq!(check()["target_state"]["state"], "unknown");
    desk.clock.advance_seconds(20);
    assert_eq!(
        json!([check()["target_state"]["state"], check()["status"]]),
        json!(["absent", "open"])
    );
    desk.approve(&case);
    desk.outside.always(200, items(&[("ER-1", "100")]));
    assert_eq!(
        json!([check()["status"], check()["decisions"][0]["progress"]]),
        json!(["resolved", "voided"])
    );
    assert_eq!(desk.begin(invoice("k"))["target_id"], "ER-1");
}

#[test]
fn a_first_check_skips_what_is_there_and_holds_what_is_unclear_until_it_clears() {
    for (status, found, expected) in [
        (200, items(&[]), "execute new_key"),
        (200, items(&[("ER-1", "100")]), "skip first_check"),
        (200, items(&[("ER-1", "7")]), "escalated first_check target_conflict"),
        (503, items(&[]), "escalated first_check target_conflict"),
    ] {
        let desk = desk_with(json!({"check_first": true}));
        desk.outside.always(status, found);
        assert_eq!(desk.verdict(invoice("k")), expected);
        desk.outside.always(200, items(&[]));
        assert_eq!(desk.verdict(invoice("k")) == "execute new_key", status == 503);
    }
}

#[test]
fn the_first_check_is_repeated_before_an_approved_first_attempt() {
    let desk = desk_with(json!({"check_first": true}));
    desk.call("rules.set", json!({"approval_required_from": 1}));
    desk.outside.always(200, items(&[]));
    let case = desk.approve(&desk.begin(invoice("k")));
    desk.outside.always(200, items(&[("ER-1", "100")]));
    assert_eq!(desk.verdict(invoice("k")), "skip first_check");
    assert_eq!(desk.case(&case)["status"], "resolved");
}

#[test]
fn a_retry_past_the_targets_memory_is_warned_of_and_records_have_links() {
    let desk = Desk::new();
    desk.call("target.set", json!({"name": "erp", "idempotency_seconds": 1800, "record_url": "https://erp.example/b/{target_id}"}));
    let case = desk.case(&desk.report(&desk.begin(invoice("k")), "unknown", Some("ER/1")));
    assert_eq!(case["cautions"]["idempotency_ends_at"], "2026-11-03T10:30:00.000Z");
    assert_eq!(case["record_urls"], json!({"ER/1": "https://erp.example/b/ER%2F1"}));
    desk.clock.advance_seconds(1800);
    desk.approve(&case);
    assert_eq!(desk.begin(invoice("k"))["idempotency_expired"], true);
}

#[test]
fn a_secret_is_never_shown_and_does_not_follow_the_url_to_another_server() {
    let desk = Desk::new();
    let described =
        |auth: Value, url: &str| with(erp(json!({})), json!({"auth": auth, "lookup_url": url}));
    desk.call(
        "target.set",
        described(
            json!({"scheme": "bearer", "secret": "s3cret"}),
            "http://erp.example/a?k={key}&t=t0ken",
        ),
    );
    let kept = desk
        .call("target.set", described(json!({"scheme": "bearer"}), "http://erp.example/b/{key}"));
    assert!(!format!("{kept}{}", desk.call("target.list", json!({}))).contains("s3cret"));
    for (auth, url, field) in [
        (json!({"scheme": "bearer"}), "http://other.example/{key}", "auth.secret"),
        (
            json!({"scheme": "bearer", "secret": "a\r\nb"}),
            "http://erp.example/{key}",
            "auth.secret",
        ),
        (Value::Null, "http://{key}.example/", "lookup_url"),
        (Value::Null, "http://erp.example/{nummer}", "lookup_url"),
        (Value::Null, "file:///{key}", "lookup_url"),
    ] {
        assert_eq!(
            desk.refusal("target.set", described(auth, url)).field.as_deref(),
            Some(field),
            "{url}"
        );
    }
    let sql = "SELECT count(*) FROM (SELECT unpack(bytes) AS text FROM events UNION ALL SELECT body FROM contents)
        WHERE text LIKE '%s3cret%' OR text LIKE '%t0ken%'";
    assert_eq!(desk.sql().query_row(sql, [], |row| row.get(0)), Ok(0));
}

#[test]
fn a_test_names_the_record_that_the_lookup_misses_and_the_pointers_that_differ() {
    let desk = desk_with(json!({"key_pointer": "/key"}));
    desk.book(invoice("k"), "ER-1");
    let test = |reply| {
        desk.outside.always(200, reply);
        let tested = desk.call("target.test", json!({"name": "erp", "key": "k"}));
        json!([tested["missed_target_id"], tested["differing_pointers"]])
    };
    assert_eq!(test(items(&[])), json!(["ER-1", []]));
    assert_eq!(test(items(&[("ER-1", "84.03")])), json!([null, ["/gross", "/key"]]));
}

#[test]
fn a_target_whose_secrets_are_lost_says_so_and_works_again_once_they_are_entered() {
    let mut desk = Desk::new();
    let described = with(erp(json!({})), json!({"auth": {"scheme": "bearer", "secret": "s3cret"}}));
    desk.call("rules.set", json!({"lease_seconds": 10}));
    desk.call("target.set", described.clone());
    desk.outside.always(200, items(&[]));
    std::fs::remove_file(desk.folder.path().join("secrets.key")).unwrap();
    desk.restart();

    let listed = desk.call("target.list", json!({}))["targets"][0].take();
    assert_eq!(json!([listed["needs_access"], listed["lookup_url"]]), json!([true, null]));
    assert_eq!(listed["readback"]["records_pointer"], "/items");
    assert_eq!(after_lost_reply(&desk, numbered(2)), "escalated secret_missing");
    let without_secret = with(described.clone(), json!({"auth": {"secret": null}}));
    assert_eq!(desk.refusal("target.set", without_secret).field.as_deref(), Some("auth.secret"));
    assert_eq!(desk.call("target.set", described)["needs_access"], false);
    assert_eq!(after_lost_reply(&desk, numbered(3)), "execute");
}
