//! The stack frames of the source, in the terms of the Scopes proposal of ECMA-426.
//!
//! An *original scope* is a function of a source. A *generated range* is a stretch of the output that is a function, or
//! the inlined body of one. The latter has its call site, from which a reader adds the frames that inlining removed.

use std::cmp::Reverse;

use burnish_ir::{InlinedCall, InliningId, Program, Span, inlined_calls};
use oxc_sourcemap::{GeneratedRange, OriginalPosition, OriginalScope, ScopeInfo, ScopeRef, StackFrameType};
use rustc_hash::FxHashMap;

use super::outline::SourceFunction;
use super::{LineIndex, Outline, Position, SourceMap, generated_position, original_position};
use crate::{Boundary, Printed};

/// Readers and the encoder recurse on scopes and ranges, so those that nest deeper are left out.
const DEEPEST: usize = 200;

#[derive(Clone, Debug, Default)]
pub(super) struct Scopes {
    /// An entry is `None` if composing found no origin for it.
    functions: Vec<Option<Function>>,
    /// In the order of the generated code.
    events: Vec<(Position, Event)>,
}

#[derive(Clone, Debug)]
struct Function {
    source: u32,
    start: Position,
    end: Position,
    name: Option<String>,
    identifier: Option<Position>,
}

/// The start or the end of a generated range. Functions are named by their index in [`Scopes::functions`].
#[derive(Clone, Copy, Debug)]
enum Event {
    /// A function that the compiler made is hidden, and counts as part of the one that its code came from.
    Function {
        function: Option<usize>,
        is_hidden: bool,
    },
    Inlined {
        function: Option<usize>,
        site: Option<(u32, Position)>,
    },
    End,
}

impl Scopes {
    pub fn of(printed: &Printed, program: &Program, outline: &Outline, lines: [&LineIndex; 2]) -> Self {
        let [code_lines, source_lines] = lines;
        let function = |it: &SourceFunction| Function {
            source: 0,
            start: source_lines.position(it.span.start),
            end: source_lines.position(it.span.end),
            name: it.name.map(|name| program.atoms[name].into()),
            identifier: (!it.identifier.is_empty()).then(|| source_lines.position(it.identifier.start)),
        };
        let mut tracker = Tracker {
            program,
            outline,
            source_lines,
            indexes: outline.functions.iter().enumerate().map(|(index, it)| (it.span, index)).collect(),
            open: Vec::new(),
            current: None,
            outer: Vec::new(),
            events: Vec::new(),
        };
        let mut mappings = printed.mappings.iter().peekable();
        let end = (printed.code.len() as u32, Boundary::End);
        for &(offset, boundary) in printed.functions.iter().chain([&end]) {
            while let Some(mapping) = mappings.next_if(|mapping| mapping.generated < offset) {
                tracker.move_to(mapping.generated, mapping.original.inlined);
            }
            match boundary {
                Boundary::Start(span) => tracker.enter(offset, span, mappings.peek().map(|first| first.original)),
                Boundary::End => tracker.leave(offset),
            }
        }
        Self {
            functions: outline.functions.iter().map(|it| Some(function(it))).collect(),
            events: tracker.events.into_iter().map(|(offset, event)| (code_lines.position(offset), event)).collect(),
        }
    }

    /// The same frames, placed in the sources of `earlier`.
    pub fn through(&self, earlier: &SourceMap) -> Self {
        let events = self.events.iter().map(|&(at, event)| match event {
            Event::Inlined { function, site } => {
                (at, Event::Inlined { function, site: site.and_then(|(_, site)| earlier.origin_at(site)) })
            }
            other => (at, other),
        });
        let functions = self.functions.iter().map(|function| function.as_ref()?.through(earlier));
        Self { functions: functions.collect(), events: events.collect() }
    }

    /// The trees that the encoder takes. `name_id` gives the index of a name in the map's `names`.
    pub fn to_info<'a>(&'a self, source_count: usize, mut name_id: impl FnMut(&'a str) -> u32) -> ScopeInfo {
        let mut sorted: Vec<(usize, &Function)> =
            self.functions.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?))).collect();
        sorted.sort_by_key(|(_, function)| (function.source, function.start, Reverse(function.end)));
        let (mut scopes, mut definitions) = (vec![None; source_count], vec![None; self.functions.len()]);
        let kind = Some(name_id("Function"));
        for functions in sorted.chunk_by(|a, b| a.1.source == b.1.source) {
            let (source, mut count) = (functions[0].1.source, 0);
            let mut tree = Tree::new(|scope: &mut OriginalScope| &mut scope.children);
            for &(index, function) in functions {
                let (start, end) = (in_map(function.start), in_map(function.end));
                while tree.open.last().is_some_and(|outer| outer.end <= start) {
                    tree.close();
                }
                if tree.open.len() < DEEPEST {
                    let end = tree.open.last().map_or(end, |outer| outer.end.min(end));
                    let name = function.name.as_deref().map(&mut name_id);
                    tree.open.push(OriginalScope {
                        start,
                        end,
                        name,
                        kind,
                        is_stack_frame: true,
                        ..Default::default()
                    });
                    definitions[index] = Some(ScopeRef::new(source, count));
                    count += 1;
                }
            }
            scopes[source as usize] = Some(tree.finish());
        }
        ScopeInfo { scopes, ranges: self.ranges(&definitions) }
    }

    fn ranges(&self, definitions: &[Option<ScopeRef>]) -> Vec<GeneratedRange> {
        let mut tree = Tree::new(|range: &mut GeneratedRange| &mut range.children);
        // For each event that has not ended, whether it opened a range.
        let mut opened = Vec::new();
        for &(at, event) in &self.events {
            let range = |function: Option<usize>| GeneratedRange {
                start: in_map(at),
                definition: function.and_then(|index| definitions[index]),
                ..GeneratedRange::default()
            };
            let range = match event {
                Event::Function { function, is_hidden } => {
                    let stack_frame_type = if is_hidden { StackFrameType::Hidden } else { StackFrameType::Original };
                    Some(GeneratedRange { stack_frame_type, ..range(function) })
                }
                Event::Inlined { function, site } => {
                    let call_site = site.map(|(source, at)| OriginalPosition::new(source, at.line, at.column));
                    Some(GeneratedRange { call_site, ..range(function) }).filter(|range| range.definition.is_some())
                }
                Event::End => {
                    if let (Some(true), Some(range)) = (opened.pop(), tree.open.last_mut()) {
                        range.end = in_map(at);
                        tree.close();
                    }
                    continue;
                }
            };
            let range = range.filter(|_| tree.open.len() < DEEPEST);
            opened.push(range.is_some());
            tree.open.extend(range);
        }
        tree.finish()
    }
}

impl Function {
    /// Few tools map the end of a function, so it is taken to end just after the last of its tokens that is mapped.
    fn through(&self, earlier: &SourceMap) -> Option<Self> {
        let index_of = |at| earlier.segments.partition_point(|segment| generated_position(segment) < at);
        let inside = &earlier.segments[index_of(self.start)..index_of(self.end)];
        let source = inside.iter().find_map(|segment| segment.get_source_id())?;
        let mut positions = inside.iter().filter(|it| it.get_source_id() == Some(source)).map(original_position);
        let start = positions.next()?;
        let last = positions.fold(start, Position::max);
        let name = self.identifier.and_then(|at| earlier.name_at(at)).or(self.name.as_deref()).map(String::from);
        let end = Position { column: last.column.saturating_add(1), ..last };
        Some(Self { source, start, end, name, identifier: None })
    }
}

fn in_map(Position { line, column }: Position) -> oxc_sourcemap::Position {
    oxc_sourcemap::Position::new(line, column)
}

/// Follows the printed code, and starts and ends a range wherever the chain of inlined calls changes.
struct Tracker<'a> {
    program: &'a Program,
    outline: &'a Outline,
    source_lines: &'a LineIndex,
    indexes: FxHashMap<Span, usize>,
    /// The inlined calls that are open in the current function, outermost first.
    open: Vec<InlinedCall>,
    current: Option<InliningId>,
    /// The saved `open` and `current` of each function around the current one.
    outer: Vec<(Vec<InlinedCall>, Option<InliningId>)>,
    events: Vec<(u32, Event)>,
}

impl Tracker<'_> {
    fn move_to(&mut self, offset: u32, chain: Option<InliningId>) {
        if std::mem::replace(&mut self.current, chain) == chain {
            return;
        }
        // A function that the compiler made is no frame, so what it calls counts as called from its own site.
        let (mut calls, mut outer_site) = (Vec::new(), None);
        for InlinedCall { site, callee } in inlined_calls(&self.program.inlinings, chain).take(DEEPEST) {
            let site = outer_site.take().unwrap_or(site);
            match callee.is_empty() {
                true => outer_site = Some(site),
                false => calls.push(InlinedCall { site, callee }),
            }
        }
        let shared = self.open.iter().zip(&calls).take_while(|(a, b)| (a.site, a.callee) == (b.site, b.callee)).count();
        self.events.extend(std::iter::repeat_n((offset, Event::End), self.open.len() - shared));
        for &InlinedCall { site, callee } in &calls[shared..] {
            let site = (!site.is_empty()).then(|| (0, self.source_lines.position(self.outline.position_of(site))));
            self.events.push((offset, Event::Inlined { function: self.indexes.get(&callee).copied(), site }));
        }
        self.open = calls;
    }

    /// `first` is the span of the first code in the function.
    fn enter(&mut self, offset: u32, span: Span, first: Option<Span>) {
        let written = self.indexes.get(&span).copied();
        let function = written.or_else(|| self.function_around(first?));
        self.events.push((offset, Event::Function { function, is_hidden: written.is_none() }));
        self.outer.push((std::mem::take(&mut self.open), self.current.take()));
    }

    fn leave(&mut self, offset: u32) {
        self.move_to(offset, None);
        if let Some(outer) = self.outer.pop() {
            (self.open, self.current) = outer;
            self.events.push((offset, Event::End));
        }
    }

    /// The innermost function of the source that has this code, or the outermost call that it was inlined for.
    fn function_around(&self, code: Span) -> Option<usize> {
        let code = inlined_calls(&self.program.inlinings, code.inlined).next().map_or(code, |call| call.site);
        let around = self.outline.functions.iter().enumerate().filter(|(_, function)| function.span.contains(code));
        around.max_by_key(|(_, function)| function.span.start).map(|(index, _)| index)
    }
}

/// Builds trees from nodes that come in pre-order.
struct Tree<T> {
    roots: Vec<T>,
    open: Vec<T>,
    children: fn(&mut T) -> &mut Vec<T>,
}

impl<T> Tree<T> {
    fn new(children: fn(&mut T) -> &mut Vec<T>) -> Self {
        Self { roots: Vec::new(), open: Vec::new(), children }
    }

    fn close(&mut self) {
        let node = self.open.pop();
        self.open.last_mut().map_or(&mut self.roots, self.children).extend(node);
    }

    fn finish(mut self) -> Vec<T> {
        while !self.open.is_empty() {
            self.close();
        }
        self.roots
    }
}
