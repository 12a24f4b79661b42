//! What every subcommand works with.

use std::io::{IsTerminal, Read};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::Value;

use klaerliste_core::Commands;
use model::language::Language;
use model::{Result, limits};

use super::output;
use crate::backend::Backend;

pub fn one_of<T: Clone + Send + Sync + 'static>(
    codes: &'static [&'static str],
    read: fn(&str) -> Option<T>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(codes).try_map(move |code| read(&code).ok_or("unknown value"))
}

pub fn languages() -> impl TypedValueParser<Value = Language> {
    one_of(&["de", "en"], |code| Some(Language::of_locale(code)))
}

pub struct Session {
    pub backend: Backend,
    pub folder: PathBuf,
    pub language: Language,
}

impl Session {
    pub fn call(&self, name: &str, json: String) -> Result<()> {
        let mut body = json.into_bytes();
        if body == b"-" {
            body.clear();
            std::io::stdin().take(limits::REQUEST_BYTES as u64 + 1).read_to_end(&mut body)?;
        }
        let answer = self.backend.call(name, &body)?;
        if !std::io::stdout().is_terminal() {
            return output::line(&answer);
        }
        format!("{:#}", serde_json::from_str::<Value>(&answer)?).lines().try_for_each(output::line)
    }
}
