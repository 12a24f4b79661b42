//! Noticing that the data has gone back in time, as when a file backup was copied over the folder.

use std::path::{Path, PathBuf};

use model::jobs::Job;
use model::{Code, Result};
use store::marks::{self, Marked};
use store::{Read, copies, last_head, upkeep};
use tlog::note::Checkpoint;

use super::lost::Lost;
use super::{anchor, gap};
use crate::runtime::Runtime;

/// Runs when the folder is opened, before anything else is written.
pub fn resume_safely(runtime: &Runtime) -> Result<()> {
    match notice_older_copy(runtime) {
        // Verifying has to work on a damaged log, and nothing may run on one that has lost events.
        Err(error) if error.code == Code::Corrupt => runtime.writer.refuse_all(error)?,
        noticed => noticed.map(|()| remember_heads(runtime))?,
    }
    Ok(())
}

/// Opens the gap if the database is a backup, or lacks a head that is known to have been its own.
pub fn notice_older_copy(runtime: &Runtime) -> Result<()> {
    // What is held against the log is read before the log, so that no other program's commit looks like a loss.
    let files = runtime.as_it_stands(|read| files_that_count(read, runtime.folder()))?;
    let mut heads: Vec<_> = files.iter().filter_map(|file| last_head::head_in(file)).collect();
    heads.extend(anchored_heads(runtime)?);
    let loss = |read: &Read<'_>| {
        let mut lost = Lost::default();
        heads.iter().try_for_each(|head| lost.add_head(head.clone(), read.db).map(drop))?;
        Ok((lost.head.is_some() || copies::marked_at(read.db)?.is_some()).then_some(lost))
    };
    if runtime.as_it_stands(loss)?.is_none() {
        return Ok(());
    }
    runtime.as_system(|write| {
        let Some(mut lost) = loss(write)? else { return Ok(()) };
        lost.add_remembered(&files, write.db)?;
        gap::open_after_loss(write, lost, None).map(drop)
    })
}

/// Less those of a copy on this computer, which has inherited the anchor folder with the settings.
fn anchored_heads(runtime: &Runtime) -> Result<Vec<Checkpoint>> {
    let Some(anchors) = runtime.as_it_stands(anchor::Anchors::of).ok().flatten() else {
        return Ok(Vec::new());
    };
    let mut heads = anchors.latest();
    let copies =
        runtime.as_it_stands(|read| last_head::heads_of_copies(runtime.folder(), read.db))?;
    heads.retain(|head| {
        !copies.iter().any(|copy| copy.origin == head.origin && copy.size >= head.size)
    });
    Ok(heads)
}

/// A folder for which that is not possible works all the same, and the window says what is amiss.
fn remember_heads(runtime: &Runtime) {
    let followed = runtime.writer.remember_heads(runtime.folder());
    let is_settled = runtime.as_it_stands(|read| {
        Ok(last_head::is_at_home(read.db, runtime.folder())?
            && upkeep::last_run(read.db, Job::LastHead)?.is_none())
    });
    match followed {
        Err(error) => runtime.note_run(Job::LastHead, Err(&error.message)),
        Ok(()) if is_settled.unwrap_or(false) => Ok(()),
        Ok(()) => runtime.as_system(|write| {
            last_head::set_home(write.db, runtime.folder())?;
            upkeep::forget_run(write.db, Job::LastHead)
        }),
    }
    .ok();
}

/// A folder that has moved is not disturbed by a look into its old place, only by work done there.
fn files_that_count(read: &Read<'_>, data: &Path) -> Result<Vec<PathBuf>> {
    let mut files = last_head::files(data, read.db)?;
    if last_head::is_at_home(read.db, data)? {
        let own = files.pop();
        let is_unlogged = |marked: Marked| !marks::is_logged(read.db, marked).unwrap_or(true);
        files.retain(|file| last_head::marks_in(file, Some(1)).into_iter().any(is_unlogged));
        files.extend(own);
    }
    Ok(files)
}
