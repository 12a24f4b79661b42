//! How many cases share some values, and what is at stake in them.

use model::values::Sums;

#[derive(Default)]
pub struct Tally {
    pub by: Vec<Option<String>>,
    pub count: i64,
    pub sums: Sums,
}
