//! Colours that readers with colour blindness can tell apart, and their stand-ins in monochrome.

use plotters::style::{Color, HSLColor};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ink {
    pub rgb: [u8; 3],
    pub opacity: f64,
    /// Its tone in monochrome.
    pub grey: u8,
    /// The series or colour class that it stands for, which monochrome shows by a shape or a pattern.
    pub class: Option<usize>,
    /// Whether it is a legend's sample of that class.
    pub is_key: bool,
}

impl Ink {
    const fn new(red: u8, green: u8, blue: u8) -> Self {
        let grey = ((299 * red as u32 + 587 * green as u32 + 114 * blue as u32) / 1000) as u8;
        Self { rgb: [red, green, blue], opacity: 1.0, grey, class: None, is_key: false }
    }

    pub const fn of_grey(grey: u8) -> Self {
        Self::new(grey, grey, grey)
    }

    /// The same, see-through.
    pub fn mix(self, opacity: f64) -> Self {
        Self { opacity: self.opacity * opacity, ..self }
    }

    /// Whether it is too like the paper to be seen with no outline.
    pub fn is_pale(self) -> bool {
        self.rgb.iter().all(|&part| part > 210)
    }

    /// The same, with this tone in monochrome.
    pub const fn or_grey(self, grey: u8) -> Self {
        Self { grey, ..self }
    }
}

pub(super) const INK: Ink = Ink::of_grey(26);
pub(super) const GREY: Ink = Ink::of_grey(105);
pub(super) const FAINT: Ink = Ink::of_grey(228);
pub(super) const PAPER: Ink = Ink::of_grey(255);
pub(super) const ALARM: Ink = Ink::new(200, 0, 20).or_grey(0);
pub(super) const BLUE: Ink = Ink::new(0, 114, 178);
pub(super) const SKY: Ink = Ink::new(150, 208, 242);
pub(super) const YELLOW: Ink = Ink::new(240, 228, 66);
pub(super) const ORANGE: Ink = Ink::new(230, 159, 0);
pub(super) const RUST: Ink = Ink::new(213, 94, 0).or_grey(0);
pub(super) const INDIGO: Ink = Ink::new(51, 34, 136);

/// The seven hues of Okabe and Ito, then five from Paul Tol's schemes.
pub(super) const SAFE: [u32; 12] = [
    0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0xF0E442, 0x332288, 0x999933,
    0x882255, 0xBBBBBB, 0x663300,
];

/// The colour of the series at `index`, from 0. Past the safe ones, hues turn by the golden angle
/// and lightness alternates, so that near numbers never look alike.
pub(super) fn series(index: usize) -> Ink {
    let (red, green, blue) = match SAFE.get(index) {
        Some(&hex) => ((hex >> 16) as u8, (hex >> 8) as u8, hex as u8),
        None => {
            HSLColor((index as f64 * 0.381_966).fract(), 0.65, [0.72, 0.33, 0.52][index % 3]).rgb()
        }
    };
    // Three tones against seven shapes or patterns give 21 looks.
    Ink { class: Some(index), ..Ink::new(red, green, blue).or_grey([20, 140, 85][index % 3]) }
}

/// A colour from orange at 0, through green and blue, to indigo at 1. It darkens all the way.
pub(super) fn ramp(share: f64) -> Ink {
    const STOPS: [usize; 4] = [1, 2, 0, 7];
    let stop = ((3.0 * share) as usize).min(2);
    let [from, to] = [stop, stop + 1].map(|at| series(STOPS[at]).rgb.map(f64::from));
    let mix = |at: usize| (from[at] + (to[at] - from[at]) * (3.0 * share - stop as f64)) as u8;
    Ink::new(mix(0), mix(1), mix(2))
}

/// `colour` thinned with white, until only the share `strength` is left.
pub(super) fn tint(colour: Ink, strength: f64) -> Ink {
    let [red, green, blue] =
        colour.rgb.map(|channel| (255.0 - f64::from(255 - channel) * strength) as u8);
    Ink::new(red, green, blue)
}

/// Black or white, whichever reads better on `background`.
pub(super) fn legible_on(background: Ink) -> Ink {
    let on = |brightness: u8| if brightness < 135 { PAPER } else { INK };
    on(tint(background, 1.0).grey).or_grey(on(background.grey).grey)
}
