//! A held transfer's case. One that pays a bill with an open case joins that, and gets its own only to be decided.

use model::facts::Facts;
use model::rows::{Case, Id, Operation, Run, TRANSFER_KIND, Transfer, Version};
use model::rules::{cases, decisions};
use model::{Choice, EventType, Progress, Reason, Result, State};
use store::{Topic, Write, contents, operations, row};
use tlog::event::Sealed;

use crate::bills::sent;
use crate::editing::edit::Edit;

fn facts_of(transfer: &Transfer) -> Facts {
    Facts {
        run_id: Some(Run::public_id_of(transfer.run_id)),
        objections: Some(sent::objections(transfer)).filter(|it| !it.is_empty()),
        amount: Some(
            model::values::Money { minor: transfer.amount, currency: transfer.currency }.into(),
        ),
        currency: Some(transfer.currency),
        ..Facts::default()
    }
}

fn open(write: &mut Write<'_>, transfer: &Transfer) -> Result<Case> {
    let name = contents::text(write.db, row::get::<Run>(write.db, transfer.run_id)?.name)?;
    let key = write.seal(Sealed::Key, &format!("{name}:{}", transfer.position))?;
    let operation =
        Operation::new(&transfer.tenant, key, format!("transfer-{}", transfer.id), TRANSFER_KIND);
    let operation = write.insert(Operation { version_id: row::next_id(write.db)?, ..operation })?;
    let now = write.now;
    let document =
        Some(write.seal(Sealed::Document, &contents::text(write.db, transfer.document)?)?);
    write.insert(Version { document, ..Version::only(&operation, State::Held, now) })?;
    write.insert(Transfer { case_id: Some(row::next_id(write.db)?), ..transfer.clone() })?;
    let state = operations::by_id(write.db, operation.id)?;
    let mut edit = Edit::new(write, state);
    cases::raise(&mut edit.state, Reason::PaymentHeld, operation.version_id, now);
    edit.log_case(EventType::CaseOpened, facts_of(transfer))?;
    edit.case().cloned()
}

fn edit<'w, 'a>(write: &'w mut Write<'a>, case_id: Id<Case>) -> Result<Edit<'w, 'a>> {
    let state = operations::by_id(write.db, row::get::<Case>(write.db, case_id)?.operation_id)?;
    Ok(Edit::new(write, state))
}

/// Its own case, which is opened or reopened if it is neither open nor decided.
pub fn case_of(write: &mut Write<'_>, transfer: &Transfer) -> Result<Case> {
    let Some(case_id) = transfer.case_id else { return open(write, transfer) };
    let mut edit = edit(write, case_id)?;
    if !edit.state.is_undecided() && edit.state.ruling(edit.state.current()).is_none() {
        cases::reopen(&mut edit.state, edit.write.now);
        edit.log_case(EventType::CaseReopened, facts_of(transfer))?;
    }
    edit.case().cloned()
}

/// Nothing speaks against it any more, or it will not be submitted. A decision stays.
pub fn lift(write: &mut Write<'_>, transfer: &Transfer) -> Result<()> {
    let Some(case_id) = transfer.case_id else { return Ok(()) };
    let mut edit = edit(write, case_id)?;
    if !edit.state.is_undecided() {
        return Ok(());
    }
    cases::end_proposal(&mut edit.state, Progress::Voided, edit.write.now);
    cases::close(&mut edit.state);
    edit.log_case(EventType::HoldLifted, facts_of(transfer))
}

/// What a check has changed about a transfer since the last one.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub has_new_objection: bool,
    pub has_joined: bool,
    pub is_lifted: bool,
}

pub fn follow(write: &mut Write<'_>, transfer: &Transfer, change: Change) -> Result<()> {
    if transfer.objections.is_none() {
        return if change.is_lifted { lift(write, transfer) } else { Ok(()) };
    }
    if let Some(case_id) = transfer.bill_case_id.filter(|_| change.has_joined) {
        write.log(
            EventType::TransferHeld,
            Topic::of_case(&row::get(write.db, case_id)?),
            facts_of(transfer),
        )?;
    }
    if let Some(case_id) = transfer.case_id.filter(|_| change.has_new_objection) {
        // A release is for what the person saw.
        let mut edit = edit(write, case_id)?;
        if edit.state.ruling(edit.state.current()).is_some_and(|it| it.choice == Choice::Release) {
            decisions::take_back(&mut edit.state, edit.write.now);
            edit.log_case(EventType::CaseReopened, facts_of(transfer))?;
        } else if edit.state.is_undecided() {
            edit.has_other_evidence = true;
            edit.log_case(EventType::CaseUpdated, facts_of(transfer))?;
        }
    }
    if transfer.bill_case_id.is_none() { case_of(write, transfer).map(drop) } else { Ok(()) }
}
