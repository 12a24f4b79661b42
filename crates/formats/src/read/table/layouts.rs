//! The exports of known banks and programs. They are data: see `layouts.json`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use model::Class;
use model::values::Currency;

use crate::read::columns::Heading;
use crate::read::mapping::{Column, DateOrder, DecimalMark};

/// An entry says only what headings and values do not show by themselves.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownLayout {
    pub name: String,
    /// The headings that tell it, with `;` between them.
    has: String,
    pub class: Option<Class>,
    /// These three serve where the file leaves the matter open.
    pub decimal: Option<DecimalMark>,
    pub dates: Option<DateOrder>,
    pub currency: Option<Currency>,
    #[serde(default)]
    pub undated_are_pending: bool,
    /// For a column, the headings that it can have, the best first. An empty text stands for none.
    #[serde(default)]
    columns: BTreeMap<Column, String>,
}

static LAYOUTS: LazyLock<Vec<KnownLayout>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("layouts.json")).expect("the tests read every layout")
});

fn place(headings: &[Heading], name: &str) -> Option<usize> {
    let word = Heading::parse(name).word;
    headings.iter().position(|heading| heading.word == word)
}

impl KnownLayout {
    /// The layout that has the most of these headings, and no others.
    pub fn of(headings: &[Heading]) -> Option<&'static Self> {
        let fits = |known: &&Self| known.has.split(';').all(|name| place(headings, name).is_some());
        LAYOUTS.iter().filter(fits).max_by_key(|known| known.has.split(';').count())
    }

    /// The columns that it settles in a table with these headings.
    pub fn columns(&self, headings: &[Heading]) -> Vec<(Column, Option<usize>)> {
        let settled = self.columns.iter().filter_map(|(&column, names)| match names.as_str() {
            "" => Some((column, None)),
            names => Some((column, Some(names.split(';').find_map(|it| place(headings, it))?))),
        });
        settled.collect()
    }
}
