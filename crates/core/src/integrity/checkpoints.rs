//! Signing the log as it stands.

use model::{Error, Result};
use store::{Read, events, upkeep};
use tlog::checkpoints::Signed;
use tlog::note::Checkpoint;

use super::signing_keys;

/// Refuses to sign what contradicts the last checkpoint.
pub fn sign(read: &Read<'_>) -> Result<Signed> {
    let (head, key) = (events::head(read.db)?, signing_keys::present(read)?);
    for (_, note) in upkeep::latest_checkpoints(read.db, 1)? {
        let last = Checkpoint::parse(&note).filter(|last| last.size <= head.size());
        let mut prover = events::prover(read.db);
        if !last.is_some_and(|last| prover.root(0..last.size).is_ok_and(|root| root == last.root))
            || prover.root(0..head.size())? != head.root()
        {
            return Err(Error::corrupt("the log contradicts its last checkpoint"));
        }
    }
    Ok(Signed {
        checkpoint: key.sign(head.size(), &head.root()),
        public_key: key.public.to_string(),
        size: head.size(),
        at: read.now,
    })
}
