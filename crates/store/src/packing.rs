//! Events are stored compressed. Their hashes are over the plain bytes.

use std::borrow::Cow;
use std::sync::{LazyLock, Mutex};

use rusqlite::functions::FunctionFlags;
use rusqlite::types::ValueRef;
use zstd::bulk::{Compressor, Decompressor};

use model::sync::lock;
use model::{Result, limits};

/// Trained by Zstandard on invented events of every common type. It is stored format, so it is never replaced.
const DICTIONARY: &[u8] = include_bytes!("events.zdict");
const LEVEL: i32 = 3;

static COMPRESSOR: LazyLock<Mutex<Compressor<'static>>> = LazyLock::new(|| {
    let mut compressor =
        Compressor::with_dictionary(LEVEL, DICTIONARY).expect("the dictionary is whole");
    compressor.include_dictid(false).expect("nothing has been compressed yet");
    Mutex::new(compressor)
});
static DECOMPRESSOR: LazyLock<Mutex<Decompressor<'static>>> = LazyLock::new(|| {
    Mutex::new(Decompressor::with_dictionary(DICTIONARY).expect("the dictionary is whole"))
});

pub(crate) fn pack(event: &[u8]) -> Result<Vec<u8>> {
    Ok(lock(&COMPRESSOR).compress(event)?)
}

/// What is not compressed comes back as it is: an event in a backup of format 6, or damage that
/// verifying will name.
pub(crate) fn unpack(stored: ValueRef<'_>) -> Cow<'_, [u8]> {
    let stored = stored.as_bytes().unwrap_or_default();
    let size = zstd::zstd_safe::get_frame_content_size(stored).ok().flatten();
    size.filter(|&size| size <= limits::BUNDLE_LINE_BYTES)
        .and_then(|size| lock(&DECOMPRESSOR).decompress(stored, size as usize).ok())
        .map_or(Cow::Borrowed(stored), Cow::Owned)
}

/// Gives SQL the functions `pack` and `unpack`.
pub fn add_functions(db: &rusqlite::Connection) -> rusqlite::Result<()> {
    let flags = FunctionFlags::SQLITE_DETERMINISTIC;
    db.create_scalar_function("pack", 1, flags, |call| {
        pack(call.get_raw(0).as_bytes()?)
            .map_err(|it| rusqlite::Error::UserFunctionError(it.into()))
    })?;
    db.create_scalar_function("unpack", 1, flags, |call| {
        Ok(String::from_utf8_lossy(&unpack(call.get_raw(0))).into_owned())
    })
}
