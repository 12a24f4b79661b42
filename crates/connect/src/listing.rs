//! A target's reply, taken apart into its records and all that it says beside them.

use serde_json::Value;

use model::network_failure::{Failure, NetworkFailure};

use crate::network::Reply;
use crate::readback::Readback;
use crate::values::Values;

/// An empty one does not mean "none" by itself: see [`super::none_reply`].
pub struct Listing {
    pub status: u16,
    pub records: Vec<Value>,
    /// The reply's other values, each with its pointer.
    pub remarks: Vec<(String, Value)>,
    /// What was asked for, which a reply may repeat.
    pub asked: Values,
}

impl Listing {
    pub fn read(reply: &Reply, readback: &Readback, asked: &Values) -> Result<Self, Failure> {
        let body = reply.body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&reply.body);
        let (json, status) = (serde_json::from_slice::<Value>(body), reply.status);
        match (status, &json) {
            (200, _) => {}
            // A proxy's or a web server's own 404 is a page, and says nothing about records.
            (404, Ok(json)) if readback.not_found_is_404 => {
                let (remarks, asked) = (leaves(json), asked.clone());
                return Ok(Self { status, records: Vec::new(), remarks, asked });
            }
            _ => return Err(Failure::of_status(status)),
        }
        let mut json = json.map_err(|_| NetworkFailure::NotJson)?;
        let more = readback.more_pointer.as_ref().and_then(|pointer| json.pointer(pointer));
        let has_more = more.is_some_and(is_set) || has_next_link(reply);
        let records = match json.pointer_mut(&readback.records_pointer).map(Value::take) {
            Some(Value::Array(records)) => records,
            Some(record @ Value::Object(_)) => vec![record],
            _ => return Err(NetworkFailure::Shape.into()),
        };
        let total = reply.header("x-total-count").and_then(|total| total.parse::<usize>().ok());
        let is_partial = |name: &str, value: &Value| announces_more(name, value, records.len());
        if has_more || mentions(&json, &is_partial) || total > Some(records.len()) {
            return Err(NetworkFailure::Partial.into());
        }
        let mut remarks = leaves(&json);
        remarks.retain(|(pointer, _)| *pointer != readback.records_pointer);
        Ok(Self { status, records, remarks, asked: asked.clone() })
    }

    fn is_length(&self, (pointer, value): &(String, Value)) -> bool {
        let name = plain(pointer.rsplit('/').next().unwrap_or_default());
        (name.starts_with("total") || name == "count" || name == "odatacount")
            && text_of(value) == Some(self.records.len().to_string())
    }

    /// Whether it says nothing but the list, and perhaps how long that is.
    pub fn is_bare(&self) -> bool {
        self.status == 200 && self.remarks.iter().all(|remark| self.is_length(remark))
    }

    /// The same reply as it would be without its records.
    pub fn emptied(&self) -> Self {
        let emptied = |remark: &(String, Value)| match remark {
            _ if !self.is_length(remark) => remark.clone(),
            (pointer, Value::String(_)) => (pointer.clone(), "0".into()),
            (pointer, _) => (pointer.clone(), 0.into()),
        };
        let remarks = self.remarks.iter().map(emptied).collect();
        Self { status: self.status, records: Vec::new(), remarks, asked: self.asked.clone() }
    }

    /// Serves only to tell a person what is wrong with a reply that was not recognised.
    pub fn named_error(&self) -> Option<Failure> {
        let mut remarks = self.remarks.iter();
        (self.status == 200 && remarks.any(|(at, it)| plain(at).contains("error") && is_set(it)))
            .then(|| NetworkFailure::Status.into())
    }
}

/// Every value that holds no others, with its pointer.
pub fn leaves(value: &Value) -> Vec<(String, Value)> {
    let (mut leaves, mut ahead) = (Vec::new(), vec![(String::new(), value)]);
    while let Some((pointer, value)) = ahead.pop() {
        match value {
            Value::Object(fields) if !fields.is_empty() => {
                ahead.extend(fields.iter().map(|(name, field)| {
                    (format!("{pointer}/{}", name.replace('~', "~0").replace('/', "~1")), field)
                }));
            }
            Value::Array(items) if !items.is_empty() => {
                let items = items.iter().enumerate();
                ahead.extend(items.map(|(index, item)| (format!("{pointer}/{index}"), item)));
            }
            _ => leaves.push((pointer, value.clone())),
        }
    }
    leaves
}

pub fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

/// A text as it is, and anything else as JSON.
pub fn spelled(value: &Value) -> String {
    text_of(value).unwrap_or_else(|| value.to_string())
}

fn plain(name: &str) -> String {
    name.replace(|character: char| !character.is_alphabetic(), "").to_lowercase()
}

/// The test gets each name without case or marks. A false alarm only costs a case.
fn mentions(envelope: &Value, test: &dyn Fn(&str, &Value) -> bool) -> bool {
    let mut fields = envelope.as_object().into_iter().flatten();
    fields.any(|(name, value)| test(&plain(name), value) || mentions(value, test))
}

fn is_set(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => false,
        Value::Array(items) => !items.is_empty(),
        Value::Object(fields) => !fields.is_empty(),
        _ => !matches!(text_of(value).as_deref(), Some("" | "0")),
    }
}

fn has_any(name: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| name.contains(part))
}

fn announces_more(name: &str, value: &Value, records: usize) -> bool {
    let number = text_of(value).and_then(|text| text.parse::<usize>().ok());
    if has_any(
        name,
        &[
            "next",
            "more",
            "continuation",
            "cursor",
            "offset",
            "incomplete",
            "truncated",
            "timedout",
        ],
    ) {
        is_set(value)
    } else if has_any(name, &["pages", "pagecount"]) && !name.contains("size") {
        number > Some(1)
    } else {
        has_any(name, &["total", "count"])
            && !has_any(name, &["amount", "sum", "time", "account"])
            && number > Some(records)
    }
}

fn has_next_link(reply: &Reply) -> bool {
    let mut links = reply.headers.iter().filter(|(name, _)| name == "link");
    links.any(|(_, link)| link.replace(['"', ' '], "").contains("rel=next"))
}
