use std::process::ExitCode;

fn main() -> ExitCode {
    match ludograph::cli::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("ludograph: {reason}");
            ExitCode::FAILURE
        }
    }
}
