//! Which globals a file reads and writes, by name or through a value that holds the global object.

use burnish_ir::Program;
use rustc_hash::FxHashSet;

use super::graph::Graph;
use super::keys::Field;
use super::marks::Flags;
use super::objects::Access;
use super::scan;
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
        let [mut read, mut written] = [Self::default(), Self::default()];
        let named: FxHashSet<_> = graph.globals.values().collect();
        for &(node, field, access) in &graph.changes.global_accesses {
            // A helper that is given the global object and others too is not after a global.
            let is_mixed = !graph.items(node).is_empty() || graph.marks(node).flags.contains(Flags::OVERFLOW);
            if !is_mixed || named.contains(&node) {
                let globals = if matches!(access, Access::Load(_)) { &mut read } else { &mut written };
                match field {
                    Field::Name(name) => globals.names.push(graph.names[name].to_owned()),
                    _ => globals.has_others |= matches!(field, Field::Any | Field::Other),
                }
            }
        }
        [read, written]
    }
}
