//! Signed checkpoints: c2sp.org/signed-note and c2sp.org/tlog-checkpoint, both v1.0.0, with Ed25519.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use sha2::{Digest, Sha256};

use crate::merkle::Hash;

const ED25519: u8 = 1;

#[derive(Clone, Debug)]
pub struct PublicKey {
    pub name: String,
    key: VerifyingKey,
}

impl PublicKey {
    pub fn parse(text: &str) -> Option<Self> {
        let (name, rest) = text.split_once('+')?;
        let bytes = BASE64_STANDARD.decode(rest.split_once('+')?.1).ok()?;
        let key =
            VerifyingKey::from_bytes(bytes.strip_prefix(&[ED25519])?.try_into().ok()?).ok()?;
        Some(Self { name: name.to_owned(), key }).filter(|key| key.to_string() == text)
    }

    /// A restored log signs with the same key, under its new origin.
    pub fn named(&self, name: &str) -> Self {
        Self { name: name.to_owned(), key: self.key }
    }

    /// The 32 bytes in base64, without a name.
    pub fn bare(&self) -> String {
        BASE64_STANDARD.encode(self.key.as_bytes())
    }

    pub fn from_bare(name: &str, bare: &str) -> Option<Self> {
        let key = VerifyingKey::from_bytes(&BASE64_STANDARD.decode(bare).ok()?.try_into().ok()?);
        Some(Self { name: name.to_owned(), key: key.ok()? })
    }

    /// For a line that is no note. `signature` is in base64.
    pub fn has_signed_line(&self, line: &str, signature: &str) -> bool {
        let signature =
            BASE64_STANDARD.decode(signature).ok().and_then(|it| Signature::from_slice(&it).ok());
        signature.is_some_and(|it| self.key.verify_strict(line.as_bytes(), &it).is_ok())
    }

    fn bytes(&self) -> Vec<u8> {
        [&[ED25519], &self.key.as_bytes()[..]].concat()
    }

    fn id(&self) -> Vec<u8> {
        Sha256::new()
            .chain_update(&self.name)
            .chain_update("\n")
            .chain_update(self.bytes())
            .finalize()[..4]
            .to_vec()
    }

    /// Signatures of other keys are passed over. One of this key that does not hold refuses the note.
    pub fn has_signed(&self, note: &str) -> bool {
        let Some((text, lines)) = split(note) else { return false };
        let (start, id) = (format!("— {} ", self.name), self.id());
        let holds = |line: &str| {
            let bytes = BASE64_STANDARD.decode(line.strip_prefix(&start)?).ok()?;
            let signature = Signature::from_slice(bytes.strip_prefix(&id[..])?);
            Some(signature.is_ok_and(|it| self.key.verify_strict(text.as_bytes(), &it).is_ok()))
        };
        lines.split('\n').filter_map(holds).reduce(|all, own| all && own) == Some(true)
    }
}

impl fmt::Display for PublicKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            formatter,
            "{}+{}+{}",
            self.name,
            hex::encode(self.id()),
            BASE64_STANDARD.encode(self.bytes())
        )
    }
}

/// The signed text, and the signature lines.
fn split(note: &str) -> Option<(&str, &str)> {
    let end = note.rfind("\n\n")?;
    Some((&note[..=end], note[end + 2..].strip_suffix('\n')?))
}

pub struct PrivateKey {
    pub public: PublicKey,
    key: SigningKey,
}

impl PrivateKey {
    pub fn new(origin: &str, seed: &[u8; 32]) -> Self {
        let key = SigningKey::from_bytes(seed);
        Self { public: PublicKey { name: origin.to_owned(), key: key.verifying_key() }, key }
    }

    pub fn sign_line(&self, line: &str) -> String {
        BASE64_STANDARD.encode(self.key.sign(line.as_bytes()).to_bytes())
    }

    pub fn sign(&self, size: i64, root: &Hash) -> String {
        let origin = &self.public.name;
        let text = format!("{origin}\n{size}\n{}\n", BASE64_STANDARD.encode(root));
        let signature =
            [self.public.id(), self.key.sign(text.as_bytes()).to_bytes().to_vec()].concat();
        format!("{text}\n— {origin} {}\n", BASE64_STANDARD.encode(signature))
    }
}

/// What a note claims. [`PublicKey::has_signed`] says whether to believe it.
#[derive(Clone, Debug, PartialEq)]
pub struct Checkpoint {
    pub origin: String,
    pub size: i64,
    pub root: Hash,
}

impl Checkpoint {
    pub fn parse(note: &str) -> Option<Self> {
        let mut lines = split(note)?.0.split('\n');
        let (origin, digits) =
            (lines.next().filter(|it| !it.is_empty())?.to_owned(), lines.next()?);
        let size =
            digits.parse().ok().filter(|size: &i64| *size >= 0 && size.to_string() == digits)?;
        Some(Self {
            origin,
            size,
            root: BASE64_STANDARD.decode(lines.next()?).ok()?.try_into().ok()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_standards_note_verifies_and_no_altered_one() {
        let key = PublicKey::parse(
            "example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k",
        )
        .unwrap();
        let note = "This is an example message.\n\n— example.com/foo Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM=\n";
        assert!(key.has_signed(note) && key.has_signed(&format!("{note}— witness AAAAAAAA\n")));
        for place in 0..note.len() {
            let mut altered = note.as_bytes().to_vec();
            altered[place] ^= 1;
            assert!(!key.has_signed(&String::from_utf8_lossy(&altered)), "byte {place}");
        }
    }

    /// Go's `note.Open` accepts the checkpoint with this hash.
    #[test]
    fn a_checkpoint_is_signed_byte_for_byte_as_others_do() {
        let key =
            PrivateKey::new("example.com/audit-test", &std::array::from_fn(|place| place as u8));
        let root = hex::decode("5dc9da79a70659a9ad559cb701ded9a2ab9d823aad2f4960cfe370eff4604328")
            .unwrap()
            .try_into()
            .unwrap();
        let note = key.sign(8, &root);
        assert_eq!(
            hex::encode(Sha256::digest(&note)),
            "9ac009e56d5016b7e0400534a4efcbae573b1c954c5d29f0df75da82aac3b9d5"
        );
        assert_eq!(
            key.public.to_string(),
            "example.com/audit-test+9fd3e6d7+AQOhB7/zzhC+HXDdGOdLwJln5NYwm6UNXx3chmQSVTG4"
        );
        assert_eq!(
            Checkpoint::parse(&note),
            Some(Checkpoint { origin: key.public.name, size: 8, root })
        );
    }
}
