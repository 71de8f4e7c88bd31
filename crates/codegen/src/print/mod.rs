//! The printer's state, and the frame of the file. Each sibling module prints one kind of syntax.

mod class;
mod comments;
mod commonjs;
mod declaration;
mod deferred;
mod expr;
mod function;
mod literal;
mod member;
mod module;
mod naming;
mod pattern;
mod requests;
mod stmt;
mod writer;

use burnish_ir::*;
use rustc_hash::FxHashMap;

use self::comments::Comments;
use self::module::Exports;
use self::writer::Writer;
use super::names::Names;
use super::survey::Survey;
use super::{Printed, Style};

pub fn program(program: &Program, source: &str, survey: &Survey, names: &Names<'_>, style: &Style) -> Printed {
    let hints = comments::hints_by_call(program);
    let mut printer = Printer {
        program,
        survey,
        names,
        out: Writer::new(source, style),
        comments: Comments::new(program, style.legal_comments),
        hints: &hints,
        exports: Exports::default(),
        ascii_only: source.is_ascii(),
        visible: Visible::find(program, survey, names),
        id: program.top_level,
        function: &program.functions[program.top_level],
        context: Context { strict: program.goal == Goal::Module, ..Context::default() },
        labels: FxHashMap::default(),
        deferred: (parallel::has_workers() && !style.mappings).then(Vec::new),
        statement_start: usize::MAX,
        arrow_body_start: usize::MAX,
        default_export_start: usize::MAX,
    };
    printer.plan_exports();
    printer.opening_comments();
    printer.body();
    printer.export_list();
    printer.out.flush_semicolon();
    let legal_comments = printer.closing_comments();
    printer.fill_in_bodies();
    Printed { legal_comments, ..printer.out.finish() }
}

/// Which names of constants mean those constants everywhere in the output.
#[derive(Clone, Copy)]
struct Visible {
    undefined: bool,
    nan: bool,
    infinity: bool,
}

impl Visible {
    fn find(program: &Program, survey: &Survey, names: &Names<'_>) -> Self {
        let is_visible = |text| {
            let atom = program.atoms.find(text);
            let hides = |&id: &SymbolId| Some(program.symbols[id].name) == atom && names.get(id) == Some(text);
            !survey.has_dynamic_scopes && (atom.is_none() || !survey.present.iter().any(hides))
        };
        Self { undefined: is_visible("undefined"), nan: is_visible("NaN"), infinity: is_visible("Infinity") }
    }
}

struct Printer<'a> {
    program: &'a Program,
    survey: &'a Survey,
    names: &'a Names<'a>,
    out: Writer<'a>,
    comments: Comments<'a>,
    hints: &'a comments::Hints<'a>,
    exports: Exports,
    /// Whether to escape non-ASCII characters in strings, so that an ASCII file can still be served in any encoding.
    ascii_only: bool,
    visible: Visible,
    /// The function being printed.
    id: FuncId,
    function: &'a Function,
    context: Context,
    /// The depth, among the labelled statements of its function, of each that has been opened.
    labels: FxHashMap<(FuncId, LabelId), usize>,
    /// `None` if all is printed in order.
    deferred: Option<Vec<deferred::Deferred>>,
    /// The offsets in the output of the latest places where `{`, `function` or `class` would not start an expression.
    statement_start: usize,
    arrow_body_start: usize,
    default_export_start: usize,
}

/// What the surrounding syntax implies.
#[derive(Clone, Copy, Default)]
struct Context {
    strict: bool,
    /// Another tool reads these tokens, so they get their usual spelling and not the shortest.
    verbatim: bool,
    /// The operand of the innermost [`Expr::Kept`].
    kept: Option<ExprId>,
    /// In the first clause of a `for`, where `in` would start a `for`-`in`.
    forbids_in: bool,
    /// The `var` statement that also declares the function's undeclared variables.
    carrier: Option<StmtId>,
    label_depth: usize,
    innermost_breakable: Option<LabelId>,
    innermost_loop: Option<LabelId>,
}

impl Printer<'_> {
    /// Whether to prefer the shortest spelling.
    fn is_terse(&self) -> bool {
        self.out.compact && !self.context.verbatim
    }

    fn allows(&self, edition: Edition) -> bool {
        self.program.edition >= edition
    }

    /// Runs `print`, and undoes what it did to the context.
    #[inline]
    fn nested(&mut self, print: impl FnOnce(&mut Self)) {
        let outer = self.context;
        print(self);
        self.context = outer;
    }

    #[inline]
    fn parenthesized_if(&mut self, needed: bool, print: impl FnOnce(&mut Self)) {
        let forbids_in = self.context.forbids_in;
        if needed {
            self.out.push("(");
            self.context.forbids_in = false;
        }
        print(self);
        if needed {
            self.out.push(")");
            self.context.forbids_in = forbids_in;
        }
    }

    #[inline]
    fn separated<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.out.comma();
            }
            print(self, item);
        }
    }
}
