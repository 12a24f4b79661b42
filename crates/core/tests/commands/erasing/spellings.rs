use serde_json::{Value, json};

use model::content::ERASED;

use super::{erase, holds, request};
use crate::desk::{Desk, escalation, invoice, with};
use crate::files::ledger;

fn preview(desk: &Desk, terms: Value) -> Value {
    desk.call("erasure.preview", json!({"terms": terms}))
}

/// Puts the text into each place that takes one, in records of another party.
fn everywhere(text: &str) -> Desk {
    let desk = Desk::new();
    let attempt = json!({"at": "2026-11-03T09:14:00Z", "outcome": "unknown", "detail": text});
    let more = json!({
        "question": text, "attempts": [attempt], "trigger": {"id": text}, "group": text,
        "document": {"text": text}, "payload": {"mail": [{"subject": text}]},
    });
    let case = desk.open(with(escalation(text), more));
    desk.call("case.comment", json!({"case_id": case["case_id"], "text": text}));
    desk.decide(&case, "discard", json!({"reason": text}));
    let row = format!("Elbe KG;77;02.10.2026;50,00;\"{}\"\n", text.replace('"', "\"\""));
    let rows = format!("Kreditor;Rechnungsnummer;Datum;Betrag EUR;Buchungstext\n{row}{row}");
    desk.decide(&desk.import(rows.into_bytes())["cases"][0], "not_duplicate", json!({}));
    desk.call("filter.set", json!({"name": "x", "filter": {"search": text}}));
    desk.call("backup.create", json!({}));
    desk
}

#[test]
fn each_spelling_goes_from_every_place_and_from_new_exports() {
    for (term, text) in [
        ("Erika Beispiel", "Ist das Erika Beispiels Rechnung?"),
        ("Erika Beispiel", "Erika Beispiel’s invoice"),
        ("Beispiel, Erika", "ScanErikaBeispiel2026.pdf"),
        ("Erika Beispiel", "erikabeispiel@example.org"),
        ("Erika Beispiel", "Frau Erika\nBei-\nspiel"),
        ("Jürgen Groß-O'Neill", "JUERGEN GROSSONEILL"),
        ("Jürgen Weiß", "Jurgen Weissens Konto"),
        ("Jürgen Weiß", r#"{"an":"Herr\nJ\u00fcrgen Wei\u00df"}"#),
        ("Jürgen Weiß", "https://example.org/?name=Herr%20J%C3%BCrgen+Wei%DF"),
        ("Jürgen Weiß", "J&uuml;rgen&nbsp;Wei&#223;"),
        ("Jürgen Weiß", "JÃ¼rgen WeiÃŸ"),
        ("DE89 3704 0044 0532 0130 00", "iban=de89-3704-0044-0532013000"),
    ] {
        // Whatever holds the text holds this too, in any spelling.
        let desk = everywhere(&format!("{text} zzspur"));
        assert!(holds(desk.folder.path(), "zzspur"));
        erase(&desk, json!([term]));
        desk.export("bundle", json!({}));
        desk.export("csv", json!({}));
        assert!(!holds(desk.folder.path(), "zzspur"), "{text}");
        let after = preview(&desk, json!([term]));
        assert_eq!((&after["counts"], &after["backups"]), (&json!([]), &json!([])), "{text}");
    }
}

#[test]
fn other_people_and_other_words_stay() {
    for (term, text) in [
        ("Erika Beispiel", "Erika Beispielmann"),
        ("Erika Beispiel", "Frederika Beispiel"),
        ("Beispiel", "beispielsweise bei Spiel und Sport"),
        ("Schön", "schon gebucht"),
        ("Ada", "3ada9f"),
        ("info@beispiel.de", "Info zum Beispiel unter example.de"),
    ] {
        let desk = Desk::new();
        desk.open(with(escalation("k"), json!({"question": text})));
        assert_eq!(preview(&desk, json!([term]))["counts"], json!([]), "{text}");
    }
}

#[test]
fn a_party_whose_name_looks_like_the_genitive_stays_and_is_pointed_out() {
    let desk = Desk::new();
    desk.import(ledger(&["Erika Peter;1;02.10.2026;1,00", "Peters, Erika;2;03.10.2026;2,00"]));
    desk.book(with(invoice("k"), json!({"document": {"party": "Erika Peters Blumen"}})), "1");
    let erasure = erase(&desk, json!(["Erika Peter"]));
    assert_eq!(erasure["parties"], json!(["Erika Peter", "Erika Peters Blumen"]));
    assert_eq!(erasure["namesakes"], json!(["Peters, Erika"]));
    assert!(holds(desk.folder.path(), "Peters, Erika"));
}

#[test]
fn several_terms_on_one_line_are_told_apart_and_a_name_is_never_halved() {
    let (desk, iban) = (Desk::new(), "DE89 3704 0044 0532 0130 00");
    let (name, mail) = ("Erika Beispiel", "erika@example.org");
    for (lines, terms) in [
        (json!([format!("{name}, {mail}, {iban}")]), json!([name, mail, iban])),
        (json!([format!("{name}; {mail};{iban}")]), json!([name, mail, iban])),
        (json!([format!("{name} {mail} {iban}")]), json!([name, mail, iban])),
        (json!([format!("{iban} {name} <{mail}>")]), json!([name, iban, mail])),
        (
            json!([format!("Name: {name}, E-Mail: {mail} und IBAN {iban}")]),
            json!([name, mail, iban]),
        ),
        (json!([format!("{name}\n{mail}")]), json!([name, mail])),
        (json!([format!("{name}, Max Muster, 70001")]), json!([name, "Max Muster", "70001"])),
        (json!([format!("{name}, Tel. 0171 2345678")]), json!([name, "0171 2345678"])),
        (
            json!(["NL91 ABNA 0417 1643 00 DE123456789"]),
            json!(["NL91 ABNA 0417 1643 00", "DE123456789"]),
        ),
        (json!([format!("Beispiel, Erika, {mail}")]), json!(["Beispiel, Erika", mail])),
        (json!(["Beispiel,", "Erika"]), json!(["Beispiel, Erika"])),
        (json!(["Beispiel, Erika, Muster, Max"]), json!(["Beispiel, Erika", "Muster, Max"])),
        (json!(["Dr. van Beek, Anna Maria"]), json!(["van Beek, Anna Maria"])),
    ] {
        assert_eq!(preview(&desk, lines)["terms"], terms);
    }
    let refusal = desk.refusal("erasure.preview", json!({"terms": ["García López, Ana"]}));
    assert!(refusal.message.en.contains("Is “Ana” part of “García López”?"));

    desk.import(ledger(&["Erika Beispiel;1;02.10.2026;1,00", "Erika Muster;2;03.10.2026;2,00"]));
    desk.book(with(invoice("k"), json!({"payload": {"to": mail}})), "1");
    let erasure =
        desk.call("erasure.run", request(&desk, json!([format!("Beispiel, Erika, {mail}")])));
    assert_eq!(erasure["parties"], json!([name]));
    assert!(!holds(desk.folder.path(), mail) && holds(desk.folder.path(), "Erika Muster"));
}

#[test]
fn a_term_that_is_also_a_code_or_an_amount_leaves_the_evidence_readable() {
    let desk = Desk::new();
    let case = desk.open(with(escalation("k"), json!({"question": "unknown, 100"})));
    desk.decide(&case, "discard", json!({}));
    erase(&desk, json!(["unknown; 100"]));
    let evidence = &desk.call("decision.get", json!({"decision_id": "decision-1"}))["evidence"];
    assert_eq!(evidence["question"], ERASED);
    assert_eq!(evidence["records"][0]["document"]["amount"], "100.00");
}

#[test]
fn names_are_found_behind_a_form_of_address_a_slash_or_an_and() {
    let desk = crate::desk::Desk::new();
    let terms =
        |line: &str| desk.call("erasure.preview", json!({"terms": [line]}))["terms"].clone();
    for line in ["Erika Beispiel / Max Muster", "Frau Erika Beispiel und Herr Dr. Max Muster"] {
        assert_eq!(terms(line), json!(["Erika Beispiel", "Max Muster"]), "{line}");
    }
    assert_eq!(
        [terms("Frau Beispiel"), terms("Muster und Söhne")],
        [json!(["Frau Beispiel"]), json!(["Muster und Söhne"])]
    );
}
