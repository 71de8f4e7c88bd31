//! Hermes, driven by one long-lived Node that keeps Babel loaded. It runs scripts only, and needs the checkout's
//! `bench`.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::server::Server;
use super::{Behaviour, Engine, HOST};
use crate::program::Program;

const SERVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/hermes.mjs");
/// Longer than the server's own timeout for Hermes.
const TIMEOUT: Duration = Duration::from_secs(30);

pub struct Hermes(Server);

impl Hermes {
    /// Hermes V1 behind React Native's Babel preset, V1 alone, and the version that npm has.
    pub const SETUPS: [&str; 3] = ["hermes", "hermes-raw", "hermes-0.12"];

    pub fn start(node: &Path, setup: &str) -> Result<Self> {
        Server::start(node, &[SERVER, setup, HOST], TIMEOUT).map(Self)
    }
}

impl Engine for Hermes {
    fn run(&mut self, program: &Program) -> Result<Behaviour> {
        self.0.ask(&json!({ "text": program.text }))
    }

    fn departure(&mut self, source: &Program, shown: &Behaviour) -> Result<Option<usize>> {
        let standard = self.0.ask(&json!({ "text": source.text, "standard": true }))?;
        Ok(shown.first_difference(&standard).map(|(line, ..)| line))
    }
}
