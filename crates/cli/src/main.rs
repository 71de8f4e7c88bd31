//! The native `burnish` command.

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    burnish::run(std::env::args_os().skip(1)).into()
}
