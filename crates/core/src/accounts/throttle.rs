//! Keeps guessing slow without letting the guesser shut the account's owner out.
//!
//! Wrong passwords count per name and origin, and are forgotten over time. Against a guesser with many
//! addresses they also count per name, but that wait spares the origins from which people have signed in.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, Hash, RandomState};
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Mutex;

use model::sync::lock;
use model::{Code, Error, Result, limits, phrase};

/// Past the free failures each one doubles the wait, from 2 seconds up to the time in which one is forgotten.
struct Pace {
    free: i64,
    forgotten_in_seconds: i64,
}

const PER_ORIGIN: Pace = Pace {
    free: limits::FREE_FAILURES_PER_ORIGIN,
    forgotten_in_seconds: limits::ORIGIN_FAILURE_SECONDS,
};
/// One origin alone never gets this far.
const PER_NAME: Pace = Pace {
    free: limits::FREE_FAILURES_PER_NAME,
    forgotten_in_seconds: limits::NAME_FAILURE_SECONDS,
};
/// An address that is past these, over all names, is a suspect. It gets no wait for that.
const PER_ADDRESS: Pace = Pace { free: 3, forgotten_in_seconds: 6 * 3600 };
const SLOTS: u64 = 1 << 18;
const ADDRESSES_PER_ACCOUNT: usize = 4;
/// So many origins can each fill their places before others of their standing are refused.
const CROWDING_ORIGINS: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A device that has signed in to this account, or a sign-in that is running.
    Proven(String),
    Address(Option<IpAddr>),
}

impl Origin {
    /// On the internet, one IPv6 connection has a whole /64 to choose from.
    pub fn at(address: Option<IpAddr>) -> Self {
        Self::Address(address.map(|address| match address.to_canonical() {
            IpAddr::V6(own) if !own.is_unique_local() && !own.is_unicast_link_local() => {
                Ipv6Addr::from_bits(own.to_bits() >> 64 << 64).into()
            }
            other => other,
        }))
    }
}

/// Suspects wait apart, so that they do not use up the tries of someone on a new computer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Trust {
    Familiar,
    Unknown,
    Suspect,
}

#[derive(Clone, Copy, Default)]
struct Failures {
    forgotten_at: i64,
    waits_until: i64,
}

/// A fixed number of slots under a secret hash. Nothing is ever pushed out: a flood can only add to a count.
#[derive(Default)]
struct Counts {
    slots: HashMap<u64, Failures>,
    secret: RandomState,
}

impl Counts {
    fn slot(&self, key: impl Hash) -> u64 {
        self.secret.hash_one(key) % SLOTS
    }

    fn get(&self, key: impl Hash) -> Failures {
        self.slots.get(&self.slot(key)).copied().unwrap_or_default()
    }

    /// Returns whether this is the failure with which waiting begins.
    fn add(&mut self, key: impl Hash, pace: &Pace, now: i64) -> bool {
        let (slot, each) = (self.slot(key), pace.forgotten_in_seconds);
        let failures = self.slots.entry(slot).or_default();
        // Counting on past the longest wait would only put off the forgetting.
        let most = pace.free + i64::from(each.ilog2()) + 1;
        failures.forgotten_at = (failures.forgotten_at.max(now) + each).min(now + most * each);
        let surplus = pace.surplus(*failures, now);
        if surplus > 0 {
            failures.waits_until = now + (1 << surplus).min(each);
        }
        surplus == 1
    }
}

impl Pace {
    fn surplus(&self, failures: Failures, now: i64) -> i64 {
        let each = self.forgotten_in_seconds;
        ((failures.forgotten_at - now).max(0) + each - 1) / each - self.free
    }
}

#[derive(Default)]
struct State {
    per_origin: Counts,
    per_name: Counts,
    per_address: Counts,
    /// By account, the latest from which it signed in.
    addresses: HashMap<String, VecDeque<IpAddr>>,
    waiting: Vec<(Origin, Trust)>,
}

impl State {
    /// The name has no part in it, so that it cannot tell which names exist.
    fn standing(&self, origin: &Origin, now: i64) -> Trust {
        match origin {
            Origin::Proven(_) => Trust::Familiar,
            Origin::Address(Some(it)) if self.addresses.values().any(|own| own.contains(it)) => {
                Trust::Familiar
            }
            _ if PER_ADDRESS.surplus(self.per_address.get(origin), now) > 0 => Trust::Suspect,
            _ => Trust::Unknown,
        }
    }
}

/// Its times are seconds of a steady clock, so that setting the computer's changes no wait.
#[derive(Default)]
pub struct Throttle {
    state: Mutex<State>,
    /// Hashing a password takes 19 MiB, and guesses that arrive together have to count one by one.
    pub turn: Mutex<()>,
}

/// One try at a password, which holds a place among those that wait for their turn.
pub struct Try<'a> {
    state: &'a Mutex<State>,
    name: &'a str,
    origin: Origin,
    standing: Trust,
}

impl Throttle {
    /// A flood of requests takes only the places of its own origin and standing.
    pub fn admit<'a>(&'a self, name: &'a str, origin: Origin, now: i64) -> Result<Try<'a>> {
        let mut state = lock(&self.state);
        let (standing, most) = (state.standing(&origin, now), limits::WAITING_SIGN_INS);
        if state.waiting.iter().filter(|(other, _)| *other == origin).count() >= most
            || state.waiting.iter().filter(|(_, other)| *other == standing).count()
                >= CROWDING_ORIGINS * most
        {
            return Err(Error::overloaded());
        }
        state.waiting.push((origin.clone(), standing));
        Ok(Try { state: &self.state, name, origin, standing })
    }

    pub fn note_sign_in(&self, name: &str, origin: Origin) {
        let mut state = lock(&self.state);
        let slot = state.per_origin.slot((name, &origin));
        state.per_origin.slots.remove(&slot);
        if let Origin::Address(Some(address)) = origin {
            let own = state.addresses.entry(name.to_owned()).or_default();
            own.retain(|known| *known != address);
            own.push_front(address);
            own.truncate(ADDRESSES_PER_ACCOUNT);
        }
    }
}

impl Try<'_> {
    pub fn require_no_wait(&self, now: i64) -> Result<()> {
        let state = lock(self.state);
        let mut until = state.per_origin.get((self.name, &self.origin)).waits_until;
        if self.standing != Trust::Familiar {
            until = until.max(state.per_name.get((self.name, self.standing)).waits_until);
        }
        let seconds = until - now;
        if seconds <= 0 {
            return Ok(());
        }
        let message = phrase!(
            "Zu viele Fehlversuche. Bitte warten Sie {seconds} Sekunden.",
            "Too many failed attempts. Please wait {seconds} seconds.",
        );
        Err(Error::new(Code::Throttled, message))
    }

    /// Returns whether this is the failure with which waiting begins.
    pub fn fail(&self, now: i64) -> bool {
        let mut state = lock(self.state);
        let mut begins = state.per_origin.add((self.name, &self.origin), &PER_ORIGIN, now);
        if self.standing != Trust::Familiar {
            state.per_address.add(&self.origin, &PER_ADDRESS, now);
            begins |= state.per_name.add((self.name, self.standing), &PER_NAME, now);
        }
        begins
    }
}

impl Drop for Try<'_> {
    fn drop(&mut self) {
        let waiting = &mut lock(self.state).waiting;
        let is_own = |(origin, standing): &_| (origin, standing) == (&self.origin, &self.standing);
        if let Some(place) = waiting.iter().position(is_own) {
            waiting.swap_remove(place);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(number: u32) -> Origin {
        Origin::at(Some(std::net::Ipv4Addr::from_bits(number).into()))
    }

    fn guess(throttle: &Throttle, name: &str, origin: Origin, now: i64) -> bool {
        let attempt = throttle.admit(name, origin, now).unwrap();
        attempt.require_no_wait(now).map(|()| attempt.fail(now)).is_ok()
    }

    #[test]
    fn a_flood_of_names_neither_lifts_a_wait_nor_outgrows_its_slots() {
        let throttle = Throttle::default();
        assert_eq!((0..9).filter(|_| guess(&throttle, "berg", at(1), 0)).count(), 5);
        (0..300_000).for_each(|number| _ = guess(&throttle, &number.to_string(), at(1), 0));
        assert!(!guess(&throttle, "berg", at(1), 1));
        assert!(lock(&throttle.state).per_origin.slots.len() as u64 <= SLOTS);
    }

    #[test]
    fn a_day_of_guessing_gets_few_tries_from_one_address_or_from_ever_new_ones() {
        for (addresses, most) in [(1, 305), (1000, 3000), (u32::MAX, 1500)] {
            let throttle = Throttle::default();
            let tries = (0..86_400_u32)
                .filter(|&second| guess(&throttle, "berg", at(second % addresses), second.into()));
            assert!(tries.count() <= most, "{addresses}");
        }
    }

    #[test]
    fn a_flood_of_requests_leaves_places_for_others() {
        let throttle = Throttle::default();
        throttle.note_sign_in("berg", at(99));
        let flood = |address| {
            let tries = (0..100).filter_map(|_| throttle.admit("x", at(address), 0).ok());
            tries.collect::<Vec<_>>()
        };
        let first = flood(1);
        assert_eq!(first.len(), limits::WAITING_SIGN_INS);
        assert!(throttle.admit("berg", at(2), 0).is_ok());
        let _others: Vec<_> = (2..50).map(flood).collect();
        assert!(throttle.admit("berg", at(99), 0).is_ok());
    }
}
