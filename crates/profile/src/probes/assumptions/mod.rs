//! `--check-assumptions`: the program runs as written, and reports each breach of an `--assume` that it can see.
//!
//! ```js
//! class Cart {                   let Cart = check(0, class Cart {
//!   total() { return 1; }    →     total() { check(1, this); return 1; }
//! }                              });
//! cart.total(); cart[name]();    check(2, cart).total(); (o = cart)[check(3, name, o)]();
//! ```
//!
//! No property is added, wrapped or moved. `runtime.js` makes the checks, from the table that this builds.

mod getters;
mod members;

use burnish_analysis::members::Members;
use burnish_analysis::{Assumptions, Bindings, Site, Within};
use burnish_ir::*;
use serde_json::{Value as Json, json};

use self::members::Watched;
use super::checks::{Checks, runtime_names};
use super::{Prober, install, watchable};

const RUNTIME: &str = include_str!("runtime.js");

/// `members` is what `whole-program` shows, if that is assumed. `origin_of` gives the file and position that an earlier
/// tool made a position of `source` from, where that is known.
pub fn add(
    program: &mut Program,
    (source, file_name): (&str, &str),
    promises: Assumptions,
    members: Option<&Members>,
    origin_of: impl Fn(Position) -> Option<(String, Position)>,
) {
    let (bindings, lines) = (Bindings::of(program), LineIndex::new(source));
    let locate = |span: Span| {
        let own = lines.position(span.start);
        let (file, Position { line, column }) = origin_of(own).unwrap_or_else(|| (file_name.into(), own));
        format!("{file}:{}:{}", line + 1, column + 1)
    };
    let (global, lookup) = runtime_names("Promises", source, file_name);
    let functions = watchable(program, &bindings);
    let watched = Watched::of(program, &bindings, &functions, promises, members);
    let getters = if promises.pure_getters { getters::all(program, &bindings, &functions) } else { Default::default() };
    let mut table = Vec::new();
    for id in functions {
        let checks = Checks { prober: Prober::new(program, id, &lookup), table: &mut table, locate: &locate };
        let getter = getters.get(&id).copied();
        Checker { checks, bindings: &bindings, watched: &watched, promises }.function(getter);
    }
    let arguments = [json!(global), json!(watched.unfollowed), Json::Array(table)];
    // The table may be written into a page's script.
    install(program, RUNTIME, &arguments.map(|argument| argument.to_string()).join(", ").replace('<', "\\x3c"));
}

struct Checker<'a> {
    checks: Checks<'a>,
    bindings: &'a Bindings,
    watched: &'a Watched<'a>,
    promises: Assumptions,
}

impl Checker<'_> {
    /// `getter` is the name of the property that the function is the getter of.
    fn function(mut self, getter: Option<Atom>) {
        // The runtime recognizes the file's functions by the lookup of the runtime in their text, so each gets one.
        if self.checks.prober.editor.function().kind != FunctionKind::TopLevel {
            self.checks.prober.share_handle(None);
        }
        let outline = self.bindings.census(self.checks.prober.editor.id()).outline.clone();
        let sites: Vec<Site> =
            outline.exprs.iter().copied().filter(|site| !site.place.within.contains(Within::KEPT)).collect();
        let effects = getter.map(|_| self.effects(&sites)).unwrap_or_default();
        let loads = self.tested_loads(&sites);
        for &site in &sites {
            let expr = self.checks.prober.editor[site.expr].clone();
            self.name_read(site, &expr);
            self.member_use(site, &expr, !loads.contains(&site.expr));
            if let Some(name) = getter.filter(|_| effects.contains(&site.expr)) {
                self.effect(site, &expr, name);
            }
        }
        let entry = self.member_entry();
        self.checks.prober.finish(entry.into_iter().collect());
    }

    /// For `no-function-names`.
    fn name_read(&mut self, site: Site, expr: &Expr) {
        if let &Expr::Member(Member { object, key: Key::Name(Atom::NAME) }) = expr
            && self.promises.no_function_names
        {
            self.pass(site, object, "name", json!([]), None);
        }
    }

    fn text(&self, name: Atom) -> &str {
        &self.checks.prober.editor.program().atoms[name]
    }

    /// Passes the value of an operand of a site through a new check.
    fn pass(&mut self, site: Site, operand: ExprId, kind: &str, details: Json, with: Option<SymbolId>) {
        let check = self.checks.entry(kind, self.checks.prober.editor.span_of(site.expr), details);
        self.checks.pass(operand, site.place, check, with);
    }

    /// Makes a new check before a site is evaluated.
    fn precede(&mut self, site: Site, kind: &str, details: Json) {
        let check = self.checks.entry(kind, self.checks.prober.editor.span_of(site.expr), details);
        if self.checks.prober.can_wrap(site.expr) {
            let call = self.checks.check(site.place, check, Vec::new());
            self.checks.prober.wrap(site.expr, |prober, value| prober.editor.sequence(vec![call, value]));
        }
    }
}
