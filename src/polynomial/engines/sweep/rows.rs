//! The polynomials of the states, packed with no pointers, and their sums.
//!
//! A coefficient is a number in base 2⁵⁴ whose digits are signed and may grow past the base. So rows add
//! as plain vectors, and the carries are settled only every few steps. A row is a list of *runs*: one
//! digit of some consecutive coefficients. Zeros at the ends of a run are left out.
//!
//! ```text
//! digit, power across │ first power along, length │ values … │ the next run …
//! ```

use num_bigint::BigInt;

pub(super) const DIGIT_BITS: u32 = 54;
const HALF: i64 = 1 << (DIGIT_BITS - 1);
/// A row's *weight* says that no digit of it passes that many halves of the base.
const HEAVIEST: u64 = 1000;
/// A heavier row has its carries settled before it is stored.
const HEAVIEST_STORED: u64 = 80;

/// The digits, and the powers across and along, that rows may have.
pub(super) type Shape = [usize; 3];

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub words: &'a [i64],
    pub weight: u64,
}

impl<'a> Row<'a> {
    pub const ONE: Self = Self { words: &[0, 1, 1], weight: 1 };

    /// Each run's first place, in the order of a [`Shape`], and its values.
    #[inline(always)]
    pub fn runs(self) -> impl Iterator<Item = (Shape, &'a [i64])> {
        let mut rest = self.words;
        std::iter::from_fn(move || {
            let &[line, span] = rest.split_off(..2)?.first_chunk()?;
            let (high, low) = (|word: i64| (word >> 32) as usize, |word: i64| word as u32 as usize);
            Some(([high(line), low(line), high(span)], rest.split_off(..low(span))?))
        })
    }

    /// The powers across and along, and the coefficient, of each term.
    pub fn terms(self) -> impl Iterator<Item = (usize, usize, BigInt)> {
        let mut digits = Vec::new();
        for ([digit, across, along], values) in self.runs() {
            digits
                .extend((along..).zip(values).map(|(along, &value)| (across, along, digit, value)));
        }
        digits.sort_unstable();
        let whole = |digits: &[(usize, usize, usize, i64)]| {
            let (mut value, mut place) = (BigInt::ZERO, digits[digits.len() - 1].2);
            for &(_, _, digit, next) in digits.iter().rev() {
                (value, place) = ((value << ((place - digit) * DIGIT_BITS as usize)) + next, digit);
            }
            (digits[0].0, digits[0].1, value << (place * DIGIT_BITS as usize))
        };
        Vec::from_iter(digits.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(whole)).into_iter()
    }
}

/// A sum of multiples of rows. It is all zeros between one sum and the next.
pub(super) struct Sum {
    /// A line of values for each digit and power across.
    values: Vec<i64>,
    /// The part of each line that may not be zero.
    spans: Vec<(usize, usize)>,
    across: usize,
    along: usize,
    weight: u64,
    /// What the rows so far have needed.
    pub used: Shape,
}

const NO_SPAN: (usize, usize) = (usize::MAX, 0);

impl Sum {
    /// The `shape` must hold every term. Carries get further digits.
    pub fn new([digits, across, along]: Shape) -> Self {
        let lines = (digits + 3) * across;
        Self {
            values: vec![0; lines * along],
            spans: vec![NO_SPAN; lines],
            across,
            along,
            weight: 0,
            used: [1; 3],
        }
    }

    #[inline(always)]
    fn part(&mut self, [digit, across, along]: Shape, length: usize) -> &mut [i64] {
        let line = digit * self.across + across;
        let (start, end) = self.spans[line];
        self.spans[line] = (start.min(along), end.max(along + length));
        &mut self.values[line * self.along + along..][..length]
    }

    #[inline(always)]
    fn make_room(&mut self, weight: u64) {
        if self.weight + weight > HEAVIEST {
            self.carry();
        }
        self.weight += weight;
    }

    /// Adds a multiple of a row, with its places moved up `by` so much. No product may pass 2¹²⁶.
    #[inline(always)]
    pub fn add(&mut self, row: Row, factor: i128, by: Shape) {
        let moved = |at: Shape| [at[0] + by[0], at[1] + by[1], at[2] + by[2]];
        let weight = factor.unsigned_abs().min(HEAVIEST.into()) as u64 * row.weight;
        if weight >= HEAVIEST {
            for (at, values) in row.runs() {
                self.add_wide(values, factor, moved(at));
            }
            return;
        }
        self.make_room(weight);
        for (at, values) in row.runs() {
            let pairs = self.part(moved(at), values.len()).iter_mut().zip(values);
            match factor as i64 {
                1 => pairs.for_each(|(sum, value)| *sum += value),
                -1 => pairs.for_each(|(sum, value)| *sum -= value),
                factor => pairs.for_each(|(sum, value)| *sum += factor * value),
            }
        }
    }

    /// Adds products that need up to three digits each.
    pub fn add_wide(&mut self, values: &[i64], factor: i128, [digit, across, along]: Shape) {
        self.make_room(2);
        for more in 0..3 {
            self.part([digit + more, across, along], values.len());
        }
        let (first, stride) =
            ((digit * self.across + across) * self.along + along, self.across * self.along);
        let (low, rest) = self.values[first..].split_at_mut(stride);
        let (middle, high) = rest.split_at_mut(stride);
        for (((low, middle), high), &value) in low.iter_mut().zip(middle).zip(high).zip(values) {
            let mut product = i128::from(value) * factor;
            for sum in [low, middle] {
                let above = (product + i128::from(HALF)) >> DIGIT_BITS;
                *sum += (product - (above << DIGIT_BITS)) as i64;
                product = above;
            }
            *high += product as i64;
        }
    }

    #[inline(always)]
    fn carry(&mut self) {
        for line in 0..self.spans.len() - self.across {
            let (start, end) = self.spans[line];
            if start >= end {
                continue;
            }
            let (lower, upper) =
                self.values[line * self.along..].split_at_mut(self.across * self.along);
            let mut any = 0;
            for (value, above) in lower[start..end].iter_mut().zip(&mut upper[start..end]) {
                let carried = (*value + HALF) >> DIGIT_BITS;
                *value -= carried << DIGIT_BITS;
                *above += carried;
                any |= carried;
            }
            if any != 0 {
                let above = &mut self.spans[line + self.across];
                *above = (above.0.min(start), above.1.max(end));
            }
        }
        self.weight = 1;
    }

    /// Moves the sum to the end of some `words`, and gives its weight, which is 1 if it must be `tidy`.
    #[inline(always)]
    pub fn store(&mut self, words: &mut Vec<i64>, tidy: bool) -> u64 {
        if self.weight > if tidy { 1 } else { HEAVIEST_STORED } {
            self.carry();
        }
        for (digit, spans) in self.spans.chunks_exact_mut(self.across).enumerate() {
            for (across, span) in spans.iter_mut().enumerate().filter(|(_, span)| span.0 < span.1) {
                let (start, end) = std::mem::replace(span, NO_SPAN);
                let values =
                    &mut self.values[(digit * self.across + across) * self.along..][start..end];
                let Some(first) = values.iter().position(|&value| value != 0) else { continue };
                let last = values.iter().rposition(|&value| value != 0).unwrap_or(first);
                words.extend([
                    (digit as i64) << 32 | across as i64,
                    ((start + first) as i64) << 32 | (last + 1 - first) as i64,
                ]);
                words.extend_from_slice(&values[first..=last]);
                values[first..=last].fill(0);
                self.used = [
                    self.used[0].max(digit + 1),
                    self.used[1].max(across + 1),
                    self.used[2].max(start + last + 1),
                ];
            }
        }
        std::mem::take(&mut self.weight)
    }
}
