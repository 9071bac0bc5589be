//! Homogeneous symmetric functions in four bases (Stanley, *Enumerative Combinatorics 2*, chapter 7).
//!
//! The coefficient of a monomial function m in f is the scalar product of f with the complete function
//! h of the same partition. So f's product with anything follows from writing that in the h.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::Result;
use crate::budget::Meter;
use crate::text::choice::choice;

/// A partition, from its largest part down.
pub(crate) type Parts = SmallVec<[u8; 24]>;
/// A polynomial in h₁, h₂ and so on, or in the e. No coefficient passes n!.
type Products = FxHashMap<Parts, i128>;

choice! {
    /// The functions of which a [`SymmetricFunction`] is a sum.
    #[derive(Default)]
    pub enum SymmetricBasis "basis of symmetric functions" {
        /// Products of power sums, written p.
        #[default]
        Power = "power",
        /// Products of elementary functions, written e.
        Elementary = "elementary",
        /// Monomial functions, written m.
        Monomial = "monomial",
        /// Schur functions, written s.
        Schur = "schur",
    }
}

impl SymmetricBasis {
    pub(super) fn letter(self) -> &'static str {
        &self.name()[..1]
    }
}

/// A multiple of one function of a basis.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SymmetricTerm {
    /// The partition that names it, from the largest part down.
    pub partition: Vec<usize>,
    /// The multiple.
    #[serde(with = "crate::text::decimal")]
    pub coefficient: BigInt,
}

/// A symmetric function, such as `2p[3] - 3p[2,1] + p[1,1,1]`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SymmetricFunction {
    /// The basis.
    pub basis: SymmetricBasis,
    /// The terms that are not 0, from the greatest partition down.
    pub terms: Vec<SymmetricTerm>,
}

impl SymmetricFunction {
    /// Whether no coefficient in its basis is negative.
    pub fn is_positive(&self) -> bool {
        !self.terms.iter().any(|term| term.coefficient.is_negative())
    }

    /// The function that has these coefficients of the `monomials`, one for every partition of its
    /// degree, which is at most 30. Its coefficients in the `basis` are integers below 2¹²⁷ in size.
    pub(crate) fn from_monomials(
        monomials: &FxHashMap<Parts, i128>,
        basis: SymmetricBasis,
        meter: &Meter,
    ) -> Result<Self> {
        let mut expansions = Expansions::default();
        let mut sums = Products::default();
        for (parts, &own) in monomials {
            meter.check()?;
            let product = |in_h: &Products| -> BigInt {
                in_h.iter().map(|(h, &times)| BigInt::from(monomials[h]) * times).sum()
            };
            let whole = |number: BigInt| i128::try_from(number).expect("the coefficient fits");
            let coefficient = match basis {
                SymmetricBasis::Monomial => own,
                SymmetricBasis::Schur => whole(product(expansions.schur(parts))),
                _ => whole(product(expansions.power(parts)) / centraliser(parts)),
            };
            if basis == SymmetricBasis::Elementary {
                // Exchanging e and h changes only the sign of a power sum.
                let is_odd = parts.iter().filter(|&part| part % 2 == 0).count() % 2 == 1;
                add_multiple(
                    &mut sums,
                    expansions.power(parts),
                    &[],
                    if is_odd { -coefficient } else { coefficient },
                );
            } else {
                sums.insert(parts.clone(), coefficient);
            }
        }
        let term = |(parts, c): (Parts, i128)| SymmetricTerm {
            partition: parts.into_iter().map(usize::from).collect(),
            coefficient: c.into(),
        };
        let mut terms =
            Vec::from_iter(sums.into_iter().filter(|entry| !entry.1.is_zero()).map(term));
        terms.sort_unstable_by(|a, b| b.cmp(a));
        Ok(Self { basis, terms })
    }
}

/// The permutations that commute with one whose cycles have these lengths.
fn centraliser(parts: &[u8]) -> u128 {
    parts
        .chunk_by(u8::eq)
        .flat_map(|alike| (1..).zip(alike).map(|(at, &part)| at * u128::from(part)))
        .product()
}

/// Adds `factor` times `terms` times the product named by some `more` parts. Sums on the way may wrap.
fn add_multiple(sums: &mut Products, terms: &Products, more: &[u8], factor: i128) {
    for (parts, times) in terms {
        let mut parts =
            Parts::from_iter(parts.iter().chain(more).copied().filter(|&part| part > 0));
        parts.sort_unstable_by(|a, b| b.cmp(a));
        let sum = sums.entry(parts).or_default();
        *sum = sum.wrapping_add(times.wrapping_mul(factor));
    }
}

/// Functions of one basis in terms of the h, each found once.
#[derive(Default)]
struct Expansions(FxHashMap<Parts, Products>);

impl Expansions {
    fn known_or(&mut self, parts: &[u8], find: impl FnOnce(&mut Self, &mut Products)) -> &Products {
        if !self.0.contains_key(parts) {
            let mut sum = Products::from_iter(parts.is_empty().then(|| (Parts::new(), 1)));
            if !parts.is_empty() {
                find(self, &mut sum);
            }
            sum.retain(|_, times| *times != 0);
            self.0.insert(parts.into(), sum);
        }
        &self.0[parts]
    }

    /// Newton's identity on the last part k: pₖ = k·hₖ − Σ hₖ₋ᵢ·pᵢ.
    fn power(&mut self, parts: &[u8]) -> &Products {
        self.known_or(parts, |known, sum| {
            let (rest, k) = (&parts[..parts.len() - 1], parts[parts.len() - 1]);
            add_multiple(sum, known.power(rest), &[k], k.into());
            for lower in 1..k {
                add_multiple(sum, known.power(&[rest, &[lower]].concat()), &[k - lower], -1);
            }
        })
    }

    /// The determinant of Jacobi and Trudi, down its first column.
    fn schur(&mut self, parts: &[u8]) -> &Products {
        self.known_or(parts, |known, sum| {
            for (row, &part) in
                parts.iter().enumerate().take_while(|&(row, &part)| row <= part.into())
            {
                let minor = Vec::from_iter(
                    parts[..row]
                        .iter()
                        .map(|above| above + 1)
                        .chain(parts[row + 1..].iter().copied()),
                );
                add_multiple(
                    sum,
                    known.schur(&minor),
                    &[part - row as u8],
                    if row % 2 == 0 { 1 } else { -1 },
                );
            }
        })
    }
}
