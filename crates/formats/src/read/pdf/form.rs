//! What a person sees of a plain PDF in the preview, and what she fills in beside its page.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use model::vocabulary;

vocabulary! {
    PaperKind {
        Invoice = "invoice", "Rechnung", "Invoice";
        CreditNote = "credit_note", "Gutschrift", "Credit note";
        Copy = "copy", "Rechnungskopie", "Copy of an invoice";
        Reminder = "reminder", "Mahnung", "Reminder";
        ProForma = "pro_forma", "Pro-forma-Rechnung", "Pro forma invoice";
        Other = "other", "Kein Beleg", "Not a document";
    }
}

/// An invoice's fields as text: the date in ISO 8601, and the amount with a decimal point.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct InvoiceFields {
    pub kind: Option<PaperKind>,
    pub party: Option<String>,
    /// Empty for a document that has no number.
    pub reference: Option<String>,
    pub date: Option<String>,
    pub amount: Option<String>,
    pub currency: Option<String>,
    pub iban: Option<String>,
    pub vat_id: Option<String>,
}

/// What a person says about one plain PDF. It counts before what is read from the page.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema, TS)]
#[serde(deny_unknown_fields)]
#[ts(optional_fields)]
pub struct InvoiceAnswer {
    /// Any file with another hash ignores the answer.
    pub sha256: Option<String>,
    #[serde(default)]
    pub fields: InvoiceFields,
    /// Has this page, from 1, drawn into the report.
    pub show_page: Option<u32>,
}

/// A plain PDF as it was understood.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct PlainInvoice {
    pub sha256: String,
    /// What is sure, or was filled in.
    pub fields: InvoiceFields,
    /// Only where the answer asks for it.
    pub page: Option<PageImage>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, TS)]
pub struct PageImage {
    /// From 1.
    pub number: u32,
    pub pages: u32,
    /// In Base64.
    pub png: String,
    /// For someone who cannot see the picture. Empty for a scan.
    pub text: String,
}
