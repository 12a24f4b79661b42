//! A request and its reply, and the trait that sends them.

use std::time::Duration;

use model::network_failure::NetworkFailure;

pub use url::Url;

/// A GET, or with a body a POST. It holds secrets, and so has no `Debug`.
pub struct Request {
    pub url: Url,
    pub headers: Vec<(String, String)>,
    pub body: Option<String>,
    pub timeout: Duration,
    /// How much of the reply's body is wanted. A longer one is [`NetworkFailure::Partial`].
    pub reply_bytes: Option<usize>,
}

#[derive(Debug, Default)]
pub struct Reply {
    pub status: u16,
    /// The names are in lower case.
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

pub trait Network: Send + Sync {
    /// Sends once, and follows no redirect.
    fn send(&self, request: &Request) -> Result<Reply, NetworkFailure>;
}
