//! Whatever happened to a supplier's invoices, and in whatever order the files arrive.

use proptest::prelude::*;
use serde_json::Value;

use super::{balance, files, found, incidents, office};
use crate::importing::bank_files::decimal;

#[derive(Clone, Debug)]
struct Fate {
    cents: i64,
    is_received: bool,
    times_booked: u32,
    times_paid: u32,
    takes_discount: bool,
    books_payments: bool,
    is_refunded: bool,
}

fn fate() -> impl Strategy<Value = Fate> {
    (20_000..900_000_i64, any::<[bool; 4]>(), 1..=2_u32, 0..=3_u32).prop_map(
        |(
            cents,
            [is_received, takes_discount, books_payments, is_refunded],
            times_booked,
            times_paid,
        )| {
            let is_refunded = is_refunded && times_paid > 1;
            Fate {
                cents,
                is_received,
                times_booked,
                times_paid,
                takes_discount,
                books_payments,
                is_refunded,
            }
        },
    )
}

/// Returns the story, and what has left the bank less what came back.
fn story(fates: &[Fate]) -> (Vec<String>, i64) {
    let (mut lines, mut net) = (Vec::new(), 0);
    for (index, fate) in (1_u32..).zip(fates) {
        let (number, amount) = (format!("RE-{}", 4000 + 1117 * index), decimal(fate.cents, ','));
        lines.extend(fate.is_received.then(|| format!("invoice {index:02}02 {number} {amount}")));
        lines.extend(
            (0..fate.times_booked)
                .map(|time| format!("booked {:02}02 {number} {amount}", index + 9 * time)),
        );
        for time in 0..fate.times_paid {
            let cents =
                fate.cents - if fate.takes_discount && time == 0 { fate.cents / 50 } else { 0 };
            let (day, amount) = (format!("{:02}03", index + 10 * time), decimal(cents, ','));
            lines.extend(fate.books_payments.then(|| format!("settled {day} {number} {amount}")));
            lines.push(format!("bank {day} -{amount} Rechnung {number}"));
            net += cents;
        }
        lines.extend(
            fate.is_refunded.then(|| format!("bank {index:02}05 {amount} Erstattung {number}")),
        );
        net -= if fate.is_refunded { fate.cents } else { 0 };
    }
    (lines, net)
}

fn cents(bills: &[Value], name: &str) -> i64 {
    let amounts = bills.iter().filter_map(|it| it["balance"][name].as_str());
    amounts.map(|it| it.replace('.', "").parse::<i64>().unwrap()).sum()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn the_order_of_imports_changes_no_balance_and_no_cent_counts_twice(
        fates in prop::collection::vec(fate(), 1..5),
        places in prop::collection::vec(any::<u8>(), 12),
    ) {
        let (lines, net) = story(&fates);
        let together = office();
        together.try_import(files(&lines), serde_json::json!({})).unwrap();
        let bills = found(&together, "Elbe");
        prop_assert_eq!(bills.len(), fates.len());
        prop_assert_eq!(cents(&bills, "paid") - cents(&bills, "refunded"), net);
        let repeats = |it: &Fate| i64::from(it.times_paid.saturating_sub(1 + u32::from(it.is_refunded)));
        prop_assert_eq!(cents(&bills, "overpaid"), fates.iter().map(|it| it.cents * repeats(it)).sum::<i64>());
        let is_wrong = |it: &&Fate| it.times_booked > 1 || repeats(it) > 0;
        prop_assert_eq!(incidents(&together).len(), fates.iter().filter(is_wrong).count());

        let month = |line: &String| line.split(' ').nth(1).unwrap()[2..].to_owned();
        let of_month = |wanted| Vec::from_iter(lines.iter().filter(|it| month(it) == wanted));
        let mut pieces: Vec<_> = places.iter().zip(["02", "03", "05"].map(|it| files(&of_month(it))).concat()).collect();
        pieces.sort_by_key(|(place, _)| **place);
        let apart = office();
        pieces.into_iter().for_each(|(_, file)| drop(apart.import(file)));
        prop_assert_eq!(Vec::from_iter(found(&apart, "Elbe").iter().map(balance)), Vec::from_iter(bills.iter().map(balance)));
        prop_assert_eq!(incidents(&apart), incidents(&together));
    }
}
