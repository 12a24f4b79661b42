//! Reads the file that is to be checked.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use formats::read::mapping::Mapping;
use model::entry::Entry;
use model::file_format::FileFormat;
use model::language::Language;
use model::values::{Currency, Name};
use model::{Class, Code, Error, Result, phrase};
use store::Read;

use crate::reading::files::{ReadFiles, read_files};
use crate::reading::options::ImportOptions;
use crate::reading::pile::{PileFile, unpack};
use crate::reading::read_file::{ReadFile, ReadFor};
use crate::reading::report::FileReport;
use crate::reading::upload::Upload;
use crate::runtime::Stages;
use crate::runtime::tasks::Watcher;
use crate::settings::tenants::{Tenants, day_of};

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields, default)]
#[ts(optional_fields)]
pub struct CheckPayments {
    pub tenant: Option<Name>,
    /// Serves where a table names none.
    pub currency: Option<Currency>,
    /// For a table whose columns are not recognised.
    pub mapping: Option<Mapping>,
    /// Of the sentences that go into the log.
    pub language: Option<Language>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct PaymentsPreview {
    /// The one file, with its columns and any question about them.
    pub files: Vec<FileReport>,
}

pub fn admit(read: &Read<'_>, request: &CheckPayments) -> Result<()> {
    read.tenant(request.tenant.as_ref()).map(drop)
}

fn not_a_run(format: FileFormat) -> Error {
    let (de, en) = format.labels();
    let message = phrase!(
        "Das ist kein Zahllauf, sondern: {de}. Geprüft wird eine SEPA-Datei (pain.001) oder ein Zahlungsvorschlag als Tabelle.",
        "This is no payment run, but: {en}. What is checked is a SEPA file (pain.001), or a payment proposal as a table."
    );
    Error::new(Code::UnreadableFile, message)
}

/// In a `dry_run`, what is wrong with the file stands in its report.
pub fn read(
    read: &Read<'_>,
    pile: Vec<PileFile>,
    request: &CheckPayments,
    dry_run: bool,
    watcher: Watcher<'_>,
) -> Result<(ReadFile, Vec<Entry>)> {
    let tenant = read.tenant(request.tenant.as_ref())?;
    let today = day_of(read, &tenant, read.now)?;
    let options = ImportOptions {
        class: Some(Class::Payment),
        currency: request.currency,
        mappings: Vec::from_iter(request.mapping.clone()),
        dry_run,
        ..ImportOptions::default()
    };
    let ReadFiles { mut files, entries, .. } =
        read_files(read, &tenant, pile, &options, ReadFor::PaymentRun { today }, watcher)?;
    files.retain(|it| it.report.set_aside.is_none() || it.report.problem.is_some());
    let file = files.pop().filter(|_| files.is_empty()).ok_or_else(|| {
        let message = phrase!(
            "Bitte prüfen Sie einen Zahllauf nach dem anderen.",
            "Please check one payment run at a time."
        );
        Error::new(Code::UnreadableFile, message)
    })?;
    match file.report.format {
        Some(FileFormat::PaymentRun | FileFormat::Table) | None => Ok((file, entries)),
        Some(format) => Err(not_a_run(format)),
    }
}

pub fn preview(
    stages: &Stages<'_>,
    uploads: Vec<Upload>,
    request: &CheckPayments,
    watcher: Watcher<'_>,
) -> Result<PaymentsPreview> {
    let pile = unpack(stages.runtime.folder(), uploads, watcher)?;
    let (file, _) = stages.read(|it| read(it, pile, request, true, watcher))?;
    Ok(PaymentsPreview { files: vec![file.report] })
}
