//! Which project a file belongs to. The resolver has a search of its own, but that finds nothing in WebAssembly, where
//! no path counts as absolute.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use oxc_resolver::TsConfig;
use wildmatch::WildMatch;

use crate::system::system;

/// The first project under `config` that lists `file`. One that is referenced comes before the one that refers to it.
pub fn owner<'a>(config: &'a TsConfig, file: &Path) -> Option<&'a TsConfig> {
    let referenced = config.references_resolved.iter().find_map(|reference| owner(reference, file));
    referenced.or_else(|| lists(config, file).then_some(config))
}

fn lists(config: &TsConfig, file: &Path) -> bool {
    let file = names(file);
    let any_covers = |patterns: &[PathBuf], path: &[_]| patterns.iter().any(|pattern| covers(&names(pattern), path));
    let is_included = match (&config.include, &config.files) {
        (Some(include), _) => any_covers(include, &file),
        (None, Some(_)) => false,
        (None, None) => file.starts_with(&names(config.directory())),
    };
    let is_named = config.files.iter().flatten().any(|named| names(named) == file);
    let exclude = config.exclude.as_deref().unwrap_or_default();
    is_named || (is_included && !(1..=file.len()).any(|depth| any_covers(exclude, &file[..depth])))
}

fn names(path: &Path) -> Vec<Cow<'_, str>> {
    let names = path.iter().map(|name| name.to_string_lossy());
    if system().ignores_case() { names.map(|name| name.to_lowercase().into()).collect() } else { names.collect() }
}

/// Whether `pattern` matches `path`, or names a folder that holds it.
fn covers(pattern: &[Cow<str>], path: &[Cow<str>]) -> bool {
    match (pattern, path) {
        ([], _) => true,
        (_, []) => false,
        ([any, rest @ ..], _) if any == "**" => (0..path.len()).any(|skipped| covers(rest, &path[skipped..])),
        // `src/*` is the files in `src`, and not those in its folders.
        ([last], [_, _, ..]) if last.contains(['*', '?']) => false,
        ([first, rest @ ..], [name, below @ ..]) => WildMatch::new(first).matches(name) && covers(rest, below),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_are_read_as_tsc_reads_them() {
        let split = |text: &'static str| text.split('/').map(Cow::from).collect::<Vec<_>>();
        let covered = |pattern| covers(&split(pattern), &split("src/[id]/page.test.ts"));
        for pattern in ["src", "src/**/*", "**/*.test.ts", "src/[id]", "s?c/*/*.ts", "**/[id]", "src/**/[id]/**/*"] {
            assert!(covered(pattern), "{pattern}");
        }
        for pattern in ["sr", "src/*", "src/*.ts", "**/*.tsx", "src/i", "src/[id]/page.test.ts/a"] {
            assert!(!covered(pattern), "{pattern}");
        }
    }
}
