//! What one file imports and exports.

use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::paths::{Paths, is_bare};
use super::{FileId, Role};

/// A longer constant is not repeated in each file that imports it.
const LONGEST_CONSTANT: usize = 12;

/// An export of some module, or its namespace.
#[derive(Clone)]
pub struct Reference {
    /// `None` if it is not surely a file of the set.
    pub module: Option<FileId>,
    pub imported: Imported,
}

pub enum Export {
    Local(SymbolId),
    From(Reference),
}

#[derive(Default)]
pub struct Interface {
    /// Whether the file is a module whose imports and exports may be changed.
    pub is_edited: bool,
    pub imports: FxHashMap<SymbolId, Reference>,
    pub exports: FxHashMap<JsString, Export>,
    /// The modules of its `export *`.
    pub stars: Vec<Option<FileId>>,
    /// The files that run before it, cycles apart.
    pub dependencies: Vec<FileId>,
    pub imports_package: bool,
    /// The file imports something that is not a package, a module of Node's own, or surely a file of the set.
    pub imports_unknown: bool,
    /// The files that this one may load in ways that are not analysed, each with the role that it then needs.
    pub exposes: Vec<(FileId, Role)>,
    /// Those of them that it names in a `require`, an `import()` or a URL.
    pub requested: Vec<FileId>,
    /// The file loads another by a computed name, as in `import(path)`.
    pub loads_any: bool,
    /// The file has errors, so nothing is known of it.
    pub is_unknown: bool,
    /// The variables that hold one short literal once the file has run.
    pub constants: FxHashMap<SymbolId, Value>,
    usage: IdVec<SymbolId, Usage>,
}

#[derive(Clone, Copy, Default)]
struct Usage {
    is_read: bool,
    writes: u32,
    /// Code may add a member to the variable's value: `x.p = v`, `Object.defineProperty(x, "p", d)` or `x.prototype`.
    is_extended: bool,
    /// Code that the tree does not show can get at it, and not only by an export.
    is_pinned: bool,
}

impl Interface {
    pub fn unknown() -> Self {
        Self { is_unknown: true, imports_unknown: true, ..Self::default() }
    }

    /// [`name_default_export`] must come first.
    pub fn of(program: &Program, id: FileId, paths: &Paths, is_edited: bool) -> Self {
        let usage = |symbol: &Symbol| {
            // An export is pinned as read, and an import as written, since it is a live binding.
            let usual = if symbol.kind == SymbolKind::Import { Pins::READ | Pins::WRITTEN } else { Pins::READ };
            Usage { is_pinned: !usual.contains(symbol.pins), ..Usage::default() }
        };
        let mut interface = Self {
            is_edited: is_edited && program.goal == Goal::Module,
            exports: program.exports.iter().map(|(name, symbol)| (name.clone(), Export::Local(*symbol))).collect(),
            usage: program.symbols.values().map(usage).collect(),
            ..Self::default()
        };
        program.functions.values().for_each(|code| interface.scan(code, paths));
        for (kind, specifier) in &program.requests {
            match specifier.as_ref().and_then(JsString::to_utf8) {
                Some(specifier) => {
                    interface.requested.extend(paths.resolve(id, &specifier));
                    interface.expose(paths, &specifier, Role::Lazy);
                }
                None => interface.loads_any |= !matches!(kind, RequestKind::Url | RequestKind::Worker),
            }
        }
        let top = &program.functions[program.top_level];
        for &stmt in &top[top.body] {
            match top[stmt] {
                Stmt::Module(ref item) => interface.add_item(item, id, paths),
                Stmt::Declare { kind: DeclareKind::Using | DeclareKind::AwaitUsing, .. } => {}
                Stmt::Declare { ref target, value: Some(value), .. } => {
                    let is_stable =
                        |&symbol: &SymbolId| interface.usage[symbol].writes == 1 && !interface.usage[symbol].is_pinned;
                    let constant =
                        target.symbol().filter(is_stable).and_then(|it| Some((it, short_constant(top, value)?)));
                    interface.constants.extend(constant);
                }
                _ => {}
            }
        }
        interface
    }

    /// Its imports and its re-exports.
    pub fn references(&self) -> impl Iterator<Item = &Reference> {
        let forwarded =
            self.exports.values().filter_map(|it| if let Export::From(from) = it { Some(from) } else { None });
        self.imports.values().chain(forwarded)
    }

    pub fn is_read(&self, symbol: SymbolId) -> bool {
        self.usage[symbol].is_read
    }

    /// Whether all that is done with an import is to read it where the tree shows, and to export it.
    pub fn is_only_read(&self, symbol: SymbolId) -> bool {
        !self.usage[symbol].is_pinned && self.usage[symbol].writes == 0
    }

    pub fn is_extended(&self, symbol: SymbolId) -> bool {
        self.usage[symbol].is_extended
    }

    fn scan(&mut self, code: &Function, paths: &Paths) {
        code.walk_all(&mut |part| match *part {
            Part::Name(&Name::Local(Local { symbol, .. }), access) => {
                self.usage[symbol].is_read |= access.reads();
                self.usage[symbol].writes += u32::from(access.writes());
            }
            Part::Expr(&expr) if let Some(symbol) = extended_by(code, expr) => self.usage[symbol].is_extended = true,
            Part::Expr(&expr) => match &code[expr] {
                Expr::Literal(Value::String(text)) => self.expose_named(paths, text),
                Expr::Template(template) => template.strings.iter().for_each(|text| self.expose_named(paths, text)),
                Expr::Import(import) => self.loads_any |= !is_plain_string(&code[import.specifier]),
                Expr::Call(call) if matches!(call.callee, Callee::Eval) => self.loads_any = true,
                // A request whose name is a pattern is kept as it is written.
                &Expr::Kept(inner) if let Expr::Call(call) = &code[inner] => {
                    let is_plain = |&first: &ExprId| is_plain_string(&code[first]);
                    self.loads_any |=
                        matches!(call.args[..], [only] if !is_plain(&only) && !matches!(code[only], Expr::Call(_)));
                }
                _ => {}
            },
            _ => {}
        });
    }

    /// Exposes the files that a string such as `"./a.js"` may name, since it may be passed to a loader of the program's
    /// own, such as a `require` under another name.
    fn expose_named(&mut self, paths: &Paths, text: &JsString) {
        if text.units().ends_with(&[b'j'.into(), b's'.into()]) {
            let is_script = |text: &String| [".js", ".mjs", ".cjs"].iter().any(|end| text.ends_with(end));
            text.to_utf8().filter(is_script).inspect(|path| self.expose(paths, path, Role::Lazy));
        }
    }

    fn expose(&mut self, paths: &Paths, specifier: &str, role: Role) {
        self.exposes.extend(paths.resembling(specifier).into_iter().map(|file| (file, role)));
    }

    fn add_item(&mut self, item: &ModuleItem, id: FileId, paths: &Paths) {
        match item {
            ModuleItem::Import { from, phase, bindings } => {
                let module = self.request(from, phase.is_none(), id, paths);
                let reference = |imported: &Imported| Reference { module, imported: imported.clone() };
                self.imports.extend(bindings.iter().map(|(imported, symbol)| (*symbol, reference(imported))));
            }
            ModuleItem::ExportFrom { from, names } => {
                let module = self.request(from, true, id, paths);
                let export = |imported: &Imported| Export::From(Reference { module, imported: imported.clone() });
                self.exports.extend(names.iter().map(|(imported, name)| (name.clone(), export(imported))));
            }
            ModuleItem::ExportAll { from } => {
                let module = self.request(from, true, id, paths);
                self.stars.push(module);
            }
            ModuleItem::DefaultValue(_) | ModuleItem::DefaultFunction(_) => {
                unreachable!("the default export has a variable")
            }
        }
    }

    fn request(&mut self, request: &ModuleRequest, is_evaluated: bool, id: FileId, paths: &Paths) -> Option<FileId> {
        let specifier = String::from_utf16_lossy(request.specifier.units());
        let module = paths.resolve(id, &specifier).filter(|_| is_evaluated && request.attributes.is_none());
        self.dependencies.extend(module);
        if module.is_none() && !specifier.starts_with("node:") {
            let exposed = self.exposes.len();
            self.expose(paths, &specifier, Role::Entry);
            let is_package = is_bare(&specifier) && self.exposes.len() == exposed;
            self.imports_package |= is_package;
            self.imports_unknown |= !is_package;
        }
        module
    }
}

fn extended_by(code: &Function, expr: ExprId) -> Option<SymbolId> {
    let holder = match code[expr] {
        Expr::Member(Member { object, key: Key::Name(Atom::PROTOTYPE) })
        | Expr::Assign { target: Target::Member(Member { object, .. }), .. } => object,
        // The callee may be `Object.defineProperty` or `Object.assign` under any name.
        Expr::Call(ref call)
            if let [holder, second, ..] = call.args[..]
                && matches!(code[second], Expr::Literal(_) | Expr::Object(_)) =>
        {
            holder
        }
        _ => return None,
    };
    code[holder].symbol()
}

fn is_plain_string(expr: &Expr) -> bool {
    matches!(expr, Expr::Literal(Value::String(_))) || matches!(expr, Expr::Template(it) if it.substitutions.is_empty())
}

fn short_constant(code: &Function, expr: ExprId) -> Option<Value> {
    let value = match code[expr] {
        Expr::Unary(op, operand) => Value::unary(op, code[operand].literal()?)?,
        ref other => other.literal()?.clone(),
    };
    (shape::literal_length(&value) <= LONGEST_CONSTANT).then_some(value)
}

/// Turns `export default value` into a declaration and an export. The statement keeps its id.
pub fn name_default_export(program: &mut Program) {
    let (owner, top) = (program.top_level, &mut program.functions[program.top_level]);
    for stmt in top[top.body].clone() {
        let Stmt::Module(item) = &top[stmt] else { continue };
        let mut declare = |kind| {
            let symbol = program.symbols.push(Symbol {
                name: Atom::DEFAULT,
                kind,
                owner,
                pins: Pins::READ,
                span: Span::default(),
            });
            program.exports.push(("default".into(), symbol));
            Name::Local(Local { symbol, early: true })
        };
        top[stmt] = match **item {
            ModuleItem::DefaultFunction(function) => Stmt::Function(declare(SymbolKind::Var), function),
            ModuleItem::DefaultValue(value) => {
                let target = Target::Name(declare(SymbolKind::Const));
                Stmt::Declare { kind: DeclareKind::Const, target, value: Some(value) }
            }
            _ => continue,
        };
    }
}
