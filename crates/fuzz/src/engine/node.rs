//! Node, as one long-lived process that runs each program in a new realm.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use burnish_core::Goal;
use serde_json::json;

use super::{Behaviour, Engine, HOST};
use crate::program::Program;

const SERVER: &str = include_str!("node.js");
const START_TIMEOUT: Duration = Duration::from_secs(60);
/// Node never frees a realm that has run a module, so the process is replaced now and then.
const RUNS_PER_PROCESS: usize = 1000;

pub struct Node {
    path: PathBuf,
    timeout: Duration,
    process: Process,
}

struct Process {
    child: Child,
    requests: ChildStdin,
    replies: Receiver<String>,
    runs: usize,
}

impl Node {
    /// Far more than any generated program needs.
    pub const TIMEOUT_FOR_GENERATED: Duration = Duration::from_secs(5);

    pub fn start(path: &Path, timeout: Duration) -> Result<Self> {
        Ok(Self { path: path.to_owned(), timeout, process: Process::start(path)? })
    }
}

impl Engine for Node {
    fn run(&mut self, program: &Program) -> Result<Behaviour> {
        let request = json!({ "text": program.text, "module": program.goal == Goal::Module, "names": program.shared_lexical_names() });
        self.process.requests.write_all(format!("{request}\n").as_bytes()).context("Node has stopped")?;
        self.process.runs += 1;
        let reply = self.process.replies.recv_timeout(self.timeout).ok();
        if reply.is_none() || self.process.runs == RUNS_PER_PROCESS {
            self.process = Process::start(&self.path)?;
        }
        reply.map_or(Ok(Behaviour::Exhausted), |reply| Ok(Behaviour::from_host(serde_json::from_str(&reply)?)))
    }
}

impl Process {
    fn start(path: &Path) -> Result<Self> {
        let mut child = Command::new(path)
            .args(["--experimental-vm-modules", "--no-warnings", "--single-threaded", "--eval", SERVER, "--", HOST])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {}", path.display()))?;
        let requests = child.stdin.take().expect("stdin is piped");
        let output = BufReader::new(child.stdout.take().expect("stdout is piped"));
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let process = Self { child, requests, replies, runs: 0 };
        let greeting = process.replies.recv_timeout(START_TIMEOUT);
        greeting.ok().with_context(|| format!("{} does not answer as Node 24 or later does", path.display()))?;
        Ok(process)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail only when the process has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
