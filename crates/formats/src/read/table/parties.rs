//! Finds the other side of each row, which is never the own company, and tells its account from the own.

use model::Class;

use super::header::Table;
use super::preamble::Preamble;
use super::profile::Profile;
use super::shape::Shape;
use crate::read::columns::words;
use crate::read::mapping::Column;

/// The ranks of "Kunde", "Name" and "Firma", which may as well be the own company or something else.
const VAGUE_PARTY: usize = 6;
const LONGEST_NAME_WORDS: usize = 6;
const PARTY_WORDS: &[&str] = &[
    "partner",
    "lieferant",
    "supplier",
    "vendor",
    "kreditor",
    "gegenpartei",
    "haendler",
    "merchant",
    "payee",
];
const ABOUT_A_PARTY: &[&str] = &[
    "categ", "kateg", "grup", "group", "land", "country", "ort", "city", "stadt", "typ", "mail",
    "adres", "addres", "stra", "code", "bank", "bic", "site", "ref", "status", "term",
];

impl Shape<'_> {
    pub fn take_parties(&mut self, table: &Table<'_>, preamble: &Preamble) {
        let is_vague = self.rank(Column::Party).is_some_and(|rank| rank >= VAGUE_PARTY);
        let named = self.free(|heading, values| {
            heading.has_any(PARTY_WORDS)
                && !heading.has_any(ABOUT_A_PARTY)
                && values.mostly(values.texts)
        });
        let has_payee = self.profile(Column::Payee).is_some_and(|values| values.filled > 0);
        if is_vague && (has_payee || !named.is_empty()) {
            self.columns.remove(&Column::Party);
        }
        if self.has(Column::Party) {
            let mut sides = vec![Column::Payer, Column::Payee];
            sides.retain(|side| !self.settled.contains(side));
            self.columns.retain(|column, _| !sides.contains(column));
        } else if self.has(Column::Payer) && self.has(Column::Payee) {
            self.learn_own_name();
        } else if self.rank(Column::Payee).is_some() {
            // Exports with this column alone put the payer of incoming money there too.
            self.reassign(Column::Payee, Column::Party);
        }
        if !self.has(Column::Payee) {
            self.take_first(Column::Party, &named);
            self.take_names_by_values(table);
        }
        self.tell_accounts_apart(preamble);
    }

    /// The own company is the one name that every row has, on one side or the other.
    fn learn_own_name(&mut self) {
        let Some((payers, payees)) = self.profile(Column::Payer).zip(self.profile(Column::Payee))
        else {
            return;
        };
        let rows = || payers.values.iter().zip(&payees.values);
        let is_everywhere = |name: &&str| {
            !name.is_empty() && rows().all(|(payer, payee)| payer == name || payee == name)
        };
        let mut names = vec![payers.first(), payees.first()];
        names.dedup();
        names.retain(is_everywhere);
        // Where the other side is often left empty, the one name may as well be the only party.
        let has_both = rows().any(|(payer, payee)| !payer.is_empty() && !payee.is_empty());
        // A sign says more than a name that two or three rows share.
        let is_signed = self.known.is_some()
            || self.has(Column::Side)
            || self.profile(Column::Amount).is_none_or(|amounts| amounts.negatives > 0);
        let is_clear = !is_signed || payers.distinct.min(payees.distinct) > 2;
        if let ([name], true) = (&names[..], has_both && is_clear) {
            let name = words(name).concat();
            self.own_names.0.insert(name);
        }
    }

    fn take_names_by_values(&mut self, table: &Table<'_>) {
        let mut texts =
            self.free(|_, values| values.mostly(values.texts) && !self.own_names.fill(values));
        let is_vague = self.rank(Column::Party).is_some_and(|rank| rank >= VAGUE_PARTY);
        let is_always_the_same = self.profile(Column::Party).is_some_and(Profile::is_constant);
        let is_headless = table.header_lines.is_empty();
        let companies = texts.iter().copied().filter(|&index| {
            let values = &self.profiles[index];
            // Where one column holds all, the name stands at the end of the purpose.
            let is_purpose = is_headless
                && texts.len() == 1
                && values.values.iter().any(|it| it.split(' ').count() > LONGEST_NAME_WORDS);
            values.companies * 3 >= values.filled
                && (is_headless || !values.is_constant())
                && !is_purpose
        });
        let companies = companies.max_by_key(|&index| self.profiles[index].distinct);
        if companies.is_some() && is_vague && is_always_the_same {
            self.columns.remove(&Column::Party);
        }
        // Without headings, the name stands before the purpose.
        let first = texts
            .first()
            .copied()
            .filter(|_| is_headless && (texts.len() > 1 || self.has(Column::Reference)));
        if self.lacks(Column::Party) {
            self.take_first(Column::Party, companies.or(first).as_slice());
            texts.retain(|index| self.columns.get(&Column::Party) != Some(index));
        }
        if is_headless || !self.has(Column::Party) && self.class == Class::Payment {
            let length = |index: &usize| self.profiles[*index].values.concat().len();
            let longest = texts.into_iter().max_by_key(length);
            self.take_first(Column::Text, longest.as_slice());
        }
    }

    /// A column called "IBAN" or "Konto" is the party's in one export and the own in another.
    fn tell_accounts_apart(&mut self, preamble: &Preamble) {
        let is_payment = self.class == Class::Payment;
        if is_payment && self.rank(Column::Account).is_some_and(|rank| rank >= 2) {
            let holds_ibans = self.profile(Column::Account).is_some_and(|values| values.ibans > 0);
            let is_the_partys = holds_ibans && !self.has(Column::Iban);
            self.reassign(
                Column::Account,
                if is_the_partys { Column::Iban } else { Column::OwnAccount },
            );
        }
        if !(self.has(Column::Payer) && self.has(Column::Payee))
            && self.rank(Column::PayeeIban).is_some()
        {
            self.reassign(Column::PayeeIban, Column::Iban);
            return;
        }
        let is_vague = !self.settled.contains(&Column::Iban)
            && self.rank(Column::Iban).is_none_or(|rank| rank >= 2);
        let Some(ibans) = self.profile(Column::Iban).filter(|_| is_vague) else { return };
        let parties =
            [Column::Party, Column::Payer, Column::Payee].map(|column| self.profile(column));
        let most_parties =
            parties.iter().flatten().map(|values| values.distinct).max().unwrap_or(0);
        let knows_own = self.has(Column::OwnAccount) || preamble.has_iban;
        let is_in_every_row = ibans.filled > 0 && ibans.filled == ibans.values.len();
        if is_in_every_row
            && ibans.distinct < most_parties
            && (ibans.distinct == 1 || is_payment && ibans.distinct * 3 <= most_parties)
        {
            self.reassign(Column::Iban, Column::OwnAccount);
        } else if is_payment && is_in_every_row && ibans.distinct == 1 && !knows_own {
            // With one party, it could be either. Taken for the party's, it would join strangers.
            if most_parties == 0 {
                self.reassign(Column::Iban, Column::OwnAccount);
            }
            self.columns.remove(&Column::Iban);
        }
        let constant = self.free(|_, values| values.only(values.ibans) && values.distinct == 1);
        if is_payment && self.has(Column::Iban) {
            self.take_first(Column::OwnAccount, &constant);
        }
    }

    /// The columns of the name and the IBAN of the other side, in a row that has both sides.
    pub fn other_side(&self, payer: &str, payee: &str, is_incoming: bool) -> (Column, Column) {
        let is_payer = match (self.own_names.include(payer), self.own_names.include(payee)) {
            (true, false) => false,
            (false, true) => true,
            _ => is_incoming && self.class == Class::Payment,
        };
        if is_payer {
            (Column::Payer, Column::PayerIban)
        } else {
            (Column::Payee, Column::PayeeIban)
        }
    }
}
