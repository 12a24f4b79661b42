//! What an import tells its caller. A preview has the same shape.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::grounds::{Confidence, Sensitivity};
use model::matching::Group;
use model::rows::{Id, Import, import_id};
use model::values::Amount;

use super::plan::Plan;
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
pub struct CaseReport {
    pub case_id: Option<String>,
    pub confidence: Confidence,
    pub records: Vec<RecordPlace>,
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

pub fn preview(mut plan: Plan, options: &ImportOptions) -> ImportReport {
    plan.files.iter_mut().for_each(|file| file.report.note_obstacle(options.skip_unreadable));
    let search = &plan.search;
    let at_risk = |group: &Group| search.at_risk(group);
    let mut expected = Vec::new();
    for &sensitivity in Sensitivity::ALL {
        let amounts: Vec<_> = search.groups(sensitivity, 0).iter().map(at_risk).collect();
        for least_amount in LEAST_AMOUNTS {
            let counted = || {
                amounts.iter().copied().filter(|money| {
                    money.minor >= i64::from(least_amount) * 10_i64.pow(money.currency.decimals())
                })
            };
            expected.push(Expectation {
                sensitivity,
                least_amount,
                cases: counted().count(),
                at_risk: totals(counted()),
            });
        }
    }
    let place = |&index: &usize| {
        let entry = &search.entries[index];
        let file = plan.files.iter().find(|file| Some(file.id) == entry.file_id());
        RecordPlace {
            file: file.map(|file| file.report.file.clone()),
            line: entry.line(),
            key: None,
        }
    };
    let report = |group: &Group| CaseReport {
        case_id: None,
        confidence: Confidence::of(group.score),
        records: group.members.iter().map(place).collect(),
    };
    let cases =
        search.groups(search.sensitivity, options.least_amount).iter().map(report).collect();
    ImportReport { expected, ..finished(plan, None, cases) }
}
