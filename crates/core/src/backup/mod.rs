//! Making a verified backup, and putting one in the place of the data.

pub mod create;
pub mod restore;
