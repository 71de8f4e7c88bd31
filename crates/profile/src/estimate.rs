//! A guess at how often code runs, to show where there is no profile.

use burnish_analysis::Bindings;
use burnish_ir::*;

use super::Counts;

const TRIPS: f32 = 10.0;

/// Assumes that each loop makes [`TRIPS`] trips, that a function runs as often as the code around it, and that a path
/// that throws never runs.
pub fn estimate(program: &mut Program) -> Counts {
    let (bindings, mut counts) = (Bindings::of(program), Counts::new());
    let mut loops_around = IdVec::filled(0, program.functions.len());
    for id in bindings.nested(program.top_level) {
        let (code, info) = (&program.functions[id], bindings.info(id));
        loops_around[id] = info.parent.map_or(0, |parent| loops_around[parent] + i32::from(info.place.loops));
        for site in info.census.outline.blocks.iter().rev() {
            let runs =
                if site.place.is_cold() { 0.0 } else { TRIPS.powi(loops_around[id] + i32::from(site.place.loops)) };
            counts.extend(code[site.block].iter().map(|&stmt| (code.stmt_span(stmt), Some(runs.min(f32::MAX)))));
        }
    }
    counts
}
