//! Writes the results for one input, so that a failure leaves every file as it was.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempPath;

use crate::paths;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    Stdout,
    Stderr,
    /// A device, pipe or open descriptor, which can be written to but must not be replaced.
    Stream(PathBuf),
    File(PathBuf),
}

impl Destination {
    pub fn new(path: &Path) -> Self {
        let is_special = || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir());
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
    let mut staged = Vec::new();
    for artifact @ Artifact { destination, .. } in artifacts {
        if let Some(path) = destination.file() {
            staged.push((destination, stage(path, artifact).with_context(|| destination.failure())?));
        }
    }
    for Artifact { destination, text, .. } in artifacts {
        let result = match destination {
            Destination::Stdout => pour(io::stdout().lock(), text),
            Destination::Stderr => pour(io::stderr().lock(), text),
            Destination::Stream(path) => OpenOptions::new().append(true).open(path).and_then(|file| pour(file, text)),
            Destination::File(_) => Ok(()),
        };
        result.with_context(|| destination.failure())?;
    }
    for (destination, (temporary, target)) in staged {
        temporary.persist(target).map_err(|failure| failure.error).with_context(|| destination.failure())?;
    }
    Ok(())
}

fn pour(mut stream: impl Write, text: &str) -> io::Result<()> {
    match stream.write_all(text.as_bytes()).and_then(|()| stream.flush()) {
        // The reader has seen all that it wants, as `head` does.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Writes a temporary file next to the one that `path` leads to, and returns both. A symbolic link stays a link.
fn stage(path: &Path, artifact: &Artifact) -> io::Result<(TempPath, PathBuf)> {
    let target = paths::resolve(path)?;
    let names_folder = target.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    let folder = target.parent().filter(|_| !names_folder).ok_or(io::ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    let create = |temporary: &Path| create_to_replace(temporary, &target, artifact.executable);
    let (mut file, temporary) = tempfile::Builder::new().prefix(".burnish-").make_in(folder, create)?.into_parts();
    file.write_all(artifact.text.as_bytes())?;
    Ok((temporary, target))
}

/// Creates a file with the permissions of `target` if that exists, and else with those that the umask allows.
#[cfg(unix)]
fn create_to_replace(path: &Path, target: &Path, executable: bool) -> io::Result<fs::File> {
    use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
    let kept = fs::metadata(target).ok().map(|metadata| metadata.permissions().mode() & 0o777);
    let mode = kept.unwrap_or(0o666);
    let runnable_by_readers = mode | ((mode & 0o444) >> 2);
    let mode = if executable && mode & 0o111 == 0 { runnable_by_readers } else { mode };
    let file = OpenOptions::new().write(true).create_new(true).mode(mode).open(path)?;
    if kept.is_some() && file.metadata()?.permissions().mode() & 0o777 != mode {
        file.set_permissions(fs::Permissions::from_mode(mode))?;
    }
    Ok(file)
}

#[cfg(not(unix))]
fn create_to_replace(path: &Path, _target: &Path, _executable: bool) -> io::Result<fs::File> {
    fs::File::create_new(path)
}

#[cfg(unix)]
pub fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    fs::metadata(path).is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
pub fn is_executable(_path: &Path) -> bool {
    false
}
