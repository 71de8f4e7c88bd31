//! `export * from`, which a transpiler writes as a loop over the keys of the other module.
//!
//! ```js
//! Object.keys(source).forEach(function (key) {
//!   if (key === "default" || key in exports) return;
//!   Object.defineProperty(exports, key, { enumerable: true, get: function () { return source[key]; } });
//! });
//! ```
//!
//! The body is run at compile time for each key that the source can have. It must come to an end, or to that
//! definition, by tests of the key alone.

use burnish_analysis::Stored;
use burnish_analysis::builtins::Builtin;
use burnish_ir::shape::method_call;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::exports::{Export, Source, defined_by, is_own_exports, steps_of};
use super::values::Values;
use super::{ModuleId, name_of, returned_by};

#[derive(Clone)]
pub struct Star {
    /// The call of `forEach`, and the argument of `Object.keys`.
    pub call: ExprId,
    pub subject: ExprId,
    pub callback: FuncId,
    pub source: ModuleId,
    /// Whether each read of a forwarded export calls `require` again.
    pub reloads: bool,
}

/// Adds what each module's stars forward to its exports.
pub fn expand(values: &mut Values<'_>) {
    let mut is_done = IdVec::filled(None, values.exports.len());
    values.registry.modules.ids().for_each(|module| expand_module(values, module, &mut is_done));
    values.forget();
}

fn expand_module(values: &mut Values<'_>, module: ModuleId, is_done: &mut IdVec<ModuleId, Option<bool>>) {
    if is_done[module].is_some() {
        return;
    }
    is_done[module] = Some(false);
    let factory = values.registry.modules[module].factory;
    let steps = steps_of(&values.program.functions[factory]).into_iter().flatten();
    let stars: Vec<_> = steps.filter_map(|step| star_in(values, factory, step)).collect();
    let tables = tables_of(values, &stars);
    for star in stars {
        expand_module(values, star.source, is_done);
        let is_listed = is_done[star.source] == Some(true) && values.exports[star.source].obstacle.is_none();
        let Some(names) = is_listed.then(|| forwarded(values, module, &star, &tables)).flatten() else { continue };
        let exports = &mut values.exports[module];
        for (name, is_enumerable) in names {
            let source = Source::Star(exports.stars.len());
            exports.members.insert(name, Export { source, is_in_opening: false, is_enumerable });
        }
        exports.stars.push(star);
    }
    is_done[module] = Some(true);
}

fn star_in(values: &mut Values<'_>, factory: FuncId, call: ExprId) -> Option<Star> {
    let (program, model) = (values.program, values.model(factory));
    let (keys, name, &[callback]) = method_call(model.function, call)? else { return None };
    let (Expr::Call(keys), &Expr::Function(callback)) = (&model.function[keys], &model.function[callback]) else {
        return None;
    };
    let (&[subject], body) = (&keys.args[..], &program.functions[callback]) else { return None };
    let is_loop = model.reflective_callee(&keys.callee)?.path() == "Object.keys"
        && program.atoms[name] == *"forEach"
        && model.property(Builtin::ARRAY_PROTOTYPE, name).is_some()
        && body.has_simple_params()
        && body.params.len() == 1
        && !body.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR | FunctionFlags::VERBATIM);
    let source = is_loop.then(|| values.of(factory, subject)?.module())??;
    Some(Star { call, subject, callback, source, reloads: values.loaded_by(factory, subject).is_some() })
}

/// The arguments of `hasOwnProperty.call(object, key)`.
fn own_key_test(values: &Values<'_>, id: FuncId, expr: ExprId) -> Option<(ExprId, ExprId)> {
    let model = values.model(id);
    let Expr::Call(call) = &model.function[expr] else { return None };
    let &[object, key] = &call.args[..] else { return None };
    (model.reflective_callee(&call.callee)?.path() == "Object.prototype.hasOwnProperty").then_some((object, key))
}

/// The keys of each object literal that is only ever asked, by these loops, whether it has a key.
fn tables_of(values: &Values<'_>, stars: &[Star]) -> FxHashMap<SymbolId, Vec<Atom>> {
    let (program, bindings) = (values.program, &values.facts.bindings);
    let mut tests = FxHashMap::<SymbolId, u32>::default();
    for &Star { callback, .. } in stars {
        for site in &bindings.census(callback).outline.exprs {
            if let Some((object, _)) = own_key_test(values, callback, site.expr)
                && let Expr::Name(Name::Local(Local { symbol, early: false })) = program.functions[callback][object]
            {
                *tests.entry(symbol).or_default() += 1;
            }
        }
    }
    let keys = |(symbol, tests): (SymbolId, u32)| {
        let (definition, Symbol { owner, pins, .. }) =
            (bindings.only_definition(program, symbol)?, &program.symbols[symbol]);
        let (code, Stored::Expr(value)) = (&program.functions[*owner], definition.stores) else { return None };
        let Expr::Object(properties) = &code[value] else { return None };
        let keys = properties.iter().map(|property| name_of(program, code, property.key()?)).collect::<Option<_>>()?;
        (bindings.usage(symbol).reads == tests && pins.is_empty() && !definition.leaks).then_some((symbol, keys))
    };
    tests.into_iter().filter_map(keys).collect()
}

/// The names that a star defines, and whether each is enumerable.
fn forwarded(
    values: &Values<'_>,
    module: ModuleId,
    star: &Star,
    tables: &FxHashMap<SymbolId, Vec<Atom>>,
) -> Option<Vec<(Atom, bool)>> {
    let mut names = Vec::new();
    for (&name, export) in values.exports[star.source].members.iter().filter(|(_, export)| export.is_enumerable) {
        let trip = Trip { values, module, star, tables, name, code: &values.program.functions[star.callback] };
        if let Some(End::Defines { is_enumerable }) = trip.block(trip.code.body)? {
            // Only for an export of the opening or of a star is it known at run time whether the source had the key by
            // then.
            let is_tracked = export.is_in_opening || matches!(export.source, Source::Star(_));
            if !is_tracked || trip.is_exported()? {
                return None;
            }
            names.push((name, is_enumerable));
        }
    }
    Some(names)
}

enum End {
    Returns,
    Defines { is_enumerable: bool },
}

/// One trip of the loop.
struct Trip<'t> {
    values: &'t Values<'t>,
    module: ModuleId,
    star: &'t Star,
    tables: &'t FxHashMap<SymbolId, Vec<Atom>>,
    name: Atom,
    code: &'t Function,
}

impl Trip<'_> {
    fn block(&self, block: BlockId) -> Option<Option<End>> {
        for (index, &stmt) in self.code[block].iter().enumerate() {
            let is_last = block == self.code.body && index + 1 == self.code[block].len();
            let end = match self.code[stmt] {
                Stmt::Return(None) => Some(End::Returns),
                Stmt::If { test, then, otherwise } => {
                    let arm = if self.test(test)? { then } else { otherwise };
                    match self.code[arm][..] {
                        [only] if is_last && let Stmt::Expr(expr) = self.code[only] => Some(self.last_step(expr)?),
                        _ => self.block(arm)?,
                    }
                }
                Stmt::Expr(expr) if is_last => Some(self.last_step(expr)?),
                _ => return None,
            };
            if end.is_some() {
                return Some(end);
            }
        }
        Some(None)
    }

    fn last_step(&self, expr: ExprId) -> Option<End> {
        if let Expr::Logical(op @ (LogicalOp::And | LogicalOp::Or), left, right) = self.code[expr] {
            return if self.test(left)? == (op == LogicalOp::And) { self.last_step(right) } else { Some(End::Returns) };
        }
        let (values, defined) = (self.values, defined_by(self.values.model(self.star.callback), expr)?);
        let (getter, factory) =
            (defined.what.ok()?, &values.program.functions[values.registry.modules[self.module].factory]);
        let code = &values.program.functions[getter];
        let Expr::Member(Member { object, key: Key::Computed(key) }) = code[returned_by(code)?] else { return None };
        let is_source = match factory[self.star.subject].symbol() {
            Some(variable) => {
                code[object].symbol() == Some(variable) && values.facts.bindings.is_stable(values.program, variable)
            }
            None => self.star.reloads && values.loaded_by(getter, object) == Some(self.star.source),
        };
        let forwards = self.is_own(defined.object) && self.is_key(self.code, defined.key) && self.is_key(code, key);
        (is_source && forwards).then_some(End::Defines { is_enumerable: defined.is_enumerable })
    }

    fn is_own(&self, expr: ExprId) -> bool {
        is_own_exports(self.values.program, &self.values.registry.modules[self.module], self.code, expr)
    }

    fn is_key(&self, code: &Function, expr: ExprId) -> bool {
        let is_fixed = |key| self.values.facts.bindings.usage(key).writes == 1;
        code[expr].symbol().is_some_and(|key| Some(key) == self.code.params[0].target.symbol() && is_fixed(key))
    }

    /// Whether the module's exports have the key by now.
    fn is_exported(&self) -> Option<bool> {
        let exports = &self.values.exports[self.module];
        match exports.members.get(&self.name) {
            Some(export) => export.is_in_opening.then_some(true),
            None => exports.is_free_name(self.values.model(self.star.callback), self.name).then_some(false),
        }
    }

    fn test(&self, expr: ExprId) -> Option<bool> {
        match self.code[expr] {
            Expr::Unary(UnaryOp::Not, operand) => Some(!self.test(operand)?),
            Expr::Logical(LogicalOp::And, left, right) => Some(self.test(left)? && self.test(right)?),
            Expr::Logical(LogicalOp::Or, left, right) => Some(self.test(left)? || self.test(right)?),
            Expr::Binary(BinaryOp::In, key, object) if self.is_key(self.code, key) && self.is_own(object) => {
                self.is_exported()
            }
            Expr::Binary(op, left, right) if op.is_equality() => {
                let (key, other) = if self.is_key(self.code, left) { (left, right) } else { (right, left) };
                let Value::String(text) = self.code[other].literal().filter(|_| self.is_key(self.code, key))? else {
                    return None;
                };
                let is_equal = text.to_utf8()? == self.values.program.atoms[self.name];
                Some(is_equal == matches!(op, BinaryOp::Eq | BinaryOp::StrictEq))
            }
            _ => {
                let (object, key) = own_key_test(self.values, self.star.callback, expr)?;
                if !self.is_key(self.code, key) {
                    return None;
                }
                if self.is_own(object) {
                    return self.is_exported();
                }
                Some(self.tables.get(&self.code[object].symbol()?)?.contains(&self.name))
            }
        }
    }
}
