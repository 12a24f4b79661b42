//! Reading a request so that every refusal names its field, and comparing JSON by meaning.

use std::fmt::Write;

use serde_json::Value;

use super::decimal::Decimal;
use crate::language::Phrase;

/// serde carries a refusal as one string, so the two languages travel with this between them.
pub const BETWEEN_LANGUAGES: char = '\u{1f}';

pub fn refuse<E: serde::de::Error>(Phrase { de, en }: Phrase) -> E {
    E::custom(format!("{de}{BETWEEN_LANGUAGES}{en}"))
}

/// A spelling that is equal for two values exactly when they mean the same: key order and the way
/// a number is written do not count. Stored fingerprints depend on it, so it must never change.
pub fn meaning(value: &Value) -> String {
    let mut text = String::new();
    write_meaning(value, &mut text).expect("a string takes any write");
    text
}

fn write_meaning(value: &Value, text: &mut String) -> std::fmt::Result {
    match value {
        Value::Number(number) => match Decimal::parse(number.as_str()) {
            Some(Decimal { negative, digits, exponent }) => {
                write!(text, "{}0{digits}e{exponent}", if negative { "-" } else { "" })
            }
            None => write!(text, "{number}"),
        },
        Value::Array(items) => {
            text.push('[');
            for item in items {
                write_meaning(item, text)?;
                text.push(',');
            }
            text.write_char(']')
        }
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|(name, _)| *name);
            text.push('{');
            for (name, field) in fields {
                write!(text, "{}:{name}", name.len())?;
                write_meaning(field, text)?;
                text.push(',');
            }
            text.write_char('}')
        }
        Value::String(string) => write!(text, "\"{}:{string}", string.len()),
        Value::Bool(_) | Value::Null => write!(text, "{value}"),
    }
}

/// Makes a type a JSON string: read with its `FromStr`, written with its `Display`.
macro_rules! json_string {
    ($name:ident, $schema:tt) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err($crate::values::json::refuse)
            }
        }

        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}
pub(crate) use json_string;

#[cfg(test)]
mod tests {
    use super::meaning;

    #[test]
    fn json_is_compared_by_meaning() {
        for (first, second, same) in [
            (r#"{"a":1,"b":[119.0]}"#, r#"{"b":[119.00],"a":1}"#, true),
            ("1190", "1.19e3", true),
            ("-0.0", "0", true),
            ("9007199254740993", "9007199254740992", false),
            ("[1,2]", "[2,1]", false),
            ("1", r#""1""#, false),
            (r#"["a","b"]"#, r#"["a\",\"b"]"#, false),
        ] {
            let read = |json| meaning(&serde_json::from_str(json).unwrap());
            assert_eq!(read(first) == read(second), same, "{first} {second}");
        }
    }

    #[test]
    fn the_spelling_behind_stored_fingerprints_is_fixed() {
        let value = serde_json::from_str(r#"{"b":[-1.50,null,true],"a":"ü"}"#).unwrap();
        assert_eq!(meaning(&value), r#"{1:a"2:ü,1:b[-015e-1,null,true,],}"#);
    }
}
