//! What an erasure may leave in the place of a sealed text.

use serde_json::Value;

use model::content::ERASED;

use crate::event::Sealed;

/// An erasure removes. It must not serve to put other words in a text's place.
pub fn is_what_erasure_leaves(kind: Sealed, body: &[u8]) -> bool {
    let body = String::from_utf8_lossy(body);
    match kind {
        Sealed::Document | Sealed::Evidence | Sealed::Settings => body.contains(ERASED),
        _ => body == whole_of(kind),
    }
}

/// What stands for a text of this kind of which nothing is left.
pub fn whole_of(kind: Sealed) -> String {
    if kind == Sealed::Payload { Value::from(ERASED).to_string() } else { ERASED.to_owned() }
}
