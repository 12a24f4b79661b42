use serde_json::{Value, json};

use tlog::merkle::leaf_hash;

use crate::desk::{Desk, escalation, invoice, with};

/// Seven events: the log, an account, a case, its approval, the attempt, its report and the end.
fn worked() -> Desk {
    let desk = Desk::new();
    desk.approve(
        &desk.open(with(escalation("secret-key"), json!({"payload": {"iban": "DE02-geheim"}}))),
    );
    desk.book(with(invoice("secret-key"), json!({"payload": {"iban": "DE02-geheim"}})), "ER-1");
    assert_eq!(desk.seq(), 7);
    desk
}

fn findings_after(tamper: impl FnOnce(&rusqlite::Connection)) -> Vec<Value> {
    let desk = worked();
    std::fs::write(desk.folder.path().join("tampered"), "").unwrap();
    let db = desk.sql();
    db.execute_batch(
        "PRAGMA foreign_keys = OFF; DROP TRIGGER events_are_gapless; DROP TRIGGER events_are_never_changed;
         DROP TRIGGER events_are_never_deleted",
    )
    .unwrap();
    tamper(&db);
    let verification = desk.call("log.verify", json!({}));
    assert_eq!(verification["ok"], false);
    verification["findings"].as_array().unwrap().clone()
}

#[track_caller]
fn assert_found(sql: &str, fault: &str, seq: i64) -> Value {
    let findings = findings_after(|db| db.execute_batch(sql).unwrap());
    let found = findings.iter().find(|finding| finding["fault"] == fault && finding["seq"] == seq);
    found.unwrap_or_else(|| panic!("{sql}: {findings:#?}")).clone()
}

#[test]
fn sql_cannot_change_the_log() {
    let desk = worked();
    for sql in [
        "UPDATE events SET actor = 'x' WHERE seq = 3",
        "DELETE FROM events WHERE seq = 7",
        "DELETE FROM events",
        "REPLACE INTO events SELECT * FROM events WHERE seq = 7",
        "INSERT INTO events SELECT 9, at, tenant, actor, type, operation_id, hashes, bytes FROM events WHERE seq = 1",
    ] {
        assert!(
            desk.sql().execute(sql, []).unwrap_err().to_string().contains("append-only"),
            "{sql}"
        );
    }
}

#[test]
fn every_altered_missing_or_reordered_event_is_named() {
    for seq in 1..=7 {
        assert_found(
            &format!(
                "UPDATE events SET bytes = pack(replace(unpack(bytes), '2026', '2025')) WHERE seq = {seq}"
            ),
            "event_altered",
            seq,
        );
        assert_found(
            &format!("UPDATE events SET bytes = substr(bytes, 1, 40) WHERE seq = {seq}"),
            "event_altered",
            seq,
        );
        assert_found(
            &format!("UPDATE events SET actor = 'x' WHERE seq = {seq}"),
            "event_altered",
            seq,
        );
        assert_found(&format!("DELETE FROM events WHERE seq = {seq}"), "event_missing", seq);
        assert_found(&format!("DELETE FROM events WHERE seq >= {seq}"), "event_missing", seq);
        let other = seq % 7 + 1;
        let swap = format!(
            "UPDATE events SET seq = 0 WHERE seq = {seq}; UPDATE events SET seq = {seq} WHERE seq = {other};
             UPDATE events SET seq = {other} WHERE seq = 0"
        );
        assert_found(&swap, "event_reordered", seq);
    }
}

#[test]
fn an_event_altered_together_with_its_leaf_hash_breaks_the_tree() {
    for seq in 1..=7 {
        let findings = findings_after(|db| {
            let read =
                |row: &rusqlite::Row<'_>| Ok((row.get::<_, String>(0)?, row.get::<_, Vec<u8>>(1)?));
            let (bytes, mut hashes) = db
                .query_row(
                    "SELECT unpack(bytes) || ' ', hashes FROM events WHERE seq = ?",
                    [seq],
                    read,
                )
                .unwrap();
            hashes[..32].copy_from_slice(&leaf_hash(bytes.as_bytes()));
            db.execute(
                "UPDATE events SET bytes = pack(?), hashes = ? WHERE seq = ?",
                (bytes, hashes, seq),
            )
            .unwrap();
        });
        assert_eq!(findings[0]["fault"], "tree_mismatch", "{seq}");
    }
}

#[test]
fn every_altered_text_beside_the_log_is_named() {
    let desk = worked();
    let db = desk.sql();
    let mut statement = db.prepare("SELECT id, seq FROM contents").unwrap();
    let contents: Vec<(i64, i64)> =
        statement.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect();
    assert_eq!(contents.len(), 7);
    for (id, seq) in contents {
        assert_found(
            &format!("UPDATE contents SET body = body || ' ' WHERE id = {id}"),
            "content_altered",
            seq,
        );
        assert_found(&format!("DELETE FROM contents WHERE id = {id}"), "content_altered", seq);
    }
    let finding = assert_found(
        "UPDATE contents SET body = 'anders' WHERE body = 'geprüft'",
        "content_altered",
        4,
    );
    assert!(finding["message"]["en"].as_str().unwrap().contains("The reason beside event 4"));
    assert_found("UPDATE secret SET bytes = x'00'", "content_altered", 1);
}

#[test]
fn state_that_disagrees_with_its_events_is_named() {
    let finding = assert_found("UPDATE cases SET status = 'open'", "state_mismatch", 7);
    let message = finding["message"]["en"].as_str().unwrap();
    assert!(
        message.starts_with("Case KL-1-") && message.ends_with(r#"status "open" ≠ "resolved""#),
        "{message}"
    );
    for (sql, seq) in [
        ("UPDATE cases SET status = 'nonsense'", 7),
        ("UPDATE cases SET status = 'open', seq = 99", 99),
        ("UPDATE cases SET status = 'open', decision = NULL, version = 1, seq = 3", 4),
        ("DELETE FROM cases", 3),
        ("UPDATE decisions SET decided_by = 'berg'", 6),
        ("UPDATE decisions SET reason = 1", 6),
        ("UPDATE attempts SET outcome = 'failed' WHERE id = 1", 3),
        ("INSERT INTO tokens VALUES (1, 2, 'anna', 'admin', NULL, 'hash', 0, NULL)", 2),
    ] {
        assert_found(sql, "state_mismatch", seq);
    }
}

#[test]
fn an_altered_row_is_still_named_after_a_command_has_copied_it_into_an_event() {
    let assign = ("case.assign", json!({"case_id": "KL-1", "assignee": "berg"}));
    let revoke = ("token.revoke", json!({"token_id": "token-2"}));
    let create = ("token.create", json!({"name": "berg", "role": "auditor"}));
    for (sql, (name, request)) in [
        ("UPDATE cases SET reason = 'rejected'", assign.clone()),
        ("UPDATE cases SET assignee = NULL, seq = 3", assign),
        ("INSERT INTO tokens VALUES (2, 2, 'berg', 'admin', NULL, 'hash', 0, NULL)", revoke),
        ("DELETE FROM tokens", create),
    ] {
        let desk = Desk::new();
        desk.open(escalation("k"));
        desk.call("case.assign", json!({"case_id": "KL-1", "assignee": "anna"}));
        desk.account("berg", "lead", None);
        std::fs::write(desk.folder.path().join("tampered"), "").unwrap();
        desk.sql().execute_batch(sql).unwrap();
        desk.call(name, request);
        let finding = &desk.call("log.verify", json!({}))["findings"][0];
        assert_eq!(
            (&finding["fault"], &finding["seq"]),
            (&json!("state_mismatch"), &json!(desk.seq())),
            "{sql}"
        );
    }
}

#[test]
fn altered_settings_are_not_sealed_anew() {
    let desk = Desk::new();
    desk.call("upkeep.set", json!({"backups_kept": 3}));
    std::fs::write(desk.folder.path().join("tampered"), "").unwrap();
    desk.sql().execute("UPDATE contents SET body = replace(body, ':24', ':0')", []).unwrap();
    let refusal = desk.refusal("upkeep.set", json!({"backups_kept": 4}));
    assert_eq!(refusal.code, model::Code::Corrupt);
}

#[test]
fn a_case_that_was_taken_out_of_the_queues_is_noticed() {
    for sql in [
        "UPDATE case_order SET group_id = 0",
        "UPDATE case_groups SET status = 'x'",
        "UPDATE case_groups SET count = 0",
    ] {
        assert_eq!(
            findings_after(|db| db.execute_batch(sql).unwrap())[0]["fault"],
            "state_mismatch"
        );
    }
}

#[test]
fn the_log_holds_no_key_name_or_free_text() {
    let desk = worked();
    let log: String = desk
        .sql()
        .query_row("SELECT group_concat(unpack(bytes)) FROM events", [], |row| row.get(0))
        .unwrap();
    for text in ["secret-key", "evt_1", "Nordlicht", "RE-4711", "geheim", "timeout", "geprüft"] {
        assert!(!log.contains(text), "{text}");
    }
}

#[test]
fn a_decision_seals_the_evidence_as_it_was_shown() {
    let desk = Desk::new();
    let shown = desk.open(escalation("k"));
    desk.approve(&shown);
    let sql = "SELECT body FROM contents JOIN decisions ON evidence = contents.id";
    let sealed: String = desk.sql().query_row(sql, [], |row| row.get(0)).unwrap();
    let sealed: serde_json::Map<String, Value> = serde_json::from_str(&sealed).unwrap();
    assert!(
        ["records", "attempts", "target_state", "version"]
            .iter()
            .all(|field| sealed.contains_key(*field))
    );
    sealed.iter().for_each(|(field, value)| assert_eq!(&shown[field], value, "{field}"));
}
