use serde_json::json;

use formats::read::containers;
use formats::read::containers::unpacker::Room;
use model::{Code, limits};

use super::post::*;
use crate::desk::Desk;
use crate::files::ledger;

fn workbook() -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let rows = [["Lieferant", "Datum", "Betrag EUR"], ["Nordlicht", "05.03.2026", "10,50"]];
    workbook.add_worksheet().write_row_matrix(0, 0, rows).unwrap();
    workbook.save_to_buffer().unwrap()
}

#[test]
fn each_file_inside_is_listed_and_a_workbook_stays_whole() {
    let mail = eml("a", "Rechnung", &[("a.xml", &invoice("RE-1")), ("a.xml", &invoice("RE-22"))]);
    let inner = zip(&[("Mappe.xlsx", &workbook()), ("logo.png", PNG)]);
    let archive = zip(&[("März\\Post.eml", &mail), ("alt.zip", &inner), ("leer.zip", &zip(&[]))]);
    let report = import(&Desk::new(), &[("Post.zip", &archive), ("Mappe.zip", &workbook())]);
    assert_eq!(
        listing(&report),
        [
            "Post.zip/März/Post.eml/a.xml 1",
            "Post.zip/März/Post.eml/a.xml (2) 1",
            "Post.zip/alt.zip/Mappe.xlsx 1",
            "Post.zip/alt.zip/logo.png -",
            "Post.zip/leer.zip -",
            "Mappe.zip 0",
        ]
    );
    assert_eq!([&report["files"][4]["upload"], &report["files"][5]["upload"]], [0, 1]);
}

#[test]
fn a_mapping_belongs_to_the_file_at_its_place_in_the_report() {
    let table = |party: &str| format!("Supplier,Date,Amount EUR\n{party},01/02/2026,5.00\n");
    let archive = zip(&[("a.csv", table("Elbe").as_bytes()), ("b.csv", table("Spree").as_bytes())]);
    let options = json!({"mappings": [{"dates": "dmy"}, {"dates": "mdy"}]});
    let report = try_import(&Desk::new(), &[("a.zip", &archive)], options).unwrap();
    let dates = [0, 1].map(|place| report["files"][place]["first_date"].clone());
    assert_eq!(dates, ["2026-02-01", "2026-01-02"]);
}

#[test]
fn a_damaged_file_inside_holds_everything_up_until_it_is_left_out() {
    let (desk, good) = (Desk::new(), invoice("RE-1"));
    let archive = zip(&[("gut.xml", &good), ("halb.xml", &good[..good.len() - 10])]);
    let pile = [("a.zip", &archive[..])];
    let error = try_import(&desk, &pile, json!({})).unwrap_err();
    assert!(error.message.en.starts_with("a.zip/halb.xml: ") && desk.seq() == 1, "{error}");
    let report = try_import(&desk, &pile, json!({"leave_out": ["a.zip/halb.xml"]})).unwrap();
    assert_eq!(listing(&report), ["a.zip/gut.xml 1", "a.zip/halb.xml -"]);
}

#[test]
fn nesting_ends_at_its_limit() {
    let nested = |depth| (0..depth).fold(invoice("RE-1"), |inner, _| zip(&[("a", &inner)]));
    let desk = Desk::new();
    let error = try_import(&desk, &[("a", &nested(limits::NESTED_FILES + 1))], json!({}));
    assert_eq!(error.unwrap_err().code, Code::TooLarge);
    assert_eq!(new_and_cases(&import(&desk, &[("a", &nested(limits::NESTED_FILES))])), (1, 0));
}

#[test]
fn the_limits_of_count_and_size_hold_for_all_levels_together() {
    let inner = zip(&[("a", &[b'a'; 5000]), ("b", &[b'b'; 5000])]);
    let archive = eml("a", "Post", &[("1.zip", &inner), ("2.zip", &inner)]);
    let needed = 2 * inner.len() + 20_000;
    let unpack = |files, bytes| {
        containers::unpack(&archive, Room { files, bytes }, &mut |_| Ok(())).map_err(|it| it.code)
    };
    assert_eq!(unpack(4, needed), Ok(()));
    assert_eq!([unpack(3, needed), unpack(4, needed - 1)], [Err(Code::TooLarge); 2]);
}

#[test]
fn an_archive_with_too_many_files_is_refused_alone_in_a_preview() {
    let names: Vec<_> = (0..limits::FILES_PER_IMPORT).map(|number| number.to_string()).collect();
    let many = zip(&names.iter().map(|name| (&name[..], &b"x"[..])).collect::<Vec<_>>());
    let pile = [("viele.zip", &many[..]), ("gut.zip", &zip(&[("a.xml", &invoice("RE-1"))]))];
    let report = try_import(&Desk::new(), &pile, json!({"dry_run": true})).unwrap();
    assert_eq!(listing(&report), ["viele.zip 0", "gut.zip/a.xml 1"]);
    assert_eq!(report["files"][0]["problem"]["code"], "too_large");
}

#[test]
fn an_export_in_an_archive_is_reconciled() {
    let archive = zip(&[("a.csv", &ledger(&["Elbe;4711;02.03.2026;84,20"])), ("logo.png", PNG)]);
    let report =
        Desk::new().send("file.reconcile", json!({"target": "erp"}), vec![archive]).unwrap();
    assert_eq!((&report["files"][0]["rows"], &report["from"]), (&json!(1), &json!("2026-03-02")));
}
