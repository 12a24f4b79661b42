//! Where an operation or a record comes from, and the stored words that say so.

use super::tables::Operation;

/// The kind of a record that only the target holds. It can duplicate an operation of any kind.
pub const FOUND_KIND: &str = "(found)";
pub const TRANSFER_KIND: &str = "(transfer)";
/// The source of a record that reconciling has found in an export.
pub const EXPORT_SOURCE: &str = "Export";
/// The kind and the source of an imported row. A workflow may use the same words.
pub const IMPORT_KIND: &str = "import";
pub const IMPORT_SOURCE: &str = "Import";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A workflow asked for it.
    Workflow,
    /// It is a row of an imported file.
    Imported,
    /// Only the target holds it.
    Found,
    /// It is a transfer of a payment run.
    Transfer,
}

impl Origin {
    /// Of something that was not imported.
    pub fn of_kind(kind: &str) -> Self {
        match kind {
            FOUND_KIND => Self::Found,
            TRANSFER_KIND => Self::Transfer,
            _ => Self::Workflow,
        }
    }
}

impl Operation {
    pub fn origin(&self) -> Origin {
        if self.entry_id.is_some() { Origin::Imported } else { Origin::of_kind(&self.kind) }
    }

    pub fn is_from_workflow(&self) -> bool {
        self.origin() == Origin::Workflow
    }
}
