//! Names the rewrite after which a program first goes wrong, by bisecting the optimizer's fuel.

use std::fmt;

use anyhow::Result;
use burnish_core::{Output, Remark};

use crate::flags::Setup;
use crate::judge::{Judge, Symptom, compile};
use crate::program::Program;

/// More rewrites than any reduced program needs.
const MAX_FUEL: u64 = 1 << 24;

pub enum Blame {
    /// The program fails even with no fuel, so the fault is in reading, lowering, naming or printing.
    NoRewrite { output: Option<String> },
    Rewrite {
        /// The least fuel with which the program fails.
        fuel: u64,
        /// The rewrite's remark, and its `line:column`.
        remark: Option<(Remark, String)>,
        before: Option<String>,
        after: Option<String>,
    },
}

pub(super) fn find(judge: &mut Judge, program: &Program, setup: &Setup, symptom: &Symptom) -> Result<Blame> {
    let compiler = judge.compiler;
    let fuelled = |fuel| setup.with_fuel(fuel);
    let output = |fuel| compile(compiler, program, &fuelled(fuel)).ok();
    let code = |output: Option<Output>| output.map(|output| output.code);
    let mut fails =
        |fuel| anyhow::Ok(judge.symptom(program, &fuelled(fuel))?.is_some_and(|found| found.resembles(symptom)));
    if fails(0)? {
        return Ok(Blame::NoRewrite { output: code(output(0)) });
    }
    let (mut good, mut bad) = (0, 1);
    while bad < MAX_FUEL && !fails(bad)? {
        (good, bad) = (bad, bad * 2);
    }
    while bad - good > 1 {
        let middle = good.midpoint(bad);
        *(if fails(middle)? { &mut bad } else { &mut good }) = middle;
    }
    let after = output(bad);
    let remark = after.as_ref().and_then(|after| after.report.remarks.iter().rfind(|remark| remark.applied));
    let remark = remark.map(|remark| (remark.clone(), position(&program.text, remark.span.start as usize)));
    Ok(Blame::Rewrite { fuel: bad, remark, before: code(output(good)), after: code(after) })
}

/// `line:column`, both counted from 1.
fn position(text: &str, offset: usize) -> String {
    let before = &text[..text.floor_char_boundary(offset)];
    let column = before.chars().rev().take_while(|c| *c != '\n').count();
    format!("{}:{}", before.matches('\n').count() + 1, column + 1)
}

impl Blame {
    /// The pass at fault, or a description if none can be named.
    pub fn culprit(&self) -> &'static str {
        match self {
            Self::NoRewrite { .. } => "no rewrite",
            Self::Rewrite { remark: Some((remark, _)), .. } => remark.pass,
            Self::Rewrite { remark: None, .. } => "a rewrite that left no remark",
        }
    }
}

impl fmt::Display for Blame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoRewrite { output } => {
                writeln!(out, "--- it fails with no rewrite at all (--opt-fuel 0)")?;
                section(out, "output", output.as_deref())
            }
            Self::Rewrite { fuel, remark, before, after } => {
                writeln!(out, "--- it first fails at rewrite {fuel} (--opt-fuel {fuel})")?;
                if let Some((remark, position)) = remark {
                    writeln!(out, "{} at {position}: {}", remark.pass, remark.message)?;
                }
                section(out, "output before that rewrite", before.as_deref())?;
                section(out, "output after it", after.as_deref())
            }
        }
    }
}

fn section(out: &mut fmt::Formatter<'_>, title: &str, code: Option<&str>) -> fmt::Result {
    code.map_or(Ok(()), |code| writeln!(out, "--- {title}\n{}", code.trim_end()))
}
