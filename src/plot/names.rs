//! The user's colours: what each is called, and what it looks like.

use std::collections::{BTreeMap, BTreeSet};

use super::canvas::{Canvas, at};
use super::palette::{self, Ink, PAPER, SAFE};
use crate::colouring::Numbering;

const MOST_LEGEND_ENTRIES: usize = 60;
/// Two inks that lie nearer than this in Oklab could be taken for one another.
const ALIKE: f32 = 0.17;

/// The names and the inks of the colours, which count from 1. The colour 0 is none.
#[derive(Clone, Default)]
pub(super) struct ColourNames {
    numbering: Numbering,
    /// The colours whose names say how they look.
    named: BTreeMap<u32, [u8; 3]>,
    /// The places in the usual series that look like one of those, in rising order.
    taken: Vec<usize>,
}

impl ColourNames {
    pub fn new(numbering: &Numbering) -> Self {
        let looks = numbering.names().filter_map(|(colour, name)| Some((colour, look_of(name)?)));
        let named = BTreeMap::from_iter(looks);
        let is_taken =
            |&place: &usize| named.values().any(|&rgb| are_alike(rgb, palette::series(place).rgb));
        let taken = (0..SAFE.len()).filter(is_taken).collect();
        Self { numbering: numbering.clone(), named, taken }
    }

    pub fn name(&self, colour: u32) -> String {
        self.numbering.colour(colour).to_string()
    }

    /// Whether some colour is known by a word, so that an axis of numbers cannot tell it.
    pub fn has_words(&self) -> bool {
        self.numbering.names().next().is_some()
    }

    /// Where a colour lies on an axis of the user's numbers.
    pub fn position(&self, colour: u32) -> f64 {
        self.name(colour).parse().ok().filter(|_| !self.has_words()).unwrap_or(colour.into())
    }

    pub fn ink(&self, colour: u32) -> Ink {
        let Some(class) = (colour as usize).checked_sub(1) else { return PAPER };
        let rgb = self.named.get(&colour).copied().unwrap_or_else(|| {
            let mut place = class - self.named.range(..colour).count();
            for &taken in &self.taken {
                place += usize::from(taken <= place);
            }
            palette::series(place).rgb
        });
        Ink { rgb, ..palette::series(class) }
    }

    /// The same for the inside of a vertex, which has a rim and a label.
    pub fn filling(&self, colour: u32) -> Ink {
        let ink = self.ink(colour);
        ink.class.map_or(ink, |class| ink.or_grey([70, 222, 170][class % 3]))
    }

    /// Lists the colours that are `used` to the right of the drawing, unless they are too many.
    pub fn add_legend<'a>(&self, canvas: &mut Canvas, used: impl IntoIterator<Item = &'a u32>) {
        let used = BTreeSet::from_iter(used.into_iter().copied().filter(|&colour| colour > 0));
        if used.len() <= MOST_LEGEND_ENTRIES {
            let entries = Vec::from_iter(used.iter().map(|&c| (self.name(c), self.ink(c))));
            let (low, high) = canvas.bounds();
            canvas.legend(at(high.x + 22.0, low.y), (high.y - low.y).max(100.0), &entries);
        } else if self.has_words() {
            canvas.left_out.extend(used.iter().map(|&colour| self.name(colour)));
        }
    }
}

/// The colour that CSS gives a name such as `red`, `Light Blue` or `#ff8800`.
fn look_of(name: &str) -> Option<[u8; 3]> {
    let name = name.to_lowercase().replace([' ', '_', '-'], "");
    let look = color::parse_color(&name).ok()?.to_alpha_color::<color::Srgb>().to_rgba8();
    (look.a > 0).then_some([look.r, look.g, look.b])
}

fn are_alike(first: [u8; 3], second: [u8; 3]) -> bool {
    let [first, second] = [first, second]
        .map(|[r, g, b]| color::OpaqueColor::from_rgb8(r, g, b).convert::<color::Oklab>());
    first.difference(second) < ALIKE
}
