//! A request or answer type, with its type erased.

use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use ts_rs::{Config, TS, TypeVisitor};

/// A request or answer type, with its type erased.
pub struct Shape {
    pub schema: fn(&mut SchemaGenerator) -> Schema,
    pub declare: fn(&mut Declarations) -> String,
}

impl Shape {
    pub const fn of<T: JsonSchema + TS + 'static>() -> Self {
        Self { schema: SchemaGenerator::subschema_for::<T>, declare: Declarations::add::<T> }
    }
}

pub struct Declarations {
    pub config: Config,
    pub by_name: BTreeMap<String, String>,
}

impl Declarations {
    pub fn add<T: TS + 'static>(&mut self) -> String {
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
