//! The least string among the images of a classic puzzle, with 0 for a blank.
//!
//! It is built a row at a time, keeping every arrangement that gives the least rows so far. An
//! arrangement leaves the order of columns open for as long as they are blank, so a sparse puzzle has
//! few. Blanks sort first, so the open columns lead their stack, and the open stacks lead the row.

use smallvec::SmallVec;

/// Stands for a digit that has no new name yet. It will get one above all the others.
const FRESH: u8 = 15;
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
const FACTORIALS: [u32; 4] = [1, 1, 2, 6];

type Row = [u8; 16];
type Arrangements = SmallVec<[Arrangement; 64]>;

#[derive(Clone, Copy)]
struct Arrangement {
    /// The new name of each digit, and of the blank.
    names: [u8; 16],
    stacks: [Stack; 3],
    /// The rows that may come next, and those of the bands not yet begun. Bits 9 to 17 are the columns.
    next_rows: u32,
    later_rows: u32,
    /// How many orders of blank rows it stands for.
    weight: u32,
}

#[derive(Clone, Copy)]
struct Stack {
    columns: [u8; 3],
    /// How many of them are blank so far.
    open: u8,
}

/// The form, and the number of arrangements that give it. `None` if a line holds a digit twice.
pub(super) fn minlex(cells: &[u8; 81]) -> Option<([u8; 81], u32)> {
    let (mut rows, mut digits) = ([Row::default(); 18], [0u16; 18]);
    for (cell, &digit) in cells.iter().enumerate().filter(|entry| *entry.1 != 0) {
        for (line, place) in [(cell / 9, cell % 9), (9 + cell % 9, cell / 9)] {
            if digits[line] >> digit & 1 == 1 {
                return None;
            }
            (rows[line][place], digits[line]) = (digit, digits[line] | 1 << digit);
        }
    }
    let blank: u32 = (0..18).map(|row| u32::from(digits[row] == 0) << row).sum();
    let mut names = [FRESH; 16];
    names[0] = 0;
    let stacks = [0, 3, 6].map(|first| Stack { columns: [first, first + 1, first + 2], open: 3 });
    let start = |rows| Arrangement { names, stacks, next_rows: rows, later_rows: rows, weight: 1 };
    let (mut first, mut second) = (Arrangements::new(), Arrangements::new());
    let (mut kept, mut next) = (&mut first, &mut second);
    kept.extend([0o777, 0o777_000].map(start));
    let (mut form, mut named, mut least_ways) = ([0; 81], 0, SmallVec::<[(u32, u32); 64]>::new());
    for written in form.chunks_exact_mut(9) {
        let mut least = u64::MAX;
        for (at, arrangement) in kept.iter().enumerate() {
            // Of the blank rows of a band, the first stands for all.
            let blanks = arrangement.next_rows & blank;
            let mut untried =
                arrangement.next_rows & !(blanks << 1 & 0o666_666 | blanks << 2 & 0o444_444);
            while untried != 0 {
                let row = untried.trailing_zeros();
                untried &= untried - 1;
                let key = arrangement.least_key(&rows[row as usize]);
                if key < least {
                    least = key;
                    least_ways.clear();
                }
                if key == least {
                    least_ways.push((at as u32, row));
                }
            }
        }
        for (at, row) in least_ways.drain(..) {
            kept[at as usize].after(row, blank).place(&rows[row as usize], least, named, next);
        }
        for (at, digit) in written.iter_mut().enumerate() {
            *digit = (least >> (32 - 4 * at) & 15) as u8;
            if *digit == FRESH {
                named += 1;
                *digit = named;
            }
        }
        kept.clear();
        std::mem::swap(&mut kept, &mut next);
    }
    Some((form, kept.iter().map(Arrangement::ways).sum()))
}

/// Sorts the first `open` of three.
#[inline(always)]
fn sorted<T: Ord + Copy>([a, b, c]: [T; 3], open: u8) -> [T; 3] {
    let (low, high) = (a.min(b), a.max(b));
    match open {
        3 => [low.min(c), low.max(high.min(c)), high.max(c)],
        2 => [low, high, c],
        _ => [a, b, c],
    }
}

#[inline(always)]
fn packed([a, b, c]: [u8; 3]) -> u16 {
    u16::from(a) << 8 | u16::from(b) << 4 | u16::from(c)
}

impl Arrangement {
    #[inline(always)]
    fn entries(&self, columns: [u8; 3], row: &Row) -> [u8; 3] {
        let entry = |column: u8| self.names[usize::from(row[usize::from(column & 15)] & 15)];
        [entry(columns[0]), entry(columns[1]), entry(columns[2])]
    }

    #[inline(always)]
    fn open_stacks(&self) -> u8 {
        self.stacks.iter().map(|stack| u8::from(stack.open == 3)).sum()
    }

    #[inline(always)]
    fn stack_keys(&self, row: &Row) -> [u16; 3] {
        let key = |stack: Stack| packed(sorted(self.entries(stack.columns, row), stack.open));
        [key(self.stacks[0]), key(self.stacks[1]), key(self.stacks[2])]
    }

    /// The least that the row can become, with four bits for each cell.
    #[inline(always)]
    fn least_key(&self, row: &Row) -> u64 {
        let [a, b, c] = sorted(self.stack_keys(row), self.open_stacks());
        u64::from(a) << 24 | u64::from(b) << 12 | u64::from(c)
    }

    #[inline(always)]
    fn after(mut self, row: u32, blank: u32) -> Self {
        let band = 7 << (row - row % 3);
        if blank >> row & 1 == 1 {
            self.weight *= (self.next_rows & blank & band).count_ones();
        }
        self.later_rows &= !band;
        self.next_rows = match self.next_rows & band & !(1 << row) {
            0 => self.later_rows,
            rest => rest,
        };
        self
    }

    /// Adds each way to give the row its least `key`, when so many digits are `named`.
    #[inline(always)]
    fn place(self, row: &Row, key: u64, named: u8, ways: &mut Arrangements) {
        let start = ways.len();
        let wanted = [(key >> 24) as u16, (key >> 12) as u16 & 0xFFF, key as u16 & 0xFFF];
        match self.open_stacks() {
            open @ 2.. => {
                let keys = self.stack_keys(row);
                for order in fitting(keys, wanted, open) {
                    ways.push(Self { stacks: order.map(|at| self.stacks[at]), ..self });
                }
            }
            _ => ways.push(self),
        }
        for (at, wanted) in wanted.into_iter().enumerate() {
            let wanted = [wanted >> 8, wanted >> 4 & 15, wanted & 15].map(|entry| entry as u8);
            let open = ways[start].stacks[at].open;
            let still_open =
                wanted[..open.into()].iter().filter(|&&entry| entry == 0).count() as u8;
            if still_open == open {
                continue;
            }
            for way in start..ways.len() {
                let columns = ways[way].stacks[at].columns;
                for (turn, order) in fitting(self.entries(columns, row), wanted, open).enumerate() {
                    if turn > 0 {
                        ways.push(ways[way]);
                    }
                    let way = if turn > 0 { ways.len() - 1 } else { way };
                    ways[way].stacks[at] =
                        Stack { columns: order.map(|c| columns[c]), open: still_open };
                }
            }
        }
        let mut fresh = key & key >> 1 & key >> 2 & key >> 3 & 0x1_1111_1111;
        for name in (named + 1..).take(fresh.count_ones() as usize) {
            let place = 8 - fresh.ilog2() as usize / 4;
            fresh ^= 1 << fresh.ilog2();
            for way in &mut ways[start..] {
                way.names
                    [usize::from(row[usize::from(way.stacks[place / 3].columns[place % 3])])] =
                    name;
            }
        }
    }

    fn ways(&self) -> u32 {
        let open = self.stacks.iter().map(|stack| stack.open).chain([self.open_stacks()]);
        self.weight * open.map(|count| FACTORIALS[usize::from(count)]).product::<u32>()
    }
}

/// The orders of the first `open` of three `keys` that give those `wanted`. Blanks keep their order.
#[inline(always)]
fn fitting<T: Copy + Default + Eq>(
    keys: [T; 3],
    wanted: [T; 3],
    open: u8,
) -> impl Iterator<Item = [usize; 3]> {
    ORDERS.into_iter().take(FACTORIALS[usize::from(open)] as usize).filter(move |&[a, b, c]| {
        let is_blank = |at: usize| at < open.into() && wanted[at] == T::default();
        (keys[a] == wanted[0])
            & (keys[b] == wanted[1])
            & (keys[c] == wanted[2])
            & (a < b || !is_blank(1))
            & (b < c || !is_blank(2))
    })
}
