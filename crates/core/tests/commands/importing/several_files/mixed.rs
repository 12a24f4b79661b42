use serde_json::json;

use model::Code;

use super::post::*;
use crate::desk::Desk;
use crate::files::{datev, datev_parties, ledger};

fn stream(name: &str) -> Vec<u8> {
    compound_file(&[(format!("/{name}"), vec![1])])
}

/// Each with the words by which it must be named.
fn no_documents() -> Vec<(Vec<u8>, &'static str)> {
    let office = |part| zip(&[("[Content_Types].xml", b"<a/>"), (part, b"<a/>")]);
    let terms = "Allgemeine Geschäftsbedingungen\n\n§ 1 Geltung\nSie gelten, soweit nichts anderes vereinbart ist.\n\
                 § 2 Zahlung\nBinnen 14 Tagen, ohne Abzug.\nElbe GmbH, Kai 3, 20457 Hamburg\nStand: 01.01.2026\n";
    let pain = r#"<?xml version="1.0"?><p:Document xmlns:p="urn:iso:std:iso:20022:tech:xsd:pain.001.001.09"><p:CstmrCdtTrfInitn/></p:Document>"#;
    vec![
        (PNG.into(), "image (PNG)"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF".into(), "image (JPEG)"),
        (b"<?xml version='1.0'?><svg/>".into(), "image (SVG)"),
        (office("word/document.xml"), "Word"),
        (stream("WordDocument"), "Word"),
        (b"{\\rtf1 Hallo}".into(), "RTF"),
        (office("ppt/presentation.xml"), "PowerPoint"),
        (zip(&[("mimetype", b"application/vnd.oasis.opendocument.text")]), "OpenDocument"),
        (b"<!DOCTYPE html>\n<HTML lang=de><p>Hallo<br>".into(), "HTML page"),
        (pain.into(), "pain.001"),
        (terms.into(), "text without a table"),
        (b"{\"amount\": 1}".into(), "JSON"),
        (b"BEGIN:VCARD\r\nFN:Elbe\r\nEND:VCARD".into(), "vCard"),
        (b"\x30\x80\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02\xa0\x80".into(), "signature"),
        (eml("a", "Gruß", &[]), "mail without an attachment"),
        (ledger(&[]), "no records"),
    ]
}

#[test]
fn what_is_no_document_is_named_by_its_content_and_blocks_nothing() {
    let desk = Desk::new();
    for (number, (bytes, words)) in no_documents().into_iter().enumerate() {
        let file = ("Rechnung.pdf", &bytes[..]);
        let error = try_import(&desk, &[file], json!({})).unwrap_err();
        assert!(
            error.code == Code::UnreadableFile && error.message.en.contains(words),
            "{words}: {error}"
        );
        let preview = try_import(&desk, &[file], json!({"dry_run": true})).unwrap();
        assert_eq!(preview["files"][0]["problem"]["code"], "unreadable_file");

        let report = import(&desk, &[file, ("a.xml", &invoice(&number.to_string()))]);
        assert_eq!(listing(&report), ["Rechnung.pdf -", "a.xml 1"]);
        assert!(report["files"][0]["set_aside"]["en"].as_str().unwrap().contains(words));
    }
    desk.assert_verifies();
}

#[test]
fn what_may_hide_a_document_is_refused_by_its_name() {
    let mut encrypted = zip(&[("a.xml", &invoice("RE-2"))]);
    let directory = encrypted.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    [6, directory + 8].into_iter().for_each(|flags| encrypted[flags] |= 1);
    let desk = Desk::new();
    for (bytes, words) in [
        (encrypted.clone(), "encrypted ZIP"),
        (eml("a", "Post", &[("a.zip", &encrypted)]), "encrypted ZIP"),
        (encrypted[..100].into(), "ZIP archive or workbook is damaged"),
        (b"7z\xbc\xaf\x27\x1c\0\x04".into(), "7z"),
        (stream("EncryptedPackage"), "password"),
        (b"\x30\x80\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x03\xa0\x80".into(), "S/MIME"),
    ] {
        let pile = [("a.xml", &invoice("RE-1")[..]), ("b.dat", &bytes)];
        let error = try_import(&desk, &pile, json!({})).unwrap_err();
        assert!(error.message.en.contains(words) && desk.seq() == 1, "{words}: {error}");
    }
}

#[test]
fn unknown_bytes_block_only_if_their_name_promises_a_document() {
    let (desk, good) = (Desk::new(), ("a.xml", &invoice("RE-1")[..]));
    let bytes = &b"\x01\0\x02\0\0\x03\xff\xfe\0\0"[..];
    assert!(try_import(&desk, &[good, ("b.PDF", bytes)], json!({})).is_err());
    assert_eq!(listing(&import(&desk, &[good, ("b.dwg", bytes)])), ["a.xml 1", "b.dwg -"]);
}

#[test]
fn master_data_comes_with_the_rest_or_not_at_all_and_serves_the_same_import() {
    let desk = Desk::new();
    let known = || desk.call("rules.get", json!({}))["known_parties"].take();
    let parties = datev_parties(&[(70001, "Elbe GmbH"), (70002, "Elbe GmbH")]);
    let rows = ["119,00;H;70001;4900;0203;RE-4711", "119,00;H;70002;4900;0903;RE-4711"];
    let batch = datev(1, "20260101", &rows);
    let pile = [("Stapel.csv", &batch[..]), ("Stamm.csv", &parties), ("kaputt.csv", &[0; 10])];
    assert!(try_import(&desk, &pile, json!({})).is_err());
    let preview = try_import(&desk, &pile[..2], json!({"dry_run": true})).unwrap();
    assert_eq!((known(), desk.seq()), (json!(0), 1));

    let report = import(&desk, &pile[..2]);
    assert_eq!(listing(&report), ["Stapel.csv 2", "Stamm.csv 2"]);
    assert_eq!((new_and_cases(&preview), new_and_cases(&report)), ((4, 1), (4, 1)));
    assert_eq!(desk.case(&report["cases"][0])["records"][0]["document"]["party"], "Elbe GmbH");

    assert!(import(&desk, &pile[1..2])["import_id"].is_null());
    let changed = datev_parties(&[(70001, "Elbe GmbH"), (70003, "Spree")]);
    assert_eq!(
        (listing(&import(&desk, &[("Neu", &changed)])), known()),
        (vec!["Neu 1".into()], json!(3))
    );
    desk.assert_verifies();
}
