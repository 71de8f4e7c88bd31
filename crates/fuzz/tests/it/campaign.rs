//! Whole runs: against the real compiler, and against one that is known to be wrong.

use std::ops::Range;

use burnish_fuzz::campaign::{Campaign, Tally};
use burnish_fuzz::flags::Flags;
use burnish_fuzz::generator::Grammar;
use burnish_fuzz::judge::Compiler;

use crate::faulty_compiler;

fn run(compiler: Compiler, seeds: Range<u64>, max_failures: usize) -> Tally {
    let campaign = Campaign {
        compiler,
        grammar: Grammar::built_in(),
        seeds,
        duration: None,
        flags: Flags::default(),
        levels_only: false,
        node: None,
        all_on_node: false,
        hermes: None,
        threads: 2,
        max_failures,
    };
    campaign.run(|_, _| Ok(())).unwrap()
}

#[test]
fn generated_programs_behave_the_same_at_every_level() {
    let tally = run(burnish_core::compile, 0..400, 3);
    assert!(tally.failures.is_empty(), "{tally}");
    assert!(tally.programs > 350, "{tally}");
    assert!(tally.compilations >= 6 * tally.programs, "{tally}");
}

#[test]
fn a_wrong_pass_is_found_and_named() {
    let report = run(faulty_compiler, 0..50, 1).to_string();
    assert!(report.starts_with("===== plus-to-minus: seeds "), "{report}");
}

#[test]
fn output_out_of_proportion_is_a_failure() {
    let padding: Compiler = |source, _| {
        let code = format!("{source}{}", " ".repeat(source.len() * 20 + (20 << 10)));
        Ok(burnish_core::Output { code, ..Default::default() })
    };
    let report = run(padding, 0..1, 1).to_string();
    assert!(report.contains("the output grows to "), "{report}");
}

#[test]
fn refusals_and_panics_are_failures() {
    let refused = run(|_, _| Err(vec![burnish_core::Diagnostic::error("too hard")]), 0..1, 1).to_string();
    assert!(refused.contains("no output: too hard"), "{refused}");
    let panicked = run(|_, _| std::panic::resume_unwind(Box::new("lost")), 0..1, 1).to_string();
    assert!(panicked.contains("no output: panic: lost"), "{panicked}");
}
