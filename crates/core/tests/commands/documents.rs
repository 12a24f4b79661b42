//! Plain PDF invoices: what is read from them, what is asked, and how documents are shown.

mod fields;
mod habits;
mod kinds;
mod printing;
mod properties;
mod showing;

use serde_json::json;

use formats::read;
use formats::read::reading::{Hints, Reading};

fn reading(file: &[u8]) -> Reading {
    read::read(file, &Hints::default()).unwrap()
}

/// Kind, supplier, number, date, amount and currency, with `?` for what is not sure.
fn outline(reading: &Reading) -> String {
    let fields = json!(reading.invoice.as_ref().unwrap().fields);
    let names = ["kind", "party", "reference", "date", "amount", "currency"];
    names.map(|name| fields[name].as_str().unwrap_or("?")).join(" | ")
}

fn field(rows: &str, name: &str) -> String {
    let fields = json!(reading(&printing::printed(rows)).invoice.unwrap().fields);
    fields[name].as_str().unwrap_or("?").to_owned()
}

const ELBE: &str = "invoice | Elbe Papier KG | RE-2026-17 | 2026-11-02 | 1190.00 | EUR";
