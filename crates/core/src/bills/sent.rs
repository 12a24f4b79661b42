//! The transfers of checked payment runs, and what has become of them at the bank.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use model::bills::{Known, Stage, stage_of};
use model::detail::Detail;
use model::entry::{Entry, Party, Source};
use model::rows::{Case, Id, Run, Transfer};
use model::run_codes::{self, Objection, TransferState};
use model::runs::meeting::{self, Meeting, Sent};
use model::values::Money;
use model::{Choice, Class, Document, Result, Status};
use store::keys::Keys;
use store::{Connection, contents, entries, row, runs, tenants};

pub fn objections(transfer: &Transfer) -> Vec<Objection> {
    run_codes::read(&transfer.objections, Objection::from_code)
}

pub fn state_of(db: &Connection, transfer: &Transfer) -> Result<TransferState> {
    let case = transfer.case_id.map(|id| row::get::<Case>(db, id)).transpose()?;
    let ruling = case.as_ref().map_or(Ok(None), |it| super::standing::ruling(db, it))?;
    Ok(match (ruling.map(|it| it.choice), case.map(|it| it.status)) {
        (Some(Choice::Release), _) => TransferState::Released,
        (Some(_), _) => TransferState::LeftOut,
        (None, Some(Status::AwaitingApproval)) => TransferState::Proposed,
        (None, status) if status == Some(Status::Open) || transfer.objections.is_some() => {
            TransferState::Held
        }
        (None, _) => TransferState::InOrder,
    })
}

pub fn document_of(db: &Connection, transfer: &Transfer) -> Result<Document> {
    Ok(contents::optional_json(db, Some(transfer.document))?.unwrap_or_default())
}

/// What a run's transfers have in common.
struct Shared {
    run: Run,
    /// By batch, the sum of what is left out.
    left_out: HashMap<i64, i64>,
}

/// Reads transfers as the bank would show them.
pub struct Reader<'d> {
    db: &'d Connection,
    runs: HashMap<Id<Run>, Shared>,
}

impl<'d> Reader<'d> {
    pub fn new(db: &'d Connection) -> Self {
        Self { db, runs: HashMap::new() }
    }

    pub fn read(&mut self, transfer: &Transfer) -> Result<Sent> {
        let db = self.db;
        if let std::collections::hash_map::Entry::Vacant(unknown) = self.runs.entry(transfer.run_id)
        {
            let mut left_out = HashMap::new();
            for other in runs::questioned(db, transfer.run_id)? {
                *left_out.entry(other.batch).or_default() +=
                    other.amount * i64::from(state_of(db, &other)? == TransferState::LeftOut);
            }
            unknown.insert(Shared { run: row::get(db, transfer.run_id)?, left_out });
        }
        let (shared, document) = (&self.runs[&transfer.run_id], document_of(db, transfer)?);
        let is_left_out =
            transfer.case_id.is_some() && state_of(db, transfer)? == TransferState::LeftOut;
        let text = |it: &Option<model::values::Key>| it.as_deref().unwrap_or_default().to_owned();
        let money = Money { minor: transfer.amount, currency: transfer.currency };
        let mut entry = Entry {
            party: Party::of(&document),
            reference: text(&document.reference),
            text: text(&document.text),
            ..Entry::new(Some(transfer.position as u32), Class::Payment, document.date, money)
        };
        entry.add_detail(Detail::MentionedReference, text(&document.reference));
        let without =
            transfer.batch_total - shared.left_out.get(&transfer.batch).copied().unwrap_or(0);
        let totals = [Some(transfer.batch_total), (!is_left_out).then_some(without)];
        Ok(Sent {
            entry,
            days: transfer.first_day..=transfer.last_day,
            known_through: shared.run.known_through,
            is_left_out,
            batch_totals: totals
                .into_iter()
                .flatten()
                .filter(|&it| it != transfer.amount)
                .collect(),
        })
    }

    /// These, and after them the other transfers that the same movements could be taken for.
    fn with_rivals(&mut self, transfers: &[Transfer]) -> Result<Vec<Sent>> {
        let (own, mut rivals) =
            (BTreeSet::from_iter(transfers.iter().map(|it| it.id)), BTreeMap::new());
        for transfer in transfers.iter().filter(|it| it.case_id.is_some()) {
            let others = runs::rivals(self.db, transfer)?.into_iter();
            rivals.extend(
                others
                    .filter(|it| !own.contains(&it.id) && it.case_id != transfer.case_id)
                    .map(|it| (it.id, it)),
            );
        }
        transfers.iter().chain(rivals.values()).map(|it| self.read(it)).collect()
    }
}

/// A line of a statement, and whether it is one sum for a whole batch.
pub type Movement = (Entry, bool);

/// Each transfer of one tenant as it was sent, with the stored movement that it is, and whether that is its whole batch.
pub fn at_bank(db: &Connection, transfers: &[Transfer]) -> Result<Vec<(Sent, Option<Movement>)>> {
    let Some(first) = transfers.first() else { return Ok(Vec::new()) };
    let (keys, sent) = (Keys::of_tenant(&first.tenant), Reader::new(db).with_rivals(transfers)?);
    let latest = entries::latest_id(db)?;
    let wanted = sent.iter().filter(|it| it.known_through < latest).flat_map(|it| {
        it.batch_totals
            .iter()
            .chain([&it.entry.money.minor])
            .map(|&size| (size, *it.days.start(), *it.days.end()))
    });
    let mut ids = BTreeSet::new();
    for (size, first_day, last_day) in BTreeSet::from_iter(wanted) {
        ids.extend(runs::entries_of_size(db, keys, size, first_day, last_day)?);
    }
    let mut movements = entries::counting(db, keys, ids)?;
    tenants::complete_parties(db, &first.tenant, &mut movements)?;
    let met = meeting::meet(&sent, &movements, Stage::Paid).into_iter();
    let met = met
        .map(|it| it.map(|Meeting { index, is_in_batch }| (movements[index].clone(), is_in_batch)));
    Ok(sent.into_iter().zip(met).take(transfers.len()).collect())
}

/// Adds what people have decided on the transfers that these payments turn out to be.
pub fn note_decisions(
    db: &Connection,
    tenant: &str,
    entries: &[Entry],
    known: &mut Known,
) -> Result<()> {
    let days = || {
        entries
            .iter()
            .filter(|it| stage_of(it).is_payment() && matches!(it.source, Source::File { .. }))
            .map(Entry::day)
    };
    let Some((first_day, last_day)) = days().min().zip(days().max()) else { return Ok(()) };
    let mut decided = runs::with_case(db, tenant, first_day, last_day)?;
    if !decided.is_empty() {
        let sizes = BTreeSet::from_iter(entries.iter().map(|it| it.money.minor.abs()));
        decided.retain(|it| sizes.contains(&it.amount) || sizes.contains(&it.batch_total));
    }
    if decided.is_empty() {
        return Ok(());
    }
    let sent = Reader::new(db).with_rivals(&decided)?;
    let [paid, booked] =
        [Stage::Paid, Stage::PaymentBooked].map(|stage| meeting::meet(&sent, entries, stage));
    for ((transfer, paid), booked) in decided.iter().zip(paid).zip(booked) {
        match state_of(db, transfer)? {
            TransferState::LeftOut => {
                paid.iter()
                    .for_each(|it| *known.stopped.entry(it.index).or_default() += transfer.amount);
                known.not_run.extend(booked.filter(|_| paid.is_none()).map(|it| it.index));
            }
            TransferState::Released
                if objections(transfer).iter().any(|it| it.is_about_balance()) =>
            {
                known.released.extend(
                    paid.into_iter().chain(booked).filter(|it| !it.is_in_batch).map(|it| it.index),
                );
            }
            _ => {}
        }
    }
    Ok(())
}
