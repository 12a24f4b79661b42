//! One case for each incident that the bills show: opening it, keeping it up with later records, and
//! what people say about bills and about findings that are alike.

mod following;
pub mod links;
pub mod opening;
pub mod plan;
pub mod questions;
pub mod searching;
