//! Classes and their members.

use burnish_ir::{Class, ClassMember, ClassMemberKind, Edition, Expr, ExprId, FuncId, FunctionKind, FunctionName, Key};
use oxc::ast::ast::{self, ClassElement, MethodDefinitionKind};
use oxc::span::GetSpan;

use super::bind::Bound;
use super::expr::{ANONYMOUS, name_behind};
use super::{Lowerer, span};

impl<'a> Lowerer<'a> {
    /// `name` is what the class is called if it does not say.
    pub(super) fn class(&mut self, class: &ast::Class<'a>, name: FunctionName) -> Expr {
        self.newest.note(Edition::Es2015, "a class", class.span);
        let own_name = class.id.as_ref().map(|id| self.bound.declaration(id));
        let is_derived = class.heritage.is_some();
        Expr::Class(Box::new(Class {
            name: own_name.map_or(name, |meaning| FunctionName::Known(meaning.atom)),
            own_name: own_name.and_then(|meaning| meaning.name.symbol()),
            decorators: self.decorators(&class.decorators),
            extends: class.heritage.as_ref().map(|heritage| self.expr(&heritage.expression)),
            members: class.body.body.iter().filter_map(|member| self.class_member(member, is_derived)).collect(),
        }))
    }

    fn decorators(&mut self, decorators: &[ast::Decorator<'a>]) -> Vec<ExprId> {
        let decorator = |decorator: &ast::Decorator<'a>| {
            self.newest.note(Edition::EsNext, "a decorator", decorator.span);
            self.expr(&decorator.expression)
        };
        decorators.iter().map(decorator).collect()
    }

    fn class_member(&mut self, member: &ClassElement<'a>, is_derived: bool) -> Option<ClassMember> {
        let (decorators, kind) = match member {
            ClassElement::MethodDefinition(it) => (self.decorators(&it.decorators), self.method(it, is_derived)),
            ClassElement::PropertyDefinition(it) => {
                self.newest.note(Edition::Es2022, "a class field", it.span);
                let (decorators, key) = (self.decorators(&it.decorators), self.key(&it.key, it.computed));
                (decorators, ClassMemberKind::Field(key, self.field_initializer(key, it.value.as_ref())))
            }
            ClassElement::AccessorProperty(it) => {
                self.newest.note(Edition::EsNext, "an `accessor` field", it.span);
                let (decorators, key) = (self.decorators(&it.decorators), self.key(&it.key, it.computed));
                (decorators, ClassMemberKind::AutoAccessor(key, self.field_initializer(key, it.value.as_ref())))
            }
            ClassElement::StaticBlock(it) => {
                self.newest.note(Edition::Es2022, "a static block", it.span);
                let fill = |this: &mut Self| this.function_body(&[], &it.body);
                let block = self.inside(Bound::function(&it.scope_id), FunctionKind::StaticBlock, ANONYMOUS, fill);
                (Vec::new(), ClassMemberKind::StaticBlock(block))
            }
            ClassElement::TSIndexSignature(_) => return None,
        };
        let is_static = member.r#static() || member.is_static_block();
        Some(ClassMember { kind, is_static, decorators, span: span(member.span()) })
    }

    fn method(&mut self, method: &ast::MethodDefinition<'a>, is_derived: bool) -> ClassMemberKind {
        let kind = match method.kind {
            MethodDefinitionKind::Constructor if is_derived => FunctionKind::DerivedConstructor,
            MethodDefinitionKind::Constructor => FunctionKind::Constructor,
            MethodDefinitionKind::Method => FunctionKind::Method,
            MethodDefinitionKind::Get => FunctionKind::Getter,
            MethodDefinitionKind::Set => FunctionKind::Setter,
        };
        let key = self.key(&method.key, method.computed);
        ClassMemberKind::Method(key, self.function(&method.value, kind, FunctionName::FromKey))
    }

    fn field_initializer(&mut self, key: Key, value: Option<&ast::Expression<'a>>) -> Option<FuncId> {
        let value = value?;
        let fill = |this: &mut Self| this.returning(value, name_behind(key));
        Some(self.inside(self.bound.field_initializer(value), FunctionKind::FieldInitializer, ANONYMOUS, fill))
    }
}
