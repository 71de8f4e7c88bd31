//! How every symbol is used across the file, and how the functions nest. It is the sum of the functions' censuses,
//! and is brought up to date by taking the census of a changed function again.

use burnish_ir::*;

use super::census::{CensusTaker, Slots};
use super::{Census, Child, Definition, Place, Stored, Traits};

pub struct Bindings {
    usage: IdVec<SymbolId, Usage>,
    functions: IdVec<FuncId, Option<FunctionInfo>>,
    taker: CensusTaker,
    slots: Slots,
    /// Censuses that were taken in advance, and are not yet added to `usage`.
    taken: IdVec<FuncId, Option<Census>>,
    has_kept: bool,
}

/// The uses of one symbol. Those counted as foreign are in functions other than its owner.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub reads: u32,
    pub calls: u32,
    pub self_reads: u32,
    pub writes: u32,
    pub foreign_reads: u32,
    pub foreign_writes: u32,
    /// The number of functions with an access that may come before the first store.
    pub early: u32,
    repeated_calls: u32,
    /// The sum of the indices of the functions that make the calls. For one call, that is its function.
    callers: u32,
    outermost: bool,
    definition: Definition,
}

/// The counts of a symbol that is newer than the last census, and so may be used in any way.
const UNCOUNTED: u32 = u32::MAX / 2;

/// A function that is further than this from the top level, by calls, is not taken to run once.
const LONGEST_CALL_CHAIN: usize = 256;

#[derive(Clone, Debug)]
pub struct FunctionInfo {
    pub census: Census,
    pub parent: Option<FuncId>,
    /// How many functions enclose it.
    pub depth: u32,
    /// Where the function is in its parent.
    pub place: Place,
    pub called_at_once: bool,
    /// The class that the function is a member of, as an expression of the parent.
    pub class: Option<ExprId>,
    holder: Option<SymbolId>,
}

impl Usage {
    pub fn is_captured(&self) -> bool {
        self.foreign_reads > 0 || self.foreign_writes > 0
    }
}

impl Bindings {
    pub fn of(program: &Program) -> Self {
        let mut bindings = Self {
            usage: IdVec::default(),
            functions: IdVec::default(),
            taker: CensusTaker::new(program),
            slots: Slots::default(),
            taken: IdVec::default(),
            has_kept: false,
        };
        bindings.take_censuses(program, program.functions.ids().collect(), false);
        bindings.enter(program, program.top_level, None, 0);
        bindings.taken = IdVec::default();
        bindings
    }

    /// Counts a changed function again. Functions that have left it are emptied, and new ones are counted.
    pub fn refresh(&mut self, program: &mut Program, id: FuncId) {
        for lost in self.count(program, id) {
            self.retire(program, lost);
        }
    }

    /// Lets the next [`Self::refresh`] of a function reuse its outline. Only leaves of its tree may have been replaced.
    pub fn keep_outline(&mut self, program: &Program, id: FuncId) {
        let outline = self.census(id).outline.clone();
        self.taken.grow_to(program.functions.len());
        self.taken[id] = Some(self.taker.take(&mut self.slots, program, id, Some(outline)));
    }

    /// Refreshes many functions, none of which has gained or lost a nested function. With `same_outlines`, only names
    /// have changed.
    pub(crate) fn refresh_all(&mut self, program: &mut Program, ids: &[FuncId], same_outlines: bool) {
        self.take_censuses(program, ids.to_vec(), same_outlines);
        ids.iter().for_each(|&id| self.refresh(program, id));
    }

    fn take_censuses(&mut self, program: &Program, ids: Vec<FuncId>, same_outlines: bool) {
        let take = |slots: &mut Slots, id| {
            let outline = same_outlines.then(|| self.census(id).outline.clone());
            (id, self.taker.take(slots, program, id, outline))
        };
        let censuses = parallel::map_with(ids, Slots::default, take);
        self.taken.grow_to(program.functions.len());
        censuses.into_iter().for_each(|(id, census)| self.taken[id] = Some(census));
    }

    /// Replaces the census of `id` in the totals. Returns the nested functions that it no longer has.
    fn count(&mut self, program: &Program, id: FuncId) -> Vec<FuncId> {
        self.usage.grow_to(program.symbols.len());
        self.functions.grow_to(program.functions.len());
        let taken = (id.index() < self.taken.len()).then(|| self.taken[id].take()).flatten();
        let census = taken.unwrap_or_else(|| self.taker.take(&mut self.slots, program, id, None));
        self.has_kept |= census.traits.contains(Traits::KEPT);
        let info = self.functions[id].as_mut().expect("only a function in the tree is edited");
        let (depth, before) = (info.depth, std::mem::take(&mut info.census));
        self.tally(id, &before, u32::wrapping_sub);
        self.tally(id, &census, u32::wrapping_add);
        for child in &before.children {
            self.info_mut(child.function).parent = None;
        }
        for child in &census.children {
            if self.functions[child.function].is_none() {
                self.enter(program, child.function, Some(id), depth + 1);
            }
            let info = self.info_mut(child.function);
            (info.parent, info.place, info.called_at_once, info.holder) =
                (Some(id), child.place, child.called_at_once, None);
            info.class = child.class;
        }
        for entry in census.uses.iter().filter(|entry| entry.writes > 0 && !entry.foreign) {
            let usage = &mut self.usage[entry.symbol];
            (usage.definition, usage.outermost) = (entry.definition, entry.outermost);
            if let Stored::Function(function) = entry.definition.stores
                && function != id
            {
                self.info_mut(function).holder = Some(entry.symbol);
            }
        }
        self.info_mut(id).census = census;
        before.children.iter().map(|child| child.function).filter(|&child| self.info(child).parent.is_none()).collect()
    }

    fn enter(&mut self, program: &Program, id: FuncId, parent: Option<FuncId>, depth: u32) {
        self.functions.grow_to(program.functions.len());
        let (census, place) = Default::default();
        self.functions[id] =
            Some(FunctionInfo { census, parent, depth, place, called_at_once: false, class: None, holder: None });
        self.count(program, id);
    }

    fn retire(&mut self, program: &mut Program, id: FuncId) {
        let census = self.functions[id].take().expect("a function is retired once").census;
        self.tally(id, &census, u32::wrapping_sub);
        census.children.iter().for_each(|child| self.retire(program, child.function));
        program.functions[id] = Function::new(FunctionKind::Plain, Span::default());
    }

    fn tally(&mut self, id: FuncId, census: &Census, combine: fn(u32, u32) -> u32) {
        for entry in &census.uses {
            let total = &mut self.usage[entry.symbol];
            total.reads = combine(total.reads, entry.reads);
            total.calls = combine(total.calls, entry.calls);
            total.repeated_calls = combine(total.repeated_calls, entry.repeated_calls);
            total.callers = combine(total.callers, entry.calls.wrapping_mul(id.index() as u32));
            total.self_reads = combine(total.self_reads, entry.self_reads);
            total.writes = combine(total.writes, entry.writes);
            total.early = combine(total.early, entry.early.into());
            if entry.foreign {
                total.foreign_reads = combine(total.foreign_reads, entry.reads);
                total.foreign_writes = combine(total.foreign_writes, entry.writes);
            }
        }
    }

    /// Whether the function was in the tree at the last census.
    pub fn is_live(&self, id: FuncId) -> bool {
        self.functions.get(id).is_some_and(Option::is_some)
    }

    pub fn info(&self, id: FuncId) -> &FunctionInfo {
        self.functions[id].as_ref().expect("the function is in the tree")
    }

    fn info_mut(&mut self, id: FuncId) -> &mut FunctionInfo {
        self.functions[id].as_mut().expect("the function is in the tree")
    }

    pub fn census(&self, id: FuncId) -> &Census {
        &self.info(id).census
    }

    pub fn usage(&self, symbol: SymbolId) -> Usage {
        self.usage.get(symbol).copied().unwrap_or(Usage {
            reads: UNCOUNTED,
            writes: UNCOUNTED,
            foreign_reads: UNCOUNTED,
            foreign_writes: UNCOUNTED,
            early: UNCOUNTED,
            ..Usage::default()
        })
    }

    /// Whether the program has an [`Expr::Kept`] anywhere.
    pub fn has_kept(&self) -> bool {
        self.has_kept
    }

    /// `root` and all the functions in it, each before those that it holds.
    pub fn nested(&self, root: FuncId) -> impl Iterator<Item = FuncId> {
        let mut stack = vec![root];
        std::iter::from_fn(move || {
            let id = stack.pop()?;
            stack.extend(self.census(id).children.iter().rev().map(|child| child.function));
            Some(id)
        })
    }

    /// `id` and the functions around it, innermost first.
    pub fn ancestors(&self, id: FuncId) -> impl Iterator<Item = FuncId> {
        std::iter::successors(Some(id), |&id| self.info(id).parent)
    }

    /// The traits of a function and all that it holds.
    pub fn deep_traits(&self, id: FuncId) -> Traits {
        self.nested(id).fold(Traits::empty(), |traits, id| traits | self.census(id).traits)
    }

    /// Whether a function, or an arrow that shares its receiver, uses `this`, `new.target` or `super`.
    pub fn uses_receiver(&self, program: &Program, id: FuncId) -> bool {
        let shares = |child: &Child| {
            program.functions[child.function].kind == FunctionKind::Arrow && self.uses_receiver(program, child.function)
        };
        self.census(id).traits.contains(Traits::RECEIVER) || self.census(id).children.iter().any(shares)
    }

    /// Whether a member is a static initializer or block that can get at its class, and so may run the other members
    /// before the class is stored.
    pub fn names_class_early(&self, program: &Program, class: &Class, member: &ClassMember) -> bool {
        let runs_now = member.is_static && !matches!(member.kind, ClassMemberKind::Method(..));
        let names_it = |id: FuncId| self.census(id).uses.iter().any(|entry| Some(entry.symbol) == class.own_name);
        runs_now
            && member.code().is_some_and(|code| self.uses_receiver(program, code) || self.nested(code).any(names_it))
    }

    /// The variables of a function that the functions in it use, with repeats.
    pub fn captured<'a>(&'a self, program: &'a Program, id: FuncId) -> impl Iterator<Item = SymbolId> {
        let uses = self.nested(id).skip(1).flat_map(|inner| &self.census(inner).uses);
        uses.map(|entry| entry.symbol).filter(move |&symbol| program.symbols[symbol].owner == id)
    }

    /// Whether `name`, if written in function `id`, would refer to the global and could not be shadowed.
    pub fn sees_global(&self, id: FuncId, name: Atom) -> bool {
        self.taker.pinned_count(name) == 0
            && self.ancestors(id).all(|id| !self.census(id).traits.contains(Traits::DYNAMIC_SCOPE))
    }

    /// The only store to a symbol, if it has just one and that is in its owner.
    pub fn only_definition(&self, program: &Program, symbol: SymbolId) -> Option<Definition> {
        let usage = self.usage.get(symbol)?;
        let only = usage.writes == 1 && usage.foreign_writes == 0;
        (only && !program.symbols[symbol].pins.contains(Pins::WRITTEN)).then_some(usage.definition)
    }

    /// Whether a binding never changes once it is assigned.
    pub fn is_stable(&self, program: &Program, symbol: SymbolId) -> bool {
        self.only_definition(program, symbol)
            .is_some_and(|definition| !definition.in_loop || program.symbols[symbol].kind != SymbolKind::Var)
    }

    /// Whether a binding is in scope throughout the body of its owner.
    pub fn is_function_wide(&self, program: &Program, symbol: SymbolId) -> bool {
        matches!(program.symbols[symbol].kind, SymbolKind::Var | SymbolKind::Parameter | SymbolKind::OwnName)
            || self.usage(symbol).outermost
    }

    /// The function that a symbol holds whenever it holds anything.
    pub fn function_in(&self, program: &Program, symbol: SymbolId) -> Option<FuncId> {
        match self.only_definition(program, symbol)?.stores {
            Stored::Function(function) => Some(function),
            _ => None,
        }
    }

    /// Like [`Self::function_in`], but also looks through one copy, as in `var g = f`. The symbol may then hold
    /// `undefined` instead, if the copy was made before `f` was assigned.
    pub fn function_behind(&self, program: &Program, symbol: SymbolId) -> Option<FuncId> {
        self.function_in(program, symbol).or_else(|| match self.only_definition(program, symbol)?.stores {
            Stored::Copy(original) => self.function_in(program, original),
            Stored::Expr(value) => {
                self.function_in(program, program.functions[program.symbols[symbol].owner][value].symbol()?)
            }
            _ => None,
        })
    }

    /// The class that a symbol holds whenever it holds anything, as an expression of its owner.
    pub fn class_in(&self, program: &Program, symbol: SymbolId) -> Option<ExprId> {
        match self.only_definition(program, symbol)?.stores {
            Stored::Class(class) => Some(class),
            _ => None,
        }
    }

    /// A variable of this function, other than the class's own name, that holds this class and nothing else.
    pub fn holder_of_class(&self, program: &Program, id: FuncId, class: ExprId) -> Option<SymbolId> {
        let own_name = if let Expr::Class(class) = &program.functions[id][class] { class.own_name } else { None };
        let mut symbols = self.census(id).uses.iter().filter(|entry| !entry.foreign).map(|entry| entry.symbol);
        symbols.find(|&symbol| Some(symbol) != own_name && self.class_in(program, symbol) == Some(class))
    }

    /// The function whose `this` is seen in this one.
    pub fn receiver_owner(&self, program: &Program, id: FuncId) -> FuncId {
        self.ancestors(id).find(|&id| program.functions[id].kind != FunctionKind::Arrow).unwrap_or(program.top_level)
    }

    /// Whether `symbol` existed at the last census, so that its [`Usage`] is exact.
    pub fn counts(&self, symbol: SymbolId) -> bool {
        self.usage.get(symbol).is_some()
    }

    /// Whether a function runs at most once, so that each of its variables is one binding.
    pub fn runs_at_most_once(&self, program: &Program, id: FuncId) -> bool {
        // Functions that only call each other would make the chain endless.
        let mut callers = std::iter::successors(Some(id), |&id| self.sole_caller(program, id)).take(LONGEST_CALL_CHAIN);
        callers.any(|id| id == program.top_level)
    }

    /// The function that has the only call of this one, if that call is in no loop.
    fn sole_caller(&self, program: &Program, id: FuncId) -> Option<FuncId> {
        let (info, function) = (self.info(id), &program.functions[id]);
        if function.own_name.is_some_and(|name| self.usage(name).reads > 0) || function.arguments.is_some() {
            return None;
        }
        if info.called_at_once || function.is(FunctionFlags::RUNS_ONCE) {
            return info.parent.filter(|_| info.place.loops == 0);
        }
        let usage = self.usage(self.holder(program, id)?);
        (usage.calls == 1 && usage.repeated_calls == 0 && self.is_named_only_in_calls(program, id))
            .then(|| FuncId::new(usage.callers as usize))
    }

    /// The variable that holds a function and nothing else.
    pub fn holder(&self, program: &Program, id: FuncId) -> Option<SymbolId> {
        self.info(id).holder.filter(|&symbol| self.function_in(program, symbol) == Some(id))
    }

    /// Whether a function is only ever called directly: by name, as in `f()`, or where it is made, as in an IIFE.
    pub fn is_only_called(&self, program: &Program, id: FuncId) -> bool {
        // `arguments.callee` would let the function escape.
        program.functions[id].arguments.is_none() && self.is_named_only_in_calls(program, id)
    }

    /// Like [`Self::is_only_called`], but ignores that the function may escape through `arguments.callee`.
    pub fn is_named_only_in_calls(&self, program: &Program, id: FuncId) -> bool {
        let only_called = |symbol: SymbolId| {
            let usage = self.usage(symbol);
            usage.reads == usage.calls && usage.writes == 1 && program.symbols[symbol].pins.is_empty()
        };
        let function = &program.functions[id];
        let held = |symbol| only_called(symbol) && !self.usage(symbol).definition.leaks;
        !function.is(FunctionFlags::VERBATIM | FunctionFlags::ISOLATED)
            && function.own_name.is_none_or(only_called)
            && (self.info(id).called_at_once || self.holder(program, id).is_some_and(held))
    }
}
