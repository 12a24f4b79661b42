//! Where on a bill's path a record stands.

use crate::Class;
use crate::bill_codes::Stage;
use crate::detail::Detail;
use crate::entry::{Entry, Nature};

pub fn stage_of(entry: &Entry) -> Stage {
    match (entry.class, entry.nature) {
        (Class::Payment, _) => Stage::Paid,
        (_, Nature::Settlement) => Stage::PaymentBooked,
        (Class::Invoice, _) => Stage::Received,
        (_, Nature::Reversal)
            if entry.detail(Detail::OwnAccount).is_some() && !entry.party.number.is_empty() =>
        {
            Stage::PaymentBooked
        }
        _ => Stage::Booked,
    }
}
