//! `rewriteRelativeImportExtensions`: `import "./a.ts"` comes to name the file that `a.ts` compiles to.

use oxc::allocator::{ArenaBox, TakeIn};
use oxc::ast::ast::*;
use oxc::ast_visit::{VisitMut, walk_mut};

use super::Context;
use crate::parse::build::expression;
use crate::parse::helpers::COMPILED_PATH;

const COMPILED_EXTENSIONS: [(&str, &str); 4] = [("ts", "js"), ("tsx", "js"), ("mts", "mjs"), ("cts", "cjs")];

pub fn rewrite<'a>(context: &Context<'a, '_>, program: &mut Program<'a>) {
    if context.config.rewrite_relative_import_extensions == Some(true) {
        Rewriter(context).visit_program(program);
    }
}

/// The specifier to use in place of this one.
pub fn rewritten<'a>(context: &Context<'a, '_>, specifier: &StringLiteral<'a>) -> Expression<'a> {
    let mut copy = context.builder.copy(specifier);
    if context.config.rewrite_relative_import_extensions == Some(true) {
        Rewriter(context).specifier(&mut copy);
    }
    Expression::StringLiteral(ArenaBox::new_in(copy, context.builder))
}

fn compiled_path(path: &str) -> Option<String> {
    let (stem, extension) = path.rsplit_once('.').filter(|_| path.starts_with("./") || path.starts_with("../"))?;
    let (_, compiled) = COMPILED_EXTENSIONS.iter().find(|(source, _)| *source == extension)?;
    let mut inner_extensions = stem.rsplit('/').next()?.split('.').skip(1);
    let declares_types = extension != "tsx" && inner_extensions.any(|inner| inner == "d");
    (!declares_types).then(|| format!("{stem}.{compiled}"))
}

struct Rewriter<'a, 'c>(&'c Context<'a, 'c>);

impl<'a> Rewriter<'a, '_> {
    fn specifier(&self, specifier: &mut StringLiteral<'a>) {
        if let Some(path) = compiled_path(&specifier.value) {
            (specifier.value, specifier.raw) = (self.0.builder.text(&path).into(), None);
        }
    }
}

impl<'a> VisitMut<'a> for Rewriter<'a, '_> {
    fn visit_import_declaration(&mut self, import: &mut ImportDeclaration<'a>) {
        self.specifier(&mut import.source);
    }

    fn visit_export_from_declaration(&mut self, export: &mut ExportFromDeclaration<'a>) {
        self.specifier(&mut export.source);
    }

    fn visit_export_all_declaration(&mut self, export: &mut ExportAllDeclaration<'a>) {
        self.specifier(&mut export.source);
    }

    fn visit_import_expression(&mut self, import: &mut ImportExpression<'a>) {
        walk_mut::walk_import_expression(self, import);
        let builder = self.0.builder;
        match &mut import.source {
            Expression::StringLiteral(specifier) => self.specifier(specifier),
            path => *path = expression!(builder, "$0($1)", builder.helper(COMPILED_PATH), path.take_in(builder)),
        }
    }
}
