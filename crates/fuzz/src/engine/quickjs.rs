//! Embedded QuickJS. The host lives in one long-lived realm and each program gets a new one, so the host is compiled
//! once and is out of reach of whatever built-ins a program patches.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::Result;
use burnish_core::Goal;
use rquickjs::context::{EvalOptions, intrinsic};
use rquickjs::function::IntoArgs;
use rquickjs::{Context, Ctx, FromJs, Function, Module, Object, Persistent, Runtime, Value};

use super::{Behaviour, Engine, HOST};
use crate::program::Program;

const MEMORY_LIMIT: usize = 256 << 20;
const STACK_LIMIT: usize = 512 << 10;

type CommonIntrinsics = (
    intrinsic::Eval,
    intrinsic::RegExpCompiler,
    intrinsic::RegExp,
    intrinsic::Json,
    intrinsic::Proxy,
    intrinsic::MapSet,
    intrinsic::Promise,
);

/// Substrings of the names of the built-ins outside [`CommonIntrinsics`]. Setting those up costs more than running a
/// small program, so only a program that mentions one gets them.
const RARE_NAMES: [&str; 11] = [
    "Date",
    "WeakRef",
    "Finalization",
    "Atomics",
    "Buffer",
    "DataView",
    "8Array",
    "Clamped",
    "16Array",
    "32Array",
    "64Array",
];

pub struct QuickJs {
    // Fields drop in this order, and a value must go before its runtime.
    host: Persistent<Object<'static>>,
    _host_realm: Context,
    runtime: Runtime,
    budget: u64,
    polls_left: Rc<Cell<u64>>,
}

impl QuickJs {
    /// QuickJS polls for an interrupt once in 10,000 calls and jumps. Counting polls, and not time, gives the same
    /// verdict on a busy machine.
    pub const POLLS_PER_SECOND: u64 = 5000;
    /// Far more than any generated program needs.
    const POLLS_FOR_GENERATED: u64 = 100;

    pub fn for_generated_programs() -> Result<Self> {
        Self::new(Self::POLLS_FOR_GENERATED)
    }

    /// An engine that stops each program after this many polls.
    pub fn new(budget: u64) -> Result<Self> {
        let runtime = Runtime::new()?;
        runtime.set_memory_limit(MEMORY_LIMIT);
        runtime.set_max_stack_size(STACK_LIMIT);
        let polls_left = Rc::new(Cell::new(budget));
        let counter = Rc::clone(&polls_left);
        runtime.set_interrupt_handler(Some(Box::new(move || {
            counter.set(counter.get().saturating_sub(1));
            counter.get() == 0
        })));
        let host_realm = Context::full(&runtime)?;
        let host = host_realm.with(|ctx| ctx.eval::<Object, _>(HOST).map(|host| Persistent::save(&ctx, host)))?;
        Ok(Self { host, _host_realm: host_realm, runtime, budget, polls_left })
    }

    /// Runs an instrumented program, and returns its profile if it ends. The global `training` is set, so that the
    /// program can act differently than in later runs.
    pub fn profile_of(self, program: &Program) -> Option<String> {
        self.realm_for(program).ok()?.with(|ctx| {
            ctx.globals().set("training", true).ok()?;
            self.observe(&ctx, program).ok()?;
            ctx.eval("__burnishProfile()").ok().filter(|_| self.polls_left.get() > 0)
        })
    }

    fn realm_for(&self, program: &Program) -> rquickjs::Result<Context> {
        if RARE_NAMES.iter().any(|name| program.text.contains(name)) {
            Context::full(&self.runtime)
        } else {
            Context::custom::<CommonIntrinsics>(&self.runtime)
        }
    }

    fn observe(&self, ctx: &Ctx<'_>, program: &Program) -> rquickjs::Result<Option<String>> {
        let host = self.host.clone().restore(ctx)?;
        call::<()>(&host, "begin", (ctx.globals(), program.text.as_str()))?;
        if program.goal == Goal::Module {
            self.run_module(ctx, &host, program)?;
        } else {
            let mut options = EvalOptions::default();
            options.strict = false;
            match ctx.eval_with_options::<Value, _>(program.text.as_str(), options) {
                Ok(value) => call::<()>(&host, "completed", (value,))?,
                Err(_) => call::<()>(&host, "threw", (ctx.catch(),))?,
            }
            self.drain_jobs(ctx);
            call::<()>(&host, "inspectScript", (program.shared_lexical_names(),))?;
        }
        self.drain_jobs(ctx);
        call(&host, "end", ())
    }

    fn run_module<'js>(&self, ctx: &Ctx<'js>, host: &Object<'js>, program: &Program) -> rquickjs::Result<()> {
        let Ok((module, promise)) = Module::declare(ctx.clone(), "main", program.text.as_str()).and_then(Module::eval)
        else {
            return call(host, "threw", (ctx.catch(),));
        };
        self.drain_jobs(ctx);
        if let Some(Err(_)) = promise.result::<Value>() {
            call::<()>(host, "threw", (ctx.catch(),))?;
        }
        call(host, "inspectModule", (module.namespace()?,))
    }

    fn drain_jobs(&self, ctx: &Ctx<'_>) {
        while self.polls_left.get() > 0 && ctx.drain_jobs().is_err() {}
    }
}

fn call<'js, R: FromJs<'js>>(host: &Object<'js>, method: &str, arguments: impl IntoArgs<'js>) -> rquickjs::Result<R> {
    host.get::<_, Function>(method)?.call(arguments)
}

impl Engine for QuickJs {
    fn run(&mut self, program: &Program) -> Result<Behaviour> {
        self.polls_left.set(self.budget);
        let observed = self.realm_for(program)?.with(|ctx| self.observe(&ctx, program));
        match observed {
            Ok(transcript) if self.polls_left.get() > 0 => Ok(Behaviour::from_host(transcript)),
            // The host catches all that a program throws, so a limit was hit. Jobs may be left in the queue.
            _ => {
                *self = Self::new(self.budget)?;
                Ok(Behaviour::Exhausted)
            }
        }
    }
}
