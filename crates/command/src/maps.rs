//! The side of source maps that needs files: finding the input's map, and making URLs relative to the output.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use burnish_core::{SourceMap, find_map_url};
use data_url::DataUrl;
use url::Url;

use crate::args::{Args, MapKind};
use crate::plan::Job;
use crate::system::{is_file, system};
use crate::write::Destination;
use crate::{paths, text};

/// The map that an earlier tool made for the input.
pub struct InputMap {
    pub map: SourceMap,
    /// The URL that the map's sources are relative to.
    base: Url,
    /// The file that the map was read from. `None` for an inline map.
    pub file: Option<PathBuf>,
}

impl InputMap {
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = system().read(path).with_context(|| format!("cannot read the source map {name}"))?;
        Ok(Self { map: parse(&bytes, &name)?, base: url_of(path)?, file: Some(path.into()) })
    }

    /// Follows the `sourceMappingURL` comment of `source`, the text of `input`, if it has one.
    pub fn find(source: &str, input: &Path) -> Result<Option<Self>> {
        let Some(link) = find_map_url(source) else { return Ok(None) };
        let base = url_of(&paths::resolve(input)?)?;
        if let Ok(data) = DataUrl::process(link) {
            let (bytes, _) = data.decode_to_vec().context("the inline source map is damaged")?;
            return Ok(Some(Self { map: parse(&bytes, "the inline map")?, base, file: None }));
        }
        let file = base.join(link).ok().filter(|url| url.scheme() == "file" && url.host().is_none());
        let Some(path) = file.and_then(|url| paths::from_url(&url)) else {
            bail!("the source map {link} is neither a local file nor a data: URL");
        };
        // Reading a device or a pipe might never end.
        ensure!(is_file(&path), "there is no source map at {}", path.display());
        Self::read(&path).map(Some)
    }
}

fn parse(bytes: &[u8], name: &str) -> Result<SourceMap> {
    SourceMap::parse(&text::decode(bytes, name)?).with_context(|| format!("{name} is not a valid source map"))
}

/// Completes the compiler's `map`, and links `code` to it. Returns the text of the map if it is to be a file.
pub fn finish(
    mut map: SourceMap,
    earlier: Option<InputMap>,
    code: &mut String,
    job: &Job,
    args: &Args,
) -> Result<Option<String>> {
    let code_folder = folder_url(&job.code)?;
    let map_folder = folder_url(job.map.as_ref().unwrap_or(&job.code))?;
    if let Some(earlier) = earlier {
        map = map.compose(earlier.map);
        for url in map.sources.iter_mut().filter_map(|source| source.url.as_mut()) {
            rebase(url, &earlier.base, &map_folder);
        }
    } else if job.from_stdin && args.stdin_name.is_none() {
        map.sources[0].url = Some("stdin".into());
    } else {
        map.sources[0].url = Some(relative(&map_folder, &url_of(&job.name)?));
    }
    map.file = job.code.file().and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
    if args.no_sources_content {
        map.sources.iter_mut().for_each(|source| source.content = None);
    }

    let link = match (args.map_kind(), job.map.as_ref().and_then(Destination::file)) {
        (Some(MapKind::Inline), _) => Some(map.to_data_url()),
        (Some(MapKind::Linked), Some(path)) => Some(relative(&code_folder, &url_of(path)?)),
        _ => None,
    };
    if let Some(link) = link {
        let separator = if code.is_empty() || code.ends_with('\n') { "" } else { "\n" };
        // Tools ignore a map comment that contains a quote, and `'` is the only quote that a URL may hold.
        code.extend([separator, "//# sourceMappingURL=", &link.replace('\'', "%27"), "\n"]);
    }
    Ok(job.map.is_some().then(|| map.to_json()))
}

/// Makes a URL that is relative to `old_base` relative to `new_base`. Others, such as `webpack://`, stay as they are.
fn rebase(url: &mut String, old_base: &Url, new_base: &Url) {
    let is_absolute = url.starts_with('/') || Url::parse(url).is_ok();
    if !is_absolute && let Ok(target) = old_base.join(url) {
        *url = relative(new_base, &target);
    }
}

fn relative(folder: &Url, target: &Url) -> String {
    match folder.make_relative(target) {
        // What comes before a colon would be read as a scheme.
        Some(url) if url.contains(':') && !url.starts_with("../") => format!("./{url}"),
        Some(url) => url,
        None => target.to_string(),
    }
}

fn url_of(file: &Path) -> Result<Url> {
    paths::to_url(&paths::resolve_folder(file)?).with_context(|| format!("{} has no URL", file.display()))
}

/// The URL of the folder that holds `destination`. For a stream, that is the current folder.
fn folder_url(destination: &Destination) -> Result<Url> {
    Ok(url_of(destination.file().unwrap_or(Path::new("stream")))?.join(".")?)
}
