//! What a campaign found, and its report.

use std::collections::BTreeMap;
use std::fmt;

use burnish_core::PASSES;

use crate::flags::Flags;
use crate::program::Program;
use crate::reduce::Reduction;

/// How many of one pass's failures the report prints in full, the shortest first.
const SHOWN_PER_PASS: usize = 3;
const SEEDS_LISTED: usize = 10;

#[derive(Default)]
pub struct Tally {
    pub programs: u64,
    pub compilations: u64,
    /// Distinct outputs that were run.
    pub runs: u64,
    pub passes: BTreeMap<&'static str, Firing>,
    pub failures: Vec<Finding>,
    /// Mismatches that show on QuickJS but not on Node.
    pub quickjs_only: Vec<(u64, Flags)>,
    /// Seeds whose source hit an engine's limit, and so were not checked. Each is a fault in the grammar.
    pub exhausted: Vec<u64>,
    /// Programs that were not checked, since only Node runs them rightly and none was given.
    pub left_for_node: u64,
    /// Modules, and scripts that Hermes gets wrong from the first line that they show.
    pub not_for_hermes: u64,
    /// Scripts that were compared only up to the first line that Hermes gets wrong.
    pub partly_checked: u64,
}

#[derive(Clone, Copy, Default)]
pub struct Firing {
    pub programs: u64,
    pub rewrites: u64,
}

pub struct Finding {
    pub seed: u64,
    /// The seed's program, or our output for it if compiling that is what failed.
    pub program: Program,
    pub flags: Flags,
    /// `None` if the failure did not happen a second time.
    pub reduction: Option<Reduction>,
}

impl Tally {
    /// Takes the counts of every compilation of one program.
    pub(super) fn count_rewrites(&mut self, fired: &[(&'static str, u64)]) {
        let mut by_pass = BTreeMap::<_, u64>::new();
        for (id, rewrites) in fired {
            *by_pass.entry(*id).or_default() += rewrites;
        }
        for (id, rewrites) in by_pass {
            self.add_firing(id, Firing { programs: u64::from(rewrites > 0), rewrites });
        }
    }

    fn add_firing(&mut self, id: &'static str, firing: Firing) {
        let total = self.passes.entry(id).or_default();
        total.programs += firing.programs;
        total.rewrites += firing.rewrites;
    }

    pub(super) fn add(&mut self, other: Self) {
        self.programs += other.programs;
        self.compilations += other.compilations;
        self.runs += other.runs;
        self.left_for_node += other.left_for_node;
        self.not_for_hermes += other.not_for_hermes;
        self.partly_checked += other.partly_checked;
        other.passes.into_iter().for_each(|(id, firing)| self.add_firing(id, firing));
        self.failures.extend(other.failures);
        self.quickjs_only.extend(other.quickjs_only);
        self.exhausted.extend(other.exhausted);
    }

    fn write_failures(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut groups = BTreeMap::<_, Vec<&Finding>>::new();
        for finding in &self.failures {
            let culprit = finding.reduction.as_ref().map_or("not repeatable", |small| small.blame.culprit());
            groups.entry(culprit).or_default().push(finding);
        }
        for (culprit, mut findings) in groups {
            findings.sort_by_key(|finding| {
                (finding.reduction.as_ref().map(|small| small.program.text.len()), finding.seed)
            });
            writeln!(out, "===== {culprit}: seeds {}\n", some_of(findings.iter().map(|finding| finding.seed)))?;
            findings.iter().take(SHOWN_PER_PASS).try_for_each(|finding| writeln!(out, "{finding}"))?;
        }
        Ok(())
    }
}

fn some_of<T: ToString>(items: impl ExactSizeIterator<Item = T>) -> String {
    let more = items.len().saturating_sub(SEEDS_LISTED);
    let listed = items.take(SEEDS_LISTED).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    if more == 0 { listed } else { format!("{listed} and {more} more") }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.reduction {
            Some(reduction) => write!(out, "seed {}, {reduction}", self.seed),
            None => writeln!(out, "seed {}, {}: failed once, and not again", self.seed, self.flags),
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_failures(out)?;
        writeln!(out, "{:<32}{:>10}{:>12}", "pass", "programs", "rewrites")?;
        for (id, firing) in PASSES.iter().filter_map(|pass| self.passes.get_key_value(pass.id)) {
            writeln!(out, "{id:<32}{:>10}{:>12}", firing.programs, firing.rewrites)?;
        }
        if !self.quickjs_only.is_empty() {
            let cases = self.quickjs_only.iter().map(|(seed, flags)| format!("{seed} ({flags})"));
            writeln!(out, "differs on QuickJS but not on Node: {}", some_of(cases))?;
        }
        if !self.exhausted.is_empty() {
            writeln!(out, "not checked, as the source hit an engine's limit: {}", some_of(self.exhausted.iter()))?;
        }
        if self.left_for_node > 0 {
            writeln!(out, "not checked, as they need --node: {} programs", self.left_for_node)?;
        }
        if self.not_for_hermes + self.partly_checked > 0 {
            let Self { not_for_hermes, partly_checked, .. } = self;
            writeln!(
                out,
                "not checked, as Hermes cannot run the source rightly: {not_for_hermes} programs, \
                 and the rest of {partly_checked}"
            )?;
        }
        let Self { programs, compilations, runs, failures, .. } = self;
        write!(
            out,
            "{programs} programs, {compilations} compilations, {runs} distinct outputs run, {} failed",
            failures.len()
        )
    }
}
