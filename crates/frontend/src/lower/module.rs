//! Imports and exports.

use burnish_ir::{
    Atom, Edition, FunctionKind, FunctionName, ImportAttributes, ImportPhase, Imported, JsString, ModuleItem,
    ModuleRequest, Pins, Stmt, StmtId, SymbolId,
};
use oxc::ast::ast::{self, ExportDefaultDeclarationKind, ImportDeclarationSpecifier, ModuleDeclaration};
use oxc::span::GetSpan;

use super::bind::Meaning;
use super::{Lowerer, literal};
use crate::Diagnostic;

impl<'a> Lowerer<'a> {
    #[inline(never)]
    pub(super) fn module_item(&mut self, declaration: &ModuleDeclaration<'a>, out: &mut Vec<StmtId>) {
        self.newest.note(Edition::Es2015, "module syntax", declaration.span());
        let item = match declaration {
            ModuleDeclaration::ImportDeclaration(it) => ModuleItem::Import {
                from: self.request(&it.source, it.with_clause.as_deref()),
                phase: self.import_phase(it.phase, it.span),
                bindings: it.specifiers.iter().flatten().map(|specifier| self.import(specifier)).collect(),
            },
            ModuleDeclaration::ExportAllDeclaration(it) => self.export_all(it),
            ModuleDeclaration::ExportFromDeclaration(it) => {
                let from = self.request(&it.source, it.with_clause.as_deref());
                let names = |it: &ast::ExportSpecifier<'a>| {
                    (Imported::Name(self.public_name(&it.local)), self.public_name(&it.exported))
                };
                ModuleItem::ExportFrom { from, names: it.specifiers.iter().map(names).collect() }
            }
            ModuleDeclaration::ExportDefaultDeclaration(it) => match self.export_default(&it.declaration, out) {
                Some(item) => item,
                None => return,
            },
            ModuleDeclaration::ExportDeclaration(it) => return self.export_declaration(&it.declaration, out),
            ModuleDeclaration::ExportNamedDeclaration(it) => {
                return it.specifiers.iter().for_each(|specifier| self.export_specifier(specifier));
            }
            _ => return self.unsupported(declaration.span()),
        };
        self.emit(Stmt::Module(Box::new(item)), declaration.span(), out);
    }

    fn request(&mut self, source: &ast::StringLiteral<'a>, clause: Option<&ast::WithClause<'a>>) -> ModuleRequest {
        let entry = |entry: &ast::ImportAttribute<'a>| {
            let key = match &entry.key {
                ast::ImportAttributeKey::Identifier(key) => key.name.as_str().into(),
                ast::ImportAttributeKey::StringLiteral(key) => literal::string(key),
            };
            (key, literal::string(&entry.value))
        };
        let attributes = clause.map(|clause| {
            self.newest.note(Edition::Es2025, "an import attribute", clause.span);
            let keyword = match clause.keyword {
                ast::WithClauseKeyword::With => "with",
                ast::WithClauseKeyword::Assert => "assert",
            };
            ImportAttributes { keyword, entries: clause.with_entries.iter().map(entry).collect() }
        });
        ModuleRequest { specifier: literal::string(source), attributes }
    }

    pub(super) fn import_phase(&mut self, phase: Option<ast::ImportPhase>, at: oxc::span::Span) -> Option<ImportPhase> {
        let phase = match phase? {
            ast::ImportPhase::Source => ImportPhase::Source,
            ast::ImportPhase::Defer => ImportPhase::Defer,
        };
        self.newest.note(Edition::EsNext, "an import phase", at);
        Some(phase)
    }

    fn import(&mut self, specifier: &ImportDeclarationSpecifier<'a>) -> (Imported, SymbolId) {
        let imported = match specifier {
            ImportDeclarationSpecifier::ImportSpecifier(it) => Imported::Name(self.public_name(&it.imported)),
            ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Imported::Name("default".into()),
            ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => Imported::Namespace,
        };
        (imported, self.bound.declaration(specifier.local()).name.symbol().expect("an import declares a symbol"))
    }

    fn public_name(&mut self, name: &ast::ModuleExportName<'a>) -> JsString {
        match name {
            ast::ModuleExportName::StringLiteral(name) => {
                self.newest.note(Edition::Es2022, "a string as the name of an export", name.span);
                literal::string(name)
            }
            _ => name.name().as_str().into(),
        }
    }

    fn export_all(&mut self, it: &ast::ExportAllDeclaration<'a>) -> ModuleItem {
        let from = self.request(&it.source, it.with_clause.as_deref());
        let Some(name) = &it.exported else { return ModuleItem::ExportAll { from } };
        self.newest.note(Edition::Es2020, "`export * as`", it.span);
        ModuleItem::ExportFrom { from, names: vec![(Imported::Namespace, self.public_name(name))] }
    }

    /// A function or class with a name is an ordinary declaration and an export, and needs no item.
    fn export_default(
        &mut self,
        value: &ExportDefaultDeclarationKind<'a>,
        out: &mut Vec<StmtId>,
    ) -> Option<ModuleItem> {
        let name = FunctionName::Known(Atom::DEFAULT);
        let declared = match value {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => {
                let Some(id) = &function.id else {
                    return Some(ModuleItem::DefaultFunction(self.function(function, FunctionKind::Plain, name)));
                };
                self.declare_function(function, id, out);
                self.bound.declaration(id)
            }
            ExportDefaultDeclarationKind::ClassDeclaration(class) if class.id.is_some() => {
                self.declare_class(class, out);
                self.bound.outer_name(class)
            }
            ExportDefaultDeclarationKind::ClassDeclaration(class) => {
                let value = self.class(class, name);
                return Some(ModuleItem::DefaultValue(self.add(value, class.span)));
            }
            _ => return value.as_expression().map(|value| ModuleItem::DefaultValue(self.named_expr(value, name))),
        };
        self.export("default".into(), declared, value.span());
        None
    }

    fn export_declaration(&mut self, declaration: &ast::Declaration<'a>, out: &mut Vec<StmtId>) {
        self.declaration(declaration, out);
        let declared: Vec<Meaning> = match declaration {
            ast::Declaration::VariableDeclaration(it) => {
                let identifiers = it.declarations.iter().flat_map(|it| it.id.get_binding_identifiers());
                identifiers.map(|id| self.bound.declaration(id)).collect()
            }
            ast::Declaration::FunctionDeclaration(it) => it.id.iter().map(|id| self.bound.declaration(id)).collect(),
            ast::Declaration::ClassDeclaration(it) => vec![self.bound.outer_name(it)],
            _ => Vec::new(),
        };
        for meaning in declared {
            self.export(self.bound.atoms[meaning.atom].into(), meaning, declaration.span());
        }
    }

    fn export_specifier(&mut self, specifier: &ast::ExportSpecifier<'a>) {
        let ast::ModuleExportName::IdentifierReference(local) = &specifier.local else {
            return self.unsupported(specifier.span);
        };
        let name = self.public_name(&specifier.exported);
        self.export(name, self.bound.reference(local), specifier.span);
    }

    fn export(&mut self, name: JsString, local: Meaning, at: oxc::span::Span) {
        let Some(symbol) = local.name.symbol() else {
            let message = format!("`{}` is exported, but this file does not define it", &self.bound.atoms[local.atom]);
            return self.errors.push(Diagnostic::error(message).with_label(at));
        };
        self.bound.symbols[symbol].pins |= Pins::READ;
        self.exports.push((name, symbol));
    }
}
