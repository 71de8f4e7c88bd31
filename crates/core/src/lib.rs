//! An optimizing compiler for JavaScript and TypeScript whose output behaves exactly as its input does.
//!
//! [`compile`] takes the text of one file and [`Options`], and gives an [`Output`] or a list of errors:
//!
//! ```
//! use burnish_core::{Language, Options, compile};
//!
//! let options = Options { language: Language::TypeScript, ..Options::default() };
//! let output = compile("const twice = (x: number) => x * 2; export const n = twice(21);", &options).unwrap();
//! assert_eq!(output.code, "export const n = 42;\n");
//! ```
//!
//! [`Settings`] choose the level and the passes. A [`Profile`] says what is hot, and a [`SourceMap`] can be composed
//! with the map of an earlier tool. The files of one program can first be [analysed together](analyse_together).
//! The command line is the crate `burnish`.

mod options;
mod together;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use burnish_analysis::HeapReport;
use burnish_codegen::{Outline, Printed, Style};
use burnish_ir::Program;
use burnish_ir::parallel::{discard, with_threads};
use burnish_passes::Fault;
use burnish_passes::catalog::{FACT_ASSERTIONS, MINIFY_RENAME};
use burnish_profile::probes;

pub use burnish_codegen::{LegalComments, MapError, Origin, Source, SourceMap, find_map_url};
pub use burnish_frontend::{
    Diagnostic, JsxMode, Language, ModuleDetection, Severity, TsConfig, TsModule, UnusedImports,
};
pub use burnish_ir::{Edition, Goal, LineIndex, Position, Span};
pub use burnish_passes::{
    Assumptions, HeapLimits, Level, Linking, PASSES, Pass, PassStats, Properties, Remark, Report, Settings, Tune,
    catalog,
};
pub use burnish_profile::{Counts, Profile, ProfileError, ProfileMatch};
pub use options::*;
pub use together::{File, FileEdits, Layout, Role, Verdict, analyse_together};

/// With less source than this, a thread costs more to start than it saves.
const SOURCE_BYTES_PER_THREAD: usize = 64 << 10;
const MOST_THREADS: usize = 8;

/// What [`compile`] makes of one file.
#[derive(Clone, Debug, Default)]
pub struct Output {
    pub code: String,
    /// The text of the legal comments, under [`LegalComments::External`].
    pub legal_comments: Option<String>,
    /// From `code` to the input, under [`Options::source_map`]. Nothing in `code` points to it yet.
    pub source_map: Option<SourceMap>,
    pub warnings: Vec<Diagnostic>,
    pub report: Report,
    /// Under [`Profiling::Use`].
    pub profile_match: Option<ProfileMatch>,
    /// How often code runs, according to the profile. With no profile they are estimated, if remarks are asked for.
    pub counts: Counts,
    /// Each function of the source, and whether some call of it was inlined. It is empty unless remarks are asked for.
    pub functions: Vec<(Span, bool)>,
}

/// Compiles one file. It does no input or output, and it returns an error rather than panic or overflow the stack.
pub fn compile(source: &str, options: &Options) -> Result<Output, Vec<Diagnostic>> {
    let stack = stack_for(source, options)?;
    let run = || run_stages(source, options);
    let threads = threads_for(source.len(), options);
    let in_parallel = || if threads > 1 { with_threads(threads, stack, run) } else { None };
    catch_panics(options, || in_parallel().unwrap_or_else(|| stacker::maybe_grow(stack, stack, run)))
}

fn stack_for(source: &str, options: &Options) -> Result<usize, Vec<Diagnostic>> {
    burnish_frontend::stack_for(source, &options.for_frontend()).map_err(|refusal| vec![refusal])
}

fn read(source: &str, options: &Options) -> Result<(Program, Vec<Diagnostic>), Vec<Diagnostic>> {
    burnish_frontend::read(source, &options.for_frontend())
}

fn threads_for(source_bytes: usize, options: &Options) -> usize {
    options.threads.min(source_bytes / SOURCE_BYTES_PER_THREAD).min(MOST_THREADS)
}

/// Turns a panic in `run` into an error.
fn catch_panics<T>(options: &Options, run: impl FnOnce() -> Result<T, Vec<Diagnostic>>) -> Result<T, Vec<Diagnostic>> {
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let fault = Fault { pass: None, message: text.unwrap_or("a panic").to_owned() };
        Err(vec![internal_error(&fault, options)])
    })
}

/// The tree that the optimizer starts from, for tools and tests that look at an analysis.
pub fn lower_source(source: &str, options: &Options) -> Result<Program, Vec<Diagnostic>> {
    let stack = stack_for(source, options)?;
    stacker::maybe_grow(stack, stack, || Ok(read(source, options)?.0))
}

fn run_stages(source: &str, options: &Options) -> Result<Output, Vec<Diagnostic>> {
    let (mut program, mut warnings) = read(source, options)?;
    let settings = &options.optimizer;
    let (profile_match, counts) = match &options.profiling {
        Profiling::Use(profile) => {
            let (found, counts) = burnish_profile::apply(&mut program, profile, source, &options.file_name);
            (Some(found), counts)
        }
        _ if options.optimizer.remarks => (None, burnish_profile::estimate(&mut program)),
        _ => (None, Counts::new()),
    };
    let outline = options.source_map.then(|| Outline::of(&program, source));
    let known = options.edits.apply(&mut program, source).map_err(|error| vec![error])?;
    let report =
        transform(&mut program, known, source, options).map_err(|fault| vec![internal_error(&fault, options)])?;
    warnings.extend(report.warnings.iter().map(|(span, message)| {
        let place = (!span.is_empty()).then_some(oxc::span::Span::new(span.start, span.start));
        Diagnostic::warn(message.clone()).with_labels(place)
    }));
    let rename = settings.runs(&MINIFY_RENAME) || (options.minify && !settings.disables(&MINIFY_RENAME));
    let style = Style {
        compact: settings.level == Level::Os || options.minify,
        rename,
        flat_scopes: rename || report.passes.iter().any(|stats| stats.rewrites > 0),
        legal_comments: options.legal_comments,
        mappings: options.source_map,
    };
    if style.compact {
        burnish_codegen::compact(&mut program);
    }
    let printed = burnish_codegen::print(&program, source, &style);
    let source_map =
        outline.map(|outline| SourceMap::of(&printed, &program, &outline, source, &options.file_name, options.scopes));
    let Printed { code, legal_comments, .. } = printed;
    let functions = if settings.remarks { functions_of(&program) } else { Vec::new() };
    discard(program);
    Ok(Output { code, legal_comments, source_map, warnings, report, profile_match, counts, functions })
}

/// See [`Output::functions`].
fn functions_of(program: &Program) -> Vec<(Span, bool)> {
    let all = program.functions.values().map(|function| (function.span, false));
    let inlined = program.inlinings.values().map(|inlining| (inlining.call.callee, true));
    all.chain(inlined).collect::<BTreeMap<_, _>>().into_iter().collect()
}

/// Optimizes, or instruments.
fn transform(program: &mut Program, known: HeapReport, source: &str, options: &Options) -> Result<Report, Fault> {
    if options.check_assumptions {
        let members = burnish_passes::find_members(program, &options.optimizer);
        let origin_of = |position| {
            let origin = options.input_map.as_ref()?.lookup(position)?;
            Some((origin.source.url.clone()?, origin.position))
        };
        let (file, promises) = ((source, options.file_name.as_str()), options.optimizer.assumptions);
        probes::assumptions::add(program, file, promises, members.as_ref(), origin_of);
        return Ok(Report::default());
    }
    let instruments = matches!(options.profiling, Profiling::Generate);
    if instruments || (options.minify && options.optimizer.level == Level::O0) {
        burnish_passes::keep_text(program);
    }
    if instruments {
        probes::counters::add(program, source, &options.file_name);
        return Ok(Report::default());
    }
    let mut report = burnish_passes::optimize(program, known, &options.optimizer)?;
    if let Some(stats) = report.passes.iter_mut().find(|stats| stats.id == FACT_ASSERTIONS.id) {
        stats.rewrites = probes::assertions::add(program, source, &options.file_name);
    }
    Ok(report)
}

fn internal_error(fault: &Fault, options: &Options) -> Diagnostic {
    let Fault { pass, message } = fault;
    let file = &options.file_name;
    match pass {
        Some(pass) => {
            Diagnostic::error(format!("internal error in the pass `{pass}` while compiling {file}: {message}"))
                .with_help(format!("this is a bug in burnish; `--disable {pass}` compiles the file without that pass"))
        }
        None => Diagnostic::error(format!("internal error while compiling {file}: {message}"))
            .with_help("this is a bug in burnish; if `-O0` avoids it, `--disable PASS` may too"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options() -> Options {
        Options { file_name: "app.js".into(), ..Options::default() }
    }

    #[test]
    fn a_panic_on_a_grown_stack_becomes_an_error_that_names_the_file() {
        let errors =
            catch_panics::<()>(&options(), || stacker::grow(1 << 20, || panic!("no such {}", "symbol"))).unwrap_err();
        assert_eq!(errors[0].message, "internal error while compiling app.js: no such symbol");
    }

    #[test]
    fn a_fault_in_a_pass_says_how_to_disable_it() {
        let error = internal_error(&Fault { pass: Some("inlining"), message: "lost a label".into() }, &options());
        assert_eq!(error.message, "internal error in the pass `inlining` while compiling app.js: lost a label");
        assert!(error.help.as_ref().unwrap().contains("`--disable inlining`"));
    }
}
