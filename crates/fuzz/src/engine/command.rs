//! Any command that runs a file, for programs that need more than a bare engine.

use std::ffi::OsString;
use std::fs;
use std::io::{Read, Seek};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use wait_timeout::ChildExt;

use super::{Behaviour, Engine};
use crate::program::Program;

/// Runs programs with an external command, whose standard output and exit status are the transcript.
pub struct External {
    pub program: OsString,
    /// The path of the file to run is added after these arguments.
    pub arguments: Vec<OsString>,
    /// Where the file is written. Beside the original, its imports still resolve.
    pub folder: PathBuf,
    pub timeout: Duration,
}

impl Engine for External {
    fn run(&mut self, program: &Program) -> Result<Behaviour> {
        let suffix = format!(".{}", program.extension());
        let file = tempfile::Builder::new().prefix("burnish-reduce-").suffix(&suffix).tempfile_in(&self.folder)?;
        fs::write(&file, &program.text)?;
        let mut output = tempfile::tempfile()?;
        let mut child = Command::new(&self.program)
            .args(&self.arguments)
            .arg(file.path())
            .stdin(Stdio::null())
            .stdout(output.try_clone()?)
            .stderr(Stdio::null())
            .spawn()
            .with_context(|| format!("cannot start {}", self.program.display()))?;
        let Some(status) = child.wait_timeout(self.timeout)? else {
            child.kill()?;
            child.wait()?;
            return Ok(Behaviour::Exhausted);
        };
        let mut printed = Vec::new();
        output.rewind()?;
        output.read_to_end(&mut printed)?;
        Ok(Behaviour::Transcript(format!("{}({status})", String::from_utf8_lossy(&printed))))
    }
}
