//! What an import tells its caller. A preview has the same shape.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::read::mapping::{Layout, Question};
use super::read::pdf::form::PlainInvoice;
use super::read::{FileFormat, PassedOverRows, Reading, UnreadableRow};
use super::{ImportOptions, Plan, ReadFile};
use crate::language::Phrase;
use crate::matching::parties::{is_short_for, name_words};
use crate::matching::{Confidence, Group, Sensitivity};
use crate::model::entry::{Entry, Mark};
use crate::model::rows::import_id;
use crate::model::{Class, Document};
use crate::store::{Connection, imports};
use crate::values::{Amount, Currency, Date, Money};
use crate::views::{CaseRecord, DetailView};
use crate::{Problem, Result, phrase};

/// In whole units of the currency.
const LEAST_AMOUNTS: [u32; 5] = [0, 10, 100, 1000, 10_000];

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct ImportReport {
    /// Null in a dry run, and when nothing was new.
    pub import_id: Option<String>,
    pub tenant: String,
    pub sensitivity: Sensitivity,
    pub files: Vec<FileReport>,
    /// The cases that were opened or extended; in a dry run, the groups that would be.
    pub cases: Vec<CaseReport>,
    /// In a dry run: how many cases each choice would give.
    pub expected: Vec<Expectation>,
}

#[derive(Debug, Default, Serialize, Deserialize, TS)]
pub struct FileReport {
    /// Inside a mail or archive, the names that lead to it, such as `post.zip/Mai.eml/Rechnung.pdf`.
    pub file: String,
    /// The place, from 0, of this file or of the one around it among those that were sent.
    pub upload: usize,
    pub is_inside: bool,
    /// Sender, time and subject of the mails around it.
    pub provenance: Vec<DetailView>,
    /// Why it is no document. Such a file is only listed.
    pub set_aside: Option<Phrase>,
    /// For a PDF that is set aside, so that a person can say that it is an invoice after all.
    pub pdf_sha256: Option<String>,
    /// True for a new document that is stored although it gives no record, such as a scan.
    pub is_kept: bool,
    pub rows: usize,
    pub new: usize,
    /// Stored rows that this file corrects, or that no longer count because of it. They are not among `new`.
    pub corrected: usize,
    /// Signed sums, by currency.
    pub totals: BTreeMap<String, Amount>,
    pub first_date: Option<Date>,
    pub last_date: Option<Date>,
    pub format: Option<FileFormat>,
    pub class: Option<Class>,
    /// What an invoice says.
    pub document: Option<Document>,
    pub marks: Vec<Mark>,
    pub layout: Option<Layout>,
    pub questions: Vec<Question>,
    pub unreadable: Vec<UnreadableRow>,
    pub unreadable_count: usize,
    pub passed_over: Vec<PassedOverRows>,
    pub sums: Vec<NamedSum>,
    pub hidden_sheets: Vec<String>,
    /// The fields of a PDF that holds no e-invoice.
    pub invoice: Option<PlainInvoice>,
    pub warnings: Vec<Phrase>,
    /// In a dry run: why the file would be refused.
    pub problem: Option<Problem>,
}

/// A sum to compare with the file's source, such as Soll, Haben or a closing balance.
#[derive(Debug, Serialize, Deserialize, TS)]
pub struct NamedSum {
    pub name: Phrase,
    pub currency: String,
    pub amount: Amount,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct CaseReport {
    pub case_id: Option<String>,
    pub confidence: Confidence,
    pub records: Vec<RecordPlace>,
}

/// A file with its line, or the key of a workflow's operation.
#[serde_with::skip_serializing_none]
#[derive(Debug, Default, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct RecordPlace {
    pub file: Option<String>,
    pub line: Option<u32>,
    pub key: Option<String>,
}

#[derive(Debug, Serialize, Deserialize, TS)]
pub struct Expectation {
    pub sensitivity: Sensitivity,
    pub least_amount: u32,
    pub cases: usize,
    pub at_risk: BTreeMap<String, Amount>,
}

impl From<CaseRecord> for RecordPlace {
    fn from(record: CaseRecord) -> Self {
        match record.file {
            Some(file) => Self { file: Some(file.name), line: file.line, key: None },
            None => Self { key: Some(record.key), ..Self::default() },
        }
    }
}

fn totals(amounts: impl Iterator<Item = Money>) -> BTreeMap<String, Amount> {
    let mut sums = Vec::<(Currency, i64)>::new();
    for Money { minor, currency } in amounts {
        match sums.iter_mut().find(|(known, _)| *known == currency) {
            Some((_, sum)) => *sum = sum.saturating_add(minor),
            None => sums.push((currency, minor)),
        }
    }
    sums.into_iter()
        .map(|(currency, minor)| (currency.to_string(), Money { minor, currency }.into()))
        .collect()
}

impl FileReport {
    pub(super) fn describe(&mut self, reading: &Reading) {
        let dates = || reading.entries.iter().filter_map(|entry| entry.date);
        let record = reading.entries.first().filter(|_| reading.format.is_document());
        *self = Self {
            rows: reading.entries.len() + reading.parties.len(),
            totals: totals(reading.entries.iter().map(|entry| entry.money)),
            first_date: dates().min(),
            last_date: dates().max(),
            format: Some(reading.format),
            class: Some(reading.class),
            document: record.map(Entry::document),
            marks: (Mark::ALL.iter().copied())
                .filter(|&mark| record.is_some_and(|record| record.has_mark(mark)))
                .collect(),
            layout: reading.layout.clone(),
            questions: reading.questions.clone(),
            unreadable: reading.unreadable.clone(),
            unreadable_count: reading.unreadable_count,
            passed_over: reading.passed_over.clone(),
            sums: (reading.sums.iter().cloned())
                .map(|(name, currency, amount)| NamedSum { name, currency, amount })
                .collect(),
            hidden_sheets: reading.hidden_sheets.clone(),
            invoice: reading.invoice.clone(),
            warnings: reading.warnings.clone(),
            ..std::mem::take(self)
        };
    }

    pub(crate) fn changes_anything(&self) -> bool {
        self.new + self.corrected > 0 || self.is_kept
    }
}

/// The tenant's first files teach whose books it keeps.
pub(super) fn warn_of_other_owners(
    db: &Connection,
    tenant: &str,
    files: &mut [ReadFile],
) -> Result<()> {
    for is_datev in [true, false] {
        let mut known = imports::owners(db, tenant, is_datev)?;
        if known.is_empty() && is_datev && tenant.parse::<u32>().is_ok() {
            known.push(tenant.to_owned());
        }
        for file in files
            .iter_mut()
            .filter(|file| (file.report.format == Some(FileFormat::Datev)) == is_datev)
        {
            let Some(owner) = &file.owner else { continue };
            let words = name_words(owner);
            let fits = |other: &String| {
                Some(name_words(other)).is_some_and(|other| {
                    other == words || is_short_for(&other, &words) || is_short_for(&words, &other)
                })
            };
            match known.first() {
                None => known.push(owner.clone()),
                Some(_) if known.iter().any(fits) => {}
                Some(usual) if is_datev => file.report.warnings.push(phrase!(
                    "Die Mandantennummer {owner} passt nicht zu diesem Mandanten, der sonst {usual} hat.",
                    "The Mandantennummer {owner} does not fit this tenant, which otherwise has {usual}.",
                )),
                Some(usual) => file.report.warnings.push(phrase!(
                    "Die Rechnung ist an „{owner}“ gerichtet, die übrigen dieses Mandanten an „{usual}“.",
                    "The invoice is addressed to “{owner}”, and this tenant's others to “{usual}”.",
                )),
            }
        }
    }
    Ok(())
}

pub(super) fn finished(plan: Plan, id: Option<i64>, cases: Vec<CaseReport>) -> ImportReport {
    let files = plan.files.into_iter().map(|file| file.report).collect();
    ImportReport {
        import_id: id.map(import_id),
        tenant: plan.tenant,
        sensitivity: plan.search.sensitivity,
        files,
        cases,
        expected: Vec::new(),
    }
}

pub(super) fn preview(mut plan: Plan, options: &ImportOptions) -> ImportReport {
    plan.files.iter_mut().for_each(|file| file.report.note_obstacle(options.skip_unreadable));
    let search = &plan.search;
    let at_risk = |group: &Group| Money {
        minor: search.at_risk(group),
        ..search.entries[group.members[group.members.len() - 1]].money
    };
    let mut expected = Vec::new();
    for &sensitivity in Sensitivity::ALL {
        let amounts: Vec<_> = search.groups(sensitivity, 0).iter().map(at_risk).collect();
        for least_amount in LEAST_AMOUNTS {
            let counted = || {
                amounts.iter().copied().filter(|money| {
                    money.minor >= i64::from(least_amount) * 10_i64.pow(money.currency.decimals())
                })
            };
            expected.push(Expectation {
                sensitivity,
                least_amount,
                cases: counted().count(),
                at_risk: totals(counted()),
            });
        }
    }
    let place = |&index: &usize| {
        let entry = &search.entries[index];
        let file = plan.files.iter().find(|file| Some(file.id) == entry.file_id());
        RecordPlace {
            file: file.map(|file| file.report.file.clone()),
            line: entry.line(),
            key: None,
        }
    };
    let report = |group: &Group| CaseReport {
        case_id: None,
        confidence: Confidence::of(group.score),
        records: group.members.iter().map(place).collect(),
    };
    let cases =
        search.groups(search.sensitivity, options.least_amount).iter().map(report).collect();
    ImportReport { expected, ..finished(plan, None, cases) }
}
