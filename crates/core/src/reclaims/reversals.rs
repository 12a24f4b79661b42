//! The reversals that are still to be made, as DATEV batches for the tax adviser: one for each month.

use std::collections::{BTreeMap, HashSet};
use std::io::Write as Output;

use chrono::Datelike;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use formats::write::reversals::{self, Reversal};
use model::bills::{Part, Stage};
use model::books::Books;
use model::case_filter::ListCases;
use model::facts::Facts;
use model::file_format::FileFormat;
use model::language::Phrase;
use model::rows::{Case, Decision, Id, ImportFile, Operation, SavedReversal, Version, record_id};
use model::values::{Date, Money, Name, Sums};
use model::{Action, Code, Error, EventType, Progress, Result, phrase};
use store::bills::remedies as stored;
use store::{Read, Topic, contents, entries, operations, row};

use crate::runtime::Stages;
use crate::runtime::tasks::Progress as Watcher;
use crate::settings::tenants::Tenants;
use crate::views::{self, compensations, remedies};

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ListReversals {
    pub tenant: Option<Name>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Reversals {
    pub batches: Vec<BatchView>,
    /// The reversals that have to be made by hand.
    pub left_out: Vec<ReversalLeftOut>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct BatchView {
    pub tenant: String,
    /// Its file's name.
    pub name: String,
    pub first_day: Date,
    pub last_day: Date,
    pub rows: usize,
    pub sums: Sums,
    pub case_numbers: Vec<String>,
    /// Its rows have been saved before, so they may be in DATEV already.
    pub was_saved: bool,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct ReversalLeftOut {
    pub case_id: String,
    pub case_number: String,
    pub why: Phrase,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct SaveReversals {
    pub tenant: Option<Name>,
    /// As `reversal.list` gave it.
    pub name: Name,
}

struct Line {
    case: Case,
    version_id: Id<Version>,
    reversal: Reversal,
    books: Books,
    /// The Mandantennummer.
    client: u32,
    was_saved: bool,
}

/// By tenant and name.
type Batches = BTreeMap<(String, String), Vec<Line>>;
/// Or why it has to be made by hand.
type Writable<T> = std::result::Result<T, Phrase>;

fn line(read: &Read<'_>, case: &Case, version_id: Id<Version>) -> Result<Writable<Line>> {
    let operation: Operation =
        row::get(read.db, row::get::<Version>(read.db, version_id)?.operation_id)?;
    let entry = operation
        .entry_id
        .map(|id| entries::get(read.db, entries::latest_version(read.db, id)?))
        .transpose()?;
    let file = entry
        .as_ref()
        .and_then(|it| it.file_id())
        .map(|id| row::get::<ImportFile>(read.db, id))
        .transpose()?;
    let Some((entry, file)) = entry.zip(file).filter(|it| it.1.format == FileFormat::Datev) else {
        return Ok(Err(phrase!(
            "Die Buchung stammt nicht aus einem DATEV-Stapel, deshalb fehlen ihre Konten.",
            "The booking is not from a DATEV batch, so its accounts are unknown."
        )));
    };
    let books = file.books.as_deref().and_then(Books::read);
    let client = contents::optional_text(read.db, file.owner)?.and_then(|it| it.parse().ok());
    // A locked period takes no more bookings.
    let policy = read.policy(&case.tenant, None)?;
    let first_open = policy
        .locked_through
        .max(policy.closing_through)
        .and_then(|it| Date::of_number(it.number() + 1));
    let reversal =
        entry.date.max(first_open).and_then(|date| Reversal::of(entry, date, &case.number()));
    let Some(((books, client), reversal)) = books.zip(client).zip(reversal) else {
        return Ok(Err(phrase!(
            "Konten oder Berater- und Mandantennummer sind nicht bekannt. Bitte importieren Sie den Buchungsstapel mit dieser Buchung noch einmal.",
            "Its accounts, or the adviser's and the client's numbers, are not known. Please import the batch with this booking again."
        )));
    };
    let was_saved = stored::saved_reversal(read.db, version_id)?.is_some();
    Ok(Ok(Line { case: case.clone(), version_id, reversal, books, client, was_saved }))
}

/// The bookings of one case that are to be reversed and have not been.
fn bookings(
    read: &Read<'_>,
    case: &Case,
    decision: &Decision,
) -> Result<Writable<Vec<Id<Version>>>> {
    let dues = remedies::dues(read.db, decision)?;
    let Some(due) = dues.iter().find(|it| it.action == Action::Reversal && it.rest > 0) else {
        return Ok(Ok(Vec::new()));
    };
    let evidence = views::evidence(read, &operations::by_id(read.db, case.operation_id)?, case)?;
    let path = evidence.bill.as_ref().map_or(&[][..], |it| &it.path);
    let arrived = remedies::unrecorded(read.db, case, evidence.bill.as_ref())?
        .into_iter()
        .filter(|it| !it.way.is_cash());
    let rest = due.rest
        - arrived
            .filter_map(|it| Money::new(&it.amount, due.whole.currency).ok())
            .map(|it| it.minor)
            .sum::<i64>();
    let (mut found, mut sum) = (Vec::new(), 0);
    for version_id in remedies::offset_versions(read.db, decision)? {
        let id = record_id(version_id);
        let record = evidence.records.iter().find(|it| it.record_id == id);
        let part = path.iter().find(|it| it.record_id.as_ref() == Some(&id)).map(|it| it.part);
        let is_to_reverse = record.is_some_and(|it| match it.stage {
            Some(Stage::Booked) => part != Some(Part::Cancelled),
            Some(Stage::PaymentBooked) => part == Some(Part::NotAtBank),
            _ => false,
        });
        let money = record.and_then(|it| it.document.as_ref()?.money()).filter(|_| is_to_reverse);
        found.extend(money.map(|_| version_id));
        sum += money
            .map_or(0, |it| if it.currency == due.whole.currency { it.minor.abs() } else { rest });
    }
    Ok(match rest {
        ..=0 => Ok(Vec::new()),
        _ if sum == rest => Ok(found),
        _ => Err(phrase!(
            "Es ist keine ganze Rechnungsbuchung zu stornieren.",
            "What is to be reversed is no whole booking of an invoice."
        )),
    })
}

fn gather(read: &Read<'_>, tenant: Option<Name>) -> Result<(Batches, Vec<ReversalLeftOut>)> {
    let (mut batches, mut left_out, mut seen) = (Batches::new(), Vec::new(), HashSet::new());
    for decision in compensations::decisions(
        read,
        ListCases { tenant, ..ListCases::default() },
        Progress::Pending,
    )? {
        let case: Case = row::get(read.db, decision.case_id)?;
        let lines: Writable<Vec<_>> = match bookings(read, &case, &decision)? {
            Ok(ids) => ids
                .into_iter()
                .filter(|&id| seen.insert(id))
                .map(|id| line(read, &case, id))
                .collect::<Result<_>>()?,
            Err(why) => Err(why),
        };
        let left =
            |why| ReversalLeftOut { case_id: case.public_id(), case_number: case.number(), why };
        for line in lines.map_err(|why| left_out.push(left(why))).into_iter().flatten() {
            let (day, again) =
                (line.reversal.date.naive(), if line.was_saved { "_erneut" } else { "" });
            let name = format!(
                "EXTF_Storno_{}_{}_{}-{:02}{again}.csv",
                line.books.adviser,
                line.client,
                day.year(),
                day.month()
            );
            batches.entry((case.tenant.clone(), name)).or_default().push(line);
        }
    }
    Ok((batches, left_out))
}

fn view(((tenant, name), lines): (&(String, String), &Vec<Line>)) -> BatchView {
    let (first_day, last_day) = reversals::period(lines[0].reversal.date);
    let mut sums = Sums::default();
    sums.extend(lines.iter().map(|it| it.reversal.money()));
    let mut case_numbers: Vec<_> = lines.iter().map(|it| it.case.number()).collect();
    case_numbers.dedup();
    BatchView {
        tenant: tenant.clone(),
        name: name.clone(),
        first_day,
        last_day,
        rows: lines.len(),
        sums,
        case_numbers,
        was_saved: lines[0].was_saved,
    }
}

pub fn list(read: &Read<'_>, ListReversals { tenant }: ListReversals) -> Result<Reversals> {
    let (batches, left_out) = gather(read, tenant)?;
    Ok(Reversals { batches: batches.iter().map(view).collect(), left_out })
}

/// Its rows then move to a batch of their own, so that no later one holds them again.
pub fn save(
    stages: &Stages<'_>,
    request: &SaveReversals,
    out: &mut dyn Output,
    _: Watcher<'_>,
) -> Result<BatchView> {
    let (saved, bytes) = stages.write(|write| {
        let key = (write.tenant(request.tenant.as_ref())?, request.name.to_string());
        let (batches, _) = gather(write, key.0.parse().ok())?;
        let (key, lines) = batches.get_key_value(&key).ok_or_else(|| {
            let message = phrase!(
                "Diesen Stornostapel gibt es nicht, oder er wurde inzwischen gespeichert.",
                "There is no such batch of reversals, or it has been saved in the meantime."
            );
            Error::new(Code::NotFound, message).at("name")
        })?;
        for Line { case, version_id, reversal, was_saved, .. } in lines {
            if !was_saved {
                write.insert(SavedReversal {
                    id: Id::NEW,
                    version_id: *version_id,
                    saved_at: write.now,
                })?;
            }
            let money = reversal.money();
            let facts = Facts {
                amount: Some(money.into()),
                currency: Some(money.currency),
                date: Some(reversal.date),
                ..Facts::default()
            };
            write.log(EventType::ReversalSaved, Topic::of_case(case), facts)?;
        }
        let rows: Vec<_> = lines.iter().map(|it| &it.reversal).collect();
        Ok((
            view((key, lines)),
            reversals::batch(&lines[0].books, lines[0].client, write.now, &rows),
        ))
    })?;
    out.write_all(&bytes)?;
    Ok(saved)
}
