//! Workers, a person, an administrator and the clock act at random on two tenants' ledgers, and a model
//! checks the promises after every step.
//! `SEED=7 cargo test simulation` repeats a run; `TRACE=1` shows its calls,
//! and `RUNS=500` makes more.

mod mishaps;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use model::Code;
use model::network_failure::NetworkFailure;

use crate::desk::{Desk, HOUR, invoice, with};
use crate::outside::reply;
use crate::readback::erp;

const STEPS: usize = 150;
/// Each is a tenant and a key. The first two are the same invoice in different tenants.
const KEYS: [&str; 3] = ["Nord/a", "West/a", "West/b"];
/// The second is within the threshold of the first, and the third is not.
const AMOUNTS: [&str; 3] = ["100.00", "100.50", "1000.00"];
const LEASE_SECONDS: i64 = 60;

/// SplitMix64, so that a seed means the same run for good.
struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }
}

#[derive(Default)]
struct Ledger {
    /// Key and amount. A record's id is its place.
    records: Vec<(&'static str, &'static str)>,
    is_down: bool,
}

struct Worker {
    key: &'static str,
    amount: &'static str,
    begun: Value,
    /// In seconds that have passed, whatever the clock says.
    until: i64,
    record: Option<usize>,
    has_stopped: bool,
}

struct World {
    desk: Desk,
    dice: Dice,
    ledger: Arc<Mutex<Ledger>>,
    workers: Vec<Worker>,
    /// The amount that a person has last approved for a key, until an attempt uses it.
    approvals: HashMap<String, Value>,
    /// A person who approves without looking may cause a duplicate, but not an unnoticed one.
    is_careless: bool,
    seq: i64,
    triggers: usize,
    passed_seconds: i64,
    mishaps: mishaps::Mishaps,
}

fn name_of(case: &Value) -> String {
    format!("{}/{}", case["tenant"].as_str().unwrap(), case["key"].as_str().unwrap())
}

fn request(name: &str, amount: &str, trigger: usize) -> Value {
    let (tenant, key) = name.split_once('/').unwrap();
    let document = json!({"amount": amount, "party": format!("Firma {key}{key}{key}"), "reference": format!("{key}-1")});
    with(
        invoice(key),
        json!({"tenant": tenant, "kind": key, "document": document, "trigger": {"id": trigger.to_string()}}),
    )
}

impl World {
    fn new(seed: u64) -> Self {
        let (desk, mut dice, ledger) = (Desk::new(), Dice(seed), Arc::<Mutex<Ledger>>::default());
        for tenant in ["Nord", "West"] {
            desk.call(
                "rules.set",
                json!({"tenant": tenant, "amount_threshold": "1", "lease_seconds": LEASE_SECONDS, "max_attempts": 3}),
            );
            let target = erp(json!({"key_pointer": "/key", "check_first": dice.below(2) == 0}));
            let own = json!({"tenant": tenant, "lookup_url": format!("http://erp.example/{tenant}?key={{key}}")});
            (dice.below(2) == 0).then(|| desk.call("target.set", with(target, own)));
        }
        let shared = ledger.clone();
        desk.outside.answer(move |request| {
            let (ledger, key) = (shared.lock().unwrap(), &request.url.query().unwrap()[4..]);
            let wanted = format!("{}/{key}", &request.url.path()[1..]);
            let records = ledger.records.iter().enumerate().filter(|(_, (name, _))| *name == wanted);
            let record = |(id, (_, gross)): (usize, &(&str, &str))| json!({"id": id, "key": key, "number": format!("{key}-1"), "gross": gross});
            if ledger.is_down { Err(NetworkFailure::Timeout) } else { reply(200, json!({"items": records.map(record).collect::<Vec<_>>()})) }
        });
        let is_careless = dice.below(4) == 0;
        Self {
            desk,
            dice,
            ledger,
            workers: Vec::new(),
            approvals: HashMap::new(),
            is_careless,
            seq: 0,
            triggers: 0,
            passed_seconds: 0,
            mishaps: Default::default(),
        }
    }

    fn records_of(&self, key: &str) -> Vec<usize> {
        let ledger = self.ledger.lock().unwrap();
        (0..ledger.records.len()).filter(|&id| ledger.records[id].0 == key).collect()
    }

    fn may_still_act(&self, worker: &Worker) -> bool {
        !worker.has_stopped && worker.record.is_none() && self.passed_seconds < worker.until
    }

    fn begin(&mut self, key: &'static str, amount: &'static str, trigger: usize) -> Value {
        let begun = self.desk.begin(request(key, amount, trigger));
        let logged = self.desk.call("log.list", json!({"limit": 5}));
        let names_it = |entry: &Value| {
            entry["facts"]["verdict"] == begun["verdict"] && entry["facts"]["rule"] == begun["rule"]
        };
        assert!(logged["entries"].as_array().unwrap().iter().any(names_it), "promise 5: {begun}");
        if begun.get("attempt_id").is_none() {
            return begun;
        }
        let earlier = || self.workers.iter().filter(|worker| worker.key == key);
        if begun["rule"] == "approval" {
            assert_eq!(self.approvals.remove(key), Some(json!(amount)), "promise 2");
        } else {
            assert!(
                !earlier().any(|worker| self.may_still_act(worker)) || self.is_careless,
                "promise 1: two at once"
            );
            assert!(
                begun["verdict"] == "update" || self.records_of(key).is_empty(),
                "promise 1: {begun}"
            );
            let is_large = |amount| amount == AMOUNTS[2];
            let held =
                self.records_of(key).last().map(|&id| self.ledger.lock().unwrap().records[id].1);
            let was_tried = earlier().any(|worker| is_large(worker.amount) == is_large(amount));
            assert!(held.is_none() || was_tried, "a large change ran unseen");
        }
        let until = self.passed_seconds + LEASE_SECONDS;
        self.workers.push(Worker {
            key,
            amount,
            begun: begun.clone(),
            until,
            record: None,
            has_stopped: false,
        });
        begun
    }

    fn act(&mut self, index: usize) {
        if !self.may_still_act(&self.workers[index]) {
            return;
        }
        let (worker, mut ledger) = (&mut self.workers[index], self.ledger.lock().unwrap());
        let id = worker.begun["target_id"]
            .as_str()
            .map_or(ledger.records.len(), |id| id.parse().unwrap());
        if id == ledger.records.len() {
            ledger.records.push((worker.key, worker.amount));
        }
        assert_eq!(ledger.records[id].0, worker.key);
        (ledger.records[id].1, worker.record) = (worker.amount, Some(id));
    }

    /// A worker never lies, but may not know, and may report late and more than once.
    fn report(&mut self, index: usize, knows: bool) {
        let worker = &mut self.workers[index];
        worker.has_stopped |= knows;
        let id = worker.record.filter(|_| knows).map(|id| id.to_string());
        let outcome = match id {
            Some(_) => "succeeded",
            None if knows => ["failed", "failed", "rejected"][index % 3],
            None => "unknown",
        };
        let report =
            json!({"attempt_id": worker.begun["attempt_id"], "outcome": outcome, "target_id": id});
        if let Err(error) = self.desk.try_as(&self.desk.me, "operation.report", &report) {
            assert!(error.code == Code::NotFound && self.mishaps.has_gone_back, "{error}");
        }
    }

    fn decide(&mut self, case: &Value) {
        let case = self.desk.case(case);
        let (key, amount) = (&*name_of(&case), &case["document"]["amount"]);
        let offers = case["offers"].as_array().unwrap();
        // A careful person waits for the lease, even where the worker has already said "unknown".
        let is_unsettled =
            self.workers.iter().any(|worker| worker.key == key && self.may_still_act(worker));
        if offers.is_empty() || is_unsettled && !self.is_careless {
            return;
        }
        let record = self.records_of(key).first().copied();
        let is_safe = |offer: &&Value| match offer["permits"].as_str() {
            Some(verdict) => self.is_careless || record.is_none() || verdict == "update",
            None => offer["decision"] == "confirm_existing" && record.is_some(),
        };
        let safe: Vec<_> = offers.iter().filter(is_safe).collect();
        let Some(offer) = safe.get(self.dice.below(safe.len().max(1))) else { return };
        let target_id = record.filter(|_| offer["permits"].is_null()).map(|id| id.to_string());
        let decision = self.desk.decision(
            &case,
            offer["decision"].as_str().unwrap(),
            json!({"target_id": target_id}),
        );
        let stale =
            with(decision.clone(), json!({"version": case["version"].as_i64().unwrap() - 1}));
        assert_eq!(self.desk.refusal("case.decide", stale).code, Code::StaleVersion, "promise 3");
        self.desk.call("case.comment", json!({"case_id": case["case_id"], "text": "gesehen"}));
        self.desk.call("case.decide", decision);
        self.approvals.remove(key);
        if !offer["permits"].is_null() {
            self.approvals.insert(key.to_owned(), amount.clone());
        }
    }

    /// With no word of having looked in the target, so that only what is safe unseen goes through.
    fn approve_in_bulk(&mut self, cases: &[Value]) {
        let seen =
            cases.iter().map(|it| json!({"case_id": it["case_id"], "version": it["version"]}));
        let decision = ["approve_retry", "not_duplicate"][self.dice.below(4) / 3];
        let request =
            json!({"cases": Vec::from_iter(seen), "decision": decision, "reason": "alle"});
        let results = self.desk.call("case.decide_many", request)["results"].clone();
        for (case, result) in cases.iter().zip(results.as_array().unwrap()) {
            if result["problem"].is_null() {
                self.approvals
                    .insert(name_of(case), self.desk.case(case)["document"]["amount"].clone());
            }
        }
    }

    fn pass(&mut self, seconds: i64) {
        self.passed_seconds += seconds;
        self.desk.clock.advance_seconds(seconds);
    }

    fn step(&mut self) {
        let cases = self.desk.cases();
        let case = cases.get(self.dice.below(cases.len().max(1)));
        let recent = self.workers.len().checked_sub(1 + self.dice.below(3).min(self.dice.below(9)));
        match (self.dice.below(23), recent, case) {
            (0..=5, ..) => {
                let (key, amount) =
                    (KEYS[self.dice.below(3)], AMOUNTS[self.dice.below(8).saturating_sub(5)]);
                let asked = cases
                    .iter()
                    .find(|case| name_of(case) == key)
                    .filter(|_| self.dice.below(2) == 0);
                let amount = AMOUNTS
                    .into_iter()
                    .find(|&it| asked.is_some_and(|case| case["document"]["amount"] == it))
                    .unwrap_or(amount);
                self.triggers += self.dice.below(2);
                let trigger =
                    self.triggers - self.dice.below(self.triggers + 1).min(self.dice.below(3));
                self.begin(key, amount, trigger);
            }
            (6..=8, Some(index), _) => self.act(index),
            (9..=11, Some(index), _) => {
                let knows = self.dice.below(3) > 0;
                self.report(index, knows);
            }
            (12..=14, _, Some(case)) => self.decide(case),
            (15, _, Some(case)) => {
                let name = ["case.withdraw", "case.reopen", "case.check"][self.dice.below(3)];
                let taken_back = self.desk.about(case, json!({"reason": "Irrtum"}));
                let request = if name == "case.check" {
                    json!({"case_id": case["case_id"]})
                } else {
                    taken_back
                };
                match self.desk.try_as(&self.desk.me, name, &request) {
                    Ok(_) if name != "case.check" => drop(self.approvals.remove(&name_of(case))),
                    Ok(_) => {}
                    Err(error) => assert_eq!(error.code.http_status(), 409, "{error}"),
                }
            }
            (16, ..) => self.ledger.lock().unwrap().is_down = self.dice.below(3) == 0,
            (17, ..) => {
                self.desk.restart();
                assert_eq!(self.desk.cases(), cases, "promise 4");
            }
            (18, _, Some(_)) => self.approve_in_bulk(&cases),
            (19 | 20, ..) => self.mishap(),
            _ => {
                let seconds = [1, 5, 30, 70, 100, 80 * HOUR][self.dice.below(11) / 2];
                self.pass(seconds);
            }
        }
        if self.dice.below(2) == 0 {
            self.desk.work();
        }
        let seq = self.desk.seq();
        assert!(seq >= std::mem::replace(&mut self.seq, seq), "promise 5");
        assert!(
            self.is_careless || KEYS.iter().all(|key| self.records_of(key).len() <= 1),
            "a record is there twice"
        );
    }

    /// Promise 6: once every report is in and every deadline has passed, nothing is left unseen.
    fn finish(mut self) {
        (0..self.workers.len()).for_each(|index| self.report(index, true));
        self.pass(100 * HOUR);
        for key in KEYS {
            let (tenant, own_key) = key.split_once('/').unwrap();
            let named = json!({"tenant": tenant, "key": own_key});
            let Ok(operation) = self.desk.try_as(&self.desk.me, "operation.get", &named) else {
                assert!(self.records_of(key).is_empty() || self.mishaps.has_gone_back);
                continue;
            };
            let case = operation["case_id"]
                .as_str()
                .map(|_| self.desk.case(&operation))
                .unwrap_or_default();
            assert_ne!(case["status"], "awaiting_outcome");
            let is_done = operation["state"] == "succeeded" && !self.records_of(key).is_empty();
            assert!(is_done || case["status"] == "open", "promise 6: {operation}");
            let mut history = case["history"].as_array().into_iter().flatten();
            let was_raised = history.any(|entry| entry["facts"]["cause"] == "executed_twice");
            // What a careless person did in a gap shows only when it is reconciled.
            assert!(
                self.records_of(key).len() <= 1 || was_raised || self.mishaps.has_gone_back,
                "a duplicate went unnoticed: {operation}"
            );
        }
    }
}

#[test]
fn the_promises_hold_after_every_step() {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let first = number("SEED").unwrap_or(1);
    for seed in
        first..first + number("RUNS").unwrap_or(if number("SEED").is_some() { 1 } else { 24 })
    {
        // Written past the test harness, so that it shows even when the run passes.
        std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("simulation seed {seed}\n").as_bytes(),
        )
        .unwrap();
        let mut world = World::new(seed);
        (0..STEPS).for_each(|_| world.step());
        world.finish();
    }
}
