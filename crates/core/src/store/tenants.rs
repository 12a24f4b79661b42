//! What is kept for each tenant: its rules, its excepted parties and its master data.

use rusqlite::{Connection, OptionalExtension};
use sha2::{Digest, Sha256};

use super::row::select;
use crate::Result;
use crate::matching::Sensitivity;
use crate::model::entry::{Entry, Party};
use crate::model::rows::{ContentId, Exception, NEW, PartyList, TenantRules};

pub fn rules(db: &Connection, tenant: &str) -> Result<TenantRules> {
    let default = || TenantRules {
        id: NEW,
        tenant: tenant.to_owned(),
        sensitivity: Sensitivity::Normal,
        strict_matching: false,
    };
    Ok(select(db, "WHERE tenant = ?", [tenant])?.pop().unwrap_or_else(default))
}

pub fn exceptions(db: &Connection, tenant: &str) -> Result<Vec<Exception>> {
    select(db, "WHERE tenant = ? AND lifted_at IS NULL ORDER BY id", [tenant])
}

pub fn party_lists(db: &Connection) -> Result<Vec<PartyList>> {
    select(db, "ORDER BY id", [])
}

pub fn set_party(db: &Connection, tenant: &str, party: &Party) -> Result<()> {
    let mut statement = db.prepare_cached("REPLACE INTO parties VALUES (?, ?, ?, ?, ?)")?;
    statement.execute([tenant, &party.number, &party.name, &party.vat_id, &party.iban])?;
    Ok(())
}

pub fn remove_party(db: &Connection, tenant: &str, number: &str) -> Result<()> {
    Ok(db
        .execute("DELETE FROM parties WHERE tenant = ? AND number = ?", [tenant, number])
        .map(drop)?)
}

pub fn remove_parties(db: &Connection, tenant: &str) -> Result<()> {
    Ok(db.execute("DELETE FROM parties WHERE tenant = ?", [tenant]).map(drop)?)
}

/// The tenants that have parties, although none were ever loaded for them.
pub fn with_unlisted_parties(db: &Connection) -> Result<Vec<String>> {
    let mut statement =
        db.prepare("SELECT tenant FROM parties EXCEPT SELECT tenant FROM party_lists")?;
    Ok(statement.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?)
}

/// The salt and the hash in the last event that changed the tenant's master data.
pub fn logged_parties_hash(db: &Connection, tenant: &str) -> Result<Option<(ContentId, String)>> {
    // The first condition is that of the index of events out of the ordinary.
    let mut statement = db.prepare_cached(
        "SELECT list.value ->> 'salt', list.value ->> 'parties_hash'
         FROM events, json_each(events.bytes, '$.state.party_lists') AS list
         WHERE list.value ->> 'tenant' = ?1 AND events.seq IN (
             SELECT seq FROM events
             WHERE type NOT IN ('attempt.started', 'attempt.reported', 'operation.repeated', 'delivery.made')
                 AND type IN ('parties.loaded', 'parties.replaced', 'parties.repaired', 'data.erased')
                 AND +tenant = ?1
             UNION SELECT seq FROM party_lists WHERE tenant = ?1)
         ORDER BY events.seq DESC LIMIT 1",
    )?;
    Ok(statement.query_row([tenant], |row| row.try_into()).optional()?)
}

fn read_party(row: &rusqlite::Row<'_>) -> rusqlite::Result<Party> {
    Ok(Party { number: row.get(0)?, name: row.get(1)?, vat_id: row.get(2)?, iban: row.get(3)? })
}

pub fn parties(db: &Connection, tenant: &str) -> Result<Vec<Party>> {
    let mut statement = db.prepare_cached(
        "SELECT number, name, vat_id, iban FROM parties WHERE tenant = ? ORDER BY number",
    )?;
    Ok(statement.query_map([tenant], read_party)?.collect::<rusqlite::Result<_>>()?)
}

pub fn parties_hash(db: &Connection, tenant: &str, salt: &str) -> Result<String> {
    Ok(hex::encode(
        Sha256::new_with_prefix(salt)
            .chain_update(serde_json::to_vec(&parties(db, tenant)?)?)
            .finalize(),
    ))
}

/// Gives the entries the names and ids that the master data has for their account numbers.
pub fn complete_parties(db: &Connection, tenant: &str, entries: &mut [Entry]) -> Result<()> {
    let mut statement = db.prepare_cached(
        "SELECT number, name, vat_id, iban FROM parties WHERE tenant = ? AND number = ?",
    )?;
    let mut known = std::collections::HashMap::<String, Option<Party>>::new();
    for party in
        entries.iter_mut().map(|entry| &mut entry.party).filter(|party| !party.number.is_empty())
    {
        if !known.contains_key(&party.number) {
            known.insert(
                party.number.clone(),
                statement.query_map([tenant, &party.number], read_party)?.next().transpose()?,
            );
        }
        known[&party.number].iter().for_each(|master| party.complete_from(master));
    }
    Ok(())
}
