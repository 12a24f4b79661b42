//! The HTTP interface: `POST /v1/NAME` for each command, and the guards in front of it.

mod answers;
pub mod client_address;
mod form;
mod load;
mod page;
mod transfer;

use std::net::IpAddr;
use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};

use klaerliste_core::Engine;
use klaerliste_core::api::{commands, describe};
use model::access::{Actor, Permission};
use model::{Code, Error, phrase};

use answers::{blocking, caller, json_response, problem};

pub use transfer::ANSWER_HEADER;

pub struct Guard {
    /// Plain HTTP, for this computer alone.
    pub is_local: bool,
    pub origin: Option<String>,
}

pub fn router(engine: Arc<Engine>, guard: Guard) -> Router {
    static OPENAPI: LazyLock<String> = LazyLock::new(|| describe::openapi().to_string());
    Router::new()
        .route("/healthz", get(health))
        .route(
            "/openapi.json",
            get(|| async { ([(header::CONTENT_TYPE, "application/json")], OPENAPI.as_str()) }),
        )
        .route("/v1/{name}", post(command))
        .fallback(page::serve)
        .method_not_allowed_fallback(|| async {
            let message = phrase!(
                "Befehle brauchen POST, alles andere GET.",
                "Commands take POST, and everything else GET.",
            );
            problem(&Error::new(Code::WrongMethod, message))
        })
        .layer(DefaultBodyLimit::disable())
        .layer(from_fn_with_state(Arc::new(guard), admit))
        .with_state(engine)
}

async fn health(State(engine): State<Arc<Engine>>) -> Response {
    match blocking(move || engine.health()).await {
        Ok(()) => "ok\n".into_response(),
        Err(error) => (StatusCode::SERVICE_UNAVAILABLE, problem(&error)).into_response(),
    }
}

async fn command(State(engine): State<Arc<Engine>>, request: Request) -> Response {
    let name = request.uri().path().trim_start_matches("/v1/").to_owned();
    if let Some(command) = commands::with_files(&name) {
        return transfer::run(engine, command, request)
            .await
            .unwrap_or_else(|error| problem(&error));
    }
    let (parts, body) = request.into_parts();
    let body = load::read_body(body).await;
    let answer = blocking(move || {
        let signs_in = commands::named(&name).is_ok_and(|it| it.permission == Permission::SignIn);
        let actor = if signs_in {
            Actor::stranger_at(parts.extensions.get().copied())
        } else {
            caller(&engine, &parts.headers)?
        };
        engine.call(&actor, &name, &body?.bytes)
    });
    answer.await.map_or_else(|error| problem(&error), json_response)
}

/// A web page can make a browser call loopback, directly or under a name that it points there.
async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    let own = format!("{}://{host}", if guard.is_local { "http" } else { "https" });
    let is_foreign = |origin: &str| origin != own && Some(origin) != guard.origin.as_deref();
    let mut response = if guard.is_local && !is_loopback(host) {
        let message = phrase!(
            "Der Host-Header muss localhost oder eine Loopback-Adresse nennen.",
            "The Host header must name localhost or a loopback address.",
        );
        problem(&Error::new(Code::Forbidden, message).at("Host"))
    } else if text(header::ORIGIN).is_some_and(is_foreign) {
        let message = phrase!(
            "Anfragen von fremden Webseiten (Origin) werden abgelehnt.",
            "Requests from other web pages (Origin) are refused.",
        );
        problem(&Error::new(Code::Forbidden, message).at("Origin"))
    } else {
        next.run(request).await
    };
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

pub fn is_loopback(host: &str) -> bool {
    !host.contains('@')
        && host.parse::<Authority>().is_ok_and(|authority| {
            let name = authority.host().trim_matches(['[', ']']);
            name.eq_ignore_ascii_case("localhost")
                || name.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
        })
}
