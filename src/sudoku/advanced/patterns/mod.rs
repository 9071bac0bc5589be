//! Patterns of a fixed shape.

pub(super) mod aligned;
pub(super) mod almost_locked;
pub(super) mod fish;
pub(super) mod locked;
pub(super) mod one_digit;
pub(super) mod sets;
pub(super) mod wings;
