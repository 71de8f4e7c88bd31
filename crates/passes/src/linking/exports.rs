//! What a module defines on its exports object, by the stores and definitions that name that object directly.
//!
//! A factory's *opening* is its first statements, as far as they run no other code. No other module can look at the
//! exports before the opening is over, so what it defines is always there.

use burnish_analysis::{EffectModel, Facts, Role};
use burnish_ir::shape::{expr_of, store_in};
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::stars::Star;
use super::{Module, name_of, returned_by, string_in};

/// The properties that a function has of itself, or inherits from `Function.prototype`.
const OF_FUNCTIONS: [&str; 8] = ["apply", "arguments", "bind", "call", "caller", "length", "name", "prototype"];

#[derive(Default)]
pub struct Exports {
    pub members: FxHashMap<Atom, Export>,
    /// The function that the opening puts in the place of the object.
    pub function: Option<FuncId>,
    /// The expressions that define something.
    pub definitions: FxHashMap<(FuncId, ExprId), Definition>,
    pub stars: Vec<Star>,
    /// The getters that only return a variable of the factory, for which a copy of that variable will do.
    pub mirrors: FxHashMap<Atom, Mirror>,
    /// Why the list of members may be incomplete.
    pub obstacle: Option<&'static str>,
}

pub struct Export {
    pub source: Source,
    pub is_in_opening: bool,
    pub is_enumerable: bool,
}

pub enum Source {
    /// The values that are stored, other than `undefined`. With `is_certain`, there is exactly one, stored in the
    /// opening.
    Stores {
        values: Vec<(FuncId, ExprId)>,
        is_certain: bool,
        is_writable: bool,
    },
    Getter(FuncId),
    /// The export of the same name, from the star with this index.
    Star(usize),
}

#[derive(Clone, Copy)]
pub enum Mirror {
    /// The variable is declared as a function, and never changes.
    Function(SymbolId),
    /// Its only store is this step of the factory, which comes after the getter.
    Store(ExprId),
}

#[derive(Clone, Copy)]
pub enum Definition {
    /// Gives an export this value.
    Store(Atom, ExprId),
    /// Stores `undefined` in an export that has no other value yet. The expression is that `undefined`.
    Declaration(ExprId),
    Getter(Atom, FuncId),
    /// `module.exports = function`.
    Replacement(ExprId),
}

impl Exports {
    pub fn of(program: &Program, facts: &Facts, module: &Module) -> Self {
        let mut reader = Reader { program, facts, module, exports: Self::default() };
        reader.exports.obstacle = reader.read().err();
        reader.exports
    }

    /// Whether the object has no property of this name unless the module defines one.
    pub fn is_free_name(&self, model: EffectModel<'_>, name: Atom) -> bool {
        model.is_unclaimed_key(name) && (self.function.is_none() || !OF_FUNCTIONS.contains(&&model.program.atoms[name]))
    }
}

/// Whether an expression is the `module.exports` of this module.
pub fn is_module_exports(program: &Program, module: &Module, code: &Function, member: &Member) -> bool {
    code[member.object].symbol() == Some(module.parameters.module)
        && name_of(program, code, member.key).is_some_and(|name| program.atoms[name] == *"exports")
}

/// Whether an expression is the `exports` or the `module.exports` of this module.
pub fn is_own_exports(program: &Program, module: &Module, code: &Function, expr: ExprId) -> bool {
    code[expr].symbol() == Some(module.parameters.exports)
        || matches!(&code[expr], Expr::Member(member) if is_module_exports(program, module, code, member))
}

/// The parts of `Object.defineProperty(object, key, { … })`, where that defines a getter or a value.
pub struct Defined {
    pub object: ExprId,
    pub key: ExprId,
    /// The getter, or else the value.
    pub what: Result<FuncId, ExprId>,
    pub is_enumerable: bool,
}

pub fn defined_by(model: EffectModel<'_>, expr: ExprId) -> Option<Defined> {
    let (program, code) = (model.program, model.function);
    let Expr::Call(call) = &code[expr] else { return None };
    let &[object, key, descriptor] = &call.args[..] else { return None };
    model.reflective_callee(&call.callee).filter(|builtin| builtin.path() == "Object.defineProperty")?;
    let Expr::Object(properties) = &code[descriptor] else { return None };
    let (mut what, mut is_enumerable, mut has_writable) = (None, false, false);
    for property in properties {
        let earlier = match (&program.atoms[name_of(program, code, property.key()?)?], *property) {
            ("get", Property::Value(_, value)) if let Expr::Function(getter) = code[value] => what.replace(Ok(getter)),
            ("get", Property::Method(_, getter)) if program.functions[getter].kind == FunctionKind::Method => {
                what.replace(Ok(getter))
            }
            ("value", Property::Value(_, value)) => what.replace(Err(value)),
            (attribute @ ("enumerable" | "configurable" | "writable"), Property::Value(_, value)) => {
                let is_set = truth_of(code, value)?;
                is_enumerable = if attribute == "enumerable" { is_set } else { is_enumerable };
                has_writable |= attribute == "writable";
                None
            }
            _ => return None,
        };
        if earlier.is_some() {
            return None;
        }
    }
    let is_detachable = |getter: FuncId| {
        let function = &program.functions[getter];
        !model.facts.bindings.uses_receiver(program, getter) && !function.is(FunctionFlags::VERBATIM) && !has_writable
    };
    what.filter(|what| what.map_or(true, is_detachable)).map(|what| Defined { object, key, what, is_enumerable })
}

/// Whether a constant is truthy. Minifiers write `true` as `!0`.
pub fn truth_of(code: &Function, expr: ExprId) -> Option<bool> {
    match code[expr] {
        Expr::Unary(UnaryOp::Not, operand) => truth_of(code, operand).map(|truth| !truth),
        ref other => other.literal().map(Value::is_truthy),
    }
}

fn is_undefined(code: &Function, expr: ExprId) -> bool {
    match code[expr] {
        Expr::Assign { op: AssignOp::Plain, value, .. } => is_undefined(code, value),
        Expr::Unary(UnaryOp::Void, _) | Expr::Literal(Value::Undefined) => true,
        _ => false,
    }
}

/// The expressions that the statements at the top of a function evaluate in turn, and `None` for any other statement.
pub fn steps_of(code: &Function) -> Vec<Option<ExprId>> {
    let mut steps = Vec::new();
    for &stmt in code[code.body].iter().filter(|&&stmt| !matches!(code[stmt], Stmt::Function(..))) {
        match expr_of(code, stmt) {
            Some(expr) if let Expr::Sequence(items) = &code[expr] => steps.extend(items.iter().copied().map(Some)),
            step => steps.push(step),
        }
    }
    steps
}

struct Reader<'a> {
    program: &'a Program,
    facts: &'a Facts,
    module: &'a Module,
    exports: Exports,
}

impl Reader<'_> {
    fn read(&mut self) -> Result<(), &'static str> {
        let (program, bindings, Module { factory, parameters, .. }) = (self.program, &self.facts.bindings, self.module);
        if self.module.is_frozen {
            return Err("it is not optimized");
        }
        if [parameters.module, parameters.exports].iter().any(|&it| bindings.usage(it).writes > 1) {
            return Err("it assigns to `module` or `exports`");
        }
        let steps = steps_of(&program.functions[*factory]);
        let mut opening = FxHashSet::default();
        for &step in &steps {
            if !step.is_some_and(|step| self.add_to_opening(step, &mut opening)) {
                break;
            }
        }
        for id in bindings.nested(*factory) {
            let (code, model) = (&program.functions[id], EffectModel::new(program, self.facts, id));
            for site in &bindings.census(id).outline.exprs {
                let is_in_opening = id == *factory && opening.contains(&site.expr);
                let definition = match &code[site.expr] {
                    &Expr::Assign { op: AssignOp::Plain, target: Target::Member(ref member), value } => {
                        if is_module_exports(program, self.module, code, member) {
                            let is_first = is_in_opening && steps[0] == Some(site.expr) && site.role == Role::Unused;
                            Some(
                                is_first
                                    .then(|| self.replace(value))
                                    .flatten()
                                    .ok_or("it replaces `module.exports`")?,
                            )
                        } else if is_own_exports(program, self.module, code, member.object) {
                            let name = name_of(program, code, member.key).ok_or("it stores under a computed name")?;
                            Some(self.store(id, name, value, is_in_opening)?)
                        } else {
                            None
                        }
                    }
                    Expr::Call(_) if id == *factory && site.role == Role::Unused => defined_by(model, site.expr)
                        .filter(|it| {
                            is_own_exports(program, self.module, code, it.object) && steps.contains(&Some(site.expr))
                        })
                        .map(|defined| self.define(defined, is_in_opening))
                        .transpose()?,
                    _ => None,
                };
                self.exports.definitions.extend(definition.map(|definition| ((id, site.expr), definition)));
            }
        }
        self.find_mirrors(&steps);
        let model = EffectModel::new(program, self.facts, *factory);
        let is_free = |(&name, export): (&Atom, &Export)| {
            self.exports.is_free_name(model, name)
                || (export.is_in_opening && matches!(export.source, Source::Getter(_)))
        };
        if !self.exports.members.iter().all(is_free) {
            return Err("an export has the name of an inherited property");
        }
        Ok(())
    }

    fn find_mirrors(&mut self, steps: &[Option<ExprId>]) {
        let (program, bindings, factory) = (self.program, &self.facts.bindings, self.module.factory);
        let (code, mut waiting) = (&program.functions[factory], FxHashMap::<SymbolId, Vec<Atom>>::default());
        let declared = |&stmt: &StmtId| if let Stmt::Function(name, _) = code[stmt] { name.symbol() } else { None };
        let functions: FxHashSet<_> = code[code.body].iter().filter_map(declared).collect();
        for &step in steps.iter().flatten() {
            if let Some(&Definition::Getter(name, getter)) = self.exports.definitions.get(&(factory, step))
                && let Some(variable) =
                    returned_by(&program.functions[getter]).and_then(|it| program.functions[getter][it].symbol())
                && program.symbols[variable].kind == SymbolKind::Var
                && bindings.is_stable(program, variable)
            {
                if functions.contains(&variable) {
                    self.exports.mirrors.insert(name, Mirror::Function(variable));
                } else {
                    waiting.entry(variable).or_default().push(name);
                }
            } else if let Some(names) = store_in(code, step).and_then(|(local, _)| waiting.remove(&local.symbol)) {
                self.exports.mirrors.extend(names.into_iter().map(|name| (name, Mirror::Store(step))));
            }
        }
    }

    /// Whether an expression only defines and stores, and if so notes its definitions.
    fn add_to_opening(&self, expr: ExprId, opening: &mut FxHashSet<ExprId>) -> bool {
        let model = EffectModel::new(self.program, self.facts, self.module.factory);
        let (program, code) = (self.program, model.function);
        let is_own = |expr| is_own_exports(program, self.module, code, expr);
        let value = match &code[expr] {
            &Expr::Assign { op: AssignOp::Plain, target: Target::Member(ref member), value } => {
                (is_own(member.object) || is_module_exports(program, self.module, code, member)).then_some(value)
            }
            _ if let Some((local, value)) = store_in(code, expr) => {
                (program.symbols[local.symbol].kind == SymbolKind::Var).then_some(value)
            }
            _ if let Some(defined) = defined_by(model, expr).filter(|it| is_own(it.object)) => {
                Some(defined.what.err().unwrap_or(defined.key))
            }
            _ => return is_own(expr) || (model.can_drop(expr) && !model.is_annotated_pure(expr)),
        };
        value.is_some_and(|value| self.add_to_opening(value, opening)) && opening.insert(expr)
    }

    fn replace(&mut self, value: ExprId) -> Option<Definition> {
        let (program, bindings) = (self.program, &self.facts.bindings);
        let function = match program.functions[self.module.factory][value] {
            Expr::Function(function) => function,
            Expr::Name(Name::Local(Local { symbol, early: false })) if program.symbols[symbol].pins.is_empty() => {
                bindings.function_in(program, symbol)?
            }
            _ => return None,
        };
        let is_only_named = program.functions[function].arguments.is_none()
            && bindings.usage(self.module.parameters.exports).reads == 0;
        self.exports.function = is_only_named.then_some(function);
        is_only_named.then_some(Definition::Replacement(value))
    }

    fn store(
        &mut self,
        id: FuncId,
        name: Atom,
        value: ExprId,
        is_in_opening: bool,
    ) -> Result<Definition, &'static str> {
        let source = Source::Stores { values: Vec::new(), is_certain: false, is_writable: true };
        let export = self.exports.members.entry(name).or_insert(Export { source, is_in_opening, is_enumerable: true });
        let Source::Stores { values, is_certain, is_writable: true } = &mut export.source else {
            return Err("it defines an export twice");
        };
        let (is_first, is_undefined) = (values.is_empty(), is_undefined(&self.program.functions[id], value));
        *is_certain = is_in_opening && is_first && !is_undefined;
        values.extend((!is_undefined).then_some((id, value)));
        Ok(if is_in_opening && is_first && is_undefined {
            Definition::Declaration(value)
        } else {
            Definition::Store(name, value)
        })
    }

    fn define(&mut self, defined: Defined, is_in_opening: bool) -> Result<Definition, &'static str> {
        let (Defined { key, what, is_enumerable, .. }, factory) = (defined, self.module.factory);
        let name =
            string_in(self.program, &self.program.functions[factory], key).ok_or("it defines a computed name")?;
        let (source, definition) = match what {
            Ok(getter) => (Source::Getter(getter), Definition::Getter(name, getter)),
            Err(value) => {
                let source =
                    Source::Stores { values: vec![(factory, value)], is_certain: is_in_opening, is_writable: false };
                (source, Definition::Store(name, value))
            }
        };
        let earlier = self.exports.members.insert(name, Export { source, is_in_opening, is_enumerable });
        earlier.map_or(Ok(definition), |_| Err("it defines an export twice"))
    }
}
