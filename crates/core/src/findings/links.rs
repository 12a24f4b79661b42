//! A person cuts a record loose from its bill, or puts it with another.

use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use model::facts::Facts;
use model::requests::Nothing;
use model::rows::{BillLink, EntryId, Id};
use model::values::{Name, Note};
use model::{Error, EventType, Result, phrase};
use store::bills::findings;
use store::{Topic, Write, entries};
use tlog::event::Sealed;

use super::searching;
use crate::bills::context::Heed;
use crate::bills::survey::{Survey, named_entry};

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct LinkRecord {
    pub entry_id: Name,
    /// Any record of the bill that it belongs to. Without one, it stands alone.
    pub to: Option<Name>,
    /// Takes back what a person has said of it, so that the rules place it again.
    pub by_rules: Option<bool>,
    pub reason: Note,
}

pub fn link(write: &mut Write<'_>, request: LinkRecord) -> Result<Nothing> {
    let (tenant, entry_id) = named_entry(write, &request.entry_id, "entry_id")?;
    let other = request.to.as_ref().map(|it| named_entry(write, it, "to")).transpose()?;
    let is_by_rules = request.by_rules == Some(true);
    let fault = match &other {
        Some((own, _)) if *own != tenant => {
            Some(phrase!("gehört zu einem anderen Mandanten", "belongs to another tenant"))
        }
        Some((_, id)) if *id == entry_id => {
            Some(phrase!("ist derselbe Eintrag", "is the same record"))
        }
        Some(_) if is_by_rules => {
            Some(phrase!("passt nicht zu by_rules", "does not go with by_rules"))
        }
        _ => None,
    };
    fault.map_or(Ok(()), |fault| Err(Error::invalid("to", fault)))?;
    let other_id = other.map(|(_, id)| id);
    // The bill that it leaves changes too.
    let before = Survey::around(write.db, &tenant, &[entry_id], Vec::new(), Heed::default())?;
    let bills = before.bills(Some(&before.places_of(&[entry_id])));
    let mut concerned: Vec<EntryId> =
        bills.iter().flat_map(|it| &it.members).map(|it| before.entries[it.index].id).collect();
    concerned.extend(other_id);

    // A payment is one movement in the books and at the bank, so what was said of either goes.
    let own = bills.iter().flat_map(|bill| {
        let payment = bill
            .members
            .iter()
            .find(|it| before.entries[it.index].id == entry_id)
            .and_then(|it| it.payment);
        bill.members
            .iter()
            .filter(move |it| payment.is_some() && it.payment == payment && !it.is_shared)
    });
    let own: Vec<_> = own.map(|it| before.entries[it.index].id).chain([entry_id]).collect();
    for earlier in findings::links_by_hand(write.db, &tenant)? {
        if own.contains(&entries::latest_version(write.db, earlier.entry_id)?) {
            concerned.extend(earlier.other_id);
            write.insert(BillLink { removed_at: Some(write.now), ..earlier })?;
        }
    }
    if !is_by_rules {
        write.insert(BillLink {
            id: Id::NEW,
            tenant: tenant.clone(),
            entry_id,
            other_id,
            removed_at: None,
        })?;
    }
    let entry = entries::get(write.db, entry_id)?;
    write.seal(Sealed::Reason, &request.reason)?;
    write.seal_optional(Sealed::Party, Some(entry.party.label()))?;
    let facts = Facts {
        amount: Some(entry.money.into()),
        currency: Some(entry.money.currency),
        date: entry.date,
        ..Facts::default()
    };
    write.log(EventType::BillLinked, Topic::of_tenant(&tenant), facts)?;
    searching::around(write, &tenant, &concerned).map(|_| Nothing {})
}
