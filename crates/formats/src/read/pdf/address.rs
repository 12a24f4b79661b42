//! What names and addresses look like.

use super::region::has_american_code;
use super::words::{self, Word, contains_any, joined, joined_keys};
use super::{calendar, figures, title};

pub const LEGAL_FORMS: &str = "gmbh ggmbh mbh ag kg kgaa ohg gbr ug haftungsbeschraenkt ek ekfm ev eg se \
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
        || (words.len() > 2 && words::is_among(&ending(2), "ek ev"))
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
