//! Whether two files speak of one account. One may give its IBAN, another the bank code and number,
//! and a third only the last digits.

use model::detail::Detail;
use model::entry::Entry;

const LEAST_DIGITS: usize = 4;
/// A ledger account is shorter.
const DIGITS_OF_A_BANK_ACCOUNT: usize = 9;

/// None if either record does not say.
pub fn are_of_one_account(one: &Entry, other: &Entry) -> Option<bool> {
    are_same(own_account(one)?, own_account(other)?)
}

pub fn own_account(entry: &Entry) -> Option<&str> {
    // The readers of format 6 took it for a ledger account.
    let is_account = |part: &&str| {
        entry.class == model::Class::Payment
            && part.bytes().filter(u8::is_ascii_digit).count() >= DIGITS_OF_A_BANK_ACCOUNT
    };
    entry.detail(Detail::OwnAccount).or_else(|| entry.allocation.split(" · ").find(is_account))
}

struct Account {
    /// In capitals, without spaces and currency.
    number: String,
    is_iban: bool,
    is_masked: bool,
    /// The German bank code, if it is given apart.
    bank: String,
}

impl Account {
    fn of(written: &str) -> Self {
        let is_kept = |character: &char| !character.is_whitespace() && !".-".contains(*character);
        let written = written.chars().filter(is_kept).collect::<String>().to_uppercase();
        let written =
            written.trim_end_matches(|last: char| last.is_ascii_alphabetic() || last == '/');
        let (bank, number) = written.rsplit_once('/').unwrap_or(("", written));
        let is_masked = number.contains(['*', '•', '…']) || number.contains("XX");
        let is_iban = !is_masked
            && number.len() >= 15
            && matches!(
                number.as_bytes(),
                [b'A'..=b'Z', b'A'..=b'Z', b'0'..=b'9', b'0'..=b'9', ..]
            );
        let is_bank_code = bank.len() == 8 && bank.bytes().all(|byte| byte.is_ascii_digit());
        Self {
            number: number.to_owned(),
            is_iban,
            is_masked,
            bank: if is_bank_code { bank } else { "" }.to_owned(),
        }
    }

    fn last_digits(&self) -> &str {
        let start = self.number.trim_end_matches(|last: char| last.is_ascii_digit()).len();
        let digits = &self.number[start..];
        if self.is_masked { digits } else { digits.trim_start_matches('0') }
    }

    fn is_in(&self, iban: &Self) -> bool {
        // A German IBAN may add two digits for the sub-account.
        let number = self.last_digits();
        let has_number = iban.number.ends_with(number)
            || !self.is_masked
                && iban.number.strip_suffix("00").is_some_and(|it| it.ends_with(number));
        has_number && (!iban.number.starts_with("DE") || iban.number[4..].starts_with(&self.bank))
    }
}

pub fn are_same(one: &str, other: &str) -> Option<bool> {
    if one == other {
        return Some(true);
    }
    let (one, other) = (Account::of(one), Account::of(other));
    let (own, others) = (one.last_digits(), other.last_digits());
    Some(match (one.is_iban, other.is_iban) {
        (true, true) => one.number == other.number,
        _ if own.len().min(others.len()) < LEAST_DIGITS => return None,
        (true, false) => other.is_in(&one),
        (false, true) => one.is_in(&other),
        _ if one.is_masked || other.is_masked => own.ends_with(others) || others.ends_with(own),
        _ => {
            own == others
                && (one.bank == other.bank || one.bank.is_empty() || other.bank.is_empty())
        }
    })
}

#[cfg(test)]
mod tests {
    use crate::imports::new_rows::accounts::are_same;

    #[test]
    fn an_account_is_known_in_each_of_its_spellings() {
        let iban = "DE89370400440532013000";
        for (one, other, expected) in [
            (iban, "DE89 3704 0044 0532 0130 00", Some(true)),
            (iban, "DE89370400440532013000EUR", Some(true)),
            (iban, "37040044/0532013000", Some(true)),
            (iban, "COBADEFF/5320130", Some(true)),
            (iban, "DE89**************3000", Some(true)),
            (iban, "10050000/0532013000", Some(false)),
            (iban, "DE62370400440532013001", Some(false)),
            (iban, "Girokonto", None),
            ("4998********1234", "4998********7234", Some(false)),
            ("37040044/532013000", "0532013000", Some(true)),
        ] {
            assert_eq!([are_same(one, other), are_same(other, one)], [expected; 2], "{other}");
        }
    }
}
