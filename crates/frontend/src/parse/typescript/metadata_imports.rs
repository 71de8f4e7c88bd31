//! Keeps an ES module linking when decorator metadata names an import that turns out to be only a type.
//!
//! ```text
//! import { A } from "a";              import * as _a from "a";
//! … typeof A === "function" …         … typeof _a.A === "function" …
//! ```

use oxc::allocator::TakeIn;
use oxc::ast::ast::*;
use oxc::ast_visit::VisitMut;
use oxc::span::SPAN;
use rustc_hash::FxHashMap;

use super::Context;
use crate::parse::redirect::{Redirect, symbol_of};

/// Unused imports are gone by now, so one that the source only used as a type is there for metadata.
pub fn read_from_namespaces<'a>(context: &Context<'a, '_>, program: &mut Program<'a>) {
    let (builder, scoping) = (context.builder, &context.declarations.scoping);
    let mut places = FxHashMap::default();
    for mut statement in program.body.take_in(builder) {
        if let Statement::ImportDeclaration(import) = &mut statement
            && let Some(mut specifiers) = import.specifiers.take_if(|specifiers| !specifiers.is_empty())
        {
            let mut namespace = None;
            specifiers.retain(|specifier| {
                let imported = match specifier {
                    ImportDeclarationSpecifier::ImportSpecifier(it) => it.imported.name().as_str(),
                    ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => "default",
                    ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => return true,
                };
                let symbol = specifier.local().symbol_id();
                let is_value = scoping.get_resolved_references(symbol).any(|it| it.is_value());
                if !is_value {
                    places.insert(symbol, (*namespace.get_or_insert_with(|| builder.fresh_name("module")), imported));
                }
                is_value
            });
            if let Some(name) = namespace {
                let local = BindingIdentifier::new(SPAN, name, builder);
                let mut whole = builder.copy(import);
                whole.specifiers = Some(
                    builder.list([ImportDeclarationSpecifier::new_import_namespace_specifier(SPAN, local, builder)]),
                );
                program.body.push(Statement::ImportDeclaration(whole));
            }
            if specifiers.is_empty() {
                continue;
            }
            import.specifiers = Some(specifiers);
        }
        program.body.push(statement);
    }
    let place = |identifier: &IdentifierReference<'a>| {
        let &(namespace, name) = places.get(&symbol_of(scoping, identifier)?)?;
        Some(builder.member(builder.identifier(namespace), name))
    };
    Redirect { builder, hides_receiver: true, place }.visit_program(program);
}
