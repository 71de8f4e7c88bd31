//! The limits on input, and the stack that input within them needs.
//!
//! Every stage recurses on the tree, oxc's parser included, and a stack overflow cannot be caught. So before
//! parsing we estimate from the tokens how deep the tree can be, refuse the file if that is too deep, and otherwise
//! compile it on a stack that is large enough.

mod depth;
mod scan;

use crate::{Diagnostic, Options};

/// Twice the longest string that V8 can hold.
const MAX_SOURCE_BYTES: usize = 1 << 30;

/// How many brackets, statements, prefix operators, assignments, conditionals or arrows may nest.
const MAX_NESTING: u32 = 25_000;

/// How long a chain such as `a + b + c` or `a.b().c` may be.
const MAX_CHAIN: u32 = 500_000;

/// Depth is counted in links of a chain. A level of nesting takes far more stack, and counts as this many.
const LINKS_PER_LEVEL: u32 = MAX_CHAIN / MAX_NESTING;

/// The parser reads `(a = ...` as parameters and `a < ...` as type arguments before it tries them as expressions. When
/// they nest, its time and memory grow as the square. This is how much it may read again in any file.
const MAX_REREAD_BYTES: u64 = 24 << 20;

/// How much more it may read again for each byte of the file.
const MAX_REREADS_PER_BYTE: u64 = 16;

const STACK_BYTES_PER_LINK: usize = 2 << 10;

/// What the stages need for shallow code.
const BASE_STACK_BYTES: usize = 1 << 20;

/// Passes can deepen the tree, and the scan can be misled. So there is also room for a link per byte of source, up
/// to this much. Stack that is not used costs only address space.
const MAX_SPARE_STACK_BYTES: usize = 128 << 20;

/// The bytes of stack on which to compile `source`, or the reason to refuse it.
pub fn stack_for(source: &str, options: &Options) -> Result<usize, Diagnostic> {
    if source.len() > MAX_SOURCE_BYTES {
        return Err(Diagnostic::error(format!("the file is larger than the limit of {} GiB", MAX_SOURCE_BYTES >> 30)));
    }
    let mut links = scan::depth(source, options.language).map_err(|offset| {
        too_deep("the code".to_owned()).with_label(oxc::span::Span::empty(source.floor_char_boundary(offset) as u32))
    })?;
    let mut deepest_define = 0;
    for (key, value) in &options.defines {
        let depth = scan::depth(value, crate::Language::JavaScript);
        deepest_define = deepest_define.max(depth.map_err(|_| too_deep(format!("the value of `{key}`")))?);
    }
    links += deepest_define;
    let spare = source.len().saturating_mul(STACK_BYTES_PER_LINK).min(MAX_SPARE_STACK_BYTES);
    Ok(BASE_STACK_BYTES + links as usize * STACK_BYTES_PER_LINK + spare)
}

fn too_deep(what: String) -> Diagnostic {
    Diagnostic::error(format!("{what} is nested too deeply")).with_help(format!(
        "the limits are {MAX_NESTING} levels of nesting, and {MAX_CHAIN} operators in a chain such as `a + b + c`"
    ))
}
