//! A compensation on a bill: the reversal in the books and the reclaim from the supplier, each with its amount.

use model::bills::{Part, Stage};
use model::rows::{Case, Decision, Id, Remedy};
use model::values::{Amount, Money, Name};
use model::{Action, Error, Result, phrase};
use store::Write;
use store::bills::remedies as stored;

use super::receipts;
use super::requests::PlannedRemedy;
use crate::views::bill::BillView;
use crate::views::{CaseRecord, Evidence, remedies};

fn invalid(fault: model::language::Phrase) -> Error {
    Error::invalid("remedies", fault)
}

fn bill(evidence: &Evidence) -> Result<&BillView> {
    let is_booked = evidence.records[0].state == model::State::Succeeded;
    evidence.bill.as_ref().filter(|_| is_booked).ok_or_else(|| {
        invalid(phrase!(
            "gibt es nur bei einer gebuchten oder bezahlten Rechnung",
            "are only for a bill that is booked or paid"
        ))
    })
}

/// The records that the bill shows to be too many, or else the one in question.
pub fn surplus(evidence: &Evidence) -> Result<Vec<Name>> {
    let path = &bill(evidence)?.path;
    let is_surplus = |record: &&CaseRecord| {
        let own = path.iter().find(|it| it.record_id.as_ref() == Some(&record.record_id));
        own.is_some_and(|it| matches!(it.part, Part::Surplus | Part::NotAtBank | Part::Cancelled))
    };
    let mut records: Vec<_> = evidence.records.iter().filter(is_surplus).collect();
    let stays = |stage| evidence.records.iter().any(|it| it.stage == stage && !is_surplus(&it));
    records.retain(|it| stays(it.stage));
    if records.is_empty() {
        records.extend(evidence.records.iter().max_by_key(|it| {
            (it.stage.map(|it| it as u8), it.document.as_ref().map(|it| it.date))
        }));
    }
    Ok(records.iter().filter_map(|it| it.record_id.parse().ok()).collect())
}

/// What is still to be done on one side.
fn amount(evidence: &Evidence, planned: &PlannedRemedy, offset: &[&CaseRecord]) -> Result<Money> {
    let bill = bill(evidence)?;
    let balance = &bill.line.balance;
    let money = |amount: &Option<Amount>| {
        Money::new(amount.as_ref()?, balance.currency).ok().filter(|it| it.minor > 0)
    };
    let is_standing = |record: &&&CaseRecord| {
        bill.path.iter().all(|it| {
            it.record_id.as_ref() != Some(&record.record_id) || it.part != Part::Cancelled
        })
    };
    let chosen = |stage| {
        let own = offset.iter().filter(is_standing).filter(|it| it.stage == Some(stage));
        let sizes = own.map(|it| {
            it.document
                .as_ref()?
                .money()
                .filter(|it| it.currency == balance.currency)
                .map(|it| it.minor.abs())
        });
        sizes
            .sum::<Option<i64>>()
            .filter(|&it| it > 0)
            .map(|minor| Money { minor, currency: balance.currency })
    };
    let at_risk = || money(&evidence.suspicion.as_ref().and_then(|it| it.at_risk.clone()));
    let usual = match planned.action.is_cash() {
        true if balance.overpaid.is_some() => money(&balance.overpaid),
        true => chosen(Stage::Booked).or_else(at_risk),
        false => chosen(Stage::Booked).or(money(&balance.overbooked)).or(chosen(Stage::Received)),
    };
    let Some(given) = &planned.amount else {
        let (de, en) = planned.action.labels();
        return usual.ok_or_else(|| {
            invalid(phrase!(
                "Für „{de}“ ist kein Betrag bekannt. Bitte geben Sie ihn an.",
                "No amount is known for “{en}”. Please give one."
            ))
        });
    };
    let given = Money::new(given, balance.currency).map_err(invalid)?;
    let whole = [money(&balance.paid), money(&balance.booked), usual]
        .into_iter()
        .flatten()
        .map(|it| it.minor)
        .max();
    match given.minor {
        ..=0 => Err(invalid(phrase!(
            "Der Betrag muss größer als null sein.",
            "The amount must be more than nothing."
        ))),
        minor if Some(minor) > whole => Err(invalid(phrase!(
            "Der Betrag ist größer als alles, was für diese Rechnung gebucht oder bezahlt wurde.",
            "The amount is more than all that was booked or paid for this bill."
        ))),
        _ => Ok(given),
    }
}

/// Each side's whole amount, with what has arrived already, which this puts on record. Cash comes first.
pub fn plan(
    write: &mut Write<'_>,
    case: &Case,
    evidence: &Evidence,
    planned: &[PlannedRemedy],
    offset: &[&CaseRecord],
) -> Result<Vec<(Action, Money)>> {
    let bill = bill(evidence)?;
    for (way, money, date) in receipts::arrived(write, case, Some(bill))? {
        receipts::add(write, case, way, money, date, None)?;
    }
    let (recorded, mut sides) = (stored::receipts(write.db, case.id)?, Vec::new());
    for usual in [Action::Refund, Action::Reversal] {
        let mut own = planned.iter().filter(|it| it.action.is_cash() == usual.is_cash());
        let (first, done) = (own.next(), remedies::received(&recorded, usual.is_cash()));
        if own.next().is_some() {
            return Err(invalid(phrase!(
                "nennt höchstens eine Rückforderung und eine Korrektur der Bücher",
                "holds one reclaim and one correction of the books at most"
            )));
        }
        let minor = done
            + first.map(|it| amount(evidence, it, offset)).transpose()?.map_or(0, |it| it.minor);
        sides.extend((minor > 0).then_some((
            first.map_or(usual, |it| it.action),
            Money { minor, currency: bill.line.balance.currency },
        )));
    }
    Ok(sides)
}

pub fn store(
    write: &mut Write<'_>,
    decision_id: Id<Decision>,
    sides: &[(Action, Money)],
) -> Result<()> {
    sides.iter().try_for_each(|&(action, Money { minor: amount, currency })| {
        write.insert(Remedy { id: Id::NEW, decision_id, action, amount, currency }).map(drop)
    })
}
