//! The files that come in, and the copy that goes out.

use serde_json::json;

use model::Code;

use super::{DUE, check, decision, pain, said};
use crate::bills::{BOOKED, IBAN, PAID_TWICE, SUPPLIER, after, files};

const OTHERS: [&str; 2] = ["210,45 Rechnung RE-5531", "88,10 Rechnung RE-6742"];

fn text(transfers: &[&str]) -> String {
    String::from_utf8(pain("A", transfers)).unwrap()
}

#[test]
fn each_countrys_version_and_a_table_give_the_same_verdicts() {
    let new = text(&[OTHERS[0], DUE]);
    let old = new.replace("<Dt>2026-11-03</Dt>", "2026-11-03");
    let named =
        |namespace| old.replace("urn:iso:std:iso:20022:tech:xsd:pain.001.001.09", namespace);
    let structured = "<Strd><RfrdDocInf><Nb>RE-5520</Nb></RfrdDocInf></Strd>";
    for file in [
        format!("\u{feff}{new}"),
        named("urn:iso:std:iso:20022:tech:xsd:pain.001.003.03"),
        named("ISO:pain.001.001.03:APC:STUZZA:payments:001"),
        named("http://www.six-interbank-clearing.com/de/pain.001.001.03.ch.02.xsd").replace("<Ustrd>Rechnung RE-5520</Ustrd>", structured),
        format!("Empfänger;IBAN;Betrag EUR;Verwendungszweck\n{SUPPLIER};{IBAN};210,45;RE-5531\n{SUPPLIER};{IBAN};733,18;RE-5520\n;;943,63;Summe"),
        "Zahlungsvorschlag\n\nKreditor;Rechnungsnummer;Belegdatum;Betrag EUR\n70011;RE-5531;05/02/2026;-210,45\n70011;RE-5520;04/02/2026;-733,18".to_owned(),
    ] {
        assert_eq!(said(&check(&after(&[BOOKED, PAID_TWICE[4]]), file.clone().into()), "reasons"), ["", "already_paid"], "{file}");
    }
}

#[test]
fn a_file_that_does_not_add_up_or_is_no_run_is_refused_with_its_cause() {
    let (desk, sound) = (after(&[]), text(&OTHERS));
    for (file, cause) in [
        (
            sound.replacen("<NbOfTxs>2", "<NbOfTxs>3", 1).into_bytes(),
            "states 3 transfers, but holds 2",
        ),
        (
            sound.replace("88.10<", "880.10<").into(),
            "control sum is 298.55, but its transfers come to 1090.55",
        ),
        (sound.replace("88.10<", "-88.10<").into(), "Transfer 2"),
        (sound[..sound.len() - 30].into(), "incomplete or damaged"),
        (pain("A", &[]), "no records"),
        (pain("A", &vec![DUE; 20_001]), "transfers"),
        (files(&[BOOKED]).remove(0), "no payment run"),
    ] {
        let before = desk.seq();
        let refusal = desk.send("file.check_payments", json!({}), vec![file]).unwrap_err();
        assert!(
            refusal.message.en.contains(cause) && desk.seq() == before,
            "{cause}: {}",
            refusal.message.en
        );
    }
    assert!(
        desk.try_import(vec![sound.into()], json!({}))
            .unwrap_err()
            .message
            .en
            .contains("checked as a payment run")
    );
}

#[test]
fn the_copy_lacks_what_was_left_out_has_right_totals_and_changes_nothing_else() {
    let latin = |text: String| {
        encoding_rs::WINDOWS_1252.encode(&text.replace("UTF-8", "ISO-8859-1")).0.into_owned()
    };
    for encode in [String::into_bytes, latin] {
        let desk = after(&[BOOKED, PAID_TWICE[4]]);
        let run = check(&desk, encode(text(&[OTHERS[0], DUE, OTHERS[1]])));
        let copy = || desk.download("file.run_copy", json!({"run_id": run["run_id"]}));
        assert_eq!(copy().unwrap_err().code, Code::WrongStatus);
        desk.call("run.decide", decision(&run, "leave_out", &[2]));
        assert_eq!(copy().unwrap(), encode(text(&OTHERS)));
        assert_eq!(said(&check(&desk, copy().unwrap()), "verdict"), ["ok"; 2]);
    }
}

#[test]
fn a_batch_whose_transfers_are_all_left_out_goes_as_a_whole() {
    let (both, alone) = (text(&[OTHERS[0], DUE]), text(&OTHERS[..1]));
    let batch = |text: &str| {
        text[text.find("\n  <PmtInf>").unwrap()..text.find("\n</Cstmr").unwrap()].to_owned()
    };
    let desk = after(&[BOOKED, PAID_TWICE[4]]);
    let run =
        check(&desk, both.replace(&batch(&both), &(batch(&alone) + &batch(&text(&[DUE])))).into());
    desk.call("run.decide", decision(&run, "leave_out", &[2]));
    assert_eq!(
        desk.download("file.run_copy", json!({"run_id": run["run_id"]})).unwrap(),
        alone.as_bytes()
    );
}

#[test]
fn an_erasure_reaches_a_run_and_its_file() {
    let desk = after(&[]);
    let run = check(&desk, text(&OTHERS).replacen(SUPPLIER, "Erika Mustermann", 1).into());
    let terms = json!(["Erika Mustermann"]);
    let preview = desk.call("erasure.preview", json!({"terms": terms}));
    desk.call("erasure.run", json!({"terms": terms, "preview_id": preview["preview_id"], "reason": "Antrag", "despite_retention": true}));
    let request = json!({"run_id": run["run_id"]});
    assert!(!desk.call("run.get", request.clone()).to_string().contains("Erika"));
    assert_eq!(desk.download("file.run_copy", request).unwrap_err().code, Code::WrongStatus);
}
