pub mod datev;
mod datev_rows;
mod invoices;

use serde_json::{Value, json};

use klaerliste_core::review::documents::FileId;

use crate::desk::{Desk, invoice, with};
use crate::files::{cii, datev, datev_parties, ledger, lines, pdf, ubl};

const ORIGINAL: &str = "Müller & Söhne GmbH;RE-2026-04711;02.03.2026;1.284,37";

fn preview(desk: &Desk, file: Vec<u8>) -> Vec<Vec<i64>> {
    lines(&desk.try_import(vec![file], json!({"dry_run": true})).unwrap())
}

#[test]
fn a_second_entry_is_found_whatever_slipped() {
    for (again, ground) in [
        (ORIGINAL, "same_reference"),
        ("Müller & Söhne GmbH;re 2026/04711;02.03.2026;1.284,37", "punctuation"),
        ("Müller & Söhne GmbH;RE-2026-4711;02.03.2026;1.284,37", "leading_zeros"),
        ("Müller & Söhne GmbH;2026-04711;02.03.2026;1.284,37", "affix"),
        ("Müller & Söhne GmbH;RE-2026-04711 (2);02.03.2026;1.284,37", "affix"),
        ("Müller & Söhne GmbH;RE-2O26-047l1;02.03.2026;1.284,37", "look_alike"),
        ("Müller & Söhne GmbH;RE-2026-07411;02.03.2026;1.284,37", "swapped"),
        ("Müller & Söhne GmbH;RE-2026-0411;02.03.2026;1.284,37", "dropped"),
        ("Müller & Söhne GmbH;04711;02.03.2026;1.284,37", "cut_off"),
        ("Müller & Söhne GmbH;INV 2026 07411;09.03.2026;1.284,37", "swapped"),
        ("Müller & Söhne GmbH;RE-2026-04711;20.04.2026;1.284,37", "shifted_date"),
        ("Müller & Söhne GmbH;RE-2026-04711;03.02.2026;1.284,37", "misread_date"),
        ("Müller & Söhne GmbH;RE-2026-04711;02.03.2025;1.284,37", "misread_date"),
        ("Müller & Söhne GmbH;RE-2026-04711;02.03.2026;1.248,37", "mistyped_amount"),
        ("Müller & Söhne GmbH;RE-2026-04711;02.03.2026;1.079,30", "net_and_gross"),
        ("MUELLER UND SOEHNE G.m.b.H.;RE-2026-04711;02.03.2026;1.284,37", "party_spelling"),
        ("Muller;RE-2026-07411;02.03.2026;1.284,37", "party_spelling"),
        ("Holzhandel Nord;RE-2026-04711;02.03.2026;1.284,37", "other_party"),
        ("Müller & Söhne GmbH;2.10835E+13;02.03.2026;1.284,37", "no_reference"),
    ] {
        let desk = Desk::new();
        let report = desk.import(ledger(&[ORIGINAL, again]));
        assert_eq!(lines(&report), [[2, 3]], "{again}");
        let grounds = &desk.case(&report["cases"][0])["suspicion"]["grounds"];
        assert!(grounds.as_array().unwrap().contains(&json!(ground)), "{again}: {grounds}");
    }
}

#[test]
fn what_is_normal_is_not_raised() {
    let desk = Desk::new();
    for rows in [
        &["Elbe;4711;02.03.2026;49,90", "Elbe;4712;02.03.2026;49,90", "Elbe;4713;03.03.2026;49,90"]
            [..],
        &[
            "Elbe;V-88123;01.01.2026;812,37",
            "Elbe;V-88123;02.02.2026;812,37",
            "Elbe;V-88123;02.03.2026;812,37",
        ],
        &[
            "Elbe;R26/01709;27.02.2026;238,00",
            "Elbe;R26/01790;13.03.2026;238,00",
            "Elbe;R26/02144;20.04.2026;238,00",
        ],
        &["Elbe;11410;14.01.2010;100,00", "Nordlicht;11410;14.01.2010;100,00"],
        &["Elbe;Miete;01.01.2026;900,00", "Elbe;Miete;01.02.2026;900,00"],
        &["Elbe;siehe Anlage;02.03.2026;812,37", "Elbe;siehe Bestellung;09.03.2026;812,37"],
        &["Elbe;0012;15.01.2025;49,90", "Elbe;0012;17.01.2026;49,90"],
        &["Elbe;4711;02.03.2026;812,37", "Elbe;4711;20.03.2026;-812,37"],
        &[
            "Elbe;4711;02.03.2026;812,37",
            "Elbe;4711;03.03.2026;-812,37",
            "Elbe;4711;03.03.2026;812,37",
        ],
        &["Elbe;4711;02.03.2026;812,37", "Elbe;4711;02.03.2026;95,20"],
        &["Elbe;4711-1;02.03.2026;812,37", "Elbe;4711-2;02.03.2026;812,37"],
        &["Elbe;2.10835E+13;02.03.2026;812,37", "Elbe;2.10835E+13;02.06.2026;812,37"],
        &["Stadtwerke Ulm;17;02.03.2026;80,00", "Stadtwerke Kiel;17;02.03.2026;80,00"],
    ] {
        assert!(preview(&desk, ledger(rows)).is_empty(), "{rows:?}");
    }
    let split = "Lieferant;Rechnung;Datum;Betrag;Kostenstelle\nElbe;4711;2.3.26;50,00;100\nElbe;4711;2.3.26;50,00;200";
    assert!(preview(&desk, split.into()).is_empty());
}

#[test]
fn an_invoice_that_was_booked_and_paid_twice_is_raised() {
    let rows = [
        "Elbe;4711;02.03.2026;812,37",
        "Elbe;4711;09.03.2026;-812,37",
        "Elbe;4711;12.03.2026;812,37",
        "Elbe;4711;16.03.2026;-812,37",
    ];
    let desk = Desk::new();
    let report = desk.import(ledger(&rows));
    assert_eq!(lines(&report), [[2, 3, 4, 5]]);
    assert_eq!(desk.case(&report["cases"][0])["suspicion"]["at_risk"], "812.37");
}

#[test]
fn a_party_is_known_by_its_number_vat_id_or_iban() {
    for (column, first, second) in [
        ("Kreditorennummer", "070001", "70001"),
        ("USt-IdNr", "DE 123456789", "de123456789"),
        ("IBAN", "DE02 1203", "DE021203"),
    ] {
        let file = format!(
            "Name;{column};Datum;Betrag\nElbe Papier;{first};2.3.26;84,20\nNordpapier;{second};2.3.26;84,20"
        );
        assert_eq!(preview(&Desk::new(), file.into()), [[2, 3]], "{column}");
    }
}

#[test]
fn slips_are_found_among_many_invoices_at_one_price() {
    let mut rows: Vec<_> = (0..200)
        .map(|number| format!("Elbe;{};{}.03.2026;49,90", 837_100 + number, 1 + number / 8))
        .collect();
    rows.extend(
        ["Elbe;RE837150;20.03.2026;49,90", "Elbe;873160;21.03.2026;49,90"].map(String::from),
    );
    let rows: Vec<_> = rows.iter().map(String::as_str).collect();
    assert_eq!(preview(&Desk::new(), ledger(&rows)), [[52, 202], [62, 203]]);
}

#[test]
fn a_group_is_one_case_and_a_huge_one_leaves_no_record_out() {
    let desk = Desk::new();
    let case = desk.case(&desk.import(ledger(&[ORIGINAL; 3]))["cases"][0]);
    assert_eq!(
        json!([
            case["record_count"],
            case["suspicion"]["confidence"],
            case["suspicion"]["at_risk"]
        ]),
        json!([3, "high", "2568.74"])
    );
    for count in [26, 27, 103] {
        let cases = lines(&Desk::new().import(ledger(&vec![ORIGINAL; count])));
        assert!(cases.iter().all(|lines| lines.len() <= 25));
        assert_eq!(
            cases.concat().into_iter().collect::<std::collections::HashSet<_>>().len(),
            count
        );
    }
}

#[test]
fn a_months_invoices_bookings_and_payments_give_only_the_planted_cases() {
    let desk = Desk::new();
    let names = ["Elbe Papier KG", "Nordlicht GmbH", "Müller Holzhandel", "Alpina AG"];
    let master = datev_parties(&[0, 1, 2, 3].map(|index| (70001 + index as u32, names[index])));
    desk.load_parties(master);
    let (mut files, mut bookings) = (Vec::new(), Vec::new());
    let mut bank =
        "Buchungstag;Beguenstigter/Zahlungspflichtiger;Verwendungszweck;Betrag;Waehrung\n"
            .to_owned();
    for number in 0..20 {
        let (name, account, reference, day) =
            (names[number % 4], 70001 + number % 4, format!("RE-{}", 8100 + number), number + 1);
        // One supplier bills the same price every time.
        let euros = if number % 4 == 0 { 119 } else { 300 + 37 * number };
        let gross = format!("{euros}.40");
        files.push(match number % 2 {
            0 => ubl(
                "Invoice",
                name,
                &reference,
                &format!("2026-03-{day:02}"),
                &gross,
                "Hansa Möbel GmbH",
            ),
            _ => {
                pdf("factur-x.xml", cii(380, name, &reference, &format!("202603{day:02}"), &gross))
            }
        });
        bookings.push(format!("{euros},40;H;{account};3400;{day:02}03;{reference}"));
        bookings.push(format!("{euros},40;S;{account};1200;{:02}03;{reference}", day + 8));
        bank += &format!(
            "{}.03.26;{};Rechnung Nr. {reference} Kd 55;-{euros},40;EUR\n",
            day + 8,
            name.to_uppercase()
        );
    }
    bookings.push("337,40;S;3400;70002;1203;8101".to_owned());
    bank += "30.03.26;Alpina;RE8103;-411,40;EUR\n";
    files.extend([
        datev(7, "20260101", &bookings.iter().map(String::as_str).collect::<Vec<_>>()),
        bank.into(),
    ]);

    let report = desk.try_import(files.clone(), json!({})).unwrap();
    assert_eq!(lines(&report), [vec![5, 10, 22], vec![5, 43]]);
    let cases: Vec<_> =
        report["cases"].as_array().unwrap().iter().map(|case| desk.case(case)).collect();
    let booking = cases.iter().find(|case| case["document"]["class"] == "booking").unwrap();
    assert_eq!(booking["document"]["party"], "Nordlicht GmbH");
    let related = booking["related"].as_array().unwrap();
    let described: Vec<_> = related
        .iter()
        .map(|record| json!([record["document"]["class"], record["nature"], record["key"]]))
        .collect();
    assert_eq!(described.len(), 3);
    for expected in [
        json!(["invoice", "plain", "file1"]),
        json!(["booking", "settlement", "file20:6"]),
        json!(["payment", "plain", "file21:3"]),
    ] {
        assert!(described.contains(&expected), "{expected} in {described:?}");
    }
    let (id, mut original) =
        (related[0]["file"]["file_id"].as_str().unwrap().parse().unwrap(), Vec::new());
    desk.engine
        .download_original(&desk.me, &FileId { id }, &mut original, &mut |_, _| Ok(()))
        .unwrap();
    assert_eq!(original, files[1]);
}

fn request(key: &str, document: Value) -> Value {
    with(invoice(key), json!({"document": document}))
}

#[test]
fn the_gate_holds_what_resembles_a_known_record() {
    for (change, verdict) in [
        (json!({}), "escalated"),
        (json!({"document": {"reference": "re 04711", "party": "Nordlicht"}}), "escalated"),
        (json!({"document": {"reference": null}}), "escalated"),
        (json!({"document": {"reference": "RE-4712"}}), "execute"),
        (json!({"document": {"class": "payment"}}), "execute"),
        (json!({"document": {"currency": "CHF"}}), "execute"),
        (json!({"document": {"amount": "-100.00"}}), "execute"),
        (json!({"kind": "send_mail"}), "execute"),
        (json!({"tenant": "other"}), "execute"),
    ] {
        let desk = Desk::new();
        desk.book(invoice("first"), "ER-1");
        assert_eq!(
            desk.begin(with(invoice("second"), change.clone()))["verdict"],
            verdict,
            "{change}"
        );
    }
}

#[test]
fn a_request_that_matches_an_import_runs_once_it_is_no_duplicate() {
    let desk = Desk::new();
    desk.import(ledger(&["Nordlicht;4711;02.11.2026;100,00"]));
    let held = desk.begin(invoice("k"));
    assert_eq!(desk.case(&held)["records"][1]["key"], "file0:2");
    assert_eq!(desk.call("queue.summary", json!({}))["open"], 1);
    desk.decide(&held, "not_duplicate", json!({}));
    assert_eq!(desk.begin(invoice("k"))["verdict"], "execute");
}

#[test]
fn without_a_key_equal_content_under_another_trigger_is_held() {
    let desk = Desk::new();
    let mail = |id| json!({"kind": "send_mail", "trigger": {"source": "shop", "id": id}, "payload": {"to": "a@b.example"}});
    desk.book(mail("1"), "M-1");
    assert_eq!(desk.standing(&desk.begin(mail("2"))), "open suspected_duplicate");
}

#[test]
fn an_exports_one_copy_of_a_booking_from_the_gate_is_no_duplicate_and_a_second_is() {
    let desk = Desk::new();
    desk.book(invoice("k"), "ER-1");
    let copy = "Nordlicht GmbH;RE4711;02.11.2026;100,00";
    assert!(lines(&desk.import(ledger(&[copy]))).is_empty());
    let report = desk.import(ledger(&[copy, "Nordlicht GmbH;4711;09.11.2026;100,00"]));
    assert_eq!(lines(&report), [[2, 3]]);
    assert_eq!(desk.case(&report["cases"][0])["related"][0]["key"], "k");
}

#[test]
fn sensitivity_strictness_and_exceptions_are_settings_of_a_tenant() {
    let desk = Desk::new();
    let swapped = || ledger(&[ORIGINAL, "Müller & Söhne GmbH;RE-2026-07411;02.03.2026;1.284,37"]);
    desk.call("rules.set", json!({"sensitivity": "low"}));
    assert!(preview(&desk, swapped()).is_empty());
    desk.call("rules.set", json!({"strict_matching": true}));
    desk.book(invoice("first"), "ER-1");
    assert_eq!(desk.begin(request("second", json!({"reference": "X-99"})))["verdict"], "escalated");

    let rules = desk
        .call("party.except", json!({"party": "Mueller und Soehne", "reason": "Sammelrechnungen"}));
    assert!(preview(&desk, swapped()).is_empty());
    assert_eq!(
        desk.call("log.list", json!({"limit": 1}))["entries"][0]["text"],
        "Sammelrechnungen"
    );
    desk.call("party.include", json!({"exception_id": rules["exceptions"][0]["exception_id"]}));
    assert_eq!(preview(&desk, swapped()), [[2, 3]]);
}

#[test]
fn double_bookings_are_found_whatever_stands_around_them() {
    let batch = |rows: &[&str]| datev(7, "20260101", rows);
    let (invoice, payment) =
        ("1190,37;H;70001;4930;0203;RE-4711", "1190,37;S;70001;1200;1603;RE-4711");
    let bank = "Buchungstag;Empfänger;Verwendungszweck;Betrag\n2.3.26;Beta;2026-0815;-733,00\n9.3.26;Beta;2026-0815 Kd 5;-733,00";
    for (file, expected) in [
        (batch(&[invoice, payment, "1190,37;S;70001;1200;3003;RE-4711"]), [4, 5]),
        (batch(&[invoice, payment, "1190,37;H;70001;4930;3003;RE-4711"]), [3, 5]),
        (batch(&[invoice, "5;H;70002;4930;0203;1", "1190,37;H;70001;4980;0203;RE-4711"]), [3, 5]),
        (
            ledger(&[
                "Alpha;RE-2026-4711;02.03.2026;1190,00",
                "Alpha;RE-2026-4711;02.04.2026;1190,00",
            ]),
            [2, 3],
        ),
        (
            ledger(&[
                "Alpha;RE-2026-4711;05.01.2025;1190,00",
                "Alpha;RE-2026-4711;05.01.2026;1190,00",
            ]),
            [2, 3],
        ),
        (bank.into(), [2, 3]),
    ] {
        assert_eq!(preview(&Desk::new(), file), [expected]);
    }
}

#[test]
fn columns_that_only_look_like_a_likeness_raise_nothing() {
    for file in [
        "IBAN;Buchungstag;Empfänger;Verwendungszweck;Betrag\nDE021203;2.3.26;Meier;Lohn;-900\nDE021203;2.3.26;Schulz;Lohn;-900",
        "Lieferant;USt-IdNr;Datum;Betrag\nAlpha;n/a;2.3.26;90\nBeta;n/a;2.3.26;90",
        "Lieferant;Rechnung;Belegart;Datum;Betrag\nAlpha;4711;Rechnung;2.3.26;90\nAlpha;4711;Gutschrift;2.3.26;90",
        "Lieferant;Rechnung;Text;Datum;Betrag\nAlpha;4711;Papier;2.3.26;100\nAlpha;4711;Buch;2.3.26;107",
    ] {
        assert!(preview(&Desk::new(), file.into()).is_empty(), "{file}");
    }
}

#[test]
fn a_padded_running_number_is_known_without_its_prefix() {
    let rows = ["Elbe;RE-2026-0865;08.05.2026;812,37", "Elbe;0865;08.05.2026;812,37"];
    assert_eq!(preview(&Desk::new(), ledger(&rows)), [[2, 3]]);
}
