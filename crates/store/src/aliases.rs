//! The other names and numbers under which a party may be on record.

use model::Result;
use model::entry::Party;
use model::matching::parties;

use crate::connection::Connection;
use crate::keys::Keys;

/// Kinds of alias, beside those of the keys in [`Keys`].
const MARK: u64 = 5;
pub const OUTLINE: u64 = 6;
pub const START_OF_OUTLINE: u64 = 7;

/// With `(whole, start)` as the kinds for the name's outline and for each of its beginnings.
pub fn aliases(keys: Keys, party: &Party, (whole, start): (&[u64], u64)) -> Vec<i64> {
    let key = |kind, text: &String| keys.key(kind, text.as_bytes());
    let mut outlines = parties::outlines(&party.name);
    let mut aliases: Vec<_> = parties::keys(party).iter().map(|mark| key(MARK, mark)).collect();
    if let Some(outline) = outlines.pop() {
        aliases.extend(whole.iter().map(|&kind| key(kind, &outline)));
    }
    aliases.extend(outlines.iter().map(|outline| key(start, outline)));
    aliases
}

pub(crate) fn add_aliases(db: &Connection, keys: Keys, party: &Party) -> Result<()> {
    let mut statement = db.prepare_cached("INSERT OR IGNORE INTO party_aliases VALUES (?, ?)")?;
    let party_key = keys.party(party);
    for alias in aliases(keys, party, (&[OUTLINE], START_OF_OUTLINE)) {
        statement.execute([alias, party_key])?;
    }
    Ok(())
}

/// For an entry whose party is about to be erased, since a name can be guessed from its hash.
pub(crate) fn replace_aliases(db: &Connection, keys: Keys, [old, new]: [&Party; 2]) -> Result<()> {
    let mut statement =
        db.prepare_cached("DELETE FROM party_aliases WHERE alias = ? AND party_key = ?")?;
    for alias in aliases(keys, old, (&[OUTLINE], START_OF_OUTLINE)) {
        statement.execute([alias, keys.party(old)])?;
    }
    add_aliases(db, keys, new)
}
