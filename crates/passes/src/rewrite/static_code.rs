//! Whether the code that runs while a class is being defined could replace one of its methods.

use burnish_ir::*;

use crate::context::Context;

/// False if the static code of `class` only puts constants and new instances in static fields, and those instances only
/// store their arguments: `static ZERO = new Point(0, 0)`.
pub fn may_replace_methods(cx: &Context<'_>, class: &Class) -> bool {
    let is_method = |member: &&ClassMember| matches!(member.kind, ClassMemberKind::Method(..));
    let mut static_code = class.members.iter().filter(|member| member.is_static && !is_method(member)).peekable();
    if static_code.peek().is_none() {
        return false;
    }
    let kind = |id: FuncId| cx.program().functions[id].kind;
    let has_method = |key: Option<Key>, wanted: &dyn Fn(&ClassMember) -> bool| {
        let may_match = |member: &ClassMember| member.key() == key || matches!(member.key(), Some(Key::Computed(_)));
        class.members.iter().filter(is_method).any(|member| may_match(member) && wanted(member))
    };
    let is_setter = |member: &ClassMember| member.code().is_some_and(|id| kind(id) == FunctionKind::Setter);
    let can_store = |name: Atom| cx.model().is_unclaimed_key(name) && !has_method(Some(Key::Name(name)), &is_setter);
    let is_inert = |id: FuncId| {
        let code = &cx.program().functions[id];
        let is_harmless = |expr: ExprId| match &code[expr] {
            Expr::Literal(_) | Expr::Name(Name::Local(_)) | Expr::This { .. } | Expr::Function(_) | Expr::Array(_) => {
                true
            }
            &Expr::Unary(_, operand) => code[operand].literal().is_some(),
            Expr::New(new) => {
                class.extends.is_none() && class.own_name.is_some() && code[new.callee].symbol() == class.own_name
            }
            &Expr::Assign {
                op: AssignOp::Plain,
                target: Target::Member(Member { object, key: Key::Name(name) }),
                ..
            } => code.kind == FunctionKind::Constructor && matches!(code[object], Expr::This { .. }) && can_store(name),
            _ => false,
        };
        code.params.iter().all(|param| param.target.symbol().is_some())
            && code.rest.is_none()
            && code[code.body].iter().all(|&stmt| matches!(code[stmt], Stmt::Expr(_) | Stmt::Return(_)))
            && cx.bindings().census(id).outline.exprs.iter().all(|site| is_harmless(site.expr))
    };
    let is_plain_field = |member: &ClassMember| {
        matches!(member.kind, ClassMemberKind::Field(Key::Name(_), _)) && !has_method(member.key(), &|it| it.is_static)
    };
    let may_run = |member: &&ClassMember| {
        !is_method(member) || member.code().is_some_and(|id| kind(id) == FunctionKind::Constructor)
    };
    let has_accessor_fields =
        class.members.iter().any(|member| matches!(member.kind, ClassMemberKind::AutoAccessor(..)));
    has_accessor_fields
        || !static_code.all(is_plain_field)
        || !class.members.iter().filter(may_run).filter_map(ClassMember::code).all(is_inert)
}
