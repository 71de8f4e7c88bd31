//! Compiles what TypeScript adds to classes: parameter properties, assigned fields, decorators and `accessor`.
//!
//! Each step edits the class in place. What it needs outside the class goes into [`Surroundings`], and this file
//! finds a place for that.

mod experimental;
mod fields;
mod keys;
mod metadata;
mod standard;
mod statics;

use burnish_ir::Edition;
use oxc::allocator::{ArenaBox, ArenaVec, TakeIn};
use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, VisitMut, walk_mut};
use oxc::semantic::ScopeFlags;
use oxc::span::{GetSpan, SPAN, Span};
use rustc_hash::FxHashMap;

use super::Context;
use crate::Diagnostic;
use crate::parse::build::{Builder, expression, statement, statements};
use crate::parse::redirect::{Redirect, symbol_of};

type Statements<'a> = ArenaVec<'a, Statement<'a>>;

pub fn compile<'a>(context: &Context<'a, '_>, program: &mut Program<'a>) {
    let mut names = InferredNames::default();
    if context.config.lowers_decorators() || context.predates_fields() {
        names.visit_program(program);
    }
    let mut classes = Classes { context, inferred_names: names.0 };
    classes.list(&mut program.body, context.builder.is_script);
}

/// The code that a class needs around it.
struct Surroundings<'a, 'b> {
    builder: &'b Builder<'a>,
    /// The variable that holds the class in `after`, and whose final value is the result.
    variable: &'a str,
    /// What the class is called.
    name: &'a str,
    before: Statements<'a>,
    after: Statements<'a>,
}

impl<'a> Surroundings<'a, '_> {
    /// A variable for this one evaluation of the class.
    fn temporary(&mut self, hint: &'static str, value: Option<Expression<'a>>) -> &'a str {
        let name = self.builder.fresh_name(hint);
        self.before.push(match value {
            Some(value) => statement!(self.builder, "let $0 = $1", name, value),
            None => statement!(self.builder, "let $0", name),
        });
        name
    }

    fn is_empty(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }

    fn value(&self, mut class: ArenaBox<'a, Class<'a>>) -> Expression<'a> {
        class.r#type = ClassType::ClassExpression;
        self.builder.named(&self.builder.string(self.name), Expression::ClassExpression(class))
    }

    fn into_statements(self, class: ArenaBox<'a, Class<'a>>, is_global: bool) -> Statements<'a> {
        let value = self.value(class);
        let template =
            if is_global && !self.before.is_empty() { "let $0; { $1; $0 = $2; $3 }" } else { "$1; let $0 = $2; $3" };
        statements!(self.builder, template, self.variable, self.before, value, self.after)
    }
}

struct Classes<'a, 'c> {
    context: &'c Context<'a, 'c>,
    inferred_names: FxHashMap<Span, Option<&'a str>>,
}

impl<'a> VisitMut<'a> for Classes<'a, '_> {
    fn visit_statements(&mut self, statements: &mut Statements<'a>) {
        self.list(statements, false);
    }

    fn visit_declaration(&mut self, declaration: &mut Declaration<'a>) {
        if !declaration.declare() {
            walk_mut::walk_declaration(self, declaration);
        }
    }

    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        walk_mut::walk_expression(self, expression);
        let (builder, Expression::ClassExpression(class)) = (self.context.builder, &mut *expression) else { return };
        let name =
            class.id.as_ref().map(|id| id.name.as_str()).or(self.inferred_names.get(&class.span).copied().flatten());
        let surroundings = self.class(class, builder.fresh_name("class"), name.unwrap_or_default());
        if surroundings.is_empty() {
            return;
        }
        let (variable, span) = (surroundings.variable, class.span);
        let body = surroundings.into_statements(class.take_in_box(builder), false);
        let mut suspension = Suspension(false);
        suspension.visit_statements(&body);
        if suspension.0 {
            let message =
                "`await` and `yield` are not supported in a class expression that has decorators or moved fields";
            builder.report(Diagnostic::error(message).with_help("Make it a class declaration").with_label(span));
        }
        *expression = expression!(builder, "(() => { $0; return $1; })()", body, variable);
    }
}

impl<'a, 'c> Classes<'a, 'c> {
    fn list(&mut self, statements: &mut Statements<'a>, is_global: bool) {
        walk_mut::walk_statements(self, statements);
        if !statements.iter_mut().any(|statement| declared_class(statement).is_some()) {
            return;
        }
        let builder = self.context.builder;
        for mut statement in statements.take_in(builder) {
            let Some(class) = declared_class(&mut statement) else {
                statements.push(statement);
                continue;
            };
            let name = class.id.as_ref().map(|id| id.name.as_str());
            let variable = name.unwrap_or_else(|| builder.fresh_name("default"));
            let surroundings = self.class(class, variable, name.unwrap_or("default"));
            if surroundings.is_empty() {
                statements.push(statement);
                continue;
            }
            statements.extend(surroundings.into_statements(class.take_in_box(builder), is_global));
            match statement {
                Statement::ExportDeclaration(_) => statements.push(statement!(builder, "export { $0 }", variable)),
                Statement::ExportDefaultDeclaration(_) => {
                    statements.push(statement!(builder, "export default $0", variable))
                }
                _ => {}
            }
        }
    }

    fn class(&self, class: &mut Class<'a>, variable: &'a str, name: &'a str) -> Surroundings<'a, 'c> {
        let (builder, config) = (self.context.builder, self.context.config);
        let mut around = Surroundings { builder, variable, name, before: builder.list([]), after: builder.list([]) };
        class.body.body.retain(|element| !is_signature(element));
        for element in &class.body.body {
            if element.has_decorator() && element.method_definition_kind() == Some(MethodDefinitionKind::Constructor) {
                builder.report(Diagnostic::error("a constructor cannot have a decorator").with_label(element.span()));
            }
        }
        if config.experimental_decorators == Some(true) {
            experimental::compile(self.context, class, &mut around);
        }
        class.body.body.retain(|element| !is_declared_field(element));
        let method_initializers =
            if config.lowers_decorators() { standard::compile(self.context, class, &mut around) } else { None };
        if config.lowers_fields() {
            statics::drop_empty_fields(builder, class);
        }
        fields::compile(self.context, class, &mut around, method_initializers);
        if self.context.predates_fields() && !self.keeps_static_blocks(class) {
            statics::move_out(self.context, class, &mut around);
        }
        around
    }

    /// Whether the class is an expression that would change inside a function of ours, and `--target` lets it stay.
    fn keeps_static_blocks(&self, class: &Class<'a>) -> bool {
        class.is_expression() && self.context.builder.allows(Edition::Es2022) && {
            let mut suspension = Suspension(false);
            suspension.visit_class(class);
            suspension.0 || class.id.is_none() && self.inferred_names.get(&class.span) == Some(&None)
        }
    }
}

fn declared_class<'a, 's>(statement: &'s mut Statement<'a>) -> Option<&'s mut Class<'a>> {
    let class = match statement {
        Statement::ClassDeclaration(class) => class,
        Statement::ExportDeclaration(export) => match &mut export.declaration {
            Declaration::ClassDeclaration(class) => class,
            _ => return None,
        },
        Statement::ExportDefaultDeclaration(export) => match &mut export.declaration {
            ExportDefaultDeclarationKind::ClassDeclaration(class) => class,
            _ => return None,
        },
        _ => return None,
    };
    (!class.declare).then_some(&mut **class)
}

fn is_signature(element: &ClassElement) -> bool {
    match element {
        ClassElement::MethodDefinition(method) => method.value.body.is_none(),
        ClassElement::TSIndexSignature(_) => true,
        _ => false,
    }
}

fn is_declared_field(element: &ClassElement) -> bool {
    element.is_abstract() || matches!(element, ClassElement::PropertyDefinition(field) if field.declare)
}

fn constructor<'a, 'c>(class: &'c mut Class<'a>) -> Option<&'c mut Function<'a>> {
    class.body.body.iter_mut().find_map(|element| match element {
        ClassElement::MethodDefinition(method) if method.kind.is_constructor() => Some(&mut *method.value),
        _ => None,
    })
}

/// Makes the class's own uses of its name read `alias()` instead, since a decorator may replace the class.
fn redirect_own_name<'a>(context: &Context<'a, '_>, class: &mut Class<'a>, mut alias: impl FnMut() -> &'a str) {
    let Some(symbol) = class.id.as_ref().and_then(|id| id.symbol_id.get()) else { return };
    let builder = context.builder;
    let place = |identifier: &IdentifierReference<'a>| {
        (symbol_of(&context.declarations.scoping, identifier) == Some(symbol)).then(|| builder.identifier(alias()))
    };
    Redirect { builder, hides_receiver: false, place }.visit_class_body(&mut class.body);
}

fn static_block<'a>(builder: &Builder<'a>, body: impl IntoIterator<Item = Statement<'a>>) -> ClassElement<'a> {
    ClassElement::new_static_block(SPAN, builder.list(body), builder)
}

/// The names that anonymous classes take from where they stand, which they would lose inside a function of ours.
/// `None` is for a key that is not a plain name or string.
#[derive(Default)]
struct InferredNames<'a>(FxHashMap<Span, Option<&'a str>>);

impl<'a> Visit<'a> for InferredNames<'a> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        let of_pattern = |pattern: &BindingPattern<'a>| pattern.get_identifier_name().map(|name| name.as_str());
        let of_key = |key: &PropertyKey<'a>| match key {
            PropertyKey::StaticIdentifier(key) => Some(key.name.as_str()),
            PropertyKey::StringLiteral(key) => Some(key.value.as_str()),
            _ => None,
        };
        let of_target = |target: &AssignmentTarget<'a>| match target {
            AssignmentTarget::AssignmentTargetIdentifier(identifier) => Some(identifier.name.as_str()),
            _ => None,
        };
        let (name, value) = match kind {
            AstKind::VariableDeclarator(it) => (of_pattern(&it.id), it.init.as_ref()),
            AstKind::AssignmentPattern(it) => (of_pattern(&it.left), Some(&it.right)),
            AstKind::FormalParameter(it) => (of_pattern(&it.pattern), it.initializer.as_deref()),
            AstKind::AssignmentExpression(it) => (of_target(&it.left), Some(&it.right)),
            AstKind::AssignmentTargetWithDefault(it) => (of_target(&it.binding), Some(&it.init)),
            AstKind::AssignmentTargetPropertyIdentifier(it) => (Some(it.binding.name.as_str()), it.init.as_ref()),
            AstKind::ObjectProperty(it) => (of_key(&it.key), Some(&it.value)),
            AstKind::PropertyDefinition(it) => (of_key(&it.key), it.value.as_ref()),
            AstKind::AccessorProperty(it) => (of_key(&it.key), it.value.as_ref()),
            AstKind::ExportDefaultDeclaration(it) => (Some("default"), it.declaration.as_expression()),
            _ => return,
        };
        let has_key =
            matches!(kind, AstKind::ObjectProperty(_) | AstKind::PropertyDefinition(_) | AstKind::AccessorProperty(_));
        if let Some(Expression::ClassExpression(class)) = value.map(Expression::get_inner_expression)
            && (name.is_some() || has_key)
        {
            self.0.insert(class.span, name);
        }
    }
}

/// Finds an `await` or `yield` of the enclosing function.
struct Suspension(bool);

impl<'a> Visit<'a> for Suspension {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        self.0 |= matches!(kind, AstKind::AwaitExpression(_) | AstKind::YieldExpression(_));
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}
}
