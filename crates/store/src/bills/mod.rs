//! What bills are derived from, and what people have said and done about them.

pub mod around;
pub mod coverage;
pub mod findings;
pub mod lookup;
pub mod remedies;

use std::collections::BTreeMap;

use model::Result;
use model::bills::coverage::Coverage;

use crate::connection::Connection;
use crate::entries::{self, COLUMNS};
use crate::keys::Keys;

/// For entries that were stored before there were bills.
pub(crate) fn fill(db: &Connection) -> Result<()> {
    const AT_ONCE: i64 = 20_000;
    let mut statement = db.prepare(&format!(
        "SELECT {COLUMNS}, tenant_key FROM entries WHERE id > ?1 AND id <= ?1 + ?2"
    ))?;
    for first in (0..entries::latest_id(db)?.number()).step_by(AT_ONCE as usize) {
        let (mut rows, mut read, mut keys) =
            (statement.query([first, AT_ONCE])?, Vec::new(), Vec::new());
        let mut party_keys = BTreeMap::new();
        while let Some(row) = rows.next()? {
            // A damaged row must not keep the folder from opening. Verifying names it.
            let Ok(entry) = entries::read(row) else { continue };
            let own = Keys::of_stored(row.get("tenant_key")?);
            let party = &entry.party;
            let known = (
                own.tenant(),
                [&party.name, &party.number, &party.vat_id, &party.iban].map(String::clone),
            );
            let party_key = *party_keys.entry(known).or_insert_with(|| own.party(party));
            keys.extend(own.for_bills(&entry, party_key).map(|key| (key, entry.day(), entry.id)));
            read.push(entry);
        }
        keys.sort_unstable();
        entries::insert_keys(db, &keys)?;
        coverage::add(db, &Coverage::of(&read))?;
    }
    Ok(())
}
