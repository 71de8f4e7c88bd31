//! What the analysis of all files tells the compile of one.

use std::collections::BTreeSet;
use std::hash::Hasher;
use std::sync::Arc;

use burnish_analysis::HeapReport;
use burnish_ir::*;
use burnish_passes::Members;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use siphasher::sip::SipHasher13;

use super::File;
use crate::{Diagnostic, Options};

/// The outputs of a set work together only if each file was compiled with its verdict. The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Verdict {
    pub(super) members: Option<Members>,
    /// The methods that it must leave alone, if it finds its members itself.
    pub(super) keep_names: Vec<String>,
    pub(super) edits: Edits,
}

/// The changes to make to one file. Functions, statements and symbols are named by their ids, which are the same
/// whenever one text is lowered with the same options.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Edits {
    /// A hash of the text that was analysed.
    source: u64,
    pub(super) starts_in_order: bool,
    /// The imports that become constants.
    pub(super) constants: Vec<(usize, Constant)>,
    pub(super) unused_imports: Vec<usize>,
    pub(super) unused_exports: Vec<Vec<u16>>,
    pub(super) dead: Definitions,
    pub(super) only_called: Vec<usize>,
    pub(super) heap: HeapFindings,
}

/// An expression, with the bits of its [`Kinds`] and of what is [`Proved`].
type Fact = (usize, u16, u16);

/// What the heap analysis of all files has found about this one: the facts of its expressions, and the parts of a
/// [`HeapReport`] that hold for each file apart. Each entry starts with its function.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(super) struct HeapFindings {
    pub facts: Vec<(usize, Vec<Fact>)>,
    pub constants: Vec<(usize, usize, Constant)>,
    pub never_called: Vec<usize>,
    pub unused_methods: Vec<(usize, usize, usize)>,
    pub unread: Vec<(usize, usize, String)>,
    pub getter_names: Vec<String>,
}

/// The definitions that [`burnish_analysis::Unreachable`] lists, by index. Each statement and value is paired with its
/// function.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(super) struct Definitions {
    pub stmts: BTreeSet<(usize, usize)>,
    pub methods: BTreeSet<usize>,
    pub values: BTreeSet<(usize, usize)>,
}

/// A primitive, in a form that JSON holds exactly.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub(super) enum Constant {
    Undefined,
    Null,
    Boolean(bool),
    NumberBits(u64),
    String(Vec<u16>),
}

impl Constant {
    /// `None` for a BigInt, whose syntax the importer's edition may lack.
    pub fn of(value: &Value) -> Option<Self> {
        Some(match value {
            Value::Undefined => Self::Undefined,
            Value::Null => Self::Null,
            Value::Boolean(value) => Self::Boolean(*value),
            Value::Number(number) => Self::NumberBits(if number.is_nan() { f64::NAN } else { *number }.to_bits()),
            Value::String(text) => Self::String(text.units().to_vec()),
            Value::BigInt(_) => return None,
        })
    }

    fn value(&self) -> Value {
        match self {
            Self::Undefined => Value::Undefined,
            Self::Null => Value::Null,
            Self::Boolean(value) => Value::Boolean(*value),
            Self::NumberBits(bits) => Value::Number(f64::from_bits(*bits)),
            Self::String(units) => Value::String(units[..].into()),
        }
    }
}

impl Verdict {
    /// Whether the file compiles as it would alone.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Makes `options` those of a compile with this verdict.
    pub fn pass_to(self, options: &mut Options) {
        options.optimizer.members = self.members;
        options.optimizer.keep_names.extend(self.keep_names);
        options.edits = FileEdits((self.edits != Edits::default()).then(|| Arc::new(self.edits)));
    }

    /// Finishes the verdict: sorts its lists, so that it depends only on the files, and records the hash of the source.
    pub(super) fn seal(&mut self, file: &File<'_>) {
        if !file.is_compiled {
            return *self = Self::default();
        }
        let edits = &mut self.edits;
        // A build that checks assumptions makes no edits. They were still computed, so that `members` is the same as in
        // an optimizing build.
        if file.options.check_assumptions {
            *edits = Edits::default();
        }
        edits.unused_imports.sort_unstable();
        edits.unused_exports.sort_unstable();
        edits.only_called.sort_unstable();
        if *edits != Edits::default() {
            edits.source = hash(file.source);
        }
    }
}

/// The part of a [`Verdict`] that is carried out before any pass.
#[derive(Clone, Debug, Default)]
pub struct FileEdits(Option<Arc<Edits>>);

impl FileEdits {
    /// Returns the findings on which the first passes are to act.
    pub(crate) fn apply(&self, program: &mut Program, source: &str) -> Result<HeapReport, Diagnostic> {
        let Some(edits) = &self.0 else { return Ok(HeapReport::default()) };
        if edits.source != hash(source) {
            return Err(Diagnostic::error("the file has changed since it was analysed with the others"));
        }
        program.starts_in_order = edits.starts_in_order;
        edits.define_constants(program);
        edits.dead.remove_from(program);
        edits.remove_exports(program);
        retain_imports(program, |symbol| edits.unused_imports.binary_search(&symbol.index()).is_err());
        edits.only_called.iter().for_each(|&id| program.functions[FuncId::new(id)].name = FunctionName::Unobserved);
        Ok(edits.heap.apply(program))
    }
}

impl HeapFindings {
    fn apply(&self, program: &mut Program) -> HeapReport {
        for (id, facts) in &self.facts {
            for &(expr, kinds, proved) in facts {
                let (kinds, proved) = (Kinds::from_bits_retain(kinds), Proved::from_bits_retain(proved));
                let facts = HeapFacts { kinds, proved, ..HeapFacts::default() };
                program.functions[FuncId::new(*id)].set_heap_facts(ExprId::new(expr), facts);
            }
        }
        let (function, expr) = (FuncId::new, ExprId::new);
        let mut report = HeapReport {
            changed_functions: self.facts.iter().map(|&(id, _)| function(id)).collect(),
            constants: self.constants.iter().map(|(id, at, it)| (function(*id), expr(*at), it.value())).collect(),
            never_called: self.never_called.iter().copied().map(function).collect(),
            getter_names: self.getter_names.iter().map(|name| program.atoms.intern(name)).collect(),
            ..HeapReport::default()
        };
        for (id, at, name) in &self.unread {
            report.unread.push((function(*id), expr(*at), program.atoms.intern(name)));
        }
        for &(id, class, method) in &self.unused_methods {
            report.summary.unused_methods.push((function(id), expr(class), function(method)));
        }
        report
    }
}

impl Edits {
    pub(super) fn define_constants(&self, program: &mut Program) {
        retain_imports(program, |symbol| self.constants.binary_search_by_key(&symbol.index(), |it| it.0).is_err());
        let top = &mut program.functions[program.top_level];
        let declare = |(symbol, constant): &(usize, Constant)| {
            let symbol = SymbolId::new(*symbol);
            (program.symbols[symbol].kind, program.symbols[symbol].pins) = (SymbolKind::Const, Pins::empty());
            let (target, at) = (Target::Name(Name::Local(Local { symbol, early: true })), program.symbols[symbol].span);
            let value = Some(top.add_expr(Expr::Literal(constant.value()), at));
            top.add_stmt(Stmt::Declare { kind: DeclareKind::Const, target, value }, at)
        };
        let declarations: Vec<StmtId> = self.constants.iter().map(declare).collect();
        let is_import =
            |&&stmt: &&StmtId| matches!(&top[stmt], Stmt::Module(item) if matches!(**item, ModuleItem::Import { .. }));
        let (body, start) = (top.body, top[top.body].iter().take_while(is_import).count());
        top[body].splice(start..start, declarations);
    }

    fn remove_exports(&self, program: &mut Program) {
        let is_used =
            |name: &JsString| self.unused_exports.binary_search_by(|unused| unused[..].cmp(name.units())).is_err();
        let removed: Vec<_> = program.exports.extract_if(.., |(name, _)| !is_used(name)).collect();
        let exported: FxHashSet<SymbolId> = program.exports.iter().map(|&(_, symbol)| symbol).collect();
        for (_, symbol) in removed {
            if !program.symbols[symbol].pins.contains(Pins::NAME) && !exported.contains(&symbol) {
                program.symbols[symbol].pins -= Pins::READ;
            }
        }
        let (top, has_default) = (&mut program.functions[program.top_level], is_used(&"default".into()));
        for stmt in top[top.body].clone() {
            let Stmt::Module(item) = &mut top[stmt] else { continue };
            match **item {
                ModuleItem::ExportFrom { ref mut names, .. } => names.retain(|(_, name)| is_used(name)),
                ModuleItem::DefaultValue(value) if !has_default => top[stmt] = Stmt::Expr(value),
                ModuleItem::DefaultFunction(function) if !has_default => {
                    top[stmt] = Stmt::Expr(top.add_expr(Expr::Function(function), top.stmt_span(stmt)));
                }
                _ => {}
            }
        }
    }
}

/// Drops the import bindings for which `stays` is false. The statements all remain, since they run the modules.
pub(super) fn retain_imports(program: &mut Program, stays: impl Fn(SymbolId) -> bool) {
    let top = &mut program.functions[program.top_level];
    for stmt in top[top.body].clone() {
        if let Stmt::Module(item) = &mut top[stmt]
            && let ModuleItem::Import { bindings, .. } = &mut **item
        {
            bindings.retain(|&(_, symbol)| stays(symbol));
        }
    }
}

impl Definitions {
    pub fn remove_from(&self, program: &mut Program) {
        let has_members = !self.methods.is_empty() || !self.values.is_empty();
        let is_dead = |method: FuncId| self.methods.contains(&method.index());
        for (id, code) in program.functions.iter_mut() {
            for block in (0..code.block_count()).map(BlockId::new) {
                code[block].retain(|stmt| !self.stmts.contains(&(id.index(), stmt.index())));
            }
            for expr in (0..code.expr_count()).map(ExprId::new).filter(|_| has_members) {
                match &mut code[expr] {
                    Expr::Class(class) => class.members.retain(|member| !member.code().is_some_and(is_dead)),
                    Expr::Object(entries) => entries.retain(|entry| match *entry {
                        Property::Method(_, method) => !is_dead(method),
                        Property::Value(_, value) => !self.values.contains(&(id.index(), value.index())),
                        _ => true,
                    }),
                    _ => {}
                }
            }
        }
    }
}

fn hash(source: &str) -> u64 {
    let mut hasher = SipHasher13::new();
    hasher.write(source.as_bytes());
    hasher.finish()
}
