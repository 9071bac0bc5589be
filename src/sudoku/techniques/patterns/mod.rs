//! Patterns of a fixed shape.

pub(super) mod aligned;
pub(super) mod almost_locked;
pub(super) mod fish;
mod hall;
pub(super) mod locked;
pub(super) mod one_digit;
pub(super) mod sets;
pub(super) mod simple_colouring;
pub(super) mod singles;
pub(super) mod wings;
