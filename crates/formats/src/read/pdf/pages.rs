//! Opens a PDF with hayro, and gives its pages as text or as pictures. hayro runs no script and
//! follows no link.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use hayro::hayro_interpret::{InterpreterCache, InterpreterSettings};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::Pixmap;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};

use model::{Code, Error, Result, phrase};

use super::form::PageImage;
use super::glyphs::Drawn;
use super::layout::Sheet;
use crate::read::invoice;
use crate::read::refusals::refusal;

/// Of a longer PDF, so many pages are read from its start and as many from its end.
const PAGES_FROM_EACH_END: usize = 20;
const PAGES_SEARCHED_FOR_CODES: usize = 3;
/// The longer side of a page's picture: 150 dots per inch on A4.
const PICTURE_PIXELS: f32 = 1754.0;
/// A code of 15 mm needs this many, about 215 dots per inch, to be found.
const SEARCHED_PIXELS: f32 = 2526.0;

pub struct Pages(Pdf);

impl Pages {
    pub fn open(bytes: &[u8]) -> Result<Self> {
        invoice::check_size(bytes.len())?;
        match Pdf::new(bytes.to_vec()) {
            Ok(pdf) if !pdf.pages().is_empty() => Ok(Self(pdf)),
            Err(LoadPdfError::Decryption(_)) => Err(refusal(phrase!(
                "Die PDF-Datei ist mit einem Passwort geschützt. Bitte speichern Sie sie ohne Passwort.",
                "The PDF is protected by a password. Please save it without one."
            ))),
            _ => Err(refusal(phrase!(
                "Die PDF-Datei ist beschädigt: Sie enthält weder eine lesbare Seite noch eine E-Rechnung.",
                "The PDF is damaged: it has no readable page and no e-invoice."
            ))),
        }
    }

    /// The text, and the places of the pages on which a QR code may be.
    pub fn sheet(&self) -> (Sheet, Vec<usize>) {
        let (cache, count) = (InterpreterCache::new(), self.0.pages().len());
        let (mut sheet, mut with_codes) = (Sheet::default(), Vec::new());
        for (index, page) in self.0.pages().iter().enumerate() {
            if index < PAGES_FROM_EACH_END || index + PAGES_FROM_EACH_END >= count {
                let drawn = Drawn::of(page, &cache);
                with_codes.extend(drawn.may_hold_a_code().then_some(index));
                sheet.add_page(&drawn);
            }
        }
        // A payment slip is on the first pages or on the last.
        if with_codes.len() > PAGES_SEARCHED_FOR_CODES {
            with_codes.drain(PAGES_SEARCHED_FOR_CODES - 1..with_codes.len() - 1);
        }
        (sheet, with_codes)
    }

    pub fn text(&self) -> String {
        let cache = InterpreterCache::new();
        self.0.pages().iter().map(|page| text_of(page, &cache)).collect::<Vec<_>>().join("\n")
    }

    /// What the QR codes on a page say.
    pub fn codes(&self, index: usize) -> Vec<Vec<u8>> {
        let Some(page) = self.0.pages().get(index) else { return Vec::new() };
        let picture = draw(page, SEARCHED_PIXELS);
        let (width, height) = (usize::from(picture.width()), usize::from(picture.height()));
        let pixels = picture.data();
        let is_dark = |x: usize, y: usize| pixels[y * width + x].g < 128;
        let mut image = rqrr::PreparedImage::prepare_from_bitmap(width, height, is_dark);
        let grids = image.detect_grids();
        let decoded = grids.iter().filter_map(|grid| {
            let mut bytes = Vec::new();
            grid.decode_to(&mut bytes).ok().map(|_| bytes)
        });
        decoded.collect()
    }

    /// `number` counts from 1.
    pub fn image(&self, number: u32) -> Result<PageImage> {
        let pages = self.0.pages().len() as u32;
        let page = number.checked_sub(1).and_then(|index| self.0.pages().get(index as usize));
        let page = page.ok_or_else(|| {
            let message = phrase!(
                "Das Dokument hat keine Seite {number}. Es endet mit Seite {pages}.",
                "The document has no page {number}. It ends with page {pages}."
            );
            Error::new(Code::NotFound, message)
        })?;
        let png = STANDARD.encode(draw(page, PICTURE_PIXELS).into_png().map_err(Error::internal)?);
        Ok(PageImage { number, pages, png, text: text_of(page, &InterpreterCache::new()) })
    }
}

fn text_of<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> String {
    let mut sheet = Sheet::default();
    sheet.add_page(&Drawn::of(page, cache));
    sheet.text()
}

/// The picture's size does not depend on the size that the page claims.
fn draw<'a>(page: &'a Page<'a>, longer_side: f32) -> Pixmap {
    let (width, height) = page.render_dimensions();
    let scale = longer_side / width.max(height);
    let (x_scale, y_scale) = (scale.max(2.0 / width), scale.max(2.0 / height));
    hayro::render(
        page,
        &RenderCache::new(),
        &InterpreterSettings::default(),
        &RenderSettings::default(),
        &PixmapSettings { x_scale, y_scale, bg_color: WHITE },
    )
}
