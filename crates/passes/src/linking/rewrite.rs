//! Carries out the plan of [`super::uses`]: rewrites the loads and the uses of exports, and writes the bundle's
//! function.
//!
//! | Before | After, if the exports dissolve | If they are kept |
//! |---|---|---|
//! | `m = require(k)` | `m = (loaded \|\| load(factory, k), true)` | `m = exports \|\| load(factory, k)` |
//! | `require(k).x` | `(loaded \|\| need(factory, k), x)` | `(exports \|\| load(factory, k)).x` |
//! | `m.x` | `(m \|\| (void 0).x, x)` | `m.x` |
//!
//! Where a dissolved object was, there is now some truthy value, so that `undefined` still throws when it is read from.

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::exports::{Definition, Exports, Mirror, Source};
use super::uses::{Check, Edit, ExportsLifetime, Plan, Verdict};
use super::{ModuleId, Registry};

/// Returns the variables that say whether a module with dissolved exports is loaded.
pub fn apply(program: &mut Program, registry: &Registry, plan: Plan) -> FxHashSet<SymbolId> {
    let Plan { exports, modules: verdicts, edits } = plan;
    let mut editor = Editor::new(program, registry.bundle);
    let mut variable = |name: String| new_variable(&mut editor, registry.bundle, name);
    let [define, require, load, need] = ["define", "require", "load", "need"].map(|name| variable(format!("${name}")));
    let states = verdicts.iter().map(|(id, verdict)| State {
        factory: variable(format!("${}", id.index())),
        loaded: variable(format!("{}${}", if verdict.kept.is_some() { "exports" } else { "loaded" }, id.index())),
        function: exports[id].function.map(|_| variable(format!("function${}", id.index()))),
    });
    let states = states.collect();
    let mut linker = Linker {
        editor,
        registry,
        exports: &exports,
        verdicts: &verdicts,
        states,
        load,
        need,
        variables: FxHashMap::default(),
        presence: FxHashMap::default(),
        stars: FxHashMap::default(),
    };
    for (id, edits) in edits {
        linker.editor.switch_to(id);
        edits.into_iter().for_each(|(expr, edit)| linker.edit(expr, edit));
        linker.expose_callees();
    }
    registry.modules.ids().for_each(|module| linker.finish_factory(module));
    linker.write_bundle(define, require);
    verdicts.iter().filter(|(_, verdict)| verdict.kept.is_none()).map(|(id, _)| linker.states[id].loaded).collect()
}

/// A variable with a name that nothing else has, since a function that keeps its text may come to pin it.
fn new_variable(editor: &mut Editor<'_>, bundle: FuncId, mut name: String) -> SymbolId {
    while editor.program().atoms.find(&name).is_some() {
        name.push('$');
    }
    let name = editor.intern(&name);
    editor.variable_of(bundle, name)
}

pub fn call(editor: &mut Editor<'_>, callee: ExprId, args: Vec<ExprId>) -> ExprId {
    editor.expr(Expr::Call(Box::new(Call { callee: Callee::Value(callee), args, annotations: Annotations::empty() })))
}

/// The variables of the bundle that stand for one module.
#[derive(Clone, Copy)]
struct State {
    factory: SymbolId,
    /// Set as the factory ends: to `true` if the exports dissolve, and else to them or to the `module` object.
    loaded: SymbolId,
    /// Holds dissolved exports that are a function.
    function: Option<SymbolId>,
}

/// The presence variable of an export in the star's source, if it needs one there, and the star's own variable for it.
type Presence = (Option<SymbolId>, SymbolId);

struct Linker<'a> {
    editor: Editor<'a>,
    registry: &'a Registry,
    exports: &'a IdVec<ModuleId, Exports>,
    verdicts: &'a IdVec<ModuleId, Verdict>,
    states: IdVec<ModuleId, State>,
    load: SymbolId,
    need: SymbolId,
    /// The variable that holds the value of each export, or its getter.
    variables: FxHashMap<(ModuleId, Atom), SymbolId>,
    /// For each star, the variables that say that it has run and found a key.
    presence: FxHashMap<(ModuleId, usize), Vec<Presence>>,
    /// What is left of the loop of each star.
    stars: FxHashMap<(ModuleId, usize), ExprId>,
}

impl Linker<'_> {
    /// A read of a variable of the bundle, which may not have been stored to.
    fn get(&mut self, symbol: SymbolId) -> ExprId {
        self.editor.expr(Expr::Name(Name::Local(Local { symbol, early: true })))
    }

    fn variable(&mut self, module: ModuleId, name: Atom) -> SymbolId {
        *self.variables.entry((module, name)).or_insert_with(|| {
            let text: String = self.editor.program().atoms[name].chars().filter(char::is_ascii_alphabetic).collect();
            new_variable(&mut self.editor, self.registry.bundle, format!("{text}${}", module.index()))
        })
    }

    fn edit(&mut self, expr: ExprId, edit: Edit) {
        self.editor.at(self.editor.span_of(expr));
        let replacement = match edit {
            Edit::Key(key) => self.editor.literal(key),
            Edit::Load { module, .. } if self.verdicts[module].kept.is_some() => self.load_kept(module),
            Edit::Load { module, check, is_certain } => self.load_dissolved(module, check, is_certain),
            Edit::Own(module) => self.token(module),
            Edit::Define(module, definition) => self.define(module, definition),
            Edit::Read { module, name, check } => {
                let object = self.editor[expr].member().expect("a read has a member").object;
                let parts = vec![self.checked(object, name, check), self.read(module, name)];
                let value = self.editor.sequence(parts);
                if let Expr::Call(call) = &mut self.editor[expr] {
                    call.callee = Callee::Value(value);
                    return;
                }
                value
            }
            Edit::PassThrough(_) => {
                let Expr::Call(call) = &self.editor[expr] else { unreachable!("only a call passes a value through") };
                let Callee::Value(callee) = call.callee else { unreachable!("the helper's module dissolves too") };
                self.editor.sequence(vec![callee, call.args[0]])
            }
            Edit::Star { module, index, check } => {
                self.stars.insert((module, index), expr);
                let subject = self.editor.detach(self.exports[module].stars[index].subject);
                self.checked(subject, Atom::DEFAULT, check)
            }
        };
        self.editor.replace_with(expr, replacement);
    }

    /// The value that stands for a dissolved exports object: its function if it is one, and otherwise `true`.
    fn token(&mut self, module: ModuleId) -> ExprId {
        match self.states[module].function {
            Some(function) => self.get(function),
            None => self.editor.literal(true),
        }
    }

    fn checked(&mut self, object: ExprId, name: Atom, check: Check) -> ExprId {
        if check == Check::Nothing {
            return object;
        }
        let undefined = self.editor.expr(Expr::UNDEFINED);
        let failure = self.editor.expr(Expr::Member(Member { object: undefined, key: Key::Name(name) }));
        self.editor.expr(Expr::Logical(LogicalOp::Or, object, failure))
    }

    fn ask_loader(&mut self, loader: SymbolId, module: ModuleId) -> ExprId {
        let args =
            vec![self.get(self.states[module].factory), self.editor.literal(self.registry.modules[module].key.clone())];
        let callee = Callee::Value(self.editor.read(loader));
        self.editor.expr(Expr::Call(Box::new(Call { callee, args, annotations: Annotations::NO_INLINE })))
    }

    fn load_kept(&mut self, module: ModuleId) -> ExprId {
        let (loaded, load) = (self.states[module].loaded, self.ask_loader(self.load, module));
        let test = self.get(loaded);
        match self.verdicts[module].lifetime {
            ExportsLifetime::Settles => self.editor.expr(Expr::Logical(LogicalOp::Or, test, load)),
            ExportsLifetime::Changes => {
                let object = self.get(loaded);
                let then = self.exports_of(object);
                self.editor.expr(Expr::Conditional { test, then, otherwise: load })
            }
            ExportsLifetime::Untracked => load,
        }
    }

    fn exports_of(&mut self, object: ExprId) -> ExprId {
        let key = Key::Name(self.editor.intern("exports"));
        self.editor.expr(Expr::Member(Member { object, key }))
    }

    fn load_dissolved(&mut self, module: ModuleId, check: Check, is_certain: bool) -> ExprId {
        let token = self.token(module);
        if check == Check::Nothing {
            return token;
        }
        let load = self.ask_loader(if check == Check::Defined { self.need } else { self.load }, module);
        let loaded = self.get(self.states[module].loaded);
        let test = self.editor.expr(Expr::Logical(LogicalOp::Or, loaded, load));
        self.editor.expr(if is_certain {
            Expr::Sequence(vec![test, token])
        } else {
            Expr::Logical(LogicalOp::And, test, token)
        })
    }

    fn define(&mut self, module: ModuleId, definition: Definition) -> ExprId {
        let (variable, value) = match definition {
            Definition::Declaration(value) => return value,
            Definition::Store(name, value) => (self.variable(module, name), value),
            Definition::Replacement(value) => (self.states[module].function.expect("it has a function"), value),
            Definition::Getter(name, _) if let Some(&mirror) = self.exports[module].mirrors.get(&name) => {
                match mirror {
                    Mirror::Function(function) => (self.variable(module, name), self.editor.read(function)),
                    Mirror::Store(_) => return self.editor.expr(Expr::UNDEFINED),
                }
            }
            Definition::Getter(name, getter) => {
                let function = &mut self.editor.annotate().functions[getter];
                if function.own_name.is_none() {
                    function.name = FunctionName::Unobserved;
                }
                if function.kind == FunctionKind::Method {
                    function.kind = FunctionKind::Plain;
                }
                (self.variable(module, name), self.editor.expr(Expr::Function(getter)))
            }
        };
        self.editor.store(variable, value)
    }

    fn read(&mut self, module: ModuleId, name: Atom) -> ExprId {
        let Some(export) = self.exports[module].members.get(&name) else { return self.editor.expr(Expr::UNDEFINED) };
        let (is_present, value) = match export.source {
            Source::Getter(_) if !self.exports[module].mirrors.contains_key(&name) => {
                let variable = self.variable(module, name);
                let getter = self.get(variable);
                ((!export.is_in_opening).then_some(variable), call(&mut self.editor, getter, Vec::new()))
            }
            Source::Stores { .. } | Source::Getter(_) => {
                let variable = self.variable(module, name);
                return self.get(variable);
            }
            Source::Star(index) => {
                let star = &self.exports[module].stars[index];
                let check = if star.reloads { Check::Defined } else { Check::Nothing };
                let parts = vec![self.load_dissolved(star.source, check, true), self.read(star.source, name)];
                (self.presence(module, name), self.editor.sequence(parts))
            }
        };
        let Some(is_present) = is_present else { return value };
        let (test, otherwise) = (self.get(is_present), self.editor.expr(Expr::UNDEFINED));
        self.editor.expr(Expr::Conditional { test, then: value, otherwise })
    }

    /// The variable that says whether a star has defined this export. In a cycle, its source may not have had the key
    /// yet.
    fn presence(&mut self, module: ModuleId, name: Atom) -> Option<SymbolId> {
        let Source::Star(index) = self.exports[module].members[&name].source else { return None };
        let in_source = self.presence(self.exports[module].stars[index].source, name);
        let variables = self.presence.entry((module, index)).or_default();
        if let Some(&(_, variable)) = variables.iter().find(|it| it.0 == in_source) {
            return Some(variable);
        }
        let variable = new_variable(&mut self.editor, self.registry.bundle, format!("star${}", module.index()));
        variables.push((in_source, variable));
        Some(variable)
    }

    /// `(check, f)(x)` becomes `(check, f(x))`, so that the call names its callee.
    fn expose_callees(&mut self) {
        let mut calls = Vec::new();
        self.editor.function().walk_all(&mut |part| {
            if let Part::Expr(expr) = part {
                match &self.editor[**expr] {
                    Expr::Call(call) if let Callee::Value(callee) = call.callee => calls.push((**expr, callee)),
                    Expr::New(new) => calls.push((**expr, new.callee)),
                    _ => {}
                }
            }
        });
        for (expr, callee) in calls.into_iter().rev() {
            let mut before = Vec::new();
            while let Expr::Sequence(items) = self.editor[callee].clone() {
                before.extend(&items[..items.len() - 1]);
                self.editor.replace_with(callee, items[items.len() - 1]);
            }
            if !before.is_empty() {
                self.editor.at(self.editor.span_of(expr));
                before.push(self.editor.detach(expr));
                self.editor.replace_with_sequence(expr, before);
            }
        }
    }

    fn finish_factory(&mut self, id: ModuleId) {
        let (module, verdict) = (&self.registry.modules[id], &self.verdicts[id]);
        self.editor.switch_to(module.factory);
        self.editor.at(Span::default());
        for index in 0..self.exports[id].stars.len() {
            let Some(&star) = self.stars.get(&(id, index)) else { continue };
            let mut steps = vec![self.editor.detach(star)];
            for (in_source, variable) in self.presence.remove(&(id, index)).unwrap_or_default() {
                let value = if let Some(symbol) = in_source { self.get(symbol) } else { self.editor.literal(true) };
                steps.push(self.editor.store(variable, value));
            }
            self.editor.replace_with_sequence(star, steps);
        }
        for (&name, &mirror) in self.exports[id].mirrors.iter().filter(|_| verdict.kept.is_none()) {
            if let Mirror::Store(store) = mirror {
                let (variable, original) = (self.variable(id, name), self.editor.detach(store));
                let copy = self.editor.store(variable, original);
                self.editor.replace_with(store, copy);
            }
        }
        let value = match (verdict.kept, verdict.lifetime) {
            (None, _) => self.editor.literal(true),
            (_, ExportsLifetime::Settles) => {
                let object = self.editor.read(module.parameters.module);
                self.exports_of(object)
            }
            (_, ExportsLifetime::Changes | ExportsLifetime::Untracked) => self.editor.read(module.parameters.module),
        };
        let (last, body) = (self.editor.store_stmt(self.states[id].loaded, value), self.editor.function().body);
        let mut stmts = Vec::new();
        for stmt in self.editor.take_block(body) {
            self.split(stmt, &mut stmts);
        }
        stmts.push(last);
        self.editor[body] = stmts;
    }

    /// `local = exported = value` becomes `exported = local = value`, so that the module's own code does not depend on
    /// the export.
    fn store_locally_first(&mut self, outer: ExprId) {
        let code = self.editor.function();
        let Some((local, inner)) = shape::store_in(code, outer) else { return };
        let Some((exported, value)) = shape::store_in(code, inner) else { return };
        let Symbol { owner, kind, .. } = *self.editor.symbol(local.symbol);
        if owner == self.editor.id() && kind == SymbolKind::Var && self.editor.symbol(exported.symbol).owner != owner {
            let store = |variable, value| Expr::Assign {
                op: AssignOp::Plain,
                target: Target::Name(Name::Local(variable)),
                value,
            };
            (self.editor[outer], self.editor[inner]) = (store(exported, inner), store(local, value));
        }
    }

    /// Makes a statement of each step, so that it can be removed or hoisted alone.
    fn split(&mut self, stmt: StmtId, stmts: &mut Vec<StmtId>) {
        let Stmt::Expr(expr) = self.editor[stmt] else { return stmts.push(stmt) };
        self.store_locally_first(expr);
        let steps = match self.editor[expr].clone() {
            Expr::Sequence(items) => items,
            Expr::Assign { op: AssignOp::Plain, target: Target::Name(Name::Local(_)), value }
                if let Expr::Sequence(mut items) = self.editor[value].clone() =>
            {
                self.editor.replace_with(value, items.pop().expect("a sequence has items"));
                items.push(expr);
                items
            }
            // `a = b = value` becomes `b = value; a = b`, since the other passes follow a value through one variable at
            // a time.
            Expr::Assign { op: AssignOp::Plain, target: Target::Name(Name::Local(_)), value }
                if let Some((inner, _)) = shape::store_in(self.editor.function(), value)
                    && self.editor.symbol(inner.symbol).kind == SymbolKind::Var =>
            {
                let (first, read) = (self.editor.detach(value), self.editor.read(inner.symbol));
                self.editor.replace_with(value, read);
                vec![first, expr]
            }
            Expr::Literal(_) => return,
            _ => return stmts.push(stmt),
        };
        for step in steps {
            let stmt = self.editor.expr_stmt(step);
            self.split(stmt, stmts);
        }
    }

    /// A module is registered when it is first loaded, unless something else may ask the loader for it.
    fn write_bundle(&mut self, define: SymbolId, require: SymbolId) {
        let registry = self.registry;
        let loaders =
            [(self.load, self.loader(define, require, false)), (self.need, self.loader(define, require, true))];
        self.editor.switch_to(registry.bundle);
        let mut stmts = registry.preamble.clone();
        let globals = [(define, registry.define), (require, registry.require)]
            .map(|(it, name)| (it, Expr::Name(Name::Global(name))));
        let factories = registry.modules.iter().map(|(id, module)| (self.states[id].factory, module.factory));
        let functions: Vec<_> = loaders.into_iter().chain(factories).collect();
        functions.iter().for_each(|&(_, id)| self.editor.annotate().functions[id].name = FunctionName::Unobserved);
        for (variable, value) in
            globals.into_iter().chain(functions.into_iter().map(|(it, id)| (it, Expr::Function(id))))
        {
            let value = self.editor.expr(value);
            stmts.push(self.editor.store_stmt(variable, value));
        }
        for (id, module) in registry.modules.iter() {
            let Verdict { is_public, needs_list, .. } = self.verdicts[id];
            if is_public || needs_list {
                let mut args = vec![self.editor.read(self.states[id].factory), self.editor.literal(module.key.clone())];
                args.extend(module.list.filter(|_| needs_list));
                let callee = self.editor.read(define);
                let call = call(&mut self.editor, callee, args);
                stmts.push(self.editor.expr_stmt(call));
            }
        }
        let body = self.editor.function().body;
        self.editor[body] = stmts;
    }

    /// `function (factory, key) { define(factory, key); return require(key); }`. With `must_give`, it reads a property
    /// of the result, so that `undefined` throws.
    fn loader(&mut self, define: SymbolId, require: SymbolId, must_give: bool) -> FuncId {
        let id = self.editor.annotate().functions.push(Function::new(FunctionKind::Plain, Span::default()));
        self.editor.switch_to(id);
        let [factory, key] = ["factory", "id"].map(|name| {
            let name = self.editor.intern(name);
            crate::rewrite::build::append_parameter(&mut self.editor, name)
        });
        let [defining, requiring] = [(define, &[factory, key][..]), (require, &[key][..])].map(|(callee, args)| {
            let (callee, args) = (self.editor.read(callee), args.iter().map(|&arg| self.editor.read(arg)).collect());
            call(&mut self.editor, callee, args)
        });
        let result = if must_give { self.exports_of(requiring) } else { requiring };
        let (stmts, body) = (
            vec![self.editor.expr_stmt(defining), self.editor.stmt(Stmt::Return(Some(result)))],
            self.editor.function().body,
        );
        self.editor[body] = stmts;
        id
    }
}
