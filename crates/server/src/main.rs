fn main() -> std::process::ExitCode {
    klaerliste::read_files_in_child_process();
    klaerliste::cli::run()
}
