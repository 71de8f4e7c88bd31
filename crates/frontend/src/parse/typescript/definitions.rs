//! Copies of the declarations that say what type each name has, for decorator metadata.

use oxc::allocator::{CloneIn, GetAllocator};
use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::ast_visit::Visit;
use oxc::semantic::SymbolId;
use rustc_hash::FxHashMap;

use crate::parse::build::Builder;

/// One name can stand for both a type and a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Meaning {
    Type,
    Value,
}

#[derive(Clone, Copy)]
pub enum Definition<'a> {
    Alias(&'a TSTypeAliasDeclaration<'a>),
    Interface(&'a TSInterfaceDeclaration<'a>),
    /// The constraint of a type parameter.
    Constraint(&'a TSType<'a>),
    /// An instance field of a class.
    Field {
        key: &'a PropertyKey<'a>,
        written: Option<&'a TSType<'a>>,
        is_optional: bool,
    },
    /// An instance method of a class.
    Method(&'a PropertyKey<'a>),
    /// `import a = b.c`.
    Import(&'a TSTypeName<'a>),
    /// The type annotation of a variable.
    Annotation(&'a TSType<'a>),
    /// The initializer of a variable with no annotation.
    Initializer(&'a Expression<'a>),
    /// A function, with its return type.
    Function(Option<&'a TSTypeAnnotation<'a>>),
}

#[derive(Default)]
pub struct Definitions<'a>(FxHashMap<(SymbolId, Meaning), Vec<Definition<'a>>>);

impl<'a> Definitions<'a> {
    pub fn collect(builder: &Builder<'a>, program: &Program<'a>) -> Self {
        let mut collector = Collector { builder, found: Self::default(), in_initializer: 0 };
        collector.visit_program(program);
        collector.found
    }

    pub fn of(&self, symbol: SymbolId, meaning: Meaning) -> &[Definition<'a>] {
        self.0.get(&(symbol, meaning)).map_or(&[], Vec::as_slice)
    }
}

struct Collector<'a, 'b> {
    builder: &'b Builder<'a>,
    found: Definitions<'a>,
    /// How many declarators are open. Only an outermost one's initializer is kept, so that no code is copied twice.
    in_initializer: u32,
}

impl<'a> Collector<'a, '_> {
    fn keep<T: CloneIn<'a>>(&self, node: &T) -> &'a T::Cloned {
        self.builder.allocator().alloc(self.builder.copy(node))
    }

    fn add(&mut self, id: &BindingIdentifier, meaning: Meaning, definition: Definition<'a>) {
        if let Some(symbol) = id.symbol_id.get() {
            self.found.0.entry((symbol, meaning)).or_default().push(definition);
        }
    }
}

impl<'a> Visit<'a> for Collector<'a, '_> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        match kind {
            AstKind::TSTypeAliasDeclaration(it) => self.add(&it.id, Meaning::Type, Definition::Alias(self.keep(it))),
            AstKind::TSInterfaceDeclaration(it) => {
                self.add(&it.id, Meaning::Type, Definition::Interface(self.keep(it)))
            }
            AstKind::TSTypeParameter(TSTypeParameter { name, constraint: Some(constraint), .. }) => {
                self.add(name, Meaning::Type, Definition::Constraint(self.keep(constraint)));
            }
            AstKind::Function(Function { id: Some(id), return_type, .. }) => {
                self.add(id, Meaning::Value, Definition::Function(return_type.as_deref().map(|it| self.keep(it))));
            }
            AstKind::Class(Class { id: Some(id), body, .. }) => {
                for element in body.body.iter().filter(|element| !element.r#static()) {
                    let definition = match element {
                        _ if element.property_key().is_some_and(PropertyKey::is_private_identifier) => continue,
                        ClassElement::PropertyDefinition(field) => {
                            let written = field.type_annotation.as_ref().map(|it| self.keep(&it.type_annotation));
                            Definition::Field { key: self.keep(&field.key), written, is_optional: field.optional }
                        }
                        ClassElement::MethodDefinition(it) if it.kind.is_method() => {
                            Definition::Method(self.keep(&it.key))
                        }
                        _ => continue,
                    };
                    self.add(id, Meaning::Type, definition);
                }
            }
            AstKind::TSImportEqualsDeclaration(alias) => {
                let name = match &alias.module_reference {
                    TSModuleReference::IdentifierReference(it) => {
                        TSTypeName::IdentifierReference(self.builder.copy(it))
                    }
                    TSModuleReference::QualifiedName(it) => TSTypeName::QualifiedName(self.builder.copy(it)),
                    TSModuleReference::ExternalModuleReference(_) => return,
                };
                let definition = Definition::Import(self.builder.allocator().alloc(name));
                self.add(&alias.id, Meaning::Type, definition);
                self.add(&alias.id, Meaning::Value, definition);
            }
            AstKind::VariableDeclarator(it) => {
                self.in_initializer += 1;
                let BindingPattern::BindingIdentifier(id) = &it.id else { return };
                if let Some(annotation) = &it.type_annotation {
                    self.add(id, Meaning::Value, Definition::Annotation(self.keep(&annotation.type_annotation)));
                } else if let Some(value) = it.init.as_ref().filter(|_| self.in_initializer == 1) {
                    self.add(id, Meaning::Value, Definition::Initializer(self.keep(value)));
                }
            }
            _ => {}
        }
    }

    fn leave_node(&mut self, kind: AstKind<'a>) {
        if matches!(kind, AstKind::VariableDeclarator(_)) {
            self.in_initializer -= 1;
        }
    }
}
