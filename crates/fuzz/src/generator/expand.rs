//! Expands templates into a program, keeping track of which variables and jumps are in reach.

use std::mem;

use burnish_core::Goal;
use fastrand::Rng;

use super::grammar::{Alternative, Grammar};
use super::template::{Declaration, Kind, Part, Place};
use crate::program::Program;

/// A program gains units until it has this many bytes.
const FULL_LENGTH: usize = 1150;
/// A unit stops growing at this many bytes.
const UNIT_LENGTH: usize = 700;
/// The chance in a hundred that a hole may grow, by the number of growing alternatives around it.
const ROOM_BY_DEPTH: [u8; 7] = [80, 60, 45, 30, 20, 15, 10];
/// Each program scales each weight by one of these, so that programs differ in their mix of constructs.
const BIASES: [u32; 8] = [1, 1, 4, 4, 4, 4, 8, 16];
const STRICT_PERCENT: u8 = 25;
const REUSED_NAME_PERCENT: u8 = 25;

impl Grammar {
    pub(super) fn expand(&self, goal: Goal, mut rng: Rng) -> Program {
        let biases = rng.u64(..);
        let mut writer = Writer {
            grammar: self,
            rng,
            biases,
            out: String::new(),
            names: Vec::new(),
            scope: Scope::default(),
            depth: 0,
            limit: 0,
        };
        let (start, place) = if goal == Goal::Module {
            ("module", Place::MODULE | Place::STRICT | Place::ASYNC)
        } else {
            ("script", writer.maybe_strict())
        };
        writer.scope.place = place | Place::TOP;
        writer.rule(self.rule(start).expect("checked when the grammar was read"));
        writer.out.push('\n');
        Program { text: writer.out, goal }
    }
}

struct Writer<'g> {
    grammar: &'g Grammar,
    rng: Rng,
    biases: u64,
    out: String,
    names: Vec<Name>,
    scope: Scope,
    depth: usize,
    /// The length at which the current unit stops growing.
    limit: usize,
}

struct Name {
    text: String,
    /// The kind that another variable must have to reuse this name. Only the names of writable variables are reused, so
    /// that a loop's counter is never shadowed.
    lent_to: Kind,
    last_written: usize,
}

#[derive(Clone, Default)]
struct Scope {
    place: Place,
    variables: Vec<Variable>,
    /// Where the innermost block starts in the output.
    start: usize,
}

#[derive(Clone, Copy)]
struct Variable {
    name: usize,
    declaration: Declaration,
}

/// One use of a template.
#[derive(Default)]
struct Instance<'g> {
    names: Vec<(&'g str, usize)>,
    /// Declared by the current statement, and usable after it.
    declared: Vec<Variable>,
    parameters: Vec<Variable>,
}

impl<'g> Writer<'g> {
    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    fn maybe_strict(&mut self) -> Place {
        if !self.chance(STRICT_PERCENT) {
            return Place::empty();
        }
        self.out.push_str("\"use strict\";");
        Place::STRICT
    }

    fn rule(&mut self, rule: usize) {
        let has_room = self.out.len() < self.limit && self.chance(ROOM_BY_DEPTH.get(self.depth).copied().unwrap_or(0));
        let alternative = self
            .choose(rule, has_room)
            .unwrap_or_else(|| panic!("rule `{}` needs an alternative with no conditions", self.grammar.name(rule)));
        let mut instance = Instance::default();
        self.depth += usize::from(alternative.grows);
        self.parts(&alternative.parts, &mut instance);
        self.depth -= usize::from(alternative.grows);
        self.scope.variables.append(&mut instance.declared);
    }

    fn choose(&mut self, rule: usize, has_room: bool) -> Option<&'g Alternative> {
        let Scope { place, variables, .. } = &self.scope;
        let declarations = variables.iter().map(|variable| variable.declaration);
        let readable: Kind = declarations.clone().map(|one| one.kind).collect();
        let writable: Kind = declarations.filter(|one| one.writable).map(|one| one.kind).collect();
        let biases = self.biases;
        let mut eligible = self.grammar.rules[rule].iter().enumerate().filter_map(|(index, one)| {
            let fits = (has_room || !one.grows) && place.contains(one.needs) && !place.intersects(one.forbids);
            let bias = || BIASES[Rng::with_seed(biases ^ (rule << 16 | index) as u64).usize(..BIASES.len())];
            (fits && readable.contains(one.reads) && writable.contains(one.writes)).then(|| (one, one.weight * bias()))
        });
        let total: u32 = eligible.clone().map(|(_, weight)| weight).sum();
        let mut ticket = self.rng.u32(..total.max(1));
        eligible.find_map(|(one, weight)| match ticket.checked_sub(weight) {
            Some(rest) => {
                ticket = rest;
                None
            }
            None => Some(one),
        })
    }

    fn parts(&mut self, parts: &'g [Part], instance: &mut Instance<'g>) {
        for part in parts {
            match part {
                Part::Text(text) => self.out.push_str(text),
                Part::Rule(rule) => self.rule(*rule),
                Part::Fill(rule) => self.fill(*rule),
                Part::Choice(options) => {
                    let option = &options[self.rng.usize(..options.len())];
                    self.parts(option, instance);
                }
                Part::Name(key, declaration) => self.name(key, *declaration, instance),
                Part::Capture(key, inner) => {
                    let start = self.out.len();
                    self.parts(inner, instance);
                    let text = self.out.split_off(start);
                    instance.names.push((key, self.add_name(text, Kind::empty())));
                }
                Part::Variable { kind, writable } => self.variable(*kind, *writable),
                Part::Body(place, inner) => self.body(*place, inner, instance),
                Part::Reveal => self.scope.variables.append(&mut instance.declared),
            }
        }
    }

    fn fill(&mut self, rule: usize) {
        while self.out.len() < FULL_LENGTH {
            self.limit = self.out.len() + UNIT_LENGTH;
            self.out.push('\n');
            self.rule(rule);
        }
    }

    fn name(&mut self, key: &'g str, declaration: Option<Declaration>, instance: &mut Instance<'g>) {
        let known = instance.names.iter().find(|known| known.0 == key).map(|known| known.1);
        let name = known.unwrap_or_else(|| {
            let name = declaration
                .and_then(|one| self.reused_name(one, instance))
                .unwrap_or_else(|| self.fresh_name(declaration));
            instance.names.push((key, name));
            name
        });
        self.write_name(name);
        match declaration {
            Some(declaration) if declaration.parameter => instance.parameters.push(Variable { name, declaration }),
            Some(declaration) => {
                self.scope.variables.retain(|outer| outer.name != name);
                instance.declared.push(Variable { name, declaration });
            }
            None => {}
        }
    }

    fn fresh_name(&mut self, declaration: Option<Declaration>) -> usize {
        let (round, letter) = (self.names.len() / 26, char::from(b'a' + (self.names.len() % 26) as u8));
        let text = if round == 0 { letter.to_string() } else { format!("{letter}{round}") };
        self.add_name(text, declaration.filter(|one| one.writable).map_or(Kind::empty(), |one| one.kind))
    }

    fn add_name(&mut self, text: String, lent_to: Kind) -> usize {
        self.names.push(Name { text, lent_to, last_written: 0 });
        self.names.len() - 1
    }

    /// Now and then, a name that is in use elsewhere and can be declared here without a clash.
    fn reused_name(&mut self, declaration: Declaration, instance: &Instance) -> Option<usize> {
        let lexical = self.out.ends_with("let ") || self.out.ends_with("const ");
        let parameter = declaration.parameter && !self.out.ends_with("var ");
        if !(lexical || parameter) || !self.chance(REUSED_NAME_PERCENT) {
            return None;
        }
        let candidates = self.names.iter().enumerate().filter(|(index, name)| {
            name.lent_to == declaration.kind
                && (parameter || name.last_written < self.scope.start)
                && instance.names.iter().all(|own| own.1 != *index)
        });
        self.rng.choice(candidates.map(|(index, _)| index).collect::<Vec<_>>())
    }

    fn write_name(&mut self, name: usize) {
        self.names[name].last_written = self.names[name].last_written.max(self.out.len());
        self.out.push_str(&self.names[name].text);
    }

    fn variable(&mut self, kind: Kind, writable: bool) {
        let suits = |one: &&Variable| one.declaration.kind == kind && (one.declaration.writable || !writable);
        let mut candidates = self.scope.variables.iter().filter(suits);
        let count = candidates.clone().count().max(1);
        // The later of two draws favours the nearest variables, which are those of the idiom being written.
        match candidates.nth(self.rng.usize(..count).max(self.rng.usize(..count))) {
            Some(variable) => self.write_name(variable.name),
            // The template itself has just shadowed the only suitable variable.
            None => self.out.push_str("undeclared"),
        }
    }

    fn body(&mut self, marks: Place, parts: &'g [Part], instance: &mut Instance<'g>) {
        let outer = self.scope.clone();
        let declared = mem::take(&mut instance.declared);
        let (open, close) = if marks.contains(Place::PAREN) { ('(', ')') } else { ('{', '}') };
        self.out.push(open);
        self.scope.enter(marks, self.out.len());
        if !marks.is_empty() {
            for parameter in instance.parameters.drain(..) {
                self.names[parameter.name].last_written = self.out.len();
                self.scope.variables.retain(|outer| outer.name != parameter.name);
                self.scope.variables.push(parameter);
            }
        }
        if marks.contains(Place::MIXED) {
            let strict = self.maybe_strict();
            self.scope.place |= strict;
        }
        self.parts(parts, instance);
        self.out.push(close);
        instance.declared = declared;
        self.scope = outer;
    }
}

impl Scope {
    fn enter(&mut self, marks: Place, start: usize) {
        self.start = start;
        self.place -= Place::TOP;
        if marks.intersects(Place::FN | Place::ARROW | Place::INIT) {
            let borrowed = if marks.contains(Place::ARROW) { Place::ARGS } else { Place::empty() };
            self.place &= Place::STRICT | Place::MODULE | Place::LOOPED | Place::DEEP | borrowed;
            self.place.set(Place::RETURNS, !marks.contains(Place::INIT));
            self.variables.retain(|one| !one.declaration.kind.intersects(Kind::LABEL | Kind::LOOP));
        }
        if marks.contains(Place::FN) {
            self.place |= Place::ARGS;
        }
        if marks.contains(Place::LOOP) {
            self.place |= if self.place.contains(Place::LOOPED) { Place::DEEP } else { Place::LOOPED };
        }
        if marks.contains(Place::CLOSED) {
            self.variables.clear();
        }
        self.place |= marks;
    }
}
