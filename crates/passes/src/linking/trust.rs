//! What the modules of a bundle do to built-ins.
//!
//! Each module is a file in the sense of the contract, so the other modules may assume that it leaves the built-ins
//! working. Its own code may not assume that. If it may change a few built-ins, those are distrusted in the whole
//! bundle. If it may change many, as a library does that copies names onto the global object, that would cost every
//! module its optimizations. So it is linked, but not optimized.

use burnish_analysis::Bindings;
use burnish_analysis::trust::Trust;
use burnish_ir::*;

use super::{ModuleId, Registry, rename};
use crate::context::log::Log;

/// The most standard properties that one module may cost the whole bundle.
const MOST_CHANGES: usize = 6;
/// Each analysis takes time in proportion to the whole program, so this many modules are first tried together.
const GROUP: usize = 16;

impl Registry {
    pub fn trust(&mut self, program: &mut Program, log: &mut Log) -> Trust {
        // The loader and the polyfills count as other files too.
        let top = &mut program.functions[program.top_level];
        let (top_body, body) = (top.body, self.call);
        let outside = std::mem::replace(&mut top[top_body], vec![body]);
        let (mut all, modules) = (Trust::default(), self.modules.ids().collect::<Vec<_>>());
        let optimized: Vec<_> = modules.iter().copied().filter(|&id| !self.modules[id].is_frozen).collect();
        let mut pending: Vec<&[ModuleId]> = optimized.chunks(GROUP).rev().collect();
        while let Some(group) = pending.pop() {
            self.define_only(program, group);
            let trust = Trust::of(program);
            match (trust.changed_members(), group) {
                (Some(0), _) | (Some(..=MOST_CHANGES), [_]) => all.include(trust),
                (_, &[only]) => {
                    let module = &mut self.modules[only];
                    let (span, name) = (program.functions[module.factory].span, module.name());
                    log.warn(
                        span,
                        format!("module {name} is linked but not optimized, since it may change many built-ins"),
                    );
                    module.is_frozen = true;
                    all.read_as_text.extend(trust.read_as_text);
                }
                _ => pending.extend(group.chunks(group.len().div_ceil(4)).rev()),
            }
        }
        self.define_only(program, &modules);
        program.functions[program.top_level][top_body] = outside;
        self.restore_globals(program, &all.read_as_text);
        all
    }

    /// Code that keeps its text goes back to its own name for the global object.
    fn restore_globals(&self, program: &mut Program, read_as_text: &[FuncId]) {
        let bindings = Bindings::of(program);
        for module in self.modules.values() {
            let keeps_text = |id: &FuncId| (module.is_frozen && *id == module.factory) || read_as_text.contains(id);
            for id in bindings.nested(module.factory).filter(keeps_text) {
                rename(program, &bindings, id, self.global, module.parameters.global);
            }
        }
    }

    fn define_only(&self, program: &mut Program, modules: &[ModuleId]) {
        let code = &mut program.functions[self.bundle];
        let (body, definitions) = (code.body, modules.iter().map(|&module| self.modules[module].definition));
        code[body] = self.preamble.iter().copied().chain(definitions).collect();
    }
}
