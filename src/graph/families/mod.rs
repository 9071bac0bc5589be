//! The table of graphs that have names.

mod boards;
mod classic;
mod mycielski;
mod random;
mod recipe;
mod room;
mod subsets;

use recipe::Recipe;

use crate::choice::choice;
use crate::{Budget, Error, Graph, Result};

macro_rules! families {
    ($($(#[$doc:meta])* $variant:ident = $name:literal $(: $sizes:literal)? => $recipe:ident($build:path),)+) => {
        choice! {
            /// A family of graphs that [`named`] builds.
            pub enum Family "graph family" {
                $(#[doc = concat!("`", $name, $(":", $sizes,)? "`:")] $(#[$doc])* $variant = $name,)+
            }
        }

        impl Family {
            /// The name of one of its graphs, such as `grid:10x10`.
            pub fn example(self) -> &'static str {
                match self {
                    $(Self::$variant => concat!($name, $(":", $sizes)?),)+
                }
            }

            fn recipe(self) -> Recipe {
                match self {
                    $(Self::$variant => Recipe::$recipe($build),)+
                }
            }
        }
    };
}

// A row is a name, the sizes of an example, and a recipe. A new row goes last.
families! {
    /// the graph of the board with that side.
    Sudoku = "sudoku": "9" => Size(boards::sudoku),
    /// the rook's graph, whose colourings are Latin squares.
    Latin = "latin": "5" => Size(boards::latin),
    /// Petersen's graph.
    Petersen = "petersen" => Fixed(classic::petersen),
    /// every pair joined.
    Complete = "complete": "5" => Size(classic::complete),
    /// complete bipartite.
    Bipartite = "bipartite": "3x4" => Pair(classic::bipartite),
    /// 9 vertices.
    Path = "path": "9" => Size(classic::path),
    /// 9 vertices.
    Cycle = "cycle": "9" => Size(classic::cycle),
    /// no edges.
    Empty = "empty": "9" => Size(classic::empty),
    /// 9 vertices with the hub, which is vertex 0.
    Wheel = "wheel": "9" => Size(classic::wheel),
    /// rows and columns.
    Grid = "grid": "10x10" => Sides(boards::grid),
    /// the queen's moves on a chessboard.
    Queen = "queen": "8x8" => Sides(boards::queen),
    /// the dimension.
    Hypercube = "hypercube": "4" => Size(subsets::hypercube),
    /// the 2-subsets of 5 things, joined when disjoint.
    Kneser = "kneser": "5,2" => Pair(subsets::kneser),
    /// 100 vertices, each pair joined with probability 0.5.
    Gnp = "gnp": "100,0.5" => Random(random::gnp),
    /// triangle-free with chromatic number 5, which DIMACS calls myciel4.
    Mycielski = "mycielski": "5" => Size(mycielski::mycielski),
}

impl Family {
    /// The family that a name like `grid:10x10` belongs to, whether or not its sizes are sound.
    pub fn of(name: &str) -> Option<Self> {
        name.split(':').next()?.parse().ok()
    }

    /// Whether its graphs depend on the seed.
    pub fn is_random(self) -> bool {
        matches!(self.recipe(), Recipe::Random(_))
    }

    fn malformed(self) -> Error {
        let form = self.recipe().form().map(|sizes| format!("{self}:{sizes}"));
        Error::input(format!("write this graph like {}", form.as_deref().unwrap_or(self.example())))
    }
}

/// Builds the graph with a name from a [`Family`]. Only a [random](Family::is_random) one uses the `seed`.
///
/// ```
/// let graph = chromadoku::graph::named("queen:5x5", 0)?;
/// assert_eq!((graph.vertex_count(), graph.edge_count()), (25, 160));
/// # Ok::<(), chromadoku::Error>(())
/// ```
///
/// # Errors
/// The family is unknown, its sizes are malformed, or the graph would pass the [`limits`](crate::limits).
pub fn named(name: &str, seed: u64) -> Result<Graph> {
    named_within(name, seed, &Budget::unlimited())
}

/// [`named`] within a budget, since a short name can stand for gigabytes.
///
/// ```
/// let budget = chromadoku::Budget::default().memory_limit(1 << 30);
/// assert!(chromadoku::graph::named_within("complete:19000", 0, &budget).unwrap_err().gave_up());
/// ```
///
/// # Errors
/// As for [`named`], or the budget runs out.
pub fn named_within(name: &str, seed: u64, budget: &Budget) -> Result<Graph> {
    let (family, sizes) = name.split_once(':').unwrap_or((name, ""));
    let family: Family = family.parse()?;
    let built = family.recipe().follow(sizes, seed, &budget.start());
    built.unwrap_or_else(|| Err(family.malformed())).map_err(|error| error.in_file(name))
}
