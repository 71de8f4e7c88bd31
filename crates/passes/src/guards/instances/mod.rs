//! Part of `guarded-inlining`: a loop gets a second copy, in which the instances of a class that escapes are plain
//! records. One test of the prototype, ahead of the loop, serves all its calls.
//!
//! ```js
//! export class Vec { … add(o) { return new Vec(this.x + o.x); } }   →   …; proto = Vec.prototype; add = proto.add;
//!
//! sum = new Vec(0);                          if (!("x" in proto) && describe(proto, "add").value === add && …) {
//! for (…) sum = sum.add(new Vec(i));   →       sum = { x: 0 };
//! return sum;                                  for (…) sum = { x: sum.x + i };
//!                                              return { __proto__: proto, x: sum.x };
//!                                            } else { …as before… }
//! ```
//!
//! `scalar-replacement` then removes the records. The copy is made on trial, and dropped if it fails a condition below.
//!
//! **Sound** because the test runs no code, and finds the prototype as the class made it; because no unknown code runs
//! from there to the last look-up, so nothing can change it; and because an instance is used only through its fields,
//! unless the function returns it. The fields are taken to hold numbers, and each store is then shown to store one.
//!
//! **Pays** by every allocation and call in the loop. The test costs about as much as three of them.

mod class;
mod region;

use burnish_analysis::{Site, Traits};
use burnish_ir::shape::*;
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use self::class::{EscapingClass, Snapshots};
use self::region::{Instances, Region};
use crate::aggregates::scalars::constructors::{self, Recipe};
use crate::context::Context;
use crate::inlining::{self, decide};
use crate::rewrite::hoisting::Homes;
use crate::rewrite::statements::{Destination, Expansion};

/// Calls in the inlined code are inlined in turn, this many levels deep.
const ROUNDS: usize = 8;
/// How many nodes may be inlined into one copy.
const ALLOWANCE: u32 = 1500;

pub fn run(cx: &mut Context<'_>) {
    if cx.costs.inline_guarded == 0 || !cx.facts.knows_heap || cx.costs.for_size {
        return;
    }
    let classes = EscapingClass::all(cx);
    if classes.is_empty() {
        return;
    }
    let (homes, mut snapshots) = (Homes::new(cx), Snapshots::default());
    for id in cx.functions() {
        let has_loop = cx.bindings().census(id).traits.contains(Traits::LOOP);
        if !has_loop || !cx.enter(id) || !cx.has_open_blocks() || !class::can_test_prototypes(cx) {
            continue;
        }
        let called = cx.census().uses.iter().filter_map(|entry| cx.bindings().function_in(cx.program(), entry.symbol));
        let users: Vec<FuncId> = called.chain([id]).collect();
        for class in &classes {
            let is_in_reach = || homes.outward(cx, id).any(|home| home == cx.symbol(class.holder).owner);
            if users.iter().any(|&user| cx.bindings().is_live(user) && class.is_named_in(cx, user)) && is_in_reach() {
                version_loops(cx, class, cx.function().body, &mut snapshots);
            }
        }
    }
    snapshots.store(cx);
}

/// Versions the outermost loops in a block that allow it.
fn version_loops(cx: &mut Context<'_>, class: &EscapingClass, block: BlockId, snapshots: &mut Snapshots) {
    for stmt in cx[block].clone() {
        if !cx[block].contains(&stmt) || !any_stmt_in(cx.function(), stmt, &|it| matches!(it, Stmt::Loop(_))) {
            continue;
        }
        let region = Region::around(cx, class, block, stmt);
        if !region.is_some_and(|region| try_version(cx, class, &region, snapshots)) {
            let mut inner = Vec::new();
            blocks_of(&cx[stmt], |block| inner.push(block));
            inner.into_iter().for_each(|block| version_loops(cx, class, block, snapshots));
        }
    }
}

fn try_version(cx: &mut Context<'_>, class: &EscapingClass, region: &Region, snapshots: &mut Snapshots) -> bool {
    if !cx.rewrite_by_copying(region.stmts[0], (region.place, region.size), "copied a loop to try it without instances")
    {
        return false;
    }
    let first_new_symbol = cx.program().symbols.len();
    let mut copy: Vec<StmtId> = region.stmts.iter().map(|&stmt| cx.copy_stmt(stmt)).collect();
    let rest = copy.split_off(region.closed);
    let closed = cx.block_stmt(None, copy);
    let whole = cx.block_stmt(None, [vec![closed], rest].concat());
    // The copy is analysed with what the tests of types prove. The rest of the test is not known yet.
    let mut tests: Vec<ExprId> = region.numbers.iter().map(|&variable| cx.has_typeof(variable, "number")).collect();
    let placeholder = Expr::Name(Name::Global(Atom::EMPTY));
    let placeholder = cx.expr(placeholder);
    tests.push(placeholder);
    let test = cx.all_of(tests);
    let choice = cx.if_stmt(test, vec![whole], region.stmts.clone());
    let start = cx[region.block].iter().position(|&stmt| stmt == region.stmts[0]).expect("the region is in its block");
    cx[region.block].splice(start..start + region.stmts.len(), [choice]);
    cx.commit();

    let mut trial = Trial { class, whole, methods: Vec::new(), receivers: Vec::new(), fields: Vec::new() };
    let is_own = |variable: SymbolId| variable.index() >= first_new_symbol || region.variables.contains(&variable);
    let prototype = snapshots.prototype(cx, class);
    let is_kept = trial.inline_calls(cx).and_then(|()| trial.make_records(cx, is_own, prototype)).is_some()
        && trial.is_proved(cx, closed);
    if is_kept {
        let test = snapshots.test(cx, class, &trial.fields, &trial.methods);
        cx.replace_with(placeholder, test);
        let originals: Vec<ExprId> = region.stmts.iter().flat_map(|&stmt| all_exprs(cx.function(), stmt)).collect();
        originals.into_iter().for_each(|expr| cx.function_mut().set_runs(expr, Runs::new(0.0)));
    } else {
        cx.missed(
            region.stmts[0],
            "not copied: the loop may run other code, or hands on an instance of a class that escapes",
        );
        cx[region.block].splice(start..=start, region.stmts.iter().copied());
    }
    cx.flow();
    is_kept
}

/// A copy of a region, while it is being turned into one without instances.
struct Trial<'c> {
    class: &'c EscapingClass,
    whole: StmtId,
    /// The names of the methods and getters that have been inlined.
    methods: Vec<Atom>,
    /// The variables that hold the receivers of those.
    receivers: Vec<SymbolId>,
    fields: Vec<Atom>,
}

impl Trial<'_> {
    fn sites(&self, cx: &Context<'_>) -> Vec<Site> {
        let exprs: FxHashSet<ExprId> = all_exprs(cx.function(), self.whole).into_iter().collect();
        cx.sites().filter(|site| exprs.contains(&site.expr)).collect()
    }

    /// Inlines all that gets or makes an instance, other than the constructor.
    fn inline_calls(&mut self, cx: &mut Context<'_>) -> Option<()> {
        let (mut room, class) = (ALLOWANCE, self.class);
        for _ in 0..ROUNDS {
            // The test shows that the class is made, so its variable is assigned.
            let exprs = all_exprs(cx.function(), self.whole);
            cx.function_mut().names_mut(exprs.into_iter(), std::iter::empty(), |local| {
                if class.is_named_by(local.symbol) {
                    *local = Local { symbol: class.holder, early: false };
                }
            });
            cx.commit();
            let sites = self.sites(cx);
            let instances = Instances::of(cx, class, &sites);
            let calls: Vec<(Site, FuncId)> =
                sites.iter().filter_map(|&site| Some((site, instances.callee(cx, site.expr)?))).collect();
            if calls.is_empty() {
                return Some(());
            }
            for &(site, callee) in &calls {
                let size = cx.deep_size(callee);
                room = room.checked_sub(size).filter(|_| size <= cx.room(site.place) && site.place.is_open())?;
                match cx[site.expr].member() {
                    Some(&Member { key: Key::Name(name), .. }) if class.can_inline(cx, site, callee) => {
                        self.methods.extend((!self.methods.contains(&name)).then_some(name));
                    }
                    None if decide::obstacle(cx, site, callee).is_none() => {}
                    _ => return None,
                }
            }
            // A receiver may itself be a call, which moves as it is stored. So outer calls go first.
            let mut moved = FxHashMap::default();
            for &(site, _) in calls.iter().rev() {
                let call = moved.get(&site.expr).copied().unwrap_or(site.expr);
                if let Some(&Member { object, .. }) = cx[call].member() {
                    self.receivers.push(cx.remember(object));
                    moved.insert(object, store_in(cx.function(), object).expect("just made").1);
                    cx.function_mut().set_type(object, Type::of(Kinds::OBJECT));
                }
            }
            let now = |(site, callee): (Site, FuncId)| {
                (Site { expr: moved.get(&site.expr).copied().unwrap_or(site.expr), ..site }, callee)
            };
            inlining::inline_calls(cx, calls.into_iter().map(now).collect());
        }
        None
    }

    fn recipes(&self, cx: &Context<'_>) -> Option<FxHashMap<ExprId, Expansion<Recipe>>> {
        let plan = |site: Site| {
            Some((site.expr, Expansion { plan: constructors::recipe_for_record(cx, site)?, stores_last: true }))
        };
        self.sites(cx).into_iter().filter(|site| self.class.is_made_by(cx, site.expr)).map(plan).collect()
    }

    /// Turns the instances into records, unless one has a use that could tell.
    fn make_records(
        &mut self,
        cx: &mut Context<'_>,
        is_own: impl Fn(SymbolId) -> bool,
        prototype: SymbolId,
    ) -> Option<()> {
        self.fields = self.recipes(cx)?.into_values().next()?.plan.fields;
        let sites = self.sites(cx);
        let instances = Instances::of(cx, self.class, &sites);
        let returns = instances.returns_if_confined(cx, (self.whole, &sites), &self.fields)?;
        let mut variables: Vec<SymbolId> = instances.variables.iter().copied().collect();
        let is_possible = self.receivers.iter().all(|it| variables.contains(it))
            && variables.iter().all(|&it| is_own(it))
            && self.fields.iter().all(|&field| self.class.member(field).is_none());
        is_possible.then_some(())?;

        let exprs = || sites.iter().map(|site| site.expr);
        let accesses: Vec<ExprId> = exprs().filter(|&it| instances.is_access(cx, it)).collect();
        let records: Vec<ExprId> = exprs().filter(|&it| instances.may_be_one(cx, it)).collect();
        let are_constant = accesses.iter().all(|&access| matches!(cx[access], Expr::Member(_)));
        records.into_iter().for_each(|value| describe_record(cx, value));
        accesses.into_iter().for_each(|access| describe_access(cx, access, are_constant));
        // The original keeps its variables, so that those of the copy hold nothing but records.
        variables.sort_unstable();
        let mut renamed = FxHashMap::default();
        for variable in variables {
            let name = cx.symbol(variable).name;
            renamed.insert(variable, cx.temporary(name));
        }
        cx.function_mut().names_mut(exprs(), std::iter::empty(), |local| {
            local.symbol = renamed.get(&local.symbol).copied().unwrap_or(local.symbol);
        });
        returns.into_iter().for_each(|value| self.materialize(cx, value, prototype, are_constant));
        cx.commit();
        let recipes = self.recipes(cx)?;
        cx.expand(recipes, "inlined {}", construct);
        Some(())
    }

    /// Turns a record into `(t = record, { __proto__: prototype, x: t.x })`.
    fn materialize(&self, cx: &mut Context<'_>, value: ExprId, prototype: SymbolId, is_constant: bool) {
        let (store, record) = cx.spill(value);
        let mut properties = vec![Property::Prototype(cx.read(prototype))];
        properties.extend(fields_of(cx, record, &self.fields, is_constant));
        let instance = cx.expr(Expr::Object(properties));
        cx.replace_with_sequence(value, vec![store, instance]);
    }

    /// Whether the fields get only numbers, no `new` of the class is left, and `closed` runs no unknown code.
    fn is_proved(&self, cx: &mut Context<'_>, closed: StmtId) -> bool {
        cx.flow();
        let is_sound = |&expr: &ExprId| match (&cx[expr], cx[expr].member().map(|member| member.key)) {
            (Expr::Assign { .. }, Some(Key::Name(name))) if self.fields.contains(&name) => {
                cx.type_of(expr).is(Kinds::NUMBER)
            }
            _ => !self.class.is_made_by(cx, expr),
        };
        all_exprs(cx.function(), self.whole).iter().all(is_sound) && !region::runs_unknown_code(cx, closed, |_| false)
    }
}

/// Runs the constructor on a record, and delivers a copy of that, whose fields are all there at once.
fn construct(cx: &mut Context<'_>, new: ExprId, recipe: Recipe, destination: Destination, out: &mut Vec<StmtId>) {
    let (start, fields) = (out.len(), recipe.fields.clone());
    let record = constructors::build(cx, new, recipe, out);
    for expr in out[start..].iter().flat_map(|&stmt| all_exprs(cx.function(), stmt)).collect::<Vec<_>>() {
        if cx[expr].member().is_some_and(|member| cx[member.object].symbol() == Some(record)) {
            describe_access(cx, expr, false);
        }
    }
    let copy = Expr::Object(fields_of(cx, record, &fields, false));
    let copy = cx.expr(copy);
    describe_record(cx, copy);
    out.push(destination.deliver(cx, copy));
}

/// `x: record.x` for each field.
fn fields_of(cx: &mut Context<'_>, record: SymbolId, fields: &[Atom], is_constant: bool) -> Vec<Property> {
    let property = |&name: &Atom| {
        let member = Member { object: cx.read(record), key: Key::Name(name) };
        let load = cx.expr(Expr::Member(member));
        describe_access(cx, load, is_constant);
        Property::Value(member.key, load)
    };
    fields.iter().map(property).collect()
}

fn describe_record(cx: &mut Context<'_>, value: ExprId) {
    let facts = HeapFacts { kinds: Kinds::OBJECT, proved: Proved::NON_ESCAPING, ..HeapFacts::default() };
    cx.function_mut().set_heap_facts(value, facts);
    cx.function_mut().set_type(value, Type::of(Kinds::OBJECT));
}

fn describe_access(cx: &mut Context<'_>, access: ExprId, is_constant: bool) {
    let (object, is_load) =
        (cx[access].member().expect("it is an access").object, matches!(cx[access], Expr::Member(_)));
    describe_record(cx, object);
    let proved = if is_constant { Proved::PLAIN | Proved::CONSTANT } else { Proved::PLAIN };
    let kinds = if is_load { Kinds::NUMBER } else { Kinds::ANY };
    let code = cx.function_mut();
    code.set_heap_facts(access, HeapFacts { kinds, proved, ..HeapFacts::default() });
    code.set_old_type(access, Type::NUMBER);
}
