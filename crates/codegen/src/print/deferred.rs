//! Parallel printing: with threads, most function bodies are left empty at first, and then printed in parallel.

use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::{Context, Printer};

/// The most bytes of source that a deferred function has. A larger one is taken for a wrapper, and the functions in it
/// are deferred instead.
const LARGEST: u32 = 16 << 10;
const BODIES_PER_SHARE: usize = 4;
const PLACEHOLDER: &str = "{}";

pub struct Deferred {
    id: FuncId,
    offset: usize,
    depth: usize,
    context: Context,
}

impl Printer<'_> {
    /// Puts off the body of the current function, unless what is printed before it could matter. Says whether it did.
    pub fn defer_body(&mut self) -> bool {
        let Span { start, end, .. } = self.function.span;
        let can_wait = end.saturating_sub(start) <= LARGEST && !self.comments.are_pending();
        let Some(deferred) = self.deferred.as_mut().filter(|_| can_wait) else { return false };
        deferred.push(Deferred {
            id: self.id,
            offset: self.out.position(),
            depth: self.out.depth,
            context: self.context,
        });
        self.out.push(PLACEHOLDER);
        true
    }

    pub fn fill_in_bodies(&mut self) {
        let Some(deferred) = self.deferred.take() else { return };
        let shares = deferred.chunks(BODIES_PER_SHARE).collect();
        let printed = parallel::map(shares, |share| self.print_apart(share));
        let length = self.out.code.len() + printed.iter().map(|(text, _)| text.len()).sum::<usize>();
        let (mut code, mut copied) = (String::with_capacity(length), 0);
        for (share, (text, ends)) in deferred.chunks(BODIES_PER_SHARE).zip(&printed) {
            for (body, range) in share.iter().zip(ends.windows(2)) {
                code += &self.out.code[copied..body.offset];
                code += &text[range[0]..range[1]];
                copied = body.offset + PLACEHOLDER.len();
            }
        }
        self.out.code = code + &self.out.code[copied..];
    }

    /// The text of some bodies, and the offsets that divide it.
    fn print_apart(&self, bodies: &[Deferred]) -> (String, Vec<usize>) {
        let spans = bodies.iter().map(|body| self.program.functions[body.id].span);
        let mut printer = Printer {
            out: self.out.apart(spans.map(|span| span.end.saturating_sub(span.start) as usize).sum()),
            comments: Default::default(),
            exports: Default::default(),
            labels: FxHashMap::default(),
            deferred: None,
            statement_start: usize::MAX,
            arrow_body_start: usize::MAX,
            default_export_start: usize::MAX,
            ..*self
        };
        let mut ends = vec![0];
        for &Deferred { id, depth, context, .. } in bodies {
            (printer.id, printer.function) = (id, &self.program.functions[id]);
            (printer.out.depth, printer.context) = (depth, context);
            printer.braced_body();
            ends.push(printer.out.position());
        }
        (printer.out.code, ends)
    }
}
