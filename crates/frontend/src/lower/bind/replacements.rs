//! The assignments to `module.exports` that cannot be kept, because Node would read them differently in the output.
//!
//! Each one cancels the re-exports before it in the text, and passes reorder branches and functions. So in a file with
//! re-exports only the last is kept. Node also stops at spellings that output does not preserve, such as the
//! parentheses in `{ a: (b) }`. Output hides an assignment that is not kept, and its names are listed apart.

use oxc::ast::ast::{Expression, ObjectPropertyKind, PropertyKey};
use oxc::span::GetSpan;
use oxc::syntax::identifier::{is_identifier_name, is_identifier_part};

use super::commonjs::{leftmost, required};
use super::tokens::Tokens;
use super::*;

/// An assignment to `module.exports`.
pub(super) struct Replacement {
    address: Address,
    start: u32,
    /// The names that Node takes from it, if they are known.
    names: Option<Vec<Atom>>,
    is_respelled: bool,
}

/// What Node makes of the value in `module.exports = value`.
#[derive(Default)]
pub(super) struct Lexed<'n> {
    pub names: Vec<&'n str>,
    /// Node met a `...require(…)`.
    pub has_reexport: bool,
    /// Node stopped at a spelling that output does not preserve.
    is_respelled: bool,
}

impl<'s> Binder<'s> {
    /// Reads `value` as Node's lexer does. Gives `None` for the rare forms whose names are not worked out here.
    pub(super) fn lex<'n>(&self, value: &'n Expression<'_>) -> Option<Lexed<'n>>
    where
        's: 'n,
    {
        let mut lexed = lex(value, self)?;
        let found = self.tokens_at(value.span()).map_or(usize::MAX, Tokens::count_keys);
        lexed.is_respelled |= found < lexed.names.len();
        lexed.names.truncate(found);
        Some(lexed)
    }

    /// A comparison has no `value`. It is kept only where it cancels a re-export.
    pub(super) fn note_replacement(&mut self, assignment: &Expression<'_>, value: Option<&Expression<'_>>) {
        let lexed = value.map_or(Some(Lexed { is_respelled: true, ..Lexed::default() }), |value| self.lex(value));
        self.replacements.push(Replacement {
            address: assignment.address(),
            start: assignment.span().start,
            is_respelled: lexed.as_ref().is_some_and(|lexed| lexed.is_respelled),
            names: lexed.map(|lexed| lexed.names.into_iter().map(|name| self.atoms.intern(name)).collect()),
        });
    }

    pub(super) fn release_replacements(&mut self) {
        let Some(last) = self.replacements.iter().map(|it| it.start).max() else { return };
        let (has_reexports, can_list) = (self.has_reexports(), !self.shadows_exports());
        for Replacement { address, start, names, is_respelled } in std::mem::take(&mut self.replacements) {
            let is_misread = if has_reexports { start < last } else { is_respelled };
            if let Some(names) = names.filter(|names| is_misread && (can_list || names.is_empty())) {
                self.kept.remove(&address);
                self.listed_exports.extend(names);
            }
        }
    }
}

fn lex<'n>(value: &'n Expression<'_>, binder: &Binder<'n>) -> Option<Lexed<'n>> {
    let is_require =
        |expr: &Expression<'_>| matches!(expr, Expression::CallExpression(it) if it.callee.is_specific_id("require"));
    let is_respelled = match leftmost(value, is_require) {
        Expression::ObjectExpression(object) => return lex_literal(object, binder),
        call if required(call).is_some() => !binder.is_require(call),
        Expression::CallExpression(call) => {
            matches!(
                call.arguments[..],
                [ast::Argument::TemplateLiteral(_) | ast::Argument::ParenthesizedExpression(_)]
            )
        }
        first @ Expression::ParenthesizedExpression(_) => {
            let inner = leftmost(first.without_parentheses(), is_require);
            is_require(inner) || matches!(inner, Expression::ObjectExpression(_))
        }
        _ => false,
    };
    Some(Lexed { is_respelled, ..Lexed::default() })
}

/// Node takes each key whose value starts with a word, and stops unless a comma comes straight after that word.
fn lex_literal<'n>(object: &'n ast::ObjectExpression<'_>, binder: &Binder<'n>) -> Option<Lexed<'n>> {
    let (mut lexed, source) = (Lexed::default(), binder.source);
    for (index, property) in object.properties.iter().enumerate() {
        let property = match property {
            ObjectPropertyKind::ObjectProperty(property) => property,
            ObjectPropertyKind::SpreadProperty(spread) if binder.stops_at(spread) => {
                lexed.is_respelled = true;
                break;
            }
            ObjectPropertyKind::SpreadProperty(spread) => {
                let is_reexport = required(&spread.argument).is_some();
                if !is_reexport && !is_one_word(&spread.argument) {
                    return None;
                }
                lexed.has_reexport |= is_reexport;
                continue;
            }
        };
        let key = match &property.key {
            key if property.computed => {
                lexed.is_respelled = matches!(key, PropertyKey::StringLiteral(_) | PropertyKey::TemplateLiteral(_));
                break;
            }
            // Node takes the first word of a method, even if that is `get` or `async`.
            _ if property.kind != ast::PropertyKind::Init || property.method => {
                let text = source.get(property.span.start as usize..property.span.end as usize)?;
                let word = text.split(|it| !is_identifier_part(it)).next();
                lexed.names.extend(word.filter(|word| is_identifier_name(word)));
                lexed.is_respelled = text.starts_with(['"', '\'']);
                break;
            }
            PropertyKey::StaticIdentifier(key) => key.name.as_str(),
            PropertyKey::StringLiteral(key) if !key.lone_surrogates => key.value.as_str(),
            PropertyKey::NumericLiteral(_) => {
                lexed.is_respelled = true;
                break;
            }
            _ => return None,
        };
        let first = leftmost(&property.value, |_| false);
        let starts_with_word = match first {
            _ if is_one_word(first) => true,
            Expression::FunctionExpression(_) | Expression::ClassExpression(_) | Expression::NewExpression(_) => true,
            Expression::ArrowFunctionExpression(arrow) => {
                arrow.r#async || arrow.params.items.first().is_some_and(|it| it.span.start == arrow.span.start)
            }
            Expression::NumericLiteral(_) | Expression::StringLiteral(_) => false,
            Expression::ObjectExpression(_) | Expression::ArrayExpression(_) => false,
            Expression::ParenthesizedExpression(_) => {
                lexed.is_respelled = true;
                false
            }
            _ => return None,
        };
        lexed.names.extend(starts_with_word.then_some(key));
        if !is_one_word(&property.value) {
            break;
        }
        let end = property.value.span().end as usize;
        let has_gap = end > 0 && !property.shorthand && source.as_bytes().get(end) != Some(&b',');
        if has_gap && index + 1 < object.properties.len() {
            lexed.is_respelled = true;
            break;
        }
    }
    Some(lexed)
}

pub(super) fn is_one_word(expr: &Expression<'_>) -> bool {
    matches!(
        expr,
        Expression::Identifier(_)
            | Expression::BooleanLiteral(_)
            | Expression::NullLiteral(_)
            | Expression::ThisExpression(_)
    )
}
