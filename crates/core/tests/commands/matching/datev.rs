//! Which DATEV bookings are raised, and what the gate makes of them.

use serde_json::{Value, json};

use super::preview;
use crate::desk::{Desk, invoice, with};
use crate::files::{ledger, lines};

/// Each row is amount, side, account, contra account, date and reference, and then any other field
/// as `POSITION=TEXT`.
pub fn batch_of(year: u32, chart: &str, account_length: usize, rows: &[&str]) -> Vec<u8> {
    let mut text = format!(
        "\"EXTF\";700;21;\"Buchungsstapel\";13;;;;;;1001;7;{year}0101;{account_length};{year}0101;{year}1231;;;1;0;0;\"EUR\";;;;;\"{chart}\"\r\nUmsatz;S/H\r\n"
    );
    for row in rows {
        let mut fields = vec![""; 125];
        for (index, cell) in row.split(';').enumerate() {
            let (position, cell) = match cell.split_once('=') {
                Some((position, cell)) => (position.parse().unwrap(), cell),
                None => ([1, 2, 7, 8, 10, 11][index], cell),
            };
            fields[position - 1] = cell;
        }
        text += &(fields.join(";") + "\r\n");
    }
    text.into()
}

pub fn batch(rows: &[&str]) -> Vec<u8> {
    batch_of(2026, "03", 4, rows)
}

fn verdict_after(file: Vec<u8>, date: &str) -> Value {
    let desk = Desk::new();
    desk.import(file);
    let document =
        json!({"party": "70011", "reference": "LN-5520", "date": date, "amount": "733.18"});
    desk.begin(with(invoice("k"), json!({"document": document})))["verdict"].clone()
}

const BOOKED: &str = "733,18;H;70011;4930;0402;LN-5520";

#[test]
fn a_payment_never_cancels_its_invoice_whatever_account_it_went_through() {
    let desk = Desk::new();
    for (chart, cost, paid_through) in [
        ("03", 4930, &[1000, 1210, 1360, 1590, 1730, 1890, 730, 9999, 70900][..]),
        ("04", 6815, &[1600, 1810, 1460, 1370, 3610, 2180, 3510]),
        ("49", 2701, &[945, 705]),
        ("99", 6060, &[2800, 5120]),
    ] {
        for (&account, (named, zeros)) in paid_through.iter().flat_map(|account| {
            [(chart, ""), ("", ""), (chart, "00"), ("", "0")].map(|variant| (account, variant))
        }) {
            let booked = |day| format!("733,18;H;70011{zeros};{cost}{zeros};{day};LN-5520");
            let paid = |day| format!("733,18;H;{account}{zeros};70011{zeros};{day};LN-5520");
            let cases = |rows: [String; 3]| {
                let rows = rows.each_ref().map(String::as_str);
                preview(&desk, batch_of(2026, named, 4 + zeros.len(), &rows))
            };
            let context = format!("{account}{zeros} in chart “{named}”");
            assert_eq!(
                cases([booked("0402"), paid("0902"), booked("1602")]),
                [[3, 5]],
                "{context}"
            );
            assert_eq!(cases([booked("0402"), paid("0902"), paid("1602")]), [[4, 5]], "{context}");
        }
    }
}

#[test]
fn the_gate_holds_an_invoice_that_was_paid_and_lets_one_pass_that_was_reversed() {
    for (rows, verdict) in [
        (&["733,18;S;70011;1360;0902;LN-5520"][..], "escalated"),
        (&["733,18;S;70011;1730;0902;LN-5520"], "escalated"),
        (&["733,18;S;70011;3736;0902;LN-5520"], "escalated"),
        (&["733,18;S;70011;1200;0902;LN-5520;118=1"], "escalated"),
        (
            &["733,18;H;70011;4930;0502;LN-5520", "733,18;S;70011;4930;2002;LN-5520;118=1"],
            "escalated",
        ),
        (&["733,18;S;70011;4930;0902;LN-5520"], "execute"),
        (&["733,18;S;70011;4930;0902;LN-5520;118=1"], "execute"),
    ] {
        for date in ["2026-02-04", "2026-02-19"] {
            assert_eq!(
                verdict_after(batch(&[&[BOOKED], rows].concat()), date),
                verdict,
                "{rows:?}"
            );
        }
    }
    let without_accounts =
        ledger(&["70011;LN-5520;04.02.2026;733,18", "70011;LN-5520;09.02.2026;-733,18"]);
    assert_eq!(verdict_after(without_accounts, "2026-02-04"), "escalated");
}

#[test]
fn an_unmarked_row_reverses_only_one_with_the_same_accounts() {
    let desk = Desk::new();
    let again = "733,18;H;70011;4980;1602;LN-5520";
    assert!(preview(&desk, batch(&[BOOKED, "733,18;H;4930;70011;0902;LN-5520", again])).is_empty());
    assert_eq!(
        preview(&desk, batch(&[BOOKED, "733,18;S;70011;3400;0902;LN-5520", again])),
        [[3, 5]]
    );
    let returned_and_repeated = [
        BOOKED,
        "733,18;S;70011;1200;0902;LN-5520",
        "733,18;H;70011;1200;1102;LN-5520",
        "733,18;S;70011;1200;1602;LN-5520",
    ];
    assert!(preview(&desk, batch(&returned_and_repeated)).is_empty());
}

#[test]
fn books_without_creditor_accounts_are_matched_in_any_chart() {
    let desk = Desk::new();
    for (chart, [cost, asset, bank, payables]) in
        [("03", [4985, 410, 1200, 1610]), ("04", [6845, 650, 1800, 3310])]
    {
        for named in [chart, ""] {
            let cases = |rows: &[(u32, u32, &str)]| {
                let rows: Vec<_> = (rows.iter())
                    .map(|(debit, credit, day)| format!("733,18;S;{debit};{credit};{day};LN-5520"))
                    .collect();
                let rows: Vec<_> = rows.iter().map(String::as_str).collect();
                preview(&desk, batch_of(2026, named, 4, &rows))
            };
            assert_eq!(cases(&[(cost, bank, "0402"), (asset, bank, "1102")]), [[3, 4]]);
            let (booked, paid) = ((cost, payables, "0402"), (payables, bank, "0902"));
            assert!(cases(&[booked, paid]).is_empty());
            assert_eq!(cases(&[booked, paid, (asset, payables, "1602")]), [[3, 5]]);
            assert_eq!(cases(&[booked, paid, (payables, bank, "1602")]), [[4, 5]]);
        }
    }
}

#[test]
fn money_on_its_way_and_a_cost_moved_to_another_account_are_no_duplicates() {
    let rows = [
        BOOKED,
        "733,18;S;4980;4930;0502;LN-5520",
        "733,18;S;70011;1730;0902;LN-5520",
        "733,18;S;1730;1360;1002;LN-5520",
        "733,18;S;1360;1200;1002;LN-5520",
    ];
    assert!(preview(&Desk::new(), batch(&rows)).is_empty());
}

#[test]
fn one_amount_is_recognised_split_with_skonto_or_in_another_currency() {
    let (between, paid) = ("9,10;H;70012;4910;0402;5", "733,18;S;70011;1200;2002;LN-5520");
    let parts = ["500,03;H;70011;4930;0402;LN-5520", "233,15;H;70011;3300;0402;LN-5520"];
    let in_dollars = "800,00;H;70011;4930;0402;LN-5520;3=USD";
    for (rows, expected, ground, at_risk) in [
        (&[parts[0], parts[1], between, BOOKED][..], &[3, 6][..], "split", "733.18"),
        (&[BOOKED, between, parts[0], parts[1]], &[3, 5, 6], "split", "733.18"),
        (&[parts[0], parts[1], BOOKED], &[3, 5], "split", "733.18"),
        (&["720,00;S;70011;1200;0902;LN-5520;13=13,18", paid], &[3, 4], "discount", "733.18"),
        (
            &["711,18;S;70011;1200;0902;LN-5520", "22,00;S;70011;3736;0902;LN-5520", paid],
            &[3, 5],
            "discount",
            "733.18",
        ),
        (
            &[&format!("{in_dollars};5=733,18;6=EUR"), between, BOOKED],
            &[3, 5],
            "base_currency",
            "733.18",
        ),
        (
            &[&format!("{in_dollars};4=1,091137"), between, BOOKED],
            &[3, 5],
            "base_currency",
            "733.18",
        ),
    ] {
        let desk = Desk::new();
        let report = desk.import(batch(rows));
        assert_eq!(lines(&report), [expected], "{rows:?}");
        let suspicion = &desk.case(&report["cases"][0])["suspicion"];
        assert!(suspicion["grounds"].as_array().unwrap().contains(&json!(ground)), "{suspicion}");
        assert_eq!(suspicion["at_risk"], at_risk, "{rows:?}");
    }
    assert_eq!(verdict_after(batch(&parts), "2026-02-04"), "escalated");
    let shares = [
        "400,20;H;70011;4930;0402;LN-5520;37=10",
        "240,12;H;70011;4930;0402;LN-5520;37=20",
        "160,08;H;70011;4930;0402;LN-5520;37=30",
    ];
    assert!(preview(&Desk::new(), batch(&shares)).is_empty());
}

#[test]
fn the_split_copy_of_a_booking_from_the_gate_is_no_duplicate() {
    let desk = Desk::new();
    desk.book(with(invoice("k"), json!({"document": {"party_number": "70011"}})), "ER-1");
    let parts = ["60,10;H;70011;4930;0211;RE-4711", "39,90;H;70011;3300;0211;RE-4711"];
    assert_eq!(desk.import(batch(&parts))["cases"], json!([]));
}

#[test]
fn an_item_carried_forward_is_no_second_booking_but_booking_it_again_is() {
    let last_year = || batch_of(2025, "03", 4, &["733,18;H;70011;4930;1512;LN-5520"]);
    let count = |files: Vec<Vec<u8>>| {
        let desk = Desk::new();
        files.into_iter().for_each(|file| drop(desk.import(file)));
        desk.cases().len()
    };
    let (carried, again) = ("733,18;H;70011;9009;0101;LN-5520", "733,18;H;70011;4930;1201;LN-5520");
    for opening in [
        carried,
        "733,18;S;9000;70011;0101;LN-5520",
        "733,18;H;70011;9090;0101;LN-5520",
        "733,18;H;70011;9009;1512;LN-5520",
        "133,18;H;70011;9009;0101;LN-5520",
    ] {
        assert_eq!(count(vec![last_year(), batch(&[opening])]), 0, "{opening}");
        assert_eq!(count(vec![batch(&[opening]), last_year()]), 0, "{opening}");
    }
    assert_eq!(count(vec![batch(&[carried, again])]), 1);
    assert_eq!(count(vec![last_year(), batch(&[carried, again])]), 1);
    assert_eq!(count(vec![last_year(), batch(&[carried, carried])]), 1);
    assert_eq!(count(vec![batch(&[carried, "733,18;S;70011;4930;0801;LN-5520", again])]), 0);
    assert_eq!(verdict_after(batch(&[carried]), "2025-12-15"), "escalated");
}

#[test]
fn the_suppliers_number_is_taken_from_the_notes() {
    let desk = Desk::new();
    for (label, expected) in [
        ("21=Lieferanten-Rechnungsnummer;22", 1),
        ("27=Ext. Belegnr.;28", 1),
        ("35=Supplier Invoice No;36", 1),
        ("48=RE-Nr.;49", 1),
        ("21=Rechnungsdatum;22", 0),
        ("21=Bestellnummer;22", 0),
        ("21=Kundennummer beim Lieferanten;22", 0),
    ] {
        let row = |day, own| format!("733,18;H;70011;4930;{day};{own};{label}=LN-5520");
        let file = batch(&[&row("0402", "ER-00118"), &row("1102", "ER-00342")]);
        assert_eq!(preview(&desk, file).len(), expected, "{label}");
    }
}

#[test]
fn a_voucher_exported_side_by_side_against_a_helper_account_is_one_booking() {
    let supplier = "25=Supplier;26=Lindner Normteile;27=Kreditorennummer;28=70011";
    let booked = |day, own| {
        let number = format!("{day};{own};29=Lieferanten-Rechnungsnummer;30=LN-5520");
        vec![
            format!("733,18;H;1600;9090;{number};{supplier}"),
            format!("616,12;S;4930;9090;{number}"),
            format!("117,06;S;1576;9090;{number}"),
        ]
    };
    let paid = |day, own| {
        vec![
            format!("733,18;S;1600;9090;{day};{own};23=Purchase Invoice;24=PI-00118;{supplier}"),
            format!("733,18;H;1200;9090;{day};{own}"),
        ]
    };
    let cases = |vouchers: [Vec<String>; 3]| {
        let rows = vouchers.concat();
        preview(&Desk::new(), batch(&rows.iter().map(String::as_str).collect::<Vec<_>>()))
    };
    let (first, payment) = (booked("0402", "PI-00118"), paid("0902", "PAY-00071"));
    assert_eq!(cases([first.clone(), payment.clone(), booked("1602", "PI-00342")]), [[3, 8]]);
    assert_eq!(cases([first, payment, paid("1602", "PAY-00095")]), [[6, 8]]);
}
