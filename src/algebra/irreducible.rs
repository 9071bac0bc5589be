//! Zassenhaus's factoring over the integers: factor modulo a prime, lift the factors to a power of it
//! by Hensel's lemma, and search for the products of them that are true divisors.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;

use super::modular::Prime;
use super::residues::{Residues, Ring};
use super::{Factor, Polynomial};
use crate::Result;
use crate::budget::Meter;

/// The work grows as the cube of the degree, so a factor of higher degree is left whole.
const HIGHEST_DEGREE: usize = 400;
/// The search is exponential in the number of modular factors, so it stops after this many products.
const MOST_PRODUCTS: usize = 1 << 20;
/// With more modular factors than this, a few other primes are tried in the hope of fewer.
const FEW_FACTORS: usize = 12;
const PRIMES_TRIED: usize = 6;

/// Splits a factor that is primitive, repeats no root, and is not 0 at 0 unless it is linear.
pub(super) fn split(factor: Factor, meter: &Meter) -> Result<Vec<Factor>> {
    if !(2..=HIGHEST_DEGREE).contains(&factor.polynomial.degree()) {
        return Ok(vec![factor]);
    }
    let Factor { polynomial: mut rest, multiplicity, .. } = factor;
    let (ring, images) = modular_factors(&rest, meter)?;
    let (mut lifts, modulus) = lifted(&rest, &images, ring)?;

    let (mut found, mut size, mut products) = (Vec::new(), 1, 0);
    let mut chosen = vec![0];
    while 2 * size <= lifts.len() && products < MOST_PRODUCTS {
        meter.check()?;
        products += 1;
        let parts = chosen.iter().map(|&at| &lifts[at]);
        if let Some((polynomial, quotient)) = divisor(&rest, parts, &modulus, meter)? {
            found.push(Factor { polynomial, multiplicity, irreducible: true });
            rest = quotient;
            for &at in chosen.iter().rev() {
                lifts.remove(at);
            }
            chosen = (0..size).collect();
        } else if let Some(last) = (0..size).rfind(|&at| chosen[at] + size - at < lifts.len()) {
            let first = chosen[last] + 1;
            chosen.splice(last.., first..first + size - last);
        } else {
            size += 1;
            chosen = (0..size).collect();
        }
    }
    found.push(Factor { polynomial: rest, multiplicity, irreducible: 2 * size > lifts.len() });
    Ok(found)
}

/// The factors modulo a prime that keeps the degree and keeps the roots distinct.
fn modular_factors<'a>(whole: &Polynomial, meter: &'a Meter) -> Result<(Ring<'a>, Vec<Residues>)> {
    let mut tries = Vec::new();
    for prime in Prime::all() {
        let ring = Ring { prime, meter };
        let image = ring.of(whole);
        if image.len() > whole.degree()
            && ring.gcd(&image, &ring.of(&whole.derivative(meter)?))?.0 == [1]
        {
            tries.push((ring, ring.factors(&image)?));
            tries.sort_by_key(|(_, factors)| factors.len());
            if tries[0].1.len() <= FEW_FACTORS || tries.len() == PRIMES_TRIED {
                break;
            }
        }
    }
    Ok(tries.remove(0))
}

/// The monic factors modulo a power of the prime that is past Mignotte's bound, and that power.
fn lifted(
    whole: &Polynomial,
    images: &[Residues],
    ring: Ring,
) -> Result<(Vec<Polynomial>, BigInt)> {
    let as_integers = |terms: &Residues| Polynomial::from_coefficients(terms.iter().copied());
    let mut lifts: Vec<Polynomial> = images.iter().map(as_integers).collect();
    let inverse_of_others =
        |image: &Residues| Ok(ring.gcd(&ring.divide(ring.of(whole), image)?.0, image)?.1);
    let inverses: Vec<Residues> = images.iter().map(inverse_of_others).collect::<Result<_>>()?;
    let bits = whole.bits() + whole.leading().bits() + whole.degree() as u64 + 16;
    let mut modulus = BigInt::from(ring.prime.0);
    while modulus.bits() <= bits {
        let next = &modulus * ring.prime.0;
        let error = whole - &product(whole.leading(), lifts.iter(), &next, ring.meter)?;
        let error = ring
            .of(&Polynomial::from_coefficients(error.coefficients().iter().map(|c| c / &modulus)));
        for ((lift, image), inverse) in lifts.iter_mut().zip(images).zip(&inverses) {
            let change = as_integers(&ring.times(&error, inverse, image)?);
            *lift = &*lift + &(&change * &Polynomial::constant(modulus.clone()));
        }
        modulus = next;
    }
    Ok((lifts, modulus))
}

/// The residue of least magnitude.
fn balanced(value: &BigInt, modulus: &BigInt) -> BigInt {
    let residue = value.mod_floor(modulus);
    if &residue * 2 > *modulus { residue - modulus } else { residue }
}

fn product<'a>(
    leading: &BigInt,
    mut parts: impl Iterator<Item = &'a Polynomial>,
    modulus: &BigInt,
    meter: &Meter,
) -> Result<Polynomial> {
    parts.try_fold(Polynomial::constant(leading.clone()), |product, part| {
        let product = product.times(part, meter)?;
        Ok(Polynomial::from_coefficients(
            product.coefficients().iter().map(|c| balanced(c, modulus)),
        ))
    })
}

/// The divisor of `whole` that is the product of `parts`, with its quotient, if there is one.
fn divisor<'a>(
    whole: &Polynomial,
    parts: impl Iterator<Item = &'a Polynomial> + Clone,
    modulus: &BigInt,
    meter: &Meter,
) -> Result<Option<(Polynomial, Polynomial)>> {
    // The constant term alone rules out nearly every product.
    let constants = parts.clone().map(|part| &part.coefficients()[0]);
    let constant =
        constants.fold(whole.leading().clone(), |product, c| balanced(&(product * c), modulus));
    if constant.is_zero() || !(whole.leading() * &whole.coefficients()[0]).is_multiple_of(&constant)
    {
        return Ok(None);
    }
    let (_, guess) = product(whole.leading(), parts, modulus, meter)?.content_and_primitive();
    Ok(whole.over(&guess, meter)?.map(|quotient| (guess, quotient)))
}
