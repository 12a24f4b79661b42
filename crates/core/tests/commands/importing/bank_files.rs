//! One account's movements, as a bank writes them in each of its formats.

use formats::read;
use formats::read::reading::{Hints, Reading};
use model::entry::Entry;

pub const OWN: &str = "DE89370400440532013000";

/// The day is in March 2026.
#[derive(Clone, Copy)]
pub struct Movement<'m> {
    pub day: u32,
    pub cents: i64,
    pub party: &'m str,
    pub purpose: &'m str,
}

pub const fn paid<'m>(day: u32, cents: i64, party: &'m str, purpose: &'m str) -> Movement<'m> {
    Movement { day, cents: -cents, party, purpose }
}

pub fn decimal(cents: i64, mark: char) -> String {
    format!("{}{mark}{:02}", cents.abs() / 100, cents.abs() % 100)
}

pub fn amount(cents: i64) -> String {
    let side = if cents < 0 { "DBIT" } else { "CRDT" };
    format!(r#"<Amt Ccy="EUR">{}</Amt><CdtDbtInd>{side}</CdtDbtInd>"#, decimal(cents, '.'))
}

pub fn balances(opening: i64, closing: i64) -> String {
    let balance = |code, cents| {
        format!("<Bal><Tp><CdOrPrtry><Cd>{code}</Cd></CdOrPrtry></Tp>{}</Bal>", amount(cents))
    };
    balance("OPBD", opening) + &balance("CLBD", closing)
}

/// An entry in version 8.
pub fn entry(day: u32, cents: i64, rest: &str) -> String {
    let date = format!("<Dt>2026-03-{day:02}</Dt>");
    format!(
        "\n<Ntry>{}<Sts><Cd>BOOK</Cd></Sts><BookgDt>{date}</BookgDt><ValDt>{date}</ValDt>{rest}</Ntry>",
        amount(cents)
    )
}

pub fn details(Movement { cents, party, purpose, .. }: Movement<'_>) -> String {
    let [other, own] = if cents < 0 { ["Cdtr", "Dbtr"] } else { ["Dbtr", "Cdtr"] };
    format!(
        "<TxDtls>{}<RltdPties><{own}><Pty><Nm>Hansa Möbel</Nm></Pty></{own}><{other}><Pty><Nm>{party}</Nm></Pty></{other}></RltdPties><RmtInf><Ustrd>{purpose}</Ustrd></RmtInf></TxDtls>",
        amount(cents)
    )
}

pub fn batch(parts: &[Movement<'_>]) -> String {
    let listed: String = parts.iter().copied().map(details).collect();
    let total = parts.iter().map(|part| part.cents).sum();
    entry(parts[0].day, total, &format!("<NtryDtls>{listed}</NtryDtls>"))
}

pub fn singly(movements: &[Movement<'_>]) -> String {
    movements.chunks(1).map(batch).collect()
}

/// `kind` is 52, 53 or 54.
pub fn camt(kind: u32, body: &str) -> String {
    let (message, statement) = match kind {
        52 => ("BkToCstmrAcctRpt", "Rpt"),
        53 => ("BkToCstmrStmt", "Stmt"),
        _ => ("BkToCstmrDbtCdtNtfctn", "Ntfctn"),
    };
    format!(
        r#"<?xml version="1.0"?><Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.0{kind}.001.08"><{message}><{statement}><Acct><Id><IBAN>{OWN}</IBAN></Id></Acct>{body}</{statement}></{message}></Document>"#
    )
}

fn pieces(text: &str, width: usize) -> Vec<String> {
    text.chars().collect::<Vec<_>>().chunks(width).map(String::from_iter).collect()
}

pub fn mt940(movements: &[Movement<'_>]) -> String {
    mt940_wrapped(movements, 65)
}

pub fn mt940_wrapped(movements: &[Movement<'_>], width: usize) -> String {
    let mut text =
        ":20:STARTUMS\r\n:25:37040044/532013000\r\n:28C:1\r\n:60F:C260301EUR0,\r\n".to_owned();
    for Movement { day, cents, party, purpose } in movements {
        let side = if *cents < 0 { 'D' } else { 'C' };
        text += &format!(":61:2603{day:02}03{day:02}{side}R{}NTRFNONREF\r\n", decimal(*cents, ','));
        let mut information = "116?00SEPA".to_owned();
        for (first, text) in [(20, format!("SVWZ+{purpose}")), (32, party.to_string())] {
            for (number, piece) in (first..).zip(pieces(&text, 27)) {
                information += &format!("?{number}{piece}");
            }
        }
        text += &format!(":86:{}\r\n", pieces(&information, width).join("\r\n"));
    }
    let total: i64 = movements.iter().map(|movement| movement.cents).sum();
    let side = if total < 0 { 'D' } else { 'C' };
    text + &format!(":62F:{side}260331EUR{}\r\n-\r\n", decimal(total, ','))
}

pub fn csv(movements: &[Movement<'_>]) -> String {
    let mut text = "Auftragskonto;Buchungstag;Valutadatum;Verwendungszweck;Beguenstigter/Zahlungspflichtiger;Betrag;Waehrung\n".to_owned();
    for Movement { day, cents, party, purpose } in movements {
        let (date, sign) = (format!("{day:02}.03.2026"), if *cents < 0 { "-" } else { "" });
        text +=
            &format!("{OWN};{date};{date};{purpose};{party};{sign}{};EUR\n", decimal(*cents, ','));
    }
    text
}

#[track_caller]
pub fn read(file: &str) -> Reading {
    read::read(file.as_bytes(), &Hints::default()).unwrap()
}

/// Each record as `date amount party reference`.
pub fn outline(reading: &Reading) -> Vec<String> {
    let line = |Entry { date, money, party, reference, .. }: &Entry| {
        let line = format!("{} {} {} {reference}", date.unwrap(), money.decimal('.'), party.name);
        line.trim().to_owned()
    };
    reading.entries.iter().map(line).collect()
}
