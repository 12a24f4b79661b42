//! Who a caller is, and what an account may do.

pub mod authentication;
pub mod roles;
pub mod stand_ins;
pub mod throttle;
