//! Picks out the comments that matter: legal notices, annotations and notes for other tools.

use burnish_ir::{Annotations, Comment, CommentKind};
use oxc::ast::{CommentContent, ast};
use rustc_hash::FxHashMap;

use super::span;

/// The comments that survive, and the inlining annotations by the offset of the token that follows them.
pub fn read(program: &ast::Program<'_>) -> (Vec<Comment>, FxHashMap<u32, Annotations>) {
    let source = program.source_text;
    let mut kept = Vec::new();
    let mut annotations = FxHashMap::<u32, Annotations>::default();
    // Going backwards, the token after a run of comments is known by the time each of them needs it.
    let (mut next_comment, mut next_token) = (u32::MAX, 0);
    let header = metadata_block(program);
    for comment in program.comments.iter().rev() {
        let after = (source.len() - source[comment.span.end as usize..].trim_start().len()) as u32;
        if after != next_comment {
            next_token = after;
        }
        next_comment = comment.span.start;

        let content = comment.content_span().source_text(source);
        let in_header = header.is_some_and(|header| header.contains_inclusive(comment.span));
        if let Some(annotation) = annotation(content) {
            *annotations.entry(next_token).or_default() |= annotation;
        } else if let Some(kind) =
            in_header.then_some(CommentKind::Header).or_else(|| kind(comment, content, next_token))
        {
            kept.push(Comment { kind, text: comment.span.source_text(source).to_owned(), span: span(comment.span) });
        }
    }
    kept.reverse();
    (kept, annotations)
}

/// The offset of the first token at or after `offset`.
pub fn next_token(source: &str, offset: u32) -> u32 {
    let mut rest = source[offset as usize..].trim_start();
    while let Some(end) =
        [("/*", "*/"), ("//", "\n")].into_iter().find_map(|(start, end)| rest.starts_with(start).then_some(end))
    {
        rest = rest[2..].split_once(end).map_or("", |(_, after)| after.trim_start());
    }
    (source.len() - rest.len()) as u32
}

/// The comments from `==UserScript==` to `==/UserScript==`, which tell a script manager where to run the file. Those of
/// a library or a style are marked alike.
fn metadata_block(program: &ast::Program<'_>) -> Option<oxc::span::Span> {
    let has = |comment: &ast::Comment, mark| comment.span.source_text(program.source_text).contains(mark);
    let first = program.comments.iter().position(|it| has(it, "==User") || has(it, "==OpenUserJS=="))?;
    let rest = &program.comments[first..];
    Some(rest[0].span.merge(rest.iter().rfind(|it| has(it, "==/User") || has(it, "==/OpenUserJS=="))?.span))
}

fn annotation(content: &str) -> Option<Annotations> {
    match content.trim().strip_prefix(['#', '@'])? {
        "__INLINE__" => Some(Annotations::INLINE),
        "__NOINLINE__" => Some(Annotations::NO_INLINE),
        _ => None,
    }
}

fn kind(comment: &ast::Comment, content: &str, next_token: u32) -> Option<CommentKind> {
    if let Some(note) = content.strip_prefix(['#', '@']).map(str::trim_start) {
        // A `sourceMappingURL` describes the input, even if its address has `@license` in it.
        match note.split('=').next().map(str::trim_end) {
            Some("sourceMappingURL") => return None,
            Some("debugId" | "sourceURL") => return Some(CommentKind::Trailer),
            Some("allFunctionsCalledOnLoad") => return Some(CommentKind::Header),
            _ => {}
        }
    }
    match comment.content {
        CommentContent::Legal | CommentContent::JsdocLegal => Some(CommentKind::Legal),
        CommentContent::Webpack | CommentContent::Vite | CommentContent::Turbopack => {
            Some(CommentKind::Magic { before: next_token })
        }
        _ => None,
    }
}
