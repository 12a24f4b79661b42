use std::io::Write;

use serde_json::{Value, json};

use model::Code;
use model::content::ERASED;

use super::{erase, furnished, holds, request};
use crate::desk::{Desk, escalation, invoice, with};

const HER: &str = "Erika Quästorius";

fn out_of_reach(erasure: &Value) -> String {
    erasure["out_of_reach"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["en"].as_str().unwrap())
        .collect()
}

#[test]
fn a_callback_url_goes_once_its_case_is_finished_and_an_address_in_use_is_named() {
    let desk = Desk::new();
    desk.call(
        "receiver.set",
        json!({"name": "n8n", "mode": "callback", "url": "https://flows.example/"}),
    );
    let url = "https://flows.example/resume?for=Erika%20Qu%C3%A4storius";
    let case = desk.open(with(escalation("k"), json!({"callback_url": url})));
    desk.call("backup.create", json!({}));
    assert_eq!(desk.refusal("erasure.run", request(&desk, json!([HER]))).code, Code::WrongStatus);
    desk.decide(&case, "discard", json!({}));
    let page = "https://erp.example/erika-quaestorius/{target_id}";
    desk.call("target.set", json!({"name": "erp", "record_url": page}));

    let erasure = erase(&desk, json!([HER]));
    assert_eq!(erasure["counts"], json!([{"what": "callbacks", "count": 1}]));
    assert_eq!(erasure["backups"].as_array().unwrap().len(), 1);
    assert!(out_of_reach(&erasure).contains("target “erp”"));
    assert_eq!(desk.call("target.list", json!({}))["targets"][0]["record_url"], page);
    desk.work();
    assert_eq!(
        desk.call("delivery.list", json!({}))["deliveries"][0]["failure"]["trouble"],
        "removed"
    );

    desk.call("target.set", json!({"name": "erp"}));
    assert!(!out_of_reach(&erase(&desk, json!([HER]))).contains("target “erp”"));
    assert!(!holds(desk.folder.path(), "quaestorius"));
}

#[test]
fn a_column_mapping_that_names_her_is_forgotten() {
    let desk = Desk::new();
    let table = |row: &str| format!("Kreditor;Datum;Betrag EUR;Notiz {HER}\n{row}\n").into_bytes();
    let options = json!({"mappings": [{"columns": {"text": format!("Notiz {HER}")}}]});
    desk.send("file.import", options, vec![table("Elbe KG;22.10.2026;5,00;Papier")]).unwrap();
    erase(&desk, json!([HER]));
    assert!(!holds(desk.folder.path(), "Quästorius"));
    assert_eq!(desk.import(table("Elbe KG;23.10.2026;6,00;Toner"))["files"][0]["new"], 1);
}

#[test]
fn office_files_and_pdfs_are_searched_and_scans_are_listed() {
    let source = Desk::new();
    source.open(with(escalation("k"), json!({"document": {"party": HER}})));
    let pdf = std::fs::read(source.export("pdf", json!({"case_id": "KL-1"}))).unwrap();
    let mut word = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    word.start_file("word/document.xml", zip::write::SimpleFileOptions::default()).unwrap();
    word.write_all("<t>Erika Quäs</t><t>torius</t>".as_bytes()).unwrap();
    let utf16 = "\u{feff}Erika Quästorius".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = vec![pdf, word.finish().unwrap().into_inner(), utf16, b"\x89PNG\0\0".to_vec()];

    let desk = Desk::new();
    let case = desk.open(escalation("k"));
    desk.send("file.attach", json!({"case_id": case["case_id"]}), files).unwrap();
    assert!(out_of_reach(&erase(&desk, json!([HER]))).contains("stay in KL-1"));
    let left = desk.case(&case)["attachments"].clone();
    assert_eq!((left.as_array().unwrap().len(), &left[0]["size"]), (1, &json!(6)));
}

#[test]
fn a_case_file_made_afterwards_does_not_name_her() {
    let desk = Desk::new();
    let question = "Ist das Erika Beispiels Rechnung?";
    desk.decide(
        &desk.open(with(escalation("k"), json!({"question": question}))),
        "discard",
        json!({}),
    );
    let case_file = || {
        let pdf = lopdf::Document::load(desk.export("pdf", json!({"case_id": "KL-1"}))).unwrap();
        pdf.extract_text(&Vec::from_iter(pdf.get_pages().into_keys())).unwrap()
    };
    assert!(case_file().contains("Beispiels"));
    erase(&desk, json!(["Erika Beispiel"]));
    assert!(!case_file().contains("Beispiels"));
}

#[test]
fn a_document_that_one_erasure_has_touched_is_erased_in_full_by_the_next() {
    let desk = Desk::new();
    let more =
        json!({"document": {"party": HER, "reference": "Max Muster"}, "payload": "Fliederweg"});
    desk.book(with(invoice("k"), more), "1");
    erase(&desk, json!(["Max Muster"]));
    erase(&desk, json!([HER]));
    assert!(!holds(desk.folder.path(), "Fliederweg"));
}

#[test]
fn rows_that_a_cut_off_import_left_behind_go_too() {
    let desk = Desk::new();
    let fields =
        json!(["EUR", "booking", "plain", [HER, "", "", "", "", "", "", "", "", ""], null]);
    let db = desk.sql();
    db.execute("INSERT INTO staging VALUES (1)", []).unwrap();
    let sql = "INSERT INTO entries VALUES (1, 1, 1, 2, NULL, NULL, 0, 0, 0, 0, 100, ?)";
    db.execute(sql, [fields.to_string()]).unwrap();
    assert_eq!(erase(&desk, json!([HER]))["counts"], json!([{"what": "rows", "count": 1}]));
    assert!(!holds(desk.folder.path(), "Quästorius") && !holds(desk.folder.path(), ERASED));
}

#[test]
fn altered_data_is_refused_even_where_its_stored_hash_was_altered_to_fit() {
    use sha2::{Digest, Sha256};
    let original = furnished();
    let forged = |desk: &Desk| {
        let db = desk.sql();
        db.execute("UPDATE parties SET iban = 'DE00' WHERE number = '70002'", []).unwrap();
        let sql = "SELECT (SELECT body FROM contents WHERE id = (SELECT salt FROM party_lists)) ||
            json_group_array(json_object('name', name, 'number', number, 'vat_id', vat_id, 'iban', iban))
            FROM (SELECT * FROM parties ORDER BY number)";
        let hashed: String = db.query_row(sql, [], |row| row.get(0)).unwrap();
        format!("UPDATE party_lists SET parties_hash = '{}'", hex::encode(Sha256::digest(hashed)))
    };
    let alterations: [&dyn Fn(&Desk) -> String; 4] = [
        &forged,
        &|_| "UPDATE parties SET iban = 'DE00' WHERE number = '70002'".into(),
        &|_| {
            "UPDATE documents SET bytes = x'00' WHERE sha256 IN (SELECT sha256 FROM attachments)"
                .into()
        },
        &|_| {
            "UPDATE documents SET bytes = x'00' WHERE sha256 IN (SELECT sha256 FROM import_files)"
                .into()
        },
    ];
    for alteration in alterations {
        let desk = original.copy();
        desk.sql().execute(&alteration(&desk), []).unwrap();
        assert_eq!(desk.refusal("erasure.run", request(&desk, json!([HER]))).code, Code::Corrupt);
        assert_eq!(desk.call("log.verify", json!({}))["ok"], false);
    }
}
