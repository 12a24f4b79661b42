//! What every kind of mail and archive hands its files to.

use serde::{Deserialize, Serialize};

use model::detail::Detail;
use model::{Code, Error, Result, limits, phrase, values};

use crate::read::refusals::{self, no_document};

/// What is kept of a mail. What it does not say is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mail {
    pub message_id: String,
    pub sender: String,
    /// RFC 3339, in UTC.
    pub sent_at: String,
    pub subject: String,
    /// Whether its headers name an earlier mail.
    pub follows_another: bool,
}

impl Mail {
    pub fn details(&self) -> impl Iterator<Item = (Detail, String)> + use<> {
        [
            (Detail::MailSender, self.sender.clone()),
            (Detail::MailDate, self.sent_at.clone()),
            (Detail::MailSubject, self.subject.clone()),
        ]
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
    }

    /// Every language has its own short prefix for a forwarded mail, such as "Fwd:", "WG:" or "TR :".
    pub fn is_passed_on(&self) -> bool {
        let is_prefix = |start: &str| start.chars().filter(|it| it.is_alphanumeric()).count() <= 4;
        self.follows_another || self.subject.split_once(':').is_some_and(|(it, _)| is_prefix(it))
    }
}

pub fn sender(name: &str, address: &str) -> String {
    if name.is_empty() || address.is_empty() || name == address {
        return if address.is_empty() { name } else { address }.to_owned();
    }
    format!("{name} <{address}>")
}

pub fn time_of(unix_seconds: i64) -> String {
    let time = chrono::DateTime::from_timestamp(unix_seconds, 0);
    let text = time.map(|time| time.to_rfc3339()).unwrap_or_default();
    text.parse::<values::Time>().map(|time| time.to_string()).unwrap_or_default()
}

/// What may still be unpacked.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Room {
    pub files: usize,
    pub bytes: usize,
}

/// A file that holds no others.
pub struct Inside<'a> {
    /// The names that lead to it. There are none if the outermost file itself is refused.
    pub path: &'a [String],
    /// The mails around it, the outermost first.
    pub mails: &'a [Mail],
    pub content: Result<&'a [u8]>,
}

pub struct Unpacker<'v> {
    pub openers: &'static [Opener],
    pub room: Room,
    pub path: Vec<String>,
    pub mails: Vec<Mail>,
    pub visit: Visitor<'v>,
}

impl Unpacker<'_> {
    /// Returns whether the bytes are a mail or an archive.
    pub fn open(&mut self, bytes: &[u8]) -> Result<bool> {
        for open in self.openers {
            if open(self, bytes)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Does the work one level further in.
    pub fn enter(&mut self, name: &str, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let name = Some(one_line(name)).filter(|name| !name.is_empty());
        self.path.push(name.unwrap_or_else(|| "(…)".to_owned()));
        let most = limits::NESTED_FILES;
        let done = match self.path.len() {
            depth if depth <= most => work(self),
            _ => self.list(Err(Error::new(Code::TooLarge, phrase!(
                "Die Datei steckt in mehr als {most} E-Mails oder Archiven ineinander. Bitte speichern Sie sie einzeln.",
                "The file is nested in more than {most} mails or archives. Please save it by itself.",
            )))),
        };
        self.path.pop();
        done
    }

    pub fn file(&mut self, name: &str, content: Result<&[u8]>) -> Result<()> {
        if let Ok(bytes) = &content {
            self.room.bytes = self.room.bytes.checked_sub(bytes.len()).ok_or_else(too_large)?;
        }
        self.enter(name, |unpacker| match content {
            Ok(bytes) if unpacker.open(bytes)? => Ok(()),
            content => unpacker.list(content),
        })
    }

    pub fn list(&mut self, content: Result<&[u8]>) -> Result<()> {
        self.room.files = self.room.files.checked_sub(1).ok_or_else(too_many)?;
        (self.visit)(Inside { path: &self.path, mails: &self.mails, content })
    }

    /// Lists the mail itself if `attachments` lists nothing.
    pub fn mail(
        &mut self,
        mail: Mail,
        attachments: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (files, around) = (self.room.files, self.mails.len());
        let [message_id, sender, subject] =
            [mail.message_id, mail.sender, mail.subject].map(|text| one_line(&text));
        let message_id = message_id.trim_matches(['<', '>']).to_owned();
        let mail = Mail { message_id, sender, subject, ..mail };
        // The signed part of a mail looks like a mail without any headers.
        self.mails.extend(Some(mail).filter(|mail| *mail != Mail::default()));
        attachments(self)?;
        if self.room.files == files {
            self.list(Err(no_document(phrase!(
                "Die Datei ist eine E-Mail ohne Anhang. Steht die Rechnung im Text, speichern Sie die E-Mail bitte als PDF.",
                "The file is a mail without an attachment. If its text is the invoice, please save the mail as a PDF.",
            ))))?;
        }
        self.mails.truncate(around);
        Ok(())
    }
}

pub fn too_large() -> Error {
    let (least, most) = (limits::UNPACKED_BYTES.start() >> 20, limits::UNPACKED_BYTES.end() >> 20);
    let times = limits::UNPACKED_PER_FILE_BYTE;
    let message = phrase!(
        "Ausgepackt ist der Inhalt zu groß. Erlaubt sind {least} MiB und das {times}-Fache der gepackten Größe, höchstens aber {most} MiB. Bitte packen Sie die Datei selbst aus.",
        "The content is too large once unpacked. {least} MiB and {times} times the packed size are allowed, but at most {most} MiB. Please unpack the file yourself.",
    );
    Error::new(Code::TooLarge, message)
}

pub fn damaged_mail() -> Error {
    refusals::refusal(phrase!(
        "Die E-Mail ist beschädigt oder unvollständig. Bitte speichern Sie sie noch einmal aus Ihrem E-Mail-Programm.",
        "The mail is damaged or incomplete. Please save it again from your mail program.",
    ))
}

/// A sender chooses these texts, and they end up in terminals and lists.
fn one_line(text: &str) -> String {
    let is_hidden = |it: char| matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let words = text.split(|it: char| it.is_whitespace() || it.is_control() || is_hidden(it));
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line.chars().take(limits::NAME_CHARACTERS).collect()
}

pub type Visitor<'v> = &'v mut dyn FnMut(Inside<'_>) -> Result<()>;
/// Returns whether the bytes are of its format.
type Opener = fn(&mut Unpacker<'_>, &[u8]) -> Result<bool>;

fn too_many() -> Error {
    let most = limits::FILES_PER_IMPORT;
    let message = phrase!(
        "Ausgepackt sind es mehr als {most} Dateien. Bitte importieren Sie sie in Teilen.",
        "Unpacked, there are more than {most} files. Please import them in parts.",
    );
    Error::new(Code::TooLarge, message)
}
