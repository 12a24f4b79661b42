//! Any bytes, through every reader and then the matcher. A refusal is fine; a panic is not.

#![no_main]

use formats::read::containers::unpacker::Room;
use formats::read::reading::Hints;
use formats::read::{containers, pain, read, read_parties, show};
use model::matching;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(reading) = read(bytes, &Hints::default()) {
        matching::groups(&matching::pairs(&reading.entries, 0, false), reading.entries.len(), 0);
    }
    if let Ok(text) = str::from_utf8(bytes)
        && pain::is_pain(text)
    {
        read(bytes, &Hints { proposed_on: "2026-03-09".parse().ok(), ..Hints::default() }).ok();
        pain::copy::without(text, &[1]).ok();
    }
    containers::unpack(bytes, Room { files: 100, bytes: 1 << 24 }, &mut |_| Ok(())).ok();
    read_parties(bytes).ok();
    if bytes.starts_with(b"<") {
        show::show(bytes, 1).ok();
    }
});
