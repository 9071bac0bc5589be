//! Exact numbers, with both infinities. They stay in machine integers until they overflow.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Zero};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Debug)]
pub(in crate::census) enum Number {
    /// Both parts fit 32 bits, so that no step on two of them can overflow.
    Short(Ratio<i64>),
    Long(Box<Ratio<BigInt>>),
    /// With its sign.
    Infinite(Ordering),
}

impl Number {
    #[inline]
    pub fn whole(number: u64) -> Self {
        match i32::try_from(number) {
            Ok(short) => Self::Short(Ratio::from_integer(short.into())),
            Err(_) => Self::exact(Ratio::from_integer(number.into())),
        }
    }

    pub fn exact(ratio: Ratio<BigInt>) -> Self {
        match (i32::try_from(ratio.numer()), i32::try_from(ratio.denom())) {
            (Ok(above), Ok(below)) => Self::Short(Ratio::new_raw(above.into(), below.into())),
            _ => Self::Long(Box::new(ratio)),
        }
    }

    fn long(&self) -> Option<Ratio<BigInt>> {
        match self {
            Self::Short(short) => {
                Some(Ratio::new_raw((*short.numer()).into(), (*short.denom()).into()))
            }
            Self::Long(long) => Some(Ratio::clone(long)),
            Self::Infinite(_) => None,
        }
    }

    fn sign(&self) -> Ordering {
        self.compare(&Self::whole(0))
    }

    #[inline]
    pub(super) fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Short(a), Self::Short(b)) => {
                (a.numer() * b.denom()).cmp(&(b.numer() * a.denom()))
            }
            (Self::Infinite(a), Self::Infinite(b)) => a.cmp(b),
            (Self::Infinite(sign), _) => *sign,
            (_, Self::Infinite(sign)) => sign.reverse(),
            _ => self.long().cmp(&other.long()),
        }
    }

    pub(super) fn rounded(self, up: bool) -> Self {
        match self {
            Self::Short(short) => Self::Short(if up { short.ceil() } else { short.floor() }),
            Self::Long(long) => Self::exact(if up { long.ceil() } else { long.floor() }),
            infinite => infinite,
        }
    }

    /// `None` if the result is undefined, as 1 / 0 and ∞ − ∞ are.
    pub(super) fn apply(&self, operation: Operation, other: &Self) -> Option<Self> {
        if let (Self::Short(a), Self::Short(b)) = (self, other)
            && let Some(short) = finite(a, operation, b)
            && i32::try_from(*short.numer()).is_ok()
            && i32::try_from(*short.denom()).is_ok()
        {
            return Some(Self::Short(short));
        } else if let (Some(a), Some(b)) = (self.long(), other.long()) {
            return finite(&a, operation, &b).map(Self::exact);
        }
        let infinity =
            |number: &Self| if let Self::Infinite(sign) = number { *sign as i8 } else { 0 };
        let (a, b) = (infinity(self), infinity(other));
        let sign = match operation {
            Operation::Add => a + b,
            Operation::Subtract => a - b,
            Operation::Divide if b != 0 => return (a == 0).then(|| Self::Short(Ratio::zero())),
            Operation::Multiply | Operation::Divide => self.sign() as i8 * other.sign() as i8,
        };
        (sign != 0).then(|| Self::Infinite(sign.cmp(&0)))
    }
}

fn finite<T: CheckedAdd + CheckedSub + CheckedMul + CheckedDiv>(
    a: &T,
    operation: Operation,
    b: &T,
) -> Option<T> {
    match operation {
        Operation::Add => a.checked_add(b),
        Operation::Subtract => a.checked_sub(b),
        Operation::Multiply => a.checked_mul(b),
        Operation::Divide => a.checked_div(b),
    }
}
