//! What parent and child say to each other: frames of a kind, a length and so many bytes.

use std::io::{self, Read, Write};

use serde::{Deserialize, Serialize};

use model::limits;

use super::job::Allowance;

/// A [`Request`] as JSON. The file follows it.
pub const REQUEST: u8 = 1;
pub const PART: u8 = 2;
/// Ends an answer, with the JSON of the problem that refuses the file, or `null`.
pub const END: u8 = 3;

#[derive(Serialize, Deserialize)]
pub struct Request<J> {
    pub job: J,
    pub allowance: Allowance,
    pub file_bytes: usize,
}

pub fn write(out: &mut impl Write, kind: u8, bytes: &[u8]) -> io::Result<()> {
    out.write_all(&[kind])?;
    out.write_all(&(bytes.len() as u64).to_le_bytes())?;
    out.write_all(bytes)?;
    out.flush()
}

/// Fills `bytes`, and returns the kind. A frame past the limit is an error of the kind `OutOfMemory`.
pub fn read(input: &mut impl Read, bytes: &mut Vec<u8>) -> io::Result<u8> {
    let mut head = [0; 9];
    input.read_exact(&mut head)?;
    let [kind, length @ ..] = head;
    let length = u64::from_le_bytes(length);
    if length > limits::ANSWER_PART_BYTES as u64 {
        return Err(io::ErrorKind::OutOfMemory.into());
    }
    bytes.resize(length as usize, 0);
    input.read_exact(bytes)?;
    Ok(kind)
}
