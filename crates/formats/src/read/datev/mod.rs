//! DATEV's format (EXTF and DTVF): booking batches, and the master data of debtors and creditors.
//! Columns go by position, because their titles vary.

mod accounts;
mod batch;
mod booking;
mod chart;
pub mod header;
pub mod master_data;
mod meaning;
mod notes;
mod vouchers;

pub use batch::read;
pub use master_data::is_master_data;
