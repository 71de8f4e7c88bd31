//! What the API and the plug-ins of the npm package ask of the compiler, in JSON. The native addon and the WebAssembly
//! module both serve these requests, and `npm/src/protocol.ts` has the same types.

mod compile;
mod options;
mod profiles;
mod together;

use std::path::PathBuf;

use anyhow::{Context, Result};
use burnish_command::profiles::verdict;
use burnish_command::report::{self, Findings, Section};
use burnish_core::{ProfileMatch, SourceMap};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    Compile(compile::Input),
    AnalyseTogether(together::Input),
    ReadProfiles(Vec<PathBuf>),
    JudgeProfile { matches: Vec<ProfileMatch>, name: String },
    Explain(Vec<Chunk>),
}

/// One input of a build's report.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Chunk {
    findings: Findings,
    input_map: Option<String>,
}

#[derive(Serialize)]
struct Explanation {
    page: String,
    remarks: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Response<T> {
    Value(T),
    Refusal(String),
}

impl Request {
    /// A [`burnish_command::system::System`] must have been installed.
    pub fn respond(self) -> String {
        match self {
            Self::Compile(input) => encode(compile::compile(input)),
            Self::AnalyseTogether(input) => encode(together::analyse(input)),
            Self::ReadProfiles(paths) => encode(profiles::texts(&paths)),
            Self::JudgeProfile { matches, name } => encode(verdict(&matches, &name)),
            Self::Explain(chunks) => encode(explain(chunks)),
        }
    }
}

pub fn encode<T: Serialize>(result: Result<T>) -> String {
    let response = result.map_or_else(|error| Response::Refusal(format!("{error:#}")), Response::Value);
    serde_json::to_string(&response).expect("all paths and keys are text")
}

fn explain(chunks: Vec<Chunk>) -> Result<Explanation> {
    let locate = |Chunk { findings, input_map }| Ok(findings.locate(parse_map(input_map.as_deref())?.as_ref()));
    let sections = chunks.into_iter().map(locate).collect::<Result<Vec<Section>>>()?;
    let remarks = sections.iter().map(report::located_remarks).collect();
    Ok(Explanation { page: report::page(&sections.iter().collect::<Vec<_>>()), remarks })
}

fn parse_map(text: Option<&str>) -> Result<Option<SourceMap>> {
    let map = text.map(|text| SourceMap::parse(options::without_mark(text)));
    map.transpose().context("`inputMap` is not a valid source map")
}
