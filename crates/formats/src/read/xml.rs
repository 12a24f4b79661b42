//! Parses a file of ISO 20022 and finds its elements. Namespaces are ignored, since each version and some
//! countries have their own.

use quick_xml::Reader;
use quick_xml::events::Event;
use roxmltree::{Document, Node};

use model::language::Phrase;
use model::{Result, limits, phrase};

use crate::read::markup::element_names;
use crate::read::refusals::refusal;

/// An envelope with its header may come before the message.
const EVENTS_BEFORE_THE_MESSAGE: usize = 1000;

/// Whether one of these elements is among the first.
pub fn begins_with_any(text: &str, names: &[&str]) -> bool {
    element_names(text, EVENTS_BEFORE_THE_MESSAGE).any(|name| names.contains(&name.as_str()))
}

/// `damaged` words the refusal, given its cause.
pub fn parse(text: &str, damaged: fn(&str) -> Phrase) -> Result<(Document<'_>, Lines<'_>)> {
    let malformed = |cause: &dyn std::fmt::Display| refusal(damaged(&cause.to_string()));
    // The tree is built by recursion, so its depth is checked first.
    let (mut reader, mut depth) = (Reader::from_str(text), 0_usize);
    loop {
        match reader.read_event().map_err(|cause| malformed(&cause))? {
            Event::Start(_) if depth >= limits::REQUEST_DEPTH => {
                return Err(malformed(&"nested too deeply"));
            }
            Event::Start(_) => depth += 1,
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::DocType(_) => {
                return Err(refusal(phrase!(
                    "XML mit DOCTYPE oder eigenen Entitäten wird nicht gelesen.",
                    "XML with a DOCTYPE or entities of its own is not read."
                )));
            }
            Event::Eof => break,
            _ => {}
        }
    }
    let xml = text.trim_start();
    let document = Document::parse(xml).map_err(|cause| malformed(&cause))?;
    let line = 1 + breaks(&text[..text.len() - xml.len()]);
    Ok((document, Lines { xml, offset: 0, line }))
}

fn breaks(text: &str) -> u32 {
    text.bytes().filter(|&byte| byte == b'\n').count() as u32
}

/// Counts on from the last element asked for, where the library would begin at the top each time.
pub struct Lines<'x> {
    xml: &'x str,
    offset: usize,
    line: u32,
}

impl Lines<'_> {
    pub fn of(&mut self, node: Node<'_, '_>) -> u32 {
        let offset = node.range().start;
        if offset >= self.offset {
            self.line += breaks(&self.xml[self.offset..offset]);
        } else {
            self.line -= breaks(&self.xml[offset..self.offset]);
        }
        self.offset = offset;
        self.line
    }
}

/// A path is the names of elements with `/` between them.
pub trait Element<'x>: Copy {
    fn each(self, name: &str) -> impl Iterator<Item = Self>;

    /// Empty if there is no such element.
    fn text_at(self, path: &str) -> &'x str;

    fn at(self, path: &str) -> Option<Self> {
        path.split('/').try_fold(self, |node, name| node.each(name).next())
    }

    fn first_of(self, paths: &[&str]) -> &'x str {
        paths.iter().map(|path| self.text_at(path)).find(|text| !text.is_empty()).unwrap_or("")
    }
}

impl<'x> Element<'x> for Node<'x, '_> {
    fn each(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag_name().name() == name)
    }

    fn text_at(self, path: &str) -> &'x str {
        self.at(path).and_then(|node| node.text()).map_or("", str::trim)
    }
}
