//! What kind of account each part of the charts SKR 03 and SKR 04 holds.

use Role::{
    Asset, Balance, CarryForward, Clearing, Cost, Money, Payable, Receivable, Revenue, Tax,
};

/// What an account is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Cash, banks, cards and money in transit.
    Money,
    /// Holds an amount only until it is booked on.
    Clearing,
    Payable,
    Receivable,
    Cost,
    Revenue,
    /// Fixed assets, stock, accruals and provisions: what an invoice is booked to in place of a cost.
    Asset,
    Tax,
    /// Loans, equity, private accounts, advances, and other claims and debts.
    Balance,
    /// Opening balances.
    CarryForward,
    Unknown,
}

impl Role {
    pub fn is_party(self) -> bool {
        matches!(self, Self::Payable | Self::Receivable)
    }

    /// Whether it says what was bought or sold.
    pub fn is_subject(self) -> bool {
        matches!(self, Self::Cost | Self::Revenue | Self::Asset | Self::Tax)
    }
}

/// Each range reaches from its number up to the next.
const SKR03: &[(u64, Role)] = &[
    (0, Asset),
    (600, Balance),
    (950, Asset),
    (1000, Money),
    (1400, Receivable),
    (1500, Balance),
    (1556, Tax),
    (1590, Clearing),
    (1600, Payable),
    (1660, Balance),
    (1730, Money),
    (1731, Balance),
    (1760, Tax),
    (1792, Clearing),
    (1794, Balance),
    (2000, Cost),
    (2500, Revenue),
    (2900, Cost),
    (5000, Role::Unknown),
    (7000, Asset),
    (8000, Revenue),
];
const SKR04: &[(u64, Role)] = &[
    (0, Asset),
    (1180, Balance),
    (1200, Receivable),
    (1300, Balance),
    (1370, Clearing),
    (1375, Balance),
    (1400, Tax),
    (1440, Balance),
    (1460, Money),
    (1480, Clearing),
    (1500, Money),
    (1900, Asset),
    (2000, Balance),
    (3000, Asset),
    (3100, Balance),
    (3300, Payable),
    (3350, Balance),
    (3610, Money),
    (3620, Balance),
    (3630, Clearing),
    (3640, Balance),
    (3800, Tax),
    (3900, Asset),
    (4000, Revenue),
    (5000, Cost),
    (7000, Revenue),
    (7200, Cost),
    (8000, Role::Unknown),
];
/// Class 9 is the same in DATEV's charts.
const CLASS_NINE: &[(u64, Role)] = &[
    (0, Role::Unknown),
    (9000, CarryForward),
    (9010, Clearing),
    (9050, CarryForward),
    (9090, Clearing),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chart {
    Skr03,
    Skr04,
    Other,
}

impl Chart {
    /// From the header's field, such as `03` or `SKR04`. None if it is empty.
    pub fn named(field: &str) -> Option<Self> {
        match field.trim_start_matches(|character: char| !matches!(character, '1'..='9')) {
            "" => None,
            "3" => Some(Self::Skr03),
            "4" => Some(Self::Skr04),
            _ => Some(Self::Other),
        }
    }

    /// `number` is the account's first four places.
    pub fn role(self, number: u64) -> Role {
        let ranges = match self {
            Self::Skr03 if number < 9000 => SKR03,
            Self::Skr04 if number < 9000 => SKR04,
            _ => CLASS_NINE,
        };
        ranges[ranges.partition_point(|(start, _)| *start <= number) - 1].1
    }
}

/// How well a booking fits a chart that gives its accounts these roles: 2 if it is an everyday one,
/// 1 if it happens, and 0 if it makes little sense.
pub fn plausibility(debit: Role, credit: Role) -> usize {
    let is_everyday = |debit, credit| {
        matches!(
            (debit, credit),
            (Cost | Asset | Tax, Payable | Money)
                | (Payable | Money, Money)
                | (Receivable | Money, Revenue)
                | (Money, Receivable)
        )
    };
    let happens = |role| matches!(role, Balance | Clearing | CarryForward);
    match (debit, credit) {
        _ if is_everyday(debit, credit) => 2,
        (Role::Unknown, _) | (_, Role::Unknown) => 0,
        _ if is_everyday(credit, debit) || happens(debit) || happens(credit) => 1,
        (Cost, Cost | Asset) | (Revenue, Revenue) | (Payable, Payable) | (Receivable, Tax) => 1,
        _ => 0,
    }
}
