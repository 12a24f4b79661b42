//! Where UBL and CII keep what a person reads on an invoice.
//!
//! In a path, `|` parts alternatives and `*` stands for any text within a name. That covers both
//! ZUGFeRD 1 and its successors, whose names differ only in such parts.

pub struct Syntax {
    pub number: &'static str,
    pub type_code: &'static str,
    pub date: &'static str,
    pub currency: &'static str,
    pub notes: &'static str,
    pub order: &'static str,
    pub buyer_reference: &'static str,
    pub preceding: &'static str,
    pub delivered: &'static str,
    /// Seller, buyer and payee.
    pub parties: [&'static str; 3],
    /// Name, streets, postcode, town, country and tax ids.
    pub party: [&'static str; 6],
    pub lines: &'static str,
    /// Name, description, quantity, price, the quantity that the price is for, tax rate and amount.
    pub line: [&'static str; 7],
    pub adjustments: &'static str,
    /// Whether it is a charge, its reason and its amount.
    pub adjustment: [&'static str; 3],
    pub taxes: &'static str,
    /// Rate, base, amount and the reason for an exemption.
    pub tax: [&'static str; 4],
    /// Net, gross, prepaid and payable.
    pub totals: [&'static str; 4],
    pub due: &'static str,
    pub terms: &'static str,
    pub ibans: &'static str,
    pub payment_reference: &'static str,
}

pub const UBL: Syntax = Syntax {
    number: "ID",
    type_code: "*TypeCode",
    date: "IssueDate",
    currency: "DocumentCurrencyCode",
    notes: "Note",
    order: "OrderReference/ID",
    buyer_reference: "BuyerReference",
    preceding: "BillingReference/InvoiceDocumentReference/ID",
    delivered: "Delivery/ActualDeliveryDate",
    parties: ["AccountingSupplierParty/Party", "AccountingCustomerParty/Party", "PayeeParty"],
    party: [
        "PartyLegalEntity/RegistrationName|PartyName/Name",
        "PostalAddress/*StreetName",
        "PostalAddress/PostalZone",
        "PostalAddress/CityName",
        "PostalAddress/Country/IdentificationCode",
        "PartyTaxScheme/CompanyID",
    ],
    lines: "InvoiceLine|CreditNoteLine",
    line: [
        "Item/Name",
        "Item/Description|Note",
        "InvoicedQuantity|CreditedQuantity",
        "Price/PriceAmount",
        "Price/BaseQuantity",
        "Item/ClassifiedTaxCategory/Percent",
        "LineExtensionAmount",
    ],
    adjustments: "AllowanceCharge",
    adjustment: ["ChargeIndicator", "AllowanceChargeReason", "Amount"],
    taxes: "TaxTotal/TaxSubtotal",
    tax: ["TaxCategory/Percent", "TaxableAmount", "TaxAmount", "TaxCategory/TaxExemptionReason"],
    totals: [
        "LegalMonetaryTotal/TaxExclusiveAmount",
        "LegalMonetaryTotal/TaxInclusiveAmount",
        "LegalMonetaryTotal/PrepaidAmount",
        "LegalMonetaryTotal/PayableAmount",
    ],
    due: "DueDate|PaymentMeans/PaymentDueDate",
    terms: "PaymentTerms/Note",
    ibans: "PaymentMeans/PayeeFinancialAccount/ID",
    payment_reference: "PaymentMeans/PaymentID",
};
pub const CII: Syntax = Syntax {
    number: "*ExchangedDocument/ID",
    type_code: "*ExchangedDocument/TypeCode",
    date: "*ExchangedDocument/IssueDateTime/DateTimeString",
    currency: "*Transaction/*Settlement/InvoiceCurrencyCode",
    notes: "*ExchangedDocument/IncludedNote/Content",
    order: "*Transaction/*Agreement/BuyerOrderReferencedDocument/*ID",
    buyer_reference: "*Transaction/*Agreement/BuyerReference",
    preceding: "*Transaction/*Settlement/InvoiceReferencedDocument/IssuerAssignedID",
    delivered: "*Transaction/*Delivery/ActualDelivery*/OccurrenceDateTime/DateTimeString",
    parties: [
        "*Transaction/*Agreement/SellerTradeParty",
        "*Transaction/*Agreement/BuyerTradeParty",
        "*Transaction/*Settlement/PayeeTradeParty",
    ],
    party: [
        "Name",
        "PostalTradeAddress/Line*",
        "PostalTradeAddress/PostcodeCode",
        "PostalTradeAddress/CityName",
        "PostalTradeAddress/CountryID",
        "SpecifiedTaxRegistration/ID",
    ],
    lines: "*Transaction/IncludedSupplyChainTradeLineItem",
    line: [
        "SpecifiedTradeProduct/Name",
        "SpecifiedTradeProduct/Description|AssociatedDocumentLineDocument/IncludedNote/Content",
        "*Delivery/BilledQuantity",
        "*Agreement/NetPriceProductTradePrice/ChargeAmount",
        "*Agreement/NetPriceProductTradePrice/BasisQuantity",
        "*Settlement/ApplicableTradeTax/*ApplicablePercent",
        "*Settlement/*MonetarySummation/LineTotalAmount",
    ],
    adjustments: "*Transaction/*Settlement/Specified*Charge",
    adjustment: ["ChargeIndicator/Indicator", "Reason|Description", "ActualAmount|AppliedAmount"],
    taxes: "*Transaction/*Settlement/ApplicableTradeTax",
    tax: ["*ApplicablePercent", "BasisAmount", "CalculatedAmount", "ExemptionReason"],
    totals: [
        "*Transaction/*Settlement/*MonetarySummation/TaxBasisTotalAmount",
        "*Transaction/*Settlement/*MonetarySummation/GrandTotalAmount",
        "*Transaction/*Settlement/*MonetarySummation/TotalPrepaidAmount",
        "*Transaction/*Settlement/*MonetarySummation/DuePayableAmount",
    ],
    due: "*Transaction/*Settlement/SpecifiedTradePaymentTerms/DueDateDateTime/DateTimeString",
    terms: "*Transaction/*Settlement/SpecifiedTradePaymentTerms/Description",
    ibans: "*Transaction/*Settlement/*PaymentMeans/PayeePartyCreditorFinancialAccount/IBANID",
    payment_reference: "*Transaction/*Settlement/PaymentReference",
};
