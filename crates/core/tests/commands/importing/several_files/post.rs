//! Mails and archives, made up for these tests.

use std::io::{Cursor, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use klaerliste_core::reading::upload::Upload;
use model::Error;

use crate::desk::Desk;
use crate::files::ubl;

pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
pub const SENDER: &str = "Jörg Quandel <jq@elbe.example>";
pub type Named<'a> = (&'a str, &'a [u8]);

pub fn invoice(number: &str) -> Vec<u8> {
    ubl("Invoice", "Elbe GmbH", number, "2026-03-02", "119.00", "Hansa GmbH")
}

pub fn zip(files: &[Named<'_>]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A part of a mail, in Base64.
pub fn part(media_type: &str, (name, bytes): Named<'_>) -> Vec<u8> {
    let lines: Vec<_> = bytes.chunks(57).map(|line| STANDARD.encode(line)).collect();
    format!(
        "Content-Type: {media_type}\r\nContent-Disposition: attachment; filename=\"{name}\"\r\nContent-Transfer-Encoding: base64\r\n\r\n{}",
        lines.join("\r\n")
    )
    .into()
}

pub fn mail_of_parts(id: &str, subject: &str, parts: &[Vec<u8>]) -> Vec<u8> {
    let mut mail = format!(
        "Received: from a.example\r\n\tby b.example\r\nFrom: =?iso-8859-1?Q?J=F6rg_Quandel?= <jq@elbe.example>\r\nSubject: {subject}\r\n\
         Date: Mon, 2 Mar 2026 10:15:00 +0100\r\nMessage-ID: <{id}@elbe.example>\r\nMIME-Version: 1.0\r\n\
         Content-Type: multipart/mixed; boundary=\"={id}=\"\r\n\r\n--={id}=\r\nContent-Type: text/plain\r\n\r\nGuten Tag"
    )
    .into_bytes();
    for part in parts {
        mail.extend(format!("\r\n--={id}=\r\n").bytes().chain(part.iter().copied()));
    }
    mail.extend(format!("\r\n--={id}=--\r\n").bytes());
    mail
}

pub fn eml(id: &str, subject: &str, files: &[Named<'_>]) -> Vec<u8> {
    let parts: Vec<_> = files.iter().map(|&file| part("application/octet-stream", file)).collect();
    mail_of_parts(id, subject, &parts)
}

pub fn compound_file(streams: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut file =
        cfb::CompoundFile::create_with_version(cfb::Version::V3, Cursor::new(Vec::new())).unwrap();
    for (path, bytes) in streams {
        file.create_storage_all(std::path::Path::new(path).parent().unwrap()).unwrap();
        let mut stream = file.create_stream(path).unwrap();
        stream.write_all(bytes).and_then(|()| stream.flush()).unwrap();
    }
    file.flush().unwrap();
    file.into_inner().into_inner()
}

/// The streams of the mail that [`eml`] writes, as Outlook keeps it below `storage`.
pub fn msg_streams(
    storage: &str,
    id: &str,
    subject: &str,
    files: &[Named<'_>],
) -> Vec<(String, Vec<u8>)> {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let ticks = (1_772_442_900_u64 + 11_644_473_600) * 10_000_000;
    let head = vec![0; if storage.is_empty() { 32 } else { 24 }];
    let sent = [&head[..], &[0x40, 0, 0x39, 0, 6, 0, 0, 0], &ticks.to_le_bytes()].concat();
    let mut streams = vec![
        ("__properties_version1.0".to_owned(), sent),
        ("__substg1.0_0037001F".to_owned(), wide(subject)),
        ("__substg1.0_0C1A001E".to_owned(), b"J\xf6rg Quandel\0".into()),
        ("__substg1.0_0065001F".to_owned(), wide("/O=ELBE/CN=JQ")),
        ("__substg1.0_5D01001F".to_owned(), wide("jq@elbe.example")),
        ("__substg1.0_1035001F".to_owned(), wide(&format!("<{id}@elbe.example>"))),
    ];
    for (index, (name, bytes)) in files.iter().enumerate() {
        let attachment = format!("__attach_version1.0_#{index:08X}/__substg1.0_");
        streams.push((format!("{attachment}3707001F"), wide(name)));
        streams.push((format!("{attachment}37010102"), bytes.to_vec()));
    }
    streams.into_iter().map(|(path, bytes)| (format!("{storage}/{path}"), bytes)).collect()
}

pub fn msg(id: &str, subject: &str, files: &[Named<'_>]) -> Vec<u8> {
    compound_file(&msg_streams("", id, subject, files))
}

pub fn winmail(files: &[Named<'_>]) -> Vec<u8> {
    let mut packed = b"\x78\x9f\x3e\x22\x01\0".to_vec();
    for (name, bytes) in files {
        let name = format!("{name}\0");
        for (id, value) in
            [(0x6_9002_u32, &[0; 14][..]), (0x1_8010, name.as_bytes()), (0x6_800f, bytes)]
        {
            let sum = value.iter().map(|&byte| u32::from(byte)).sum::<u32>() as u16;
            let length = (value.len() as u32).to_le_bytes();
            packed
                .extend([&[2][..], &id.to_le_bytes(), &length, value, &sum.to_le_bytes()].concat());
        }
    }
    packed
}

pub fn try_import(desk: &Desk, files: &[Named<'_>], options: Value) -> Result<Value, Error> {
    let uploads = files.iter().map(|(name, bytes)| Upload::of_bytes(*name, *bytes)).collect();
    let options = serde_json::from_value(options).unwrap();
    desk.engine.import(&desk.me, uploads, &options, &mut |_| Ok(())).map(|report| json!(report))
}

#[track_caller]
pub fn import(desk: &Desk, files: &[Named<'_>]) -> Value {
    try_import(desk, files, json!({})).unwrap()
}

/// Each file as its name and its new rows, or `-` if it is set aside.
pub fn listing(report: &Value) -> Vec<String> {
    let line = |file: &Value| {
        let new = if file["set_aside"].is_null() { file["new"].to_string() } else { "-".into() };
        format!("{} {new}", file["file"].as_str().unwrap())
    };
    report["files"].as_array().unwrap().iter().map(line).collect()
}

pub fn new_and_cases(report: &Value) -> (i64, usize) {
    let files = report["files"].as_array().unwrap().iter();
    (
        files.map(|file| file["new"].as_i64().unwrap()).sum(),
        report["cases"].as_array().unwrap().len(),
    )
}
