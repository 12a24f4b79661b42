//! Credentials and the signing key are in no backup.

use std::fs;
use std::path::{Path, PathBuf};

use hmac::{Hmac, KeyInit, Mac};
use serde_json::{Value, json};

use tlog::bundle;
use tlog::note::{Checkpoint, PrivateKey};

use crate::desk::{Desk, escalation, with};
use crate::readback::erp;
use crate::restoring::{back_up, request};

const SECRET: &str = "streng-geheim";

fn reveals(path: &Path, text: &str) -> bool {
    fs::read(path).unwrap().windows(text.len()).any(|bytes| bytes == text.as_bytes())
}

fn backups(desk: &Desk) -> Vec<PathBuf> {
    let files = fs::read_dir(desk.folder.path().join("backups")).unwrap();
    files.map(|file| file.unwrap().path()).collect()
}

fn target() -> Value {
    with(erp(json!({})), json!({"auth": {"scheme": "bearer", "secret": SECRET}}))
}

fn receiver() -> Value {
    json!({"name": "flows", "mode": "webhook", "url": format!("http://flows.example/{SECRET}")})
}

/// Returns the signing secrets.
fn connect(desk: &Desk) -> [Value; 2] {
    desk.call("target.set", target());
    desk.call(
        "receiver.set",
        json!({"name": "calls", "mode": "callback", "url": "http://calls.example/"}),
    );
    desk.open(with(
        escalation("k"),
        json!({"callback_url": format!("http://calls.example/{SECRET}")}),
    ));
    let anchor = json!({"anchor_url": format!("http://anchor.example/{SECRET}")});
    [
        desk.call("receiver.set", receiver())["secret"].clone(),
        desk.call("upkeep.set", anchor)["anchor_secret"].clone(),
    ]
}

/// The key that whoever reads this database can make, as format 6 signed with it.
fn key_from_backup(backup: &Path, origin: &str) -> PrivateKey {
    let db = rusqlite::Connection::open(backup).unwrap();
    let secret: Vec<u8> = db.query_row("SELECT bytes FROM secret", [], |row| row.get(0)).unwrap();
    let mut mac = Hmac::<sha2::Sha256>::new_from_slice(&secret).unwrap();
    mac.update(&[&11_u64.to_be_bytes()[..], b"signing key"].concat());
    PrivateKey::new(origin, &mac.finalize().into_bytes().into())
}

fn verify_against(desk: &Desk, checkpoint: &str) -> [(bool, bool); 2] {
    let own = desk.call("log.verify", json!({"checkpoint": checkpoint}));
    let bundle = bundle::verify(&desk.export("bundle", json!({})), Some(checkpoint)).unwrap();
    [(own["ok"] == true, own["earlier_key"].is_string()), (bundle.ok, bundle.earlier_key.is_some())]
}

fn checkpoint(desk: &Desk) -> String {
    desk.call("log.checkpoint", json!({}))["checkpoint"].as_str().unwrap().to_owned()
}

fn forged_checkpoint(desk: &Desk) -> String {
    let (backup, genuine) = (back_up(desk), checkpoint(desk));
    let Checkpoint { origin, size, root } = Checkpoint::parse(&genuine).unwrap();
    key_from_backup(&backup, &origin).sign(size, &root)
}

#[test]
fn a_backup_reveals_no_credential_and_signs_no_checkpoint() {
    let mut desk = Desk::new();
    let secrets = connect(&desk);
    assert_eq!(verify_against(&desk, &forged_checkpoint(&desk)), [(false, false); 2]);
    let restored = desk.restore(&back_up(&desk)).unwrap();
    assert_eq!(restored.missing_secrets, [], "the key has stayed in the folder");
    assert_eq!(backups(&desk).len(), 3);
    for secret in [SECRET, secrets[0].as_str().unwrap(), secrets[1].as_str().unwrap()] {
        assert!(!backups(&desk).iter().any(|backup| reveals(backup, secret)), "{secret}");
    }
}

#[test]
fn a_restore_elsewhere_names_what_to_enter_again_and_keeps_earlier_checkpoints() {
    let (first, mut desk) = (Desk::new(), Desk::new());
    connect(&first);
    let earlier = checkpoint(&first);
    let restored = desk.restore(&back_up(&first)).unwrap();
    let names = |missing: Value| {
        missing
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("{} {}", it["of"], it["name"]))
            .collect::<Vec<_>>()
    };
    let expected = [
        r#""target" "erp""#,
        r#""receiver" "calls""#,
        r#""receiver" "flows""#,
        r#""anchor_webhook" null"#,
    ];
    assert_eq!(names(json!(restored.missing_secrets)), expected);
    assert_eq!(names(desk.call("upkeep.get", json!({}))["missing_secrets"].clone()), expected);
    assert_eq!(verify_against(&desk, &earlier), [(true, true); 2]);
    assert_eq!(verify_against(&desk, &checkpoint(&desk)), [(true, false); 2]);
    assert_eq!(desk.verdict(request("new")), "escalated first_check target_conflict");

    desk.call("gap.close", json!({"reason": "abgeglichen"}));
    desk.work();
    assert_eq!(desk.outside.take_seen(), []);
    desk.call("target.set", target());
    desk.call("receiver.remove", json!({"name": "calls"}));
    assert!(desk.call("receiver.set", receiver())["secret"].is_string());
    desk.call("upkeep.set", json!({"anchor_url": ""}));
    assert_eq!(desk.call("upkeep.get", json!({}))["missing_secrets"], json!([]));
    desk.outside.always(200, "");
    desk.pass(2);
    assert!(desk.outside.take_seen().iter().any(|(url, _)| url.ends_with(SECRET)));
}

#[test]
fn someone_with_only_a_bundle_cannot_bring_in_a_key_of_their_own() {
    let (first, mut desk) = (Desk::new(), Desk::new());
    let earlier = checkpoint(&first);
    desk.restore(&back_up(&first)).unwrap();
    let folder = desk.export("bundle", json!({}));
    let Checkpoint { origin, size, root } =
        Checkpoint::parse(&fs::read_to_string(folder.join("checkpoint")).unwrap()).unwrap();
    let own = PrivateKey::new(&origin, &[7; 32]);
    fs::write(folder.join("checkpoint"), own.sign(size, &root)).unwrap();
    fs::write(folder.join("public-key"), own.public.to_string()).unwrap();
    assert!(!bundle::verify(&folder, Some(&earlier)).unwrap().ok);

    let path = folder.join("earlier-keys.json");
    let keys = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let handover = own.sign_line(&format!("klaerliste signing key {}", own.public.bare()));
    fs::write(
        path,
        with(keys, json!({"recovery_key": own.public.bare(), "handover": handover})).to_string(),
    )
    .unwrap();
    assert!(!bundle::verify(&folder, Some(&earlier)).unwrap().ok);
}

#[test]
fn a_folder_of_format_6_and_its_backups_lose_their_readable_credentials() {
    let fixture =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/formats/6-connected");
    let mut desk = Desk::new();
    desk.folder = tempfile::tempdir().unwrap();
    fs::create_dir(desk.folder.path().join("backups")).unwrap();
    for name in ["klaerliste.db", "backups/by-hand.backup"] {
        fs::copy(fixture.join("klaerliste.db"), desk.folder.path().join(name)).unwrap();
    }
    assert!(reveals(&backups(&desk)[0], SECRET));
    desk.restart();
    desk.engine.fold_wal().unwrap();
    let files = [backups(&desk), vec![desk.folder.path().join("klaerliste.db")]].concat();
    assert_eq!(files.iter().map(|file| reveals(file, SECRET)).collect::<Vec<_>>(), [false; 3]);

    let earlier = fs::read_to_string(fixture.join("checkpoint")).unwrap();
    assert_eq!(verify_against(&desk, &earlier), [(true, true); 2]);
    assert_eq!(verify_against(&desk, &forged_checkpoint(&desk)), [(false, false); 2]);
    for backup in [None, Some(&files[0]), Some(&files[1])] {
        backup.inspect(|backup| assert_eq!(desk.restore(backup).unwrap().missing_secrets, []));
        let lookup_url = &desk.call("target.list", json!({}))["targets"][0]["lookup_url"];
        assert!(lookup_url.as_str().unwrap().contains(SECRET));
    }
}
