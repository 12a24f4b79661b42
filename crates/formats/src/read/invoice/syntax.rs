//! Where UBL, CII and ZUGFeRD 1 keep each field. Paths are anchored, because `ID` occurs at many depths.

use roxmltree::Node;

const NAMESPACES: [&str; 3] = [
    "urn:oasis:names:specification:ubl:schema:xsd:",
    "urn:un:unece:uncefact:data:standard:",
    "urn:ferd:CrossIndustryDocument:",
];
/// Steps are joined by `/`, and a step's alternatives by `|`. An empty step stays where it is.
pub type Path = &'static str;

pub struct Syntax {
    /// From the root. The fields down to `is_copy` lie below it.
    pub document: Path,
    pub number: Path,
    pub date: Path,
    pub type_code: Path,
    pub is_copy: Path,
    /// From the root.
    pub seller: Path,
    pub buyer: Path,
    /// From a party, the best first.
    pub names: &'static [Path],
    pub tax_id: Path,
    /// From the root. All other fields lie below it.
    pub settlement: Path,
    pub currency: Path,
    pub gross: Path,
    pub amount_due: Path,
    pub due_date: &'static [Path],
    pub preceding: Path,
    pub payee: Path,
    pub iban: Path,
    pub means_code: Path,
    pub mandate: Path,
    pub payment_reference: Path,
}

const UBL: Syntax = Syntax {
    document: "",
    number: "ID",
    date: "IssueDate",
    type_code: "InvoiceTypeCode|CreditNoteTypeCode",
    is_copy: "CopyIndicator",
    seller: "AccountingSupplierParty/Party",
    buyer: "AccountingCustomerParty/Party",
    names: &["PartyLegalEntity/RegistrationName", "PartyName/Name"],
    tax_id: "PartyTaxScheme/CompanyID",
    settlement: "",
    currency: "DocumentCurrencyCode",
    gross: "LegalMonetaryTotal/TaxInclusiveAmount",
    amount_due: "LegalMonetaryTotal/PayableAmount",
    due_date: &["DueDate", "PaymentMeans/PaymentDueDate"],
    preceding: "BillingReference/InvoiceDocumentReference/ID",
    payee: "PayeeParty",
    iban: "PaymentMeans/PayeeFinancialAccount/ID",
    means_code: "PaymentMeans/PaymentMeansCode",
    mandate: "PaymentMeans/PaymentMandate/ID",
    payment_reference: "PaymentMeans/PaymentID",
};
const CII: Syntax = Syntax {
    document: "ExchangedDocument",
    number: "ID",
    date: "IssueDateTime/DateTimeString",
    type_code: "TypeCode",
    is_copy: "CopyIndicator/Indicator",
    seller: "SupplyChainTradeTransaction/ApplicableHeaderTradeAgreement/SellerTradeParty",
    buyer: "SupplyChainTradeTransaction/ApplicableHeaderTradeAgreement/BuyerTradeParty",
    names: &["Name", "SpecifiedLegalOrganization/TradingBusinessName"],
    tax_id: "SpecifiedTaxRegistration/ID",
    settlement: "SupplyChainTradeTransaction/ApplicableHeaderTradeSettlement",
    currency: "InvoiceCurrencyCode",
    gross: "SpecifiedTradeSettlementHeaderMonetarySummation/GrandTotalAmount",
    amount_due: "SpecifiedTradeSettlementHeaderMonetarySummation/DuePayableAmount",
    due_date: &["SpecifiedTradePaymentTerms/DueDateDateTime/DateTimeString"],
    preceding: "InvoiceReferencedDocument/IssuerAssignedID",
    payee: "PayeeTradeParty",
    iban: "SpecifiedTradeSettlementPaymentMeans/PayeePartyCreditorFinancialAccount/IBANID",
    means_code: "SpecifiedTradeSettlementPaymentMeans/TypeCode",
    mandate: "SpecifiedTradePaymentTerms/DirectDebitMandateID",
    payment_reference: "PaymentReference",
};
const ZUGFERD_1: Syntax = Syntax {
    document: "HeaderExchangedDocument",
    seller: "SpecifiedSupplyChainTradeTransaction/ApplicableSupplyChainTradeAgreement/SellerTradeParty",
    buyer: "SpecifiedSupplyChainTradeTransaction/ApplicableSupplyChainTradeAgreement/BuyerTradeParty",
    settlement: "SpecifiedSupplyChainTradeTransaction/ApplicableSupplyChainTradeSettlement",
    gross: "SpecifiedTradeSettlementMonetarySummation/GrandTotalAmount",
    amount_due: "SpecifiedTradeSettlementMonetarySummation/DuePayableAmount",
    mandate: "SpecifiedTradeSettlementPaymentMeans/ID",
    ..CII
};

fn is_standard(element: Node<'_, '_>) -> bool {
    let namespace = element.tag_name().namespace().unwrap_or_default();
    NAMESPACES.iter().any(|start| namespace.starts_with(start))
}

impl Syntax {
    /// The syntax of which this element is the root.
    pub fn of(element: Node<'_, '_>) -> Option<&'static Self> {
        let syntax = match element.tag_name().name() {
            "Invoice" | "CreditNote" | "SelfBilledInvoice" | "SelfBilledCreditNote" => &UBL,
            "CrossIndustryInvoice" => &CII,
            "CrossIndustryDocument" => &ZUGFERD_1,
            _ => return None,
        };
        is_standard(element).then_some(syntax)
    }
}

/// The elements at this path, whatever prefix the file gives their namespace.
pub fn find<'a, 'x>(start: &[Node<'a, 'x>], path: Path) -> Vec<Node<'a, 'x>> {
    path.split('/').filter(|step| !step.is_empty()).fold(start.to_vec(), |parents, step| {
        let is_wanted = |child: &Node<'_, '_>| {
            step.split('|').any(|name| name == child.tag_name().name()) && is_standard(*child)
        };
        parents.iter().flat_map(Node::children).filter(is_wanted).collect()
    })
}
