//! Merged cells, the 1904 epoch, hidden sheets and Excel 2003 XML.

use std::io::{Cursor, Read, Write};

use rust_xlsxwriter::{Format, Workbook};
use zip::write::SimpleFileOptions;

use super::{fates, outline, records, try_read};

fn archive<'n>(parts: impl IntoIterator<Item = (&'n str, String)>) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, part) in parts {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(part.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// One supplier over three rows, of which the last two share one amount, and a hidden sheet.
fn xlsx() -> Vec<u8> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["Lieferant", "Datum", "Betrag"]).unwrap();
    sheet.merge_range(1, 0, 3, 0, "Elbe", &Format::new()).unwrap();
    sheet.merge_range(2, 2, 3, 2, "7,00", &Format::new()).unwrap();
    sheet.write_column(1, 1, [46083, 46084, 46084]).unwrap().write(1, 2, 5).unwrap();
    workbook
        .add_worksheet()
        .set_name("Vorjahr")
        .unwrap()
        .set_hidden(true)
        .write(0, 0, "Datum")
        .unwrap();
    workbook.save_to_buffer().unwrap()
}

/// The same sheets as [`xlsx`] has.
pub fn excel_2003(options: &str) -> String {
    let cell = |more: &str, kind: &str, data: &str| {
        format!(r#"<Cell {more}><Data ss:Type="{kind}">{data}</Data></Cell>"#)
    };
    let header = ["Lieferant", "Datum", "Betrag"].map(|it| cell("", "String", it)).concat();
    let first = cell(r#"ss:MergeDown="2""#, "String", "<B>El</B>be")
        + &cell("", "Number", "46083")
        + &cell("", "Number", "5");
    let third = cell(r#"ss:Index="2""#, "DateTime", "2026-03-03T00:00:00.000");
    let second = third.clone() + &cell(r#"ss:MergeDown="1""#, "Number", "7");
    format!(
        r#"<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet">
        <ExcelWorkbook xmlns="urn:schemas-microsoft-com:office:excel">{options}</ExcelWorkbook>
        <Worksheet ss:Name="Neu"><Table><Row>{header}</Row><Row>{first}</Row><Row>{second}</Row><Row>{third}</Row></Table></Worksheet>
        <Worksheet ss:Name="Vorjahr"><Table><Row>{header}</Row></Table>
        <WorksheetOptions xmlns="urn:schemas-microsoft-com:office:excel"><Visible>SheetHidden</Visible></WorksheetOptions></Worksheet></Workbook>"#
    )
}

/// The same once more.
fn ods() -> Vec<u8> {
    let cell = |text: &str, rows: u32| {
        format!(
            r#"<table:table-cell office:string-value="{text}" table:number-rows-spanned="{rows}"/>"#
        )
    };
    let covered = || "<table:covered-table-cell/>".to_owned();
    let rows = [
        ["Lieferant", "Datum", "Betrag"].map(|it| cell(it, 1)),
        [cell("Elbe", 3), cell("2.3.26", 1), cell("5", 1)],
        [covered(), cell("3.3.26", 1), cell("7", 2)],
        [covered(), cell("3.3.26", 1), covered()],
    ]
    .map(|cells| format!("<table:table-row>{}</table:table-row>", cells.concat()))
    .concat();
    let content = format!(
        r#"<office:document-content><style:style style:name="off"><style:table-properties table:display="false"/></style:style>
        <office:spreadsheet><table:table table:name="Neu">{rows}</table:table>
        <table:table table:name="Vorjahr" table:style-name="off"/></office:spreadsheet></office:document-content>"#
    );
    archive([
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet".to_owned()),
        ("content.xml", content),
    ])
}

#[test]
fn a_merged_party_counts_for_each_row_and_a_merged_amount_once() {
    for file in [xlsx(), ods(), excel_2003("").into()] {
        assert_eq!(fates(&file), "heading 5.00 7.00 note");
        assert!(records(&file).iter().all(|entry| entry.party.name == "Elbe"));
        assert_eq!(outline(&file), "2 2026-03-02 5.00, 3 2026-03-03 7.00");
    }
}

#[test]
fn hidden_sheets_are_named() {
    for file in [xlsx(), ods(), excel_2003("").into()] {
        assert_eq!(try_read(file).unwrap().hidden_sheets, ["Vorjahr"]);
    }
}

#[test]
fn day_numbers_count_from_1904_where_the_workbook_says_so() {
    let mut source = zip::ZipArchive::new(Cursor::new(xlsx())).unwrap();
    let names = [
        "[Content_Types].xml",
        "_rels/.rels",
        "xl/workbook.xml",
        "xl/_rels/workbook.xml.rels",
        "xl/sharedStrings.xml",
        "xl/worksheets/sheet1.xml",
        "xl/worksheets/sheet2.xml",
    ];
    let from_a_mac = archive(names.map(|name| {
        let mut part = String::new();
        source.by_name(name).unwrap().read_to_string(&mut part).unwrap();
        (name, part.replace("<workbookPr ", r#"<workbookPr date1904="1" "#))
    }));
    for file in [from_a_mac, excel_2003("<Date1904/>").into()] {
        assert_eq!(records(file)[0].date.unwrap().to_string(), "2030-03-03");
    }
}
