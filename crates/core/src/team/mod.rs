//! Accounts, passwords, sign-ins and tokens.

pub mod accounts;
mod password;
pub mod sessions;
pub mod tokens;
