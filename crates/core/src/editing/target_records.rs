//! Records that only the target holds. Each becomes an operation that has already succeeded, so that
//! a case can show it and the gate can match against it.

use model::facts::Facts;
use model::policy::Policy;
use model::rows::{FOUND_KIND, Id, Version};
use model::rules::observations::observe;
use model::rules::readback;
use model::values::Name;
use model::{Basis, Content, EventType, Presence, Result, State};
use store::Write;

use super::after_success::LogChange;
use super::edit::Edit;
use super::intake::{Arrival, Incoming, NewTrigger};

pub struct TargetRecord<'r> {
    pub tenant: &'r str,
    pub key: String,
    pub target: Option<&'r str>,
    pub source: Name,
    pub content: &'r Content,
}

impl TargetRecord<'_> {
    /// Makes this content the record's. The caller logs it.
    pub fn receive<'w, 'a>(&self, write: &'w mut Write<'a>) -> Result<(Edit<'w, 'a>, Arrival)> {
        let incoming = Incoming {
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
        let known = write.operation_of_key(self.tenant, &self.key)?;
        let (mut edit, arrival) =
            incoming.receive(write, known, State::Succeeded, self.content.is_empty())?;
        if edit.state.current() != arrival.version_id() {
            edit.state.operation.version_id = arrival.version_id();
            readback::presume_success(&mut edit.state, arrival.version_id());
        }
        Ok((edit, arrival))
    }

    /// Returns the id of the record's version.
    pub fn record(
        &self,
        write: &mut Write<'_>,
        basis: Basis,
        target_id: Option<String>,
    ) -> Result<Id<Version>> {
        let (mut edit, arrival) = self.receive(write)?;
        if matches!(arrival, Arrival::NewOperation(_)) {
            let moment = edit.moment();
            observe(&mut edit.state, moment, basis, Presence::Present, target_id.clone());
        }
        if edit.has_changed() {
            edit.log(EventType::OperationRecorded, Facts { target_id, ..Facts::default() })?;
        }
        Ok(arrival.version_id())
    }
}
