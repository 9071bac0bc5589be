//! The colouring problems. Each is a [`Problem`](super::portfolio::Problem) and a plan of tasks.

pub(crate) mod chromatic;
