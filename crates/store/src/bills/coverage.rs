//! The days that each imported file speaks for.

use model::Result;
use model::bills::coverage::{Coverage, Span};

use crate::connection::Connection;

pub fn add(db: &Connection, Coverage(spans): &Coverage) -> Result<()> {
    let mut statement = db.prepare_cached(
        "INSERT INTO coverage VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
         SET first_day = min(first_day, excluded.first_day), last_day = max(last_day, excluded.last_day)",
    )?;
    // A received invoice speaks for nothing but itself.
    for span in spans.iter().filter(|span| span.stage != model::bills::Stage::Received) {
        statement.execute((
            span.file_id,
            span.stage,
            span.account,
            span.first_day,
            span.last_day,
        ))?;
    }
    Ok(())
}

pub fn of_tenant(db: &Connection, tenant: &str) -> Result<Coverage> {
    let mut statement = db.prepare_cached(
        "SELECT file_id, stage, account, first_day, last_day FROM coverage
         CROSS JOIN import_files ON import_files.id = file_id CROSS JOIN imports ON imports.id = import_id
         WHERE tenant = ? AND withdrawn_at IS NULL",
    )?;
    let spans = statement.query_map([tenant], |row| {
        let (file_id, stage, account, first_day, last_day) = row.try_into()?;
        Ok(Span { file_id, stage, account, first_day, last_day })
    })?;
    Ok(Coverage(spans.collect::<rusqlite::Result<_>>()?))
}
