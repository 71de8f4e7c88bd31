//! Checks many generated programs on all cores, and sums up what happened.

mod plan;
mod tally;
mod worker;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
pub use tally::{Finding, Tally};
use worker::Worker;

use crate::flags::Flags;
use crate::generator::Grammar;
use crate::judge::Compiler;

const WORKER_STACK: usize = 16 << 20;

pub struct Campaign {
    pub compiler: Compiler,
    pub grammar: Grammar,
    pub seeds: Range<u64>,
    pub duration: Option<Duration>,
    /// If these give a level, only that level is tried. The other flags apply to every compilation.
    pub flags: Flags,
    /// Compiles each program once at each level, and leaves out the other checks.
    pub levels_only: bool,
    /// The Node binary that confirms each mismatch that QuickJS shows.
    pub node: Option<PathBuf>,
    /// Runs every program on Node instead of QuickJS.
    pub all_on_node: bool,
    /// Runs every script on this one of [`crate::engine::Hermes::SETUPS`] instead, with the help of Node.
    pub hermes: Option<String>,
    pub threads: usize,
    /// The campaign stops after this many failures.
    pub max_failures: usize,
}

impl Campaign {
    /// Calls `starting` with a thread's number and a seed, just before that thread checks the seed.
    pub fn run(&self, starting: impl Fn(usize, u64) -> Result<()> + Sync) -> Result<Tally> {
        let began = Instant::now();
        let next_seed = AtomicU64::new(self.seeds.start);
        let failures = AtomicUsize::new(0);
        let goes_on = || {
            failures.load(Ordering::Relaxed) < self.max_failures
                && self.duration.is_none_or(|limit| began.elapsed() < limit)
        };
        let work = |thread| {
            let mut worker = Worker::new(self)?;
            while goes_on() {
                let seed = next_seed.fetch_add(1, Ordering::Relaxed);
                if !self.seeds.contains(&seed) {
                    break;
                }
                starting(thread, seed)?;
                failures.fetch_add(usize::from(worker.fails(seed)?), Ordering::Relaxed);
            }
            anyhow::Ok(worker.tally)
        };
        thread::scope(|scope| {
            let spawn =
                |thread| thread::Builder::new().stack_size(WORKER_STACK).spawn_scoped(scope, move || work(thread));
            let mut total = Tally::default();
            for handle in (0..self.threads).map(spawn).collect::<Result<Vec<_>, _>>()? {
                total.add(handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok(total)
        })
    }
}
