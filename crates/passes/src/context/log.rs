//! Counts rewrites, stops them when the fuel runs out, and collects remarks.

use burnish_ir::*;
use rustc_hash::FxHashSet;

use crate::{PassStats, Properties, Remark, Report, Settings};

#[derive(Clone)]
pub struct Log {
    report: Report,
    /// The index in the report of the pass that is running.
    running: Option<usize>,
    /// Those of the step that is running.
    properties: Properties,
    /// How many rewrites may be made, and how many have been.
    fuel: u64,
    rewrites: u64,
    wants_remarks: bool,
}

impl Log {
    pub fn new(settings: &Settings, passes: Vec<PassStats>) -> Self {
        let report = Report { passes, ..Report::default() };
        let fuel = settings.fuel.unwrap_or(u64::MAX);
        Self {
            report,
            running: None,
            properties: Properties::empty(),
            fuel,
            rewrites: 0,
            wants_remarks: settings.remarks,
        }
    }

    pub fn start(&mut self, pass: usize, properties: Properties) {
        (self.running, self.properties) = (Some(pass), properties);
    }

    /// Ends the running pass, and returns its figures.
    pub fn stop(&mut self) -> &mut PassStats {
        &mut self.report.passes[self.running.take().expect("a pass is running")]
    }

    pub fn running(&self) -> Option<&'static str> {
        self.running.map(|pass| self.report.passes[pass].id)
    }

    pub fn rewrite(&mut self, span: Span, message: impl FnOnce() -> String) -> bool {
        if self.rewrites == self.fuel {
            return false;
        }
        self.rewrites += 1;
        self.report.passes[self.running.expect("only passes rewrite")].rewrites += 1;
        self.remark(true, span, message);
        true
    }

    pub fn rewrites(&self) -> u64 {
        self.rewrites
    }

    pub fn passes(&self) -> &[PassStats] {
        &self.report.passes
    }

    pub fn wants_remarks(&self) -> bool {
        self.wants_remarks
    }

    /// Drops the remarks about missed rewrites that the running pass has made so far.
    pub fn forget_misses(&mut self) {
        let pass = self.running();
        self.report.remarks.retain(|remark| remark.applied || Some(remark.pass) != pass);
    }

    pub fn missed(&mut self, span: Span, message: impl FnOnce() -> String) {
        self.remark(false, span, message);
    }

    pub fn warn(&mut self, span: Span, message: String) {
        self.report.warnings.push((span, message));
    }

    fn remark(&mut self, applied: bool, span: Span, message: impl FnOnce() -> String) {
        if let (true, Some(pass)) = (self.wants_remarks, self.running()) {
            self.report.remarks.push(Remark { pass, properties: self.properties, applied, span, message: message() });
        }
    }

    /// Keeps only the last reason that a pass gave for leaving a place alone, and none if it did rewrite that place.
    pub fn finish(mut self) -> Report {
        let applied = self.report.remarks.iter().filter(|remark| remark.applied);
        let mut settled: FxHashSet<_> = applied.map(|remark| (remark.pass, remark.span)).collect();
        self.report.remarks.reverse();
        self.report.remarks.retain(|remark| remark.applied || settled.insert((remark.pass, remark.span)));
        self.report.remarks.reverse();
        self.report
    }
}

/// What a remark is about.
#[derive(Clone, Copy)]
pub enum Subject {
    Expr(ExprId),
    Stmt(StmtId),
    Symbol(SymbolId),
    Function(FuncId),
}

macro_rules! subjects {
    ($($id:ty => $variant:ident,)*) => {$(
        impl From<$id> for Subject {
            fn from(id: $id) -> Self {
                Self::$variant(id)
            }
        }
    )*};
}

subjects! {
    ExprId => Expr,
    StmtId => Stmt,
    SymbolId => Symbol,
    FuncId => Function,
}

/// How many levels of an expression a remark shows.
const SKETCH_DEPTH: u8 = 4;

impl Subject {
    pub fn span(self, program: &Program, within: FuncId) -> Span {
        match self {
            Self::Expr(expr) => program.functions[within].expr_span(expr),
            Self::Stmt(stmt) => program.functions[within].stmt_span(stmt),
            Self::Symbol(symbol) => program.symbols[symbol].span,
            Self::Function(function) => program.functions[function].span,
        }
    }

    /// The message, with this subject in place of `{}`.
    pub fn describe_in(self, message: &str, program: &Program, within: FuncId) -> String {
        let description = match self {
            Self::Expr(expr) => {
                format!("`{}`", Sketch { program, function: &program.functions[within] }.expr(expr, SKETCH_DEPTH))
            }
            Self::Stmt(_) => "a statement".into(),
            Self::Symbol(symbol) => format!("`{}`", &program.atoms[program.symbols[symbol].name]),
            Self::Function(function) => match program.functions[function].name {
                FunctionName::Known(name) if name != Atom::EMPTY => format!("`{}`", &program.atoms[name]),
                _ => "a function".into(),
            },
        };
        message.replacen("{}", &description, 1)
    }
}

/// Writes enough of an expression for a reader to find it.
struct Sketch<'a> {
    program: &'a Program,
    function: &'a Function,
}

impl Sketch<'_> {
    fn expr(&self, id: ExprId, depth: u8) -> String {
        let Some(depth) = depth.checked_sub(1) else { return "…".into() };
        let operand = |id: ExprId| match self.function[id] {
            Expr::Binary(..) | Expr::Logical(..) => format!("({})", self.expr(id, depth)),
            _ => self.expr(id, depth),
        };
        match &self.function[id] {
            Expr::Literal(Value::String(_)) | Expr::Template(_) => "\"…\"".into(),
            Expr::Literal(value) => value.to_js_string().to_utf8().unwrap_or_default(),
            &Expr::Name(name) => self.name(name),
            Expr::This { .. } => "this".into(),
            Expr::Member(member) => self.member(member, depth),
            Expr::Call(call) => match &call.callee {
                Callee::Value(callee) => format!("{}(…)", operand(*callee)),
                Callee::Method(member) => format!("{}(…)", self.member(member, depth)),
                _ => "…(…)".into(),
            },
            Expr::New(new) => format!("new {}(…)", operand(new.callee)),
            &Expr::Unary(op @ (UnaryOp::Typeof | UnaryOp::Void), inner) => format!("{} {}", op.text(), operand(inner)),
            &Expr::Unary(op, inner) => format!("{}{}", op.text(), operand(inner)),
            &Expr::Binary(op, left, right) => format!("{} {} {}", operand(left), op.text(), operand(right)),
            &Expr::Logical(op, left, right) => format!("{} {} {}", operand(left), op.text(), operand(right)),
            &Expr::Conditional { test, .. } => format!("{} ? … : …", operand(test)),
            &Expr::Assign { target: Target::Name(name), .. } => format!("{} = …", self.name(name)),
            Expr::Array(_) => "[…]".into(),
            Expr::Object(_) => "{…}".into(),
            Expr::RegExp(_) => "/…/".into(),
            Expr::Function(_) => "(function)".into(),
            Expr::Class(class) => match class.name {
                FunctionName::Known(name) => format!("class {}", &self.program.atoms[name]),
                _ => "class".into(),
            },
            _ => "…".into(),
        }
    }

    fn name(&self, name: Name) -> String {
        let atom = match name {
            Name::Local(local) => self.program.symbols[local.symbol].name,
            Name::Global(atom) | Name::Dynamic(atom) => atom,
        };
        self.program.atoms[atom].into()
    }

    fn member(&self, member: &Member, depth: u8) -> String {
        let object = self.expr(member.object, depth);
        match member.key {
            Key::Name(name) => format!("{object}.{}", self.program.atoms[name].escape_debug()),
            Key::Private(name) => format!("{object}.#{}", &self.program.atoms[name]),
            Key::Computed(key) => format!("{object}[{}]", self.expr(key, depth)),
        }
    }
}
