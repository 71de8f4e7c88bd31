//! The functions and calls of the source as a stack trace shows them. They are listed before any pass changes the tree.

use burnish_ir::*;
use rustc_hash::FxHashMap;

pub struct Outline {
    pub(crate) functions: Vec<SourceFunction>,
    /// The offset that an engine reports for a call or a getter, where that is not its start.
    positions: FxHashMap<Span, u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct SourceFunction {
    pub span: Span,
    pub name: Option<Atom>,
    /// The identifier that gives it its name, which an earlier tool may have renamed. It is empty if there is none.
    pub identifier: Span,
}

impl Outline {
    pub fn of(program: &Program, source: &str) -> Self {
        let describe = |function: &Function| SourceFunction {
            span: function.span,
            name: known(function.name),
            identifier: function.own_name.map(|own| program.symbols[own].span).unwrap_or_default(),
        };
        let functions = program.functions.values().map(describe).collect();
        let mut finder = Finder { program, source, functions, positions: FxHashMap::default() };
        for code in program.functions.values() {
            (0..code.expr_count()).for_each(|index| finder.expr(code, ExprId::new(index)));
            (0..code.stmt_count()).for_each(|index| finder.stmt(code, StmtId::new(index)));
        }
        let written = finder.functions.iter().filter(|&(id, it)| id != program.top_level && !it.span.is_empty());
        Self { functions: written.map(|(_, function)| *function).collect(), positions: finder.positions }
    }

    /// The offset at which a stack trace places `call`: that of `b` in `a.b()`, and of the last `(` in `a()()`.
    pub fn position_of(&self, call: Span) -> u32 {
        self.positions.get(&call).copied().unwrap_or(call.start)
    }
}

fn known(name: FunctionName) -> Option<Atom> {
    if let FunctionName::Known(name) = name { (name != Atom::EMPTY).then_some(name) } else { None }
}

struct Finder<'a> {
    program: &'a Program,
    source: &'a str,
    functions: IdVec<FuncId, SourceFunction>,
    positions: FxHashMap<Span, u32>,
}

impl Finder<'_> {
    fn expr(&mut self, code: &Function, id: ExprId) {
        if let Some(member) = code[id].member() {
            self.place_after(code.expr_span(member.object), code.expr_span(id));
        }
        match &code[id] {
            Expr::Call(call) => {
                if let Callee::Value(callee) = call.callee
                    && !matches!(code[callee], Expr::Name(_))
                {
                    self.place_after(code.expr_span(callee), code.expr_span(id));
                }
            }
            &Expr::Assign { target: Target::Name(_), value, .. } => {
                self.bind(function_in(code, value), code.expr_span(id));
            }
            &Expr::Assign { target: Target::Member(member), value, .. } => {
                self.name_by_key(function_in(code, value), Some(member.key));
            }
            Expr::Object(properties) => {
                for property in properties {
                    if let Property::Method(key, method) = *property {
                        self.name_by_key(Some(method), Some(key));
                    }
                }
            }
            Expr::Class(class) => {
                for member in &class.members {
                    let Some(method) = member.code() else { continue };
                    match self.program.functions[method].kind {
                        FunctionKind::Constructor | FunctionKind::DerivedConstructor => {
                            self.functions[method].name = known(class.name);
                            self.bind(Some(method), self.declaration_of(class.own_name));
                        }
                        _ => self.name_by_key(Some(method), member.key()),
                    }
                }
            }
            _ => {}
        }
    }

    fn stmt(&mut self, code: &Function, id: StmtId) {
        match code[id] {
            Stmt::Function(name, function) => self.bind(Some(function), self.declaration_of(name.symbol())),
            Stmt::Declare { ref target, value: Some(value), .. } => {
                self.bind(function_in(code, value), self.declaration_of(target.symbol()));
            }
            _ => {}
        }
    }

    fn declaration_of(&self, symbol: Option<SymbolId>) -> Span {
        symbol.map(|symbol| self.program.symbols[symbol].span).unwrap_or_default()
    }

    fn bind(&mut self, function: Option<FuncId>, identifier: Span) {
        if let Some(function) = function.filter(|&function| self.functions[function].identifier.is_empty()) {
            self.functions[function].identifier = identifier;
        }
    }

    fn name_by_key(&mut self, function: Option<FuncId>, key: Option<Key>) {
        if let (Some(function), Some(Key::Name(name) | Key::Private(name))) = (function, key) {
            self.functions[function].name.get_or_insert(name);
        }
    }

    /// Places `whole` at the first name or bracket that follows its operand.
    fn place_after(&mut self, operand: Span, whole: Span) {
        let rest = self.source.get(operand.end as usize..whole.end as usize).filter(|_| whole.contains(operand));
        if let Some(gap) = rest.and_then(|rest| rest.find(|c: char| !c.is_whitespace() && !").?!".contains(c))) {
            self.positions.insert(whole, operand.end + gap as u32);
        }
    }
}

fn function_in(code: &Function, value: ExprId) -> Option<FuncId> {
    if let Expr::Function(function) = code[value] { Some(function) } else { None }
}
