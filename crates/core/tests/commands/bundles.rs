use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use klaerliste_core::exports::Sink;
use tlog::bundle;
use tlog::findings::{Fault, Verification};
use tlog::merkle::{Frontier, leaf_hash};

use crate::desk::{Desk, HOUR, escalation, invoice, with};

/// A decided and booked case in each of two tenants, with events in between.
fn worked() -> Desk {
    let desk = Desk::new();
    let own = |request, tenant: &str| {
        with(request, json!({"tenant": tenant, "document": {"party": format!("{tenant} GmbH")}}))
    };
    let cases = ["Nord", "Geheim"].map(|tenant| desk.open(own(escalation("k"), tenant)));
    cases.iter().for_each(|case| _ = desk.approve(case));
    ["Nord", "Geheim"].iter().for_each(|tenant| desk.book(own(invoice("k"), tenant), "ER-1"));
    desk
}

fn checkpoint(desk: &Desk) -> String {
    desk.call("log.checkpoint", json!({}))["checkpoint"].as_str().unwrap().to_owned()
}

fn passes(folder: &Path, earlier: Option<&str>) -> bool {
    bundle::verify(folder, earlier).is_ok_and(|result| result.ok)
}

/// Puts each variant in the file's place, and expects every one to be caught.
fn assert_caught(folder: &Path, name: &str, variants: impl Fn(&[u8]) -> Vec<Vec<u8>>) {
    let (path, original) = (folder.join(name), fs::read(folder.join(name)).unwrap());
    let variants = variants(&original);
    assert!(!variants.is_empty());
    for variant in variants {
        fs::write(&path, &variant).unwrap();
        assert!(!passes(folder, None), "{name}: {}", String::from_utf8_lossy(&variant));
    }
    fs::write(&path, original).unwrap();
    assert!(passes(folder, None));
}

fn line_changes(bytes: &[u8]) -> Vec<Vec<u8>> {
    let (lines, mut variants): (Vec<_>, _) =
        (bytes.split_inclusive(|&it| it == b'\n').collect(), Vec::new());
    for place in 0..lines.len() {
        variants.push([&lines[..place], &lines[place + 1..]].concat().concat());
        variants.push([&lines[..=place], &lines[place..]].concat().concat());
        for other in 0..place {
            let mut swapped = lines.clone();
            swapped.swap(place, other);
            variants.push(swapped.concat());
        }
    }
    variants
}

fn byte_changes(bytes: &[u8]) -> Vec<Vec<u8>> {
    let flipped =
        |place: usize| [&bytes[..place], &[bytes[place] ^ 1], &bytes[place + 1..]].concat();
    (0..bytes.len()).flat_map(|place| [flipped(place), bytes[..place].to_vec()]).collect()
}

#[test]
fn every_edit_removal_swap_and_truncation_of_a_small_log_is_caught() {
    let desk = Desk::new();
    desk.approve(&desk.open(escalation("k")));
    let folder = desk.export("bundle", json!({}));
    assert_caught(&folder, "checkpoint", byte_changes);
    for name in ["events.jsonl", "contents.jsonl"] {
        assert_caught(&folder, name, |bytes| [line_changes(bytes), byte_changes(bytes)].concat());
    }
}

#[test]
fn a_changed_reason_beside_the_log_is_named_even_if_it_poses_as_erased_or_moves_into_its_salt() {
    let desk = worked();
    let folder = desk.export("bundle", json!({}));
    let texts = fs::read_to_string(folder.join("contents.jsonl")).unwrap();
    for changed in
        [r#"","text":"anders""#, r#"","text":"anders","erased_in":12"#, r#"6765","text":"prüft""#]
    {
        fs::write(
            folder.join("contents.jsonl"),
            texts.replacen(r#"","text":"geprüft""#, changed, 1),
        )
        .unwrap();
        let Verification { findings, .. } = bundle::verify(&folder, None).unwrap();
        assert_eq!(findings.iter().map(|it| it.fault).collect::<Vec<_>>(), [Fault::ContentAltered]);
        assert!(
            changed.contains("erased")
                || findings[0].message.en.contains("The reason beside event 5 was altered")
        );
    }
}

#[test]
fn an_extract_proves_its_events_and_shows_nothing_of_another_tenant() {
    let desk = worked();
    let earlier = checkpoint(&desk);
    desk.call("case.comment", json!({"case_id": "KL-2", "text": "Geheim"}));
    let of_tenant = desk.export("bundle", json!({"tenant": "Nord"}));
    let auditor = desk.account("ada", "auditor", Some("Nord"));
    let as_auditor = desk.folder.path().join("auditor.zip");
    let request = serde_json::from_value(json!({"format": "bundle"})).unwrap();
    desk.engine
        .export(
            &auditor,
            &request,
            Sink::Stream(&mut fs::File::create(&as_auditor).unwrap()),
            &mut |_, _| Ok(()),
        )
        .unwrap();
    for (path, events) in
        [(&of_tenant, 5), (&desk.export("bundle", json!({"case_id": "KL-1"})), 5), (&as_auditor, 7)]
    {
        let result = bundle::verify(path, Some(&earlier)).unwrap();
        assert_eq!(
            (result.ok, result.events, result.extends, result.extract_of.is_some()),
            (true, events, Some(12), true),
            "{result:?}"
        );
    }
    for file in fs::read_dir(&of_tenant).unwrap() {
        assert!(!fs::read_to_string(file.unwrap().path()).unwrap().contains("Geheim"));
    }
    assert_caught(&of_tenant, "events.jsonl", |bytes| {
        [line_changes(bytes), byte_changes(bytes).into_iter().step_by(97).collect()].concat()
    });
    assert_caught(&of_tenant, "proofs.jsonl", line_changes);

    let events = fs::read_to_string(of_tenant.join("events.jsonl")).unwrap();
    let mut lines: Vec<_> = events.split_inclusive('\n').collect();
    let removed: Value = serde_json::from_str(lines.remove(1)).unwrap();
    fs::write(of_tenant.join("events.jsonl"), lines.concat()).unwrap();
    let findings = bundle::verify(&of_tenant, None).unwrap().findings;
    assert_eq!(findings.iter().map(|it| it.seq).collect::<Vec<_>>(), [removed["seq"].as_i64()]);
}

/// The log as it stood after its first events, as someone with the key would go on from there.
fn forked() -> (Desk, Desk, String) {
    let desk = Desk::new();
    let case = desk.open(escalation("k"));
    let fork = desk.copy();
    desk.decide(&case, "discard", json!({}));
    let kept = checkpoint(&desk);
    (desk, fork, kept)
}

fn finding(desk: &Desk, earlier: &str) -> String {
    let bundle: PathBuf = desk.export("bundle", json!({}));
    assert!(passes(&bundle, None));
    let in_folder = desk.call("log.verify", json!({"checkpoint": earlier}));
    assert_eq!(in_folder["ok"], passes(&bundle, Some(earlier)));
    in_folder["findings"][0]["message"]["en"].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_kept_checkpoint_exposes_a_log_that_was_cut_short_or_rebuilt_with_the_key() {
    let (desk, fork, kept) = forked();
    assert_eq!(finding(&desk, &format!("\u{feff}{}", kept.replace('\n', "\r\n").trim_end())), "");
    let cut = fork.call("log.verify", json!({"checkpoint": kept}));
    assert!(cut["findings"][0]["message"]["en"].as_str().unwrap().contains("cut short"));
    fork.approve(&fork.cases()[0]);
    assert!(finding(&fork, &kept).contains("was rewritten"));
    assert!(finding(&worked(), &kept).contains("does not bear this log's signature"));
    assert!(finding(&desk, &kept.replace("\n4\n", "\n3\n")).contains("signature"));
    assert_eq!(desk.refusal("log.verify", json!({"checkpoint": "x"})).field.unwrap(), "checkpoint");
}

#[test]
fn the_log_never_signs_what_contradicts_its_last_checkpoint() {
    let (_desk, fork, kept) = forked();
    fork.approve(&fork.cases()[0]);
    fork.sql().execute("INSERT INTO checkpoints VALUES (4, 0, ?)", [kept]).unwrap();
    assert!(fork.refusal("log.checkpoint", json!({})).message.en.contains("contradicts"));
    assert_eq!(fork.call("log.verify", json!({}))["findings"][0]["fault"], "checkpoint_mismatch");
}

#[test]
fn checkpoints_are_made_regularly_and_at_each_export_and_reach_both_anchors() {
    let (desk, anchor) = (worked(), tempfile::tempdir().unwrap());
    let anchored = || {
        fs::read_dir(anchor.path())
            .unwrap()
            .filter(|it| it.as_ref().unwrap().path().extension().unwrap() == "checkpoint")
            .count()
    };
    desk.outside.always(503, "");
    let set = desk.call(
        "upkeep.set",
        json!({"anchor_folder": anchor.path(), "anchor_url": "https://notar.example/Geheimpfad"}),
    );
    assert!(set["anchor_secret"].as_str().unwrap().starts_with("whsec_"));
    let status = || desk.call("log.status", json!({}));
    assert_eq!(
        status()["webhook_anchor"]["failure"]["en"],
        "Webhook: an error from the other side (HTTP 503)"
    );
    assert_eq!(
        (anchored(), &desk.call("queue.summary", json!({}))["has_upkeep_trouble"]),
        (1, &json!(true))
    );

    desk.outside.always(204, "");
    let after = |seconds| {
        desk.clock.advance_seconds(seconds);
        desk.work();
        (anchored(), status()["webhook_anchor"]["size"].as_i64())
    };
    assert_eq!(after(HOUR), (1, Some(13)), "a log at rest gets no further one");
    desk.call("case.comment", json!({"case_id": "KL-1", "text": "x"}));
    assert_eq!(after(0), (2, Some(14)));
    desk.call("case.comment", json!({"case_id": "KL-1", "text": "y"}));
    assert_eq!(after(HOUR - 1), (2, Some(14)));
    let log = fs::read_to_string(desk.export("jsonl", json!({}))).unwrap();
    assert_eq!((anchored(), log.contains("Geheimpfad")), (3, false));

    let mut tree = Frontier::default();
    log.lines().for_each(|line| _ = tree.append(leaf_hash(line.as_bytes())));
    let sent: Value = desk.outside.take_seen().pop().unwrap().1;
    assert_eq!(
        tlog::note::Checkpoint::parse(sent["data"]["checkpoint"].as_str().unwrap()).unwrap().root,
        tree.root()
    );
    let admin = desk.account("remote", "admin", None);
    assert!(desk.try_as(&admin, "upkeep.set", &json!({"backup_folder": anchor.path()})).is_err());
}

#[test]
fn an_appended_erasure_cannot_put_other_words_in_a_reason() {
    use model::hashes::salted;
    for (kind, text, is_accepted) in [
        ("data.erased", model::content::ERASED, true),
        ("data.erased", "anders", false),
        ("export.created", model::content::ERASED, false),
    ] {
        let desk = worked().copy();
        let (db, seq) = (desk.sql(), desk.seq() + 1);
        let id: i64 = db
            .query_row("SELECT min(id) FROM contents WHERE body = 'geprüft'", [], |row| row.get(0))
            .unwrap();
        db.execute(
            "UPDATE contents SET seq = ?, salt = zeroblob(16), body = ? WHERE id = ?",
            (seq, text, id),
        )
        .unwrap();
        let erased =
            json!([{"id": id, "kind": "reason", "hash": salted(&[0; 16], text.as_bytes())}]);
        let event = json!({"format": 1, "seq": seq, "at": "1970-01-01T00:00:00.000Z", "type": kind, "actor": "x", "auth": "local", "erased": erased}).to_string();
        let stored: Vec<u8> =
            db.query_row("SELECT frontier FROM head", [], |row| row.get(0)).unwrap();
        let mut tree = Frontier::from_stored(seq - 1, &stored).unwrap();
        db.execute(
            "INSERT INTO events VALUES (?, 0, NULL, 'x', ?, NULL, ?, pack(?))",
            (seq, kind, tree.append(leaf_hash(event.as_bytes())), &event),
        )
        .unwrap();
        db.execute("UPDATE head SET size = ?, frontier = ?", (seq, tree.stored())).unwrap();
        assert_eq!(desk.call("log.verify", json!({}))["ok"], is_accepted);
        assert_eq!(passes(&desk.export("bundle", json!({})), None), is_accepted);
    }
}
