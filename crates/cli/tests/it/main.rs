//! The `burnish` command, run as a user runs it.

mod folders;
mod inputs;
#[cfg(unix)]
mod links_and_devices;
mod maps;
mod outputs;
mod page;
mod profiles;
mod project;
mod reports;
mod together;
mod tsconfig;
