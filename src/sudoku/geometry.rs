//! A board's rules as flat tables, which is how the solvers read them.

use smallvec::SmallVec;

use crate::Board;

pub(super) struct Geometry {
    pub board: Board,
    pub side: usize,
    units_of: Vec<SmallVec<[u16; 8]>>,
}

impl Geometry {
    pub fn new(board: &Board) -> Self {
        let mut units_of = vec![SmallVec::new(); board.cell_count()];
        for (index, unit) in board.units().iter().enumerate() {
            for &cell in &unit.cells {
                units_of[cell].push(index as u16);
            }
        }
        Self { board: board.clone(), side: board.side(), units_of }
    }

    pub fn cell_count(&self) -> usize {
        self.units_of.len()
    }

    pub fn unit_count(&self) -> usize {
        self.board.units().len()
    }

    /// The cells that must differ from `cell`.
    #[inline]
    pub fn peers(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.board.graph().neighbours(cell)
    }

    /// The units that hold `cell`: its row, its column, then the rest.
    #[inline]
    pub fn units_of(&self, cell: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        self.units_of[cell].iter().map(|&unit| unit.into())
    }

    /// The pairs of cells that must differ although they share no unit.
    pub fn loose_pairs(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let apart =
            |u: usize, v: usize| !self.units_of[u].iter().any(|x| self.units_of[v].contains(x));
        self.board.graph().edges().filter(move |&(u, v)| apart(u, v))
    }

    /// What is left of the digits `allowed` in each cell, once those that its peers hold are gone.
    pub fn markup(&self, cells: &[u8], allowed: Vec<Digits>) -> Vec<Digits> {
        let mut markup = allowed;
        for (cell, &digit) in cells.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
            for peer in self.peers(cell) {
                markup[peer] &= !bit(digit);
            }
        }
        markup
    }
}

/// A set of digits, with the lowest bit for 1.
pub(super) type Digits = u64;

#[inline]
pub(super) fn bit(digit: u8) -> Digits {
    1 << (digit - 1)
}

#[inline]
pub(super) fn all_digits(side: usize) -> Digits {
    Digits::MAX >> (64 - side)
}

/// The digits of a set, in rising order.
#[inline]
pub(super) fn digits(set: Digits) -> impl Iterator<Item = u8> + Clone {
    crate::graph::ones(set).map(|at| at as u8 + 1)
}

/// The digits up to `side` that are not among `cells`, in which 0 is a blank.
pub(super) fn absent(side: usize, cells: impl IntoIterator<Item = u8>) -> Digits {
    cells
        .into_iter()
        .filter(|&digit| digit != 0)
        .fold(all_digits(side), |set, digit| set & !bit(digit))
}

/// The digit of a set that has just one.
#[inline]
pub(super) fn only(set: Digits) -> Option<u8> {
    set.is_power_of_two().then(|| set.trailing_zeros() as u8 + 1)
}
