//! What is owed, booked, paid and refunded on one bill, if its suspicion is true.

use super::known::Known;
use super::parts::{Debt, Parts};
use super::payments::{self, Payment};
use super::rates::Rates;
use super::rows::Row;
use crate::bill_codes::{Part, Stage};
use crate::grounds::Ground;
use crate::matching::amounts;
use crate::values::Currency;

/// In minor units. None is unknown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Balance {
    pub currency: Currency,
    pub owed: Option<i64>,
    pub booked: Option<i64>,
    pub paid: Option<i64>,
    pub refunded: Option<i64>,
    pub overbooked: Option<i64>,
    pub overpaid: Option<i64>,
    pub discount: i64,
    pub credited: i64,
    /// How many times the whole bill was.
    pub times_received: usize,
    pub times_booked: usize,
    pub times_paid: usize,
    /// The last day up to which its payments are known.
    pub known_through: Option<i32>,
}

/// A balance with what led to it.
pub struct Sums {
    pub balance: Balance,
    pub rates: Rates,
    pub payments: Vec<Payment>,
    /// The invoice once, before credit notes and Skonto.
    pub gross: i64,
    /// What has been reversed of what was booked too often.
    pub reversed: i64,
    /// What was paid although it had been left out of its run.
    pub stopped: i64,
    /// All its money came in, so it is read the other way round.
    pub is_flipped: bool,
}

fn total(values: impl Iterator<Item = i64>) -> i64 {
    // Far below the limits, so that no difference of two totals overflows.
    values.fold(0, i64::saturating_add).clamp(i64::MIN / 256, i64::MAX / 256)
}

fn rates_of(rows: &[Row<'_>], parts: &Parts) -> Rates {
    let first = parts.debts.iter().find(|it| it.part == Part::Counts).map(|it| &rows[it.index]);
    let is_line = |it: &&Debt| {
        let row = &rows[it.index];
        it.part == Part::Counts
            && first.is_some_and(|it| {
                (it.stage, it.entry.money.currency) == (row.stage, row.entry.money.currency)
            })
    };
    let debts = parts.debts.iter().chain(&parts.bystanders).map(|it| &rows[it.index]);
    let paid = parts.payments.iter().map(|it| (rows[it.movement.lead].entry, it.value));
    let all = first.into_iter().chain(debts).map(|row| (row.entry, row.value)).chain(paid);
    let invoiced = total(parts.debts.iter().filter(is_line).map(|it| rows[it.index].value));
    let invoiced =
        if first.is_some() { invoiced } else { all.clone().next().map_or(0, |it| it.1.abs()) };
    Rates::of(all, invoiced)
}

impl Sums {
    pub fn of(rows: &[Row<'_>], parts: &Parts, known: &Known) -> Self {
        let rates = rates_of(rows, parts);
        let value =
            |it: &Debt| rates.value(rows[it.index].value, rows[it.index].entry.money.currency);
        let of_stage = |stage| parts.debts.iter().filter(move |it| rows[it.index].stage == stage);
        let sum = |stage, part| total(of_stage(stage).filter(|it| it.part == part).map(value));
        let surplus = |stage| {
            total(of_stage(stage).filter(|it| it.part == Part::Surplus).map(|it| value(it).max(0)))
        };

        let (received, booked) =
            (sum(Stage::Received, Part::Counts), sum(Stage::Booked, Part::Counts));
        // Some lines of a bill may be missing on either side, so only a slip of the pen makes the larger sum wrong.
        let is_mistyped =
            matches!(amounts::slip(received, booked), Some((Ground::MistypedAmount, _)));
        let gross = if is_mistyped { received } else { received.max(booked) };
        let too_much = surplus(Stage::Booked) + (booked - gross).max(0);
        let loose_reversals =
            (-sum(Stage::Booked, Part::Reversal) - sum(Stage::Booked, Part::Cancelled)).max(0);
        let reversed = loose_reversals.min(too_much);
        let credited = (-sum(Stage::Received, Part::Credit))
            .max(loose_reversals - reversed - sum(Stage::Booked, Part::Credit));

        let mut payments = payments::of(rows, parts, &rates);
        // What is paid beside a lone credit is for an invoice that is not known.
        let has_debt = gross != 0 || credited != 0 && payments.iter().all(|it| it.value < 0);
        let is_flipped = parts.debts.is_empty()
            && parts.pairs.len() + 1 >= payments.len()
            && !parts.pairs.is_empty()
            && payments.iter().all(|it| it.value < 0);
        if is_flipped {
            payments.iter_mut().for_each(|it| it.value = -it.value);
        }
        let alike = payments::owed_by_look_alikes(parts, &payments);
        let due = if has_debt { Some(gross - credited) } else { alike };
        if due.is_some_and(|due| total(payments.iter().map(|it| it.value)) > due) {
            payments::mark_not_at_bank(rows, &mut payments, known);
        }
        let discount = match due {
            Some(due) if has_debt => payments::take_discounts(rows, &mut payments, gross, due),
            _ => 0,
        };
        let money = || payments.iter().filter(|it| it.part != Part::NotAtBank).map(|it| it.value);
        let (paid, refunded) =
            (total(money().filter(|&it| it > 0)), -total(money().filter(|&it| it < 0)));
        // What a person has called no duplicate was owed.
        let is_cleared = |it: &&Payment| it.rows().any(|row| known.cleared.contains_key(&row));
        let cleared = total(payments.iter().filter(is_cleared).map(|it| it.value));
        let owed =
            due.map(|due| if cleared > 0 { (due - discount).max(cleared) } else { due - discount });
        let is_released = |it: &&Payment| it.rows().any(|row| known.released.contains(&row));
        let released = total(payments.iter().filter(is_released).map(|it| it.value));
        let owed = owed.map(|owed| owed.max((owed + released).min(paid)));
        let left_out = |it: &Payment| {
            Some(it.value.min(*known.stopped.get(&it.bank?)?)).filter(|_| !is_cleared(&it))
        };
        let stopped = total(payments.iter().filter_map(left_out).filter(|&it| it > 0));
        // Whatever was owed, this money was not to leave.
        let rightful =
            if stopped > 0 { Some(owed.unwrap_or(paid).min(paid - stopped)) } else { owed };
        payments::mark_excess(&mut payments, rightful.unwrap_or(paid));

        let first_day = parts.indices().map(|it| rows[it].day).min().unwrap_or(0);
        let known_through = known.coverage.payments_from(first_day);
        let knows_payments = !payments.is_empty() || known_through.is_some();
        let has_booking = of_stage(Stage::Booked).next().is_some();
        let knows_bookings =
            has_booking || has_debt && known.coverage.bookings_from(first_day).is_some();
        let not_at_bank =
            total(payments.iter().filter(|it| it.part == Part::NotAtBank).map(|it| it.value));
        let times = |stage, own: i64| match super::rates::scaled(1, surplus(stage), own) {
            _ if own <= 0 => 0,
            more => 1 + more.max(i64::from(surplus(stage) > 0)) as usize,
        };
        let count =
            |wanted: &[Part]| payments.iter().filter(|it| wanted.contains(&it.part)).count();
        let balance = Balance {
            currency: rates.currency,
            owed: owed.map(|it| it.max(0)),
            booked: knows_bookings.then(|| total(of_stage(Stage::Booked).map(value)).max(0)),
            paid: knows_payments.then_some(paid),
            refunded: knows_payments.then_some(refunded),
            overbooked: (knows_bookings || not_at_bank > 0)
                .then_some(too_much - reversed + not_at_bank),
            overpaid: rightful
                .filter(|_| knows_payments)
                .map(|owed| (paid - refunded - owed).max(0)),
            discount,
            credited,
            times_received: times(Stage::Received, received),
            times_booked: times(Stage::Booked, booked),
            times_paid: usize::from(count(&[Part::Counts]) > 0) + count(&[Part::Surplus]),
            known_through,
        };
        let reversed = reversed + total(parts.debts.iter().filter(|it| it.was_surplus).map(value));
        Self { balance, rates, payments, gross, reversed, stopped, is_flipped }
    }

    /// What is still to be paid.
    pub fn shortfall(&self) -> i64 {
        let Balance { owed, paid, refunded, .. } = self.balance;
        owed.unwrap_or(0) - paid.unwrap_or(0) + refunded.unwrap_or(0)
    }
}
