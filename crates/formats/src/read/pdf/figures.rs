//! The amounts of money on a page, and the currency written beside them.

use model::values::Currency;

use super::layout::{Cell, Sheet, agreed};
use super::region::Region;
use super::words::{self, Word};

/// These are taken for a currency wherever they stand. Other codes, such as `ALL`, are also words.
const USUAL_CODES: &str = "eur usd chf gbp cad aud nzd sgd hkd jpy cny sek nok dkk pln czk huf inr";
const MOST_DIGITS: usize = 13;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Known(Currency),
    /// `$` alone is the sign of many currencies.
    Dollar,
    /// A sign such as `kr` or `¥`, which leaves the currency open.
    Unclear,
}

#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub hundredths: i64,
    pub unit: Option<Unit>,
    /// The place of its first word in its cell.
    pub start: usize,
}

pub fn unit(text: &str) -> Option<Unit> {
    let text = text.trim_matches(['(', ')', '[', ']', ':', ',', '.']);
    let code = match text {
        "$" => return Some(Unit::Dollar),
        "¥" | "kr" | "Kr" | "Rs" => return Some(Unit::Unclear),
        "€" | "Euro" | "EURO" | "euro" | "euros" | "Eur" => "EUR",
        "£" => "GBP",
        "₹" => "INR",
        "US$" | "$US" | "USD$" => "USD",
        "CA$" | "C$" => "CAD",
        "A$" | "AU$" => "AUD",
        "Fr" | "SFr" | "sFr" => "CHF",
        "zł" => "PLN",
        "Kč" => "CZK",
        // It begins a Swiss VAT id.
        "CHE" => return None,
        _ if text.len() == 3 && text.bytes().all(|byte| byte.is_ascii_uppercase()) => text,
        _ => return None,
    };
    code.parse().ok().map(Unit::Known)
}

/// A currency that is named apart from any amount.
pub fn unit_alone(word: &Word) -> Option<Unit> {
    let is_code = word.key.len() == 3 && word.key.is_ascii();
    unit(&word.text).filter(|unit| {
        (!is_code || word.is(USUAL_CODES)) && *unit != Unit::Unclear && word.key != "fr"
    })
}

/// The value of `1.234,56`, `1,234.56`, `1'234.–` or `1 234`, and whether it has decimals.
fn hundredths(text: &str) -> Option<(i64, bool)> {
    let (whole, cents, mark) = match text.rfind(['.', ',']).map(|at| text.split_at(at)) {
        Some((whole, rest)) if matches!(&rest[1..], "-" | "--") => (whole, "00", rest.get(..1)),
        Some((whole, rest)) if rest.len() == 3 => (whole, &rest[1..], rest.get(..1)),
        _ => (text, "00", None),
    };
    let groups: Vec<_> = whole.split(['.', ',', '\'', ' ']).collect();
    let is_grouped = groups.len() == 1
        || ((1..=3).contains(&groups[0].len())
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3));
    let digits = groups.concat() + cents;
    let is_number = !whole.is_empty()
        && digits.len() <= MOST_DIGITS
        && digits.bytes().all(|byte| byte.is_ascii_digit());
    let uses_mark_twice = mark.is_some_and(|mark| whole.contains(mark));
    (is_grouped && is_number && !uses_mark_twice)
        .then(|| Some((digits.parse().ok()?, mark.is_some())))?
}

pub fn has_cents(text: &str) -> bool {
    text.contains(',') && hundredths(text).is_some_and(|(_, has_cents)| has_cents)
}

fn figure(words: &[Word], start: usize, end: usize) -> Option<Figure> {
    let text = words::joined(&words[start..end]);
    // `05.10.` is a day.
    if text.len() == 6
        && text.ends_with('.')
        && text.as_bytes()[2] == b'.'
        && words[start..].len() > 1
    {
        return None;
    }
    let text = text.trim_end_matches([',', ';', '.', '*']);
    let first = text.find(|character: char| character.is_ascii_digit())?;
    let last = text.rfind(|character: char| character.is_ascii_digit())? + 1;
    let dashes = [",--", ".--", ",-", ".-"].iter().find(|it| text[last..].starts_with(**it));
    let last = last + dashes.map_or(0, |it| it.len());
    let (value, has_cents) = hundredths(&text[first..last])?;
    let around = [&text[..first], &text[last..]];
    let attached = around.map(|part| part.trim_matches(['-', '+', '(', ')', '*', '=']));
    if attached.iter().any(|part| !part.is_empty() && unit(part).is_none()) {
        return None;
    }
    let (before, after) = (&words[..start], words.get(end));
    if after.is_some_and(|word| word.text.starts_with('%')) {
        return None;
    }
    let beside = [after, before.last()].into_iter().flatten();
    let unit = attached
        .into_iter()
        .find_map(unit)
        .or_else(|| beside.clone().find_map(|word| unit(word.text.trim_start_matches('-'))));
    // A dash between a label and its amount is no sign, but one before a lone amount is.
    let signs =
        before.iter().rev().take_while(|word| word.key.is_empty() || unit_alone(word).is_some());
    let has_sign_apart = signs.clone().count() == before.len()
        && signs.clone().any(|word| word.text.starts_with('-'));
    let is_negative = around.iter().any(|part| part.contains('-'))
        || (around[0].contains('(') && around[1].contains(')'))
        || before.last().is_some_and(|word| {
            word.text.len() > 1 && word.text.starts_with('-') && !word.has_digit()
        })
        || has_sign_apart;
    let hundredths = if is_negative { -value } else { value };
    (has_cents || unit.is_some()).then_some(Figure { hundredths, unit, start })
}

pub fn in_cell(cell: &Cell) -> Vec<Figure> {
    let (words, mut figures, mut start) = (&cell.words, Vec::new(), 0);
    while start < words.len() {
        // French and Swiss invoices part thousands with a space.
        let longest = (start + 1..=words.len().min(start + 4))
            .rev()
            .filter(|&end| words[start..end].iter().all(Word::has_digit))
            .find_map(|end| Some((figure(words, start, end)?, end)));
        figures.extend(longest.map(|(figure, _)| figure));
        start = longest.map_or(start + 1, |(_, end)| end);
    }
    figures
}

/// The percentages on the page, in hundredths of a percent.
pub fn rates(sheet: &Sheet) -> Vec<i64> {
    let mut rates = Vec::new();
    for pair in
        sheet.cells.iter().flat_map(|cell| (0..cell.words.len()).map(|at| &cell.words[at..]))
    {
        let text = words::joined(&pair[..pair.len().min(2)]).replace(" %", "%");
        let Some((number, _)) = text.split_once('%') else { continue };
        let number = number.trim_start_matches(['(', '@']);
        let (whole, fraction) = number.split_once(['.', ',']).unwrap_or((number, ""));
        let rate = format!("{whole}{fraction:0<2.2}").parse::<i64>().ok();
        rates.extend(rate.filter(|rate| (1..=3000).contains(rate)));
    }
    rates.sort_unstable();
    rates.dedup();
    rates
}

/// `beside` is what stands by the total. Err means that the page names a currency, but not clearly.
pub fn currency(
    sheet: &Sheet,
    beside: Option<Unit>,
    region: Region,
) -> Result<Option<Currency>, ()> {
    let mut named: Vec<_> = sheet.words().filter_map(unit_alone).collect();
    named.extend(sheet.cells.iter().flat_map(in_cell).filter_map(|figure| figure.unit));
    let dollars: Vec<_> = named
        .iter()
        .filter_map(|unit| match unit {
            Unit::Known(currency) if currency.code().ends_with('D') => Some(*currency),
            _ => None,
        })
        .collect();
    let is_spelled_out = sheet.cells.iter().any(|cell| {
        cell.words.windows(2).any(|pair| pair[0].is("us") && pair[1].is("dollar dollars"))
    });
    let dollar = match () {
        _ if dollars.is_empty() && (region == Region::UnitedStates || is_spelled_out) => {
            Some(Currency::USD)
        }
        _ => agreed(dollars),
    };
    let settled = |unit: &Unit| match unit {
        Unit::Known(currency) => Some(*currency),
        Unit::Dollar => dollar,
        Unit::Unclear => None,
    };
    match beside {
        Some(unit) => settled(&unit).map(Some).ok_or(()),
        None if named.is_empty() => Ok(None),
        None => agreed(named.iter().map(settled)).flatten().map(Some).ok_or(()),
    }
}
