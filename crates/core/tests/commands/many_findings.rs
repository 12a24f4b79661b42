//! An import with more findings than one commit opens.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::json;

use klaerliste_core::imports::ImportReport;
use klaerliste_core::reading::options::ImportOptions;
use klaerliste_core::runtime::tasks::{ImportProgress, Phase};
use model::{Error, Result, limits};

use crate::desk::{Desk, costing, invoice};
use crate::files::{ledger, uploads};

const FINDINGS: usize = 2 * limits::CASES_PER_COMMIT as usize + 10;

fn doubled() -> Vec<u8> {
    let rows: Vec<_> = (0..2 * FINDINGS)
        .map(|row| format!("Elbe;RE-{};02.03.2026;{},37", 7000 + row / 2, 10 + row / 2))
        .collect();
    ledger(&rows.iter().map(String::as_str).collect::<Vec<_>>())
}

/// `between` runs after the second of the three commits that open cases.
fn import(desk: &Desk, mut between: impl FnMut() -> Result<()>) -> ImportReport {
    let mut watch = |ImportProgress { phase, done, total }| match phase {
        Phase::Opening if 0 < done && done < total => between(),
        _ => Ok(()),
    };
    desk.engine
        .import(&desk.me, uploads(vec![doubled()]), &ImportOptions::default(), &mut watch)
        .unwrap()
}

fn cut_off(desk: &Desk) {
    catch_unwind(AssertUnwindSafe(|| import(desk, || panic!("on purpose")))).unwrap_err();
    assert_eq!(open_cases(desk), FINDINGS - 10);
}

fn open_cases(desk: &Desk) -> usize {
    desk.call("case.list", json!({"status": "open", "imported": true}))["total"].as_u64().unwrap()
        as usize
}

#[test]
fn workflows_are_answered_meanwhile_and_held_by_its_rows() {
    let (desk, mut verdicts) = (Desk::new(), Vec::new());
    let mut twin = costing("twin", "519.37");
    twin["document"]["party"] = "Elbe".into();
    twin["document"]["reference"] = "RE-7509".into();
    let report = import(&desk, || {
        verdicts.extend([desk.verdict(invoice("k")), desk.verdict(twin.clone())]);
        Ok(())
    });
    assert_eq!(verdicts, ["execute new_key", "escalated match suspected_duplicate"]);
    assert_eq!([report.cases.len(), open_cases(&desk)], [FINDINGS; 2]);
}

#[test]
fn once_its_rows_count_it_cannot_be_cancelled() {
    let desk = Desk::new();
    assert_eq!(import(&desk, || Err(Error::cancelled())).cases.len(), FINDINGS);
}

#[test]
fn cases_that_a_crash_left_unopened_are_opened_by_whatever_comes_next() {
    let next: [fn(&mut Desk); 3] = [
        Desk::restart,
        |desk| desk.work(),
        |desk| _ = desk.import(ledger(&["Ost;1;02.03.2026;1,00"])),
    ];
    for follow in next {
        let mut desk = Desk::new();
        cut_off(&desk);
        follow(&mut desk);
        assert_eq!(open_cases(&desk), FINDINGS);
    }
}

#[test]
fn no_case_is_opened_for_an_import_that_has_been_withdrawn_meanwhile() {
    let desk = Desk::new();
    cut_off(&desk);
    desk.call("import.withdraw", json!({"import_id": "import-1", "reason": "Irrtum"}));
    desk.work();
    assert_eq!(open_cases(&desk), 0);
}

#[test]
fn a_failure_after_the_commit_is_told_and_holds_up_no_other_import() {
    let desk = Desk::new();
    let mut fail_from_now_on = |ImportProgress { done, phase, .. }| {
        if phase == Phase::Opening && done > 0 {
            let sql = "CREATE TRIGGER fail BEFORE INSERT ON cases WHEN NEW.import_id = 1 BEGIN SELECT RAISE(ABORT, 'on purpose'); END";
            desk.sql().execute_batch(sql).unwrap();
        }
        Ok(())
    };
    let options = ImportOptions::default();
    let error = desk
        .engine
        .import(&desk.me, uploads(vec![doubled()]), &options, &mut fail_from_now_on)
        .unwrap_err();
    assert!(
        error.message.en.starts_with("The rows are imported, but not all 510 cases"),
        "{error}"
    );
    let row = "Ost;4711;02.03.2026;1,00";
    assert_eq!(desk.import(ledger(&[row, row]))["cases"].as_array().unwrap().len(), 1);
    desk.sql().execute_batch("DROP TRIGGER fail").unwrap();
    desk.work();
    assert_eq!(open_cases(&desk), FINDINGS + 1);
}
