//! What the portfolio needs to know of a problem.

/// Something to be made as small as can be. Tasks find its solutions and its lower bounds.
pub(crate) trait Minimisation: Sync {
    type Solution: Clone + Send;
    /// What shows a lower bound to be true.
    type Evidence: Send;

    /// What the objective counts, for reports of progress.
    const UNIT: &'static str;
    /// The ways to shrink its graph that leave its answer as it was.
    const SOUND: Reductions;

    fn objective(&self, solution: &Self::Solution) -> u64;

    /// The form in which a solution is kept, which is no worse.
    fn tidied(&self, solution: Self::Solution) -> Self::Solution {
        solution
    }

    /// Whether it is a solution. This shares no code with the tasks.
    fn verify(&self, solution: &Self::Solution) -> bool;
}

/// Ways to shrink a graph before asking whether K colours are enough.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reductions {
    /// Colour last a vertex with fewer neighbours than colours.
    pub peeling: bool,
    /// Let a vertex copy another that has all its neighbours.
    pub domination: bool,
    /// Colour each component by itself.
    pub components: bool,
}
