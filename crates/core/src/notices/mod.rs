//! Telling workflows what happened: by webhook, by callback, or in a feed that they read.

pub mod deliveries;
pub mod feed;
pub mod trial;
