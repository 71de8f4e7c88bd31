//! Functions declared in blocks of sloppy code (Annex B of the specification).
//!
//! Such a function is local to its block, but reaching its declaration also copies it to a `var` of the same name,
//! its *twin*, unless a binding in between forbids that. The tree does not show the copy. Where it can matter, all
//! the bindings involved are pinned, and the engine does to the output what it would have done to the input.

use super::*;

impl Binder {
    /// Declares the twins, so that references can find them.
    pub(super) fn hoist_block_functions(&mut self) {
        for index in 0..self.block_functions.len() {
            let binding = self.block_functions[index].binding;
            let Binding { name, scope, span, .. } = self.bindings[binding];
            let Scope { variables, function, .. } = self.scopes[scope];
            let params = self.frames[function].params;
            let namesakes: Vec<_> =
                self.scopes_around(scope, params).filter_map(|outer| self.declared_in(outer, name)).collect();
            let is_blocked = name == Atom::ARGUMENTS
                || namesakes
                    .iter()
                    .map(|&namesake| &self.bindings[namesake])
                    .any(|namesake| namesake.forbids_var || namesake.kind == SymbolKind::Parameter);
            let twin = (!is_blocked).then(|| {
                self.declared_in(variables, name)
                    .unwrap_or_else(|| self.add_binding(variables, name, SymbolKind::Var, span))
            });
            self.block_functions[index] = BlockFunction { binding, twin, namesakes };
        }
    }

    /// The scopes around `inner`, up to and including `outermost`.
    fn scopes_around(&self, inner: ScopeId, outermost: ScopeId) -> impl Iterator<Item = ScopeId> {
        let parent = move |&scope: &ScopeId| self.scopes[scope].parent.filter(|_| scope != outermost);
        std::iter::successors(parent(&inner), parent)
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
