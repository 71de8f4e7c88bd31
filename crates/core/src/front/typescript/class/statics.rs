//! Runs static initializers after the class is bound to its name, as tsc does for a target before ES2022.
//!
//! Code may rely on that: in `class A { static one = make() }`, a `make` that reads `A` would otherwise throw.

use oxc::allocator::TakeIn;
use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::ast_visit::Visit;

use super::keys::{Members, initialize};
use super::{Context, Surroundings, static_block};
use crate::front::build::statement;

pub fn lower<'a>(context: &Context<'a, '_>, class: &mut Class<'a>, around: &mut Surroundings<'a, '_>) {
    let builder = around.builder;
    // For these targets, tsc does not define a static field that has no value.
    let mut members = Members::new(builder);
    for element in class.body.body.take_in(builder) {
        match element {
            ClassElement::PropertyDefinition(it) if it.r#static && it.value.is_none() => members.push_emptied(it),
            element => members.push(element),
        }
    }
    members.finish(class);
    let needs = Needs::of(class);
    if needs.calls && class.is_declaration() {
        defer(context, class, around, &needs);
    }
}

fn defer<'a>(context: &Context<'a, '_>, class: &mut Class<'a>, around: &mut Surroundings<'a, '_>, needs: &Needs) {
    let builder = around.builder;
    let receiver = if needs.class_scope { "this" } else { around.variable };
    let (mut members, mut deferred) = (Members::new(builder), builder.list([]));
    for element in class.body.body.take_in(builder) {
        match element {
            ClassElement::StaticBlock(block) => {
                deferred.push(statement!(builder, "(() => { $0 })()", block.unbox().body))
            }
            ClassElement::PropertyDefinition(mut field) if field.r#static => {
                deferred.extend(initialize(around, receiver, &mut field, context.config.defines_class_fields()));
                members.push_emptied(field);
            }
            element => members.push(element),
        }
    }
    if needs.class_scope {
        let initialize = around.temporary("initialize", None);
        members.push(static_block(builder, [statement!(builder, "$0 = () => { $1 }", initialize, deferred)]));
        deferred = builder.list([statement!(builder, "$0()", initialize)]);
    }
    around.after.splice(0..0, deferred);
    members.finish(class);
}

#[derive(Default)]
struct Needs {
    /// Whether an initializer calls anything. If none does, they stay in the class, where they are easier to optimize.
    calls: bool,
    /// Whether they can only be written inside the class.
    class_scope: bool,
    function_depth: u32,
}

impl Needs {
    fn of(class: &Class) -> Self {
        let mut needs = Self::default();
        for element in &class.body.body {
            match element {
                ClassElement::StaticBlock(block) => needs.visit_static_block(block),
                ClassElement::PropertyDefinition(field) if field.r#static => needs.visit_property_definition(field),
                _ => {}
            }
        }
        needs
    }
}

impl<'a> Visit<'a> for Needs {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        match kind {
            AstKind::CallExpression(_) | AstKind::NewExpression(_) | AstKind::TaggedTemplateExpression(_) => {
                self.calls |= self.function_depth == 0;
            }
            AstKind::ThisExpression(_)
            | AstKind::Super(_)
            | AstKind::NewTarget(_)
            | AstKind::PrivateIdentifier(_)
            | AstKind::StaticBlock(_) => self.class_scope = true,
            AstKind::FunctionBody(_) | AstKind::ArrowFunctionExpression(_) => self.function_depth += 1,
            _ => {}
        }
    }

    fn leave_node(&mut self, kind: AstKind<'a>) {
        if matches!(kind, AstKind::FunctionBody(_) | AstKind::ArrowFunctionExpression(_)) {
            self.function_depth -= 1;
        }
    }
}
