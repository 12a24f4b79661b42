//! Opens a case for each group of look-alikes, or adds to the open one that holds part of it.

mod corrections;

use std::collections::BTreeMap;

use model::entry::Entry;
use model::facts::Facts;
use model::grounds::Confidence;
use model::matching::Group;
use model::policy::Policy;
use model::rows::{Case, Import, Link, NEW, Operation};
use model::{Error, EventType, Reason, Result, hashes, limits};
use store::{Topic, Write, imports, operations, row, tenants};

use super::report::CaseReport;
use super::search::Search;
use crate::editing::duplicate_check::Records;
use crate::editing::edit::Edit;
use crate::editing::{routing, search_index};
use crate::views;
use crate::views::record_place::RecordPlace;

pub struct Findings<'p> {
    import: &'p Import,
    search: &'p Search,
    policy: Policy,
    records: Records,
    reports: BTreeMap<i64, CaseReport>,
}

impl<'p> Findings<'p> {
    pub fn new(import: &'p Import, search: &'p Search, policy: Policy) -> Self {
        Self { import, search, policy, records: Records::default(), reports: BTreeMap::new() }
    }

    pub fn into_reports(self) -> Vec<CaseReport> {
        self.reports.into_values().collect()
    }

    /// To be called before any group is raised.
    pub fn follow_corrections(&self, write: &mut Write<'_>) -> Result<()> {
        corrections::follow(write, self.import, self.search)
    }

    pub fn raise(&mut self, write: &mut Write<'_>, group: &Group) -> Result<()> {
        let (entries, first_new) = (&self.search.entries, self.search.first_new);
        let ids = group
            .members
            .iter()
            .map(|&index| self.records.of(write, &self.import.tenant, &entries[index]));
        let ids = ids.collect::<Result<Vec<_>>>()?;
        let is_stored =
            |index: usize| index < first_new || self.search.corrected_by(index).is_some();
        let stored: Vec<_> =
            group.members.iter().zip(&ids).filter(|(index, _)| is_stored(**index)).collect();
        let is_all_stored = stored.len() == ids.len();
        for (&index, &(_, version_id)) in stored {
            if entries[index].file_id().is_some()
                && let Some(case) = imports::open_finding_with(write.db, version_id)?
                && self.extend(write, group, &ids, &case)?
            {
                return Ok(());
            }
        }
        // A record that is in two groups can be the subject of only one.
        let mut newest_first = (0..ids.len())
            .rev()
            .filter(|&place| group.members[place] >= self.search.first_to_match);
        let subject = newest_first.find(|&place| {
            operations::case_of(write.db, ids[place].0).is_ok_and(|case| case.is_none())
        });
        match subject {
            Some(place) => self.open(write, group, &ids, place),
            // Each of these rows has been put to a person already.
            None if is_all_stored => Ok(()),
            None => Err(Error::internal("a group has no record that could be its subject")),
        }
    }

    fn facts(&self) -> Facts {
        Facts {
            cause: Some(Reason::SuspectedDuplicate),
            import_id: Some(self.import.public_id()),
            ..Facts::default()
        }
    }

    /// Thousands of these are opened at once, so this writes the few rows directly and reads nothing back.
    fn open(
        &mut self,
        write: &mut Write<'_>,
        group: &Group,
        ids: &[(i64, i64)],
        subject: usize,
    ) -> Result<()> {
        let (operation_id, subject_id) = ids[subject];
        let mut case = Case {
            nonce: hashes::case_nonce()?,
            version: 1,
            import_id: Some(self.import.id),
            score: Some(group.score.into()),
            grounds: Some(group.grounds.stored()),
            at_risk: Some(self.search.at_risk(group)),
            ..Case::new(
                &self.import.tenant,
                operation_id,
                subject_id,
                Reason::SuspectedDuplicate,
                write.now,
            )
        };
        let money = self.search.entries[group.members[subject]].money;
        routing::apply(write, &self.policy, &mut case, Some(money))?;
        if case.due_at.is_some() {
            write.insert(Operation {
                deadline_at: case.due_at,
                ..row::get(write.db, operation_id)?
            })?;
        }
        let case = write.insert(case)?;
        for &(_, version_id) in ids.iter().filter(|(_, version_id)| *version_id != subject_id) {
            write.insert(Link { id: NEW, case_id: case.id, version_id })?;
        }
        let topic = Topic {
            tenant: Some(case.tenant.clone()),
            case_id: Some(case.public_id()),
            operation_id: Some(operation_id),
        };
        write.log(EventType::CaseOpened, topic, self.facts())?;

        let mut members: Vec<Entry> =
            group.members.iter().map(|&index| self.search.entries[index].clone()).collect();
        let records = members
            .iter()
            .map(|entry| self.records.place(write.db, entry))
            .collect::<Result<Vec<_>>>()?;
        members.swap(0, subject);
        tenants::complete_parties(write.db, &case.tenant, &mut members)?;
        let documents: Vec<_> = members.iter().map(Entry::document).collect();
        search_index::add_finding(
            write.db,
            &case,
            &documents,
            records.iter().filter_map(|place| place.file.clone()),
        )?;
        self.report(&case, records);
        Ok(())
    }

    /// Returns false if the case would grow too large.
    fn extend(
        &mut self,
        write: &mut Write<'_>,
        group: &Group,
        ids: &[(i64, i64)],
        case: &Case,
    ) -> Result<bool> {
        let state = operations::by_id(write.db, case.operation_id)?;
        let is_missing = |version_id| {
            version_id != case.subject_id
                && state.links.iter().all(|link| link.version_id != version_id)
        };
        let added: Vec<_> = group
            .members
            .iter()
            .zip(ids)
            .filter(|(_, (_, version_id))| is_missing(*version_id))
            .collect();
        if 1 + state.links.len() + added.len() > limits::RECORDS_PER_CASE {
            return Ok(false);
        }
        let mut edit = Edit::new(write, state);
        // Where a withdrawn import had left it a single record, it is a finding again.
        edit.case()?.rule = None;
        for (&index, &(_, version_id)) in added {
            edit.state.links.push(Link { id: NEW, case_id: case.id, version_id });
            let entry = &self.search.entries[index];
            let is_new_version =
                entry.replaces.is_some() && self.search.corrected_by(index).is_none();
            let case = edit.case()?;
            case.at_risk = case
                .at_risk
                .map(|at_risk| at_risk + if is_new_version { 0 } else { entry.money.minor.abs() });
        }
        if case.score < Some(group.score.into()) {
            let case = edit.case()?;
            (case.score, case.grounds) = (Some(group.score.into()), Some(group.grounds.stored()));
        }
        edit.log_case(EventType::CaseUpdated, self.facts())?;
        let case = edit.case()?.clone();
        let records = views::records(edit.write.db, &edit.state, &case)?;
        self.report(&case, records.into_iter().map(RecordPlace::from).collect());
        Ok(true)
    }

    fn report(&mut self, case: &Case, records: Vec<RecordPlace>) {
        let confidence = Confidence::of(case.score.unwrap_or_default() as i32);
        self.reports
            .insert(case.id, CaseReport { case_id: Some(case.public_id()), confidence, records });
    }
}
