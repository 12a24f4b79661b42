use serde_json::{Value, json};

use klaerliste_core::Engine;
use model::Code;

use crate::desk::{Desk, escalation, invoice, with};

fn nested(levels: usize) -> Value {
    (0..levels).fold(json!(1), |inner, _| json!([inner]))
}

#[test]
fn a_bad_field_is_named_and_nothing_is_stored() {
    let desk = Desk::new();
    for (fault, field, cause) in [
        (json!({"colour": 1}), "colour", "unknown field"),
        (json!({"document": {"size": "x"}}), "document.size", "unknown field"),
        (json!({"reason": "bored"}), "reason", "allowed are: outcome_unknown"),
        (json!({"attempts": [{"outcome": "timeout"}]}), "attempts[0].outcome", "unknown value"),
        (json!({"attempts": [{}]}), "attempts[0].outcome", "is required"),
        (json!({"attempts": vec![json!({"outcome": "failed"}); 101]}), "attempts", "more than 100"),
        (json!({"document": {"date": "2026-02-30"}}), "document.date", "not a real date"),
        (
            json!({"trigger": {"occurred_at": "2026-11-03 09:14"}}),
            "trigger.occurred_at",
            "time zone",
        ),
        (json!({"document": {"amount": "1.001"}}), "document.amount", "at most 2 decimals"),
        (
            json!({"document": {"amount": "10.5", "currency": "JPY"}}),
            "document.amount",
            "at most 0 decimals",
        ),
        (json!({"document": {"amount": "12,50"}}), "document.amount", "decimal point"),
        (json!({"document": {"currency": "EURO"}}), "document.currency", "ISO 4217"),
        (json!({"document": {"currency": null}}), "document.currency", "required with an amount"),
        (json!({"key": ""}), "key", "must not be empty"),
        (json!({"key": 4711}), "key", "expected a string"),
        (json!({"kind": "a\u{1b}[2J"}), "kind", "control characters"),
        (json!({"tenant": "x".repeat(201)}), "tenant", "longer than 200"),
        (
            json!({"matches": [{"target_id": "ER-1"}, {"key": "unknown"}]}),
            "matches[1].key",
            "known operation",
        ),
        (json!({"payload": nested(64)}), "payload", "deeper than 64"),
    ] {
        let error = desk.refusal("case.open", with(escalation("k"), fault));
        assert_eq!(
            (error.code, error.field.as_deref()),
            (Code::InvalidField, Some(field)),
            "{error}"
        );
        assert!(error.message.en.contains(cause), "{error}");
    }
    for (name, request, field) in [
        ("operation.begin", with(invoice("k"), json!({"lease_seconds": 0})), "lease_seconds"),
        ("case.list", json!({"limit": 1001}), "limit"),
        ("case.list", json!({"cursor": "zz"}), "cursor"),
        ("case.assign", json!({"case_id": "KL-1"}), "assignee"),
    ] {
        assert_eq!(desk.refusal(name, request).field.as_deref(), Some(field));
    }
}

#[test]
fn a_body_that_cannot_be_read_says_why() {
    let desk = Desk::new();
    let too_large = json!({"payload": "x".repeat(1 << 20)}).to_string();
    let bottomless = format!("{{\"payload\":{}", "[".repeat(500_000));
    for (body, code) in [
        (&b"{\"key\": "[..], Code::Unreadable),
        (b"{\"colour\": 1,}", Code::Unreadable),
        (b"[]", Code::Unreadable),
        (b"{\"key\": \"\xfc\"}", Code::Unreadable),
        (b"{\"key\": \"a\", \"key\": \"b\"}", Code::InvalidField),
        (too_large.as_bytes(), Code::TooLarge),
        (bottomless.as_bytes(), Code::InvalidField),
    ] {
        assert_eq!(desk.engine.call(&desk.me, "case.open", body).unwrap_err().code, code);
    }
    assert_eq!(desk.seq(), 1);
}

#[test]
fn what_is_within_the_limits_comes_back_unchanged() {
    let desk = Desk::new();
    let large: Value = serde_json::from_str("90071992547409931.10").unwrap();
    let payload = json!({"deep": nested(62), "brackets": "[".repeat(100), "large": large});
    let case = desk.open(with(escalation("a\0b"), json!({"payload": payload})));
    assert_eq!((&case["records"][0]["payload"], &case["key"]), (&payload, &json!("a\0b")));
}

#[test]
fn a_database_that_is_damaged_foreign_or_newer_is_refused_and_left_alone() {
    type Spoil = fn(&std::path::Path);
    fn run(path: &std::path::Path, sql: &str) {
        rusqlite::Connection::open(path).unwrap().execute_batch(sql).unwrap();
    }
    let spoilers: [(Spoil, Code); 5] = [
        (|path| std::fs::write(path, "").unwrap(), Code::Corrupt),
        (|path| std::fs::write(path, "Datum;Betrag\n".repeat(400)).unwrap(), Code::Corrupt),
        (
            |path| std::fs::File::options().write(true).open(path).unwrap().set_len(8192).unwrap(),
            Code::Corrupt,
        ),
        (|path| run(path, "PRAGMA application_id = 0"), Code::Corrupt),
        (|path| run(path, "PRAGMA user_version = 999"), Code::NewerVersion),
    ];
    for (spoil, code) in spoilers {
        let folder = tempfile::tempdir().unwrap();
        drop(Engine::open(folder.path()).unwrap());
        let database = folder.path().join("klaerliste.db");
        spoil(&database);
        let before = std::fs::read(&database).unwrap();
        let error = Engine::open(folder.path()).err().unwrap();
        assert_eq!(error.code, code, "{error}");
        assert!(error.message.de.contains(folder.path().to_str().unwrap()));
        assert!(std::fs::read(&database).unwrap() == before);
    }
}
