//! Polynomials as text and as LaTeX.

use std::convert::Infallible;
use std::fmt;

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::{Basis, Expansion, Factorisation, Polynomial};
use crate::budget::Meter;
use crate::error::during;
use crate::{Budget, Result};

/// Text is copied on its way to a file or into another language, so room is kept for that too.
const COPIES: u64 = 3;

/// A way to write a formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Plain text, such as `λ^2 - λ`.
    #[default]
    Text,
    /// For LaTeX's maths mode.
    Latex,
}

/// Each number in decimal. For a long polynomial this takes more time than finding it.
///
/// # Errors
/// The budget runs out.
pub fn decimals(numbers: &[BigInt], budget: &Budget) -> Result<Vec<String>> {
    let meter = budget.start();
    make_room(numbers.iter(), &meter)?;
    let written = numbers.iter().map(|number| meter.check().map(|()| number.to_string()));
    written.collect::<Result<_>>().map_err(while_writing)
}

fn make_room<'a>(numbers: impl Iterator<Item = &'a BigInt>, meter: &Meter) -> Result<()> {
    let terms = numbers.filter(|number| !number.is_zero());
    let bytes: u64 = terms.map(|number| 16 + number.bits() * 31 / 100).sum();
    meter.reserve(COPIES * bytes, "writing the polynomial out")
}

fn while_writing(error: crate::Error) -> crate::Error {
    during(|| "the polynomial was found, but not yet written out".into())(error)
}

impl Notation {
    fn variable(self) -> &'static str {
        match self {
            Self::Text => "λ",
            Self::Latex => r"\lambda",
        }
    }

    /// A superscript or subscript.
    fn script(self, base: &str, mark: char, number: usize) -> String {
        match self {
            Self::Text => format!("{base}{mark}{number}"),
            Self::Latex => format!("{base}{mark}{{{number}}}"),
        }
    }

    fn power(self, base: &str, exponent: usize) -> String {
        match exponent {
            0 => String::new(),
            1 => base.to_owned(),
            _ => self.script(base, '^', exponent),
        }
    }

    fn basis_element(self, basis: Basis, degree: usize) -> String {
        let x = self.variable();
        match basis {
            Basis::Falling if degree > 1 => self.script(&format!("({x})"), '_', degree),
            Basis::Tree if degree > 1 => {
                x.to_owned() + &self.power(&format!("({x} - 1)"), degree - 1)
            }
            _ => self.power(x, degree),
        }
    }

    fn sum<E>(
        self,
        coefficients: &[BigInt],
        basis: Basis,
        check: impl Fn() -> Result<(), E>,
    ) -> Result<String, E> {
        let mut text = String::new();
        for (degree, coefficient) in coefficients.iter().enumerate().rev() {
            if coefficient.is_zero() {
                continue;
            }
            check()?;
            text += match (text.is_empty(), coefficient.is_negative()) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            };
            if degree == 0 || !coefficient.magnitude().is_one() {
                text += &coefficient.magnitude().to_string();
            }
            text += &self.basis_element(basis, degree);
        }
        Ok(if text.is_empty() { "0".to_owned() } else { text })
    }

    fn product<E>(
        self,
        product: &Factorisation,
        check: impl Fn() -> Result<(), E>,
    ) -> Result<String, E> {
        let mut text = product.constant.to_string();
        if product.constant.magnitude().is_one() && !product.factors.is_empty() {
            text.pop();
        }
        for factor in &product.factors {
            let sum = self.sum(factor.polynomial.coefficients(), Basis::Power, &check)?;
            let base = if sum == self.variable() { sum } else { format!("({sum})") };
            text += &self.power(&base, factor.multiplicity);
        }
        Ok(text)
    }
}

macro_rules! written {
    ($type:ty, |$value:ident| $numbers:expr, |$notation:ident, $check:ident| $text:expr) => {
        impl $type {
            /// The formula for LaTeX's maths mode.
            pub fn latex(&self) -> String {
                self.in_full(Notation::Latex)
            }

            /// The formula, within a budget.
            ///
            /// # Errors
            /// The budget runs out.
            pub fn written(&self, notation: Notation, budget: &Budget) -> Result<String> {
                let (meter, $value) = (budget.start(), self);
                make_room($numbers, &meter)?;
                let ($notation, $check) = (notation, || meter.check());
                $text.map_err(while_writing)
            }

            fn in_full(&self, $notation: Notation) -> String {
                let ($value, $check) = (self, || Ok::<_, Infallible>(()));
                let Ok(text) = $text;
                text
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.in_full(Notation::Text))
            }
        }
    };
}

written!(Polynomial, |value| value.coefficients().iter(), |notation, check| notation.sum(
    value.coefficients(),
    Basis::Power,
    check
));
written!(Expansion, |value| value.coefficients.iter(), |notation, check| notation.sum(
    &value.coefficients,
    value.basis,
    check
));
written!(
    Factorisation,
    |value| value.factors.iter().flat_map(|factor| factor.polynomial.coefficients()),
    |notation, check| notation.product(value, check)
);
