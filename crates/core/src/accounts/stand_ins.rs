//! Who may decide, and who stands in for someone who is away.

use model::access::Permission;
use model::{Error, Result, phrase};
use store::{Read, accounts};

use super::roles;

/// Stand-ins may be absent themselves, or stand in for each other.
const STAND_IN_STEPS: usize = 4;

pub fn may(read: &Read<'_>, name: &str, permission: Permission, tenant: &str) -> Result<bool> {
    let account = accounts::named(read.db, name)?;
    account.map_or(Ok(false), |account| roles::may(read.db, &account, permission, Some(tenant)))
}

pub fn require_decider(read: &Read<'_>, name: &str, tenant: &str, field: &str) -> Result<()> {
    if may(read, name, Permission::Decide, tenant)? {
        return Ok(());
    }
    let fault = phrase!(
        "„{name}“ ist kein Konto, das in diesem Mandanten entscheiden darf",
        "“{name}” is not an account that may decide in this tenant",
    );
    Err(Error::invalid(field, fault))
}

/// This person, or who stands in for them. None if nobody is there who may decide.
pub fn at_desk(read: &Read<'_>, name: &str, tenant: &str) -> Result<Option<String>> {
    let mut name = name.to_owned();
    for _ in 0..STAND_IN_STEPS {
        match accounts::named(read.db, &name)?.filter(|account| account.is_absent(read.now)) {
            Some(absent) => name = absent.stand_in.unwrap_or(name),
            None => return Ok(may(read, &name, Permission::Decide, tenant)?.then_some(name)),
        }
    }
    Ok(None)
}

/// The caller, and those for whom they stand in at present.
pub fn covered_by_caller(read: &Read<'_>) -> Result<Vec<String>> {
    let accounts = accounts::all(read.db)?.into_iter();
    let covered = accounts
        .filter(|it| it.is_absent(read.now) && it.stand_in.as_ref() == Some(&read.actor.name));
    Ok(covered.map(|account| account.name).chain([read.actor.name.clone()]).collect())
}
