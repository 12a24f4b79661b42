//! Takes the files out of mails and archives, however they are nested.

mod archive;
mod eml;
mod msg;
pub mod unpacker;
mod winmail;

use model::Result;

use super::foreign::COMPOUND_FILE;
use unpacker::{Room, Unpacker, Visitor};

/// Whether a file that begins like this is worth handing to [`unpack`].
pub fn may_hold_files(head: &[u8]) -> bool {
    archive::is_zip(head)
        || [COMPOUND_FILE, winmail::SIGNATURE].iter().any(|start| head.starts_with(start))
        || eml::may_be_mail(head)
}

/// Visits nothing if the file is neither a mail nor an archive. An error refuses all of it.
pub fn unpack(bytes: &[u8], room: Room, visit: Visitor<'_>) -> Result<()> {
    let mut unpacker = Unpacker {
        openers: &[archive::open, msg::open, winmail::open, eml::open],
        room,
        path: Vec::new(),
        mails: Vec::new(),
        visit,
    };
    unpacker.open(bytes).map(drop)
}
