//! Analyses several files as one program. Each is then compiled by a request of its own, with its verdict.

use std::path::Path;

use anyhow::{Result, anyhow};
use burnish_command::output_name;
use burnish_core::{File, Layout, Role, Verdict, analyse_together};
use serde::Deserialize;
use serde_json::Value;

use crate::options::{Given, without_mark};

#[derive(Deserialize)]
pub struct Input {
    files: Vec<InputFile>,
    layout: Layout,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct InputFile {
    code: String,
    options: Value,
    role: Role,
    is_compiled: bool,
}

/// The verdict of each file, as a JSON string that JavaScript passes on unchanged. An empty verdict is `None`.
pub fn analyse(Input { mut files, layout }: Input) -> Result<Vec<Option<String>>> {
    let options =
        files.iter_mut().map(|file| Given::read(file.options.take())?.options()).collect::<Result<Vec<_>>>()?;
    let path_of = |name: &String| output_name(Path::new(name)).to_string_lossy().replace('\\', "/");
    let paths: Vec<String> = options.iter().map(|options| path_of(&options.file_name)).collect();
    let files: Vec<File<'_>> = (files.iter().zip(&options).zip(&paths))
        .map(|((InputFile { code, role, is_compiled, .. }, options), path)| File {
            path,
            source: without_mark(code),
            options,
            role: *role,
            is_compiled: *is_compiled,
        })
        .collect();
    let verdicts = analyse_together(&files, layout).map_err(|errors| anyhow!("{}", errors[0].message))?;
    let encode = |verdict: &Verdict| Ok((!verdict.is_empty()).then(|| serde_json::to_string(verdict)).transpose()?);
    verdicts.iter().map(encode).collect()
}
