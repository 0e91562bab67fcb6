//! The `gridspin` command.

fn main() -> std::process::ExitCode {
    gridspin::cli::main()
}
