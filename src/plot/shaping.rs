//! Text as glyphs, with Hebrew and Arabic from right to left and joined.
//!
//! PNG and PDF need this. The viewer of an SVG does it for itself, so the page does not load the shaper.

use std::ops::Range;
use std::sync::LazyLock;

use rustybuzz::{BufferClusterLevel, Direction, Face, UnicodeBuffer};
use unicode_bidi::ParagraphBidiInfo;

use super::font::{self, Glyph};

static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    [false, true]
        .map(|bold| Face::from_slice(font::file(bold), 0).expect("the built-in font is sound"))
});

/// The glyphs of a line from left to right, and its width, in units of the font's size.
pub(super) fn shape(text: &str, bold: bool) -> (Vec<Glyph>, f64) {
    // Nearly all text is digits, for which the shaper would take longer than the drawing.
    if text.is_ascii() {
        return font::set(text, bold);
    }
    let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    let (mut glyphs, mut width) = (Vec::new(), 0.0);
    for run in runs {
        let is_backwards = levels[run.start].is_rtl();
        width = add_run(&mut glyphs, width, text, run, is_backwards, bold);
    }
    (glyphs, width)
}

/// Adds the glyphs of a stretch of `text` that has one direction, and gives the new `pen`.
fn add_run(
    glyphs: &mut Vec<Glyph>,
    mut pen: f64,
    text: &str,
    run: Range<usize>,
    is_backwards: bool,
    bold: bool,
) -> f64 {
    let (face, mut buffer) = (&FACES[usize::from(bold)], UnicodeBuffer::new());
    let (offset, text) = (run.start, &text[run]);
    // The shaper takes one script at a time, and Arabic is the one that it must know of.
    let is_arabic = |c| unicode_bidi::bidi_class(c) == unicode_bidi::BidiClass::AL;
    if text.contains(is_arabic) {
        buffer.set_script(rustybuzz::script::ARABIC);
    }
    buffer.push_str(text);
    // A vowel sign stands for itself alone, so that text copied from a PDF has each letter once.
    buffer.set_cluster_level(BufferClusterLevel::MonotoneCharacters);
    buffer.set_direction(if is_backwards {
        Direction::RightToLeft
    } else {
        Direction::LeftToRight
    });
    let shaped = rustybuzz::shape(face, &[], buffer);
    let scaled = |units: i32| f64::from(units) / f64::from(face.units_per_em());
    let starts = Vec::from_iter(shaped.glyph_infos().iter().map(|info| info.cluster as usize));
    for (info, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
        let start = info.cluster as usize;
        let end = starts.iter().copied().filter(|&other| other > start).min();
        glyphs.push(Glyph {
            id: info.glyph_id as u16,
            x: pen + scaled(place.x_offset),
            y: -scaled(place.y_offset),
            source: offset + start..offset + end.unwrap_or(text.len()),
        });
        pen += scaled(place.x_advance);
    }
    pen
}
