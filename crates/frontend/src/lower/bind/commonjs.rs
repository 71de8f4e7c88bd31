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
use oxc::span::{GetSpan, Span};
use oxc::syntax::identifier::is_identifier_name;
use oxc::syntax::operator::{AssignmentOperator, BinaryOperator};

use super::reexports::{inner_reexports, is_tight, items, reexported};
use super::replacements::is_one_word;
use super::tokens::Tokens;
use super::*;

impl<'s> Binder<'s> {
    /// Looks for the patterns that count at any depth. The parts of `expr` have been visited.
    pub(super) fn keep_export(&mut self, expr: &Expression<'_>) {
        if self.is_misspelled(expr) {
            return;
        }
        if self.scopes[self.current].function != self.scopes[ScopeId::new(0)].function
            && self.export_patterns == ExportPatterns::Listed
            && let Some(names) = self.plain_exports(expr)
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
                    .is_some_and(|target| self.assignment(expr, target, Some(&assignment.right)))
            }
            // Node looks no further than the first `=`.
            Expression::BinaryExpression(comparison)
                if matches!(comparison.operator, BinaryOperator::Equality | BinaryOperator::StrictEquality) =>
            {
                let member = rightmost(&comparison.left).as_member_expression();
                member.is_some_and(|it| {
                    self.tokens_at(it.span()).is_none_or(Tokens::is_store) && self.assignment(expr, it, None)
                })
            }
            Expression::CallExpression(call) => self.defined_export(call),
            _ => false,
        };
        if is_export {
            self.kept.insert(expr.address());
        }
    }

    /// The text that Node would read from the start of a node. There is none for TypeScript and JSX, which Node gets
    /// only once they are compiled.
    pub(super) fn tokens_at(&self, node: Span) -> Option<Tokens<'s>> {
        Tokens::at(self.source, node).filter(|_| self.language == Language::JavaScript)
    }

    /// Whether Node passes over an assignment or a call for its spelling, as it does over `(exports.a) = 1`.
    fn is_misspelled(&self, expr: &Expression<'_>) -> bool {
        match expr {
            Expression::AssignmentExpression(it) => match self.tokens_at(it.span) {
                Some(tokens) => !tokens.is_store(),
                None => {
                    let target = it.left.span();
                    let after = || self.source.get(target.end as usize..).unwrap_or_default().trim_start();
                    it.span.start < target.start && after().starts_with(')')
                }
            },
            Expression::CallExpression(it) => {
                it.callee_name() != Some("defineProperty")
                    || self.tokens_at(it.span).is_some_and(|mut tokens| !tokens.take_definition())
            }
            _ => false,
        }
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

    /// A store, or with no `value` a comparison that Node takes for one.
    fn assignment(
        &mut self,
        whole: &Expression<'_>,
        target: &ast::MemberExpression<'_>,
        value: Option<&Expression<'_>>,
    ) -> bool {
        if !self.spell_found(property_of(target, "module", "exports")) {
            return self.named_export(target);
        }
        self.note_replacement(whole, value);
        match value.map(|value| leftmost(value, |expr| required(expr).is_some())) {
            Some(Expression::ObjectExpression(object)) => self.exported_literal(object),
            other => _ = other.is_some_and(|other| self.spell_require(other)),
        }
        true
    }

    /// Whether Node reads a `require("a")` here.
    pub(super) fn is_require(&self, expr: &Expression<'_>) -> bool {
        required(expr).is_some() && self.tokens_at(expr.span()).is_none_or(|mut tokens| tokens.take_require())
    }

    fn spell_require(&mut self, expr: &Expression<'_>) -> bool {
        self.is_require(expr) && self.spell_found(required(expr))
    }

    /// Whether Node stops at a spread for its spelling, as it does at `... a`.
    pub(super) fn stops_at(&self, spread: &ast::SpreadElement<'_>) -> bool {
        self.tokens_at(spread.span).is_some_and(|mut tokens| !tokens.take_spread())
    }

    /// `module.exports = { a, b: c, ...require("d") }`. Node takes each key whose value starts with a word, and stops
    /// after the first value that is more than one word.
    fn exported_literal(&mut self, object: &ast::ObjectExpression<'_>) {
        for property in &object.properties {
            let value = match property {
                ObjectPropertyKind::ObjectProperty(property) if property.computed => return,
                ObjectPropertyKind::ObjectProperty(property) => &property.value,
                ObjectPropertyKind::SpreadProperty(spread) if self.stops_at(spread) => return,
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
    /// descriptor that Node does not know, it withholds the name. Such a descriptor is kept too, and output hides it.
    fn defined_export(&mut self, call: &ast::CallExpression<'_>) -> bool {
        let Some(object) = method_of(call, "Object", "defineProperty") else { return false };
        let has_name = matches!(argument(call, 1), Some(Expression::StringLiteral(_)));
        if !has_name || !self.spell_found(argument(call, 0).and_then(exports_object)) {
            return false;
        }
        self.spell(object);
        let Some(whole @ Expression::ObjectExpression(descriptor)) = argument(call, 2) else { return true };
        if !self.has_accepted_descriptor(call) {
            self.kept.insert(whole.address());
        } else if let Some(ObjectPropertyKind::ObjectProperty(last)) = descriptor.properties.last()
            && let Expression::FunctionExpression(getter) = &last.value
            && last.key.is_specific_id("get")
        {
            self.make_verbatim(getter);
        }
        true
    }

    fn has_accepted_descriptor(&self, call: &ast::CallExpression<'_>) -> bool {
        match self.tokens_at(call.span) {
            Some(mut tokens) => tokens.take_definition() && tokens.is_accepted_descriptor(),
            None => matches!(argument(call, 2), Some(Expression::ObjectExpression(it)) if is_accepted_descriptor(it)),
        }
    }

    /// The names that Node takes from a pattern, if it is one of the plainest.
    fn plain_exports<'n>(&self, expr: &'n Expression<'_>) -> Option<Vec<&'n str>>
    where
        's: 'n,
    {
        let name = match expr {
            Expression::AssignmentExpression(it) if it.operator == AssignmentOperator::Assign => {
                match it.left.as_member_expression()? {
                    member if property_of(member, "module", "exports").is_some() => {
                        return self.plain_replacement(&it.right);
                    }
                    member if exports_object(member.object()).is_none() => return None,
                    ast::MemberExpression::StaticMemberExpression(member) => member.property.name.as_str(),
                    ast::MemberExpression::ComputedMemberExpression(member) => match &member.expression {
                        Expression::StringLiteral(key) => key.value.as_str(),
                        _ => return None,
                    },
                    ast::MemberExpression::PrivateFieldExpression(_) => return None,
                }
            }
            Expression::CallExpression(call) => {
                method_of(call, "Object", "defineProperty").and(argument(call, 0)).and_then(exports_object)?;
                let Expression::StringLiteral(name) = argument(call, 1)? else { return None };
                self.has_accepted_descriptor(call).then_some(name.value.as_str())?
            }
            _ => return None,
        };
        is_identifier_name(name).then(|| vec![name])
    }

    /// The names that Node takes from `module.exports = value`, unless that may be a re-export.
    fn plain_replacement<'n>(&self, value: &'n Expression<'_>) -> Option<Vec<&'n str>>
    where
        's: 'n,
    {
        if let Expression::ObjectExpression(_) = value {
            return self.lex(value).filter(|it| !it.has_reexport).map(|lexed| lexed.names);
        }
        let first = leftmost(value, |expr| required(expr).is_some());
        (required(first).is_none() && !matches!(first, Expression::ObjectExpression(_))).then(Vec::new)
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
                && (self.spell_require(init) || self.helper_call(call, &["_interopRequireWildcard"]))
            {
                self.kept.insert(init.address());
            }
        }
    }

    /// `helper(require("a"))` or `library.helper(require("a"))`.
    fn helper_call(&mut self, call: &ast::CallExpression<'_>, helpers: &[&str]) -> bool {
        let is_helper = call.callee_name().is_some_and(|name| helpers.contains(&name));
        if !is_helper || !is_tight(call) || !argument(call, 0).is_some_and(|source| self.spell_require(source)) {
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

/// `{ value: a }` or `{ get: function () { return a.b; } }`, either of which may start with `enumerable: true`.
fn is_accepted_descriptor(descriptor: &ast::ObjectExpression<'_>) -> bool {
    let value_of = |index: usize, name: &str| {
        let property = descriptor.properties.get(index)?.as_property()?;
        let is_plain = property.kind == ast::PropertyKind::Init && !property.shorthand && !property.computed;
        (is_plain && property.key.is_specific_id(name)).then_some(&property.value)
    };
    let at = usize::from(matches!(value_of(0, "enumerable"), Some(Expression::BooleanLiteral(it)) if it.value));
    let is_getter =
        |it: &ast::Function<'_>| !it.r#async && !it.generator && it.params.is_empty() && is_forwarding_getter(it);
    value_of(at, "value").is_some()
        || (descriptor.properties.len() == at + 1
            && matches!(value_of(at, "get"), Some(Expression::FunctionExpression(it)) if is_getter(it)))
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
