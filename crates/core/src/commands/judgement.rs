//! The decision table, with what it needs from the store. `docs/gate.md` lists its rows.

use super::edit::Edit;
use super::found::waiting;
use super::intake::{Arrival, Delivery};
use super::readback::{self, Looked};
use super::suspicion::{self, Against};
use super::{corrections, four_eyes, gap};
use crate::Result;
use crate::matching::parties;
use crate::model::entry::Party;
use crate::model::{Basis, Choice, Hold, Presence, Reason, Rule, Sighting, State};
use crate::rules::changes::{self, Admission, Change};
use crate::rules::gate::{self, Answer};
use crate::rules::{self, cases, deadlines, existence, observe};
use crate::store::{dossiers, tenants};
use crate::transaction::Read;

type Verdict = Result<(Answer, Rule)>;

pub struct Judgement<'r> {
    pub delivery: &'r Delivery<'r>,
    pub is_keyless: bool,
    pub lease_seconds: i64,
    /// What the target said, where it is asked before a first attempt.
    pub looked: Option<Looked>,
}

impl Judgement<'_> {
    pub fn of(mut self, edit: &mut Edit<'_, '_>, arrival: Arrival) -> Verdict {
        let is_not_found =
            matches!(&self.looked, Some(Ok(found)) if found.sighting == Sighting::NotFound);
        let (answer, rule) = self.by_table(edit, arrival)?;
        if answer == (Answer::Attempt { approval: None })
            && gap::may_have_run(
                edit.write,
                &edit.dossier,
                is_not_found.then_some(self.lease_seconds),
            )?
        {
            return self.ask(edit, arrival.version_id(), Rule::Restored, Reason::OutcomeUnknown);
        }
        Ok((answer, rule))
    }

    fn by_table(&mut self, edit: &mut Edit<'_, '_>, arrival: Arrival) -> Verdict {
        match arrival {
            Arrival::NewOperation(version_id) => self.afresh(edit, version_id),
            Arrival::ChangedContent(version_id) => self.of_change(edit, version_id),
            Arrival::Repeat(version_id)
                if matches!(self.looked, Some(Ok(_)))
                    && readback::awaits_first_check(&edit.dossier)
                    && version_id == edit.dossier.current() =>
            {
                cases::close(&mut edit.dossier);
                self.afresh(edit, version_id)
            }
            Arrival::Repeat(version_id) => self.of_repeat(edit, version_id),
        }
    }

    fn of_repeat(&mut self, edit: &mut Edit<'_, '_>, version_id: i64) -> Verdict {
        let (dossier, now) = (&edit.dossier, edit.write.now);
        // The deadline passed while this request waited for the lock. The next one will act on it.
        if deadlines::next(dossier).is_some_and(|end| end <= now) {
            return Ok((Answer::Wait { seconds: 1 }, Rule::KnownKey));
        }
        let (answer, rule) = gate::answer(dossier, version_id, now);
        let Answer::Attempt { approval } = answer else { return Ok((answer, rule)) };
        if existence::was_overlooked(dossier) {
            let moment = edit.moment();
            existence::note_record(&mut edit.dossier, Basis::Export, None, moment);
            return self.ask(edit, version_id, Rule::NotExpected, Reason::TargetConflict);
        }
        let case = dossier.case.as_ref().filter(|_| approval.is_some());
        let shown = Hold::read(case.and_then(|case| case.holds.as_deref()));
        let is_unseen_lock = |hold: &Hold| {
            hold.reason() == Reason::PeriodLocked
                && !shown.contains(hold)
                && !shown.contains(&Hold::PeriodLocked)
        };
        if holds(edit.write, self.delivery)?.iter().any(is_unseen_lock) {
            return self.ask(edit, version_id, Rule::NewKey, Reason::PeriodLocked);
        }
        if gate::permission(dossier) == crate::model::Verdict::Update {
            return Ok((answer, rule));
        }
        let seen_before = dossier.operation.sighted_ids.clone();
        let was_not_found =
            matches!(dossier.operation.sighting, Some(Sighting::NotFound | Sighting::Absent));
        match self.look(edit, version_id)? {
            Some(Sighting::Agrees) => {
                return Ok((
                    Answer::Skip { target_id: edit.dossier.target_id() },
                    Rule::FirstCheck,
                ));
            }
            Some(Sighting::Alike | Sighting::Several)
                if edit.dossier.operation.sighted_ids != seen_before =>
            {
                return self.ask(edit, version_id, Rule::FirstCheck, Reason::TargetConflict);
            }
            // Whoever approved was told that the target holds nothing, which is no longer known.
            Some(Sighting::Failed) if was_not_found => {
                return self.ask(edit, version_id, Rule::FirstCheck, Reason::TargetConflict);
            }
            _ => {}
        }
        match suspicion::objection(edit, version_id, self.delivery.content, Against::Newcomers)? {
            Some((rule, reason)) => self.ask(edit, version_id, rule, reason),
            None => Ok((answer, rule)),
        }
    }

    /// Records what the target said before the first attempt. A record that agrees is the result.
    fn look(&mut self, edit: &mut Edit<'_, '_>, version_id: i64) -> Result<Option<Sighting>> {
        let Some(looked) = self.looked.take() else { return Ok(None) };
        let moment = edit.moment();
        let sight = readback::sight(edit.write, &edit.dossier, looked, moment.now)?;
        rules::readback::note(&mut edit.dossier, &sight);
        if sight.sighting == Sighting::Agrees {
            cases::void_unused_approval(&mut edit.dossier, moment.now);
            observe(
                &mut edit.dossier,
                moment,
                Basis::Readback,
                Presence::Present,
                sight.ids.first().cloned(),
            );
            rules::readback::presume_success(&mut edit.dossier, version_id);
        }
        Ok(Some(sight.sighting))
    }

    /// Rows 6, 5, 4 and 3, for content of which nothing has taken effect.
    fn afresh(&mut self, edit: &mut Edit<'_, '_>, version_id: i64) -> Verdict {
        let (content, sighting) = (self.delivery.content, self.look(edit, version_id)?);
        if sighting == Some(Sighting::Agrees) {
            return Ok((Answer::Skip { target_id: edit.dossier.target_id() }, Rule::FirstCheck));
        }
        // The matcher needs an amount. A numbered document without one is known by its whole content.
        let is_unmatched = content
            .document
            .as_ref()
            .is_some_and(|it| it.amount.is_none() && it.reference.is_some() && it.date.is_some());
        let against =
            if self.is_keyless || is_unmatched { Against::AllAndSameContent } else { Against::All };
        let (rule, objection) = if edit.dossier.operation.corrects_digest.is_some() {
            (Rule::Correction, corrections::objection(edit, version_id, content)?)
        } else {
            (Rule::NewKey, suspicion::objection(edit, version_id, content, against)?)
        };
        let held = holds(edit.write, self.delivery)?.first().map(|hold| (rule, hold.reason()));
        let is_unclear = sighting.is_some_and(|sighting| sighting != Sighting::NotFound);
        let unclear = is_unclear.then_some((Rule::FirstCheck, Reason::TargetConflict));
        // A record that was seen outranks a hold. A lookup that failed has seen none.
        let seen = unclear.filter(|_| sighting != Some(Sighting::Failed));
        let Some((rule, reason)) = objection.or(seen).or(held).or(unclear) else {
            return Ok((Answer::Attempt { approval: None }, rule));
        };
        let (answer, rule) = self.ask(edit, version_id, rule, reason)?;
        let is_incomplete =
            content.document.as_ref().is_some_and(|it| it.money().is_none() || it.date.is_none());
        let found = if is_incomplete { waiting::confront(edit)? } else { None };
        Ok((answer, found.unwrap_or(rule)))
    }

    fn of_change(&mut self, edit: &mut Edit<'_, '_>, version_id: i64) -> Verdict {
        let change = change(edit, self.delivery, version_id)?;
        let admission = match changes::admit(&edit.dossier, self.delivery.policy, &change) {
            Admission::Afresh => {
                suspicion_for_two(edit)?.map_or(Admission::Afresh, Admission::StillAsk)
            }
            admission => admission,
        };
        match admission {
            Admission::Afresh => {
                changes::adopt(&mut edit.dossier, version_id);
                self.afresh(edit, version_id)
            }
            Admission::StillAsk(reason) => {
                edit.dossier.operation.version_id = version_id;
                self.ask(edit, version_id, Rule::ChangedContent, reason)
            }
            Admission::Ask(rule, reason) => self.ask(edit, version_id, rule, reason),
            Admission::PassOver(rule) => {
                Ok((Answer::Skip { target_id: edit.dossier.target_id() }, rule))
            }
            Admission::Update if change.current.is_erased() => {
                self.ask(edit, version_id, Rule::ChangedContent, Reason::ContentConflict)
            }
            Admission::Update => {
                let moves_money = change.anchor.money() != change.content.money();
                let stops_update = |hold: &Hold| match hold {
                    Hold::UnknownParty => false,
                    Hold::ApprovalRequired => moves_money,
                    Hold::PeriodLocked | Hold::PeriodClosing | Hold::MissingField => true,
                };
                if let Some(hold) = holds(edit.write, self.delivery)?.into_iter().find(stops_update)
                {
                    return self.ask(edit, version_id, Rule::ChangedContent, hold.reason());
                }
                if gap::may_have_run(edit.write, &edit.dossier, None)? {
                    return self.ask(edit, version_id, Rule::Restored, Reason::ContentConflict);
                }
                changes::adopt(&mut edit.dossier, version_id);
                Ok((Answer::Attempt { approval: None }, Rule::ChangedContent))
            }
        }
    }

    fn ask(&self, edit: &mut Edit<'_, '_>, version_id: i64, rule: Rule, reason: Reason) -> Verdict {
        cases::raise_by(&mut edit.dossier, rule, reason, version_id, edit.write.now);
        note_holds(edit, self.delivery)?;
        Ok((Answer::Escalated, rule))
    }
}

/// One person can except a party or withdraw an import. Judged afresh, the next delivery would then
/// run what only two may release.
fn suspicion_for_two(edit: &Edit<'_, '_>) -> Result<Option<Reason>> {
    let case = edit.dossier.case.as_ref().filter(|_| edit.dossier.is_undecided());
    let Some(case) = case.filter(|case| case.reason == Reason::SuspectedDuplicate) else {
        return Ok(None);
    };
    let releases = [Choice::NotDuplicate, Choice::ApproveRetry];
    Ok(four_eyes::covers(edit.write, &edit.dossier, &releases)?.then_some(case.reason))
}

/// Shows the person everything that the rules have against the content, whatever the case's reason.
pub fn note_holds(edit: &mut Edit<'_, '_>, delivery: &Delivery<'_>) -> Result<()> {
    let has_run = edit.dossier.state(edit.dossier.subject()) == State::Succeeded;
    let holds = if has_run { Vec::new() } else { holds(edit.write, delivery)? };
    edit.case()?.holds = Hold::stored(&holds);
    Ok(())
}

fn holds(read: &Read<'_>, delivery: &Delivery<'_>) -> Result<Vec<Hold>> {
    Ok(changes::holds(delivery.policy, delivery.content, knows_party(read, delivery)?))
}

fn knows_party(
    read: &Read<'_>,
    Delivery { tenant, policy, content, .. }: &Delivery<'_>,
) -> Result<bool> {
    let listed = policy.party_list.as_deref().unwrap_or_default();
    let uses_master_data = policy.master_data_is_party_list == Some(true);
    let Some(document) =
        content.document.as_ref().filter(|_| uses_master_data || !listed.is_empty())
    else {
        return Ok(true);
    };
    let keys = parties::keys(&Party::of(document));
    let is_this = |party: &Party| parties::keys(party).iter().any(|key| keys.contains(key));
    // A line of the list may be any of a party's marks.
    let as_party = |line: &str| {
        let [name, number, vat_id, iban] = [(); 4].map(|()| line.to_owned());
        Party { name, number, vat_id, iban }
    };
    Ok(listed.iter().any(|line| is_this(&as_party(line)))
        || uses_master_data && tenants::parties(read.db, tenant)?.iter().any(is_this))
}

fn change<'r>(edit: &Edit<'_, '_>, delivery: &Delivery<'r>, version_id: i64) -> Result<Change<'r>> {
    let (db, dossier) = (edit.write.db, &edit.dossier);
    let latest = if dossier.is_undecided() {
        dossier.subject().max(dossier.current())
    } else {
        dossier.current()
    };
    let stamp = (delivery.trigger.source.to_string(), delivery.trigger.occurred_at);
    let mut is_return = false;
    for version in dossier.versions.iter().filter(|version| version.id < latest) {
        is_return = is_return || delivery.has_content_of(edit.write, version)?;
    }
    let corrections = dossiers::corrections_of(db, &dossier.operation.key_digest)?;
    Ok(Change {
        content: delivery.content,
        current: dossiers::content(db, dossier.current())?,
        anchor: dossiers::content(db, changes::anchor(dossier))?,
        order: changes::order(delivery.policy, &stamp, &dossiers::stamps(db, latest)?),
        is_return: is_return && version_id > latest,
        is_corrected: corrections.iter().any(|it| it.state(it.current()) != State::Discarded),
    })
}
