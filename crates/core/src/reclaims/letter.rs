//! A letter that asks the supplier for the money. Klärliste drafts and keeps it, and a person sends it.

use std::io::Write as Output;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use formats::read::check_digits;
use formats::write::letter::{self, Page};
use model::bills::Stage;
use model::detail::Detail;
use model::facts::Facts;
use model::language::Language;
use model::requests::{Nothing, field};
use model::rows::{Case, Id, Letter};
use model::values::{Date, Money, Name, Note};
use model::{Code, Error, EventType, Progress, Result, Status, limits, phrase, vocabulary};
use store::bills::remedies as stored;
use store::{Read, contents, imports, operations};
use tlog::event::Sealed;

use super::letter_text::{self, Request};
use crate::editing::edit::Edit;
use crate::runtime::Stages;
use crate::runtime::tasks::Progress as Watcher;
use crate::settings::tenants::{Tenants, day_of};
use crate::views::bill::BillView;
use crate::views::{self, remedies};

vocabulary! {
    LetterFormat {
        Pdf = "pdf", "PDF", "PDF";
        Mail = "eml", "E-Mail-Entwurf", "Mail draft";
    }
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct DraftLetter {
    pub case_id: Name,
    pub language: Language,
    /// The account that paid, or else that of the last letter, if not given.
    pub iban: Option<Name>,
    /// Two weeks from today, if not given.
    pub deadline: Option<Date>,
    pub sender: Option<Note>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct LetterText {
    pub language: Language,
    /// Name and address, on several lines.
    pub sender: String,
    pub recipient: String,
    /// For a mail draft. It may be empty.
    pub mail_address: String,
    pub iban: String,
    pub deadline: Date,
    pub subject: String,
    pub body: String,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct LetterDraft {
    pub letter: LetterText,
    /// An earlier letter's deadline has passed.
    pub is_reminder: bool,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct SaveLetter {
    pub case_id: Name,
    pub format: LetterFormat,
    pub letter: LetterText,
}

/// What the supplier still owes, once that has been decided.
fn reclaimed(read: &Read<'_>, case: &Case) -> Result<Money> {
    let state = operations::by_id(read.db, case.operation_id)?;
    let pending = state
        .ruling(case.subject_id)
        .filter(|it| it.progress == Progress::Pending && case.status == Status::AwaitingOutcome);
    let dues = pending.map_or(Ok(Vec::new()), |it| remedies::dues(read.db, it))?;
    let due = dues.into_iter().find(|it| it.action.is_cash() && it.rest > 0).ok_or_else(|| {
        let message = phrase!(
            "In diesem Fall steht keine Rückforderung aus.",
            "No reclaim is outstanding in this case."
        );
        Error::new(Code::WrongStatus, message)
    })?;
    Ok(Money { minor: due.rest, ..due.whole })
}

/// An erased letter says nothing any more.
fn text_of(read: &Read<'_>, letter: Option<&Letter>) -> Result<Option<LetterText>> {
    Ok(contents::optional_text(read.db, letter.map(|it| it.text))?
        .and_then(|it| serde_json::from_str(&it).ok()))
}

fn iban_in(text: &str) -> Option<String> {
    check_digits::leading_iban(text)
        .filter(|(_, rest)| rest.trim().is_empty())
        .map(|(iban, _)| iban)
}

fn detail_in(bill: Option<&BillView>, stage: Stage, kind: Detail) -> Option<&str> {
    let files =
        bill?.path.iter().rev().filter(|it| it.stage == stage).filter_map(|it| it.file.as_ref());
    files.flat_map(|it| &it.details).find(|it| it.kind == kind).map(|it| &*it.text)
}

fn wrong_iban() -> Error {
    Error::invalid("iban", phrase!("ist keine gültige IBAN", "is not a valid IBAN"))
}

pub fn draft(read: &Read<'_>, request: DraftLetter) -> Result<LetterDraft> {
    let case = read.case(&request.case_id)?;
    let (amount, state) = (reclaimed(read, &case)?, operations::by_id(read.db, case.operation_id)?);
    let (evidence, today) =
        (views::evidence(read, &state, &case)?, day_of(read, &case.tenant, read.now)?);
    let (bill, letters) = (evidence.bill.as_ref(), stored::letters(read.db, case.id)?);
    let own = text_of(read, letters.last())?;
    let usual =
        own.clone().or(text_of(read, stored::latest_letter(read.db, &case.tenant)?.as_ref())?);
    let given = request.iban.map(|it| iban_in(&it).ok_or_else(wrong_iban)).transpose()?;
    let paid_from = detail_in(bill, Stage::Paid, Detail::OwnAccount).and_then(iban_in);
    let iban = given
        .or(own.as_ref().map(|it| it.iban.clone()))
        .or(paid_from)
        .or(usual.as_ref().map(|it| it.iban.clone()));
    let buyer = imports::owners(read.db, &case.tenant, false)?.into_iter().next();
    let sender = request
        .sender
        .map(String::from)
        .or(usual.map(|it| it.sender))
        .or(buyer)
        .unwrap_or_default();
    let passed = letters.iter().rfind(|it| it.deadline < today);
    let running = letters.last().map(|it| it.deadline).filter(|it| *it >= today);
    let usual_deadline =
        Date::of_number(today.number() + limits::DEFAULT_RECLAIM_DAYS as i32).unwrap_or(today);
    let deadline = request.deadline.or(running).unwrap_or(usual_deadline);
    let document = bill
        .map(|it| it.line.document.clone())
        .or(evidence.records[0].document.clone())
        .unwrap_or_default();
    let earlier = passed
        .map(|it| day_of(read, &case.tenant, it.written_at).map(|day| (day, it.deadline)))
        .transpose()?;
    let iban = iban.map(|it| letter_text::grouped(&it)).unwrap_or_default();
    let (subject, body) = letter_text::write(&Request {
        language: request.language,
        document: &document,
        bill,
        incident: case.incident,
        amount,
        iban: &iban,
        deadline,
        sender: &sender,
        earlier,
    });
    let mail_address = detail_in(bill, Stage::Received, Detail::MailSender)
        .and_then(|it| it.split(['<', '>', ' ']).find(|it| it.contains('@')));
    let letter = LetterText {
        language: request.language,
        recipient: own
            .as_ref()
            .map(|it| it.recipient.clone())
            .or(document.party.map(String::from))
            .unwrap_or_default(),
        mail_address: own
            .map(|it| it.mail_address)
            .filter(|it| !it.is_empty())
            .or(mail_address.map(str::to_owned))
            .unwrap_or_default(),
        sender,
        iban,
        deadline,
        subject,
        body,
    };
    Ok(LetterDraft { letter, is_reminder: passed.is_some() })
}

fn check(letter: &LetterText, today: Date) -> Result<()> {
    for (name, text) in
        [("sender", &letter.sender), ("recipient", &letter.recipient), ("body", &letter.body)]
    {
        field::<Note>(name, text)?;
    }
    field::<Name>("subject", &letter.subject)?;
    let address = letter.mail_address.trim();
    let is_address = address
        .split_once('@')
        .is_some_and(|(name, host)| !name.is_empty() && host.contains('.'))
        && !address
            .contains(|it: char| it.is_whitespace() || it.is_control() || "<>,;\"".contains(it));
    if !address.is_empty() && !is_address {
        return Err(Error::invalid(
            "mail_address",
            phrase!("ist keine E-Mail-Adresse", "is not a mail address"),
        ));
    }
    let iban = iban_in(&letter.iban).ok_or_else(wrong_iban)?;
    // Otherwise a slip in the text would send the money to an account that nobody has checked.
    if !letter.body.replace(char::is_whitespace, "").to_uppercase().contains(&iban) {
        return Err(Error::invalid(
            "body",
            phrase!("Im Text fehlt Ihre IBAN.", "The text lacks your IBAN."),
        ));
    }
    if letter.deadline < today {
        return Err(Error::invalid(
            "deadline",
            phrase!("liegt in der Vergangenheit", "lies in the past"),
        ));
    }
    Ok(())
}

/// Saving it starts its deadline.
pub fn save(
    stages: &Stages<'_>,
    SaveLetter { case_id, format, letter }: &SaveLetter,
    out: &mut dyn Output,
    _: Watcher<'_>,
) -> Result<Nothing> {
    let date = stages.read(|read| {
        let case = read.case(case_id)?;
        let today = day_of(read, &case.tenant, read.now)?;
        reclaimed(read, &case).and_then(|_| check(letter, today)).map(|()| today)
    })?;
    let LetterText { language, sender, recipient, mail_address, subject, body, .. } = letter;
    let page = Page { language: *language, sender, recipient, date, subject, body };
    let bytes = match format {
        LetterFormat::Pdf => letter::pdf(&page)?,
        LetterFormat::Mail => letter::mail_draft(&page, mail_address.trim())?,
    };
    stages.write(|write| {
        let (mut edit, case) = Edit::of_case(write, case_id)?;
        let amount = reclaimed(edit.write, &case)?;
        let text = edit.write.seal(Sealed::Letter, &serde_json::to_string(letter)?)?;
        let (written_by, written_at, deadline) =
            (edit.write.actor.name.clone(), edit.write.now, letter.deadline);
        edit.write.insert(Letter {
            id: Id::NEW,
            tenant: case.tenant.clone(),
            case_id: case.id,
            text,
            deadline,
            written_by,
            written_at,
        })?;
        let zone =
            edit.write.policy(&case.tenant, None)?.time_zone.map_or(chrono_tz::UTC, |it| it.0);
        let own = edit.case()?;
        (own.reclaim_due_at, own.reclaim_overdue_at) = (Some(deadline.start_in(1, zone)), None);
        let facts = Facts {
            amount: Some(amount.into()),
            currency: Some(amount.currency),
            date: Some(deadline),
            ..Facts::default()
        };
        edit.log_case(EventType::LetterWritten, facts)
    })?;
    out.write_all(&bytes)?;
    Ok(Nothing {})
}
