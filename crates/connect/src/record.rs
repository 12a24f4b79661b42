//! Whether a record that a target returns is the one that was looked for.

use std::collections::BTreeSet;

use serde_json::Value;

use model::entry::Party;
use model::matching::parties;
use model::network_failure::NetworkFailure;
use model::values::{Amount, Money, Name, json};
use model::{Content, Field, LookupResult, limits};

use crate::listing::{leaves, spelled, text_of};
use crate::readback::Readback;
use crate::values::html_spellings;

const OF_PARTY: &[&str] = &["party", "party_number", "vat_id", "iban"];
/// A longer text with digits in it is an id, a time or a sum, and no status.
const LONGEST_CODE: usize = 4;

#[derive(Clone)]
pub struct Wanted {
    pub key: String,
    pub content: Content,
    /// The id of its record, if that is known.
    pub target_id: Option<String>,
    /// What the record held before, where the attempt was to update it.
    pub earlier: Option<Content>,
}

/// What a record says that neither the target's description nor the operation accounts for. Any of
/// it may mean "voided".
pub type Traits = BTreeSet<(String, String)>;

pub struct LookupMatch {
    /// Never [`LookupResult::Absent`]: whether "not found" proves anything is not for the reply to say.
    pub sighting: LookupResult,
    pub ids: Vec<String>,
    pub has_key: bool,
    /// The pointers at which a single record lacks what was expected.
    pub differing: Vec<String>,
    /// A single record has no key, and does not name the operation's party either.
    pub lacks_party: bool,
    /// Not empty where a record is only alike because of these.
    pub doubts: Traits,
}

impl LookupMatch {
    pub fn of(sighting: LookupResult, ids: Vec<String>) -> Self {
        let (differing, doubts) = Default::default();
        Self { sighting, ids, has_key: false, differing, lacks_party: false, doubts }
    }
}

impl Wanted {
    pub fn new(key: String, content: Content) -> Self {
        Self { key, content, target_id: None, earlier: None }
    }

    pub fn judge(
        &self,
        readback: &Readback,
        records: &[Value],
    ) -> Result<LookupMatch, NetworkFailure> {
        let id_of = |record| id_of(readback, record).ok_or(NetworkFailure::NoId);
        let ids = records.iter().take(limits::SIGHTED_IDS).map(id_of).collect::<Result<_, _>>()?;
        let [record] = records else { return Ok(LookupMatch::of(LookupResult::Several, ids)) };
        let mut found = LookupMatch::of(LookupResult::Alike, ids);
        found.has_key = self.has_key(readback, record);
        found.differing = differing(readback, record, &self.content);
        found.differing.extend(readback.key_pointer.clone().filter(|_| !found.has_key));
        found.differing.extend(readback.status_pointer.clone().filter(|pointer| {
            let status = record.pointer(pointer).map(spelled);
            !readback.valid_statuses.iter().any(|valid| Some(&**valid) == status.as_deref())
        }));
        // An update is proved only by a field that tells the new content from the old.
        let is_unchanged =
            self.earlier.as_ref().is_some_and(|it| differing(readback, record, it).is_empty());
        if is_unchanged || !found.differing.is_empty() {
            return Ok(found);
        }
        if !found.has_key && !self.has_id(readback, record) {
            // Two suppliers can use one number, and a voided record keeps its number and amount.
            found.lacks_party = !self.names_party(readback, record);
            if found.lacks_party || !self.has_reference_and_amount() {
                return Ok(found);
            }
            if readback.status_pointer.is_none() {
                found.doubts = self.traits(readback, record);
            }
        }
        if found.doubts.is_empty() {
            found.sighting = LookupResult::Agrees;
        }
        Ok(found)
    }

    /// Enough to show that the lookup finds what it is asked for, though no proof of a booking.
    pub fn is_met_by(&self, readback: &Readback, record: &Value) -> bool {
        self.has_key(readback, record)
            || self.has_id(readback, record)
            || readback.key_pointer.is_none()
                && self.has_reference_and_amount()
                && differing(readback, record, &self.content).is_empty()
    }

    pub fn traits(&self, readback: &Readback, record: &Value) -> Traits {
        let is_described = |at: &String| {
            *at == readback.id_pointer || readback.field_pointers.values().any(|it| it == at)
        };
        let fields = ["party", "vat_id", "iban", "reference", "date", "currency", "text"];
        let is_ours = |value: &Value| {
            *value == *self.key || Field::all_of(&fields).iter().any(|it| self.agrees(it, value))
        };
        let says_nothing = |value: &Value| value.is_null() || *value == "";
        let others = leaves(record)
            .into_iter()
            .filter(|(at, value)| !is_described(at) && !says_nothing(value) && !is_ours(value));
        let as_trait = |(at, value): (String, Value)| {
            let is_position = |part: &&str| part.parse::<usize>().is_ok();
            let at = at.split('/').filter(|part| !is_position(part)).collect::<Vec<_>>().join("/");
            let text = spelled(&value);
            let is_word = text.len() <= LONGEST_CODE || !text.contains(char::is_numeric);
            (at, if is_word { text } else { String::new() })
        };
        others.map(as_trait).collect()
    }

    fn has_key(&self, readback: &Readback, record: &Value) -> bool {
        let key = readback.key_pointer.as_ref().and_then(|at| text_of(record.pointer(at)?));
        key.is_some_and(|key| html_spellings(&self.key).contains(&key))
    }

    fn has_id(&self, readback: &Readback, record: &Value) -> bool {
        self.target_id.is_some() && self.target_id == id_of(readback, record)
    }

    fn has_reference_and_amount(&self) -> bool {
        let document = self.content.document.as_ref();
        document.is_some_and(|it| it.reference.is_some() && it.amount.is_some())
    }

    /// At a described place, which has been compared already, or else anywhere in the record.
    fn names_party(&self, readback: &Readback, record: &Value) -> bool {
        let mut fields = Field::all_of(OF_PARTY);
        fields.retain(|field| field.value_in(&self.content).is_some());
        let values = leaves(record);
        // A short account number could be equal to any other number by chance.
        let is_anywhere = |field: &Field| {
            field.name() != "party_number" && values.iter().any(|(_, it)| self.agrees(field, it))
        };
        fields.iter().any(|field| readback.field_pointers.contains_key(field) || is_anywhere(field))
    }

    fn agrees(&self, field: &Field, theirs: &Value) -> bool {
        let ours = field.value_in(&self.content);
        ours.is_some_and(|ours| is_equal(field, &self.content, &ours, theirs))
    }
}

fn id_of(readback: &Readback, record: &Value) -> Option<String> {
    text_of(record.pointer(&readback.id_pointer)?).filter(|id| id.parse::<Name>().is_ok())
}

fn differing(readback: &Readback, record: &Value, content: &Content) -> Vec<String> {
    let agrees = |field: &Field, pointer: &str| {
        field.value_in(content).is_none_or(|ours| {
            record.pointer(pointer).is_some_and(|theirs| is_equal(field, content, &ours, theirs))
        })
    };
    let pointers = readback.field_pointers.iter();
    pointers.filter(|(field, pointer)| !agrees(field, pointer)).map(|(_, it)| it.clone()).collect()
}

fn is_equal(field: &Field, content: &Content, ours: &Value, theirs: &Value) -> bool {
    let Some((our_text, their_text)) = text_of(ours).zip(text_of(theirs)) else {
        return json::meaning(ours) == json::meaning(theirs);
    };
    let party = |name: &str| parties::keys(&Party { name: name.to_owned(), ..Party::default() });
    match field.name() {
        "amount" => content.money().is_some_and(|money| {
            let amount = serde_json::from_value::<Amount>(theirs.clone());
            amount.is_ok_and(|amount| Money::new(&amount, money.currency) == Ok(money))
        }),
        "date" => their_text.split(['T', ' ']).next() == Some(&our_text),
        "party" if !party(&our_text).is_empty() => {
            html_spellings(&our_text).iter().any(|ours| party(ours) == party(&their_text))
        }
        "currency" => our_text.eq_ignore_ascii_case(&their_text),
        _ => is_same_text(&our_text, &their_text) || json::meaning(ours) == json::meaning(theirs),
    }
}

fn is_same_text(ours: &str, theirs: &str) -> bool {
    html_spellings(ours.trim()).iter().any(|ours| ours == theirs.trim())
}
