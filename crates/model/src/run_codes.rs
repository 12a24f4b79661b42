//! The vocabularies of payment runs.

use crate::language::vocabulary;

vocabulary! {
    /// Why a transfer is held, the weightiest first.
    Objection {
        NewIban = "new_iban", "Unbekannte IBAN", "Unknown IBAN";
        InvalidIban = "invalid_iban", "Ungültige IBAN", "Invalid IBAN";
        AlreadyPaid = "already_paid", "Schon bezahlt", "Already paid";
        InEarlierRun = "in_earlier_run", "Stand schon in einem früheren Zahllauf", "Stood in an earlier run";
        TwiceInRun = "twice_in_run", "Steht zweimal in diesem Zahllauf", "Stands twice in this run";
        MoreThanOwed = "more_than_owed", "Mehr als geschuldet", "More than is owed";
        OpenCase = "open_case", "Zur Rechnung ist ein Klärfall offen", "Its bill has an open case";
    }
}

vocabulary! {
    /// What is worth knowing about a transfer, and holds nothing.
    Remark {
        NoInvoice = "no_invoice", "Keine gebuchte Rechnung bekannt", "No booked invoice is known";
        FirstPayment = "first_payment", "Erste Zahlung an diesen Lieferanten", "A first payment to this supplier";
        IbanUnchecked = "iban_unchecked", "Vom Lieferanten ist keine IBAN zum Vergleich bekannt", "No IBAN of this supplier is known to compare with";
        SupplierOwes = "supplier_owes", "Der Lieferant schuldet noch eine Rückzahlung oder Gutschrift", "The supplier still owes a refund or credit";
        UsuallyDebits = "usually_debits", "Der Lieferant zieht sonst per Lastschrift ein", "The supplier usually collects by direct debit";
        InOpenRun = "in_open_run", "Steht auch in einem Zahllauf, der noch nicht freigegeben ist", "It also stands in a run that is not released yet";
    }
}

vocabulary! {
    TransferState {
        InOrder = "in_order", "In Ordnung", "In order";
        Held = "held", "Angehalten", "Held";
        Proposed = "proposed", "Wartet auf Zweitfreigabe", "Awaiting second approval";
        Released = "released", "Freigegeben", "Released";
        LeftOut = "left_out", "Herausgenommen", "Left out";
    }
}

vocabulary! {
    RunStatus {
        Open = "open", "Noch zu klären", "Still to be settled";
        Released = "released", "Freigegeben", "Released";
        Replaced = "replaced", "Durch eine berichtigte Fassung ersetzt", "Replaced by a corrected version";
        Withdrawn = "withdrawn", "Nicht eingereicht", "Not submitted";
    }
}

impl Objection {
    /// Whether it says that the bill needs no more money.
    pub fn is_about_balance(self) -> bool {
        matches!(
            self,
            Self::AlreadyPaid | Self::InEarlierRun | Self::TwiceInRun | Self::MoreThanOwed
        )
    }
}

impl TransferState {
    pub fn is_undecided(self) -> bool {
        matches!(self, Self::Held | Self::Proposed)
    }
}

/// A list of codes as a row holds it.
pub fn stored<'c>(codes: impl Iterator<Item = &'c str>) -> Option<String> {
    Some(Vec::from_iter(codes).join(" ")).filter(|it| !it.is_empty())
}

pub fn read<T>(stored: &Option<String>, of_code: fn(&str) -> Option<T>) -> Vec<T> {
    stored.iter().flat_map(|it| it.split(' ')).filter_map(of_code).collect()
}
