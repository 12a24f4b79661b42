//! One row of a batch, as it is written. What it means is settled once all rows are known.

use chrono::NaiveDate;

use super::batch::Batch;
use super::chart::Role;
use super::{field, notes};
use crate::import::read::grid::Row;
use crate::import::read::mapping::DecimalMark;
use crate::import::read::{amounts, excerpt};
use crate::language::Phrase;
use crate::model::entry::{Detail, Entry};
use crate::phrase;
use crate::values::{Currency, Money};

pub struct Booking {
    pub account: u64,
    pub contra: u64,
    /// The side of `account`, as the row marks it.
    pub is_debit: bool,
    pub lacks_side: bool,
    /// What a foreign amount is in the currency of the books.
    pub base: Option<Money>,
    pub is_reversal: bool,
    pub has_tax_key: bool,
    pub has_discount: bool,
    pub is_on_first_day: bool,
    /// Whether the notes name a supplier (payable) or a customer (receivable).
    pub noted_party: Option<Role>,
    /// The first row of its voucher, where each row is only one side of a booking.
    pub voucher_start: Option<usize>,
}

impl Booking {
    /// The account that is debited, and the one that is credited.
    pub fn sides(&self, entry: &Entry) -> (u64, u64) {
        if self.is_debit == (entry.money.minor >= 0) {
            (self.account, self.contra)
        } else {
            (self.contra, self.account)
        }
    }
}

fn fault(row: &Row<'_>, position: usize, name: &str) -> Phrase {
    let text = excerpt(&field(row, position));
    phrase!("{name} „{text}“ ist ungültig", "{name} “{text}” is not valid")
}

fn currency(
    row: &Row<'_>,
    position: usize,
    name: &str,
    usual: Currency,
) -> Result<Currency, Phrase> {
    match &*row.cell(position - 1).text() {
        "" => Ok(usual),
        code => code.parse().map_err(|_| fault(row, position, name)),
    }
}

fn money(
    row: &Row<'_>,
    position: usize,
    name: &str,
    currency: Currency,
) -> Result<Option<Money>, Phrase> {
    match &*row.cell(position - 1).text() {
        "" => Ok(None),
        text => amounts::Written::parse(text)
            .and_then(|written| written.money(DecimalMark::Comma, currency).ok())
            .map(Some)
            .ok_or_else(|| fault(row, position, name)),
    }
}

/// The row's amount, and if that is foreign, what it is in the currency of the books.
fn turnover(row: &Row<'_>, books: Currency) -> Result<(Money, Option<Money>), Phrase> {
    let own = money(row, 1, "Umsatz", currency(row, 3, "WKZ Umsatz", books)?)?;
    let base = money(row, 5, "Basisumsatz", currency(row, 6, "WKZ Basisumsatz", books)?)?;
    let base = base.filter(|base| base.minor != 0);
    // An exchange difference has an amount only in the currency of the books.
    let own = own.filter(|own| own.minor != 0).or(base).or(own);
    let own = own.ok_or_else(|| fault(row, 1, "Umsatz"))?;
    let by_rate = || {
        let rate: f64 = field(row, 4).replace(',', ".").parse().ok().filter(|rate| *rate > 0.0)?;
        let units = own.minor as f64 / 10_f64.powi(own.currency.decimals() as i32);
        amounts::of_number(units / rate, books).ok()
    };
    let base = base.or_else(by_rate).filter(|base| base.currency != own.currency);
    Ok((own, base.map(|base| Money { minor: base.minor.abs() * own.minor.signum(), ..base })))
}

/// The entry has the amount as it is written, and only the cost centres as its allocation.
pub fn read(row: &Row<'_>, batch: &Batch) -> Result<(Entry, Booking), Phrase> {
    if row.filled().any(|cell| cell.text().contains('\n') && cell.text().contains(';')) {
        return Err(phrase!(
            "ein Anführungszeichen wird nicht geschlossen",
            "a quotation mark is not closed"
        ));
    }
    let (own, base) = turnover(row, batch.currency)?;
    let side = field(row, 2);
    // Soll is the format's default.
    let is_debit = amounts::is_debit(&side).or(side.is_empty().then_some(true));
    let is_debit = is_debit.ok_or_else(|| fault(row, 2, "Soll/Haben-Kennzeichen"))?;
    let account = |position, name| {
        field(row, position).parse::<u64>().map_err(|_| fault(row, position, name))
    };
    let (account, contra) = (account(7, "Konto")?, account(8, "Gegenkonto")?);
    let date = batch.date(&field(row, 10)).ok_or_else(|| fault(row, 10, "Belegdatum"))?;
    let discount = money(row, 13, "Skonto", own.currency)?.filter(|money| money.minor != 0);

    let cost_centres = [field(row, 37), field(row, 38)].into_iter().filter(|it| !it.is_empty());
    let mut entry = Entry {
        reference: field(row, 11),
        text: field(row, 14),
        allocation: cost_centres.collect::<Vec<_>>().join(" · "),
        guid: field(row, 103).to_lowercase(),
        posted: batch.posted(),
        ..Entry::new(Some(row.line), batch.class, Some(date), own)
    };
    let size = |money: Money| Money { minor: money.minor.abs(), ..money }.decimal('.');
    let written_key = field(row, 9);
    let key = written_key.trim_start_matches('0');
    entry.add_detail(Detail::TaxKey, key);
    if let Some(discount) = discount {
        entry.add_detail(Detail::Discount, size(discount));
    }
    if let Some(base) = base {
        entry.add_detail(Detail::BaseAmount, format!("{} {}", size(base), base.currency));
    }
    if let Some(due) = due_date(&field(row, 117)) {
        entry.add_detail(Detail::DueDate, due.to_string());
    }
    // A reversing row already has the opposite side. The older mark is in the tax key.
    let has_reversing_key = key.len() == 2 && key.starts_with(['2', '3', '6', '7', '8']);
    let booking = Booking {
        account,
        contra,
        is_debit,
        lacks_side: side.is_empty(),
        base,
        is_reversal: has_reversing_key || matches!(&*field(row, 118), "1" | "G" | "g"),
        // Two digits that end in 0 only reverse, or switch an automatic account off.
        has_tax_key: !(key.is_empty() || key.len() == 2 && key.ends_with('0')),
        has_discount: discount.is_some(),
        is_on_first_day: date.naive() == batch.year_start,
        noted_party: notes::apply(row, &mut entry),
        voucher_start: None,
    };
    Ok((entry, booking))
}

/// `DDMMYYYY`, from which a spreadsheet drops the leading zero.
fn due_date(text: &str) -> Option<NaiveDate> {
    let number: u32 = text.parse().ok().filter(|_| matches!(text.len(), 7 | 8))?;
    NaiveDate::from_ymd_opt((number % 10_000) as i32, number / 10_000 % 100, number / 1_000_000)
}
