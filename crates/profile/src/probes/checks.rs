//! Probes that are calls of one runtime function. Its first argument is the index of an entry in a table, which holds
//! the kind of check, its place in the source and its details.

use std::hash::BuildHasher;

use burnish_analysis::Place;
use burnish_ir::*;
use rustc_hash::FxBuildHasher;
use serde_json::{Value as Json, json};

use super::Prober;

/// The name of the global that holds a file's runtime, and an expression that gives the runtime or, if that is missing,
/// a function that checks nothing.
pub fn runtime_names(purpose: &str, source: &str, file_name: &str) -> (String, String) {
    let global = format!("__burnish{purpose}{:x}", FxBuildHasher.hash_one((source, file_name)));
    let lookup =
        format!(r#"(typeof {global} === "function" ? {global} : function (check, value) {{ return value; }})"#);
    (global, lookup)
}

pub(super) struct Checks<'a> {
    pub prober: Prober<'a>,
    pub table: &'a mut Vec<Json>,
    /// Writes the place of a span for a message.
    pub locate: &'a dyn Fn(Span) -> String,
}

impl Checks<'_> {
    /// Adds a check to the table, and returns its number.
    pub fn entry(&mut self, kind: &str, span: Span, details: Json) -> usize {
        self.table.push(json!([kind, (self.locate)(span), details]));
        self.table.len() - 1
    }

    /// A call of the runtime, which gives the first of `args`.
    pub fn check(&mut self, place: Place, check: usize, mut args: Vec<ExprId>) -> ExprId {
        args.insert(0, self.prober.editor.literal(check as f64));
        let runtime = self.prober.runtime(place);
        self.prober.call(Callee::Value(runtime), args)
    }

    /// Passes the value of `expr` through a check, along with the value that the variable `with` has by then.
    pub fn pass(&mut self, expr: ExprId, place: Place, check: usize, with: Option<SymbolId>) {
        if self.prober.can_wrap(expr) {
            let runtime = self.prober.runtime(place);
            self.prober.wrap(expr, |prober, value| {
                let args = [prober.editor.literal(check as f64), value].into_iter();
                let args = args.chain(with.map(|variable| prober.editor.read(variable))).collect();
                prober.call(Callee::Value(runtime), args)
            });
        }
    }

    /// A new variable, which gets the value of `expr`.
    pub fn saved(&mut self, expr: ExprId) -> SymbolId {
        let variable = self.prober.temporary();
        self.prober.wrap(expr, |prober, value| prober.editor.store(variable, value));
        variable
    }
}
