//! Which functions a call probably runs.

use burnish_analysis::Site;
use burnish_analysis::builtins::Builtin;
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::identities::{Definition, definitions};
use crate::context::Context;
use crate::inlining::decide::obstacle;

/// A function that takes less of a call's runs than this is not worth a test.
const LEAST_SHARE: f32 = 0.04;

pub struct Candidates {
    /// The function with each span, and with each name. `None` where there are several, as with copies of one function.
    by_span: FxHashMap<Span, Option<FuncId>>,
    by_name: FxHashMap<Atom, Option<FuncId>>,
    pub definitions: FxHashMap<FuncId, Definition>,
    /// The names of the built-ins' methods. Such a method may call back, and a profile then takes the callback for it.
    standard: FxHashSet<Atom>,
}

impl Candidates {
    pub fn new(cx: &Context<'_>) -> Self {
        let (program, functions) = (cx.program(), cx.functions());
        let last_name = |builtin: Builtin| program.atoms.find(builtin.path().rsplit('.').next()?);
        let standard = Builtin::all().filter_map(last_name).collect();
        let definitions: FxHashMap<_, _> = functions.iter().flat_map(|&id| definitions(cx, id)).collect();
        let (mut by_span, mut by_name) = (FxHashMap::default(), FxHashMap::default());
        for id in functions {
            by_span.entry(program.functions[id].span).and_modify(|only| *only = None).or_insert(Some(id));
            for name in definitions.get(&id).into_iter().flat_map(|definition| names(program, id, definition)) {
                by_name
                    .entry(name)
                    .and_modify(|only: &mut Option<FuncId>| *only = only.filter(|&it| it == id))
                    .or_insert(Some(id));
            }
        }
        Self { by_span, by_name, definitions, standard }
    }

    /// Whether a call by a standard name may well run a method that the file has under that name.
    pub fn may_be_own_method(&self, cx: &Context<'_>, site: Site, name: Atom) -> bool {
        let Some(seen) = cx.hints().and_then(|hints| hints.callees.get(&cx.span_of(site.expr))) else {
            return self.by_name.contains_key(&name);
        };
        seen.iter().filter_map(|(span, _)| *self.by_span.get(span)?).any(|id| self.is_named(cx, id, name))
    }

    fn is_named(&self, cx: &Context<'_>, id: FuncId, name: Atom) -> bool {
        self.definitions.get(&id).is_some_and(|definition| names(cx.program(), id, definition).any(|own| own == name))
    }

    /// The likely callees of a call, each with its share of the runs, likeliest first.
    pub fn of(&self, cx: &Context<'_>, site: Site) -> Vec<(FuncId, f32)> {
        let Expr::Call(call) = &cx[site.expr] else { return Vec::new() };
        let name = match call.callee {
            Callee::Value(_) => None,
            Callee::Method(Member { object, key: Key::Name(name) }) if !matches!(cx[object], Expr::Super) => Some(name),
            _ => return Vec::new(),
        };
        // A guard stands in for the proof that a known callee is assigned by now, or has the same scope.
        if let Some(known) = cx.model().possible_callee(&call.callee).or_else(|| cx.model().target(site.expr)) {
            return obstacle(cx, site, known).map(|_| (known, 1.0)).into_iter().collect();
        }
        if let Callee::Value(callee) = call.callee
            && let Some(copied) =
                cx[callee].symbol().and_then(|alias| cx.bindings().function_behind(cx.program(), alias))
        {
            return vec![(copied, 1.0)];
        }
        let is_standard = name.is_some_and(|name| self.standard.contains(&name));
        match cx.hints().and_then(|hints| hints.callees.get(&cx.span_of(site.expr))) {
            Some(seen) => {
                let is_named = |&id: &FuncId| name.is_some_and(|name| self.is_named(cx, id, name));
                // The look-up of a method may run a getter first, which the profile then takes for the callee.
                let is_getter = |id: &FuncId| {
                    let property = self.definitions.get(id).and_then(|definition| definition.property);
                    name.is_some() && property.is_some_and(|property| &cx.program().atoms[property] == "get")
                };
                let function =
                    |span| (*self.by_span.get(&span)?).filter(|id| is_named(id) || !(is_standard || is_getter(id)));
                let common = seen.iter().filter(|&&(_, share)| share >= LEAST_SHARE);
                common.filter_map(|&(span, share)| Some((function(span)?, share))).collect()
            }
            None => {
                let only = name.and_then(|name| *self.by_name.get(&name)?);
                only.filter(|_| !is_standard).map(|id| (id, 1.0)).into_iter().collect()
            }
        }
    }
}

/// The names by which a function that is made for a property may be called: that property, and the function's `name`.
fn names(program: &Program, id: FuncId, definition: &Definition) -> impl Iterator<Item = Atom> + use<> {
    let own = if let FunctionName::Known(name) = program.functions[id].name { Some(name) } else { None };
    definition.property.into_iter().chain(definition.property.and(own))
}
