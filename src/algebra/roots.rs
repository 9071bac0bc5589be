//! The complex roots of a polynomial, each proved right to the precision of an `f64`.
//!
//! Chromatic polynomials are so ill-conditioned that floating point loses every digit. So integer
//! and repeated roots are divided out exactly, and the rest are found all at once by the
//! Ehrlich–Aberth iteration, with the polynomial evaluated in fixed point of as many bits as it needs.
//!
//! A disc about z of radius n·|p(z)/p′(z)| holds a root. The iteration ends when the n discs,
//! widened by the rounding error, are tiny and far apart: then each holds exactly one.

use std::f64::consts::TAU;

use nalgebra::Complex;
use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive, Zero};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Polynomial;
use super::factor::square_free;
use crate::budget::Meter;
use crate::{Budget, Error, Result};

/// The bits after the binary point to begin with.
const FIRST_PRECISION: u64 = 192;
/// A root is settled when its disc is this much smaller than it, and than the gap to any other.
const TOLERANCE: f64 = 1e-36;
/// Lower degrees are not worth sharing among threads.
const ROOTS_PER_TASK: usize = 16;

/// A root of a polynomial.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Root {
    /// The real part.
    pub re: f64,
    /// The imaginary part: exactly 0 for a real root.
    pub im: f64,
    /// How many times the root is repeated.
    pub multiplicity: usize,
}

/// The distinct roots, by rising real and then imaginary part. A constant, even 0, has none listed.
///
/// ```
/// use chromadoku::{Budget, Polynomial, polynomial};
///
/// let square = Polynomial::from_coefficients([0, -3, 6, -4, 1]);
/// let roots = polynomial::roots(&square, &Budget::default())?;
/// assert_eq!((roots[3].re, roots[3].im), (1.5, 0.75_f64.sqrt()));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The budget runs out, or the roots are too large, small or close for the range of an `f64`.
pub fn roots(polynomial: &Polynomial, budget: &Budget) -> Result<Vec<Root>> {
    let meter = budget.start();
    let mut roots = Vec::new();
    for factor in square_free(polynomial, &meter)?.factors {
        let multiplicity = factor.multiplicity;
        let places = match factor.polynomial.coefficients() {
            [constant, slope] => vec![Complex::new(ratio(&-constant, slope), 0.0)],
            _ => simple_roots(&factor.polynomial, &meter)?,
        };
        roots.extend(places.into_iter().map(|z| Root { re: z.re, im: z.im, multiplicity }));
    }
    roots.sort_by(|a, b| a.re.total_cmp(&b.re).then(a.im.total_cmp(&b.im)));
    Ok(roots)
}

/// A complex number in fixed point. Its user knows how many bits follow the point.
#[derive(Clone, Default)]
struct Fixed {
    re: BigInt,
    im: BigInt,
}

impl Fixed {
    fn from_float(z: Complex<f64>, precision: u64) -> Option<Self> {
        let part = |x: f64| {
            let spare = (60.0 - x.abs().log2()).clamp(0.0, 1000.0) as i32;
            Some(BigInt::from_f64(x * 2f64.powi(spare))? << precision >> spare)
        };
        Some(Self { re: part(z.re)?, im: part(z.im)? })
    }

    fn to_float(&self, precision: u64) -> Complex<f64> {
        Complex::new(scaled(&self.re, precision), scaled(&self.im, precision))
    }

    fn minus(&self, other: &Self) -> Self {
        Self { re: &self.re - &other.re, im: &self.im - &other.im }
    }

    fn times(&self, other: &Self, precision: u64) -> Self {
        Self {
            re: (&self.re * &other.re - &self.im * &other.im) >> precision,
            im: (&self.re * &other.im + &self.im * &other.re) >> precision,
        }
    }

    fn bits(&self) -> u64 {
        self.re.bits().max(self.im.bits())
    }
}

/// `value` over 2 to the power `bits`, even where either alone would overflow.
fn scaled(value: &BigInt, bits: u64) -> f64 {
    let dropped = value.bits().saturating_sub(128);
    let head = (value >> dropped).to_f64().unwrap_or(f64::NAN);
    head * (dropped as f64 - bits as f64).exp2()
}

fn ratio(numerator: &BigInt, denominator: &BigInt) -> f64 {
    let bits = denominator.bits() + 128;
    scaled(&((numerator << bits) / denominator), bits)
}

/// The base 2 logarithm of the magnitude.
fn log_size(value: &BigInt) -> f64 {
    scaled(value, value.bits()).abs().log2() + value.bits() as f64
}

fn modulus(z: Complex<f64>) -> f64 {
    z.re.hypot(z.im)
}

/// What one evaluation says about one approximate root.
struct Verdict {
    correction: Complex<f64>,
    /// A root lies within this distance.
    radius: f64,
    settled: bool,
    /// Rounding error hides the polynomial's value.
    drowned: bool,
}

/// The iteration, on a polynomial whose roots were moved by `centre` to lie about 0.
struct Aberth {
    centred: Polynomial,
    centre: i64,
    precision: u64,
    points: Vec<Fixed>,
}

fn simple_roots(polynomial: &Polynomial, meter: &Meter) -> Result<Vec<Complex<f64>>> {
    let degree = polynomial.degree();
    let out_of_range = || Error::limit("the roots are beyond the range of floating point");
    let sum = ratio(&-&polynomial.coefficients()[degree - 1], polynomial.leading());
    let centre = (sum / degree as f64).round().clamp(-1e5, 1e5) as i64;
    let centred = polynomial.copied(meter)?.shifted(-centre, meter)?;
    let starts = starting_points(&centred).into_iter();
    let points: Option<_> = starts.map(|z| Fixed::from_float(z, FIRST_PRECISION)).collect();
    let points = points.ok_or_else(out_of_range)?;
    let mut aberth = Aberth { centred, centre, precision: FIRST_PRECISION, points };

    let mut radii = vec![f64::INFINITY; degree];
    let mut open: Vec<usize> = (0..degree).collect();
    // Convergence takes a few dozen rounds, and at worst a number that grows with the degree.
    for _ in 0..2000 + 20 * degree {
        let done = degree - open.len();
        meter.report(Some(done as f64 / degree as f64), || format!("{done} of {degree} roots"));
        let tasks = open.par_iter().with_min_len(ROOTS_PER_TASK);
        let verdicts: Vec<Verdict> =
            tasks.map(|&at| meter.check().map(|()| aberth.judge(at))).collect::<Result<_>>()?;
        for (&at, verdict) in open.iter().zip(&verdicts) {
            if verdict.settled {
                radii[at] = verdict.radius;
            } else if !verdict.drowned {
                let step = Fixed::from_float(verdict.correction, aberth.precision);
                aberth.points[at] = aberth.points[at].minus(&step.ok_or_else(out_of_range)?);
            }
        }
        open.retain(|&at| radii[at].is_infinite());
        if open.is_empty() {
            return Ok((0..degree).map(|at| aberth.rounded(at, radii[at])).collect());
        }
        if verdicts.iter().any(|verdict| verdict.drowned && !verdict.settled) {
            aberth.raise_precision(meter)?;
        }
    }
    Err(Error::limit("the roots did not converge"))
}

/// Bini's starting points: a circle for each side of the upper hull of the coefficients' logarithms.
fn starting_points(polynomial: &Polynomial) -> Vec<Complex<f64>> {
    let slope = |a: (usize, f64), b: (usize, f64)| (b.1 - a.1) / (b.0 - a.0) as f64;
    let mut hull: Vec<(usize, f64)> = Vec::new();
    for (power, c) in polynomial.coefficients().iter().enumerate().filter(|(_, c)| !c.is_zero()) {
        let next = (power, log_size(c));
        while matches!(hull[..], [.., a, b] if slope(a, b) <= slope(b, next)) {
            hull.pop();
        }
        hull.push(next);
    }
    let circles = hull.windows(2).flat_map(|side| {
        let (count, radius) = (side[1].0 - side[0].0, (-slope(side[0], side[1])).exp2());
        // Turning each circle by the golden angle spreads them out, and breaks mirror symmetry.
        let turn = 0.7 + 2.399_963 * side[0].0 as f64;
        (0..count).map(move |at| {
            let (sin, cos) = (turn + TAU * at as f64 / count as f64).sin_cos();
            Complex::new(radius * cos, radius * sin)
        })
    });
    circles.collect()
}

impl Aberth {
    fn judge(&self, at: usize) -> Verdict {
        let (z, precision, n) = (&self.points[at], self.precision, self.points.len() as f64);
        let (mut value, mut slope) = (Fixed::default(), Fixed::default());
        for coefficient in self.centred.coefficients().iter().rev() {
            slope = slope.times(z, precision);
            slope.re += &value.re;
            slope.im += &value.im;
            value = value.times(z, precision);
            value.re += coefficient << precision;
        }
        // From here on, all is in units that bring the slope near 1.
        let unit = slope.bits();
        let (value, slope) = (value.to_float(unit), slope.to_float(unit));
        // Each of Horner's steps loses under 2 in the last place, which later steps multiply by z.
        let growth = (n - 1.0) * modulus(z.to_float(precision)).log2().max(0.0);
        let noise = 2.0 * n * (growth - unit as f64).exp2();
        let radius = n * (modulus(value) + noise) / (modulus(slope) - n * noise).max(0.0);

        let (mut repulsion, mut room) = (Complex::new(0.0, 0.0), modulus(self.place(at)));
        for other in self.points[..at].iter().chain(&self.points[at + 1..]) {
            let gap = z.minus(other).to_float(precision);
            repulsion += gap.inv();
            room = room.min(modulus(gap));
        }
        let newton = value / slope;
        let last_place = (-(precision as f64)).exp2();
        Verdict {
            correction: newton / (1.0 - newton * repulsion),
            radius,
            settled: radius < TOLERANCE * room,
            drowned: modulus(value) <= 16.0 * (noise + last_place) || radius.is_infinite(),
        }
    }

    fn raise_precision(&mut self, meter: &Meter) -> Result<()> {
        let more = self.precision / 2;
        meter.reserve(self.precision * self.points.len() as u64, "the digits of the roots")?;
        for point in &mut self.points {
            point.re <<= more;
            point.im <<= more;
        }
        self.precision += more;
        Ok(())
    }

    /// An approximate root of the polynomial as it was before centring.
    fn place(&self, at: usize) -> Complex<f64> {
        let mut point = self.points[at].clone();
        point.re += BigInt::from(self.centre) << self.precision;
        point.to_float(self.precision)
    }

    /// A disc that meets the real axis is far from every other, so its root is its own conjugate.
    fn rounded(&self, at: usize, radius: f64) -> Complex<f64> {
        let z = self.place(at);
        let part = |x: f64| if x.abs() <= radius { 0.0 } else { x };
        Complex::new(part(z.re), part(z.im))
    }
}
