//! Writes the results for one input, so that a failure leaves every file as it was.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::paths;
use crate::system::{Kind, Metadata, Mode, Stream, is_folder, kind, system};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Destination {
    Stdout,
    Stderr,
    /// A device, pipe or open descriptor, which can be written to but must not be replaced.
    Stream(PathBuf),
    File(PathBuf),
}

impl Destination {
    pub fn new(path: &Path) -> Self {
        let is_special = || kind(path) == Some(Kind::Special);
        match path.to_str() {
            Some("-" | "/dev/stdout" | "/dev/fd/1") => Self::Stdout,
            Some("/dev/stderr" | "/dev/fd/2") => Self::Stderr,
            _ if path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd") || is_special() => {
                Self::Stream(path.into())
            }
            _ => Self::File(path.into()),
        }
    }

    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    fn failure(&self) -> String {
        match self {
            Self::Stdout => "cannot write to standard output".into(),
            Self::Stderr => "cannot write to standard error".into(),
            Self::Stream(path) | Self::File(path) => format!("cannot write {}", path.display()),
        }
    }
}

pub struct Artifact<'a> {
    destination: &'a Destination,
    text: String,
    pub executable: bool,
}

impl<'a> Artifact<'a> {
    pub fn new(destination: &'a Destination, text: String) -> Self {
        Self { destination, text, executable: false }
    }
}

/// Puts the files in place, in order, but only once all of them and all the streams have been written in full.
pub fn all(artifacts: &[Artifact]) -> Result<()> {
    stage(artifacts)?.put_in_place()
}

/// Writes the streams, and writes the files under temporary names.
pub fn stage(artifacts: &[Artifact]) -> Result<Staged> {
    let mut staged = Staged::default();
    for artifact @ Artifact { destination, .. } in artifacts {
        if let Some(path) = destination.file() {
            staged.0.push(Temporary::new(path, artifact).with_context(|| destination.failure())?);
        }
    }
    for Artifact { destination, text, .. } in artifacts {
        let result = match destination {
            Destination::Stdout => system().print(Stream::Stdout, text.as_bytes()),
            Destination::Stderr => system().print(Stream::Stderr, text.as_bytes()),
            Destination::Stream(path) => system().append(path, text.as_bytes()),
            Destination::File(_) => Ok(()),
        };
        match result {
            // The reader closed the pipe early, as `head` does. That is not an error.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            result => result.with_context(|| destination.failure())?,
        }
    }
    Ok(staged)
}

/// Temporary files, which are removed unless they are put in place.
#[derive(Default)]
pub struct Staged(Vec<Temporary>);

impl Staged {
    /// Takes over the files that [`Self::release`] gave.
    pub fn adopt(files: &[Temporary]) -> Self {
        Self(files.to_vec())
    }

    /// Gives up the files as plain data, which can go to another thread's instance of the WebAssembly module.
    pub fn release(mut self) -> Vec<Temporary> {
        std::mem::take(&mut self.0)
    }

    pub fn put_in_place(mut self) -> Result<()> {
        while let Some(Temporary { path, target, destination }) = self.0.first() {
            system().rename(path, target).with_context(|| destination.failure())?;
            self.0.remove(0);
        }
        Ok(())
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        for file in &self.0 {
            // The failure that led here is the one to report.
            let _ = system().remove(&file.path);
        }
    }
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Temporary {
    path: PathBuf,
    target: PathBuf,
    destination: Destination,
}

impl Temporary {
    /// Writes next to the file that `path` leads to, so a symbolic link stays a link.
    fn new(path: &Path, artifact: &Artifact) -> io::Result<Self> {
        let target = paths::resolve(path)?;
        let names_folder = is_folder(&target) || path.to_string_lossy().ends_with(std::path::is_separator);
        let folder = target.parent().filter(|_| !names_folder).ok_or(io::ErrorKind::IsADirectory)?;
        let mode = mode_to_replace(&target, artifact.executable);
        let path = system().write_temporary(folder, artifact.text.as_bytes(), mode)?;
        Ok(Self { path, target, destination: artifact.destination.clone() })
    }
}

/// The permissions of `target` if that exists, and else those that the umask allows.
fn mode_to_replace(target: &Path, executable: bool) -> Mode {
    let kept = system().metadata(target).ok().and_then(|metadata| metadata.permissions);
    let bits = kept.unwrap_or(0o666);
    let runnable_by_readers = bits | ((bits & 0o444) >> 2);
    Mode { bits: if executable && bits & 0o111 == 0 { runnable_by_readers } else { bits }, exact: kept.is_some() }
}

pub fn is_executable(path: &Path) -> bool {
    let Ok(Metadata { kind: Kind::File, permissions: Some(bits), .. }) = system().metadata(path) else { return false };
    bits & 0o111 != 0
}
