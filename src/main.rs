//! The `battleship` program.

fn main() -> std::process::ExitCode {
    battleship::cli::run()
}
