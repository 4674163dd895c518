fn main() -> std::process::ExitCode {
    candlesim::run_cli()
}
