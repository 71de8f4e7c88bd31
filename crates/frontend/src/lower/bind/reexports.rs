//! The calls such as `__exportStar(require("a"))` that Node sees although they are part of a larger statement.
//!
//! Node finds such a call anywhere outside all brackets, as in `if (ready) __exportStar(require("a"), exports);`.

use burnish_ir::requests::REEXPORTERS;
use oxc::ast::ast::{Argument, CallExpression, Expression, Statement};
use oxc::span::GetSpan;

/// The calls in a statement of the top level, other than those that make up the statement or a sequence that does.
pub fn inner_reexports<'n, 'a>(statement: &'n Statement<'a>) -> Vec<&'n Expression<'a>> {
    let mut found = Vec::new();
    in_statement(statement, &mut found);
    if let Statement::ExpressionStatement(statement) = statement {
        let whole = items(&statement.expression);
        found.retain(|&call| !whole.as_ptr_range().contains(&std::ptr::from_ref(call)));
    }
    found
}

/// The items of a sequence, or else the expression alone.
pub fn items<'n, 'a>(expr: &'n Expression<'a>) -> &'n [Expression<'a>] {
    if let Expression::SequenceExpression(sequence) = expr { &sequence.expressions } else { std::slice::from_ref(expr) }
}

/// The `require("a")` of a call of one of the helpers.
pub fn reexported<'n, 'a>(expr: &'n Expression<'a>) -> Option<&'n Expression<'a>> {
    let Expression::CallExpression(call) = expr else { return None };
    let source = call.arguments.first().and_then(Argument::as_expression)?;
    let is_helper = REEXPORTERS.contains(&call.callee_name()?) && is_tight(call);
    (is_helper && super::commonjs::required(source).is_some()).then_some(source)
}

/// Whether only the parenthesis stands between a callee and its first argument, as Node demands of a helper.
pub fn is_tight(call: &CallExpression<'_>) -> bool {
    let callee = call.callee.span();
    callee.is_empty() || call.arguments.first().is_some_and(|first| first.span().start == callee.end + 1)
}

fn in_statement<'n, 'a>(statement: &'n Statement<'a>, found: &mut Vec<&'n Expression<'a>>) {
    match statement {
        Statement::ExpressionStatement(it) => in_expression(&it.expression, found),
        Statement::ReturnStatement(it) => it.argument.iter().for_each(|value| in_expression(value, found)),
        Statement::VariableDeclaration(it) => {
            it.declarations.iter().flat_map(|it| &it.init).for_each(|value| in_expression(value, found));
        }
        Statement::IfStatement(it) => {
            std::iter::once(&it.consequent).chain(&it.alternate).for_each(|arm| in_statement(arm, found));
        }
        Statement::LabeledStatement(it) => in_statement(&it.body, found),
        Statement::WhileStatement(it) => in_statement(&it.body, found),
        Statement::DoWhileStatement(it) => in_statement(&it.body, found),
        Statement::ForStatement(it) => in_statement(&it.body, found),
        Statement::ForInStatement(it) => in_statement(&it.body, found),
        Statement::ForOfStatement(it) => in_statement(&it.body, found),
        Statement::WithStatement(it) => in_statement(&it.body, found),
        _ => {}
    }
}

fn in_expression<'n, 'a>(expr: &'n Expression<'a>, found: &mut Vec<&'n Expression<'a>>) {
    let mut visit = |operand| in_expression(operand, found);
    match expr {
        Expression::SequenceExpression(it) => it.expressions.iter().for_each(visit),
        Expression::LogicalExpression(it) => [&it.left, &it.right].into_iter().for_each(visit),
        Expression::BinaryExpression(it) => [&it.left, &it.right].into_iter().for_each(visit),
        Expression::ConditionalExpression(it) => [&it.test, &it.consequent, &it.alternate].into_iter().for_each(visit),
        Expression::AssignmentExpression(it) => visit(&it.right),
        Expression::UnaryExpression(it) => visit(&it.argument),
        Expression::StaticMemberExpression(it) => visit(&it.object),
        Expression::ComputedMemberExpression(it) => visit(&it.object),
        Expression::CallExpression(_) if reexported(expr).is_some() => found.push(expr),
        Expression::CallExpression(it) => visit(&it.callee),
        _ => {}
    }
}
