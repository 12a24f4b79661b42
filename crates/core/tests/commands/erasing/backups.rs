use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{erase, holds, request};
use crate::desk::{Desk, HOUR, invoice, with};

const HER: &str = "Erika Quästorius";

fn book_hers(desk: &Desk, tenant: &str) {
    desk.book(with(invoice("hers"), json!({"tenant": tenant, "document": {"party": HER}})), "1");
}

fn back_up(desk: &Desk) -> PathBuf {
    desk.call("backup.create", json!({}))["path"].as_str().unwrap().into()
}

fn backups_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect()
}

fn preview(desk: &Desk) -> Value {
    desk.call("erasure.preview", json!({"terms": [HER]}))
}

fn trouble(desk: &Desk) -> Value {
    desk.call("log.status", json!({}))["compaction"]["failure"].clone()
}

#[test]
fn every_kind_of_own_backup_that_holds_her_gives_way_to_a_fresh_one_that_restores() {
    let (mut desk, [former, chosen]) =
        (Desk::new(), [(); 2].map(|()| tempfile::tempdir().unwrap()));
    let (own, before_her) = (desk.folder.path().join("backups"), back_up(&desk));
    book_hers(&desk, "default");
    let by_hand = back_up(&desk);
    desk.restore(&by_hand).unwrap();
    desk.call("gap.close", json!({"reason": "geprüft"}));
    fs::copy(&by_hand, own.join("format-6-9.backup")).unwrap();
    fs::write(own.join("replaced-1.backup"), "damaged").unwrap();
    fs::write(own.join("replaced-1.backup-wal"), format!("\0\0{HER}\0")).unwrap();
    fs::create_dir(own.join(".migration-x.part")).unwrap();
    fs::copy(&by_hand, own.join(".migration-x.part/klaerliste.db")).unwrap();
    for folder in [&former, &chosen] {
        desk.call("upkeep.set", json!({"backup_folder": folder.path()}));
        desk.clock.advance_seconds(25 * HOUR);
        desk.work();
    }
    desk.engine.back_up(&desk.me, Some(&chosen.path().join("Monatsende.backup"))).unwrap();
    let (other, elsewhere) = (Desk::new(), former.path().join("other.backup"));
    other.book(with(invoice("k"), json!({"payload": "Erika Quaestorius"})), "1");
    other.engine.back_up(&other.me, Some(&elsewhere)).unwrap();

    assert_eq!(preview(&desk)["backups"].as_array().unwrap().len(), 7);
    assert!(by_hand.exists(), "a preview removes nothing");
    assert_eq!(erase(&desk, json!([HER]))["compaction_failure"], Value::Null);
    for folder in [desk.folder.path(), former.path(), chosen.path()] {
        assert!(!holds(folder, "Quästorius"), "{folder:?}");
    }
    assert_eq!([backups_in(&own), backups_in(former.path())], [[before_her], [elsewhere]]);
    let [fresh] = &backups_in(chosen.path())[..] else { panic!("not one fresh backup") };
    assert_eq!(desk.restore(fresh).unwrap().losses.unwrap().erasures, 0);
}

#[test]
fn no_backup_goes_until_a_fresh_one_exists_and_that_is_tried_again_after_a_restart() {
    let (mut desk, drive) = (Desk::new(), tempfile::tempdir().unwrap());
    let (chosen, away) = (drive.path().join("chosen"), drive.path().join("away"));
    book_hers(&desk, "default");
    let local = back_up(&desk);
    fs::create_dir(&chosen).unwrap();
    desk.call("upkeep.set", json!({"backup_folder": chosen}));
    let remote = back_up(&desk);
    fs::rename(&chosen, &away).unwrap();

    assert_eq!(preview(&desk)["is_backup_folder_unreadable"], true);
    let failure = erase(&desk, json!([HER]))["compaction_failure"].clone();
    assert!(failure["en"].as_str().unwrap().starts_with("The data is erased, but"), "{failure}");
    assert_eq!(
        (trouble(&desk), &preview(&desk)["compaction_failure"]),
        (failure.clone(), &failure)
    );
    assert!(local.exists());

    fs::rename(&away, &chosen).unwrap();
    desk.restart();
    desk.clock.advance_seconds(300);
    desk.work();
    assert_eq!((trouble(&desk), local.exists(), remote.exists()), (Value::Null, false, false));
    assert_eq!(backups_in(&chosen).len(), 1);
    assert!(!holds(desk.folder.path(), "Quästorius") && !holds(&chosen, "Quästorius"));
}

#[test]
fn the_last_good_backup_stays_while_the_data_fails_verification() {
    let desk = Desk::new();
    book_hers(&desk, "default");
    let good = back_up(&desk);
    fs::write(desk.folder.path().join("tampered"), "").unwrap();
    desk.sql().execute("UPDATE contents SET body = 'x' WHERE body = 'evt_1'", []).unwrap();
    assert!(erase(&desk, json!([HER]))["compaction_failure"].is_object());
    assert_eq!(backups_in(good.parent().unwrap()), [good]);
}

#[test]
fn someone_whom_only_a_backup_still_holds_can_be_erased() {
    let (desk, aside) = (Desk::new(), tempfile::tempdir().unwrap());
    book_hers(&desk, "default");
    let old = back_up(&desk);
    fs::copy(&old, aside.path().join("copy")).unwrap();
    erase(&desk, json!([HER]));
    fs::copy(aside.path().join("copy"), &old).unwrap();

    let shown = preview(&desk);
    assert_eq!((&shown["counts"], shown["backups"].as_array().unwrap().len()), (&json!([]), 1));
    let for_another = with(request(&desk, json!(["Max Muster"])), json!({"terms": [HER]}));
    assert_eq!(desk.refusal("erasure.run", for_another).field.unwrap(), "preview_id");
    erase(&desk, json!([HER]));
    assert!(!holds(desk.folder.path(), "Quästorius"));
}

#[test]
fn one_tenants_administrator_clears_backups_and_learns_nothing_of_other_tenants() {
    let desk = Desk::new();
    book_hers(&desk, "a");
    let (old, admins) = (back_up(&desk), ["a", "b"].map(|it| desk.account(it, "admin", Some(it))));
    let [own, other] = [0, 1]
        .map(|it| desk.try_as(&admins[it], "erasure.preview", &json!({"terms": [HER]})).unwrap());
    assert_eq!(other["backups"], json!([]));
    let asked = with(request(&desk, json!([HER])), json!({"preview_id": own["preview_id"]}));
    desk.try_as(&admins[0], "erasure.run", &asked).unwrap();
    assert!(!old.exists() && !holds(desk.folder.path(), "Quästorius"));
}
