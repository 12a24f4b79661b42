//! The counts and control sums of a payment file. A control sum adds amounts whatever their currency.

use roxmltree::Node;

use model::language::Phrase;
use model::{Result, phrase};

use crate::read::reading::excerpt;
use crate::read::refusals::refusal;
use crate::read::xml::Element;

/// The most that the schema allows in an amount.
const DECIMALS: usize = 5;

pub fn amount<'x, 'i>(transfer: Node<'x, 'i>) -> Option<Node<'x, 'i>> {
    transfer.at("Amt/InstdAmt").or_else(|| transfer.at("Amt/EqvtAmt/Amt"))
}

fn units(decimal: &str) -> Option<i128> {
    let (whole, fraction) = decimal.trim().split_once('.').unwrap_or((decimal.trim(), ""));
    let fraction = fraction.trim_end_matches('0');
    let digits = format!("{whole}{fraction:0<DECIMALS$}");
    (fraction.len() <= DECIMALS && digits.len() <= 30).then(|| digits.parse().ok())?
}

fn sum(transfers: &[Node<'_, '_>]) -> i128 {
    transfers.iter().filter_map(|&it| units(amount(it)?.text()?)).sum()
}

/// With as many decimals as `like` has, or more if it needs them.
pub fn spelled_sum(transfers: &[Node<'_, '_>], like: &str) -> String {
    let digits = format!("{:0>width$}", sum(transfers), width = DECIMALS + 1);
    let (whole, fraction) = digits.split_at(digits.len() - DECIMALS);
    let least = like.trim().split_once('.').map_or(0, |(_, fraction)| fraction.len());
    format!("{whole}.{:0<least$}", fraction.trim_end_matches('0')).trim_end_matches('.').to_owned()
}

/// The header and each batch, with the transfers that its count and sum are about.
pub fn levels<'x, 'i>(message: Node<'x, 'i>) -> Vec<(Node<'x, 'i>, Vec<Node<'x, 'i>>)> {
    let batches: Vec<_> =
        message.each("PmtInf").map(|it| (it, Vec::from_iter(it.each("CdtTrfTxInf")))).collect();
    let header =
        message.at("GrpHdr").map(|it| (it, batches.iter().flat_map(|it| it.1.clone()).collect()));
    header.into_iter().chain(batches).collect()
}

pub fn check(message: Node<'_, '_>) -> Result<()> {
    for (level, transfers) in levels(message) {
        let (count, stated) = (level.text_at("NbOfTxs"), level.text_at("CtrlSum"));
        let Phrase { de, en } = if !count.is_empty() && count.parse() != Ok(transfers.len()) {
            let (count, actual) = (excerpt(count), transfers.len());
            phrase!(
                "Sie nennt {count} Überweisungen, enthält an dieser Stelle aber {actual}",
                "It states {count} transfers, but holds {actual} there"
            )
        } else if !stated.is_empty() && units(stated) != Some(sum(&transfers)) {
            let (stated, actual) = (excerpt(stated), spelled_sum(&transfers, "0.00"));
            phrase!(
                "Ihre Kontrollsumme ist {stated}, die Überweisungen ergeben aber {actual}",
                "Its control sum is {stated}, but its transfers come to {actual}"
            )
        } else {
            continue;
        };
        return Err(refusal(phrase!(
            "Die Zahlungsdatei stimmt in sich nicht: {de}. Sie ist beschädigt oder wurde verändert. Bitte reichen Sie sie nicht ein, und erstellen Sie sie neu.",
            "The payment file does not add up: {en}. It is damaged or has been altered. Please do not submit it, and make it again.",
        )));
    }
    Ok(())
}
