//! Tests of the generator, the engines and the reducer, and a short run of all three against the compiler.

mod campaign;
mod engine;
mod generator;
mod reduce;

use burnish_core::{Diagnostic, Goal, Options, Output, Remark, Span};
use burnish_fuzz::program::Program;

fn script(text: &str) -> Program {
    Program { text: text.to_owned(), goal: Goal::Script }
}

/// A compiler with two passes over text: `tidy` is harmless, and `plus-to-minus` is wrong.
fn faulty_compiler(source: &str, options: &Options) -> Result<Output, Vec<Diagnostic>> {
    let mut output = Output { code: source.to_owned(), ..Output::default() };
    let mut fuel = options.optimizer.fuel.unwrap_or(u64::MAX);
    for (pass, from, to) in [("tidy", "log(", "log ("), ("plus-to-minus", " += ", " -= ")] {
        while let Some(at) = output.code.find(from).filter(|_| fuel > 0) {
            output.code.replace_range(at..at + from.len(), to);
            let span = Span::new(at as u32, at as u32);
            output.report.remarks.push(Remark {
                pass,
                properties: Default::default(),
                applied: true,
                span,
                message: format!("wrote `{to}`"),
            });
            fuel -= 1;
        }
    }
    Ok(output)
}
