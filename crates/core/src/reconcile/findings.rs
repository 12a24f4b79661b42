//! Turning what a reconciliation found into settled outcomes and cases.

use model::facts::Facts;
use model::rows::{Case, Id, Version};
use model::rules::{cases, existence, readback, routine_holds};
use model::values::Name;
use model::{Basis, Content, Error, EventType, Reason, Result, Rule, limits};
use store::{Write, operations, row};
use tlog::event::Sealed;

use super::report::ReconcileOptions;
use super::survey::Survey;
use crate::editing::after_success::LogChange;
use crate::editing::edit::Edit;
use crate::editing::target_records::TargetRecord;
use crate::editing::waiting;

/// The export's own number for the row, if it has one.
fn target_id(survey: &Survey, row: usize) -> Option<String> {
    let row = &survey.rows[row];
    [&row.voucher, &row.guid].into_iter().find(|id| id.parse::<Name>().is_ok()).cloned()
}

fn record_row(
    write: &mut Write<'_>,
    survey: &Survey,
    row: usize,
    options: &ReconcileOptions,
) -> Result<Id<Version>> {
    let content = Content::new(Some(survey.rows[row].document()), None, "document")?;
    let found = TargetRecord {
        tenant: &survey.tenant,
        key: survey.row_keys[row].clone(),
        target: Some(&options.target),
        source: model::rows::EXPORT_SOURCE
            .parse()
            .map_err(|fault| Error::invalid("source", fault))?,
        content: &content,
    };
    found.record(write, Basis::Export, target_id(survey, row))
}

pub fn record(
    write: &mut Write<'_>,
    survey: &mut Survey,
    place: usize,
    options: &ReconcileOptions,
) -> Result<()> {
    let finding = &survey.findings[place];
    let now = finding
        .state
        .as_ref()
        .map(|it| operations::by_id(write.db, it.operation.id))
        .transpose()?;
    // An operation that has moved on since the snapshot is left to the next run, unless it is
    // still about to make a record that is there.
    let has_moved_on = now.as_ref().zip(finding.state.as_ref()).is_some_and(|(now, then)| {
        let still_matters =
            finding.rule == Some(Rule::NotExpected) && routine_holds::awaits_release(now);
        !still_matters
            && (&now.attempts, &now.decisions, now.current())
                != (&then.attempts, &then.decisions, then.current())
    });
    if !finding.is_new || has_moved_on {
        survey.findings[place].is_new = false;
        return Ok(());
    }
    let mut rows = finding.rows.clone();
    let first_id = rows.first().and_then(|&row| target_id(survey, row));
    let state = match now {
        Some(state) => state,
        None => {
            let version_id = record_row(write, survey, rows.remove(0), options)?;
            operations::by_id(write.db, row::get::<Version>(write.db, version_id)?.operation_id)?
        }
    };
    // One of two equal rows is the operation's own record, which the case shows anyway.
    let own_row = matches!(finding.rule, None | Some(Rule::TwiceThere));
    let others = rows
        .iter()
        .skip(usize::from(own_row))
        .take(limits::MATCHES_PER_REQUEST)
        .filter(|_| finding.rule.is_some());
    let others =
        others.map(|&row| record_row(write, survey, row, options)).collect::<Result<Vec<_>>>()?;

    let mut edit = Edit::new(write, state);
    let (current, moment) = (edit.state.current(), edit.moment());
    if own_row && !edit.state.has_succeeded() {
        readback::prove_success(&mut edit.state, current, first_id.clone(), Basis::Export, moment);
    }
    if let Some(rule) = finding.rule {
        let reason = match rule {
            Rule::TwiceThere => Reason::ExecutedTwice,
            Rule::MaybeThere => Reason::OutcomeUnknown,
            _ => Reason::TargetConflict,
        };
        if finding.shows_record && !edit.state.has_succeeded() {
            existence::note_record(&mut edit.state, Basis::Export, first_id.clone(), moment);
        }
        cases::raise_by(&mut edit.state, rule, reason, current, moment.now);
        edit.link(others);
        edit.state.operation.difference = Some(finding.digest.clone());
    }
    let file = finding.rows.first().map(|&row| survey.file_of(&survey.rows[row]));
    edit.write.seal(Sealed::FileName, file.unwrap_or(&survey.report.files[0].file))?;
    edit.log(
        EventType::OperationReconciled,
        Facts { rule: finding.rule, target_id: first_id, ..Facts::default() },
    )?;
    if finding.rule == Some(Rule::UnknownHere) {
        let near = waiting::near(edit.write, &survey.tenant, &survey.rows[finding.rows[0]])?;
        waiting::confront_each(edit.write, near)?;
    }
    survey.findings[place].case_id = edit.state.case.as_ref().map(Case::public_id);
    Ok(())
}
