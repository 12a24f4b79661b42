//! Hashing and checking passwords, and the marks by which a device shows that it has given the right one.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use unicode_normalization::UnicodeNormalization;

use model::access::Actor;
use model::rows::Account;
use model::sync::lock;
use model::values::Name;
use model::{Code, Error, EventType, Result, hashes, limits, phrase};
use store::{Read, accounts};

use crate::accounts::roles;
use crate::accounts::throttle::Origin;
use crate::runtime::Stages;

/// The latest so many of a device's marks are looked at.
const DEVICE_MARKS: usize = 20;
/// Only an account's wait is logged. Answering no sooner than this hides whether that was done.
const TIME_TO_LOG: Duration = Duration::from_millis(200);

/// Keyboards differ in how they compose an umlaut.
fn bytes_of(password: &str) -> Vec<u8> {
    password.nfkc().collect::<String>().into_bytes()
}

pub fn hash(password: &str, field: &str) -> Result<String> {
    let (least, most) = limits::PASSWORD_CHARACTERS.into_inner();
    if !limits::PASSWORD_CHARACTERS.contains(&password.chars().count()) {
        let fault = phrase!(
            "ein Passwort hat {least} bis {most} Zeichen",
            "a password has {least} to {most} characters"
        );
        return Err(Error::invalid(field, fault));
    }
    Ok(Argon2::default().hash_password(&bytes_of(password)).map_err(Error::internal)?.to_string())
}

/// It names nobody. A new password voids it, or whoever knew the old one could have stocked up on marks.
fn mark(read: &Read<'_>, account: Option<&Account>, nonce: &str) -> String {
    let password = account.and_then(|it| it.password.as_deref()).unwrap_or_default();
    format!("{nonce}.{}", read.digester.digest(&["device", password, nonce]))
}

pub fn new_device_mark(read: &Read<'_>, account: &Account) -> Result<String> {
    Ok(mark(read, Some(account), &hex::encode(hashes::random::<12>()?)))
}

/// The one among the marks that this account was given, if any.
pub fn own_device_mark(read: &Read<'_>, name: &str, marks: &[Name]) -> Result<Option<String>> {
    let account = accounts::named(read.db, name)?;
    let is_own = |shown: &&Name| {
        let due = mark(read, account.as_ref(), shown.split('.').next().unwrap_or_default());
        // Comparing hashes takes a time that says nothing about the mark.
        hashes::plain(due.as_bytes()) == hashes::plain(shown.as_bytes())
    };
    Ok(marks.iter().rev().take(DEVICE_MARKS).find(is_own).map(Name::to_string))
}

/// An unknown name takes as long, and is throttled and refused in the same words, as a wrong password.
pub fn check(stages: &Stages<'_>, name: &str, password: &str, origin: Origin) -> Result<Account> {
    static NOBODYS: LazyLock<String> =
        LazyLock::new(|| hash("the password of no account", "").unwrap_or_default());
    let (throttle, now) = (&stages.runtime.throttle, || stages.runtime.clock().steady_seconds());
    let attempt = throttle.admit(name, origin.clone(), now())?;
    let turn = lock(&throttle.turn);
    attempt.require_no_wait(now())?;
    let (account, stored) = stages.read(|read| {
        let account =
            accounts::named(read.db, name)?.filter(|account| account.deactivated_at.is_none());
        let stored = account
            .as_ref()
            .and_then(|account| account.password.as_ref())
            .map(|secret_ref| read.reveal::<String>(secret_ref));
        Ok((account, stored.transpose()?))
    })?;
    let nobodys = &*NOBODYS;
    let phc = PasswordHash::new(stored.as_ref().unwrap_or(nobodys)).map_err(Error::corrupt)?;
    let is_right =
        Argon2::default().verify_password(&bytes_of(password), &phc).is_ok() && stored.is_some();
    if let Some(account) = account.clone().filter(|_| is_right) {
        throttle.note_sign_in(name, origin);
        return Ok(account);
    }
    let waiting_begins = attempt.fail(now());
    drop(turn);
    if waiting_begins {
        let began = Instant::now();
        if account.is_some() {
            // A failure to write would give the name away.
            stages
                .acting_as(&Actor::system())
                .write(|write| roles::log(write, EventType::SignInThrottled, name, None))
                .ok();
        }
        std::thread::sleep(TIME_TO_LOG.saturating_sub(began.elapsed()));
    }
    Err(Error::new(
        Code::Unauthenticated,
        phrase!("Name oder Passwort stimmt nicht.", "The name or the password is wrong."),
    ))
}
