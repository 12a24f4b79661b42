//! A signed message about nothing, which shows whether a webhook is reached and accepts it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use connect::webhook;
use model::network_failure::{Failure, NetworkFailure};
use model::values::Name;
use model::{Error, Mode, Result, hashes, phrase};
use store::Read;

use crate::runtime::Stages;
use crate::settings::receivers;

#[derive(Debug, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct TestReceiver {
    pub tenant: Option<Name>,
    pub name: Name,
}

#[derive(Debug, Serialize, JsonSchema, TS)]
pub struct TestedReceiver {
    /// Null if it has accepted the message.
    pub failure: Option<Failure>,
}

fn message(read: &Read<'_>, request: &TestReceiver) -> Result<Option<connect::Request>> {
    let receiver = receivers::named(read, request.tenant.as_ref(), &request.name)?;
    if receiver.mode != Mode::Webhook {
        let fault = phrase!(
            "nur ein Webhook hat eine feste Adresse, die sich testen lässt",
            "only a webhook has a fixed address that can be tested"
        );
        return Err(Error::invalid("name", fault));
    }
    let id = format!("test_{}", hex::encode(hashes::random::<12>()?));
    let body = json!({
        "id": id, "type": "receiver.test", "timestamp": read.now, "data": {"tenant": receiver.tenant},
    });
    let access = receivers::access(read, &receiver)?;
    access
        .map(|(url, secret)| webhook::request(url, &secret, &id, body.to_string(), read.now))
        .transpose()
}

pub fn test(stages: &Stages<'_>, request: TestReceiver) -> Result<TestedReceiver> {
    let message = stages.read(|read| message(read, &request))?;
    let reply = message
        .ok_or(NetworkFailure::SecretMissing)
        .and_then(|it| stages.runtime.network().ok_or(NetworkFailure::Unreachable)?.send(&it));
    let failure = reply.map_or_else(|it| Some(it.into()), |it| webhook::failure(&it));
    Ok(TestedReceiver { failure })
}
