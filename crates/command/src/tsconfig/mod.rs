//! Finds and reads the tsconfig.json that applies to a source file.

mod files;
mod references;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use burnish_core::TsConfig;
use oxc_resolver::{PathUtil, ResolveOptions, ResolverGeneric, TsconfigDiscovery, TsconfigOptions, TsconfigReferences};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Map, Value};

use self::files::Files;
use crate::system::{is_file, system};
use crate::text;

/// Reads each tsconfig.json once, however many files and threads ask.
pub struct TsConfigs {
    /// Finds the file that `extends` names in a package.
    resolver: ResolverGeneric<Files>,
    loaded: Mutex<HashMap<PathBuf, Arc<Loaded>>>,
}

/// A tsconfig file as it is written. The resolver reads these too, but keeps too few of the options.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Written {
    extends: Option<Extends>,
    compiler_options: Option<Map<String, Value>>,
    references: Option<Vec<IgnoredAny>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`extends` must be a string or a list of strings")]
enum Extends {
    One(String),
    Many(Vec<String>),
}

/// A tsconfig file with what it extends applied.
struct Loaded {
    options: Map<String, Value>,
    config: TsConfig,
    has_references: bool,
}

#[derive(Default, Deserialize)]
struct Package {
    r#type: Option<String>,
}

impl Default for TsConfigs {
    fn default() -> Self {
        let options = ResolveOptions {
            condition_names: ["node", "require", "types", "import"].map(String::from).into(),
            extensions: vec![".json".into()],
            main_fields: vec!["tsconfig".into()],
            main_files: vec!["tsconfig".into()],
            ..ResolveOptions::default()
        };
        Self { resolver: ResolverGeneric::new(options), loaded: Mutex::default() }
    }
}

impl TsConfigs {
    /// The options of the nearest tsconfig.json, or of the project among its `references` that includes the file.
    pub fn for_file(&self, file: &Path) -> Result<TsConfig> {
        let file = system().absolute(file)?.normalize();
        let Some(nearest) = find_above(&file, "tsconfig.json") else { return Ok(TsConfig::default()) };
        let mut loaded = self.load(&nearest, &mut Vec::new())?;
        if loaded.has_references {
            loaded = self.load(&self.owner(&file, nearest)?, &mut Vec::new())?;
        }
        let mut config = loaded.config.clone();
        if config.follows_node() {
            let package = find_above(&file, "package.json").map(|path| read::<Package>(&path)).transpose()?;
            config.in_commonjs_package = package.and_then(|it| it.r#type).is_none_or(|kind| kind != "module");
        }
        Ok(config)
    }

    fn owner(&self, file: &Path, nearest: PathBuf) -> Result<PathBuf> {
        let manual = TsconfigOptions { config_file: nearest.clone(), references: TsconfigReferences::Auto };
        let options = ResolveOptions { tsconfig: Some(TsconfigDiscovery::Manual(manual)), ..ResolveOptions::default() };
        let root = self.resolver.clone_with_options(options).resolve_tsconfig(&nearest)?;
        let owner = references::owner(&root, file).unwrap_or(&root);
        // No reference claimed the file, perhaps because the one that would have could not be read.
        if let Some(problem) = owner.diagnostics().first().filter(|_| owner.path() == nearest) {
            bail!("cannot follow the `references` of {}: {}", nearest.display(), problem.error);
        }
        Ok(owner.path().to_owned())
    }

    /// Loads the tsconfig file at `path`. `extenders` is the chain of files that extend it, by which a cycle is found.
    fn load(&self, path: &Path, extenders: &mut Vec<PathBuf>) -> Result<Arc<Loaded>> {
        let cache = || self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(loaded) = cache().get(path) {
            return Ok(loaded.clone());
        }
        let written: Written = read(path)?;
        let identity = system().canonicalize(path)?;
        if extenders.contains(&identity) {
            bail!("`extends` leads in a circle back to {}", path.display());
        }
        extenders.push(identity);
        let bases = match written.extends {
            Some(Extends::One(base)) => vec![base],
            Some(Extends::Many(bases)) => bases,
            None => Vec::new(),
        };
        let mut options = Map::new();
        for base in bases {
            let loaded = self.locate(&base, path).and_then(|base| self.load(&base, extenders));
            options.extend(loaded.with_context(|| format!("{} extends {base:?}", path.display()))?.options.clone());
        }
        extenders.pop();
        options.extend(written.compiler_options.unwrap_or_default());
        let config = TsConfig::deserialize(&options).with_context(|| format!("cannot use {}", path.display()))?;
        let loaded =
            Arc::new(Loaded { options, config, has_references: written.references.is_some_and(|it| !it.is_empty()) });
        cache().insert(path.to_owned(), loaded.clone());
        Ok(loaded)
    }

    fn locate(&self, base: &str, extender: &Path) -> Result<PathBuf> {
        let folder = extender.parent().unwrap_or(extender);
        // tsc takes either slash on every system.
        let base = base.replace('\\', "/");
        let given = system().adopt(base.as_str().into());
        if !base.starts_with("./") && !base.starts_with("../") && !given.has_root() {
            return Ok(self.resolver.resolve(folder, &base)?.into_path_buf());
        }
        let path = folder.normalize_with(given);
        Ok(if is_file(&path) || base.ends_with(".json") { path } else { path.with_added_extension("json") })
    }
}

/// The nearest file called `name` in a folder above `file`. The search ends at node_modules, since an installed package
/// is no part of the project that installed it.
fn find_above(file: &Path, name: &str) -> Option<PathBuf> {
    let folders = file.ancestors().skip(1).take_while(|folder| !folder.ends_with("node_modules"));
    folders.map(|folder| folder.join(name)).find(|path| is_file(path))
}

/// Reads JSON that may have comments and trailing commas, or be empty.
fn read<T: Default + DeserializeOwned>(path: &Path) -> Result<T> {
    let name = path.display().to_string();
    let bytes = system().read(path).with_context(|| format!("cannot read {name}"))?;
    let mut json = text::decode(&bytes, &name)?.into_owned();
    json_strip_comments::strip(&mut json).with_context(|| format!("{name} is not valid JSON"))?;
    if json.trim().is_empty() {
        return Ok(T::default());
    }
    serde_json::from_str(&json).with_context(|| format!("{name} is not valid"))
}
