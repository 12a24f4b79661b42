use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use klaerliste_core::Engine;
use klaerliste_core::backup::restore;
use klaerliste_core::exports::Sink;
use klaerliste_core::integrity::lost::Losses;
use model::Code;
use model::access::Actor;
use model::values::{Clock, ManualClock};
use tlog::merkle;

use crate::desk::{Desk, HOUR, escalation, invoice, with};
use crate::readback::erp;

pub fn back_up(desk: &Desk) -> PathBuf {
    desk.call("backup.create", json!({}))["path"].as_str().unwrap().into()
}

pub fn own_kind(request: Value) -> Value {
    with(request.clone(), json!({"kind": request["key"]}))
}

/// One that resembles no other.
pub fn request(key: &str) -> Value {
    own_kind(invoice(key))
}

#[test]
fn a_restore_is_logged_and_nothing_that_ran_since_runs_again() {
    let mut desk = Desk::new();
    desk.call(
        "receiver.set",
        json!({"name": "flows", "mode": "webhook", "url": "http://flows.example/"}),
    );
    desk.call("rules.set", json!({"amount_threshold": "50.00"}));
    ["before", "updated"].iter().for_each(|key| desk.book(request(key), key));
    desk.approve(&desk.open(own_kind(escalation("approved"))));
    desk.report(&desk.begin(request("failed")), "failed", None);
    let early = desk.call("log.checkpoint", json!({}))["checkpoint"].clone();
    let backup = back_up(&desk);
    desk.clock.advance_seconds(HOUR);
    let changed = with(request("updated"), json!({"document": {"amount": "101.00"}}));
    let since = [request("approved"), request("failed"), request("new"), changed];
    since.iter().for_each(|it| desk.book(it.clone(), it["key"].as_str().unwrap()));
    let (late, had) = (desk.call("log.checkpoint", json!({})), desk.seq());

    let restored = desk.restore(&backup).unwrap();
    let entry =
        desk.call("log.list", json!({"filter": {"type": "log.restored"}}))["entries"][0].clone();
    assert_eq!(restored.gap.lost_events, Some(had - entry["facts"]["rows"].as_i64().unwrap()));
    assert_eq!(desk.verdict(request("before")), "skip known_key");
    let verdicts = since.clone().map(|it| desk.verdict(it));
    assert_eq!(
        verdicts,
        [
            "escalated known_key outcome_unknown",
            "escalated restored outcome_unknown",
            "escalated restored outcome_unknown",
            "escalated restored content_conflict"
        ]
    );
    desk.work();
    assert_eq!(desk.outside.take_seen(), [], "the outbox is paused");
    assert_ne!(desk.call("log.checkpoint", json!({}))["public_key"], late["public_key"]);
    assert_eq!(desk.call("log.verify", json!({"checkpoint": early}))["restores"], 1);
    assert_eq!(desk.call("log.verify", json!({"checkpoint": early}))["ok"], true);
    let against_late = desk.call("log.verify", json!({"checkpoint": late["checkpoint"]}));
    assert!(
        against_late["findings"][0]["message"]["en"]
            .as_str()
            .unwrap()
            .contains("a restore from a backup")
    );

    desk.approve(&desk.begin(request("really new")));
    desk.report(&desk.begin(request("really new")), "succeeded", Some("ER-9"));
    desk.call("gap.close", json!({"reason": "Mit dem ERP-Export abgeglichen"}));
    assert_eq!(desk.verdict(request("later")), "execute new_key");
    desk.work();
    assert_ne!(desk.outside.take_seen(), []);

    desk.restore(Path::new(&restored.replaced.unwrap())).unwrap();
    assert_eq!(desk.verdict(request("new")), "skip known_key", "the replaced data was kept whole");
}

#[test]
fn a_record_that_was_absent_at_the_backup_has_to_be_looked_for_again() {
    let mut desk = Desk::new();
    let case = desk.open(escalation("k"));
    let checked = desk.decision(&case, "approve_retry", json!({"target_checked": true}));
    assert_eq!(desk.call("case.decide", checked)["target_state"]["state"], "absent");
    desk.restore(&back_up(&desk)).unwrap();
    let case = desk.case(&case);
    assert_eq!(json!([case["status"], case["target_state"]["state"]]), json!(["open", "unknown"]));
}

#[test]
fn in_the_gap_a_lookup_stands_in_for_a_person_once_absence_is_proof() {
    let mut desk = Desk::new();
    desk.call("target.set", erp(json!({})));
    let backup = back_up(&desk);
    desk.restore(&backup).unwrap();
    let verdict = |key| desk.verdict(with(own_kind(invoice(key)), json!({"lease_seconds": 10})));
    desk.outside
        .always(200, json!({"items": [{"id": "ER-1", "number": "RE-4711", "gross": "100.00", "supplier": "Nordlicht GmbH"}]}));
    assert_eq!(verdict("ran"), "skip first_check");
    desk.outside.always(200, json!({"items": []}));
    desk.clock.advance_seconds(29);
    assert_eq!(verdict("may be running"), "escalated restored outcome_unknown");
    desk.clock.advance_seconds(1);
    assert_eq!(verdict("absent"), "execute new_key");
}

#[test]
fn a_backup_that_is_copied_into_place_by_hand_counts_as_restored() {
    let (desk, folder) = (Desk::new(), tempfile::tempdir().unwrap());
    fs::copy(back_up(&desk), folder.path().join("klaerliste.db")).unwrap();
    let begun = Engine::open(folder.path()).unwrap().call(
        &desk.me,
        "operation.begin",
        invoice("k").to_string().as_bytes(),
    );
    assert!(begun.unwrap().contains(r#""rule":"restored""#));
}

#[test]
fn what_does_not_verify_is_neither_kept_nor_restored() {
    let mut desk = Desk::new();
    desk.approve(&desk.open(escalation("k")));
    let (backup, foreign, tampered) = (back_up(&desk), Desk::new(), desk.copy());
    tampered
        .sql()
        .execute("UPDATE contents SET body = 'anders' WHERE body = 'geprüft'", [])
        .unwrap();
    assert_eq!(tampered.refusal("backup.create", json!({})).code, Code::Corrupt);
    assert_eq!(fs::read_dir(tampered.folder.path().join("backups")).unwrap().count(), 0);
    assert_ne!(tampered.call("log.status", json!({}))["backup"]["failure"], Value::Null);

    let (bytes, seq) = (fs::read(&backup).unwrap(), desk.seq());
    let written = |name: &str, bytes: &[u8]| {
        fs::write(backup.with_file_name(name), bytes).map(|()| backup.with_file_name(name)).unwrap()
    };
    for (path, code) in [
        (tampered.folder.path().join("klaerliste.db"), Code::Corrupt),
        (written("cut", &bytes[..bytes.len() / 2]), Code::UnreadableFile),
        (written("text", b"Datum;Betrag"), Code::UnreadableFile),
        (written("empty", b""), Code::UnreadableFile),
        (backup.with_file_name("missing"), Code::Storage),
        (back_up(&foreign), Code::WrongStatus),
    ] {
        assert_eq!((desk.restore(&path).unwrap_err().code, desk.seq()), (code, seq), "{path:?}");
    }
}

#[test]
fn scheduled_backups_are_thinned_out_and_a_persons_are_not() {
    let desk = Desk::new();
    desk.call("upkeep.set", json!({"backups_kept": 2}));
    let by_hand = back_up(&desk);
    let after_a_day = || {
        desk.clock.advance_seconds(24 * HOUR);
        desk.work();
        (
            fs::read_dir(by_hand.parent().unwrap()).unwrap().count(),
            desk.call("log.list", json!({"filter": {"type": "backup.created"}}))["total"].clone(),
        )
    };
    assert_eq!(after_a_day(), (1, json!(1)), "nothing has changed");
    for (key, files, made) in [("a", 2, 2), ("b", 3, 3), ("c", 3, 4)] {
        desk.book(own_kind(invoice(key)), key);
        assert_eq!(after_a_day(), (files, json!(made)));
    }
    assert!(by_hand.exists());
}

#[test]
fn a_data_folder_of_each_format_opens_whole_and_is_backed_up_before_it_is_migrated() {
    let (desk, first) = (Desk::new(), 6);
    let current: i64 = desk.sql().query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap();
    for format in first..=current {
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join(format!("../../tests/fixtures/formats/{format}"));
        let expected: Value = serde_json::from_slice(
            &fs::read(fixture.join("expected.json")).expect("each format has a fixture"),
        )
        .unwrap();
        let (folder, clock) = (
            tempfile::tempdir().unwrap(),
            Clock::Manual(ManualClock::starting_at(
                expected["at"].as_str().unwrap().parse().unwrap(),
            )),
        );
        fs::copy(fixture.join("klaerliste.db"), folder.path().join("klaerliste.db")).unwrap();
        let engine = Engine::open_with_clock(folder.path(), clock.clone()).unwrap();
        let call = |name, request: Value| {
            serde_json::from_str::<Value>(
                &engine.call(&desk.me, name, request.to_string().as_bytes()).unwrap(),
            )
            .unwrap()
        };
        assert_eq!(call("log.verify", json!({}))["ok"], true);
        // An upgrade adds what the bills say of its findings, and keeps every earlier event.
        assert_eq!(
            root_of(&engine, &desk.me, expected["events"].as_u64().unwrap()),
            expected["root"]
        );
        assert_eq!(
            call("case.list", json!({}))["total"],
            expected["cases"].as_array().unwrap().len()
        );
        for case in expected["cases"].as_array().unwrap() {
            let shown = call("case.get", json!({"case_id": case["case_id"]}));
            let is_named_anew = format < 7 && !shown["incident"].is_null();
            let version = case["version"].as_i64().unwrap() + i64::from(is_named_anew);
            assert_eq!(with(with(shown.clone(), case.clone()), json!({"version": version})), shown);
            shown["decisions"]
                .as_array()
                .unwrap()
                .iter()
                .for_each(|it| _ = call("decision.get", json!({"decision_id": it["decision_id"]})));
        }
        let open = expected["cases"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["status"] == "open")
            .count();
        assert_eq!(call("case.list", json!({"status": "open"}))["total"], open);
        assert_eq!(
            call(
                "operation.begin",
                json!({"tenant": "Zweig", "key": "kept", "kind": "book", "trigger": {"source": "dms"}})
            )["target_id"],
            "ER-1"
        );

        let backups: Vec<_> = fs::read_dir(folder.path().join("backups"))
            .into_iter()
            .flatten()
            .map(|it| it.unwrap().path())
            .collect();
        assert_eq!(backups.len(), usize::from(format < current));
        for backup in backups {
            klaerliste_core::backup::restore::restore(
                tempfile::tempdir().unwrap().path(),
                &backup,
                &desk.me,
                clock.clone(),
            )
            .unwrap();
        }
    }
}

#[test]
fn ended_access_stays_ended_and_each_tenant_learns_of_the_restore() {
    let mut desk = Desk::new();
    let tokens = ["flow", "rolf", "stays"].map(|name| {
        desk.call("token.create", json!({"name": name, "role": "reviewer"}))["token"].clone()
    });
    desk.open(with(escalation("k"), json!({"tenant": "Nord"})));
    let backup = back_up(&desk);
    desk.call("token.revoke", json!({"token_id": "token-1"}));
    desk.call("account.set", json!({"name": "rolf", "active": false}));
    let replaced = desk.restore(&backup).unwrap().replaced.unwrap();
    assert_eq!(
        tokens.map(|it| desk.engine.authenticate(it.as_str().unwrap()).is_ok()),
        [false, false, true]
    );
    let extract =
        tlog::bundle::verify(&desk.export("bundle", json!({"tenant": "Nord"})), None).unwrap();
    assert_eq!((extract.ok, extract.restores), (true, 1));
    desk.clock.advance_seconds(1);
    assert_eq!(
        desk.restore(Path::new(&replaced)).unwrap().gap.lost_events,
        Some(5),
        "those since the fork"
    );
}

#[test]
fn a_preview_tells_what_the_restore_then_loses_and_changes_nothing() {
    let mut desk = Desk::new();
    desk.book(with(invoice("k"), json!({"document": {"party": "Erika Muster"}})), "ER-1");
    // An erasure replaces the backups that Klärliste keeps, so this one lies elsewhere.
    let (backup, backup_at) = (desk.folder.path().join("elsewhere"), desk.clock.now());
    desk.engine.back_up(&desk.me, Some(&backup)).unwrap();
    desk.clock.advance_seconds(HOUR);
    let terms = json!({"terms": ["Erika Muster"]});
    let id = desk.call("erasure.preview", terms.clone())["preview_id"].clone();
    let consent = json!({"preview_id": id, "reason": "Antrag 1", "despite_retention": true});
    desk.call("erasure.run", with(terms, consent));
    let had = desk.seq();

    let preview = restore::preview(desk.folder.path(), &backup, &desk.me).unwrap();
    assert_eq!((preview.backup_at, desk.seq()), (backup_at, had));
    assert_eq!(preview.losses, Some(Losses { events: 2, erasures: 1 }));
    assert_eq!(desk.restore(&backup).unwrap().losses, preview.losses);
    let log = desk.call("log.list", json!({"filter": {"type": "log.restored"}}));
    assert_eq!(log["entries"][0]["facts"]["undone_erasures"], 1);
    let chores =
        desk.sql()
            .query_row("SELECT done_at FROM chores WHERE name = 'backup'", [], |row| row.get(0));
    assert_eq!(chores, Ok(backup_at), "the restored backup counts as the last one");
}

#[test]
fn a_preview_refuses_what_a_restore_would() {
    let (desk, other) = (Desk::new(), Desk::new());
    desk.book(invoice("k"), "ER-1");
    let (text, empty) = (other.folder.path().join("text"), other.folder.path().join("empty"));
    fs::write(&text, "x".repeat(4096)).unwrap();
    fs::write(&empty, "").unwrap();
    for (backup, code) in [
        (text, Code::UnreadableFile),
        (empty, Code::UnreadableFile),
        (back_up(&other), Code::WrongStatus),
    ] {
        assert_eq!(restore::preview(desk.folder.path(), &backup, &desk.me).unwrap_err().code, code);
    }
    let nowhere = other.folder.path().join("missing");
    assert_eq!(restore::preview(&nowhere, &back_up(&desk), &desk.me).unwrap().losses, None);
    assert!(!nowhere.exists());
}

/// The Merkle root of the log's first events.
fn root_of(engine: &Engine, actor: &Actor, count: u64) -> String {
    let (export, mut lines) =
        (serde_json::from_value(json!({"format": "jsonl"})).unwrap(), Vec::new());
    engine.export(actor, &export, Sink::Stream(&mut lines), &mut |_, _| Ok(())).unwrap();
    let mut tree = merkle::Frontier::default();
    lines
        .split(|&byte| byte == b'\n')
        .take(count as usize)
        .for_each(|line| drop(tree.append(merkle::leaf_hash(line))));
    tree.root().iter().map(|byte| format!("{byte:02x}")).collect()
}
