//! Node, as one long-lived process that runs each program in a new realm.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use burnish_core::Goal;
use serde_json::json;

use super::server::Server;
use super::{Behaviour, Engine, HOST};
use crate::program::Program;

const SERVER: &str = include_str!("node.js");

pub struct Node(Server);

impl Node {
    /// Far more than any generated program needs.
    pub const TIMEOUT_FOR_GENERATED: Duration = Duration::from_secs(5);

    pub fn start(path: &Path, timeout: Duration) -> Result<Self> {
        let arguments = ["--experimental-vm-modules", "--single-threaded", "--eval", SERVER, "--", HOST];
        Server::start(path, &arguments, timeout).map(Self)
    }
}

impl Engine for Node {
    fn run(&mut self, program: &Program) -> Result<Behaviour> {
        let (module, names) = (program.goal == Goal::Module, program.shared_lexical_names());
        self.0.ask(&json!({ "text": program.text, "module": module, "names": names }))
    }
}
