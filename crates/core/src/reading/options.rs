//! How files are to be read.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use formats::read::mapping::Mapping;
use model::grounds::Sensitivity;
use model::values::{Currency, Name};
use model::{Class, Result};
use store::Read;

use super::upload::{Upload, UploadKind};
use crate::settings::tenants::Tenants;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields, default)]
#[ts(optional_fields)]
pub struct ImportOptions {
    pub tenant: Option<Name>,
    /// Recognised, if not given.
    pub class: Option<Class>,
    /// Serves where a file names none.
    pub currency: Option<Currency>,
    /// One for each file of the report, or a single one for all.
    pub mappings: Vec<Mapping>,
    /// The tenant's, if not given.
    pub sensitivity: Option<Sensitivity>,
    /// No case is opened for less at risk than this many whole units of the currency.
    pub least_amount: u32,
    pub skip_unreadable: bool,
    /// Files that are only listed, by their names in the report.
    pub leave_out: Vec<String>,
    /// Stores nothing, and reports what stands in the way instead of refusing.
    pub dry_run: bool,
}

pub fn check_count(uploads: &[Upload]) -> Result<()> {
    UploadKind::Records.check_count(uploads.len())
}

pub fn admit(read: &Read<'_>, options: &ImportOptions) -> Result<()> {
    read.tenant(options.tenant.as_ref()).map(drop)
}
