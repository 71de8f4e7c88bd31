//! Decides what JSX calls, from the file's pragmas and then its tsconfig.

use burnish_ir::Goal;
use oxc::ast::ast::*;
use oxc::span::GetSpan;

use crate::{JsxMode, TsConfig};

pub enum Runtime {
    /// Calls a function that the file has in scope. Both are dotted names.
    Classic { factory: String, fragment: String },
    /// Imports the functions from a package.
    Automatic { package: String, development: bool },
}

impl Runtime {
    pub fn of(program: &Program, goal: Goal, config: &TsConfig) -> Self {
        let pragma = |name| pragma(program, name);
        let (factory, package) = (pragma("@jsx"), pragma("@jsxImportSource"));
        let is_classic = match (pragma("@jsxRuntime"), config.jsx) {
            (Some("classic"), _) => true,
            (Some("automatic"), _) | (_, Some(JsxMode::Automatic | JsxMode::Development)) => false,
            _ if package.is_some() => false,
            _ if factory.is_some() => true,
            _ if config.jsx_import_source.is_some() => false,
            (_, Some(JsxMode::Classic)) => true,
            _ if config.jsx_factory.is_some() || config.react_namespace.is_some() => true,
            // Nothing says, so take the one that can work: a module that has no `React` needs an import.
            _ => goal == Goal::Script || program.body.iter().any(declares_react),
        };
        if !is_classic {
            let package = package.or(config.jsx_import_source.as_deref()).unwrap_or("react").to_owned();
            return Self::Automatic { package, development: config.jsx == Some(JsxMode::Development) };
        }
        let namespace = config.react_namespace.as_deref().unwrap_or("React");
        let choose = |pragma: Option<&str>, option: &Option<String>, member| {
            pragma.or(option.as_deref()).map_or_else(|| format!("{namespace}.{member}"), str::to_owned)
        };
        Self::Classic {
            factory: choose(factory, &config.jsx_factory, "createElement"),
            fragment: choose(pragma("@jsxFrag"), &config.jsx_fragment_factory, "Fragment"),
        }
    }
}

/// The word after `name` in the comments that open the file.
fn pragma<'a>(program: &Program<'a>, name: &str) -> Option<&'a str> {
    let code_start = program.body.first().map_or(0, |statement| statement.span().start);
    program.comments.iter().take_while(|comment| comment.span.start < code_start).find_map(|comment| {
        let text = comment.content_span().source_text(program.source_text);
        let mut words = text.split_whitespace().map(|word| word.trim_start_matches('*'));
        words.find(|word| word.eq_ignore_ascii_case(name))?;
        words.next()
    })
}

fn declares_react(statement: &Statement) -> bool {
    match statement {
        Statement::ImportDeclaration(import) => {
            import.import_kind.is_value() && import.specifiers.iter().flatten().any(|it| it.local().name == "React")
        }
        Statement::TSImportEqualsDeclaration(import) => import.import_kind.is_value() && import.id.name == "React",
        Statement::VariableDeclaration(variables) => {
            variables.declarations.iter().any(|it| it.id.get_identifier_name().is_some_and(|name| name == "React"))
        }
        _ => false,
    }
}
