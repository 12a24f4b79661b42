//! The roles in which an account can act.

use model::access::{Actor, HeldRole, Permission};
use model::facts::Facts;
use model::rows::Account;
use model::values::Time;
use model::{EventType, Result};
use store::{Connection, Topic, Write, accounts};

pub fn log(write: &mut Write<'_>, kind: EventType, name: &str, until: Option<Time>) -> Result<()> {
    write.log(
        kind,
        Topic::default(),
        Facts { account: Some(name.to_owned()), until, ..Facts::default() },
    )
}

pub fn ensure(write: &mut Write<'_>, name: &str, is_local: bool) -> Result<Account> {
    let (account, kind) = match accounts::named(write.db, name)? {
        None => (Account::new(name), EventType::AccountCreated),
        Some(account) if is_local && !account.is_local => (account, EventType::AccountChanged),
        Some(account) => return Ok(account),
    };
    let account = write.insert(Account { is_local, ..account })?;
    log(write, kind, name, None).map(|()| account)
}

pub fn roles_of(db: &Connection, name: &str) -> Result<Vec<HeldRole>> {
    Ok(accounts::grants_of(db, name)?
        .iter()
        .filter_map(|it| HeldRole::new(it.role, it.tenant.as_deref()))
        .collect())
}

/// Every role that the account can act in: by password, by token, or in the folder itself.
pub fn all_roles(db: &Connection, account: &Account) -> Result<Vec<HeldRole>> {
    let of_tokens = accounts::valid_tokens_of(db, &account.name)?
        .into_iter()
        .flat_map(|it| Actor::holder_of(&it).grants);
    let local = account.is_local.then(|| Actor::local(&account.name).grants).into_iter().flatten();
    Ok(roles_of(db, &account.name)?.into_iter().chain(of_tokens).chain(local).collect())
}

pub fn may(
    db: &Connection,
    account: &Account,
    permission: Permission,
    tenant: Option<&str>,
) -> Result<bool> {
    let scope = Actor::signed_in(&account.name, None, all_roles(db, account)?).scope(permission);
    Ok(account.deactivated_at.is_none()
        && scope.is_ok_and(|scope| tenant.is_none_or(|tenant| scope.covers(tenant))))
}
