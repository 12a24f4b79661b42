//! The records that a decision names: which it confirms, keeps or offsets.

use model::values::Name;
use model::{Choice, Error, Result, phrase};

use super::requests::Decide;
use crate::views::CaseRecord;

pub fn chosen<'r>(
    records: &'r [CaseRecord],
    ids: Option<&[Name]>,
    field: &str,
) -> Result<Vec<&'r CaseRecord>> {
    let find = |id: &Name| {
        records.iter().find(|record| record.record_id == **id).ok_or_else(|| {
            let fault = phrase!(
                "„{id}“ gehört nicht zu diesem Klärfall",
                "“{id}” is not a record of this case"
            );
            Error::invalid(field, fault)
        })
    };
    ids.unwrap_or_default().iter().map(find).collect()
}

/// Offsetting every record of a duplicate would leave the document unbooked.
pub fn check_one_stays(records: &[CaseRecord], offset: &[&CaseRecord]) -> Result<()> {
    let is_offset = |record: &&CaseRecord| offset.iter().any(|it| it.record_id == record.record_id);
    let none_stays = |like: &&CaseRecord| {
        // A workflow's document stands beside rows of any stage.
        let is_alike =
            |it: &&CaseRecord| it.stage == like.stage || it.file.is_none() || like.file.is_none();
        let booked: Vec<_> =
            records.iter().filter(|it| it.can_be_offset()).filter(is_alike).collect();
        booked.len() > 1 && booked.iter().all(is_offset)
    };
    if offset.iter().any(none_stays) {
        let fault =
            phrase!("Mindestens ein Eintrag muss bleiben.", "At least one record has to stay.");
        return Err(Error::invalid("offset", fault));
    }
    Ok(())
}

/// Checks the fields that belong to some decisions only, and returns the target id in question.
pub fn named_record(
    request: &Decide,
    keep: &[&CaseRecord],
    offset: &[&CaseRecord],
) -> Result<Option<String>> {
    let given = request.target_id.clone().map(String::from);
    let id_of_only = |records: &[&CaseRecord]| match records {
        [record] => record.target_id.clone(),
        _ => None,
    };
    let required = |field| {
        Error::invalid(
            field,
            phrase!("fehlt für diese Entscheidung", "is required for this decision"),
        )
    };
    if request.decision != Choice::Compensate {
        let misplaced = [
            ("action", request.action.is_some()),
            ("remedies", request.remedies.is_some()),
            ("offset", !offset.is_empty()),
            ("reference", request.reference.is_some()),
        ];
        if let Some((field, _)) = misplaced.into_iter().find(|(_, is_given)| *is_given) {
            return Err(Error::invalid(
                field,
                phrase!("gehört nur zu einer Korrektur", "belongs only to compensate"),
            ));
        }
    }
    match request.decision {
        Choice::ConfirmExisting => {
            given.or_else(|| id_of_only(keep)).map(Some).ok_or_else(|| required("target_id"))
        }
        Choice::Compensate if request.action.is_none() => Err(required("action")),
        Choice::Compensate if given.is_none() && offset.is_empty() => Err(required("target_id")),
        Choice::Compensate => {
            let fault = if offset
                .iter()
                .any(|record| keep.iter().any(|kept| kept.record_id == record.record_id))
            {
                phrase!(
                    "nennt einen Eintrag, der auch bestehen bleiben soll",
                    "names a record that is also kept"
                )
            } else if offset.iter().any(|record| !record.may_have_taken_effect) {
                phrase!(
                    "nennt einen Eintrag, der nie ausgeführt wurde",
                    "names a record that never took effect"
                )
            } else {
                return Ok(given.or_else(|| id_of_only(offset)));
            };
            Err(Error::invalid("offset", fault))
        }
        _ => Ok(given),
    }
}
