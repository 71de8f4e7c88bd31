//! Code that is added to a program to watch it run, and the little runtime that such code talks to.
//!
//! Probes find their runtime through a global, and do without it if it is not there. So a function that is sent to a
//! worker as text, or that an import cycle calls before its module has started, still runs.

pub mod assertions;

use burnish_analysis::{Bindings, Place, Traits, Within};
use burnish_ir::*;

/// The global object, in an engine of any age.
const GLOBAL_OBJECT: &str = r#"typeof globalThis === "object" ? globalThis : this"#;

/// Adds probes to one function.
struct Prober<'p> {
    editor: Editor<'p>,
    /// An expression that finds the runtime.
    lookup: Atom,
    /// The variable that holds what it found, once a probe has needed it.
    handle: Option<SymbolId>,
}

/// The functions that can take probes. Under `with` or `eval`, looking for the runtime could itself be seen.
fn watchable(program: &Program, bindings: &Bindings) -> Vec<FuncId> {
    let is_plain = |id: FuncId| {
        !program.functions[id].is(FunctionFlags::VERBATIM)
            && !bindings.census(id).traits.contains(Traits::DYNAMIC_SCOPE)
    };
    bindings.nested(program.top_level).filter(|&id| bindings.ancestors(id).all(is_plain)).collect()
}

/// Makes the program start by calling `runtime`, a function in ES5, with the global object and `arguments`.
fn install(program: &mut Program, runtime: &str, arguments: &str) {
    let is_code = |line: &&str| !line.is_empty() && !line.starts_with("//");
    let runtime: Vec<&str> = runtime.lines().map(str::trim).filter(is_code).collect();
    let top_level = program.top_level;
    // A script's last directive may be its completion value.
    let value = program.functions[top_level].directives.last().map_or("void 0", String::as_str);
    let text = format!("{}({GLOBAL_OBJECT}, {arguments}), {value}", runtime.join(" ").trim_end_matches(';'));
    let mut prober = Prober::new(program, top_level, &text);
    let call = prober.text(prober.lookup);
    let start = prober.editor.expr_stmt(call);
    prober.prepend(vec![start]);
}

impl<'p> Prober<'p> {
    fn new(program: &'p mut Program, id: FuncId, lookup: &str) -> Self {
        let lookup = program.atoms.intern(lookup);
        Self { editor: Editor::new(program, id), lookup, handle: None }
    }

    /// An expression that is written out already. Output prints a global's name as it stands, whatever it is.
    fn text(&mut self, text: Atom) -> ExprId {
        self.editor.expr(Expr::Name(Name::Global(text)))
    }

    /// Whether code at this place can use new variables.
    fn is_open(&self, place: Place) -> bool {
        let function = self.editor.function();
        !function.is(FunctionFlags::FIXED_SCOPES)
            && function.kind != FunctionKind::FieldInitializer
            && !place.within.contains(Within::SIGNATURE)
    }

    fn temporary(&mut self) -> SymbolId {
        let name = self.editor.intern("probed");
        self.editor.temporary(name)
    }

    fn runtime(&mut self, place: Place) -> ExprId {
        if !self.is_open(place) {
            return self.text(self.lookup);
        }
        let name = self.editor.intern("probe");
        let handle = *self.handle.get_or_insert_with(|| self.editor.temporary(name));
        self.editor.read(handle)
    }

    /// Puts what `build` makes of an expression in its place.
    fn wrap(&mut self, id: ExprId, build: impl FnOnce(&mut Self, ExprId) -> ExprId) {
        let id = if let Expr::Spread(operand) = self.editor[id] { operand } else { id };
        self.editor.at(self.editor.span_of(id));
        let moved = self.editor.detach(id);
        let wrapped = build(self, moved);
        self.editor.replace_with(id, wrapped);
    }

    /// Whether an expression may stand somewhere else than it does.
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
        let search = self.handle.map(|handle| {
            let found = self.text(self.lookup);
            self.editor.store(handle, found)
        });
        let stmts = search.into_iter().chain(entry).map(|expr| self.editor.expr_stmt(expr)).collect();
        self.prepend(stmts);
    }
}

/// The operands of a call, a `new` or a member access, in the order of evaluation.
fn operands(code: &Function, expr: ExprId) -> Vec<ExprId> {
    let mut found = Vec::new();
    code[expr].parts(&mut |part| {
        if let Part::Expr(&operand) = part {
            found.push(operand);
        }
    });
    found
}
