//! The work that waits on the network or on the clock, one piece at a time, for whoever runs it.

use model::access::{Actor, Permission};
use model::jobs::Job;
use model::{Result, limits, values};
use store::{gap, operations, outbox, setup};

use crate::backup::create;
use crate::erasure::clean_up;
use crate::gate::readback;
use crate::integrity::{anchor, publish, schedule};
use crate::notices::deliveries;
use crate::runtime::Runtime;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Work {
    Readback { operation_id: i64 },
    Delivery { id: i64 },
    Job(Job),
}

/// Only so many jobs of one lane run at once, so that a slow target or receiver holds up no other.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DueJob {
    pub lane: String,
    pub lane_width: usize,
    work: Work,
}

/// A job stays due until it has been run.
pub fn due_jobs(runtime: &Runtime) -> Result<Vec<DueJob>> {
    runtime.read(&Actor::system(), Permission::Administer, |read| {
        let mut jobs = Vec::new();
        let lane_width = limits::LOOKUPS_PER_TARGET;
        for operation in operations::to_read_back(read.db, read.now, 2 * lane_width)? {
            let target = operation.target.map(|name| values::fold(name.trim()));
            let lane = format!("{:?}", (operation.tenant, target));
            jobs.push(DueJob {
                lane,
                lane_width,
                work: Work::Readback { operation_id: operation.id },
            });
        }
        let lane_width = limits::DELIVERIES_PER_RECEIVER;
        jobs.extend(schedule::due(read)?.into_iter().map(|job| DueJob {
            lane: job.code().to_owned(),
            lane_width: 1,
            work: Work::Job(job),
        }));
        // What a restored outbox holds may have been sent, or overtaken, long ago.
        if gap::gap(read.db)?.is_some() {
            return Ok(jobs);
        }
        for receiver in setup::receivers(read.db, &read.scope)? {
            for delivery in outbox::due(read.db, receiver.id, read.now, 2 * lane_width)? {
                let lane = receiver.id.to_string();
                jobs.push(DueJob { lane, lane_width, work: Work::Delivery { id: delivery.id } });
            }
        }
        Ok(jobs)
    })
}

pub fn run_job(runtime: &Runtime, job: &DueJob) -> Result<()> {
    match job.work {
        Work::Readback { operation_id } => readback::read_back(runtime, operation_id),
        Work::Delivery { id } => deliveries::deliver(runtime, id),
        Work::Job(job) => run_scheduled(runtime, job),
    }
}

/// A failure is noted for the window to show.
pub fn run_scheduled(runtime: &Runtime, job: Job) -> Result<()> {
    let outcome = match job {
        Job::Checkpoint => return publish::renew_checkpoint(runtime),
        Job::FolderAnchor | Job::WebhookAnchor => anchor::anchor(runtime, job),
        Job::Compaction => clean_up::clean_up_after_erasure(runtime),
        Job::Backup => return create::back_up(runtime, &Actor::system(), None).map(drop),
        Job::Verification | Job::LastHead | Job::Deadlines => return Ok(()),
    };
    runtime.note_run(job, outcome.as_ref().copied().map_err(|error| &error.message))
}
