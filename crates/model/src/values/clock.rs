//! The clock that is passed in. It tells the time of day, which someone can set, and the time that has passed, which nobody can.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use super::time::Time;

#[derive(Clone, Default)]
pub enum Clock {
    #[default]
    System,
    Manual(ManualClock),
}

impl Clock {
    pub fn now(&self) -> Time {
        match self {
            Self::System => Time::now(),
            Self::Manual(clock) => clock.now(),
        }
    }

    /// From some moment in this process's life. Setting the clock does not move it.
    pub fn steady_seconds(&self) -> i64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        match self {
            Self::System => START.elapsed().as_secs() as i64,
            Self::Manual(clock) => clock.passed_seconds.load(Ordering::SeqCst),
        }
    }
}

/// A clock that stands until it is moved: for tests, and for sample cases with a past.
#[derive(Clone)]
pub struct ManualClock {
    milliseconds: Arc<AtomicI64>,
    passed_seconds: Arc<AtomicI64>,
}

impl ManualClock {
    pub fn starting_at(time: Time) -> Self {
        Self { milliseconds: Arc::new(time.0.into()), passed_seconds: Arc::default() }
    }

    pub fn now(&self) -> Time {
        Time(self.milliseconds.load(Ordering::SeqCst))
    }

    /// Lets time pass.
    pub fn advance_seconds(&self, seconds: i64) {
        self.passed_seconds.fetch_add(seconds.max(0), Ordering::SeqCst);
        self.jump_seconds(seconds);
    }

    /// Sets the clock forward or back, while no time passes.
    pub fn jump_seconds(&self, seconds: i64) {
        self.milliseconds.fetch_add(seconds * 1000, Ordering::SeqCst);
    }
}
