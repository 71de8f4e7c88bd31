//! The patterns by which Node finds the named exports of a CommonJS file.
//!
//! Node matches tokens and knows nothing of scopes or control flow. So each pattern is kept wherever it stands, and
//! the identifiers that the match depends on keep their spelling, even when they are local variables.
//!
//! A bundler puts each module in a method, where kept patterns would shield it from the heap analysis. So the names of
//! the plain patterns can be listed instead, in a statement that never runs and gives Node the same exports.

use burnish_ir::FunctionFlags;
use burnish_ir::requests::REEXPORTERS;
use oxc::ast::ast::{Expression, IdentifierReference, ObjectPropertyKind, Statement};
use oxc::span::GetSpan;
use oxc::syntax::identifier::is_identifier_name;
use oxc::syntax::operator::{AssignmentOperator, BinaryOperator};

use super::reexports::{inner_reexports, items, reexported};
use super::replacements::{is_one_word, lex};
use super::*;

impl Binder<'_> {
    /// Looks for the patterns that count at any depth. The parts of `expr` have been visited.
    pub(super) fn keep_export(&mut self, expr: &Expression<'_>) {
        if matches!(expr, Expression::AssignmentExpression(it) if self.has_parenthesized_target(it)) {
            return;
        }
        // Node takes a word after a dot for the name of a member, even if the dot is that of a spread.
        if self.source.get(..expr.span().start as usize).is_some_and(|before| before.ends_with("...")) {
            return;
        }
        if self.scopes[self.current].function != self.scopes[ScopeId::new(0)].function
            && self.export_patterns == ExportPatterns::Listed
            && let Some(names) = plain_exports(expr, self.source)
        {
            self.listed_exports.extend(names.into_iter().map(|name| self.atoms.intern(name)));
            self.has_listed = true;
            return;
        }
        let is_export = match expr {
            Expression::AssignmentExpression(assignment) if assignment.operator == AssignmentOperator::Assign => {
                assignment
                    .left
                    .as_member_expression()
                    .is_some_and(|target| self.assignment(expr, target, &assignment.right))
            }
            // Node looks no further than the first `=`.
            Expression::BinaryExpression(comparison)
                if matches!(comparison.operator, BinaryOperator::Equality | BinaryOperator::StrictEquality) =>
            {
                rightmost(&comparison.left).as_member_expression().is_some_and(|member| self.named_export(member))
            }
            Expression::CallExpression(call) => self.defined_export(call),
            _ => false,
        };
        if is_export {
            self.kept.insert(expr.address());
        }
    }

    /// `(exports.a) = 1`, which Node does not match. The tree has no node for these parentheses.
    fn has_parenthesized_target(&self, assignment: &ast::AssignmentExpression<'_>) -> bool {
        let target = assignment.left.span();
        let after = || self.source.get(target.end as usize..).unwrap_or_default().trim_start();
        assignment.span.start < target.start && after().starts_with(')')
    }

    pub(super) fn has_reexports(&self) -> bool {
        self.references.values().any(|it| it.is_spelled && &self.atoms[it.name] == "require")
    }

    pub(super) fn shadows_exports(&self) -> bool {
        self.bindings.values().any(|it| it.scope.index() == 0 && &self.atoms[it.name] == "exports")
    }

    fn spell(&mut self, identifier: &IdentifierReference<'_>) {
        self.references[ReferenceId::new(identifier.reference_id().index())].is_spelled = true;
    }

    /// Makes the identifier keep its spelling, if there is one, and says whether there was.
    fn spell_found(&mut self, identifier: Option<&IdentifierReference<'_>>) -> bool {
        identifier.inspect(|identifier| self.spell(identifier)).is_some()
    }

    fn make_verbatim(&mut self, function: &ast::Function<'_>) {
        self.functions[Bound::function(&function.scope_id)].flags |= FunctionFlags::VERBATIM;
    }

    /// `exports.a` or `module.exports["a"]`.
    fn named_export(&mut self, member: &ast::MemberExpression<'_>) -> bool {
        let is_named = match member {
            ast::MemberExpression::ComputedMemberExpression(member) => {
                matches!(member.expression, Expression::StringLiteral(_))
            }
            ast::MemberExpression::StaticMemberExpression(_) => true,
            ast::MemberExpression::PrivateFieldExpression(_) => false,
        };
        is_named && self.spell_found(exports_object(member.object()))
    }

    fn assignment(
        &mut self,
        whole: &Expression<'_>,
        target: &ast::MemberExpression<'_>,
        value: &Expression<'_>,
    ) -> bool {
        if !self.spell_found(property_of(target, "module", "exports")) {
            return self.named_export(target);
        }
        self.note_replacement(whole, value);
        match leftmost(value, |expr| required(expr).is_some()) {
            Expression::ObjectExpression(object) => self.exported_literal(object),
            other => _ = self.spell_found(required(other)),
        }
        true
    }

    /// `module.exports = { a, b: c, ...require("d") }`. Node takes each key whose value starts with a word, and stops
    /// after the first value that is more than one word.
    fn exported_literal(&mut self, object: &ast::ObjectExpression<'_>) {
        for property in &object.properties {
            let value = match property {
                ObjectPropertyKind::ObjectProperty(property) if property.computed => return,
                ObjectPropertyKind::ObjectProperty(property) => &property.value,
                ObjectPropertyKind::SpreadProperty(spread) if self.spell_found(required(&spread.argument)) => continue,
                ObjectPropertyKind::SpreadProperty(spread) => &spread.argument,
            };
            if let Expression::Identifier(first) = leftmost(value, |_| false) {
                self.spell(first);
            }
            if !is_one_word(value) {
                return;
            }
        }
    }

    /// `Object.defineProperty(exports, "a", { enumerable: true, get: function () { return m.a; } })`. With a
    /// descriptor that Node does not know, it withholds the name, so that is kept too.
    fn defined_export(&mut self, call: &ast::CallExpression<'_>) -> bool {
        let Some(object) = method_of(call, "Object", "defineProperty") else { return false };
        let has_name = matches!(argument(call, 1), Some(Expression::StringLiteral(_)));
        if !has_name || !self.spell_found(argument(call, 0).and_then(exports_object)) {
            return false;
        }
        self.spell(object);
        if let Some(Expression::ObjectExpression(descriptor)) = argument(call, 2)
            && let Some(ObjectPropertyKind::ObjectProperty(last)) = descriptor.properties.last()
            && let Expression::FunctionExpression(getter) = &last.value
            && last.key.is_specific_id("get")
            && is_forwarding_getter(getter)
        {
            self.make_verbatim(getter);
        }
        true
    }

    /// Looks for the patterns that count only outside all brackets.
    pub(super) fn keep_reexports(&mut self, statements: &[Statement<'_>]) {
        let mut copied = FxHashSet::default();
        for statement in statements {
            for call in inner_reexports(statement) {
                // A declaration stays outside all brackets. Any other statement may not, so its calls are listed before
                // it.
                if let (Statement::VariableDeclaration(_), Expression::CallExpression(helper)) = (statement, call) {
                    self.helper_call(helper, &REEXPORTERS);
                    self.kept.insert(call.address());
                }
                self.spell_found(reexported(call).and_then(required));
            }
            let Statement::ExpressionStatement(statement) = statement else { continue };
            for expr in items(&statement.expression) {
                let Expression::CallExpression(call) = expr else { continue };
                let source = self.copying_loop(call);
                copied.extend(source);
                if source.is_some() || self.helper_call(call, &REEXPORTERS) {
                    self.kept.insert(expr.address());
                }
            }
        }
        for statement in statements {
            if let Statement::VariableDeclaration(declaration) = statement
                && let Some(ast::VariableDeclarator { id, init: Some(init), .. }) = declaration.declarations.first()
                && id.get_identifier_name().is_some_and(|name| copied.contains(name.as_str()))
                && let Expression::CallExpression(call) = init
                && (self.spell_found(required(init)) || self.helper_call(call, &["_interopRequireWildcard"]))
            {
                self.kept.insert(init.address());
            }
        }
    }

    /// `helper(require("a"))` or `library.helper(require("a"))`.
    fn helper_call(&mut self, call: &ast::CallExpression<'_>, helpers: &[&str]) -> bool {
        let is_helper = call.callee_name().is_some_and(|name| helpers.contains(&name));
        if !is_helper || !self.spell_found(argument(call, 0).and_then(required)) {
            return false;
        }
        if let Expression::Identifier(helper) = &call.callee {
            self.spell(helper);
        }
        true
    }

    /// `Object.keys(m).forEach(function (key) { if (key === "default" ...`. Returns the name `m`.
    fn copying_loop<'a>(&mut self, call: &ast::CallExpression<'a>) -> Option<&'a str> {
        let Expression::StaticMemberExpression(for_each) = &call.callee else { return None };
        let Expression::CallExpression(keys) = &for_each.object else { return None };
        let object = method_of(keys, "Object", "keys").filter(|_| for_each.property.name == "forEach")?;
        let Expression::Identifier(source) = argument(keys, 0)? else { return None };
        let Expression::FunctionExpression(callback) = argument(call, 0)? else { return None };
        let Statement::IfStatement(guard) = callback.body.as_ref()?.statements.first()? else { return None };
        let is_comparison = |expr: &Expression<'_>| matches!(expr, Expression::BinaryExpression(_));
        let Expression::BinaryExpression(first_test) = leftmost(&guard.test, is_comparison) else { return None };
        first_test.right.is_specific_string_literal("default").then(|| {
            self.spell(object);
            self.spell(source);
            self.make_verbatim(callback);
            source.name.as_str()
        })
    }
}

type Found<'n, 'a> = Option<&'n IdentifierReference<'a>>;

fn identifier<'n, 'a>(expr: &'n Expression<'a>, name: &str) -> Found<'n, 'a> {
    match expr {
        Expression::Identifier(identifier) if identifier.name == name => Some(identifier),
        _ => None,
    }
}

/// The `object` of `object.property`.
fn property_of<'n, 'a>(member: &'n ast::MemberExpression<'a>, object: &str, property: &str) -> Found<'n, 'a> {
    match member {
        ast::MemberExpression::StaticMemberExpression(member) if member.property.name == property => {
            identifier(&member.object, object)
        }
        _ => None,
    }
}

/// The `object` of `object.method(...)`.
fn method_of<'n, 'a>(call: &'n ast::CallExpression<'a>, object: &str, method: &str) -> Found<'n, 'a> {
    property_of(call.callee.as_member_expression()?, object, method)
}

/// The first word of `exports` or `module.exports`.
fn exports_object<'n, 'a>(expr: &'n Expression<'a>) -> Found<'n, 'a> {
    identifier(expr, "exports").or_else(|| property_of(expr.as_member_expression()?, "module", "exports"))
}

/// The `require` of `require("a")`.
pub(super) fn required<'n, 'a>(expr: &'n Expression<'a>) -> Found<'n, 'a> {
    let Expression::CallExpression(call) = expr else { return None };
    identifier(&call.callee, "require").filter(|_| matches!(call.arguments[..], [ast::Argument::StringLiteral(_)]))
}

fn argument<'n, 'a>(call: &'n ast::CallExpression<'a>, index: usize) -> Option<&'n Expression<'a>> {
    call.arguments.get(index)?.as_expression()
}

/// The operand with which the text of `expr` starts, or the first on the way to it that `stop` accepts.
pub(super) fn leftmost<'n, 'a>(
    mut expr: &'n Expression<'a>,
    stop: impl Fn(&Expression<'a>) -> bool,
) -> &'n Expression<'a> {
    while !stop(expr) {
        expr = match expr {
            Expression::BinaryExpression(binary) => &binary.left,
            Expression::LogicalExpression(logical) => &logical.left,
            Expression::ConditionalExpression(conditional) => &conditional.test,
            Expression::CallExpression(call) => &call.callee,
            Expression::TaggedTemplateExpression(tagged) => &tagged.tag,
            _ if let Some(member) = expr.as_member_expression() => member.object(),
            _ => break,
        };
    }
    expr
}

/// The operand with which the text of `expr` ends.
fn rightmost<'n, 'a>(mut expr: &'n Expression<'a>) -> &'n Expression<'a> {
    loop {
        expr = match expr {
            Expression::UnaryExpression(unary) => &unary.argument,
            Expression::AwaitExpression(waiting) => &waiting.argument,
            Expression::BinaryExpression(binary) => &binary.right,
            _ => return expr,
        };
    }
}

/// `{ enumerable: true, get: function () { return a.b; } }`.
fn is_forwarding_descriptor(descriptor: &ast::ObjectExpression<'_>) -> bool {
    let value_of = |index: usize, name: &str| {
        let property = descriptor.properties.get(index)?.as_property()?;
        let is_plain = property.kind == ast::PropertyKind::Init && !property.method && !property.computed;
        (is_plain && property.key.is_specific_id(name)).then_some(&property.value)
    };
    let is_getter =
        |it: &ast::Function<'_>| !it.r#async && !it.generator && it.params.is_empty() && is_forwarding_getter(it);
    descriptor.properties.len() == 2
        && matches!(value_of(0, "enumerable"), Some(Expression::BooleanLiteral(it)) if it.value)
        && matches!(value_of(1, "get"), Some(Expression::FunctionExpression(it)) if is_getter(it) && it.body.as_ref().is_some_and(|body| body.directives.is_empty()))
}

/// `function () { return a; }`, `function () { return a.b; }` or `function () { return a["b"]; }`.
fn is_forwarding_getter(function: &ast::Function<'_>) -> bool {
    let Some([Statement::ReturnStatement(only)]) = function.body.as_ref().map(|body| &body.statements[..]) else {
        return false;
    };
    let root = match &only.argument {
        Some(Expression::StaticMemberExpression(member)) => &member.object,
        Some(Expression::ComputedMemberExpression(member)) if member.expression.is_string_literal() => &member.object,
        Some(other) => other,
        None => return false,
    };
    is_one_word(root)
}

/// The names that Node takes from a pattern, if it is one of the plainest.
fn plain_exports<'n>(expr: &'n Expression<'_>, source: &'n str) -> Option<Vec<&'n str>> {
    match expr {
        Expression::AssignmentExpression(it) if it.operator == AssignmentOperator::Assign => {
            let member = it.left.as_member_expression()?;
            if exports_object(member.object()).is_some() {
                let name = match member {
                    ast::MemberExpression::StaticMemberExpression(member) => member.property.name.as_str(),
                    ast::MemberExpression::ComputedMemberExpression(member) => match &member.expression {
                        Expression::StringLiteral(key) if !member.span.source_text(source).contains('(') => &key.value,
                        _ => return None,
                    },
                    ast::MemberExpression::PrivateFieldExpression(_) => return None,
                };
                return is_identifier_name(name).then(|| vec![name]);
            }
            property_of(member, "module", "exports")?;
            match &it.right {
                Expression::ObjectExpression(_) => {
                    lex(&it.right, source).filter(|it| !it.has_reexport).map(|lexed| lexed.names)
                }
                other => {
                    let first = leftmost(other, |expr| required(expr).is_some());
                    (required(first).is_none() && !matches!(first, Expression::ObjectExpression(_))).then(Vec::new)
                }
            }
        }
        Expression::CallExpression(call) => {
            method_of(call, "Object", "defineProperty").and(argument(call, 0)).and_then(exports_object)?;
            let Expression::StringLiteral(name) = argument(call, 1)? else { return None };
            let Expression::ObjectExpression(descriptor) = argument(call, 2)? else { return None };
            let first = descriptor.properties.first()?.as_property()?;
            let is_value = first.key.is_specific_id("value") && !(first.shorthand || first.method || first.computed);
            let forwards = call.arguments.len() == 3
                && is_forwarding_descriptor(descriptor)
                && call.span.source_text(source).matches('(').count() == 2
                && !call.span.source_text(source).trim_end_matches(')').trim_end().ends_with(',');
            ((is_value || forwards) && is_identifier_name(&name.value)).then(|| vec![name.value.as_str()])
        }
        _ => None,
    }
}
