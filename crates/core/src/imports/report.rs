//! What an import tells its caller. A preview has the same shape.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::Result;
use model::grounds::{Confidence, Sensitivity};
use model::rows::{Id, Import, import_id};
use model::values::Amount;
use store::Read;

use super::plan::Plan;
use crate::findings::opening::CaseReport;
use crate::findings::questions;
use crate::reading::options::ImportOptions;
use crate::reading::report::{FileReport, totals};
use crate::views::record_place::RecordPlace;

/// In whole units of the currency.
const LEAST_AMOUNTS: [u32; 5] = [0, 10, 100, 1000, 10_000];

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct ImportReport {
    /// Null in a dry run, and when nothing was new.
    pub import_id: Option<String>,
    pub tenant: String,
    pub sensitivity: Sensitivity,
    pub files: Vec<FileReport>,
    /// The cases that were opened or extended; in a dry run, the groups that would be.
    pub cases: Vec<CaseReport>,
    /// In a dry run: how many cases each choice would give.
    pub expected: Vec<Expectation>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Expectation {
    pub sensitivity: Sensitivity,
    pub least_amount: u32,
    pub cases: usize,
    pub at_risk: BTreeMap<String, Amount>,
}

pub fn finished(plan: Plan, id: Option<Id<Import>>, cases: Vec<CaseReport>) -> ImportReport {
    let files = plan.files.into_iter().map(|file| file.report).collect();
    ImportReport {
        import_id: id.map(import_id),
        tenant: plan.tenant,
        sensitivity: plan.search.sensitivity,
        files,
        cases,
        expected: Vec::new(),
    }
}

pub fn preview(read: &Read<'_>, mut plan: Plan, options: &ImportOptions) -> Result<ImportReport> {
    plan.files.iter_mut().for_each(|file| file.report.note_obstacle(options.skip_unreadable));
    let (search, comparison) = (&plan.search, plan.search.compare());
    let place = |&index: &usize| {
        let entry = &search.entries[index];
        let file = plan.files.iter().find(|file| Some(file.id) == entry.file_id());
        RecordPlace {
            file: file.map(|file| file.report.file.clone()),
            line: entry.line(),
            key: None,
        }
    };
    let (mut expected, mut cases) = (Vec::new(), Vec::new());
    for &sensitivity in Sensitivity::ALL {
        let mut faults = Vec::new();
        for finding in search.find(&comparison, sensitivity, 0).findings {
            // One that only joins its case asks nothing new.
            let is_asked = finding.is_worth_a_case
                && (finding.case_ids.is_empty()
                    || finding.suspects.iter().any(|&it| it >= search.first_new));
            if let Some(fault) = finding.fault.filter(|_| is_asked)
                && !questions::is_answered(read, &plan.tenant, &fault)?
            {
                faults.push((fault, finding.suspects));
            }
        }
        let counted = |least_amount: u32| {
            faults.iter().filter(move |(it, _)| it.reaches(0, least_amount.into()))
        };
        expected.extend(LEAST_AMOUNTS.map(|least_amount| Expectation {
            sensitivity,
            least_amount,
            cases: counted(least_amount).count(),
            at_risk: totals(counted(least_amount).map(|(it, _)| it.money_at_risk())),
        }));
        if sensitivity == search.sensitivity {
            cases.extend(counted(options.least_amount).map(|(it, suspects)| CaseReport {
                case_id: None,
                incident: Some(it.incident),
                confidence: Confidence::of(it.score),
                records: suspects.iter().map(place).collect(),
            }));
        }
    }
    Ok(ImportReport { expected, ..finished(plan, None, cases) })
}
