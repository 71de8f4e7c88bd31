//! One source file, lowered.

use rustc_hash::FxHashSet;

use crate::*;

#[derive(Clone, Debug)]
pub struct Program {
    pub goal: Goal,
    /// The newest syntax that output may use: the target if there is one, and else that of the input.
    pub edition: Edition,
    /// Whether `edition` is an explicit target, which is a limit even if the engine is known to support more.
    pub has_target: bool,
    pub top_level: FuncId,
    /// Includes functions that were removed from the tree. The live ones are found by walking from `top_level`.
    pub functions: IdVec<FuncId, Function>,
    pub symbols: IdVec<SymbolId, Symbol>,
    pub atoms: Atoms,
    /// The bindings that a module exports, with their public names. Each is pinned as read.
    pub exports: Vec<(JsString, SymbolId)>,
    /// Whether no import cycle can read the exported bindings before the top level has run to its end.
    pub starts_in_order: bool,
    pub hashbang: Option<String>,
    /// The comments that survive, in source order.
    pub comments: Vec<Comment>,
    /// The module requests that bundlers can see in the source. `None` stands for a name that they cannot read.
    pub requests: FxHashSet<(RequestKind, Option<JsString>)>,
    /// The source spans of the requests whose name bundlers cannot read.
    pub hidden_requests: FxHashSet<Span>,
    /// Present if there is a profile.
    pub hints: Option<Hints>,
    /// What [`Span::inlined`] refers to.
    pub inlinings: IdVec<InliningId, Inlining>,
}

/// How the file is run, which decides who can see its top level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Its top-level names are shared with other scripts, and it has a completion value.
    Script,
    Module,
    /// The body of a function that Node supplies.
    CommonJs,
}

/// A way to ask for another file that bundlers recognize.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RequestKind {
    Require,
    /// `require.resolve`, `module.require` or `import.meta.resolve`.
    Method,
    Import,
    /// `new URL(name, import.meta.url)`.
    Url,
    /// `new Worker(url)` or `new SharedWorker(url)`.
    Worker,
}

#[derive(Clone, Debug)]
pub struct Comment {
    pub kind: CommentKind,
    /// The comment's text, with its delimiters.
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommentKind {
    /// A licence or copyright notice. It outlives the code around it.
    Legal,
    /// A note for a bundler on the expression that starts at this offset, such as `webpackChunkName`.
    Magic { before: u32 },
    /// A note for a bundler before an argument. It is printed with each copy of the call, whatever the argument has
    /// become.
    Argument { call: Span, index: usize },
    /// A note that must open the file, such as `//# allFunctionsCalledOnLoad` or the header of a user script.
    Header,
    /// A note that must close the file, such as `//# debugId=`.
    Trailer,
}
