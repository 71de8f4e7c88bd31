//! The members that are defined by a statement, and not by the syntax of a class.

use burnish_ir::*;

use crate::heap::is_constructor;
use crate::{EffectModel, Stored};

/// `C.prototype.name = function () {}`, the same on `C` itself, or `Object.defineProperty` of an accessor there.
pub struct StoredMember {
    /// The constructor or the prototype.
    pub holder: ExprId,
    pub name: String,
    /// It is defined by `Object.defineProperty`, so its name stands in a string.
    pub is_accessor: bool,
    /// The expression that has the name: the assignment, or that string.
    pub naming: ExprId,
}

impl StoredMember {
    pub fn in_stmt(model: EffectModel<'_>, stmt: StmtId) -> Option<Self> {
        let (code, expr) = (model.function, shape::expr_of(model.function, stmt)?);
        let member = match code[expr] {
            Expr::Assign { op: AssignOp::Plain, target: Target::Member(Member { object, key }), value }
                if let Key::Name(name) = key
                    && is_function(model, value) =>
            {
                Self { holder: object, name: model.program.atoms[name].into(), is_accessor: false, naming: expr }
            }
            Expr::Call(ref call)
                if let [holder, key, descriptor] = call.args[..]
                    && let Some(Value::String(text)) = code[key].literal()
                    && model.builtin_callee(&call.callee, Type::ANY)?.path() == "Object.defineProperty"
                    && describes_accessor(model, descriptor) =>
            {
                Self { holder, name: text.to_utf8()?, is_accessor: true, naming: key }
            }
            _ => return None,
        };
        (is_own_prototype(model, member.holder) || own_constructor(model, code, member.holder) == Some(true))
            .then_some(member)
    }
}

/// The literal of `C.prototype = { … }` or `Object.assign(C.prototype, { … })`.
pub fn prototype_literal(model: EffectModel<'_>, expr: ExprId) -> Option<ExprId> {
    let code = model.function;
    let literal = match code[expr] {
        Expr::Assign {
            op: AssignOp::Plain,
            target: Target::Member(Member { object, key: Key::Name(Atom::PROTOTYPE) }),
            value,
        } => own_constructor(model, code, object).and(Some(value))?,
        Expr::Call(ref call)
            if let [prototype, source] = call.args[..]
                && is_own_prototype(model, prototype)
                && model.builtin_callee(&call.callee, Type::ANY)?.path() == "Object.assign" =>
        {
            source
        }
        _ => return None,
    };
    // `Object.assign` would run the getters.
    let is_copied_as_it_is = |entry: &Property| match *entry {
        Property::Method(_, method) => model.program.functions[method].kind == FunctionKind::Method,
        _ => true,
    };
    let Expr::Object(entries) = &code[literal] else { return None };
    (matches!(code[expr], Expr::Assign { .. }) || entries.iter().all(is_copied_as_it_is)).then_some(literal)
}

/// Whether it is a function of the program, and working it out does nothing else.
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

/// For a variable that holds a class or a function of the program, whether that is surely meant as a constructor: it is a
/// class, or uses `this`. Other functions serve as namespaces, whose keys code may list.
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
