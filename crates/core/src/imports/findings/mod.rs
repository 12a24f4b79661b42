//! Opens a case for each group of look-alikes, or adds to the open one that holds part of it.

pub mod corrections;
pub mod pending;

use std::collections::BTreeMap;

use model::entry::Entry;
use model::facts::Facts;
use model::grounds::Confidence;
use model::policy::Policy;
use model::rows::{Case, IMPORT_KIND, Id, Import, Link, Operation, Version};
use model::{EventType, Reason, Result, hashes, limits};
use store::{Topic, Write, cases, entries, imports, operations, row, tenants};

use super::report::CaseReport;
use super::search::at_risk;
use crate::editing::duplicate_check::Records;
use crate::editing::edit::Edit;
use crate::editing::{routing, search_index};
use crate::settings::tenants::Tenants;
use crate::views;
use crate::views::record_place::RecordPlace;
use pending::{Finding, Member};

/// By the id of the case.
pub type Reports = BTreeMap<Id<Case>, CaseReport>;

/// Opens the cases of the next few findings. Returns None once none is left.
pub fn open_some(write: &mut Write<'_>, import_id: Id<Import>) -> Result<Option<Reports>> {
    let findings = pending::take(write.db, import_id)?;
    if findings.is_empty() {
        return Ok(None);
    }
    let import: Import = row::get(write.db, import_id)?;
    let policy = write.policy(&import.tenant, Some(IMPORT_KIND))?;
    let mut opener = Opener {
        import,
        policy,
        records: Records::default(),
        reports: Reports::new(),
        words: Vec::new(),
    };
    findings.iter().try_for_each(|finding| opener.raise(write, finding))?;
    opener.store_words(write)?;
    Ok(Some(opener.reports))
}

struct Opener {
    import: Import,
    policy: Policy,
    records: Records,
    reports: Reports,
    /// What the new cases can be found by, until it is stored.
    words: Vec<(Id<Case>, String)>,
}

/// A member of a finding, with its rows.
struct Record<'f> {
    member: &'f Member,
    entry: Entry,
    operation_id: Id<Operation>,
    version_id: Id<Version>,
}

impl Opener {
    fn raise(&mut self, write: &mut Write<'_>, finding: &Finding) -> Result<()> {
        let mut members = Vec::new();
        for member in &finding.members {
            // An import may have been withdrawn since the finding was made.
            if entries::counts(write.db, member.entry_id)? {
                members.push(member);
            }
        }
        if members.len() < 2 {
            return Ok(());
        }
        let mut records = Vec::new();
        for member in members {
            let entry = entries::get(write.db, member.entry_id)?;
            let (operation_id, version_id) = self.records.of(write, &self.import.tenant, &entry)?;
            records.push(Record { member, entry, operation_id, version_id });
        }
        for known in records.iter().filter(|it| it.member.is_known && it.entry.file_id().is_some())
        {
            if let Some(case) = imports::open_finding_with(write.db, known.version_id)?
                && self.extend(write, finding, &records, &case)?
            {
                return Ok(());
            }
        }
        // A record that is in two groups can be the subject of only one. If none is left, each has
        // been put to a person already.
        for (place, record) in records.iter().enumerate().rev() {
            if record.member.may_be_subject
                && operations::case_of(write.db, record.operation_id)?.is_none()
            {
                return self.open(write, finding, &records, place);
            }
        }
        Ok(())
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
        finding: &Finding,
        records: &[Record<'_>],
        subject: usize,
    ) -> Result<()> {
        let Record { operation_id, version_id: subject_id, .. } = records[subject];
        let mut members: Vec<_> = records.iter().map(|it| it.entry.clone()).collect();
        let mut case = Case {
            nonce: hashes::case_nonce()?,
            version: 1,
            import_id: Some(self.import.id),
            score: Some(finding.score.into()),
            grounds: Some(finding.grounds.clone()),
            at_risk: Some(at_risk(members.iter().map(|it| it.money)).minor),
            ..Case::new(
                &self.import.tenant,
                operation_id,
                subject_id,
                Reason::SuspectedDuplicate,
                write.now,
            )
        };
        let money = members[subject].money;
        routing::apply(write, &self.policy, &mut case, Some(money))?;
        if case.due_at.is_some() {
            write.insert(Operation {
                deadline_at: case.due_at,
                ..row::get(write.db, operation_id)?
            })?;
        }
        let case = write.insert(case)?;
        for version_id in records.iter().map(|it| it.version_id).filter(|&id| id != subject_id) {
            write.insert(Link { id: Id::NEW, case_id: case.id, version_id })?;
        }
        let topic = Topic {
            tenant: Some(case.tenant.clone()),
            case_id: Some(case.public_id()),
            operation_id: Some(operation_id),
        };
        write.log(EventType::CaseOpened, topic, self.facts())?;

        let records = members
            .iter()
            .map(|entry| self.records.place(write.db, entry))
            .collect::<Result<Vec<_>>>()?;
        members.swap(0, subject);
        tenants::complete_parties(write.db, &case.tenant, &mut members)?;
        let documents: Vec<_> = members.iter().map(Entry::document).collect();
        let words = search_index::add_finding(
            write.db,
            &case,
            &documents,
            records.iter().filter_map(|place| place.file.clone()),
        )?;
        self.words.push((case.id, words));
        self.report(&case, records);
        Ok(())
    }

    fn store_words(&mut self, write: &Write<'_>) -> Result<()> {
        cases::add_words(write.db, &std::mem::take(&mut self.words))
    }

    /// Returns false if the case would grow too large.
    fn extend(
        &mut self,
        write: &mut Write<'_>,
        finding: &Finding,
        records: &[Record<'_>],
        case: &Case,
    ) -> Result<bool> {
        let state = operations::by_id(write.db, case.operation_id)?;
        let is_missing = |version_id| {
            version_id != case.subject_id
                && state.links.iter().all(|link| link.version_id != version_id)
        };
        let added: Vec<_> = records.iter().filter(|it| is_missing(it.version_id)).collect();
        if 1 + state.links.len() + added.len() > limits::RECORDS_PER_CASE {
            return Ok(false);
        }
        self.store_words(write)?;
        let mut edit = Edit::new(write, state);
        // Where a withdrawn import had left it a single record, it is a finding again.
        edit.case()?.rule = None;
        for &Record { member, ref entry, version_id, .. } in added {
            edit.state.links.push(Link { id: Id::NEW, case_id: case.id, version_id });

            let case = edit.case()?;
            case.at_risk = case.at_risk.map(|at_risk| {
                at_risk + if member.is_new_version { 0 } else { entry.money.minor.abs() }
            });
        }
        if case.score < Some(finding.score.into()) {
            let case = edit.case()?;
            (case.score, case.grounds) =
                (Some(finding.score.into()), Some(finding.grounds.clone()));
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
