//! Errors and warnings, with a frame around the code that they are about.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use burnish_core::{Diagnostic, Severity, Span};

use crate::system::{Stream, has_colour};

/// Later errors mostly follow from the first ones, and each frame costs a scan of the file.
const MAX_SHOWN: usize = 10;

pub fn error(error: &anyhow::Error) -> String {
    render(Group::with_title(Level::ERROR.primary_title(format!("{error:#}"))), has_colour(Stream::Stderr))
}

pub fn warning(message: &str) -> String {
    render(Group::with_title(Level::WARNING.primary_title(message)), has_colour(Stream::Stderr))
}

/// What the compiler said about `source`, the text of the file `name`.
pub fn diagnostics(diagnostics: &[Diagnostic], name: &str, source: &str, coloured: bool) -> String {
    // Frames break lines only at line feeds.
    let has_only_returns = !diagnostics.is_empty() && !source.contains('\n');
    let source = if has_only_returns { &source.replace('\r', "\n") } else { source };
    let shown = diagnostics.iter().take(MAX_SHOWN);
    let mut text: String = shown.map(|diagnostic| render(frame(diagnostic, name, source), coloured) + "\n").collect();
    if diagnostics.len() > MAX_SHOWN {
        text += &format!("{} more in {name} are not shown\n", diagnostics.len() - MAX_SHOWN);
    }
    text
}

/// The span of the fault that `diagnostic` reports, if it has one.
pub fn primary_span(diagnostic: &Diagnostic) -> Option<Span> {
    let span = diagnostic.labels.get(primary_index(diagnostic)?)?.span();
    Some(Span::new(span.start, span.end))
}

/// The index of the label on the fault. If none is marked as primary, that is the last, and the earlier labels show
/// what it conflicts with.
fn primary_index(diagnostic: &Diagnostic) -> Option<usize> {
    diagnostic.labels.iter().position(|label| label.primary()).or(diagnostic.labels.len().checked_sub(1))
}

fn frame<'a>(diagnostic: &'a Diagnostic, name: &'a str, source: &'a str) -> Group<'a> {
    let level = if diagnostic.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let group = Group::with_title(level.primary_title(&*diagnostic.message));
    let labels = &diagnostic.labels;
    let primary = primary_index(diagnostic);
    let annotations = labels.iter().enumerate().map(|(index, label)| {
        let kind = if Some(index) == primary { AnnotationKind::Primary } else { AnnotationKind::Context };
        let (start, end) = (label.span().start as usize, label.span().end as usize);
        kind.span(source.floor_char_boundary(start)..source.ceil_char_boundary(end)).label(label.label())
    });
    let group = match primary {
        Some(_) => group.element(Snippet::source(source).path(name).annotations(annotations)),
        None => group.element(Origin::path(name)),
    };
    let footers = [(Level::HELP, &diagnostic.help), (Level::NOTE, &diagnostic.note)];
    group.elements(footers.into_iter().filter_map(|(level, text)| Some(level.message(text.as_deref()?))))
}

fn render(group: Group, coloured: bool) -> String {
    let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group]) + "\n"
}
