//! Turns arguments into library calls, and results into output. One file a command.

mod canonical;
mod census;
mod check;
mod colour;
mod colour_kinds;
mod count;
mod critical;
mod explain;
mod frame;
mod generate;
mod graph;
mod independent_set;
mod info;
mod marks;
mod polynomial;
mod rate;
mod solve;
mod stats;
mod verify;

use std::ffi::OsString;

use chromadoku::Result;
use chromadoku::graph::{Collection, Family};
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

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
A size may be a range, as in cycle:3..12. graphs, connected and trees give every such graph once.
A wheel's size counts its hub. mycielski:5 needs 5 colours, and is DIMACS's myciel4.

Exit status: 0 answered, 1 the answer is no, 2 bad input, 3 a limit ran out, 130 interrupted.";

fn after_help() -> String {
    let (mut text, mut column) = (INPUTS.to_owned(), HELP_WIDTH);
    let families = Family::ALL.iter().map(|family| family.example());
    for example in families.chain(Collection::ALL.iter().map(|collection| collection.example())) {
        if column + 2 + example.len() > HELP_WIDTH {
            text.push('\n');
            column = 0;
        }
        text.extend(["  ", example]);
        column += 2 + example.len();
    }
    text + "\n" + NOTES
}

/// Makes a command of each row, from the `Args` and the `run` of its file.
macro_rules! commands {
    ($($(#[$meta:meta])* $command:ident => $file:ident,)+) => {
        // Building the flags of every command would be much of a short run.
        #[derive(Subcommand)]
        #[command(defer = true)]
        enum Command {
            $($(#[$meta])* $command($file::Args),)+
            /// Print a script that completes commands and flags in a shell
            #[command(after_help = "Example:\n  source <(chromadoku completions bash)")]
            Completions {
                /// The shell to complete in
                shell: Shell,
            },
        }

        impl Command {
            fn run(&self, context: &Context) -> Result<()> {
                match self {
                    $(Self::$command(args) => $file::run(args, context),)+
                    Self::Completions { shell } => completions(*shell, context),
                }
            }
        }
    };
}

commands! {
    /// Solve puzzles, and say whether each solution is unique
    Solve => solve,
    /// Count the solutions of puzzles, or the colourings of graphs
    Count => count,
    /// Solve a puzzle in steps that a person can follow
    Explain => explain,
    /// Give the level of puzzles (scanning, logic or guessing) and the techniques that they need
    Rate => rate,
    /// Make puzzles that have exactly one solution
    Generate => generate,
    /// Give the polynomial that counts a graph's colourings or a puzzle's solutions, or a relative such as Tutte's
    Polynomial => polynomial,
    /// Check a full grid or a colouring: each colour class must be an independent set
    Verify => verify,
    /// Build, convert or transform a graph, or reduce a puzzle to one
    Graph => graph,
    /// Give a graph's size, degrees and components, its spectrum and its symmetries
    Info => info,
    /// Colour a graph with as few colours as possible, and prove how few
    #[command(alias = "color")]
    Colour => colour,
    /// Check a certificate that colour or solve wrote, without trusting either
    Check => check,
    /// Show why so many colours are needed, by a subgraph from which nothing can go
    Critical => critical,
    /// Find a largest set of vertices with no edge among them, or check a set
    IndependentSet => independent_set,
    /// Filter graphs by a condition, and show or tally their invariants
    Census => census,
    /// Give each puzzle the form that all its disguises share, and count its symmetries
    Canonical => canonical,
    /// Compare methods, or sort graphs by their chromatic polynomials
    Stats => stats,
}

fn completions(shell: Shell, context: &Context) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "chromadoku", &mut script);
    context.print(String::from_utf8_lossy(&script).trim_end());
    Ok(())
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
