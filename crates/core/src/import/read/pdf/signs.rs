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
    Footer,
    /// Its address is at the head of the page, well above another.
    Letterhead,
    /// An account or a register follows its address, which no recipient's has.
    Registered,
    AccountHolder,
    Signature,
    Imprint,
    Topmost,
    Large,
    Address,
    LegalForm,
}

impl Sign {
    pub fn weight(self) -> u32 {
        match self {
            Self::Labelled => 6,
            Self::PaymentCode | Self::SenderLine | Self::OtherAddress => 3,
            Self::Domain | Self::Footer | Self::Letterhead | Self::Registered => 2,
            Self::AccountHolder | Self::Signature | Self::Imprint | Self::Topmost | Self::Large => {
                1
            }
            Self::Address | Self::LegalForm => 0,
        }
    }
}
