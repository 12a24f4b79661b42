//! Writing a bundle: the events, what they hash, and the checkpoint over them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use formats::write::files::part;
use model::language::Phrase;
use model::rows::{Attachment, Id, ImportFile};
use model::{Error, Result, hashes, limits, phrase};
use store::documents::{self, Holder};
use store::row::{self, Row};
use store::{Connection, contents, events, upkeep};
use tlog::bundle::{
    CHECKPOINT, CONSISTENCY, CONTENTS, EARLIER_KEYS, EVENTS, Leaf, PROOFS, PUBLIC_KEY, Proof, Text,
    file_name,
};
use tlog::checkpoints::Signed;
use tlog::merkle::{Frontier, Hash, leaf_hash};
use tlog::note::Checkpoint;
use tlog::proof::Prover;

use super::request::{ExportRun, describe};
use crate::integrity::signing_keys;

struct Writer<'a, Stored> {
    db: &'a Connection,
    folder: &'a Path,
    size: i64,
    events: BufWriter<File>,
    texts: BufWriter<File>,
    /// For an extract.
    proofs: Option<(BufWriter<File>, Prover<Stored>)>,
    /// Erasures that the events so far depend on, whatever the filter says of them.
    needed: BTreeSet<i64>,
    rows: i64,
}

fn json_line(out: &mut impl Write, line: &impl serde::Serialize) -> Result<()> {
    serde_json::to_writer(&mut *out, line).map_err(std::io::Error::from)?;
    Ok(out.write_all(b"\n")?)
}

impl<Stored: FnMut(u32, i64) -> Result<Hash>> Writer<'_, Stored> {
    fn add(&mut self, bytes: &[u8]) -> Result<()> {
        let (db, leaf) = (self.db, serde_json::from_slice::<Leaf>(bytes).map_err(Error::corrupt)?);
        self.needed.remove(&leaf.seq);
        self.rows += 1;
        [bytes, b"\n"].iter().try_for_each(|part| self.events.write_all(part))?;
        if let Some((out, prover)) = &mut self.proofs {
            json_line(out, &Proof::new(leaf.seq, &prover.inclusion(leaf.seq - 1, self.size)?))?;
        }
        for id in leaf.content.iter().map(|seal| seal.id) {
            let text = contents::with_sealed(db, id, |seq, salt, body| Text {
                id,
                salt: hex::encode(salt),
                text: String::from_utf8_lossy(body).into_owned(),
                erased_in: Some(seq).filter(|&seq| seq > leaf.seq),
            });
            let text = text?.ok_or_else(|| Error::corrupt(format!("content {id} is missing")))?;
            self.needed.extend(text.erased_in);
            json_line(&mut self.texts, &text)?;
        }
        for file in leaf.state.attachments.iter().filter(|file| file.is_kept()) {
            self.file::<Attachment>(Id::of(file.id))?;
        }
        for file in leaf.state.import_files.iter().filter(|file| file.is_kept()) {
            self.file::<ImportFile>(Id::of(file.id))?;
        }
        Ok(())
    }

    fn file<R: Row + Holder>(&mut self, id: Id<R>) -> Result<()> {
        match documents::of(self.db, &row::get(self.db, id)?)? {
            Some(bytes) => fs::write(self.folder.join(file_name(&hashes::plain(&bytes))), bytes)?,
            None => self.needed.extend(row::last_changed_by(self.db, id)?),
        }
        Ok(())
    }

    fn add_needed_before(&mut self, seq: i64) -> Result<()> {
        while let Some(needed) = self.needed.first().copied().filter(|&needed| needed < seq) {
            self.needed.remove(&needed);
            self.add(&events::bytes(self.db, needed)?)?;
        }
        Ok(())
    }
}

pub fn write(job: ExportRun<'_>, folder: &Path) -> Result<i64> {
    let ExportRun { read, export, selection, signed, progress } = job;
    let (db, size, is_extract) = (read.db, signed.size, !selection.is_everything());
    let proofs =
        is_extract.then(|| part(folder, PROOFS)).transpose()?.map(|out| (out, events::prover(db)));
    let mut writer = Writer {
        db,
        folder,
        size,
        events: part(folder, EVENTS)?,
        texts: part(folder, CONTENTS)?,
        proofs,
        needed: BTreeSet::new(),
        rows: 0,
    };
    let (total, mut tree) = (events::count(db, selection)?, Frontier::default());
    events::each(db, selection, |stored| {
        tree.append(leaf_hash(stored.bytes));
        writer.add_needed_before(stored.seq)?;
        writer.add(stored.bytes)?;
        progress(writer.rows, total)
    })?;
    writer.add_needed_before(i64::MAX)?;
    if !is_extract && tree != events::head(db)? {
        return Err(Error::corrupt("the events do not fit the log's head"));
    }
    writer.events.flush().and_then(|()| writer.texts.flush())?;
    if let Some((mut proofs, mut prover)) = writer.proofs {
        let mut out = part(folder, CONSISTENCY)?;
        let earlier = upkeep::latest_checkpoints(db, limits::CHECKPOINTS_PER_EXTRACT)?;
        for earlier in
            earlier.iter().filter_map(|(_, note)| Some(Checkpoint::parse(note)?.size)).chain([size])
        {
            json_line(&mut out, &Proof::new(earlier, &prover.consistency(earlier, size)?))?;
        }
        proofs.flush().and_then(|()| out.flush())?;
    }
    fs::write(
        folder.join("README.txt"),
        readme(&describe(&export.filter), signed, writer.rows, is_extract),
    )?;
    fs::write(folder.join(PUBLIC_KEY), format!("{}\n", signed.public_key))?;
    let earlier_keys = signing_keys::earlier(read)?;
    if !earlier_keys.keys.is_empty() {
        fs::write(folder.join(EARLIER_KEYS), serde_json::to_string(&earlier_keys)? + "\n")?;
    }
    // Last, so that nothing that was cut off verifies.
    fs::write(folder.join(CHECKPOINT), &signed.checkpoint)?;
    Ok(writer.rows)
}

fn readme(
    Phrase { de, en }: &Phrase,
    Signed { size, at, .. }: &Signed,
    rows: i64,
    is_extract: bool,
) -> String {
    let head = phrase!(
        "Prüfpaket aus Klärliste, erstellt {at}: {rows} von {size} Protokolleinträgen ({de}).\nPrüfen: klaerliste verify ORDNER [--checkpoint FRÜHERER-PRÜFPUNKT]",
        "Bundle from Klärliste, made {at}: {rows} of {size} events ({en}).\nTo verify: klaerliste verify FOLDER [--checkpoint EARLIER-CHECKPOINT]",
    );
    let reach = match is_extract {
        true => phrase!(
            "Ein Auszug beweist, dass jeder seiner Einträge im signierten Protokoll steht. Er beweist nicht, dass keiner fehlt.",
            "An extract proves that each of its events is in the signed log. It does not prove that none is left out.",
        ),
        false => phrase!(
            "Dass das Protokoll nicht umgeschrieben wurde, zeigt nur ein früherer Prüfpunkt, der anderswo aufbewahrt wurde.",
            "Only an earlier checkpoint that was kept elsewhere shows that the log was not rewritten.",
        ),
    };
    format!(
        "{}\n{}\nDiese Datei ist nicht signiert.\n\n{}\n{}\nThis file is not signed.\n",
        head.de, reach.de, head.en, reach.en
    )
}
