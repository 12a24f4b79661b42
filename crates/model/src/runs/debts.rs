//! Whether each transfer pays something that is still owed.

use std::collections::HashMap;

use super::proposal::{Judgement, Proposal};
use crate::bills::{Bill, Incident, Member, Part, Stage};
use crate::run_codes::{Objection, Remark};
use crate::values::Money;

/// A transfer's share of a bill, as the bills would stand if the run were paid.
type Share<'b> = (&'b Bill, &'b Member);

struct Judge<'j> {
    proposal: &'j Proposal<'j>,
    before: &'j [Bill],
    /// By record, the bill that it is in without this run.
    homes: HashMap<usize, usize>,
    /// By bill, the transfers of this run so far, with their shares.
    proposed: HashMap<usize, Vec<(usize, i64)>>,
    /// Whether the books already hold the run's own payments.
    is_booked: bool,
}

fn is_money_out(member: &&Member) -> bool {
    member.stage.is_payment()
        && member.value > 0
        && matches!(member.part, Part::Counts | Part::Surplus)
}

/// Each payment once, as the bank shows it if it does.
fn payments(bill: &Bill) -> impl Iterator<Item = &Member> {
    let is_at_bank = |own: &Member| {
        bill.members.iter().any(|it| it.stage == Stage::Paid && it.payment == own.payment)
    };
    bill.members
        .iter()
        .filter(is_money_out)
        .filter(move |it| it.stage == Stage::Paid || !is_at_bank(it))
}

impl Judge<'_> {
    /// An accounting program books a run's payments when it writes the file.
    fn own_booking(&self, (bill, share): Share<'_>) -> Option<usize> {
        let is_own = |it: &&Member| {
            it.stage == Stage::PaymentBooked
                && it.payment == share.payment
                && self.proposal.entries[it.index].day() >= self.proposal.made_on
        };
        bill.members.iter().find(is_own).map(|it| it.index)
    }

    fn object_to_repeat(&self, judgement: &mut Judgement, repeated: impl Iterator<Item = usize>) {
        for index in repeated {
            judgement.objections.push(match index {
                _ if index >= self.proposal.first_new => Objection::TwiceInRun,
                _ if index >= self.proposal.first_sent => Objection::InEarlierRun,
                _ => Objection::AlreadyPaid,
            });
            judgement.repeats.push(index);
        }
    }

    /// Returns whether it objects.
    fn against_invoice(
        &mut self,
        judgement: &mut Judgement,
        place: usize,
        (bill, share): Share<'_>,
    ) -> bool {
        let (own, balance) = (
            self.own_booking((bill, share)).filter(|_| self.is_booked),
            self.before[place].balance,
        );
        let (booked, paid): (Vec<_>, Vec<_>) =
            payments(&self.before[place]).partition(|it| Some(it.index) == own);
        let earlier = self.proposed.get(&place).cloned().unwrap_or_default();
        self.proposed.entry(place).or_default().push((share.index, share.value));
        let unpaid = balance.owed.unwrap_or(0) - balance.paid.unwrap_or(0)
            + balance.refunded.unwrap_or(0)
            + booked.iter().map(|it| it.value).sum::<i64>();
        let rest = earlier.iter().fold(unpaid, |rest, it| rest.saturating_sub(it.1)).max(0);
        // A supplier who refuses the Skonto gets it afterwards.
        if share.value < rest + balance.discount + 10_i64.pow(balance.currency.decimals()) {
            return false;
        }
        let is_covered = |left: i64| i128::from(left) * 5 <= i128::from(share.value);
        let known = judgement.repeats.len();
        if is_covered(rest) {
            let was_paid = is_covered(unpaid) || earlier.is_empty();
            let paid = paid.iter().filter(|_| was_paid).map(|it| it.index);
            self.object_to_repeat(judgement, paid.chain(earlier.iter().map(|it| it.0)));
        }
        if judgement.repeats.len() == known {
            judgement.objections.push(Objection::MoreThanOwed);
            judgement.owed = Some(Money { minor: rest, currency: balance.currency });
        }
        true
    }

    /// Without an invoice, only its likeness to another payment speaks against it.
    fn against_payments(&self, judgement: &mut Judgement, (bill, share): Share<'_>) {
        let is_suspect = bill.suspicion.as_ref().is_some_and(|it| {
            it.incident == Incident::PaidTwice
                && it.at_risk > 0
                && it.score >= self.proposal.known.least_score
                && it.suspects.contains(&share.index)
        });
        let others =
            payments(bill).filter(|it| is_suspect && it.index < share.index).map(|it| it.index);
        let own = self.own_booking((bill, share)).filter(|_| self.is_booked);
        let bookings = bill.members.iter().filter(|it| {
            it.stage == Stage::PaymentBooked && it.payment == share.payment && Some(it.index) != own
        });
        self.object_to_repeat(judgement, others.chain(bookings.map(|it| it.index)));
    }

    fn judge(&mut self, shares: &[Share<'_>]) -> Judgement {
        let mut judgement = Judgement::default();
        for &(bill, share) in shares {
            let is_invoice =
                |it: &&Member| !it.stage.is_payment() && it.value > 0 && it.part != Part::NotRun;
            let invoiced = bill
                .members
                .iter()
                .find(is_invoice)
                .and_then(|it| self.homes.get(&it.index).copied());
            let is_wrong = match invoiced.filter(|&it| self.before[it].balance.owed.is_some()) {
                Some(place) => self.against_invoice(&mut judgement, place, (bill, share)),
                None => {
                    self.against_payments(&mut judgement, (bill, share));
                    !judgement.repeats.is_empty()
                }
            };
            let home = invoiced
                .or_else(|| bill.members.iter().find_map(|it| self.homes.get(&it.index).copied()));
            let place = if is_wrong { 0 } else { judgement.bills.len() };
            judgement.bills.splice(place..place, home);
            if !bill.members.iter().filter(is_invoice).any(|it| it.stage == Stage::Booked)
                && judgement.remarks.is_empty()
            {
                judgement.remarks.push(Remark::NoInvoice);
            }
        }
        judgement
    }
}

pub fn judge(proposal: &Proposal<'_>, before: &[Bill], after: &[Bill]) -> Vec<Judgement> {
    let transfers = &proposal.entries[proposal.first_new..];
    let mut shares = vec![Vec::<Share<'_>>::new(); transfers.len()];
    for bill in after {
        for member in
            bill.members.iter().filter(is_money_out).filter(|it| it.index >= proposal.first_new)
        {
            shares[member.index - proposal.first_new].push((bill, member));
        }
    }
    let homes = before
        .iter()
        .enumerate()
        .flat_map(|(place, bill)| bill.own().map(move |index| (index, place)))
        .collect();
    let mut judge = Judge { proposal, before, homes, proposed: HashMap::new(), is_booked: false };
    // One such booking is as likely a payment by hand that morning.
    let booked =
        shares.iter().filter(|own| own.iter().any(|&it| judge.own_booking(it).is_some())).count();
    judge.is_booked = booked > 1 && booked * 2 >= transfers.len();

    let (mut judgements, mut seen) = (Vec::new(), HashMap::new());
    for (index, (shares, entry)) in (proposal.first_new..).zip(shares.iter().zip(transfers)) {
        let mut judgement = judge.judge(shares);
        let first = *seen
            .entry((&entry.party, entry.money.minor, &entry.reference, &entry.text))
            .or_insert(index);
        if first != index && !entry.reference.is_empty() && !shares.is_empty() {
            judge.object_to_repeat(&mut judgement, std::iter::once(first));
        }
        judgement.repeats.sort_unstable();
        judgement.repeats.dedup();
        judgements.push(judgement);
    }
    judgements
}
