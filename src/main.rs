//! The `chromadoku` command.

fn main() {
    chromadoku::cli::main(std::env::args_os())
}
