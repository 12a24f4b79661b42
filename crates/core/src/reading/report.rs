//! What is reported of one file.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use formats::read::mapping::{Layout, Mapping, Question};
use formats::read::pdf::form::PlainInvoice;
use formats::read::reading::{PassedOverRows, Reading, UnreadableRow};
use model::detail::Mark;
use model::entry::Entry;
use model::file_format::FileFormat;
use model::language::Phrase;
use model::rows::{Id, SavedLayout};
use model::values::{Amount, Currency, Date, Money};
use model::{Class, Document, Problem, Result};
use store::{Write, imports};
use tlog::event::Sealed;

use crate::views::DetailView;

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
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
#[derive(Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct NamedSum {
    pub name: Phrase,
    pub currency: String,
    pub amount: Amount,
}

pub fn totals(amounts: impl Iterator<Item = Money>) -> BTreeMap<String, Amount> {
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
    pub fn describe(&mut self, reading: &Reading) {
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

    pub fn changes_anything(&self) -> bool {
        self.new + self.corrected > 0 || self.is_kept
    }
}

/// Keeps the mapping that a person gave, for the next table with these headings.
pub fn remember_layout(write: &mut Write<'_>, tenant: &str, report: &FileReport) -> Result<()> {
    let Some(layout) = report.layout.as_ref().filter(|layout| layout.given != Mapping::default())
    else {
        return Ok(());
    };
    let saved = imports::layout(write.db, tenant, &layout.signature)?;
    let known = store::contents::optional_json(write.db, saved.as_ref().map(|it| it.mapping));
    if known.is_ok_and(|it: Option<Mapping>| it.as_ref() == Some(&layout.given)) {
        return Ok(());
    }
    let id = saved.map_or(Id::NEW, |saved| saved.id);
    let mapping = write.seal(Sealed::Mapping, &serde_json::to_string(&layout.given)?)?;
    let (tenant, signature) = (tenant.to_owned(), layout.signature.clone());
    write.insert(SavedLayout { id, tenant, signature, mapping }).map(drop)
}
