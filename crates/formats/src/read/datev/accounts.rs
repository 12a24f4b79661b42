//! What each account of a batch is: by its number, by the chart, and by what the bookings do with it.

use std::collections::{HashMap, HashSet};

use model::entry::Entry;

use super::booking::Booking;
use super::chart::{self, Chart, Role};

/// How many digits a ledger account has. A personal account has more.
#[derive(Clone, Copy)]
pub struct Numbering {
    pub length: u32,
}

fn digits(account: u64) -> u32 {
    account.checked_ilog10().unwrap_or(0) + 1
}

impl Numbering {
    /// The header's length, unless the accounts cannot have it.
    pub fn of(stated: u32, bookings: &[Booking]) -> Self {
        let mut shorter: Vec<_> =
            bookings.iter().map(|booking| digits(booking.account.min(booking.contra))).collect();
        shorter.sort_unstable();
        let usual = shorter.get(shorter.len() / 2).copied().unwrap_or(stated);
        let longest = bookings.iter().map(|it| digits(it.account.max(it.contra))).max();
        let longest = longest.unwrap_or(stated);
        let is_too_short = usual > stated + 1 || usual > stated && longest > usual;
        let is_too_long = longest < stated
            || longest == stated && usual + 1 == stated && {
                // No chart books class 7 and above against class 0 all the time.
                let seems_creditor =
                    |it: &&Booking| it.account.max(it.contra) / 10_u64.pow(usual) >= 7;
                bookings.iter().filter(seems_creditor).count() * 2 > bookings.len().max(2)
            };
        Self { length: if is_too_short || is_too_long { usual.clamp(4, 8) } else { stated } }
    }

    /// Debtors begin with 1 to 6, creditors with 7 to 9.
    pub fn personal(self, account: u64) -> Option<Role> {
        (digits(account) > self.length).then(|| match account / 10_u64.pow(digits(account) - 1) {
            7.. => Role::Payable,
            _ => Role::Receivable,
        })
    }

    /// A longer ledger account is one of the chart's, with places added at its end.
    fn in_chart(self, account: u64) -> u64 {
        account / 10_u64.pow(self.length - 4)
    }

    pub fn role(self, account: u64, chart: Chart) -> Role {
        self.personal(account).unwrap_or_else(|| chart.role(self.in_chart(account)))
    }
}

/// What the batch does with one ledger account.
#[derive(Default)]
struct Conduct {
    /// How often it raises what a party owes or is owed, and how often it lowers that.
    raises: usize,
    lowers: usize,
    /// The day of the first of these, and whether that one lowers.
    first: Option<(i32, bool)>,
    /// It takes Skonto, or clears an item that another account has raised.
    settles: bool,
    has_tax_key: bool,
    partners: HashSet<u64>,
}

pub struct Accounts {
    pub numbering: Numbering,
    chart: Chart,
    is_named: bool,
    conduct: HashMap<u64, Conduct>,
    /// Collective accounts, which the notes give away by naming a party on them.
    collective: HashMap<u64, Role>,
}

impl Accounts {
    pub fn learn(
        entries: &[Entry],
        bookings: &[Booking],
        numbering: Numbering,
        named: Option<Chart>,
    ) -> Self {
        let chart = likeliest_chart(entries, bookings, numbering, named);
        let collective = (bookings.iter().filter(|booking| booking.voucher_start.is_some()))
            .filter_map(|booking| Some((booking.account, booking.noted_party?)))
            .filter(|(account, _)| numbering.role(*account, chart) == Role::Unknown);
        let mut accounts = Self {
            numbering,
            chart,
            is_named: named == Some(chart) && chart != Chart::Other,
            conduct: HashMap::new(),
            collective: collective.collect(),
        };
        accounts.watch(entries, bookings);
        accounts
    }

    /// What the number alone says.
    fn stated_role(&self, account: u64) -> Role {
        let collective = self.collective.get(&account).copied();
        collective.unwrap_or_else(|| self.numbering.role(account, self.chart))
    }

    fn watch(&mut self, entries: &[Entry], bookings: &[Booking]) {
        let (mut raised_by, mut lowered) = (HashMap::new(), Vec::new());
        for (entry, booking) in entries.iter().zip(bookings).filter(|(_, it)| !it.is_reversal) {
            let (debit, credit) = booking.sides(entry);
            for (account, partner) in [(debit, credit), (credit, debit)] {
                let (own, partners) = (self.stated_role(account), self.stated_role(partner));
                if own.is_party() || self.is_named && own != Role::Unknown {
                    continue;
                }
                let conduct = self.conduct.entry(account).or_default();
                conduct.partners.insert(partner);
                if !partners.is_party() {
                    continue;
                }
                let lowers = (partners == Role::Payable) == (partner == debit);
                *(if lowers { &mut conduct.lowers } else { &mut conduct.raises }) += 1;
                if conduct.first.is_none_or(|(day, _)| entry.day() < day) {
                    conduct.first = Some((entry.day(), lowers));
                }
                conduct.settles |= lowers && booking.has_discount;
                // With Skonto, a payment carries the key for correcting the tax.
                conduct.has_tax_key |= booking.has_tax_key && !booking.has_discount;
                let item = (partner, &entry.reference, entry.money.minor.abs());
                if lowers {
                    lowered.push((item, account));
                } else {
                    raised_by.insert(item, account);
                }
            }
        }
        for (item, account) in lowered {
            if raised_by.get(&item).is_some_and(|&other| other != account) {
                self.conduct.entry(account).or_default().settles = true;
            }
        }
    }

    pub fn role(&self, account: u64) -> Role {
        let stated = self.stated_role(account);
        let Some(conduct) = self.conduct.get(&account) else { return stated };
        let Some((_, lowers_first)) = conduct.first else { return stated };
        let mostly_lowers =
            !conduct.has_tax_key && (conduct.lowers, lowers_first) > (conduct.raises, false);
        // Unless it settles something, an account amid the costs and revenues has only seen credit notes.
        let could_be_money = !(4000..9000).contains(&self.numbering.in_chart(account));
        match stated {
            Role::Unknown if mostly_lowers && (conduct.settles || could_be_money) => Role::Money,
            Role::Unknown => Role::Cost,
            // A chart that was only inferred yields to what the bookings show.
            _ if stated.is_subject() && mostly_lowers && conduct.settles => Role::Money,
            _ => stated,
        }
    }

    /// Summenvortrag.
    pub fn is_sum_carried_forward(&self, account: u64) -> bool {
        self.numbering.in_chart(account) == 9090
    }

    /// With how many other accounts it is booked. Where the chart is unknown, the bank has the most.
    pub fn partner_count(&self, account: u64) -> usize {
        self.conduct.get(&account).map_or(0, |conduct| conduct.partners.len())
    }
}

/// The chart in which the bookings make the most sense. A named one stands unless it is plainly wrong.
fn likeliest_chart(
    entries: &[Entry],
    bookings: &[Booking],
    numbering: Numbering,
    named: Option<Chart>,
) -> Chart {
    let score = |chart| -> usize {
        let of_booking = |(entry, booking): (&Entry, &Booking)| {
            let (debit, credit) = booking.sides(entry);
            let (debit, credit) =
                if booking.is_reversal { (credit, debit) } else { (debit, credit) };
            chart::plausibility(numbering.role(debit, chart), numbering.role(credit, chart))
        };
        entries.iter().zip(bookings).map(of_booking).sum()
    };
    let (skr03, skr04) = (score(Chart::Skr03), score(Chart::Skr04));
    let (best, most, least) =
        if skr03 >= skr04 { (Chart::Skr03, skr03, skr04) } else { (Chart::Skr04, skr04, skr03) };
    let count = bookings.len();
    match named {
        Some(named @ (Chart::Skr03 | Chart::Skr04)) if least >= count || most < least + 4 => named,
        _ if most > count => best,
        Some(named) => named,
        None => Chart::Other,
    }
}
