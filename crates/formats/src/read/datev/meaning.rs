//! What a booking is, given its accounts: a document, a payment or a transfer, whose it is, and its sign.
//! A booking reads the same whichever side it was entered from.

use std::collections::HashSet;

use model::detail::{Detail, Mark};
use model::entry::{Entry, Nature};

use super::accounts::Accounts;
use super::booking::Booking;
use super::chart::Role;

#[derive(Clone, Copy)]
struct Side {
    account: u64,
    role: Role,
    is_debited: bool,
}

pub fn apply(entries: &mut [Entry], bookings: &[Booking], accounts: &Accounts) {
    let is_party = |booking: &Booking| accounts.role(booking.account).is_party();
    let vouchers_with_party: HashSet<_> =
        bookings.iter().filter_map(|it| it.voucher_start.filter(|_| is_party(it))).collect();
    for (entry, booking) in entries.iter_mut().zip(bookings) {
        let (debit, credit) = booking.sides(entry);
        let side = |account, is_debited| Side { account, role: accounts.role(account), is_debited };
        // One side of a voucher speaks for it: the party's, or else the debit.
        let is_offset = booking.voucher_start.is_some_and(|start| {
            !if vouchers_with_party.contains(&start) {
                is_party(booking)
            } else {
                debit == booking.account
            }
        });
        let (own, other) = match (side(debit, true), side(credit, false)) {
            (debit, credit) if !is_offset => in_order(debit, credit, booking, accounts),
            (debit, credit) if debit.account == booking.account => (debit, credit),
            (debit, credit) => (credit, debit),
        };
        // What is owed to a supplier, owed by a customer, or spent counts positive.
        let is_positive = own.is_debited != (own.role == Role::Payable);
        entry.money.minor = entry.money.minor.abs() * if is_positive { 1 } else { -1 };

        // 9090 takes opening balances too, besides serving as a helper account.
        let is_opening = |side: Side| {
            side.role == Role::CarryForward
                || booking.is_on_first_day && accounts.is_sum_carried_forward(side.account)
        };
        let is_carried_forward = is_opening(own) || is_opening(other);
        entry.nature = match () {
            _ if is_offset => Nature::Offset,
            _ if booking.is_reversal => Nature::Reversal,
            _ if is_carried_forward && own.role.is_party() => Nature::Plain,
            _ if is_carried_forward => Nature::Transfer,
            _ => nature(own.role, other.role, is_positive),
        };
        if is_carried_forward {
            entry.add_mark(Mark::CarriedForward);
        }
        describe(entry, own, other, accounts);
    }
}

/// First the side from which the booking is read: the party, or else what the money was spent on.
fn in_order(debit: Side, credit: Side, booking: &Booking, accounts: &Accounts) -> (Side, Side) {
    let rank = |side: Side| {
        // Between two parties, as with a card that is kept as a creditor, it is about the one that is paid.
        let is_paid = side.role.is_party()
            && (side.is_debited != booking.is_reversal) == (side.role == Role::Payable);
        let weight = match side.role {
            Role::Payable => 4,
            Role::Receivable => 3,
            role if role.is_subject() => 2,
            Role::Unknown => 1,
            _ => 0,
        };
        let partners =
            if side.role == Role::Unknown { accounts.partner_count(side.account) } else { 0 };
        let is_personal = accounts.numbering.personal(side.account).is_some();
        (is_personal, weight, is_paid, std::cmp::Reverse(partners), side.account)
    };
    if rank(debit) >= rank(credit) { (debit, credit) } else { (credit, debit) }
}

fn nature(own: Role, other: Role, is_positive: bool) -> Nature {
    match other {
        Role::Money if own.is_party() => Nature::Settlement,
        _ if own.is_party() && other.is_subject() => Nature::Plain,
        // A private, loan or clearing account can take an invoice as well as pay one.
        _ if own.is_party() && is_positive => Nature::Plain,
        _ if own.is_party() => Nature::Settlement,
        _ if own == Role::Unknown || other == Role::Unknown => Nature::Plain,
        _ if own.is_subject() == other.is_subject() => Nature::Transfer,
        _ => Nature::Plain,
    }
}

fn describe(entry: &mut Entry, own: Side, other: Side, accounts: &Accounts) {
    let (account, contra) = (own.account.to_string(), other.account.to_string());
    entry.add_detail(Detail::Account, &account);
    entry.add_detail(Detail::ContraAccount, &contra);
    entry.add_detail(Detail::Side, if own.is_debited { "S" } else { "H" });
    if other.role == Role::Money || entry.nature == Nature::Settlement {
        entry.add_detail(Detail::OwnAccount, &contra);
    }
    let booked_to = if accounts.numbering.personal(own.account).is_some() {
        entry.party.number = account;
        contra
    } else {
        format!("{}/{}", own.account.max(other.account), own.account.min(other.account))
    };
    entry.allocation = match &*entry.allocation {
        "" => booked_to,
        cost_centres => format!("{booked_to} · {cost_centres}"),
    };
}
