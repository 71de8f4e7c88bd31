//! Links each reference to its binding, and turns the bindings into symbols.

use burnish_ir::{FunctionFlags, Local};

use super::*;

impl Binder<'_> {
    /// Replays the walk with a table of the bindings in sight, so that a lookup costs the same at any depth.
    pub(super) fn resolve(&mut self) {
        self.spread_verbatim();
        let mut visible: Vec<Option<BindingId>> = vec![None; self.atoms.count()];
        let mut shadowed = Vec::new();
        // The depths of the innermost scopes that a sloppy `eval` can add to, and that a `with` makes.
        let mut dynamic = vec![(None, None)];
        self.current = ScopeId::new(0);
        for event in std::mem::take(&mut self.trail) {
            match event {
                Event::Enter(id) => {
                    self.current = id;
                    let scope = &self.scopes[id];
                    for &binding in &scope.bindings {
                        shadowed.push(visible[self.bindings[binding].name.index()].replace(binding));
                    }
                    let (eval, with) = dynamic[dynamic.len() - 1];
                    dynamic.push(match scope.lookup {
                        Lookup::Static => (eval, with),
                        Lookup::Eval => (Some(scope.depth), with),
                        Lookup::With => (eval, Some(scope.depth)),
                    });
                }
                Event::Leave(id) => {
                    let scope = &self.scopes[id];
                    self.current = scope.parent.unwrap_or(id);
                    for &binding in scope.bindings.iter().rev() {
                        visible[self.bindings[binding].name.index()] = shadowed.pop().flatten();
                    }
                    dynamic.pop();
                }
                Event::Reference(id) => {
                    let found = visible[self.references[id].name.index()];
                    let depth = found.map(|binding| self.scopes[self.bindings[binding].scope].depth);
                    self.references[id].lookup = match dynamic[dynamic.len() - 1] {
                        (_, with) if with > depth => Lookup::With,
                        (eval, _) if eval > depth => Lookup::Eval,
                        _ => Lookup::Static,
                    };
                    self.link(id, found);
                }
            }
        }
    }

    fn spread_verbatim(&mut self) {
        for (id, frame) in self.frames.iter() {
            if frame.parent.is_some_and(|parent| self.functions[parent].is(FunctionFlags::VERBATIM)) {
                self.functions[id].flags |= FunctionFlags::VERBATIM;
            }
        }
    }

    fn is_verbatim(&self, function: FuncId) -> bool {
        self.functions[function].is(FunctionFlags::VERBATIM)
    }

    fn link(&mut self, id: ReferenceId, found: Option<BindingId>) {
        let function = self.scopes[self.current].function;
        self.references[id].is_spelled |= self.is_verbatim(function);
        let Some(found) = found else { return };
        let declared = self.references[id].binding.replace(found);
        let Reference { usage, lookup, is_spelled, .. } = self.references[id];
        let is_captured = self.owner(found) != function;

        let binding = &mut self.bindings[found];
        binding.uses.any = true;
        binding.uses.written |= usage == Usage::Write;
        binding.uses.whole |= matches!(usage, Usage::Read | Usage::Write);
        binding.uses.captured |= is_captured;
        if is_spelled {
            binding.pins |=
                if usage == Usage::Write { Pins::NAME | Pins::READ | Pins::WRITTEN } else { Pins::NAME | Pins::READ };
        }

        // A closure in the head of a loop holds a copy of the binding that no iteration uses.
        let holds_stale_copy = is_captured && self.scopes[binding.scope].loop_head.contains(&id.index());
        if lookup != Lookup::Static || holds_stale_copy {
            self.pin_fully(found);
        }
        // In `catch (e) { var e = 1 }` the `var` declares one binding and stores to another.
        if let Some(declared) = declared.filter(|&declared| declared != found) {
            self.pin_fully(declared);
            self.pin_fully(found);
        }
    }

    pub(super) fn finish(mut self) -> Bound {
        let mut symbols = IdVec::default();
        let mut symbol_of: IdVec<BindingId, Option<SymbolId>> = IdVec::default();
        for (id, binding) in self.bindings.iter() {
            let Binding { name, kind, pins, span, same_as, uses, .. } = *binding;
            let (owner, is_global) = (self.owner(id), self.is_global(id));
            let is_implicit = matches!(kind, SymbolKind::Arguments | SymbolKind::Var);
            let is_needed = !is_global && same_as.is_none() && (!is_implicit || uses.any || !pins.is_empty());
            let symbol = is_needed.then(|| symbols.push(Symbol { name, kind, owner, pins, span }));
            symbol_of.push(same_as.map_or(symbol, |parameter| symbol_of[parameter]));

            let function = &mut self.functions[owner];
            match kind {
                SymbolKind::Arguments => function.arguments = symbol,
                SymbolKind::OwnName => function.own_name = symbol,
                SymbolKind::Var if pins.contains(Pins::NAME) && same_as.is_none() && !uses.holds_function => {
                    function.pinned_vars.push(name);
                }
                _ => {}
            }
        }

        let meaning = |reference: &Reference| {
            let Reference { name: atom, binding, lookup, is_spelled, .. } = *reference;
            let name = match binding.and_then(|binding| symbol_of[binding]) {
                _ if lookup != Lookup::Static => Name::Dynamic(atom),
                None => Name::Global(atom),
                Some(symbol) if is_spelled && !self.is_verbatim(symbols[symbol].owner) => Name::Dynamic(atom),
                Some(symbol) => Name::Local(Local { symbol, early: true }),
            };
            Meaning { name, atom, is_free: binding.is_none() && lookup != Lookup::With, is_spelled }
        };
        let meanings = self.references.values().map(meaning).collect();
        let Self { atoms, functions, field_initializers, kept, listed_exports, .. } = self;
        Bound { atoms, symbols, functions, listed_exports, meanings, field_initializers, kept }
    }
}
