//! The requests with which a target is asked for a record.

use std::time::Duration;

use model::network_failure::{Failure, NetworkFailure};
use model::values::Time;
use model::{Field, Result, hashes, limits};

use crate::listing::{Listing, text_of};
use crate::network::{Network, Request};
use crate::readback::Readback;
use crate::record::Wanted;
use crate::values::{Values, html_spellings};
use crate::{address, webhook};

/// So many random digits make a key that no record has.
const MADE_UP_DIGITS: usize = 9;

/// It holds secrets, and so has no `Debug`.
pub struct Lookup {
    pub template: String,
    pub auth: Option<(String, String)>,
}

pub struct Unanswered {
    pub failure: Failure,
    pub retry_after_seconds: Option<i64>,
}

impl From<NetworkFailure> for Unanswered {
    fn from(trouble: NetworkFailure) -> Self {
        Self { failure: trouble.into(), retry_after_seconds: None }
    }
}

impl Lookup {
    /// None if the operation lacks one.
    pub fn values_of(&self, wanted: &Wanted) -> Option<Values> {
        let value_of = |name: &str| match name {
            "key" => Some(wanted.key.clone()),
            _ => name.parse::<Field>().ok()?.value_in(&wanted.content).as_ref().and_then(text_of),
        };
        let names = address::placeholders(&self.template).into_iter();
        names.map(|name| Some((name.to_owned(), value_of(name)?))).collect()
    }

    /// The values of a record that cannot exist. Only what names the record is made up: an unknown
    /// company or supplier might get an error, which must not be taken for "none".
    pub fn made_up_like(&self, real: &Values) -> Result<Values> {
        let all = address::placeholders(&self.template);
        let names_record =
            |name: &&str| matches!(*name, "key" | "reference" | "document.reference");
        let mut names: Vec<_> = all.iter().copied().filter(names_record).collect();
        if names.is_empty() {
            names.extend(all.iter().rfind(|name| name.starts_with("payload.")).or(all.last()));
        }
        let mut values = real.clone();
        for (_, value) in values.iter_mut().filter(|(name, _)| names.contains(&name.as_str())) {
            *value = with_random_digits(value)?;
        }
        Ok(values)
    }

    pub fn send(
        &self,
        network: Option<&dyn Network>,
        readback: &Readback,
        values: &Values,
        now: Time,
    ) -> std::result::Result<Listing, Unanswered> {
        let url = address::fill(&self.template, |name| values.get(name).cloned());
        let accept = ("accept".to_owned(), "application/json".to_owned());
        let fresh = ("cache-control".to_owned(), "no-cache".to_owned());
        let request = Request {
            url: url.ok_or(NetworkFailure::Incomplete)?,
            headers: [accept, fresh].into_iter().chain(self.auth.clone()).collect(),
            body: None,
            timeout: Duration::from_secs(limits::LOOKUP_SECONDS),
            reply_bytes: Some(limits::LOOKUP_BYTES),
        };
        let reply = network.ok_or(NetworkFailure::Unreachable)?.send(&request)?;
        let retry_after_seconds = webhook::retry_after_seconds(&reply, now);
        let failure = match Listing::read(&reply, readback, values) {
            // "Come back later" is not "there is none".
            Ok(listing) if listing.records.is_empty() && retry_after_seconds.is_some() => {
                NetworkFailure::Paused.into()
            }
            Ok(listing) => return Ok(listing),
            Err(failure) => failure,
        };
        Err(Unanswered { failure, retry_after_seconds })
    }
}

/// A long number keeps its form, since a target may refuse any other.
fn with_random_digits(value: &str) -> Result<String> {
    let mut digits = hashes::random::<32>()?.into_iter().cycle();
    let mut digit = || char::from(b'1' + digits.next().unwrap_or_default() % 9);
    if value.bytes().filter(u8::is_ascii_digit).count() >= MADE_UP_DIGITS {
        return Ok(value
            .chars()
            .map(|it| if it.is_ascii_digit() { digit() } else { it })
            .collect());
    }
    Ok(value.chars().chain(std::iter::repeat_with(digit).take(MADE_UP_DIGITS)).collect())
}

/// The values as they are, and then as some targets store or need them: trimmed, HTML-encoded, or
/// with the backslashes doubled that a search pattern would swallow.
pub fn spellings(values: &Values) -> Vec<Values> {
    let changes: [fn(&str) -> String; 3] =
        [str::to_owned, |value| value.trim().to_owned(), |value| value.replace('\\', r"\\")];
    let mut spellings = Vec::new();
    for change in changes {
        for way in 0..html_spellings("").len() {
            let spell = |(name, value): (&String, &String)| {
                (name.clone(), html_spellings(&change(value))[way].clone())
            };
            let spelling = values.iter().map(spell).collect();
            if !spellings.contains(&spelling) {
                spellings.push(spelling);
            }
        }
    }
    spellings
}
