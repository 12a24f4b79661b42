//! How sure the matcher is of a pair, and why.

use crate::language::vocabulary;

vocabulary! {
    Confidence {
        High = "high", "Sehr wahrscheinlich", "Very likely";
        Medium = "medium", "Wahrscheinlich", "Likely";
        Low = "low", "Möglich", "Possible";
    }
}

vocabulary! {
    /// How much is raised.
    Sensitivity {
        Low = "low", "Nur sehr wahrscheinliche", "Only the very likely";
        Normal = "normal", "Auch wahrscheinliche (empfohlen)", "The likely too (recommended)";
        High = "high", "Auch mögliche", "The possible too";
    }
}

vocabulary! {
    /// Why two records look like one.
    Ground {
        SameContent = "same_content", "gleicher Inhalt unter anderem Auslöser", "same content under another trigger";
        SameAmount = "same_amount", "gleicher Betrag", "same amount";
        RareAmount = "rare_amount", "der Betrag kommt bei diesem Partner sonst nicht vor", "this party has the amount nowhere else";
        MistypedAmount = "mistyped_amount", "der Betrag sieht vertippt aus", "the amount looks mistyped";
        NetAndGross = "net_and_gross", "die Beträge verhalten sich wie netto und brutto", "the amounts are like net and gross";
        SameReference = "same_reference", "gleiche Belegnummer", "same reference";
        Punctuation = "punctuation", "Belegnummer unterscheidet sich nur in Trennzeichen oder Schreibweise", "the reference differs only in punctuation or case";
        LeadingZeros = "leading_zeros", "Belegnummer unterscheidet sich nur durch führende Nullen", "the reference differs only by leading zeros";
        LookAlike = "look_alike", "ähnlich aussehende Zeichen in der Belegnummer", "look-alike characters in the reference";
        Affix = "affix", "Belegnummer mit einem Zusatz davor oder danach", "a prefix or suffix on the reference";
        Swapped = "swapped", "Zahlendreher in der Belegnummer", "two characters of the reference are swapped";
        Dropped = "dropped", "ein Zeichen der Belegnummer fehlt", "a character of the reference is missing";
        CutOff = "cut_off", "ein Teil der Belegnummer fehlt", "part of the reference is cut off";
        Mistyped = "mistyped", "ein Zeichen der Belegnummer weicht ab", "one character of the reference differs";
        NoReference = "no_reference", "keine brauchbare Belegnummer zum Vergleich", "no usable reference to compare";
        OtherReference = "other_reference", "aber andere Belegnummer", "but another reference";
        SameDate = "same_date", "gleiches Datum", "same date";
        ShiftedDate = "shifted_date", "anderes Datum", "another date";
        MisreadDate = "misread_date", "Tag und Monat vertauscht oder Jahr verlesen", "day and month swapped, or the year misread";
        SameParty = "same_party", "gleicher Partner", "same party";
        PartySpelling = "party_spelling", "derselbe Partner, anders geschrieben oder angelegt", "the same party, spelled or set up differently";
        OtherParty = "other_party", "unter einem anderen Partner erfasst", "entered under another party";
        WithinAnHour = "within_an_hour", "innerhalb einer Stunde ausgeführt", "carried out within an hour";
        SameOriginal = "same_original", "zu demselben Vorgang gibt es schon eine Korrektur", "the same operation has a correction already";
        Split = "split", "auf mehrere Zeilen aufgeteilt", "split into several lines";
        Discount = "discount", "wenn man das Skonto mitrechnet", "counting the cash discount";
        BaseCurrency = "base_currency", "in die Basiswährung umgerechnet", "converted to the base currency";
        Correction = "correction", "ein Beleg berichtigt oder ersetzt den anderen", "one document corrects or replaces the other";
        CopyOrReminder = "copy_or_reminder", "Kopie oder Mahnung zu derselben Rechnung", "a copy of the same invoice, or a reminder of it";
        MentionedReference = "mentioned_reference", "beide nennen dieselbe Rechnung", "both mention the same invoice";
        Fee = "fee", "der spätere Betrag ist um eine Mahngebühr höher", "the later amount is higher by a reminder's fee";
        ProForma = "pro_forma", "Pro-forma-Rechnung und endgültige Rechnung", "a pro forma invoice and the final one";
        MoreThanOwed = "more_than_owed", "es wurde mehr bezahlt, als die Rechnung verlangt", "more was paid than the invoice asks";
        NotAtBank = "not_at_bank", "die Zahlung ist zweimal gebucht, steht aber nur einmal im Kontoauszug", "the payment is booked twice, but is on the statement only once";
        CreditOpen = "credit_open", "die Gutschrift wurde weder ausgezahlt noch von einer Zahlung abgezogen", "the credit note was neither paid out nor taken off a payment";
        LeftOut = "left_out", "die Überweisung war aus dem Zahllauf herausgenommen", "the transfer had been left out of its payment run";
    }
}

/// From 0 to 100. It ranks suspicions and is no probability.
pub type Score = i32;

impl Confidence {
    pub fn least_score(self) -> Score {
        match self {
            Self::High => 85,
            Self::Medium => 60,
            Self::Low => 35,
        }
    }

    pub fn of(score: Score) -> Self {
        Self::ALL.iter().copied().find(|level| score >= level.least_score()).unwrap_or(Self::Low)
    }
}

impl Sensitivity {
    pub fn least_score(self) -> Score {
        match self {
            Self::Low => Confidence::High,
            Self::Normal => Confidence::Medium,
            Self::High => Confidence::Low,
        }
        .least_score()
    }
}

/// A set of grounds. Stored, it is their codes with spaces between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grounds(u64);

impl Grounds {
    pub fn of(grounds: &[Ground]) -> Self {
        Self(grounds.iter().fold(0, |bits, &ground| bits | 1 << ground as u32))
    }

    pub fn and(self, ground: Ground) -> Self {
        Self(self.0 | Self::of(&[ground]).0)
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn has(self, ground: Ground) -> bool {
        self == self.and(ground)
    }

    pub fn read(stored: &str) -> Self {
        stored.split(' ').filter_map(Ground::from_code).fold(Self::default(), Self::and)
    }

    pub fn all(self) -> Vec<Ground> {
        Ground::ALL.iter().copied().filter(|&ground| self.has(ground)).collect()
    }

    pub fn stored(self) -> String {
        Vec::from_iter(self.all().into_iter().map(Ground::code)).join(" ")
    }
}
