//! Bounds on what the server takes on at once. Past them it refuses, and never queues.

use std::time::Duration;

use axum::body::Body;
use http_body_util::BodyExt;
use tokio::sync::{Semaphore, SemaphorePermit};

use model::{Code, Error, Result, limits, phrase, requests};

static REQUESTS: Semaphore = Semaphore::const_new(limits::CONCURRENT_REQUESTS);

static BYTES: Semaphore = Semaphore::const_new(limits::CONCURRENT_REQUEST_BYTES);

/// A request's body, which counts against the bound until it is dropped.
pub struct Received {
    pub bytes: Vec<u8>,
    _held: SemaphorePermit<'static>,
}

pub fn place() -> Result<SemaphorePermit<'static>> {
    REQUESTS.try_acquire().map_err(|_| Error::overloaded())
}

/// A body that is refused is read on for a while and dropped: many clients see the answer only once
/// they have sent everything.
pub async fn read_body(mut body: Body) -> Result<Received> {
    let take = |bytes: usize| BYTES.try_acquire_many(bytes as u32).map_err(|_| Error::overloaded());
    let read = async {
        let (mut received, mut size) =
            (take(0).map(|_held| Received { bytes: Vec::new(), _held }), 0);
        while size <= limits::DRAINED_BYTES
            && let Some(frame) = body.frame().await
        {
            let data = frame.ok()?.into_data().unwrap_or_default();
            size += data.len();
            received =
                if size > limits::REQUEST_BYTES { Err(requests::too_large()) } else { received };
            received = received.and_then(|mut received| {
                received._held.merge(take(data.len())?);
                received.bytes.extend_from_slice(&data);
                Ok(received)
            });
        }
        Some(received)
    };
    let patience = Duration::from_secs(limits::BODY_WAIT_SECONDS);
    tokio::time::timeout(patience, read).await.ok().flatten().unwrap_or_else(|| Err(incomplete()))
}

pub fn incomplete() -> Error {
    Error::new(
        Code::Unreadable,
        phrase!("Die Anfrage kam nicht vollständig an.", "The request did not arrive whole."),
    )
}
