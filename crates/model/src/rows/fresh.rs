//! Rows as they are before anything has happened to them.

use super::id::{ContentId, Id};
use super::tables::{Account, Case, LogOrigin, Operation, Version};
use crate::codes::{Reason, State, Status};
use crate::values::Time;
use crate::{error, hashes};

impl LogOrigin {
    pub fn new(secret_hash: String) -> error::Result<Self> {
        let name = format!("klaerliste/{}", hex::encode(hashes::random::<16>()?));
        let (continues, replaces, lost_events, backup_at, restored_at, reconciled_at) =
            Default::default();
        Ok(Self {
            id: Id::NEW,
            name,
            secret_hash,
            continues,
            replaces,
            lost_events,
            backup_at,
            restored_at,
            reconciled_at,
        })
    }
}

impl Account {
    pub fn new(name: &str) -> Self {
        Self {
            id: Id::NEW,
            name: name.to_owned(),
            is_local: false,
            password: None,
            invitation_hash: None,
            invited_until: None,
            deactivated_at: None,
            stand_in: None,
            absent_from: None,
            absent_until: None,
        }
    }
}

impl Operation {
    pub fn new(tenant: &str, key: ContentId, key_digest: String, kind: &str) -> Self {
        Self {
            id: Id::NEW,
            tenant: tenant.to_owned(),
            key,
            key_digest,
            kind: kind.to_owned(),
            target: None,
            version_id: Id::NEW,
            deadline_at: None,
            entry_id: None,
            group_name: None,
            group_digest: None,
            corrects_digest: None,
            max_attempts: None,
            backoff_seconds: None,
            readback_at: None,
            readback_until: None,
            sighting: None,
            sighted_ids: None,
            sighting_failure: None,
            sighted_at: None,
            difference: None,
            expired_at: None,
        }
    }
}

impl Version {
    /// An operation's only version, without content.
    pub fn only(operation: &Operation, presumed: State, created_at: Time) -> Self {
        let (previous_id, fingerprint, document, payload, set_aside) = Default::default();
        Self {
            id: operation.version_id,
            operation_id: operation.id,
            previous_id,
            fingerprint,
            document,
            payload,
            presumed,
            set_aside,
            created_at,
        }
    }
}

impl Case {
    /// It gets its id, nonce and first version when it is saved.
    pub fn new(
        tenant: &str,
        operation_id: Id<Operation>,
        subject_id: Id<Version>,
        reason: Reason,
        now: Time,
    ) -> Self {
        let (nonce, assignee, decision, question, import_id, score, grounds, at_risk) =
            Default::default();
        let (tenant, status) = (tenant.to_owned(), Status::Open);
        Self {
            id: Id::NEW,
            nonce,
            tenant,
            operation_id,
            subject_id,
            version: 0,
            status,
            reason,
            assignee,
            decision,
            question,
            opened_at: now,
            changed_at: now,
            import_id,
            score,
            grounds,
            at_risk,
            rule: None,
            holds: None,
            due_at: None,
            overdue_at: None,
            follow_up_at: None,
            incident: None,
            found: None,
            pattern: None,
            answer_id: None,
            joined_to: None,
            reclaim_due_at: None,
            reclaim_overdue_at: None,
        }
    }
}
