//! The same page that the window shows, for a browser.

use axum::http::{Method, Uri, header};
use axum::response::{IntoResponse, Response};

use model::{Code, Error, phrase};

use super::answers;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Empty where the program was built without the page.
#[derive(rust_embed::Embed)]
#[folder = "../../ui/dist"]
#[allow_missing = true]
struct Built;

pub async fn serve(method: Method, uri: Uri) -> Response {
    let path = Some(&uri.path()[1.min(uri.path().len())..])
        .filter(|path| !path.is_empty())
        .unwrap_or("index.html");
    let is_built =
        matches!(method, Method::GET | Method::HEAD) && Built::iter().any(|name| name == path);
    let Some(file) = is_built.then(|| Built::get(path)).flatten() else {
        let message = match path {
            "index.html" if method == Method::GET => phrase!(
                "Dieses Programm wurde ohne Oberfläche gebaut. Bitte bauen Sie es mit scripts/build.",
                "This program was built without its page. Please build it with scripts/build."
            ),
            _ => phrase!("Befehle liegen unter POST /v1/NAME.", "Commands are at POST /v1/NAME."),
        };
        return answers::problem(&Error::new(Code::NotFound, message));
    };
    let headers = [
        (header::CONTENT_TYPE, file.metadata.mimetype()),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::REFERRER_POLICY, "no-referrer"),
    ];
    (headers, file.data.clone()).into_response()
}
