//! burnish as a WebAssembly module, which serves requests in JSON. `npm/src/protocol.ts` has the same types.

mod abi;
mod api;
mod command;
mod hosted;
mod options;
mod profiles;

use std::path::PathBuf;

use anyhow::Result;
use burnish_command::profiles::verdict;
use burnish_core::ProfileMatch;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Compile { code: String, options: Value, profiles: Option<profiles::Files> },
    ReadProfiles(Vec<PathBuf>),
    JudgeProfile { matches: Vec<ProfileMatch>, name: String },
    Start(Vec<String>),
    RunJob(command::Assignment),
    Finish(Vec<command::Ending>),
    Fail(String),
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Response<T> {
    Value(T),
    Refusal(String),
}

fn respond(request: Vec<u8>) -> Vec<u8> {
    let parsed = serde_json::from_slice(&request);
    drop(request);
    match parsed {
        Ok(Request::Compile { code, options, profiles }) => encode(api::compile(&code, options, profiles)),
        Ok(Request::ReadProfiles(paths)) => encode(profiles::texts(&paths)),
        Ok(Request::JudgeProfile { matches, name }) => encode(verdict(&matches, &name)),
        Ok(Request::Start(words)) => encode(Ok(command::start(&words))),
        Ok(Request::RunJob(assignment)) => encode(command::run_job(assignment)),
        Ok(Request::Finish(endings)) => encode(Ok(command::finish(endings))),
        Ok(Request::Fail(message)) => encode(Ok(command::fail(&anyhow::Error::msg(message)))),
        Err(error) => encode::<()>(Err(error.into())),
    }
}

fn encode<T: Serialize>(result: Result<T>) -> Vec<u8> {
    let response = result.map_or_else(|error| Response::Refusal(format!("{error:#}")), Response::Value);
    serde_json::to_vec(&response).expect("all paths and keys are text")
}
