//! Flowing text on A4 pages, as a PDF with its font embedded.

use krilla::geom::{PathBuilder, Point, Rect};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla::paint::Fill;
use krilla::text::{Font, TextDirection};
use rustybuzz::Face;

use model::language::Language;
use model::{Error, Result, values};

/// In points.
const PAGE: (f32, f32) = (595.3, 841.9);
const MARGIN: f32 = 54.0;
const LABEL_WIDTH: f32 = 125.0;
const FIGURE_WIDTH: f32 = 100.0;
const LEADING: f32 = 1.4;

#[derive(Clone, Copy)]
pub struct Style {
    size: f32,
    is_bold: bool,
    /// From 0 for black.
    grey: u8,
}

pub const TITLE: Style = Style { size: 18.0, is_bold: true, grey: 0 };
pub const HEADING: Style = Style { size: 12.0, is_bold: true, grey: 0 };
pub const SUBHEADING: Style = Style { size: 9.5, is_bold: true, grey: 0 };
pub const BODY: Style = Style { size: 9.5, is_bold: false, grey: 0 };
pub const QUIET: Style = Style { size: 9.5, is_bold: false, grey: 85 };
pub const LETTER: Style = Style { size: 10.5, is_bold: false, grey: 0 };
pub const LETTER_SUBJECT: Style = Style { is_bold: true, ..LETTER };
pub const SMALL: Style = Style { size: 6.2, is_bold: false, grey: 0 };

enum Mark {
    Text(f32, String, Style),
    Rule,
}

pub struct PdfWriter {
    faces: [Face<'static>; 2],
    /// Each mark with its distance from the top.
    pages: Vec<Vec<(f32, Mark)>>,
    top: f32,
}

fn fonts() -> [&'static [u8]; 2] {
    [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()]
}

fn both<T>([regular, bold]: [Option<T>; 2]) -> Result<[T; 2]> {
    regular.zip(bold).map(<[T; 2]>::from).ok_or_else(|| Error::internal("a font is unreadable"))
}

impl PdfWriter {
    pub fn new() -> Result<Self> {
        Ok(Self {
            faces: both(fonts().map(|font| Face::from_slice(font, 0)))?,
            pages: vec![Vec::new()],
            top: MARGIN,
        })
    }

    fn width_of(&self, text: &str, style: Style) -> f32 {
        let face = &self.faces[usize::from(style.is_bold)];
        let advances = text.chars().filter_map(|it| face.glyph_hor_advance(face.glyph_index(it)?));
        advances.map(f32::from).sum::<f32>() * style.size / face.units_per_em() as f32
    }

    /// A character that the font lacks, or that would hide or reorder others, is spelled as its code.
    fn lines(&self, text: &str, style: Style, width: f32) -> Vec<String> {
        let face = &self.faces[usize::from(style.is_bold)];
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let shown = |it: char| {
                if face.glyph_index(it).is_some() {
                    it.to_string()
                } else {
                    format!("‹U+{:04X}›", u32::from(it))
                }
            };
            let mut line = String::new();
            for character in values::printable(&paragraph.replace('\t', " "))
                .chars()
                .map(shown)
                .collect::<String>()
                .chars()
            {
                line.push(character);
                if character != ' ' && self.width_of(&line, style) > width {
                    let rest = line.split_off(
                        line.rfind(' ')
                            .map_or(line.len() - character.len_utf8(), |space| space + 1),
                    );
                    lines.push(std::mem::replace(&mut line, rest));
                }
            }
            lines.push(line);
        }
        lines
    }

    /// Begins a new page unless so much more fits on this one.
    pub fn make_room(&mut self, height: f32) {
        if self.top + height > PAGE.1 - MARGIN {
            self.pages.push(Vec::new());
            self.top = MARGIN;
        }
    }

    pub fn skip_to(&mut self, top: f32) {
        self.top = self.top.max(top);
    }

    fn put(&mut self, mark: Mark) {
        let top = self.top;
        self.pages
            .last_mut()
            .into_iter()
            .zip([mark])
            .for_each(|(page, mark)| page.push((top, mark)));
    }

    /// Columns side by side, each with its indent and width.
    fn flow(&mut self, columns: &[(f32, f32, &str, Style)]) {
        let columns: Vec<_> = columns
            .iter()
            .map(|&(left, width, text, style)| (left, self.lines(text, style, width), style))
            .collect();
        let (count, height) =
            (columns.iter().map(|it| it.1.len()).max().unwrap_or(0), columns[0].2.size * LEADING);
        self.make_room(height * count.min(4) as f32);
        for index in 0..count {
            self.make_room(height);
            self.top += height;
            for (left, lines, style) in &columns {
                lines
                    .get(index)
                    .into_iter()
                    .for_each(|line| self.put(Mark::Text(MARGIN + left, line.clone(), *style)));
            }
        }
        self.top += 2.0;
    }

    pub fn paragraph(&mut self, text: &str, style: Style) {
        if style.is_bold {
            // A heading stays with what follows it.
            self.top += style.size;
            self.make_room(70.0);
        }
        self.flow(&[(0.0, PAGE.0 - 2.0 * MARGIN, text, style)]);
        if style.size == HEADING.size {
            self.top += 3.0;
            self.put(Mark::Rule);
            self.top += 2.0;
        }
    }

    /// A label with figures beside it, which end at the right of their columns.
    pub fn figures(&mut self, label: &str, figures: &[String]) {
        let label_width = PAGE.0 - 2.0 * MARGIN - FIGURE_WIDTH * figures.len() as f32;
        let mut columns = vec![(0.0, label_width, label, BODY)];
        for (place, figure) in (1..).zip(figures) {
            let width = figure.lines().map(|line| self.width_of(line, BODY)).fold(0.0, f32::max);
            columns.push((
                label_width + FIGURE_WIDTH * place as f32 - width,
                width + 1.0,
                figure,
                BODY,
            ));
        }
        self.top += 3.0;
        self.flow(&columns);
    }

    /// Left out if the value is empty.
    pub fn row(&mut self, label: &str, value: &str) {
        if !value.is_empty() {
            self.flow(&[
                (0.0, LABEL_WIDTH - 8.0, label, QUIET),
                (LABEL_WIDTH, PAGE.0 - 2.0 * MARGIN - LABEL_WIDTH, value, BODY),
            ]);
        }
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub fn finish(self, title: &str, language: Language) -> Result<Vec<u8>> {
        let (mut document, count) = (krilla::Document::new(), self.pages.len());
        let fonts = both(fonts().map(|font| Font::new(font.into(), 0)))?;
        document.set_metadata(
            Metadata::new()
                .title(title.to_owned())
                .language(language.pick("de", "en").to_owned())
                .creator("Klärliste".to_owned()),
        );
        let ink = |grey| {
            Some(Fill {
                paint: krilla::color::rgb::Color::new(grey, grey, grey).into(),
                ..Fill::default()
            })
        };
        for (number, marks) in (1..).zip(self.pages) {
            let mut page =
                document.start_page_with(PageSettings::from_wh(PAGE.0, PAGE.1).unwrap_or_default());
            let mut surface = page.surface();
            let foot = format!(
                "{title} · {} {number} {} {count}",
                language.pick("Seite", "Page"),
                language.pick("von", "of")
            );
            for (top, mark) in
                marks.into_iter().chain([(PAGE.1 - MARGIN / 2.0, Mark::Text(MARGIN, foot, SMALL))])
            {
                surface.set_fill(ink(if let Mark::Text(.., style) = &mark {
                    style.grey
                } else {
                    150
                }));
                if let Mark::Text(left, text, Style { size, is_bold, .. }) = mark {
                    surface.draw_text(
                        Point::from_xy(left, top),
                        fonts[usize::from(is_bold)].clone(),
                        size,
                        &text,
                        false,
                        TextDirection::LeftToRight,
                    );
                } else {
                    let mut rule = PathBuilder::new();
                    Rect::from_xywh(MARGIN, top, PAGE.0 - 2.0 * MARGIN, 0.5)
                        .into_iter()
                        .for_each(|it| rule.push_rect(it));
                    rule.finish().iter().for_each(|path| surface.draw_path(path));
                }
            }
        }
        document.finish().map_err(|error| Error::internal(format!("{error:?}")))
    }
}
