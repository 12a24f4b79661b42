//! What administrators set up: tenants, rules, excepted parties, targets, receivers and upkeep.

pub mod parties;
pub mod receivers;
pub mod rules;
pub mod targets;
pub mod tenants;
pub mod upkeep;
