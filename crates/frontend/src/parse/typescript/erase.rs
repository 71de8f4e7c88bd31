//! Removes what exists only for the type checker, and writes out the members of `const` enums where they are read.

use oxc::allocator::{ArenaVec, TakeIn};
use oxc::ast::ast::*;
use oxc::ast_visit::{VisitMut, walk_mut};
use oxc::semantic::ScopeFlags;
use oxc::span::{GetSpan, GetSpanMut};
use rustc_hash::FxHashSet;

use super::Context;
use super::constant::lookup_path;
use super::declarations::Entity;
use crate::Diagnostic;
use crate::parse::build::into_target;

pub fn erase<'a>(context: &Context<'a, '_>, program: &mut Program<'a>) {
    let const_enums = context.declarations.containers.iter().filter(|container| container.is_const_enum);
    let const_members = const_enums.flat_map(|container| container.members.keys().copied()).collect();
    Eraser { context, const_members }.visit_program(program);
}

struct Eraser<'a, 'c> {
    context: &'c Context<'a, 'c>,
    /// The names of the members of all `const` enums, so that few paths need looking up.
    const_members: FxHashSet<&'a str>,
}

impl<'a> Eraser<'a, '_> {
    fn is_erased(&self, statement: &Statement) -> bool {
        match statement {
            Statement::ImportDeclaration(import) => import.import_kind.is_type(),
            Statement::ExportAllDeclaration(export) => export.export_kind.is_type(),
            Statement::ExportFromDeclaration(export) => export.export_kind.is_type(),
            Statement::ExportNamedDeclaration(export) => export.export_kind.is_type(),
            Statement::ExportDeclaration(export) => self.is_erased_declaration(&export.declaration),
            Statement::ExportDefaultDeclaration(export) => match &export.declaration {
                ExportDefaultDeclarationKind::TSInterfaceDeclaration(_) => true,
                ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.body.is_none(),
                ExportDefaultDeclarationKind::ClassDeclaration(class) => class.declare,
                value => self.names_a_type(value.to_expression()),
            },
            Statement::TSExportAssignment(export) => self.names_a_type(&export.expression),
            Statement::TSNamespaceExportDeclaration(_) => true,
            _ => statement.as_declaration().is_some_and(|declaration| self.is_erased_declaration(declaration)),
        }
    }

    fn is_erased_declaration(&self, declaration: &Declaration) -> bool {
        let declarations = &self.context.declarations;
        match declaration {
            Declaration::VariableDeclaration(_)
            | Declaration::ClassDeclaration(_)
            | Declaration::TSEnumDeclaration(_) => declaration.declare(),
            Declaration::FunctionDeclaration(function) => function.body.is_none(),
            Declaration::TSNamespaceDeclaration(it) => it.declare || !declarations.blocks[&it.scope_id()].has_code,
            Declaration::TSImportEqualsDeclaration(alias) => !declarations.is_value(declarations.lookup_alias(alias)),
            Declaration::TSTypeAliasDeclaration(_)
            | Declaration::TSInterfaceDeclaration(_)
            | Declaration::TSExternalModuleDeclaration(_)
            | Declaration::TSGlobalDeclaration(_) => true,
        }
    }

    fn names_a_type(&self, expression: &Expression) -> bool {
        let declarations = &self.context.declarations;
        let Expression::Identifier(identifier) = expression else { return false };
        declarations.lookup(identifier).is_some_and(|entity| !declarations.is_value(entity))
    }

    fn const_enum_member(&self, expression: &Expression<'a>) -> Option<Expression<'a>> {
        let declarations = &self.context.declarations;
        let member = expression.as_member_expression()?;
        let name = member.static_property_name().filter(|name| self.const_members.contains(name))?;
        let Entity::Container(owner) = lookup_path(declarations, member.object())? else { return None };
        let owner = &declarations.containers[owner];
        match owner.members.get(name)? {
            Entity::Constant(constant) if owner.is_const_enum => constant.to_literal(self.context.builder),
            _ => None,
        }
    }
}

impl<'a> VisitMut<'a> for Eraser<'a, '_> {
    fn visit_statements(&mut self, statements: &mut ArenaVec<'a, Statement<'a>>) {
        statements.retain(|statement| !self.is_erased(statement));
        walk_mut::walk_statements(self, statements);
    }

    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        let builder = self.context.builder;
        while let Some(inner) = inside_assertion(expression) {
            *expression = inner.take_in(builder);
        }
        if let Some(mut literal) = self.const_enum_member(expression) {
            *literal.span_mut() = expression.span();
            *expression = literal;
        }
        walk_mut::walk_expression(self, expression);
    }

    fn visit_chain_element(&mut self, element: &mut ChainElement<'a>) {
        if let ChainElement::TSNonNullExpression(assertion) = element {
            let inner = assertion.expression.take_in(self.context.builder).into_inner_expression();
            *element = match inner {
                Expression::ChainExpression(chain) => chain.unbox().expression,
                inner => inner.into_chain_element().expect("a chain ends in a call or a member access"),
            };
            return self.visit_chain_element(element);
        }
        walk_mut::walk_chain_element(self, element);
    }

    fn visit_simple_assignment_target(&mut self, target: &mut SimpleAssignmentTarget<'a>) {
        let builder = self.context.builder;
        if let Some(asserted) = target.get_expression_mut() {
            let inner = asserted.take_in(builder).into_inner_expression();
            if !inner.is_identifier_reference() && !inner.is_member_expression() {
                return builder.report(Diagnostic::error("this cannot be assigned to").with_label(inner.span()));
            }
            *target = into_target(inner);
        }
        walk_mut::walk_simple_assignment_target(self, target);
    }

    fn visit_variable_declarator(&mut self, it: &mut VariableDeclarator<'a>) {
        (it.type_annotation, it.definite) = (None, false);
        walk_mut::walk_variable_declarator(self, it);
    }

    fn visit_function(&mut self, it: &mut Function<'a>, flags: ScopeFlags) {
        (it.type_parameters, it.this_param, it.return_type) = (None, None, None);
        walk_mut::walk_function(self, it, flags);
    }

    fn visit_arrow_function_expression(&mut self, it: &mut ArrowFunctionExpression<'a>) {
        (it.type_parameters, it.return_type) = (None, None);
        walk_mut::walk_arrow_function_expression(self, it);
    }

    fn visit_formal_parameter(&mut self, it: &mut FormalParameter<'a>) {
        (it.type_annotation, it.accessibility) = (None, None);
        (it.optional, it.readonly, it.r#override) = (false, false, false);
        self.refuse_parameter_decorators(&it.decorators);
        walk_mut::walk_formal_parameter(self, it);
    }

    fn visit_formal_parameter_rest(&mut self, it: &mut FormalParameterRest<'a>) {
        it.type_annotation = None;
        self.refuse_parameter_decorators(&it.decorators);
        walk_mut::walk_formal_parameter_rest(self, it);
    }

    fn visit_catch_parameter(&mut self, it: &mut CatchParameter<'a>) {
        it.type_annotation = None;
        walk_mut::walk_catch_parameter(self, it);
    }

    fn visit_call_expression(&mut self, it: &mut CallExpression<'a>) {
        it.type_arguments = None;
        walk_mut::walk_call_expression(self, it);
    }

    fn visit_new_expression(&mut self, it: &mut NewExpression<'a>) {
        it.type_arguments = None;
        walk_mut::walk_new_expression(self, it);
    }

    fn visit_tagged_template_expression(&mut self, it: &mut TaggedTemplateExpression<'a>) {
        it.type_arguments = None;
        walk_mut::walk_tagged_template_expression(self, it);
    }

    fn visit_class(&mut self, it: &mut Class<'a>) {
        (it.type_parameters, it.r#abstract) = (None, false);
        it.implements.clear();
        if let Some(heritage) = &mut it.heritage {
            heritage.type_arguments = None;
        }
        walk_mut::walk_class(self, it);
    }

    fn visit_property_definition(&mut self, it: &mut PropertyDefinition<'a>) {
        it.type_annotation = None;
        walk_mut::walk_property_definition(self, it);
    }

    fn visit_accessor_property(&mut self, it: &mut AccessorProperty<'a>) {
        it.type_annotation = None;
        walk_mut::walk_accessor_property(self, it);
    }
}

impl Eraser<'_, '_> {
    /// Reports a parameter's decorators. Those that are allowed have been compiled away by now.
    fn refuse_parameter_decorators(&self, decorators: &[Decorator]) {
        if let Some(decorator) = decorators.first() {
            let error = Diagnostic::error("this parameter cannot have a decorator").with_label(decorator.span);
            let help = "Those of a class's constructor and methods can, with `experimentalDecorators` in tsconfig.json";
            self.context.builder.report(error.with_help(help));
        }
    }
}

fn inside_assertion<'a, 'e>(expression: &'e mut Expression<'a>) -> Option<&'e mut Expression<'a>> {
    match expression {
        Expression::TSAsExpression(it) => Some(&mut it.expression),
        Expression::TSSatisfiesExpression(it) => Some(&mut it.expression),
        Expression::TSTypeAssertion(it) => Some(&mut it.expression),
        Expression::TSNonNullExpression(it) => Some(&mut it.expression),
        Expression::TSInstantiationExpression(it) => Some(&mut it.expression),
        _ => None,
    }
}
