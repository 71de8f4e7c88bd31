//! burnish as a native addon for Node. `npm/src/node/addon.ts` loads it, and has the same functions.

use std::panic::catch_unwind;

use burnish_api::{Request, encode};
use napi::bindgen_prelude::AsyncTask;
use napi::{Env, Error, Result, Task};
use napi_derive::napi;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[napi]
pub fn version() -> &'static str {
    env!("CARGO_PKG_VERSION")
}

/// Serves one request on the caller's thread.
#[napi]
pub fn serve(request: String) -> Result<String> {
    burnish_command::system::install(&burnish::Native);
    let respond = move || {
        let parsed = serde_json::from_str(&request);
        drop(request);
        parsed.map_or_else(|error| encode::<()>(Err(error.into())), Request::respond)
    };
    // A panic must not unwind into Node. Its message has gone to standard error.
    catch_unwind(respond).map_err(|_| Error::from_reason("internal error, a bug in burnish"))
}

/// Serves one request on a thread of Node's pool.
#[napi]
pub fn serve_async(request: String) -> AsyncTask<Serving> {
    AsyncTask::new(Serving(request))
}

/// Runs the command, and returns its exit status.
#[napi(catch_unwind)]
pub fn run_command(words: Vec<String>) -> u8 {
    burnish::run(words)
}

pub struct Serving(String);

impl Task for Serving {
    type Output = String;
    type JsValue = String;

    fn compute(&mut self) -> Result<String> {
        serve(std::mem::take(&mut self.0))
    }

    fn resolve(&mut self, _: Env, response: String) -> Result<String> {
        Ok(response)
    }
}
