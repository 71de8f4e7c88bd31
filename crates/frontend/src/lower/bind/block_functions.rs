//! Functions declared in blocks of sloppy code (Annex B of the specification).
//!
//! Such a function is local to its block, but reaching its declaration also copies it to a `var` of the same name,
//! its *twin*, unless a binding in between forbids that. The tree does not show the copy. Where it can matter, all
//! the bindings involved are pinned, and the engine does to the output what it would have done to the input.

use super::*;

impl Binder<'_> {
    /// Declares the twins, so that references can find them.
    pub(super) fn hoist_block_functions(&mut self) {
        let mut functions = std::mem::take(&mut self.block_functions);
        // Outer ones go first, since what blocks a function also blocks those of its name inside its block.
        functions.sort_by_key(|function| self.scopes[self.bindings[function.binding].scope].depth);
        for function in &mut functions {
            let Binding { name, scope, span, .. } = self.bindings[function.binding];
            function.namesakes = self.namesakes_around(scope, name);
            let outermost = function.namesakes.last().map(|&namesake| &self.bindings[namesake]);
            if name == Atom::ARGUMENTS || outermost.is_some_and(|it| it.forbids_var || it.kind == SymbolKind::Parameter)
            {
                self.bindings[function.binding].forbids_var = true;
                continue;
            }
            let variables = self.scopes[scope].variables;
            let declared = self.declared_in(variables, name);
            function.twin = Some(declared.unwrap_or_else(|| self.add_binding(variables, name, SymbolKind::Var, span)));
        }
        self.block_functions = functions;
    }

    /// The bindings of `name` around `inner` in its function, out to the first that decides whether to hoist.
    fn namesakes_around(&self, inner: ScopeId, name: Atom) -> Vec<BindingId> {
        let params = self.frames[self.scopes[inner].function].params;
        let parent = |&scope: &ScopeId| self.scopes[scope].parent.filter(|_| scope != params);
        let mut namesakes = Vec::new();
        for id in std::iter::successors(parent(&inner), parent).filter_map(|scope| self.declared_in(scope, name)) {
            namesakes.push(id);
            if self.bindings[id].forbids_var || self.bindings[id].kind == SymbolKind::BlockFunction {
                break;
            }
        }
        namesakes
    }

    pub(super) fn pin_block_functions(&mut self) {
        let functions = std::mem::take(&mut self.block_functions);
        // A function that keeps its name is hoisted under that name, and then so are the others that share its twin.
        for function in &functions {
            if let Some(twin) = function.twin
                && self.bindings[function.binding].pins.contains(Pins::NAME)
            {
                self.pin_fully(twin);
            }
        }
        for BlockFunction { binding, twin, namesakes } in functions {
            let is_observed = |twin: BindingId| self.bindings[twin].uses.any || !self.bindings[twin].pins.is_empty();
            if twin.is_none_or(is_observed) {
                namesakes.into_iter().chain(twin).chain([binding]).for_each(|involved| self.pin_fully(involved));
            }
        }
    }
}
