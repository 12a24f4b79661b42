//! The answers of the commands, put together from rows and the text beside the log.

mod case;
mod compensations;
mod evidence;
mod log_entry;
mod notices;
mod source;
mod surroundings;

pub use case::{CaseDetail, CaseSummary, DecisionView, Offer};
pub(crate) use case::{case_detail, case_summary, decision_view};
pub use compensations::Compensation;
pub(crate) use compensations::compensations;
pub use evidence::{
    AttemptView, CaseRecord, Evidence, OperationView, Relation, Suspicion, TargetState, TriggerView,
};
pub(crate) use evidence::{amounts, attempts, evidence, evidence_as_shown, operation, records};
pub use log_entry::LogEntry;
pub(crate) use log_entry::{history, log_entry};
pub use notices::{DeliveryView, Message, MessageData};
pub(crate) use notices::{delivery, message};
pub(crate) use source::sourced;
pub use source::{DetailView, FilePlace, RelatedRecord, Sourced};
pub use surroundings::{Cautions, Kin, Sibling, SightView};
