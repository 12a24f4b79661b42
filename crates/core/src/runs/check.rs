//! Has a payment file's transfers judged, and stores the run.

use std::collections::HashMap;

use model::detail::Detail;
use model::entry::Entry;
use model::facts::Facts;
use model::language::Language;
use model::rows::{EntryId, Id, Run, Transfer};
use model::run_codes::{self, TransferState};
use model::values::{Date, fold};
use model::{Choice, Code, Error, EventType, Result, Status, limits, phrase};
use store::{Read, Topic, Write, entries, runs};
use tlog::event::Sealed;

use super::holds::{self, Change};
use super::judging::{self, Verdict, Verdicts};
use super::listing::{self, RunView};
use super::proposal::{self, CheckPayments};
use super::versions;
use crate::bills::sent;
use crate::findings::searching;
use crate::reading::pile::{PileFile, unpack};
use crate::reading::read_file::ReadFile;
use crate::reading::report::remember_layout;
use crate::reading::upload::Upload;
use crate::review::decide;
use crate::review::requests::Decide;
use crate::runtime::Stages;
use crate::runtime::tasks::{ImportProgress, Phase, Watcher};
use crate::settings::tenants::{Tenants, day_of};
use crate::views::transfer;

/// So that no event grows large, and no workflow waits long for the writer.
const TRANSFERS_PER_EVENT: usize = 250;
const CASES_PER_COMMIT: usize = 40;
/// How long after its day a transfer may still reach the statement.
const LATE_DAYS: i32 = 14;

struct Plan {
    tenant: String,
    file: ReadFile,
    /// Their amounts are positive, but for a credit in a table.
    transfers: Vec<Entry>,
    marks: Vec<String>,
    message_digest: Option<String>,
    today: Date,
    made_on: Date,
    known_through: EntryId,
    /// The same file, or the run of which it is a corrected version.
    earlier: Option<Run>,
}

fn plan(
    read: &Read<'_>,
    pile: Vec<PileFile>,
    request: &CheckPayments,
    watcher: Watcher<'_>,
) -> Result<Plan> {
    let tenant = read.tenant(request.tenant.as_ref())?;
    let today = day_of(read, &tenant, read.now)?;
    let (file, mut transfers) = proposal::read(read, pile, request, false, watcher)?;
    let most = limits::RUN_TRANSFERS;
    if !(1..=most).contains(&transfers.len()) {
        let message = phrase!(
            "Ein Zahllauf hat 1 bis {most} Überweisungen.",
            "A payment run has 1 to {most} transfers."
        );
        return Err(Error::new(Code::UnreadableFile, message));
    }
    let sign = if transfers.iter().filter(|it| it.money.minor < 0).count() * 2 > transfers.len() {
        -1
    } else {
        1
    };
    let (mut seen, mut marks) = (HashMap::<_, u32>::new(), Vec::new());
    for (position, entry) in (1..).zip(&mut transfers) {
        entry.source = model::entry::Source::File { file_id: Id::NEW, line: Some(position) };
        (entry.money.minor, entry.party.iban) =
            (sign * entry.money.minor, entry.party.iban.replace(' ', "").to_uppercase());
        entry.details.retain(|(kind, _)| {
            !matches!(kind, Detail::OwnAccount | Detail::ValueDate | Detail::Mark)
        });
        // A table's date is as likely that of the invoice, or the day on which it is due.
        entry.date = entry.date.filter(|_| file.run.is_some()).or(Some(today));
        let payee = if entry.party.iban.is_empty() {
            fold(entry.party.label())
        } else {
            entry.party.iban.clone()
        };
        let said =
            [payee, entry.money.spelled(Language::En), fold(&entry.reference), fold(&entry.text)]
                .join("\n");
        let count = seen.entry(said.clone()).or_default();
        *count += 1;
        marks.push(read.digester.digest(&["transfer", &tenant, &said, &count.to_string()]));
    }
    let header = file.run.as_ref();
    let message_digest = header
        .filter(|it| !it.message_id.is_empty())
        .map(|it| read.digester.digest(&["message", &tenant, &it.message_id]));
    let earlier = match runs::of_file(read.db, &tenant, &file.sha256)?
        .filter(|it| it.replaced_by.is_none())
    {
        Some(same) => Some(same),
        None => versions::corrected_run(read, &tenant, message_digest.as_deref(), &marks)?,
    };
    let (made_on, known_through) =
        (header.and_then(|it| it.made_on).unwrap_or(today), entries::latest_id(read.db)?);
    Ok(Plan {
        tenant,
        file,
        transfers,
        marks,
        message_digest,
        today,
        made_on,
        known_through,
        earlier,
    })
}

fn new_run(write: &mut Write<'_>, plan: &Plan) -> Result<Run> {
    let bytes = plan.file.original.as_ref().map(Upload::load).transpose()?;
    let is_utf8 = bytes.as_ref().is_none_or(|it| str::from_utf8(it).is_ok());
    // As text, so that an erasure finds a person in it. Each other byte stands for itself.
    let text = bytes.map(|it| {
        String::from_utf8(it)
            .unwrap_or_else(|it| it.as_bytes().iter().copied().map(char::from).collect())
    });
    let (books_through, bank_through, replaced_by, withdrawn_at, copied_at) = Default::default();
    Ok(Run {
        id: Id::NEW,
        tenant: plan.tenant.clone(),
        name: write.seal(Sealed::FileName, &plan.file.report.file)?,
        sha256: plan.file.sha256.clone(),
        file: write.seal_optional(Sealed::PaymentFile, text.as_deref())?,
        is_utf8,
        message_digest: plan.message_digest.clone(),
        known_through: plan.known_through,
        version: 0,
        checked_by: String::new(),
        checked_at: write.now,
        books_through,
        bank_through,
        replaced_by,
        withdrawn_at,
        copied_at,
    })
}

fn new_transfers(
    write: &mut Write<'_>,
    plan: &Plan,
    run: &Run,
    places: std::ops::Range<usize>,
    totals: &HashMap<i64, i64>,
) -> Result<Vec<Transfer>> {
    let mut transfer = |place: usize| {
        let (entry, (objections, remarks, evidence, case_id, bill_case_id)) =
            (&plan.transfers[place], Default::default());
        Ok(Transfer {
            id: Id::NEW,
            tenant: run.tenant.clone(),
            run_id: run.id,
            position: place as i64 + 1,
            mark: plan.marks[place].clone(),
            document: write.seal(Sealed::Document, &serde_json::to_string(&entry.document())?)?,
            amount: entry.money.minor,
            currency: entry.money.currency,
            first_day: plan.made_on.number().min(entry.day()),
            last_day: plan.today.number().max(entry.day()) + LATE_DAYS,
            batch: batch_of(entry),
            batch_total: totals[&batch_of(entry)],
            objections,
            remarks,
            evidence,
            case_id,
            bill_case_id,
        })
    };
    places.map(&mut transfer).collect()
}

fn batch_of(entry: &Entry) -> i64 {
    entry.detail(Detail::BatchId).and_then(|it| it.parse().ok()).unwrap_or(1)
}

/// `earlier` is the transfer as the last check left it.
fn apply(
    write: &mut Write<'_>,
    transfer: &mut Transfer,
    earlier: Option<&Transfer>,
    verdict: &Verdict,
) -> Result<Change> {
    let known = earlier.map(sent::objections).unwrap_or_default();
    if verdict.evidence.clone().unwrap_or_default() != transfer::evidence_of(write.db, transfer)? {
        let evidence = verdict.evidence.as_ref().map(serde_json::to_string).transpose()?;
        transfer.evidence = write.seal_optional(Sealed::Grounds, evidence.as_deref())?;
    }
    transfer.objections = run_codes::stored(verdict.objections.iter().map(|it| it.code()));
    transfer.remarks = run_codes::stored(verdict.remarks.iter().map(|it| it.code()));
    (transfer.case_id, transfer.bill_case_id) =
        (earlier.and_then(|it| it.case_id), verdict.bill_case_id);
    Ok(Change {
        has_new_objection: verdict.objections.iter().any(|it| !known.contains(it)),
        has_joined: verdict.bill_case_id != earlier.and_then(|it| it.bill_case_id),
        is_lifted: !known.is_empty(),
    })
}

struct Stored {
    run: Run,
    /// The transfers whose cases have to follow.
    changed: Vec<(Transfer, Change)>,
    /// The held transfers of the replaced run that the new one lacks.
    dropped: Vec<Transfer>,
}

fn store(write: &mut Write<'_>, plan: &Plan, verdicts: &Verdicts) -> Result<Stored> {
    // People may have decided on it meanwhile.
    let earlier =
        plan.earlier.as_ref().map(|it| store::row::get::<Run>(write.db, it.id)).transpose()?;
    let is_same = earlier.as_ref().is_some_and(|it| it.sha256 == plan.file.sha256);
    let rows = earlier.as_ref().map_or(Ok(Vec::new()), |it| runs::transfers(write.db, it.id))?;
    let mut by_mark: HashMap<_, _> = rows.iter().map(|it| (&it.mark, it)).collect();
    let run = earlier.clone().filter(|_| is_same).map_or_else(|| new_run(write, plan), Ok)?;
    let (checked_by, checked_at) = (write.actor.name.clone(), write.now);
    let Verdicts { books_through, bank_through, .. } = *verdicts;
    let run = write.insert(Run {
        version: run.version + 1,
        checked_by,
        checked_at,
        books_through,
        bank_through,
        withdrawn_at: None,
        ..run
    })?;
    earlier
        .filter(|_| !is_same)
        .map(|it| write.insert(Run { replaced_by: Some(run.id), ..it }))
        .transpose()?;
    remember_layout(write, &plan.tenant, &plan.file.report)?;

    let mut totals = HashMap::<i64, i64>::new();
    plan.transfers.iter().for_each(|it| *totals.entry(batch_of(it)).or_default() += it.money.minor);
    let held = verdicts.all.iter().filter(|it| !it.objections.is_empty()).count() as i64;
    let (mut changed, count) = (Vec::new(), plan.transfers.len());
    for first in (0..count).step_by(TRANSFERS_PER_EVENT) {
        let places = first..count.min(first + TRANSFERS_PER_EVENT);
        let chunk = match rows.get(places.clone()).filter(|_| is_same) {
            Some(same) => same.to_vec(),
            None => new_transfers(write, plan, &run, places.clone(), &totals)?,
        };
        for (mut transfer, verdict) in chunk.into_iter().zip(&verdicts.all[places]) {
            let earlier = by_mark.remove(&transfer.mark);
            let change = apply(write, &mut transfer, earlier, verdict)?;
            if Some(&transfer) != earlier {
                write.save(&mut transfer)?;
            }
            changed.extend(
                (transfer.objections.is_some() || change.is_lifted).then_some((transfer, change)),
            );
        }
        let facts = Facts { run_id: Some(Run::public_id_of(run.id)), ..Facts::default() };
        if first == 0 {
            let facts = Facts {
                rows: Some(count as i64),
                held: Some(held),
                sha256: Some(run.sha256.clone()),
                ..facts
            };
            write.log(EventType::RunChecked, Topic::of_tenant(&run.tenant), facts)?;
        } else if write.has_unlogged_changes() {
            write.log(EventType::RunContinued, Topic::of_tenant(&run.tenant), facts)?;
        }
    }
    let mut dropped: Vec<_> =
        by_mark.into_values().filter(|it| it.objections.is_some() && !is_same).cloned().collect();
    dropped.sort_by_key(|it| it.position);
    Ok(Stored { run, changed, dropped })
}

/// She has left it out in her accounting program.
fn leave_out(write: &mut Write<'_>, transfer: &Transfer, language: Language) -> Result<()> {
    if sent::state_of(write.db, transfer)? != TransferState::Held {
        return holds::lift(write, transfer);
    }
    let (case, reason) = (
        holds::case_of(write, transfer)?,
        language.pick("Fehlt in der berichtigten Datei", "Missing from the corrected file"),
    );
    if case.status == Status::Open {
        decide::make(write, Decide::plain(&case, Choice::LeaveOut, reason)?, None).map(drop)
    } else {
        Ok(())
    }
}

pub fn check(
    stages: &Stages<'_>,
    uploads: Vec<Upload>,
    request: &CheckPayments,
    watcher: Watcher<'_>,
) -> Result<RunView> {
    let _turn = searching::wait_for_turn(stages.runtime, || {
        watcher(ImportProgress { phase: Phase::Reading, done: 0, total: 1 })
    })?;
    // An open case has to be there to be found.
    searching::catch_up(stages.runtime).ok();
    let pile = unpack(stages.runtime.folder(), uploads, watcher)?;
    let (plan, verdicts) = stages.read(|read| {
        let plan = plan(read, pile, request, watcher)?;
        watcher(ImportProgress { phase: Phase::Matching, done: 0, total: 1 })?;
        let rows =
            plan.earlier.as_ref().map_or(Ok(Vec::new()), |it| runs::transfers(read.db, it.id))?;
        // A run that has been paid would only be held against itself.
        let is_paid = sent::at_bank(read.db, &rows)?.iter().any(|(_, movement)| movement.is_some());
        let (own, new) =
            (plan.earlier.as_ref().map(|it| it.id), (&plan.transfers[..], &plan.marks[..]));
        let verdicts = (!is_paid)
            .then(|| judging::judge(read, &plan.tenant, own, new, plan.made_on))
            .transpose()?;
        Ok((plan, verdicts))
    })?;
    let mut run_id = plan.earlier.as_ref().map_or(Id::NEW, |it| it.id);
    if let Some(verdicts) = verdicts {
        let Stored { run, changed, dropped } =
            stages.write(|write| store(write, &plan, &verdicts))?;
        let current =
            |write: &Write<'_>, it: &Transfer| store::row::get::<Transfer>(write.db, it.id);
        for chunk in changed.chunks(CASES_PER_COMMIT) {
            stages.write(|write| {
                chunk.iter().try_for_each(|(it, change)| {
                    holds::follow(write, &current(write, it)?, *change)
                })
            })?;
        }
        for chunk in dropped.chunks(CASES_PER_COMMIT) {
            stages.write(|write| {
                chunk.iter().try_for_each(|it| {
                    leave_out(write, &current(write, it)?, request.language.unwrap_or_default())
                })
            })?;
        }
        run_id = run.id;
    }
    let view = stages.read(|read| listing::view(read, &store::row::get(read.db, run_id)?))?;
    Ok(RunView { warnings: plan.file.report.warnings, ..view })
}
