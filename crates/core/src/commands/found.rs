//! Records that only the target holds. Each becomes an operation that has already succeeded, so that
//! a case can show it and the gate can match against it.

pub mod waiting;

use super::edit::Edit;
use super::intake::{Arrival, Delivery, NewTrigger};
use crate::Result;
use crate::audit::event::Facts;
use crate::model::policy::Policy;
use crate::model::rows::FOUND_KIND;
use crate::model::{Basis, Content, EventType, Presence, State};
use crate::rules::{observe, readback};
use crate::transaction::Write;
use crate::values::Name;

pub struct Found<'r> {
    pub tenant: &'r str,
    pub key: String,
    pub target: Option<&'r str>,
    pub source: Name,
    pub content: &'r Content,
}

impl Found<'_> {
    /// Makes this content the record's. The caller logs it.
    pub fn receive<'w, 'a>(&self, write: &'w mut Write<'a>) -> Result<(Edit<'w, 'a>, Arrival)> {
        let delivery = Delivery {
            tenant: self.tenant,
            key: &self.key,
            kind: FOUND_KIND,
            target: self.target,
            trigger: &NewTrigger { source: self.source.clone(), id: None, occurred_at: None },
            content: self.content,
            policy: &Policy::default(),
            group: None,
            corrects: None,
        };
        let (mut edit, arrival) =
            delivery.receive(write, State::Succeeded, self.content.is_empty())?;
        if edit.dossier.current() != arrival.version_id() {
            edit.dossier.operation.version_id = arrival.version_id();
            readback::presume_success(&mut edit.dossier, arrival.version_id());
        }
        Ok((edit, arrival))
    }

    /// Returns the id of the record's version.
    pub fn record(
        &self,
        write: &mut Write<'_>,
        basis: Basis,
        target_id: Option<String>,
    ) -> Result<i64> {
        let (mut edit, arrival) = self.receive(write)?;
        if matches!(arrival, Arrival::NewOperation(_)) {
            let moment = edit.moment();
            observe(&mut edit.dossier, moment, basis, Presence::Present, target_id.clone());
        }
        if edit.has_changed() {
            edit.log(EventType::OperationRecorded, Facts { target_id, ..Facts::default() })?;
        }
        Ok(arrival.version_id())
    }
}
