//! Analyses the files of one program together, so that each can then be compiled alone.
//!
//! No code moves between files, so what is loaded lazily stays so. Each file gets a [`Verdict`] instead:
//!
//! 1. [`interface`] lists what each file imports and exports, and [`graph`] resolves the imports.
//! 2. At -O3 and -Os, and under `whole-program`, [`merge`] makes one program of the files, in which [`liveness`] marks
//!    what is reachable. The lower levels only count the reads of each import.
//! 3. At -O3 and -Os, [`heap`] finds what the objects that go from file to file hold.
//! 4. An export stays if a live import, or code that is not seen, may name it.

mod applications;
mod graph;
mod heap;
mod interface;
mod liveness;
mod merge;
mod paths;
mod verdict;
mod webpack;

use burnish_ir::parallel::{self, with_threads};
use burnish_ir::*;
use burnish_passes::catalog::{HEAP_ANALYSIS, TREE_SHAKING};
use rustc_hash::FxHashSet;
use serde::Deserialize;

use self::applications::Application;
use self::graph::Graph;
use self::interface::Interface;
use self::paths::Paths;
pub use self::verdict::{FileEdits, Verdict};
use crate::{Diagnostic, Level, Options, Profiling};

define_id! {
    FileId;
}

/// One of the files that are analysed together.
#[derive(Clone, Copy)]
pub struct File<'a> {
    /// Where its output is when it runs, with `/` between the parts. Relative imports are resolved against this.
    pub path: &'a str,
    pub source: &'a str,
    /// The options that the file will be compiled with. All files must agree on the optimizer's settings.
    pub options: &'a Options,
    pub role: Role,
    /// If false, the file stays as it is, and so does all that it mentions of the others.
    pub is_compiled: bool,
}

/// What code outside the set does with a file's exports.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Role {
    /// Nothing, though it may run the file.
    #[default]
    Internal,
    /// It may use any of them once the file has run, as through `import()`.
    Lazy,
    /// It may use any of them, and may be in an import cycle with the file.
    Entry,
}

/// Who chose the paths of the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Layout {
    /// The author, so a computed `import()` may load any file. A file that no other imports is an entry.
    Authored,
    /// The same, but the files may be several applications. Each of those is analysed apart.
    Folder,
    /// A bundler, which has given a [`Role`] to each file that can be loaded so.
    Bundled,
    /// The same, and the files are the chunks of one build by webpack, which shares its registry with no other.
    Webpack,
}

/// Gives a verdict for each file, in order. A file with errors is treated as not compiled, and as possibly importing
/// anything.
pub fn analyse_together(files: &[File<'_>], layout: Layout) -> Result<Vec<Verdict>, Vec<Diagnostic>> {
    let stacks: Vec<_> = files.iter().map(|file| crate::stack_for(file.source, file.options).ok()).collect();
    let options = files.iter().find(|file| file.is_compiled).map(|file| file.options).filter(|it| is_wanted(it));
    let Some((options, &stack)) = options.zip(stacks.iter().flatten().max()) else {
        return Ok(vec![Verdict::default(); files.len()]);
    };
    let run = || {
        let lower = |(file, stack): (&File<'_>, &Option<usize>)| {
            stack.and_then(|_| crate::read(file.source, file.options).ok()).map(|(program, _)| program)
        };
        let programs = parallel::map(files.iter().zip(&stacks).collect(), lower).into_iter().collect();
        let files = files.iter().copied().collect();
        Ok(match layout {
            Layout::Folder => find_verdicts_apart(&files, programs, options),
            _ => find_verdicts(&files, programs, layout, options),
        })
    };
    let threads = crate::threads_for(files.iter().map(|file| file.source.len()).sum(), options);
    let in_parallel = || if threads > 1 { with_threads(threads, stack, run) } else { None };
    crate::catch_panics(options, || in_parallel().unwrap_or_else(|| stacker::maybe_grow(stack, stack, run)))
}

fn is_wanted(options: &Options) -> bool {
    !matches!(options.profiling, Profiling::Generate)
        && (may_edit(options) || options.optimizer.assumptions.whole_program)
}

/// Whether exports and imports may be removed. An export can go only together with all its imports, so fuel, which is
/// counted for each file, rules that out.
fn may_edit(options: &Options) -> bool {
    options.optimizer.runs(&TREE_SHAKING) && options.optimizer.fuel.is_none()
}

fn find_verdicts_apart(
    files: &IdVec<FileId, File<'_>>,
    mut programs: IdVec<FileId, Option<Program>>,
    options: &Options,
) -> Vec<Verdict> {
    let interfaces = interfaces_of(files, &mut programs, options);
    let Some(applications) = applications::find(&programs, &interfaces) else {
        return find_verdicts(files, programs, Layout::Authored, options);
    };
    let mut verdicts = vec![Verdict::default(); files.len()];
    for Application { files: ids, called_elsewhere } in applications {
        // A lone file is analysed more exactly as it is compiled.
        if let [only] = ids[..] {
            verdicts[only.index()].keep_names = called_elsewhere;
            continue;
        }
        let mut options = options.clone();
        options.optimizer.keep_names.extend(called_elsewhere);
        let (own_files, own_programs) = (ids.iter().map(|&id| files[id]), ids.iter().map(|&id| programs[id].take()));
        let found = find_verdicts(&own_files.collect(), own_programs.collect(), Layout::Authored, &options);
        ids.iter().zip(found).for_each(|(id, verdict)| verdicts[id.index()] = verdict);
    }
    verdicts
}

fn interfaces_of(
    files: &IdVec<FileId, File<'_>>,
    programs: &mut IdVec<FileId, Option<Program>>,
    options: &Options,
) -> IdVec<FileId, Interface> {
    programs.values_mut().flatten().for_each(interface::name_default_export);
    let paths = Paths::of(files);
    let interface = |(id, program): (FileId, &Option<Program>)| {
        let is_edited = files[id].is_compiled && may_edit(options);
        program.as_ref().map_or_else(Interface::unknown, |program| Interface::of(program, id, &paths, is_edited))
    };
    programs.iter().map(interface).collect()
}

fn find_verdicts(
    files: &IdVec<FileId, File<'_>>,
    mut programs: IdVec<FileId, Option<Program>>,
    layout: Layout,
    options: &Options,
) -> Vec<Verdict> {
    let (settings, interfaces) = (&options.optimizer, interfaces_of(files, &mut programs, options));
    let mut graph = Graph::new(files, &interfaces, layout, settings.assumptions.whole_program);

    let mut verdicts: IdVec<FileId, Verdict> = files.values().map(|_| Verdict::default()).collect();
    for id in files.ids().filter(|&id| interfaces[id].is_edited) {
        verdicts[id].edits.starts_in_order = graph.starts_in_order(id) && !interfaces[id].exports.is_empty();
        verdicts[id].edits.constants = graph.take_constants(id);
    }
    let live_imports = if settings.assumptions.whole_program || matches!(settings.level, Level::O3 | Level::Os) {
        for (id, program) in programs.iter_mut() {
            program.iter_mut().for_each(|program| verdicts[id].edits.define_constants(program));
        }
        let copies = (may_edit(options) && settings.runs(&HEAP_ANALYSIS)).then(|| programs.clone());
        let live = liveness::find(files, programs, &graph, settings, &mut verdicts);
        copies.into_iter().for_each(|programs| heap::find(programs, &graph, layout, settings, &mut verdicts));
        live
    } else {
        let is_read = |&(id, symbol): &(FileId, SymbolId)| interfaces[id].is_read(symbol);
        files
            .ids()
            .flat_map(|id| graph.bound_imports(id).map(move |(symbol, _)| (id, symbol)))
            .filter(is_read)
            .collect()
    };
    graph.keep_imports(live_imports);

    for (id, verdict) in verdicts.iter_mut() {
        if interfaces[id].is_edited {
            verdict.edits.unused_imports = graph.unused_imports(id).map(Id::index).collect();
            verdict.edits.unused_exports = graph.unused_exports(id).map(|name| name.units().to_vec()).collect();
        }
        verdict.seal(&files[id]);
    }
    verdicts.values_mut().map(std::mem::take).collect()
}

type LiveImports = FxHashSet<(FileId, SymbolId)>;
