//! Each debt's records gathered into a bill, and one case for what went wrong with it.

mod any_order;
mod letters;
mod lookup;
mod remedies;
mod repeated_questions;
mod reversals;
mod upgrade;

use serde_json::{Value, json};

use crate::desk::Desk;
use crate::files::{datev_parties, ubl};
use crate::matching::datev::batch_of;

pub const SUPPLIER: &str = "Elbe Papier KG";
pub const IBAN: &str = "DE02120300000000202051";
pub const OWN_IBAN: &str = "DE89370400440532013000";
pub const BOOKED: &str = "booked 0402 RE-5520 733,18";
pub const PAID_TWICE: [&str; 6] = [
    BOOKED,
    "booked 0902 RE-5520 733,18",
    "settled 2002 RE-5520 733,18",
    "settled 0603 RE-5520 733,18",
    "bank 2002 -733,18 Rechnung RE-5520",
    "bank 0603 -733,18 RE-5520 vom 4.2.",
];

/// The files of a story in 2026: invoices, a DATEV batch and a statement, as far as it has any. Its lines are
/// `invoice|booked|settled DDMM NUMBER AMOUNT [POSITION=TEXT]` and `bank DDMM AMOUNT PURPOSE`.
pub fn files(story: &[impl AsRef<str>]) -> Vec<Vec<u8>> {
    let (mut files, mut books, mut bank) = (Vec::new(), Vec::new(), String::new());
    for line in story {
        let words: Vec<_> = line.as_ref().split(' ').collect();
        let (day, month) = words[1].split_at(2);
        if words[0] == "bank" {
            let (amount, purpose) = (words[2], words[3..].join(" "));
            bank +=
                &format!("{OWN_IBAN};{day}.{month}.26;{purpose};{SUPPLIER};{IBAN};{amount};EUR\n");
            continue;
        }
        let (number, size) = (words[2], words[3].trim_start_matches('-'));
        if words[0] == "invoice" {
            let root = if size == words[3] { "Invoice" } else { "CreditNote" };
            let (date, gross) = (format!("2026-{month}-{day}"), size.replace(',', "."));
            let mut file = ubl(root, SUPPLIER, number, &date, &gross, "Hansa Möbel GmbH");
            file.extend(vec![b' '; files.len()]);
            files.push(file);
            continue;
        }
        let side = if (words[0] == "booked") == (size == words[3]) { "H" } else { "S" };
        let contra = if words[0] == "booked" { 4930 } else { 1200 };
        let more = words[4..].join(" ");
        let more = if more.is_empty() { more } else { format!(";{more}") };
        books.push(format!("{size};{side};70011;{contra};{day}{month};{number}{more}"));
    }
    if !books.is_empty() {
        files.push(batch_of(2026, "03", 4, &Vec::from_iter(books.iter().map(String::as_str))));
    }
    if !bank.is_empty() {
        let headings = "Auftragskonto;Buchungstag;Verwendungszweck;Beguenstigter/Zahlungspflichtiger;Kontonummer/IBAN;Betrag;Waehrung";
        files.push(format!("{headings}\n{bank}").into());
    }
    files
}

pub fn office() -> Desk {
    let desk = Desk::new();
    desk.load_parties(datev_parties(&[(70011, SUPPLIER), (70211, "Elbe Papier")]));
    desk
}

pub fn tell(desk: &Desk, story: &[impl AsRef<str>]) {
    files(story).into_iter().for_each(|file| drop(desk.import(file)));
}

pub fn after(story: &[&str]) -> Desk {
    let desk = office();
    tell(&desk, story);
    desk
}

pub fn open_cases(desk: &Desk) -> Vec<Value> {
    let page = desk.call("case.list", json!({"status": "open"}));
    page["cases"].as_array().unwrap().iter().map(|case| desk.case(case)).collect()
}

/// Such as `paid_twice 733.18`, for each open case that still has something at risk.
pub fn incidents(desk: &Desk) -> Vec<String> {
    let cases = open_cases(desk).into_iter().filter(|it| it["is_set_right"] == false);
    let words =
        |it: Value| format!("{} {}", it["incident"], it["suspicion"]["at_risk"]).replace('"', "");
    let mut all: Vec<_> = cases.map(words).collect();
    all.sort();
    all
}

pub fn found(desk: &Desk, text: &str) -> Vec<Value> {
    desk.call("bill.find", json!({"text": text}))["bills"].as_array().unwrap().clone()
}

/// Owed, booked, paid, refunded, overbooked and overpaid.
pub fn balance(of: &Value) -> String {
    let fields = ["owed", "booked", "paid", "refunded", "overbooked", "overpaid"];
    fields.map(|name| of["balance"][name].as_str().unwrap_or("?")).join(" ")
}

#[test]
fn one_double_payment_is_one_case_with_its_balance_and_path() {
    let desk = after(&PAID_TWICE);
    assert_eq!(incidents(&desk), ["paid_twice 733.18"]);
    assert_eq!(desk.cases().len(), 1);
    let case = &open_cases(&desk)[0];
    assert_eq!(balance(case), "733.18 1466.36 1466.36 0.00 733.18 733.18");
    let path = case["bill"]["path"].as_array().unwrap().iter();
    let steps: Vec<_> =
        path.map(|it| format!("{} {}", it["stage"], it["part"]).replace('"', "")).collect();
    assert_eq!(
        steps,
        [
            "booked counts",
            "booked surplus",
            "payment_booked counts",
            "paid counts",
            "payment_booked surplus",
            "paid surplus"
        ]
    );
    assert_eq!(desk.call("overview.get", json!({}))["backlog"]["sums"], json!({"EUR": "733.18"}));
}

#[test]
fn each_incident_is_named_for_what_happened() {
    for (story, expected) in [
        (
            &["invoice 0402 RE-5520 733,18", "invoice 0402 RE-5520 733,18"][..],
            "received_twice 733.18",
        ),
        (&[BOOKED, "booked 0902 RE-5520 733,18"], "booked_twice 733.18"),
        (&[BOOKED, "booked 1103 RE-5520 738,18 14=Mahnung"], "booked_twice 738.18"),
        (&[BOOKED, "booked 2101 PF-88 733,18 14=Proforma"], "booked_twice 733.18"),
        (&[BOOKED, "booked 0402 RE-5520 733,18 7=70211"], "booked_twice 733.18"),
        (
            &[BOOKED, "bank 1002 -718,52 RE-5520 abzgl. Skonto", "bank 0603 -733,18 RE-5520"],
            "paid_twice 733.18",
        ),
        (
            &["bank 1002 -718,52 Rechnung RE-5520", "bank 0603 -733,18 Rechnung RE-5520"],
            "paid_twice 733.18",
        ),
        (&[BOOKED, "bank 1002 -733,18 Einkauf", "bank 2402 -733,18 Danke"], "paid_twice 733.18"),
        (&[BOOKED, "bank 1002 -773,18 RE-5520"], "overpaid 40.00"),
        (
            &[
                BOOKED,
                "booked 0502 RE-5531 210,45",
                "bank 1002 -943,63 RE-5520 RE-5531",
                "bank 0603 -210,45 RE-5531",
            ],
            "paid_twice 210.45",
        ),
        (
            &[
                BOOKED,
                "bank 1002 -733,18 RE-5520",
                "booked 2002 GS-71 -120,00 14=Gutschrift zu RE-5520",
                "booked 0109 RE-5990 51,20",
                "bank 1509 -51,20 RE-5990",
            ],
            "credit_not_taken 120.00",
        ),
    ] {
        let mut story = story.to_vec();
        story.push("booked 3011 RE-9999 1,00");
        assert_eq!(incidents(&after(&story)), [expected], "{story:?}");
    }
}

#[test]
fn what_is_normal_or_set_right_opens_no_case_and_stays_on_the_bill() {
    for (story, expected) in [
        (&[BOOKED, "bank 1002 -718,52 RE-5520"][..], "718.52 733.18 718.52 0.00 0.00 0.00"),
        (
            &[BOOKED, "bank 1002 -366,59 RE-5520 1. Rate", "bank 1003 -366,59 RE-5520 2. Rate"],
            "733.18 733.18 733.18 0.00 0.00 0.00",
        ),
        (
            &[BOOKED, "bank 1002 -366,59 RE-5520", "bank 1702 -366,59 RE-5520"],
            "733.18 733.18 733.18 0.00 0.00 0.00",
        ),
        (&[BOOKED, BOOKED, "booked 0402 RE-5520 -733,18 14=Storno"], "733.18 733.18 ? ? 0.00 ?"),
        (
            &[
                BOOKED,
                "bank 1002 -733,18 RE-5520",
                "bank 1202 733,18 Retoure RE-5520",
                "bank 1602 -733,18 RE-5520",
            ],
            "733.18 733.18 1466.36 733.18 0.00 0.00",
        ),
        (
            &[
                "booked 0402 RE-5520 500,03",
                "booked 0402 RE-5520 233,15 8=3300",
                "bank 1002 -733,18 RE-5520",
            ],
            "733.18 733.18 733.18 0.00 0.00 0.00",
        ),
        (
            &[
                BOOKED,
                "booked 0802 GS-71 -120,00 14=Gutschrift zu RE-5520",
                "bank 1002 -613,18 RE-5520",
            ],
            "613.18 613.18 613.18 0.00 0.00 0.00",
        ),
        (
            &[BOOKED, "booked 0502 RE-5531 210,45", "bank 1002 -943,63 Sammelzahlung"],
            "733.18 733.18 733.18 0.00 0.00 0.00",
        ),
        (
            &["booked 0402 RE-5520 800,00 3=USD;5=733,18;6=EUR", "bank 1002 -736,02 RE-5520"],
            "800.00 800.00 800.00 0.00 0.00 0.00",
        ),
        (&["invoice 0402 RE-5520 733,18"], "733.18 ? ? ? ? ?"),
        (
            &[
                "invoice 0402 RE-5520 733,18",
                "invoice 0402 RE-5520 733,18",
                BOOKED,
                "bank 1002 -733,18 RE-5520",
            ],
            "733.18 733.18 733.18 0.00 0.00 0.00",
        ),
    ] {
        let desk = office();
        desk.try_import(files(story), json!({})).unwrap();
        assert_eq!(desk.cases().len(), 0, "{story:?}");
        assert_eq!(
            Vec::from_iter(found(&desk, "5520").iter().map(balance)),
            [expected],
            "{story:?}"
        );
    }
}

#[test]
fn a_workflows_booking_is_on_the_bill_that_the_bank_pays() {
    let desk = office();
    let document = json!({"party": SUPPLIER, "reference": "RE-5520", "date": "2026-02-04", "amount": "733.18"});
    desk.book(crate::desk::with(crate::desk::invoice("k"), json!({"document": document})), "B-1");
    tell(&desk, &["bank 1002 -718,52 RE-5520", "bank 0603 -733,18 RE-5520"]);
    assert_eq!(balance(&open_cases(&desk)[0]), "718.52 733.18 1451.70 0.00 0.00 733.18");
}

#[test]
fn no_duplicate_stands_until_more_is_paid_than_both_came_to() {
    let desk = after(&PAID_TWICE[..2]);
    desk.decide(&open_cases(&desk)[0], "not_duplicate", json!({}));
    tell(&desk, &PAID_TWICE[4..]);
    assert_eq!(incidents(&desk), [""; 0]);
    tell(&desk, &["bank 2003 -733,18 Rechnung RE-5520"]);
    assert_eq!(incidents(&desk), ["paid_twice 733.18"]);
}

#[test]
fn what_a_threshold_left_out_is_opened_later_and_settings_reach_stored_rows() {
    let desk = office();
    desk.try_import(files(&PAID_TWICE[..2]), json!({"least_amount": 1000})).unwrap();
    let counted = desk.call("finding.search", json!({"dry_run": true}));
    assert_eq!(
        (&counted, desk.cases().len()),
        (&json!({"cases": 1, "at_risk": {"EUR": "733.18"}}), 0)
    );
    assert_eq!(desk.call("finding.search", json!({})), counted);
    assert_eq!(desk.call("finding.search", json!({}))["cases"], 0);
    assert_eq!(incidents(&desk), ["booked_twice 733.18"]);

    let desk = after(&[BOOKED, "booked 0402 RE-9077 733,18"]);
    assert_eq!(desk.cases().len(), 0);
    desk.call("rules.set", json!({"sensitivity": "high"}));
    assert_eq!(incidents(&desk), ["booked_twice 733.18"]);
    desk.call("rules.set", json!({"sensitivity": "normal"}));
    assert_eq!(open_cases(&desk).len(), 0);
}

#[test]
fn master_data_that_comes_last_finds_a_supplier_with_two_accounts() {
    let desk = Desk::new();
    tell(&desk, &[BOOKED, "booked 2002 RE-5250 733,18 7=70211"]);
    assert_eq!(desk.cases().len(), 0);
    desk.load_parties(datev_parties(&[(70011, SUPPLIER), (70211, "Elbe Papier")]));
    assert_eq!(incidents(&desk), ["booked_twice 733.18"]);
}

#[test]
fn a_person_cuts_and_adds_a_link_and_the_log_has_it() {
    let desk = after(&[
        BOOKED,
        "booked 0502 RE-5531 733,18",
        "bank 1002 -733,18 RE-5520",
        "bank 2402 -733,18 RE-5520",
    ]);
    assert_eq!(incidents(&desk), ["paid_twice 733.18"]);
    let entry_id = &open_cases(&desk)[0]["bill"]["path"][2]["entry_id"];
    let to = &found(&desk, "5531")[0]["entry_id"];
    desk.call(
        "bill.link",
        json!({"entry_id": entry_id, "to": to, "reason": "Falsche Nummer im Zweck"}),
    );
    assert_eq!(open_cases(&desk).len(), 0);
    let bill = desk.call("bill.get", json!({"entry_id": to}));
    assert_eq!(
        (&bill["balance"]["paid"], &bill["path"][1]["grounds"][0]),
        (&json!("733.18"), &json!("by_hand"))
    );
    desk.call("bill.link", json!({"entry_id": entry_id, "by_rules": true, "reason": "Doch nicht"}));
    assert_eq!(incidents(&desk), ["paid_twice 733.18"]);
    assert_eq!(desk.call("log.list", json!({"filter": {"type": "bill.linked"}}))["total"], 2);
}
