//! The hashes that stand in for text: salted ones in events, keyed ones for lookups.

use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};

pub const SALT_BYTES: usize = 16;
const DIGEST_BYTES: usize = 16;

pub fn random<const BYTES: usize>() -> Result<[u8; BYTES]> {
    let mut bytes = [0; BYTES];
    getrandom::fill(&mut bytes).map_err(Error::internal)?;
    Ok(bytes)
}

pub fn case_nonce() -> Result<String> {
    random::<5>().map(hex::encode)
}

pub fn plain(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

pub fn salted(salt: &[u8], body: &[u8]) -> String {
    hex::encode(Sha256::new().chain_update(salt).chain_update(body).finalize())
}

/// Makes digests that recognise a text again without revealing it to a reader of the log.
pub struct Digester(Hmac<Sha256>);

impl Digester {
    pub fn new(secret: &[u8]) -> Result<Self> {
        Hmac::new_from_slice(secret).map(Self).map_err(Error::internal)
    }

    pub fn digest(&self, parts: &[&str]) -> String {
        hex::encode(&self.mac(parts)[..DIGEST_BYTES])
    }

    /// A key of its own for each purpose.
    pub fn derive(&self, purpose: &str) -> [u8; 32] {
        self.mac(&[purpose])
    }

    fn mac(&self, parts: &[&str]) -> [u8; 32] {
        let mut mac = self.0.clone();
        for part in parts {
            mac.update(&(part.len() as u64).to_be_bytes());
            mac.update(part.as_bytes());
        }
        mac.finalize().into_bytes().into()
    }
}
