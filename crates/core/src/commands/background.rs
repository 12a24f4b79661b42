//! The work that waits on the network or on the clock, one piece at a time, for whoever runs it.

use super::{deliveries, readback};
use crate::access::{Actor, Permission};
use crate::store::{dossiers, outbox, setup};
use crate::upkeep::{self, Chore};
use crate::{Engine, Result, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Work {
    Readback { operation_id: i64 },
    Delivery { id: i64 },
    Chore(Chore),
}

/// Only so many jobs of one lane run at once, so that a slow target or receiver holds up no other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Job {
    pub lane: String,
    pub lane_width: usize,
    work: Work,
}

impl Engine {
    /// A job stays due until it has been run.
    pub fn due_jobs(&self) -> Result<Vec<Job>> {
        self.read(&Actor::system(), Permission::Administer, |read| {
            let mut jobs = Vec::new();
            let lane_width = limits::LOOKUPS_PER_TARGET;
            for operation in dossiers::to_read_back(read.db, read.now, 2 * lane_width)? {
                let target = operation.target.map(|name| crate::values::fold(name.trim()));
                let lane = format!("{:?}", (operation.tenant, target));
                jobs.push(Job {
                    lane,
                    lane_width,
                    work: Work::Readback { operation_id: operation.id },
                });
            }
            let lane_width = limits::DELIVERIES_PER_RECEIVER;
            jobs.extend(upkeep::due(read)?.into_iter().map(|chore| Job {
                lane: chore.code().to_owned(),
                lane_width: 1,
                work: Work::Chore(chore),
            }));
            // What a restored outbox holds may have been sent, or overtaken, long ago.
            if upkeep::gap::gap(read.db)?.is_some() {
                return Ok(jobs);
            }
            for receiver in setup::receivers(read.db, &read.scope)? {
                for delivery in outbox::due(read.db, receiver.id, read.now, 2 * lane_width)? {
                    let lane = receiver.id.to_string();
                    jobs.push(Job { lane, lane_width, work: Work::Delivery { id: delivery.id } });
                }
            }
            Ok(jobs)
        })
    }

    pub fn run_job(&self, job: &Job) -> Result<()> {
        match job.work {
            Work::Readback { operation_id } => readback::read_back(self, operation_id),
            Work::Delivery { id } => deliveries::deliver(self, id),
            Work::Chore(chore) => self.do_chore(chore),
        }
    }
}
