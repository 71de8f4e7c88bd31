//! The operating system, through the standard library.

use std::fs::{self, File, OpenOptions};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use burnish_command::system::{Kind, Metadata, Mode, Stream, System};

pub struct Native;

impl System for Native {
    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        fs::read(file)
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let metadata = fs::metadata(path)?;
        let kind = match (metadata.is_file(), metadata.is_dir()) {
            (true, _) => Kind::File,
            (_, true) => Kind::Folder,
            _ => Kind::Special,
        };
        #[cfg(unix)]
        let (inode, permissions) = {
            use std::os::unix::fs::MetadataExt;
            (Some((metadata.dev(), metadata.ino())), Some(metadata.mode() & 0o777))
        };
        #[cfg(not(unix))]
        let (inode, permissions) = (None, None);
        Ok(Metadata { kind, inode, permissions })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().into())).collect()
    }

    fn read_link(&self, link: &Path) -> io::Result<PathBuf> {
        fs::read_link(link)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn absolute(&self, path: &Path) -> io::Result<PathBuf> {
        std::path::absolute(path)
    }

    fn write_temporary(&self, folder: &Path, bytes: &[u8], mode: Mode) -> io::Result<PathBuf> {
        fs::create_dir_all(folder)?;
        let temporary = tempfile::Builder::new().prefix(".burnish-").make_in(folder, |path| create(path, mode))?;
        let (mut file, path) = temporary.into_parts();
        file.write_all(bytes)?;
        Ok(path.keep()?)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        fs::remove_file(file)
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        OpenOptions::new().append(true).open(path)?.write_all(bytes)
    }

    fn read_stdin(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        when_ready(|| io::stdin().read_to_end(&mut bytes))?;
        Ok(bytes)
    }

    fn print(&self, stream: Stream, bytes: &[u8]) -> io::Result<()> {
        match stream {
            Stream::Stdout => print_all(io::stdout().lock(), bytes),
            _ => print_all(io::stderr().lock(), bytes),
        }
    }

    fn is_terminal(&self, stream: Stream) -> bool {
        match stream {
            Stream::Stdin => io::stdin().is_terminal(),
            Stream::Stdout => io::stdout().is_terminal(),
            Stream::Stderr => io::stderr().is_terminal(),
        }
    }

    fn refuses_colour(&self) -> bool {
        std::env::var_os("NO_COLOR").is_some()
    }

    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn ignores_case(&self) -> bool {
        cfg!(any(windows, target_os = "macos"))
    }
}

/// Retries an operation on a standard stream until it no longer would block. Node makes its pipes non-blocking, which
/// also affects an addon and the commands that Node starts.
fn when_ready<T>(mut operation: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match operation() {
            Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {
                std::thread::sleep(Duration::from_millis(1));
            }
            result => return result,
        }
    }
}

fn print_all(mut stream: impl Write, mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match when_ready(|| stream.write(bytes))? {
            0 => return Err(io::ErrorKind::WriteZero.into()),
            written => bytes = &bytes[written..],
        }
    }
    when_ready(|| stream.flush())
}

#[cfg(unix)]
fn create(path: &Path, Mode { bits, exact }: Mode) -> io::Result<File> {
    use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
    let file = OpenOptions::new().write(true).create_new(true).mode(bits).open(path)?;
    if exact && file.metadata()?.permissions().mode() & 0o777 != bits {
        file.set_permissions(fs::Permissions::from_mode(bits))?;
    }
    Ok(file)
}

#[cfg(not(unix))]
fn create(path: &Path, _: Mode) -> io::Result<File> {
    File::create_new(path)
}
