//! The log's head tells the page which views have to be loaded again.

use serde_json::json;

use crate::desk::{Desk, escalation, invoice};
use crate::files::ledger;

#[test]
fn a_topic_moves_only_with_what_concerns_it() {
    let desk = Desk::new();
    desk.call("tenant.create", json!({"tenant": "north"}));
    let topics = || desk.call("log.head", json!({}))["topics"].take();
    let moved_by = |work: &dyn Fn()| {
        let before = topics();
        work();
        let after = topics();
        ["team", "settings", "imports"]
            .into_iter()
            .filter(|it| before[it] != after[it])
            .collect::<Vec<_>>()
            .join(" ")
    };
    let import = || _ = desk.import(ledger(&["Erika Quasten;77;02.10.2026;50,00"; 2]));
    let erase = || {
        let terms = ["Erika Quasten"];
        let id = desk.call("erasure.preview", json!({"terms": terms}))["preview_id"].take();
        desk.call("erasure.run", json!({"terms": terms, "preview_id": id, "reason": "Antrag", "despite_retention": true}));
    };
    let steps: [(&dyn Fn(), _); 7] = [
        (&import, "imports"),
        (&|| _ = desk.decide(&desk.cases()[0], "not_duplicate", json!({})), "imports"),
        (&|| desk.book(invoice("booked"), "ER-1"), ""),
        (&|| _ = desk.open(escalation("escalated")), ""),
        (&|| _ = desk.call("rules.set", json!({"max_attempts": 2})), "settings"),
        (&|| _ = desk.account("rolf", "reviewer", None), "team"),
        (&erase, "team settings imports"),
    ];
    for (place, (work, expected)) in steps.into_iter().enumerate() {
        assert_eq!(moved_by(work), expected, "step {place}");
    }
}
