//! Exact search for a colouring from lists: DSATUR with backtracking.
//!
//! The vertex with the fewest colours left takes the lowest of them, which is struck from its
//! neighbours. After a dead end, that colour is struck from the vertex instead. Three things
//! shrink the tree:
//!
//! - A vertex with one colour left takes it at once.
//! - A clique with as many vertices as there are colours must show each colour, so a colour with
//!   one place left in it goes there. In Sudoku these two rules are naked and hidden singles.
//! - Interchangeable colours that no vertex has yet are tried once for all.

use std::fmt::Write;

use crate::Result;
use crate::budget::Meter;
use crate::budget::step::{Step, WORK};
use crate::certificate::{Argument, Question};
use crate::colouring::Witness;
use crate::colouring::engine::Engine;
use crate::colouring::instance::{Instance, NONE, full_cliques, positions};

/// With more uncoloured vertices than this, only as many that lately lost a colour are compared.
const WINDOW: usize = 2_000;

pub(crate) struct Backtracking {
    instance: Instance,
    colouring: Vec<u32>,
    list_size: Vec<u32>,
    uncoloured_neighbours: Vec<u32>,
    /// The first `uncoloured` are uncoloured. The rest follow, the latest to be coloured first.
    vertices: Vec<u32>,
    position: Vec<u32>,
    uncoloured: usize,
    /// The colours from this one on are interchangeable and unused.
    fresh: usize,
    cliques: Vec<Vec<usize>>,
    cliques_of: Vec<Vec<u32>>,
    /// For each full clique and colour, how many of its vertices could have that colour.
    places: Vec<u32>,
    /// How many dead ends each vertex was part of.
    failures: Vec<u64>,
    struck: Vec<(u32, u32)>,
    forced: Vec<(usize, usize)>,
    guesses: Vec<Guess>,
    /// Every guess so far, as a certificate's steps, if the instance is logged.
    steps: String,
    dead_end: bool,
    work: usize,
    nodes: u64,
}

/// A choice, and the state to return to if it fails.
struct Guess {
    vertex: usize,
    colour: usize,
    struck: usize,
    uncoloured: usize,
    fresh: usize,
}

impl Backtracking {
    pub(crate) fn new(instance: Instance, meter: &Meter) -> Result<Self> {
        let (vertices, colours) = (instance.vertices(), instance.colours());
        let cliques = full_cliques(&instance.adjacency, colours, meter)?;
        let mut search = Self {
            colouring: vec![NONE; vertices],
            list_size: (0..vertices).map(|v| instance.lists.of(v).count() as u32).collect(),
            uncoloured_neighbours: (0..vertices)
                .map(|v| instance.adjacency.degree(v) as u32)
                .collect(),
            vertices: (0..vertices as u32).collect(),
            position: (0..vertices as u32).collect(),
            uncoloured: vertices,
            fresh: instance.named,
            cliques_of: vec![Vec::new(); vertices],
            places: vec![0; cliques.len() * colours],
            failures: vec![0; vertices],
            struck: Vec::new(),
            forced: Vec::new(),
            guesses: Vec::new(),
            steps: String::new(),
            dead_end: cliques.iter().any(|clique| clique.len() > colours),
            work: 0,
            nodes: 0,
            cliques,
            instance,
        };
        for (clique, members) in search.cliques.iter().enumerate() {
            for &vertex in members {
                search.cliques_of[vertex].push(clique as u32);
                let list = search.instance.lists.of(vertex);
                for colour in list {
                    search.places[clique * colours + colour] += 1;
                }
            }
        }
        for vertex in 0..vertices {
            search.inspect_vertex(vertex);
        }
        for at in 0..search.places.len() {
            search.inspect_clique(at / colours, at % colours);
        }
        Ok(search)
    }

    pub(crate) fn instance(&self) -> &Instance {
        &self.instance
    }

    /// The colouring that was just found.
    pub(crate) fn colouring(&self) -> &[u32] {
        &self.colouring
    }

    /// Finds the next colouring, up to renaming the interchangeable colours, and gives the
    /// number of those that it uses.
    pub(crate) fn next_colouring(&mut self) -> Step<usize> {
        self.work = 0;
        while self.work < WORK {
            if self.dead_end {
                let Some(guess) = self.guesses.pop() else { return Step::Exhausted };
                self.retract(&guess);
            } else if let Some((vertex, colour)) = self.forced.pop() {
                self.assign(vertex, colour);
            } else if let Some((vertex, colour)) = self.choose() {
                let (struck, uncoloured, fresh) = (self.struck.len(), self.uncoloured, self.fresh);
                self.guesses.push(Guess { vertex, colour, struck, uncoloured, fresh });
                self.nodes += 1;
                if self.instance.is_logged {
                    let onwards = if colour < fresh { "" } else { "+" };
                    _ = write!(self.steps, "{vertex}:{}{onwards} ", self.instance.palette[colour]);
                }
                self.assign(vertex, colour);
            } else {
                self.dead_end = true;
                return Step::Found(self.fresh - self.instance.named);
            }
        }
        Step::Paused
    }

    /// The next guess, or `None` if every vertex is coloured.
    fn choose(&mut self) -> Option<(usize, usize)> {
        self.work += 3 * self.uncoloured.min(WINDOW);
        let uncoloured = &self.vertices[..self.uncoloured];
        let vertex = if uncoloured.len() <= WINDOW {
            self.most_urgent(uncoloured.iter().copied())?
        } else {
            let lately = self.struck.iter().rev().take(WINDOW).map(|&(vertex, _)| vertex);
            let lately = lately.filter(|&vertex| self.colouring[vertex as usize] == NONE);
            self.most_urgent(lately.chain([uncoloured[0]]))?
        };
        if self.list_size[vertex] > 2
            && self.failures[vertex] == 0
            && let Some(guess) = self.colour_with_two_places()
        {
            return Some(guess);
        }
        Some((vertex, self.instance.lists.of(vertex).next()?))
    }

    fn most_urgent(&self, vertices: impl Iterator<Item = u32>) -> Option<usize> {
        let vertices = vertices.map(|vertex| vertex as usize);
        if self.cliques.len() < 2 {
            return vertices.min_by_key(|&v| {
                u64::from(self.list_size[v]) << 32 | u64::from(!self.uncoloured_neighbours[v])
            });
        }
        // Where cliques interlock, past dead ends show where the difficulty lies.
        vertices.max_by_key(|&v| {
            let weight = self.failures[v] + u64::from(self.uncoloured_neighbours[v]) + 1;
            (weight as f32 / (self.list_size[v] as f32).powi(2)).to_bits()
        })
    }

    fn colour_with_two_places(&self) -> Option<(usize, usize)> {
        let colours = self.instance.colours();
        let mut places = self.places.iter().enumerate().take(8 * WINDOW);
        let (at, _) = places.find(|&(at, &places)| places == 2 && at % colours <= self.fresh)?;
        self.place_for(at / colours, at % colours).map(|vertex| (vertex, at % colours))
    }

    fn place_for(&self, clique: usize, colour: usize) -> Option<usize> {
        self.cliques[clique].iter().copied().find(|&v| self.instance.lists.has(v, colour))
    }

    fn assign(&mut self, vertex: usize, colour: usize) {
        if self.colouring[vertex] != NONE {
            return;
        }
        self.colouring[vertex] = colour as u32;
        self.fresh = self.fresh.max(colour + 1);
        self.uncoloured -= 1;
        let (from, last) = (self.position[vertex], self.vertices[self.uncoloured]);
        self.vertices.swap(from as usize, self.uncoloured);
        self.position.swap(vertex, last as usize);

        if !self.cliques_of[vertex].is_empty() {
            for other in (0..self.instance.colours()).filter(|&other| other != colour) {
                self.strike(vertex, other);
            }
        }
        let degree = self.instance.adjacency.degree(vertex);
        self.work += 5 * degree + 10;
        for at in 0..degree {
            let other = self.instance.adjacency.of(vertex)[at] as usize;
            self.uncoloured_neighbours[other] -= 1;
            if self.colouring[other] == NONE {
                self.strike(other, colour);
            }
        }
    }

    #[inline]
    fn strike(&mut self, vertex: usize, colour: usize) {
        if !self.instance.lists.has(vertex, colour) {
            return;
        }
        self.instance.lists.flip(vertex, colour);
        self.struck.push((vertex as u32, colour as u32));
        self.list_size[vertex] -= 1;
        self.inspect_vertex(vertex);
        for at in 0..self.cliques_of[vertex].len() {
            let clique = self.cliques_of[vertex][at] as usize;
            self.places[clique * self.instance.colours() + colour] -= 1;
            self.work += 4;
            self.inspect_clique(clique, colour);
        }
    }

    #[inline]
    fn inspect_vertex(&mut self, vertex: usize) {
        if self.list_size[vertex] > 1 {
            return;
        }
        match self.instance.lists.of(vertex).next() {
            Some(colour) => self.forced.push((vertex, colour)),
            None => {
                self.dead_end = true;
                self.failures[vertex] += 1;
            }
        }
    }

    #[inline]
    fn inspect_clique(&mut self, clique: usize, colour: usize) {
        if self.places[clique * self.instance.colours() + colour] > 1 {
            return;
        }
        match self.place_for(clique, colour) {
            Some(vertex) => self.forced.push((vertex, colour)),
            None => {
                self.dead_end = true;
                for &vertex in &self.cliques[clique] {
                    self.failures[vertex] += 1;
                }
            }
        }
    }

    /// Undoes all that followed from `guess`, and rules it out.
    fn retract(&mut self, guess: &Guess) {
        let colours = self.instance.colours();
        for (vertex, colour) in self.struck.drain(guess.struck..) {
            let (vertex, colour) = (vertex as usize, colour as usize);
            self.instance.lists.flip(vertex, colour);
            self.list_size[vertex] += 1;
            for &clique in &self.cliques_of[vertex] {
                self.places[clique as usize * colours + colour] += 1;
            }
        }
        for &vertex in &self.vertices[self.uncoloured..guess.uncoloured] {
            self.colouring[vertex as usize] = NONE;
            for &other in self.instance.adjacency.of(vertex as usize) {
                self.uncoloured_neighbours[other as usize] += 1;
            }
        }
        (self.uncoloured, self.fresh, self.dead_end) = (guess.uncoloured, guess.fresh, false);
        self.forced.clear();
        let end = if guess.colour < self.fresh { guess.colour + 1 } else { colours };
        for colour in guess.colour..end {
            self.strike(guess.vertex, colour);
        }
    }
}

impl Engine for Backtracking {
    const PROVES: Option<Witness> = Some(Witness::Backtracking);

    fn start(instance: Instance, _: Vec<u32>, _: u64, meter: &Meter) -> Result<Self> {
        Self::new(instance, meter)
    }

    fn advance(&mut self, _: u64, _: &Meter) -> Result<Step<Vec<u32>>> {
        Ok(match self.next_colouring() {
            Step::Paused => Step::Paused,
            Step::Found(_) => Step::Found(self.colouring.clone()),
            Step::Exhausted => Step::Exhausted,
        })
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn argument(
        self,
        vertices: Vec<usize>,
        asked: Question,
        _: &Meter,
    ) -> Result<Option<Argument>> {
        let full_cliques = self.cliques.iter().map(|clique| positions(clique)).collect();
        let (question, mut steps) = (Box::new(Question { full_cliques, ..asked }), self.steps);
        steps.pop();
        Ok(self.instance.is_logged.then_some(Argument::Search { vertices, question, steps }))
    }
}
