//! Figures for leads.

pub mod overview;
