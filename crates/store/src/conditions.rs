//! A `WHERE` clause built from fixed fragments. Values only ever travel as parameters.

use rusqlite::types::FromSql;
use rusqlite::{Params, ToSql, params_from_iter};

use model::Result;
use model::access::Scope;
use model::selections::Selection;

use crate::connection::Connection;

#[derive(Default)]
pub struct Conditions {
    clauses: Vec<String>,
    values: Vec<Box<dyn ToSql>>,
}

impl Conditions {
    pub fn within(scope: &Scope, tenant_column: &str) -> Self {
        let mut conditions = Self::default();
        if let Scope::Only(tenants) = scope {
            let clause = format!("{tenant_column} IN (SELECT value FROM json_each(?))");
            conditions.add(&clause, serde_json::json!(tenants).to_string());
        }
        conditions
    }

    /// The tenants that the caller may see, or the one of them that the request names.
    pub fn of_tenants(selection: &Selection<'_>) -> Self {
        let mut conditions = Self::within(selection.scope, "tenant");
        conditions.add_if("tenant = ?", selection.request.tenant.clone().map(String::from));
        conditions
    }

    pub fn always(&mut self, clause: &str) {
        self.clauses.push(clause.to_owned());
    }

    pub fn add(&mut self, clause: &str, value: impl ToSql + 'static) {
        self.always(clause);
        self.bind(value);
    }

    pub fn add_if(&mut self, clause: &str, value: Option<impl ToSql + 'static>) {
        if let Some(value) = value {
            self.add(clause, value);
        }
    }

    /// `start` opens a bracket with a query, to which the other conditions apply.
    pub fn add_nested(&mut self, start: &str, other: Self) {
        self.always(&format!("{start} {})", other.sql()));
        self.bind_all(other);
    }

    pub fn bind_all(&mut self, other: Self) {
        self.values.extend(other.values);
    }

    /// A further value for the clause added last.
    pub fn bind(&mut self, value: impl ToSql + 'static) {
        self.values.push(Box::new(value));
    }

    pub fn sql(&self) -> String {
        self.joined(" AND ")
    }

    pub fn any_sql(&self) -> String {
        self.joined(" OR ")
    }

    fn joined(&self, operator: &str) -> String {
        if self.clauses.is_empty() {
            String::new()
        } else {
            format!("WHERE {}", self.clauses.join(operator))
        }
    }

    /// Runs a query of two columns that has these conditions.
    pub fn pairs<A: FromSql, B: FromSql>(&self, db: &Connection, sql: &str) -> Result<Vec<(A, B)>> {
        let mut statement = db.prepare_cached(sql)?;
        let rows = statement.query_map(self.params(), |row| row.try_into())?;
        Ok(rows.collect::<rusqlite::Result<_>>()?)
    }

    pub fn params(&self) -> impl Params {
        params_from_iter(&self.values)
    }
}
