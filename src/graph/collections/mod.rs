//! Every graph of a kind and a size, once up to isomorphism.

mod augmentation;
mod collection;
mod trees;

pub use collection::Collection;
