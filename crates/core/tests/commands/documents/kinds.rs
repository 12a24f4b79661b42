//! Copies, reminders, scans and what is no invoice, and the answers that a person gives.

use serde_json::json;

use formats::read;
use formats::read::reading::Hints;
use model::Code;
use model::detail::{Detail, Mark};
use model::file_format::FileFormat;

use super::printing::{HEAD, SUMS, invoice, letter, pdf, picture, printed, raw, text};
use super::{ELBE, outline, reading};
use crate::desk::Desk;

#[test]
fn a_copy_a_reminder_and_a_pro_forma_are_marked() {
    let stamp = raw("BT /F 60 Tf 0.7 0.7 -0.7 0.7 200 300 Tm (KOPIE) Tj ET");
    let dunning = "Unsere Rechnung RE-2026-17 vom 02.11.2026 ist noch offen.\nDatum: 01.12.2026";
    let fees = "Rechnungsbetrag|1.190,00 €\nMahngebühr|5,00 €\nZu zahlen|1.195,00 €";
    let files = [
        (printed(&letter("Rechnungskopie", HEAD, SUMS)), Mark::Copy),
        (printed(&letter("Rechnung (Duplikat)", HEAD, SUMS)), Mark::Copy),
        (pdf(vec![[text(&invoice()), stamp].concat()]), Mark::Copy),
        (printed(&letter("2. Mahnung", dunning, fees)), Mark::Reminder),
        (printed(&letter("Pro-forma-Rechnung", HEAD, SUMS)), Mark::ProForma),
    ];
    for (file, mark) in files {
        let reading = reading(&file);
        assert_eq!(outline(&reading), ELBE.replace("invoice", mark.code()));
        assert!(reading.entries[0].has_mark(mark));
        assert_eq!(reading.entries[0].party.iban, "DE89370400440532013000");
    }
}

#[test]
fn such_words_among_an_invoice_s_lines_mark_nothing() {
    let sums = format!(
        "Kopie|10|0,10 €|1,00 €\nGutschrift|||-1,00 €\n{SUMS}\nMahnung erfolgt nach 30 Tagen."
    );
    let reading = reading(&printed(&letter("Rechnung", &format!("{HEAD}\nAngebot 77"), &sums)));
    assert_eq!(outline(&reading), ELBE);
    assert_eq!(reading.entries[0].details, []);
}

#[test]
fn a_credit_note_is_negative_and_names_its_invoice() {
    let head = "Gutschrift Nr. G-4 vom 09.11.2026\nzur Rechnung RE-2026-17 vom 02.11.2026";
    let entry = reading(&printed(&letter("Gutschrift", head, SUMS))).entries.remove(0);
    assert_eq!((entry.money.minor, &*entry.reference), (-119_000, "G-4"));
    assert_eq!(entry.date.unwrap().to_string(), "2026-11-09");
    assert_eq!(entry.detail(Detail::PrecedingReference), Some("RE-2026-17"));
}

#[test]
fn the_date_of_a_paper_that_a_sentence_mentions_is_not_the_letter_s() {
    for mention in ["against our invoice 22855", "for your order 4711", "under contract no. 12/7"] {
        let head = format!(
            "20 July 2026\n\nCredit note no. CN-48\n\nWe credit you {mention} dated 28 June 2026 as follows:"
        );
        let entry = reading(&printed(&letter("Credit note", &head, SUMS))).entries.remove(0);
        assert_eq!(entry.date.unwrap().to_string(), "2026-07-20", "{mention}");
    }
}

#[test]
fn terms_and_quotes_are_no_documents_but_an_invoice_in_another_language_is_asked_about() {
    let terms = "# Allgemeine Geschäftsbedingungen\nJede Rechnung ist binnen 14 Tagen zu zahlen.
        Für jede Mahnung berechnen wir 5,00 €.";
    for rows in [terms, &letter("Angebot Nr. 77", "Datum: 02.11.2026", SUMS)] {
        let error = read::read(&printed(rows), &Hints::default()).unwrap_err();
        assert_eq!(error.code, Code::NoDocument, "{rows}");
    }
    let finnish = letter("Lasku", "Laskun numero 17", "Maksettava|1.190,00 €");
    assert_eq!(reading(&printed(&finnish)).questions[0].topic, "invoice.kind");
}

#[test]
fn two_invoices_in_one_file_are_not_read_as_one() {
    let reading = reading(&pdf(vec![text(&invoice()), text(&invoice().replace("-17", "-18"))]));
    assert!(reading.entries.is_empty());
    assert!(reading.warnings[0].en.contains("several invoices"));
}

#[test]
fn what_a_scanner_has_guessed_is_proposed_but_not_taken() {
    let reading = reading(&pdf(vec![[picture(), raw("3 Tr"), text(&invoice())].concat()]));
    assert_eq!((reading.format, reading.entries.len()), (FileFormat::Scan, 0));
    assert_eq!(outline(&reading), ELBE);
}

#[test]
fn a_scan_is_kept_once_and_counts_when_it_is_filled_in() {
    let (desk, scan) = (Desk::new(), pdf(vec![picture()]));
    let originals = || {
        desk.sql()
            .query_row("SELECT count(*) FROM documents", [], |row| row.get::<_, i64>(0))
            .unwrap()
    };
    for _ in 0..2 {
        assert_eq!(desk.import(scan.clone())["files"][0]["format"], "scan");
        assert_eq!(originals(), 1);
    }
    desk.import(printed(&invoice()));
    let fields = json!({"party": "Elbe Papier", "reference": "RE-2026-17", "date": "2026-11-02", "amount": "1190.00", "currency": "EUR"});
    let report =
        desk.try_import(vec![scan], json!({"mappings": [{"invoice": {"fields": fields}}]}));
    assert_eq!(report.unwrap()["cases"].as_array().unwrap().len(), 1);
}

#[test]
fn a_missing_field_refuses_the_file_until_it_is_given_for_that_very_file() {
    let (desk, file) = (Desk::new(), printed(&letter("Rechnung", "Rechnungsnummer: 17", SUMS)));
    let answered =
        |answer| desk.try_import(vec![file.clone()], json!({"mappings": [{"invoice": answer}]}));
    let refusals = [
        (json!({}), "Invoice date: could not be read"),
        (json!({"sha256": "another", "fields": {"date": "2026-11-02"}}), "could not be read"),
        (json!({"fields": {"date": "2026-13-02"}}), "2026-13-02"),
        (json!({"fields": {"date": "2026-11-02", "amount": "1.190"}}), "1.190"),
        (
            json!({"fields": {"date": "2026-11-02", "iban": "DE00370400440532013000"}}),
            "check digits",
        ),
    ];
    for (answer, cause) in refusals {
        let error = answered(answer).unwrap_err();
        assert!(error.message.en.contains(cause), "{error:?}");
    }
    let report = answered(json!({"fields": {"date": "2026-11-02"}})).unwrap();
    assert_eq!(report["files"][0]["totals"], json!({"EUR": "1190.00"}));
    assert_eq!(desk.import(file.clone())["files"][0]["new"], 0);
}

#[test]
fn a_pdf_on_record_is_corrected_by_importing_it_again_with_an_answer() {
    let (desk, file) = (Desk::new(), printed(&invoice()));
    desk.import(printed(&invoice().replace("RE-2026-17", "X-900")));
    assert_eq!(desk.import(file.clone())["cases"], json!([]));
    let with = |fields| {
        let options = json!({"mappings": [{"invoice": {"fields": fields}}]});
        let report = desk.try_import(vec![file.clone()], options).unwrap();
        json!([
            report["files"][0]["new"],
            report["files"][0]["corrected"],
            report["cases"].as_array().unwrap().len()
        ])
    };
    assert_eq!(with(json!({})), json!([0, 0, 0]));
    assert_eq!(with(json!({"reference": "X-900"})), json!([0, 1, 1]));
    assert_eq!(desk.import(file)["files"][0]["invoice"]["fields"]["reference"], "X-900");
}

#[test]
fn a_picture_whose_file_is_cut_off_is_no_scan() {
    let scan = pdf(vec![picture()]);
    let error = read::read(&scan[..scan.len() - 8], &Hints::default()).unwrap_err();
    assert!(error.message.en.contains("damaged"), "{error:?}");
}
