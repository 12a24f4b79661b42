//! Where a document comes from, as far as that decides what `$` and `03/04/2026` mean.

use super::address;
use super::layout::Sheet;

const CONTINENTAL: &str = "rechnung gutschrift mahnung factur fattura factuur mwst";
const OTHER_DOLLARS: &str = "canada australia newzealand singapore mexico";

#[derive(Clone, Copy, PartialEq)]
pub enum Region {
    Europe,
    UnitedStates,
    Unknown,
}

pub fn find(sheet: &Sheet) -> Region {
    let has_sign = |sign: &str| sheet.words().any(|word| word.text.contains(sign));
    let has_word = |list: &str| sheet.words().any(|word| word.is(list));
    let is_american = sheet.says("unitedstates")
        || has_word("usa")
        || sheet.cells.iter().any(|cell| address::has_american_code(&cell.words));
    if sheet.says(CONTINENTAL) || (!is_american && (has_sign("£") || has_word("gbp"))) {
        Region::Europe
    } else if is_american
        && (has_sign("$") || has_word("usd"))
        && !sheet.says(OTHER_DOLLARS)
        && !has_word("gst hst abn")
    {
        Region::UnitedStates
    } else {
        Region::Unknown
    }
}
