//! From a colouring to the palette of a search.

use rustc_hash::FxHashMap;

use crate::colouring::instance::Instance;

/// A place in the palette for each vertex of a `hint` that can keep its class. The largest unnamed classes come first.
pub(crate) fn places(instance: &Instance, hint: &[u32]) -> Vec<Option<usize>> {
    let mut sorted = hint.to_vec();
    sorted.sort_unstable();
    let named = &instance.palette[..instance.named];
    let mut others = Vec::from_iter(
        sorted.chunk_by(u32::eq).filter(|run| named.binary_search(&run[0]).is_err()),
    );
    others.sort_by_key(|run| std::cmp::Reverse(run.len()));
    let unnamed = others.iter().map(|run| run[0]).zip(instance.named..instance.colours());
    let place_of = FxHashMap::from_iter(named.iter().copied().zip(0..).chain(unnamed));
    let place = |vertex| {
        place_of.get(hint.get(vertex)?).copied().filter(|&at| instance.lists.has(vertex, at))
    };
    (0..instance.vertices()).map(place).collect()
}
