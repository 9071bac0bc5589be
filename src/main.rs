//! The `chromadoku` command. It uses only the library's public interface.

mod cli;

fn main() {
    cli::main(std::env::args_os())
}
