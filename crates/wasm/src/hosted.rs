//! The operating system, through Node. Each call is served by the function of that name in `npm/src/node/system.ts`.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use burnish_command::system::{Kind, Metadata, Mode, Stream, System};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::abi;

pub struct Hosted;

#[derive(Deserialize)]
struct Stats {
    kind: Kind,
    /// The device and the inode as text, since JavaScript's numbers have too few bits.
    inode: Option<(String, String)>,
    permissions: Option<u32>,
}

#[derive(Deserialize)]
struct Failure {
    code: String,
    message: String,
}

/// Calls the host. `head` holds a function's name and arguments. The last byte of the answer says whether the call
/// succeeded.
fn bytes(head: Value, body: &[u8]) -> io::Result<Vec<u8>> {
    let mut answer = abi::call_host(head.to_string().as_bytes(), body);
    if answer.pop() == Some(1) {
        return Ok(answer);
    }
    let Failure { code, message } = serde_json::from_slice(&answer)?;
    let kind = match code.as_str() {
        "ENOENT" => ErrorKind::NotFound,
        "EPIPE" => ErrorKind::BrokenPipe,
        _ => ErrorKind::Other,
    };
    Err(io::Error::new(kind, message))
}

fn value<T: DeserializeOwned>(head: Value, body: &[u8]) -> io::Result<T> {
    Ok(serde_json::from_slice(&bytes(head, body)?)?)
}

fn holds(head: Value) -> bool {
    value(head, &[]).unwrap_or(false)
}

impl System for Hosted {
    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        bytes(json!(["read", file]), &[])
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let Stats { kind, inode, permissions } = value(json!(["metadata", path]), &[])?;
        let inode = inode.and_then(|(device, inode)| Some((device.parse().ok()?, inode.parse().ok()?)));
        Ok(Metadata { kind, inode, permissions })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        value(json!(["list", folder]), &[])
    }

    fn read_link(&self, link: &Path) -> io::Result<PathBuf> {
        value(json!(["readLink", link]), &[])
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        value(json!(["canonicalize", path]), &[])
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        let absolute: PathBuf = value(json!(["absolute", path]), &[])?;
        Ok(absolute.components().collect())
    }

    fn write_temporary(&self, folder: &Path, bytes: &[u8], mode: Mode) -> io::Result<PathBuf> {
        value(json!(["writeTemporary", folder, mode]), bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        value(json!(["rename", from, to]), &[])
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        value(json!(["remove", file]), &[])
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        value(json!(["append", path]), bytes)
    }

    fn read_stdin(&self) -> io::Result<Vec<u8>> {
        bytes(json!(["readStdin"]), &[])
    }

    fn print(&self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        value(json!(["print", stream as u8]), bytes)
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        holds(json!(["isTerminal", stream as u8]))
    }

    fn refuses_colour(&self) -> bool {
        holds(json!(["refusesColour"]))
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64(abi::milliseconds() / 1000.0)
    }

    fn ignores_case(&self) -> bool {
        holds(json!(["ignoresCase"]))
    }

    fn adopt(&self, given: PathBuf) -> PathBuf {
        value(json!(["adopt", given]), &[]).unwrap_or(given)
    }
}
