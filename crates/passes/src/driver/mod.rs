//! Runs the schedule: rounds of analysis and simplification over the whole file, and then the last stages.
//!
//! All limits count work and not time, so the output is the same on every machine.

mod effort;
mod schedule;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use burnish_analysis::trust::Trust;
use burnish_analysis::{Analyses, Bindings, Facts, HeapLimits, HeapReport, Initialization};
use burnish_ir::*;

use self::effort::{Effort, Round, Sweeps, is_due_at_same_size, is_worth_more_sweeps, only_defines};
use self::schedule::{STEPS, Stage, Step};
use crate::context::Context;
use crate::context::costs::Costs;
use crate::context::log::Log;
use crate::variables::{let_to_var, trip_scopes, verbatim};
use crate::*;

/// How often the passes may go over one function in a round.
const MOST_SWEEPS: usize = 12;

/// `known` has what a heap analysis of this file together with others has found.
pub fn optimize(program: &mut Program, known: HeapReport, settings: &Settings) -> Result<Report, Fault> {
    let passes: Vec<&Pass> = PASSES.iter().filter(|pass| settings.runs(pass)).collect();
    let mut log = Log::new(
        settings,
        passes.iter().map(|pass| PassStats { id: pass.id, rewrites: 0, time: Duration::ZERO }).collect(),
    );
    let numbered = |step: &'static Step| Some((passes.iter().position(|&pass| pass == step.pass)?, step));
    let steps: Vec<(usize, &Step)> = STEPS.iter().filter(|step| step.runs(settings)).filter_map(numbered).collect();
    if settings.assumptions.no_function_names {
        program.functions.values_mut().for_each(Function::forget_names);
    }
    if steps.is_empty() {
        return Ok(log.finish());
    }
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let mut registry = linking::Registry::find(program, settings, &mut log);
        let trust = match &mut registry {
            Some(registry) => registry.trust(program, &mut log),
            None => Trust::of(program),
        };
        verbatim::keep(program, &trust.read_as_text);
        let_to_var::normalize(program);
        let analyse = |program: &mut Program| facts_of(program, settings, trust.clone());
        let linked = registry.map(|registry| registry.link(program, settings, &mut log, analyse));
        let mut facts = facts_of(program, settings, trust);
        facts.members = members_of(program, &facts, settings);
        facts.note_report(&known);
        let mut driver = Driver::new(program, facts, settings, &steps, &mut log);
        (driver.cx.linked, driver.cx.heap_report) = (linked, known);
        driver.simplify_file();
        driver.finish();
    }));
    match outcome {
        Ok(()) => Ok(log.finish()),
        Err(panic) => {
            let message = panic
                .downcast_ref::<&str>()
                .map(|text| (*text).to_owned())
                .or_else(|| panic.downcast_ref::<String>().cloned());
            Err(Fault { pass: log.running(), message: message.unwrap_or_default() })
        }
    }
}

/// Finds what `whole-program` proves about the members of a program, without optimizing it. This puts the program's
/// variables in normal form.
pub fn find_members(program: &mut Program, settings: &Settings) -> Option<Members> {
    let trust = Trust::of(program);
    verbatim::keep(program, &trust.read_as_text);
    let_to_var::normalize(program);
    let facts = facts_of(program, settings, trust);
    members_of(program, &facts, settings)
}

/// Finds the facts that the first pass would start from, without optimizing the program. Every node keeps its id.
pub fn analyse(program: &mut Program, settings: &Settings) -> Analyses {
    let trust = Trust::of(program);
    verbatim::keep(program, &trust.read_as_text);
    facts_of(program, settings, trust)
}

fn members_of(program: &Program, facts: &Facts, settings: &Settings) -> Option<Members> {
    let find = || Members::of(program, facts, &settings.keep_names);
    settings.assumptions.whole_program.then(|| settings.members.clone().unwrap_or_else(find))
}

fn facts_of(program: &mut Program, settings: &Settings, trust: Trust) -> Analyses {
    let mut bindings = Bindings::of(program);
    Initialization::of(program, &bindings).record(program, &mut bindings);
    let trust = if settings.no_builtins { trust.without_builtins() } else { trust };
    // Every engine that can be tuned for has the built-ins of ES2015.
    let library = if settings.tune == Tune::Generic { Edition::Es5 } else { Edition::Es2015 };
    let mut facts = Facts::new(bindings, library, trust);
    facts.assumptions = settings.assumptions;
    let limits = if settings.level == Level::Os && !settings.assumptions.whole_program {
        HeapLimits::QUICK
    } else {
        HeapLimits::THOROUGH
    };
    facts.limits = settings.heap_limits.unwrap_or(limits);
    let is_wanted = |property| STEPS.iter().any(|step| step.has(property) && step.runs(settings));
    facts.finds_unread = is_wanted(Properties::READS_UNREAD_FIELDS);
    facts.finds_layouts = is_wanted(Properties::READS_LAYOUTS);
    Analyses::new(facts)
}

struct Driver<'a> {
    cx: Context<'a>,
    /// Sorted by stage, each with the index of its pass in the log.
    steps: &'a [(usize, &'static Step)],
    settings: &'a Settings,
    /// For each function that reached a fixed point, a digest of the facts that it depended on then.
    fixed_points: IdVec<FuncId, Option<u64>>,
}

impl<'a> Driver<'a> {
    fn new(
        program: &'a mut Program,
        facts: Analyses,
        settings: &'a Settings,
        steps: &'a [(usize, &'static Step)],
        log: &'a mut Log,
    ) -> Self {
        let mut cx = Context::new(program, facts, Costs::of(settings), log);
        cx.keeps_frames = settings.keep_frames;
        cx.is_enabling_call = schedule::is_enabling_call;
        Self { cx, steps, settings, fixed_points: IdVec::default() }
    }

    fn simplify_file(&mut self) {
        self.cx.edit_every_function(let_to_var::drop_own_name);
        self.cx.edit_every_function(trip_scopes::pin_loop_bindings);
        self.cx.edit_every_function(trip_scopes::keep_capture);
        self.on_whole_file(Stage::Start);
        self.on_each_function(Stage::Prepare);
        let mut effort = Effort::new(&self.cx, self.settings);
        let mut next = Some(Round::Full);
        while let Some(round) = next {
            if round == Round::Tidy {
                return self.tidy();
            }
            self.cx.analyse(Analyses::mark_unobserved_names);
            if round == Round::Full {
                self.analyse_file(effort.needs_types());
            }
            let changed = self.rewrite_file();
            next = effort.next_round(&self.cx, changed || self.cx.is_devirtualization_pending);
            if next == Some(Round::Full) {
                self.cx.analyse(Analyses::prove_initialization);
            }
        }
    }

    fn finish(mut self) {
        if self.cx.edits != self.cx.edits_at_report {
            let is_wanted = self.cx.facts.knows_heap && self.cx.facts.finds_layouts;
            let report = is_wanted.then(|| self.cx.analyse(|facts, program| facts.analyse_heap(program, false)));
            self.cx.heap_report = report.unwrap_or_default();
        }
        let has_moved = self.on_whole_file(Stage::Relocate);
        if has_moved && self.settings.level == Level::O2 {
            self.tidy();
        }
        if has_moved || self.steps.iter().any(|(_, step)| step.stage == Stage::Reshape) {
            self.reshape();
        }
        if self.on_whole_file(Stage::Guard) {
            self.cx.analyse(Analyses::prove_initialization);
            self.callees_first().into_iter().for_each(|id| _ = self.simplify(id));
        }
        self.on_whole_file(Stage::Lower);
        self.cx.analyse(Analyses::mark_unobserved_names);
        self.on_each_function(Stage::Finish);
        self.on_whole_file(Stage::Last);
        self.check();
        parallel::discard(self.cx.facts);
    }

    /// Returns whether anything changed.
    fn rewrite_file(&mut self) -> bool {
        let mut changed = false;
        for id in self.callees_first() {
            changed |= self.simplify(id);
        }
        changed |= self.on_whole_file(Stage::Across);
        self.check();
        changed
    }

    /// Simplifies the functions that have changed since the last one was simplified.
    fn tidy(&mut self) {
        let mut touched = self.cx.touched.clone();
        touched.sort_unstable();
        touched.dedup();
        for id in touched {
            if self.cx.enter(id) && !only_defines(&self.cx, self.settings.level) {
                self.simplify_current(Sweeps::All);
            }
        }
    }

    fn analyse_file(&mut self, needs_types: bool) {
        let has_profile = self.cx.hints().is_some();
        if !needs_types && !has_profile && self.steps_of(Stage::Analyse).is_empty() {
            return self.cx.analyse(Analyses::find_constants);
        }
        let invalidated = self.cx.analyse(Analyses::infer_types);
        self.invalidate(invalidated);
        if self.on_whole_file(Stage::Analyse) {
            let invalidated = self.cx.analyse(Analyses::infer_types);
            self.invalidate(invalidated);
        }
    }

    fn reshape(&mut self) {
        let level = self.settings.level;
        for id in self.callees_first() {
            if level != Level::O2 {
                self.simplify(id);
            }
            let is_spared = |cx: &Context<'_>| {
                only_defines(cx, level) || (cx.costs.keeps_size && Sweeps::of(cx, level) == Sweeps::One)
            };
            if self.cx.enter(id) && !is_spared(&self.cx) && self.sweep(Stage::Reshape) {
                self.simplify(id);
            }
        }
    }

    fn invalidate(&mut self, functions: Vec<FuncId>) {
        self.fixed_points.grow_to(self.cx.program().functions.len());
        functions.into_iter().for_each(|id| self.fixed_points[id] = None);
    }

    /// Returns whether the function changed.
    fn simplify(&mut self, id: FuncId) -> bool {
        self.cx.enter(id) && self.simplify_current(Sweeps::of(&self.cx, self.settings.level))
    }

    /// Runs the simplifying passes on the current function until all have had a turn with no change. Returns whether it
    /// changed.
    fn simplify_current(&mut self, mut sweeps: Sweeps) -> bool {
        let id = self.cx.id();
        self.fixed_points.grow_to(self.cx.program().functions.len());
        self.cx.touched.drain(..).for_each(|id| self.fixed_points[id] = None);
        if self.cx.facts.has_summary(id) && self.fixed_points[id] == Some(self.cx.facts.digest(self.cx.program(), id)) {
            return false;
        }
        let (steps, rewrites) = (self.steps_of(Stage::Simplify), self.cx.log.rewrites());
        let (mut unchanged_steps, mut changed) = (0, false);
        for (turn, &step) in steps.iter().cycle().take(MOST_SWEEPS * steps.len()).enumerate() {
            if turn == steps.len() && is_worth_more_sweeps(&self.cx, self.cx.log.rewrites() - rewrites) {
                sweeps = Sweeps::All;
            }
            let is_due = sweeps == Sweeps::All || turn < steps.len() || step.1.has(Properties::CLEANS_UP);
            unchanged_steps = if is_due && self.step(step) { 0 } else { unchanged_steps + 1 };
            changed |= unchanged_steps == 0;
            if unchanged_steps == steps.len() {
                break;
            }
        }
        self.cx.analyse(|facts, program| facts.summarize(program, id));
        self.cx.touched.clear();
        let is_fixed = unchanged_steps == steps.len() && (sweeps == Sweeps::All || !changed);
        self.fixed_points[id] = is_fixed.then(|| self.cx.facts.digest(self.cx.program(), id));
        changed
    }

    fn steps_of(&self, stage: Stage) -> &'a [(usize, &'static Step)] {
        let rest = &self.steps[self.steps.partition_point(|(_, step)| step.stage < stage)..];
        &rest[..rest.partition_point(|(_, step)| step.stage == stage)]
    }

    /// Runs one step, and returns whether it changed anything.
    fn step(&mut self, (pass, step): (usize, &Step)) -> bool {
        if !step.needs.is_empty() && !self.cx.census().traits.intersects(step.needs) {
            return false;
        }
        if self.cx.costs.keeps_size && !is_due_at_same_size(&self.cx, step) {
            return false;
        }
        let now = self.settings.clock.unwrap_or(|| Duration::ZERO);
        let (started, touched, rewrites) = (now(), self.cx.touched.len(), self.cx.log.rewrites());
        self.cx.log.start(pass, step.properties);
        (step.run)(&mut self.cx);
        self.cx.commit();
        self.cx.log.stop().time += now() - started;
        if step.is_enabling() {
            self.cx.enabling_rewrites += self.cx.log.rewrites() - rewrites;
        }
        self.cx.touched.len() > touched
    }

    fn sweep(&mut self, stage: Stage) -> bool {
        self.steps_of(stage).iter().fold(false, |changed, &step| self.step(step) | changed)
    }

    fn on_each_function(&mut self, stage: Stage) {
        if self.steps.iter().any(|(_, step)| step.stage == stage) {
            for id in self.cx.functions().into_iter().rev() {
                if self.cx.enter(id) {
                    self.sweep(stage);
                }
            }
        }
    }

    fn on_whole_file(&mut self, stage: Stage) -> bool {
        let top_level = self.cx.program().top_level;
        self.steps_of(stage)
            .iter()
            .fold(false, |changed, &step| (self.cx.enter(top_level) && self.step(step)) | changed)
    }

    /// All functions, each after those that it contains, names or is known to call, as far as cycles allow.
    fn callees_first(&self) -> Vec<FuncId> {
        let (program, bindings) = (self.cx.program(), self.cx.bindings());
        let mut seen = IdVec::filled(false, program.functions.len());
        let (mut order, mut stack) = (Vec::new(), vec![(program.top_level, false)]);
        while let Some((id, is_done)) = stack.pop() {
            if is_done {
                order.push(id);
            } else if !std::mem::replace(&mut seen[id], true) {
                let census = bindings.census(id);
                let named = census
                    .uses
                    .iter()
                    .filter(|entry| entry.reads > 0)
                    .filter_map(|entry| bindings.function_in(program, entry.symbol));
                let sites = if self.cx.facts.knows_heap { &census.outline.exprs[..] } else { &[] };
                let found = sites.iter().filter_map(|site| self.cx.model_of(id).target(site.expr));
                stack.push((id, true));
                stack.extend(
                    census
                        .children
                        .iter()
                        .rev()
                        .map(|child| child.function)
                        .chain(named)
                        .chain(found)
                        .map(|next| (next, false)),
                );
            }
        }
        order
    }

    fn check(&self) {
        if cfg!(debug_assertions) {
            verify(self.cx.program(), self.cx.program().top_level, true).expect("passes keep every name in scope");
        }
    }
}
