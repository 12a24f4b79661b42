//! The documents that a tenant has imported, by their bytes.

use std::collections::HashMap;

use model::Result;
use model::file_format::FileFormat;
use model::rows::EntryId;

use crate::connection::Connection;
use crate::entries::COUNTS;

/// For each file's hash, the records that were read from it and still count.
pub type Documents = HashMap<String, Vec<(FileFormat, EntryId)>>;

pub fn of_tenant(db: &Connection, tenant: &str) -> Result<Documents> {
    let mut statement = db.prepare(&format!(
        "SELECT sha256, format, entries.id FROM entries JOIN (
             SELECT import_files.id AS document_id, sha256, format FROM import_files JOIN imports ON imports.id = import_id
             WHERE tenant = ? AND format IN ('invoice_xml', 'invoice_pdf', 'plain_pdf', 'scan')
         ) ON document_id = file_id WHERE {COUNTS} ORDER BY entries.id"
    ))?;
    let (mut rows, mut documents) = (statement.query([tenant])?, Documents::new());
    while let Some(row) = rows.next()? {
        documents.entry(row.get(0)?).or_default().push((row.get(1)?, row.get(2)?));
    }
    Ok(documents)
}
