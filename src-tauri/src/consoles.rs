//! One [`Console`] for each sign-in. It is replaced as a whole, so nothing that it holds, such as chosen
//! files, can reach the next person. A command that is under way keeps the one that it began with.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tauri::{Manager, Wry};

use crate::console::Console;

pub struct Consoles(Mutex<Arc<Console>>);

impl Consoles {
    pub fn new(folder: PathBuf) -> Self {
        Self(Mutex::new(Console::new(folder).into()))
    }

    fn lock(&self) -> MutexGuard<'_, Arc<Console>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn current(app: &impl Manager<Wry>) -> Arc<Console> {
    app.state::<Consoles>().lock().clone()
}

pub fn replace(app: &impl Manager<Wry>, old: &Console) {
    let new = old.successor();
    let consoles = app.state::<Consoles>();
    let mut current = consoles.inner().lock();
    // Several commands may learn at once that the sign-in has ended.
    if std::ptr::eq(&**current, old) {
        *current = new.into();
    }
    drop(current);
    old.end();
}
