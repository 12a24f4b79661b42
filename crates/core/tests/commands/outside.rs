//! Scripted targets and receivers, for what needs the clock moved. `tests/` has them on real sockets.

use std::sync::Mutex;

use serde_json::Value;

use connect::{Network, Reply, Request};
use model::network_failure::NetworkFailure;

type Script = Box<dyn FnMut(&Request) -> Result<Reply, NetworkFailure> + Send>;

#[derive(Default)]
pub struct Outside {
    script: Mutex<Option<Script>>,
    /// Each request's URL and body.
    seen: Mutex<Vec<(String, Value)>>,
}

pub fn reply(status: u16, body: impl ToString) -> Result<Reply, NetworkFailure> {
    Ok(Reply { status, headers: Vec::new(), body: body.to_string().into() })
}

impl Outside {
    pub fn answer(
        &self,
        script: impl FnMut(&Request) -> Result<Reply, NetworkFailure> + Send + 'static,
    ) {
        *self.script.lock().unwrap() = Some(Box::new(script));
    }

    pub fn always(&self, status: u16, body: impl ToString) {
        let body = body.to_string();
        self.answer(move |_| reply(status, &body));
    }

    pub fn take_seen(&self) -> Vec<(String, Value)> {
        std::mem::take(&mut self.seen.lock().unwrap())
    }
}

impl Network for Outside {
    fn send(&self, request: &Request) -> Result<Reply, NetworkFailure> {
        let body = serde_json::from_str(request.body.as_deref().unwrap_or("null")).unwrap();
        self.seen.lock().unwrap().push((request.url.to_string(), body));
        self.script
            .lock()
            .unwrap()
            .as_mut()
            .map_or(Err(NetworkFailure::Unreachable), |script| script(request))
    }
}
