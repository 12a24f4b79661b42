//! Figures for leads.

pub mod figures;
pub mod management;
pub mod overview;
pub mod today;
