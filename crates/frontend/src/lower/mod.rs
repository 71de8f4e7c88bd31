//! Turns oxc's tree of plain JavaScript into ours, with every identifier exactly bound.
//!
//! [`bind()`] goes over the tree first and decides what each name means. What is left for the other modules is to
//! translate node by node, spelling out what the source leaves implicit: receivers, function names, jump targets.

mod bind;
mod call;
mod class;
mod comments;
mod define;
mod edition;
mod export_list;
mod expr;
mod function;
mod literal;
mod module;
mod requests;
mod stmt;
mod target;

use burnish_ir::{
    Annotations, Comment, Edition, Expr, ExprId, FuncId, Function, Goal, Id, JsString, Program, RequestKind, Span,
    SymbolId,
};
use oxc::allocator::Allocator;
use oxc::ast::ast;
use rustc_hash::{FxHashMap, FxHashSet};

use self::bind::Bound;
pub use self::bind::ExportPatterns;
use self::edition::NewestSyntax;
use self::stmt::Jumps;
use crate::{Diagnostic, Options};

/// Puts the values of `--define` in place, and decides what each name means.
pub fn bind<'a>(
    allocator: &'a Allocator,
    tree: &mut ast::Program<'a>,
    goal: Goal,
    options: &Options,
) -> Result<Bound, Vec<Diagnostic>> {
    define::substitute(allocator, tree, goal, &options.defines)?;
    Ok(bind::bind(tree, goal, options.export_patterns, options.language))
}

/// Lowers a program that has no syntax errors. Warnings are added to `warnings`.
pub fn lower(
    tree: &ast::Program<'_>,
    bound: Bound,
    goal: Goal,
    options: &Options,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Program, Vec<Diagnostic>> {
    let (comments, annotations) = comments::read(tree);
    let top_level = FuncId::new(0);
    let mut lowerer = Lowerer {
        source: tree.source_text,
        bound,
        annotations,
        comments,
        requests: FxHashSet::default(),
        hidden_requests: FxHashSet::default(),
        context: Context::new(top_level, false),
        newest: NewestSyntax::default(),
        exports: Vec::new(),
        errors: Vec::new(),
    };
    lowerer.function_body(&tree.directives, &tree.body);
    if goal != Goal::Module {
        lowerer.list_reexports(&tree.body);
    }
    lowerer.list_exports(&tree.directives);

    let Lowerer { bound: Bound { atoms, symbols, functions, .. }, newest, exports, comments, requests, errors, .. } =
        lowerer;
    if !errors.is_empty() {
        return Err(errors);
    }
    warnings.extend(options.target.and_then(|target| newest.warning(target)));
    let oldest = if goal == Goal::Module { Edition::Es2015 } else { Edition::Es5 };
    let (edition, has_target) = (options.target.unwrap_or(newest.supported.max(oldest)), options.target.is_some());
    let hashbang = tree.hashbang.as_ref().map(|hashbang| format!("#!{}", hashbang.value));
    Ok(Program {
        goal,
        edition,
        has_target,
        top_level,
        functions,
        symbols,
        atoms,
        exports,
        starts_in_order: false,
        hashbang,
        comments,
        requests,
        hidden_requests: lowerer.hidden_requests,
        hints: None,
        inlinings: Default::default(),
    })
}

struct Lowerer<'a> {
    source: &'a str,
    bound: Bound,
    /// The annotations that oxc does not attach, by the offset of the call that they stand before.
    annotations: FxHashMap<u32, Annotations>,
    comments: Vec<Comment>,
    requests: FxHashSet<(RequestKind, Option<JsString>)>,
    hidden_requests: FxHashSet<Span>,
    context: Context<'a>,
    newest: NewestSyntax,
    exports: Vec<(JsString, SymbolId)>,
    errors: Vec<Diagnostic>,
}

/// What is known of the function being lowered.
struct Context<'a> {
    function: FuncId,
    /// Whether `this` is that of a derived constructor.
    this_is_early: bool,
    jumps: Jumps<'a>,
}

impl Context<'_> {
    fn new(function: FuncId, this_is_early: bool) -> Self {
        Self { function, this_is_early, jumps: Jumps::default() }
    }
}

impl Lowerer<'_> {
    fn function_mut(&mut self) -> &mut Function {
        &mut self.bound.functions[self.context.function]
    }

    fn add(&mut self, expr: Expr, at: oxc::span::Span) -> ExprId {
        self.function_mut().add_expr(expr, span(at))
    }

    /// Reports syntax that the front end should have removed.
    #[cold]
    fn unsupported(&mut self, at: oxc::span::Span) {
        self.errors.push(Diagnostic::error("this syntax cannot be compiled to JavaScript").with_label(at));
    }
}

fn span(span: oxc::span::Span) -> Span {
    Span::new(span.start, span.end)
}
