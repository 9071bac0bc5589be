//! What the columns of a table can be for.

use crate::formats::graphs::tables::cells::Cells;
use crate::{Warning, WarningKind};

/// What the user has said that the table is.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Anything,
    Edges,
    Neighbours,
    Enrolments,
}

#[derive(Clone, PartialEq)]
pub enum Roles {
    Edges {
        ends: [usize; 2],
        weight: Option<usize>,
    },
    /// Each row has a vertex and its neighbours.
    Neighbours {
        vertex: usize,
        neighbours: Vec<usize>,
    },
    /// Each student of a row sits each exam of that row.
    Enrolments {
        students: Side,
        exams: Side,
    },
}

impl Roles {
    pub fn edges(ends: [usize; 2]) -> Self {
        Self::Edges { ends, weight: None }
    }

    pub fn enrolments(students: Side, exams: Side) -> Self {
        Self::Enrolments { students, exams }
    }
}

/// Where a row has its students, or its exams.
#[derive(Clone, PartialEq)]
pub enum Side {
    /// In these cells, of which each may be a list.
    Names(Vec<usize>),
    /// In the headings of those of these columns that are ticked, or have a mark. One with
    /// names of its own gives those.
    Ticks(Vec<usize>),
    /// The row itself is one student.
    Row,
    /// Each student's exam is the heading above the student.
    Headings,
}

impl Side {
    pub fn of(column: usize) -> Self {
        Self::Names(vec![column])
    }

    pub fn columns(&self) -> &[usize] {
        match self {
            Self::Names(columns) | Self::Ticks(columns) => columns,
            Self::Row | Self::Headings => &[],
        }
    }

    /// Where it is, in the user's words.
    pub fn place(&self, cells: &Cells) -> String {
        match self {
            Self::Names(columns) => titles(cells, columns),
            Self::Ticks(columns) => format!("ticks under {}", titles(cells, columns)),
            Self::Row => "one a row".into(),
            Self::Headings => "the headings".into(),
        }
    }
}

pub fn titles(cells: &Cells, columns: &[usize]) -> String {
    let is_run = columns.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    match columns {
        [first, _, .., last] if is_run => {
            format!("{} to {}", cells.title(*first), cells.title(*last))
        }
        _ => Vec::from_iter(columns.iter().map(|&column| cells.title(column))).join(", "),
    }
}

/// Owns up to columns that might mean something, and are not read.
pub fn pass_over(cells: &mut Cells, columns: &[usize]) {
    if !columns.is_empty() {
        let verb = if columns.len() == 1 { "is" } else { "are" };
        let message = format!("{} {verb} not read", titles(cells, columns));
        cells.warnings.push(Warning::new(WarningKind::Ignored, message));
    }
}

/// Whether so many names in common show that two sets of names are one. A stray one is chance.
pub fn is_one_pool(shared: usize, one: usize, other: usize) -> bool {
    shared > 0 && 5 * shared >= one.min(other)
}

/// Whether the first key is unlikely to be the students, who outnumber the exams.
pub fn are_too_few(students: usize, exams: usize) -> bool {
    exams > students && exams >= 10
}
