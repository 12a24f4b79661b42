//! Receives an upload's `multipart/form-data`. The files go to disk as they arrive.

use std::convert::Infallible;
use std::pin::pin;
use std::sync::mpsc::{self, TryRecvError};
use std::task::Poll;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::request::Parts;
use futures_util::{FutureExt, stream};
use http_body_util::BodyExt;
use tokio::task::block_in_place;

use formats::read::refusals;
use klaerliste_core::reading::upload::{Spool, Upload};
use model::values::printable;
use model::{Code, Error, Result, limits, phrase, requests};

use super::load::incomplete;

/// The part `request` is the JSON, and every other part a file. `admit` sees the JSON as soon as it is there.
pub async fn read(
    head: Parts,
    body: &mut Body,
    mut spool: Spool,
    admit: impl Fn(&[u8]) -> Result<()>,
) -> Result<(Vec<u8>, Vec<Upload>)> {
    check_total(body.size_hint().lower())?;
    let (mut feeder, fed) = Feeder::of(body);
    let mut form = Multipart::from_request(Request::from_parts(head, fed), &())
        .await
        .map_err(|_| no_form())?;
    let mut request = Vec::new();
    while let Some(mut part) = feeder.drive(form.next_field()).await? {
        if part.name() == Some("request") {
            request.clear();
            while let Some(chunk) = feeder.drive(part.chunk()).await? {
                request.extend_from_slice(&chunk);
                if request.len() > limits::REQUEST_BYTES {
                    return Err(requests::too_large());
                }
            }
            block_in_place(|| admit(&request))?;
        } else {
            spool.begin_file(&printable(part.file_name().unwrap_or("file")))?;
            while let Some(chunk) = feeder.drive(part.chunk()).await? {
                block_in_place(|| spool.append(&chunk))?;
            }
        }
    }
    Ok((request, spool.into_uploads()))
}

fn check_total(body_bytes: u64) -> Result<()> {
    refusals::check_size(body_bytes.saturating_sub(limits::FORM_OVERHEAD_BYTES))
}

fn no_form() -> Error {
    let message = phrase!(
        "Erwartet wird multipart/form-data mit den Teilen request und file.",
        "Expected multipart/form-data with the parts request and file."
    );
    Error::new(Code::Unreadable, message)
}

/// The parser keeps in memory all that it can get, whether it needs it yet or not, and looks for the end
/// of a part's headers without limit. So it gets the body a piece at a time, and only when it is stuck.
struct Feeder<'a> {
    body: &'a mut Body,
    /// None once the body has ended.
    parser: Option<mpsc::Sender<Bytes>>,
    total: u64,
}

impl<'a> Feeder<'a> {
    /// Also returns the body that the parser is to read.
    fn of(body: &'a mut Body) -> (Self, Body) {
        let (parser, pieces) = mpsc::channel();
        let fed = stream::poll_fn(move |_| match pieces.try_recv() {
            Ok(piece) => Poll::Ready(Some(Ok::<Bytes, Infallible>(piece))),
            Err(TryRecvError::Empty) => Poll::Pending,
            Err(TryRecvError::Disconnected) => Poll::Ready(None),
        });
        (Self { body, parser: Some(parser), total: 0 }, Body::from_stream(fed))
    }

    /// Feeds the parser until it has done this step.
    async fn drive<T>(
        &mut self,
        step: impl Future<Output = std::result::Result<T, MultipartError>>,
    ) -> Result<T> {
        let (mut step, start) = (pin!(step), self.total);
        loop {
            if let Some(result) = step.as_mut().now_or_never() {
                return result.map_err(|_| incomplete());
            }
            if self.total - start > limits::REQUEST_BYTES as u64 {
                return Err(no_form());
            }
            let parser = self.parser.take().ok_or_else(incomplete)?;
            if let Some(piece) = next_piece(self.body).await? {
                self.total += piece.len() as u64;
                check_total(self.total)?;
                parser.send(piece).map_err(Error::internal)?;
                self.parser = Some(parser);
            }
        }
    }
}

async fn next_piece(body: &mut Body) -> Result<Option<Bytes>> {
    let patience = Duration::from_secs(limits::BODY_WAIT_SECONDS);
    let frame = tokio::time::timeout(patience, body.frame()).await.map_err(|_| incomplete())?;
    let frame = frame.transpose().map_err(|_| incomplete())?;
    Ok(frame.map(|frame| frame.into_data().unwrap_or_default()))
}

/// Reads on and drops the rest of a refused upload, while the refusal is already on its way. A browser
/// looks at the answer only once it has sent everything.
pub async fn discard(mut body: Body, mut most_bytes: u64) {
    while most_bytes > 0
        && let Ok(Some(piece)) = next_piece(&mut body).await
    {
        most_bytes = most_bytes.saturating_sub(piece.len() as u64);
    }
}
