//! Canvases as the pages of a PDF file, with the glyphs that they use embedded.

use std::collections::BTreeMap;
use std::io::{self, Write};

use flate2::write::ZlibEncoder;
use pdf_writer::types::{CidFontType, FontFlags, LineJoinStyle, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use crate::plot::canvas::{Canvas, Lettering, Point, Shape};
use crate::plot::palette::Ink;
use crate::plot::{font, shaping};
use crate::{Meter, Result};

const FONTS: [Name; 2] = [Name(b"Regular"), Name(b"Bold")];
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// A quarter circle is nearly the Bézier curve with handles of this length.
const HANDLE: f64 = 0.552_284_75;

/// The glyphs that are used of one face, with the characters and the width of each.
#[derive(Default)]
struct Face {
    numbers: GlyphRemapper,
    glyphs: BTreeMap<u16, (String, f32)>,
}

pub struct Document {
    file: Pdf,
    next: Ref,
    /// Each page's contents and size.
    pages: Vec<(Ref, Point)>,
    faces: [Face; 2],
    /// The opacities in use, in hundredths, with their names.
    opacities: BTreeMap<u8, String>,
}

impl Document {
    pub fn new() -> Self {
        let (pages, faces, opacities) = Default::default();
        Self { file: Pdf::new(), next: Ref::new(1), pages, faces, opacities }
    }

    /// Adds a page at an `index` from 0. It shows so much of a canvas, from its upper left `corner`.
    pub fn insert(
        &mut self,
        index: usize,
        canvas: &Canvas,
        corner: Point,
        size: Point,
        meter: &Meter,
    ) -> Result<()> {
        let mut page = Content::new();
        page.transform([1.0, 0.0, 0.0, -1.0, -corner.x as f32, (corner.y + size.y) as f32]);
        page.set_line_join(LineJoinStyle::RoundJoin);
        for shape in &canvas.shapes {
            meter.check()?;
            self.draw(&mut page, shape);
        }
        let contents = self.stream(&page.finish())?;
        self.pages.insert(index, (contents, size));
        Ok(())
    }

    fn stream(&mut self, bytes: &[u8]) -> Result<Ref> {
        let (mut packed, id) = (ZlibEncoder::new(Vec::new(), Default::default()), self.next.bump());
        packed.write_all(bytes)?;
        self.file.stream(id, &packed.finish()?).filter(Filter::FlateDecode);
        Ok(id)
    }

    fn ink(&mut self, page: &mut Content, colour: Ink) {
        let [red, green, blue] = colour.rgb.map(|part| f32::from(part) / 255.0);
        let opacity = (100.0 * colour.opacity).round() as u8;
        let name = self.opacities.entry(opacity).or_insert_with(|| format!("Opacity{opacity}"));
        page.set_parameters(Name(name.as_bytes()))
            .set_fill_rgb(red, green, blue)
            .set_stroke_rgb(red, green, blue);
    }

    fn draw(&mut self, page: &mut Content, shape: &Shape) {
        let short = |point: Point| point.cast::<f32>();
        match shape {
            Shape::Rectangle { low, high, colour } => {
                self.ink(page, *colour);
                let (low, size) = (short(*low), short(high - low));
                page.rect(low.x, low.y, size.x, size.y).fill_nonzero();
            }
            Shape::Disc { centre, radius, colour } => {
                self.ink(page, *colour);
                let mut from = Point::new(*radius, 0.0);
                page.move_to(short(centre + from).x, centre.y as f32);
                for _ in 0..4 {
                    let to = Point::new(-from.y, from.x);
                    let [a, b, c] = [from + to * HANDLE, to + from * HANDLE, to]
                        .map(|step| short(centre + step));
                    page.cubic_to(a.x, a.y, b.x, b.y, c.x, c.y);
                    from = to;
                }
                page.fill_nonzero();
            }
            Shape::Polygon { points, colour } => {
                self.ink(page, *colour);
                follow(page, points).fill_nonzero();
            }
            Shape::Line { points, width, colour } => {
                self.ink(page, *colour);
                follow(page.set_line_width(*width as f32), points).stroke();
            }
            Shape::Text { anchor, text, style } => self.write(page, *anchor, text, *style),
        }
    }

    fn write(&mut self, page: &mut Content, anchor: Point, text: &str, style: Lettering) {
        self.ink(page, style.colour);
        let (glyphs, width) = shaping::shape(text, style.bold);
        let start = anchor + style.step(-style.lead(width), font::DIGIT_HEIGHT / 2.0) * style.size;
        let (along, up) = (style.step(1.0, 0.0), style.step(0.0, -1.0));
        page.begin_text().set_font(FONTS[usize::from(style.bold)], style.size as f32);
        let face = &mut self.faces[usize::from(style.bold)];
        let follows = |left: &font::Glyph, right: &font::Glyph| {
            let gap = right.x - left.x - font::advance(left.id, style.bold);
            gap.abs() < 1e-6 && left.y == right.y
        };
        for stretch in glyphs.chunk_by(follows) {
            let place = start + style.step(stretch[0].x, stretch[0].y) * style.size;
            let matrix = [along.x, along.y, up.x, up.y, place.x, place.y];
            let mut codes = Vec::new();
            for glyph in stretch {
                let code = face.numbers.remap(glyph.id);
                let width = 1000.0 * font::advance(glyph.id, style.bold) as f32;
                face.glyphs
                    .entry(code)
                    .or_insert_with(|| (text[glyph.source.clone()].into(), width));
                codes.extend(code.to_be_bytes());
            }
            page.set_text_matrix(matrix.map(|entry| entry as f32)).show(Str(&codes));
        }
        page.end_text();
    }

    fn embed(&mut self, bold: bool) -> Result<Ref> {
        let Face { numbers, glyphs } = std::mem::take(&mut self.faces[usize::from(bold)]);
        let subset = subsetter::subset(font::file(bold), 0, &numbers)
            .map_err(|error| io::Error::other(error.to_string()))?;
        let (outlines, [font, numbered, metrics, meanings]) =
            (self.stream(&subset)?, [(); 4].map(|()| self.next.bump()));
        let name = Name(if bold { b"CHROMB+DejaVuSans-Bold" } else { b"CHROMA+DejaVuSans" });
        let mut whole = self.file.type0_font(font);
        whole
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(numbered)
            .to_unicode(meanings);
        whole.finish();

        let mut part = self.file.cid_font(numbered);
        part.subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(metrics);
        let mut widths = part.cid_to_gid_map_predefined(Name(b"Identity")).widths();
        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (code, (characters, width)) in glyphs {
            widths.consecutive(code, [width]);
            map.pair_with_multiple(code, characters.chars());
        }
        widths.finish();
        part.finish();
        self.file.cmap(meanings, &map.finish());

        let mut described = self.file.font_descriptor(metrics);
        described
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(-1070.0, -463.0, 1975.0, 1233.0));
        described
            .italic_angle(0.0)
            .ascent(928.0)
            .descent(-236.0)
            .cap_height(729.0)
            .stem_v(90.0)
            .font_file2(outlines);
        Ok(font)
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        let mut fonts = Vec::new();
        for bold in [false, true] {
            if !self.faces[usize::from(bold)].glyphs.is_empty() {
                fonts.push((FONTS[usize::from(bold)], self.embed(bold)?));
            }
        }
        let [catalogue, tree] = [(); 2].map(|()| self.next.bump());
        let ids = Vec::from_iter(self.pages.iter().map(|_| self.next.bump()));
        for (&id, (contents, size)) in ids.iter().zip(&self.pages) {
            let mut page = self.file.page(id);
            page.parent(tree).contents(*contents).media_box(Rect::new(
                0.0,
                0.0,
                size.x as f32,
                size.y as f32,
            ));
            let mut resources = page.resources();
            resources.fonts().pairs(fonts.iter().copied());
            let mut states = resources.ext_g_states();
            for (&opacity, name) in &self.opacities {
                let share = f32::from(opacity) / 100.0;
                let mut state = states
                    .insert(Name(name.as_bytes()))
                    .start::<pdf_writer::writers::ExtGraphicsState>();
                state.stroking_alpha(share).non_stroking_alpha(share);
            }
        }
        self.file.pages(tree).count(ids.len() as i32).kids(ids);
        self.file.catalog(catalogue).pages(tree);
        Ok(self.file.finish())
    }
}

fn follow<'a>(page: &'a mut Content, points: &[Point]) -> &'a mut Content {
    for (at, point) in points.iter().enumerate() {
        let step = if at == 0 { Content::move_to } else { Content::line_to };
        step(page, point.x as f32, point.y as f32);
    }
    page
}
