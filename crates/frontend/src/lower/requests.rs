//! Records what bundlers see in a call: the module that it [requests](burnish_ir::requests), and the hints in its
//! parentheses.

use burnish_ir::requests::{Reader, Request, Specifier};
use burnish_ir::*;

use super::Lowerer;

impl Lowerer<'_> {
    /// Records any request in a call, a chain, a `new` or an `import()` whose parts are lowered. Returns whether the
    /// expression must be kept as written.
    #[inline(never)]
    pub(super) fn note_request(&mut self, call: &Expr, at: Span) -> bool {
        let bound = &self.bound;
        let reader =
            Reader { code: &bound.functions[self.context.function], atoms: &bound.atoms, symbols: &bound.symbols };
        let (request, is_indirect) = (reader.request(call), reader.is_indirect_require(call));
        let found = request.map(|request| (request, reader.specifier(request)));
        for parameter in reader.require_parameters(call, &bound.functions) {
            self.bound.symbols[parameter].pins |= Pins::NAME | Pins::READ;
        }
        self.attach_hints(call, at, request.is_some());
        let Some((Request { kind, .. }, specifier)) = found else { return is_indirect };
        match specifier {
            Specifier::Pattern => true,
            Specifier::Opaque => {
                self.requests.insert((kind, None));
                self.hidden_requests.extend((!at.is_empty()).then_some(at));
                false
            }
            Specifier::Name(name) => {
                self.requests.insert((kind, Some(name)));
                // Some bundlers match the very text of these, so `module["require"]` keeps its brackets.
                kind == RequestKind::Url || call.member().is_some_and(|member| matches!(member.key, Key::Computed(_)))
            }
        }
    }

    /// Moves the hints that stand between the parentheses of a call from the next expression to the call itself, since
    /// passes replace arguments. In a request, a legal comment is a hint that was marked to get past a minifier.
    fn attach_hints(&mut self, call: &Expr, at: Span, is_request: bool) {
        let start = self.comments.partition_point(|comment| comment.span.start < at.start);
        if self.comments.get(start).is_none_or(|comment| comment.span.start >= at.end) {
            return;
        }
        let args = match call {
            Expr::Call(call) => call.args.clone(),
            Expr::New(new) => new.args.clone(),
            Expr::Import(import) => std::iter::once(import.specifier).chain(import.options).collect(),
            _ => return,
        };
        let code = &self.bound.functions[self.context.function];
        let args: Vec<Span> = args.into_iter().map(|arg| code.expr_span(arg)).collect();
        let Some(last) = args.last().filter(|last| !last.is_empty()) else { return };
        for comment in self.comments[start..].iter_mut().take_while(|comment| comment.span.start < at.end) {
            let before = match comment.kind {
                CommentKind::Magic { before } => before,
                CommentKind::Legal if is_request => super::comments::next_token(self.source, comment.span.end),
                _ => continue,
            };
            // The span of an argument leaves out its parentheses.
            let index = args.partition_point(|arg| arg.start < before);
            let gap = args.get(index).and_then(|arg| self.source.get(before as usize..arg.start as usize));
            let leads = gap.is_some_and(|gap| gap.chars().all(|it| it == '(' || it.is_whitespace()));
            if leads || comment.span.start >= last.end {
                let index = index.min(args.len() - 1);
                comment.kind = CommentKind::Argument { call: at, index };
            }
        }
    }
}
