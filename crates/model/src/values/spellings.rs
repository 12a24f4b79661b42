//! What a word that was typed into a search may stand for.

/// Each further vowel would double the spellings.
const VOWELS: usize = 4;

/// A [folded](super::fold) word, and the same with any `a`, `o` or `u` taken for an umlaut: `schroder`
/// may be `schroeder`.
pub fn spellings(word: &str) -> Vec<String> {
    let mut all = vec![word.to_owned()];
    if word.contains(|it: char| it.is_ascii_digit()) {
        return all;
    }
    let places = word.match_indices(['a', 'o', 'u']).map(|(place, _)| place + 1);
    let places: Vec<_> = places.filter(|&it| !word[it..].starts_with('e')).take(VOWELS).collect();
    for &place in places.iter().rev() {
        all.extend(all.clone().iter().map(|it| format!("{}e{}", &it[..place], &it[place..])));
    }
    all
}

/// A word as an index has it: an amount without its currency's sign, and `14.3.2025` with its zeros.
pub fn as_indexed(word: &str) -> String {
    let word = word.trim_matches(['€', '$', '£', '¥']);
    let is_number = |part: &str, lengths: &[usize]| {
        lengths.contains(&part.len()) && part.bytes().all(|it| it.is_ascii_digit())
    };
    match word.split('.').collect::<Vec<_>>()[..] {
        [day, month, year]
            if is_number(day, &[1, 2]) && is_number(month, &[1, 2]) && is_number(year, &[0, 4]) =>
        {
            format!("{day:0>2}.{month:0>2}.{year}")
        }
        _ => word.to_owned(),
    }
}
