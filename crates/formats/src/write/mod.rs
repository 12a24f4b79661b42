//! Writing tables, workbooks, PDFs and GoBD folders.

pub mod cells;
pub mod files;
pub mod gdpdu;
pub mod letter;
pub mod pdf;
pub mod reversals;
pub mod workbook;
