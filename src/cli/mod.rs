//! Turns arguments into library calls, and results into output. One file a command.

mod colour;
mod count;
mod explain;
mod frame;
mod generate;
mod graph;
mod independent_set;
mod info;
mod polynomial;
mod rate;
mod solve;
mod stats;
mod verify;

use std::ffi::OsString;

use chromadoku::Result;
use chromadoku::graph::Family;
use clap::{CommandFactory, Parser, Subcommand};

use frame::{CommonArgs, Context};

/// Sudoku as graph colouring: solvers, chromatic numbers, chromatic polynomials and plots.
#[derive(Parser)]
#[command(version, max_term_width = HELP_WIDTH, after_help = after_help())]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: CommonArgs,
}

const HELP_WIDTH: usize = 100;
const INPUTS: &str =
    "An input is a file, - or nothing for standard input, an item typed out, or a name:";
const NOTES: &str = "\
A wheel's size counts its hub. mycielski:5 needs 5 colours, and is DIMACS's myciel4.

Exit status: 0 answered, 1 the answer is no, 2 bad input, 3 a limit ran out, 130 interrupted.";

fn after_help() -> String {
    let (mut text, mut column) = (INPUTS.to_owned(), HELP_WIDTH);
    for example in Family::ALL.iter().map(|family| family.example()) {
        if column + 2 + example.len() > HELP_WIDTH {
            text.push('\n');
            column = 0;
        }
        text.extend(["  ", example]);
        column += 2 + example.len();
    }
    text + "\n" + NOTES
}

// Building the flags of every command would be much of a short run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve puzzles, and say whether each solution is unique
    Solve(solve::Args),
    /// Count the solutions of puzzles, or the colourings of graphs
    Count(count::Args),
    /// Solve a puzzle in steps that a person can follow
    Explain(explain::Args),
    /// Give the level of puzzles (scanning, logic or guessing) and the techniques that they need
    Rate(rate::Args),
    /// Make puzzles that have exactly one solution
    Generate(generate::Args),
    /// Give the polynomial that counts a graph's colourings, or a puzzle's solutions
    Polynomial(polynomial::Args),
    /// Check a full grid or a colouring: each colour class must be an independent set
    Verify(verify::Args),
    /// Build, convert or transform a graph, or reduce a puzzle to one
    Graph(graph::Args),
    /// Give a graph's size, degrees and components, and its spectrum
    Info(info::Args),
    /// Colour a graph with as few colours as possible, and prove how few
    #[command(alias = "color")]
    Colour(colour::Args),
    /// Find a largest set of vertices with no edge among them, or check a set
    IndependentSet(independent_set::Args),
    /// Compare methods, or sort graphs by their chromatic polynomials
    Stats(stats::Args),
    /// Print a script that completes commands and flags in a shell
    #[command(after_help = "Example:\n  source <(chromadoku completions bash)")]
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

impl Command {
    fn run(&self, context: &Context) -> Result<()> {
        match self {
            Self::Solve(args) => solve::run(args, context),
            Self::Count(args) => count::run(args, context),
            Self::Explain(args) => explain::run(args, context),
            Self::Rate(args) => rate::run(args, context),
            Self::Generate(args) => generate::run(args, context),
            Self::Polynomial(args) => polynomial::run(args, context),
            Self::Verify(args) => verify::run(args, context),
            Self::Graph(args) => graph::run(args, context),
            Self::Info(args) => info::run(args, context),
            Self::Colour(args) => colour::run(args, context),
            Self::IndependentSet(args) => independent_set::run(args, context),
            Self::Stats(args) => stats::run(args, context),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Cli::command(), "chromadoku", &mut script);
                context.print(String::from_utf8_lossy(&script).trim_end());
                Ok(())
            }
        }
    }
}

pub fn main() -> ! {
    let cli = Cli::parse_from(std::env::args_os().map(spelled_colour));
    Context::run(cli.common, |context| cli.command.run(context))
}

/// Lets every flag spell "colour" the American way.
fn spelled_colour(argument: OsString) -> OsString {
    let Some(flag) = argument.to_str().filter(|text| text.starts_with("--")) else {
        return argument;
    };
    let (name, value) = flag.split_at(flag.find('=').unwrap_or(flag.len()));
    (name.replace("color", "colour") + value).into()
}
