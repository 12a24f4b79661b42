//! The parent's side: starts a child, watches its time, and says why it ended.

use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use model::{Code, Error, Problem, Result, phrase};

use super::frames::{self, Request};
use super::job::{ARGUMENT, Allowance, ChildWork, Outcome, Receiver, needs_too_much_memory};
use crate::reading::upload::Upload;

const LOOKS_PER_SECOND: u64 = 10;

pub struct Process {
    child: Child,
    input: ChildStdin,
    output: ChildStdout,
    is_ready: bool,
}

/// How an exchange ended before the answer did.
enum Break {
    Pipe(io::Error),
    Refused(Error),
    Failed(Error),
}

#[cfg(unix)]
fn this_program() -> io::Result<Command> {
    use std::os::unix::process::CommandExt;
    let (path, running) = (std::env::current_exe()?, std::path::Path::new("/proc/self/exe"));
    // After an upgrade the path names another version, or nothing.
    let mut command = Command::new(if running.exists() { running } else { &path });
    // Ctrl+C is for the parent, which may want to finish its requests.
    command.arg0(&path).process_group(0);
    Ok(command)
}

#[cfg(windows)]
fn this_program() -> io::Result<Command> {
    use std::os::windows::process::CommandExt;
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    let mut command = Command::new(std::env::current_exe()?);
    command.creation_flags(CREATE_NO_WINDOW);
    Ok(command)
}

impl Process {
    pub fn start() -> Result<Self> {
        let spawn = |mut command: Command| {
            command.arg(ARGUMENT).env("RUST_BACKTRACE", "0");
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
        };
        let mut child = this_program().and_then(spawn).map_err(|cause| {
            let message = phrase!(
                "Klärliste liest Dateien in einem eigenen Prozess, und dieser ließ sich nicht starten ({cause}).",
                "Klärliste reads files in a separate process, which could not be started ({cause}).",
            );
            Error::new(Code::Internal, message)
        })?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (input, output) = pipes.ok_or_else(|| Error::internal("the child has no pipes"))?;
        Ok(Self { child, input, output, is_ready: true })
    }

    /// Whether it has answered its last job to the end, and so can take another.
    pub fn is_ready(&self) -> bool {
        self.is_ready
    }

    pub fn run<J: ChildWork>(
        &mut self,
        request: &Request<J>,
        file: &Upload,
        go_on: &mut dyn FnMut() -> Result<()>,
        receive: Receiver<'_>,
    ) -> Outcome<()> {
        let (allowance, request) = (request.allowance, serde_json::to_vec(request)?);
        let Self { child, input, output, .. } = self;
        // Pipes have no time limit, so another thread waits on them. Ending the child wakes it.
        let exchanged = std::thread::scope(|scope| {
            let (done, outcome) = mpsc::channel();
            let exchange = move || {
                let answer = send(input, &request, file).and_then(|()| listen(output, receive));
                done.send(answer).ok();
            };
            let started = std::thread::Builder::new().spawn_scoped(scope, exchange);
            started.map_err(|cause| Break::Failed(Error::internal(cause)))?;
            watch(&outcome, allowance, go_on).inspect_err(|_| _ = child.kill())
        });
        self.is_ready = exchanged.is_ok();
        match exchanged {
            Ok(answer) => Ok(answer),
            Err(Break::Pipe(cause)) => Ok(Err(self.cause_of_end(&cause, allowance))),
            Err(Break::Refused(error)) => Ok(Err(error)),
            Err(Break::Failed(error)) => Err(error),
        }
    }

    fn cause_of_end(&mut self, cause: &io::Error, allowance: Allowance) -> Error {
        let mut last_words = Vec::new();
        if let Some(errors) = self.child.stderr.take() {
            errors.take(4096).read_to_end(&mut last_words).ok();
        }
        // Rust's runtime says this before it aborts.
        if String::from_utf8_lossy(&last_words).contains("memory allocation of")
            || cause.kind() == io::ErrorKind::OutOfMemory
        {
            return needs_too_much_memory(allowance.memory_bytes);
        }
        let message = phrase!(
            "Das Lesen der Datei brach unerwartet ab. Vermutlich ist sie beschädigt. Bitte speichern Sie sie neu oder fordern Sie sie noch einmal an.",
            "Reading the file broke off unexpectedly. It is probably damaged. Please save it anew or ask for it again.",
        );
        Error::new(Code::UnreadableFile, message)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

type Exchanged = std::result::Result<Result<()>, Break>;

/// It counts its looks instead of reading a clock, so the time that a computer sleeps does not count.
fn watch(
    outcome: &mpsc::Receiver<Exchanged>,
    Allowance { seconds, .. }: Allowance,
    go_on: &mut dyn FnMut() -> Result<()>,
) -> Exchanged {
    for _ in 0..seconds * LOOKS_PER_SECOND {
        match outcome.recv_timeout(Duration::from_millis(1000 / LOOKS_PER_SECOND)) {
            Err(RecvTimeoutError::Timeout) => go_on().map_err(Break::Failed)?,
            ended => return ended.map_err(|cause| Break::Failed(Error::internal(cause)))?,
        }
    }
    let message = phrase!(
        "Das Lesen der Datei dauert länger, als dafür vorgesehen ist ({seconds} Sekunden). Bitte speichern Sie sie neu oder teilen Sie sie auf.",
        "Reading the file takes longer than is allowed for it ({seconds} seconds). Please save it anew or split it.",
    );
    Err(Break::Refused(Error::new(Code::TooLarge, message)))
}

fn send(input: &mut ChildStdin, request: &[u8], file: &Upload) -> std::result::Result<(), Break> {
    frames::write(input, frames::REQUEST, request).map_err(Break::Pipe)?;
    let (mut file, mut buffer) = (file.reader(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut buffer).map_err(|cause| Break::Failed(cause.into()))? {
            0 => return Ok(()),
            count => input.write_all(&buffer[..count]).map_err(Break::Pipe)?,
        }
    }
}

fn listen(output: &mut ChildStdout, receive: Receiver<'_>) -> Exchanged {
    let mut frame = Vec::new();
    while frames::read(output, &mut frame).map_err(Break::Pipe)? == frames::PART {
        receive(&frame).map_err(Break::Refused)?;
    }
    let problem: Option<Problem> =
        serde_json::from_slice(&frame).map_err(|cause| Break::Pipe(cause.into()))?;
    Ok(problem.map_or(Ok(()), |problem| Err(problem.into())))
}
