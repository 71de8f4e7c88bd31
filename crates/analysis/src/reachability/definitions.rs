//! The statements that do nothing but define a variable, or a property of a new object.

use burnish_ir::shape::store_in;
use burnish_ir::*;
use smallvec::{SmallVec, smallvec};

use super::Need;
use crate::builtins::Builtin;
use crate::{EffectModel, Stored};

type Needs = SmallVec<[Need; 2]>;

/// A class with more ancestors than this keeps its stores. It also ends a cycle.
const MOST_ANCESTORS: usize = 24;

/// The properties of functions that a store may fail on, or that decide what later stores do.
const SPECIAL: [&str; 5] = ["arguments", "caller", "length", "name", "prototype"];

/// The needs of which any one keeps a statement, if it can go when none is met.
pub fn needed_by(model: EffectModel<'_>, stmt: StmtId) -> Option<Needs> {
    let (mut symbols, mut value): (SmallVec<[SymbolId; 2]>, _) = match model.function[stmt] {
        Stmt::Function(name, _) => (smallvec![name.symbol()?], None),
        Stmt::Declare { kind: DeclareKind::Using | DeclareKind::AwaitUsing, .. } => return None,
        Stmt::Declare { ref target, value, .. } => (smallvec![target.symbol()?], value),
        Stmt::Expr(expr) => match model.function[expr] {
            Expr::Assign { op: AssignOp::Plain, target: Target::Member(member), value } => {
                return needed_by_store(model, expr, member).filter(|_| model.can_drop(value));
            }
            _ => store_in(model.function, expr).map(|_| (smallvec![], Some(expr)))?,
        },
        _ => return None,
    };
    while let Some((local, inner)) = value.and_then(|value| store_in(model.function, value)) {
        if model.program.symbols[local.symbol].kind != SymbolKind::Var {
            return None;
        }
        symbols.push(local.symbol);
        value = Some(inner);
    }
    let is_unseen = symbols.iter().all(|&symbol| model.program.symbols[symbol].pins.is_empty());
    (is_unseen && value.is_none_or(|value| model.can_drop(value)))
        .then(|| symbols.into_iter().map(Need::Named).collect())
}

/// For `X.k = …` and `X.prototype.k = …`. While marked code defines neither `X` nor a parent of it, they are just as
/// their definitions made them, so those show whether the store would run a setter or fail.
fn needed_by_store(model: EffectModel<'_>, store: ExprId, Member { object, key }: Member) -> Option<Needs> {
    let (program, bindings) = (model.program, &model.facts.bindings);
    let Key::Name(name) = key else { return None };
    let (root, is_on_prototype) = match model.function[object] {
        Expr::Member(Member { object, key: Key::Name(Atom::PROTOTYPE) }) => (object, true),
        _ => (object, false),
    };
    let Expr::Name(Name::Local(Local { mut symbol, early: false })) = model.function[root] else { return None };
    let text = &program.atoms[name];
    if !model.is_unclaimed_key(name)
        || SPECIAL.contains(&text)
        || !model.facts.trust.is_intact(Builtin::FUNCTION_PROTOTYPE, text)
    {
        return None;
    }
    let may_intercept = |key: Key, method: FuncId| {
        matches!(program.functions[method].kind, FunctionKind::Getter | FunctionKind::Setter)
            && (key == Key::Name(name) || matches!(key, Key::Computed(_)))
    };
    let is_plain_member = |member: &ClassMember| match member.kind {
        ClassMemberKind::Method(key, method) => !may_intercept(key, method),
        ClassMemberKind::Field(..) => true,
        ClassMemberKind::AutoAccessor(..) | ClassMemberKind::StaticBlock(_) => false,
    };
    let is_plain_entry = |entry: &Property| match *entry {
        Property::Method(key, method) => !may_intercept(key, method),
        Property::Value(..) | Property::Spread(_) => true,
        Property::Prototype(_) => false,
    };
    let mut needs = Needs::new();
    while needs.len() < MOST_ANCESTORS && program.symbols[symbol].pins.is_empty() {
        needs.push(Need::Defined(symbol));
        let owner = &program.functions[program.symbols[symbol].owner];
        let is_plain = match bindings.only_definition(program, symbol)?.stores {
            Stored::Function(id) => !is_on_prototype || crate::heap::is_constructor(&program.functions[id]),
            Stored::Class(expr) | Stored::Expr(expr) => match &owner[expr] {
                Expr::Object(entries) => !is_on_prototype && entries.iter().all(is_plain_entry),
                Expr::Class(class) if class.members.iter().all(is_plain_member) => match class.extends {
                    Some(parent) if !model.function.is_proved(store, Proved::PLAIN) => {
                        symbol = owner[parent].symbol()?;
                        continue;
                    }
                    _ => true,
                },
                _ => false,
            },
            Stored::Copy(_) | Stored::Unknown => false,
        };
        return is_plain.then_some(needs);
    }
    None
}
