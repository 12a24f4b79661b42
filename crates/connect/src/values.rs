//! The values that go into a lookup, as a target may spell them.

use std::collections::BTreeMap;

/// What is filled in for each placeholder of the URL.
pub type Values = BTreeMap<String, String>;

/// The text as it is, and HTML-encoded in the ways that frameworks do it.
pub fn html_spellings(text: &str) -> [String; 5] {
    let encoded = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let quoted = |apostrophe| encoded.replace('"', "&quot;").replace('\'', apostrophe);
    [text.to_owned(), encoded.clone(), quoted("&#39;"), quoted("&#039;"), quoted("&#x27;")]
}
