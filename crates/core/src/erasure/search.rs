//! Finding everything that names a person. It reads all text once, and changes nothing.

use model::Result;
use model::access::Scope;
use model::selections::LogSelection;
use store::{Read, contents, entries, events};

use super::found::Search;
use super::person::Person;
use super::searcher::Searcher;

pub fn search(read: &Read<'_>, scope: &Scope, person: &Person) -> Result<Search> {
    let (db, search) = (read.db, Search::default());
    let mut searcher = Searcher { read, scope, person, search, first_events: None };
    searcher.settings_in_use()?;
    searcher.callbacks()?;
    contents::each(
        db,
        |id, body| if person.may_be_in(body) { searcher.text(id, false) } else { Ok(()) },
    )?;
    entries::each_with(db, |fields| person.may_be_in(fields), |entry| searcher.entry(entry))?;
    searcher.master_data()?;
    searcher.cases()?;
    searcher.files()?;
    events::each(
        db,
        &LogSelection { scope: scope.clone(), ..LogSelection::everything() },
        |event| {
            searcher.search.events_naming +=
                i64::from(person.is_in(&String::from_utf8_lossy(event.bytes)));
            Ok(())
        },
    )?;
    Ok(searcher.search)
}
