//! What happens to the data folder and the clock in the simulation.

use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use super::World;
use crate::desk::HOUR;
use crate::restoring::back_up;

#[derive(Default)]
pub struct Mishaps {
    backup: Option<PathBuf>,
    copy: Option<TempDir>,
    /// How far the clock is wrong.
    offset_seconds: i64,
    pub has_gone_back: bool,
}

impl World {
    pub(super) fn mishap(&mut self) {
        let Self { desk, dice, mishaps, .. } = self;
        let has_gone_back = match (dice.below(10), &mishaps.backup, &mishaps.copy) {
            (0, Some(backup), _) => desk.restore(backup).map(|_| true).unwrap(),
            (1, _, Some(copy)) => {
                let before = desk.call("log.verify", serde_json::json!({}))["root"].clone();
                desk.copy_back(copy);
                desk.call("log.verify", serde_json::json!({}))["root"] != before
            }
            (choice, ..) => {
                match choice {
                    0 | 2 => mishaps.backup = Some(back_up(desk)),
                    1 | 3 => mishaps.copy = Some(desk.file_backup()),
                    // Closed with nothing reconciled, which is the worst that an administrator can do.
                    _ if choice < 8 && desk.gap() != Value::Null => desk.close_gap(),
                    _ => {
                        let wrong = [30, -30, HOUR, -HOUR, 400 * 24 * HOUR][dice.below(5)];
                        let seconds = if mishaps.offset_seconds == 0 {
                            wrong
                        } else {
                            -mishaps.offset_seconds
                        };
                        mishaps.offset_seconds += seconds;
                        desk.clock.jump_seconds(seconds);
                    }
                }
                false
            }
        };
        if has_gone_back {
            assert_ne!(desk.gap(), Value::Null);
            (mishaps.has_gone_back, self.seq) = (true, 0);
            self.approvals.clear();
        }
    }
}
