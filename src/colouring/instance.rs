//! The question that every search answers: can each vertex take a colour from its list?

use crate::Result;
use crate::budget::Meter;
use crate::graph::{Adjacency, grow_clique, row_ones};
use crate::step::Pace;

/// Stands for no colour.
pub(super) const NONE: u32 = u32::MAX;
/// The most operations spent on finding full cliques, beyond two for each edge.
const FULL_CLIQUE_WORK: usize = 300_000;

/// A graph with a list for each vertex. Here a colour is a position in the palette, from 0.
#[derive(Clone)]
pub(super) struct Instance {
    pub(super) adjacency: Adjacency,
    /// What the caller calls each colour.
    pub(super) palette: Vec<u32>,
    /// The colours from this one on are interchangeable: a list holds all of them or none.
    pub(super) named: usize,
    pub(super) lists: Lists,
}

/// A row of bits for each vertex.
#[derive(Clone)]
pub(super) struct Lists {
    words: usize,
    bits: Vec<u64>,
}

impl Lists {
    #[inline]
    pub(super) fn has(&self, vertex: usize, colour: usize) -> bool {
        self.bits[vertex * self.words + colour / 64] >> (colour % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn flip(&mut self, vertex: usize, colour: usize) {
        self.bits[vertex * self.words + colour / 64] ^= 1 << (colour % 64);
    }

    pub(super) fn of(&self, vertex: usize) -> impl Iterator<Item = usize> + '_ {
        row_ones(self.bits[vertex * self.words..][..self.words].iter().copied())
    }
}

impl Instance {
    /// Asks for the colours from 1 to `colours`. Of those that no list names, the palette takes
    /// at most `spare`.
    pub(super) fn new<'a>(
        adjacency: Adjacency,
        list: impl Fn(usize) -> Option<&'a [u32]>,
        colours: u32,
        spare: usize,
        meter: &Meter,
    ) -> Result<Self> {
        let vertices = adjacency.len();
        let mut named: Vec<u32> = (0..vertices).filter_map(&list).flatten().copied().collect();
        named.retain(|&colour| colour <= colours);
        named.sort_unstable();
        named.dedup();
        let size = (colours as usize).min(named.len().saturating_add(spare));
        let words = size.div_ceil(64);
        meter.reserve(8 * words as u64 * vertices as u64 + 4 * size as u64, "the colour lists")?;
        let unnamed = (1..=colours).filter(|colour| named.binary_search(colour).is_err());
        let palette: Vec<u32> = named.iter().copied().chain(unnamed).take(size).collect();

        let mut lists = Lists { words, bits: vec![0; words * vertices] };
        let mut pace = Pace::new(meter);
        for vertex in 0..vertices {
            pace.spend(size)?;
            match list(vertex) {
                None => (0..size).for_each(|colour| lists.flip(vertex, colour)),
                Some(list) => {
                    let colours = list.iter().filter_map(|colour| named.binary_search(colour).ok());
                    colours.for_each(|colour| lists.flip(vertex, colour));
                }
            }
        }
        Ok(Self { adjacency, palette, named: named.len(), lists })
    }

    pub(super) fn vertices(&self) -> usize {
        self.adjacency.len()
    }

    pub(super) fn colours(&self) -> usize {
        self.palette.len()
    }

    /// Gives the first few colours to `clique`, when all colours are interchangeable. That loses
    /// only renamings of colourings.
    pub(super) fn fix(&mut self, clique: &[usize]) {
        // A vertex past the last colour is left with an empty list.
        for (own, &vertex) in clique.iter().enumerate() {
            (0..self.palette.len()).filter(|&c| c != own).for_each(|c| self.lists.flip(vertex, c));
        }
        self.named = clique.len().min(self.colours());
    }

    /// Strikes the colour of each vertex that has only one from the lists of its neighbours.
    /// Returns whether every vertex still has a colour.
    pub(super) fn narrow(&mut self, meter: &Meter) -> Result<bool> {
        let mut pace = Pace::new(meter);
        let mut waiting: Vec<usize> = (0..self.vertices()).collect();
        let mut spread = vec![false; self.vertices()];
        while let Some(vertex) = waiting.pop() {
            let first_two = {
                let mut list = self.lists.of(vertex);
                (list.next(), list.next())
            };
            match first_two {
                (None, _) => return Ok(false),
                (Some(colour), None) if !std::mem::replace(&mut spread[vertex], true) => {
                    pace.spend(self.adjacency.degree(vertex))?;
                    for other in self.adjacency.of(vertex).iter().map(|&v| v as usize) {
                        if self.lists.has(other, colour) {
                            self.lists.flip(other, colour);
                            waiting.push(other);
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(true)
    }
}

/// Some cliques of `size` vertices or more. With `size` colours, each such clique must show
/// every colour, as a row of a Sudoku must. One is grown from each edge that is in none yet.
pub(super) fn full_cliques(
    adjacency: &Adjacency,
    size: usize,
    meter: &Meter,
) -> Result<Vec<Vec<usize>>> {
    let mut pace = Pace::new(meter);
    let mut cliques: Vec<Vec<usize>> = Vec::new();
    // With two colours, striking colours from neighbours already does all that cliques would.
    if size < 3 {
        return Ok(cliques);
    }
    let mut cliques_of = vec![Vec::new(); adjacency.len()];
    let mut covered_from = vec![usize::MAX; adjacency.len()];
    let mut allowance = FULL_CLIQUE_WORK;
    for u in (0..adjacency.len()).filter(|&u| adjacency.degree(u) + 1 >= size) {
        let neighbours = adjacency.of(u);
        allowance += neighbours.len();
        for &clique in &cliques_of[u] {
            let members: &Vec<usize> = &cliques[clique];
            members.iter().for_each(|&v| covered_from[v] = u);
        }
        for (at, &v) in neighbours.iter().enumerate().filter(|&(_, &v)| v as usize > u) {
            if covered_from[v as usize] == u || allowance < neighbours.len() * size.div_ceil(4) {
                continue;
            }
            let mut first = Some(at);
            let clique =
                grow_clique(adjacency, u, neighbours.to_vec(), |_| first.take().unwrap_or(0));
            let work = neighbours.len() * clique.len().div_ceil(4);
            pace.spend(10 * work)?;
            if clique.len() < size {
                allowance = allowance.saturating_sub(work);
                continue;
            }
            for &member in &clique {
                covered_from[member] = u;
                cliques_of[member].push(cliques.len());
            }
            cliques.push(clique);
        }
    }
    Ok(cliques)
}
