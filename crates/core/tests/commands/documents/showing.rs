//! A stored document as the page gets it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use model::Code;

use super::printing::{invoice, pdf, printed, text};
use crate::desk::{Desk, escalation};
use crate::files::{self, cii, ubl};

#[test]
fn a_pdf_is_shown_page_by_page_as_pictures() {
    let desk = Desk::new();
    desk.import(pdf(vec![text(&invoice()), text("Unsere Lieferbedingungen")]));
    let page = &desk.call("document.show", json!({"id": "file-1", "page": 2}))["page"];
    assert_eq!((&page["pages"], &page["text"]), (&json!(2), &json!("Unsere Lieferbedingungen")));
    assert!(STANDARD.decode(page["png"].as_str().unwrap()).unwrap().starts_with(b"\x89PNG"));
    for page in [0, 3] {
        let error = desk.refusal("document.show", json!({"id": "file-1", "page": page}));
        assert!(error.message.en.contains("ends with page 2"), "{error:?}");
    }
}

#[test]
fn an_e_invoice_is_shown_by_its_contents_in_either_syntax() {
    let desk = Desk::new();
    let line = r#"<a:InvoiceLine><b:InvoicedQuantity unitCode="HUR">2</b:InvoicedQuantity><a:Item><b:Name>Rat &amp; Tat</b:Name></a:Item></a:InvoiceLine></Invoice>"#;
    let xml = String::from_utf8(ubl("Invoice", "Elbe", "R-1", "2026-11-02", "119.00", "Hansa"));
    desk.import(xml.unwrap().replace("</Invoice>", line).into());
    desk.import(files::pdf("factur-x.xml", cii(381, "Weser", "G-1", "20261103", "5.50")));
    let shown = |id| desk.call("document.show", json!({"id": id}))["invoice"].clone();
    let (first, second) = (shown("file-1"), shown("file-2"));
    let line = &first["lines"][0];
    assert_eq!(
        json!([
            first["seller"]["name"],
            first["buyer"]["name"],
            first["gross"],
            line["name"],
            line["unit"]
        ]),
        json!(["Elbe", "Hansa", "119.00", "Rat & Tat", "HUR"])
    );
    assert_eq!(
        json!([second["number"], second["date"], second["is_credit_note"]]),
        json!(["G-1", "2026-11-03", true])
    );
}

#[test]
fn another_tenant_s_documents_do_not_exist_for_the_caller() {
    let desk = Desk::new();
    desk.import(printed(&invoice()));
    let case = desk.open(escalation("k"));
    desk.send(
        "file.attach",
        json!({"case_id": case["case_id"]}),
        vec![printed("Beleg"), b"MZ".into()],
    )
    .unwrap();
    let stranger = desk.account("Sven", "reviewer", Some("Nord"));
    for id in ["file-1", "attachment-1"] {
        let error = desk.try_as(&stranger, "document.show", &json!({"id": id})).unwrap_err();
        assert_eq!(error.code, Code::NotFound);
    }
    assert_eq!(desk.call("document.show", json!({"id": "attachment-1"}))["page"]["text"], "Beleg");
    assert_eq!(
        desk.refusal("document.show", json!({"id": "attachment-2"})).code,
        Code::UnreadableFile
    );
}
