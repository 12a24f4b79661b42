//! What an export is expected to hold of an operation.

use super::compare::{Sent, Standing};
use crate::model::dossier::Dossier;
use crate::model::entry::Entry;
use crate::model::rows::Case;
use crate::model::{Choice, Reason, State};
use crate::rules::existence;
use crate::store::dossiers;
use crate::transaction::Read;
use crate::{Error, Result};

/// A workflow that escalates a hold need not say that it has not acted, and its state is then unknown.
pub fn may_have_run(dossier: &Dossier) -> bool {
    let is_held =
        |case: &Case| existence::is_routine(case) || case.reason == Reason::TargetConflict;
    dossier.state(dossier.current()) == State::Unknown
        && (dossier.has_succeeded()
            || !dossier.attempts.iter().all(|attempt| attempt.had_no_effect())
            || !dossier.case.as_ref().is_some_and(is_held))
}

/// The content that the target should hold. None for an operation without an amount.
pub fn as_sent(read: &Read<'_>, dossier: &Dossier) -> Result<Option<Sent>> {
    let current = dossier.current();
    let is_unrun = matches!(
        dossier.state(current),
        State::Held | State::Failed | State::Rejected | State::Discarded
    );
    let version_id = dossier.succeeded_before(current).filter(|_| is_unrun).unwrap_or(current);
    let ruling = dossier.ruling(version_id).map(|decision| decision.choice);
    let is_corrected = || {
        Ok::<_, Error>(
            dossier.operation.corrects_digest.is_some()
                || !dossiers::corrections_of(read.db, &dossier.operation.key_digest)?.is_empty(),
        )
    };
    let is_anothers_record = || {
        let holders =
            dossier.target_id().map(|id| dossiers::holders_of(read.db, &dossier.operation, &id));
        Ok::<_, Error>(
            holders.transpose()?.iter().flatten().any(|it| it.operation.is_from_workflow()),
        )
    };
    let standing = match dossier.state(version_id) {
        _ if ruling == Some(Choice::ConfirmExisting) && is_anothers_record()? => return Ok(None),
        // The record that it resembles is expected in the export.
        State::Held | State::Discarded
            if !dossier.links.is_empty() && dossier.operation.difference.is_none() =>
        {
            return Ok(None);
        }
        State::Succeeded if ruling == Some(Choice::Compensate) => Standing::Offset,
        State::Succeeded if !dossiers::offsetting(read.db, dossier.operation.id)?.is_empty() => {
            Standing::Offset
        }
        State::Succeeded if is_corrected()? => Standing::Corrected,
        State::Succeeded => Standing::Succeeded,
        State::Compensated => Standing::Offset,
        State::Running => Standing::Running,
        State::Unknown if !may_have_run(dossier) => Standing::NotRun,
        State::Unknown | State::Accepted => Standing::Unknown,
        State::Held | State::Failed | State::Rejected | State::Discarded => Standing::NotRun,
    };
    let document = dossiers::content(read.db, version_id)?.document;
    let entry =
        document.and_then(|it| Entry::of_document(&it, version_id, &dossier.operation.kind));
    Ok(entry.map(|entry| Sent { entry, target_id: dossier.target_id(), standing }))
}
