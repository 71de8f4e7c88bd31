//! A long-lived Node that answers each line of JSON with a transcript.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Behaviour;

/// A server may have packages to install.
const START_TIMEOUT: Duration = Duration::from_secs(180);
/// Node never frees a realm that has run a module, so the process is replaced now and then.
const RUNS_PER_PROCESS: usize = 1000;

pub struct Server {
    path: PathBuf,
    arguments: Vec<String>,
    timeout: Duration,
    process: Process,
}

struct Process {
    child: Child,
    requests: ChildStdin,
    replies: Receiver<String>,
    runs: usize,
}

impl Server {
    pub fn start(node: &Path, arguments: &[&str], timeout: Duration) -> Result<Self> {
        let arguments: Vec<String> = arguments.iter().map(ToString::to_string).collect();
        Ok(Self { path: node.to_owned(), process: Process::start(node, &arguments)?, arguments, timeout })
    }

    pub fn ask(&mut self, request: &Value) -> Result<Behaviour> {
        self.process.requests.write_all(format!("{request}\n").as_bytes()).context("Node has stopped")?;
        self.process.runs += 1;
        let reply = self.process.replies.recv_timeout(self.timeout).ok();
        if reply.is_none() || self.process.runs == RUNS_PER_PROCESS {
            self.process = Process::start(&self.path, &self.arguments)?;
        }
        reply.map_or(Ok(Behaviour::Exhausted), |reply| Ok(Behaviour::from_host(serde_json::from_str(&reply)?)))
    }
}

impl Process {
    fn start(path: &Path, arguments: &[String]) -> Result<Self> {
        let mut child = Command::new(path)
            .arg("--no-warnings")
            .args(arguments)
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
        let greeting =
            greeting.ok().with_context(|| format!("{} does not answer as Node 24 or later does", path.display()))?;
        ensure!(greeting == "ready", "{greeting}");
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
