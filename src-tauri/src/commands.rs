//! The `desktop.*` commands, which need the window. Every other name goes to core's table.

use klaerliste_core::values::json::read_request;
use klaerliste_core::views::CaseDetail;
use klaerliste_core::{Code, Error, Result, phrase};
use serde::Deserialize;
use serde_json::{json, to_string};
use tauri::WebviewWindow;

use crate::console::{self, Console};
use crate::evidence::Dialogs;
use crate::{files, window};

/// The fields of the smaller requests. `ui/src/api/desktop.ts` says which command has which.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    list: Option<files::List>,
    index: Option<usize>,
    port: Option<u16>,
    show: bool,
    leave: bool,
    id: String,
    case_id: String,
    name: Option<String>,
    invitation: Option<String>,
    password: String,
    text: String,
    checkpoint: Option<String>,
}

pub fn run(
    console: &Console,
    window: &WebviewWindow,
    name: &str,
    request: &[u8],
) -> Result<String> {
    let answer = answer(console, window, name, request);
    let sign_in_is_over = match (name, &answer) {
        ("desktop.sign_in", answer) => answer.is_ok(),
        ("desktop.sign_out", _) => true,
        (_, answer) => answer.as_ref().is_err_and(|error| error.code == Code::Unauthenticated),
    };
    if sign_in_is_over {
        console::replace(window, console);
    }
    answer
}

fn answer(console: &Console, window: &WebviewWindow, name: &str, request: &[u8]) -> Result<String> {
    let Some(name) = name.strip_prefix("desktop.") else {
        return console.shown()?.call(name, request);
    };
    let fields: Fields = read_request(request)?;
    let about_task =
        |name| console.shown()?.call(name, json!({"task": files::task()}).to_string().as_bytes());
    let ask_and_send =
        |name, title| files::ask_and_send(console, window, name, title, &read_request(request)?);
    let list = fields.list.unwrap_or(files::List::Import);
    let dialogs = Dialogs(console, window);
    match name {
        "state" => {}
        "prefer" => {
            console.set_preferences(read_request(request)?);
            window::apply(window, console.preferences()).map_err(Error::internal)?;
        }
        "samples" => console.show_samples(fields.show)?,
        "listen" => console.listen(fields.port)?,
        "sign_in" => console.sign_in(
            fields.invitation.as_deref(),
            fields.name.as_deref(),
            &fields.password,
        )?,
        "sign_out" => console.sign_out(fields.leave)?,
        "notify" => window::notify(window, &fields.text),
        "cancel" => return about_task("task.cancel"),
        "progress" => return about_task("task.progress"),
        "export" => return Ok(to_string(&dialogs.export(read_request(request)?)?)?),
        "checkpoint" => return Ok(to_string(&dialogs.checkpoint()?)?),
        "verify" => return Ok(to_string(&dialogs.verify_bundle(fields.checkpoint.as_deref())?)?),
        "folder" => return Ok(to_string(&dialogs.folder())?),
        "backup" => return Ok(to_string(&dialogs.back_up()?)?),
        "choose_backup" => return Ok(to_string(&dialogs.choose_backup()?)?),
        "restore" => return Ok(to_string(&console.restore()?)?),
        "choose" => {
            let is_left = files::choose(console, window).is_empty();
            return Ok(to_string(&if is_left { Vec::new() } else { console.files.take(list) })?);
        }
        "chosen" => return Ok(to_string(&console.files.take(list))?),
        "unchoose" => return Ok(to_string(&console.files.remove(list, fields.index))?),
        "import" => return files::send_chosen(console, "file.import", read_request(request)?),
        "reconcile" => {
            return files::send_chosen(console, "file.reconcile", read_request(request)?);
        }
        "parties" => {
            ask_and_send("file.parties", ["DATEV-Stammdaten laden", "Load DATEV master data"])?
        }
        "attach" => ask_and_send("file.attach", ["Nachweis anhängen", "Attach evidence"])?,
        "original" => files::save_original(console, window, &fields.id)?,
        "attachment" => {
            files::open_attachment(console, window, &fields.id, &fields.name.unwrap_or_default())?
        }
        "record" => open_record(console, &fields.case_id, &fields.id)?,
        _ => return Err(Error::internal(format!("there is no desktop.{name}"))),
    }
    Ok(to_string(&console.state())?)
}

/// The page names the record and core its URL, so that the page cannot open an address of its own.
fn open_record(console: &Console, case_id: &str, target_id: &str) -> Result<()> {
    let case: CaseDetail = console.shown()?.ask("case.get", json!({"case_id": case_id}))?;
    let url = case
        .record_urls
        .get(target_id)
        .filter(|url| url.starts_with("http://") || url.starts_with("https://"));
    url.map_or(Ok(()), opener::open_browser).map_err(|_| {
        Error::new(
            Code::Storage,
            phrase!("Der Browser ließ sich nicht öffnen.", "The browser could not be opened."),
        )
    })
}
