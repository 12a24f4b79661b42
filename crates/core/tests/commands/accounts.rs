mod guessing;

use serde_json::{Value, json};

use model::Code;
use model::access::Actor;

use crate::desk::{Desk, HOUR};

const PASSWORD: &str = "grüne Wiese am See";

fn invitation(desk: &Desk) -> Value {
    desk.engine.announce("https://server.example", Some("ab12")).unwrap();
    desk.call(
        "account.set",
        json!({"name": "berg", "roles": [{"role": "reviewer", "tenant": "a"}]}),
    );
    let text = desk.call("account.invite", json!({"name": "berg"}))["invitation"]
        .as_str()
        .unwrap()
        .to_owned();
    let code = text
        .strip_prefix("https://server.example/#join=")
        .unwrap()
        .strip_suffix("&pin=ab12")
        .unwrap();
    json!({"code": code, "password": PASSWORD})
}

fn enter(desk: &Desk, name: &str, request: &Value) -> Result<String, Code> {
    let session = desk.try_as(&Actor::stranger(), name, request).map_err(|error| error.code)?;
    Ok(session["token"].as_str().unwrap().to_owned())
}

fn sign_in(desk: &Desk, name: &str, password: &str) -> Result<String, Code> {
    enter(desk, "session.start", &json!({"name": name, "password": password}))
}

fn call(desk: &Desk, token: &str, name: &str, request: Value) -> Result<Value, Code> {
    desk.engine
        .authenticate(token)
        .and_then(|actor| desk.try_as(&actor, name, &request))
        .map_err(|error| error.code)
}

#[test]
fn an_invitation_sets_a_password_once_and_only_its_hash_is_kept() {
    let desk = Desk::new();
    let mut join = invitation(&desk);
    join["password"] = json!("zu kurz");
    assert_eq!(enter(&desk, "session.join", &join), Err(Code::InvalidField));
    join["password"] = json!(PASSWORD);
    let token = enter(&desk, "session.join", &join).unwrap();
    assert_eq!(enter(&desk, "session.join", &join), Err(Code::Unauthenticated));
    assert_eq!(call(&desk, &token, "queue.summary", json!({})).unwrap()["tenants"], json!(["a"]));
    assert!(sign_in(&desk, "berg", "gru\u{308}ne Wiese am See").is_ok());
    let stored: String =
        desk.sql().query_row("SELECT body FROM confidential", [], |row| row.get(0)).unwrap();
    assert!(stored.starts_with("\"$argon2id$"), "{stored}");
    let log = desk
        .sql()
        .query_row("SELECT group_concat(unpack(bytes)) FROM events", [], |row| {
            row.get::<_, String>(0)
        })
        .unwrap();
    assert!(
        ["argon2", &token, join["code"].as_str().unwrap()]
            .iter()
            .all(|secret| !log.contains(secret))
    );
}

#[test]
fn invitations_and_sign_ins_expire() {
    let desk = Desk::new();
    let late = invitation(&desk);
    desk.clock.advance_seconds(7 * 24 * HOUR);
    assert_eq!(enter(&desk, "session.join", &late), Err(Code::Unauthenticated));
    let token = enter(&desk, "session.join", &invitation(&desk)).unwrap();
    desk.clock.advance_seconds(12 * HOUR - 1);
    assert!(call(&desk, &token, "log.head", json!({})).is_ok());
    desk.clock.advance_seconds(1);
    assert_eq!(call(&desk, &token, "log.head", json!({})), Err(Code::Unauthenticated));
}

#[test]
fn wrong_passwords_are_throttled_alike_for_known_and_unknown_names() {
    let desk = Desk::new();
    enter(&desk, "session.join", &invitation(&desk)).unwrap();
    for name in ["nobody", "berg"] {
        (0..5).for_each(|_| assert_eq!(sign_in(&desk, name, "falsch"), Err(Code::Unauthenticated)));
        assert_eq!(sign_in(&desk, name, PASSWORD), Err(Code::Throttled));
    }
    desk.clock.advance_seconds(2);
    assert_eq!(sign_in(&desk, "berg", "falsch"), Err(Code::Unauthenticated));
    desk.clock.advance_seconds(3);
    assert_eq!(sign_in(&desk, "berg", PASSWORD), Err(Code::Throttled));
    desk.clock.advance_seconds(1);
    assert!(sign_in(&desk, "berg", PASSWORD).is_ok());
    assert_eq!(desk.call("log.list", json!({"filter": {"type": "session.throttled"}}))["total"], 1);
}

#[test]
fn deactivation_and_a_change_of_roles_act_at_once() {
    let desk = Desk::new();
    let token = enter(&desk, "session.join", &invitation(&desk)).unwrap();
    let under_way = desk.account("berg", "reviewer", None);
    desk.call(
        "account.set",
        json!({"name": "berg", "roles": [{"role": "auditor", "tenant": "b"}]}),
    );
    assert_eq!(call(&desk, &token, "case.list", json!({"tenant": "a"})), Err(Code::Forbidden));
    desk.call("account.set", json!({"name": "berg", "active": false}));
    assert_eq!(
        desk.try_as(&under_way, "log.head", &json!({})).unwrap_err().code,
        Code::Unauthenticated
    );
    assert_eq!(sign_in(&desk, "berg", PASSWORD), Err(Code::Unauthenticated));
    desk.call("account.set", json!({"name": "berg", "active": true}));
    assert_eq!(call(&desk, &token, "log.head", json!({})), Err(Code::Unauthenticated));
    assert!(sign_in(&desk, "berg", PASSWORD).is_ok());
    assert_eq!(
        desk.refusal("account.set", json!({"name": "brg", "active": false})).code,
        Code::NotFound
    );
}

#[test]
fn a_new_password_ends_the_other_sign_ins_and_signing_out_ends_ones_own() {
    let desk = Desk::new();
    let (first, second) = (
        enter(&desk, "session.join", &invitation(&desk)).unwrap(),
        sign_in(&desk, "berg", PASSWORD).unwrap(),
    );
    let change = |old: &str| {
        call(
            &desk,
            &first,
            "session.password",
            json!({"password": old, "new_password": "ein ganz anderes Wort"}),
        )
    };
    assert_eq!(change("falsch"), Err(Code::InvalidField));
    change(PASSWORD).unwrap();
    assert_eq!(call(&desk, &second, "log.head", json!({})), Err(Code::Unauthenticated));
    let under_way = desk.engine.authenticate(&first).unwrap();
    call(&desk, &first, "session.end", json!({})).unwrap();
    let refusal = desk.try_as(&under_way, "log.head", &json!({})).unwrap_err();
    assert_eq!(refusal.code, Code::Unauthenticated);
    assert_eq!(call(&desk, &first, "log.head", json!({})), Err(Code::Unauthenticated));
}

#[test]
fn one_tenants_administrator_cannot_take_over_an_account_that_reaches_further() {
    let desk = Desk::new();
    invitation(&desk);
    let admin = desk.account("admin", "admin", Some("b"));
    for (name, request) in [
        ("account.invite", json!({"name": "berg"})),
        ("account.set", json!({"name": "berg", "roles": [{"role": "lead", "tenant": "b"}]})),
        ("account.set", json!({"name": "new", "roles": [{"role": "lead"}]})),
        ("token.create", json!({"name": "anna", "role": "lead", "tenant": "b"})),
    ] {
        assert_eq!(
            desk.try_as(&admin, name, &request).unwrap_err().code,
            Code::Forbidden,
            "{request}"
        );
    }
}
