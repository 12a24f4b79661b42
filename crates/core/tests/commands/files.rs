//! Files as other programs write them, made up for these tests.

use lopdf::{Document, Object, Stream, dictionary};
use serde_json::{Value, json};

use klaerliste_core::api::commands;
use klaerliste_core::reading::upload::Upload;
use model::Error;

use crate::desk::Desk;

pub fn ledger(rows: &[&str]) -> Vec<u8> {
    format!("Lieferant;Rechnungsnummer;Datum;Betrag\n{}\n", rows.join("\n")).into()
}

/// Each row is amount, side, account, contra account, date, reference and text; then, if given,
/// GUID and the mark of a reversal.
pub fn datev(client: u32, year_start: &str, rows: &[&str]) -> Vec<u8> {
    let mut text = format!(
        "\"DTVF\";700;21;\"Buchungsstapel\";13;;;;;;1001;{client};{year_start};4;;;;;1;0;0;\"EUR\";;;;;\"03\"\r\nUmsatz;S/H\r\n"
    );
    for row in rows {
        let mut fields = vec![""; 125];
        [1, 2, 7, 8, 10, 11, 14, 103, 118]
            .iter()
            .zip(row.split(';'))
            .for_each(|(position, field)| fields[position - 1] = field);
        text += &(fields.join(";") + "\r\n");
    }
    encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()
}

pub fn datev_parties(parties: &[(u32, &str)]) -> Vec<u8> {
    let rows: Vec<_> =
        parties.iter().map(|(number, name)| format!("{number};\"{name}\"")).collect();
    format!("\"EXTF\";700;16;\"Debitoren/Kreditoren\";5\nKonto;Name\n{}", rows.join("\n")).into()
}

pub fn ubl(
    root: &str,
    seller: &str,
    number: &str,
    date: &str,
    gross: &str,
    buyer: &str,
) -> Vec<u8> {
    let party = |name| {
        format!(
            "<a:Party><a:PartyLegalEntity><b:RegistrationName>{name}</b:RegistrationName></a:PartyLegalEntity></a:Party>"
        )
    };
    let (seller, buyer, schema) =
        (party(seller), party(buyer), "urn:oasis:names:specification:ubl:schema:xsd");
    format!(
        r#"<?xml version="1.0"?><{root} xmlns="{schema}:{root}-2" xmlns:a="{schema}:CommonAggregateComponents-2" xmlns:b="{schema}:CommonBasicComponents-2">
        <a:OrderReference><b:ID>order</b:ID></a:OrderReference><b:ID>{number}</b:ID><b:IssueDate>{date}</b:IssueDate>
        <b:DocumentCurrencyCode>EUR</b:DocumentCurrencyCode>
        <a:AccountingSupplierParty>{seller}</a:AccountingSupplierParty><a:AccountingCustomerParty>{buyer}</a:AccountingCustomerParty>
        <a:LegalMonetaryTotal><b:TaxInclusiveAmount>{gross}</b:TaxInclusiveAmount><b:PayableAmount>0</b:PayableAmount></a:LegalMonetaryTotal></{root}>"#
    )
    .into()
}

pub fn cii(type_code: u32, seller: &str, number: &str, date: &str, gross: &str) -> Vec<u8> {
    let standard = "urn:un:unece:uncefact:data:standard";
    format!(
        r#"<r:CrossIndustryInvoice xmlns:r="{standard}:CrossIndustryInvoice:100" xmlns="{standard}:ReusableAggregateBusinessInformationEntity:100" xmlns:u="{standard}:UnqualifiedDataType:100">
        <r:ExchangedDocument><ID>{number}</ID><TypeCode>{type_code}</TypeCode><IssueDateTime><u:DateTimeString format="102">{date}</u:DateTimeString></IssueDateTime></r:ExchangedDocument>
        <r:SupplyChainTradeTransaction><ApplicableHeaderTradeAgreement><SellerTradeParty><Name>{seller}</Name></SellerTradeParty></ApplicableHeaderTradeAgreement>
        <ApplicableHeaderTradeSettlement><InvoiceCurrencyCode>EUR</InvoiceCurrencyCode><SpecifiedTradeSettlementHeaderMonetarySummation><GrandTotalAmount>{gross}</GrandTotalAmount>
        </SpecifiedTradeSettlementHeaderMonetarySummation></ApplicableHeaderTradeSettlement></r:SupplyChainTradeTransaction></r:CrossIndustryInvoice>"#
    )
    .into()
}

pub fn pdf(attachment: &str, content: Vec<u8>) -> Vec<u8> {
    let mut document = Document::with_version("1.7");
    let mut stream = Stream::new(dictionary! {"Type" => "EmbeddedFile"}, content);
    stream.compress().unwrap();
    let stream = document.add_object(stream);
    let file = document.add_object(dictionary! {"F" => Object::string_literal(attachment), "EF" => dictionary! {"F" => stream}});
    let catalogue =
        document.add_object(dictionary! {"Type" => "Catalog", "AF" => vec![file.into()]});
    document.trailer.set("Root", catalogue);
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}

pub fn uploads(files: Vec<Vec<u8>>) -> Vec<Upload> {
    files
        .into_iter()
        .enumerate()
        .map(|(index, bytes)| Upload::of_bytes(format!("file{index}"), bytes))
        .collect()
}

impl Desk {
    /// Runs a command that takes files.
    pub fn send(&self, name: &str, request: Value, files: Vec<Vec<u8>>) -> Result<Value, Error> {
        let (transfer, request) = (commands::with_files(name).unwrap(), request.to_string());
        let job = (request.as_bytes(), "");
        let answer = self.engine.transfer(&self.me, transfer, job, uploads(files), &mut Vec::new());
        answer.map(|answer| serde_json::from_str(&answer).unwrap())
    }

    /// Runs a command that gives a file.
    pub fn download(&self, name: &str, request: Value) -> Result<Vec<u8>, Error> {
        let (transfer, mut out) = (commands::with_files(name).unwrap(), Vec::new());
        self.engine.transfer(
            &self.me,
            transfer,
            (request.to_string().as_bytes(), ""),
            Vec::new(),
            &mut out,
        )?;
        Ok(out)
    }

    #[track_caller]
    pub fn load_parties(&self, file: Vec<u8>) {
        self.send("file.parties", json!({}), vec![file]).unwrap();
    }

    pub fn try_import(&self, files: Vec<Vec<u8>>, options: Value) -> Result<Value, Error> {
        let options = serde_json::from_value(options).unwrap();
        self.engine
            .import(&self.me, uploads(files), &options, &mut |_| Ok(()))
            .map(|report| json!(report))
    }

    #[track_caller]
    pub fn import(&self, file: Vec<u8>) -> Value {
        self.try_import(vec![file], json!({})).unwrap()
    }
}

/// The lines of each case in an import's report.
pub fn lines(report: &Value) -> Vec<Vec<i64>> {
    let of_case = |case: &Value| {
        let mut lines: Vec<_> = case["records"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|record| record["line"].as_i64())
            .collect();
        lines.sort_unstable();
        lines
    };
    let mut cases: Vec<_> = report["cases"].as_array().unwrap().iter().map(of_case).collect();
    cases.sort();
    cases
}
