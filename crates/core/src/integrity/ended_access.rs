//! Access that has ended must not come back with older data.

use std::collections::HashSet;

use model::facts::Facts;
use model::rows::{Account, Grant, SignIn, Token};
use model::{EventType, Result};
use store::marks::{Access, Mark};
use store::{Topic, Write, accounts, upkeep};

fn log(write: &mut Write<'_>, kind: EventType, name: String) -> Result<()> {
    write.log(kind, Topic::default(), Facts { account: Some(name), ..Facts::default() })
}

/// Ends all sign-ins and invitations, and whatever else the lost events are known to have ended.
pub fn end(write: &mut Write<'_>, lost: &HashSet<Mark>) -> Result<()> {
    let (db, now) = (write.db, Some(write.now));
    let has_ended = |access: Access<'_>| lost.contains(&access.mark());
    for sign_in in upkeep::running_sign_ins(db, write.now)? {
        let SignIn { account, .. } = write.insert(SignIn { ended_at: now, ..sign_in })?;
        log(write, EventType::SignedOut, account)?;
    }
    for token in accounts::tokens(db)? {
        if token.revoked_at.is_none() && has_ended(Access::Token { hash: &token.hash }) {
            let Token { account, .. } = write.insert(Token { revoked_at: now, ..token })?;
            log(write, EventType::TokenRevoked, account)?;
        }
    }
    for known in accounts::all(db)? {
        let account = known.name.as_str();
        for grant in accounts::grants_of(db, account)? {
            if has_ended(Access::Role {
                account,
                role: grant.role.code(),
                tenant: grant.tenant.as_deref(),
            }) {
                let Grant { account, role, tenant, .. } =
                    write.insert(Grant { revoked_at: now, ..grant })?;
                let facts = Facts { account: Some(account), role: Some(role), ..Facts::default() };
                write.log(EventType::RoleRevoked, Topic { tenant, ..Topic::default() }, facts)?;
            }
        }
        // An invitation that is open here may have been used since.
        let mut ended = Account { invitation_hash: None, invited_until: None, ..known.clone() };
        if has_ended(Access::Password { account }) {
            ended.password.take().iter().try_for_each(|secret_ref| write.empty(secret_ref))?;
        }
        let is_deactivated =
            known.deactivated_at.is_none() && has_ended(Access::Account { name: account });
        if is_deactivated {
            ended.deactivated_at = now;
        }
        if ended != known {
            let Account { name, .. } = write.insert(ended)?;
            log(
                write,
                if is_deactivated {
                    EventType::AccountDeactivated
                } else {
                    EventType::AccountChanged
                },
                name,
            )?;
        }
    }
    Ok(())
}
