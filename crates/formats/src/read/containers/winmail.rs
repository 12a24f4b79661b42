//! The `winmail.dat` (MS-OXTNEF) into which Outlook packs the attachments of a rich-text mail.

use encoding_rs::WINDOWS_1252;

use model::Result;

use super::unpacker::{Mail, Unpacker, damaged_mail};
use crate::read::refusals;

pub const SIGNATURE: &[u8] = b"\x78\x9f\x3e\x22";
const NEXT_ATTACHMENT: u16 = 0x9002;
const FILE_NAME: u16 = 0x8010;
const CONTENT: u16 = 0x800f;

#[derive(Default)]
struct Attachment<'b> {
    name: &'b [u8],
    /// An attached mail or object has none.
    content: Option<&'b [u8]>,
}

pub fn open(unpacker: &mut Unpacker<'_>, bytes: &[u8]) -> Result<bool> {
    let Some(rest) = bytes.strip_prefix(SIGNATURE) else { return Ok(false) };
    let Some(attachments) = rest.get(2..).and_then(attachments) else {
        return unpacker.list(Err(damaged_mail())).map(|()| true);
    };
    unpacker.mail(Mail::default(), |unpacker| {
        attachments.iter().try_for_each(|Attachment { name, content }| {
            let name = WINDOWS_1252.decode_without_bom_handling(name).0;
            unpacker.file(&name, content.ok_or_else(only_for_outlook))
        })
    })?;
    Ok(true)
}

/// Each attribute is a level, an id, a type, a length, its value and the sum of that value's bytes.
fn attachments(mut rest: &[u8]) -> Option<Vec<Attachment<'_>>> {
    let mut attachments = Vec::<Attachment<'_>>::new();
    while let Some((&[_, low, high, _, _, length @ ..], after)) = rest.split_first_chunk::<9>() {
        let (value, after) = after.split_at_checked(u32::from_le_bytes(length) as usize)?;
        let (sum, after) = after.split_first_chunk()?;
        let is_intact = || {
            value.iter().fold(0_u16, |sum, &byte| sum.wrapping_add(byte.into())).to_le_bytes()
                == *sum
        };
        match u16::from_le_bytes([low, high]) {
            NEXT_ATTACHMENT => attachments.push(Attachment::default()),
            FILE_NAME => attachments.last_mut()?.name = value,
            CONTENT => attachments.last_mut()?.content = Some(is_intact().then_some(value)?),
            _ => {}
        }
        rest = after;
    }
    rest.trim_ascii().is_empty().then_some(attachments)
}

fn only_for_outlook() -> model::Error {
    refusals::refusal(model::phrase!(
        "Diesen Anhang kann nur Outlook öffnen. Bitte speichern Sie ihn dort als Datei.",
        "Only Outlook can open this attachment. Please save it as a file there.",
    ))
}
