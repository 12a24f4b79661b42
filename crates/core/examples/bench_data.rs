//! The benchmark's data, made through the commands, and its bare SQLite baseline.
//!
//! `bench_data operations|attempts|cases FOLDER COUNT [FIRST]` adds that many. `bench_data sqlite FOLDER SECONDS` prints commits per second.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use serde_json::{Value, json};

use klaerliste_core::Engine;
use model::Result;
use model::access::Actor;
use model::values::{Clock, ManualClock, Time};

const WRITERS: usize = 32;
const SUPPLIERS: u64 = 5000;
const CASES_PER_YEAR: i64 = 20_000;
const YEAR_SECONDS: i64 = 365 * 24 * 3600;

/// Scattered, and the same in every run.
fn drawn(number: u64, what: u64, below: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&number.to_be_bytes(), what) % below
}

fn pick<'a>(number: u64, what: u64, words: &[&'a str]) -> &'a str {
    words[drawn(number, what, words.len() as u64) as usize]
}

fn invoice(number: u64) -> Value {
    let supplier = drawn(number, 1, SUPPLIERS);
    let name: String = (0..4)
        .map(|place| {
            pick(
                supplier,
                place,
                &["ba", "ker", "lin", "mo", "nor", "ost", "ru", "sta", "tal", "wei"],
            )
        })
        .collect();
    let date = format!(
        "20{}-{:02}-{:02}",
        16 + drawn(number, 2, 10),
        1 + drawn(number, 3, 12),
        1 + drawn(number, 4, 28)
    );
    // One in ten has one of 200 common prices.
    let amount = match drawn(number, 12, 10) {
        0 => format!("{}.90", 5 * drawn(number, 5, 200) + 4),
        _ => format!("{}.{:02}", 5 + drawn(number, 5, 20_000), drawn(number, 6, 100)),
    };
    json!({
        "tenant": pick(number, 7, &["default", "Nord", "Süd"]), "key": format!("invoice:{number}"), "kind": "book_invoice", "target": "ERP",
        "trigger": {"source": pick(number, 8, &["DMS", "E-Mail"]), "id": format!("evt_{number}")},
        "document": {"party": format!("{name} GmbH"), "reference": format!("RE-{}", 10_000_000 + drawn(number, 9, 90_000_000)), "date": date, "amount": amount, "currency": "EUR"},
    })
}

type Call<'a> = &'a dyn Fn(&str, Value) -> Result<Value>;

/// Its lease outlasts the benchmark, so that it does not become a case.
fn begin(call: Call<'_>, number: u64) -> Result<Value> {
    let mut request = invoice(number);
    request["lease_seconds"] = 86_400.into();
    call("operation.begin", request)
}

fn book(call: Call<'_>, number: u64) -> Result<Value> {
    let begun = begin(call, number)?;
    let Some(attempt_id) = begun.get("attempt_id") else { return Ok(begun) };
    call(
        "operation.report",
        json!({"attempt_id": attempt_id, "outcome": "succeeded", "target_id": format!("ER-{number}")}),
    )
}

/// One in ten stays open, however old, so that the backlog grows with the data.
fn work_case(call: Call<'_>, number: u64) -> Result<Value> {
    let mut request = invoice(number);
    request["reason"] =
        pick(number, 10, &["outcome_unknown", "outcome_unknown", "rejected", "retries_exhausted"])
            .into();
    request["assignee"] = pick(number, 11, &["Berg", "Demir", "Roth"]).into();
    let case_id = call("case.open", request)?["case_id"].take();
    let decision = if number.is_multiple_of(3) { "discard" } else { "confirm_existing" };
    match number % 10 {
        0 => Ok(case_id),
        _ => call(
            "case.decide",
            json!({"case_id": case_id, "version": 1, "decision": decision, "target_id": format!("ER-{number}"), "reason": "Im ERP geprüft"}),
        ),
    }
}

/// The clock advances by `seconds` with each, and ends at the present.
fn fill(
    folder: &Path,
    numbers: std::ops::Range<u64>,
    seconds: i64,
    step: fn(Call<'_>, u64) -> Result<Value>,
) -> Result<()> {
    let clock = ManualClock::starting_at(
        Time::now().plus_seconds(-seconds * (numbers.end - numbers.start) as i64),
    );
    let (engine, actor, next) = (
        Engine::open_with_clock(folder, Clock::Manual(clock.clone()))?,
        Actor::local("Berg"),
        AtomicU64::new(numbers.start),
    );
    let call = |name: &str, request: Value| {
        Ok(serde_json::from_str(&engine.call(&actor, name, request.to_string().as_bytes())?)?)
    };
    // Or the server that is measured would begin with a backup of it all.
    call("upkeep.set", json!({"backup_hours": 0}))?;
    let work = || {
        let mut own = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|number| numbers.contains(number));
        own.try_for_each(|number| step(&call, number).map(|_| clock.advance_seconds(seconds)))
    };
    std::thread::scope(|scope| {
        let writers: Vec<_> = (0..WRITERS).map(|_| scope.spawn(work)).collect();
        writers.into_iter().try_for_each(|writer| writer.join().expect("no writer panics"))
    })
}

fn bare_sqlite(folder: &Path, seconds: u64) -> rusqlite::Result<f64> {
    let db = rusqlite::Connection::open(folder.join("bare.db"))?;
    db.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS rows (id INTEGER PRIMARY KEY, body TEXT)")?;
    let (mut insert, body) =
        (db.prepare("INSERT INTO rows (body) VALUES (?)")?, invoice(0).to_string());
    let (start, mut commits) = (Instant::now(), 0.0);
    while start.elapsed().as_secs() < seconds {
        commits += insert.execute([&body])? as f64;
    }
    Ok(commits / start.elapsed().as_secs_f64())
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [what, folder, count, rest @ ..] = &arguments[..] else {
        return Err(
            "usage: bench_data operations|attempts|cases|sqlite FOLDER COUNT [FIRST]".into()
        );
    };
    let (folder, count, first) =
        (Path::new(folder), count.parse()?, rest.first().map_or(Ok(0), |it| it.parse())?);
    match what.as_str() {
        "operations" => fill(folder, first..first + count, 0, book)?,
        "attempts" => fill(folder, first..first + count, 0, begin)?,
        "cases" => fill(folder, first..first + count, YEAR_SECONDS / CASES_PER_YEAR, work_case)?,
        _ => println!("{:.0}", bare_sqlite(folder, count)?),
    }
    Ok(())
}
