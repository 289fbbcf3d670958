fn main() -> std::process::ExitCode {
    acdream::app::main()
}
