//! The order in which an expression runs its operands and its own steps, for passes that move code into or out of it.

use burnish_ir::*;
use smallvec::SmallVec;

use super::{EffectModel, Effects};

#[derive(Clone, Debug)]
pub struct Operand {
    pub expr: ExprId,
    /// The operand may be skipped, as the right one of `&&` may.
    pub conditional: bool,
    /// What the parent does between the operand before and this one, such as looking up a method.
    pub before: Effects,
}

#[derive(Default)]
struct Operands {
    list: SmallVec<[Operand; 4]>,
    pending: Effects,
}

impl Operands {
    fn push(&mut self, expr: ExprId) {
        self.list.push(Operand { expr, conditional: false, before: std::mem::take(&mut self.pending) });
    }

    fn maybe(&mut self, expr: ExprId) {
        self.list.push(Operand { expr, conditional: true, before: std::mem::take(&mut self.pending) });
    }

    fn key(&mut self, key: Key) {
        if let Key::Computed(key) = key {
            self.push(key);
        }
    }

    fn member(&mut self, member: &Member) {
        self.push(member.object);
        self.key(member.key);
    }
}

impl EffectModel<'_> {
    /// The leading operands of an expression, in order. The list stops where code cannot be moved in or out: at
    /// patterns, classes and the links of a chain.
    pub fn operands(self, id: ExprId) -> SmallVec<[Operand; 4]> {
        let mut operands = Operands::default();
        match &self.function[id] {
            Expr::Kept(_) | Expr::Class(_) | Expr::Import(_) => {}
            &Expr::Logical(_, left, right) => {
                operands.push(left);
                operands.maybe(right);
            }
            &Expr::Conditional { test, then, otherwise } => {
                operands.push(test);
                operands.maybe(then);
                operands.maybe(otherwise);
            }
            Expr::Template(template) => {
                for &item in &template.substitutions {
                    operands.push(item);
                    operands.pending = self.of_stringifying(item).into();
                }
            }
            Expr::Object(properties) => {
                properties.iter().for_each(|property| self.property_operands(property, &mut operands))
            }
            Expr::Call(call) => {
                if self.callee_operands(id, &call.callee, &mut operands) {
                    call.args.iter().for_each(|&arg| operands.push(arg));
                }
            }
            Expr::Tagged(tagged) => _ = self.callee_operands(id, &tagged.callee, &mut operands),
            Expr::Chain(chain) | Expr::DeleteChain(chain) => _ = self.callee_operands(id, &chain.head, &mut operands),
            Expr::Assign { op, target, value } => {
                match (op, target) {
                    (_, Target::Name(Name::Dynamic(_))) => return operands.list,
                    (_, Target::Member(member)) => operands.member(member),
                    _ => {}
                }
                match (op, target) {
                    (AssignOp::Plain, _) => {}
                    (_, Target::Name(name)) => operands.pending = self.of_name(*name, Access::Read),
                    (_, Target::Member(member)) => {
                        operands.pending = self.load(id, member, &|operand| self.function.type_of(operand)).into()
                    }
                    _ => unreachable!("a pattern takes no operator"),
                }
                if matches!(op, AssignOp::Logical(_)) { operands.maybe(*value) } else { operands.push(*value) }
            }
            expr => expr.parts(&mut |part| {
                if let Part::Expr(&operand) = part {
                    operands.push(operand);
                }
            }),
        }
        operands.list
    }

    /// The operand that a statement runs first and just once, if it has one.
    pub fn first_operand(self, stmt: StmtId) -> Option<ExprId> {
        match &self.function[stmt] {
            &Stmt::Expr(expr) | &Stmt::Throw(expr) | &Stmt::If { test: expr, .. } => Some(expr),
            Stmt::Declare { target: Target::Name(Name::Dynamic(_)), .. } => None,
            &Stmt::Return(value) | &Stmt::Declare { value, .. } => value,
            Stmt::Switch(switch) => Some(switch.subject),
            // The subject of a loop that declares its variable is in that variable's dead zone.
            Stmt::ForEach(each) if matches!(each.declares, None | Some(DeclareKind::Var)) => Some(each.subject),
            _ => None,
        }
    }

    fn property_operands(self, property: &Property, operands: &mut Operands) {
        match *property {
            Property::Value(key, _) | Property::Method(key, _) => {
                operands.key(key);
                operands.pending |= self.of_key(key).into();
                if let Property::Value(_, value) = *property {
                    operands.push(value);
                }
            }
            Property::Prototype(value) | Property::Spread(value) => {
                operands.push(value);
                operands.pending = self.of_property(property).into();
            }
        }
    }

    /// Returns whether code can be moved into or out of the arguments.
    fn callee_operands(self, id: ExprId, callee: &Callee, operands: &mut Operands) -> bool {
        match callee {
            Callee::Value(callee) => operands.push(*callee),
            Callee::Method(member) => {
                operands.member(member);
                operands.pending = self.load(id, member, &|operand| self.function.type_of(operand)).into();
            }
            Callee::Dynamic(_) | Callee::Eval | Callee::Super | Callee::Chain(_) => return false,
        }
        true
    }
}
