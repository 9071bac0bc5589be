//! The problem that the portfolio runs for a kind, from its first bounds to its outcome.

use std::time::Duration;

use crate::algebra::Fraction;
use crate::budget::Meter;
use crate::colouring::instance::Instance;
use crate::colouring::kinds::weights::Weights;
use crate::colouring::kinds::{Kind, KindOptions, Outcome, Refusal, Solution, verify_kind};
use crate::colouring::portfolio::{Bounds, Problem, Reductions, Schedule, Task};
use crate::colouring::{Answer, ColourOptions, Improvement, Method, Witness, colour};
use crate::graph::Adjacency;
use crate::random::{Random, seeded};
use crate::{Error, Graph, Precolouring, Result};

/// The moves of a local search that nothing else would stop.
const DEFAULT_MOVES: u64 = 1_000_000;
/// The rounds in which a small problem can end before other threads are called on.
const OPENING_ROUNDS: usize = 4;
/// The time to share out when there is no limit.
const USUAL_TIME: Duration = Duration::from_secs(10);
/// Past any objective.
const CEILING: u64 = 1 << 62;

pub(crate) struct Contest<'a> {
    pub graph: &'a Graph,
    pub options: &'a KindOptions,
    pub weights: Weights,
    /// What to make least. Where more colours are better, it is the vertices less the colours.
    objective: fn(&Contest, &[u32]) -> u64,
}

impl Problem for Contest<'_> {
    type Solution = Vec<u32>;
    type Evidence = Witness;

    const UNIT: &'static str = "in the objective";
    const SOUND: Reductions = Reductions { peeling: false, domination: false, components: false };

    fn objective(&self, colouring: &Vec<u32>) -> u64 {
        (self.objective)(self, colouring)
    }

    fn verify(&self, colouring: &Vec<u32>) -> bool {
        verify_kind(self.graph, &colouring.clone().into(), self.options)
            .is_ok_and(|check| check.verification.valid)
    }
}

impl<'a> Contest<'a> {
    pub fn highest(&self, colouring: &[u32]) -> u64 {
        colouring.iter().copied().max().unwrap_or(0).into()
    }

    pub fn shortfall(&self, colouring: &[u32]) -> u64 {
        colouring.len() as u64 - self.highest(colouring)
    }

    pub fn adjacency(&self) -> &'a Adjacency {
        self.graph.adjacency()
    }

    pub fn lists(&self) -> &'a Precolouring {
        self.options.lists()
    }

    /// Whether there are neither lists nor a capacity.
    pub fn is_free(&self) -> bool {
        self.lists().is_empty() && self.options.capacity.is_none()
    }

    /// If there is any colouring, then a best one keeps to so many colours.
    pub fn enough(&self) -> u32 {
        let named = self.lists().lists().filter_map(|(_, list)| list.last().copied()).max();
        let (n, is_equitable) =
            (self.graph.vertex_count() as u32, self.options.kind == Kind::Equitable);
        let ample = named.unwrap_or(0).saturating_add(n);
        self.options
            .colours()
            .map_or(ample, |most| if is_equitable { most } else { most.min(ample) })
    }

    /// The question for so many `colours`, with only so many `spare` ones that no list names.
    pub fn instance(&self, colours: u32, spare: usize, meter: &Meter) -> Result<Instance> {
        let list = |vertex| self.lists().allowed(vertex);
        let instance = Instance::new(self.adjacency().clone(), list, colours, spare, meter)?;
        meter.reserve(
            20 * instance.vertices() as u64 * instance.colours() as u64,
            "the table of colours",
        )?;
        Ok(instance)
    }

    /// The unnamed colours that a proper colouring can need, if each takes the first that it may.
    pub fn spare(&self) -> usize {
        let n = self.graph.vertex_count();
        let degree = (0..n).map(|vertex| self.graph.degree(vertex)).max().unwrap_or(0);
        if self.options.capacity.is_some() { n } else { degree + 1 }
    }

    /// For each vertex, its neighbours with the weights of their edges.
    pub fn arcs(&self) -> Vec<Vec<(u32, u64)>> {
        let mut arcs = vec![Vec::new(); self.graph.vertex_count()];
        for (at, (u, v)) in self.graph.edges().enumerate() {
            let weight = self.weights.edges.each.get(at).copied().unwrap_or(1);
            arcs[u].push((v as u32, weight));
            arcs[v].push((u as u32, weight));
        }
        arcs
    }

    /// Runs the `plan` that a kind makes for its `objective`.
    pub fn run(
        graph: &Graph,
        options: &KindOptions,
        objective: fn(&Contest, &[u32]) -> u64,
        plan: fn(&mut Plan) -> Result<()>,
        meter: &Meter,
    ) -> Result<Outcome> {
        let contest = Contest { graph, options, weights: Weights::new(graph, options)?, objective };
        let (kind, Weights { vertices, capacity, .. }) = (options.kind, &contest.weights);
        if let Some(vertex) = vertices.each.iter().position(|weight| weight > capacity) {
            return Ok(Outcome::refused(Witness::Capacity, vec![vertex]));
        } else if let Some((vertex, _)) = contest
            .lists()
            .lists()
            .find(|(_, list)| list.first().is_none_or(|&c| c > contest.enough()))
        {
            return Ok(Outcome::refused(Witness::Precolouring, vec![vertex]));
        }
        let is_fewest = kind.counts_colours() && !kind.maximises();
        let ceiling = if is_fewest { u64::from(contest.enough()) + 1 } else { CEILING };
        let goal = options.colours().filter(|_| is_fewest).map(u64::from);
        let bounds = Bounds::new(&contest, Witness::Clique, ceiling, goal, meter);
        for start in &options.search.starts {
            bounds.offer(start.of_kind(|colouring| {
                let mut check = verify_kind(graph, &colouring.to_vec().into(), options)?;
                let fault = || {
                    check.faults.pop().unwrap_or_else(|| {
                        "it is not a whole and proper colouring within the lists".into()
                    })
                };
                Ok((!check.verification.valid).then(fault))
            })?);
        }
        if graph.vertex_count() == 0 {
            bounds.offer(Vec::new());
        }
        let stopped =
            (!bounds.is_settled()).then(|| Plan::carry_out(&bounds, plan, meter).err()).flatten();
        let nodes = bounds.nodes();
        let best = bounds.finish();
        let Some(colouring) = best.solution else {
            let cause =
                stopped.unwrap_or_else(|| Error::limit(format!("{} ended", options.search.method)));
            let message = format!(
                "{} with neither such a colouring nor a proof that there is none",
                cause.message()
            );
            return if best.lower >= ceiling {
                Ok(Outcome::Unsolvable(Refusal {
                    witness: best.evidence,
                    vertices: Vec::new(),
                    nodes,
                    certificate: None,
                }))
            } else {
                Err(Error::new(cause.kind(), message))
            };
        };
        let shown = |objective: u64| match kind {
            Kind::Clashes => contest.weights.edges.fraction(objective),
            Kind::Weighted => vertices.fraction(objective),
            Kind::Grundy | Kind::B => Fraction::ratio(graph.vertex_count() as u64 - objective, 1),
            _ => Fraction::ratio(objective, 1),
        };
        let improvement = |&(seconds, objective): &(f64, u64)| Improvement {
            seconds,
            colours: shown(objective).to_f64() as u32,
        };
        let history =
            best.history.iter().filter(|_| kind.counts_colours()).map(improvement).collect();
        let solution = Solution::new(
            kind,
            colouring.into(),
            [best.upper, best.lower].map(shown),
            best.evidence,
        );
        let had_time = !solution.optimal && meter.time_left().is_none_or(|left| !left.is_zero());
        let cause = stopped.filter(|cause| had_time && cause.kind() != crate::ErrorKind::Cancelled);
        Ok(Solution {
            nodes,
            history,
            stopped_early: cause.map(|cause| cause.to_string()),
            ..solution
        }
        .into())
    }
}

/// The tasks of a kind. Those that its method has no use for are left out.
pub(crate) struct Plan<'a, 'b> {
    pub contest: &'a Contest<'a>,
    pub bounds: &'b Bounds<'a, Contest<'a>>,
    pub meter: &'a Meter,
    schedule: Schedule<'a, Contest<'a>>,
    seeds: u64,
}

impl<'a, 'b> Plan<'a, 'b> {
    fn carry_out(
        bounds: &'b Bounds<'a, Contest<'a>>,
        make: fn(&mut Plan) -> Result<()>,
        meter: &'a Meter,
    ) -> Result<()> {
        let ColourOptions { method, iterations, .. } = bounds.problem.options.search;
        let mut plan =
            Self { contest: bounds.problem, bounds, meter, schedule: Schedule::new(), seeds: 0 };
        make(&mut plan)?;
        let endless = method == Method::LocalSearch && meter.time_left().is_none();
        match iterations.or(endless.then_some(DEFAULT_MOVES)) {
            Some(nodes) => plan.schedule.rotate(usize::MAX, nodes, bounds, meter),
            None => {
                plan.schedule.rotate(OPENING_ROUNDS, u64::MAX, bounds, meter);
                if !bounds.is_settled() {
                    plan.schedule.race(bounds, meter);
                }
            }
        }
        meter.check()?;
        plan.schedule.failure().map_or(Ok(()), Err)
    }

    pub fn random(&mut self) -> Random {
        self.seeds += 1;
        seeded(self.contest.options.search.seed.wrapping_add(self.seeds << 32))
    }

    fn has(&self, method: Method) -> bool {
        [Method::Auto, method].contains(&self.contest.options.search.method)
    }

    /// Adds a local search for each thread, which have so much of a `share` together.
    pub fn search<T: Task<Contest<'a>> + Send + 'a>(
        &mut self,
        share: f64,
        task: impl Fn(Random) -> T,
    ) {
        let threads = if self.contest.options.search.iterations.is_some() {
            1
        } else {
            rayon::current_num_threads()
        };
        for _ in 0..if self.has(Method::LocalSearch) { threads } else { 0 } {
            let task = task(self.random());
            self.schedule.add(share / threads as f64, task);
        }
    }

    pub fn prove(&mut self, share: f64, task: impl Task<Contest<'a>> + Send + 'a) {
        if self.has(Method::Backtracking) {
            self.schedule.add(share, task);
        }
    }

    #[cfg(has_sat)]
    pub fn prove_here(&mut self, share: f64, task: impl Task<Contest<'a>> + 'a) {
        if self.has(Method::Backtracking) {
            self.schedule.add_pinned(share, task);
        }
    }

    /// Offers a colouring that may break the rules of the kind.
    pub fn try_out(&self, colouring: Vec<u32>) {
        if self.contest.verify(&colouring) {
            self.bounds.offer(colouring);
        }
    }

    /// Says that there is no colouring.
    pub fn rule_out(&self, witness: Witness) {
        self.bounds.raise(CEILING, witness);
    }

    /// Plain colouring within the same lists, for a `share` of the time. `None` if it settles nothing.
    pub fn relaxed(&self, share: f64) -> Result<Option<Answer>> {
        let ColourOptions { method, seed, iterations, .. } = self.contest.options.search;
        let method = if method == Method::Auto { method } else { Method::Dsatur };
        let options = ColourOptions {
            method,
            seed,
            iterations: iterations.map(|all| (all as f64 * share) as u64),
            ..ColourOptions::default()
        };
        let time = self.meter.time_left().unwrap_or(USUAL_TIME).min(6 * USUAL_TIME).mul_f64(share);
        let is_searching = method == Method::Auto && iterations.is_none();
        let budget = is_searching
            .then_some(time)
            .into_iter()
            .fold(self.meter.remaining(), crate::Budget::time_limit);
        let graph = self.contest.graph;
        let simple = (!graph.loops().is_empty()).then(|| graph.clone().without_loops());
        match colour(
            simple.as_ref().unwrap_or(graph),
            &options.precolouring(self.contest.lists().clone()),
            &budget,
        ) {
            Err(cause) if cause.gave_up() => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// The same for a kind that is proper: its colouring, and the colours that any needs, with the reason.
    pub fn proper(&self, share: f64) -> Result<(Vec<u32>, u64, Witness)> {
        let (colouring, needed, witness) = match self.relaxed(share)? {
            Some(Answer::Solved(best)) => (best.colouring, best.lower_bound.into(), best.witness),
            Some(Answer::Unsolvable(proof)) => (Vec::new(), CEILING, proof.witness),
            None => (Vec::new(), 1, Witness::Clique),
        };
        if needed > self.contest.enough().into() {
            self.rule_out(witness);
        }
        Ok((colouring, needed, witness))
    }
}
