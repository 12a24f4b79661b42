//! Says which column is what. A person's word goes first, then a known layout, then the headings where
//! the values bear them out, and last the values alone.

use std::collections::{BTreeMap, BTreeSet};

use model::{Class, Result};

use super::header::Table;
use super::layouts::KnownLayout;
use super::preamble::Preamble;
use super::profile;
use super::shape::{OwnNames, Shape};
use super::status::{Status, StatusMeaning};
use crate::read::columns::Heading;
use crate::read::mapping::{Column, Mapping};
use crate::read::reading::Hints;

pub fn shape<'t>(
    table: &'t Table<'_>,
    given: &Mapping,
    preamble: &Preamble,
    hints: &Hints<'_>,
    class: Option<Class>,
) -> Result<Shape<'t>> {
    let headings: Vec<_> = table.headings.iter().map(|heading| Heading::parse(heading)).collect();
    let mut shape = Shape {
        known: KnownLayout::of(&headings),
        headings,
        profiles: profile::of_columns(table),
        columns: BTreeMap::new(),
        settled: BTreeSet::new(),
        class: Class::Booking,
        own_names: OwnNames::of(hints.own_names.iter().chain(&preamble.holder)),
        status: StatusMeaning::default(),
        chosen_currency: None,
        proposed_on: hints.proposed_on,
        questions: Vec::new(),
        warnings: Vec::new(),
    };
    shape.take_given(table, given)?;
    shape.take_by_headings(table);
    shape.take_by_values(table);
    shape.take_currency(table);
    shape.class = class.or(shape.known.and_then(|known| known.class)).unwrap_or(
        if shape.is_from_a_bank(table, preamble) { Class::Payment } else { Class::Booking },
    );
    shape.take_for_class(table);
    shape.take_parties(table, preamble);
    shape.status = status_meaning(&shape);
    shape.ask_for_what_is_missing(table);
    Ok(shape)
}

fn status_meaning(shape: &Shape<'_>) -> StatusMeaning {
    let values = shape.profile(Column::Status).map_or(&[][..], |status| &status.values[..]);
    let has = |wanted| values.iter().any(|value| Status::leading(value) == Some(wanted));
    let is_of_payments = shape.class == Class::Payment;
    let has_reference = shape.has(Column::Reference);
    let is_of_invoices = has(Status::OfAnInvoice) || has_reference && !shape.has_vague_reference();
    let has_booked = has(Status::Booked) || has(Status::Settled);
    StatusMeaning {
        is_of_payments,
        is_pending_unbooked: is_of_payments || !is_of_invoices && (has_booked || !has_reference),
    }
}
