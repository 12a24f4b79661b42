//! The shortcuts that large folders take give the answers that small ones get.

use serde_json::{Value, json};

use model::limits;

use crate::desk::{Desk, costing, with};
use crate::files::{ledger, lines};

fn numbered(number: usize) -> Value {
    let mut request = costing(&format!("key-{number}"), &format!("{}.37", 10 + number));
    request["document"]["reference"] = format!("RE-{}", 70_000 + 13 * number).into();
    request["document"]["party"] =
        if number == 5 { "Erika Müßig" } else { "Nordlicht GmbH" }.into();
    request
}

fn indexed_blocks(desk: &Desk) -> [i64; 2] {
    ["contents", "observations"].map(|table| {
        let sql = format!("SELECT count(*) FROM {table}_search_docsize");
        desk.sql().query_row(&sql, [], |row| row.get(0)).unwrap()
    })
}

#[test]
fn the_log_s_search_finds_the_same_with_its_index_and_forgets_what_is_erased() {
    let desk = Desk::new();
    (0..400).for_each(|number| desk.book(numbered(number), &format!("ER-{number}x")));
    let hits = |search| desk.call("log.list", json!({"search": search}))["total"].clone();
    let searches = [
        "MUESSIG",
        "er-17x",
        "ER-399x",
        "re-75187",
        "key-31 gmbh",
        "9x",
        "\"re-70013\"",
        "nirgends",
    ];
    let expected = [2, 2, 2, 2, 22, 80, 2, 0];
    assert_eq!((indexed_blocks(&desk), searches.map(hits)), ([0, 0], expected.map(Value::from)));
    desk.work();
    assert_eq!((indexed_blocks(&desk), searches.map(hits)), ([32, 12], expected.map(Value::from)));

    let terms = json!({"terms": ["Erika Müßig"]});
    let preview_id = desk.call("erasure.preview", terms.clone())["preview_id"].clone();
    desk.call(
        "erasure.run",
        with(
            terms,
            json!({"preview_id": preview_id, "reason": "Antrag", "despite_retention": true}),
        ),
    );
    assert_eq!(indexed_blocks(&desk), [0, 0]);
    desk.work();
    assert_eq!(["muessig", "er-17x"].map(hits), [0, 2]);
}

#[test]
fn a_search_for_a_common_word_stops_counting_but_lists_every_hit_in_order() {
    let (desk, count) = (Desk::new(), limits::COUNTED_HITS as usize + 20);
    let row = |row: usize| {
        let (number, party) =
            (row / 2, if (row / 2).is_multiple_of(100) { "Ost AG" } else { "Elbe GmbH" });
        format!("{party};RE-{};02.03.2026;{},37", 7000 + number, 10 + number)
    };
    let rows: Vec<_> = (0..2 * count).map(row).collect();
    desk.import(ledger(&rows.iter().map(String::as_str).collect::<Vec<_>>()));
    let list = |request| desk.call("case.list", request);
    let total = |page: &Value| json!([page["total"], page["is_total_capped"]]);

    let common = json!({"search": "gmbh", "sort": "amount", "limit": 1000});
    let first = list(common.clone());
    let rest = list(with(common, json!({"cursor": first["next_cursor"]})));
    assert_eq!(total(&first), json!([1000, true]));
    let amounts: Vec<_> = [&first, &rest]
        .iter()
        .flat_map(|page| page["cases"].as_array().unwrap())
        .map(|case| case["document"]["amount"].clone())
        .collect();
    let expected = (0..count)
        .rev()
        .filter(|number| number % 100 != 0)
        .map(|number| json!(format!("{}.37", 10 + number)));
    assert_eq!(amounts, expected.collect::<Vec<_>>());

    assert_eq!(total(&list(json!({"search": "gmbh", "status": "resolved"}))), json!([0, false]));
    assert_eq!(total(&list(json!({"search": "ost", "limit": 5}))), json!([11, false]));
    assert_eq!(total(&list(json!({}))), json!([count, false]));
}

#[test]
fn the_median_of_all_time_is_exact() {
    let desk = Desk::new();
    for (number, seconds) in [7, 1290, 1201, 1234, 86_400, 1277].into_iter().enumerate() {
        let case = desk.open(with(numbered(number), json!({"reason": "outcome_unknown"})));
        desk.clock.advance_seconds(seconds);
        desk.decide(&case, "discard", json!({}));
        desk.assert_totals_add_up();
    }
    assert_eq!(desk.call("overview.get", json!({}))["times_to_resolve"][0]["median_seconds"], 1255);
}

#[test]
fn in_a_long_series_an_invoice_of_years_ago_is_still_found_and_the_next_charge_is_not() {
    for number in
        [|month| format!("RE-{}", 50_000_000 + 13_717 * month), |_| "Vertrag 4711".to_owned()]
            as [fn(usize) -> String; 2]
    {
        let charge = |month: usize, dated: usize| {
            format!("Elbe;{};03.{:02}.{};84,20", number(month), 1 + dated % 12, 2023 + dated / 12)
        };
        let (desk, rows) = (Desk::new(), Vec::from_iter((0..36).map(|month| charge(month, month))));
        assert_eq!(
            desk.import(ledger(&rows.iter().map(String::as_str).collect::<Vec<_>>()))["cases"],
            json!([])
        );
        assert_eq!(desk.import(ledger(&[&charge(36, 36)]))["cases"], json!([]));
        let again = lines(&desk.import(ledger(&[&charge(1, 37)])));
        assert_eq!(again, if number(0) == number(1) { vec![] } else { vec![vec![2, 3]] });
    }
}

#[test]
fn in_a_long_series_an_old_number_is_found_in_another_spelling() {
    let desk = Desk::new();
    let charge = |month: usize| {
        let (year, number) = (2023 + month / 12, 815 + 37 * month);
        format!("Elbe;{year}-{number:04};03.{:02}.{year};84,20", 1 + month % 12)
    };
    let rows = Vec::from_iter((0..36).map(charge));
    desk.import(ledger(&rows.iter().map(String::as_str).collect::<Vec<_>>()));
    assert_eq!(lines(&desk.import(ledger(&["Elbe;2023/815;17.01.2026;84,20"]))), [[2, 2]]);
}
