//! The calls by which bundlers find the other files of a program, such as `require("a")` and `import("a")`.
//!
//! A bundler goes by the text. Authors hide a name from it, as in `require(name)`, or show it a pattern, as in
//! `import("./pages/" + name)`, so it must see in the output what it saw in the source. Lowering lists the plain
//! requests in [`Program::requests`] and keeps the patterns as written. Output hides any other request that the passes
//! have exposed, as folding `name` in `require(name)` does.

use crate::*;

/// The helpers whose calls Node takes for re-exports in a CommonJS file.
pub const REEXPORTERS: [&str; 2] = ["__export", "__exportStar"];

/// A call in the form that bundlers look for.
#[derive(Clone, Copy)]
pub struct Request {
    pub kind: RequestKind,
    /// The first argument.
    pub specifier: ExprId,
}

/// What a bundler can tell from a specifier.
pub enum Specifier {
    /// Nothing, as from a variable.
    Opaque,
    Name(JsString),
    /// An expression that the bundler interprets, such as `"./pages/" + name`, or the `new URL(…)` of a worker.
    Pattern,
}

/// Reads the expressions of one function as a bundler would.
pub struct Reader<'a> {
    pub code: &'a Function,
    pub atoms: &'a Atoms,
    pub symbols: &'a IdVec<SymbolId, Symbol>,
}

impl Reader<'_> {
    pub fn request(&self, expr: &Expr) -> Option<Request> {
        let (kind, args) = match expr {
            Expr::Import(import) => (RequestKind::Import, std::slice::from_ref(&import.specifier)),
            Expr::Call(call) => (self.kind_of_call(&call.callee)?, &call.args[..]),
            Expr::New(new) => match (self.identifier(new.callee)?, &new.args[..]) {
                ("URL", args @ &[_, base]) if self.is_module_url(base) => (RequestKind::Url, args),
                ("Worker" | "SharedWorker", args) => (RequestKind::Worker, args),
                _ => return None,
            },
            _ => return None,
        };
        Some(Request { kind, specifier: *args.first()? })
    }

    pub fn specifier(&self, Request { kind, specifier }: Request) -> Specifier {
        match &self.code[specifier] {
            _ if kind == RequestKind::Worker && self.is_asset_url(specifier) => Specifier::Pattern,
            _ if kind == RequestKind::Worker => Specifier::Opaque,
            Expr::Literal(Value::String(name)) => Specifier::Name(name.clone()),
            Expr::Template(it) if it.substitutions.is_empty() => Specifier::Name(it.strings[0].clone()),
            _ if self.shows_text(specifier) => Specifier::Pattern,
            _ => Specifier::Opaque,
        }
    }

    /// Whether this is `(0, require)(…)` or `require?.(…)`, which some bundlers follow and others do not.
    pub fn is_indirect_require(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Call(call) if let Callee::Value(callee) = call.callee => {
                let Expr::Sequence(items) = &self.code[callee] else { return false };
                self.identifier(items[items.len() - 1]) == Some("require")
            }
            Expr::Chain(chain) => match (&chain.head, &chain.links[..]) {
                (head, [Link { step: Step::Call(_), .. }, ..]) => self.kind_of_call(head).is_some(),
                (
                    &Callee::Value(object),
                    &[Link { step: Step::Member(key), .. }, Link { step: Step::Call(_), .. }, ..],
                ) => self.kind_of_call(&Callee::Method(Member { object, key })).is_some(),
                _ => false,
            },
            _ => false,
        }
    }

    /// The `require` of `define(function (require) { … })` and of `require.ensure`, which loaders know by its name.
    pub fn require_parameters(&self, expr: &Expr, functions: &IdVec<FuncId, Function>) -> Vec<SymbolId> {
        let Expr::Call(call) = expr else { return Vec::new() };
        let is_loader = match call.callee {
            Callee::Value(callee) => matches!(self.identifier(callee), Some("define" | "require")),
            Callee::Method(member) => self.identifier(member.object) == Some("require"),
            _ => false,
        };
        let factories = call.args.iter().filter(|_| is_loader).filter_map(|&arg| match self.code[arg] {
            Expr::Function(id) => Some(&functions[id]),
            _ => None,
        });
        let parameters = factories.flat_map(|factory| &factory.params).filter_map(|param| param.target.symbol());
        parameters.filter(|&symbol| self.atoms[self.symbols[symbol].name] == *"require").collect()
    }

    /// The name that the source has for the variable that an expression reads.
    fn identifier(&self, expr: ExprId) -> Option<&str> {
        match self.code[expr] {
            Expr::Name(name) => Some(self.name(name)),
            _ => None,
        }
    }

    fn name(&self, name: Name) -> &str {
        match name {
            Name::Local(local) => &self.atoms[self.symbols[local.symbol].name],
            Name::Global(atom) | Name::Dynamic(atom) => &self.atoms[atom],
        }
    }

    fn has_key(&self, member: &Member, text: &str) -> bool {
        match member.key {
            Key::Name(name) => self.atoms[name] == *text,
            Key::Computed(key) => {
                matches!(&self.code[key], Expr::Literal(Value::String(key)) if key.to_utf8().as_deref() == Some(text))
            }
            Key::Private(_) => false,
        }
    }

    fn kind_of_call(&self, callee: &Callee) -> Option<RequestKind> {
        match *callee {
            Callee::Value(value) => (self.identifier(value)? == "require").then_some(RequestKind::Require),
            Callee::Dynamic(name) => (self.atoms[name] == *"require").then_some(RequestKind::Require),
            Callee::Method(ref member) => {
                let key = match &self.code[member.object] {
                    Expr::ImportMeta => "resolve",
                    &Expr::Name(name) if self.name(name) == "require" => "resolve",
                    &Expr::Name(name) if self.name(name) == "module" => "require",
                    _ => return None,
                };
                self.has_key(member, key).then_some(RequestKind::Method)
            }
            _ => None,
        }
    }

    fn is_module_url(&self, expr: ExprId) -> bool {
        let Expr::Member(member) = &self.code[expr] else { return false };
        matches!(self.code[member.object], Expr::ImportMeta) && self.has_key(member, "url")
    }

    fn is_asset_url(&self, expr: ExprId) -> bool {
        let Expr::Kept(inner) = self.code[expr] else { return false };
        self.request(&self.code[inner]).is_some_and(|request| request.kind == RequestKind::Url)
    }

    /// Whether a string that is written in an expression may be part of its value.
    fn shows_text(&self, expr: ExprId) -> bool {
        match &self.code[expr] {
            Expr::Literal(Value::String(_)) | Expr::Template(_) => true,
            &Expr::Binary(BinaryOp::Add, first, second)
            | &Expr::Logical(_, first, second)
            | &Expr::Conditional { then: first, otherwise: second, .. } => {
                self.shows_text(second) || self.shows_text(first)
            }
            Expr::Sequence(items) => items.last().is_some_and(|&last| self.shows_text(last)),
            // `"./pages/".concat(name)` is how Babel writes a template.
            Expr::Call(call) => matches!(call.callee, Callee::Method(member) if self.shows_text(member.object)),
            _ => false,
        }
    }
}
