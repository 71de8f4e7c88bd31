//! Makes the code that TypeScript and JSX compile to, from small templates of JavaScript.
//!
//! In `expression!(builder, "$0[$1] = $2", a, b, c)` the holes are filled after parsing, so nothing from the source
//! file is ever pasted into text.

use std::cell::RefCell;

use burnish_ir::Edition;
use oxc::allocator::{Allocator, ArenaVec, CloneIn, GetAllocator, TakeIn};
use oxc::ast::ast::*;
use oxc::ast::builder::{AstBuilder, GetAstBuilder};
use oxc::ast_visit::{Visit, VisitMut, walk_mut};
use oxc::parser::{ParseOptions, Parser};
use oxc::span::{SPAN, SourceType, Span};
use oxc::syntax::identifier::is_identifier_name;
use rustc_hash::{FxHashMap, FxHashSet};

use super::helpers::Helper;
use crate::Diagnostic;

macro_rules! statements {
    ($builder:expr, $template:expr $(, $piece:expr)* $(,)?) => {
        $builder.fill($template, &mut [$($crate::parse::build::Piece::from($piece)),*])
    };
}

macro_rules! statement {
    ($($arguments:tt)*) => {
        $crate::parse::build::statements!($($arguments)*).pop().expect("the template is one statement")
    };
}

macro_rules! expression {
    ($builder:expr, $template:literal $($pieces:tt)*) => {
        match $crate::parse::build::statement!($builder, concat!("(", $template, ")") $($pieces)*) {
            Statement::ExpressionStatement(statement) => statement.unbox().expression,
            _ => unreachable!("the template is an expression"),
        }
    };
}

macro_rules! class_element {
    ($builder:expr, $template:literal $($pieces:tt)*) => {
        match $crate::parse::build::statement!($builder, concat!("class C extends B {", $template, "}") $($pieces)*) {
            Statement::ClassDeclaration(mut class) => class.body.body.pop().expect("the template is one element"),
            _ => unreachable!("the template is a class"),
        }
    };
}

pub(super) use {class_element, expression, statement, statements};

/// Builds nodes, hands out unused names, and gathers the helpers and errors of one file.
pub struct Builder<'a> {
    ast: AstBuilder<'a>,
    /// A script shares its top level, so nothing of ours may be declared there.
    pub is_script: bool,
    target: Option<Edition>,
    taken: RefCell<FxHashSet<&'a str>>,
    suffixes: RefCell<FxHashMap<&'a str, u32>>,
    helpers: RefCell<Vec<(Helper, &'a str)>>,
    errors: RefCell<Vec<Diagnostic>>,
}

impl<'a> Builder<'a> {
    pub fn new(allocator: &'a Allocator, program: &Program<'a>, is_script: bool, target: Option<Edition>) -> Self {
        let mut names = UnderscoreNames::default();
        names.visit_program(program);
        Self {
            ast: AstBuilder::new(allocator),
            is_script,
            target,
            taken: RefCell::new(names.0),
            suffixes: RefCell::default(),
            helpers: RefCell::default(),
            errors: RefCell::default(),
        }
    }

    /// Whether `--target` lets us add syntax of this edition.
    pub fn allows(&self, edition: Edition) -> bool {
        self.target.is_none_or(|target| target >= edition)
    }

    /// Reports that `construct` compiles only to syntax of `edition`, unless `--target` allows that.
    pub fn require(&self, edition: Edition, construct: &str, span: Span, alternative: &str) {
        if !self.allows(edition) {
            let name = format!("{edition:?}").to_uppercase();
            let error = Diagnostic::error(format!("{construct} needs {name}, which is newer than the target"));
            self.report(error.with_help(format!("{alternative}, or raise `--target`")).with_label(span));
        }
    }

    /// Declares a variable of the top level that is never assigned again.
    pub fn constant(&self, name: &'a str, value: Expression<'a>) -> Statement<'a> {
        statement!(self, if self.allows(Edition::Es2015) { "const $0 = $1" } else { "var $0 = $1" }, name, value)
    }

    /// A name that nothing else in the file has, for a variable or a private member.
    pub fn fresh_name(&self, hint: &'a str) -> &'a str {
        let mut suffixes = self.suffixes.borrow_mut();
        let suffix = suffixes.entry(hint).or_default();
        loop {
            *suffix += 1;
            let name = self.text(&if *suffix == 1 { format!("_{hint}") } else { format!("_{hint}{suffix}") });
            if self.taken.borrow_mut().insert(name) {
                return name;
            }
        }
    }

    /// The helper function, by a name that [`Self::declare_helpers`] declares or, in a script, written out in place.
    pub fn helper(&self, helper: Helper) -> Expression<'a> {
        let mut helpers = self.helpers.borrow_mut();
        let known = helpers.iter().find(|(known, _)| *known == helper).map(|&(_, name)| name);
        let name = known.unwrap_or_else(|| self.fresh_name(helper.name));
        if known.is_none() {
            helpers.push((helper, name));
        }
        if !self.is_script {
            return self.identifier(name);
        }
        let Statement::FunctionDeclaration(mut function) = statement!(self, helper.source, name) else {
            unreachable!("a helper is a function")
        };
        function.r#type = FunctionType::FunctionExpression;
        Expression::FunctionExpression(function)
    }

    pub fn declare_helpers(&self, program: &mut Program<'a>) {
        if !self.is_script {
            let helpers = self.helpers.take();
            program.body.extend(helpers.into_iter().map(|(helper, name)| statement!(self, helper.source, name)));
        }
    }

    pub fn report(&self, error: Diagnostic) {
        self.errors.borrow_mut().push(error);
    }

    pub fn finish(self) -> Result<(), Vec<Diagnostic>> {
        let errors = self.errors.into_inner();
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    pub fn fill(&self, template: &'static str, pieces: &mut [Piece<'a, '_>]) -> ArenaVec<'a, Statement<'a>> {
        let options =
            ParseOptions { allow_return_outside_function: true, preserve_parens: false, ..ParseOptions::default() };
        let parsed = Parser::new(self.allocator(), template, SourceType::mjs()).with_options(options).parse();
        assert!(!parsed.panicked, "the template does not parse: {template}");
        let mut body = parsed.program.body;
        Filler { builder: self, pieces }.visit_statements(&mut body);
        body
    }

    pub fn text(&self, text: &str) -> &'a str {
        self.allocator().alloc_str(text)
    }

    pub fn list<T>(&self, items: impl IntoIterator<Item = T>) -> ArenaVec<'a, T> {
        ArenaVec::from_iter_in(items, self)
    }

    /// A copy whose identifiers still know what they refer to.
    pub fn copy<T: CloneIn<'a>>(&self, node: &T) -> T::Cloned {
        node.clone_in_with_semantic_ids(self.allocator())
    }

    pub fn identifier(&self, name: &'a str) -> Expression<'a> {
        Expression::new_identifier(SPAN, name, self)
    }

    pub fn string(&self, text: &'a str) -> Expression<'a> {
        Expression::new_string_literal(SPAN, text, None, self)
    }

    pub fn number(&self, value: f64) -> Expression<'a> {
        Expression::new_numeric_literal(SPAN, value, None, NumberBase::Decimal, self)
    }

    pub fn boolean(&self, value: bool) -> Expression<'a> {
        Expression::new_boolean_literal(SPAN, value, self)
    }

    pub fn undefined(&self) -> Expression<'a> {
        Expression::new_unary_expression(SPAN, UnaryOperator::Void, self.number(0.0), self)
    }

    pub fn array(&self, items: impl IntoIterator<Item = Expression<'a>>) -> Expression<'a> {
        Expression::new_array_expression(SPAN, self.list(items.into_iter().map(Into::into)), self)
    }

    /// `a, b, c`, of one expression or more.
    pub fn sequence(&self, items: impl IntoIterator<Item = Expression<'a>>) -> Expression<'a> {
        let mut items = self.list(items);
        if items.len() == 1 { items.remove(0) } else { Expression::new_sequence_expression(SPAN, items, self) }
    }

    pub fn member(&self, object: Expression<'a>, name: &'a str) -> Expression<'a> {
        self.index(object, self.string(name))
    }

    /// `object[key]`, or `object.key` where that says the same.
    pub fn index(&self, object: Expression<'a>, key: Expression<'a>) -> Expression<'a> {
        match &key {
            Expression::StringLiteral(name) if !name.lone_surrogates && is_identifier_name(&name.value) => {
                let property = IdentifierName::new(name.span, name.value, self);
                Expression::new_static_member_expression(SPAN, object, property, false, self)
            }
            _ => Expression::new_computed_member_expression(SPAN, object, key, false, self),
        }
    }

    /// Gives an anonymous function or class the name that it would have had from the place it is moved out of.
    pub fn named(&self, key: &Expression<'a>, value: Expression<'a>) -> Expression<'a> {
        if !value.get_inner_expression().is_anonymous_function_definition() {
            return value;
        }
        match key {
            Expression::StringLiteral(name) if !self.allows(Edition::Es2015) => match name.value.as_str() {
                // Only a computed key can have this name without setting the prototype.
                "__proto__" => value,
                name if is_identifier_name(name) => expression!(self, "{ $0: $1 }.$0", name, value),
                _ => expression!(self, "{ [$0]: $1 }[$0]", key, value),
            },
            _ => expression!(self, "{ [$0]: $1 }[$0]", key, value),
        }
    }

    pub fn evaluate(&self, expression: Expression<'a>) -> Statement<'a> {
        Statement::new_expression_statement(SPAN, expression, self)
    }
}

impl<'a> GetAstBuilder<'a> for Builder<'a> {
    type Builder = AstBuilder<'a>;

    fn builder(&self) -> &AstBuilder<'a> {
        &self.ast
    }
}

impl<'a> GetAllocator<'a> for Builder<'a> {
    fn allocator(&self) -> &'a Allocator {
        self.ast.allocator()
    }
}

/// An identifier or a member access, as something to assign to.
pub fn into_target(expression: Expression) -> SimpleAssignmentTarget {
    match expression {
        Expression::Identifier(identifier) => SimpleAssignmentTarget::AssignmentTargetIdentifier(identifier),
        member => member.into_member_expression().into(),
    }
}

/// What fills a hole in a template.
pub enum Piece<'a, 'p> {
    /// Fills any number of holes: variables, bindings, property names and private names.
    Name(&'a str),
    /// Fills one hole.
    Moved(Expression<'a>),
    /// Fills any number of holes.
    Copied(&'p Expression<'a>),
    /// Fills one hole that is a whole statement.
    Statements(ArenaVec<'a, Statement<'a>>),
}

impl<'a> From<&'a str> for Piece<'a, '_> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl<'a> From<Expression<'a>> for Piece<'a, '_> {
    fn from(expression: Expression<'a>) -> Self {
        Self::Moved(expression)
    }
}

impl<'a, 'p> From<&'p Expression<'a>> for Piece<'a, 'p> {
    fn from(expression: &'p Expression<'a>) -> Self {
        Self::Copied(expression)
    }
}

impl<'a> From<ArenaVec<'a, Statement<'a>>> for Piece<'a, '_> {
    fn from(statements: ArenaVec<'a, Statement<'a>>) -> Self {
        Self::Statements(statements)
    }
}

struct Filler<'a, 'f, 'p> {
    builder: &'f Builder<'a>,
    pieces: &'f mut [Piece<'a, 'p>],
}

impl<'a, 'p> Filler<'a, '_, 'p> {
    fn piece(&mut self, hole: &str) -> Option<&mut Piece<'a, 'p>> {
        Some(&mut self.pieces[hole.strip_prefix('$')?.parse::<usize>().ok()?])
    }

    fn expression(&mut self, hole: &str) -> Option<Expression<'a>> {
        let builder = self.builder;
        Some(match self.piece(hole)? {
            Piece::Name(name) => builder.identifier(name),
            Piece::Moved(expression) => expression.take_in(builder),
            Piece::Copied(expression) => builder.copy(*expression),
            Piece::Statements(_) => unreachable!("statements cannot stand for an expression"),
        })
    }

    fn rename(&mut self, name: &mut Ident<'a>, span: &mut Span) {
        *span = SPAN;
        if let Some(Piece::Name(piece)) = self.piece(name) {
            *name = Ident::from(*piece);
        }
    }
}

impl<'a> VisitMut<'a> for Filler<'a, '_, '_> {
    fn visit_span(&mut self, span: &mut Span) {
        *span = SPAN;
    }

    fn visit_statements(&mut self, statements: &mut ArenaVec<'a, Statement<'a>>) {
        let builder = self.builder;
        for mut statement in statements.take_in(builder) {
            if let Statement::ExpressionStatement(hole) = &statement
                && let Expression::Identifier(hole) = &hole.expression
                && let Some(Piece::Statements(piece)) = self.piece(&hole.name)
            {
                statements.append(piece);
            } else {
                self.visit_statement(&mut statement);
                statements.push(statement);
            }
        }
    }

    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        if let Expression::Identifier(hole) = expression
            && let Some(piece) = self.expression(&hole.name)
        {
            *expression = piece;
        } else {
            walk_mut::walk_expression(self, expression);
        }
    }

    fn visit_simple_assignment_target(&mut self, target: &mut SimpleAssignmentTarget<'a>) {
        if let SimpleAssignmentTarget::AssignmentTargetIdentifier(hole) = target
            && let Some(piece) = self.expression(&hole.name)
        {
            *target = into_target(piece);
        } else {
            walk_mut::walk_simple_assignment_target(self, target);
        }
    }

    fn visit_identifier_reference(&mut self, it: &mut IdentifierReference<'a>) {
        self.rename(&mut it.name, &mut it.span);
    }

    fn visit_binding_identifier(&mut self, it: &mut BindingIdentifier<'a>) {
        self.rename(&mut it.name, &mut it.span);
    }

    fn visit_identifier_name(&mut self, it: &mut IdentifierName<'a>) {
        self.rename(&mut it.name, &mut it.span);
    }

    fn visit_private_identifier(&mut self, it: &mut PrivateIdentifier<'a>) {
        self.rename(&mut it.name, &mut it.span);
    }
}

/// The names in a file that one of ours could clash with.
#[derive(Default)]
struct UnderscoreNames<'a>(FxHashSet<&'a str>);

impl<'a> UnderscoreNames<'a> {
    fn add(&mut self, name: Ident<'a>) {
        if name.starts_with('_') {
            self.0.insert(name.as_str());
        }
    }
}

impl<'a> Visit<'a> for UnderscoreNames<'a> {
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.add(it.name);
    }

    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        self.add(it.name);
    }

    fn visit_private_identifier(&mut self, it: &PrivateIdentifier<'a>) {
        self.add(it.name);
    }
}
