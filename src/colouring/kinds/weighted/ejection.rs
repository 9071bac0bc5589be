//! A search through partial colourings that cost less than the best so far.
//!
//! A waiting vertex enters the class where it turns out the least penalty, and its own penalty grows each
//! time, as in Crombez and others' conflict optimiser. When the classes cost too much, the one whose
//! heaviest vertices have the least penalty for what they save loses them.

use std::collections::VecDeque;

use rand::RngExt;

use crate::Result;
use crate::budget::Meter;
use crate::budget::step::WORK;
use crate::colouring::instance::Instance;
use crate::colouring::kinds::shared::{Problem, places};
use crate::colouring::portfolio::{Bounds, Task, Turn};
use crate::random::Random;

const GROWTH: f32 = 1.2;
/// Each run draws how far chance may raise a cost. Small graphs like more.
const NOISE: std::ops::Range<f32> = 0.3..1.4;
/// The share of its price that a class pays for getting heavier, even when that can be afforded.
const THRIFT: f32 = 0.3;

pub(super) struct Ejection {
    random: Random,
    state: Option<State>,
    /// The moves that the run has left, and those of the whole run.
    moves: (u64, u64),
}

#[derive(Clone, Default)]
struct Class {
    /// From the heaviest.
    members: Vec<usize>,
    top: u64,
    /// The penalty of the heaviest members, and what the class would save without them.
    penalty: f32,
    saving: f32,
}

struct State {
    instance: Instance,
    weights: Vec<u64>,
    /// One past the last colour for a vertex that waits.
    colours: Vec<usize>,
    classes: Vec<Class>,
    waiting: VecDeque<usize>,
    entries: Vec<u32>,
    penalties: Vec<f32>,
    costs: Vec<f32>,
    noise: f32,
    latest: usize,
}

impl State {
    fn new(problem: &Problem, colouring: &[u32], noise: f32, meter: &Meter) -> Result<Self> {
        let n = colouring.len();
        let instance = problem.instance(
            problem.enough(),
            (problem.highest(colouring) as usize).min(n) + 1,
            meter,
        )?;
        let (k, weights) = (instance.colours(), problem.weights.vertices.each.clone());
        let colours = Vec::from_iter(places(&instance, colouring).into_iter().flatten());
        let mut classes = vec![Class::default(); k];
        for (vertex, &colour) in colours.iter().enumerate() {
            classes[colour].members.push(vertex);
        }
        for class in &mut classes {
            class.members.sort_by_key(|&vertex| !weights[vertex]);
        }
        let (waiting, entries, penalties, costs) =
            (VecDeque::new(), vec![0; n], vec![1.0; n], vec![0.0; k + 1]);
        let mut state = Self {
            instance,
            weights,
            colours,
            classes,
            waiting,
            entries,
            penalties,
            costs,
            noise,
            latest: k,
        };
        for colour in 0..k {
            state.review(colour);
        }
        Ok(state)
    }

    /// Drops the members that have left a class.
    fn review(&mut self, colour: usize) {
        let class = &mut self.classes[colour];
        class.members.retain(|&vertex| self.colours[vertex] == colour);
        class.top = class.members.first().map_or(0, |&vertex| self.weights[vertex]);
        let (heaviest, rest) = class
            .members
            .split_at(class.members.partition_point(|&v| self.weights[v] == class.top));
        class.penalty = heaviest.iter().map(|&vertex| self.penalties[vertex]).sum();
        class.saving = (class.top - rest.first().map_or(0, |&vertex| self.weights[vertex])) as f32;
    }

    fn savers(&self, except: usize) -> impl Iterator<Item = (usize, &Class)> {
        self.classes
            .iter()
            .enumerate()
            .filter(move |(colour, class)| *colour != except && class.saving > 0.0)
    }

    fn lighten(&mut self, debt: f32, random: &mut Random) {
        let prices = self.savers(self.latest).map(|(colour, class)| {
            (
                class.penalty / class.saving.min(debt)
                    * (1.0 + self.noise * random.random::<f32>()),
                colour,
            )
        });
        let colour =
            prices.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.latest, |cheapest| cheapest.1);
        let class = &self.classes[colour];
        for &vertex in class.members.iter().take_while(|&&vertex| self.weights[vertex] == class.top)
        {
            self.colours[vertex] = self.classes.len();
            self.waiting.push_back(vertex);
        }
        self.review(colour);
    }

    fn enter(&mut self, vertex: usize, slack: f32, random: &mut Random) {
        self.entries[vertex] += 1;
        self.penalties[vertex] = 1.0 + (self.entries[vertex] as f32).powf(GROWTH);
        self.costs.fill(0.0);
        let neighbours = self.instance.adjacency.neighbours(vertex);
        for other in neighbours.clone() {
            self.costs[self.colours[other]] += self.penalties[other];
        }
        let rate = self
            .savers(usize::MAX)
            .map(|(_, class)| class.penalty / class.saving)
            .fold(1e20, f32::min);
        let (mut best, mut least) = (0, f32::INFINITY);
        for colour in self.instance.lists.of(vertex) {
            let rise = self.weights[vertex].saturating_sub(self.classes[colour].top) as f32;
            let (cost, debt) =
                (self.costs[colour] + THRIFT * rate * rise + 1e-4, (rise - slack).max(0.0));
            if cost + rate * debt > least {
                continue;
            }
            let repayments = self
                .savers(colour)
                .map(|(_, class)| class.penalty * (debt / class.saving).max(1.0));
            let repayment = if debt > 0.0 { repayments.fold(1e30, f32::min) } else { 0.0 };
            let cost = (cost + repayment) * (1.0 + self.noise * random.random::<f32>());
            if cost <= least {
                (best, least) = (colour, cost);
            }
        }
        for other in neighbours.filter(|_| self.costs[best] > 0.0) {
            if self.colours[other] == best {
                self.colours[other] = self.classes.len();
                self.waiting.push_back(other);
            }
        }
        let members = &mut self.classes[best].members;
        members.insert(
            members.partition_point(|&other| self.weights[other] > self.weights[vertex]),
            vertex,
        );
        (self.colours[vertex], self.latest) = (best, best);
        self.review(best);
    }
}

impl Ejection {
    pub fn new(random: Random) -> Self {
        Self { random, state: None, moves: (0, 0) }
    }
}

impl<'a> Task<Problem<'a>> for Ejection {
    fn take_turn(
        &mut self,
        bounds: &Bounds<Problem<'a>>,
        moves: u64,
        meter: &Meter,
    ) -> Result<Turn> {
        if self.moves.0 == 0 {
            let Some(colouring) = bounds.solution() else { return Ok(Turn::More) };
            self.state = Some(State::new(
                bounds.problem,
                &colouring,
                self.random.random_range(NOISE),
                meter,
            )?);
            let length = (self.moves.1 * 3 / 2).max(2_000 * colouring.len() as u64);
            self.moves = (length, length);
        }
        let Some(state) = &mut self.state else { return Ok(Turn::Finished) };
        let (mut most, mut work, mut made) = (bounds.open().1, 0, 0);
        while work < WORK && made < moves {
            let total: u64 = state.classes.iter().map(|class| class.top).sum();
            if total > most {
                state.lighten((total - most) as f32, &mut self.random);
            } else if let Some(vertex) = state.waiting.pop_front() {
                state.enter(vertex, (most - total) as f32, &mut self.random);
                work += state.instance.adjacency.degree(vertex)
                    + state.classes[state.latest].members.len();
            } else {
                bounds.offer(
                    state.colours.iter().map(|&colour| state.instance.palette[colour]).collect(),
                );
                let Some(less) = total.checked_sub(1) else { return Ok(Turn::Finished) };
                (most, work) = (less, work + state.colours.len());
            }
            (work, made) = (work + 20 + 6 * state.classes.len(), made + 1);
        }
        self.moves.0 = self.moves.0.saturating_sub(made);
        bounds.add_nodes(made);
        Ok(Turn::More)
    }
}
