//! Keeps Node from finding CommonJS exports that it did not find in the source.
//!
//! Node matches tokens, and the patterns that it should match are [kept](Expr::Kept). Passes can make more, as when
//! `exports["a" + "b"] = 1` is folded. A pair of parentheses in the right place hides one: `(exports.ab) = 1`.

use burnish_ir::requests::REEXPORTERS;
use burnish_ir::*;

use super::Printer;

impl Printer<'_> {
    fn is_identifier(&self, expr: ExprId, text: &str) -> bool {
        matches!(*self.unwrapped(expr), Expr::Name(name) if self.names.text(name) == text)
    }

    fn is_string(&self, expr: ExprId) -> bool {
        matches!(self.function[expr], Expr::Literal(Value::String(_)))
    }

    fn is_member(&self, member: &Member, object: &str, key: &str) -> bool {
        self.is_identifier(member.object, object)
            && match member.key {
                Key::Name(name) => self.program.atoms[name] == *key,
                Key::Computed(name) => {
                    let Expr::Literal(Value::String(name)) = &self.function[name] else { return false };
                    name.to_utf8().as_deref() == Some(key)
                }
                Key::Private(_) => false,
            }
    }

    /// `exports` or `module.exports`.
    fn is_exports(&self, expr: ExprId) -> bool {
        self.is_identifier(expr, "exports")
            || matches!(self.unwrapped(expr), Expr::Member(member) if self.is_member(member, "module", "exports"))
    }

    /// Whether Node takes a member for an export, or for all of them, if a `=` follows it.
    fn is_export(&self, member: &Member) -> bool {
        self.is_member(member, "module", "exports")
            || (self.is_exports(member.object) && !matches!(member.key, Key::Computed(key) if !self.is_string(key)))
    }

    /// Whether the text of an expression may end with a member that Node takes for an export.
    fn ends_with_export(&self, expr: ExprId) -> bool {
        match self.function[expr] {
            Expr::Member(ref member) | Expr::Delete(Target::Member(ref member)) => self.is_export(member),
            Expr::Unary(_, last) | Expr::Binary(_, _, last) | Expr::Await(last) => self.ends_with_export(last),
            _ => false,
        }
    }

    /// Whether the left side of the assignment or comparison at `id` needs parentheses. Node looks no further than the
    /// first `=`.
    pub fn would_export(&self, id: ExprId) -> bool {
        self.program.goal != Goal::Module
            && self.context.kept != Some(id)
            && match &self.function[id] {
                Expr::Assign { op: AssignOp::Plain, target: Target::Member(member), .. } => self.is_export(member),
                &Expr::Binary(BinaryOp::Eq | BinaryOp::StrictEq, left, _) => self.ends_with_export(left),
                _ => false,
            }
    }

    /// The argument that needs parentheses, if the call at `id` is `Object.defineProperty(exports, "a", descriptor)`.
    /// A descriptor is kept if Node did not accept it in the source.
    pub fn would_define_export(&self, id: ExprId, call: &Call) -> Option<usize> {
        let (Callee::Method(callee), &[object, name, ref rest @ ..]) = (&call.callee, &call.args[..]) else {
            return None;
        };
        let is_pattern = self.program.goal != Goal::Module
            && self.is_string(name)
            && self.is_exports(object)
            && self.is_member(callee, "Object", "defineProperty");
        match rest {
            _ if !is_pattern => None,
            _ if self.context.kept != Some(id) => Some(0),
            &[descriptor, ..] if matches!(self.function[descriptor], Expr::Kept(_)) => Some(2),
            _ => None,
        }
    }

    /// Whether Node might take the call at `id` for a re-export, were it outside all brackets.
    pub fn would_reexport(&self, id: ExprId, call: &Call) -> bool {
        if self.id != self.program.top_level || self.context.verbatim || self.program.goal == Goal::Module {
            return false;
        }
        let name = match (&call.callee, self.callee_name(&self.function[id])) {
            (&Callee::Method(Member { key: Key::Name(name), .. }), _) => &self.program.atoms[name],
            (_, Some(name)) => self.names.text(name),
            _ => return false,
        };
        let starts_with_call = call.args.first().is_some_and(|&first| matches!(self.unwrapped(first), Expr::Call(_)));
        starts_with_call && REEXPORTERS.contains(&name)
    }
}
