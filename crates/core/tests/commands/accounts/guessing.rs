use serde_json::{Value, json};

use model::Code;
use model::access::Actor;

use super::{PASSWORD, call, invitation, sign_in};
use crate::desk::{Desk, HOUR};

fn from(address: &str) -> Actor {
    Actor::stranger_at(Some(address.parse().unwrap()))
}

/// Berg has joined from her office.
fn joined() -> (Desk, Value) {
    let desk = Desk::new();
    let session = desk.try_as(&from("192.0.2.1"), "session.join", &invitation(&desk)).unwrap();
    (desk, session)
}

fn start(desk: &Desk, address: &str, password: &str, devices: Value) -> Result<Value, Code> {
    let request = json!({"name": "berg", "password": password, "devices": devices});
    desk.try_as(&from(address), "session.start", &request).map_err(|error| error.code)
}

/// Returns how many guesses were looked at.
fn guess_until_throttled(desk: &Desk, address: &str, devices: Value) -> usize {
    let guess = || start(desk, address, "falsch", devices.clone());
    (0..100).take_while(|_| guess() != Err(Code::Throttled)).count()
}

#[test]
fn one_guess_every_quarter_of_an_hour_keeps_nobody_out() {
    let (desk, _) = joined();
    for wait in [0, 0, 0, 0, 0, 2, 4, 8, 16, 32, 64, 128, 256].into_iter().chain([900; 8]) {
        desk.clock.advance_seconds(wait);
        assert_eq!(sign_in(&desk, "berg", "falsch"), Err(Code::Unauthenticated));
    }
    assert!(sign_in(&desk, "berg", PASSWORD).is_ok());
}

#[test]
fn a_guesser_waits_alone_and_gains_nothing_when_she_signs_in() {
    let (desk, _) = joined();
    assert_eq!(guess_until_throttled(&desk, "2001:db8::1", json!([])), 5);
    assert!(start(&desk, "198.51.100.7", PASSWORD, json!([])).is_ok());
    assert_eq!(start(&desk, "2001:db8::2", PASSWORD, json!([])), Err(Code::Throttled));
}

#[test]
fn many_addresses_are_slowed_together_and_spare_her_device_and_her_office() {
    let (desk, session) = joined();
    let guesses: usize =
        (0..30).map(|it| guess_until_throttled(&desk, &format!("203.0.113.{it}"), json!([]))).sum();
    assert!(guesses < 45, "{guesses}");
    assert!(start(&desk, "192.0.2.1", PASSWORD, json!([])).is_ok());
    assert!(start(&desk, "203.0.113.1", PASSWORD, json!([session["device"]])).is_ok());
}

#[test]
fn her_device_gets_in_from_the_guessers_own_address_even_after_a_restart() {
    let (mut desk, session) = joined();
    desk.restart();
    guess_until_throttled(&desk, "192.0.2.1", json!([]));
    assert_eq!(start(&desk, "192.0.2.1", PASSWORD, json!(["ab.cd"])), Err(Code::Throttled));
    let devices = json!([session["device"], "ab.cd"]);
    let again = start(&desk, "192.0.2.1", PASSWORD, devices.clone()).unwrap();
    assert_eq!(again["device"], session["device"]);
    assert_eq!(guess_until_throttled(&desk, "192.0.2.1", devices), 5);
}

#[test]
fn a_guesser_cannot_stop_a_change_of_password_which_voids_earlier_marks() {
    let (desk, session) = joined();
    guess_until_throttled(&desk, "192.0.2.1", json!([]));
    let new = "ein ganz anderes Wort";
    let request = json!({"password": PASSWORD, "new_password": new});
    let changed =
        call(&desk, session["token"].as_str().unwrap(), "session.password", request).unwrap();
    assert_eq!(start(&desk, "192.0.2.1", new, json!([session["device"]])), Err(Code::Throttled));
    assert!(start(&desk, "192.0.2.1", new, json!([changed["device"]])).is_ok());
}

#[test]
fn setting_the_clock_neither_stretches_nor_lifts_a_wait() {
    let (desk, _) = joined();
    guess_until_throttled(&desk, "192.0.2.1", json!([]));
    desk.clock.jump_seconds(HOUR);
    assert_eq!(start(&desk, "192.0.2.1", PASSWORD, json!([])), Err(Code::Throttled));
    desk.clock.jump_seconds(-2 * HOUR);
    desk.clock.advance_seconds(2);
    assert!(start(&desk, "192.0.2.1", PASSWORD, json!([])).is_ok());
}
