//! A look at the beginning of an XML or HTML text, which need not be well formed.

use quick_xml::Reader;
use quick_xml::events::Event;

/// The local names of the elements, as far as so many tags, texts and comments go.
pub fn element_names(text: &str, most: usize) -> impl Iterator<Item = String> {
    let mut reader = Reader::from_str(text);
    let events =
        std::iter::from_fn(move || reader.read_event().ok().filter(|it| *it != Event::Eof));
    events.take(most).filter_map(|event| match event {
        Event::Start(tag) | Event::Empty(tag) => Some(tag.local_name().to_string()),
        _ => None,
    })
}
