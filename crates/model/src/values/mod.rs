//! Values that are checked once, when they are read, and trusted afterwards.

mod clock;
mod decimal;
pub mod json;
mod money;
pub mod spellings;
pub mod text;
mod time;

pub use clock::{Clock, ManualClock};
pub use money::{Amount, Currency, Money, Sums};
pub use text::{Key, Name, Note, fold, printable};
pub use time::{Date, Time};
