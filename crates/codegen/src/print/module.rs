//! Imports and exports.

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Printer;
use super::expr::Precedence;
use super::naming::Position;
use crate::survey::all_names;

/// The exports that are written on their declarations.
#[derive(Default)]
pub struct Exports {
    /// The top-level statements that start with `export`, and the keywords of each.
    prefixes: FxHashMap<StmtId, &'static str>,
    /// The indices, in [`Program::exports`], of the exports that those statements make.
    covered: FxHashSet<usize>,
}

impl<'a> Printer<'a> {
    pub fn plan_exports(&mut self) {
        let mut under_own_name = FxHashMap::default();
        let mut default = None;
        for (index, (public, symbol)) in self.program.exports.iter().enumerate() {
            if public == "default" {
                default = Some((*symbol, index));
            } else if public == self.names.text(Name::initialized(*symbol)) {
                under_own_name.insert(*symbol, index);
            }
        }
        if under_own_name.is_empty() && default.is_none() {
            return;
        }
        for &stmt in &self.function[self.function.body] {
            let (symbols, can_be_default) = self.exportable(stmt);
            if !symbols.is_empty() && symbols.iter().all(|symbol| under_own_name.contains_key(symbol)) {
                self.exports.covered.extend(symbols.iter().filter_map(|symbol| under_own_name.remove(symbol)));
                self.exports.prefixes.insert(stmt, "export");
            } else if let Some((_, index)) = default.take_if(|(symbol, _)| can_be_default && symbols == [*symbol]) {
                self.exports.covered.insert(index);
                self.exports.prefixes.insert(stmt, "export default");
            }
        }
    }

    /// The symbols that `export` before this statement would export, and whether `export default` can stand there.
    fn exportable(&self, stmt: StmtId) -> (Vec<SymbolId>, bool) {
        let mut symbols = Vec::new();
        if let Some(item) = self.declarator(stmt) {
            let is_allowed = !matches!(item.kind, DeclareKind::Using | DeclareKind::AwaitUsing)
                && all_names(item.target, &mut |name| name.symbol().map(|symbol| symbols.push(symbol)).is_some());
            let has_repeats = symbols.len() > 1 && symbols.iter().collect::<FxHashSet<_>>().len() < symbols.len();
            return (if is_allowed && !has_repeats { symbols } else { Vec::new() }, false);
        }
        match self.function[stmt] {
            Stmt::Function(name, _) if self.hoisted_store(stmt, true).is_none() => symbols.extend(name.symbol()),
            _ => symbols.extend(self.class_declaration(stmt).and_then(|(name, _)| name.symbol())),
        }
        (symbols, true)
    }

    #[inline]
    pub fn is_exported(&self, stmt: StmtId) -> bool {
        self.id == self.program.top_level && self.exports.prefixes.contains_key(&stmt)
    }

    #[inline]
    pub fn export_prefix(&mut self, stmt: StmtId) {
        if self.is_exported(stmt) {
            self.out.keyword(self.exports.prefixes[&stmt]);
        }
    }

    /// Prints the exports that are not on a declaration.
    pub fn export_list(&mut self) {
        let all = self.program.exports.iter().enumerate();
        let listed: Vec<_> = all.filter(|(index, _)| !self.exports.covered.contains(index)).collect();
        // Tools take a file with no import or export for a script.
        let is_module_item = |&stmt: &StmtId| matches!(self.function[stmt], Stmt::Module(_));
        let must_show_goal = self.program.goal == Goal::Module
            && self.program.exports.is_empty()
            && !self.function[self.function.body].iter().any(is_module_item);
        if !listed.is_empty() || must_show_goal {
            self.out.new_line();
            self.out.keyword("export");
            self.specifiers(&listed, |this, (_, (public, symbol))| {
                let local = this.names.text(Name::initialized(*symbol));
                this.out.word(local);
                if public != local {
                    this.infix("as");
                    this.public_name(public);
                }
            });
            self.out.semicolon();
        }
    }

    pub fn module_item(&mut self, item: &'a ModuleItem) {
        match item {
            ModuleItem::Import { from, phase, bindings } => self.import(from, *phase, bindings),
            ModuleItem::ExportFrom { from, names } => self.export_from(from, names),
            ModuleItem::ExportAll { from } => {
                self.out.keyword("export");
                self.out.push("*");
                self.infix("from");
                self.request(from);
            }
            ModuleItem::DefaultValue(value) => {
                self.out.keyword("export default");
                let is_declaration = matches!(&self.function[*value], Expr::Class(class)
                    if class.own_name.is_none() && class.name == FunctionName::Known(Atom::DEFAULT));
                if !is_declaration {
                    self.default_export_start = self.out.position();
                }
                self.expr_at(*value, Precedence::Assign, Position::Named("default"));
                if !is_declaration {
                    self.out.semicolon();
                }
            }
            ModuleItem::DefaultFunction(function) => {
                self.out.keyword("export default");
                self.keyword_function(*function, |_| {});
            }
        }
    }

    fn import(&mut self, from: &ModuleRequest, phase: Option<ImportPhase>, bindings: &[(Imported, SymbolId)]) {
        self.out.keyword("import");
        match phase {
            Some(ImportPhase::Source) => self.out.keyword("source"),
            Some(ImportPhase::Defer) => self.out.keyword("defer"),
            None => {}
        }
        let mut rest = bindings;
        if let [(Imported::Name(name), symbol), others @ ..] = bindings
            && name == "default"
        {
            self.declared_name(Name::initialized(*symbol));
            if !others.is_empty() {
                self.out.comma();
            }
            rest = others;
        }
        let binding = |this: &mut Self, (imported, symbol): &(Imported, SymbolId)| {
            let local = Name::initialized(*symbol);
            if !matches!(imported, Imported::Name(name) if name == this.names.text(local)) {
                this.imported(imported);
                this.infix("as");
            }
            this.declared_name(local);
        };
        match rest {
            [] => {}
            [only @ (Imported::Namespace, _)] => binding(self, only),
            _ => self.specifiers(rest, binding),
        }
        if !bindings.is_empty() {
            self.infix("from");
        }
        self.request(from);
    }

    fn export_from(&mut self, from: &ModuleRequest, names: &[(Imported, JsString)]) {
        self.out.keyword("export");
        let specifier = |this: &mut Self, (imported, public): &(Imported, JsString)| {
            if !matches!(imported, Imported::Name(name) if name == public) {
                this.imported(imported);
                this.infix("as");
            }
            this.public_name(public);
        };
        match names {
            [only @ (Imported::Namespace, _)] => specifier(self, only),
            _ => self.specifiers(names, specifier),
        }
        self.infix("from");
        self.request(from);
    }

    fn specifiers<T>(&mut self, items: &[T], print: impl FnMut(&mut Self, &T)) {
        if items.is_empty() {
            return self.out.push("{}");
        }
        self.out.push("{");
        self.out.space();
        self.separated(items, print);
        self.out.space();
        self.out.push("}");
    }

    fn infix(&mut self, keyword: &str) {
        self.out.space();
        self.out.keyword(keyword);
    }

    fn imported(&mut self, imported: &Imported) {
        match imported {
            Imported::Name(name) => self.public_name(name),
            Imported::Namespace => self.out.push("*"),
        }
    }

    fn public_name(&mut self, name: &JsString) {
        match name.to_utf8().filter(|text| oxc::syntax::identifier::is_identifier_name(text)) {
            Some(text) => self.out.word(&text),
            None => self.string(name),
        }
    }

    fn request(&mut self, request: &ModuleRequest) {
        self.string(&request.specifier);
        if let Some(attributes) = &request.attributes {
            self.infix(attributes.keyword);
            self.specifiers(&attributes.entries, |this, (key, value)| {
                this.public_name(key);
                this.out.push(":");
                this.out.space();
                this.string(value);
            });
        }
        self.out.semicolon();
    }
}
