//! A figure, with the filter that lists the cases behind it.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use model::Result;
use model::case_filter::{Counted, ListCases, PastFigure, Sort};
use model::rows::Case;
use model::values::Sums;
use store::{Read, queue, row};

use crate::views::selections;

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct Figure {
    pub count: i64,
    pub sums: Sums,
    pub filter: ListCases,
}

/// The filter that lists the cases which count for a figure in the period.
pub fn counted(period: &ListCases, figure: PastFigure) -> ListCases {
    let counted = Counted { figure, from: period.changed_from, until: period.changed_until };
    ListCases { tenant: period.tenant.clone(), counted: Some(counted), ..ListCases::default() }
}

pub fn cases(read: &Read<'_>, filter: ListCases) -> Result<Vec<Case>> {
    let selection = selections::select_cases(read, filter)?;
    let places = queue::page(read.db, &selection, Sort::Oldest, None, u32::MAX)?;
    places.into_iter().map(|it| row::get(read.db, it.case_id)).collect()
}
