//! The tables of `--list-passes` and `--stats`.

use std::time::Duration;

use burnish_core::{Level, PASSES, PassStats};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct FileStats {
    pub input_bytes: usize,
    pub output_bytes: usize,
    /// Spent in the compiler, without reading and writing.
    pub time: Duration,
    pub passes: Vec<PassTotal>,
}

#[derive(Clone, Deserialize, Serialize)]
pub struct PassTotal {
    id: String,
    rewrites: u64,
    time: Duration,
}

impl From<&PassStats> for PassTotal {
    fn from(&PassStats { id, rewrites, time }: &PassStats) -> Self {
        Self { id: id.into(), rewrites, time }
    }
}

pub fn pass_list() -> String {
    let width = id_width();
    let mut table = format!("{:width$}  {:15}  what it does\n", "pass", "levels");
    for pass in PASSES {
        let cell = |level| if pass.levels.contains(&level) { format!("-{level:?}") } else { "   ".into() };
        let levels = [Level::O1, Level::O2, Level::O3, Level::Os].map(cell).join(" ");
        table += &format!("{:width$}  {levels}  {}\n", pass.id, pass.summary);
    }
    table
}

/// The totals over `files`, in a run that took `elapsed`.
pub fn stats_table(files: &[&FileStats], elapsed: Duration) -> String {
    let input: usize = files.iter().map(|file| file.input_bytes).sum();
    let output: usize = files.iter().map(|file| file.output_bytes).sum();
    let share = if input == 0 { String::new() } else { format!(" ({:.1}%)", 100.0 * output as f64 / input as f64) };
    let compiling = milliseconds(files.iter().map(|file| file.time).sum());
    let mut table = format!("files   {}\ninput   {input} bytes\noutput  {output} bytes{share}\n", files.len());
    table += &format!("time    {:.1} ms, with {compiling:.1} ms of compiling\n", milliseconds(elapsed));

    let (width, passes) = (id_width(), total_by_pass(files));
    if !passes.is_empty() {
        table += &format!("\n{:width$}  {:>9}  {:>9}\n", "pass", "rewrites", "ms");
    }
    for pass in passes {
        table += &format!("{:width$}  {:>9}  {:>9.1}\n", pass.id, pass.rewrites, milliseconds(pass.time));
    }
    table
}

fn total_by_pass(files: &[&FileStats]) -> Vec<PassTotal> {
    let mut totals: Vec<PassTotal> = Vec::new();
    for pass in files.iter().flat_map(|file| &file.passes) {
        if let Some(total) = totals.iter_mut().find(|total| total.id == pass.id) {
            total.rewrites += pass.rewrites;
            total.time += pass.time;
        } else {
            totals.push(pass.clone());
        }
    }
    totals
}

fn id_width() -> usize {
    PASSES.iter().map(|pass| pass.id.len()).max().unwrap_or_default()
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
