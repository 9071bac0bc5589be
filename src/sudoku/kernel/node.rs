//! How the candidates of a 9×9 board pack into 27 words.
//!
//! The boxes fall into three *diagonals*. The boxes of one diagonal share no row and no column,
//! so they can be worked on at once, each in its own field of a word.
//!
//! ```text
//!   the boxes, by diagonal          word 9d + p: place p in each box of diagonal d
//!
//!   band 0   | 0 | 1 | 2 |          29 28       20 19 18       10  9 8         0
//!   band 1   | 2 | 0 | 1 |          | g |  band 2  | g |  band 1  | g |  band 0  |
//!   band 2   | 1 | 2 | 0 |
//! ```
//!
//! A field has a bit for each digit. The guard bit `g` above it is clear between steps; it catches
//! the carry that tells whether the field is empty.

/// The word after the cells sums the digits placed in each box, to tell whether a pass gains any.
pub const PLACED: usize = 27;
pub const WORDS: usize = 28;
pub const FIELD_BITS: u32 = 10;
pub const DIGITS: u32 = 0x1ff;
/// A 1 in each field.
pub const ONES: u32 = 1 | 1 << FIELD_BITS | 1 << (2 * FIELD_BITS);

/// One node of a search.
#[derive(Clone, Copy, Default)]
pub struct Node {
    pub words: [u32; WORDS],
}

/// The cell in each field of each word.
const CELLS: [[u8; 3]; PLACED] = {
    let mut cells = [[0; 3]; PLACED];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        let (band, diagonal) = (row / 3, (column / 3 + 3 - row / 3) % 3);
        cells[9 * diagonal + 3 * (row % 3) + column % 3][band] = cell as u8;
        cell += 1;
    }
    cells
};

/// The candidates of a cell that holds each byte, in each field.
static CANDIDATES: [[u32; 256]; 3] = {
    let mut candidates = [[0; 256]; 3];
    let mut entry = 0;
    while entry < 30 {
        let (band, digit) = (entry / 10, entry % 10);
        let field = if digit == 0 { DIGITS } else { 1 << (digit - 1) };
        candidates[band][digit] = field << (band as u32 * FIELD_BITS);
        entry += 1;
    }
    candidates
};

/// The nine words of one diagonal of a puzzle. As a constant, it lets the compiler work out the cells.
#[inline(always)]
pub fn diagonal_of<const DIAGONAL: usize>(cells: &[u8; 81]) -> [u32; 9] {
    std::array::from_fn(|place| {
        let fields = CELLS[9 * DIAGONAL + place].iter().zip(&CANDIDATES);
        fields.fold(0, |word, (&cell, of)| word | of[usize::from(cells[usize::from(cell)])])
    })
}

impl Node {
    /// The digits of a solved node, row by row.
    #[inline(always)]
    pub fn cells(&self) -> [u8; 81] {
        let mut cells = [0; 81];
        for (word, fields) in self.words.iter().zip(&CELLS) {
            for (band, &cell) in (0..).zip(fields) {
                cells[usize::from(cell)] = (word >> (band * FIELD_BITS)).trailing_zeros() as u8 + 1;
            }
        }
        cells
    }
}
