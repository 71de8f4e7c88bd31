//! What the names in a file stand for, as far as that changes the JavaScript.
//!
//! Blocks of one namespace or enum share their exported members, which lexical scopes do not show. So a name is looked
//! up in each enclosing block's shared members on the way out to the scope that declares it.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{ScopeId, Scoping, SymbolId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::constant::Constant;
use crate::parse::build::Builder;
use crate::parse::redirect::symbol_of;

#[derive(Clone, Copy)]
pub enum Entity<'a> {
    /// Something that does not exist at run time.
    Type,
    Value,
    Constant(Constant<'a>),
    /// An index into [`Declarations::containers`].
    Container(usize),
}

/// A namespace or enum, with all its blocks merged.
#[derive(Default)]
pub struct Container<'a> {
    pub members: FxHashMap<&'a str, Entity<'a>>,
    /// The symbols of the members of a namespace.
    symbols: FxHashMap<&'a str, SymbolId>,
    pub is_value: bool,
    /// Whether a block of it compiles to code.
    pub is_emitted: bool,
    pub is_enum: bool,
    pub is_const_enum: bool,
}

/// One body of a namespace or enum.
pub struct Block<'a> {
    container: usize,
    /// The variable that holds the container's object inside this block.
    pub object: &'a str,
    /// A namespace block that declares only types compiles to nothing.
    pub has_code: bool,
}

pub struct Declarations<'a> {
    pub scoping: Scoping,
    pub containers: Vec<Container<'a>>,
    pub blocks: FxHashMap<ScopeId, Block<'a>>,
    /// Symbols that are absent are plain values, or imported.
    entities: FxHashMap<SymbolId, Entity<'a>>,
    /// The exported members that are stored only on their container, with no local variable.
    properties: FxHashSet<SymbolId>,
    /// The symbols that a declaration in this file gives a value to, as opposed to describing one.
    pub defined: FxHashSet<SymbolId>,
}

impl<'a> Declarations<'a> {
    pub fn collect(builder: &Builder<'a>, program: &Program<'a>, scoping: Scoping) -> Self {
        let found = Self {
            scoping,
            containers: Vec::new(),
            blocks: FxHashMap::default(),
            entities: FxHashMap::default(),
            properties: FxHashSet::default(),
            defined: FxHashSet::default(),
        };
        let mut collector = Collector { builder, found, ambient: false };
        collector.visit_program(program);
        collector.found
    }

    /// The block whose object holds the value of this identifier, if no variable does.
    pub fn owner(&self, identifier: &IdentifierReference) -> Option<&Block<'a>> {
        if self.blocks.is_empty() {
            return None;
        }
        let reference = self.scoping.get_reference(identifier.reference_id.get()?);
        for scope in self.scoping.scope_ancestors(reference.scope_id()) {
            let block = self.blocks.get(&scope);
            if let Some(symbol) = reference.symbol_id().filter(|&it| self.scoping.symbol_scope_id(it) == scope) {
                return block.filter(|_| self.properties.contains(&symbol));
            }
            if block.and_then(|it| self.member(it.container, &identifier.name)).is_some_and(|it| self.is_value(it)) {
                return block;
            }
        }
        None
    }

    /// What the identifier stands for, unless it is global.
    pub fn lookup(&self, identifier: &IdentifierReference) -> Option<Entity<'a>> {
        match self.owner(identifier) {
            Some(block) => self.member(block.container, &identifier.name),
            None => Some(self.entity(symbol_of(&self.scoping, identifier)?)),
        }
    }

    pub fn lookup_in(&self, owner: Entity<'a>, name: &str) -> Option<Entity<'a>> {
        match owner {
            Entity::Container(container) => self.member(container, name),
            _ => None,
        }
    }

    pub fn lookup_type_name(&self, name: &TSTypeName) -> Option<Entity<'a>> {
        match name {
            TSTypeName::IdentifierReference(identifier) => self.lookup(identifier),
            TSTypeName::QualifiedName(name) => self.lookup_in(self.lookup_type_name(&name.left)?, &name.right.name),
            TSTypeName::ThisExpression(_) => None,
        }
    }

    /// The symbol that a name in a type refers to, which may be declared in another block of a namespace.
    pub fn symbol_named(&self, name: &TSTypeName) -> Option<SymbolId> {
        let exported = |container: usize, name: &str| self.containers[container].symbols.get(name).copied();
        match name {
            TSTypeName::IdentifierReference(identifier) => {
                let reference = self.scoping.get_reference(identifier.reference_id.get()?);
                let home = reference.symbol_id().map(|symbol| self.scoping.symbol_scope_id(symbol));
                let mut scopes = self.scoping.scope_ancestors(reference.scope_id()).take_while(|&it| Some(it) != home);
                scopes
                    .find_map(|scope| exported(self.blocks.get(&scope)?.container, &identifier.name))
                    .or(reference.symbol_id())
            }
            TSTypeName::QualifiedName(path) => match self.entity(self.symbol_named(&path.left)?) {
                Entity::Container(container) => exported(container, &path.right.name),
                _ => None,
            },
            TSTypeName::ThisExpression(_) => None,
        }
    }

    /// What `import name = A.b` stands for. What this file cannot see is taken to be a value.
    pub fn lookup_alias(&self, alias: &TSImportEqualsDeclaration) -> Entity<'a> {
        let entity = match &alias.module_reference {
            _ if alias.import_kind.is_type() => Some(Entity::Type),
            TSModuleReference::ExternalModuleReference(_) => None,
            TSModuleReference::IdentifierReference(identifier) => self.lookup(identifier),
            TSModuleReference::QualifiedName(name) => {
                self.lookup_type_name(&name.left).and_then(|owner| self.lookup_in(owner, &name.right.name))
            }
        };
        entity.unwrap_or(Entity::Value)
    }

    pub fn is_value(&self, entity: Entity) -> bool {
        match entity {
            Entity::Type => false,
            Entity::Value | Entity::Constant(_) => true,
            Entity::Container(container) => self.containers[container].is_value,
        }
    }

    pub fn entity(&self, symbol: SymbolId) -> Entity<'a> {
        let flags = self.scoping.symbol_flags(symbol);
        let plain =
            if flags.is_value() || flags.is_import() && !flags.is_type_import() { Entity::Value } else { Entity::Type };
        self.entities.get(&symbol).copied().unwrap_or(plain)
    }

    fn member(&self, container: usize, name: &str) -> Option<Entity<'a>> {
        self.containers[container].members.get(name).copied()
    }

    /// The value of a member of the enum with this body.
    pub fn enum_member(&self, body: &TSEnumBody, member: &TSEnumMember) -> Option<Constant<'a>> {
        match self.member(self.blocks[&body.scope_id()].container, &member.id.static_name())? {
            Entity::Constant(constant) => Some(constant),
            _ => None,
        }
    }
}

struct Collector<'a, 'b> {
    builder: &'b Builder<'a>,
    found: Declarations<'a>,
    /// Inside `declare`, where every member is exported and nothing is defined.
    ambient: bool,
}

impl<'a> Visit<'a> for Collector<'a, '_> {
    fn visit_declaration(&mut self, declaration: &Declaration<'a>) {
        self.declaration(declaration, None);
    }

    fn visit_export_default_declaration(&mut self, export: &ExportDefaultDeclaration<'a>) {
        let id = match &export.declaration {
            ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.id.as_ref(),
            ExportDefaultDeclarationKind::ClassDeclaration(class) => class.id.as_ref(),
            _ => None,
        };
        self.found.defined.extend(id.and_then(|id| id.symbol_id.get()));
        walk::walk_export_default_declaration(self, export);
    }
}

impl<'a> Collector<'a, '_> {
    /// Records a declaration, which `exporter` exports if it is given.
    fn declaration(&mut self, declaration: &Declaration<'a>, exporter: Option<usize>) {
        let outer = self.ambient;
        self.ambient |= declaration.declare();
        match declaration {
            Declaration::TSNamespaceDeclaration(namespace) => self.namespace(namespace, exporter),
            Declaration::TSEnumDeclaration(declaration) => self.enumeration(declaration, exporter),
            Declaration::VariableDeclaration(variables) => self.variables(variables, exporter),
            Declaration::TSImportEqualsDeclaration(alias) => {
                self.bind(&alias.id, self.found.lookup_alias(alias), exporter);
                self.found.properties.extend(exporter.map(|_| alias.id.symbol_id()));
            }
            Declaration::FunctionDeclaration(_) | Declaration::ClassDeclaration(_) => {
                if let Some(id) = declaration.id() {
                    self.function_or_class(id, exporter);
                }
                walk::walk_declaration(self, declaration);
            }
            _ => {
                if let (Some(id), Some(exporter)) = (declaration.id(), exporter) {
                    let container = &mut self.found.containers[exporter];
                    container.members.entry(id.name.as_str()).or_insert(Entity::Type);
                    container.symbols.insert(id.name.as_str(), id.symbol_id());
                }
                walk::walk_declaration(self, declaration);
            }
        }
        self.ambient = outer;
    }

    fn function_or_class(&mut self, id: &BindingIdentifier<'a>, exporter: Option<usize>) {
        let Some(symbol) = id.symbol_id.get() else { return };
        match self.merged_with(id, exporter) {
            Some(Entity::Container(container)) => self.found.containers[container].is_value = true,
            _ => self.bind(id, Entity::Value, exporter),
        }
        if !self.ambient {
            self.found.defined.insert(symbol);
        } else if exporter.is_some() {
            self.found.properties.insert(symbol);
        }
    }

    fn variables(&mut self, variables: &VariableDeclaration<'a>, exporter: Option<usize>) {
        for declarator in &variables.declarations {
            self.visit_variable_declarator(declarator);
            let is_plain_const = variables.kind.is_const()
                && declarator.type_annotation.is_none()
                && declarator.id.is_binding_identifier();
            let constant = declarator.init.as_ref().filter(|_| is_plain_const);
            let constant = constant.and_then(|value| Constant::of(self.builder, &self.found, value));
            for id in declarator.id.get_binding_identifiers() {
                if constant.is_some() || exporter.is_some() {
                    self.bind(id, constant.map_or(Entity::Value, Entity::Constant), exporter);
                }
                self.found.properties.extend(exporter.map(|_| id.symbol_id()));
                self.found.defined.extend((!self.ambient).then(|| id.symbol_id()));
            }
        }
    }

    fn namespace(&mut self, namespace: &TSNamespaceDeclaration<'a>, exporter: Option<usize>) {
        let has_code = has_code(namespace);
        let (mut namespace, mut exporter) = (namespace, exporter);
        // In `namespace A.B`, each exports the next.
        let (container, block) = loop {
            let container = self.open_block(&namespace.id, namespace.scope_id(), has_code, exporter);
            match &namespace.body {
                TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                    (namespace, exporter) = (inner, Some(container))
                }
                TSNamespaceDeclarationBody::TSModuleBlock(block) => break (container, block),
            }
        };
        for statement in &block.body {
            match (statement, statement.as_declaration()) {
                (Statement::ExportDeclaration(export), _) => self.declaration(&export.declaration, Some(container)),
                (_, Some(declaration)) if self.ambient => self.declaration(declaration, Some(container)),
                _ => self.visit_statement(statement),
            }
        }
    }

    fn enumeration(&mut self, declaration: &TSEnumDeclaration<'a>, exporter: Option<usize>) {
        let scope = declaration.body.scope_id();
        let container = self.open_block(&declaration.id, scope, true, exporter);
        self.found.containers[container].is_enum = true;
        self.found.containers[container].is_const_enum = declaration.r#const;
        self.found.properties.extend(self.found.scoping.iter_bindings_in(scope));
        // An enum that is only declared may number its members in any way.
        let counts = declaration.r#const || !self.ambient;
        let mut next = counts.then_some(Constant::Number(0.0));
        for member in &declaration.body.members {
            let value = member.initializer.as_ref().map_or(next, |value| {
                self.visit_expression(value);
                Constant::of(self.builder, &self.found, value)
            });
            next = match value {
                Some(Constant::Number(number)) if counts => Some(Constant::Number(number + 1.0)),
                _ => None,
            };
            let entity = value.map_or(Entity::Value, Entity::Constant);
            self.found.containers[container].members.insert(member.id.static_name().as_str(), entity);
        }
    }

    /// Adds a block to the container that it merges with, or to a new one.
    fn open_block(
        &mut self,
        id: &BindingIdentifier<'a>,
        scope: ScopeId,
        has_code: bool,
        exporter: Option<usize>,
    ) -> usize {
        let container = match self.merged_with(id, exporter) {
            Some(Entity::Container(container)) => container,
            earlier => {
                let is_value =
                    earlier.is_some_and(|it| self.found.is_value(it)) || self.found.defined.contains(&id.symbol_id());
                self.found.containers.push(Container { is_value, ..Container::default() });
                self.found.containers.len() - 1
            }
        };
        self.found.containers[container].is_value |= has_code;
        self.found.containers[container].is_emitted |= has_code && !self.ambient;
        self.bind(id, Entity::Container(container), exporter);
        if self.ambient && exporter.is_some() {
            self.found.properties.insert(id.symbol_id());
        }
        let object = self.builder.fresh_name(id.name.as_str());
        self.found.blocks.insert(scope, Block { container, object, has_code });
        container
    }

    fn merged_with(&self, id: &BindingIdentifier, exporter: Option<usize>) -> Option<Entity<'a>> {
        match exporter {
            Some(exporter) => self.found.member(exporter, &id.name),
            None => self.found.entities.get(&id.symbol_id()).copied(),
        }
    }

    fn bind(&mut self, id: &BindingIdentifier<'a>, entity: Entity<'a>, exporter: Option<usize>) {
        self.found.entities.insert(id.symbol_id(), entity);
        if let Some(exporter) = exporter {
            let container = &mut self.found.containers[exporter];
            container.members.insert(id.name.as_str(), entity);
            container.symbols.entry(id.name.as_str()).or_insert(id.symbol_id());
        }
    }
}

fn has_code(namespace: &TSNamespaceDeclaration) -> bool {
    let is_code = |declaration: &Declaration| match declaration {
        Declaration::TSInterfaceDeclaration(_) | Declaration::TSTypeAliasDeclaration(_) => false,
        Declaration::TSNamespaceDeclaration(inner) => has_code(inner),
        _ => true,
    };
    match &namespace.body {
        TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => has_code(inner),
        TSNamespaceDeclarationBody::TSModuleBlock(block) => block.body.iter().any(|statement| match statement {
            Statement::TSImportEqualsDeclaration(_) => false,
            Statement::ExportDeclaration(export) => is_code(&export.declaration),
            _ => statement.as_declaration().is_none_or(is_code),
        }),
    }
}
