//! The built-in DejaVu Sans: measuring text and turning it into pixels.
//!
//! plotters' own text drops each glyph's side bearing, which spaces letters unevenly.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};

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

pub(super) fn glyph(character: char, bold: bool) -> u16 {
    FACES[usize::from(bold)].glyph_id(character).0
}

/// Sets `text` on a baseline from the origin, and gives its width.
fn set(text: &str, size: f64, bold: bool, mut each: impl FnMut(Glyph)) -> f64 {
    let face = &FACES[usize::from(bold)];
    let line_per_em = face.height_unscaled() / face.units_per_em().unwrap_or(1.0);
    let face = face.as_scaled(size as f32 * line_per_em);
    let (mut x, mut previous) = (0.0, None);
    for id in text.chars().map(|character| face.glyph_id(character)) {
        x += previous.replace(id).map_or(0.0, |previous| face.kern(previous, id));
        each(id.with_scale_and_position(face.scale(), point(x, 0.0)));
        x += face.h_advance(id);
    }
    x.into()
}

pub(super) fn width(text: &str, size: f64, bold: bool) -> f64 {
    set(text, size, bold, drop)
}

/// Gives each pixel that `text` touches, from the start of its baseline, and how much it covers.
pub(super) fn rasterise(text: &str, size: f64, bold: bool, mut pixel: impl FnMut(i32, i32, f32)) {
    set(text, size, bold, |glyph| {
        if let Some(outline) = FACES[usize::from(bold)].outline_glyph(glyph) {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, cover| {
                pixel(corner.x as i32 + x as i32, corner.y as i32 + y as i32, cover.min(1.0));
            });
        }
    });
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
