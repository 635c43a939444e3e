//! The command line.

fn main() -> std::process::ExitCode {
    flipwise::cli::main()
}
