//! Values that are checked once, when they are read, and trusted afterwards.

mod clock;
mod decimal;
pub mod json;
mod money;
mod text;
mod time;

pub use clock::{Clock, ManualClock};
pub use money::{Amount, Currency, Money, Sums};
pub use text::{Key, Name, Note, fold, printable};
pub use time::{Date, Time};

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
