//! Expressions: precedence, operators, arrays and objects.

use burnish_ir::*;

use super::Printer;
use super::literal::opens_script;
use super::member::KeyPlace;
use super::naming::Position;

/// How tightly an expression binds, loosest first. A slot accepts its own level and all tighter ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Comma,
    Assign,
    Coalesce,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relation,
    Shift,
    Add,
    Multiply,
    Power,
    Unary,
    Update,
    /// What can be called, or have a member taken.
    Call,
}

/// The level of an operator, and those of its left and right operands.
fn binary_levels(op: BinaryOp) -> [Precedence; 3] {
    use {BinaryOp as Op, Precedence::*};
    match op {
        Op::BitOr => [BitOr, BitOr, BitXor],
        Op::BitXor => [BitXor, BitXor, BitAnd],
        Op::BitAnd => [BitAnd, BitAnd, Equality],
        Op::Eq | Op::Ne | Op::StrictEq | Op::StrictNe => [Equality, Equality, Relation],
        Op::Lt | Op::Le | Op::Gt | Op::Ge | Op::In | Op::Instanceof => [Relation, Relation, Shift],
        Op::Shl | Op::Shr | Op::UShr => [Shift, Shift, Add],
        Op::Add | Op::Sub => [Add, Add, Multiply],
        Op::Mul | Op::Div | Op::Rem => [Multiply, Multiply, Power],
        Op::Pow => [Power, Update, Power],
    }
}

impl<'a> Printer<'a> {
    /// The expression at `id`, without the marks that print nothing.
    pub fn unwrapped(&self, id: ExprId) -> &'a Expr {
        match &self.function[id] {
            Expr::Kept(inner) => self.unwrapped(*inner),
            expr => expr,
        }
    }

    /// Prints an expression in a slot that gives no name to a function.
    #[inline]
    pub fn expr(&mut self, id: ExprId, level: Precedence) {
        self.expr_at(id, level, Position::Unnamed);
    }

    pub fn expr_at(&mut self, id: ExprId, level: Precedence, position: Position<'a>) {
        let (expr, span) = (&self.function[id], self.function.expr_span(id));
        if self.comments.has_magic(span) {
            return self.with_magic_comments(span, |this| this.expr_at(id, level, position));
        }
        self.out.mark(span);
        match expr {
            Expr::Literal(value) => self.literal(value, span, level),
            Expr::Name(name) => self.name(*name, span),
            Expr::This { .. } => self.out.word("this"),
            Expr::Super => self.out.word("super"),
            Expr::NewTarget => self.out.word("new.target"),
            Expr::ImportMeta => self.out.word("import.meta"),
            Expr::RegExp(regexp) => self.regexp(regexp),
            Expr::Template(template) => self.template(template),
            Expr::Array(items) => self.array(items),
            Expr::Object(properties) => self.object(properties, span),
            Expr::Function(function) => self.function_value(*function, level, position),
            Expr::Class(class) => self.class_value(id, class, position),
            Expr::Member(member) => _ = self.member(member, span),
            Expr::Chain(chain) => self.parenthesized_if(level == Precedence::Call, |this| this.chain(chain, span)),
            Expr::Call(call) => self.call(id, call, level),
            Expr::New(new) => self.construct(id, new, level),
            Expr::Tagged(tagged) => self.tagged(tagged, span),
            Expr::Import(import) => self.import_call(id, import),
            Expr::Unary(op, operand) => self.unary(*op, *operand, level),
            Expr::TypeofName(name) => self.prefixed("typeof", level, |this| this.name(*name, Span::default())),
            Expr::Delete(target) => self.prefixed("delete", level, |this| this.target(target, span)),
            Expr::DeleteChain(chain) => self.prefixed("delete", level, |this| this.chain(chain, span)),
            Expr::Await(operand) => self.prefixed("await", level, |this| this.expr(*operand, Precedence::Unary)),
            Expr::Binary(op, left, right) => self.binary(id, *op, *left, *right, level),
            Expr::HasPrivate(name, object) => self.has_private(*name, *object, level),
            Expr::Logical(op, left, right) => self.logical(*op, *left, *right, level),
            Expr::Conditional { test, then, otherwise } => self.conditional(*test, *then, *otherwise, level),
            Expr::Sequence(items) => self.parenthesized_if(level > Precedence::Comma, |this| {
                this.separated(items, |this, &item| this.expr(item, Precedence::Comma));
            }),
            Expr::Assign { op, target, value } => self.assignment(id, *op, target, *value, level),
            Expr::Update { op, prefix, target } => self.update(*op, *prefix, target, span, level),
            Expr::Yield { value, delegate } => self.suspension(*value, *delegate, level),
            Expr::Kept(inner) => self.nested(|this| {
                (this.context.verbatim, this.context.kept) = (true, Some(*inner));
                this.expr_at(*inner, level, position);
            }),
            Expr::Spread(operand) => self.spread(*operand),
            Expr::Hole => {}
        }
    }

    /// Prints an identifier, and maps it to `span` unless that is empty.
    #[inline]
    pub fn name(&mut self, name: Name, span: Span) {
        let original = match name {
            Name::Local(local) => self.program.symbols[local.symbol].name,
            Name::Global(atom) | Name::Dynamic(atom) => atom,
        };
        // Variables that share a slot are each mapped to their own name.
        let written = self.out.variable_at(span).and_then(|text| self.program.atoms.find(text));
        self.out.mark_named(span, Some(written.unwrap_or(original)));
        let text = self.names.text(name);
        if self.out.code.ends_with('<') && opens_script(text.chars()) {
            self.out.separate();
        }
        self.out.word(text);
    }

    /// Prints `(0, e)`, which has the value of `e` but is neither a reference nor an anonymous function.
    pub fn detached(&mut self, print: impl FnOnce(&mut Self)) {
        self.parenthesized_if(true, |this| {
            this.out.push("0");
            this.out.comma();
            print(this);
        });
    }

    /// Whether a `{` here would open a block.
    pub fn brace_would_open_block(&self) -> bool {
        [self.statement_start, self.arrow_body_start].contains(&self.out.position())
    }

    /// Whether `function` or `class` here would start a declaration.
    pub fn keyword_would_declare(&self) -> bool {
        [self.statement_start, self.default_export_start].contains(&self.out.position())
    }

    fn prefixed(&mut self, keyword: &str, level: Precedence, operand: impl FnOnce(&mut Self)) {
        self.parenthesized_if(level > Precedence::Unary, |this| {
            this.out.keyword(keyword);
            operand(this);
        });
    }

    fn unary(&mut self, op: UnaryOp, operand: ExprId, level: Precedence) {
        let print_operand = |this: &mut Self| this.expr(operand, Precedence::Unary);
        match op {
            // Reading a name that does not exist must still throw.
            UnaryOp::Typeof if matches!(self.unwrapped(operand), Expr::Name(Name::Global(_) | Name::Dynamic(_))) => {
                self.prefixed("typeof", level, |this| this.detached(print_operand));
            }
            UnaryOp::Typeof | UnaryOp::Void => self.prefixed(op.text(), level, print_operand),
            _ => self.parenthesized_if(level > Precedence::Unary, |this| {
                this.out.operator(op.text());
                print_operand(this);
            }),
        }
    }

    fn binary(&mut self, id: ExprId, op: BinaryOp, left: ExprId, right: ExprId, level: Precedence) {
        let [own, left_level, right_level] = binary_levels(op);
        self.parenthesized_if(level > own || (op == BinaryOp::In && self.context.forbids_in), |this| {
            this.parenthesized_if(this.would_export(id), |this| this.expr(left, left_level));
            this.out.space();
            this.out.mark_token(op.text(), this.function.expr_span(left), this.function.expr_span(id));
            this.out.operator(op.text());
            this.out.space();
            this.expr(right, right_level);
        });
    }

    fn has_private(&mut self, name: Atom, object: ExprId, level: Precedence) {
        self.parenthesized_if(level > Precedence::Relation || self.context.forbids_in, |this| {
            this.private_name(name);
            this.out.keyword("in");
            this.expr(object, Precedence::Shift);
        });
    }

    fn logical(&mut self, op: LogicalOp, left: ExprId, right: ExprId, level: Precedence) {
        let (own, operand_level) = match op {
            LogicalOp::Coalesce => (Precedence::Coalesce, Precedence::BitOr),
            LogicalOp::Or => (Precedence::Or, Precedence::And),
            LogicalOp::And => (Precedence::And, Precedence::BitOr),
        };
        let continues = |operand| matches!(self.function[operand], Expr::Logical(inner, ..) if inner == op);
        let left_level = if continues(left) { own } else { operand_level };
        let right_level = if continues(right) { own } else { operand_level };
        self.parenthesized_if(level > own, |this| {
            this.expr(left, left_level);
            this.out.spaced(op.text());
            this.expr(right, right_level);
        });
    }

    fn conditional(&mut self, test: ExprId, then: ExprId, otherwise: ExprId, level: Precedence) {
        self.parenthesized_if(level > Precedence::Assign, |this| {
            this.expr(test, Precedence::Coalesce);
            this.out.spaced("?");
            this.expr(then, Precedence::Assign);
            this.out.spaced(":");
            this.expr(otherwise, Precedence::Assign);
        });
    }

    fn assignment(&mut self, id: ExprId, op: AssignOp, target: &'a Target, value: ExprId, level: Precedence) {
        let span = self.function.expr_span(id);
        let looks_like_block = matches!(target, Target::Object(_)) && self.brace_would_open_block();
        self.parenthesized_if(level > Precedence::Assign || looks_like_block, |this| {
            let mut written = span;
            this.parenthesized_if(this.would_export(id), |this| written = this.target_ending(target, span));
            let (operator, position) = match op {
                AssignOp::Plain => ("", this.position_of(target)),
                AssignOp::Logical(op) => (op.text(), this.position_of(target)),
                AssignOp::Binary(op) => (op.text(), Position::Unnamed),
            };
            this.out.space();
            this.out.mark_token(if operator.is_empty() { "=" } else { operator }, written, span);
            this.out.push(operator);
            this.out.push("=");
            this.out.space();
            this.expr_at(value, Precedence::Assign, position);
        });
    }

    fn update(&mut self, op: UpdateOp, prefix: bool, target: &'a Target, span: Span, level: Precedence) {
        self.parenthesized_if(level > Precedence::Update, |this| {
            if prefix {
                this.out.operator(op.text());
                this.target(target, Span::default());
            } else {
                this.target(target, span);
                this.out.push(op.text());
            }
        });
    }

    fn suspension(&mut self, value: Option<ExprId>, delegate: bool, level: Precedence) {
        self.parenthesized_if(level > Precedence::Assign, |this| {
            this.out.word(if delegate { "yield*" } else { "yield" });
            if let Some(value) = value {
                this.out.space();
                this.expr(value, Precedence::Assign);
            }
        });
    }

    fn spread(&mut self, operand: ExprId) {
        // Node would take the `exports` of a kept `...exports.a = b` for the name of a member.
        let is_export =
            matches!(self.function[operand], Expr::Kept(inner) if matches!(self.function[inner], Expr::Assign { .. }));
        self.out.push("...");
        self.parenthesized_if(is_export, |this| this.expr(operand, Precedence::Assign));
    }

    fn array(&mut self, items: &[ExprId]) {
        let is_tall = |&item: &ExprId| matches!(&self.function[item], Expr::Object(entries) if entries.len() > 1);
        let one_per_line = !self.out.compact && items.len() > 1 && items.iter().any(is_tall);
        self.out.push("[");
        self.entries(items, one_per_line, |this, &item| {
            this.expr(item, Precedence::Assign);
            if items.last() == Some(&item) && matches!(this.function[item], Expr::Hole) {
                this.out.push(",");
            }
        });
        self.out.push("]");
    }

    fn entries<T>(&mut self, items: &'_ [T], one_per_line: bool, mut print: impl FnMut(&mut Self, &T)) {
        if !one_per_line {
            return self.separated(items, print);
        }
        self.out.indent();
        for (index, item) in items.iter().enumerate() {
            if index > 0 {
                self.out.push(",");
            }
            self.out.new_line();
            print(self, item);
        }
        self.out.outdent();
        self.out.new_line();
    }

    fn object(&mut self, properties: &[Property], span: Span) {
        let one_per_line = !self.out.compact && self.is_tall(properties, span);
        let is_padded = !one_per_line && !properties.is_empty();
        self.parenthesized_if(self.brace_would_open_block(), |this| {
            this.out.push("{");
            if is_padded {
                this.out.space();
            }
            this.entries(properties, one_per_line, |this, &property| this.property(property));
            if is_padded {
                this.out.space();
            }
            this.out.push("}");
        });
    }

    /// Whether an object reads better with one property on each line.
    fn is_tall(&self, properties: &[Property], span: Span) -> bool {
        /// The most source text that is kept on one line.
        const SHORT_OBJECT: u32 = 60;
        let holds_function = |property: &Property| match *property {
            Property::Method(..) => true,
            Property::Value(_, value) => matches!(self.function[value], Expr::Function(_) | Expr::Class(_)),
            Property::Prototype(_) | Property::Spread(_) => false,
        };
        (properties.len() > 1 && span.end.saturating_sub(span.start) > SHORT_OBJECT)
            || properties.iter().any(holds_function)
    }

    fn property(&mut self, property: Property) {
        match property {
            Property::Value(key, value) => {
                if !matches!(self.function[value], Expr::Name(name) if self.is_shorthand(key, name)) {
                    self.key(key, KeyPlace::ObjectValue);
                    self.out.push(":");
                    self.out.space();
                }
                self.expr_at(value, Precedence::Assign, self.position_behind(key));
            }
            Property::Method(key, function) => self.method(key, KeyPlace::Plain, function),
            Property::Prototype(value) => {
                self.out.keyword("__proto__:");
                self.expr(value, Precedence::Assign);
            }
            Property::Spread(value) => self.spread(value),
        }
    }
}
