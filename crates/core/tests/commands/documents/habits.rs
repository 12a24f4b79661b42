//! The habits of programs and trades that a plain reading of labels gets wrong.

use super::field;
use super::fields::assert_table;
use super::printing::{HEAD, SUMS, letter};

#[test]
fn the_number_is_found_in_forms_subjects_and_joint_titles() {
    let rows = [
        ("Nummer/Datum\n90417762 / 12.05.2026", "90417762"),
        ("Rechnungsnr. 1408827\nAbrechnungsnr. 6230118", "1408827"),
        ("Kunde Nummer Datum\n20877 7702314 13.08.2026", "7702314"),
        ("Betreff: Rechnung Nr. 12-2026", "12-2026"),
        ("Anmeldebestätigung und Rechnung S-26-3308", "S-26-3308"),
        ("Schlussrechnung SR 26-0114", "SR 26-0114"),
        ("Nummer|1048827\nDatum|07.12.2026\nAbrechnungsnr. 6310442 01", "1048827"),
        ("Invoice no. FV 14/10/2026", "FV 14/10/2026"),
        ("Honorarnote 07/2026", "07/2026"),
        ("Abrechnung 07/2026", "?"),
    ];
    assert_table(&rows, |head| field(&letter("Rechnung", head, SUMS), "reference"));
}

#[test]
fn the_total_is_neither_a_discounted_amount_nor_one_rate_s_share() {
    let rows = [
        (
            "Summe netto|1.000,00 €\nSteuerschuld nach § 13b UStG\nBei 3 % Skonto = 30,00 €, Zahlbetrag 970,00 €",
            "1000.00",
        ),
        (
            "Total|1.297,00 €\nMwSt 7%: Netto 250,00 Brutto 267,50\nMwSt 19%: Netto 865,13 Brutto 1.029,50",
            "1297.00",
        ),
        ("Summe|1.000,00 €|190,00 €|1.190,00 €", "1190.00"),
        (
            "Netto 7%|600,00|USt|42,00\nNetto 19%|400,00|USt|76,00\nRechnungsbetrag|1.118,00 €",
            "1118.00",
        ),
        ("Summe netto|1.000,00 €", "?"),
    ];
    assert_table(&rows, |sums| field(&letter("Rechnung", HEAD, sums), "amount"));
}

#[test]
fn a_correction_is_a_credit_note_or_an_invoice_only_if_it_says_which() {
    let rows = [
        ("Wir schreiben Ihnen den Betrag gut.", "credit_note"),
        ("Sie ersetzt unser Schreiben vom Oktober.", "invoice"),
        ("Vielen Dank.", "?"),
    ];
    assert_table(&rows, |note| {
        field(&letter("Rechnungskorrektur", HEAD, &format!("{SUMS}\n{note}")), "kind")
    });
}

#[test]
fn the_buyer_is_not_the_supplier_for_being_a_sender_nor_the_supplier_the_buyer_for_being_paid() {
    let rows = [
        ("Absender: Hansa Bau GmbH, Bremen\nEmpfänger: Albwerk KG, 89073 Ulm", "Elbe Papier KG"),
        ("Empfänger: Elbe Papier KG", "Elbe Papier KG"),
        ("@700 To: Elbe Papier KG", "Elbe Papier KG"),
    ];
    let head =
        "@70 # Elbe Papier KG\n@130 Hansa Bau GmbH\nDeichweg 7\n28195 Bremen\n@250 # Rechnung";
    assert_table(&rows, |body| field(&format!("{head}\n{HEAD}\n{SUMS}\n\n{body}"), "party"));
}

#[test]
fn an_iban_may_break_across_lines_and_its_start_is_no_vat_id() {
    let page = |note: &str| {
        format!("Elbe Papier KG · Kai 1 · 20457 Hamburg\n# Rechnung\n{HEAD}\n{SUMS}\n\n{note}")
    };
    assert_eq!(
        field(&page("Bitte zahlen Sie auf DE89 3704\n0044 0532 0130 00."), "iban"),
        "DE89370400440532013000"
    );
    assert_eq!(field(&page("Wir ziehen von DE89 3704 0044 0532 0130 00 ein."), "iban"), "?");
    assert_eq!(field(&page("Konto PL61 1090 1014 0000 0712 1981 2874"), "vat_id"), "?");
}

#[test]
fn neither_a_department_nor_a_place_in_the_items_is_the_supplier() {
    let rest = format!("Hansa Bau GmbH\nDeichweg 7\n28195 Bremen\n@250 # Rechnung\n{HEAD}");
    let department = format!(
        "||Fachverlag Elbe GmbH\n@130 Leserservice · Postfach 30 · 20457 Hamburg\n{rest}\n{SUMS}"
    );
    assert_eq!(field(&department, "party"), "?");
    let journey = "Datum|Von / nach|Betrag\n10.02.26|Sursee - Basel, 4 Pal.|1.000,00\n|6210 Sursee";
    let freight = format!("@130 Elbe Fracht AG · Kai 1 · 20457 Hamburg\n{rest}\n{journey}\n{SUMS}");
    assert_eq!(field(&freight, "party"), "Elbe Fracht AG");
}

#[test]
fn neither_a_period_nor_a_list_of_trades_is_taken_for_a_field() {
    let period = letter("Invoice", "Billing period: Oct 1, 2026 - Sep 30, 2027", SUMS);
    assert_eq!(field(&period, "date"), "?");
    let head =
        "# Maler Jörg Hasenkamp\n@90 Anstrich - Tapeten - Fassaden\nKolpingstr. 8, 48282 Emsdetten";
    let buyer = "@160 Firma\nHansa Bau GmbH\nDeichweg 7\n28195 Bremen";
    assert_eq!(
        field(&format!("{head}\n{buyer}\n@250 # Rechnung\n{HEAD}\n{SUMS}"), "party"),
        "Maler Jörg Hasenkamp"
    );
}
