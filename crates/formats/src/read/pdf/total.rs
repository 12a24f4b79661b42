//! The gross amount. Labels propose it, and the invoice's own arithmetic decides between them.

use std::collections::HashSet;

use super::figures;
use super::layout::agreed;
use super::sums::{Role, Sum};

/// Rounding line by line moves a tax by a few cents, and the Swiss round totals to five.
const ROUNDING: i64 = 3;
/// So many amounts between two totals are tried as the steps from one to the other.
const MOST_STEPS: usize = 7;
/// With more different totals than these, the document is a list and no invoice.
const MOST_TOTALS: usize = 60;

struct Arithmetic<'a> {
    sums: &'a [Sum],
    rates: &'a [i64],
    sizes: HashSet<i64>,
    /// Each tax, and all of them together.
    taxes: Vec<i64>,
}

fn size(sum: &Sum) -> i64 {
    sum.hundredths.abs()
}

/// Whether adding or subtracting some of the steps, one at least, covers the distance.
fn bridges(steps: &[i64], distance: i64) -> bool {
    let Some((step, rest)) = steps.split_first() else { return false };
    [distance - step, distance + step].iter().any(|&left| left == 0 || bridges(rest, left))
        || bridges(rest, distance)
}

impl<'a> Arithmetic<'a> {
    fn new(sums: &'a [Sum], rates: &'a [i64]) -> Self {
        let mut taxes = Vec::new();
        for tax in sums.iter().rev().filter(|sum| sum.role == Role::Tax).map(size) {
            if tax != 0 && !taxes.contains(&tax) && taxes.len() < MOST_STEPS {
                taxes.push(tax);
            }
        }
        let pairs: Vec<_> = (0..taxes.len())
            .flat_map(|first| (0..first).map(move |second| (first, second)))
            .map(|(first, second)| taxes[first] + taxes[second])
            .chain((taxes.len() > 2).then(|| taxes.iter().sum()))
            .collect();
        taxes.extend(pairs);
        // With several tax rates, the net sum may be stated only for each of them.
        let nets = sums.iter().filter(|sum| sum.role == Role::Net).map(size);
        let all_nets = (nets.clone().count() > 1).then(|| nets.sum());
        Self { sums, rates, sizes: sums.iter().map(size).chain(all_nets).collect(), taxes }
    }

    fn is_at_a_rate(&self, net: i64, tax: i64) -> bool {
        self.rates.iter().any(|rate| (net * rate / 10_000 - tax).abs() <= ROUNDING)
    }

    /// Whether the difference is a tax on the net amount, by its label or by its rate.
    fn is_net_of(&self, net: i64, gross: i64) -> bool {
        let tax = gross - net;
        tax > 0
            && net > tax
            && (self.taxes.iter().any(|known| (known - tax).abs() < ROUNDING)
                || (self.sizes.contains(&tax) && self.is_at_a_rate(net, tax)))
    }

    fn adds_up(&self, gross: i64) -> bool {
        self.sizes.iter().any(|&net| self.is_net_of(net, gross))
    }

    /// Whether the amounts in the rows between them lead from one to the other.
    fn leads_to(&self, from: &Sum, to: &Sum, is_step: impl Fn(&Sum) -> bool) -> bool {
        let between = self.sums.iter().filter(|sum| from.row < sum.row && sum.row < to.row);
        let steps: Vec<_> =
            between.filter(|sum| is_step(sum) && size(sum) != 0).map(size).collect();
        size(from) != size(to)
            && steps.len() <= MOST_STEPS
            && bridges(&steps, size(to) - size(from))
    }

    /// Whether a net sum or a tax on the page bears the amount out.
    fn confirms(&self, total: &Sum) -> bool {
        let gross = size(total);
        let mut earlier =
            self.sums.iter().filter(|sum| matches!(sum.role, Role::Net | Role::Total));
        let has_no_tax = self.taxes.is_empty() && self.sums.iter().any(|sum| sum.role == Role::Tax);
        self.adds_up(gross)
            || has_no_tax && self.sums.iter().any(|sum| sum.role == Role::Net && size(sum) == gross)
            || self
                .taxes
                .iter()
                .any(|&tax| self.is_at_a_rate(gross - tax, tax) && !self.has(Role::Net))
            || earlier.any(|net| {
                self.leads_to(net, total, |_| true)
                    // A subtotal of prices that include the tax.
                    || (net.role == Role::Net
                        && size(net) == gross
                        && self.taxes.iter().any(|&tax| self.is_at_a_rate(gross - tax, tax)))
            })
    }

    /// The amount that follows a net sum and its tax, or without any tax the one that is all the others.
    fn unlabelled_total(&self, is_tax_free: bool) -> Option<Sum> {
        let follows_its_tax = |three: &&[Sum]| {
            three[1].role == Role::Tax
                && three[0].hundredths + three[1].hundredths == three[2].hundredths
                && self.is_at_a_rate(size(&three[0]), size(&three[1]))
        };
        if let ([items @ .., last], true) = (self.sums, self.taxes.is_empty())
            && items.len() > 1
            && (last.role != Role::Net || is_tax_free)
            && self.sizes.iter().all(|&it| it <= size(last))
            && last_of_each_row(items).sum::<i64>() == last.hundredths
        {
            return Some(*last);
        }
        if !self.taxes.is_empty() || !is_tax_free {
            let totals: Vec<_> =
                self.sums.windows(3).filter(follows_its_tax).map(|it| it[2]).collect();
            return agreed(totals.iter().map(size)).map(|_| totals[0]);
        }
        let nets: Vec<_> =
            self.sums.iter().filter(|it| it.role == Role::Net && !it.is_in_column).collect();
        let largest = self.sizes.iter().max().copied();
        match agreed(nets.iter().map(|sum| size(sum))) {
            Some(net) => Some(*nets[0]).filter(|_| Some(net) == largest),
            // A letter may name the price of one hour beside it.
            None => self.sums.last().copied().filter(|last| {
                self.sizes.len() <= 2
                    && self.sizes.iter().all(|&it| it != 0 && size(last) % it == 0)
            }),
        }
    }

    fn has(&self, role: Role) -> bool {
        self.sums.iter().any(|sum| sum.role == role && !sum.is_in_column && size(sum) != 0)
    }

    /// Whether `one` is only a stage on the way to `other`, or what is left of it after payments.
    fn gives_way(&self, one: &Sum, other: &Sum) -> bool {
        let is_payment = |sum: &Sum| sum.role == Role::Paid;
        let is_rest = size(one) < size(other) && self.leads_to(other, one, is_payment);
        let is_part = one.role == Role::Total
            && (self.is_net_of(size(one), size(other))
                || (self.taxes.contains(&size(one)) && size(one) < size(other)));
        // What is taken off a gross amount to leave what is due has been paid in some way.
        let is_settled = |from: &Sum, to: &Sum| {
            to.role == Role::Due
                && size(to) < size(from)
                && (from.role == Role::Gross || self.adds_up(size(from)))
                && !self.adds_up(size(to))
        };
        let is_discounted =
            is_settled(other, one) && self.is_at_a_rate(size(other), size(other) - size(one));
        // Each tax rate may have a gross amount of its own.
        let is_share = |part: &Sum, whole: &Sum| {
            let is_other_share = |it: &Sum| {
                it.role == Role::Gross && it.row != part.row && size(it) + size(part) == size(whole)
            };
            part.role == Role::Gross && self.sums.iter().any(is_other_share)
        };
        if is_share(one, other) || is_share(other, one) {
            return size(one) < size(other);
        }
        is_rest
            || is_discounted
            || is_part
            || self.is_net_of(size(one), size(other))
            || (is_settled(other, one) && self.leads_to(other, one, |_| true))
            || (!is_settled(one, other) && self.leads_to(one, other, |sum| !is_payment(sum)))
    }
}

fn last_of_each_row(sums: &[Sum]) -> impl Iterator<Item = i64> {
    sums.chunk_by(|one, other| one.row == other.row).filter_map(|row| Some(row.last()?.hundredths))
}

fn is_total(sum: &Sum) -> bool {
    matches!(sum.role, Role::Total | Role::Gross | Role::Due)
}

/// None unless it is sure. `rates` are the percentages on the page.
pub fn find(sums: &[Sum], rates: &[i64], is_tax_free: bool) -> Option<Sum> {
    let arithmetic = Arithmetic::new(sums, rates);
    let largest = sums.iter().max_by_key(|sum| size(sum))?;
    let totals: Vec<_> =
        sums.iter().filter(|sum| is_total(sum) && !sum.is_in_column && size(sum) != 0).collect();
    if totals.is_empty() {
        let is_headed = |sum: &&Sum| size(sum) == size(largest) && is_total(sum);
        let headed = sums.iter().rfind(is_headed);
        let is_made_up = |total: &Sum| {
            let before =
                sums.iter().rev().filter(|it| it.row <= total.row && size(it) < size(total));
            bridges(&before.take(MOST_STEPS).map(size).collect::<Vec<_>>(), size(total))
        };
        let is_named = headed.is_some_and(|sum| {
            sum.role != Role::Total
                && (arithmetic.taxes.is_empty()
                    || sum.role == Role::Gross
                        && is_made_up(sum)
                        && sums.last().is_some_and(|last| last.row == sum.row))
        });
        let is_sure = size(largest) != 0 && (arithmetic.adds_up(size(largest)) || is_named);
        let unlabelled = || arithmetic.unlabelled_total(is_tax_free);
        return is_sure.then(|| *headed.unwrap_or(largest)).or_else(unlabelled);
    }
    if totals.len() > MOST_TOTALS {
        return None;
    }
    let beaten: HashSet<_> = totals
        .iter()
        .filter(|one| totals.iter().any(|other| arithmetic.gives_way(one, other)))
        .map(|sum| size(sum))
        .collect();
    let mut left: Vec<_> = totals.into_iter().filter(|sum| !beaten.contains(&size(sum))).collect();
    // The totals of sections come before the one that adds up.
    if let Some(&last) = left.iter().max_by_key(|sum| size(sum))
        && (arithmetic.confirms(last) || last.role == Role::Gross)
    {
        left.retain(|sum| size(sum) == size(last) || sum.role != Role::Total || sum.row > last.row);
    }
    let gross = agreed(left.iter().map(|sum| size(sum)))?;
    let is_confirmed = left.iter().any(|sum| arithmetic.confirms(sum));
    let first_row = left.first()?.row;
    // Then it is the net sum, and the gross amount has a label that is not known here.
    let is_net = sums.iter().any(|sum| arithmetic.is_net_of(gross, size(sum)));
    let is_contradicted = arithmetic.has(Role::Net) && arithmetic.has(Role::Tax) && !is_confirmed;
    let is_only = |role| left.iter().all(|sum| sum.role == role);
    let is_outdone = is_only(Role::Total)
        && !is_confirmed
        && sums.iter().any(|sum| sum.row > first_row && size(sum) > gross);
    let is_remainder = is_only(Role::Due)
        && !arithmetic.adds_up(gross)
        && arithmetic.has(Role::Paid)
        && sums.iter().any(|sum| sum.role == Role::Paid && size(sum) != 0 && size(sum) != gross);
    if is_net || is_contradicted || is_outdone || is_remainder {
        return None;
    }
    let last = **left.iter().rfind(|sum| sum.role != Role::Due).or(left.last())?;
    let units: Vec<_> = left.iter().filter_map(|sum| sum.unit).collect();
    let known = units.iter().find(|unit| matches!(unit, figures::Unit::Known(_)));
    Some(Sum { unit: known.or(units.first()).copied(), ..last })
}
