//! Code that is added to a program to watch it run, and the little runtime that such code talks to.
//!
//! Probes find their runtime through a global, and do without it if it is not there. So a function that is sent to a
//! worker as text, or that an import cycle calls before its module has started, still runs.

pub mod assertions;
pub mod assumptions;
mod checks;
pub mod counters;

use burnish_analysis::{Bindings, Place, Within};
use burnish_ir::*;

/// The global object, in an engine of any age.
const GLOBAL_OBJECT: &str = r#"typeof globalThis === "object" ? globalThis : this"#;
/// The same, in a file that has a `globalThis` of its own.
const SHADOWED_GLOBAL_OBJECT: &str = r#"Function("return this")()"#;

/// Adds probes to one function.
struct Prober<'p> {
    editor: Editor<'p>,
    /// An expression that finds the runtime.
    lookup: Atom,
    /// The variable that holds the runtime, once a probe has needed it.
    handle: Option<SymbolId>,
    /// The variable that saves a value while a probe runs.
    saved: Option<SymbolId>,
}

/// The functions that can take probes. Under `with`, looking for the runtime could itself be seen.
fn watchable(program: &Program, bindings: &Bindings) -> Vec<FuncId> {
    let mut can_watch = IdVec::filled(false, program.functions.len());
    let decide = |&id: &FuncId| {
        let code = &program.functions[id];
        can_watch[id] = bindings.info(id).parent.is_none_or(|parent| can_watch[parent])
            && !code.is(FunctionFlags::VERBATIM)
            && !shape::any_stmt(code, code.body, &|stmt| matches!(stmt, Stmt::With { .. }));
        can_watch[id]
    };
    bindings.nested(program.top_level).filter(decide).collect()
}

/// Makes the program start by calling `runtime`, a function in ES5, with the global object and `arguments`.
fn install(program: &mut Program, runtime: &str, arguments: &str) {
    let is_code = |line: &&str| !line.is_empty() && !line.starts_with("//");
    let runtime: Vec<&str> = runtime.lines().map(str::trim).filter(is_code).collect();
    let top_level = program.top_level;
    // A script's last directive may be its completion value.
    let value = program.functions[top_level].directives.last().map_or("void 0", String::as_str);
    let shadows = |symbol: &Symbol| symbol.owner == top_level && &program.atoms[symbol.name] == "globalThis";
    let global = if program.symbols.values().any(shadows) { SHADOWED_GLOBAL_OBJECT } else { GLOBAL_OBJECT };
    let text = format!("{}({global}, {arguments}), {value}", runtime.join(" ").trim_end_matches(';'));
    let mut prober = Prober::new(program, top_level, &text);
    let call = prober.text(prober.lookup);
    let start = prober.editor.expr_stmt(call);
    prober.prepend(vec![start]);
}

impl<'p> Prober<'p> {
    fn new(program: &'p mut Program, id: FuncId, lookup: &str) -> Self {
        let lookup = program.atoms.intern(lookup);
        Self { editor: Editor::new(program, id), lookup, handle: None, saved: None }
    }

    /// An expression given as text. It poses as a global, since the printer writes a global's name unchecked.
    fn text(&mut self, text: Atom) -> ExprId {
        self.editor.expr(Expr::Name(Name::Global(text)))
    }

    /// Whether code at this place can use new variables. The heritage and keys of a class are part of its text.
    fn is_open(&self, place: Place) -> bool {
        let function = self.editor.function();
        !function.is(FunctionFlags::FIXED_SCOPES)
            && function.kind != FunctionKind::FieldInitializer
            && !place.within.intersects(Within::SIGNATURE | Within::CLASS)
    }

    fn temporary(&mut self) -> SymbolId {
        let name = self.editor.intern("probed");
        self.editor.temporary(name)
    }

    fn runtime(&mut self, place: Place) -> ExprId {
        if !self.is_open(place) {
            return self.text(self.lookup);
        }
        let handle = self.handle();
        self.editor.read(handle)
    }

    fn handle(&mut self) -> SymbolId {
        let name = self.editor.intern("probe");
        *self.handle.get_or_insert_with(|| self.editor.temporary(name))
    }

    /// Makes the function use `lent`, an enclosing function's handle, if there is one. Returns the handle that nested
    /// functions can share in turn.
    fn share_handle(&mut self, lent: Option<SymbolId>) -> Option<SymbolId> {
        self.handle = lent;
        self.is_open(Place::default()).then(|| self.handle())
    }

    /// Puts what `build` makes of an expression in its place.
    fn wrap(&mut self, id: ExprId, build: impl FnOnce(&mut Self, ExprId) -> ExprId) {
        let id = if let Expr::Spread(operand) = self.editor[id] { operand } else { id };
        self.editor.at(self.editor.span_of(id));
        let moved = self.editor.detach(id);
        let wrapped = build(self, moved);
        self.editor.replace_with(id, wrapped);
    }

    /// Evaluates `next` between an expression and whatever uses its value.
    fn follow(&mut self, id: ExprId, next: ExprId) {
        let saved = self.saved.unwrap_or_else(|| self.temporary());
        self.saved = Some(saved);
        self.wrap(id, |Self { editor, .. }, value| {
            let steps = vec![editor.store(saved, value), next, editor.read(saved)];
            editor.sequence(steps)
        });
    }

    /// Whether an expression keeps its meaning as an operand of a probe. A function that is named by its key does not.
    fn can_wrap(&self, id: ExprId) -> bool {
        match &self.editor[id] {
            Expr::Hole | Expr::Super => false,
            Expr::Function(function) => self.editor.program().functions[*function].name != FunctionName::FromKey,
            Expr::Class(class) => class.name != FunctionName::FromKey,
            _ => true,
        }
    }

    fn call(&mut self, callee: Callee, args: Vec<ExprId>) -> ExprId {
        self.editor.expr(Expr::Call(Box::new(Call { callee, args, annotations: Annotations::empty() })))
    }

    fn prepend(&mut self, stmts: Vec<StmtId>) {
        let body = self.editor.function().body;
        self.editor[body].splice(0..0, stmts);
    }

    /// Starts the function with the search for the runtime, and then `entry`.
    fn finish(mut self, entry: Vec<ExprId>) {
        self.editor.at(Span::default());
        let own = self.handle.filter(|&handle| self.editor.symbol(handle).owner == self.editor.id());
        let search = own.map(|handle| {
            let found = self.text(self.lookup);
            self.editor.store(handle, found)
        });
        let stmts = search.into_iter().chain(entry).map(|expr| self.editor.expr_stmt(expr)).collect();
        self.prepend(stmts);
    }
}

/// The operands of an expression, in the order of evaluation.
pub fn operands(code: &Function, expr: ExprId) -> Vec<ExprId> {
    let mut found = Vec::new();
    code[expr].parts(&mut |part| {
        if let Part::Expr(&operand) = part {
            found.push(operand);
        }
    });
    found
}
