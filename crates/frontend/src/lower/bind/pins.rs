//! The pins that follow from where a binding is declared, and from how its function uses `arguments`.

use burnish_ir::FunctionFlags;

use super::*;

/// The parameters of the function in which Node wraps a CommonJS file. A `var` of one starts with its value.
const COMMONJS_PARAMETERS: [&str; 5] = ["exports", "require", "module", "__filename", "__dirname"];

impl Binder<'_> {
    pub(super) fn pin(&mut self) {
        for binding in self.bindings.ids() {
            if self.is_reached_by_name(binding) {
                self.pin_fully(binding);
            }
        }
        self.pin_block_functions();
        for binding in self.bindings.ids() {
            self.join_with_parameter(binding);
        }
        for function in self.functions.ids() {
            self.pin_arguments(function);
        }
    }

    fn is_reached_by_name(&self, id: BindingId) -> bool {
        let Binding { name, kind, scope, .. } = self.bindings[id];
        let is_implicit_arguments = kind == SymbolKind::Arguments;
        let is_shared = self.is_top_level(id)
            && match self.goal {
                Goal::Script => true,
                Goal::CommonJs => COMMONJS_PARAMETERS.contains(&&self.atoms[name]),
                Goal::Module => false,
            };
        is_shared
            || self.scopes[scope].is_exposed
            || (!is_implicit_arguments && self.functions[self.owner(id)].is(FunctionFlags::VERBATIM))
            // In any other function, or with another kind of declaration, this name would mean something else.
            || (!is_implicit_arguments && name == Atom::ARGUMENTS)
    }

    /// A `var` with the name of a parameter is that parameter, if all the parameters are simple. Otherwise it is
    /// a copy, which only an `eval` or a closure among the parameters can tell from the original.
    fn join_with_parameter(&mut self, variable: BindingId) {
        let Binding { name, kind, scope, pins, uses, .. } = self.bindings[variable];
        let frame = &self.frames[self.owner(variable)];
        if kind != SymbolKind::Var || scope == frame.params {
            return;
        }
        let Some(parameter) = self.declared_in(frame.params, name) else { return };
        let can_be_told_apart = self.scopes[frame.params].is_exposed || self.bindings[parameter].uses.captured;
        if !frame.has_simple_params && can_be_told_apart {
            self.pin_fully(parameter);
            return self.pin_fully(variable);
        }
        self.bindings[variable].same_as = Some(parameter);
        let parameter = &mut self.bindings[parameter];
        parameter.pins |= pins;
        parameter.uses.any |= uses.any;
        parameter.uses.written |= uses.written;
        parameter.uses.whole |= uses.whole;
    }

    /// In a sloppy function with simple parameters, the elements of `arguments` are the parameters. That cannot be
    /// seen as long as both are only read.
    fn pin_arguments(&mut self, function: FuncId) {
        let Frame { params, has_simple_params, arguments: Some(arguments), .. } = self.frames[function] else { return };
        let Binding { uses, pins, .. } = self.bindings[arguments];
        if !uses.any && pins.is_empty() {
            return;
        }
        let may_be_stored_to = uses.whole || !pins.is_empty();
        self.bindings[arguments].pins |= Pins::NAME;
        let scope = &self.scopes[params];
        if scope.is_strict || !has_simple_params {
            return;
        }
        let parameters = || scope.bindings.iter().copied().filter(|&binding| binding != arguments);
        if may_be_stored_to || parameters().any(|parameter| self.bindings[parameter].uses.written) {
            parameters().for_each(|parameter| self.bindings[parameter].pins |= Pins::READ | Pins::WRITTEN);
        }
    }
}
