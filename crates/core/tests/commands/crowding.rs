//! The matcher in a full database.

use serde_json::{Value, json};

use crate::desk::{Desk, invoice, with};
use crate::files::{datev_parties, ledger};

/// Invoices of one amount and day, each from another supplier.
fn crowd(desk: &Desk, tenant: &str) {
    let rows: Vec<_> = (0..1500)
        .map(|number| {
            format!("Lieferant {number} KG;A{number}Z{};02.11.2026;1190,00", number * 7919)
        })
        .collect();
    let file = ledger(&rows.iter().map(String::as_str).collect::<Vec<_>>());
    desk.try_import(vec![file], json!({"tenant": tenant, "currency": "EUR", "class": "booking"}))
        .unwrap();
}

fn request(reference: &str, party: Value) -> Value {
    let document = with(json!({"party": null, "reference": reference, "amount": "1190.00"}), party);
    with(invoice(reference), json!({"document": document}))
}

/// A booking and its second entry: a swap in the number, and the party written another way.
fn verdicts_on_second_entries(desk: &Desk) -> Vec<String> {
    desk.load_parties(datev_parties(&[(70007, "Weser Logistik AG")]));
    let pairs = [
        json!([{"party": "Nordlicht GmbH", "vat_id": "DE811907980"}, {"party": "Nordlicht Handel GmbH", "vat_id": "DE811907980"}]),
        json!([{"party": "Alpina AG", "vat_id": "DE129273398"}, {"party": "Bergsport Süd", "vat_id": "DE 129 273 398"}]),
        json!([{"party": "Elbe Papier", "iban": "DE02120300000000202051"}, {"party": "EP Vertrieb", "iban": "DE02120300000000202051"}]),
        json!([{"party": "Isar Druck", "party_number": "70002"}, {"party": "70002"}]),
        json!([{"party": "Rheinland Stahlbau GmbH"}, {"party": "Rheinland"}]),
        json!([{"party": "Donautal"}, {"party": "Donautal Maschinen KG"}]),
        json!([{"party": "Spreewald Konserven"}, {"party": "Spreew. Kons."}]),
        json!([{"party_number": "70007"}, {"party": "Weser Logistik"}]),
    ];
    let verdict = |(place, pair): (usize, &Value)| {
        desk.book(
            request(&format!("R{place}-2026-48151"), pair[0].clone()),
            &format!("ER-{place}"),
        );
        desk.verdict(request(&format!("R{place}-2026-48511"), pair[1].clone()))
    };
    pairs.iter().enumerate().map(verdict).collect()
}

#[test]
fn a_second_entry_is_held_however_many_invoices_share_its_amount() {
    for crowded in [&[][..], &["Zweig"], &["default"]] {
        let desk = Desk::new();
        crowded.iter().for_each(|tenant| crowd(&desk, tenant));
        assert_eq!(
            verdicts_on_second_entries(&desk),
            ["escalated match suspected_duplicate"; 8],
            "{crowded:?}"
        );
    }
}

#[test]
fn an_import_finds_the_same_beside_another_tenants_rows() {
    let cases = |is_crowded: bool| {
        let desk = Desk::new();
        is_crowded.then(|| crowd(&desk, "Zweig"));
        desk.book(request("RE-2026-48151", json!({"party": "Nordlicht GmbH"})), "ER-1");
        let file = ledger(&[
            "Lieferant 7 KG;A7Z55433;02.11.2026;1190,00",
            "Nordlicht GmbH;RE-2026-48151;02.11.2026;1190,00",
            "Nordlicht GmbH;RE-2026-48151;09.11.2026;1190,00",
        ]);
        let report = desk.try_import(vec![file], json!({"currency": "EUR"})).unwrap();
        (report["files"][0]["new"].clone(), crate::files::lines(&report))
    };
    assert_eq!(
        [cases(false), cases(true)],
        [(json!(3), vec![vec![3, 4]]), (json!(3), vec![vec![3, 4]])]
    );
}

#[test]
fn a_lookup_by_amount_reads_only_its_own_tenants_part_of_the_index() {
    let sql = "EXPLAIN QUERY PLAN SELECT id FROM entries WHERE tenant_key = 1 AND abs(amount) = 2";
    let plan: String = Desk::new().sql().query_row(sql, [], |row| row.get(3)).unwrap();
    assert!(plan.contains("entries_by_amount (tenant_key=? AND <expr>=?)"), "{plan}");
}
