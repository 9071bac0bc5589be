//! Sets of small numbers, as bits in one word or in a row of words.

/// A row of words in which bit `i % 64` of word `i / 64` says whether the set holds `i`.
///
/// It is a trait of slices, so that a row may be a `Vec`, an array, part of a search's stack or a row
/// of a [`BitMatrix`](super::BitMatrix). Rows that are combined have one length.
pub(crate) trait BitRow {
    fn has(&self, bit: usize) -> bool;
    /// Sets a bit, and returns whether it was clear.
    fn put(&mut self, bit: usize) -> bool;
    fn flip(&mut self, bit: usize);
    fn is_clear(&self) -> bool;
    fn lowest(&self) -> Option<usize>;
    /// The members, from the lowest.
    fn ones(&self) -> impl Iterator<Item = usize>;
    fn intersect(&mut self, other: &Self);
    fn unite(&mut self, other: &Self);
    /// Clears the bits of `other`, and returns whether any was set.
    fn subtract(&mut self, other: &Self) -> bool;
}

impl BitRow for [u64] {
    #[inline]
    fn has(&self, bit: usize) -> bool {
        self[bit / 64] >> (bit % 64) & 1 == 1
    }

    #[inline]
    fn put(&mut self, bit: usize) -> bool {
        let was_clear = !self.has(bit);
        self[bit / 64] |= 1 << (bit % 64);
        was_clear
    }

    #[inline]
    fn flip(&mut self, bit: usize) {
        self[bit / 64] ^= 1 << (bit % 64);
    }

    #[inline]
    fn is_clear(&self) -> bool {
        self.iter().all(|&word| word == 0)
    }

    #[inline]
    fn lowest(&self) -> Option<usize> {
        let word = self.iter().position(|&word| word != 0)?;
        Some(64 * word + self[word].trailing_zeros() as usize)
    }

    #[inline]
    fn ones(&self) -> impl Iterator<Item = usize> {
        row_ones(self.iter().copied())
    }

    #[inline]
    fn intersect(&mut self, other: &Self) {
        for (a, b) in self.iter_mut().zip(other) {
            *a &= b;
        }
    }

    #[inline]
    fn unite(&mut self, other: &Self) {
        for (a, b) in self.iter_mut().zip(other) {
            *a |= b;
        }
    }

    #[inline]
    fn subtract(&mut self, other: &Self) -> bool {
        let mut lost = 0;
        for (word, struck) in self.iter_mut().zip(other) {
            lost |= *word & struck;
            *word &= !struck;
        }
        lost != 0
    }
}

/// The positions of the set bits of `word`, from the lowest.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

/// The positions of the set bits of words that are made as they are needed, from the lowest.
#[inline]
pub(crate) fn row_ones(row: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    row.into_iter().enumerate().flat_map(|(at, word)| ones(word).map(move |bit| 64 * at + bit))
}
