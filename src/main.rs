//! The `treeshape` command.

fn main() -> std::process::ExitCode {
    treeshape::cli::main(std::env::args_os().collect())
}
