//! Source maps: made from the printer's byte offsets, composed with the map of an earlier tool, read and written.

mod comment;
mod compose;
mod json;
mod outline;
mod scopes;

use burnish_ir::{LineIndex, Position, Program};
use oxc_sourcemap::Token;
use rustc_hash::FxHashMap;

pub use self::comment::find_map_url;
pub use self::json::MapError;
pub use self::outline::Outline;
use self::scopes::Scopes;
use crate::{Mapping, Printed};

/// A decoded source map.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    /// The name of the generated file.
    pub file: Option<String>,
    pub sources: Vec<Source>,
    pub debug_id: Option<String>,
    names: Vec<String>,
    /// Sorted by generated position.
    segments: Vec<Token>,
    /// Only a map that the compiler made has them. Those of a map that is read are ignored.
    scopes: Option<Scopes>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Source {
    /// Relative to the map, with any `sourceRoot` already in front.
    pub url: Option<String>,
    pub content: Option<String>,
    /// Whether debuggers should step over it.
    pub ignored: bool,
}

/// Where a piece of generated code came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin<'a> {
    pub source: &'a Source,
    pub position: Position,
    pub name: Option<&'a str>,
}

impl SourceMap {
    /// The map from `code` to `source`. Each mapping is a byte offset into either, in the order of the code, and
    /// the original name if one starts there.
    pub fn from_offsets<'a>(
        code: &str,
        source: &str,
        source_url: &str,
        mappings: impl Iterator<Item = (u32, u32, Option<&'a str>)>,
    ) -> Self {
        Self::from_lines([&LineIndex::new(code), &LineIndex::new(source)], source, source_url, mappings)
    }

    /// The map of the code that was printed for `source`.
    pub fn of(
        printed: &Printed,
        program: &Program,
        outline: &Outline,
        source: &str,
        source_url: &str,
        has_scopes: bool,
    ) -> Self {
        let lines = [&LineIndex::new(&printed.code), &LineIndex::new(source)];
        let mappings = printed.mappings.iter().map(|&Mapping { generated, original, name, is_inner }| {
            let offset = if is_inner { outline.position_of(original) } else { original.start };
            (generated, offset, name.map(|name| &program.atoms[name]))
        });
        let scopes = has_scopes.then(|| Scopes::of(printed, program, outline, lines));
        Self { scopes, ..Self::from_lines(lines, source, source_url, mappings) }
    }

    fn from_lines<'a>(
        [code_lines, source_lines]: [&LineIndex; 2],
        source: &str,
        source_url: &str,
        mappings: impl Iterator<Item = (u32, u32, Option<&'a str>)>,
    ) -> Self {
        let mut builder = Builder::default();
        for (generated, original, name) in mappings {
            builder.push(code_lines.position(generated), Some((0, source_lines.position(original))), name);
        }
        builder.finish(vec![Source { url: Some(source_url.into()), content: Some(source.into()), ignored: false }])
    }

    /// The origin of the code at `generated`.
    pub fn lookup(&self, generated: Position) -> Option<Origin<'_>> {
        let segment = self.segment_at(generated)?;
        let source = &self.sources[segment.get_source_id()? as usize];
        Some(Origin { source, position: original_position(segment), name: self.name_of(segment) })
    }

    /// The index of the source of the code at `generated`, and the place in it.
    pub fn origin_at(&self, generated: Position) -> Option<(u32, Position)> {
        let segment = self.segment_at(generated)?;
        Some((segment.get_source_id()?, original_position(segment)))
    }

    /// A name belongs to the token at which its segment starts, and not to the others that the segment covers.
    fn name_at(&self, generated: Position) -> Option<&str> {
        self.name_of(self.segment_at(generated).filter(|segment| generated_position(segment) == generated)?)
    }

    /// The segment that covers `generated`. None reaches past the end of its line.
    fn segment_at(&self, generated: Position) -> Option<&Token> {
        let after = self.segments.partition_point(|segment| generated_position(segment) <= generated);
        self.segments[..after].last().filter(|segment| segment.get_dst_line() == generated.line)
    }

    fn name_of(&self, segment: &Token) -> Option<&str> {
        segment.get_name_id().map(|id| self.names[id as usize].as_str())
    }
}

fn generated_position(segment: &Token) -> Position {
    Position { line: segment.get_dst_line(), column: segment.get_dst_col() }
}

fn original_position(segment: &Token) -> Position {
    Position { line: segment.get_src_line(), column: segment.get_src_col() }
}

/// Collects segments in generated order, and numbers their names.
#[derive(Default)]
struct Builder<'a> {
    name_ids: FxHashMap<&'a str, u32>,
    names: Vec<String>,
    segments: Vec<Token>,
}

impl<'a> Builder<'a> {
    /// Adds a segment. `origin` is the index of a source and a place in it, or `None` for code that has no source.
    fn push(&mut self, generated: Position, origin: Option<(u32, Position)>, name: Option<&'a str>) {
        // Readers disagree on which of two segments at one position counts, so only the innermost is kept.
        self.segments.pop_if(|last| generated_position(last) == generated);
        let name = name.filter(|_| origin.is_some()).map(|name| self.name_id(name));
        let (source, original) = origin.unzip();
        let original = original.unwrap_or_default();
        self.segments.push(Token::new(generated.line, generated.column, original.line, original.column, source, name));
    }

    fn name_id(&mut self, name: &'a str) -> u32 {
        *self.name_ids.entry(name).or_insert_with(|| {
            self.names.push(name.into());
            self.names.len() as u32 - 1
        })
    }

    fn finish(self, sources: Vec<Source>) -> SourceMap {
        SourceMap { file: None, sources, debug_id: None, names: self.names, segments: self.segments, scopes: None }
    }
}
