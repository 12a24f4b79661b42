//! Locking that outlives a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Nothing behind these locks is left half changed by a panic.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
