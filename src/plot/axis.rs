//! Scales: where a value lies along an axis, and which values get a tick.

use super::font;

const MOST_TICKS: usize = 9;
/// The share of a range that is left free at each end.
const PADDING: f64 = 0.04;

#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub title: String,
    /// The two ends; on a logarithmic axis, their logarithms.
    low: f64,
    high: f64,
    scale: Scale,
}

#[derive(Clone, Debug)]
enum Scale {
    Linear,
    Whole,
    Logarithmic,
    /// A value v comes as ±log₁₀(1 + |v|).
    SignedPowers,
    /// The name at position −i is `names[i]`.
    Named(Vec<String>),
}

/// The least and the greatest of `values`, or zeros if there are none.
pub(super) fn span(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let spans = values.into_iter().map(|value| (value, value));
    spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}

impl Axis {
    fn new(title: &str, (low, high): (f64, f64), room: f64, scale: Scale) -> Self {
        Self { title: title.into(), low: low - room, high: high + room, scale }
    }

    pub fn linear(title: &str, values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) = span(values);
        let least = if high > low { low.abs() * 1e-9 } else { (low.abs() / 10.0).max(0.5) };
        Self::new(title, (low, high), ((high - low) * PADDING).max(least), Scale::Linear)
    }

    /// For whole numbers, with room for a bar on each.
    pub fn whole(title: &str, values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) = span(values);
        let room = ((high - low) * PADDING).max(low.abs() * 1e-9).max(0.7);
        Self::new(title, (low, high), room, Scale::Whole)
    }

    /// For the heights of bars, which stand on zero.
    pub fn heights(title: &str, values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.into_iter().chain([0.0]).collect();
        let whole = values.iter().all(|value| value.fract() == 0.0);
        let (low, high) = span(values);
        let high = if high > low { high } else { 1.0 };
        let ends = (low * (1.0 + PADDING), high * (1.0 + PADDING));
        Self::new(title, ends, 0.0, if whole { Scale::Whole } else { Scale::Linear })
    }

    /// Spans the positive `values`, and at least one power of ten.
    pub fn logarithmic(title: &str, values: impl IntoIterator<Item = f64>) -> Self {
        let (low, high) = span(values.into_iter().filter(|&value| value > 0.0).map(f64::log10));
        let room = ((high - low) * PADDING).max((1.0 - (high - low)) / 2.0);
        Self::new(title, (low, high), room, Scale::Logarithmic)
    }

    /// For numbers of either sign and any size, each given as ±log₁₀(1 + its size).
    pub fn signed_powers(title: &str, logarithms: impl IntoIterator<Item = f64>) -> Self {
        Self { scale: Scale::SignedPowers, ..Self::linear(title, logarithms) }
    }

    /// Lists the names downwards, at 0, −1, −2 and so on.
    pub fn named(names: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let names: Vec<_> = names.into_iter().map(|n| n.as_ref().to_owned()).collect();
        Self::new("", (1.0 - names.len().max(1) as f64, 0.0), 0.6, Scale::Named(names))
    }

    pub fn is_named(&self) -> bool {
        matches!(self.scale, Scale::Named(_))
    }

    /// How far along the axis `value` lies, from 0 to 1. What lies outside goes to the nearer end.
    pub fn share(&self, value: f64) -> f64 {
        let value = match self.scale {
            Scale::Logarithmic => value.max(f64::MIN_POSITIVE).log10(),
            _ => value,
        };
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    pub fn ticks(&self) -> Vec<(f64, String)> {
        match &self.scale {
            Scale::Linear => numbered(self.multiples(0.0)),
            Scale::Whole => numbered(self.multiples(1.0)),
            Scale::Logarithmic => self.powers(),
            Scale::SignedPowers => {
                let stride = ((self.high - self.low) / MOST_TICKS as f64).ceil();
                let steps = (self.low / stride).ceil() as i32..=(self.high / stride).floor() as i32;
                steps.map(|step| signed_power(step * stride as i32)).collect()
            }
            Scale::Named(names) => {
                (0..).map(|row| -f64::from(row)).zip(names.iter().cloned()).collect()
            }
        }
    }

    /// The multiples of a round step of at least `least`. plotters' own ticks hang on extreme ranges.
    fn multiples(&self, least: f64) -> Vec<f64> {
        let wanted = ((self.high - self.low) / MOST_TICKS as f64).max(least);
        let steps = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * 10f64.powf(wanted.log10().floor()));
        let step = steps.into_iter().find(|&step| step >= wanted).unwrap_or(wanted);
        let ticks = (0..=MOST_TICKS).map(|count| ((self.low / step).ceil() + count as f64) * step);
        ticks.take_while(|&tick| tick <= self.high).collect()
    }

    fn powers(&self) -> Vec<(f64, String)> {
        let decades = self.high - self.low;
        let factors: &[f64] = if decades < 2.5 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let stride = (decades / MOST_TICKS as f64).ceil() as usize;
        let exponents = (self.low.floor() as i32..=self.high.floor() as i32).step_by(stride);
        let plain = self.low >= -4.0 && self.high <= 5.0;
        let ticks = exponents.flat_map(|exponent| {
            factors.iter().map(move |factor| {
                let value = factor * 10f64.powi(exponent);
                let decimals = (-exponent).max(0) as usize;
                (value, if plain { format!("{value:.decimals$}") } else { scientific(value, 0) })
            })
        });
        ticks.filter(|tick| (self.low..=self.high).contains(&tick.0.log10())).collect()
    }
}

/// Labels evenly spaced ticks, with just enough digits to tell them apart.
fn numbered(ticks: Vec<f64>) -> Vec<(f64, String)> {
    let step = if let [first, second, ..] = ticks[..] { second - first } else { 1.0 };
    let last_digit = (step * 1.001).log10().floor();
    let largest = span(ticks.iter().map(|tick| tick.abs())).1;
    let label = |tick: f64| {
        let text = if tick.abs() < step / 2.0 {
            "0".into()
        } else if largest >= 1e6 || last_digit < -5.0 {
            scientific(tick, ((largest * 1.001).log10().floor() - last_digit) as usize)
        } else {
            format!("{tick:.*}", (-last_digit).max(0.0) as usize)
        };
        (tick, text.replace('-', "−"))
    };
    ticks.iter().copied().map(label).collect()
}

/// Like `2.5×10⁶`, or `10⁶`.
fn scientific(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let exponent = font::raised(exponent);
    if mantissa == "1" { format!("10{exponent}") } else { format!("{mantissa}×10{exponent}") }
}

/// The tick for ±10 to the power |`exponent`|, or for 0.
fn signed_power(exponent: i32) -> (f64, String) {
    if exponent == 0 {
        return (0.0, "0".into());
    }
    let size = f64::from(exponent.abs()) + (1.0 + 0.1f64.powi(exponent.abs())).log10();
    let sign = if exponent < 0 { "−" } else { "" };
    (
        size.copysign(exponent.into()),
        format!("{sign}10{}", font::raised(&exponent.abs().to_string())),
    )
}
