//! The tables of the GoBD data export. They are German, as their readers are, and every key resolves.

use std::collections::BTreeSet;
use std::path::Path;

use chrono::NaiveDateTime;
use serde_json::Value;

use formats::write::cells::Cell::Own;
use formats::write::cells::{Cell, amount, date, own, text};
use formats::write::gdpdu::Kind::{Amount, Date, Refers, Text, Time, Whole};
use formats::write::gdpdu::{self, Column, DataSet, Kind};
use model::access::SYSTEM;
use model::language::Language::De;
use model::log_entry::LogEntry;
use model::operation_state::OperationState;
use model::rows::{Account, Attempt, Case, operation_id};
use model::{Document, Error, Result, values};
use store::{accounts, contents, events, operations, row};
use tlog::bundle::{CHECKPOINT, PUBLIC_KEY};
use tlog::event::Event;
use tlog::merkle::leaf_hash;

use super::decisions::{self, Line};
use super::request::{ExportRun, describe};
use crate::accounts::roles::roles_of;
use crate::views;

const OPERATION: Kind = Refers("Vorgaenge", "Vorgang_ID");
const CASE: Kind = Refers("Klaerfaelle", "Klaerfall_ID");
const ACCOUNT: Kind = Refers("Konten", "Konto");

/// A row, with what turns a time into its tenant's.
struct Zoned<Row>(Row, chrono_tz::Tz);

impl<Row> Zoned<Row> {
    fn time(&self, time: impl Into<Option<values::Time>>) -> Cell {
        time.into()
            .map(|it| -> NaiveDateTime { it.in_zone(self.1) })
            .map_or(Cell::Empty, Cell::Time)
    }
}

struct Operation {
    state: OperationState,
    key: String,
    source: Option<String>,
    document: Document,
}

const OPERATIONS: &[Column<Operation>] = &[
    ("Vorgang_ID", "Kennung des Vorgangs", Text, |it| Own(operation_id(it.state.operation.id))),
    ("Mandant", "Mandant", Text, |it| text(Some(&it.state.operation.tenant))),
    ("Schluessel", "Schlüssel des Ablaufs, oder Datei und Zeile", Text, |it| text(Some(&it.key))),
    ("Vorgangsart", "Art des Vorgangs", Text, |it| text(Some(&it.state.operation.kind))),
    ("Ausloeser", "Quelle des Auslösers", Text, |it| text(it.source.as_deref())),
    ("Partner", "Kreditor oder Debitor", Text, |it| text(it.document.party.as_deref())),
    ("Belegnummer", "Belegnummer", Text, |it| text(it.document.reference.as_deref())),
    ("Belegdatum", "Belegdatum", Date, |it| date(&it.document)),
    ("Betrag", "Betrag der geltenden Fassung", Amount, |it| amount(&it.document)),
    ("Waehrung", "Währung nach ISO 4217", Text, |it| {
        own(it.document.currency.map(|it| it.code()))
    }),
    ("Stand", "Stand beim Export", Text, |it| {
        own(Some(it.state.version_state(it.state.current()).label(De)))
    }),
    ("Zielsystem", "Zielsystem", Text, |it| text(it.state.operation.target.as_deref())),
    ("Ziel_ID", "Eintrag im Zielsystem", Text, |it| text(it.state.target_id().as_deref())),
];
const CASES: &[Column<Zoned<Case>>] = &[
    ("Klaerfall_ID", "Kennung des Klärfalls", Text, |it| Own(it.0.public_id())),
    ("Nummer", "Nummer des Klärfalls", Text, |it| Own(it.0.number())),
    ("Vorgang_ID", "Betroffener Vorgang", OPERATION, |it| Own(operation_id(it.0.operation_id))),
    ("Mandant", "Mandant", Text, |it| text(Some(&it.0.tenant))),
    ("Anlass", "Letzter Anlass", Text, |it| own(Some(it.0.reason.label(De)))),
    ("Status", "Status beim Export", Text, |it| own(Some(it.0.status.label(De)))),
    ("Zustaendig", "Zuständige Person", Text, |it| text(it.0.assignee.as_deref())),
    ("Eroeffnet", "Eröffnung", Time, |it| it.time(it.0.opened_at)),
    ("Geaendert", "Letzte Änderung", Time, |it| it.time(it.0.changed_at)),
    ("Frist", "Frist", Time, |it| it.time(it.0.due_at)),
];
const DECISIONS: &[Column<Line>] = &[
    ("Entscheidung_ID", "Kennung der Entscheidung", Text, |it| own(Some(&it.decision.decision_id))),
    ("Klaerfall_ID", "Klärfall", CASE, |it| Own(it.case.public_id())),
    ("Entschieden", "Zeitpunkt der Entscheidung", Time, |it| it.time(Some(it.decision.decided_at))),
    ("Entschieden_von", "Wer entschieden hat", ACCOUNT, |it| text(Some(&it.decision.decided_by))),
    ("Zweitfreigabe_von", "Wer als zweite Person zugestimmt hat", ACCOUNT, |it| {
        text(it.decision.approved_by.as_deref())
    }),
    ("Anlass", "Anlass", Text, |it| own(Some(it.decision.cause.label(De)))),
    ("Entscheidung", "Entscheidung", Text, |it| own(Some(it.decision.decision.label(De)))),
    ("Begruendung", "Begründung", Text, |it| text(Some(&it.decision.reason))),
    ("Partner", "Partner der beurteilten Fassung", Text, |it| text(it.document.party.as_deref())),
    ("Belegnummer", "Belegnummer der beurteilten Fassung", Text, |it| {
        text(it.document.reference.as_deref())
    }),
    ("Betrag", "Betrag der beurteilten Fassung", Amount, |it| amount(&it.document)),
    ("Waehrung", "Währung nach ISO 4217", Text, |it| {
        own(it.document.currency.map(|it| it.code()))
    }),
    ("Ziel_ID", "Eintrag im Zielsystem", Text, |it| text(it.target_id.as_deref())),
    ("Gegenaktion", "Art der Gegenaktion", Text, |it| {
        own(it.decision.action.map(|it| it.label(De)))
    }),
    ("Korrigierte_Belege", "Belege, die die Gegenaktion ausgleicht", Text, |it| {
        text(Some(&it.offset.join("; ")))
    }),
    ("Nachweis", "Beleg der Ausführung", Text, |it| text(it.decision.reference.as_deref())),
    ("Ergebnis", "Ergebnis beim Export", Text, |it| {
        own(Some(it.decision.progress.label_after(it.decision.reopened_at.is_some(), De)))
    }),
    ("Wieder_geoeffnet", "Seitdem gilt die Entscheidung nicht mehr", Time, |it| {
        it.time(it.decision.reopened_at)
    }),
];
type AttemptLine = Zoned<(Attempt, Option<String>)>;
const ATTEMPTS: &[Column<AttemptLine>] = &[
    ("Versuch_ID", "Kennung des Versuchs", Text, |Zoned((it, _), _)| {
        Own(format!("attempt-{}", it.id))
    }),
    ("Vorgang_ID", "Vorgang", OPERATION, |Zoned((it, _), _)| Own(operation_id(it.operation_id))),
    (
        "Entscheidung_ID",
        "Freigabe, auf der er beruht; sie kann außerhalb der Auswahl liegen",
        Text,
        |Zoned((it, _), _)| own(it.decision_id.map(|id| format!("decision-{id}")).as_deref()),
    ),
    ("Erlaubnis", "Was dem Ablauf erlaubt wurde", Text, |Zoned((it, _), _)| {
        own(it.verdict.map(|it| it.label(De)))
    }),
    ("Beginn", "Beginn", Time, |it| it.time(it.0.0.started_at)),
    ("Ende", "Ende", Time, |it| it.time(it.0.0.ended_at)),
    ("Ergebnis", "Ergebnis", Text, |Zoned((it, _), _)| own(it.outcome.map(|it| it.label(De)))),
    ("Ziel_ID", "Eintrag im Zielsystem", Text, |Zoned((it, _), _)| text(it.target_id.as_deref())),
    ("Meldung", "Meldung des Ablaufs", Text, |Zoned((_, detail), _)| text(detail.as_deref())),
];
/// With its leaf hash.
const EVENTS: &[Column<Zoned<(LogEntry, String)>>] = &[
    ("Nummer", "Laufende Nummer im gesamten Protokoll", Whole, |Zoned((it, _), _)| {
        Own(it.seq.to_string())
    }),
    ("Zeitpunkt", "Zeitpunkt", Time, |it| it.time(it.0.0.at)),
    ("Zeitpunkt_UTC", "Zeitpunkt nach RFC 3339", Text, |Zoned((it, _), _)| Own(it.at.to_string())),
    ("Mandant", "Mandant", Text, |Zoned((it, _), _)| text(it.tenant.as_deref())),
    ("Ereignis", "Ereignis", Text, |Zoned((it, _), _)| own(Some(it.kind.label(De)))),
    ("Konto", "Wer es bewirkt hat", ACCOUNT, |Zoned((it, _), _)| text(Some(&it.actor))),
    ("Erkannt_ueber", "Wie das Konto erkannt wurde", Text, |Zoned((it, _), _)| {
        own(Some(it.auth.label(De)))
    }),
    ("Vorgang_ID", "Vorgang", OPERATION, |Zoned((it, _), _)| own(it.operation_id.as_deref())),
    ("Klaerfall_ID", "Klärfall", CASE, |Zoned((it, _), _)| own(it.case_id.as_deref())),
    ("Einzelheiten", "Einzelheiten", Text, |Zoned((it, _), _)| text(Some(&it.particulars(De)))),
    ("Text", "Begründung, Kommentar oder Meldung", Text, |Zoned((it, _), _)| {
        text(it.text.as_deref())
    }),
    ("Pruefsumme", "Blatt-Hash nach RFC 6962", Text, |Zoned((_, hash), _)| own(Some(hash))),
];
/// With the rule, and its old and its new value.
type RuleChangeLine = Zoned<(LogEntry, String, [Value; 2])>;
const RULE_CHANGES: &[Column<RuleChangeLine>] = &[
    ("Aenderung_ID", "Protokollnummer und Regel", Text, |Zoned((it, rule, _), _)| {
        Own(format!("{}-{rule}", it.seq))
    }),
    ("Nummer", "Protokolleintrag", Kind::RefersToNumber("Ereignisse"), |Zoned((it, ..), _)| {
        Own(it.seq.to_string())
    }),
    ("Zeitpunkt", "Zeitpunkt", Time, |it| it.time(it.0.0.at)),
    ("Mandant", "Mandant", Text, |Zoned((it, ..), _)| text(it.tenant.as_deref())),
    ("Konto", "Wer geändert hat", ACCOUNT, |Zoned((it, ..), _)| text(Some(&it.actor))),
    ("Betrifft", "Vorgangsart, Zielsystem, Empfänger oder Partner", Text, |Zoned((it, ..), _)| {
        text(it.facts.name.as_deref().or(it.subject.as_deref()))
    }),
    ("Regel", "Regel oder Art der Änderung", Text, |Zoned((_, rule, _), _)| own(Some(rule))),
    (
        "Alter_Wert",
        "Bisheriger Wert; leer, wenn nicht gesetzt",
        Text,
        |Zoned((.., [old, _]), _)| text(Some(&spelled(old))),
    ),
    ("Neuer_Wert", "Neuer Wert; bei Partnerlisten die Anzahl", Text, |Zoned((.., [_, new]), _)| {
        text(Some(&spelled(new)))
    }),
];
/// With its roles.
const ACCOUNTS: &[Column<Zoned<(Account, String)>>] = &[
    ("Konto", "Name der Person oder des Ablaufs", Text, |Zoned((it, _), _)| text(Some(&it.name))),
    ("Rollen", "Rollen beim Export", Text, |Zoned((_, roles), _)| text(Some(roles))),
    (
        "Direktzugriff",
        "Arbeitet im Datenordner und hat damit jede Rolle",
        Text,
        |Zoned((it, _), _)| own(Some(if it.is_local { "ja" } else { "nein" })),
    ),
    ("Deaktiviert", "Deaktiviert seit", Time, |it| it.time(it.0.0.deactivated_at)),
];

/// A rule's value without the punctuation of JSON.
fn spelled(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Bool(is_on) => (if *is_on { "ja" } else { "nein" }).to_owned(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(spelled).collect::<Vec<_>>().join("; "),
        Value::Object(fields) => {
            let set = fields.iter().filter(|(_, value)| !value.is_null());
            set.map(|(name, it)| format!("{name}: {}", spelled(it))).collect::<Vec<_>>().join(", ")
        }
    }
}

fn changed_rules(entry: &LogEntry) -> Vec<(String, [Value; 2])> {
    let facts = &entry.facts;
    let mut rules = facts.changes.clone().unwrap_or_default();
    rules.extend(facts.sensitivity.map(|it| ("sensitivity".to_owned(), it.code().into())));
    rules.extend(facts.strict_matching.map(|it| ("strict_matching".to_owned(), it.into())));
    if rules.is_empty() {
        rules.insert(entry.kind.code().to_owned(), Value::Null);
    }
    let old = |rule: &str| facts.previous.as_ref()?.get(rule).cloned();
    rules
        .into_iter()
        .map(|(rule, new)| (rule.clone(), [old(&rule).unwrap_or_default(), new]))
        .collect()
}

pub fn write(
    ExportRun { read, export, selection, signed, progress }: ExportRun<'_>,
    folder: &Path,
) -> Result<i64> {
    let (db, mut set, zones) = (read.db, DataSet::new(folder), &selection.zones);
    let (mut names, mut rule_changes) = (BTreeSet::new(), Vec::new());
    let (mut done, total) = (0, events::count(db, selection)?);
    set.table(
        "Ereignisse",
        "Das Protokoll. Zeiten gelten in der Zeitzone des Mandanten.",
        EVENTS,
        |add| {
            events::each(db, selection, |stored| {
                let entry = views::log_entry(
                    db,
                    serde_json::from_slice::<Event>(stored.bytes).map_err(Error::corrupt)?,
                )?;
                let zone = zones.of(entry.tenant.as_deref());
                names.insert(entry.actor.clone());
                rule_changes.extend(entry.kind.changes_rules().then(|| entry.clone()));
                add(&Zoned((entry, hex::encode(leaf_hash(stored.bytes))), zone))?;
                done += 1;
                progress(done, total)
            })
        },
    )?;
    let mut each_dossier = |visit: &mut dyn FnMut(OperationState) -> Result<()>| {
        events::each_operation(db, selection, |id| {
            progress(done, total).and_then(|()| visit(operations::by_id(db, id)?))
        })
    };
    set.table(
        "Vorgaenge",
        "Was ein Ablauf bewirken wollte, oder ein importierter Beleg.",
        OPERATIONS,
        |add| {
            each_dossier(&mut |state| {
                let it = views::sourced(db, &state.operation, &row::get(db, state.current())?)?;
                add(&Operation {
                    state,
                    key: it.key,
                    source: it.trigger.map(|it| it.source),
                    document: it.document.unwrap_or_default(),
                })
            })
        },
    )?;
    set.table("Klaerfaelle", "Fragen an eine Person.", CASES, |add| {
        each_dossier(&mut |OperationState { operation, case, .. }| {
            case.map_or(Ok(()), |case| add(&Zoned(case, zones.of(Some(&operation.tenant)))))
        })
    })?;
    set.table("Versuche", "Alle Versuche dieser Vorgänge.", ATTEMPTS, |add| {
        each_dossier(&mut |OperationState { operation, attempts, .. }| {
            attempts.into_iter().try_for_each(|it| {
                contents::optional_text(db, it.detail)
                    .and_then(|detail| add(&Zoned((it, detail), zones.of(Some(&operation.tenant)))))
            })
        })
    })?;
    set.table("Entscheidungen", "Entscheidungen von Personen.", DECISIONS, |add| {
        events::each_decision(db, selection, |decision| {
            names.extend(
                [Some(decision.decided_by.clone()), decision.approved_by.clone()]
                    .into_iter()
                    .flatten(),
            );
            add(&decisions::line(db, zones, &decision, De)?)
        })
    })?;
    set.table(
        "Regelaenderungen",
        "Änderungen an Regeln, Ausnahmen, Zielsystemen und Empfängern.",
        RULE_CHANGES,
        |add| {
            rule_changes.iter().try_for_each(|entry| {
                changed_rules(entry).into_iter().try_for_each(|(rule, value)| {
                    add(&Zoned((entry.clone(), rule, value), zones.of(entry.tenant.as_deref())))
                })
            })
        },
    )?;
    let is_shown = |tenant: Option<&str>| tenant.is_none_or(|it| selection.covers(it));
    set.table(
        "Konten",
        "Wer gehandelt hat oder eine Rolle hält. system ist Klärliste selbst.",
        ACCOUNTS,
        |add| {
            for account in accounts::all(db)?.into_iter().chain([Account::new(SYSTEM)]) {
                let held = roles_of(db, &account.name)?
                    .into_iter()
                    .filter(|it| is_shown(it.tenant.as_deref()));
                let roles: Vec<_> = held
                    .map(|it| {
                        format!(
                            "{} ({})",
                            it.role.label(De),
                            it.tenant.as_deref().unwrap_or("alle Mandanten")
                        )
                    })
                    .collect();
                if names.contains(&account.name) || !roles.is_empty() {
                    add(&Zoned(
                        (account, roles.join(", ")),
                        zones.of(export.filter.tenant.as_deref()),
                    ))?;
                }
            }
            Ok(())
        },
    )?;
    std::fs::write(folder.join(CHECKPOINT), &signed.checkpoint)?;
    std::fs::write(folder.join(PUBLIC_KEY), format!("{}\n", signed.public_key))?;
    let comment = format!(
        "Klärliste {}, {}; {}",
        env!("CARGO_PKG_VERSION"),
        signed.at,
        describe(&export.filter).de
    );
    set.finish(
        gdpdu::dtd_name(export.dtd_name.as_deref()),
        export.filter.tenant.as_deref().unwrap_or("Klärliste"),
        &comment,
    )
}
