//! Runs as people see them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::language::Phrase;
use model::requests::Nothing;
use model::rows::{Run, number_in};
use model::run_codes::{Objection, RunStatus, TransferState};
use model::values::{Date, Money, Name, Sums, Time};
use model::{Code, Error, Result, limits, phrase};
use store::{Connection, Read, contents, row, runs};

use crate::bills::sent;
use crate::settings::tenants::day_of;
use crate::views::transfer::{self, TransferVerdict, TransferView};

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct GetRun {
    pub run_id: Name,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct RunLine {
    pub run_id: String,
    /// It grows with each check.
    pub version: i64,
    pub tenant: String,
    pub file: String,
    pub sha256: String,
    pub status: RunStatus,
    pub checked_by: String,
    pub checked_at: Time,
    /// How many transfers it has, how many of them wait for a person, and how many are left out.
    pub count: i64,
    pub held: i64,
    pub left_out: i64,
    /// Without what is left out.
    pub sums: Sums,
    pub held_sums: Sums,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct RunView {
    #[serde(flatten)]
    pub line: RunLine,
    /// How far the books and the bank were known, without a gap, when it was checked.
    pub books_through: Option<Date>,
    pub bank_through: Option<Date>,
    /// They ended so long before that "in order" says little.
    pub are_books_stale: bool,
    pub is_bank_stale: bool,
    /// The run of which it is a corrected version, and its own corrected version.
    pub replaces: Option<RunLine>,
    pub replaced_by: Option<String>,
    /// Whether a copy without some transfers can be made of its file.
    pub can_be_copied: bool,
    /// About the file, in the answer to a check.
    pub warnings: Vec<Phrase>,
    pub transfers: Vec<TransferView>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Runs {
    /// The newest first.
    pub runs: Vec<RunLine>,
}

pub fn named(read: &Read<'_>, run_id: &str) -> Result<Run> {
    let run = number_in(run_id).map(|id| row::find::<Run>(read.db, id)).transpose()?.flatten();
    run.filter(|it| read.scope.covers(&it.tenant) && Run::public_id_of(it.id) == run_id).ok_or_else(
        || {
            Error::new(
                Code::NotFound,
                phrase!("Diesen Zahllauf gibt es nicht.", "There is no such payment run."),
            )
            .at("run_id")
        },
    )
}

/// A run is released as soon as nothing in it waits for a person, since nobody tells Klärliste that it went to the bank.
pub fn line(db: &Connection, run: &Run) -> Result<RunLine> {
    let (mut count, mut held, mut left_out, mut sums, mut held_sums) =
        (0, 0, 0, Sums::default(), Sums::default());
    for (currency, own, minor) in runs::totals(db, run.id)? {
        count += own;
        sums.extend([Money { minor, currency }]);
    }
    for transfer in runs::questioned(db, run.id)? {
        let (state, money) = (
            sent::state_of(db, &transfer)?,
            Money { minor: transfer.amount, currency: transfer.currency },
        );
        (held, left_out) = (
            held + i64::from(state.is_undecided()),
            left_out + i64::from(state == TransferState::LeftOut),
        );
        held_sums.extend(state.is_undecided().then_some(money));
        sums.extend(
            (state == TransferState::LeftOut).then_some(Money { minor: -money.minor, ..money }),
        );
    }
    let status = match (run.replaced_by, run.withdrawn_at) {
        (Some(_), _) => RunStatus::Replaced,
        (_, Some(_)) => RunStatus::Withdrawn,
        _ if held > 0 => RunStatus::Open,
        _ => RunStatus::Released,
    };
    Ok(RunLine {
        run_id: Run::public_id_of(run.id),
        version: run.version,
        tenant: run.tenant.clone(),
        file: contents::text(db, run.name)?,
        sha256: run.sha256.clone(),
        status,
        checked_by: run.checked_by.clone(),
        checked_at: run.checked_at,
        count,
        held,
        left_out,
        sums,
        held_sums,
    })
}

pub fn view(read: &Read<'_>, run: &Run) -> Result<RunView> {
    let (db, day) = (read.db, day_of(read, &run.tenant, run.checked_at)?);
    let (rows, mut transfers) = (runs::transfers(db, run.id)?, Vec::new());
    let has_news = run.known_through < store::entries::latest_id(db)?;
    let mut met = if has_news { sent::at_bank(db, &rows)? } else { Vec::new() }.into_iter();
    for row in &rows {
        let mut view = transfer::view(db, row)?;
        view.paid_on = met.next().and_then(|(_, movement)| movement?.0.date);
        // The file must not go to the bank a second time.
        if view.paid_on.is_some() && view.verdict == TransferVerdict::Ok {
            (view.verdict, view.reasons) = (TransferVerdict::Hold, vec![Objection::AlreadyPaid]);
        }
        transfers.push(view);
    }
    let is_stale =
        |through: Option<Date>, days| through.is_none_or(|it| day.number() - it.number() > days);
    Ok(RunView {
        line: line(db, run)?,
        books_through: run.books_through,
        bank_through: run.bank_through,
        are_books_stale: is_stale(run.books_through, limits::FRESH_BOOKS_DAYS),
        is_bank_stale: is_stale(run.bank_through, limits::FRESH_BANK_DAYS),
        replaces: runs::replaced_by(db, run.id)?.map(|it| line(db, &it)).transpose()?,
        replaced_by: run.replaced_by.map(Run::public_id_of),
        can_be_copied: run.file.is_some(),
        warnings: Vec::new(),
        transfers,
    })
}

pub fn get(read: &Read<'_>, GetRun { run_id }: GetRun) -> Result<RunView> {
    view(read, &named(read, &run_id)?)
}

pub fn list(read: &Read<'_>, _: Nothing) -> Result<Runs> {
    let latest = runs::latest(read.db, &read.scope, limits::DEFAULT_PAGE_ROWS)?;
    Ok(Runs { runs: latest.iter().map(|it| line(read.db, it)).collect::<Result<_>>()? })
}
