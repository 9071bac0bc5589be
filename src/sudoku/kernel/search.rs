//! Depth-first search in every lane, each with a stack of its own.

use fearless_simd::{Level, Simd, dispatch};

use super::branch;
use super::lanes::{LANES, LaneSet, Lanes};
use super::node::{DIGITS, Node};
use super::propagate::{Verdicts, propagate};
use crate::graph::ones;

const EVERY_LANE: LaneSet = (1 << LANES) - 1;

/// What to look for in each puzzle.
#[derive(Clone, Copy)]
pub struct Goal {
    /// Stop at this many solutions, which is at least one.
    pub limit: u64,
    /// Give up after this many guesses, and as many more for each solution found.
    pub patience: u64,
    /// Keep the first solution found.
    pub keep: bool,
    /// Let lanes with no puzzle of their own take over branches of the others.
    pub share: bool,
}

/// What was found in one puzzle.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub count: u64,
    pub guesses: u64,
    /// Whether the search ran to its end or to the limit.
    pub settled: bool,
    /// Whether other lanes helped, so that solutions came in an order that depends on the batch.
    pub shared: bool,
    /// The lanes at work on it.
    lanes: u32,
}

/// A search of a batch of puzzles, which can be paused.
pub struct Search {
    goal: Goal,
    level: Level,
    lanes: Lanes,
    busy: LaneSet,
    puzzle_of: [usize; LANES],
    /// For each lane, the branches that wait, the latest last.
    stacks: [Vec<Node>; LANES],
    /// One for each puzzle that was begun.
    pub tallies: Vec<Tally>,
    /// Likewise, if the goal keeps solutions.
    pub solutions: Vec<[u8; 81]>,
}

impl Search {
    pub fn new(goal: Goal, level: Level) -> Self {
        let (lanes, stacks, tallies, solutions) = Default::default();
        Self { goal, level, lanes, busy: 0, puzzle_of: [0; LANES], stacks, tallies, solutions }
    }

    /// Runs at most `rounds` more rounds on `puzzles`. Returns whether there is work left.
    pub fn run(&mut self, puzzles: &[&[u8; 81]], rounds: usize) -> bool {
        self.tallies.reserve_exact(puzzles.len() - self.tallies.len());
        self.solutions.resize(if self.goal.keep { puzzles.len() } else { 0 }, [0; 81]);
        dispatch!(self.level, simd => self.run_with(simd, puzzles, rounds))
    }

    #[inline(always)]
    fn run_with<S: Simd>(&mut self, simd: S, puzzles: &[&[u8; 81]], rounds: usize) -> bool {
        for _ in 0..rounds {
            self.employ_idle_lanes(puzzles);
            if self.busy == 0 {
                return false;
            }
            let verdicts = propagate(&mut self.lanes, simd, self.busy);
            self.attend(&verdicts);
        }
        true
    }

    /// Not inlined, or the compiler would copy nodes with AVX-512 gathers, which are slower.
    #[inline(never)]
    fn attend(&mut self, verdicts: &Verdicts) {
        for lane in ones(verdicts.stuck) {
            self.split(lane % LANES);
        }
        for lane in ones(verdicts.solved) {
            self.record(lane % LANES);
        }
        for lane in ones((verdicts.dead | verdicts.solved) & self.busy) {
            self.backtrack(lane % LANES);
        }
    }

    #[inline(always)]
    fn employ_idle_lanes(&mut self, puzzles: &[&[u8; 81]]) {
        for lane in ones(EVERY_LANE & !self.busy).map(|lane| lane % LANES) {
            if let Some(cells) = puzzles.get(self.tallies.len()) {
                self.tallies.push(Tally::default());
                self.lanes.begin(lane, cells);
                self.assign(lane, self.tallies.len() - 1);
            } else if !(self.goal.share && self.take_over_a_branch(lane)) {
                break;
            }
        }
    }

    /// Takes the oldest waiting branch of some lane, which is likely to be its largest.
    #[inline(always)]
    fn take_over_a_branch(&mut self, lane: usize) -> bool {
        let Some(donor) = self.stacks.iter().position(|stack| !stack.is_empty()) else {
            return false;
        };
        let (node, puzzle) = (self.stacks[donor].remove(0), self.puzzle_of[donor]);
        self.tallies[puzzle].shared = true;
        self.lanes.set(lane, &node);
        self.assign(lane, puzzle);
        true
    }

    #[inline(always)]
    fn assign(&mut self, lane: usize, puzzle: usize) {
        self.puzzle_of[lane] = puzzle;
        self.tallies[puzzle].lanes |= 1 << lane;
        self.busy |= 1 << lane;
    }

    /// The lane goes on with a guess, and the node where the guess is wrong waits on its stack.
    #[inline(always)]
    fn split(&mut self, lane: usize) {
        let spot = branch::chosen(&self.lanes, lane);
        if self.busy >> lane & 1 == 0 {
            return;
        }
        let stack = &mut self.stacks[lane];
        // Filling the node where it lies is quicker than building it and pushing a copy.
        stack.push(Node::default());
        let waiting = stack.last_mut().expect("a node was just pushed");
        self.lanes.copy(lane, waiting);
        let candidates = self.lanes.words[spot.word].0[lane] & DIGITS << spot.shift;
        let guess = candidates & candidates.wrapping_neg();
        waiting.words[spot.word] ^= guess;
        self.lanes.words[spot.word].0[lane] ^= candidates ^ guess;
        let tally = &mut self.tallies[self.puzzle_of[lane]];
        tally.guesses += 1;
        if tally.guesses > self.goal.patience.saturating_mul(1 + tally.count) {
            self.abandon(self.puzzle_of[lane]);
        }
    }

    #[inline(always)]
    fn record(&mut self, lane: usize) {
        if self.busy >> lane & 1 == 0 {
            return;
        }
        let puzzle = self.puzzle_of[lane];
        let tally = &mut self.tallies[puzzle];
        if self.goal.keep && tally.count == 0 {
            let mut node = Node::default();
            self.lanes.copy(lane, &mut node);
            self.solutions[puzzle] = node.cells();
        }
        tally.count += 1;
        if tally.count == self.goal.limit {
            tally.settled = true;
            self.abandon(puzzle);
        }
    }

    #[inline(always)]
    fn backtrack(&mut self, lane: usize) {
        if let Some(node) = self.stacks[lane].last() {
            self.lanes.set(lane, node);
            self.stacks[lane].pop();
        } else {
            let tally = &mut self.tallies[self.puzzle_of[lane]];
            tally.lanes ^= 1 << lane;
            tally.settled = tally.lanes == 0;
            self.busy ^= 1 << lane;
        }
    }

    #[inline(always)]
    fn abandon(&mut self, puzzle: usize) {
        for lane in ones(std::mem::take(&mut self.tallies[puzzle].lanes).into()) {
            self.stacks[lane % LANES].clear();
            self.busy ^= 1 << lane;
        }
    }
}
