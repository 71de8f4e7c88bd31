//! A program under test: its text, and whether it runs as a script or as a module.

use burnish_core::{Goal, Level};
use oxc::allocator::Allocator;
use oxc::ast::ast::{self, Statement};
use oxc::parser::Parser;
use oxc::semantic::SemanticBuilder;
use oxc::span::SourceType;

use crate::flags::Flags;
use crate::judge::compile;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    pub text: String,
    pub goal: Goal,
}

impl Program {
    /// Other text that is run in the same way.
    pub fn with_text(&self, text: String) -> Self {
        Self { text, goal: self.goal }
    }

    pub fn extension(&self) -> &'static str {
        match self.goal {
            Goal::Script => "js",
            Goal::Module => "mjs",
            Goal::CommonJs => "cjs",
        }
    }

    /// The syntax tree, unless the parser finds an error.
    pub fn parse<'a>(&'a self, allocator: &'a Allocator) -> Option<ast::Program<'a>> {
        let source_type = match self.goal {
            Goal::Script => SourceType::script(),
            Goal::Module => SourceType::mjs(),
            Goal::CommonJs => SourceType::cjs(),
        };
        let parsed = Parser::new(allocator, &self.text, source_type).parse();
        parsed.diagnostics.is_empty().then_some(parsed.program)
    }

    /// Whether the program is free of syntax errors, early errors included.
    pub fn is_valid(&self) -> bool {
        let allocator = Allocator::default();
        let Some(tree) = self.parse(&allocator) else { return false };
        // oxc's check is quick, but rejects some valid redeclarations, so the compiler has the last word.
        SemanticBuilder::new().with_check_syntax_error(true).build(&tree).diagnostics.is_empty()
            || compile(burnish_core::compile, self, &Flags { level: Some(Level::O0), ..Flags::default() }.setup())
                .is_ok()
    }

    /// A script's top-level `let`, `const` and `class` names. Other scripts see them, but no engine lists them.
    pub fn shared_lexical_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        if self.goal != Goal::Script {
            return names;
        }
        let allocator = Allocator::default();
        for statement in self.parse(&allocator).iter().flat_map(|tree| &tree.body) {
            match statement {
                Statement::VariableDeclaration(declaration) if declaration.kind.is_lexical() => {
                    let bindings = declaration.declarations.iter().flat_map(|one| one.id.get_binding_identifiers());
                    names.extend(bindings.map(|binding| binding.name.to_string()));
                }
                Statement::ClassDeclaration(class) => names.extend(class.id.iter().map(|id| id.name.to_string())),
                _ => {}
            }
        }
        names
    }
}
