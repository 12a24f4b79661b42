//! Noticing that the data has gone back in time, as when a file backup was copied over the folder.

use super::lost::Lost;
use super::{Chore, anchor, gap};
use crate::audit::note::Checkpoint;
use crate::store::{copies, last_head, upkeep};
use crate::transaction::Read;
use crate::{Code, Engine, Result};

impl Engine {
    /// Runs when the folder is opened, before anything else is written.
    pub(crate) fn resume_safely(&self) -> Result<()> {
        match self.notice_older_copy() {
            // Verifying has to work on a damaged log, and nothing may run on one that has lost events.
            Err(error) if error.code == Code::Corrupt => self.writer.refuse_all(error),
            noticed => noticed.map(|()| self.remember_heads())?,
        }
        Ok(())
    }

    /// Opens the gap if the database is a backup, or lacks a head that is known to have been its own.
    pub(super) fn notice_older_copy(&self) -> Result<()> {
        // What is held against the log is read before the log, so that no other program's commit looks like a loss.
        let (files, anchors) = self.as_it_stands(|read| {
            Ok((last_head::files(self.folder(), read.db)?, anchor::Anchors::of(read)))
        })?;
        let mut heads: Vec<Checkpoint> =
            files.iter().filter_map(|file| last_head::head_in(file)).collect();
        heads.extend(anchors.ok().flatten().into_iter().flat_map(anchor::Anchors::latest));
        let loss = |read: &Read<'_>| {
            let mut lost = Lost::default();
            heads.iter().try_for_each(|head| lost.add_head(head.clone(), read.db).map(drop))?;
            Ok((lost.head.is_some() || copies::marked_at(read.db)?.is_some()).then_some(lost))
        };
        if self.as_it_stands(loss)?.is_none() {
            return Ok(());
        }
        self.as_system(|write| {
            let Some(mut lost) = loss(write)? else { return Ok(()) };
            lost.add_remembered(&files, write.db)?;
            gap::open_after_loss(write, lost, None).map(drop)
        })
    }

    /// A folder for which that is not possible works all the same, and the window says what is amiss.
    fn remember_heads(&self) {
        let followed = self.writer.remember_heads(self.folder());
        let is_settled = self.as_it_stands(|read| {
            Ok(last_head::is_at_home(read.db, self.folder())?
                && upkeep::chore(read.db, Chore::LastHead)?.is_none())
        });
        match followed {
            Err(error) => self.note_chore(Chore::LastHead, Err(&error.message)),
            Ok(()) if is_settled.unwrap_or(false) => Ok(()),
            Ok(()) => self.as_system(|write| {
                last_head::set_home(write.db, self.folder())?;
                upkeep::forget_chore(write.db, Chore::LastHead)
            }),
        }
        .ok();
    }
}
