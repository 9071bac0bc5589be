//! The polynomials of the sweep's states, packed with no pointers.
//!
//! A coefficient is a number in base 2⁶⁴ whose digits are signed, so a small one of either sign needs
//! one digit. A state's row has the lowest digit of each coefficient, then the next digit of each, and
//! so on. Rows are summed in `i128`, and the carries are settled once at the end.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::states::{Key, Move, Term};
use crate::Result;
use crate::algebra::Polynomial;
use crate::budget::Meter;

/// The rows that are fetched from memory together.
const FETCH_AHEAD: usize = 48;

/// Some states, with their polynomials.
pub(super) struct Shard<const WORDS: usize> {
    pub keys: Vec<Key<WORDS>>,
    rows: Vec<i64>,
    coefficients: usize,
    digits: usize,
}

impl<const WORDS: usize> Shard<WORDS> {
    /// The empty state, with the polynomial 1.
    pub fn start() -> Self {
        Self { keys: vec![[0; WORDS]], rows: vec![1], coefficients: 1, digits: 1 }
    }

    fn row(&self, at: usize) -> &[i64] {
        let length = self.coefficients * self.digits;
        &self.rows[at * length..][..length]
    }

    pub fn polynomial(&self, at: usize) -> Polynomial {
        Polynomial::from_coefficients((0..self.coefficients).map(|power| {
            let digits = self.row(at)[power..].iter().step_by(self.coefficients).rev();
            digits.fold(BigInt::ZERO, |value, &digit| (value << 64) + digit)
        }))
    }

    /// The states that `moves` lead to from `old`. Those whose terms cancel are left out.
    pub fn gather(moves: Vec<Vec<Move<WORDS>>>, old: &[Self], meter: &Meter) -> Result<Self> {
        let Arrivals { keys, terms, ends } = Arrivals::new(moves, meter)?;
        let (states, coefficients) = (keys.len(), old[0].coefficients + 1);
        let source = |term: &Term| old[usize::from(term.shard)].row(term.row as usize);
        let old_digits = old.iter().map(|shard| shard.digits).max().unwrap_or(1);
        let mut new =
            Self { keys: Vec::with_capacity(states), rows: vec![], coefficients, digits: 0 };
        let mut sums = vec![0i128; coefficients * old_digits];
        let mut row = vec![0i64; coefficients * (old_digits + 1)];
        let rows_per_check = (1 << 17) / row.len() + 1;
        let (mut start, mut fetched) = (0, 0);
        for (done, (key, end)) in keys.into_iter().zip(ends).enumerate() {
            if (done + 1).is_multiple_of(rows_per_check) {
                meter.check()?;
            }
            if end > fetched {
                // The old rows lie all over memory. Touching many at once overlaps the waits for them.
                let ahead = &terms[fetched..terms.len().min(end + FETCH_AHEAD)];
                let lines = |term| source(term).iter().step_by(8).chain(source(term).last());
                std::hint::black_box(
                    ahead.iter().flat_map(lines).fold(0, |any, digit| any | digit),
                );
                fetched += ahead.len();
            }
            sums.fill(0);
            for term in &terms[std::mem::replace(&mut start, end)..end] {
                let (mut digits, mut sums) = (source(term), &mut sums[..]);
                while let Some(digit) = digits.split_off(..coefficients - 1) {
                    add_multiple(sums, digit, term.constant);
                    if term.linear {
                        add_multiple(&mut sums[1..], digit, 1);
                    }
                    sums = &mut sums[coefficients..];
                }
            }
            carry(&sums, &mut row, coefficients);
            let nonzero = |digit: &[i64]| digit.iter().fold(0, |any, part| any | part) != 0;
            let Some(top) = row.chunks_exact(coefficients).rposition(nonzero) else { continue };
            if top >= new.digits {
                new.widen(top + 1, states, meter)?;
            }
            new.keys.push(key);
            new.rows.extend_from_slice(&row[..coefficients * new.digits]);
        }
        Ok(new)
    }

    fn widen(&mut self, digits: usize, states: usize, meter: &Meter) -> Result<()> {
        let length = self.coefficients * digits;
        meter.reserve(8 * (states * length) as u64, "the polynomials")?;
        let mut rows = Vec::with_capacity(states * length);
        for at in 0..self.keys.len() {
            rows.extend_from_slice(self.row(at));
            rows.resize((at + 1) * length, 0);
        }
        (self.rows, self.digits) = (rows, digits);
        Ok(())
    }
}

/// Moves grouped by the state that they lead to.
struct Arrivals<const WORDS: usize> {
    keys: Vec<Key<WORDS>>,
    terms: Vec<Term>,
    /// Where the terms of each key end.
    ends: Vec<usize>,
}

impl<const WORDS: usize> Arrivals<WORDS> {
    /// A counting sort, on numbers given to the keys as they first come.
    fn new(moves: Vec<Vec<Move<WORDS>>>, meter: &Meter) -> Result<Self> {
        let total = moves.iter().map(Vec::len).sum();
        let mut number_of = FxHashMap::with_capacity_and_hasher(total / 2, Default::default());
        let (mut keys, mut counts, mut numbers) =
            (Vec::new(), Vec::new(), Vec::with_capacity(total));
        for next in moves.iter().flatten() {
            if numbers.len().is_multiple_of(1 << 14) {
                meter.check()?;
            }
            let number = *number_of.entry(next.key).or_insert_with(|| {
                keys.push(next.key);
                counts.push(0);
                keys.len() - 1
            });
            counts[number] += 1;
            numbers.push(number);
        }
        let starts = counts.iter().scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count)));
        let mut ends: Vec<usize> = starts.collect();
        let mut terms = vec![Term::default(); total];
        for (next, number) in moves.iter().flatten().zip(numbers) {
            terms[ends[number]] = next.term;
            ends[number] += 1;
        }
        Ok(Self { keys, terms, ends })
    }
}

#[inline]
fn add_multiple(sums: &mut [i128], terms: &[i64], factor: i16) {
    for (sum, &term) in sums.iter_mut().zip(terms) {
        *sum += i128::from(term) * i128::from(factor);
    }
}

/// Writes `sums` as digits, of which `row` has one more for each coefficient.
fn carry(sums: &[i128], row: &mut [i64], coefficients: usize) {
    let (lower, carries) = row.split_at_mut(sums.len());
    carries.fill(0);
    for (digits, sums) in lower.chunks_exact_mut(coefficients).zip(sums.chunks_exact(coefficients))
    {
        for ((digit, sum), carry) in digits.iter_mut().zip(sums).zip(carries.iter_mut()) {
            let total = sum + i128::from(*carry);
            *digit = total as i64;
            *carry = ((total - i128::from(*digit)) >> 64) as i64;
        }
    }
}
