//! Measures the generator with no compiler involved: are its programs valid, do they end, how much of them runs, and
//! do the engines agree on them?

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use anyhow::Result;
use oxc::allocator::{Allocator, Vec as ArenaVec};
use oxc::ast::ast::Statement;
use oxc::ast_visit::{Visit, walk};
use oxc::span::GetSpan;

use crate::engine::{Behaviour, Engine, Node, QuickJs};
use crate::generator::{Grammar, needs_node};
use crate::program::Program;
use crate::reduce::shrink;

#[derive(Debug, Default)]
pub struct Survey {
    pub programs: usize,
    pub bytes: usize,
    pub lines_shown: usize,
    pub statements: usize,
    pub statements_run: usize,
    /// Programs that ended in an uncaught exception.
    pub uncaught: usize,
    /// What is wrong with each program that should not have been written.
    pub flaws: Vec<String>,
}

pub fn survey(
    grammar: &Grammar,
    seeds: Range<u64>,
    quickjs: &mut QuickJs,
    mut node: Option<&mut Node>,
) -> Result<Survey> {
    let mut survey = Survey::default();
    for seed in seeds {
        let program = grammar.generate(seed);
        survey.programs += 1;
        survey.bytes += program.text.len();
        if !program.is_valid() {
            survey.flaws.push(format!("seed {seed} is not valid"));
            continue;
        }
        let (engine, other): (&mut dyn Engine, _) = match (needs_node(&program), node.as_deref_mut()) {
            (true, Some(node)) => (node, None),
            (true, None) => continue,
            (false, node) => (quickjs, node),
        };
        let behaviour = engine.run(&program)?;
        if behaviour == Behaviour::Exhausted {
            survey.flaws.push(format!("seed {seed} hits an engine's limit"));
            continue;
        }
        if let Some(other) = other
            && let Some(small) = disagreement(&program, engine, other)?
        {
            survey.flaws.push(format!("seed {seed} depends on the engine: {}", small.text.trim()));
        }
        survey.lines_shown += behaviour.lines().count();
        survey.uncaught += usize::from(behaviour.lines().any(|line| line.starts_with("uncaught ")));
        let (traced, statements) = with_tracing(&program);
        survey.statements += statements;
        survey.statements_run +=
            engine.run(&traced)?.lines().filter(|line| line.starts_with("\"at ")).collect::<BTreeSet<_>>().len();
    }
    Ok(survey)
}

/// If the engines disagree on the program, a small one on which they disagree in the same way.
fn disagreement(program: &Program, first: &mut dyn Engine, second: &mut dyn Engine) -> Result<Option<Program>> {
    let mut difference = |program: &Program| {
        let (first, second) = (first.run(program)?, second.run(program)?);
        // Numbers count objects, and so change as the program shrinks.
        let outline = |line: &str| line.replace(|c: char| c.is_ascii_digit(), "");
        anyhow::Ok(first.first_difference(&second).map(|(_, first, second)| (outline(first), outline(second))))
    };
    let Some(original) = difference(program)? else { return Ok(None) };
    shrink(program, |candidate| Ok(difference(candidate)?.as_ref() == Some(&original))).map(Some)
}

/// The program with each statement announcing itself, and the number of statements.
fn with_tracing(program: &Program) -> (Program, usize) {
    struct Starts(BTreeSet<usize>);
    impl<'a> Visit<'a> for Starts {
        fn visit_statements(&mut self, statements: &ArenaVec<'a, Statement<'a>>) {
            self.0.extend(statements.iter().map(|statement| statement.span().start as usize));
            walk::walk_statements(self, statements);
        }
    }
    let allocator = Allocator::default();
    let mut starts = Starts(BTreeSet::new());
    program.parse(&allocator).iter().for_each(|tree| starts.visit_program(tree));
    let mut text = program.text.clone();
    for start in starts.0.iter().rev() {
        text.insert_str(*start, &format!("log(\"at {start}\");"));
    }
    (program.with_text(text), starts.0.len())
}

impl fmt::Display for Survey {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let programs = self.programs.max(1);
        self.flaws.iter().try_for_each(|flaw| writeln!(out, "{flaw}"))?;
        write!(out, "{} programs, {} flawed; ", self.programs, self.flaws.len())?;
        write!(out, "on average {} bytes and {} lines shown; ", self.bytes / programs, self.lines_shown / programs)?;
        write!(out, "{}% of statements run; ", 100 * self.statements_run / self.statements.max(1))?;
        write!(out, "{}% end in an uncaught exception", 100 * self.uncaught / programs)
    }
}
