//! Equal bytes are stored once, and each tenant's and case's copy still comes and goes by itself.

use serde_json::{Value, json};

use klaerliste_core::api::commands;
use klaerliste_core::runtime::tasks::Phase;
use model::access::Actor;
use model::{Code, Error};

use super::holds;
use crate::desk::{Desk, escalation, with};
use crate::files::{cii, uploads};

const HER: &str = "Erika Quästorius";

fn her_invoice() -> Vec<u8> {
    cii(380, HER, "E-1", "20261001", "12.00")
}

/// In a new case of the tenant. Returns the attachment's id.
fn attach(desk: &Desk, tenant: &str) -> Value {
    let case = desk.open(with(escalation("k"), json!({"tenant": tenant})));
    let case = desk.send("file.attach", json!({"case_id": case["case_id"]}), vec![her_invoice()]);
    case.unwrap()["attachments"][0]["attachment_id"].clone()
}

fn fetch(desk: &Desk, actor: &Actor, name: &str, id: &Value) -> Result<Vec<u8>, Code> {
    let (request, mut bytes) = (json!({"id": id}).to_string(), Vec::new());
    let command = commands::with_files(name).unwrap();
    let answer =
        desk.engine.transfer(actor, command, (request.as_bytes(), ""), Vec::new(), &mut bytes);
    answer.map(|_| bytes).map_err(|error| error.code)
}

fn erase_in(desk: &Desk, tenant: &str) {
    let request = json!({"tenant": tenant, "terms": [HER]});
    let preview_id = desk.call("erasure.preview", request.clone())["preview_id"].take();
    let more = json!({"preview_id": preview_id, "reason": "Antrag", "despite_retention": true});
    desk.call("erasure.run", with(request, more));
    desk.assert_verifies();
}

fn stored(desk: &Desk) -> i64 {
    desk.sql().query_row("SELECT count(*) FROM documents", [], |row| row.get(0)).unwrap()
}

#[test]
fn a_document_stays_for_those_who_hold_it_and_goes_with_the_last() {
    let desk = Desk::new();
    let [north, south] = ["north", "south"].map(|tenant| attach(&desk, tenant));
    desk.try_import(vec![her_invoice()], json!({"tenant": "west"})).unwrap();
    let attachment = |id| fetch(&desk, &desk.me, "file.attachment", id);
    let original = || fetch(&desk, &desk.me, "file.original", &json!("file-1"));
    assert_eq!(stored(&desk), 1);
    let reviewer = desk.account("nora", "reviewer", Some("north"));
    assert_eq!(fetch(&desk, &reviewer, "file.attachment", &south), Err(Code::NotFound));

    erase_in(&desk, "north");
    assert_eq!(
        [attachment(&north), attachment(&south), original()],
        [Err(Code::NotFound), Ok(her_invoice()), Ok(her_invoice())]
    );
    let bundle = desk.export("bundle", json!({"tenant": "north"}));
    assert!(!holds(&bundle, "uästorius"));

    erase_in(&desk, "west");
    assert_eq!([attachment(&south), original()], [Ok(her_invoice()), Err(Code::NotFound)]);

    erase_in(&desk, "south");
    assert_eq!(stored(&desk), 0);
    assert!(!holds(desk.folder.path(), "uästorius"));
}

#[test]
fn an_erasure_elsewhere_leaves_a_running_import_its_original() {
    let desk = Desk::new();
    attach(&desk, "north");
    // An import reports nothing between staging its originals and its commit, so this stands in for it.
    let stage = |write: &mut store::Write<'_>| {
        store::documents::stage(write.db, &model::hashes::plain(&her_invoice()), &her_invoice())
    };
    desk.engine.0.as_system(stage).unwrap();
    erase_in(&desk, "north");
    assert_eq!(stored(&desk), 1);
}

#[test]
fn a_cancelled_import_takes_no_document_from_a_case() {
    let desk = Desk::new();
    let id = attach(&desk, "north");
    // It has a finding, so that the import reports progress from within its commit.
    let files = uploads(vec![her_invoice(), cii(380, HER, "E 1", "20261001", "12.00")]);
    let imported = desk.engine.import(&desk.me, files, &Default::default(), &mut |it| {
        if it.phase == Phase::Opening { Err(Error::cancelled()) } else { Ok(()) }
    });
    assert_eq!(imported.err().map(|error| error.code), Some(Code::Cancelled));
    assert_eq!(stored(&desk), 1);
    assert_eq!(fetch(&desk, &desk.me, "file.attachment", &id), Ok(her_invoice()));
}
