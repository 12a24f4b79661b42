//! `klaerliste team`.

use std::io::IsTerminal;
use std::path::Path;

use clap::Subcommand;

use model::language::Language;
use model::{Code, Error, Result, phrase};

use super::output;
use crate::team::{self, Membership};

/// A password is asked for on a terminal, and is otherwise the first line of standard input.
#[derive(Subcommand)]
pub enum Command {
    /// Take up an invitation, and choose a password
    Join {
        invitation: String,
        /// You have a password already, for this account
        #[arg(long)]
        name: Option<String>,
    },
    /// Sign in again
    SignIn {
        /// [default: the account that signed in last]
        name: Option<String>,
    },
    SignOut,
    /// Sign out, and work on this folder's own data again
    Leave,
}

fn password(language: Language, is_new: bool) -> Result<String> {
    if !std::io::stdin().is_terminal() {
        return Ok(std::io::stdin().lines().next().transpose()?.unwrap_or_default());
    }
    let first = rpassword::prompt_password(language.pick("Passwort: ", "Password: "))?;
    if is_new && rpassword::prompt_password(language.pick("Noch einmal: ", "Once more: "))? != first
    {
        return Err(Error::new(
            Code::InvalidField,
            phrase!("Die Passwörter stimmen nicht überein.", "The passwords differ."),
        ));
    }
    Ok(first)
}

pub fn run(folder: &Path, language: Language, command: Command) -> Result<()> {
    let joined = || {
        Membership::of(folder)?.ok_or_else(|| {
            let message = phrase!(
                "Dieser Datenordner gehört zu keinem Team.",
                "This data folder has not joined a team."
            );
            Error::new(Code::WrongStatus, message)
        })
    };
    let client = match command {
        Command::Join { invitation, name } => Membership::join(
            folder,
            &invitation,
            name.as_deref(),
            &password(language, name.is_none())?,
        )?,
        Command::SignIn { name } => {
            let team = joined()?;
            let name = name.unwrap_or(team.name.clone());
            team.sign_in(folder, &name, &password(language, false)?)?
        }
        Command::SignOut => return team::sign_out(folder, &joined()?.resume(folder)?),
        Command::Leave => return team::leave(folder, &joined()?.resume(folder)?),
    };
    let Membership { name, url, .. } = &client.team;
    output::line(
        phrase!("Als {name} bei {url} angemeldet.", "Signed in to {url} as {name}.").get(language),
    )
}
