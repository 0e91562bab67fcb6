//! The `gridspin` command.

#[global_allocator]
static ALLOCATOR: gridspin::cli::Allocator = gridspin::cli::Allocator;

fn main() -> std::process::ExitCode {
    gridspin::cli::main()
}
