//! Names each function by its own text, so that it keeps its profile while the rest of the file is edited.

use std::hash::Hasher;

use burnish_analysis::Bindings;
use burnish_ir::*;
use rustc_hash::FxHashMap;
use siphasher::sip::SipHasher13;

pub struct Keyed {
    pub id: FuncId,
    pub key: String,
    /// How many bytes were hashed.
    pub length: usize,
}

/// All functions, each before those that it holds. White space and the text of inner functions do not count, and
/// functions that are then alike are told apart by their order.
pub fn keys(program: &Program, bindings: &Bindings, source: &str) -> Vec<Keyed> {
    let mut alike: FxHashMap<u64, usize> = FxHashMap::default();
    let key = |id: FuncId| {
        let text = own_text(program, bindings, id, source);
        let mut hasher = SipHasher13::new();
        hasher.write(&text);
        let earlier = alike.entry(hasher.finish()).and_modify(|earlier| *earlier += 1).or_default();
        Keyed { id, key: format!("{:016x}-{earlier}", hasher.finish()), length: text.len() }
    };
    bindings.nested(program.top_level).map(key).collect()
}

fn own_text(program: &Program, bindings: &Bindings, id: FuncId, source: &str) -> Vec<u8> {
    let Span { mut start, end, .. } = program.functions[id].span;
    let mut inner: Vec<Span> =
        bindings.census(id).children.iter().map(|it| program.functions[it.function].span).collect();
    inner.sort_unstable();
    let mut text = Vec::new();
    for gap in inner.into_iter().chain([Span::new(end, end)]) {
        let before = source.as_bytes().get(start as usize..gap.start.min(end) as usize).unwrap_or_default();
        text.extend(before.iter().filter(|byte| !byte.is_ascii_whitespace()));
        start = start.max(gap.end);
    }
    text
}
