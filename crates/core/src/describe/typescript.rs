//! The UI's `generated.ts`: every command's types, and the labels of the vocabularies.

use std::collections::BTreeMap;

use serde_json::json;
use ts_rs::{Config, TS, TypeVisitor};

use crate::commands::COMMANDS;
use crate::commands::log::Exception;
use crate::commands::queue::Sort;
use crate::erasure::Erasable;
use crate::export::{Export, ExportFormat, Exported};
use crate::import::read::mapping::{Column, DateOrder, DecimalMark, RepeatedRows};
use crate::import::read::pdf::form::PaperKind;
use crate::import::read::{FileFormat, PassedOver};
use crate::import::{ImportOptions, ImportReport, Phase};
use crate::language::Language;
use crate::matching::{Confidence, Ground, Sensitivity};
use crate::model::entry::{Detail, Mark, Nature};
use crate::model::team::{Region, Weekday};
use crate::model::*;
use crate::outside::Trouble;
use crate::outside::target::Scheme;
use crate::reconcile::{ReconcileOptions, Reconciliation};
use crate::views::Relation;
use crate::{Code, Problem, limits};

pub(crate) struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl Declarations {
    pub(super) fn add<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only types that derive `TS` have a declaration.
        if T::output_path().is_some() && !self.by_name.contains_key(&T::ident(&self.config)) {
            let declaration =
                format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.by_name.insert(T::ident(&self.config), declaration);
            T::visit_dependencies(self);
        }
    }
}

/// As text, since a JSON map would sort the words, and weekdays have an order of their own.
macro_rules! labels {
    ($language:expr, $($vocabulary:ident),+) => {
        [$({
            let words = $vocabulary::ALL.iter().map(|word| format!("      {}: {},\n", json!(word.code()), json!(word.label($language))));
            format!("    {}: {{\n{}    }},\n", stringify!($vocabulary), words.collect::<String>())
        },)+]
        .concat()
    };
}

pub fn typescript() -> String {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, by_name: BTreeMap::new() };
    declarations.add::<Problem>();
    declarations.add::<Export>();
    declarations.add::<Exported>();
    declarations.add::<crate::upkeep::restore::Restored>();
    declarations.add::<crate::upkeep::restore::RestorePreview>();
    declarations.add::<ImportOptions>();
    declarations.add::<ImportReport>();
    declarations.add::<Column>();
    declarations.add::<Detail>();
    declarations.add::<Mark>();
    declarations.add::<ReconcileOptions>();
    declarations.add::<Reconciliation>();
    let mut commands = String::new();
    for command in COMMANDS {
        let request = (command.request.declare)(&mut declarations);
        let answer = (command.answer.declare)(&mut declarations);
        commands +=
            &format!("  \"{}\": {{ request: {request}; answer: {answer} }};\n", command.name);
    }
    let [de, en] = [Language::De, Language::En].map(|language| {
        labels!(
            language,
            Action,
            Auth,
            Basis,
            Choice,
            Class,
            Code,
            Column,
            Confidence,
            DateOrder,
            DecimalMark,
            Detail,
            Mark,
            PaperKind,
            PassedOver,
            RepeatedRows,
            FileFormat,
            Ground,
            Nature,
            Phase,
            Sensitivity,
            EventType,
            ExportFormat,
            Outcome,
            Presence,
            Progress,
            Reason,
            Relation,
            Role,
            Sort,
            State,
            Status,
            Verdict,
            Rule,
            Hold,
            Condition,
            Sighting,
            Notice,
            Mode,
            DeliveryStatus,
            Trouble,
            Scheme,
            Weekday,
            Region,
            Exception,
            Erasable
        )
    });
    let labels = format!("{{\n  de: {{\n{de}  }},\n  en: {{\n{en}  }},\n}}");
    let limits = json!({
        "nameCharacters": limits::NAME_CHARACTERS,
        "noteCharacters": limits::NOTE_CHARACTERS,
        "pageRows": limits::PAGE_ROWS,
        "historyEntries": limits::HISTORY_ENTRIES,
        "urlCharacters": limits::URL_CHARACTERS,
        "settlingSeconds": limits::DEFAULT_SETTLING_SECONDS,
        "bulkCases": limits::BULK_CASES,
        "passwordCharacters": limits::PASSWORD_CHARACTERS.start(),
        "approvalHours": limits::APPROVAL_SECONDS / 3600,
    });
    let currencies = json!(crate::values::Currency::ordinary());
    let types = declarations.by_name.into_values().collect::<Vec<_>>().join("\n");
    format!(
        "// Generated from crates/core. To update: UPDATE_GENERATED=1 cargo test generated\n\n{types}\n\
         export interface Commands {{\n{commands}}}\n\n\
         export const limits = {limits:#};\n\n\
         export const currencies = {currencies};\n\n\
         export const labels = {labels};\n"
    )
}
