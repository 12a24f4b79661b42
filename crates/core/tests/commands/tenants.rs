//! A tenant's rules hold for all its kinds, and a slip in its name makes no new tenant.

use serde_json::{Value, json};

use klaerliste_core::reading::upload::Upload;
use model::EventType;
use model::grounds::Sensitivity;
use model::rows::{Id, RuleSet, TenantRules};
use store::{Topic, Write};
use tlog::event::Sealed;

use crate::desk::{Desk, invoice, with};

fn of_kind(rules: Value) -> Value {
    with(json!({"kind": "book_invoice"}), rules)
}

#[test]
fn of_a_kinds_lock_and_its_tenants_the_later_holds() {
    for rule in ["locked_through", "closing_through"] {
        for (of_its_kind, of_tenant) in [("2026-09-30", "2026-11-30"), ("2026-11-30", "2026-09-30")]
        {
            let desk = Desk::new();
            desk.call("rules.set", of_kind(json!({rule: of_its_kind})));
            desk.call("rules.set", json!({rule: of_tenant}));
            assert_eq!(desk.verdict(invoice("k")), "escalated new_key period_locked");
            assert_eq!(desk.call("rules.get", of_kind(json!({})))[rule], "2026-11-30");
        }
    }
}

#[test]
fn a_tenants_new_demand_for_consent_ends_a_kinds_older_exception() {
    for rule in ["approval_required_from", "four_eyes_from"] {
        let desk = Desk::new();
        let in_force = || desk.call("rules.get", of_kind(json!({})))[rule].take();
        desk.call("rules.set", of_kind(json!({rule: "5000.00"})));
        desk.call("rules.set", json!({rule: "9000.00"}));
        assert_eq!(in_force(), "5000.00");
        desk.call("rules.set", json!({rule: "50.00"}));
        assert_eq!(in_force(), "50.00");
        let logged = desk.call("log.list", json!({"limit": 1}))["entries"][0]["facts"].take();
        assert_eq!(
            json!([logged["name"], logged["previous"][rule]]),
            json!(["book_invoice", "5000.00"])
        );

        // An exception that is made afterwards is meant, and stays.
        desk.call("rules.set", of_kind(json!({rule: "5000.00"})));
        desk.call("rules.set", json!({rule: "60.00", "max_attempts": 2}));
        assert_eq!(in_force(), "5000.00");
    }
    let desk = Desk::new();
    desk.call("rules.set", of_kind(json!({"four_eyes_decisions": ["compensate"]})));
    desk.call("rules.set", json!({"four_eyes_decisions": ["discard"]}));
    let rules = desk.call("rules.get", of_kind(json!({})));
    assert_eq!(rules["four_eyes_decisions"], json!(["compensate", "discard"]));
}

#[test]
fn a_name_is_refused_only_if_it_looks_like_a_slip() {
    for (known, new, is_slip) in [
        ("Hansa GmbH", "Hansa", true),
        ("Hansa", "Hansa GmbH", true),
        ("Hansa GmbH", "Hansa-GmbH", true),
        ("Hansa GmbH", "Hansa G.m.b.H.", true),
        ("Hansa GmbH", "Hnasa GmbH", true),
        ("Hansa GmbH", "Hanse GmbH", true),
        ("Hansa GmbH", "Hansa GmhB", true),
        ("Hansa Möbel GmbH", "Hansa", true),
        ("Hansa Möbel", "Hansa Moebel", true),
        ("Hansa GmbH", "defualt", true),
        ("Hansa GmbH", "Hansa KG", false),
        ("Hansa", "Hansa Nord", false),
        ("Werk 1", "Werk 2", false),
        ("tenant1", "tenant11", false),
        ("kunde-a", "kunde-b", false),
        ("KundeA", "KundeB", false),
        ("north", "south", false),
    ] {
        let desk = Desk::new();
        desk.call("rules.set", json!({"tenant": known, "locked_through": "2026-11-30"}));
        let set = desk.try_as(&desk.me, "rules.set", &json!({"tenant": new, "max_attempts": 2}));
        assert_eq!(set.err().and_then(|it| it.field), is_slip.then(|| "tenant".into()), "{new}");
    }
}

#[test]
fn no_command_makes_a_tenant_of_a_slip() {
    let desk = Desk::new();
    // This one is known by nothing but a person's role.
    let role = |tenant| json!({"name": "Lea", "roles": [{"role": "lead", "tenant": tenant}]});
    desk.call("account.set", role("Hansa GmbH"));
    for (name, request) in [
        ("operation.begin", invoice("k")),
        ("target.set", json!({"name": "erp"})),
        ("token.create", json!({"name": "flow", "role": "automation"})),
    ] {
        let refusal = desk.refusal(name, with(request, json!({"tenant": "Hansa"})));
        assert!(refusal.to_string().contains("Hansa GmbH"), "{name}: {refusal}");
    }
    desk.refusal("account.set", role("Hansa"));
    let file = Upload::of_bytes("a.csv", "Datum;Betrag EUR;Kreditor\n02.11.2026;1,50;Nordlicht\n");
    let options = serde_json::from_value(json!({"tenant": "Hansa"})).unwrap();
    let imported = desk.engine.import(&desk.me, vec![file], &options, &mut |_| Ok(()));
    assert_eq!(imported.err().and_then(|it| it.field).as_deref(), Some("tenant"));
    assert_eq!(desk.call("queue.summary", json!({}))["tenants"], json!(["Hansa GmbH"]));
}

#[test]
fn a_similar_tenant_is_created_on_purpose() {
    let desk = Desk::new();
    desk.call("tenant.create", json!({"tenant": "Hansa GmbH"}));
    let refused = |request| desk.refusal("tenant.create", request).field;
    assert_eq!(refused(json!({"tenant": "Hansa"})).as_deref(), Some("distinct"));
    assert_eq!(
        refused(json!({"tenant": "HANSA GMBH", "distinct": true})).as_deref(),
        Some("tenant")
    );
    desk.call("tenant.create", json!({"tenant": "Hansa", "distinct": true}));
    assert_eq!(desk.call("queue.summary", json!({}))["tenants"], json!(["Hansa", "Hansa GmbH"]));
    assert_eq!(desk.verdict(with(invoice("k"), json!({"tenant": "Hansa"}))), "execute new_key");
}

#[test]
fn a_quiet_tenant_stays_in_the_lists_however_busy_the_others_are() {
    let desk = Desk::new();
    let begin = |tenant: &str, key: usize| {
        desk.begin(json!({"tenant": tenant, "key": key.to_string(), "kind": "book", "trigger": {"source": "dms"}}))
    };
    let listed = || desk.call("queue.summary", json!({}))["tenants"].take();
    begin("quiet", 0);
    desk.account("flow", "automation", Some("default"));
    assert_eq!(listed(), json!(["quiet"]), "a token alone does not put the default tenant to use");
    (0..1001).for_each(|key| _ = begin("default", key));
    assert_eq!(listed(), json!(["default", "quiet"]));
    assert_eq!(desk.call("rules.get", json!({"tenant": "quiet"}))["kinds"], json!(["book"]));
}

#[test]
fn the_matching_rules_of_format_6_hold_until_they_are_changed() {
    let desk = Desk::new();
    let as_format_6_did = |write: &mut Write<'_>| {
        let (tenant, sensitivity) = ("default".to_owned(), Sensitivity::High);
        let rules = write.seal(Sealed::Settings, r#"{"max_attempts":2}"#)?;
        write.insert(RuleSet { id: Id::NEW, tenant: tenant.clone(), kind: None, rules })?;
        write.insert(TenantRules { id: Id::NEW, tenant, sensitivity, strict_matching: true })?;
        write.log(EventType::RulesChanged, Topic::of_tenant("default"), Default::default())
    };
    desk.engine.0.as_system(as_format_6_did).unwrap();
    for (change, expected) in [
        (json!({}), json!(["high", true, 2])),
        (json!({"max_attempts": 3}), json!(["high", true, 3])),
        (json!({"sensitivity": "low"}), json!(["low", true, 3])),
        (json!({"sensitivity": null, "strict_matching": null}), json!(["normal", false, 3])),
    ] {
        desk.call("rules.set", change);
        let rules = desk.call("rules.get", json!({}));
        assert_eq!(
            json!([rules["sensitivity"], rules["strict_matching"], rules["max_attempts"]]),
            expected
        );
    }
}
