//! The reasons for which a filled row is no record. Where in doubt there is none, and so the row is
//! read or listed as unreadable.

use model::Class;
use model::values::{Date, Money};

use super::Reader;
use crate::read::mapping::Column;
use crate::read::reading::PassedOver;
use crate::read::table::header;
use crate::read::table::kinds::Kind;
use crate::read::table::money::Cells;
use crate::read::table::status::{self, Status, StatusMeaning};
use crate::read::table::totals::Label;
use crate::read::{amounts, dates, purpose};

const AMOUNTS: [Column; 3] = [Column::Amount, Column::Debit, Column::Credit];

impl Reader<'_> {
    pub fn reason_to_pass(
        &mut self,
        cells: Cells<'_>,
        is_dated: bool,
        money: Option<Money>,
        kind: Option<Kind>,
    ) -> Option<PassedOver> {
        if !is_dated
            && money.is_none()
            && header::repeats(&cells.row.texts(), &self.records.table.headings)
        {
            return Some(PassedOver::Heading);
        }
        // One amount that spans several rows counts once.
        if AMOUNTS.into_iter().any(|column| cells.is_merged(column)) {
            return Some(PassedOver::Note);
        }
        let minor = money.map(|money| money.minor);
        let total = match minor {
            Some(minor) if is_dated => self.as_dated_total(cells, minor),
            _ => self.as_total(cells, is_dated, minor),
        };
        if let Some(reason) = total {
            self.sums.pass(reason, minor);
            return total;
        }
        if !is_dated && money.is_none() && is_note(cells) {
            return Some(PassedOver::Note);
        }
        let reason = self.by_status(cells, is_dated, kind)?;
        if let Some((money, date)) = money.zip(Date::new(Default::default()))
            && reason == PassedOver::Cancelled
        {
            let entry = self.records.entry(cells, date, money, self.preamble);
            *self.cancelled.entry((entry.party.name, entry.reference, money.minor)).or_default() +=
                1;
        }
        Some(reason)
    }

    fn by_status(
        &mut self,
        cells: Cells<'_>,
        is_dated: bool,
        kind: Option<Kind>,
    ) -> Option<PassedOver> {
        let shape = self.records.shape;
        let is_payment = shape.class == Class::Payment;
        if is_payment && kind == Some(Kind::Authorisation) {
            return Some(PassedOver::Authorisation);
        }
        if let Some(reason) =
            self.meaning(cells, Column::Status).1.and_then(|it| shape.status.reason(it))
        {
            return Some(reason);
        }
        if cells.has(Column::Cancelled) && status::is_yes(&cells.text(Column::Cancelled)) {
            return Some(PassedOver::Cancelled);
        }
        if !is_payment {
            return None;
        }
        // PayPal marks so what does not touch the balance.
        if cells.text(Column::Side).eq_ignore_ascii_case("memo") {
            return Some(PassedOver::NoBooking);
        }
        let in_a_date =
            [Column::Date, Column::PostingDate, Column::ValueDate].into_iter().find_map(|column| {
                let text = cells.text(column);
                StatusMeaning::IN_A_DATE.reason(Status::of(
                    Some(&text).filter(|it| it.starts_with(char::is_alphabetic))?,
                )?)
            });
        let lacks_its_date = !is_dated
            && cells.get(Column::Date).is_empty()
            && shape.known.is_some_and(|known| known.undated_are_pending);
        in_a_date.or((self.is_among_pending || lacks_its_date).then_some(PassedOver::Pending))
    }

    /// A row with a date and an amount is a total only if it says nothing else, and its amount or its
    /// place bears that out.
    fn as_dated_total(&self, cells: Cells<'_>, minor: i64) -> Option<PassedOver> {
        let sums = &self.sums;
        let is_at_an_end = sums.are_at_a_start()
            || self.records.notation.last_dated_lines.contains(&cells.row.line);
        if !(is_at_an_end || sums.include(minor, 1) || sums.lead_to_balance(minor))
            || [Column::Reference, Column::Iban].into_iter().any(|it| !cells.get(it).is_empty())
        {
            return None;
        }
        let as_label = |text: &String| Label::of(text).filter(|_| !purpose::names_invoices(text));
        let labels: Vec<_> = texts(cells).iter().map(as_label).collect::<Option<_>>()?;
        let label = *labels.first()?;
        let is_borne_out = match label.reason {
            _ if labels.iter().any(|it| !it.is_whole) => label.is_plain && sums.include(minor, 2),
            PassedOver::Balance if label.is_plain => is_at_an_end || sums.lead_to_balance(minor),
            PassedOver::Balance => sums.lead_to_balance(minor) || sums.include(minor, 2),
            // Two equal payments to "Total" are no row and its total.
            _ => sums.include(minor, if label.is_plain { 1 } else { 2 }),
        };
        is_borne_out.then_some(label.reason)
    }

    /// For a row that lacks its date or its amount, and so cannot be a record as it stands.
    fn as_total(&self, cells: Cells<'_>, is_dated: bool, minor: Option<i64>) -> Option<PassedOver> {
        let is_empty = |column| cells.get(column).is_empty();
        let texts = texts(cells);
        if is_dated {
            let labels: Option<Vec<_>> =
                texts.iter().map(|it| Label::of(it).filter(|it| it.is_whole)).collect();
            let has_no_amount =
                AMOUNTS.into_iter().all(|column| amounts::is_blank(cells.get(column)));
            return labels?.first().filter(|_| has_no_amount).map(|label| label.reason);
        }
        let is_a_sum = minor.is_some_and(|minor| {
            minor != 0 && self.sums.include(minor, 1) || self.sums.include_as_one_side(minor)
        });
        let in_date = Label::of(&cells.text(Column::Date));
        let in_reference = Label::of(&cells.text(Column::Reference));
        let lacks_party = cells.has(Column::Party) && is_empty(Column::Party);
        let is_borne_out = |label: &Label| {
            let stands_alone = label.is_whole && texts.len() == 1;
            is_a_sum
                || is_empty(Column::Reference) && (label.is_plain || stands_alone || lacks_party)
        };
        let label = in_date
            .or(in_reference)
            .or_else(|| texts.iter().filter_map(|text| Label::of(text)).find(is_borne_out));
        let is_bare =
            is_a_sum && texts.is_empty() && is_empty(Column::Reference) && is_empty(Column::Date);
        label.map(|label| label.reason).or(is_bare.then_some(PassedOver::Total))
    }
}

/// The cells that hold words, without those that every row of the account has.
fn texts(cells: Cells<'_>) -> Vec<String> {
    let is_text = |text: &String| {
        text.chars().filter(|it| it.is_alphabetic()).count() > 2
            && amounts::currency(text).is_none()
            && amounts::Written::parse(text).is_none_or(|it| !it.is_well_formed())
            && !dates::is_plainly_a_date(text)
            && [Column::OwnAccount, Column::Side, Column::Status]
                .into_iter()
                .all(|it| cells.text(it) != **text)
    };
    cells.row.filled().map(|cell| cell.text().into_owned()).filter(is_text).collect()
}

/// A footnote, a section's title, or a text that runs on from the row above.
fn is_note(cells: Cells<'_>) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    let starts_with_digit = |column| cells.text(column).starts_with(is_digit);
    let own_cells = || (0..cells.row.width()).filter(|&index| !cells.row.is_merged(index));
    let filled = own_cells().filter(|&index| !cells.row.cell(index).is_empty()).count();
    let is_a_label = |column| cells.text(column).ends_with(':');
    is_a_label(Column::Date)
        || filled <= 2
            && !starts_with_digit(Column::Date)
            && !AMOUNTS.into_iter().any(starts_with_digit)
        || !cells.row.filled().any(|cell| cell.text().contains(is_digit))
}
