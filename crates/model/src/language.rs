//! The two languages, and text that exists in both.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    De,
    En,
}

impl Language {
    /// Reads a locale such as `de_AT.UTF-8`. Anything that is not German gets English.
    pub fn of_locale(locale: &str) -> Self {
        if locale.to_ascii_lowercase().starts_with("de") { Self::De } else { Self::En }
    }

    pub fn spell_time(self, time: chrono::NaiveDateTime) -> String {
        time.format(self.pick("%d.%m.%Y %H:%M:%S", "%Y-%m-%d %H:%M:%S")).to_string()
    }

    pub fn pick<T>(self, german: T, english: T) -> T {
        match self {
            Self::De => german,
            Self::En => english,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, TS)]
pub struct Phrase {
    pub de: String,
    pub en: String,
}

impl Phrase {
    pub fn get(&self, language: Language) -> &str {
        language.pick(&self.de, &self.en)
    }
}

/// Formats a German and an English sentence from the variables in scope.
#[macro_export]
macro_rules! phrase {
    ($de:literal, $en:literal $(,)?) => {
        $crate::language::Phrase { de: format!($de), en: format!($en) }
    };
}
pub(crate) use phrase;

/// Declares an enum with its spelling in JSON and SQL, and its German and English label.
#[macro_export]
macro_rules! vocabulary {
    ($(#[$meta:meta])* $name:ident { $($variant:ident = $code:literal, $de:literal, $en:literal;)+ }) => {
        $(#[$meta])*
        #[derive(
            Clone, Copy, Debug, PartialEq, Eq, Hash,
            serde::Serialize, serde::Deserialize, schemars::JsonSchema, ts_rs::TS,
        )]
        pub enum $name { $(#[serde(rename = $code)] $variant,)+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)+];
            pub const CODES: &[&str] = &[$($code,)+];

            pub fn code(self) -> &'static str {
                match self { $(Self::$variant => $code,)+ }
            }

            pub fn label(self, language: $crate::language::Language) -> &'static str {
                match self { $(Self::$variant => language.pick($de, $en),)+ }
            }

            /// The German and the English label, for use in `phrase!`.
            pub fn labels(self) -> (&'static str, &'static str) {
                match self { $(Self::$variant => ($de, $en),)+ }
            }

            pub fn from_code(code: &str) -> Option<Self> {
                match code { $($code => Some(Self::$variant),)+ _ => None }
            }
        }

        $crate::stored_as_code!($name);
    };
}
pub(crate) use vocabulary;

#[cfg(feature = "sqlite")]
#[macro_export]
macro_rules! stored_as_code {
    ($name:ident) => {
        impl $crate::sqlite::ToSql for $name {
            fn to_sql(&self, slot: $crate::sqlite::Assign) -> $crate::sqlite::SqlResult<()> {
                self.code().to_sql(slot)
            }
        }

        impl $crate::sqlite::FromSql for $name {
            fn column_result(
                value: $crate::sqlite::ValueRef<'_>,
            ) -> $crate::sqlite::FromSqlResult<Self> {
                Self::from_code(value.as_str()?).ok_or($crate::sqlite::FromSqlError::InvalidType)
            }
        }
    };
}

#[cfg(not(feature = "sqlite"))]
#[macro_export]
macro_rules! stored_as_code {
    ($name:ident) => {};
}
