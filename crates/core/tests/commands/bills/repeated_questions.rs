//! One answer for a supplier's habit.

use serde_json::{Value, json};

use model::Code;

use super::open_cases;
use crate::desk::Desk;
use crate::files::ledger;

/// The supplier sends each invoice for two sites, and adds a letter to the second.
fn habit(desk: &Desk, numbers: &[u32], euros: u32) {
    let rows = numbers.iter().flat_map(|number| {
        ["", "A"].map(|letter| {
            format!(
                "Elbe;{number}{letter};{}.03.2026;{euros},{}",
                number % 28 + 1,
                number % 89 + 10
            )
        })
    });
    desk.import(ledger(&Vec::from_iter(Vec::from_iter(rows).iter().map(String::as_str))));
}

fn answered() -> (Desk, Value) {
    let desk = Desk::new();
    habit(&desk, &[71_203, 71_988, 72_417], 84);
    let listed = desk.call("question.list", json!({}));
    assert_eq!(
        [&listed["findings"], &listed["total"], &listed["questions"][0]["count"]],
        [3, 1, 3]
    );
    let request = desk.about(
        &listed["questions"][0]["example"],
        json!({"reason": "Zwei Standorte", "up_to": "100"}),
    );
    assert_eq!(desk.call("question.answer", request)["cases"], 3);
    let answer = desk.call("question.list", json!({}))["answers"][0].take();
    (desk, answer)
}

#[test]
fn an_answer_decides_these_and_later_ones_and_can_be_undone() {
    let (desk, answer) = answered();
    habit(&desk, &[73_555], 61);
    assert_eq!(open_cases(&desk).len(), 0);
    let decided = desk.case(&desk.cases()[3]);
    assert_eq!(
        [&decided["decision"], &decided["decisions"][0]["reason"], &decided["decided_by"]],
        ["not_duplicate", "Zwei Standorte", "anna"]
    );

    let request = json!({"answer_id": answer["answer_id"], "reason": "Irrtum"});
    let other = desk.account("ben", "reviewer", None);
    assert_eq!(desk.try_as(&other, "question.undo", &request).unwrap_err().code, Code::Forbidden);
    assert_eq!(desk.call("question.undo", request)["cases"], 4);
    habit(&desk, &[74_901], 52);
    assert_eq!(open_cases(&desk).len(), 5);
    for kind in ["answer.given", "answer.undone"] {
        assert_eq!(desk.call("log.list", json!({"filter": {"type": kind}}))["total"], 1);
    }
}

#[test]
fn it_silences_no_other_duplicate() {
    let (desk, _) = answered();
    habit(&desk, &[73_555], 4000);
    desk.import(ledger(&["Elbe;80117;02.04.2026;17,43", "Elbe;80117;02.04.2026;17,43"]));
    desk.import(ledger(&["Elbe;81342;02.05.2026;27,43", "Elbe;81342A;19.05.2026;27,43"]));
    desk.import(ledger(&["Nordlicht;55021;02.06.2026;37,43", "Nordlicht;55021A;02.06.2026;37,43"]));
    assert_eq!(open_cases(&desk).len(), 4);
}

#[test]
fn what_takes_two_people_is_never_decided_by_an_answer_alone() {
    let (desk, _) = answered();
    desk.call("rules.set", json!({"four_eyes_decisions": ["not_duplicate"]}));
    habit(&desk, &[73_555], 61);
    assert_eq!(open_cases(&desk).len(), 1);
}
