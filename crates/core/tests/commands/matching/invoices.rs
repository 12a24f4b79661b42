//! What an e-invoice says of itself, and what the matcher makes of that.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use formats::read::read;
use formats::read::reading::Hints;
use model::detail::{Detail, Mark};
use model::entry::{Entry, Nature};
use model::grounds::Ground;
use model::{Class, Code, matching};

use crate::desk::Desk;
use crate::files::{cii, pdf};

const ZUGFERD_1: &str = include_str!("../../../../../tests/fixtures/seeds/zugferd-1.xml");

#[derive(Clone, Copy)]
struct Bill<'a> {
    code: u32,
    number: &'a str,
    day: u32,
    gross: &'a str,
    seller: &'a str,
    vat_id: &'a str,
    preceding: &'a str,
    payee: &'a str,
    iban: &'a str,
}

const BILL: Bill<'static> = Bill {
    code: 380,
    number: "LN-5520",
    day: 4,
    gross: "733.18",
    seller: "Lindner Normteile GmbH",
    vat_id: "DE136695976",
    preceding: "",
    payee: "",
    iban: "",
};

impl Bill<'_> {
    fn ubl(self) -> String {
        let Self { code, number, day, gross, seller, vat_id, preceding, payee, iban } = self;
        let schema = "urn:oasis:names:specification:ubl:schema:xsd";
        format!(
            r#"<Invoice xmlns="{schema}:Invoice-2" xmlns:a="{schema}:CommonAggregateComponents-2" xmlns:b="{schema}:CommonBasicComponents-2">
            <b:ID>{number}</b:ID><b:IssueDate>2026-02-{day:02}</b:IssueDate><b:InvoiceTypeCode>{code}</b:InvoiceTypeCode>
            <b:DocumentCurrencyCode>EUR</b:DocumentCurrencyCode>
            <a:BillingReference><a:InvoiceDocumentReference><b:ID>{preceding}</b:ID></a:InvoiceDocumentReference></a:BillingReference>
            <a:AccountingSupplierParty><a:Party><a:PartyTaxScheme><b:CompanyID>{vat_id}</b:CompanyID></a:PartyTaxScheme>
            <a:PartyLegalEntity><b:RegistrationName>{seller}</b:RegistrationName></a:PartyLegalEntity></a:Party></a:AccountingSupplierParty>
            <a:PayeeParty><a:PartyName><b:Name>{payee}</b:Name></a:PartyName></a:PayeeParty>
            <a:PaymentMeans><a:PayeeFinancialAccount><b:ID>{iban}</b:ID></a:PayeeFinancialAccount></a:PaymentMeans>
            <a:LegalMonetaryTotal><b:TaxInclusiveAmount currencyID="EUR">{gross}</b:TaxInclusiveAmount></a:LegalMonetaryTotal></Invoice>"#
        )
    }

    fn entry(self) -> Entry {
        entry(self.ubl().as_bytes())
    }
}

fn entry(file: &[u8]) -> Entry {
    let mut entries = read(file, &Hints::default()).unwrap().entries;
    assert_eq!(entries.len(), 1);
    entries.remove(0)
}

/// How many cases these open, imported one after another.
fn cases(bills: &[Bill<'_>]) -> usize {
    let desk = Desk::new();
    bills.iter().for_each(|bill| drop(desk.import(bill.ubl().into())));
    desk.cases().len()
}

#[test]
fn every_credit_note_code_is_negative() {
    for code in [81, 83, 261, 262, 296, 308, 381, 396, 420, 458, 502, 503, 532] {
        for file in
            [Bill { code, ..BILL }.ubl().into(), cii(code, "Elbe", "1", "20260204", "733.18")]
        {
            let entry = entry(&file);
            assert!(entry.money.minor == -73318 && entry.has_mark(Mark::CreditNote), "{code}");
        }
    }
    for code in [380, 383, 384, 386, 389, 393, 501, 877] {
        assert_eq!(Bill { code, ..BILL }.entry().money.minor, 73318, "{code}");
    }
}

#[test]
fn a_correction_is_held_against_the_invoice_that_it_names_in_either_order() {
    let correction = Bill { code: 384, number: "K-77", day: 11, preceding: "LN 5520", ..BILL };
    for correction in
        [correction, Bill { gross: "691.40", ..correction }, Bill { code: 380, ..correction }]
    {
        assert_eq!((cases(&[BILL, correction]), cases(&[correction, BILL])), (1, 1));
    }
    for other in [
        Bill { code: 326, ..correction },
        Bill { code: 380, gross: "2100.00", ..correction },
        Bill { seller: "Alpina AG", vat_id: "", ..correction },
    ] {
        assert_eq!(cases(&[BILL, other]), 0);
    }
}

#[test]
fn an_invoice_credited_in_full_may_be_issued_anew_but_not_arrive_again() {
    let credit = Bill { code: 381, number: "G-19", day: 9, preceding: "LN-5520", ..BILL };
    let anew = Bill { number: "LN-5520-B", day: 10, ..BILL };
    assert_eq!(cases(&[BILL, credit, anew]), 0);
    assert_eq!(cases(&[credit, anew, BILL]), 0);
    assert_eq!(cases(&[BILL, credit, Bill { day: 10, ..BILL }]), 0);
    assert_eq!(cases(&[BILL, credit, Bill { code: 384, preceding: "LN-5520", ..anew }]), 0);
    assert_eq!(cases(&[BILL, Bill { gross: "20.00", ..credit }, anew]), 1);
    assert_eq!(cases(&[BILL, credit, Bill { iban: "DE89370400440532013000", ..BILL }]), 1);
    assert_eq!(cases(&[BILL, credit, Bill { iban: "DE89370400440532013000", ..credit }]), 1);
}

#[test]
fn a_factors_account_does_not_make_two_sellers_one() {
    let iban = "DE89370400440532013000";
    let one =
        Bill { payee: "Weser Factoring", iban, vat_id: "", number: "14", gross: "450.00", ..BILL };
    assert_eq!(cases(&[one, Bill { seller: "Alpina AG", day: 20, ..one }]), 0);
    let entry = one.entry();
    assert_eq!(entry.detail(Detail::Payee), Some("Weser Factoring"));
    assert_eq!((entry.detail(Detail::PayeeIban), &*entry.party.iban), (Some(iban), ""));
    assert_eq!(Bill { payee: "Lindner Normteile", ..one }.entry().party.iban, iban);
}

#[test]
fn a_slip_in_the_vat_id_does_not_make_another_seller() {
    for (vat_id, expected) in [
        ("DE136695916", 1),
        ("DE136659976", 1),
        ("DE13669597", 1),
        ("de 136 695 976", 1),
        ("DE736695916", 1),
        ("DE811907980", 0),
        ("ATU13585627", 0),
    ] {
        assert_eq!(cases(&[BILL, Bill { vat_id, day: 18, ..BILL }]), expected, "{vat_id}");
    }
}

#[test]
fn an_invoice_is_found_in_its_envelope() {
    let envelope = |content: &str| {
        format!(
            r#"<s:StandardBusinessDocument xmlns:s="http://www.unece.org/cefact/namespaces/StandardBusinessDocumentHeader">
            <s:StandardBusinessDocumentHeader><s:Type>Invoice</s:Type></s:StandardBusinessDocumentHeader>{content}</s:StandardBusinessDocument>"#
        )
    };
    assert_eq!(entry(envelope(&BILL.ubl()).as_bytes()), BILL.entry());
    let credit = String::from_utf8(cii(381, "Elbe", "G-1", "20260204", "5")).unwrap();
    assert_eq!(entry(envelope(&credit).as_bytes()).money.minor, -500);
    let code = |xml: &str| read(xml.as_bytes(), &Hints::default()).unwrap_err().code;
    assert_eq!(code(&envelope("")), Code::UnreadableFile);
    assert_eq!(code("<FatturaElettronica/>"), Code::UnreadableFile);
    assert_eq!(code("<DespatchAdvice/>"), Code::NoDocument);
    assert_eq!(
        code(&BILL.ubl().replace("currencyID=\"EUR", "currencyID=\"USD")),
        Code::UnreadableFile
    );
}

#[test]
fn zugferd_1_is_read_loose_and_attached() {
    for file in [ZUGFERD_1.into(), pdf("ZUGFeRD-invoice.xml", ZUGFERD_1.into())] {
        let entry = entry(&file);
        assert_eq!((&*entry.reference, entry.money.minor), ("LN-5520", 73318));
        assert_eq!((entry.date, &*entry.party.vat_id), (BILL.entry().date, BILL.vat_id));
        assert_eq!(entry.party.iban, "DE89370400440532013000");
        assert_eq!(entry.detail(Detail::DueDate), Some("2026-03-06"));
        assert_eq!(entry.detail(Detail::AmountDue), Some("633.18"));
    }
}

#[test]
fn a_reminder_is_a_suspicion_despite_its_fee_and_rhythm_and_a_pro_forma_is_none() {
    let marked = |mark, day, gross| {
        let mut entry = Bill { day, gross, ..BILL }.entry();
        entry.add_mark(mark);
        entry
    };
    let reminded =
        [BILL.entry(), marked(Mark::Reminder, 11, "741.68"), marked(Mark::Copy, 18, "733.18")];
    let likely: Vec<_> =
        matching::pairs(&reminded, 0, false).into_iter().filter(|it| it.score >= 60).collect();
    let members = BTreeSet::from_iter(likely.iter().flat_map(|it| [it.first, it.second]));
    assert_eq!(members, [0, 1, 2].into());
    let pair = matching::pairs(&reminded[..2], 0, false)[0];
    assert!(pair.grounds.has(Ground::CopyOrReminder));
    assert!(
        matching::pairs(&[marked(Mark::ProForma, 1, "733.18"), BILL.entry()], 0, false).is_empty()
    );
}

#[test]
fn payments_are_compared_by_what_they_mention_and_a_return_cancels_one() {
    let payment = |day, number, gross| Entry {
        class: Class::Payment,
        ..Bill { day, number, gross, ..BILL }.entry()
    };
    let mut collective = payment(11, "LN-8131", "-733.18");
    collective.add_detail(Detail::MentionedReference, "LN 5520");
    let first = payment(4, "LN-5520", "-733.18");
    assert!(matching::pairs(&[first.clone(), collective], 0, false)[0].score >= 60);

    let returned = Entry { nature: Nature::Reversal, ..payment(6, "", "733.18") };
    let repeated = payment(9, "LN-5520", "-733.18");
    assert!(matching::pairs(&[first, returned, repeated], 0, false).is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4711), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_invoice_reads_back_however_its_text_is_written(
        number in "[A-Z0-9][A-Za-z0-9äß&<>/ -]{0,20}[0-9]",
        cents in 0..99_999_999_999_i64,
        day in 1..=28_u32,
        way in 0..3_usize,
    ) {
        let references = number.chars().map(|character| format!("&#{};", character as u32));
        let written = [
            format!("<![CDATA[{number}]]>"),
            format!("\n  {}\n", references.clone().collect::<String>()),
            references.collect::<Vec<_>>().join("<!-- -->"),
        ];
        let gross = format!("{}.{:02}", cents / 100, cents % 100);
        let entry = Bill { number: &written[way], gross: &gross, day, ..BILL }.entry();
        prop_assert_eq!((entry.reference, entry.money.minor), (number, cents));
        prop_assert_eq!(entry.date.unwrap().to_string(), format!("2026-02-{day:02}"));
    }

    #[test]
    fn an_invoice_that_is_cut_off_is_never_read(length in 1..ZUGFERD_1.trim_end().len()) {
        prop_assert!(read(&ZUGFERD_1.as_bytes()[..length], &Hints::default()).is_err());
    }
}
