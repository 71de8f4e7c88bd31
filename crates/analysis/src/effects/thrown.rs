//! What kinds of exception a block can throw.

use burnish_ir::*;

use super::{Effect, EffectModel};
use crate::builtins::Builtin;

/// The standard errors that some code can throw. Each is new, so no code has changed it.
#[derive(Clone, Debug, Default)]
pub struct Thrown {
    constructors: Vec<Builtin>,
}

/// What the engine itself throws when an operation fails.
const FAILURES: [Builtin; 5] = [
    Builtin::at("TypeError"),
    Builtin::at("RangeError"),
    Builtin::at("ReferenceError"),
    Builtin::at("SyntaxError"),
    Builtin::at("URIError"),
];

impl EffectModel<'_> {
    /// What can be thrown in a block, unless that may be anything.
    pub fn thrown_in(self, block: BlockId) -> Option<Thrown> {
        let mut thrown = Thrown::default();
        let mut known = true;
        let mut add = |effect: Effect, thrown: &mut Thrown| {
            // Only a step that runs none of the program's code is sure to throw the engine's own errors.
            known &= !effect.contains(Effect::THROWS) || !effect.contains(Effect::READS_CAPTURED);
            thrown.constructors.extend(FAILURES.into_iter().filter(|_| effect.contains(Effect::THROWS)));
        };
        self.function.walk(Part::Block(&block), &mut |part| match *part {
            Part::Expr(&expr) => add(self.own(expr).flags, &mut thrown),
            Part::Block(&block) => {
                for &stmt in &self.function[block] {
                    match self.function[stmt] {
                        Stmt::Throw(value) => match self.new_error(value) {
                            Some(constructor) => thrown.constructors.push(constructor),
                            None => add(Effect::UNKNOWN, &mut thrown),
                        },
                        _ => add(self.own_stmt(stmt).flags, &mut thrown),
                    }
                }
            }
            _ => {}
        });
        known.then_some(thrown)
    }

    fn new_error(self, expr: ExprId) -> Option<Builtin> {
        let Expr::New(new) = &self.function[expr] else { return None };
        self.builtin(new.callee).filter(|builtin| builtin.is_error_constructor())
    }

    /// The outcome of `error instanceof class` for every error in `thrown`, if they agree.
    pub fn is_instance(self, thrown: &Thrown, class: ExprId) -> Option<bool> {
        let class = self.builtin(class).filter(|builtin| builtin.is_error_constructor())?;
        if !self.facts.trust.error_classes_are_intact() {
            return None;
        }
        let mut outcomes = thrown.constructors.iter().map(|&made| made == class || class == Builtin::ERROR);
        outcomes.next().filter(|&first| outcomes.all(|outcome| outcome == first))
    }
}
