//! Hides from bundlers the [requests](burnish_ir::requests) that they could not see in the source.

use burnish_ir::requests::{Reader, Specifier};
use burnish_ir::*;

use super::Printer;

/// The parts of a call that are wrapped so that bundlers see no request in it.
#[derive(Clone, Copy, Default)]
pub struct Disguise {
    /// `(0, require)(name)`. Metro refuses a plain `require` of anything but a string.
    pub callee: bool,
    /// `import(["a"][0])`.
    pub argument: bool,
}

impl Printer<'_> {
    pub fn disguise(&self, id: ExprId) -> Disguise {
        let Program { atoms, symbols, requests, hidden_requests, .. } = self.program;
        let (reader, call) = (Reader { code: self.function, atoms, symbols }, &self.function[id]);
        let Some(request) = reader.request(call).filter(|_| self.context.kept != Some(id)) else {
            return Disguise::default();
        };
        let is_require = request.kind == RequestKind::Require;
        // A variable that was called `require` may have another name by now, or be the `require` of a bundle's module.
        let local = self.callee_name(call).filter(|name| is_require && name.symbol().is_some());
        let specifier = reader.specifier(request);
        let is_opaque = matches!(specifier, Specifier::Opaque);
        let was_seen = match specifier {
            _ if local.is_some_and(|name| self.names.text(name) != "require") => true,
            Specifier::Name(name) => {
                requests.contains(&(request.kind, Some(name)))
                    && !hidden_requests.contains(&self.function.expr_span(id))
            }
            Specifier::Opaque if matches!(self.function[request.specifier], Expr::Spread(_)) => true,
            Specifier::Opaque => !is_require || local.is_some() || requests.contains(&(request.kind, None)),
            Specifier::Pattern => false,
        };
        // A dynamic name may get a receiver from `with`, which it must keep.
        let can_detach = is_require && matches!(call, Expr::Call(call) if matches!(call.callee, Callee::Value(_)));
        Disguise { callee: !was_seen && can_detach, argument: !was_seen && !is_opaque }
    }

    /// The identifier that a call calls.
    pub fn callee_name(&self, call: &Expr) -> Option<Name> {
        let Expr::Call(call) = call else { return None };
        match call.callee {
            Callee::Value(callee) if let Expr::Name(name) = self.function[callee] => Some(name),
            Callee::Dynamic(name) => Some(Name::Dynamic(name)),
            _ => None,
        }
    }
}
