//! The letters on a page with their places, as hayro's interpreter draws them.

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, SoftMask, TransformExt, interpret_page,
};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, Point, Rect, Vec2};

const UNITS_PER_EM: f64 = 1000.0;
/// Far more than the smallest print fits on a page.
const MOST_LETTERS: usize = 40_000;
/// A QR code that is drawn from rectangles has at least so many corners.
const CORNERS_OF_A_CODE: usize = 400;
const SMALLEST_CODE_POINTS: f64 = 30.0;

/// Its place is in points from the top left, as seen in the direction in which it is written.
pub struct Letter {
    pub text: String,
    pub x: f64,
    pub y: f64,
    /// None where the font does not say.
    pub width: Option<f64>,
    pub size: f64,
    pub degrees: i32,
    pub is_visible: bool,
}

#[derive(Default)]
pub struct Drawn {
    pub letters: Vec<Letter>,
    pub page: Rect,
    /// Whether a picture covers most of the page.
    pub is_picture: bool,
    has_square_picture: bool,
    corners: usize,
}

impl Drawn {
    pub fn of<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> Self {
        let (width, height) = page.render_dimensions();
        let area = Rect::new(0.0, 0.0, width.into(), height.into());
        let transform = page.initial_transform(true).to_kurbo();
        let mut context =
            Context::new(transform, area, cache, page.xref(), InterpreterSettings::default());
        let mut drawn = Self { page: area, ..Self::default() };
        interpret_page(page, &mut context, &mut drawn);
        drawn
    }

    /// Searching a page for a code takes far longer than reading its text.
    pub fn may_hold_a_code(&self) -> bool {
        self.is_picture || self.has_square_picture || self.corners >= CORNERS_OF_A_CODE
    }
}

impl<'a> Device<'a> for Drawn {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        for glyph in run.glyphs() {
            let transform = props.transform * glyph.transform();
            let origin = transform * Point::ZERO;
            let along = transform * Point::new(UNITS_PER_EM, 0.0) - origin;
            let up = transform * Point::new(0.0, UNITS_PER_EM) - origin;
            let size = along.cross(up).abs() / along.length();
            if !size.is_normal()
                || !self.page.contains(origin)
                || self.letters.len() >= MOST_LETTERS
            {
                continue;
            }
            let text = match glyph.as_unicode() {
                Some(BfString::Char(character)) => character.to_string(),
                Some(BfString::String(text)) => text,
                None => char::REPLACEMENT_CHARACTER.to_string(),
            };
            let advance = match &**glyph {
                Glyph::Outline(outline) => outline.advance_width().filter(|width| *width > 0.0),
                Glyph::Type3(_) => None,
            };
            let degrees = (Vec2::atan2(along).to_degrees() / 5.0).round() as i32 * 5;
            let Point { x, y } = Affine::rotate(-f64::from(degrees).to_radians()) * origin;
            self.letters.push(Letter {
                text,
                x,
                y,
                width: advance.map(|advance| f64::from(advance) / UNITS_PER_EM * along.length()),
                size,
                degrees: degrees.rem_euclid(360),
                is_visible: !matches!(mode, DrawMode::Invisible),
            });
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let area = props.transform.transform_rect_bbox(pixels);
        self.is_picture |= area.area() > self.page.area() / 2.0;
        self.has_square_picture |= area.width() >= SMALLEST_CODE_POINTS
            && (area.width() - area.height()).abs() < area.width() / 4.0;
    }

    fn draw_path(&mut self, path: &BezPath, _: DrawProps<'a>, _: &DrawMode) {
        self.corners += path.elements().len();
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
    }
    fn pop_transparency_group(&mut self) {}
}
