//! What speaks for a name being the supplier's, and how strongly.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    Labelled,
    PaymentCode,
    /// Name, street and town on one line, as above a recipient or at the foot.
    SenderLine,
    Domain,
    /// The buyer is known, and this is the only other address.
    OtherAddress,
    /// Its address stands to the right of another that is in the place of a recipient.
    BesideWindow,
    /// It heads or ends a page whose recipient is told by the place of the address.
    BesideRecipient,
    Footer,
    /// Its address is at the head of the page, well above another.
    Letterhead,
    /// An account or a register follows its address, which no recipient's has.
    Registered,
    AccountHolder,
    Signature,
    Imprint,
    SmallPrint,
    Topmost,
    Large,
    VeryLarge,
    Address,
    InHead,
    /// Its address is where an envelope could have its window.
    InWindow,
    LegalForm,
}

impl Sign {
    pub fn weight(self) -> u32 {
        match self {
            Self::Labelled => 6,
            Self::PaymentCode | Self::SenderLine | Self::OtherAddress | Self::BesideWindow => 3,
            Self::BesideRecipient
            | Self::Domain
            | Self::Footer
            | Self::Letterhead
            | Self::Registered => 2,
            Self::AccountHolder
            | Self::Signature
            | Self::Imprint
            | Self::SmallPrint
            | Self::Topmost
            | Self::Large
            | Self::VeryLarge => 1,
            Self::Address | Self::InHead | Self::InWindow | Self::LegalForm => 0,
        }
    }
}
