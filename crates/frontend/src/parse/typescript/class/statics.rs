//! Runs static initializers after the class is bound to its name, as tsc does for a target before ES2022.
//!
//! Code may rely on that: in `class A { static one = make() }`, a `make` that reads `A` would otherwise throw. It also
//! takes out the static blocks that earlier steps added, which such a target does not have.
//!
//! ```text
//! class A { static { this.a = 1 } }          let A = class A {}; A.a = 1
//! class A { static #a = f() }                let A = class A { static #a; static [key]() {
//!                                                delete this[key]; this.#a = f() } }; A[key]()
//! ```

use oxc::allocator::TakeIn;
use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, VisitMut, walk_mut};
use oxc::semantic::ScopeFlags;

use super::keys::{Members, access, initialize, saved_key};
use super::{Context, Surroundings};
use crate::parse::build::{Builder, class_element, statement};

/// For a target before ES2022, tsc does not define a static field that has no value.
pub fn drop_empty_fields<'a>(builder: &Builder<'a>, class: &mut Class<'a>) {
    let mut members = Members::new(builder);
    for element in class.body.body.take_in(builder) {
        match element {
            ClassElement::PropertyDefinition(it) if it.r#static && it.value.is_none() => members.push_emptied(it),
            element => members.push(element),
        }
    }
    members.finish(class);
}

pub fn move_out<'a>(context: &Context<'a, '_>, class: &mut Class<'a>, around: &mut Surroundings<'a, '_>) {
    let (builder, config) = (around.builder, context.config);
    let needs = Needs::of(class);
    let may_read_class = needs.calls && class.is_declaration() && config.lowers_fields();
    if !may_read_class && !needs.has_added_block {
        return;
    }
    let (mut members, mut moved) = (Members::new(builder), builder.list([]));
    for element in class.body.body.take_in(builder) {
        match element {
            ClassElement::StaticBlock(block) if block.span.is_empty() => moved.extend(block.unbox().body),
            ClassElement::StaticBlock(block) => moved.push(statement!(builder, "(() => { $0 })()", block.unbox().body)),
            ClassElement::PropertyDefinition(mut field) if field.r#static => {
                moved.extend(initialize(around, "this", &mut field, config.defines_class_fields()));
                members.push_emptied(field);
            }
            ClassElement::AccessorProperty(mut accessor) if accessor.r#static => {
                if let Some(value) = accessor.value.take() {
                    let key = saved_key(around, &mut accessor.key, true);
                    let place = access(builder, "this", &accessor.key, &key);
                    moved.push(statement!(builder, "$0 = $1", place, builder.named(&key, value)));
                }
                members.push(ClassElement::AccessorProperty(accessor));
            }
            element => members.push(element),
        }
    }
    // Initializers that tsc leaves in the class stay strict code.
    let loses_strictness = builder.is_script && !config.is_always_strict() && !config.lowers_fields();
    if needs.class_scope || loses_strictness || !members.pending.is_empty() {
        let key = builder.string("(static initializers)");
        members.push(class_element!(builder, "static [$0]() { delete this[$0]; $1 }", &key, moved));
        moved = builder.list([statement!(builder, "$0[$1]()", around.variable, key)]);
    } else if needs.captures_this {
        // The class's variable may be assigned again before a closure reads it.
        let owner = around.temporary("owner", None);
        StaticThis { builder, class: owner }.visit_statements(&mut moved);
        moved.insert(0, statement!(builder, "$0 = $1", owner, around.variable));
    } else {
        StaticThis { builder, class: around.variable }.visit_statements(&mut moved);
    }
    around.after.splice(0..0, moved);
    members.finish(class);
}

/// What the static initializers of a class use.
#[derive(Default)]
struct Needs<'a> {
    /// Whether an initializer calls anything. If none does, the source's initializers can stay in the class, where they
    /// are easier to optimize.
    calls: bool,
    has_added_block: bool,
    /// Whether an initializer must stay inside the class, as one that uses `super` or a private name must.
    class_scope: bool,
    captures_this: bool,
    /// The name of a class expression, which is bound only inside it.
    inner_name: Option<Ident<'a>>,
    function_depth: u32,
}

impl<'a> Needs<'a> {
    fn of(class: &Class<'a>) -> Self {
        let inner_name = class.id.as_ref().filter(|_| class.is_expression()).map(|id| id.name);
        let mut needs = Self { inner_name, ..Self::default() };
        for element in &class.body.body {
            match element {
                ClassElement::StaticBlock(block) => {
                    needs.has_added_block |= block.span.is_empty();
                    needs.visit_static_block(block);
                }
                ClassElement::PropertyDefinition(field) if field.r#static => needs.visit_property_definition(field),
                ClassElement::AccessorProperty(it) if it.r#static => needs.visit_accessor_property(it),
                _ => {}
            }
        }
        needs
    }
}

impl<'a> Visit<'a> for Needs<'a> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        match kind {
            AstKind::CallExpression(_) | AstKind::NewExpression(_) | AstKind::TaggedTemplateExpression(_) => {
                self.calls |= self.function_depth == 0;
            }
            AstKind::ThisExpression(it) => self.captures_this |= self.function_depth > 0 && !it.span.is_empty(),
            AstKind::Super(_) | AstKind::NewTarget(_) | AstKind::PrivateIdentifier(_) => self.class_scope = true,
            AstKind::IdentifierReference(it) => {
                self.class_scope |= it.name == "eval" || Some(it.name) == self.inner_name
            }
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

/// Replaces `this` in static initializers with a variable.
pub struct StaticThis<'a, 'b> {
    pub builder: &'b Builder<'a>,
    pub class: &'a str,
}

impl<'a> VisitMut<'a> for StaticThis<'a, '_> {
    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        match expression {
            Expression::ThisExpression(_) => *expression = self.builder.identifier(self.class),
            _ => walk_mut::walk_expression(self, expression),
        }
    }

    fn visit_function(&mut self, _: &mut Function<'a>, _: ScopeFlags) {}

    fn visit_class_element(&mut self, element: &mut ClassElement<'a>) {
        match element {
            ClassElement::MethodDefinition(it) => self.visit_property_key(&mut it.key),
            ClassElement::PropertyDefinition(it) => self.visit_property_key(&mut it.key),
            _ => {}
        }
    }
}
