//! Commands with files: uploads as `multipart/form-data`, downloads as the answer's body.

use std::io::{BufWriter, Seek};
use std::sync::Arc;

use axum::body::Body;
use axum::extract::Request;
use axum::http::header;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio_util::io::ReaderStream;

use klaerliste_core::Engine;
use klaerliste_core::api::Command;
use klaerliste_core::reading::upload::{Spool, UploadKind};
use model::access::Actor;
use model::{Code, Error, Result, limits};

use super::answers::{blocking, caller, json_response};
use super::{form, load};

pub const ANSWER_HEADER: &str = "klaerliste-answer";

/// Each transfer takes room on disk, so only a few run at once. Downloads have their own turns, so that a slow upload holds up none.
static TURNS: [Semaphore; 2] = [const { Semaphore::const_new(limits::CONCURRENT_TRANSFERS) }; 2];

pub async fn run(
    engine: Arc<Engine>,
    transfer: &'static Command,
    request: Request,
) -> Result<Response> {
    let (head, mut body) = request.into_parts();
    let Some(kind) = transfer.takes() else { return download(engine, transfer, head, body).await };
    let answer = upload(engine, transfer, kind, head, &mut body).await;
    if let Err(error) = &answer {
        let most_bytes = match error.code {
            Code::Unauthenticated => limits::DRAINED_BYTES as u64,
            _ => limits::DRAINED_UPLOAD_BYTES,
        };
        tokio::spawn(form::discard(body, most_bytes));
    }
    answer
}

/// Checks who is asking before any of the body is read, and waits for a turn.
async fn admit(
    engine: &Arc<Engine>,
    transfer: &Command,
    head: &Parts,
) -> Result<(Actor, SemaphorePermit<'static>)> {
    let (headers, engine) = (head.headers.clone(), engine.clone());
    let actor = blocking(move || caller(&engine, &headers)).await?;
    actor.scope(transfer.permission)?;
    let _place = load::place()?;
    let turn =
        TURNS[usize::from(transfer.gives_file())].acquire().await.map_err(Error::internal)?;
    Ok((actor, turn))
}

fn task(head: &Parts) -> String {
    head.uri.query().and_then(|query| query.strip_prefix("task=")).unwrap_or_default().to_owned()
}

async fn upload(
    engine: Arc<Engine>,
    transfer: &'static Command,
    kind: UploadKind,
    head: Parts,
    body: &mut Body,
) -> Result<Response> {
    let ((actor, turn), task) = (admit(&engine, transfer, &head).await?, task(&head));
    let spool = Spool::new(engine.folder(), kind)?;
    let (request, uploads) =
        form::read(head, body, spool, |request| engine.admit_files(&actor, transfer, request))
            .await?;
    let work = move || {
        let _turn = turn;
        engine.transfer(&actor, transfer, (&request, &task), uploads, &mut std::io::sink())
    };
    blocking(work).await.map(json_response)
}

async fn download(
    engine: Arc<Engine>,
    transfer: &'static Command,
    head: Parts,
    body: Body,
) -> Result<Response> {
    let ((actor, turn), task) = (admit(&engine, transfer, &head).await?, task(&head));
    let request = load::read_body(body).await?.bytes;
    let work = move || {
        let _turn = turn;
        // Made whole first, so that a failure is a problem and never a short file.
        let mut out = BufWriter::new(tempfile::tempfile_in(engine.folder())?);
        let answer = engine.transfer(&actor, transfer, (&request, &task), Vec::new(), &mut out)?;
        let mut file = out.into_inner().map_err(|error| error.into_error())?;
        let size = file.stream_position()?.to_string();
        file.rewind()?;
        let headers = [
            (header::CONTENT_TYPE.as_str(), "application/octet-stream"),
            (header::CONTENT_DISPOSITION.as_str(), "attachment"),
            (header::CONTENT_LENGTH.as_str(), &size),
            (ANSWER_HEADER, &answer),
        ];
        Ok((headers, Body::from_stream(ReaderStream::new(tokio::fs::File::from_std(file))))
            .into_response())
    };
    blocking(work).await
}
