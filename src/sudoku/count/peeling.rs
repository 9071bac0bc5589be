//! Taking givens away by symmetry, on a board with no variant.
//!
//! Take a given g from a puzzle, leaving Q. Every solution of Q has exactly one digit in g's cell,
//! and g's digit exactly once in each of its units. Each of those four rules splits the solutions
//! of Q among a few *rivals* of g. Rows that Q leaves empty can be exchanged within a band, and so
//! can empty bands, and likewise columns, stacks and unused digits. So if m rivals are images of g,
//!
//! ```text
//! count(Q + g) = (count(Q) - the sum of count(Q + r) over the other rivals r) / m
//! ```
//!
//! The rule is used only when those other rivals take up fewer lines and digits than g does, so
//! the puzzles get ever simpler. It ends at the empty board, or at givens within one band or stack.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use crate::Result;

/// The puzzles that one count may look at. It also bounds the depth of the recursion.
const MOST_PUZZLES: usize = 400;
/// Up to this many givens always peel down to the empty board.
const ALWAYS_PEELED: usize = 3;

/// A row, a column and a digit, each from 0.
pub(super) type Given = [usize; 3];

/// Counts the solutions of a puzzle that `is_base` accepts.
type Base<'a> = &'a mut dyn FnMut(&[Given]) -> Result<u128>;

/// One use of the formula.
struct Rule {
    rest: Vec<Given>,
    images: usize,
    /// One rival of each other kind, and how many there are of that kind.
    others: Vec<(Given, usize)>,
}

pub(super) struct Peeling<'a> {
    side: usize,
    /// The rows of a band, the columns of a stack, and the digits: the groups within which each can be permuted.
    spans: [usize; 3],
    is_base: &'a dyn Fn(&[Given]) -> bool,
    base: Base<'a>,
    known: FxHashMap<Vec<Given>, Option<BigInt>>,
}

impl<'a> Peeling<'a> {
    pub fn new(
        side: usize,
        box_shape: Option<(usize, usize)>,
        is_base: &'a dyn Fn(&[Given]) -> bool,
        base: Base<'a>,
    ) -> Self {
        let (rows, columns) = box_shape.unwrap_or((side, side));
        Self { side, spans: [rows, columns, side], is_base, base, known: FxHashMap::default() }
    }

    /// The number of solutions, unless the givens do not peel. They must not clash.
    pub fn count(&mut self, givens: &[Given]) -> Result<Option<BigInt>> {
        let givens = self.normal_form(givens);
        if let Some(known) = self.known.get(&givens) {
            return Ok(known.clone());
        }
        if self.known.len() >= MOST_PUZZLES {
            return Ok(None);
        }
        self.known.insert(givens.clone(), None);
        let mut rules = self.rules(&givens);
        rules.sort_by_key(|rule| rule.others.len());

        let is_base = (self.is_base)(&givens);
        let mut count = None;
        for rule in &rules {
            if count.is_none()
                && (!is_base || rule.others.is_empty() || givens.len() <= ALWAYS_PEELED)
            {
                count = self.apply(rule)?;
            }
        }
        if count.is_none() && is_base {
            count = Some((self.base)(&givens)?.into());
        }
        self.known.insert(givens, count.clone());
        Ok(count)
    }

    fn apply(&mut self, rule: &Rule) -> Result<Option<BigInt>> {
        let Some(mut count) = self.count(&rule.rest)? else { return Ok(None) };
        for &(rival, times) in &rule.others {
            let Some(share) = self.count(&[&rule.rest[..], &[rival]].concat())? else {
                return Ok(None);
            };
            count -= share * times;
        }
        Ok(Some(count / rule.images))
    }

    fn rules(&self, givens: &[Given]) -> Vec<Rule> {
        let mut rules = Vec::new();
        for (at, &given) in givens.iter().enumerate() {
            let rest = [&givens[..at], &givens[at + 1..]].concat();
            let own = self.kind(given, &rest);
            for rivals in self.rivals(given) {
                let fits = |&rival: &Given| rest.iter().all(|&other| !self.clash(rival, other));
                let mut kinds: Vec<_> =
                    rivals.into_iter().filter(fits).map(|r| self.kind(r, &rest)).collect();
                kinds.sort_unstable();
                let images = kinds.iter().filter(|&&kind| kind == own).count();
                kinds.retain(|&kind| kind != own);
                if kinds.iter().all(|kind| kind.1 < own.1) {
                    let others =
                        kinds.chunk_by(|a, b| a == b).map(|run| (run[0].0, run.len())).collect();
                    rules.push(Rule { rest: rest.clone(), images, others });
                }
            }
        }
        rules
    }

    /// The sets of candidates of which every solution holds exactly one, and that hold this one.
    fn rivals(&self, given: Given) -> Vec<Vec<Given>> {
        let vary = |axis: usize, value: usize| {
            let mut rival = given;
            rival[axis] = value;
            rival
        };
        let mut sets: Vec<Vec<Given>> =
            (0..3).map(|axis| (0..self.side).map(|value| vary(axis, value)).collect()).collect();
        let ([row, column, digit], [rows, columns, _]) = (given, self.spans);
        if rows < self.side {
            let cell = |at| {
                [row - row % rows + at / columns, column - column % columns + at % columns, digit]
            };
            sets.push((0..self.side).map(cell).collect());
        }
        sets
    }

    fn clash(&self, a: Given, b: Given) -> bool {
        let in_one_box = self.spans[0] < self.side
            && (0..2).all(|axis| a[axis] / self.spans[axis] == b[axis] / self.spans[axis]);
        (0..3).filter(|&axis| a[axis] == b[axis]).count() >= 2 || in_one_box && a[2] == b[2]
    }

    /// The first image of a candidate under the symmetries that fix `rest`, and how many new lines,
    /// bands, stacks and digits it takes up.
    fn kind(&self, mut candidate: Given, rest: &[Given]) -> (Given, usize) {
        let mut novelty = 0;
        for (axis, span) in self.spans.into_iter().enumerate() {
            let is_new =
                |value: usize, span: usize| rest.iter().all(|g| g[axis] / span != value / span);
            let value = candidate[axis];
            let (start, span, newness) = match (is_new(value, span), is_new(value, 1)) {
                (true, _) => (0, span, 2),
                (false, true) => (value - value % span, 1, 1),
                (false, false) => continue,
            };
            candidate[axis] = (start..value).find(|&first| is_new(first, span)).unwrap_or(value);
            novelty += newness;
        }
        (candidate, novelty)
    }

    /// An image of the givens, which many of their other images share.
    fn normal_form(&self, givens: &[Given]) -> Vec<Given> {
        let mut givens = givens.to_vec();
        givens.sort_unstable();
        let mut image: Vec<Given> = Vec::with_capacity(givens.len());
        for (at, given) in givens.iter().enumerate() {
            // What has been met keeps its new name; the rest takes the first name of its kind.
            let renamed = std::array::from_fn(|axis| {
                let (span, value) = (self.spans[axis], given[axis]);
                let met = |span| givens[..at].iter().position(|g| g[axis] / span == value / span);
                let is_free =
                    |name: usize, span: usize| image.iter().all(|g| g[axis] / span != name / span);
                match (met(1), met(span)) {
                    (Some(same), _) => Some(image[same][axis]),
                    (None, Some(near)) => {
                        (image[near][axis] / span * span..).find(|&name| is_free(name, 1))
                    }
                    (None, None) => (0..).find(|&name| is_free(name, span)),
                }
                .unwrap_or(value)
            });
            image.push(renamed);
        }
        image.sort_unstable();
        image
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::sudoku::{CountOptions, count};
    use crate::{Board, Budget, Puzzle};

    /// Boards this small are counted by listing, so they can check the formula.
    #[test]
    fn peeling_agrees_with_listing() {
        let mut random = crate::random::seeded(1);
        let boards = [Board::sudoku(4), Board::latin(4), Board::latin(5), Board::sudoku(6)];
        for board in boards.map(Result::unwrap) {
            let side = board.side();
            let listed = |givens: &[Given]| {
                let mut cells = vec![0; side * side];
                for &[r, c, digit] in givens {
                    cells[r * side + c] = digit as u8 + 1;
                }
                let puzzle = Puzzle::trusted(board.clone(), &cells);
                let counted = count(&puzzle, &CountOptions::default(), &Budget::default()).unwrap();
                (puzzle.clues() == givens.len() && puzzle.clash().is_none())
                    .then_some(counted.count)
            };
            let total = listed(&[]).unwrap().try_into().unwrap();
            let mut peeled = 0;
            for round in 0..if side < 6 { 120 } else { 12 } {
                let given = |_| std::array::from_fn(|_| random.random_range(0..side));
                let givens: Vec<Given> = (0..2 + round % 4).map(given).collect();
                let Some(expected) = listed(&givens) else { continue };
                let mut base = |_: &[Given]| Ok(total);
                let mut peeling =
                    Peeling::new(side, board.box_shape(), &<[Given]>::is_empty, &mut base);
                match peeling.count(&givens).unwrap() {
                    Some(count) => {
                        assert_eq!(count, expected.into(), "{givens:?} on {board:?}");
                        peeled += 1;
                    }
                    None => assert!(givens.len() > ALWAYS_PEELED, "{givens:?} on {board:?}"),
                }
            }
            assert!(peeled >= 3);
        }
    }
}
