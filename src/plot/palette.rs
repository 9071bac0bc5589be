//! Colours that readers with colour blindness can tell apart.

use plotters::style::{Color, HSLColor, RGBColor};

pub(super) const INK: RGBColor = RGBColor(26, 26, 26);
pub(super) const GREY: RGBColor = RGBColor(105, 105, 105);
pub(super) const FAINT: RGBColor = RGBColor(228, 228, 228);
pub(super) const PAPER: RGBColor = RGBColor(255, 255, 255);
pub(super) const ALARM: RGBColor = RGBColor(200, 0, 20);
pub(super) const BLUE: RGBColor = RGBColor(0, 114, 178);
pub(super) const SKY: RGBColor = RGBColor(150, 208, 242);
pub(super) const YELLOW: RGBColor = RGBColor(240, 228, 66);

/// The seven hues of Okabe and Ito, then five from Paul Tol's schemes.
const SAFE: [u32; 12] = [
    0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0xF0E442, 0x332288, 0x999933,
    0x882255, 0xBBBBBB, 0x663300,
];

/// The colour of the series at `index`, from 0. Past the safe ones, hues turn by the golden angle
/// and lightness alternates, so that near numbers never look alike.
pub(super) fn series(index: usize) -> RGBColor {
    let (red, green, blue) = match SAFE.get(index) {
        Some(&hex) => ((hex >> 16) as u8, (hex >> 8) as u8, hex as u8),
        None => {
            HSLColor((index as f64 * 0.381_966).fract(), 0.65, [0.72, 0.33, 0.52][index % 3]).rgb()
        }
    };
    RGBColor(red, green, blue)
}

/// The look of a colour or digit counted from 1, where 0 is none.
pub(super) fn numbered(number: u32) -> RGBColor {
    number.checked_sub(1).map_or(PAPER, |index| series(index as usize))
}

/// A colour from orange at 0, through green and blue, to indigo at 1. It darkens all the way.
pub(super) fn ramp(share: f64) -> RGBColor {
    const STOPS: [usize; 4] = [1, 2, 0, 7];
    let stop = ((3.0 * share) as usize).min(2);
    let (RGBColor(r, g, b), RGBColor(x, y, z)) = (series(STOPS[stop]), series(STOPS[stop + 1]));
    let mix = |from: u8, to: u8| {
        (f64::from(from) + (f64::from(to) - f64::from(from)) * (3.0 * share - stop as f64)) as u8
    };
    RGBColor(mix(r, x), mix(g, y), mix(b, z))
}

/// `colour` thinned with white, until only the share `strength` is left.
pub(super) fn tint(colour: RGBColor, strength: f64) -> RGBColor {
    let thin = |channel: u8| (255.0 - f64::from(255 - channel) * strength) as u8;
    RGBColor(thin(colour.0), thin(colour.1), thin(colour.2))
}

/// Black or white, whichever reads better on `background`.
pub(super) fn legible_on(background: RGBColor) -> RGBColor {
    let RGBColor(red, green, blue) = background;
    let brightness = 0.299 * f64::from(red) + 0.587 * f64::from(green) + 0.114 * f64::from(blue);
    if brightness < 135.0 { PAPER } else { INK }
}
