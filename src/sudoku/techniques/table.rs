//! The table of techniques.

use super::deduction::Deduction;
use super::sheet::Sheet;
use super::survey::Survey;
use super::{contradictions, guesses, intersections, simple_colouring, singles, subsets, wings};
use crate::choice::choice;

choice! {
    /// How hard a puzzle is for a person: the highest stage that it needs.
    pub enum Level "level" {
        /// Singles are enough.
        Scanning = "scanning",
        /// It needs locked candidates, subsets, fish, wings or simple colouring.
        Logic = "logic",
        /// Those all get stuck.
        Guessing = "guessing",
    }
}

/// Looks for one sort of pattern.
pub(super) type Finder = fn(&Survey) -> Option<Deduction>;

macro_rules! techniques {
    ($(
        $(#[$doc:meta])* $variant:ident = $name:literal => $level:ident $(, $find:path, $why:path)?;
    )+) => {
        choice! {
            /// The argument behind a [`Step`](crate::sudoku::Step). Two cells *see* each other when they must differ.
            pub enum Technique "technique" { $($(#[$doc])* $variant = $name,)+ }
        }

        impl Technique {
            /// The stage that it belongs to.
            pub fn level(self) -> Level {
                match self {
                    $(Self::$variant => Level::$level,)+
                }
            }

            /// Its first pattern on the sheet.
            pub(super) fn find(self, survey: &Survey) -> Option<Deduction> {
                match self {
                    $($(Self::$variant => $find(survey),)?)+
                    _ => None,
                }
            }

            /// Why a deduction that it found holds, before that is applied to the sheet.
            pub(in crate::sudoku) fn argument(self, sheet: &Sheet, found: &Deduction) -> String {
                match self {
                    $($(Self::$variant => $why(sheet, found),)?)+
                    _ => unreachable!("{self} finds nothing"),
                }
            }
        }
    };
}

// A row is a name, a level, a finder and its wording. One with no finder is a step that a method
// makes for itself. A new row goes last, since the order of the variants is public.
techniques! {
    /// The digits already written leave a digit one place in a unit.
    CrossHatching = "cross-hatching" => Scanning, singles::cross_hatching, singles::why_hatched;
    /// Once candidates have been eliminated, a digit has one place in a unit.
    HiddenSingle = "hidden-single" => Scanning, singles::hidden, singles::why_hidden;
    /// A cell has one candidate.
    NakedSingle = "naked-single" => Scanning, singles::naked, singles::why_naked;
    /// A digit leaves the cells that see all its places in some unit.
    LockedCandidates = "locked-candidates" => Logic, intersections::find, intersections::why;
    /// Two cells of a unit have two candidates between them, which leave its other cells.
    NakedPair = "naked-pair" => Logic, subsets::naked::<2>, subsets::why_naked;
    /// Two digits have two places in a unit between them, which lose their other candidates.
    HiddenPair = "hidden-pair" => Logic, subsets::hidden::<2>, subsets::why_hidden;
    /// A naked set of three.
    NakedTriple = "naked-triple" => Logic, subsets::naked::<3>, subsets::why_naked;
    /// A hidden set of three.
    HiddenTriple = "hidden-triple" => Logic, subsets::hidden::<3>, subsets::why_hidden;
    /// A naked set of four.
    NakedQuad = "naked-quad" => Logic, subsets::naked::<4>, subsets::why_naked;
    /// A hidden set of four.
    HiddenQuad = "hidden-quad" => Logic, subsets::hidden::<4>, subsets::why_hidden;
    /// In two rows a digit is confined to two columns, and leaves the rest of them; or the other way round.
    XWing = "x-wing" => Logic, subsets::fish::<2>, subsets::why_fish;
    /// The same with three lines.
    Swordfish = "swordfish" => Logic, subsets::fish::<3>, subsets::why_fish;
    /// The same with four lines.
    Jellyfish = "jellyfish" => Logic, subsets::fish::<4>, subsets::why_fish;
    /// A cell {x, y} sees cells {x, z} and {y, z}, so z leaves the cells that see those two.
    XyWing = "xy-wing" => Logic, wings::find::<2>, wings::why;
    /// A cell {x, y, z} sees cells {x, z} and {y, z}, so z leaves the cells that see all three.
    XyzWing = "xyz-wing" => Logic, wings::find::<3>, wings::why;
    /// Two-colouring the chains of units in which a digit has just two places.
    SimpleColouring = "simple-colouring" => Logic, simple_colouring::find, simple_colouring::why;
    /// Crook's markup: every blank is given its candidates.
    Markup = "markup" => Scanning;
    /// Crook's preemptive set: a naked set of any size.
    PreemptiveSet = "preemptive-set" => Logic, subsets::preemptive, subsets::why_preemptive;
    /// A digit is tried.
    Guess = "guess" => Guessing, guesses::in_cell_or_unit, guesses::why;
    /// A guess led to a contradiction, so its digit is eliminated.
    Refutation = "refutation" => Guessing;
    /// A cell has no candidate, a digit has no place in a unit, or two givens clash.
    Contradiction = "contradiction" => Scanning, contradictions::find, contradictions::why;
    /// Backtracking rubs out its latest digit.
    Retreat = "retreat" => Guessing;
    /// A cell joins the colour class of a digit.
    ColourClass = "colour-class" => Guessing;
}
