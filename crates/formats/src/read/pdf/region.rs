//! Where a document comes from, as far as that decides what `$` and `03/04/2026` mean.

use super::layout::Sheet;
use super::words::Word;

const CONTINENTAL: &str = "rechnung gutschrift mahnung factur fattura factuur mwst";
const OTHER_DOLLARS: &str = "canada australia newzealand singapore mexico";

pub fn find(sheet: &Sheet) -> Region {
    let has_sign = |sign: &str| sheet.words().any(|word| word.text.contains(sign));
    let has_word = |list: &str| sheet.words().any(|word| word.is(list));
    let is_american = sheet.says("unitedstates")
        || has_word("usa")
        || sheet.cells.iter().any(|cell| has_american_code(&cell.words));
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

#[derive(Clone, Copy, PartialEq)]
pub enum Region {
    Europe,
    UnitedStates,
    Unknown,
}

/// A state and a ZIP code, as in `CA 94538`.
pub fn has_american_code(words: &[Word]) -> bool {
    words.windows(2).enumerate().any(|(at, pair)| {
        let (state, code) = (pair[0].bare(), pair[1].bare().split('-').next().unwrap_or_default());
        at > 0
            && state.len() == 2
            && state.bytes().all(|byte| byte.is_ascii_uppercase())
            && !pair[0].is("nr no id de")
            && code.len() == 5
            && code.bytes().all(|byte| byte.is_ascii_digit())
            && words.get(at + 2).is_none_or(|next| next.is_divider() || next.is("usa us united"))
    })
}
