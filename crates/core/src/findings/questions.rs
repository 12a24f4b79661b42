//! Findings that ask the same question, and one answer for all of them, present and later.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::access::{Permission, Scope};
use model::facts::Facts;
use model::rows::{Answer, Case, Id, number_in};
use model::rules::decisions;
use model::values::{Amount, Money, Name, Note, Time};
use model::{Choice, Code, Error, EventType, Result, Rule, Status, limits, phrase};
use store::bills::findings;
use store::{Read, Topic, Write, contents, operations, row};
use tlog::event::Sealed;

use super::plan::Fault;
use crate::editing::edit::Edit;
use crate::review::decide;
use crate::review::requests::{Decide, as_seen};
use crate::runtime::Stages;
use crate::views::{self, CaseSummary, four_eyes};

/// So that no workflow waits long for the writer.
const CASES_PER_COMMIT: usize = 20;

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct ListQuestions {
    pub tenant: Option<Name>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Questions {
    /// How many findings are open, and how many questions they ask.
    pub findings: i64,
    pub total: usize,
    /// Those that several findings ask, the most frequent first.
    pub questions: Vec<RepeatedQuestion>,
    /// The answers in force, the newest first.
    pub answers: Vec<AnswerView>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct RepeatedQuestion {
    pub example: CaseSummary,
    pub count: i64,
    /// In the currency of the example.
    pub at_risk: Option<Amount>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct AnswerView {
    pub answer_id: String,
    pub example: CaseSummary,
    pub up_to: Option<Amount>,
    pub reason: String,
    pub made_by: String,
    pub made_at: Time,
    /// How many cases it has decided.
    pub cases: usize,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct AnswerQuestion {
    /// Any open finding that asks it.
    pub case_id: Name,
    pub version: i64,
    pub reason: Note,
    /// Findings with more at risk are still asked. The largest of those open now, if not given.
    pub up_to: Option<Amount>,
    /// Answers as the real call would, and stores nothing.
    pub dry_run: Option<bool>,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Answered {
    /// How many open findings it covers, what is at risk in them, and how many it leaves.
    pub cases: usize,
    pub at_risk: Amount,
    pub left: usize,
    pub up_to: Amount,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct UndoAnswer {
    pub answer_id: Name,
    pub reason: Note,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Undone {
    /// How many cases are open again.
    pub cases: usize,
}

pub fn digest(read: &Read<'_>, tenant: &str, pattern: u64) -> String {
    read.digester.digest(&["pattern", tenant, &pattern.to_string()])
}

pub fn standing_answer(read: &Read<'_>, case: &Case) -> Result<Option<Answer>> {
    let answer = case.pattern.as_ref().map_or(Ok(None), |it| findings::answer_to(read.db, it))?;
    Ok(answer.filter(|it| case.at_risk <= Some(it.up_to)))
}

pub fn is_answered(read: &Read<'_>, tenant: &str, fault: &Fault) -> Result<bool> {
    let answer = fault
        .pattern
        .map_or(Ok(None), |it| findings::answer_to(read.db, &digest(read, tenant, it)))?;
    Ok(answer.is_some_and(|it| fault.at_risk <= it.up_to))
}

/// What takes two people is proposed only while its author is at it. Returns whether the case was decided.
pub fn apply(
    write: &mut Write<'_>,
    answer: &Answer,
    case: &Case,
    may_propose: bool,
) -> Result<bool> {
    if !may_propose
        && four_eyes::covers(
            write,
            &operations::by_id(write.db, case.operation_id)?,
            &[Choice::NotDuplicate],
        )?
    {
        return Ok(false);
    }
    let reason = contents::text(write.db, answer.reason)?;
    decide::make(write, Decide::plain(case, Choice::NotDuplicate, &reason)?, Some(answer))
        .map(|_| true)
}

fn summary(read: &Read<'_>, case_id: Id<Case>) -> Result<CaseSummary> {
    let case: Case = row::get(read.db, case_id)?;
    views::case_summary(read.db, &operations::by_id(read.db, case.operation_id)?, &case)
}

fn amount_in(example: &CaseSummary, minor: i64) -> Option<Amount> {
    example.stake().map(|money| Money { minor, ..money }.into())
}

pub fn list(read: &Read<'_>, ListQuestions { tenant }: ListQuestions) -> Result<Questions> {
    tenant.iter().try_for_each(|tenant| read.scope.require(Some(tenant)))?;
    let scope = tenant.map_or_else(|| read.scope.clone(), |it| Scope::Only(vec![it.into()]));
    let all = findings::questions(read.db, &scope)?;
    let question = |&(case_id, count, at_risk): &(Id<Case>, i64, i64)| {
        let example = summary(read, case_id)?;
        Ok(RepeatedQuestion { at_risk: amount_in(&example, at_risk), example, count })
    };
    let answer = |it: Answer| {
        let example = summary(read, it.case_id)?;
        Ok(AnswerView {
            answer_id: it.public_id(),
            up_to: amount_in(&example, it.up_to),
            example,
            reason: contents::text(read.db, it.reason)?,
            cases: findings::answered_by(read.db, it.id)?.len(),
            made_by: it.made_by,
            made_at: it.made_at,
        })
    };
    let repeated = all.iter().filter(|it| it.1 > 1).take(limits::DEFAULT_PAGE_ROWS as usize);
    Ok(Questions {
        findings: all.iter().map(|it| it.1).sum(),
        total: all.len(),
        questions: repeated.map(question).collect::<Result<_>>()?,
        answers: findings::answers(read.db, &scope)?
            .into_iter()
            .map(answer)
            .collect::<Result<_>>()?,
    })
}

fn give(write: &mut Write<'_>, request: &AnswerQuestion) -> Result<(Answer, Vec<Case>, Answered)> {
    let case = as_seen(write, &request.case_id, request.version, &[Status::Open])?.1;
    let stake = summary(write, case.id)?.stake();
    let (pattern, stake) = case.pattern.clone().zip(stake).ok_or_else(|| {
        let message = phrase!(
            "Dieser Fall beruht nicht allein auf einer Ähnlichkeit und lässt sich nur einzeln entscheiden.",
            "This case rests on more than a likeness, and can only be decided on its own."
        );
        Error::new(Code::NotOffered, message)
    })?;
    let mut alike = findings::open_with_pattern(write.db, &pattern)?;
    let up_to = match &request.up_to {
        Some(amount) => {
            Money::new(amount, stake.currency)
                .map_err(|fault| Error::invalid("up_to", fault))?
                .minor
        }
        None => alike.iter().filter_map(|it| it.at_risk).max().unwrap_or(0),
    };
    if up_to <= 0 {
        return Err(Error::invalid(
            "up_to",
            phrase!("muss größer als null sein", "must be more than nothing"),
        ));
    }
    let count = alike.len();
    // What someone has decided otherwise before, or put off, is theirs. What has been refunded was a duplicate.
    let is_free = |it: &Case| {
        it.decision.is_none_or(|it| it == Choice::NotDuplicate)
            && it.follow_up_at.is_none()
            && it.at_risk == it.found
    };
    alike.retain(|it| it.at_risk <= Some(up_to) && (it.id == case.id || is_free(it)));
    let reason = write.seal(Sealed::Reason, &request.reason)?;
    let (made_by, made_at) = (write.actor.name.clone(), write.now);
    let answer = write.insert(Answer {
        id: Id::NEW,
        tenant: case.tenant.clone(),
        pattern,
        case_id: case.id,
        up_to,
        reason,
        made_by,
        made_at,
        undone_at: None,
    })?;
    let money = |minor| Amount::from(Money { minor, ..stake });
    let facts = Facts {
        rows: Some(alike.len() as i64),
        amount: Some(money(up_to)),
        currency: Some(stake.currency),
        ..Facts::default()
    };
    write.log(EventType::AnswerGiven, Topic::of_case(&case), facts)?;
    let at_risk = money(alike.iter().filter_map(|it| it.at_risk).fold(0, i64::saturating_add));
    let answered =
        Answered { cases: alike.len(), at_risk, left: count - alike.len(), up_to: money(up_to) };
    Ok((answer, alike, answered))
}

pub fn answer(stages: &Stages<'_>, request: AnswerQuestion) -> Result<Answered> {
    if request.dry_run == Some(true) {
        return Ok(stages.rehearse(|write| give(write, &request))?.2);
    }
    let (answer, alike, answered) = stages.write(|write| give(write, &request))?;
    for cases in alike.chunks(CASES_PER_COMMIT) {
        stages.write(|write| {
            for case in cases {
                // Someone may have been first.
                if row::get::<Case>(write.db, case.id)?.version == case.version {
                    apply(write, &answer, case, true)?;
                }
            }
            Ok(())
        })?;
    }
    Ok(answered)
}

/// The cases come back first, so that an undoing that is cut off can be repeated.
pub fn undo(stages: &Stages<'_>, UndoAnswer { answer_id, reason }: UndoAnswer) -> Result<Undone> {
    let mut undone = Undone { cases: 0 };
    let step = |write: &mut Write<'_>| {
        let answer = number_in(&answer_id)
            .map(|id| row::find::<Answer>(write.db, id))
            .transpose()?
            .flatten();
        let answer = answer
            .filter(|it| it.undone_at.is_none() && write.scope.covers(&it.tenant))
            .ok_or_else(|| {
            Error::new(
                Code::NotFound,
                phrase!("Diese Antwort gilt nicht.", "This answer is not in force."),
            )
            .at("answer_id")
        })?;
        if answer.made_by != write.actor.name && !write.actor.may(Permission::Lead, &answer.tenant)
        {
            let message = phrase!(
                "Eine Antwort nimmt nur zurück, wer sie gegeben hat, oder die Teamleitung.",
                "Only whoever gave an answer, or a lead, can undo it."
            );
            return Err(Error::new(Code::Forbidden, message));
        }
        let mut cases = findings::answered_by(write.db, answer.id)?;
        cases.truncate(CASES_PER_COMMIT);
        for case in &cases {
            let state = operations::by_id(write.db, case.operation_id)?;
            let mut edit = Edit::new(write, state);
            edit.write.seal(Sealed::Reason, &reason)?;
            decisions::take_back(&mut edit.state, edit.write.now);
            edit.log_case(
                EventType::CaseReopened,
                Facts { rule: Some(Rule::StandingAnswer), ..Facts::default() },
            )?;
        }
        if cases.is_empty() {
            write.seal(Sealed::Reason, &reason)?;
            let tenant = write.insert(Answer { undone_at: Some(write.now), ..answer })?.tenant;
            write.log(EventType::AnswerUndone, Topic::of_tenant(&tenant), Facts::default())?;
        }
        Ok(cases.len())
    };
    while let count @ 1.. = stages.write(step)? {
        undone.cases += count;
    }
    Ok(undone)
}
