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
            pub enum Technique "technique" in WITH_ADVANCED { $($(#[$doc])* $variant = $name,)+ }
        }

        impl Technique {
            /// Those of every method but the advanced one. [`WITH_ADVANCED`](Self::WITH_ADVANCED) has the rest too.
            pub const ALL: &'static [Self] = Self::WITH_ADVANCED.split_at(Self::Skyscraper as usize).0;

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
// makes for itself, or has its hunters in `advanced`. A new row goes last, since the order of the variants is public.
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
    /// A digit has two places in each of two parallel lines, and one of each share a crossing line.
    Skyscraper = "skyscraper" => Guessing;
    /// The same in a row and a column, with one of each in the same box.
    Kite = "kite" => Guessing;
    /// One of a digit's two places in a line would confine it to one line of a box.
    EmptyRectangle = "empty-rectangle" => Guessing;
    /// Two cells {x, y} see the two places of x in a unit, so one of them is y.
    WWing = "w-wing" => Guessing;
    /// Four cells cannot hold just two digits that could change places, if the solution is unique.
    UniqueRectangle = "unique-rectangle" => Guessing;
    /// The same, where one corner would force the rest through strong links.
    HiddenRectangle = "hidden-rectangle" => Guessing;
    /// The same with six cells or more.
    UniqueLoop = "unique-loop" => Guessing;
    /// If the solution is unique, the blanks cannot all have two candidates, each twice in every unit.
    BivalueGrave = "bivalue-grave" => Guessing;
    /// An X-wing but for some *fins*. The digit leaves those of its targets that see them all.
    FinnedXWing = "finned-x-wing" => Guessing;
    /// The same with three lines.
    FinnedSwordfish = "finned-swordfish" => Guessing;
    /// The same with four lines.
    FinnedJellyfish = "finned-jellyfish" => Guessing;
    /// Two components of simple colouring, of which a colour of one sees a colour of the other.
    MultiColouring = "multi-colouring" => Guessing;
    /// An alternating chain on one digit.
    XChain = "x-chain" => Guessing;
    /// An alternating chain through cells of two candidates.
    XyChain = "xy-chain" => Guessing;
    /// 3D Medusa: two-colouring the strong links of all digits and cells.
    Medusa = "medusa" => Guessing;
    /// Strong and weak links in turn, so that one end is true.
    AlternatingChain = "alternating-chain" => Guessing;
    /// Two almost locked sets, each with one digit to spare, that cannot both hold some digit.
    AlsXz = "als-xz" => Guessing;
    /// Two almost locked sets that are so linked to a third.
    AlsXyWing = "als-xy-wing" => Guessing;
    /// Twelve cells whose subgraph has no 3-colouring, so that one of them takes a fourth digit.
    Tridagon = "tridagon" => Guessing;
    /// An assumption that contradicts itself on its own digit.
    Nishio = "nishio" => Guessing;
    /// Chains from each candidate of a cell, or each place of a digit, that agree.
    ForcingChain = "forcing-chain" => Guessing;
    /// A forcing chain or a contradiction that builds on what it has ruled out, perhaps with simple patterns.
    DynamicChain = "dynamic-chain" => Guessing;
    /// A dynamic chain with further chains inside it.
    NestedChain = "nested-chain" => Guessing;
}
