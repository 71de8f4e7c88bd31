//! Classes and their members.

use burnish_ir::*;

use super::Printer;
use super::expr::Precedence;
use super::member::KeyPlace;

impl<'a> Printer<'a> {
    /// Prints a class. With `true_name`, it sets its own `name` before any of its static code runs.
    pub fn class(&mut self, class: &'a Class, own_name: Option<&str>, true_name: Option<&str>) {
        self.decorators(&class.decorators);
        self.nested(|this| {
            this.context.strict = true;
            this.out.keyword("class");
            if let Some(name) = own_name {
                this.out.keyword(name);
            }
            if let Some(base) = class.extends {
                this.out.keyword("extends");
                this.expr(base, Precedence::Call);
                this.out.space();
            }
            this.out.open();
            if let Some(name) = true_name {
                this.out.new_line();
                this.out.keyword("static");
                this.out.open();
                this.out.new_line();
                this.redefine_name(name, |this| this.out.word("this"));
                this.out.semicolon();
                this.out.close();
            }
            class.members.iter().for_each(|member| this.class_member(member));
            this.out.close();
        });
    }

    fn class_member(&mut self, member: &'a ClassMember) {
        self.legal_comments_before(member.span);
        self.out.new_line();
        self.out.mark(member.span);
        self.decorators(&member.decorators);
        if member.is_static || matches!(member.kind, ClassMemberKind::StaticBlock(_)) {
            self.out.keyword("static");
        }
        let place = if member.is_static { KeyPlace::StaticClassMember } else { KeyPlace::ClassMember };
        match member.kind {
            ClassMemberKind::Method(key, function) => self.method(key, place, function),
            ClassMemberKind::Field(key, value) => self.field(key, place, value),
            ClassMemberKind::AutoAccessor(key, value) => {
                self.out.keyword("accessor");
                self.field(key, place, value);
            }
            ClassMemberKind::StaticBlock(function) => self.static_block(function),
        }
    }

    fn field(&mut self, key: Key, place: KeyPlace, value: Option<FuncId>) {
        self.key(key, place);
        if let Some(value) = value {
            self.out.spaced("=");
            self.field_value(value, self.position_behind(key));
        }
        self.out.semicolon();
    }

    fn decorators(&mut self, decorators: &[ExprId]) {
        for &decorator in decorators {
            self.out.push("@");
            let is_name = matches!(self.function[decorator], Expr::Name(_));
            self.parenthesized_if(!is_name, |this| this.expr(decorator, Precedence::Comma));
            self.out.push(" ");
        }
    }
}
