//! Descriptions of the command table for other languages: OpenAPI and TypeScript.

mod openapi;
mod typescript;

pub use openapi::openapi;
pub use typescript::typescript;
