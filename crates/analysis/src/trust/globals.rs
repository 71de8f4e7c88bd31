//! Which globals a file reads and writes, by name or through any value that is followed to be the global object.

use burnish_ir::Program;

use super::graph::Graph;
use super::keys::Field;
use super::scan;
use crate::builtins::Builtin;
use crate::solver;

#[derive(Default)]
pub struct Globals {
    pub names: Vec<String>,
    /// There may be others, under keys that are not known.
    pub has_others: bool,
}

impl Globals {
    /// Those that are read, and those that are written.
    pub fn of(program: &Program) -> [Self; 2] {
        let mut graph = Graph::new(program);
        scan::program(&mut graph);
        solver::solve(&mut graph);
        let written = graph.changes.written.iter().filter(|(_, holders)| holders.has(Builtin::GLOBAL_OBJECT));
        let fields: [Vec<&Field>; 2] = [graph.changes.globals_read.iter().collect(), written.map(|it| it.0).collect()];
        fields.map(|fields| {
            let mut globals = Self::default();
            for field in fields {
                match *field {
                    Field::Name(name) => globals.names.push(graph.names[name].to_owned()),
                    _ => globals.has_others |= matches!(field, Field::Any | Field::Other),
                }
            }
            globals
        })
    }
}
