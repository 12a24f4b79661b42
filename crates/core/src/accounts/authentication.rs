//! Recognising a token or a sign-in. Only their hashes are stored.

use model::access::Actor;
use model::rows::{Id, SignIn, number_in};
use model::values::Time;
use model::{Auth, Code, Error, Result, hashes, phrase};
use store::{Connection, Write, accounts, row};

use super::roles;

pub fn unrecognised() -> Error {
    let message = phrase!(
        "Die Anmeldung ist abgelaufen, oder der Zugangsschlüssel fehlt, ist unbekannt oder wurde gesperrt.",
        "The sign-in has ended, or the token is missing, unknown or revoked. Send “Authorization: Bearer TOKEN”.",
    );
    Error::new(Code::Unauthenticated, message)
}

/// The roles are read anew each time, so that a change acts on the next request.
pub fn authenticate(db: &Connection, token: &str, now: Time) -> Result<Actor> {
    let hash = hashes::plain(token.as_bytes());
    let actor = match accounts::valid_token(db, &hash)? {
        Some(token) => Actor::holder_of(&token),
        None => {
            let SignIn { id, account, .. } =
                accounts::valid_sign_in(db, &hash, now)?.ok_or_else(unrecognised)?;
            Actor::signed_in(&account, Some(id), roles::roles_of(db, &account)?)
        }
    };
    require_active(db, &actor).map(|()| actor)
}

/// Checked in every transaction, so that it also ends a long poll or an import.
pub fn require_active(db: &Connection, actor: &Actor) -> Result<()> {
    let account = actor.token_id.as_ref().map(|_| accounts::named(db, &actor.name)).transpose()?;
    let sign_in = own_sign_in(actor).map(|id| row::find::<SignIn>(db, id)).transpose()?;
    if account.flatten().is_some_and(|account| account.deactivated_at.is_some())
        || sign_in.flatten().is_some_and(|sign_in| sign_in.ended_at.is_some())
    {
        Err(unrecognised())
    } else {
        Ok(())
    }
}

pub fn own_sign_in(actor: &Actor) -> Option<Id<SignIn>> {
    number_in(actor.token_id.as_ref().filter(|_| actor.auth == Auth::Password)?)
}

/// All but the caller's own. The caller logs it.
pub fn end_all(write: &mut Write<'_>, name: &str) -> Result<()> {
    let (own, ended_at) = (own_sign_in(write.actor), Some(write.now));
    let others = accounts::valid_sign_ins_of(write.db, name, write.now)?
        .into_iter()
        .filter(|it| Some(it.id) != own);
    others
        .into_iter()
        .try_for_each(|sign_in| write.insert(SignIn { ended_at, ..sign_in }).map(drop))
}
