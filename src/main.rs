//! The `ricochet` command. It lives in the library, behind the feature `cli`.

fn main() -> std::process::ExitCode {
    ricochet::run_command(std::env::args_os())
}
