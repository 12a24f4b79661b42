//! Programs with a journal of many-sided vouchers export each side as a row against one helper
//! account. This finds such vouchers, and gives each row the account that it really stands against.

use model::entry::Entry;

use super::accounts::Numbering;
use super::booking::Booking;
use super::chart::{Chart, Role};

/// Belegfeld 1, wherever the entry has it now.
fn own_number(entry: &Entry) -> &str {
    if entry.voucher.is_empty() { &entry.reference } else { &entry.voucher }
}

pub fn join_sides(
    entries: &[Entry],
    bookings: &mut [Booking],
    numbering: Numbering,
    named: Option<Chart>,
) {
    let is_helper = |account| {
        let mut charts = [Chart::Skr03, Chart::Skr04].into_iter();
        charts.any(|chart| {
            named.is_none_or(|named| named == chart || named == Chart::Other)
                && numbering.role(account, chart) == Role::Clearing
        })
    };
    let mut rows: Vec<_> =
        (0..bookings.len()).filter(|&row| is_helper(bookings[row].contra)).collect();
    let key = |row: usize| (own_number(&entries[row]), entries[row].day(), bookings[row].contra);
    rows.sort_by_key(|&row| key(row));
    let vouchers: Vec<_> = rows.chunk_by(|&one, &other| key(one) == key(other)).collect();
    for voucher in vouchers.into_iter().filter(|rows| !own_number(&entries[rows[0]]).is_empty()) {
        let debit = |row: &usize| {
            let minor = i128::from(bookings[*row].base.unwrap_or(entries[*row].money).minor);
            if bookings[*row].is_debit { minor } else { -minor }
        };
        if voucher.iter().map(debit).sum::<i128>() != 0 {
            continue;
        }
        let account = |row: Option<usize>| row.map(|row| bookings[row].account);
        let main_debit = account(voucher.iter().copied().max_by_key(debit));
        let main_credit = account(voucher.iter().copied().min_by_key(debit));
        let Some((main_debit, main_credit)) = main_debit.zip(main_credit) else { continue };
        let are_debits: Vec<_> = voucher.iter().map(|row| debit(row) > 0).collect();
        for (&row, is_debit) in voucher.iter().zip(are_debits).filter(|_| main_debit != main_credit)
        {
            bookings[row].contra = if is_debit { main_credit } else { main_debit };
            bookings[row].voucher_start = Some(voucher[0]);
        }
    }
}
