//! Sample cases with made-up companies and people, in a data folder of their own. They are made
//! through the commands, on a clock that is set back so that they have a past.

mod stories;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::access::Actor;
use crate::language::Language;
use crate::store::last_head;
use crate::values::{Clock, ManualClock, Time};
use crate::{Engine, Error, Result};

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;

pub fn folder_in(data_folder: &Path) -> PathBuf {
    data_folder.join("samples")
}

/// Makes the samples beneath `data_folder`, in place of any earlier ones, and returns their folder.
pub fn create(data_folder: &Path, me: &Actor, language: Language) -> Result<PathBuf> {
    let folder = folder_in(data_folder);
    let in_folder = |error: std::io::Error| Error::from(error).in_path(&folder);
    let draft =
        tempfile::Builder::new().prefix(".samples-").tempdir_in(data_folder).map_err(in_folder)?;
    stories::tell(&Stage::new(draft.path(), me, language)?)?;
    last_head::forget(draft.path());
    if folder.exists() {
        last_head::forget(&folder);
        fs::remove_dir_all(&folder).map_err(in_folder)?;
    }
    fs::rename(draft.path(), &folder).map_err(in_folder)?;
    Ok(folder)
}

/// The folder being filled, and those who act in it.
struct Stage {
    engine: Engine,
    clock: ManualClock,
    today: Time,
    language: Language,
    me: Actor,
    workflow: Actor,
    colleague: Actor,
}

impl Stage {
    fn new(folder: &Path, me: &Actor, language: Language) -> Result<Self> {
        let today = Time::now();
        let clock = ManualClock::starting_at(today.plus_seconds(-7 * DAY));
        let engine = Engine::open_with_clock(folder, Clock::Manual(clock.clone()))?;
        let account = |name: &str, role: &str| {
            let request = serde_json::from_value(json!({"name": name, "role": role}))?;
            engine.authenticate(&engine.create_token(me, request)?.token)
        };
        let workflow = account(language.pick("Rechnungseingang", "Invoice intake"), "automation")?;
        let colleague = account("A. Berg", "lead")?;
        Ok(Self { engine, clock, today, language, me: me.clone(), workflow, colleague })
    }

    /// Moves the clock forward to this many seconds before now.
    fn ago(&self, seconds: i64) {
        self.clock
            .advance_seconds(self.clock.now().seconds_until(self.today.plus_seconds(-seconds)));
    }

    fn time(&self, seconds_earlier: i64) -> Time {
        self.clock.now().plus_seconds(-seconds_earlier)
    }

    fn say(&self, german: &'static str, english: &'static str) -> &'static str {
        self.language.pick(german, english)
    }

    fn document(&self, party: &str, reference: &str, days_old: i64, amount: &str) -> Value {
        let date = self.today.plus_seconds(-days_old * DAY).local_date();
        json!({"party": party, "reference": reference, "date": date, "amount": amount, "currency": "EUR"})
    }

    /// The shared fields of a request to book this document.
    fn booking(&self, source: &str, document: Value) -> Value {
        let reference = document["reference"].as_str().unwrap_or("scan-0193");
        let number = self.clock.now().seconds_until(self.today) % 8999 + 1000;
        json!({
            "tenant": "Hansa Möbel", "key": format!("invoice:{reference}:book"), "kind": "book_invoice",
            "target": "ERP", "trigger": {"source": source, "id": format!("evt_{number}")}, "document": document,
        })
    }

    fn call(&self, actor: &Actor, name: &str, mut request: Value, more: Value) -> Result<Value> {
        for (field, value) in more.as_object().into_iter().flatten() {
            request[field] = value.clone();
        }
        self.clock.advance_seconds(2);
        Ok(serde_json::from_str(&self.engine.call(actor, name, request.to_string().as_bytes())?)?)
    }

    fn open(&self, booking: Value, more: Value) -> Result<Value> {
        self.call(&self.workflow, "case.open", booking, more)
    }

    fn begin(&self, booking: &Value) -> Result<Value> {
        self.call(&self.workflow, "operation.begin", booking.clone(), json!({}))
    }

    fn report(&self, begun: &Value, report: Value) -> Result<Value> {
        self.call(
            &self.workflow,
            "operation.report",
            json!({"attempt_id": begun["attempt_id"]}),
            report,
        )
    }

    /// Runs a command as the colleague, on the case that `answer` names.
    fn on_case(&self, answer: &Value, name: &str, more: Value) -> Result<Value> {
        self.call(&self.colleague, name, json!({"case_id": answer["case_id"]}), more)
    }

    fn decide(&self, answer: &Value, mut decision: Value) -> Result<Value> {
        decision["version"] = self.on_case(answer, "case.get", json!({}))?["version"].take();
        self.on_case(answer, "case.decide", decision)
    }

    fn assign(&self, answer: &Value, to: &Actor) -> Result<Value> {
        self.on_case(answer, "case.assign", json!({"assignee": to.name}))
    }
}
