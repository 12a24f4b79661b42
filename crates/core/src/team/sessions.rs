//! Signing in with a password, and recognising the tokens that result. Only hashes are stored.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::access::Actor;
use model::requests::Nothing;
use model::rows::{Account, Id, SignIn};
use model::values::{Name, Time};
use model::{Code, Error, EventType, Result, hashes, limits, phrase};
use store::{Write, accounts, row};

use super::password;
use crate::accounts::authentication::{end_all, own_sign_in, unrecognised};
use crate::accounts::roles;
use crate::accounts::throttle::Origin;
use crate::runtime::Stages;

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct StartSession {
    pub name: Name,
    pub password: String,
    /// For 30 days instead of 12 hours.
    pub remember: Option<bool>,
    /// The `device` of earlier answers. With one of this account's, others' wrong passwords cause no wait.
    pub devices: Option<Vec<Name>>,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct Join {
    /// What an invitation has after `join=`.
    pub code: Name,
    pub password: String,
    pub remember: Option<bool>,
}

#[derive(Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct ChangePassword {
    pub password: String,
    pub new_password: String,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
pub struct Session {
    pub name: String,
    /// Sent as a bearer token.
    pub token: String,
    pub expires_at: Time,
    /// To be kept, and sent among `devices` at the next sign-in. It grants nothing.
    pub device: String,
}

#[derive(Serialize, Deserialize, JsonSchema, TS)]
pub struct KnownDevice {
    /// As in a session. A new password voids the earlier ones.
    pub device: String,
}

/// The account as it is now, unless its password has been changed or it deactivated since the check.
fn still(write: &Write<'_>, checked: &Account) -> Result<Account> {
    let account: Account = row::get(write.db, checked.id)?;
    let stands =
        |it: &Account| (it.password.clone(), it.invitation_hash.clone(), it.deactivated_at);
    if stands(&account) == stands(checked) { Ok(account) } else { Err(unrecognised()) }
}

fn sign_in(
    write: &mut Write<'_>,
    account: Account,
    remember: Option<bool>,
    device: Option<String>,
) -> Result<Session> {
    let device = device.map_or_else(|| password::new_device_mark(write, &account), Ok)?;
    let name = account.name;
    let token = format!("kls_{}", hex::encode(hashes::random::<32>()?));
    let seconds = if remember == Some(true) {
        limits::REMEMBERED_SIGN_IN_SECONDS
    } else {
        limits::SIGN_IN_SECONDS
    };
    let (hash, expires_at) = (hashes::plain(token.as_bytes()), write.now.plus_seconds(seconds));
    write.insert(SignIn {
        id: Id::NEW,
        account: name.clone(),
        hash,
        expires_at,
        ended_at: None,
    })?;
    roles::log(write, EventType::SignedIn, &name, Some(expires_at))?;
    Ok(Session { name, token, expires_at, device })
}

fn set_password(write: &mut Write<'_>, checked: &Account, hash: &str) -> Result<Account> {
    let account = still(write, checked)?;
    let password = Some(write.keep_hash(hash, account.password.as_deref())?);
    let account = write.insert(Account {
        password,
        invitation_hash: None,
        invited_until: None,
        ..account
    })?;
    end_all(write, &checked.name)?;
    roles::log(write, EventType::PasswordSet, &checked.name, None).map(|()| account)
}

pub fn start(
    stages: &Stages<'_>,
    StartSession { name, password, remember, devices }: StartSession,
) -> Result<Session> {
    let marks = devices.unwrap_or_default();
    let device = stages.read(|read| password::own_device_mark(read, &name, &marks))?;
    let origin = device.clone().map_or(Origin::at(stages.actor.address), Origin::Proven);
    let account = password::check(stages, &name, &password, origin)?;
    let actor = Actor::signed_in(&account.name, None, Vec::new());
    stages
        .acting_as(&actor)
        .write(|write| sign_in(write, still(write, &account)?, remember, device))
}

pub fn join(stages: &Stages<'_>, Join { code, password, remember }: Join) -> Result<Session> {
    let account = stages
        .read(|read| accounts::invited(read.db, &hashes::plain(code.as_bytes()), read.now))?;
    let account = account.ok_or_else(|| {
        let message = phrase!(
            "Diese Einladung ist unbekannt, abgelaufen oder schon benutzt. Haben Sie schon ein Passwort, melden Sie sich damit an.",
            "This invitation is unknown, has expired or has been used. If you have a password already, sign in with it.",
        );
        Error::new(Code::Unauthenticated, message)
    })?;
    let (hash, actor) =
        (password::hash(&password, "password")?, Actor::signed_in(&account.name, None, Vec::new()));
    let session = stages.acting_as(&actor).write(|write| {
        let account = set_password(write, &account, &hash)?;
        sign_in(write, account, remember, None)
    })?;
    stages.runtime.throttle.note_sign_in(&session.name, Origin::at(stages.actor.address));
    Ok(session)
}

pub fn change_password(stages: &Stages<'_>, request: ChangePassword) -> Result<KnownDevice> {
    let origin = Origin::Proven(stages.actor.token_id.clone().unwrap_or_default());
    // Not `unauthenticated`, which would tell a client that its sign-in has ended.
    let account = password::check(stages, &stages.actor.name, &request.password, origin).map_err(
        |error| match error.code {
            Code::Unauthenticated => Error::invalid(
                "password",
                phrase!("das bisherige Passwort stimmt nicht", "the present password is wrong"),
            ),
            _ => error,
        },
    )?;
    let hash = password::hash(&request.new_password, "new_password")?;
    stages.write(|write| {
        let account = set_password(write, &account, &hash)?;
        Ok(KnownDevice { device: password::new_device_mark(write, &account)? })
    })
}

pub fn end(write: &mut Write<'_>, _: Nothing) -> Result<Nothing> {
    if let Some(id) = own_sign_in(write.actor) {
        let sign_in =
            write.insert(SignIn { ended_at: Some(write.now), ..row::get(write.db, id)? })?;
        roles::log(write, EventType::SignedOut, &sign_in.account, None)?;
    }
    Ok(Nothing {})
}
