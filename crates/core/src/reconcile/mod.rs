//! Holding a target's export against the operations of a period. Running it again raises nothing twice.

mod compare;
mod findings;
mod leftovers;
mod standing;
mod survey;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::access::{Actor, Permission};
use crate::audit::event::{Facts, Sealed};
use crate::import::{self, FileReport, ImportOptions, ImportProgress, Phase, Upload, Watcher};
use crate::model::{Document, EventType, Rule};
use crate::transaction::{Topic, Write};
use crate::values::{Date, Name, Time};
use crate::{Engine, Result, limits};
use survey::Survey;

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ReconcileOptions {
    /// How the files are read, the tenant, and whether this is a dry run.
    #[serde(default)]
    pub reading: ImportOptions,
    pub target: Name,
    /// Only operations of this kind, if the target gets several of one class.
    pub kind: Option<Name>,
    /// The period of the documents' dates. By default the export's first and last.
    pub from: Option<Date>,
    pub through: Option<Date>,
    /// What succeeded after this is not missed.
    pub exported_at: Option<Time>,
    /// For a target in which people book by hand too: opens no case for a record that is unknown here.
    pub ignore_unknown: Option<bool>,
}

#[derive(Debug, Default, Serialize, Deserialize, TS)]
pub struct Reconciliation {
    pub files: Vec<FileReport>,
    pub from: Option<Date>,
    pub through: Option<Date>,
    /// How many operations were compared.
    pub operations: usize,
    /// How many more lie in the same months, before or after the period.
    pub outside_period: usize,
    pub agreed: usize,
    /// Unknown outcomes with a clear match, which count as succeeded from now on.
    pub settled: usize,
    pub still_unknown: usize,
    pub counts: Vec<DifferenceCount>,
    /// The first 1,000, new ones first.
    pub differences: Vec<Difference>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct DifferenceCount {
    pub rule: Rule,
    pub total: usize,
    /// Those that get, or got, a case in this run.
    pub new: usize,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct Difference {
    pub rule: Rule,
    pub is_new: bool,
    pub key: Option<String>,
    pub sent: Option<Document>,
    pub rows: Vec<ExportRow>,
    pub case_id: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct ExportRow {
    pub file: String,
    pub line: Option<u32>,
    pub document: Document,
}

impl Engine {
    pub fn reconcile(
        &self,
        actor: &Actor,
        uploads: Vec<Upload>,
        options: &ReconcileOptions,
        watcher: Watcher<'_>,
    ) -> Result<Reconciliation> {
        import::check_count(&uploads)?;
        self.staged(actor, Permission::Import, |stages| {
            let pile = import::unpack(self.folder(), uploads, watcher)?;
            let mut survey = stages.read(|read| Survey::take(read, pile, options, watcher))?;
            if options.reading.dry_run {
                return Ok(survey.into_report());
            }
            // From here on it is not cancelled, so that nothing is left half done.
            let total = survey.findings.len();
            watcher(ImportProgress { phase: Phase::Opening, done: 0, total })?;
            stages.write(|write| log_run(write, &survey, options))?;
            for start in (0..total).step_by(limits::FINDINGS_PER_COMMIT) {
                let places = start..total.min(start + limits::FINDINGS_PER_COMMIT);
                stages.write(|write| {
                    places
                        .clone()
                        .try_for_each(|place| findings::record(write, &mut survey, place, options))
                })?;
                watcher(ImportProgress { phase: Phase::Opening, done: places.end, total }).ok();
            }
            Ok(survey.into_report())
        })
    }
}

fn log_run(write: &mut Write<'_>, survey: &Survey, options: &ReconcileOptions) -> Result<()> {
    for file in &survey.report.files {
        import::remember_layout(write, &survey.tenant, file)?;
        write.seal(Sealed::FileName, &file.file)?;
    }
    let Reconciliation { from, through, operations, agreed, .. } = survey.report;
    let run = serde_json::json!({
        "kind": options.kind, "from": from, "through": through, "exported_at": options.exported_at,
        "ignore_unknown": options.ignore_unknown, "sha256": survey.hashes, "operations": operations, "agreed": agreed,
    });
    write.seal(Sealed::Settings, &run.to_string())?;
    let facts = Facts {
        name: Some(options.target.to_string()),
        rows: Some(survey.rows.len() as i64),
        ..Facts::default()
    };
    write.log(EventType::ReconciliationRun, Topic::of_tenant(&survey.tenant), facts)
}
