//! The walk that lists scopes, declarations and references.

use burnish_ir::{FunctionFlags, FunctionKind};
use oxc::ast_visit::{VisitJs, walk_js};
use oxc::span::GetSpan;
use oxc::syntax::operator::UnaryOperator;
use oxc::syntax::scope::ScopeFlags;

use super::*;
use crate::lower::span;

/// Code that is not minified seldom has less source than this for each function, scope, binding and reference.
const BYTES_PER_ITEM: [usize; 4] = [220, 70, 55, 14];

/// How the identifiers of a pattern are declared.
#[derive(Clone, Copy)]
enum Declaring {
    Var(Usage),
    Here(SymbolKind),
}

impl<'s> Binder<'s> {
    pub(super) fn collect(
        program: &ast::Program<'s>,
        goal: Goal,
        export_patterns: ExportPatterns,
        language: Language,
    ) -> Self {
        let [functions, scopes, bindings, references] = BYTES_PER_ITEM.map(|bytes| program.source_text.len() / bytes);
        let mut binder = Self {
            goal,
            atoms: Atoms::default(),
            functions: IdVec::with_capacity(functions),
            frames: IdVec::with_capacity(functions),
            scopes: IdVec::with_capacity(scopes),
            bindings: IdVec::with_capacity(bindings),
            references: IdVec::with_capacity(references),
            declared: FxHashMap::with_capacity_and_hasher(bindings / 2, Default::default()),
            trail: Vec::with_capacity(references + scopes * 2),
            block_functions: Vec::new(),
            field_initializers: FxHashMap::default(),
            kept: FxHashSet::default(),
            source: program.source_text,
            language,
            replacements: Vec::new(),
            listed_exports: Vec::new(),
            export_patterns,
            has_listed: false,
            current: ScopeId::new(0),
            size: Size::default(),
        };
        let is_strict = goal == Goal::Module || program.has_use_strict_directive();
        let top = binder.functions.push(Function::new(FunctionKind::TopLevel, span(program.span)));
        binder.functions[top].flags.set(FunctionFlags::STRICT, is_strict);
        binder.functions[top].flags.set(FunctionFlags::FIXED_SCOPES, goal == Goal::Script);
        let scope = binder.scopes.push(Scope::new(None, top, binder.current, 0, is_strict));
        binder.frames.push(Frame { parent: None, params: scope, has_simple_params: true, arguments: None });
        binder.trail.push(Event::Enter(scope));
        binder.visit_statements(&program.body);
        binder.reserve(top, Size::default());
        if export_patterns != ExportPatterns::Ignored {
            binder.keep_reexports(&program.body);
        }
        binder
    }

    /// Reserves a function's arenas, with some room for the passes, and restores the size of the enclosing function.
    fn reserve(&mut self, id: FuncId, outer: Size) {
        let Size { exprs, stmts } = std::mem::replace(&mut self.size, outer);
        self.functions[id].reserve(exprs + exprs / 8, stmts + stmts / 8 + 1);
    }

    fn enter(&mut self) -> ScopeId {
        let outer = &self.scopes[self.current];
        let scope = Scope::new(Some(self.current), outer.function, outer.variables, outer.depth + 1, outer.is_strict);
        self.current = self.scopes.push(scope);
        self.trail.push(Event::Enter(self.current));
        self.current
    }

    fn leave(&mut self) {
        self.trail.push(Event::Leave(self.current));
        self.current = self.scopes[self.current].parent.expect("the top level is never left");
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        self.enter();
        visit(self);
        self.leave();
    }

    fn add_reference(&mut self, name: Atom, usage: Usage, binding: Option<BindingId>) -> ReferenceId {
        self.references.push(Reference { name, usage, binding, lookup: Lookup::Static, is_spelled: false })
    }

    fn refer(&mut self, identifier: &ast::IdentifierReference<'_>, usage: Usage) {
        self.size.exprs += usize::from(usage == Usage::ReadPart);
        let name = self.atoms.intern(&identifier.name);
        let id = self.add_reference(name, usage, None);
        self.trail.push(Event::Reference(id));
        identifier.set_reference_id(oxc::syntax::reference::ReferenceId::from_usize(id.index()));
    }

    fn declare(&mut self, identifier: &ast::BindingIdentifier<'_>, how: Declaring) -> BindingId {
        let name = self.atoms.intern(&identifier.name);
        let (scope, kind, usage) = match how {
            Declaring::Var(usage) => (self.scopes[self.current].variables, SymbolKind::Var, usage),
            Declaring::Here(kind) => (self.current, kind, Usage::Mention),
        };
        // Of two parameters with one name, the first is a binding of its own that nothing can refer to.
        let may_repeat = matches!(kind, SymbolKind::Var | SymbolKind::BlockFunction);
        let earlier = if may_repeat { self.declared_in(scope, name) } else { None };
        let binding = earlier.unwrap_or_else(|| self.add_binding(scope, name, kind, span(identifier.span)));
        let id = self.add_reference(name, usage, Some(binding));
        if kind == SymbolKind::Var {
            self.trail.push(Event::Reference(id));
        } else if earlier.is_some() {
            // Only `function` can declare a name twice in one block, so these declarations must stay as they are.
            self.pin_fully(binding);
        }
        identifier.set_symbol_id(oxc::syntax::symbol::SymbolId::from_usize(id.index()));
        binding
    }

    fn declare_pattern(&mut self, pattern: &ast::BindingPattern<'_>, how: Declaring) {
        let rest = match pattern {
            ast::BindingPattern::BindingIdentifier(identifier) => {
                self.declare(identifier, how);
                return;
            }
            ast::BindingPattern::AssignmentPattern(pattern) => {
                self.declare_pattern(&pattern.left, how);
                return self.visit_expression(&pattern.right);
            }
            ast::BindingPattern::ObjectPattern(pattern) => {
                for property in &pattern.properties {
                    self.visit_property_key(&property.key);
                    self.declare_pattern(&property.value, how);
                }
                &pattern.rest
            }
            ast::BindingPattern::ArrayPattern(pattern) => {
                pattern.elements.iter().flatten().for_each(|element| self.declare_pattern(element, how));
                &pattern.rest
            }
        };
        if let Some(rest) = rest {
            self.declare_pattern(&rest.argument, how);
        }
    }

    fn declare_variables(&mut self, declaration: &ast::VariableDeclaration<'_>, is_loop_target: bool) {
        // Each declarator becomes a statement, and most then become an assignment.
        self.size.stmts += declaration.declarations.len().saturating_sub(1);
        self.size.exprs += declaration.declarations.len();
        for declarator in &declaration.declarations {
            let stores = is_loop_target || declarator.init.is_some();
            let how = match declaration.kind {
                ast::VariableDeclarationKind::Var => Declaring::Var(if stores { Usage::Write } else { Usage::Mention }),
                ast::VariableDeclarationKind::Let => Declaring::Here(SymbolKind::Let),
                _ => Declaring::Here(SymbolKind::Const),
            };
            self.declare_pattern(&declarator.id, how);
            if let Some(init) = &declarator.init {
                self.visit_expression(init);
            }
        }
    }

    fn declare_function(&mut self, function: &ast::Function<'_>, identifier: &ast::BindingIdentifier<'_>) {
        let Scope { variables, is_strict, .. } = self.scopes[self.current];
        if variables == self.current {
            let binding = self.declare(identifier, Declaring::Var(Usage::Write));
            self.bindings[binding].uses.holds_function = true;
            return;
        }
        let binding = self.declare(identifier, Declaring::Here(SymbolKind::BlockFunction));
        if is_strict || function.r#async || function.generator {
            return;
        }
        // Engines disagree on whether one such function stops another from being hoisted, so we assume it may not.
        self.bindings[binding].forbids_var = false;
        self.block_functions.push(BlockFunction { binding, twin: None, namesakes: Vec::new() });
        if self.bindings[binding].name == Atom::ARGUMENTS {
            // Engines also disagree on a block function named `arguments`, so it is treated like a direct `eval`.
            self.note_direct_eval();
        }
    }

    /// Visits a function, from its own name to its end.
    fn function(&mut self, shape: FunctionShape<'_, '_>, visit_body: impl FnOnce(&mut Self)) -> FuncId {
        let outer = self.current;
        let parent = self.scopes[outer].function;
        let mut function = Function::new(shape.kind, span(shape.span));
        function.flags = self.functions[parent].flags & FunctionFlags::ISOLATED;
        function.flags.set(FunctionFlags::STRICT, self.scopes[outer].is_strict);
        for directive in shape.directives {
            function.flags |= match directive.directive.as_str() {
                "use strict" => FunctionFlags::STRICT,
                "use asm" => FunctionFlags::ISOLATED | FunctionFlags::VERBATIM,
                _ => FunctionFlags::ISOLATED,
            };
        }
        let id = self.functions.push(function);
        let outer_size = std::mem::take(&mut self.size);

        if let Some(own_name) = shape.own_name {
            self.enter_part_of(id);
            self.declare(own_name, Declaring::Here(SymbolKind::OwnName));
        }
        let params = self.enter_part_of(id);
        let arguments = (shape.kind == FunctionKind::Plain)
            .then(|| self.add_binding(params, Atom::ARGUMENTS, SymbolKind::Arguments, Span::default()));
        let has_simple_params = shape.params.is_none_or(are_simple);
        self.frames.push(Frame { parent: Some(parent), params, has_simple_params, arguments });
        if let Some(params) = shape.params {
            self.visit_formal_parameters(params);
        }
        self.enter_part_of(id);
        visit_body(self);
        while self.current != outer {
            self.leave();
        }
        self.reserve(id, outer_size);
        id
    }

    fn enter_part_of(&mut self, function: FuncId) -> ScopeId {
        let id = self.enter();
        let scope = &mut self.scopes[id];
        (scope.function, scope.variables) = (function, id);
        scope.is_strict = self.functions[function].is(FunctionFlags::STRICT);
        id
    }

    fn field(
        &mut self,
        decorators: &[ast::Decorator<'_>],
        key: &ast::PropertyKey<'_>,
        value: Option<&ast::Expression<'_>>,
    ) {
        decorators.iter().for_each(|decorator| self.visit_decorator(decorator));
        self.visit_property_key(key);
        if let Some(value) = value {
            let shape = FunctionShape::bare(FunctionKind::FieldInitializer, value.span());
            let function = self.function(shape, |this| this.visit_expression(value));
            self.field_initializers.insert(value.address(), function);
        }
    }

    fn note_direct_eval(&mut self) {
        let Scope { variables, is_strict, .. } = self.scopes[self.current];
        let declares_globals = self.goal == Goal::Script && self.scopes[variables].parent.is_none();
        if !is_strict && !declares_globals {
            self.scopes[variables].lookup = Lookup::Eval;
        }
        // Shadowed bindings are exposed too: under another name they would no longer be shadowed.
        let mut next = Some(self.current);
        while let Some(scope) = next.map(|id| &mut self.scopes[id]).filter(|scope| !scope.is_exposed) {
            scope.is_exposed = true;
            self.functions[scope.function].flags |= FunctionFlags::FIXED_SCOPES;
            next = scope.parent;
        }
    }

    /// Visits a callee or the operand of `delete`, where a member expression does more than read.
    fn reference_position(&mut self, expr: &ast::Expression<'_>) {
        match expr.without_parentheses().as_member_expression() {
            Some(member) => self.visit_member_expression(member),
            None => self.visit_expression(expr),
        }
    }

    fn loop_head(&mut self, visit: impl FnOnce(&mut Self)) {
        let start = self.references.len();
        visit(self);
        self.scopes[self.current].loop_head = start..self.references.len();
    }

    fn for_each<'a>(
        &mut self,
        left: &ast::ForStatementLeft<'a>,
        right: &ast::Expression<'a>,
        body: &ast::Statement<'a>,
    ) {
        self.scoped(|this| {
            match left {
                ast::ForStatementLeft::VariableDeclaration(declaration) => this.declare_variables(declaration, true),
                _ => this.visit_assignment_target(left.to_assignment_target()),
            }
            this.loop_head(|this| this.visit_expression(right));
            this.visit_statement(body);
        });
    }
}

struct FunctionShape<'n, 'a> {
    /// Methods count as plain here. Lowering tells them apart.
    kind: FunctionKind,
    span: oxc::span::Span,
    own_name: Option<&'n ast::BindingIdentifier<'a>>,
    params: Option<&'n ast::FormalParameters<'a>>,
    directives: &'n [ast::Directive<'a>],
}

impl FunctionShape<'_, '_> {
    fn bare(kind: FunctionKind, span: oxc::span::Span) -> Self {
        Self { kind, span, own_name: None, params: None, directives: &[] }
    }
}

impl Scope {
    fn new(parent: Option<ScopeId>, function: FuncId, variables: ScopeId, depth: u32, is_strict: bool) -> Self {
        let (lookup, bindings) = (Lookup::Static, SmallVec::new());
        Self { parent, function, variables, depth, is_strict, is_exposed: false, lookup, bindings, loop_head: 0..0 }
    }
}

fn are_simple(params: &ast::FormalParameters<'_>) -> bool {
    params.rest.is_none()
        && params.items.iter().all(|param| param.initializer.is_none() && param.pattern.is_binding_identifier())
}

impl<'a> VisitJs<'a> for Binder<'_> {
    fn visit_identifier_reference(&mut self, it: &ast::IdentifierReference<'a>) {
        self.refer(it, Usage::Read);
    }

    fn visit_statement(&mut self, it: &ast::Statement<'a>) {
        self.size.stmts += 1;
        walk_js::walk_statement(self, it);
    }

    fn visit_expression(&mut self, it: &ast::Expression<'a>) {
        self.size.exprs += 1;
        match it {
            ast::Expression::StaticMemberExpression(member)
                if let ast::Expression::Identifier(object) = &member.object
                    && member.property.name == "length" =>
            {
                self.refer(object, Usage::ReadPart);
            }
            ast::Expression::ComputedMemberExpression(member)
                if let ast::Expression::Identifier(object) = &member.object =>
            {
                self.refer(object, Usage::ReadPart);
                self.visit_expression(&member.expression);
            }
            _ => {
                walk_js::walk_expression(self, it);
                if self.export_patterns != ExportPatterns::Ignored {
                    self.keep_export(it);
                }
            }
        }
    }

    fn visit_simple_assignment_target(&mut self, it: &ast::SimpleAssignmentTarget<'a>) {
        match it {
            ast::SimpleAssignmentTarget::AssignmentTargetIdentifier(identifier) => self.refer(identifier, Usage::Write),
            _ => walk_js::walk_simple_assignment_target(self, it),
        }
    }

    fn visit_assignment_target_property_identifier(&mut self, it: &ast::AssignmentTargetPropertyIdentifier<'a>) {
        self.refer(&it.binding, Usage::Write);
        if let Some(init) = &it.init {
            self.visit_expression(init);
        }
    }

    fn visit_call_expression(&mut self, it: &ast::CallExpression<'a>) {
        if crate::lower::call::is_direct_eval(it) {
            self.note_direct_eval();
        }
        self.reference_position(&it.callee);
        self.visit_arguments(&it.arguments);
    }

    fn visit_tagged_template_expression(&mut self, it: &ast::TaggedTemplateExpression<'a>) {
        self.reference_position(&it.tag);
        self.visit_template_literal(&it.quasi);
    }

    fn visit_unary_expression(&mut self, it: &ast::UnaryExpression<'a>) {
        match it.operator {
            UnaryOperator::Delete => self.reference_position(&it.argument),
            _ => self.visit_expression(&it.argument),
        }
    }

    fn visit_variable_declaration(&mut self, it: &ast::VariableDeclaration<'a>) {
        self.declare_variables(it, false);
    }

    fn visit_formal_parameter(&mut self, it: &ast::FormalParameter<'a>) {
        self.declare_pattern(&it.pattern, Declaring::Here(SymbolKind::Parameter));
        if let Some(default) = &it.initializer {
            self.visit_expression(default);
        }
    }

    fn visit_formal_parameter_rest(&mut self, it: &ast::FormalParameterRest<'a>) {
        self.declare_pattern(&it.rest.argument, Declaring::Here(SymbolKind::Parameter));
    }

    fn visit_function(&mut self, it: &ast::Function<'a>, _: ScopeFlags) {
        if let Some(identifier) = it.id.as_ref().filter(|_| it.is_declaration()) {
            self.declare_function(it, identifier);
        }
        let shape = FunctionShape {
            own_name: it.id.as_ref().filter(|_| !it.is_declaration()),
            params: Some(&it.params),
            directives: it.body.as_ref().map_or(&[], |body| &body.directives),
            ..FunctionShape::bare(FunctionKind::Plain, it.span)
        };
        let id = self.function(shape, |this| it.body.iter().for_each(|body| this.visit_statements(&body.statements)));
        it.set_scope_id(CellId::new(id.index()));
    }

    fn visit_arrow_function_expression(&mut self, it: &ast::ArrowFunctionExpression<'a>) {
        let shape = FunctionShape {
            params: Some(&it.params),
            directives: it.body.as_function_body().map_or(&[], |body| &body.directives),
            ..FunctionShape::bare(FunctionKind::Arrow, it.span)
        };
        let id = self.function(shape, |this| this.visit_arrow_function_body(&it.body));
        it.set_scope_id(CellId::new(id.index()));
    }

    fn visit_class(&mut self, it: &ast::Class<'a>) {
        if let Some(identifier) = it.id.as_ref().filter(|_| it.is_declaration()) {
            self.declare(identifier, Declaring::Here(SymbolKind::Let));
            it.set_scope_id(CellId::new(identifier.symbol_id().index()));
        }
        self.scoped(|this| {
            this.scopes[this.current].is_strict = true;
            this.visit_decorators(&it.decorators);
            this.scoped(|this| {
                if let Some(identifier) = &it.id {
                    this.declare(identifier, Declaring::Here(SymbolKind::Const));
                }
                if let Some(heritage) = &it.heritage {
                    this.visit_expression(&heritage.expression);
                }
                this.visit_class_body(&it.body);
            });
        });
    }

    fn visit_property_definition(&mut self, it: &ast::PropertyDefinition<'a>) {
        self.field(&it.decorators, &it.key, it.value.as_ref());
    }

    fn visit_accessor_property(&mut self, it: &ast::AccessorProperty<'a>) {
        self.field(&it.decorators, &it.key, it.value.as_ref());
    }

    fn visit_static_block(&mut self, it: &ast::StaticBlock<'a>) {
        let shape = FunctionShape::bare(FunctionKind::StaticBlock, it.span);
        let id = self.function(shape, |this| this.visit_statements(&it.body));
        it.set_scope_id(CellId::new(id.index()));
    }

    fn visit_block_statement(&mut self, it: &ast::BlockStatement<'a>) {
        self.scoped(|this| this.visit_statements(&it.body));
    }

    fn visit_if_statement(&mut self, it: &ast::IfStatement<'a>) {
        self.visit_expression(&it.test);
        for branch in std::iter::once(&it.consequent).chain(&it.alternate) {
            match branch {
                // `if (x) function f() {}` means the same as with braces.
                ast::Statement::FunctionDeclaration(_) => self.scoped(|this| this.visit_statement(branch)),
                _ => self.visit_statement(branch),
            }
        }
    }

    fn visit_for_statement(&mut self, it: &ast::ForStatement<'a>) {
        self.scoped(|this| {
            this.loop_head(|this| it.init.iter().for_each(|init| this.visit_for_statement_init(init)));
            it.test.iter().chain(&it.update).for_each(|expr| this.visit_expression(expr));
            this.visit_statement(&it.body);
        });
    }

    fn visit_for_in_statement(&mut self, it: &ast::ForInStatement<'a>) {
        self.for_each(&it.left, &it.right, &it.body);
    }

    fn visit_for_of_statement(&mut self, it: &ast::ForOfStatement<'a>) {
        self.for_each(&it.left, &it.right, &it.body);
    }

    fn visit_switch_statement(&mut self, it: &ast::SwitchStatement<'a>) {
        self.visit_expression(&it.discriminant);
        self.scoped(|this| this.visit_switch_cases(&it.cases));
    }

    fn visit_with_statement(&mut self, it: &ast::WithStatement<'a>) {
        self.visit_expression(&it.object);
        self.scoped(|this| {
            let scope = &mut this.scopes[this.current];
            scope.lookup = Lookup::With;
            this.functions[scope.function].flags |= FunctionFlags::FIXED_SCOPES;
            this.visit_statement(&it.body);
        });
    }

    fn visit_catch_clause(&mut self, it: &ast::CatchClause<'a>) {
        self.scoped(|this| {
            match it.param.as_ref().map(|param| &param.pattern) {
                Some(ast::BindingPattern::BindingIdentifier(identifier)) => {
                    let binding = this.declare(identifier, Declaring::Here(SymbolKind::Caught));
                    this.bindings[binding].forbids_var = false;
                }
                Some(pattern) => this.declare_pattern(pattern, Declaring::Here(SymbolKind::Caught)),
                None => {}
            }
            this.visit_block_statement(&it.body);
        });
    }

    fn visit_import_declaration_specifier(&mut self, it: &ast::ImportDeclarationSpecifier<'a>) {
        let binding = self.declare(it.local(), Declaring::Here(SymbolKind::Import));
        self.bindings[binding].pins |= Pins::WRITTEN;
    }
}
