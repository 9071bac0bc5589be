//! The search for a [`Schedule`] that is cheap for one engine.
//!
//! Paths come from a beam search or a straight front, and trees from greedy elimination, or from an exact search if the
//! graph is small. Each is scored by the engine's own model, and the search goes on while it costs
//! little beside the work that it might save.

use std::sync::Arc;

use super::elimination::eliminate;
use super::fronts::{FRONTS, fronts};
use super::order::{Frontier, LONGEST_SEARCH_NANOS, Order, SEARCH_SHARE, WIDEST_FRONTIER};
use super::schedule::{Action, Schedule};
use crate::Result;
use crate::budget::Meter;
use crate::graph::Adjacency;
use crate::graph::small::{self, Effort, SmallGraph};

const NANOS_PER_VISIT: f64 = 5.0;
/// What it takes to score an order, for each vertex.
const SCORE_NANOS: f64 = 1e4;
/// What an exact search takes if it spends all its effort.
const EXACT_NANOS: f64 = 1e7;
/// The model of a path is the surer, so a tree must look this many times as quick.
const TREE_MARGIN: f64 = 2.0;
/// The setting up of a stage, as a number of states.
const STAGE_STATES: f64 = 10.0;

/// An engine's guesses at the sizes of its tables.
pub(crate) struct Model {
    pub states: Box<dyn Fn(Frontier) -> f64 + Send + Sync>,
    /// The words of a state's polynomial, after so many vertices.
    pub words: Box<dyn Fn(usize) -> f64 + Send + Sync>,
    /// The most by which one edge multiplies the states.
    pub branching: f64,
    /// For each vertex, the factor by which it multiplies the states while it is in the frontier.
    pub burdens: Vec<f64>,
}

impl Model {
    fn sum_nanos(&self, states: f64, steps: usize) -> f64 {
        (STAGE_STATES + states) * (100.0 + 1.2 * (self.words)(steps))
    }

    /// Each pair of states multiplies two polynomials, directly or through a transform.
    fn join_nanos(&self, [left, right, both]: [(f64, usize); 3]) -> f64 {
        let (pairs, length) = (left.0 * right.0, 10.0 * (self.words)(both.1));
        let direct = 2.0 * pairs * (self.words)(left.1) * (self.words)(right.1);
        let transformed =
            length * (2.0 * pairs + 1.5 * (left.0 + right.0 + both.0) * length.log2());
        60.0 * pairs + direct.min(transformed) + self.sum_nanos(both.0, both.1)
    }

    fn score(&self, schedule: Schedule) -> Plan {
        // The states of each table on the stack, and the vertices that it stands for.
        let (mut stack, mut nanos, mut bytes) = (Vec::<(f64, usize)>::new(), 0.0, 0f64);
        let size = |(states, steps): &(f64, usize)| states * (100.0 + 8.0 * (self.words)(*steps));
        for (action, frontier) in &schedule.stages {
            let guess = |steps| {
                let joined = |(at, &u): (usize, &usize)| {
                    frontier[..at].iter().filter(|&&v| schedule.graph.joins(u, v)).count()
                };
                let edges = frontier.iter().enumerate().map(joined).sum();
                let burden: f64 =
                    frontier.iter().map(|&v| self.burdens[schedule.vertices[v]]).product();
                burden * (self.states)(Frontier { steps, vertices: frontier.len(), edges })
            };
            let held: f64 = stack.iter().map(size).sum();
            let mut pop = || stack.pop().unwrap_or_default();
            let table = match *action {
                _ if frontier.len() > WIDEST_FRONTIER => {
                    return Plan { schedule, nanos: f64::INFINITY, bytes };
                }
                Action::Start => (1.0, 0),
                Action::Sum(vertex) => {
                    let ((before, steps), edges) =
                        (pop(), schedule.graph.neighbours(vertex).filter(|&v| v > vertex));
                    let states = guess(steps + 1)
                        .min(before * self.branching.powi(edges.count() as i32 + 1));
                    nanos += self.sum_nanos(states, steps + 1);
                    (states, steps + 1)
                }
                Action::Join => {
                    let (right, left) = (pop(), pop());
                    let both = (guess(left.1 + right.1).min(left.0 * right.0), left.1 + right.1);
                    nanos += self.join_nanos([left, right, both]);
                    both
                }
            };
            bytes = bytes.max(held + size(&table));
            stack.push(table);
        }
        Plan { schedule, nanos, bytes }
    }
}

/// A schedule, with guesses at its time on one core and at its memory.
pub(crate) struct Plan {
    pub schedule: Schedule,
    pub nanos: f64,
    pub bytes: f64,
}

pub(crate) struct Planner {
    graph: Adjacency,
    model: Arc<Model>,
    beam: Option<Order>,
    path: Option<Plan>,
    tree: Option<Plan>,
    attempts: u64,
    /// What the last tree took to find.
    attempt_nanos: f64,
}

impl Planner {
    /// A first plan. `None` if every frontier that it tried was too wide to hold.
    pub fn new(graph: Adjacency, model: Model, meter: &Meter) -> Result<Option<Self>> {
        let (n, model) = (graph.len(), Arc::new(model));
        let mut planner = Self {
            graph,
            model,
            beam: None,
            path: None,
            tree: None,
            attempts: 0,
            attempt_nanos: SCORE_NANOS * n as f64,
        };
        if n > WIDEST_FRONTIER {
            planner.try_tree(meter)?;
        }
        // The beam search takes quadratic time.
        if planner.nanos() > (n as f64).powi(2) {
            let model = Arc::clone(&planner.model);
            let step_cost = Box::new(move |frontier: Frontier| {
                model.sum_nanos((model.states)(frontier), frontier.steps)
            });
            planner.beam = Order::greedy(
                planner.graph.clone(),
                step_cost,
                planner.model.burdens.clone(),
                meter,
            )?;
            planner.take_path();
        }
        if 2.0 * FRONTS as f64 * SCORE_NANOS * (n as f64) < SEARCH_SHARE * planner.nanos()
            && planner.path.is_some()
        {
            for order in fronts(&planner.graph, meter)? {
                meter.check()?;
                planner.offer_path(Schedule::path(&planner.graph, &order));
            }
        }
        Ok(planner.nanos().is_finite().then_some(planner))
    }

    fn choice(&self) -> Option<&Plan> {
        match (&self.path, &self.tree) {
            (Some(path), Some(tree)) if path.nanos > TREE_MARGIN * tree.nanos => Some(tree),
            (path, tree) => path.as_ref().or(tree.as_ref()),
        }
    }

    pub fn best(&self) -> &Plan {
        self.choice().expect("a planner has a plan")
    }

    pub fn nanos(&self) -> f64 {
        self.choice().map_or(f64::INFINITY, |plan| plan.nanos)
    }

    /// Searches as long as is worthwhile, given that another engine would take `rival_nanos`.
    pub fn improve(&mut self, rival_nanos: f64, meter: &Meter) -> Result<()> {
        let allowance = |planner: &Self| {
            LONGEST_SEARCH_NANOS.min(SEARCH_SHARE * planner.nanos().min(rival_nanos))
        };
        if self.attempts == 0 && self.attempt_nanos < allowance(self) {
            self.try_tree(meter)?;
        }
        let least = TREE_MARGIN * self.nanos();
        if let Some(beam) = &mut self.beam {
            beam.improve(rival_nanos.min(least), meter)?;
            self.take_path();
        }
        // Trees that lag far behind the path get less of the time.
        let share = |planner: &Self| {
            planner.tree.as_ref().map_or(0.0, |tree| (planner.nanos() / tree.nanos).sqrt())
        };
        while self.attempts as f64 * self.attempt_nanos < 0.5 * share(self) * allowance(self) {
            self.try_tree(meter)?;
        }
        if EXACT_NANOS < share(self) * allowance(self) && self.graph.len() <= SmallGraph::VERTICES {
            let small =
                SmallGraph::from_rows(&self.graph.rows(&Vec::from_iter(0..self.graph.len())));
            if let Some(narrowest) = small::narrowest_order(&small, &mut Effort::new()) {
                self.offer_tree(&narrowest.vertices());
            }
        }
        Ok(())
    }

    fn take_path(&mut self) {
        if let Some(beam) = &self.beam {
            self.offer_path(Schedule::path(&self.graph, &beam.vertices));
        }
    }

    fn offer_path(&mut self, schedule: Schedule) {
        let plan = self.model.score(schedule);
        if self.path.as_ref().is_none_or(|path| plan.nanos < path.nanos) {
            self.path = Some(plan);
        }
    }

    fn try_tree(&mut self, meter: &Meter) -> Result<()> {
        if let Some(found) = eliminate(&self.graph, self.attempts, WIDEST_FRONTIER, meter)? {
            self.attempt_nanos =
                NANOS_PER_VISIT * found.visits as f64 + SCORE_NANOS * self.graph.len() as f64;
            self.offer_tree(&found.order);
        }
        self.attempts += 1;
        Ok(())
    }

    fn offer_tree(&mut self, order: &[usize]) {
        let plan = self.model.score(Schedule::tree(&self.graph, order));
        if plan.nanos < self.tree.as_ref().map_or(f64::INFINITY, |tree| tree.nanos) {
            self.tree = Some(plan);
        }
    }
}
