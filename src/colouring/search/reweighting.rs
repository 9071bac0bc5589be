//! Conflict optimisation (Crombez, da Fonseca, Gerard and Gonzalez-Lorenzo, 2022).
//!
//! As in PartialCol, the colouring is proper but leaves vertices out. They wait in a queue. Each in
//! turn takes the colour whose holders among its neighbours weigh least, and those join the queue.
//! A vertex grows heavier each time that it is ousted, so the hard ones come to keep their colours,
//! and the easy ones fit round them. That suits graphs whose vertices are far from alike.

use std::collections::VecDeque;

use rand::RngExt;

use crate::Result;
use crate::budget::Meter;
use crate::budget::step::{Step, WORK};
use crate::colouring::Witness;
use crate::colouring::engine::Engine;
use crate::colouring::instance::{Instance, NONE};
use crate::random::{Random, seeded};

/// Geometric graphs want weights that are taken at their word.
pub(crate) const QUIET: u8 = 5;
/// Timetables and wavelength graphs want noise, though at about 40 the queue grows without end.
pub(crate) const NOISY: u8 = 33;

/// Each weighing is off by up to `NOISE` per cent.
pub(crate) struct Reweighting<const NOISE: u8> {
    instance: Instance,
    random: Random,
    /// A vertex in the queue has the colour after the last.
    colouring: Vec<u32>,
    queue: VecDeque<u32>,
    oustings: Vec<u32>,
    weights: Vec<f32>,
    weight_by_colour: Vec<f32>,
    moves: u64,
}

impl<const NOISE: u8> Reweighting<NOISE> {
    /// The vertices, from the one that was ousted most.
    pub(crate) fn hardest_first(&self) -> Vec<usize> {
        let mut vertices = Vec::from_iter(0..self.oustings.len());
        vertices.sort_by_key(|&vertex| std::cmp::Reverse(self.oustings[vertex]));
        vertices
    }

    /// Colours `vertex`, and returns the work that it took.
    fn place(&mut self, vertex: usize) -> usize {
        let (neighbours, waiting) = (self.instance.adjacency.of(vertex), self.instance.colours());
        // Above 0, so that noise also decides among the colours that are free.
        self.weight_by_colour.fill(1e-3);
        for other in neighbours.iter().map(|&other| other as usize) {
            self.weight_by_colour[self.colouring[other] as usize] += self.weights[other];
        }
        let noise = f32::from(NOISE) / 100.0;
        let (mut lightest, mut chosen) = (f32::INFINITY, 0);
        for (colour, &weight) in self.weight_by_colour[..waiting].iter().enumerate() {
            if weight * (1.0 - noise) < lightest && self.instance.lists.has(vertex, colour) {
                let weighed = weight * (1.0 + noise * (2.0 * self.random.random::<f32>() - 1.0));
                if weighed < lightest {
                    (lightest, chosen) = (weighed, colour as u32);
                }
            }
        }
        if self.weight_by_colour[chosen as usize] >= 1.0 {
            for other in neighbours.iter().map(|&other| other as usize) {
                if self.colouring[other] == chosen {
                    self.colouring[other] = waiting as u32;
                    self.queue.push_back(other as u32);
                    self.oustings[other] = self.oustings[other].saturating_add(1);
                    // Square roots, unlike other powers, are the same on every machine.
                    let oustings = self.oustings[other] as f32;
                    self.weights[other] = 1.0 + oustings * oustings.sqrt().sqrt();
                }
            }
        }
        self.colouring[vertex] = chosen;
        3 * neighbours.len() + 2 * waiting + 50
    }
}

impl<const NOISE: u8> Engine for Reweighting<NOISE> {
    const PROVES: Option<Witness> = None;

    fn start(instance: Instance, hint: Vec<u32>, seed: u64, _: &Meter) -> Result<Self> {
        let (vertices, colours) = (instance.vertices(), instance.colours());
        Ok(Self {
            instance,
            random: seeded(seed),
            queue: (0..vertices as u32).filter(|&vertex| hint[vertex as usize] == NONE).collect(),
            colouring: hint.into_iter().map(|colour| colour.min(colours as u32)).collect(),
            oustings: vec![0; vertices],
            weights: vec![1.0; vertices],
            weight_by_colour: vec![0.0; colours + 1],
            moves: 0,
        })
    }

    fn advance(&mut self, moves: u64, _: &Meter) -> Result<Step<Vec<u32>>> {
        let (mut work, last) = (0, self.moves.saturating_add(moves));
        while let Some(vertex) = self.queue.pop_front_if(|_| work < WORK && self.moves < last) {
            self.moves += 1;
            work += self.place(vertex as usize);
        }
        Ok(if self.queue.is_empty() { Step::Found(self.colouring.clone()) } else { Step::Paused })
    }

    fn nodes(&self) -> u64 {
        self.moves
    }
}
