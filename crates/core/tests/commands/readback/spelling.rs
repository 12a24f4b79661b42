//! Values reach the target as they are meant, and a target is found however its name is spelled.

use serde_json::{Value, json};

use super::{after_lost_reply, desk_with, erp, holding_first, items, numbered};
use crate::desk::{Desk, with};
use crate::outside::reply;

fn from_json(text: &str, pointer: &str) -> Option<String> {
    Some(serde_json::from_str::<Value>(text).ok()?.pointer(pointer)?.as_str()?.to_owned())
}

fn from_odata(text: &str) -> Option<String> {
    let inner = text.strip_prefix("no eq '")?.strip_suffix('\'')?;
    (!inner.replace("''", "").contains('\'')).then(|| inner.replace("''", "'"))
}

fn from_html(text: &str) -> Option<String> {
    let without_brackets = text.replace("&lt;", "<").replace("&gt;", ">");
    let is_encoded =
        !text.contains(['<', '>']) && !without_brackets.replace("&amp;", "").contains('&');
    is_encoded.then(|| without_brackets.replace("&amp;", "&"))
}

fn from_pattern(text: &str) -> Option<String> {
    Some(text.split(r"\\").map(|part| part.replace('\\', "")).collect::<Vec<_>>().join(r"\"))
}

#[test]
fn a_booked_record_is_found_whatever_characters_its_key_has() {
    type Reader = fn(&str) -> Option<String>;
    let targets: [(&str, Reader); 8] = [
        (r#"[["no","=","{key}"]]"#, |it| from_json(it, "/0/2")),
        ("%7B%22no%22:%22{key}%22%7D", |it| from_json(it, "/no")),
        (r#"{"firm":"O'Neil","no":"{key}"}"#, |it| from_json(it, "/no")),
        (r#"{"filter":"no eq '{key}'"}"#, |it| from_odata(&from_json(it, "/filter")?)),
        (r#"{"q":"[\"{key}\"]"}"#, |it| from_json(&from_json(it, "/q")?, "/0")),
        ("no eq '{key}'", from_odata),
        ("{key}", from_html),
        ("{key}", from_pattern),
    ];
    for (filter, read) in targets {
        let desk = desk_with(json!({}));
        let url = json!({"lookup_url": format!("http://erp.example/b?f={filter}")});
        desk.call("target.set", with(erp(json!({"key_pointer": "/key"})), url));
        for (number, key) in (2..).zip([r"2026\b17", r#"12" Rohr"#, "O'B", "M&S <7>"]) {
            let record = json!({"id": number, "key": key, "number": format!("RE-{number}"), "gross": number});
            desk.outside.answer(move |request| {
                let asked = read(&request.url.query_pairs().next().unwrap().1);
                let found = (asked.as_deref() == Some(key)).then_some(&record);
                reply(200, json!({"items": Vec::from_iter(found)}))
            });
            let request = with(numbered(number), json!({"key": key}));
            assert_eq!(after_lost_reply(&desk, request), "skip", "{filter} {key}");
        }
    }
}

#[test]
fn a_key_with_an_ampersand_is_absent_only_in_both_spellings() {
    for (status_if_encoded, verdict) in [(200, "execute"), (400, "escalated status")] {
        let desk = desk_with(json!({}));
        holding_first(&desk, move |key| {
            (if key.contains("&amp;") { status_if_encoded } else { 200 }, items(&[]))
        });
        assert_eq!(after_lost_reply(&desk, with(numbered(2), json!({"key": "M&S"}))), verdict);
    }
}

#[test]
fn a_target_is_reached_in_any_spelling_and_a_known_key_stays_known() {
    let desk = Desk::new();
    let sent_to = |target| with(numbered(1), json!({"target": target}));
    let case = desk.report(&desk.begin(sent_to("ERP")), "unknown", None);
    desk.call("target.set", erp(json!({"key_pointer": "/key"})));
    holding_first(&desk, |_| (200, items(&[])));
    assert_eq!(desk.call("case.check", json!({"case_id": case["case_id"]}))["status"], "resolved");
    for target in ["ERP", "erp", "Erp "] {
        assert_eq!(desk.begin(sent_to(target))["target_id"], "ER-1");
    }
    assert_eq!(desk.refusal("operation.begin", sent_to("CRM")).field.as_deref(), Some("target"));

    desk.call("target.set", with(erp(json!({})), json!({"name": "ERP"})));
    assert_eq!(desk.call("target.list", json!({}))["targets"].as_array().unwrap().len(), 1);
    assert_eq!(desk.call("rules.get", json!({}))["targets"], json!(["erp"]));
}

#[test]
fn a_twins_record_is_no_proof_under_another_spelling_of_the_target() {
    let desk = desk_with(json!({}));
    desk.book(with(crate::desk::invoice("first"), json!({"target": "ERP", "kind": "a"})), "ER-1");
    desk.outside.always(200, items(&[("ER-1", "100.00")]));
    assert_eq!(after_lost_reply(&desk, crate::desk::invoice("second")), "escalated alike");
}

#[test]
fn an_open_item_is_closed_under_another_spelling_of_the_target() {
    let desk = Desk::new();
    let item = json!({"target": "ERP", "target_id": "OP-1", "state": "open"});
    desk.call("operation.observe", with(item, json!({"document": numbered(1)["document"]})));
    desk.call(
        "operation.observe",
        json!({"target": "erp", "target_id": "OP-1", "state": "absent"}),
    );
    assert_eq!(desk.verdict(numbered(1)), "execute new_key");
}

#[test]
fn a_record_that_the_target_has_trimmed_or_encoded_is_never_absent() {
    for (key, stored) in
        [("RE-2 ", "RE-2"), (" RE-2", "RE-2"), ("O'B", "O&#39;B"), ("O'B", "O&#039;B")]
    {
        let desk = desk_with(json!({}));
        let record = json!({"id": 2, "number": "RE-2", "gross": 2});
        holding_first(&desk, move |asked| {
            (200, json!({"items": Vec::from_iter((asked == stored).then_some(&record))}))
        });
        assert_ne!(
            after_lost_reply(&desk, with(numbered(2), json!({"key": key}))),
            "execute",
            "{key}"
        );
    }
}
