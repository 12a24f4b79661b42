//! Releasing held transfers, leaving them out, and saying that a run never went to the bank.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::facts::Facts;
use model::rows::Run;
use model::rules::decisions;
use model::run_codes::TransferState;
use model::values::{Name, Note};
use model::{Choice, Code, Error, EventType, Result, limits, phrase};
use store::{Read, Topic, Write, runs};
use tlog::event::Sealed;

use super::holds;
use super::listing::{self, RunView};
use crate::bills::sent;
use crate::editing::edit::Edit;
use crate::review::decide;
use crate::review::requests::Decide;

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct DecideTransfers {
    pub run_id: Name,
    /// The version of the run that the person saw.
    pub version: i64,
    pub positions: Vec<i64>,
    /// `release` or `leave_out`. Either takes the place of the other until the bank shows the run.
    pub decision: Choice,
    pub reason: Note,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct WithdrawRun {
    pub run_id: Name,
    pub reason: Note,
}

/// One that is neither replaced nor withdrawn.
pub fn standing(read: &Read<'_>, run_id: &str) -> Result<Run> {
    let run = listing::named(read, run_id)?;
    if run.replaced_by.is_some() || run.withdrawn_at.is_some() {
        let message = phrase!(
            "Dieser Zahllauf wurde ersetzt oder zurückgenommen.",
            "This run has been replaced or withdrawn."
        );
        return Err(Error::new(Code::WrongStatus, message));
    }
    Ok(run)
}

fn require_unpaid(read: &Read<'_>, run: &Run) -> Result<()> {
    if sent::at_bank(read.db, &runs::transfers(read.db, run.id)?)?
        .iter()
        .all(|(_, movement)| movement.is_none())
    {
        return Ok(());
    }
    let message = phrase!(
        "Der Kontoauszug zeigt diesen Zahllauf schon.",
        "The statement already shows this run."
    );
    Err(Error::new(Code::WrongStatus, message))
}

pub fn decide(
    write: &mut Write<'_>,
    DecideTransfers { run_id, version, positions, decision, reason }: DecideTransfers,
) -> Result<RunView> {
    let (run, most) = (standing(write, &run_id)?, limits::BULK_CASES);
    if run.version != version {
        let message = phrase!(
            "Der Zahllauf wurde inzwischen erneut geprüft. Bitte sehen Sie ihn neu an.",
            "The run has been checked again since. Please look at it anew."
        );
        return Err(Error::new(Code::StaleVersion, message));
    }
    let wanted = match decision {
        Choice::Release => TransferState::Released,
        Choice::LeaveOut => TransferState::LeftOut,
        _ => {
            return Err(Error::invalid(
                "decision",
                phrase!("ist release oder leave_out", "is release or leave_out"),
            ));
        }
    };
    if !(1..=most).contains(&positions.len()) {
        return Err(Error::invalid(
            "positions",
            phrase!("nennt 1 bis {most} Überweisungen", "names 1 to {most} transfers"),
        ));
    }
    let mut is_unpaid = false;
    for position in positions {
        let transfer = runs::transfer(write.db, run.id, position)?.ok_or_else(|| {
            Error::invalid(
                "positions",
                phrase!("Nr. {position} gibt es nicht", "there is no number {position}"),
            )
        })?;
        let state = sent::state_of(write.db, &transfer)?;
        if state == wanted
            || (state, decision) == (TransferState::InOrder, Choice::Release)
            || (state, decision) == (TransferState::Proposed, Choice::Release)
        {
            continue;
        }
        if state != TransferState::Held && !std::mem::replace(&mut is_unpaid, true) {
            require_unpaid(write, &run)?;
        }
        let mut case = holds::case_of(write, &transfer)?;
        if !matches!(state, TransferState::Held | TransferState::InOrder) {
            let (mut edit, _) = Edit::of_case(write, &case.public_id())?;
            edit.write.seal(Sealed::Reason, &reason)?;
            decisions::take_back(&mut edit.state, edit.write.now);
            edit.log_case(EventType::CaseReopened, Facts::default())?;
            case = edit.case()?.clone();
        }
        decide::make(write, Decide::plain(&case, decision, &reason)?, None)?;
    }
    listing::view(write, &run)
}

/// Its transfers then hold up no later run.
pub fn withdraw(
    write: &mut Write<'_>,
    WithdrawRun { run_id, reason }: WithdrawRun,
) -> Result<RunView> {
    let run = standing(write, &run_id)?;
    require_unpaid(write, &run)?;
    write.seal(Sealed::Reason, &reason)?;
    let run = write.insert(Run { withdrawn_at: Some(write.now), ..run })?;
    write.log(
        EventType::RunWithdrawn,
        Topic::of_tenant(&run.tenant),
        Facts { run_id: Some(run_id.into()), ..Facts::default() },
    )?;
    runs::questioned(write.db, run.id)?.iter().try_for_each(|it| holds::lift(write, it))?;
    listing::view(write, &run)
}
