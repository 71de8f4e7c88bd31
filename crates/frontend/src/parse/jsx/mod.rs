//! Compiles JSX to calls.
//!
//! `<a key="k" b={c}>d</a>` becomes `React.createElement("a", { key: "k", b: c }, "d")` for the classic runtime, and
//! `jsx("a", { b: c, children: "d" }, "k")` for the automatic one.

mod runtime;
mod text;

use std::cell::OnceCell;

use burnish_ir::{Edition, Goal};
use oxc::allocator::{ArenaVec, TakeIn};
use oxc::ast::ast::*;
use oxc::ast_visit::{VisitMut, walk_mut};
use oxc::semantic::ScopeFlags;
use oxc::span::{SPAN, Span};
use oxc::syntax::identifier::is_identifier_name;
use oxc::syntax::line_terminator::is_line_terminator;

use self::runtime::Runtime;
use super::build::{Builder, expression, statement};
use crate::{Diagnostic, Options};

/// A line and column is cached about every this many bytes, so that a long line is not recounted for each tag.
const MARK_SPACING: usize = 256;

pub fn compile<'a>(builder: &Builder<'a>, program: &mut Program<'a>, goal: Goal, options: &Options) {
    let runtime = Runtime::of(program, goal, &options.tsconfig);
    let mut jsx = Jsx {
        builder,
        runtime: &runtime,
        source: program.source_text,
        file_name: builder.text(&options.file_name),
        marks: OnceCell::new(),
        in_constructor: false,
        imports: Vec::new(),
    };
    jsx.visit_program(program);
    let imports = jsx.imports.into_iter().map(|import| import.declaration(builder, goal));
    program.body.splice(0..0, imports);
}

struct Jsx<'a, 'b> {
    builder: &'b Builder<'a>,
    runtime: &'b Runtime,
    source: &'a str,
    file_name: &'a str,
    marks: OnceCell<Vec<Position>>,
    /// Where `this` may not be ready to read.
    in_constructor: bool,
    imports: Vec<Import<'a>>,
}

struct Import<'a> {
    name: &'static str,
    local: &'a str,
    from: &'a str,
}

impl<'a> Import<'a> {
    fn declaration(self, builder: &Builder<'a>, goal: Goal) -> Statement<'a> {
        if goal != Goal::Module {
            let value = expression!(builder, "require($0).$1", builder.string(self.from), self.name);
            return builder.constant(self.local, value);
        }
        let mut statement = statement!(builder, "import { $0 as $1 } from ''", self.name, self.local);
        if let Statement::ImportDeclaration(import) = &mut statement {
            import.source = StringLiteral::new(SPAN, self.from, None, builder);
        }
        statement
    }
}

/// An element or fragment, with its parts compiled.
struct Element<'a> {
    span: Span,
    tag: Expression<'a>,
    properties: ArenaVec<'a, ObjectPropertyKind<'a>>,
    children: ArenaVec<'a, ArrayExpressionElement<'a>>,
}

impl<'a> VisitMut<'a> for Jsx<'a, '_> {
    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        match expression {
            Expression::JSXElement(element) => *expression = self.element(element),
            Expression::JSXFragment(fragment) => *expression = self.fragment(fragment),
            _ => walk_mut::walk_expression(self, expression),
        }
    }

    fn visit_function(&mut self, function: &mut Function<'a>, flags: ScopeFlags) {
        let outer = std::mem::replace(&mut self.in_constructor, flags.is_constructor());
        walk_mut::walk_function(self, function, flags);
        self.in_constructor = outer;
    }
}

impl<'a> Jsx<'a, '_> {
    fn element(&mut self, element: &mut JSXElement<'a>) -> Expression<'a> {
        let builder = self.builder;
        let attributes = element.opening_element.attributes.take_in(builder);
        let key_follows_spread = attributes.iter().skip_while(|it| it.as_spread().is_none()).any(is_key);
        let element = Element {
            span: element.span,
            tag: self.tag(&element.opening_element.name),
            properties: builder.list(attributes.into_iter().map(|attribute| self.property(attribute))),
            children: self.children(&mut element.children),
        };
        self.call(element, key_follows_spread)
    }

    fn fragment(&mut self, fragment: &mut JSXFragment<'a>) -> Expression<'a> {
        let tag = match self.runtime {
            Runtime::Classic { fragment: name, .. } => self.dotted_name(name, fragment.span),
            Runtime::Automatic { .. } => self.import("Fragment"),
        };
        let children = self.children(&mut fragment.children);
        self.call(Element { span: fragment.span, tag, properties: self.builder.list([]), children }, false)
    }

    fn call(&mut self, element: Element<'a>, key_follows_spread: bool) -> Expression<'a> {
        let span = element.span;
        let (callee, arguments) = match self.runtime {
            Runtime::Classic { factory, .. } => (self.dotted_name(factory, span), self.classic_arguments(element)),
            // In `<a {...b} key="k" />`, a key that was passed separately could be overridden by one in `b`.
            Runtime::Automatic { .. } if key_follows_spread => {
                (self.import("createElement"), self.classic_arguments(element))
            }
            Runtime::Automatic { development, .. } => self.automatic_call(element, *development),
        };
        Expression::new_call_expression(span, callee, None, arguments, false, self.builder)
    }

    fn classic_arguments(&self, element: Element<'a>) -> ArenaVec<'a, Argument<'a>> {
        let builder = self.builder;
        let properties = if element.properties.is_empty() {
            Expression::new_null_literal(SPAN, builder)
        } else {
            self.object(element.properties)
        };
        let children = element.children.into_iter().map(|child| match child {
            ArrayExpressionElement::SpreadElement(spread) => Argument::SpreadElement(spread),
            child => child.into_expression().into(),
        });
        builder.list([element.tag.into(), properties.into()].into_iter().chain(children))
    }

    fn automatic_call(
        &mut self,
        element: Element<'a>,
        development: bool,
    ) -> (Expression<'a>, ArenaVec<'a, Argument<'a>>) {
        let builder = self.builder;
        let Element { span, tag, mut properties, mut children } = element;
        let key = take_key(&mut properties);
        let has_list = children.len() > 1 || children.first().is_some_and(ArrayExpressionElement::is_spread);
        if has_list {
            properties.push(self.pair("children", Expression::new_array_expression(SPAN, children, builder)));
        } else if let Some(child) = children.pop() {
            properties.push(self.pair("children", child.into_expression()));
        }
        let mut arguments = vec![tag, self.object(properties)];
        let callee = if development {
            let this = if self.in_constructor { builder.undefined() } else { expression!(builder, "this") };
            let key = key.unwrap_or_else(|| builder.undefined());
            arguments.extend([key, builder.boolean(has_list), self.location(span), this]);
            self.import("jsxDEV")
        } else {
            arguments.extend(key);
            self.import(if has_list { "jsxs" } else { "jsx" })
        };
        (callee, builder.list(arguments.into_iter().map(Argument::from)))
    }

    /// The object of an element's attributes. For a target with no object spread, tsc uses `Object.assign`.
    fn object(&self, properties: ArenaVec<'a, ObjectPropertyKind<'a>>) -> Expression<'a> {
        let builder = self.builder;
        if builder.allows(Edition::Es2018) || !properties.iter().any(ObjectPropertyKind::is_spread) {
            return Expression::new_object_expression(SPAN, properties, builder);
        }
        let literal = |properties| Expression::new_object_expression(SPAN, properties, builder);
        let mut parts = vec![literal(builder.list([]))];
        let mut ends_with_literal = true;
        for property in properties {
            let is_spread = property.is_spread();
            match (property, parts.last_mut()) {
                (ObjectPropertyKind::SpreadProperty(spread), _) => parts.push(spread.unbox().argument),
                (plain, Some(Expression::ObjectExpression(last))) if ends_with_literal => last.properties.push(plain),
                (plain, _) => parts.push(literal(builder.list([plain]))),
            }
            ends_with_literal = !is_spread;
        }
        let (assign, parts) =
            (expression!(builder, "Object.assign"), builder.list(parts.into_iter().map(Argument::from)));
        Expression::new_call_expression(SPAN, assign, None, parts, false, builder)
    }

    fn import(&mut self, name: &'static str) -> Expression<'a> {
        let builder = self.builder;
        if let Some(import) = self.imports.iter().find(|import| import.name == name) {
            return builder.identifier(import.local);
        }
        let Runtime::Automatic { package, development } = self.runtime else {
            unreachable!("the classic runtime imports nothing")
        };
        let from = builder.text(&match (name, development) {
            ("createElement", _) => package.clone(),
            (_, true) => format!("{package}/jsx-dev-runtime"),
            (_, false) => format!("{package}/jsx-runtime"),
        });
        if builder.is_script {
            return expression!(builder, "0, require($0).$1", builder.string(from), name);
        }
        let local = builder.fresh_name(name);
        self.imports.push(Import { name, local, from });
        builder.identifier(local)
    }

    fn dotted_name(&self, name: &str, span: Span) -> Expression<'a> {
        let builder = self.builder;
        if !name.split('.').all(is_identifier_name) {
            let error = Diagnostic::error(format!("the JSX factory {name:?} is not a name"));
            builder.report(error.with_help("Write one such as `h` or `React.createElement`").with_label(span));
        }
        let mut parts = builder.text(name).split('.');
        let first = match parts.next().unwrap_or_default() {
            "this" => Expression::new_this_expression(SPAN, builder),
            "null" => Expression::new_null_literal(SPAN, builder),
            variable => builder.identifier(variable),
        };
        parts.fold(first, |object, part| builder.member(object, part))
    }

    fn tag(&self, name: &JSXElementName<'a>) -> Expression<'a> {
        let builder = self.builder;
        match name {
            JSXElementName::Identifier(name) => builder.string(name.name.as_str()),
            JSXElementName::NamespacedName(name) => builder.string(builder.text(&name.to_string())),
            JSXElementName::IdentifierReference(name) => Expression::new_identifier(name.span, name.name, builder),
            JSXElementName::ThisExpression(this) => Expression::new_this_expression(this.span, builder),
            JSXElementName::MemberExpression(member) => self.member_tag(member),
        }
    }

    fn member_tag(&self, member: &JSXMemberExpression<'a>) -> Expression<'a> {
        let builder = self.builder;
        let object = match &member.object {
            JSXMemberExpressionObject::IdentifierReference(it) => Expression::new_identifier(it.span, it.name, builder),
            JSXMemberExpressionObject::ThisExpression(this) => Expression::new_this_expression(this.span, builder),
            JSXMemberExpressionObject::MemberExpression(inner) => self.member_tag(inner),
        };
        builder.member(object, member.property.name.as_str())
    }

    fn property(&mut self, attribute: JSXAttributeItem<'a>) -> ObjectPropertyKind<'a> {
        let builder = self.builder;
        let mut attribute = match attribute {
            JSXAttributeItem::Attribute(attribute) => attribute,
            JSXAttributeItem::SpreadAttribute(mut spread) => {
                return ObjectPropertyKind::new_spread_property(spread.span, self.take(&mut spread.argument), builder);
            }
        };
        let value = match &mut attribute.value {
            None => None,
            Some(JSXAttributeValue::StringLiteral(string)) => Some(text::literal(builder, &string.value, string.span)),
            Some(JSXAttributeValue::ExpressionContainer(container)) => self.contents(container),
            Some(JSXAttributeValue::Element(element)) => Some(self.element(element)),
            Some(JSXAttributeValue::Fragment(fragment)) => Some(self.fragment(fragment)),
        };
        let name = match &attribute.name {
            JSXAttributeName::Identifier(name) => name.name.as_str(),
            JSXAttributeName::NamespacedName(name) => builder.text(&name.to_string()),
        };
        self.pair(name, value.unwrap_or_else(|| builder.boolean(true)))
    }

    fn pair(&self, name: &'a str, value: Expression<'a>) -> ObjectPropertyKind<'a> {
        let builder = self.builder;
        let key = if is_identifier_name(name) {
            PropertyKey::new_static_identifier(SPAN, name, builder)
        } else {
            builder.string(name).into()
        };
        ObjectPropertyKind::new_object_property(SPAN, PropertyKind::Init, key, value, false, false, false, builder)
    }

    fn children(&mut self, children: &mut [JSXChild<'a>]) -> ArenaVec<'a, ArrayExpressionElement<'a>> {
        let builder = self.builder;
        builder.list(children.iter_mut().filter_map(|child| match child {
            JSXChild::Text(child) => {
                let joined = text::join_lines(&child.value);
                (!joined.is_empty()).then(|| text::literal(builder, &joined, child.span).into())
            }
            JSXChild::Element(element) => Some(self.element(element).into()),
            JSXChild::Fragment(fragment) => Some(self.fragment(fragment).into()),
            JSXChild::ExpressionContainer(container) => self.contents(container).map(Into::into),
            JSXChild::Spread(spread) => {
                builder.require(Edition::Es2015, "a spread child", spread.span, "Pass the array as one child");
                let items = self.take(&mut spread.expression);
                Some(ArrayExpressionElement::new_spread_element(spread.span, items, builder))
            }
        }))
    }

    fn contents(&mut self, container: &mut JSXExpressionContainer<'a>) -> Option<Expression<'a>> {
        container.expression.as_expression_mut().map(|expression| self.take(expression))
    }

    fn take(&mut self, expression: &mut Expression<'a>) -> Expression<'a> {
        self.visit_expression(expression);
        expression.take_in(self.builder)
    }

    fn location(&self, span: Span) -> Expression<'a> {
        let builder = self.builder;
        let marks = self.marks.get_or_init(|| Position::marks(self.source));
        let mut position = marks[marks.partition_point(|mark| mark.offset <= span.start as usize) - 1];
        while position.offset < span.start as usize {
            position.advance(self.source);
        }
        let (line, column) = (builder.number(position.line.into()), builder.number(position.column.into()));
        let file = builder.string(self.file_name);
        expression!(builder, "{ fileName: $0, lineNumber: $1, columnNumber: $2 }", file, line, column)
    }
}

fn is_key(attribute: &JSXAttributeItem) -> bool {
    attribute.as_attribute().is_some_and(JSXAttribute::is_key)
}

fn take_key<'a>(properties: &mut ArenaVec<'a, ObjectPropertyKind<'a>>) -> Option<Expression<'a>> {
    let is_key = |it: &ObjectPropertyKind| it.as_property().is_some_and(|it| it.key.is_specific_static_name("key"));
    let position = properties.iter().position(is_key)?;
    match properties.remove(position) {
        ObjectPropertyKind::ObjectProperty(key) => Some(key.unbox().value),
        ObjectPropertyKind::SpreadProperty(_) => None,
    }
}

/// A byte offset with its line and UTF-16 column, both from 1.
#[derive(Clone, Copy)]
struct Position {
    offset: usize,
    line: u32,
    column: u32,
}

impl Position {
    fn marks(source: &str) -> Vec<Self> {
        let mut position =
            Self { offset: source.len() - source.trim_start_matches('\u{FEFF}').len(), line: 1, column: 1 };
        let mut marks = vec![position];
        while position.offset < source.len() {
            position.advance(source);
            if position.offset >= marks.len() * MARK_SPACING {
                marks.push(position);
            }
        }
        marks
    }

    fn advance(&mut self, source: &str) {
        let rest = &source[self.offset..];
        let character = rest.chars().next().unwrap_or_default();
        self.offset += character.len_utf8();
        if is_line_terminator(character) && !rest.starts_with("\r\n") {
            (self.line, self.column) = (self.line + 1, 1);
        } else {
            self.column += character.len_utf16() as u32;
        }
    }
}
