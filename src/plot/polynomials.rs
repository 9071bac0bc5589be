//! A chromatic polynomial's curve, and its roots in the complex plane.

use num_bigint::{BigInt, Sign};
use num_traits::ToPrimitive;
use plotters::style::Color;

use super::Picture;
use super::axis::{Axis, span};
use super::canvas::{Canvas, Lettering, at};
use super::chart::Chart;
use super::distributions::check;
use super::palette::{self, BLUE, GREY};
use crate::polynomial::{Chromatic, Polynomial, Root};
use crate::{Meter, Result, limits};

const SAMPLES: u64 = 512;
const HIGHEST_DEGREE: usize = 2_000;
/// A curve that rises past this would hide its roots on a linear axis.
const LINEAR_UP_TO: f64 = 100.0;
/// Above this many roots, dots are small and see-through.
const FEW_ROOTS: usize = 300;

/// The curve from where it starts to count colourings until just past the chromatic number, with a
/// dot at each whole number. A steep curve is drawn on an axis that is logarithmic either side of 0.
///
/// ```
/// use chromadoku::{Budget, graph, plot, polynomial};
///
/// let petersen = graph::named("petersen", 0)?;
/// let chromatic = polynomial::chromatic(&petersen, &Default::default(), &Budget::default())?;
/// assert!(plot::curve(&chromatic)?.svg().contains("120"));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The degree is past 2,000.
pub fn curve(chromatic: &Chromatic) -> Result<Picture> {
    limits::check(chromatic.polynomial.degree() as u128, HIGHEST_DEGREE, "powers in a curve")?;
    let chromatic = chromatic.clone();
    Ok(Picture::deferred(move |meter| draw_curve(&chromatic, meter)))
}

fn draw_curve(chromatic: &Chromatic, meter: &Meter) -> Result<Canvas> {
    let polynomial = &chromatic.polynomial;
    let first = u64::from(chromatic.valid_from);
    let width = chromatic.chromatic_number().map_or(0, u64::from).saturating_sub(first).max(1) + 1;
    // Each whole number is a sample, so the curve meets its roots exactly.
    let parts = (SAMPLES / width).max(2);
    let samples = (first * parts..=(first + width) * parts).map(|step| {
        meter.check()?;
        Ok((step as f64 / parts as f64, signed_logarithm(polynomial, step, parts)))
    });
    let mut points: Vec<(f64, f64)> = samples.collect::<Result<_>>()?;

    let steep = points.iter().any(|point| point.1.abs() > LINEAR_UP_TO.log10());
    if !steep {
        points.iter_mut().for_each(|(_, y)| *y = (10f64.powf(y.abs()) - 1.0).copysign(*y));
    }
    let heights = points.iter().map(|point| point.1).chain([0.0]);
    let y =
        if steep { Axis::signed_powers("P(λ)", heights) } else { Axis::linear("P(λ)", heights) };
    let x = Axis::linear("number of colours, λ", points.iter().map(|point| point.0));
    let mut chart = Chart::new(x, y);
    chart.horizontal(0.0, GREY);
    chart.line(points.iter().copied(), BLUE);
    for (colours, &(x, y)) in (first..).zip(points.iter().step_by(parts as usize)) {
        chart.dot(x, y, 3.2, palette::series(5));
        if y > 0.0 && y < if steep { 12.0 } else { f64::INFINITY } {
            let value = polynomial.evaluate(colours).to_string();
            let anchor = chart.point(x, y) - at(5.0 + Lettering::NOTE.width(&value) / 2.0, 9.0);
            chart.canvas.text(anchor, &value, Lettering::NOTE);
        }
    }
    chart.finish().canvas(meter).cloned()
}

/// ±log₁₀(1 + |P(x)|) at x = `top` / `bottom`. Floating point would lose P to cancellation.
fn signed_logarithm(polynomial: &Polynomial, top: u64, bottom: u64) -> f64 {
    let (mut value, mut scale) = (BigInt::ZERO, BigInt::from(1));
    for coefficient in polynomial.coefficients().iter().rev() {
        value = value * top + coefficient * &scale;
        scale *= bottom;
    }
    scale /= bottom;
    let logarithm = |number: &BigInt| {
        let dropped = number.bits().saturating_sub(64);
        (number >> dropped).to_f64().unwrap_or(1.0).log10() + dropped as f64 * 2f64.log10()
    };
    let size = logarithm(&(BigInt::from(value.magnitude().clone()) + &scale)) - logarithm(&scale);
    if value.sign() == Sign::Minus { -size } else { size }
}

/// Roots in the complex plane, on equal scales. Where they are few, a repeated one shows how often.
///
/// ```
/// use chromadoku::{Budget, plot, polynomial};
///
/// let square = polynomial::Polynomial::from_coefficients([0, -3, 6, -4, 1]);
/// let roots = polynomial::roots(&square, &Budget::default())?;
/// assert_eq!(plot::roots(&roots)?.svg().matches("<circle").count(), 4);
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// There are no roots, or one is past 10³⁰⁰ in size.
pub fn roots(roots: &[Root]) -> Result<Picture> {
    check(roots.iter().map(|root| root.re.hypot(root.im)))?;
    let (left, right) = span(roots.iter().map(|root| root.re));
    let tallest = span(roots.iter().map(|root| root.im.abs())).1;
    let longer = (right - left).max(2.0 * tallest).max(1.0).max(right.abs() * 1e-6);
    let half = at((right - left) / 2.0, tallest).map(|half| half.max(longer / 4.0));
    let middle = f64::midpoint(left, right);
    let mut chart = Chart::sized(
        Axis::linear("real part", [middle - half.x, middle + half.x]),
        Axis::linear("imaginary part", [-half.y, half.y]),
        half * (420.0 / half.max()),
    );
    chart.horizontal(0.0, GREY);
    let few = roots.len() <= FEW_ROOTS;
    let (radius, colour) = if few { (3.2, BLUE.mix(1.0)) } else { (1.1, BLUE.mix(0.6)) };
    let mut drawn = rustc_hash::FxHashSet::default();
    for root in roots {
        // A census has millions of roots, and a file need not hold two for one spot.
        if drawn.insert(chart.point(root.re, root.im).map(|along| along.round() as i32)) {
            chart.dot(root.re, root.im, radius, colour);
            if few && root.multiplicity > 1 {
                chart.annotate(root.re, root.im, &format!("×{}", root.multiplicity));
            }
        }
    }
    Ok(chart.finish())
}
