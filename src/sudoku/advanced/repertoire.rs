//! The hunters behind each advanced [`Technique`].

use super::chains::{alternating, colours, forcing};
use super::guarded::{deadly, graves, tridagon};
use super::hunt::{Aim, Finding, Hunt, Hunter};
use super::known::Known;
use super::marks::Marks;
use super::patterns::{almost_locked, fish, one_digit, sets, wings};
use crate::sudoku::Technique::{self, *};
use crate::{Meter, Result};

/// The techniques that have hunters, simplest first.
pub(in crate::sudoku) fn repertoire() -> impl Iterator<Item = Technique> + Clone {
    Technique::WITH_ADVANCED
        .iter()
        .copied()
        .filter(|&technique| HUNTERS.iter().any(|row| row.0 == technique))
}

/// `logic` sees only the smallest set of a unit, so the sets are here for a person who asks for a larger one.
const HUNTERS: &[(Technique, Hunter)] = &[
    (NakedPair, sets::naked::<2>),
    (HiddenPair, sets::hidden::<2>),
    (NakedTriple, sets::naked::<3>),
    (HiddenTriple, sets::hidden::<3>),
    (NakedQuad, sets::naked::<4>),
    (HiddenQuad, sets::hidden::<4>),
    (Skyscraper, one_digit::skyscraper),
    (Kite, one_digit::kite),
    (EmptyRectangle, one_digit::empty_rectangle),
    (WWing, wings::w_wing),
    (UniqueRectangle, deadly::rectangle),
    (HiddenRectangle, deadly::hidden_rectangle),
    (UniqueLoop, deadly::longer_loop),
    (BivalueGrave, graves::grave),
    (FinnedXWing, fish::finned::<2>),
    (FinnedSwordfish, fish::finned::<3>),
    (FinnedJellyfish, fish::finned::<4>),
    (MultiColouring, colours::multi),
    (XChain, alternating::of_one_digit),
    (XyChain, alternating::of_pairs),
    (Medusa, colours::medusa),
    (AlternatingChain, alternating::mixed),
    (AlsXz, almost_locked::xz),
    (AlsXyWing, almost_locked::xy_wing),
    (Tridagon, tridagon::plain),
    (Nishio, forcing::NISHIO),
    (ForcingChain, forcing::STATIC),
    (DynamicChain, forcing::DYNAMIC),
    (DynamicChain, forcing::WITH_PATTERNS),
    (Tridagon, tridagon::any),
    (NestedChain, forcing::NESTED[0]),
    (NestedChain, forcing::NESTED[1]),
    (NestedChain, forcing::NESTED[2]),
    (NestedChain, forcing::NESTED[3]),
];

/// The easiest step by the `chosen` techniques that changes something among the `present` candidates.
pub(in crate::sudoku) fn find(
    chosen: impl Fn(Technique) -> bool,
    marks: &Marks,
    present: &[u64],
    known: &Known,
    meter: &Meter,
) -> Result<Option<(Technique, Finding)>> {
    let mut hunt = Hunt::new(Aim::Explain, marks.rules, Some(known), meter);
    hunt.present = present;
    for &(technique, hunter) in HUNTERS.iter().filter(|row| chosen(row.0)) {
        hunt.restart(Aim::Explain);
        hunter(marks, &mut hunt);
        hunt.check()?;
        meter.check()?;
        if let Some(finding) = hunt.findings.pop() {
            return Ok(Some((technique, finding)));
        }
    }
    Ok(None)
}
