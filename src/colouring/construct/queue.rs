//! The priority queue of the constructive methods.
//!
//! A vertex's score counts something about its neighbours, so it rises by one at a time and
//! never passes the degree. Vertices are ranked by falling degree, and each score has a set of
//! ranks, stored as bits. Only vertices of degree s or more can reach score s, so all the sets
//! together take about two bits an edge.

use std::cmp::Reverse;

const GONE: u32 = u32::MAX;

pub(crate) struct ScoreQueue {
    /// The vertex of each rank, after its degree.
    ranked: Vec<(Reverse<u32>, u32)>,
    entries: Vec<Entry>,
    with_score: Vec<RankSet>,
    /// No vertex has a higher score.
    top: usize,
}

#[derive(Clone, Copy)]
struct Entry {
    rank: u32,
    score: u32,
}

impl ScoreQueue {
    /// Holds `members`, each a vertex below `vertices` and its degree, with score 0.
    pub(crate) fn new(vertices: usize, members: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut ranked: Vec<_> = members.map(|(v, d)| (Reverse(d as u32), v as u32)).collect();
        ranked.sort_by_key(|&(degree, _)| degree);
        let mut entries = vec![Entry { rank: 0, score: GONE }; vertices];
        let mut all = RankSet::new(ranked.len());
        for (rank, &(_, vertex)) in ranked.iter().enumerate() {
            entries[vertex as usize] = Entry { rank: rank as u32, score: 0 };
            all.insert(rank);
        }
        Self { ranked, entries, with_score: vec![all], top: 0 }
    }

    #[inline]
    pub(crate) fn holds(&self, vertex: usize) -> bool {
        self.entries[vertex].score != GONE
    }

    /// Adds one to the score of `vertex`, if it is still in the queue.
    #[inline]
    pub(crate) fn raise(&mut self, vertex: usize) {
        let Entry { rank, score } = self.entries[vertex];
        if score == GONE {
            return;
        }
        let raised = score as usize + 1;
        if raised == self.with_score.len() {
            let able = self.ranked.partition_point(|&(Reverse(degree), _)| degree > score);
            self.with_score.push(RankSet::new(able));
        }
        self.with_score[score as usize].remove(rank as usize);
        self.with_score[raised].insert(rank as usize);
        self.entries[vertex].score += 1;
        self.top = self.top.max(raised);
    }

    pub(crate) fn remove(&mut self, vertex: usize) {
        let Entry { rank, score } = self.entries[vertex];
        self.with_score[score as usize].remove(rank as usize);
        self.entries[vertex].score = GONE;
    }

    /// Removes a vertex of the highest score. Ties go to the highest degree, then the first.
    pub(crate) fn pop(&mut self) -> Option<usize> {
        self.pop_by(|_, word| word.trailing_zeros())
    }

    /// Like [`pop`](Self::pop), but ties at a positive score go to the lowest degree.
    pub(crate) fn pop_lightest(&mut self) -> Option<usize> {
        self.pop_by(|score, word| if score == 0 { word.trailing_zeros() } else { word.ilog2() })
    }

    fn pop_by(&mut self, bit: impl Fn(usize, u64) -> u32) -> Option<usize> {
        while self.with_score[self.top].is_empty() {
            self.top = self.top.checked_sub(1)?;
        }
        let layers = self.with_score[self.top].layers.iter().rev();
        let rank = layers.fold(0, |word, layer| 64 * word + bit(self.top, layer[word]) as usize);
        let vertex = self.ranked[rank].1 as usize;
        self.remove(vertex);
        Some(vertex)
    }
}

/// A set of bits. Each further layer marks the words of the one before that are not zero, and
/// the last is a single word.
struct RankSet {
    layers: Vec<Vec<u64>>,
}

impl RankSet {
    fn new(ranks: usize) -> Self {
        let shrink = |&words: &usize| (words > 1).then(|| words.div_ceil(64));
        let sizes = std::iter::successors(Some(ranks.div_ceil(64).max(1)), shrink);
        Self { layers: sizes.map(|words| vec![0; words]).collect() }
    }

    fn is_empty(&self) -> bool {
        self.layers[self.layers.len() - 1][0] == 0
    }

    #[inline]
    fn insert(&mut self, mut at: usize) {
        for layer in &mut self.layers {
            layer[at / 64] |= 1 << (at % 64);
            at /= 64;
        }
    }

    #[inline]
    fn remove(&mut self, mut at: usize) {
        let mut emptied = true;
        for layer in &mut self.layers {
            layer[at / 64] &= !(u64::from(emptied) << (at % 64));
            emptied = layer[at / 64] == 0;
            at /= 64;
        }
    }
}
