//! A fresh data folder with a clock that the test moves.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;

use klaerliste_core::Engine;
use klaerliste_core::exports::request::Export;
use klaerliste_core::exports::{self, Sink};
use klaerliste_core::runtime::tasks::Progress;
use model::Error;
use model::access::Actor;
use model::values::{Clock, ManualClock};

use crate::outside::Outside;

pub const HOUR: i64 = 3600;

pub struct Desk {
    pub engine: Engine,
    pub clock: ManualClock,
    pub me: Actor,
    pub folder: TempDir,
    pub outside: Arc<Outside>,
}

/// `base` with the fields of `more` set, at any depth.
pub fn with(mut base: Value, more: Value) -> Value {
    for (name, value) in more.as_object().unwrap() {
        let merges = base[name].is_object() && value.is_object();
        base[name] = if merges { with(base[name].take(), value.clone()) } else { value.clone() };
    }
    base
}

pub fn invoice(key: &str) -> Value {
    json!({
        "key": key, "kind": "book_invoice", "target": "erp", "trigger": {"source": "dms", "id": "evt_1"},
        "document": {"party": "Nordlicht GmbH", "reference": "RE-4711", "date": "2026-11-02", "amount": "100.00", "currency": "EUR"},
    })
}

pub fn costing(key: &str, amount: &str) -> Value {
    with(
        invoice(key),
        json!({"document": {"amount": amount}, "trigger": {"id": format!("evt_{amount}")}}),
    )
}

pub fn escalation(key: &str) -> Value {
    let attempt = json!({"at": "2026-11-03T09:14:00Z", "outcome": "unknown", "detail": "timeout"});
    with(invoice(key), json!({"reason": "outcome_unknown", "attempts": [attempt]}))
}

pub fn in_parallel<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (start, work) = (&std::sync::Barrier::new(count), &work);
    std::thread::scope(|scope| {
        let run = |index| {
            scope.spawn(move || {
                start.wait();
                work(index)
            })
        };
        (0..count)
            .map(run)
            .collect::<Vec<_>>()
            .into_iter()
            .map(|thread| thread.join().unwrap())
            .collect()
    })
}

fn open(folder: &TempDir, clock: &ManualClock, outside: &Arc<Outside>) -> Engine {
    let engine = Engine::open_with_clock(folder.path(), Clock::Manual(clock.clone()));
    engine.unwrap().with_network(outside.clone())
}

impl Desk {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let clock = ManualClock::starting_at("2026-11-03T10:00:00Z".parse().unwrap());
        let outside = Arc::<Outside>::default();
        let engine = open(&folder, &clock, &outside);
        Self { engine, clock, me: Actor::local("anna"), folder, outside }
    }

    /// With a fixture's folder, which an earlier release has written.
    pub fn upgraded(fixture: &str) -> Self {
        let (mut desk, folder) = (Desk::new(), tempfile::tempdir().unwrap());
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures");
        std::fs::copy(
            fixtures.join(fixture).join("klaerliste.db"),
            folder.path().join("klaerliste.db"),
        )
        .unwrap();
        let _unused = std::mem::replace(&mut desk.folder, folder);
        desk.clock.advance_seconds(59 * 24 * HOUR);
        desk.restart();
        desk
    }

    /// The same data in a folder of its own, which is not verified at the end.
    pub fn copy(&self) -> Self {
        let folder = tempfile::tempdir().unwrap();
        self.sql()
            .execute("VACUUM INTO ?", [folder.path().join("klaerliste.db").to_str()])
            .unwrap();
        let key = self.folder.path().join("secrets.key");
        if key.exists() {
            std::fs::copy(key, folder.path().join("secrets.key")).unwrap();
        }
        std::fs::write(folder.path().join("tampered"), "").unwrap();
        let (clock, outside) = (self.clock.clone(), Arc::<Outside>::default());
        Self {
            engine: open(&folder, &clock, &outside),
            clock,
            me: self.me.clone(),
            folder,
            outside,
        }
    }

    /// Closes the folder for the restore, and opens it again.
    pub fn restore(
        &mut self,
        backup: &Path,
    ) -> Result<klaerliste_core::backup::restore::Restored, Error> {
        let elsewhere = tempfile::tempdir().unwrap();
        self.engine = open(&elsewhere, &self.clock, &self.outside);
        let restored = klaerliste_core::backup::restore::restore(
            self.folder.path(),
            backup,
            &self.me,
            Clock::Manual(self.clock.clone()),
        );
        self.restart();
        restored
    }

    pub fn restart(&mut self) {
        self.engine = open(&self.folder, &self.clock, &self.outside);
    }

    /// Runs the background work that is due now.
    pub fn work(&self) {
        while let Some(job) = self.engine.due_jobs().unwrap().first() {
            self.engine.run_job(job).unwrap();
        }
    }

    /// Lets time pass, with the background work running each second.
    pub fn pass(&self, seconds: i64) {
        self.work();
        for _ in 0..seconds {
            self.clock.advance_seconds(1);
            self.work();
        }
    }

    /// Such as `escalated match suspected_duplicate`: the verdict, its rule, and the case's reason.
    #[track_caller]
    pub fn verdict(&self, request: Value) -> String {
        let begun = self.begin(request);
        let reason = begun.get("case_id").map(|_| self.case(&begun)["reason"].clone());
        let words = [&begun["verdict"], &begun["rule"]].into_iter().chain(&reason);
        words.map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ")
    }

    pub fn cases(&self) -> Vec<Value> {
        self.call("case.list", json!({}))["cases"].as_array().unwrap().clone()
    }

    pub fn try_as(&self, actor: &Actor, name: &str, request: &Value) -> Result<Value, Error> {
        let answer = self.engine.call(actor, name, request.to_string().as_bytes())?;
        if std::env::var_os("TRACE").is_some() && !name.ends_with("list") && !name.ends_with("get")
        {
            println!("{} {name} {request}\n  {answer:.300}", self.clock.now());
        }
        Ok(serde_json::from_str(&answer).unwrap())
    }

    #[track_caller]
    pub fn call(&self, name: &str, request: Value) -> Value {
        self.try_as(&self.me, name, &request).unwrap()
    }

    /// Also checks that the refusal stored nothing.
    #[track_caller]
    pub fn refusal(&self, name: &str, request: Value) -> Error {
        let before = self.seq();
        let error = self.try_as(&self.me, name, &request).unwrap_err();
        assert_eq!(self.seq(), before);
        error
    }

    pub fn account(&self, name: &str, role: &str, tenant: Option<&str>) -> Actor {
        let created =
            self.call("token.create", json!({"name": name, "role": role, "tenant": tenant}));
        self.engine.authenticate(created["token"].as_str().unwrap()).unwrap()
    }

    pub fn seq(&self) -> i64 {
        self.call("log.head", json!({}))["seq"].as_i64().unwrap()
    }

    /// The case that an answer names, as it stands now.
    #[track_caller]
    pub fn case(&self, answer: &Value) -> Value {
        self.call("case.get", json!({"case_id": answer["case_id"]}))
    }

    #[track_caller]
    pub fn standing(&self, answer: &Value) -> String {
        let case = self.case(answer);
        format!("{} {}", case["status"].as_str().unwrap(), case["reason"].as_str().unwrap())
    }

    #[track_caller]
    pub fn open(&self, request: Value) -> Value {
        self.case(&self.call("case.open", request))
    }

    /// A request about the case at its current version.
    pub fn about(&self, answer: &Value, more: Value) -> Value {
        with(json!({"case_id": answer["case_id"], "version": self.case(answer)["version"]}), more)
    }

    pub fn decision(&self, answer: &Value, decision: &str, more: Value) -> Value {
        self.about(answer, with(json!({"decision": decision, "reason": "geprüft"}), more))
    }

    #[track_caller]
    pub fn decide(&self, answer: &Value, decision: &str, more: Value) -> Value {
        self.call("case.decide", self.decision(answer, decision, more))
    }

    #[track_caller]
    pub fn approve(&self, answer: &Value) -> Value {
        self.decide(answer, "approve_retry", json!({}))
    }

    #[track_caller]
    pub fn begin(&self, request: Value) -> Value {
        self.call("operation.begin", request)
    }

    #[track_caller]
    pub fn report(&self, begun: &Value, outcome: &str, target_id: Option<&str>) -> Value {
        let report =
            json!({"attempt_id": begun["attempt_id"], "outcome": outcome, "target_id": target_id});
        self.call("operation.report", report)
    }

    #[track_caller]
    pub fn book(&self, request: Value, target_id: &str) {
        assert_eq!(
            self.report(&self.begin(request), "succeeded", Some(target_id))["state"],
            "succeeded"
        );
    }

    #[track_caller]
    pub fn assert_verifies(&self) {
        assert_eq!(self.call("log.verify", json!({}))["findings"], json!([]));
    }

    pub fn try_export(
        &self,
        request: Value,
        path: &Path,
        progress: Progress<'_>,
    ) -> Result<i64, Error> {
        let fill =
            |export: &Export, sink: Sink<'_>| self.engine.export(&self.me, export, sink, progress);
        Ok(exports::save(&serde_json::from_value(request).unwrap(), path, None, fill)?.rows)
    }

    /// Returns where the export lies, under a name of its own.
    #[track_caller]
    pub fn export(&self, format: &str, filter: Value) -> PathBuf {
        let path = self.folder.path().join(format!("{format}-{}", self.seq()));
        self.try_export(json!({"format": format, "filter": filter}), &path, &mut |_, _| Ok(()))
            .unwrap();
        path
    }

    pub fn sql(&self) -> rusqlite::Connection {
        let db = rusqlite::Connection::open(self.folder.path().join("klaerliste.db")).unwrap();
        store::packing::add_functions(&db).unwrap();
        db
    }
}

/// Whatever a test did through the commands, the log must account for it.
impl Drop for Desk {
    fn drop(&mut self) {
        let was_tampered_with = self.folder.path().join("tampered").exists();
        if !std::thread::panicking() && !was_tampered_with {
            self.assert_verifies();
            self.assert_totals_add_up();
        }
    }
}

fn without_filters(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|name, _| !["filter", "needed_a_person"].contains(&name.as_str()));
            fields.values_mut().for_each(without_filters);
        }
        Value::Array(items) => items.iter_mut().for_each(without_filters),
        _ => {}
    }
}

impl Desk {
    /// The figures of all time come from running totals, and those of a period from its rows.
    pub fn assert_totals_add_up(&self) {
        let [of_all_time, of_a_long_period] = [json!({}), json!({"until": "2199-01-01T00:00:00Z"})]
            .map(|period| {
                let mut overview = self.try_as(&Actor::system(), "overview.get", &period).unwrap();
                without_filters(&mut overview);
                overview
            });
        assert_eq!(of_all_time, of_a_long_period);
    }
}
