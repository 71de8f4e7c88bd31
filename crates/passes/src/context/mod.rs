//! What a pass works with: an editor on one function, the shared facts, the cost table and the log.
//!
//! A [`Context`] dereferences to its [`Editor`], so `cx[expr]` is a node of the current function, and `cx.type_of` and
//! `cx.replace` are the editor's. The modules of [`crate::rewrite`] give it more methods.

pub mod budget;
pub mod costs;
mod heat;
pub mod log;

use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use burnish_analysis::*;
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::budget::Budget;
use self::costs::Costs;
use self::log::{Log, Subject};

pub struct Context<'a> {
    editor: Editor<'a>,
    pub facts: Analyses,
    /// The costs for the current function.
    pub costs: Costs,
    /// Whether the level favours size, whatever a profile says.
    pub is_all_for_size: bool,
    /// See [`crate::Settings::keep_frames`].
    pub keeps_frames: bool,
    pub log: &'a mut Log,
    /// The functions that have changed since the driver last looked.
    pub touched: Vec<FuncId>,
    /// The functions that the last heap analysis found to have one call. Only costs depend on this.
    pub called_once: FxHashSet<FuncId>,
    /// How many edits have been committed, and how many had been when the heap was last analysed.
    pub edits: u64,
    pub edits_at_report: u64,
    /// How many rewrites so far may let the heap analysis prove more.
    pub enabling_rewrites: u64,
    /// In the last round, `partial-evaluation` found no start-up code to lay out.
    pub is_startup_flattened: bool,
    /// `devirtualization` is waiting for [`Self::is_startup_flattened`], and so needs another round.
    pub is_devirtualization_pending: bool,
    /// The fields that `layout-specialization` has given slots.
    pub slots: FxHashMap<Atom, Slot>,
    /// The string literals of the file that start with `$`. [`Self::unused_field`] collects them when first called.
    dollar_strings: Option<FxHashSet<String>>,
    pub budget: Budget,
    /// How much inlining has added to each function. More of it pays only up to a point.
    pub growth: IdVec<FuncId, u32>,
    /// What the heap analysis has just found, for the passes that follow it at once.
    pub heap_report: HeapReport,
    pub linked: Option<Linked>,
    pub fallback: Option<Fallback>,
    /// Whether inlining a call would let another pass rewrite it. Such a call is inlined however seldom it runs.
    pub is_enabling_call: fn(&Context<'_>, Site, FuncId) -> bool,
}

/// What the passes need to know of a bundle once it is linked.
#[derive(Clone)]
pub struct Linked {
    pub bundle: FuncId,
    /// The variables that say whether a module with dissolved exports is loaded.
    pub flags: FxHashSet<SymbolId>,
}

/// Where `layout-specialization` keeps a field of a record.
#[derive(Clone)]
pub struct Slot {
    pub index: u32,
    /// The key of each slot, for a record that stays an object.
    pub keys: Option<std::rc::Rc<[Atom]>>,
}

/// The version of a script that runs if a premise of `partial-evaluation` fails. It is not in the tree yet.
pub struct Fallback {
    pub function: FuncId,
    /// What the script does with the function's result.
    pub operator: Option<UnaryOp>,
    pub premises: Vec<interpreter::Premise>,
}

impl<'a> Deref for Context<'a> {
    type Target = Editor<'a>;

    fn deref(&self) -> &Editor<'a> {
        &self.editor
    }
}

impl<'a> DerefMut for Context<'a> {
    fn deref_mut(&mut self) -> &mut Editor<'a> {
        &mut self.editor
    }
}

impl<'a> Context<'a> {
    pub fn new(program: &'a mut Program, facts: Analyses, costs: Costs, log: &'a mut Log) -> Self {
        let (top_level, budget) = (program.top_level, Budget::new(program, &facts.bindings));
        Self {
            editor: Editor::new(program, top_level),
            facts,
            costs,
            is_all_for_size: costs.for_size,
            keeps_frames: false,
            log,
            touched: Vec::new(),
            budget,
            growth: IdVec::default(),
            heap_report: HeapReport::default(),
            linked: None,
            fallback: None,
            is_enabling_call: |_, _, _| false,
            edits: 0,
            edits_at_report: 0,
            enabling_rewrites: 0,
            is_startup_flattened: false,
            is_devirtualization_pending: false,
            slots: FxHashMap::default(),
            dollar_strings: None,
            called_once: FxHashSet::default(),
        }
    }

    /// Brings the facts up to date with the edits so far, and says whether there were any. The driver calls this
    /// after each step, so a pass needs it only to see its own edits in the census or the sites.
    pub fn commit(&mut self) -> bool {
        let (id, changed) = (self.id(), self.editor.take_changed());
        if changed {
            if cfg!(debug_assertions) {
                verify(self.program(), id, false).expect("a pass keeps the tree well formed");
            }
            self.facts.changed(self.editor.annotate(), id);
            self.touched.push(id);
            self.edits += 1;
        }
        changed
    }

    /// Like [`Self::commit`], after edits to all of these functions, and perhaps to functions newly nested in them.
    pub fn commit_all(&mut self, ids: &[FuncId]) {
        for &id in ids {
            if self.facts.bindings.is_live(id) {
                self.editor.switch_to(id);
                self.editor.function_mut();
                self.commit();
            }
        }
    }

    /// Like [`Self::commit`], where the only edits have put one literal, name or `this` in the place of another.
    pub fn commit_leaves(&mut self) {
        if self.editor.has_changed() {
            self.facts.bindings.keep_outline(self.editor.program(), self.editor.id());
            self.commit();
        }
    }

    /// Makes `id` the current function. Returns `false` if it has been removed or must not be edited.
    pub fn enter(&mut self, id: FuncId) -> bool {
        self.commit();
        let can_edit = self.can_edit(id);
        if can_edit {
            self.editor.switch_to(id);
            let is_spared = self.costs.keeps_size && !self.has_repeated_code();
            self.costs.for_size = self.is_all_for_size || is_spared || self.never_ran(id);
        }
        can_edit
    }

    /// Whether a profile shows that a function never ran. Start-up code is exempt: hot code depends on its shape.
    fn never_ran(&self, id: FuncId) -> bool {
        self.program().functions[id].calls.get() == Some(0.0) && !self.bindings().runs_at_most_once(self.program(), id)
    }

    /// Edits every function, by a rule that does not depend on its edits to the others and that moves no function.
    pub fn edit_every_function(&mut self, mut edit: impl FnMut(&mut Self)) {
        self.commit();
        let mut changed = self.functions();
        changed.retain(|&id| {
            self.enter(id) && {
                edit(self);
                self.editor.take_changed()
            }
        });
        self.facts.all_changed(self.editor.annotate(), &changed);
        self.edits += changed.len() as u64;
        self.touched.append(&mut changed);
    }

    pub fn can_edit(&self, id: FuncId) -> bool {
        self.facts.bindings.is_live(id) && !self.program().functions[id].is(FunctionFlags::VERBATIM)
    }

    /// Runs an analysis, which may record what it proves in the tree.
    pub fn analyse<T>(&mut self, analysis: impl FnOnce(&mut Analyses, &mut Program) -> T) -> T {
        self.commit();
        analysis(&mut self.facts, self.editor.annotate())
    }

    pub fn flow(&mut self) -> Arc<Flow> {
        let id = self.id();
        self.analyse(|facts, program| facts.flow(program, id))
    }

    /// Like [`Self::flow`], but the result may not be asked for types or constants.
    pub fn flow_of_stores(&mut self) -> Arc<Flow> {
        let id = self.id();
        self.analyse(|facts, program| facts.flow_of_stores(program, id))
    }

    /// The effect model of the current function.
    pub fn model(&self) -> EffectModel<'_> {
        self.model_of(self.id())
    }

    pub fn model_of(&self, id: FuncId) -> EffectModel<'_> {
        EffectModel::new(self.program(), &self.facts, id)
    }

    pub fn bindings(&self) -> &Bindings {
        &self.facts.bindings
    }

    pub fn usage(&self, symbol: SymbolId) -> Usage {
        self.bindings().usage(symbol)
    }

    pub fn census(&self) -> &Census {
        self.bindings().census(self.id())
    }

    /// All functions, each before those nested in it.
    pub fn functions(&self) -> Vec<FuncId> {
        self.bindings().nested(self.program().top_level).collect()
    }

    /// A function and the arrows that share its `this`.
    pub fn sharing_receiver(&self, id: FuncId) -> Vec<FuncId> {
        let children = self.bindings().census(id).children.iter().map(|child| child.function);
        let arrows = children.filter(|&child| self.program().functions[child].kind == FunctionKind::Arrow);
        [id].into_iter().chain(arrows.flat_map(|arrow| self.sharing_receiver(arrow))).collect()
    }

    /// A name for a field that the file has nowhere, as a name or as a string.
    pub fn unused_field(&mut self, name: &str) -> Atom {
        let strings = self.dollar_strings.take().unwrap_or_else(|| {
            let of_function = |id: FuncId| {
                let (code, sites) = (&self.program().functions[id], &self.bindings().census(id).outline.exprs);
                sites.iter().filter_map(|site| match &code[site.expr] {
                    Expr::Literal(Value::String(text)) if text.units().first() == Some(&b'$'.into()) => text.to_utf8(),
                    _ => None,
                })
            };
            self.functions().into_iter().flat_map(of_function).collect()
        });
        let count = self.program().atoms.count();
        let mut texts = [format!("${name}")].into_iter().chain((count..).map(|number| format!("${name}{number}")));
        let text = texts.find(|text| self.program().atoms.find(text).is_none() && !strings.contains(text));
        self.dollar_strings = Some(strings);
        self.intern(&text.expect("there is no end of them"))
    }

    /// Calls `edit` on each listed expression, entering each function once. Operands must be listed before their
    /// parents.
    pub fn edit_each<T>(&mut self, mut edits: Vec<((FuncId, ExprId), T)>, mut edit: impl FnMut(&mut Self, ExprId, &T)) {
        edits.sort_by_key(|&((function, _), _)| function);
        for group in edits.chunk_by(|a, b| a.0.0 == b.0.0) {
            if self.enter(group[0].0.0) {
                for ((_, expr), plan) in group {
                    let span = self.span_of(*expr);
                    self.at(span);
                    edit(self, *expr, plan);
                }
            }
        }
    }

    /// The expressions that may be rewritten, operands first, as of the last commit.
    pub fn sites(&self) -> impl DoubleEndedIterator<Item = Site> + use<> {
        let outline = self.census().outline.clone();
        (0..outline.exprs.len())
            .map(move |index| outline.exprs[index])
            .filter(|site| !site.place.within.contains(Within::KEPT))
    }

    /// Whether this function may gain variables, and its variables may change scope.
    pub fn is_open(&self) -> bool {
        is_open(self.function())
    }

    /// Whether code may move into and out of the scopes of this function's blocks.
    pub fn has_open_blocks(&self) -> bool {
        self.is_open() && !self.census().traits.contains(Traits::PINNED_SCOPE)
    }

    /// Asks whether one rewrite may be made, and logs it if so. In `message`, `{}` stands for the subject. New nodes
    /// get the subject's span. It refuses only when `--opt-fuel` has run out, so ask last, once the rewrite is certain.
    #[must_use]
    pub fn rewrite(&mut self, subject: impl Into<Subject>, message: &str) -> bool {
        let (subject, id) = (subject.into(), self.id());
        let span = subject.span(self.program(), id);
        self.editor.at(span);
        self.log.rewrite(span, || subject.describe_in(message, self.editor.program(), id))
    }

    /// Logs why a likely rewrite was not made.
    pub fn missed(&mut self, subject: impl Into<Subject>, message: &str) {
        let (subject, id) = (subject.into(), self.id());
        self.log.missed(subject.span(self.editor.program(), id), || {
            subject.describe_in(message, self.editor.program(), id)
        });
    }

    /// Rebuilds each list of statements, inner ones first. `rule` gets the statements, and pushes their replacements.
    pub fn rewrite_blocks(&mut self, mut rule: impl FnMut(&mut Self, BlockSite, &[StmtId], &mut Vec<StmtId>)) {
        if self.function().kind == FunctionKind::FieldInitializer {
            return;
        }
        let outline = self.census().outline.clone();
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for &site in &outline.blocks {
            if site.kind == BlockKind::LoopInit
                || site.place.within.contains(Within::COMPLETION)
                || self[site.block].is_empty()
            {
                continue;
            }
            before.clone_from(&self[site.block]);
            let end =
                if site.kind == BlockKind::Body { completion_start(self.program(), self.id()) } else { before.len() };
            after.clear();
            rule(self, site, &before[..end], &mut after);
            after.extend(&before[end..]);
            if after != self[site.block] {
                self[site.block].clone_from(&after);
            }
        }
    }

    /// Offers each statement to `rule`, inner ones first. `rule` returns its replacements, or `None` to keep it.
    pub fn rewrite_stmts(&mut self, mut rule: impl FnMut(&mut Self, StmtId, Place) -> Option<Vec<StmtId>>) {
        self.rewrite_blocks(|cx, site, stmts, out| {
            for &stmt in stmts {
                match rule(cx, stmt, site.place) {
                    Some(replacement) => out.extend(replacement),
                    None => out.push(stmt),
                }
            }
        });
    }
}

/// Whether a function may gain variables. A field's initializer may not, because it has to stay an expression.
pub fn is_open(function: &Function) -> bool {
    !function.is(FunctionFlags::FIXED_SCOPES | FunctionFlags::VERBATIM)
        && function.kind != FunctionKind::FieldInitializer
}
