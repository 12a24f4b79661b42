//! When a decision takes effect only with a second person's consent.

use crate::codes::{Choice, Progress};
use crate::gate_codes::Rule;
use crate::operation_state::OperationState;
use crate::policy::Policy;
use crate::rows::Decision;
use crate::values::Money;

/// `amounts` are those of the case's records, the subject's first. Any of them counts, so that
/// changing a large amount to a small one is not a small matter.
pub fn is_needed(
    policy: &Policy,
    state: &OperationState,
    amounts: &[Option<Money>],
    choice: Choice,
) -> bool {
    let is_listed = |choice| policy.four_eyes_decisions.iter().flatten().any(|&it| it == choice);
    // Keeping money in the house is safe at any amount.
    if choice == Choice::LeaveOut {
        return is_listed(choice);
    }
    let mut amounts =
        amounts.iter().enumerate().filter(|(place, money)| *place == 0 || money.is_some());
    // The finding would have closed with its import, had that not needed two people.
    let is_left_by_import =
        state.case.as_ref().is_some_and(|case| case.rule == Some(Rule::ImportWithdrawn));
    let was_overturned = |made: &Decision| {
        made.version_id == state.subject() && is_listed(made.choice) && is_overturned(made)
    };
    is_listed(choice)
        || is_left_by_import && policy.four_eyes_decisions.iter().flatten().next().is_some()
        || state.decisions.iter().any(was_overturned)
        || amounts.any(|(_, &money)| policy.reaches(policy.four_eyes_from.as_ref(), money))
}

/// One person can bring a case back, by reopening it or by adding evidence. They must not then be
/// able to settle alone, by another decision, what was a matter for two.
fn is_overturned(made: &Decision) -> bool {
    let was_undone = matches!(made.progress, Progress::Withdrawn | Progress::Done);
    made.reopened_at.is_some()
        && (made.progress == Progress::Voided || made.approved_by.is_some() && was_undone)
}
