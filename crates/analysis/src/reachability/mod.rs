//! Which definitions the program needs: a mark from the top level, to a fixed point.
//!
//! A statement that only defines something waits until marked code needs that thing. All else is marked with the code
//! around it. So a cycle of definitions that only need each other stays unmarked, which counting references never
//! shows.
//!
//! | A definition of | Waits for |
//! |---|---|
//! | A variable | Marked code to name it |
//! | A property of a class, function or literal in a variable | That variable, or a parent class, to be defined |
//! | A method or accessor, under `whole-program` | Marked code to [read its name](crate::members) |

mod definitions;
pub mod members;

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::members::{MemberDefinition, MemberUses};
use crate::effects::{EffectModel, Facts};

/// The definitions that can go, if they all do. Each is in a function that stays.
#[derive(Default)]
pub struct Unreachable {
    pub stmts: Vec<(FuncId, BlockId, StmtId)>,
    /// Each method and accessor, with the class or literal that holds it.
    pub methods: Vec<(FuncId, ExprId, FuncId)>,
    /// Each literal that is a prototype, with the value of one of its properties.
    pub values: Vec<(FuncId, ExprId, ExprId)>,
}

impl Unreachable {
    pub fn of(program: &Program, facts: &Facts) -> Self {
        let mut members = facts.members.as_ref().map(|members| MemberUses::with_known(program, facts, members));
        mark(program, facts, members.as_mut())
    }
}

/// A piece of code that is marked as a whole, apart from the definitions in it.
#[derive(Clone, Copy)]
enum Unit {
    Function(FuncId),
    Stmt(FuncId, BlockId, StmtId),
}

/// What marked code does that makes a definition needed.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Need {
    Named(SymbolId),
    Defined(SymbolId),
}

pub(crate) fn mark<'a>(program: &'a Program, facts: &'a Facts, members: Option<&mut MemberUses<'a>>) -> Unreachable {
    let none = IdVec::filled(false, program.symbols.len());
    let mut marker = Marker {
        program,
        facts,
        members,
        named: none.clone(),
        defined: none,
        waiting: FxHashMap::default(),
        deferred: Vec::new(),
        marked: FxHashSet::default(),
        work: vec![Unit::Function(program.top_level)],
    };
    let mut is_done = false;
    while !std::mem::replace(&mut is_done, true) {
        while let Some(unit) = marker.work.pop() {
            marker.unit(unit);
        }
        for definition in marker.members.as_mut().map(|members| members.take_needed()).unwrap_or_default() {
            match definition {
                MemberDefinition::Stmt(id, _, stmt) => marker.parts_of(marker.model(id), stmt),
                MemberDefinition::Entry(.., method) => marker.work.push(Unit::Function(method)),
                MemberDefinition::Value(id, _, value) => marker.expr(marker.model(id), value),
            }
            is_done = false;
        }
    }
    let Marker { mut deferred, marked, members, .. } = marker;
    deferred.retain(|&(id, _, stmt)| !marked.contains(&(id, stmt)));
    let mut unreachable = Unreachable { stmts: deferred, ..Unreachable::default() };
    for definition in members.iter().flat_map(|members| members.unneeded()) {
        match definition {
            MemberDefinition::Stmt(id, block, stmt) => unreachable.stmts.push((id, block, stmt)),
            MemberDefinition::Entry(id, holder, method) => unreachable.methods.push((id, holder, method)),
            MemberDefinition::Value(id, holder, value) => unreachable.values.push((id, holder, value)),
        }
    }
    unreachable
}

struct Marker<'m, 'a> {
    program: &'a Program,
    facts: &'a Facts,
    members: Option<&'m mut MemberUses<'a>>,
    named: IdVec<SymbolId, bool>,
    defined: IdVec<SymbolId, bool>,
    waiting: FxHashMap<Need, Vec<Unit>>,
    /// The statements that have had to wait. Those that have since been needed are also in `marked`.
    deferred: Vec<(FuncId, BlockId, StmtId)>,
    marked: FxHashSet<(FuncId, StmtId)>,
    work: Vec<Unit>,
}

impl<'a> Marker<'_, 'a> {
    fn unit(&mut self, unit: Unit) {
        match unit {
            Unit::Function(id) => self.function(id),
            Unit::Stmt(id, block, stmt) if self.marked.insert((id, stmt)) => self.stmt(self.model(id), block, stmt),
            Unit::Stmt(..) => {}
        }
    }

    fn model(&self, id: FuncId) -> EffectModel<'a> {
        EffectModel::new(self.program, self.facts, id)
    }

    fn function(&mut self, id: FuncId) {
        let (model, census) = (self.model(id), self.facts.bindings.census(id));
        // With no nested function and no members to track, the census lists all that the function needs.
        if census.children.is_empty() && self.members.is_none() {
            return census.uses.iter().for_each(|entry| self.access(entry.symbol, entry.reads > 0, entry.writes > 0));
        }
        self.members.iter_mut().for_each(|members| members.function(model));
        model.function.signature_parts(&mut |part| self.part(model, part));
        self.block(model, model.function.body);
    }

    fn block(&mut self, model: EffectModel<'a>, block: BlockId) {
        for &stmt in &model.function[block] {
            let is_met = |need: &Need| match *need {
                Need::Named(symbol) => self.named[symbol],
                Need::Defined(symbol) => self.defined[symbol],
            };
            match definitions::needed_by(model, stmt) {
                Some(needs) if !needs.iter().any(is_met) && can_remove(model, stmt) => {
                    self.deferred.push((model.id, block, stmt));
                    for need in needs {
                        self.waiting.entry(need).or_default().push(Unit::Stmt(model.id, block, stmt));
                    }
                }
                _ => self.stmt(model, block, stmt),
            }
        }
    }

    fn stmt(&mut self, model: EffectModel<'a>, block: BlockId, stmt: StmtId) {
        match self.members.as_mut().and_then(|members| members.defer_stmt(model, block, stmt)) {
            // A holder may have a setter of that name, which shows only once it is marked.
            Some(holders) => holders.into_iter().for_each(|holder| self.expr(model, holder)),
            None => self.parts_of(model, stmt),
        }
    }

    fn parts_of(&mut self, model: EffectModel<'a>, stmt: StmtId) {
        model.function[stmt].parts(&mut |part| self.part(model, part));
    }

    fn part(&mut self, model: EffectModel<'a>, part: Part<'_>) {
        match part {
            _ if self.members.as_ref().is_some_and(|members| members.is_deferred(model.id, &part)) => {}
            Part::Expr(&expr) => self.expr(model, expr),
            Part::Block(&block) => self.block(model, block),
            Part::Function(&id) => self.work.push(Unit::Function(id)),
            Part::Name(&Name::Local(local), access) => self.access(local.symbol, access.reads(), access.writes()),
            Part::Name(&(Name::Global(name) | Name::Dynamic(name)), _) => {
                self.members.iter_mut().for_each(|members| members.spell(name));
            }
            Part::Implicit(&symbol) => self.access(symbol, false, true),
            Part::Label(_) => {}
        }
    }

    fn expr(&mut self, model: EffectModel<'a>, expr: ExprId) {
        self.members.iter_mut().for_each(|members| members.expr(model, expr));
        model.function[expr].parts(&mut |part| self.part(model, part));
    }

    fn access(&mut self, symbol: SymbolId, reads: bool, writes: bool) {
        // A lexical binding needs its declaration even to be stored to.
        let names = reads || self.program.symbols[symbol].kind != SymbolKind::Var;
        if names && !std::mem::replace(&mut self.named[symbol], true) {
            self.work.extend(self.waiting.remove(&Need::Named(symbol)).unwrap_or_default());
        }
        if writes && !std::mem::replace(&mut self.defined[symbol], true) {
            self.work.extend(self.waiting.remove(&Need::Defined(symbol)).unwrap_or_default());
        }
    }
}

/// Whether `stmt` may be removed if it has no effect: no tool reads its text, and it is not at the top level of a
/// script, where it may give the completion value.
pub(crate) fn can_remove(model: EffectModel<'_>, stmt: StmtId) -> bool {
    let is_script = model.id == model.program.top_level && model.program.goal == Goal::Script;
    !model.stmt_holds_kept(stmt) && !is_script && !model.function.is(FunctionFlags::VERBATIM)
}
