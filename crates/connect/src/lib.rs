//! What is said to targets and receivers, and how their replies are read. The server supplies the [`Network`].

pub mod address;
pub mod listing;
pub mod lookup;
pub mod network;
pub mod none_reply;
pub mod readback;
pub mod record;
pub mod target;
pub mod values;
pub mod webhook;

pub use network::{Network, Reply, Request};
