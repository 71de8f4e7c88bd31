//! Calls and optional chains, where the form of the callee decides what `this` is.

use burnish_ir::{Annotations, Call, Callee, Chain, Edition, Expr, ExprId, ImportCall, Link, Name, New, Step, Tagged};
use oxc::ast::ast::{self, Expression};
use oxc::span::GetSpan;

use super::{Lowerer, span};

/// Whether the call runs its argument in the caller's scope, should `eval` have its original value.
pub fn is_direct_eval(call: &ast::CallExpression<'_>) -> bool {
    !call.optional
        && matches!(call.callee.without_parentheses(), Expression::Identifier(callee) if callee.name == "eval")
}

/// One step of a chain in oxc's tree, which nests them with the last outermost.
#[derive(Clone, Copy)]
pub enum SourceLink<'n, 'a> {
    Member(&'n ast::MemberExpression<'a>),
    Call(&'n ast::CallExpression<'a>),
}

impl<'n, 'a> SourceLink<'n, 'a> {
    /// The links of a chain and the accesses and calls that lead up to it, last first.
    pub fn all(chain: &'n ast::ChainExpression<'a>) -> impl Iterator<Item = Self> {
        let last = match &chain.expression {
            ast::ChainElement::CallExpression(call) => Some(Self::Call(call)),
            other => other.as_member_expression().map(Self::Member),
        };
        std::iter::successors(last, |link| match link.base() {
            Expression::CallExpression(call) => Some(Self::Call(call)),
            other => other.as_member_expression().map(Self::Member),
        })
    }

    fn base(self) -> &'n Expression<'a> {
        match self {
            Self::Member(member) => member.object(),
            Self::Call(call) => &call.callee,
        }
    }

    pub fn is_optional(self) -> bool {
        match self {
            Self::Member(member) => member.optional(),
            Self::Call(call) => call.optional,
        }
    }
}

impl<'a> Lowerer<'a> {
    #[inline(never)]
    pub(super) fn call(&mut self, call: &ast::CallExpression<'a>) -> Expr {
        let annotations = self.annotations_at(call.span, call.pure);
        let callee = if is_direct_eval(call) { Callee::Eval } else { self.callee(&call.callee) };
        Expr::Call(Box::new(Call { callee, args: self.arguments(&call.arguments), annotations }))
    }

    #[inline(never)]
    pub(super) fn construct(&mut self, new: &ast::NewExpression<'a>) -> Expr {
        let annotations = self.annotations_at(new.span, new.pure);
        Expr::New(Box::new(New { callee: self.expr(&new.callee), args: self.arguments(&new.arguments), annotations }))
    }

    pub(super) fn tagged(&mut self, tagged: &ast::TaggedTemplateExpression<'a>) -> Expr {
        let quasis = &tagged.quasi.quasis;
        if quasis.iter().any(|quasi| quasi.value.cooked.is_none()) {
            self.newest.note(Edition::Es2018, "an invalid escape in a tagged template", tagged.span);
        }
        Expr::Tagged(Box::new(Tagged {
            callee: self.callee(&tagged.tag),
            raw_strings: quasis.iter().map(|quasi| quasi.value.raw.to_string()).collect(),
            substitutions: self.exprs(&tagged.quasi.expressions),
        }))
    }

    pub(super) fn import_call(&mut self, import: &ast::ImportExpression<'a>) -> Expr {
        if let Some(options) = &import.options {
            self.newest.note(Edition::Es2025, "a second argument of `import()`", options.span());
        }
        Expr::Import(Box::new(ImportCall {
            phase: self.import_phase(import.phase, import.span),
            specifier: self.expr(&import.source),
            options: import.options.as_ref().map(|options| self.expr(options)),
        }))
    }

    /// In `f()()` both calls start at the comment, and the outer one, which is lowered first, takes it.
    fn annotations_at(&mut self, call: oxc::span::Span, is_pure: bool) -> Annotations {
        let mut annotations = self.annotations.remove(&call.start).unwrap_or_default();
        annotations.set(Annotations::PURE, is_pure);
        annotations
    }

    fn arguments(&mut self, arguments: &[ast::Argument<'a>]) -> Vec<ExprId> {
        let argument = |argument: &ast::Argument<'a>| match argument {
            ast::Argument::SpreadElement(spread) => self.spread(spread),
            _ => self.expr(argument.to_expression()),
        };
        arguments.iter().map(argument).collect()
    }

    fn callee(&mut self, callee: &Expression<'a>) -> Callee {
        match callee.without_parentheses() {
            Expression::Super(_) => Callee::Super,
            Expression::Identifier(identifier) if let Name::Dynamic(name) = self.bound.reference(identifier).name => {
                Callee::Dynamic(name)
            }
            Expression::ChainExpression(chain) if chain.expression.is_member_expression() => {
                Callee::Chain(self.chain(chain))
            }
            other if let Some(member) = other.as_member_expression() => Callee::Method(self.member(member)),
            other => Callee::Value(self.expr(other)),
        }
    }

    pub(super) fn chain(&mut self, chain: &ast::ChainExpression<'a>) -> Box<Chain> {
        self.newest.note(Edition::Es2020, "optional chaining", chain.span);
        let mut links: Vec<_> = SourceLink::all(chain).collect();
        let first = links.iter().rposition(|link| link.is_optional()).expect("a chain has an optional link");
        links.truncate(first + 1);
        let head = match links[first] {
            SourceLink::Member(member) => Callee::Value(self.expr(member.object())),
            SourceLink::Call(call) => self.callee(&call.callee),
        };
        // `(a?.b)?.()` is `a?.b?.()`: if the inner chain stops short, so does the outer one.
        let mut lowered = match head {
            Callee::Chain(inner) => inner,
            head => Box::new(Chain { head, links: Vec::with_capacity(links.len()) }),
        };
        for link in links.into_iter().rev() {
            let (step, at) = match link {
                SourceLink::Member(member) => (Step::Member(self.member_key(member)), member.span()),
                SourceLink::Call(call) => (Step::Call(self.arguments(&call.arguments)), call.span),
            };
            lowered.links.push(Link { optional: link.is_optional(), step, span: span(at) });
        }
        lowered
    }
}
