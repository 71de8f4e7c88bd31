//! V8's block coverage, as Node and Playwright write it: counts for nested ranges of a text that it does not hold.

use burnish_ir::*;
use serde::Deserialize;
use serde_json::Value as Json;

use super::ProfileError;
use super::format::Record;
use super::points::{Counted, Points};

#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "the coverage of a script")]
pub struct Script {
    #[serde(default)]
    url: String,
    functions: Vec<Covered>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "the coverage of a function")]
struct Covered {
    function_name: String,
    /// The function itself, and then the blocks whose counts differ from that of the range around them.
    ranges: Vec<Range>,
    /// V8 says `false` if it counted only calls, and also of a function that never ran.
    is_block_coverage: Option<bool>,
}

impl Covered {
    /// Whether the function ran but has no counts for its blocks.
    fn lacks_blocks(&self) -> bool {
        self.is_block_coverage == Some(false) && self.ranges.first().is_some_and(|whole| whole.count > 0)
    }
}

/// Offsets count UTF-16 units.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a range")]
struct Range {
    start_offset: u32,
    end_offset: u32,
    count: u64,
}

/// Node wraps the scripts in an object, and Playwright gives just the list.
pub fn read(mut document: Json) -> Result<Vec<Script>, ProfileError> {
    let list =
        if document.is_array() { document } else { document.get_mut("result").map(Json::take).unwrap_or_default() };
    let Json::Array(scripts) = list else { return Err(ProfileError::Unknown) };
    match scripts.first() {
        Some(first) if first.get("ranges").is_some() => Err(ProfileError::NoCounts),
        Some(first) if first.get("functions").is_none() => Err(ProfileError::Unknown),
        _ => {
            let scripts = scripts.into_iter().map(Script::deserialize).collect::<Result<Vec<_>, _>>()?;
            let functions = || scripts.iter().flat_map(|script| &script.functions);
            let has_blocks = functions().any(|covered| covered.is_block_coverage != Some(false));
            if functions().any(Covered::lacks_blocks) && !has_blocks {
                Err(ProfileError::NoBlocks)
            } else {
                Ok(scripts)
            }
        }
    }
}

/// The coverage of one file.
pub struct Coverage<'a> {
    lines: LineIndex,
    /// For each run that fits the file: how far its offsets are shifted, and the coverage of each function.
    runs: Vec<(u32, IdVec<FuncId, Option<&'a Covered>>)>,
    /// Some script has the file's name, and does not fit it.
    pub is_stale: bool,
}

impl<'a> Coverage<'a> {
    pub fn find(scripts: &'a [Script], program: &Program, functions: &[FuncId], source: &str, file_name: &str) -> Self {
        let lines = LineIndex::new(if scripts.is_empty() { "" } else { source });
        let length = lines.utf16_offset(source.len() as u32);
        let name = file_name.rsplit(['/', '\\']).next().unwrap_or_default();
        let shapes = Shapes::of(program, functions, &lines);
        let (mut runs, mut is_stale) = (Vec::new(), false);
        for script in scripts {
            let is_named = script.url.split(['?', '#']).next().and_then(|path| path.rsplit('/').next()) == Some(name);
            let covered = script.functions.first().and_then(|whole| whole.ranges.first()).map(|whole| whole.end_offset);
            // A byte order mark is counted in some kinds of file, and a loader may add a comment at the end.
            let shifts = [0, 1].into_iter().filter(|shift| is_named || covered == Some(length + shift));
            let run = shifts.into_iter().find_map(|shift| Some((shift, shapes.fit(program, script, shift)?)));
            is_stale |= is_named && run.is_none();
            runs.extend(run.filter(|_| is_named || (functions.len() > 1 && script.functions.len() > 1)));
        }
        Self { lines, runs, is_stale }
    }

    /// The counts of a function, summed over the runs. V8 leaves out a function inside one that never ran.
    /// A run that counted only its calls is left out, or each of its loops would seem to make one trip.
    pub fn record(&self, code: &Function, id: FuncId, points: &Points) -> Option<Record> {
        let runs = || self.runs.iter().filter(|(_, functions)| !functions[id].is_some_and(Covered::lacks_blocks));
        if runs().next().is_none() || is_synthetic(code) {
            return None;
        }
        let span = |point: &Counted| match *point {
            Counted::Entry => code.span,
            Counted::Stmt(stmt, _) => code.stmt_span(stmt),
            Counted::Expr(expr, _) => code.expr_span(expr),
        };
        let starts = points.counted.iter().map(|point| self.lines.utf16_offset(span(point).start));
        let mut order: Vec<(u32, usize)> = starts.zip(0..).skip(1).collect();
        order.sort_unstable();
        let mut sums = vec![0_u64; points.counted.len()];
        for (shift, functions) in runs() {
            let Some((whole, blocks)) = functions[id].and_then(|covered| covered.ranges.split_first()) else {
                continue;
            };
            let mut counts = vec![whole.count; sums.len()];
            for block in blocks {
                let inside = &order[order.partition_point(|&(start, _)| start + shift < block.start_offset)..];
                let inside = inside.iter().take_while(|&&(start, _)| start + shift < block.end_offset);
                inside.for_each(|&(_, index)| counts[index] = block.count);
            }
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum = sum.saturating_add(count));
        }
        Some(Record { counts: sums, ..Record::default() })
    }
}

/// Whether `code` is a function in our tree that V8's coverage does not list as one.
fn is_synthetic(code: &Function) -> bool {
    matches!(code.kind, FunctionKind::FieldInitializer | FunctionKind::StaticBlock) || code.span.is_empty()
}

/// The end and the start of each function, sorted. V8 agrees on the ends, but starts a method at its key.
struct Shapes(Vec<(u32, u32, FuncId)>);

impl Shapes {
    fn of(program: &Program, functions: &[FuncId], lines: &LineIndex) -> Self {
        let inner = functions.iter().filter(|&&id| id != program.top_level && !is_synthetic(&program.functions[id]));
        let shape = |&id: &FuncId| {
            let Span { start, end, .. } = program.functions[id].span;
            (lines.utf16_offset(end), lines.utf16_offset(start), id)
        };
        let mut shapes: Vec<_> = inner.map(shape).collect();
        shapes.sort_unstable();
        Self(shapes)
    }

    /// The coverage of each function, if the script's functions are where the file's are.
    fn fit<'a>(&self, program: &Program, script: &'a Script, shift: u32) -> Option<IdVec<FuncId, Option<&'a Covered>>> {
        let mut found = IdVec::filled(None, program.functions.len());
        let (whole, inner) = script.functions.split_first()?;
        found[program.top_level] = Some(whole);
        for covered in inner.iter().filter(|covered| !covered.function_name.starts_with('<')) {
            let range = covered.ranges.first()?;
            let (start, end) = (range.start_offset.saturating_sub(shift), range.end_offset.saturating_sub(shift));
            let next = self.0.get(self.0.partition_point(|&(at, from, _)| (at, from) < (end, start)));
            found[next.filter(|shape| shape.0 == end)?.2] = Some(covered);
        }
        Some(found)
    }
}
