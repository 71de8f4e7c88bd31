//! Follows exports objects and functions through variables that are stored once, exports, getters and interop helpers.
//!
//! It assumes that every exports object dissolves. Each answer lists the modules for which it relies on that, and
//! [`super::uses`] makes sure that nothing relies on one that is kept.

use burnish_analysis::{EffectModel, Facts, Stored};
use burnish_ir::shape::has_spread;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::exports::{Exports, Source, is_module_exports, truth_of};
use super::{ModuleId, Registry, name_of, returned_by};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Referent {
    Exports(ModuleId),
    Function(FuncId),
}

/// What an expression gives, unless it gives `undefined`.
#[derive(Clone)]
pub struct Known {
    pub referent: Referent,
    /// The expression never gives `undefined`.
    pub is_certain: bool,
    /// The modules through whose exports the value came.
    pub through: Vec<ModuleId>,
}

impl Known {
    fn new(referent: Referent, is_certain: bool) -> Self {
        Self { referent, is_certain, through: Vec::new() }
    }

    fn only_if(self, is_certain: bool) -> Self {
        Self { is_certain: self.is_certain && is_certain, ..self }
    }

    pub fn module(&self) -> Option<ModuleId> {
        if let Referent::Exports(module) = self.referent { Some(module) } else { None }
    }
}

pub struct Values<'a> {
    pub program: &'a Program,
    pub facts: &'a Facts,
    pub registry: &'a Registry,
    pub exports: IdVec<ModuleId, Exports>,
    by_factory: FxHashMap<FuncId, ModuleId>,
    /// The modules whose exports are a function, by that function.
    by_function: FxHashMap<FuncId, ModuleId>,
    /// An entry is `None` while it is being worked out, so a value that depends on itself is unknown.
    found: FxHashMap<(FuncId, ExprId), Option<Known>>,
}

impl<'a> Values<'a> {
    pub fn new(program: &'a Program, facts: &'a Facts, registry: &'a Registry) -> Self {
        let exports: IdVec<ModuleId, _> = registry.modules.values().map(|it| Exports::of(program, facts, it)).collect();
        let by_factory = registry.modules.iter().map(|(id, module)| (module.factory, id)).collect();
        let listed = exports.iter().filter(|(_, it)| it.obstacle.is_none());
        let by_function = listed.filter_map(|(id, it)| Some((it.function?, id))).collect();
        Self { program, facts, registry, exports, by_factory, by_function, found: FxHashMap::default() }
    }

    pub fn model(&self, id: FuncId) -> EffectModel<'a> {
        EffectModel::new(self.program, self.facts, id)
    }

    /// To be called when a list of exports has grown.
    pub fn forget(&mut self) {
        self.found.clear();
    }

    /// The module that has this variable as a parameter which it never assigns to.
    fn module_of(&self, parameter: SymbolId) -> Option<ModuleId> {
        let symbol = &self.program.symbols[parameter];
        let is_fixed = symbol.kind == SymbolKind::Parameter && self.facts.bindings.usage(parameter).writes == 1;
        is_fixed.then(|| self.by_factory.get(&symbol.owner).copied())?
    }

    /// The key that `dependencies[2]` gives.
    pub fn key(&self, id: FuncId, expr: ExprId) -> Option<&'a Value> {
        let code = &self.program.functions[id];
        let Expr::Member(Member { object, key: Key::Computed(index) }) = code[expr] else { return None };
        let list = code[object].symbol()?;
        let module = &self.registry.modules[self.module_of(list)?];
        let index = code[index].literal()?.as_array_index().filter(|_| module.parameters.dependencies == list)?;
        module.dependencies.get(index as usize)
    }

    /// The module that a call of `require` loads.
    pub fn loaded_by(&self, id: FuncId, expr: ExprId) -> Option<ModuleId> {
        let code = &self.program.functions[id];
        let Expr::Call(call) = &code[expr] else { return None };
        let (&Callee::Value(callee), &[key, ref names @ ..]) = (&call.callee, &call.args[..]) else { return None };
        let require = code[callee].symbol()?;
        let is_require = self.registry.modules[self.module_of(require)?].parameters.require == require;
        if !is_require || names.iter().any(|&name| code[name].literal().is_none()) {
            return None;
        }
        self.registry.module_with(code[key].literal().or_else(|| self.key(id, key))?)
    }

    /// Whether a `require` in this function gives the exports whenever it does not throw.
    pub fn loads_for_certain(&self, id: FuncId) -> bool {
        self.by_factory.contains_key(&id) && !self.registry.catches_in_factories
    }

    pub fn of(&mut self, id: FuncId, expr: ExprId) -> Option<Known> {
        let code = &self.program.functions[id];
        if !matches!(
            code[expr],
            Expr::Name(_) | Expr::Member(_) | Expr::Call(_) | Expr::Assign { .. } | Expr::Sequence(_)
        ) {
            return if let Expr::Function(function) = code[expr] { Some(self.function(function)) } else { None };
        }
        if let Some(known) = self.found.get(&(id, expr)) {
            return known.clone();
        }
        self.found.insert((id, expr), None);
        let known =
            self.work_out(id, expr).filter(|it| it.module().is_none_or(|it| self.exports[it].obstacle.is_none()));
        self.found.insert((id, expr), known.clone());
        known
    }

    fn function(&self, id: FuncId) -> Known {
        Known::new(self.by_function.get(&id).map_or(Referent::Function(id), |&module| Referent::Exports(module)), true)
    }

    fn work_out(&mut self, id: FuncId, expr: ExprId) -> Option<Known> {
        let (program, code) = (self.program, &self.program.functions[id]);
        match &code[expr] {
            Expr::Name(Name::Local(local)) => Some(self.in_variable(local.symbol)?.only_if(!local.early)),
            Expr::Assign { op: AssignOp::Plain, value, .. } => self.of(id, *value),
            Expr::Sequence(items) => self.of(id, *items.last()?),
            Expr::Member(member) => {
                if let Some(own) = code[member.object].symbol().and_then(|symbol| self.module_of(symbol))
                    && is_module_exports(program, &self.registry.modules[own], code, member)
                {
                    return Some(Known::new(Referent::Exports(own), true));
                }
                self.in_member(id, member)
            }
            Expr::Call(_) if let Some(module) = self.loaded_by(id, expr) => {
                Some(Known::new(Referent::Exports(module), self.loads_for_certain(id)))
            }
            Expr::Call(call) => self.passed_through(id, call),
            _ => None,
        }
    }

    pub fn in_variable(&mut self, symbol: SymbolId) -> Option<Known> {
        if let Some(own) = self.module_of(symbol) {
            return (self.registry.modules[own].parameters.exports == symbol)
                .then(|| Known::new(Referent::Exports(own), true));
        }
        let Symbol { owner, pins, .. } = self.program.symbols[symbol];
        match self.facts.bindings.only_definition(self.program, symbol)?.stores {
            Stored::Function(function) => Some(self.function(function)),
            Stored::Copy(original) if pins.is_empty() && original != symbol => self.in_variable(original),
            Stored::Expr(value) if pins.is_empty() => self.of(owner, value),
            _ => None,
        }
    }

    fn in_member(&mut self, id: FuncId, member: &Member) -> Option<Known> {
        let name = name_of(self.program, &self.program.functions[id], member.key)?;
        let object = self.of(id, member.object)?;
        let mut known = self.in_export(object.module()?, name)?;
        known.through.extend(object.through);
        Some(known)
    }

    pub fn in_export(&mut self, module: ModuleId, name: Atom) -> Option<Known> {
        let export = self.exports[module].members.get(&name)?;
        let is_in_opening = export.is_in_opening;
        let mut known = match export.source {
            Source::Stores { ref values, is_certain, .. } => {
                let [(id, value)] = values[..] else { return None };
                self.of(id, value)?.only_if(is_certain)
            }
            Source::Getter(getter) => {
                self.of(getter, returned_by(&self.program.functions[getter])?)?.only_if(is_in_opening)
            }
            Source::Star(index) => self.in_export(self.exports[module].stars[index].source, name)?.only_if(false),
        };
        known.through.push(module);
        Some(known)
    }

    /// The function that a call runs, and what is known of the callee, with the modules that this answer relies on.
    pub fn callee(&mut self, id: FuncId, callee: &Callee) -> Option<(FuncId, Known)> {
        let mut known = match callee {
            Callee::Value(callee) => self.of(id, *callee)?,
            Callee::Method(member) => self.in_member(id, member)?,
            _ => return None,
        };
        known.through.extend(known.module());
        match known.referent {
            Referent::Function(function) => Some((function, known)),
            Referent::Exports(module) => Some((self.exports[module].function?, known)),
        }
    }

    /// The value of a call that only looks at the exports that it is given, and returns them, as an interop helper does
    /// for those of an ES module.
    pub fn passed_through(&mut self, id: FuncId, call: &Call) -> Option<Known> {
        let (code, (&first, rest)) = (&self.program.functions[id], call.args.split_first()?);
        let mut argument = self.of(id, first).filter(|known| known.is_certain && !has_spread(code, &call.args))?;
        let module = argument.module()?;
        let (function, callee) = self.callee(id, &call.callee).filter(|(_, known)| known.is_certain)?;
        let helper = &self.program.functions[function];
        let is_plain = matches!(helper.kind, FunctionKind::Plain | FunctionKind::Arrow)
            && helper.has_simple_params()
            && !helper.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR | FunctionFlags::VERBATIM);
        let others = rest.iter().map(|&arg| truth_of(code, arg).map(Outcome::Primitive));
        let mut arguments = std::iter::once(Some(Outcome::Exports)).chain(others).collect::<Option<Vec<_>>>()?;
        arguments.resize(helper.params.len(), Outcome::Primitive(false));
        let run = Run { values: self, helper, module, arguments };
        if !is_plain || run.block(helper.body)? != Some(Outcome::Exports) {
            return None;
        }
        argument.through.extend(callee.through);
        Some(argument)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Exports,
    /// A primitive, and whether it is truthy.
    Primitive(bool),
}

/// Runs a helper at compile time, for as long as it only tests its arguments and the constants among the exports.
struct Run<'r> {
    values: &'r Values<'r>,
    helper: &'r Function,
    module: ModuleId,
    arguments: Vec<Outcome>,
}

impl Run<'_> {
    /// What the block returns, if it does.
    fn block(&self, block: BlockId) -> Option<Option<Outcome>> {
        for &stmt in &self.helper[block] {
            let returned = match self.helper[stmt] {
                Stmt::Return(value) => Some(self.expr(value?)?),
                Stmt::If { test, then, otherwise } => self.block(if self.test(test)? { then } else { otherwise })?,
                _ => return None,
            };
            if returned.is_some() {
                return Some(returned);
            }
        }
        Some(None)
    }

    fn test(&self, expr: ExprId) -> Option<bool> {
        Some(self.expr(expr)? != Outcome::Primitive(false))
    }

    fn expr(&self, expr: ExprId) -> Option<Outcome> {
        let Values { program, facts, exports, .. } = self.values;
        match self.helper[expr] {
            Expr::Name(Name::Local(Local { symbol, .. })) if facts.bindings.usage(symbol).writes == 1 => {
                Some(self.arguments[self.helper.params.iter().position(|it| it.target.symbol() == Some(symbol))?])
            }
            Expr::Unary(UnaryOp::Not, operand) => Some(Outcome::Primitive(!self.test(operand)?)),
            Expr::Logical(op @ (LogicalOp::And | LogicalOp::Or), left, right) => {
                let value = self.expr(left)?;
                let is_settled = (value != Outcome::Primitive(false)) == (op == LogicalOp::Or);
                if is_settled { Some(value) } else { self.expr(right) }
            }
            Expr::Conditional { test, then, otherwise } => self.expr(if self.test(test)? { then } else { otherwise }),
            Expr::Member(Member { object, key }) if self.expr(object)? == Outcome::Exports => {
                let export = exports[self.module].members.get(&name_of(program, self.helper, key)?)?;
                let Source::Stores { ref values, is_certain: true, .. } = export.source else { return None };
                truth_of(&program.functions[values[0].0], values[0].1).map(Outcome::Primitive)
            }
            _ => None,
        }
    }
}
