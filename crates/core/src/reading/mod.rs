//! Taking files in: uploads, unpacking, and reading each file in a process of its own.

pub mod arrivals;
pub mod budget;
pub mod file_jobs;
pub mod file_reader;
pub mod files;
pub mod isolation;
pub mod master_data;
pub mod obstacles;
pub mod options;
pub mod pile;
pub mod read_file;
pub mod report;
pub mod stored_files;
pub mod upload;
pub mod viewing;
