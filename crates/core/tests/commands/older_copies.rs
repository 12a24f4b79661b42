//! Data that goes back in time without a restore, and what stays safe after one.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use klaerliste_core::Engine;
use model::Code;
use model::access::Actor;
use model::values::Clock;

use crate::desk::{Desk, HOUR, escalation, with};
use crate::restoring::{back_up, own_kind, request};

fn copy_files(from: &Path, to: &Path) {
    for file in fs::read_dir(from).unwrap().flatten().filter(|file| file.path().is_file()) {
        fs::copy(file.path(), to.join(file.file_name())).unwrap();
    }
}

impl Desk {
    fn while_closed(&mut self, work: impl FnOnce(&Path)) {
        let elsewhere = tempfile::tempdir().unwrap();
        self.engine = Engine::open(elsewhere.path()).unwrap();
        work(self.folder.path());
        self.restart();
    }

    /// As a program for file backups makes it.
    pub fn file_backup(&mut self) -> TempDir {
        let copy = tempfile::tempdir().unwrap();
        self.while_closed(|folder| copy_files(folder, copy.path()));
        copy
    }

    pub fn copy_back(&mut self, copy: &TempDir) {
        self.while_closed(|folder| copy_files(copy.path(), folder));
    }

    pub fn gap(&self) -> Value {
        self.call("queue.summary", json!({}))["gap"].clone()
    }

    pub fn close_gap(&self) {
        self.call("gap.close", json!({"reason": "abgeglichen"}));
    }
}

/// As on another computer, where nothing is remembered of this log.
fn forget_heads(folder: &Path) {
    let db = rusqlite::Connection::open(folder.join("klaerliste.db")).unwrap();
    let log: String =
        db.query_row("SELECT secret_hash FROM origins", [], |row| row.get(0)).unwrap();
    let heads = fs::read_dir(std::env::var("KLAERLISTE_HEADS").unwrap()).unwrap().flatten();
    let own = heads.filter(|file| file.file_name().to_string_lossy().contains(&log[..16]));
    assert_ne!(own.map(|file| fs::remove_file(file.path()).unwrap()).count(), 0);
}

#[test]
fn a_folder_that_is_copied_back_grants_nothing_again() {
    let mut desk = Desk::new();
    desk.book(request("before"), "ER-1");
    desk.approve(&desk.open(own_kind(escalation("approved"))));
    let (copy, size) = (desk.file_backup(), desk.seq());
    assert_eq!(desk.gap(), Value::Null);
    desk.clock.advance_seconds(HOUR);
    ["approved", "new"].iter().for_each(|key| desk.book(request(key), key));
    let lost = desk.seq() - size;

    desk.copy_back(&copy);
    assert_eq!(desk.gap()["lost_events"], lost);
    assert_eq!(
        ["before", "approved", "new"].map(|key| desk.verdict(request(key))),
        [
            "skip known_key",
            "escalated known_key outcome_unknown",
            "escalated restored outcome_unknown"
        ]
    );
    desk.close_gap();
    desk.restart();
    assert_eq!(desk.gap(), Value::Null, "it is noticed once");
    desk.copy_back(&copy);
    assert_eq!(desk.verdict(request("new")), "escalated restored outcome_unknown", "and each time");
}

#[test]
fn an_older_copy_is_noticed_in_another_place_and_leaves_the_original_alone() {
    let mut desk = Desk::new();
    let older = desk.file_backup();
    desk.book(request("k"), "ER-1");
    let current = desk.file_backup();
    let verdict = |folder: &TempDir, key| {
        let engine =
            Engine::open_with_clock(folder.path(), Clock::Manual(desk.clock.clone())).unwrap();
        let begun = engine.call(&desk.me, "operation.begin", request(key).to_string().as_bytes());
        serde_json::from_str::<Value>(&begun.unwrap()).unwrap()["rule"].clone()
    };
    assert_eq!([verdict(&older, "k"), verdict(&current, "other")], ["restored", "new_key"]);
    desk.restart();
    assert_eq!(desk.gap(), Value::Null);
}

#[test]
fn an_anchor_shows_an_older_copy_where_nothing_else_is_remembered() {
    let (mut desk, anchors) = (Desk::new(), tempfile::tempdir().unwrap());
    desk.call("upkeep.set", json!({"anchor_folder": anchors.path()}));
    let copy = desk.file_backup();
    desk.book(request("k"), "ER-1");
    desk.call("log.checkpoint", json!({}));
    let copy_back = |folder: &Path| {
        copy_files(copy.path(), folder);
        forget_heads(folder);
    };
    desk.while_closed(copy_back);
    assert_eq!(desk.verdict(request("k")), "escalated restored outcome_unknown");

    let away = anchors.path().with_extension("away");
    fs::rename(anchors.path(), &away).unwrap();
    desk.while_closed(copy_back);
    assert_eq!(desk.gap(), Value::Null, "the anchor's drive is not there yet");
    fs::rename(away, anchors.path()).unwrap();
    let first = fs::read_dir(anchors.path()).unwrap().flatten().map(|file| file.path());
    let key = first
        .filter(|path| path.extension().unwrap() == "public-key")
        .map(fs::read_to_string)
        .next();
    let signed = desk.call("log.checkpoint", json!({}));
    assert_ne!(desk.gap(), Value::Null);
    assert_ne!(signed["public_key"], key.unwrap().unwrap().trim(), "it signs under a new origin");
}

#[test]
fn an_administrator_opens_the_gap_for_a_loss_that_nothing_could_notice() {
    let desk = Desk::new();
    desk.approve(&desk.open(own_kind(escalation("approved"))));
    let since = desk.clock.now();
    desk.clock.advance_seconds(HOUR);
    let tomorrow = json!({"reason": "x", "since": since.plus_seconds(24 * HOUR)});
    assert_eq!(desk.refusal("gap.open", tomorrow).field.unwrap(), "since");
    desk.call("gap.open", json!({"reason": "Server auf gestern zurückgesetzt", "since": since}));
    assert_eq!(desk.gap()["from"], json!(since));
    assert_eq!(
        ["approved", "new"].map(|key| desk.verdict(request(key))),
        ["escalated known_key outcome_unknown", "escalated restored outcome_unknown"]
    );
}

/// Once by a restore that can read the data, once by one that cannot, and once by a copy.
fn each_way_back(
    prepare: impl Fn(&Desk) -> Value,
    go_on: impl Fn(&Desk, &mut Value),
    check: impl Fn(&Desk, &Value),
) {
    for way in ["restore", "damaged", "copy"] {
        let mut desk = Desk::new();
        let mut notes = prepare(&desk);
        let (backup, copy) = (back_up(&desk), desk.file_backup());
        desk.clock.advance_seconds(HOUR);
        go_on(&desk, &mut notes);
        println!("{way}");
        match way {
            "restore" => drop(desk.restore(&backup).unwrap()),
            "copy" => desk.copy_back(&copy),
            _ => {
                let (me, clock) = (desk.me.clone(), Clock::Manual(desk.clock.clone()));
                desk.while_closed(|folder| {
                    fs::write(folder.join("klaerliste.db"), "x".repeat(8192)).unwrap();
                    klaerliste_core::backup::restore::restore(folder, &backup, &me, clock).unwrap();
                });
            }
        }
        check(&desk, &notes);
    }
}

#[test]
fn a_key_that_ran_in_the_gap_stays_doubted_after_it_is_closed() {
    let held = || with(request("held"), json!({"document": {"amount": "9000.00"}}));
    let prepare = |desk: &Desk| {
        desk.call("rules.set", json!({"approval_required_from": "5000.00"}));
        desk.report(&desk.begin(request("failed")), "failed", None);
        desk.begin(held())
    };
    let go_on = |desk: &Desk, case: &mut Value| {
        desk.approve(case);
        desk.book(held(), "ER-1");
        ["failed", "new"].iter().for_each(|key| desk.book(request(key), key));
    };
    each_way_back(prepare, go_on, |desk, case| {
        desk.close_gap();
        assert_eq!(desk.standing(case), "open outcome_unknown");
        assert_eq!(
            ["failed", "new", "never seen"].map(|key| desk.verdict(request(key))),
            [
                "escalated restored outcome_unknown",
                "escalated restored outcome_unknown",
                "execute new_key"
            ]
        );
        let new = desk.case(&desk.begin(request("new")));
        assert_eq!(new["cautions"]["was_used_in_gap"], true);
        let all = json!({"cases": [desk.about(&new, json!({}))], "decision": "approve_retry", "reason": "alle", "target_checked": true});
        assert_eq!(
            desk.call("case.decide_many", all)["results"][0]["problem"]["code"],
            "decision_not_offered"
        );
        desk.approve(&new);
        desk.report(&desk.begin(request("new")), "failed", None);
        desk.clock.advance_seconds(1);
        assert_eq!(desk.verdict(request("new")), "escalated known_key retries_exhausted");
    });
}

#[test]
fn what_an_export_shows_as_booked_is_released_only_after_a_look() {
    let desk = Desk::new();
    desk.call("rules.set", json!({"approval_required_from": "50.00"}));
    let case = desk.begin(request("k"));
    let export = crate::files::ledger(&["Nordlicht GmbH;RE-4711;02.11.2026;100,00 EUR"]);
    desk.send("file.reconcile", json!({"target": "erp"}), vec![export]).unwrap();
    let unchecked = desk.decision(&case, "not_duplicate", json!({"target_checked": false}));
    assert_eq!(desk.refusal("case.decide", unchecked).field.unwrap(), "target_checked");
    desk.decide(&case, "not_duplicate", json!({"target_checked": true}));
    assert_eq!(desk.verdict(request("k")), "execute approval");
}

#[test]
fn access_that_ended_in_the_gap_stays_ended() {
    const PASSWORD: &str = "grüne Wiese am See";
    let invite = |desk: &Desk, name: &str| {
        desk.call("account.set", json!({"name": name, "roles": [{"role": "reviewer"}, {"role": "lead", "tenant": "Nord"}]}));
        let invitation = desk.call("account.invite", json!({"name": name}))["invitation"].clone();
        json!({"code": invitation.as_str().unwrap().rsplit('=').next(), "password": PASSWORD})
    };
    let enters =
        |desk: &Desk, name, request: &Value| desk.try_as(&Actor::stranger(), name, request).is_ok();
    let prepare = |desk: &Desk| {
        desk.engine.announce("https://server.example", None).unwrap();
        for name in ["changed", "demoted", "left", "stays"] {
            assert!(enters(desk, "session.join", &invite(desk, name)));
        }
        let token = desk.call("token.create", json!({"name": "flow", "role": "automation"}));
        json!({"invitation": invite(desk, "invited"), "token": token["token"]})
    };
    let go_on = |desk: &Desk, notes: &mut Value| {
        assert!(enters(desk, "session.join", &notes["invitation"]));
        assert!(enters(
            desk,
            "session.join",
            &with(invite(desk, "changed"), json!({"password": "ein ganz neues Wort"}))
        ));
        desk.call("account.set", json!({"name": "demoted", "roles": [{"role": "reviewer"}]}));
        desk.call("account.set", json!({"name": "left", "active": false}));
        desk.call("token.revoke", json!({"token_id": "token-1"}));
    };
    each_way_back(prepare, go_on, |desk, notes| {
        assert!(!enters(desk, "session.join", &notes["invitation"]));
        assert!(desk.engine.authenticate(notes["token"].as_str().unwrap()).is_err());
        let signs_in =
            |name| enters(desk, "session.start", &json!({"name": name, "password": PASSWORD}));
        assert_eq!(
            ["changed", "demoted", "left", "stays"].map(signs_in),
            [false, true, false, true]
        );
        let accounts = desk.call("account.list", json!({}))["accounts"].clone();
        let demoted =
            accounts.as_array().unwrap().iter().find(|it| it["name"] == "demoted").unwrap();
        assert_eq!(demoted["may_approve"], false);
    });
}

#[test]
fn a_feed_cursor_from_the_gap_skips_no_notice() {
    let read = |desk: &Desk, cursor: &Value| desk.call("feed.read", json!({"cursor": cursor}));
    let open = |desk: &Desk, name: &str, count| {
        (0..count).for_each(|it| drop(desk.open(own_kind(escalation(&format!("{name}{it}"))))))
    };
    let prepare = |desk: &Desk| {
        open(desk, "before", 2);
        Value::Null
    };
    let go_on = |desk: &Desk, cursor: &mut Value| {
        open(desk, "lost", 6);
        *cursor = read(desk, &Value::Null)["next_cursor"].clone();
    };
    each_way_back(prepare, go_on, |desk, cursor| {
        assert_eq!(read(desk, cursor)["notices"], json!([]));
        open(desk, "after", 10);
        let feed = read(desk, cursor);
        let keys: Vec<_> = feed["notices"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["data"]["key"].clone())
            .collect();
        assert_eq!(keys, (0..10).map(|it| format!("after{it}")).collect::<Vec<_>>());
        assert_eq!(read(desk, &feed["next_cursor"])["notices"], json!([]));
    });
}

#[test]
fn a_used_folder_without_its_database_is_refused_and_takes_its_own_backup() {
    let mut desk = Desk::new();
    desk.book(request("k"), "ER-1");
    let (backup, me, clock) = (back_up(&desk), desk.me.clone(), Clock::Manual(desk.clock.clone()));
    desk.while_closed(|folder| {
        for gone in ["klaerliste.db", "open.lock"] {
            fs::remove_file(folder.join(gone)).unwrap();
            let error = Engine::open(folder).err().unwrap();
            assert!(error.code == Code::Corrupt && error.message.en.contains("missing"), "{error}");
            assert!(!folder.join("klaerliste.db").exists());
        }
        klaerliste_core::backup::restore::restore(folder, &backup, &me, clock).unwrap();
    });
    assert_eq!(desk.verdict(request("k")), "skip known_key");
}

#[test]
fn a_folder_that_has_begun_a_new_log_still_takes_its_own_backup() {
    let (earlier, mut desk) = (Desk::new(), Desk::new());
    earlier.book(request("k"), "ER-1");
    desk.book(request("other"), "ER-2");
    let own = back_up(&desk).with_file_name("earlier.backup");
    fs::copy(back_up(&earlier), &own).unwrap();
    assert!(Path::new(&desk.restore(&own).unwrap().replaced.unwrap()).exists());
    assert_eq!(desk.verdict(request("k")), "skip known_key");
}

#[test]
fn a_copy_that_exports_and_anchors_opens_no_gap_in_the_original() {
    for is_older in [true, false] {
        let (mut desk, anchors) = (Desk::new(), tempfile::tempdir().unwrap());
        desk.call("upkeep.set", json!({"anchor_folder": anchors.path()}));
        let copy = desk.file_backup();
        is_older.then(|| desk.book(request("k"), "ER-1"));
        let engine =
            Engine::open_with_clock(copy.path(), Clock::Manual(desk.clock.clone())).unwrap();
        for name in ["backup.create", "log.checkpoint"] {
            engine.call(&desk.me, name, b"{}").unwrap();
        }
        desk.restart();
        assert_eq!(desk.verdict(request("new")), "execute new_key");
    }
}

#[test]
fn a_copy_that_was_current_when_first_opened_notices_later_work_in_the_original() {
    let mut desk = Desk::new();
    let copy = desk.file_backup();
    let has_gap = |desk: &Desk| {
        let engine =
            Engine::open_with_clock(copy.path(), Clock::Manual(desk.clock.clone())).unwrap();
        !engine.call(&desk.me, "queue.summary", b"{}").unwrap().contains(r#""gap":null"#)
    };
    assert!(!has_gap(&desk));
    back_up(&desk);
    assert!(!has_gap(&desk), "a backup is no work");
    desk.book(request("k"), "ER-1");
    assert!(has_gap(&desk));
}

#[test]
fn a_folder_that_vanished_takes_its_backup_after_a_new_log_has_begun() {
    let (mut desk, elsewhere) = (Desk::new(), tempfile::tempdir().unwrap());
    desk.book(request("k"), "ER-1");
    let backup = elsewhere.path().join("kept");
    desk.engine.back_up(&desk.me, Some(&backup)).unwrap();
    desk.while_closed(|folder| fs::remove_dir_all(folder).unwrap());
    desk.book(request("other"), "ER-2");
    desk.restore(&backup).unwrap();
    assert_eq!(desk.verdict(request("k")), "skip known_key");
}

#[test]
fn a_period_that_was_locked_in_the_gap_stays_locked() {
    let mut desk = Desk::new();
    let backup = back_up(&desk);
    desk.call("rules.set", json!({"locked_through": "2026-11-30"}));
    desk.restore(&backup).unwrap();
    desk.close_gap();
    assert_eq!(desk.verdict(request("k")), "escalated new_key period_locked");
}
