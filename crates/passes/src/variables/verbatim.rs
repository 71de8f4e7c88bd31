//! A function whose text the file reads stays as it is written.
//!
//! ```js
//! const script = `${weight}; (${score})(input)`;   // `score` calls `weight` by that name, in a worker
//! ```
//!
//! What the file does with the text is not known: it may cut out the body, or pick names from it. So no pass edits such
//! a function, and every variable that it declares or mentions keeps its name and its value.

use burnish_analysis::trust::Trust;
use burnish_ir::*;

/// Keeps the functions that are read as text, in a program that is renamed or instrumented but not optimized.
pub fn keep_text(program: &mut Program) {
    keep(program, &Trust::of(program).read_as_text);
}

/// Marks `functions` and all in them as verbatim, and pins the variables that they mention.
pub fn keep(program: &mut Program, functions: &[FuncId]) {
    let mut pending = functions.to_vec();
    while let Some(id) = pending.pop() {
        let Program { functions, symbols, .. } = &mut *program;
        if functions[id].is(FunctionFlags::VERBATIM) {
            continue;
        }
        functions[id].flags |= FunctionFlags::VERBATIM;
        functions[id].walk_all(&mut |part| match *part {
            Part::Function(&inner) => pending.push(inner),
            Part::Name(&Name::Local(Local { symbol, .. }), _) | Part::Implicit(&symbol) => {
                symbols[symbol].pins |= Pins::NAME | Pins::READ
            }
            _ => {}
        });
    }
}
