use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::desk::Desk;

fn text(content: &str) -> String {
    format!(
        r#"<table:table-cell office:value-type="string"><text:p>{content}</text:p></table:table-cell>"#
    )
}

fn blanks(count: u32) -> String {
    format!(r#"<table:table-cell table:number-columns-repeated="{count}"/>"#)
}

fn rows(count: u32, cells: &str) -> String {
    format!(r#"<table:table-row table:number-rows-repeated="{count}">{cells}</table:table-row>"#)
}

fn booking(party: &str) -> String {
    text(party)
        + r#"<table:table-cell office:value-type="date" office:date-value="2026-03-02"><text:p>2. März</text:p></table:table-cell>
             <table:table-cell office:value-type="currency" office:value="84.2"><text:p>84 €</text:p></table:table-cell>"#
}

/// A hidden sheet with a booking, and a visible one with these rows below its header.
fn ods(below: &[String]) -> Vec<u8> {
    let header = rows(1, &["Lieferant", "Datum", "Betrag"].map(text).concat());
    let (hidden, below) = (rows(1, &booking("Alt")), below.concat());
    let content = format!(
        r#"<office:document-content><office:automatic-styles>
        <style:style style:name="off"><style:table-properties table:display="false"/></style:style>
        </office:automatic-styles><office:body><office:spreadsheet>
        <table:table table:name="Alt" table:style-name="off">{header}{hidden}</table:table>
        <table:table table:name="Neu"><table:table-header-rows>{header}</table:table-header-rows>{below}</table:table>
        </office:spreadsheet></office:body></office:document-content>"#
    );
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in
        [("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", &content)]
    {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(part.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn preview(file: Vec<u8>) -> Value {
    Desk::new().try_import(vec![file], json!({"dry_run": true})).unwrap()["files"][0].take()
}

#[test]
fn an_ods_sheet_is_read_however_much_of_it_is_empty() {
    let stray = |column| blanks(column) + &text("x");
    for far_away in [
        vec![rows(899_997, &blanks(100)), rows(1, &stray(99))],
        vec![rows(1_048_573, &blanks(16_384)), rows(1, &stray(16_383))],
        vec![rows(1_048_574, &blanks(16_384))],
        vec![rows(u32::MAX, &blanks(u32::MAX)); 3],
    ] {
        let file = preview(ods(&[vec![rows(1, &booking("Elbe"))], far_away].concat()));
        assert_eq!(
            json!([file["problem"], file["rows"], file["totals"], file["first_date"]]),
            json!([null, 1, {"EUR": "84.20"}, "2026-03-02"])
        );
    }
}

#[test]
fn an_ods_sheet_keeps_its_line_numbers_repeated_rows_and_text() {
    let party = r#"Müller<text:s text:c="2"/>&amp; <text:span>S&#246;hne</text:span><office:annotation><text:p>Notiz</text:p></office:annotation>"#;
    let undated = [text("Elbe"), text("bald"), text("1,00")].concat();
    let file = preview(ods(&[rows(3, &booking(party)), rows(10, &blanks(3)), rows(1, &undated)]));
    assert_eq!(
        json!([file["rows"], file["unreadable"][0]["line"], file["layout"]["samples"][0][0]]),
        json!([3, 15, "Müller  & Söhne"])
    );
}

#[test]
fn an_ods_sheet_that_repeats_past_a_limit_is_refused_with_that_limit() {
    let wide = r#"<table:table-cell table:number-columns-repeated="4000000000" office:value="1"/>"#;
    for (row, cause) in [
        (rows(1_000_000, &booking("Elbe")), "100000 rows that only repeat"),
        (rows(1, wide), "1000 columns"),
    ] {
        let problem = preview(ods(&[row]))["problem"].take();
        assert!(problem["detail"].as_str().unwrap().contains(cause), "{problem}");
    }
}

#[test]
fn an_xlsx_sheet_is_read_with_a_long_shared_text_and_a_cell_in_its_last_corner() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["Datum", "Betrag", "Text"]).unwrap();
    for row in 1..=20 {
        sheet.write_row(row, 0, ["02.03.2026", &format!("{row},00"), &"ä".repeat(32_000)]).unwrap();
    }
    sheet.write(1_048_575, 16_383, "x").unwrap();
    let file = preview(workbook.save_to_buffer().unwrap());
    assert_eq!(json!([file["problem"], file["totals"]]), json!([null, {"EUR": "210.00"}]));
}
