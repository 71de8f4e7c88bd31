//! The statements that do nothing but define a variable, or a property of a new object.

use burnish_ir::shape::store_in;
use burnish_ir::*;
use smallvec::{SmallVec, smallvec};

use super::Need;
use crate::builtins::Builtin;
use crate::effects::{Effect, EffectModel, Effects};
use crate::scopes::Stored;

type Needs = SmallVec<[Need; 2]>;

/// Stores to a class with more ancestors than this are kept. The limit also ends a cycle of parents.
const MOST_ANCESTORS: usize = 24;

/// The properties of functions that a store may fail on, or that decide what later stores do.
const SPECIAL: [&str; 5] = ["arguments", "caller", "length", "name", "prototype"];

/// The needs of which any one keeps `stmt`. `None` if it must stay even when no need is met.
pub fn needed_by(model: EffectModel<'_>, stmt: StmtId) -> Option<Needs> {
    let (mut symbols, mut value): (SmallVec<[SymbolId; 2]>, _) = match model.function[stmt] {
        Stmt::Function(name, _) => (smallvec![name.symbol()?], None),
        Stmt::Declare { kind: DeclareKind::Using | DeclareKind::AwaitUsing, .. } => return None,
        Stmt::Declare { ref target, value, .. } => (smallvec![target.symbol()?], value),
        Stmt::Expr(expr) => match model.function[expr] {
            Expr::Assign { op: AssignOp::Plain, target: Target::Member(member), value } => {
                let mut needs = needed_by_access(model, expr, member)?;
                return has_no_effect(model, value, &mut needs).then_some(needs);
            }
            Expr::Class(_) | Expr::Member(_) => (smallvec![], Some(expr)),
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
    let mut needs = symbols.into_iter().map(Need::Named).collect();
    (is_unseen && value.is_none_or(|value| has_no_effect(model, value, &mut needs))).then_some(needs)
}

/// Whether evaluating `expr` has no effect, as long as none of the needs that this adds to `needs` is met.
fn has_no_effect(model: EffectModel<'_>, expr: ExprId, needs: &mut Needs) -> bool {
    let mut is_pure = model.can_drop_own(expr)
        || match &model.function[expr] {
            &Expr::Member(member) => needed_by_access(model, expr, member).map(|more| needs.extend(more)).is_some(),
            Expr::Class(class) => {
                let of_running = |code: FuncId| {
                    let model = EffectModel::new(model.program, model.facts, code);
                    if let [only] = model.function[model.function.body][..]
                        && let Stmt::Return(Some(value)) = model.function[only]
                        && has_no_effect(model, value, needs)
                    {
                        Effect::empty()
                    } else {
                        Effect::UNKNOWN
                    }
                };
                Effects::from(model.of_class(class, of_running)).can_drop()
            }
            _ => false,
        };
    model.function[expr].parts(&mut |part| {
        is_pure = is_pure && !matches!(part, Part::Expr(&operand) if !has_no_effect(model, operand, needs));
    });
    is_pure
}

/// The needs that keep a load or a store at `X.k` or `X.prototype.k`. While marked code defines neither `X` nor a
/// parent of it, they are just as their definitions made them. So those definitions show whether the access would run
/// an accessor or fail.
fn needed_by_access(model: EffectModel<'_>, access: ExprId, Member { object, key }: Member) -> Option<Needs> {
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
    let is_own_field = |member: &ClassMember| {
        member.is_static && !is_on_prototype && matches!(member.kind, ClassMemberKind::Field(own, _) if own == key)
    };
    // The code in a class may run while the class is being defined, before it has its fields.
    let is_inside = |owner: FuncId, class: ExprId| {
        let mut around = bindings.ancestors(model.id).map(|id| bindings.info(id));
        around.any(|info| (info.parent, info.class) == (Some(owner), Some(class)))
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
            Stored::Function(id) => !is_on_prototype || crate::scopes::is_constructor(&program.functions[id]),
            Stored::Class(expr) | Stored::Expr(expr) => match &owner[expr] {
                Expr::Object(entries) => !is_on_prototype && entries.iter().all(is_plain_entry),
                Expr::Class(class) if class.members.iter().all(is_plain_member) => match class.extends {
                    Some(parent)
                        if !model.function.is_proved(access, Proved::PLAIN)
                            && (is_inside(program.symbols[symbol].owner, expr)
                                || !class.members.iter().any(is_own_field)) =>
                    {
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
