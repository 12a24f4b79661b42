use klaerliste_core::{Engine, samples};
use model::case_filter::ListCases;
use model::language::Language;
use model::{Reason, Status};

use crate::desk::Desk;

#[test]
fn samples_cover_every_reason_and_stay_apart_from_real_data() {
    let desk = Desk::new();
    for language in [Language::De, Language::En] {
        let engine =
            Engine::open(&samples::create(desk.folder.path(), &desk.me, language).unwrap())
                .unwrap();
        let open = ListCases { status: Some(Status::Open), ..ListCases::default() };
        let cases = engine.list_cases(&desk.me, open).unwrap().cases;
        for reason in Reason::ALL {
            assert!(cases.iter().any(|case| case.reason == *reason), "{reason:?}");
        }
        let held = Vec::from_iter(cases.iter().flat_map(|it| &it.objections).map(|it| it.code()));
        assert_eq!(held, ["already_paid", "new_iban"]);
        assert!(cases.iter().any(|it| it.incident.is_some_and(|it| it.code() == "paid_twice")));
        assert!(engine.verify_log(&desk.me, Default::default()).unwrap().ok);
    }
    assert_eq!(desk.seq(), 1);
}
