//! One step of an explanation.

use serde::{Deserialize, Serialize};

use crate::Board;
use crate::sudoku::geometry::digits;
use crate::sudoku::techniques::{self, Deduction, Effect, Sheet};
use crate::sudoku::{Candidate, Technique, words};

/// What the pencil marks say of two candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Link {
    /// One end.
    pub from: Candidate,
    /// The other end.
    pub to: Candidate,
    /// A strong link says that one of them is true, and a weak one that one is false.
    pub strong: bool,
}

/// One step of an [`Explanation`](super::Explanation).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// The sort of argument.
    pub technique: Technique,
    /// The cells that the argument is about.
    pub cells: Vec<usize>,
    /// The digit that it is about, unless there are several.
    pub digit: Option<u8>,
    /// The pencil marks that it rests on.
    pub candidates: Vec<Candidate>,
    /// The digit that it writes.
    pub placement: Option<Candidate>,
    /// The candidates that it rules out, apart from those that a placement does.
    pub eliminations: Vec<Candidate>,
    /// The digit that a [`Technique::Retreat`] rubs out.
    pub erasure: Option<Candidate>,
    /// The argument in words.
    pub reason: String,
    /// For a [`Technique::Refutation`], the steps from the wrong guess to its contradiction, up to
    /// the first 1,000. Trials within it are laid out flat, each before its refutation.
    pub trial: Vec<Step>,
    /// How many wrong guesses it rests on, which is 0 outside a `trial`.
    pub depth: usize,
    /// The links that it follows. Only the advanced method gives these, its colours and its chain.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<Link>,
    /// Its candidates in two colours, if it has any. In a chain, they are those taken as false and as true.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub colours: Vec<Vec<Candidate>>,
    /// Its chain in Eureka notation, if it is one. `||` parts the cases of a forcing chain.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub eureka: Option<String>,
}

impl Step {
    pub(super) fn new(
        technique: Technique,
        cells: Vec<usize>,
        digit: Option<u8>,
        reason: String,
    ) -> Self {
        Self {
            technique,
            cells,
            digit,
            candidates: Vec::new(),
            placement: None,
            eliminations: Vec::new(),
            erasure: None,
            reason,
            trial: Vec::new(),
            depth: 0,
            links: Vec::new(),
            colours: Vec::new(),
            eureka: None,
        }
    }

    /// Describes a deduction before it is applied to the sheet.
    pub(super) fn of(technique: Technique, deduction: &Deduction, sheet: &Sheet) -> Self {
        let Deduction { cells, digits: set, subject, .. } = deduction;
        let mut step = Self::new(technique, cells.to_vec(), *subject, String::new());
        step.candidates =
            cells.iter().flat_map(|&cell| Candidate::each(cell, sheet.marks[cell] & set)).collect();
        step.concluding(&technique.argument(sheet, deduction), &deduction.effect, sheet.board())
    }

    /// Adds the links of a deduction, and the two colours that alternate along the strong ones.
    pub(super) fn linked(mut self, deduction: &Deduction) -> Self {
        self.links.extend(deduction.links.iter().map(|&link| match link {
            techniques::Link::Strong(from, to) => Link { from, to, strong: true },
            techniques::Link::Weak(from, to) => Link { from, to, strong: false },
        }));
        for link in self
            .links
            .iter()
            .filter(|link| link.strong && self.technique == Technique::SimpleColouring)
        {
            self.colours.resize(2, Vec::new());
            let colour = usize::from(
                self.colours[1].contains(&link.from) || self.colours[0].contains(&link.to),
            );
            for (colour, end) in [(colour, link.from), (1 - colour, link.to)] {
                let known = self.colours[colour].contains(&end);
                self.colours[colour].extend((!known).then_some(end));
            }
        }
        self
    }

    /// Adds an effect, and the reason that ends with it.
    pub(super) fn concluding(self, why: &str, effect: &Effect, board: &Board) -> Self {
        let (technique, mut step) = (self.technique, self);
        step.reason = match effect {
            &Effect::Place(cell, digit) => {
                (step.digit, step.placement) = (Some(digit), Some(Candidate { cell, digit }));
                let verb = if technique == Technique::Guess { "Try " } else { "" };
                format!("{verb}{} = {digit}: {why}.", board.cell_name(cell))
            }
            Effect::Eliminate(lost) => {
                step.eliminations = effect.eliminations().collect();
                let all = lost.iter().fold(0, |all, &(_, set)| all | set);
                let losses = digits(all).map(|digit| {
                    let losers = step.eliminations.iter().filter(|lost| lost.digit == digit);
                    let losers: Vec<usize> = losers.map(|lost| lost.cell).collect();
                    format!("{digit} from {}", words::cells(board, &losers))
                });
                format!("{why}. Remove {}.", losses.collect::<Vec<_>>().join("; "))
            }
            Effect::Proof => format!("{why}."),
        };
        step
    }
}
