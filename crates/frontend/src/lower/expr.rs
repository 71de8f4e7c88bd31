//! Expressions, other than calls, functions and classes.

use burnish_ir::{
    AssignOp, Atom, BinaryOp, Edition, Expr, ExprId, FunctionFlags, FunctionKind, FunctionName, Key, LogicalOp, Member,
    Name, Property, Target, UnaryOp, UpdateOp, Value,
};
use oxc::ast::ast::{self, Expression};
use oxc::span::GetSpan;
use oxc::syntax::operator::{BinaryOperator, LogicalOperator, UnaryOperator, UpdateOperator};

use super::{Lowerer, literal};

pub const ANONYMOUS: FunctionName = FunctionName::Known(Atom::EMPTY);

impl<'a> Lowerer<'a> {
    pub(super) fn expr(&mut self, expr: &Expression<'a>) -> ExprId {
        self.named_expr(expr, ANONYMOUS)
    }

    pub(super) fn exprs(&mut self, exprs: &[Expression<'a>]) -> Vec<ExprId> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    /// Lowers an expression in a place that gives `name` to a function or class that has none.
    pub(super) fn named_expr(&mut self, expr: &Expression<'a>, name: FunctionName) -> ExprId {
        let expr = expr.without_parentheses();
        let (node, is_kept) = match expr {
            Expression::BinaryExpression(it) => (self.binary(it), self.bound.is_kept(expr)),
            Expression::AssignmentExpression(it) => (self.assignment(it), self.bound.is_kept(expr)),
            Expression::CallExpression(it) => (self.call(it), self.bound.is_kept(expr)),
            Expression::NewExpression(it) => (self.construct(it), false),
            Expression::ObjectExpression(_) => (self.plain_expr(expr, name), self.bound.is_kept(expr)),
            _ => (self.plain_expr(expr, name), false),
        };
        let is_call = matches!(node, Expr::Call(_) | Expr::Chain(_) | Expr::New(_) | Expr::Import(_));
        let is_kept = (is_call && self.note_request(&node, super::span(expr.span()))) || is_kept;
        let id = self.add(node, expr.span());
        if is_kept { self.add(Expr::Kept(id), expr.span()) } else { id }
    }

    /// The expressions that no other tool looks for. Kept out of line, since long chains of operators recurse
    /// through the caller's frame.
    #[inline(never)]
    fn plain_expr(&mut self, expr: &Expression<'a>, name: FunctionName) -> Expr {
        self.newest.note_expr(expr);
        match expr {
            Expression::BooleanLiteral(it) => Expr::Literal(Value::Boolean(it.value)),
            Expression::NullLiteral(_) => Expr::Literal(Value::Null),
            Expression::NumericLiteral(it) => Expr::Literal(Value::Number(it.value)),
            Expression::StringLiteral(it) => Expr::Literal(Value::String(literal::string(it))),
            Expression::BigIntLiteral(it) => self.bigint(it),
            Expression::RegExpLiteral(it) => self.regexp(it),
            Expression::TemplateLiteral(it) => self.template(it),
            Expression::Identifier(it) => self.identifier(it),
            Expression::ThisExpression(_) => Expr::This { early: self.context.this_is_early },
            Expression::Super(_) => Expr::Super,
            Expression::NewTarget(_) => Expr::NewTarget,
            Expression::ImportMeta(_) => Expr::ImportMeta,
            Expression::ArrayExpression(it) => Expr::Array(it.elements.iter().map(|it| self.array_item(it)).collect()),
            Expression::ObjectExpression(it) => {
                Expr::Object(it.properties.iter().map(|it| self.property(it)).collect())
            }
            Expression::FunctionExpression(it) => Expr::Function(self.function(it, FunctionKind::Plain, name)),
            Expression::ArrowFunctionExpression(it) => Expr::Function(self.arrow(it, name)),
            Expression::ClassExpression(it) => self.class(it, name),
            Expression::ChainExpression(it) => Expr::Chain(self.chain(it)),
            Expression::TaggedTemplateExpression(it) => self.tagged(it),
            Expression::ImportExpression(it) => self.import_call(it),
            Expression::UnaryExpression(it) => self.unary(it),
            Expression::UpdateExpression(it) => self.update(it),
            Expression::PrivateInExpression(it) => Expr::HasPrivate(self.private_name(&it.left), self.expr(&it.right)),
            Expression::LogicalExpression(it) => {
                Expr::Logical(logical_op(it.operator), self.expr(&it.left), self.expr(&it.right))
            }
            Expression::ConditionalExpression(it) => Expr::Conditional {
                test: self.expr(&it.test),
                then: self.expr(&it.consequent),
                otherwise: self.expr(&it.alternate),
            },
            Expression::SequenceExpression(it) => self.sequence(it),
            Expression::AwaitExpression(it) => {
                self.note_await(it.span);
                Expr::Await(self.expr(&it.argument))
            }
            Expression::YieldExpression(it) => {
                Expr::Yield { value: it.argument.as_ref().map(|value| self.expr(value)), delegate: it.delegate }
            }
            _ if let Some(member) = expr.as_member_expression() => Expr::Member(self.member(member)),
            _ => {
                self.unsupported(expr.span());
                Expr::UNDEFINED
            }
        }
    }

    pub(super) fn note_await(&mut self, at: oxc::span::Span) {
        if self.function_mut().kind == FunctionKind::TopLevel {
            self.newest.note(Edition::Es2022, "`await` at the top level", at);
        }
    }

    fn identifier(&mut self, identifier: &ast::IdentifierReference<'a>) -> Expr {
        let meaning = self.bound.reference(identifier);
        if !(matches!(meaning.name, Name::Global(_)) && meaning.is_free && !meaning.is_spelled) {
            return Expr::Name(meaning.name);
        }
        match identifier.name.as_str() {
            "undefined" => Expr::UNDEFINED,
            "NaN" => Expr::Literal(Value::Number(f64::NAN)),
            "Infinity" => Expr::Literal(Value::Number(f64::INFINITY)),
            _ => Expr::Name(meaning.name),
        }
    }

    fn sequence(&mut self, sequence: &ast::SequenceExpression<'a>) -> Expr {
        let mut items = self.exprs(&sequence.expressions);
        // Only generated code has a sequence of one.
        if items.len() == 1 {
            items.insert(0, self.add(Expr::UNDEFINED, oxc::span::SPAN));
        }
        Expr::Sequence(items)
    }

    fn array_item(&mut self, item: &ast::ArrayExpressionElement<'a>) -> ExprId {
        match item {
            ast::ArrayExpressionElement::SpreadElement(spread) => self.spread(spread),
            ast::ArrayExpressionElement::Elision(hole) => self.add(Expr::Hole, hole.span),
            _ => self.expr(item.to_expression()),
        }
    }

    pub(super) fn spread(&mut self, spread: &ast::SpreadElement<'a>) -> ExprId {
        self.newest.note(Edition::Es2015, "spread syntax", spread.span);
        let operand = self.expr(&spread.argument);
        self.add(Expr::Spread(operand), spread.span)
    }

    fn property(&mut self, property: &ast::ObjectPropertyKind<'a>) -> Property {
        let property = match property {
            ast::ObjectPropertyKind::ObjectProperty(property) => property,
            ast::ObjectPropertyKind::SpreadProperty(spread) => {
                self.newest.note(Edition::Es2018, "object spread", spread.span);
                return Property::Spread(self.expr(&spread.argument));
            }
        };
        if property.shorthand || property.method {
            self.newest.note(Edition::Es2015, "a shorthand property or method", property.span);
        }
        let key = self.key(&property.key, property.computed);
        let method_kind = match property.kind {
            ast::PropertyKind::Get => Some(FunctionKind::Getter),
            ast::PropertyKind::Set => Some(FunctionKind::Setter),
            ast::PropertyKind::Init => property.method.then_some(FunctionKind::Method),
        };
        match (method_kind, &property.value) {
            (Some(kind), Expression::FunctionExpression(method)) => {
                Property::Method(key, self.function(method, kind, FunctionName::FromKey))
            }
            (_, value) if key == Key::Name(Atom::PROTO) && !property.shorthand => Property::Prototype(self.expr(value)),
            (_, value) => Property::Value(key, self.named_expr(value, name_behind(key))),
        }
    }

    pub(super) fn key(&mut self, key: &ast::PropertyKey<'a>, is_computed: bool) -> Key {
        if is_computed {
            self.newest.note(Edition::Es2015, "a computed key", key.span());
        }
        match key {
            ast::PropertyKey::StaticIdentifier(it) => Key::Name(self.bound.atoms.intern(&it.name)),
            ast::PropertyKey::PrivateIdentifier(it) => Key::Private(self.private_name(it)),
            ast::PropertyKey::StringLiteral(it) if !is_computed && !it.lone_surrogates => {
                Key::Name(self.bound.atoms.intern(&it.value))
            }
            // Any other number stays a literal, and so needs no brackets. This one may become a division.
            ast::PropertyKey::NumericLiteral(it) if !is_computed && it.value.is_infinite() => {
                Key::Name(self.bound.atoms.intern("Infinity"))
            }
            _ => Key::Computed(self.expr(key.to_expression())),
        }
    }

    fn private_name(&mut self, name: &ast::PrivateIdentifier<'a>) -> Atom {
        self.newest.note(Edition::Es2022, "a private name", name.span);
        self.bound.atoms.intern(&name.name)
    }

    pub(super) fn member(&mut self, member: &ast::MemberExpression<'a>) -> Member {
        Member { object: self.expr(member.object()), key: self.member_key(member) }
    }

    pub(super) fn member_key(&mut self, member: &ast::MemberExpression<'a>) -> Key {
        match member {
            ast::MemberExpression::StaticMemberExpression(it) => Key::Name(self.bound.atoms.intern(&it.property.name)),
            ast::MemberExpression::ComputedMemberExpression(it) => Key::Computed(self.expr(&it.expression)),
            ast::MemberExpression::PrivateFieldExpression(it) => Key::Private(self.private_name(&it.field)),
        }
    }

    fn unary(&mut self, unary: &ast::UnaryExpression<'a>) -> Expr {
        let operand = unary.argument.without_parentheses();
        let op = match unary.operator {
            UnaryOperator::UnaryPlus => UnaryOp::Plus,
            UnaryOperator::UnaryNegation => UnaryOp::Minus,
            UnaryOperator::LogicalNot => UnaryOp::Not,
            UnaryOperator::BitwiseNot => UnaryOp::BitNot,
            UnaryOperator::Void => UnaryOp::Void,
            UnaryOperator::Typeof => UnaryOp::Typeof,
            UnaryOperator::Delete => return self.delete(operand),
        };
        // In asm.js, the spelling of the operand gives the type.
        if let (UnaryOp::Minus, Expression::NumericLiteral(number)) = (op, operand)
            && !self.function_mut().is(FunctionFlags::VERBATIM)
        {
            return Expr::Literal((-number.value).into());
        }
        if let (UnaryOp::Typeof, Expression::Identifier(identifier)) = (op, operand)
            && let Expr::Name(name @ (Name::Global(_) | Name::Dynamic(_))) = self.identifier(identifier)
        {
            return Expr::TypeofName(name);
        }
        Expr::Unary(op, self.expr(operand))
    }

    fn delete(&mut self, operand: &Expression<'a>) -> Expr {
        match operand {
            Expression::Identifier(identifier) => match self.bound.reference(identifier).name {
                Name::Local(_) => Expr::Literal(Value::Boolean(false)),
                name => Expr::Delete(Target::Name(name)),
            },
            Expression::ChainExpression(chain) if chain.expression.is_member_expression() => {
                Expr::DeleteChain(self.chain(chain))
            }
            _ if let Some(member) = operand.as_member_expression() => Expr::Delete(Target::Member(self.member(member))),
            _ => {
                Expr::Sequence(vec![self.expr(operand), self.add(Expr::Literal(Value::Boolean(true)), oxc::span::SPAN)])
            }
        }
    }

    fn update(&mut self, update: &ast::UpdateExpression<'a>) -> Expr {
        let op = match update.operator {
            UpdateOperator::Increment => UpdateOp::Increment,
            UpdateOperator::Decrement => UpdateOp::Decrement,
        };
        Expr::Update { op, prefix: update.prefix, target: self.simple_target(&update.argument) }
    }

    fn binary(&mut self, binary: &ast::BinaryExpression<'a>) -> Expr {
        let op = self.binary_op(binary.operator, binary.span);
        Expr::Binary(op, self.expr(&binary.left), self.expr(&binary.right))
    }

    #[inline(never)]
    fn assignment(&mut self, assignment: &ast::AssignmentExpression<'a>) -> Expr {
        let op = if let Some(operator) = assignment.operator.to_binary_operator() {
            AssignOp::Binary(self.binary_op(operator, assignment.span))
        } else if let Some(operator) = assignment.operator.to_logical_operator() {
            self.newest.note(Edition::Es2021, "logical assignment", assignment.span);
            AssignOp::Logical(logical_op(operator))
        } else {
            AssignOp::Plain
        };
        let name = match op {
            AssignOp::Binary(_) => ANONYMOUS,
            AssignOp::Plain | AssignOp::Logical(_) => self.name_from_target(&assignment.left, assignment.span),
        };
        Expr::Assign { op, target: self.target(&assignment.left), value: self.named_expr(&assignment.right, name) }
    }

    fn binary_op(&mut self, operator: BinaryOperator, at: oxc::span::Span) -> BinaryOp {
        match operator {
            BinaryOperator::Equality => BinaryOp::Eq,
            BinaryOperator::Inequality => BinaryOp::Ne,
            BinaryOperator::StrictEquality => BinaryOp::StrictEq,
            BinaryOperator::StrictInequality => BinaryOp::StrictNe,
            BinaryOperator::LessThan => BinaryOp::Lt,
            BinaryOperator::LessEqualThan => BinaryOp::Le,
            BinaryOperator::GreaterThan => BinaryOp::Gt,
            BinaryOperator::GreaterEqualThan => BinaryOp::Ge,
            BinaryOperator::Addition => BinaryOp::Add,
            BinaryOperator::Subtraction => BinaryOp::Sub,
            BinaryOperator::Multiplication => BinaryOp::Mul,
            BinaryOperator::Division => BinaryOp::Div,
            BinaryOperator::Remainder => BinaryOp::Rem,
            BinaryOperator::ShiftLeft => BinaryOp::Shl,
            BinaryOperator::ShiftRight => BinaryOp::Shr,
            BinaryOperator::ShiftRightZeroFill => BinaryOp::UShr,
            BinaryOperator::BitwiseOR => BinaryOp::BitOr,
            BinaryOperator::BitwiseXOR => BinaryOp::BitXor,
            BinaryOperator::BitwiseAnd => BinaryOp::BitAnd,
            BinaryOperator::In => BinaryOp::In,
            BinaryOperator::Instanceof => BinaryOp::Instanceof,
            BinaryOperator::Exponential => {
                self.newest.note(Edition::Es2016, "the `**` operator", at);
                BinaryOp::Pow
            }
        }
    }
}

/// The name that an anonymous function gets as the value of this key.
pub fn name_behind(key: Key) -> FunctionName {
    match key {
        Key::Name(name) => FunctionName::Known(name),
        Key::Computed(_) | Key::Private(_) => FunctionName::FromKey,
    }
}

fn logical_op(operator: LogicalOperator) -> LogicalOp {
    match operator {
        LogicalOperator::And => LogicalOp::And,
        LogicalOperator::Or => LogicalOp::Or,
        LogicalOperator::Coalesce => LogicalOp::Coalesce,
    }
}
