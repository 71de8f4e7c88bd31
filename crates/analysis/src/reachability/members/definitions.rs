//! The members that are defined by a statement, and not by the syntax of a class.

use burnish_ir::*;
use rustc_hash::FxHashSet;

use crate::effects::{EffectModel, Facts};
use crate::scopes::{Stored, is_constructor};

/// `C.prototype.name = function () {}`, the same on `C` itself, or `Object.defineProperty` of an accessor there.
pub struct StoredMember {
    /// The constructor or the prototype.
    pub holder: ExprId,
    pub name: String,
    /// The member is defined by `Object.defineProperty`, so its name stands in a string.
    pub is_accessor: bool,
    /// The expression that has the name: the assignment, or that string.
    pub naming: ExprId,
}

impl StoredMember {
    /// The members that `stmt` defines, if it does nothing else. `a.x = a.y = function () {}` defines two.
    pub fn in_stmt(model: EffectModel<'_>, stmt: StmtId, prototypes: &FxHashSet<SymbolId>) -> Option<Vec<Self>> {
        let (code, mut expr, mut members) = (model.function, shape::expr_of(model.function, stmt)?, Vec::new());
        while let Expr::Assign { op: AssignOp::Plain, target: Target::Member(Member { object, key }), value } =
            code[expr]
            && let Key::Name(name) = key
        {
            members.push(Self {
                holder: object,
                name: model.program.atoms[name].into(),
                is_accessor: false,
                naming: expr,
            });
            expr = value;
        }
        if members.is_empty() {
            members.push(Self::accessor(model, expr)?);
        } else if !is_function(model, expr) {
            return None;
        }
        let is_own = |&Self { holder, .. }: &Self| {
            is_own_prototype(model, holder)
                || own_constructor(model, code, holder) == Some(true)
                || initialized(&code[holder]).is_some_and(|symbol| prototypes.contains(&symbol))
        };
        members.iter().all(is_own).then_some(members)
    }

    fn accessor(model: EffectModel<'_>, expr: ExprId) -> Option<Self> {
        let Expr::Call(call) = &model.function[expr] else { return None };
        let [holder, key, descriptor] = call.args[..] else { return None };
        let Value::String(text) = model.function[key].literal()? else { return None };
        let defines = model.builtin_callee(&call.callee, Type::ANY)?.path() == "Object.defineProperty";
        let name = text.to_utf8().filter(|_| defines && describes_accessor(model, descriptor))?;
        Some(Self { holder, name, is_accessor: true, naming: key })
    }
}

/// The variables that hold one literal, which `C.prototype = variable` makes a prototype.
pub fn prototype_variables(program: &Program, facts: &Facts) -> FxHashSet<SymbolId> {
    let holds_literal = |&symbol: &SymbolId| {
        let stored = facts.bindings.only_definition(program, symbol).map(|only| only.stores);
        let owner = &program.functions[program.symbols[symbol].owner];
        matches!(stored, Some(Stored::Expr(value)) if matches!(owner[value], Expr::Object(_)))
    };
    let in_function = |id: FuncId| {
        let model = EffectModel::new(program, facts, id);
        let sites = facts.bindings.census(id).outline.exprs.iter();
        sites.filter_map(move |site| model.function[new_prototype(model, site.expr)?].symbol())
    };
    facts.bindings.nested(program.top_level).flat_map(in_function).filter(holds_literal).collect()
}

/// The value of `C.prototype = value`.
fn new_prototype(model: EffectModel<'_>, expr: ExprId) -> Option<ExprId> {
    let Expr::Assign { op: AssignOp::Plain, target: Target::Member(member), value } = model.function[expr] else {
        return None;
    };
    let is_prototype = member.key == Key::Name(Atom::PROTOTYPE);
    (is_prototype && own_constructor(model, model.function, member.object).is_some()).then_some(value)
}

fn initialized(expr: &Expr) -> Option<SymbolId> {
    if let Expr::Name(Name::Local(Local { symbol, early: false })) = *expr { Some(symbol) } else { None }
}

/// The literal of `C.prototype = { … }` or `Object.assign(C.prototype, { … })`.
pub fn prototype_literal(model: EffectModel<'_>, expr: ExprId) -> Option<ExprId> {
    let code = model.function;
    let literal = match code[expr] {
        Expr::Call(ref call)
            if let [prototype, source] = call.args[..]
                && is_own_prototype(model, prototype)
                && model.builtin_callee(&call.callee, Type::ANY)?.path() == "Object.assign" =>
        {
            source
        }
        _ => new_prototype(model, expr)?,
    };
    // `Object.assign` would run the getters.
    let is_copied_as_it_is = |entry: &Property| match *entry {
        Property::Method(_, method) => model.program.functions[method].kind == FunctionKind::Method,
        _ => true,
    };
    let Expr::Object(entries) = &code[literal] else { return None };
    (matches!(code[expr], Expr::Assign { .. }) || entries.iter().all(is_copied_as_it_is)).then_some(literal)
}

/// Whether `expr` gives a function of the program, and has no effect.
pub fn is_function(model: EffectModel<'_>, expr: ExprId) -> bool {
    match model.function[expr] {
        Expr::Function(_) => true,
        Expr::Name(Name::Local(Local { symbol, early: false })) => {
            model.facts.bindings.function_in(model.program, symbol).is_some()
        }
        _ => false,
    }
}

fn describes_accessor(model: EffectModel<'_>, descriptor: ExprId) -> bool {
    let Expr::Object(entries) = &model.function[descriptor] else { return false };
    entries.iter().all(|entry| match (entry, entry.key()) {
        (&Property::Value(_, value), Some(Key::Name(name))) => match &model.program.atoms[name] {
            "get" | "set" => is_function(model, value),
            "enumerable" => model.function[value].literal() == Some(&false.into()),
            "configurable" => model.function[value].literal().is_some(),
            _ => false,
        },
        (&Property::Method(_, method), Some(Key::Name(name))) => {
            matches!(&model.program.atoms[name], "get" | "set")
                && model.program.functions[method].kind == FunctionKind::Method
        }
        _ => false,
    })
}

/// Whether the class or function in the variable `expr` is surely meant as a constructor: it is a class, or uses
/// `this`. Other functions serve as namespaces, whose keys code may list. `None` if `expr` is not a variable that holds
/// a constructor of the program.
fn own_constructor(model: EffectModel<'_>, code: &Function, expr: ExprId) -> Option<bool> {
    let Expr::Name(Name::Local(Local { symbol, early: false })) = code[expr] else { return None };
    let (program, bindings) = (model.program, &model.facts.bindings);
    match bindings.only_definition(program, symbol)?.stores {
        Stored::Class(_) => Some(true),
        Stored::Function(id) if is_constructor(&program.functions[id]) => Some(bindings.uses_receiver(program, id)),
        _ => None,
    }
}

/// Whether an expression is `C.prototype` for a constructor of the program, or a variable that holds just that.
fn is_own_prototype(model: EffectModel<'_>, expr: ExprId) -> bool {
    let is_load = |code: &Function, expr: ExprId| {
        matches!(code[expr], Expr::Member(Member { object, key: Key::Name(Atom::PROTOTYPE) })
            if own_constructor(model, code, object).is_some())
    };
    match model.function[expr] {
        Expr::Name(Name::Local(Local { symbol, early: false })) => {
            let owner = &model.program.functions[model.program.symbols[symbol].owner];
            let stored = model.facts.bindings.only_definition(model.program, symbol).map(|only| only.stores);
            matches!(stored, Some(Stored::Expr(value)) if is_load(owner, value))
        }
        _ => is_load(model.function, expr),
    }
}
