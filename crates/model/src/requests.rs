//! Reading a request, and the checks that many requests share.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::error::{Code, Error, Result};
use crate::language::{Phrase, phrase};
use crate::limits;
use crate::values::json::BETWEEN_LANGUAGES;

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

pub fn page_size(limit: Option<u32>) -> Result<u32> {
    let most = limits::PAGE_ROWS;
    match limit.unwrap_or(limits::DEFAULT_PAGE_ROWS) {
        size if (1..=most).contains(&size) => Ok(size),
        _ => Err(out_of_range("limit", most.into())),
    }
}

fn out_of_range(field: &str, most: i64) -> Error {
    Error::invalid(field, phrase!("muss zwischen 1 und {most} liegen", "must be from 1 to {most}"))
}

pub fn within(value: i64, field: &str, most: i64) -> Result<i64> {
    if (1..=most).contains(&value) { Ok(value) } else { Err(out_of_range(field, most)) }
}

/// For a typed request that is made of what a person has entered.
pub fn field<T: FromStr<Err = Phrase>>(name: &str, text: &str) -> Result<T> {
    text.parse().map_err(|fault| Error::invalid(name, fault))
}

pub fn optional_field<T: FromStr<Err = Phrase>>(
    name: &str,
    text: &Option<String>,
) -> Result<Option<T>> {
    text.as_deref().map(|text| field(name, text)).transpose()
}

pub fn fields<T: FromStr<Err = Phrase>>(name: &str, texts: &[String]) -> Result<Vec<T>> {
    texts.iter().enumerate().map(|(index, text)| field(&format!("{name}[{index}]"), text)).collect()
}

pub fn foreign_cursor() -> Error {
    let fault = phrase!("stammt nicht aus dieser Liste", "does not come from this list");
    Error::invalid("cursor", fault)
}

pub fn too_large() -> Error {
    let most = limits::REQUEST_BYTES;
    let message = phrase!(
        "Die Anfrage ist größer als 1 MiB ({most} Bytes).",
        "The request body is larger than 1 MiB ({most} bytes).",
    );
    Error::new(Code::TooLarge, message)
}

pub fn read_request<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    if body.len() > limits::REQUEST_BYTES {
        return Err(too_large());
    }
    // PowerShell and Notepad put a byte order mark in front.
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    let body = if body.trim_ascii().is_empty() { b"{}" } else { body };
    if !body.trim_ascii_start().starts_with(b"{") {
        return Err(unreadable("expected an object in braces"));
    }
    check_depth(body)?;
    let mut reader = serde_json::Deserializer::from_slice(body);
    let request = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        // Broken JSON is the more basic fault, even where a bad field comes before it.
        match serde_json::from_slice::<Value>(body) {
            Ok(_) => explain(&error),
            Err(syntax) if error.path().iter().next().is_none() => unreadable(syntax),
            Err(syntax) => unreadable(syntax).at(error.path().to_string()),
        }
    })?;
    reader.end().map_err(unreadable)?;
    Ok(request)
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    let message = phrase!(
        "Die Anfrage ist kein gültiges JSON: {cause}",
        "The request is not valid JSON: {cause}"
    );
    Error::new(Code::Unreadable, message)
}

fn explain(error: &serde_path_to_error::Error<serde_json::Error>) -> Error {
    let path = error.path().to_string();
    let text = error.inner().to_string();
    let text = text.rsplit_once(" at line ").map_or(text.as_str(), |(text, _)| text);
    let child = |name: &str| {
        let name = name.trim_matches('`');
        if path == "." { name.to_owned() } else { format!("{path}.{name}") }
    };
    let expected = text.rsplit_once(", expected ").map_or("", |(_, expected)| expected);
    let choices = expected.trim_start_matches("one of ").replace(" or ", ", ").replace('`', "");
    if let Some(name) = text.strip_prefix("missing field ") {
        Error::invalid(child(name), phrase!("fehlt", "is required"))
    } else if let Some(name) = text.strip_prefix("duplicate field ") {
        Error::invalid(child(name), phrase!("ist doppelt angegeben", "is given twice"))
    } else if text.starts_with("unknown field ") {
        let fault = phrase!(
            "unbekanntes Feld; bekannt sind: {choices}",
            "unknown field; known are: {choices}"
        );
        Error::invalid(path, fault)
    } else if text.starts_with("unknown variant ") {
        let fault = phrase!(
            "unbekannter Wert; erlaubt sind: {choices}",
            "unknown value; allowed are: {choices}"
        );
        Error::invalid(path, fault)
    } else if let Some((de, en)) = text.split_once(BETWEEN_LANGUAGES) {
        Error::invalid(path, phrase!("{de}", "{en}"))
    } else {
        let (de, en) = match expected {
            "a string" | "" => ("einen Text", "a string"),
            "a sequence" => ("eine Liste", "a list"),
            "a boolean" => ("true oder false", "true or false"),
            "u16" | "u32" | "i64" => {
                ("eine ganze Zahl im erlaubten Bereich", "a whole number in range")
            }
            _ if expected.starts_with("struct") => ("ein Objekt", "an object"),
            _ => (expected, expected),
        };
        Error::invalid(path, phrase!("erwartet {de}", "expected {en}"))
    }
}

/// Runs before the parser, which would recurse, and remembers the top-level field that it is in.
fn check_depth(body: &[u8]) -> Result<()> {
    let (mut depth, mut field, mut string_start, mut escaped) = (0_usize, &body[..0], None, false);
    for (index, &byte) in body.iter().enumerate() {
        match (string_start, byte) {
            (Some(_), _) if escaped => escaped = false,
            (Some(_), b'\\') => escaped = true,
            (Some(start), b'"') => {
                string_start = None;
                if depth == 1 {
                    field = &body[start..index];
                }
            }
            (None, b'"') => string_start = Some(index + 1),
            (None, b'{' | b'[') => depth += 1,
            (None, b'}' | b']') => depth = depth.saturating_sub(1),
            _ => {}
        }
        let most = limits::REQUEST_DEPTH;
        if depth > most {
            let fault = phrase!(
                "ist tiefer als {most} Ebenen verschachtelt",
                "is nested deeper than {most} levels",
            );
            return Err(Error::invalid(String::from_utf8_lossy(field), fault));
        }
    }
    Ok(())
}
