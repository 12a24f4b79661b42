//! Splits MT940 into its fields, each of which may run over several lines.

const TAGS: [&str; 18] = [
    "13D", "20", "21", "25", "28", "28C", "34F", "60F", "60M", "61", "62F", "62M", "64", "65",
    "86", "90C", "90D", "NS",
];

pub struct Field<'t> {
    pub tag: &'t str,
    pub line: u32,
    /// At least one. The first is without the tag.
    pub lines: Vec<&'t str>,
}

/// The lines with their numbers. Home banking programs write `@@` for the end of a line.
pub fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.flat_map(|line| line.split("@@")))
}

/// The tag that a line begins with, and the rest.
pub fn tag_of(line: &str) -> Option<(&str, &str)> {
    // The first field may follow SWIFT's envelope, or the end of the statement before it.
    let line = line.rsplit_once("{4:").map_or(line, |(_, rest)| rest);
    let line = line.trim_start_matches(|it: char| it.is_control() || "- \u{feff}".contains(it));
    let (tag, rest) = line.strip_prefix(':')?.split_once(':')?;
    let tag = match tag {
        "25P" => "25",
        "60" => "60F",
        "62" => "62F",
        tag => tag,
    };
    TAGS.contains(&tag).then_some((tag, rest))
}

pub fn split(text: &str) -> Vec<Field<'_>> {
    let mut lines = lines(text).filter(|(_, line)| !line.is_empty()).peekable();
    let (mut fields, mut is_open, mut is_among_movements) = (Vec::<Field<'_>>::new(), false, false);
    while let Some((number, line)) = lines.next() {
        // A time of day that is wrapped can look like a tag, as in `:20:15`.
        let next_tag = lines.peek().and_then(|(_, next)| tag_of(next)).map(|(tag, _)| tag);
        let is_wrapped = |tag: &str| {
            is_among_movements && tag < "60" && next_tag.is_none_or(|next| next >= "61")
        };
        match (tag_of(line).filter(|(tag, _)| !is_wrapped(tag)), fields.last_mut()) {
            // A bank's own additions say nothing that the standard defines.
            (Some(("NS", _)), _) => is_open = false,
            (Some((tag, rest)), _) => {
                is_among_movements = tag == "61" || is_among_movements && tag == "86";
                fields.push(Field { tag, line: number, lines: vec![rest] });
                is_open = true;
            }
            _ if line.starts_with("-}") => is_open = false,
            (None, Some(field)) if is_open => field.lines.push(line),
            (None, _) => {}
        }
    }
    fields
}
