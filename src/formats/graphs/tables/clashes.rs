//! The graph of exams that clash, from the exams that each student sits.

use rustc_hash::FxHashMap;

use crate::formats::graphs::builder::{Builder, Id};
use crate::{Result, limits};

/// Weighs each exam by its students, and adds each clash once, weighed by the students shared.
pub fn join(mut timetables: Vec<Vec<Id>>, builder: &mut Builder) -> Result<()> {
    for exams in &mut timetables {
        exams.sort_unstable();
        exams.dedup();
        let count = exams.len() as u128;
        limits::check(count * count.saturating_sub(1) / 2, limits::EDGES, "edges")?;
    }
    let mut later_exams: FxHashMap<Id, Vec<&[Id]>> = FxHashMap::default();
    for exams in &timetables {
        for (at, &exam) in exams.iter().enumerate() {
            later_exams.entry(exam).or_default().push(&exams[at + 1..]);
        }
    }
    for (exam, lists) in later_exams {
        builder.weigh(exam, lists.len() as f64)?;
        let mut others = lists.concat();
        others.sort_unstable();
        for shared in others.chunk_by(Id::eq) {
            builder.join(exam, shared[0], Some(shared.len() as f64))?;
        }
    }
    Ok(())
}
