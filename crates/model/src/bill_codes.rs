//! The vocabularies of bills.

use crate::language::vocabulary;

vocabulary! {
    /// Where on its way from the letter box to the bank a record shows the bill.
    Stage {
        Received = "received", "erhalten", "received";
        Booked = "booked", "gebucht", "booked";
        PaymentBooked = "payment_booked", "Zahlung gebucht", "payment booked";
        Paid = "paid", "bezahlt", "paid";
    }
}

impl Stage {
    pub fn is_payment(self) -> bool {
        matches!(self, Self::PaymentBooked | Self::Paid)
    }
}

vocabulary! {
    /// What a record is to its bill.
    Part {
        Counts = "counts", "zählt", "counts";
        Surplus = "surplus", "zu viel", "one too many";
        Cancelled = "cancelled", "storniert", "reversed";
        Reversal = "reversal", "Storno", "reversal";
        Credit = "credit", "Gutschrift", "credit note";
        Refund = "refund", "Rückzahlung", "refund";
        Returned = "returned", "zurückgekommen", "returned";
        Offset = "offset", "verrechnet", "offset";
        ProForma = "pro_forma", "Pro-forma-Rechnung", "pro forma invoice";
        Repeated = "repeated", "derselbe Eintrag aus anderer Quelle", "the same entry from another source";
        NotRun = "not_run", "nicht ausgeführt", "not carried out";
        NotAtBank = "not_at_bank", "fehlt im Kontoauszug", "not on the statement";
    }
}

vocabulary! {
    /// Why a record belongs to its bill.
    LinkGround {
        SameNumber = "same_number", "gleiche Rechnungsnummer", "same invoice number";
        NamesNumber = "names_number", "nennt die Rechnungsnummer", "names the invoice number";
        LookAlike = "look_alike", "gleicht einem anderen Eintrag", "resembles another entry";
        SameAmount = "same_amount", "gleicher Lieferant und Betrag", "same supplier and amount";
        SameIban = "same_iban", "IBAN des Lieferanten", "the supplier's IBAN";
        Discount = "discount", "Betrag abzüglich Skonto", "the amount less Skonto";
        Collective = "collective", "Teil einer Sammelzahlung", "part of a collective payment";
        SamePayment = "same_payment", "dieselbe Zahlung in Buchhaltung und Bank", "the same payment in the books and at the bank";
        Reverses = "reverses", "hebt einen Eintrag auf", "cancels an entry";
        CarriedForward = "carried_forward", "Vortrag aus dem Vorjahr", "carried forward from last year";
        Offset = "offset", "um genau diesen Betrag gekürzt", "short by just this amount";
        ByHand = "by_hand", "von Hand zugeordnet", "linked by hand";
    }
}

vocabulary! {
    /// What went wrong with a bill.
    Incident {
        PaidTwice = "paid_twice", "Doppelt bezahlt", "Paid twice";
        PaidAnyway = "paid_anyway", "Trotz Sperre bezahlt", "Paid though left out";
        Overpaid = "overpaid", "Zu viel bezahlt", "Overpaid";
        BookedTwice = "booked_twice", "Doppelt gebucht", "Booked twice";
        ReceivedTwice = "received_twice", "Doppelt erhalten", "Received twice";
        CreditNotTaken = "credit_not_taken", "Gutschrift nicht verrechnet", "Credit note never taken";
    }
}

impl Incident {
    /// Whether the money has left the house.
    pub fn is_about_cash(self) -> bool {
        matches!(self, Self::PaidTwice | Self::PaidAnyway | Self::Overpaid | Self::CreditNotTaken)
    }
}

vocabulary! {
    /// How something was set right.
    Way {
        Reversal = "reversal", "storniert", "reversed";
        Refund = "refund", "eingegangen", "received";
        Offset = "offset", "verrechnet", "offset";
    }
}

impl Way {
    pub fn is_cash(self) -> bool {
        self != Self::Reversal
    }
}
