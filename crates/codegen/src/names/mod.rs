//! Chooses the word that each symbol is printed as.
//!
//! Symbols are named in rounds: those pinned by name, then those from which a function gets its `name`, then the rest.
//! Each round goes through the scopes from the outside in. A symbol can have a word if that shadows nothing used in its
//! scope, and if no symbol named earlier shadows it where it is used. Both are searches in sorted lists of uses.
//!
//! Hermes 0.12 takes the `let`, `const` and functions of a block for variables of the function. So once code has been
//! moved or renamed, those are named as if they were.

mod groups;
mod words;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;

use burnish_ir::*;
use oxc::syntax::identifier::is_identifier_name;
use rustc_hash::{FxHashMap, FxHashSet};

use self::groups::{Groups, any_within, within};
pub use self::words::is_safe_binding;
use self::words::{Word, Words, is_valid_binding};
use super::Style;
use super::survey::{Claim, ScopeId, Survey, Use};

/// From this many uses on, `a = function name() {}` compresses better than `name = function () {}`.
const USES_WORTH_RENAMING: u32 = 3;
/// A scope with more symbols than there are one-letter names leaves this many of the first names to its nested
/// functions, whose parameters then always get them.
const LEFT_TO_INNER_SCOPES: usize = 6;
/// How many bindings in the blocks of one function can share a word, since each is checked against all before it.
const MOST_SHARERS: usize = 64;

pub struct Names<'a> {
    program: &'a Program,
    survey: &'a Survey,
    words: Words<'a>,
    chosen: IdVec<SymbolId, Option<Word>>,
    /// The positions at which each word is used. Few programs need it.
    mentions: OnceLock<Groups<u32>>,
    unhoistable: FxHashSet<SymbolId>,
    spare: Word,
}

impl<'a> Names<'a> {
    pub fn choose(program: &'a Program, survey: &'a Survey, style: &Style) -> Self {
        let mut names = Self {
            program,
            survey,
            words: Words::new(&program.atoms),
            spare: Word::Atom(Atom::EMPTY),
            chosen: IdVec::filled(None, program.symbols.len()),
            mentions: OnceLock::new(),
            unhoistable: FxHashSet::default(),
        };
        for &id in &survey.present {
            let symbol = &program.symbols[id];
            if symbol.pins.contains(Pins::NAME) {
                names.chosen[id] = Some(Word::Atom(symbol.name));
            }
        }
        let mut namer = Namer::new(&mut names, style);
        [Round::Essential, Round::Suppliers, Round::Rest].into_iter().for_each(|round| namer.run(round));
        for &(inner, outer) in &survey.aliases {
            names.chosen[inner] = names.chosen[outer];
        }
        names.settle_block_functions();
        names.spare = names.words.unique(Atom::EMPTY);
        names
    }

    /// The text of a symbol, or `None` for an own name that nothing needs.
    pub fn get(&self, symbol: SymbolId) -> Option<&str> {
        self.chosen[symbol].map(|word| self.words.text(word))
    }

    #[inline]
    pub fn text(&self, name: Name) -> &str {
        self.words.text(self.word(name))
    }

    /// A name that nothing uses.
    pub fn spare(&self) -> &str {
        self.words.text(self.spare)
    }

    /// Whether a new binding of `name` around these uses could hide something from them.
    pub fn is_mentioned(&self, name: Name, uses: &Range<u32>) -> bool {
        [self.word(name), Word::Atom(Atom::EVAL)].into_iter().any(|word| any_within(self.mentions(word), uses))
    }

    /// Whether declaring this function in its sloppy block would also hoist a `var` that code could observe.
    pub fn is_unhoistable(&self, symbol: SymbolId) -> bool {
        self.unhoistable.contains(&symbol)
    }

    fn word(&self, name: Name) -> Word {
        match name {
            Name::Local(Local { symbol, .. }) => {
                self.chosen[symbol].unwrap_or_else(|| Word::Atom(self.program.symbols[symbol].name))
            }
            Name::Global(atom) | Name::Dynamic(atom) => Word::Atom(atom),
        }
    }

    fn mentions(&self, word: Word) -> &[u32] {
        let index = |used: &Use| match *used {
            Use::Symbol(symbol) => self.words.index(self.word(Name::initialized(symbol))),
            Use::Free(atom) => atom.index(),
        };
        let all = || Groups::new(self.words.count(), self.survey.uses.iter().map(index).zip(0..));
        self.mentions.get_or_init(all).get(self.words.index(word))
    }

    /// In sloppy code, a function declared in a block is also stored in a `var` of the same name. Where that would be
    /// seen, the function is written with `let`; ES5 has none, so there it gets a name that nothing else has.
    fn settle_block_functions(&mut self) {
        let mut verdicts = FxHashMap::default();
        let mut harmful = self.survey.sloppy_block_functions.clone();
        harmful.retain(|&id| {
            let Symbol { owner, pins, .. } = self.program.symbols[id];
            let word = self.word(Name::initialized(id));
            !pins.contains(Pins::NAME)
                && *verdicts.entry((owner, word)).or_insert_with(|| self.var_is_seen(owner, word))
        });
        if self.program.edition > Edition::Es5 {
            self.unhoistable.extend(harmful);
        } else if !harmful.is_empty() {
            for id in harmful {
                self.chosen[id] = Some(self.words.unique(self.stem(id)));
            }
            self.mentions.take();
        }
    }

    fn var_is_seen(&self, function: FuncId, word: Word) -> bool {
        let is_fixed = self.program.functions[function].is(FunctionFlags::FIXED_SCOPES);
        if is_fixed && self.program.edition > Edition::Es5 {
            return true;
        }
        let scope = self.survey.functions[function].scope;
        let has_simple_params = self.program.functions[function].has_simple_params();
        within(self.mentions(word), &self.survey.uses_in(function)).iter().any(|&position| {
            let Use::Symbol(symbol) = self.survey.uses[position as usize] else { return true };
            let home = self.survey.symbols[symbol].scope;
            // Hoisting should never store to a parameter, but QuickJS does so to one in a pattern.
            let is_spared = self.program.symbols[symbol].kind == SymbolKind::Parameter && has_simple_params;
            home < scope || (home == scope && !is_spared)
        })
    }

    /// What to put before a suffix. A temporary may have been named after any property.
    fn stem(&self, symbol: SymbolId) -> Atom {
        let name = self.program.symbols[symbol].name;
        if is_identifier_name(&self.program.atoms[name]) { name } else { Atom::EMPTY }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Round {
    /// The names that are hardest to do without: those by which functions and classes do refer to themselves, and
    /// those of a module's functions, which an import cycle can call before any statement has run.
    Essential,
    Suppliers,
    Rest,
}

struct Namer<'n, 'a> {
    names: &'n mut Names<'a>,
    rename: bool,
    /// The scope in which each symbol is named.
    homes: IdVec<SymbolId, Option<ScopeId>>,
    members: Groups<SymbolId>,
    symbol_uses: Groups<u32>,
    free_uses: Groups<u32>,
    /// For each word, the scopes in which an earlier round gave it out, in order.
    taken: Groups<ScopeId>,
    /// For each word, the innermost symbol that has it in the current scope or around it.
    visible: Vec<Option<SymbolId>>,
    /// The entries of `visible` that the open scopes have replaced.
    hidden: Vec<(usize, Option<SymbolId>)>,
    /// The entry of `visible` that a symbol shadows, if that still matters: a function's parameters may use what a
    /// pinned symbol of the body hides, and the bindings of several blocks may share a word.
    behind: FxHashMap<SymbolId, SymbolId>,
    /// For each stem, how many of its suffixed names are visible.
    suffix_counts: FxHashMap<Atom, usize>,
    suffix_log: Vec<Atom>,
    /// The pinned functions in sloppy blocks. Another binding of the name around one would stop its copy to a `var`.
    hoisted: FxHashSet<(FuncId, Word)>,
}

impl<'n, 'a> Namer<'n, 'a> {
    fn new(names: &'n mut Names<'a>, style: &Style) -> Self {
        let Names { program, survey, .. } = *names;
        let uses = survey.uses.iter().zip(0..);
        let symbol_uses = uses.clone().filter_map(|(used, position)| match used {
            Use::Symbol(symbol) => Some((symbol.index(), position)),
            Use::Free(_) => None,
        });
        let free_uses = uses.filter_map(|(used, position)| match used {
            Use::Free(atom) => Some((atom.index(), position)),
            Use::Symbol(_) => None,
        });
        let block_functions = survey.sloppy_block_functions.iter().map(|&id| &program.symbols[id]);
        let pinned = block_functions.filter(|symbol| symbol.pins.contains(Pins::NAME));
        let mut homes = IdVec::filled(None, program.symbols.len());
        for &id in &survey.present {
            let (Symbol { kind, owner, pins, .. }, facts) = (&program.symbols[id], &survey.symbols[id]);
            let is_flattened = style.flat_scopes
                && matches!(kind, SymbolKind::Let | SymbolKind::Const | SymbolKind::BlockFunction)
                && !facts.is_own_name
                && !pins.contains(Pins::NAME);
            homes[id] = if is_flattened { survey.functions[*owner].scope } else { facts.scope };
        }
        let members = survey.present.iter().filter_map(|&id| Some((homes[id]?.index(), id)));
        let members = Groups::new(survey.scopes.len(), members);
        Self {
            names,
            rename: style.rename,
            homes,
            members,
            symbol_uses: Groups::new(program.symbols.len(), symbol_uses),
            free_uses: Groups::new(program.atoms.count(), free_uses),
            taken: Groups::new(0, std::iter::empty()),
            visible: Vec::new(),
            hidden: Vec::new(),
            behind: FxHashMap::default(),
            suffix_counts: FxHashMap::default(),
            suffix_log: Vec::new(),
            hoisted: pinned.map(|symbol| (symbol.owner, Word::Atom(symbol.name))).collect(),
        }
    }

    fn run(&mut self, round: Round) {
        let survey = self.names.survey;
        let mut taken = Vec::new();
        for scope in survey.scopes.ids() {
            let words = self.members.get(scope.index()).iter().filter_map(|&id| self.names.chosen[id]);
            taken.extend(words.map(|word| (self.names.words.index(word), scope)));
        }
        self.taken = Groups::new(self.names.words.count(), taken.into_iter());

        let mut open: Vec<(ScopeId, usize, usize)> = Vec::new();
        let mut members = Vec::new();
        for (id, scope) in survey.scopes.iter() {
            members.clear();
            members.extend_from_slice(self.members.get(id.index()));
            if members.is_empty() {
                continue;
            }
            while let Some((_, hidden, suffixes)) = open.pop_if(|(last, ..)| *last < id) {
                self.leave(hidden, suffixes);
            }
            open.push((scope.last, self.hidden.len(), self.suffix_log.len()));
            members.retain(|&symbol| self.names.chosen[symbol].map(|word| self.give(symbol, word)).is_none());
            self.name_scope(id, &mut members, round);
        }
        self.leave(0, 0);
    }

    fn leave(&mut self, hidden: usize, suffixes: usize) {
        for (index, symbol) in self.hidden.drain(hidden..).rev() {
            self.visible[index] = symbol;
        }
        for stem in self.suffix_log.drain(suffixes..) {
            self.suffix_counts.entry(stem).and_modify(|count| *count -= 1);
        }
    }

    fn name_scope(&mut self, scope: ScopeId, unnamed: &mut Vec<SymbolId>, round: Round) {
        let survey = self.names.survey;
        let is_module = self.names.program.goal == Goal::Module && scope.index() == 0;
        unnamed.retain(|&symbol| {
            let facts = &survey.symbols[symbol];
            match round {
                Round::Essential => facts.claim == Claim::Strong && facts.uses > 0 && (facts.is_own_name || is_module),
                Round::Suppliers if facts.claim == Claim::Weak => !self.rename || facts.uses < USES_WORTH_RENAMING,
                Round::Suppliers => facts.claim == Claim::Strong,
                Round::Rest => !facts.is_own_name || facts.uses > 0,
            }
        });
        // A short name might be one that the text given to `eval` expects to find further out.
        if round == Round::Rest && self.rename && !survey.scopes[scope].encloses_eval {
            return self.shorten(scope, unnamed);
        }
        // Symbols from the source are older than copies of them, and go first.
        unnamed.sort_unstable();
        unnamed.retain(|&symbol| !self.keep_name(symbol, scope));
        if round == Round::Rest {
            unnamed.iter().for_each(|&symbol| self.add_suffix(symbol));
        }
    }

    fn keep_name(&mut self, symbol: SymbolId, scope: ScopeId) -> bool {
        let name = self.names.program.symbols[symbol].name;
        let fits = is_valid_binding(&self.names.program.atoms[name]) && self.fits(symbol, Word::Atom(name), scope);
        if fits {
            self.give(symbol, Word::Atom(name));
        }
        fits
    }

    fn add_suffix(&mut self, symbol: SymbolId) {
        let stem = self.names.stem(symbol);
        let count = self.suffix_counts.entry(stem).or_default();
        self.names.chosen[symbol] = Some(self.names.words.suffixed(stem, *count));
        *count += 1;
        self.suffix_log.push(stem);
    }

    /// Hands out names in the order of appearance, so that similar functions come out alike and compress well.
    fn shorten(&mut self, scope: ScopeId, symbols: &mut [SymbolId]) {
        let survey = self.names.survey;
        let mut rank = 0;
        if symbols.len() > Words::SINGLE_LETTERS {
            rank = LEFT_TO_INNER_SCOPES;
            let mut counts: Vec<_> = symbols.iter().map(|&symbol| Reverse(survey.symbols[symbol].uses)).collect();
            let Reverse(threshold) = *counts.select_nth_unstable(Words::SINGLE_LETTERS - rank).1;
            symbols.sort_by_key(|&symbol| survey.symbols[symbol].uses <= threshold);
        }
        for &symbol in &*symbols {
            loop {
                let word = self.names.words.short(rank);
                rank += 1;
                if self.fits(symbol, word, scope) {
                    break self.give(symbol, word);
                }
            }
        }
    }

    fn give(&mut self, symbol: SymbolId, word: Word) {
        self.names.chosen[symbol] = Some(word);
        let index = self.names.words.index(word);
        if self.visible.len() <= index {
            self.visible.resize(self.names.words.count(), None);
        }
        let replaced = self.visible[index].replace(symbol);
        self.hidden.push((index, replaced));
        if self.names.program.symbols[symbol].pins.contains(Pins::NAME) || self.sharing_block(symbol).is_some() {
            self.behind.extend(replaced.map(|replaced| (symbol, replaced)));
        }
    }

    /// The block of a binding that is named as a variable of its function, if nothing needs it once that block is left.
    fn sharing_block(&self, symbol: SymbolId) -> Option<ScopeId> {
        let facts = &self.names.survey.symbols[symbol];
        let is_hoisted = self.names.program.symbols[symbol].kind == SymbolKind::BlockFunction;
        facts.scope.filter(|_| facts.scope != self.homes[symbol] && !facts.is_captured && !is_hoisted)
    }

    /// Whether two bindings of one function could be one variable.
    fn can_share(&self, a: SymbolId, b: SymbolId) -> bool {
        let (Some(a), Some(b)) = (self.sharing_block(a), self.sharing_block(b)) else { return false };
        self.names.survey.scopes[a.min(b)].last < a.max(b)
    }

    fn fits(&self, symbol: SymbolId, word: Word, id: ScopeId) -> bool {
        let Names { program, survey, .. } = *self.names;
        let (index, scope) = (self.names.words.index(word), &survey.scopes[id]);
        let is_in_the_way = |holder: SymbolId| {
            if self.homes[holder] == Some(id) {
                return !self.can_share(symbol, holder);
            }
            any_within(self.symbol_uses.get(holder.index()), &scope.uses)
                || (scope.encloses_eval && program.symbols[holder].pins.contains(Pins::NAME))
        };
        let innermost = self.visible.get(index).copied().flatten();
        let holders = std::iter::successors(innermost, |holder| self.behind.get(holder).copied());
        if holders.enumerate().any(|(count, holder)| count == MOST_SHARERS || is_in_the_way(holder)) {
            return false;
        }
        let taken = self.taken.get(index);
        let inside = &taken[taken.partition_point(|&other| other <= id)..];
        let inside = &inside[..inside.partition_point(|&other| other <= scope.last)];
        if !inside.is_empty() && self.hoisted.contains(&(program.symbols[symbol].owner, word)) {
            return false;
        }
        let (own_uses, mut free_uses) = (self.symbol_uses.get(symbol.index()), self.free_uses.get(index));
        free_uses = within(free_uses, &scope.uses);
        for &inner in inside {
            let hidden = &survey.scopes[inner].uses;
            if any_within(own_uses, hidden) {
                return false;
            }
            // A dynamic name in the scope of a pinned symbol resolves to that symbol, so `symbol` cannot capture it.
            if free_uses.first().is_some_and(|first| (survey.scopes[inner].body..hidden.end).contains(first)) {
                free_uses = &free_uses[free_uses.partition_point(|&position| position < hidden.end)..];
            }
        }
        free_uses.is_empty()
    }
}
