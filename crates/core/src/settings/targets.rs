//! What is known of a target.

use connect::none_reply::NoneReply;
use connect::target::Settings;
use model::facts::Facts;
use model::operation_state::OperationState;
use model::rows::{Operation, Target};
use model::values::Time;
use model::{Code, Error, EventType, Result, phrase};
use store::{Read, Topic, Write, contents, setup};
use tlog::event::Sealed;

pub fn described(
    read: &Read<'_>,
    tenant: &str,
    name: Option<&str>,
) -> Result<Option<(Target, Settings)>> {
    let target = name.map(|name| setup::target(read.db, tenant, name)).transpose()?.flatten();
    let Some(target) = target.filter(|target| target.removed_at.is_none()) else { return Ok(None) };
    Ok(contents::optional_json(read.db, Some(target.settings))?.map(|settings| (target, settings)))
}

pub fn settings(read: &Read<'_>, of: &Operation) -> Result<Option<Settings>> {
    Ok(described(read, &of.tenant, of.target.as_deref())?.map(|(_, settings)| settings))
}

/// When the target forgets the idempotency key of the first attempt that may have had an effect.
pub fn forgets_key_at(read: &Read<'_>, state: &OperationState) -> Result<Option<Time>> {
    let first = state
        .attempts_of(state.subject().max(state.current()))
        .find(|attempt| !attempt.had_no_effect());
    let Some(sent_at) = first.and_then(|attempt| attempt.started_at) else { return Ok(None) };
    let seconds = settings(read, &state.operation)?.and_then(|it| it.idempotency_seconds);
    Ok(seconds.map(|seconds| sent_at.plus_seconds(seconds.into())))
}

/// Keeps what was learned of the target, unless it has been described anew in the meantime.
pub fn keep_none_reply(
    write: &mut Write<'_>,
    asked: &Target,
    none_reply: &NoneReply,
) -> Result<()> {
    let Some((target, mut settings)) = described(write, &asked.tenant, Some(&asked.name))? else {
        return Ok(());
    };
    if target.settings != asked.settings || settings.none_reply.as_ref() == Some(none_reply) {
        return Ok(());
    }
    write.require_unaltered(target.settings)?;
    settings.none_reply = Some(none_reply.clone());
    let settings = write.seal(Sealed::Settings, &serde_json::to_string(&settings)?)?;
    let target = write.insert(Target { settings, ..target })?;
    log(write, EventType::TargetProved, &target.tenant, &target.name)
}

pub fn not_described(name: &str) -> Error {
    let message = phrase!(
        "Das Zielsystem „{name}“ ist nicht beschrieben.",
        "The target “{name}” is not described."
    );
    Error::new(Code::NotFound, message).at("name")
}

pub fn log(write: &mut Write<'_>, kind: EventType, tenant: &str, name: &str) -> Result<()> {
    write.log(
        kind,
        Topic::of_tenant(tenant),
        Facts { name: Some(name.to_owned()), ..Facts::default() },
    )
}
