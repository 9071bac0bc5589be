//! The built-in DejaVu Sans: measuring text and turning it into pixels.
//!
//! plotters' own text drops each glyph's side bearing, which spaces letters unevenly.

use std::ops::Range;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, point};
use unicode_bidi::Direction;

/// What an SVG asks its viewer for. Verdana is about as wide.
pub(super) const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";
/// The height of a digit, as a share of the font size.
pub(super) const DIGIT_HEIGHT: f64 = 0.73;

static FACES: LazyLock<[FontRef<'static>; 2]> = LazyLock::new(|| {
    [false, true]
        .map(|bold| FontRef::try_from_slice(file(bold)).expect("the built-in font is sound"))
});

pub(super) fn file(bold: bool) -> &'static [u8] {
    // A second face would add a sixth to what a browser must load. It draws only SVG, which names its font.
    if bold && cfg!(not(target_family = "wasm")) {
        dejavu::sans::bold()
    } else {
        dejavu::sans::regular()
    }
}

/// A glyph at its place on a line, in units of the font's size, with y growing downwards.
pub(super) struct Glyph {
    /// Its number in the font. The box that stands for a missing character is 0.
    pub id: u16,
    pub x: f64,
    pub y: f64,
    /// The bytes of the text that it shows.
    pub source: Range<usize>,
}

fn em(bold: bool) -> f64 {
    FACES[usize::from(bold)].units_per_em().map_or(1.0, f64::from)
}

pub(super) fn advance(id: u16, bold: bool) -> f64 {
    f64::from(FACES[usize::from(bold)].h_advance_unscaled(GlyphId(id))) / em(bold)
}

/// A glyph for each character from left to right, and their width.
pub(super) fn set(text: &str, bold: bool) -> (Vec<Glyph>, f64) {
    let face = &FACES[usize::from(bold)];
    let (mut glyphs, mut x) = (Vec::<Glyph>::new(), 0.0);
    for (at, character) in text.char_indices() {
        let id = face.glyph_id(character);
        if let Some(previous) = glyphs.last() {
            x += f64::from(face.kern_unscaled(GlyphId(previous.id), id)) / em(bold);
        }
        glyphs.push(Glyph { id: id.0, x, y: 0.0, source: at..at + character.len_utf8() });
        x += advance(id.0, bold);
    }
    (glyphs, x)
}

/// The room that `text` needs. Letters that join take somewhat less.
pub(super) fn width(text: &str, size: f64, bold: bool) -> f64 {
    set(text, bold).1 * size
}

/// Gives each pixel that the glyphs touch, from the start of their baseline, and how much they cover.
pub(super) fn rasterise(
    glyphs: &[Glyph],
    size: f64,
    bold: bool,
    mut pixel: impl FnMut(i32, i32, f32),
) {
    let face = &FACES[usize::from(bold)];
    let scale = (size / em(bold)) as f32 * face.height_unscaled();
    for glyph in glyphs {
        let place = point((glyph.x * size) as f32, (glyph.y * size) as f32);
        let placed = GlyphId(glyph.id).with_scale_and_position(scale, place);
        if let Some(outline) = face.outline_glyph(placed) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                pixel(corner.x as i32 + x as i32, corner.y as i32 + y as i32, cover.min(1.0));
            });
        }
    }
}

/// Whether its first letter is of a script such as Hebrew or Arabic.
pub(super) fn is_right_to_left(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == Direction::Rtl
}

/// A sentence of ours, which runs from left to right even if it starts with a name that does not.
pub(super) fn sentence(text: &str) -> String {
    if is_right_to_left(text) { format!("\u{200e}{text}") } else { text.into() }
}

/// `text` on one line of at most `limit` characters, with escapes for those that XML forbids or hides.
pub(super) fn printable(text: &str, limit: usize) -> String {
    let mut shown = Vec::new();
    for character in text.chars().take(limit + 1) {
        if character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    if shown.len() > limit {
        shown.truncate(limit - 1);
        shown.push('…');
    }
    shown.into_iter().collect()
}

/// Breaks `text` between words into lines no wider than `room`, if the words allow.
pub(super) fn wrap(text: &str, size: f64, room: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}"), size, false) <= room => {
                line.push(' ');
                line.push_str(word);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// An integer in superscript.
pub(super) fn raised(integer: &str) -> String {
    let raise = |digit: char| digit.to_digit(10).and_then(|d| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(d as usize));
    integer.chars().map(|digit| raise(digit).unwrap_or('⁻')).collect()
}
