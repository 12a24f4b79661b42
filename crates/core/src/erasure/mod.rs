//! Erasing a person from everything beside the log. The erasure's event vouches for what is left.

mod clean_up;
mod person;
mod search;

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

pub use person::ERASED;
use person::Person;
pub(crate) use person::is_what_erasure_leaves;
use search::{Found, Search};

use crate::access::Scope;
use crate::audit::event::{Facts, Sealed};
use crate::audit::hashes;
use crate::commands::search_index;
use crate::engine::Stages;
use crate::language::{Phrase, vocabulary};
use crate::model::EventType;
use crate::model::rows::{Attachment, Case, Import, ImportFile, PartyList};
use crate::store::entries::{self, Commitment, Keys};
use crate::store::{cases, contents, dossiers, imports, row, tenants, upkeep};
use crate::transaction::{Read, Topic, Write};
use crate::upkeep::{Chore, settings};
use crate::values::{Date, Name, Note};
use crate::{Code, Error, Result, limits, phrase};

vocabulary! {
    Erasable {
        Documents = "documents", "Partnerangaben in Belegen", "Party details in documents";
        Payloads = "payloads", "Nutzdaten", "Payloads";
        Keys = "keys", "Schlüssel und Auslöser", "Keys and triggers";
        Texts = "texts", "Kommentare, Begründungen und andere Texte", "Comments, reasons and other texts";
        Evidence = "evidence", "Kopien, die mit Entscheidungen gespeichert sind", "Copies kept with decisions";
        Rows = "rows", "Importierte Zeilen", "Imported rows";
        MasterData = "master_data", "Stammdaten", "Master data";
        Files = "files", "Anhänge und E-Rechnungen", "Attachments and e-invoices";
    }
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct PreviewErasure {
    /// All that the caller administers, if not given.
    pub tenant: Option<Name>,
    /// Names, mail addresses or account numbers. Each counts where all of its words occur.
    pub terms: Vec<Name>,
}

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Erase {
    pub tenant: Option<Name>,
    pub terms: Vec<Name>,
    /// The preview's. If anything else would be erased by now, nothing is.
    pub preview_id: String,
    pub reason: Note,
    /// Required where the preview has `retained_through`.
    pub despite_retention: Option<bool>,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct ErasureCount {
    pub what: Erasable,
    pub count: i64,
}

#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct Erasure {
    pub preview_id: String,
    pub counts: Vec<ErasureCount>,
    /// The parties that the terms name, so that a namesake is noticed.
    pub parties: Vec<String>,
    /// The numbers of the first cases in which something would go.
    pub cases: Vec<String>,
    /// Their IBANs and VAT ids that are not among the terms. Others may share them, so they are only suggested.
    pub identifiers: Vec<String>,
    /// The cases and keys that have to be finished first.
    pub unfinished: Vec<String>,
    /// The last day of the retention period, if that has not passed.
    pub retained_through: Option<Date>,
    /// Events that name the person themselves, as an account or in a target id. They stay.
    pub events_naming: i64,
    /// After the erasure, why the file could not be rewritten yet. That is tried again.
    pub compaction_failure: Option<Phrase>,
}

fn plan(read: &Read<'_>, tenant: Option<&Name>, person: &Person) -> Result<(Search, Erasure)> {
    let named =
        tenant.map(|it| read.tenant(Some(it)).map(|it| Scope::Only(vec![it]))).transpose()?;
    let search = search::search(read, named.as_ref().unwrap_or(&read.scope), person)?;
    let (mut kinds, mut marks) = (Vec::new(), Vec::new());
    for Found { texts, entries, party_numbers, originals, attachments } in search.by_tenant.values()
    {
        kinds.extend(texts.values().map(|(seal, _)| match seal.kind {
            Sealed::Document => Erasable::Documents,
            Sealed::Payload => Erasable::Payloads,
            Sealed::Key | Sealed::TriggerId | Sealed::Group => Erasable::Keys,
            Sealed::Evidence => Erasable::Evidence,
            _ => Erasable::Texts,
        }));
        kinds.extend(entries.iter().filter_map(|entry| entry.file_id().map(|_| Erasable::Rows)));
        kinds.extend(party_numbers.iter().map(|_| Erasable::MasterData));
        kinds.extend(vec![Erasable::Files; originals.len() + attachments.len()]);
        let ids = [
            texts.keys().copied().collect::<Vec<_>>(),
            entries.iter().map(|it| it.id).collect(),
            attachments.iter().map(|it| it.id).collect(),
        ];
        marks.push(json!([ids, party_numbers, originals]));
    }
    let count = |&what: &Erasable| ErasureCount {
        what,
        count: kinds.iter().filter(|&&kind| kind == what).count() as i64,
    };
    let years = settings::stored(read)?.0.retention_years as i32;
    let last_day = search
        .newest
        .and_then(|at| format!("{}-12-31", at.local_date().year() + years).parse().ok());
    let listed = limits::DEFAULT_PAGE_ROWS as usize;
    let erasure = Erasure {
        preview_id: read.digester.digest(&["erasure", &json!(marks).to_string()]),
        counts: Erasable::ALL.iter().map(count).filter(|it| it.count > 0).collect(),
        parties: search.parties.iter().take(listed).cloned().collect(),
        cases: search.cases.iter().take(listed).map(|id| format!("KL-{id}")).collect(),
        identifiers: search.identifiers.iter().take(limits::SEARCH_WORDS).cloned().collect(),
        unfinished: search::unfinished(read, &search.operations)?
            .into_iter()
            .take(listed)
            .collect(),
        retained_through: last_day.filter(|&day| read.now.local_date() <= day),
        events_naming: search.events_naming,
        compaction_failure: None,
    };
    Ok((search, erasure))
}

pub(crate) fn preview(
    read: &Read<'_>,
    PreviewErasure { tenant, terms }: PreviewErasure,
) -> Result<Erasure> {
    Ok(plan(read, tenant.as_ref(), &Person::new(&terms)?)?.1)
}

pub(crate) fn erase(stages: &Stages<'_>, request: Erase) -> Result<Erasure> {
    let person = Person::new(&request.terms)?;
    if person.is_in(&request.reason) {
        return Err(Error::invalid(
            "reason",
            phrase!(
                "nennt die Person, bleibt aber gespeichert; bitte nennen Sie etwa ein Aktenzeichen",
                "names the person, but is kept; please give a file number or the like"
            ),
        ));
    }
    let (search, mut erasure) = stages.read(|read| plan(read, request.tenant.as_ref(), &person))?;
    if erasure.preview_id != request.preview_id {
        return Err(changed());
    }
    if erasure.counts.is_empty() {
        return Err(Error::new(
            Code::NotFound,
            phrase!(
                "Zu diesen Begriffen ist nichts gespeichert.",
                "Nothing is stored under these terms."
            ),
        ));
    }
    if let Some(day) = erasure.retained_through.filter(|_| request.despite_retention != Some(true))
    {
        return Err(Error::invalid(
            "despite_retention",
            phrase!(
                "fehlt, denn die Aufbewahrungsfrist läuft bis {day}",
                "is required, since the retention period runs through {day}"
            ),
        ));
    }
    stages.write(|write| apply(write, search, &request.reason, erasure.retained_through))?;
    stages.engine.do_chore(Chore::Compaction)?;
    erasure.compaction_failure =
        stages.read(|read| upkeep::chore(read.db, Chore::Compaction))?.and_then(|it| it.failure);
    Ok(erasure)
}

fn changed() -> Error {
    let message = phrase!(
        "Seit der Vorschau hat sich etwas geändert. Bitte sehen Sie sie neu an.",
        "Something has changed since the preview. Please look at it again."
    );
    Error::new(Code::StaleVersion, message).at("preview_id")
}

/// Sealing altered data anew would hide the alteration.
fn require_intact(is_intact: bool) -> Result<()> {
    if is_intact {
        Ok(())
    } else {
        Err(Error::corrupt("what is to be erased does not fit its hash"))
    }
}

fn apply(
    write: &mut Write<'_>,
    search: Search,
    reason: &str,
    retained_through: Option<Date>,
) -> Result<()> {
    let unfinished = search::unfinished(write, &search.operations)?;
    if !unfinished.is_empty() {
        let names = unfinished[..unfinished.len().min(limits::SIGHTED_IDS)].join(", ");
        return Err(Error::new(
            Code::WrongStatus,
            phrase!("Bitte erledigen Sie zuerst: {names}", "Please finish these first: {names}"),
        ));
    }
    for (tenant, found) in search.by_tenant {
        // As in the preview, an operation's entry in the matcher counts with its document.
        let rows = found.texts.len()
            + found.entries.iter().filter_map(|entry| entry.file_id()).count()
            + found.party_numbers.len()
            + found.originals.len()
            + found.attachments.len();
        for (seal, left) in found.texts.values() {
            let stored = contents::with_sealed(write.db, seal.id, |_, salt, body| {
                hashes::salted(salt, body)
            })?;
            require_intact(stored.as_ref() == Some(&seal.hash))?;
            write.seal_anew(seal, left)?;
        }
        if let Some(tenant) = &tenant {
            erase_entries(write, tenant, &found)?;
            erase_master_data(write, tenant, &found.party_numbers)?;
        }
        for id in found.originals {
            imports::remove_original(write.db, id)?;
            write.insert(ImportFile { has_original: false, ..row::get(write.db, id)? })?;
        }
        for attachment in found.attachments {
            cases::remove_attached_file(write.db, attachment.id)?;
            write.insert(Attachment { erased_at: Some(write.now), ..attachment })?;
        }
        write.seal(Sealed::Reason, reason)?;
        write.log(
            EventType::DataErased,
            Topic { tenant, ..Topic::default() },
            Facts { rows: Some(rows as i64), retained_through, ..Facts::default() },
        )?;
    }
    for id in search.cases {
        let case: Case = row::get(write.db, id)?;
        search_index::update(write, &dossiers::by_id(write.db, case.operation_id)?, &case)?;
    }
    // Noted in this commit, so that it is made up for after a kill.
    let pending = phrase!(
        "Die Datenbankdatei kann noch Reste gelöschter Daten enthalten.",
        "The database file may still hold remains of erased data."
    );
    upkeep::note_chore(write.db, Chore::Compaction, write.now, Err(&pending))
}

fn erase_entries(write: &mut Write<'_>, tenant: &str, found: &Found) -> Result<()> {
    let db = write.db;
    let files = BTreeSet::from_iter(found.entries.iter().filter_map(|entry| entry.file_id()));
    let ids = files
        .into_iter()
        .map(|id| Ok(row::get::<ImportFile>(db, id)?.import_id))
        .collect::<Result<BTreeSet<_>>>()?;
    let imports =
        ids.into_iter().map(|id| row::get::<Import>(db, id)).collect::<Result<Vec<_>>>()?;
    let hashes = || {
        let begun =
            imports.iter().map(|it| Ok((it.id, Commitment::new(&contents::text(db, it.salt)?))));
        let mut commitments = begun.collect::<Result<BTreeMap<_, _>>>()?;
        (!imports.is_empty()).then(|| entries::recommit(db, &mut commitments)).transpose()?;
        Ok::<Vec<_>, Error>(commitments.into_values().map(Commitment::hash).collect())
    };
    require_intact(hashes()?.iter().eq(imports.iter().map(|it| &it.entries_hash)))?;
    found
        .entries
        .iter()
        .try_for_each(|entry| entries::rewrite(db, Keys::of_tenant(tenant), entry))?;
    for (entries_hash, import) in hashes()?.into_iter().zip(imports) {
        write.insert(Import { entries_hash, ..import })?;
    }
    Ok(())
}

fn erase_master_data(write: &mut Write<'_>, tenant: &str, numbers: &[String]) -> Result<()> {
    let db = write.db;
    let Some(list) = tenants::party_lists(db)?
        .into_iter()
        .find(|list| list.tenant == tenant && !numbers.is_empty())
    else {
        return Ok(());
    };
    let salt = contents::text(db, list.salt)?;
    require_intact(tenants::parties_hash(db, tenant, &salt)? == list.parties_hash)?;
    numbers.iter().try_for_each(|number| tenants::remove_party(db, tenant, number))?;
    write
        .insert(PartyList { parties_hash: tenants::parties_hash(db, tenant, &salt)?, ..list })
        .map(drop)
}
