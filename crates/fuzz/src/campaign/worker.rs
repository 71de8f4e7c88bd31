//! Checks one seed after another on one thread, with engines of its own.

use anyhow::Result;
use burnish_core::Goal;

use super::plan::{self, Trial};
use super::{Campaign, Finding, Tally};
use crate::engine::{Behaviour, Engine, Hermes, Node, QuickJs};
use crate::flags::Flags;
use crate::generator::needs_node;
use crate::judge::{Judge, compile};
use crate::program::Program;
use crate::reduce::reduce;

pub struct Worker<'a> {
    campaign: &'a Campaign,
    quickjs: QuickJs,
    /// Node, or the Hermes that it drives.
    node: Option<Box<dyn Engine>>,
    pub tally: Tally,
}

/// The program being checked, and the texts already seen to behave as it does.
struct Subject {
    seed: u64,
    on_node: bool,
    expected: Behaviour,
    cleared: Vec<String>,
}

impl<'a> Worker<'a> {
    pub fn new(campaign: &'a Campaign) -> Result<Self> {
        let node: Option<Box<dyn Engine>> = match (&campaign.node, &campaign.hermes) {
            (Some(path), Some(setup)) => Some(Box::new(Hermes::start(path, setup)?)),
            (Some(path), None) => Some(Box::new(Node::start(path, Node::TIMEOUT_FOR_GENERATED)?)),
            (None, _) => None,
        };
        Ok(Self { campaign, quickjs: QuickJs::for_generated_programs()?, node, tally: Tally::default() })
    }

    fn engine(&mut self, on_node: bool) -> &mut dyn Engine {
        match &mut self.node {
            Some(node) if on_node => node.as_mut(),
            _ => &mut self.quickjs,
        }
    }

    /// Checks one seed, up to its first failure.
    pub fn fails(&mut self, seed: u64) -> Result<bool> {
        let program = self.campaign.grammar.generate(seed);
        let on_hermes = self.campaign.hermes.is_some();
        if on_hermes && program.goal != Goal::Script {
            self.tally.not_for_hermes += 1;
            return Ok(false);
        }
        let on_node = self.campaign.all_on_node || on_hermes || needs_node(&program);
        if on_node && self.node.is_none() {
            self.tally.left_for_node += 1;
            return Ok(false);
        }
        let expected = self.engine(on_node).run(&program)?;
        if expected == Behaviour::Exhausted {
            self.tally.exhausted.push(seed);
            return Ok(false);
        }
        match self.engine(on_node).departure(&program, &expected)? {
            Some(1) => {
                self.tally.not_for_hermes += 1;
                return Ok(false);
            }
            departure => self.tally.partly_checked += u64::from(departure.is_some()),
        }
        self.tally.programs += 1;
        let mut subject = Subject { seed, on_node, expected, cleared: Vec::new() };
        let mut fired = Vec::new();
        let known_failures = self.tally.failures.len();
        let plan = if self.campaign.levels_only { plan::one_per_level } else { plan::trials };
        for trial in plan(seed, &self.campaign.flags) {
            if let Some(output) = self.check(&mut subject, &program, &trial, &mut fired)?
                && trial.recompile
            {
                self.check(&mut subject, &output, &trial, &mut Vec::new())?;
            }
            if self.tally.failures.len() > known_failures {
                break;
            }
        }
        self.tally.count_rewrites(&fired);
        Ok(self.tally.failures.len() > known_failures)
    }

    /// Returns the output if it is right, and investigates if it is not.
    fn check(
        &mut self,
        subject: &mut Subject,
        program: &Program,
        trial: &Trial,
        fired: &mut Vec<(&'static str, u64)>,
    ) -> Result<Option<Program>> {
        let (compiler, setup) = (self.campaign.compiler, trial.flags.setup());
        self.tally.compilations += 1;
        if let Ok(output) = compile(compiler, program, &setup) {
            fired.extend(output.report.passes.iter().map(|pass| (pass.id, pass.rewrites)));
            let stable =
                !trial.twice || compile(compiler, program, &setup).is_ok_and(|again| again.code == output.code);
            let output = program.with_text(output.code);
            if stable && self.behaves(subject, program, &output)? {
                return Ok(Some(output));
            }
        }
        self.investigate(subject, program, &trial.flags)?;
        Ok(None)
    }

    fn behaves(&mut self, subject: &mut Subject, source: &Program, output: &Program) -> Result<bool> {
        if !subject.cleared.contains(&output.text) {
            self.tally.runs += 1;
            let engine = self.engine(subject.on_node);
            let actual = engine.run(output)?;
            if actual != subject.expected && !engine.excuses(source, &subject.expected, &actual)? {
                return Ok(false);
            }
            subject.cleared.push(output.text.clone());
        }
        Ok(true)
    }

    fn investigate(&mut self, subject: &Subject, program: &Program, flags: &Flags) -> Result<()> {
        if !subject.on_node && !self.confirmed(program, flags)? {
            self.tally.quickjs_only.push((subject.seed, flags.clone()));
            return Ok(());
        }
        let compiler = self.campaign.compiler;
        let mut reduce_on =
            |on_node| reduce(&mut Judge { compiler, engine: self.engine(on_node) }, program, flags, |_| {});
        let mut reduction = reduce_on(subject.on_node)?;
        // Reducing on QuickJS is faster, but may end at a bug in QuickJS itself.
        if let Some(small) = &reduction
            && !self.confirmed(&small.program, flags)?
        {
            reduction = reduce(&mut Judge { compiler, engine: self.engine(true) }, program, flags, |_| {})?;
        }
        self.tally.failures.push(Finding {
            seed: subject.seed,
            program: program.clone(),
            flags: flags.clone(),
            reduction,
        });
        Ok(())
    }

    /// Whether Node sees the failure too. With no Node to ask, QuickJS is believed.
    fn confirmed(&mut self, program: &Program, flags: &Flags) -> Result<bool> {
        let Some(node) = &mut self.node else { return Ok(true) };
        Ok(Judge { compiler: self.campaign.compiler, engine: node.as_mut() }
            .symptom(program, &flags.setup())?
            .is_some())
    }
}
