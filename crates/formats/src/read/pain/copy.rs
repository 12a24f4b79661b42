//! A payment file without some of its transfers. Only their text goes, and only counts and sums change.

use std::collections::HashSet;
use std::ops::Range;

use roxmltree::Node;

use model::Result;

use super::totals;
use crate::read::xml::Element;

/// With the indentation before it.
fn whole(node: Node<'_, '_>) -> Range<usize> {
    let blank = node
        .prev_sibling()
        .filter(|it| it.is_text() && it.text().is_some_and(|it| it.trim().is_empty()));
    blank.unwrap_or(node).range().start..node.range().end
}

/// `positions` count from 1, and leave at least one transfer.
pub fn without(text: &str, positions: &[u32]) -> Result<String> {
    let (document, _) = super::parse(text)?;
    let message = super::message(&document)?;
    let (positions, all) = (
        HashSet::<_>::from_iter(positions),
        message.each("PmtInf").flat_map(|it| it.each("CdtTrfTxInf")),
    );
    let dropped: HashSet<_> = (1..)
        .zip(all)
        .filter(|(position, _)| positions.contains(position))
        .map(|(_, it)| it.id())
        .collect();
    let mut edits = Vec::new();
    for (level, transfers) in totals::levels(message) {
        let (gone, kept): (Vec<_>, Vec<_>) =
            transfers.into_iter().partition(|it| dropped.contains(&it.id()));
        if gone.is_empty() {
            continue;
        } else if kept.is_empty() {
            edits.push((whole(level), String::new()));
            continue;
        }
        edits.extend(
            gone.into_iter()
                .filter(|it| it.parent() == Some(level))
                .map(|it| (whole(it), String::new())),
        );
        let sum = totals::spelled_sum(&kept, level.text_at("CtrlSum"));
        for (name, value) in [("NbOfTxs", kept.len().to_string()), ("CtrlSum", sum)] {
            let written = level.at(name).and_then(|it| it.children().find(Node::is_text));
            edits.extend(written.map(|it| (it.range(), value)));
        }
    }
    edits.sort_by_key(|(range, _)| range.start);
    let xml = document.input_text();
    let (mut copy, mut done) = (text[..text.len() - xml.len()].to_owned(), 0);
    for (range, value) in edits {
        copy.extend([&xml[done..range.start], &value]);
        done = range.end;
    }
    Ok(copy + &xml[done..])
}
