//! burnish as a WebAssembly module. It serves the requests of [`burnish_api`], and the steps of the command.
//! `npm/src/protocol.ts` has the same types.

mod abi;
mod command;
mod hosted;

use burnish_api::encode;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Start(Vec<String>),
    RunJob(command::Assignment),
    Finish(Vec<command::Ending>),
    Fail(String),
    #[serde(untagged)]
    Api(burnish_api::Request),
}

fn respond(request: Vec<u8>) -> String {
    let parsed = serde_json::from_slice(&request);
    drop(request);
    match parsed {
        Ok(Request::Api(request)) => request.respond(),
        Ok(Request::Start(words)) => encode(Ok(command::start(&words))),
        Ok(Request::RunJob(assignment)) => encode(command::run_job(assignment)),
        Ok(Request::Finish(endings)) => encode(Ok(command::finish(endings))),
        Ok(Request::Fail(message)) => encode(Ok(command::fail(&anyhow::Error::msg(message)))),
        Err(error) => encode::<()>(Err(error.into())),
    }
}
