//! What names and addresses look like.

use super::layout::{Cell, Sheet};
use super::words::{Word, contains_any, joined, joined_keys};
use super::{calendar, figures, title};

const LEGAL_FORMS: &str = "gmbh ggmbh mbh ag kg kgaa ohg gbr ug haftungsbeschraenkt ek ekfm ev eg se \
    partg mbb gesmbh og eu ltd limited plc llc llp inc corp corporation co sa sarl sas sasu eurl sagl \
    bv nv vof bvba srl srls spa snc ab aps oy pty";
/// A line that begins with one of these is a label, not a name.
const LABELS: &str = "tel telefon phone telephone fax mobil mobile email mail web internet iban bic \
    swift ust ustid ustidnr vat steuernummer steuernr hrb hra amtsgericht registergericht sitz \
    geschaeftsfuehrer geschaeftsfuehrung geschaeftsfuehrerin inhaber inhaberin inh vorstand \
    bankverbindung kontakt contact anschrift adresse address seite page pagina datum date data nummer \
    number kvk btw siret siren rcs tva piva gln herr herrn frau firma attn zhd from to von an total \
    description beschreibung thank thanks vielen sehr dear copyright registered powered logo paid verkauft";
const BANKS: &str = "bank sparkasse banque banca raiffeisen postfinance";
const BANK_INITIALS: &str = "ubs zkb dkb lbbw bawag hypo unicredit hsbc bnp barclays";
const LONGEST_NAME_WORDS: usize = 9;
/// Lines of one block lie within so many ems of each other.
pub const LINE_EMS: f64 = 2.3;

pub fn has_legal_form(words: &[Word]) -> bool {
    let ending = |count: usize| joined_keys(&words[words.len().saturating_sub(count)..]);
    words.iter().skip(1).any(|word| word.is(LEGAL_FORMS) && word.text.contains(char::is_uppercase))
        || (words.len() > 2 && super::words::is_among(&ending(2), "ek ev"))
}

/// `Elbe AG Kai 1` has nothing between the name and the street.
pub fn without_street(words: &[Word]) -> &[Word] {
    let words = &words[..words.iter().rposition(|it| !it.key.is_empty()).map_or(0, |at| at + 1)];
    let form = words.iter().rposition(|word| word.is(LEGAL_FORMS)).filter(|&at| at > 0);
    let end = form.filter(|&at| words[at + 1..].iter().any(Word::has_digit));
    end.map_or(words, |at| &words[..=at])
}

pub fn is_bank(words: &[Word]) -> bool {
    contains_any(&joined_keys(words), BANKS) || words.first().is_some_and(|it| it.is(BANK_INITIALS))
}

pub fn is_name(words: &[Word]) -> bool {
    let Some(first) = words.first() else { return false };
    let text = joined(words);
    let has_form = has_legal_form(words);
    let is_sentence = words.iter().filter(|it| it.text.starts_with(char::is_lowercase)).count() > 2;
    words.len() <= LONGEST_NAME_WORDS
        && text.chars().filter(|character| character.is_alphabetic()).count() > 1
        && !first.key.is_empty()
        && !text.contains([':', '@', '!', '?', '%', '#', '©', char::REPLACEMENT_CHARACTER])
        && !text.contains("www.")
        && !is_sentence
        // `Anstrich – Tapeten – Fassaden` lists trades.
        && (has_form || words.iter().filter(|word| word.is_divider()).count() < 2)
        && !words[words.len() - 1].is("no nr nummer number date datum an durch")
        && (has_form
            || !(first.is(LABELS) && !(first.is("frau herr herrn") && words.len() > 2)
                || first.is("rechnung invoice")
                || words.iter().any(|it| it.has_digit() && !it.key.contains(char::is_alphabetic))))
        && (has_form || title::noun(&joined_keys(words)).is_none())
        && text.bytes().filter(u8::is_ascii_digit).count() < 4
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

/// Whether a postcode stands beside a town.
pub fn has_town(words: &[Word]) -> bool {
    let is_town = |word: &Word| {
        word.text.starts_with(char::is_uppercase)
            && !word.has_digit()
            && !word.text.ends_with(':')
            && figures::unit_alone(word).is_none()
    };
    let is_code = |word: &Word| {
        let code = word.bare().rsplit('-').next().unwrap_or_default();
        let country = &word.bare()[..word.bare().len() - code.len()];
        let digits = code.bytes().take_while(u8::is_ascii_digit).count();
        let is_dutch = digits == 4 && code.len() == 6;
        ((4..=6).contains(&digits) && digits == code.len() || is_dutch)
            && country.len() <= 3
            && !country.contains(char::is_numeric)
    };
    let is_british = |pair: &[Word]| {
        let inward = pair[1].bare().as_bytes();
        pair[0].has_digit()
            && pair[0].text.len() <= 4
            && pair[0].text.starts_with(char::is_uppercase)
            && matches!(inward, [b'0'..=b'9', b'A'..=b'Z', b'A'..=b'Z' | b'0'..=b'9'] | [b'A'..=b'Z', b'0'..=b'9', b'A'..=b'Z'])
    };
    let ends_in_code = words.len() > 1
        && words[..words.len() - 1]
            .iter()
            .all(|word| is_town(word) && !word.is(LABELS) && !word.text.ends_with(':'))
        && words.iter().any(|word| word.text.ends_with(','))
        && words.last().is_some_and(is_code);
    calendar::all_in(words).next().is_none()
        && (has_american_code(words)
            || ends_in_code
            || words
                .windows(2)
                .any(|pair| (is_code(&pair[0]) && is_town(&pair[1])) || is_british(pair)))
}

/// The parts of a line such as `Elbe KG · Kai 1 · 20457 Hamburg`.
pub fn parts(words: &[Word]) -> Vec<&[Word]> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, word) in words.iter().enumerate() {
        let goes_on =
            words.get(at + 1).is_some_and(|next| next.is(LEGAL_FORMS) && next.key != "co");
        if word.is_divider() {
            parts.push(&words[start..at]);
            start = at + 1;
        } else if word.text.ends_with([',', '|', '•', '·']) && !goes_on {
            parts.push(&words[start..=at]);
            start = at + 1;
        }
    }
    parts.push(&words[start..]);
    parts.retain(|part| !part.is_empty());
    parts
}

/// The name at the head of a whole address on one line.
pub fn name_in_line(words: &[Word]) -> Option<&[Word]> {
    let parts = parts(words);
    let town = parts.iter().skip(1).position(|part| has_town(part)).map(|at| at + 1);
    let town = town.or_else(|| has_american_code(words).then(|| parts.len() - 1))?;
    let has_street = parts.get(1..town)?.iter().any(|part| part.iter().any(Word::has_digit));
    let name = *parts.first()?;
    (is_name(name) && (has_street || has_legal_form(name))).then_some(name)
}

/// The line that holds the name, in the block which this line with a town ends.
pub fn name_above<'a>(sheet: &'a Sheet, town: &'a Cell) -> Option<&'a Cell> {
    let mut lines = Vec::new();
    let mut line = town;
    while let Some(next) = sheet.above(line, LINE_EMS).filter(|_| lines.len() < 5) {
        if name_in_line(&next.words).is_some() || super::headings::is_heading(next) {
            break;
        }
        lines.push(next);
        line = next;
    }
    let has_street =
        parts(&town.words).len() > 1 && parts(&town.words)[0].iter().any(Word::has_digit);
    let street = lines
        .iter()
        .take(3)
        .position(|line| line.words.iter().any(Word::has_digit) && !has_legal_form(&line.words));
    let above_street = if has_street { 0 } else { street.map_or(1, |at| at + 1) };
    let mut names: Vec<_> = lines
        .into_iter()
        .skip(above_street)
        .skip_while(|line| !is_name(&line.words))
        .take_while(|line| is_name(&line.words) && !title::is_title(line))
        .collect();
    // A letterhead may stand close above the recipient.
    let is_apart = |pair: &[&Cell]| pair[0].y - pair[1].y > 2.2 * pair[0].size;
    if let Some(last) = names.windows(2).position(is_apart) {
        names.truncate(last + 1);
    }
    names.iter().find(|line| has_legal_form(&line.words)).or(names.last()).copied()
}

/// In a narrow column a name runs over two lines.
pub fn whole_name(sheet: &Sheet, line: &Cell) -> Vec<Word> {
    let is_alike = |other: &&Cell| (other.size - line.size).abs() < 0.5;
    let is_form = |word: &Word| word.key.is_empty() || word.is(LEGAL_FORMS);
    let end = sheet.below(line, 1.8).filter(is_alike).filter(|it| it.words.iter().all(is_form));
    let start = sheet.above(line, 1.8).filter(is_alike).filter(|it| {
        let is_cut_off =
            it.words.last().is_some_and(|last| last.is("fuer und") || last.text == "&");
        (is_cut_off || line.depth > 0.85 && it.words.len() <= 2)
            && has_legal_form(&line.words)
            && is_name(&it.words)
            && !has_legal_form(&it.words)
    });
    let words: Vec<_> =
        start.into_iter().chain([line]).chain(end).flat_map(|it| it.words.clone()).collect();
    // A trade may follow the name, as in `Bernd Wessling – Tragwerksplanung`.
    let name =
        words.split(Word::is_divider).next().filter(|it| it.len() > 1 && !has_legal_form(&words));
    name.unwrap_or(&words).to_vec()
}
