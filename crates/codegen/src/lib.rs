//! From the tree to text: names are chosen, and the program is printed.
//!
//! Passes put any expression in any slot, and leave variables undeclared and names in conflict. This crate finds a
//! spelling that means exactly what the tree says. It prints straight from our tree, since building another tree only
//! to print it would take as much code, and more time.

mod compact;
mod names;
mod print;
mod source_map;
mod survey;
#[cfg(test)]
mod tests;

use burnish_ir::{Atom, Program, Span};

pub use compact::compact;
pub use source_map::{MapError, Origin, Outline, Source, SourceMap, find_map_url};

/// Where licence and copyright comments go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LegalComments {
    #[default]
    Inline,
    EndOfFile,
    /// Into a text of their own.
    External,
    None,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    /// Leave out all spare characters.
    pub compact: bool,
    /// Give symbols the shortest names.
    pub rename: bool,
    /// Choose names that also work where a block has no scope of its own, as on Hermes 0.12.
    pub flat_scopes: bool,
    pub legal_comments: LegalComments,
    /// Fill in [`Printed::mappings`] and [`Printed::functions`].
    pub mappings: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Printed {
    pub code: String,
    /// The text of the legal comments, under [`LegalComments::External`].
    pub legal_comments: Option<String>,
    /// Sorted by `generated`.
    pub mappings: Vec<Mapping>,
    /// The byte offsets into the code at which functions start and end, in order.
    pub functions: Vec<(u32, Boundary)>,
}

#[derive(Clone, Copy, Debug)]
pub enum Boundary {
    /// With the function's span.
    Start(Span),
    End,
}

/// A byte offset into the code, and the source that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mapping {
    pub generated: u32,
    pub original: Span,
    /// What an identifier was called in the source.
    pub name: Option<Atom>,
    /// Whether it stands for the name or bracket inside `original` at which an engine reports that call or load.
    pub is_inner: bool,
}

/// Prints `program`, whose spans refer to `source`.
pub fn print(program: &Program, source: &str, style: &Style) -> Printed {
    let survey = survey::Survey::of(program);
    let names = names::Names::choose(program, &survey, style);
    print::program(program, source, &survey, &names, style)
}
