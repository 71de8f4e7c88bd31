//! Decides which sites, functions and classes change. It starts with all that can change in isolation, and withdraws
//! those that depend on one that cannot, up to a fixed point.

use burnish_analysis::*;
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::{Context, is_open};
use crate::inlining::decide::depends_on_mode;
use crate::rewrite::hoisting::Homes;

/// A call that would need more tests of its receiver's class stays as it is.
const MOST_CASES: usize = 8;

pub struct Plan<'d> {
    pub dispatches: &'d Dispatches,
    changes_site: Vec<bool>,
    /// The function that will hold the factory of each class that changes.
    pub homes: IdVec<InstanceClassId, Option<FuncId>>,
    /// The index of each site in `dispatches.sites`.
    positions: FxHashMap<(FuncId, ExprId), usize>,
}

/// The code that one class of a hierarchy, or a function, runs for each instance.
pub struct Layer {
    pub constructor: Option<FuncId>,
    pub fields: Vec<(Atom, Option<FuncId>)>,
}

impl Layer {
    /// The layers from the class itself to its furthest ancestor. `None` if one has a member that a literal cannot
    /// have.
    pub fn all_of(program: &Program, maker: &Constructor) -> Option<Vec<Self>> {
        let of_class = |&(function, expr): &(FuncId, ExprId)| {
            let Expr::Class(class) = &program.functions[function][expr] else { return None };
            let mut layer = Self { constructor: None, fields: Vec::new() };
            for member in class.members.iter().filter(|member| !member.is_static) {
                match member.kind {
                    ClassMemberKind::Field(Key::Name(name), value) => layer.fields.push((name, value)),
                    ClassMemberKind::Method(Key::Name(_) | Key::Computed(_), code) => {
                        let kind = program.functions[code].kind;
                        let constructs = matches!(kind, FunctionKind::Constructor | FunctionKind::DerivedConstructor);
                        layer.constructor = layer.constructor.or(constructs.then_some(code));
                    }
                    _ => return None,
                }
            }
            Some(layer)
        };
        match maker {
            &Constructor::Function(function) => Some(vec![Self { constructor: Some(function), fields: Vec::new() }]),
            Constructor::Class(lineage) => lineage.iter().map(of_class).collect(),
        }
    }

    pub fn code(&self) -> impl Iterator<Item = FuncId> {
        self.fields.iter().filter_map(|field| field.1).chain(self.constructor)
    }
}

/// The functions that a site would call by name.
pub fn callees(form: &DispatchKind) -> Vec<FuncId> {
    match form {
        &(DispatchKind::Direct(callee) | DispatchKind::Named(callee) | DispatchKind::Forwarded(callee)) => vec![callee],
        DispatchKind::Virtual(cases) => cases.chunk_by(|a, b| a.1 == b.1).map(|group| group[0].1).collect(),
        DispatchKind::Mixed(cases) => cases.iter().map(|case| case.1).collect(),
        DispatchKind::New(_) | DispatchKind::Instanceof(_) => Vec::new(),
    }
}

/// The classes whose instances a site makes, or tells apart by their tags.
pub fn classes(form: &DispatchKind) -> Vec<InstanceClassId> {
    match form {
        DispatchKind::Virtual(cases) | DispatchKind::Mixed(cases) => cases.iter().map(|case| case.0).collect(),
        &DispatchKind::New(class) => vec![class],
        DispatchKind::Instanceof(classes) => classes.clone(),
        DispatchKind::Direct(_) | DispatchKind::Named(_) | DispatchKind::Forwarded(_) => Vec::new(),
    }
}

impl<'d> Plan<'d> {
    pub fn of(cx: &Context<'_>, dispatches: &'d Dispatches) -> Self {
        let (reach, sites) = (Homes::new(cx), &dispatches.sites);
        let homes: IdVec<_, _> = dispatches.classes.values().map(|class| home_of(cx, class)).collect();
        let mut movable = FxHashMap::default();
        let mut can_change = |dispatch: &Dispatch| {
            let (code, callees) = (&cx.program().functions[dispatch.function], callees(&dispatch.form));
            let home = if let DispatchKind::New(class) = dispatch.form { homes[class] } else { None };
            let mut owners = callees.iter().filter_map(|&callee| cx.bindings().info(callee).parent).chain(home);
            let has_room =
                (is_open(code) && dispatch.site.place.is_open()) || !super::sites::needs_variables(code, dispatch);
            has_room
                && is_editable(code, dispatch)
                && callees.len() <= MOST_CASES
                && callees.iter().all(|&callee| *movable.entry(callee).or_insert_with(|| can_copy(cx, callee)))
                && owners.all(|owner| reach.outward(cx, dispatch.function).any(|around| around == owner))
        };
        let changes_site = sites.iter().map(&mut can_change).collect();
        let positions = sites.iter().enumerate().map(|(at, it)| ((it.function, it.site.expr), at)).collect();
        let mut plan = Self { dispatches, changes_site, homes, positions };
        while plan.withdraw(cx) {}
        plan
    }

    /// Withdraws what needs something that does not change. Returns whether there was any.
    fn withdraw(&mut self, cx: &Context<'_>) -> bool {
        let (dispatches, mut verdicts) = (self.dispatches, FxHashMap::default());
        let mut can_go = |plan: &Self, id: FuncId| *verdicts.entry(id).or_insert_with(|| plan.loses_super(cx, id));
        let mut has_withdrawn = false;
        for (id, class) in dispatches.classes.iter() {
            let Some(layers) = self.homes[id].and_then(|_| Layer::all_of(cx.program(), &class.maker)) else { continue };
            let stays = class.sites.iter().flatten().any(|&site| !self.changes_site[site]);
            if stays || !layers.iter().flat_map(Layer::code).all(|code| can_go(self, code)) {
                (self.homes[id], has_withdrawn) = (None, true);
            }
        }
        // A method must lose all its calls, or else both it and its copy would stay in the output.
        let mut whole = FxHashMap::default();
        for (at, dispatch) in dispatches.sites.iter().enumerate() {
            let mut is_whole =
                |id: FuncId| *whole.entry(id).or_insert_with(|| self.loses_all_runs(id) && can_go(self, id));
            let holds = || classes(&dispatch.form).iter().all(|&class| self.homes[class].is_some());
            if self.changes_site[at] && !(holds() && callees(&dispatch.form).into_iter().all(&mut is_whole)) {
                (self.changes_site[at], has_withdrawn) = (false, true);
            }
        }
        has_withdrawn
    }

    fn changes(&self, function: FuncId, expr: ExprId) -> bool {
        self.positions.get(&(function, expr)).is_some_and(|&at| self.changes_site[at])
    }

    /// Whether nothing will run the original of a function.
    pub fn loses_all_runs(&self, id: FuncId) -> bool {
        self.dispatches
            .runs
            .get(&id)
            .is_some_and(|sites| sites.iter().all(|&(caller, expr)| self.changes(caller, expr)))
    }

    /// Whether each `super.name` of a function is at a site that changes.
    fn loses_super(&self, cx: &Context<'_>, id: FuncId) -> bool {
        cx.sharing_receiver(id).into_iter().all(|inner| {
            let (code, census) = (&cx.program().functions[inner], cx.bindings().census(inner));
            let exprs = || census.outline.exprs.iter().map(|site| site.expr);
            let is_super = |expr: ExprId| matches!(code[expr], Expr::Super);
            let goes =
                |&expr: &ExprId| code[expr].member().is_some_and(|it| is_super(it.object)) && self.changes(inner, expr);
            !census.traits.contains(Traits::HOME)
                || exprs().filter(|&it| is_super(it)).count() == exprs().filter(goes).count()
        })
    }

    pub fn sites(&self) -> impl Iterator<Item = &'d Dispatch> {
        self.dispatches.sites.iter().zip(&self.changes_site).filter(|entry| *entry.1).map(|entry| entry.0)
    }

    /// The classes that get a factory, each with its home.
    pub fn classes(&self) -> impl Iterator<Item = (InstanceClassId, FuncId)> {
        self.homes.iter().filter_map(|(class, home)| Some((class, (*home)?)))
    }

    /// The classes whose instances need a tag.
    pub fn tagged(&self) -> FxHashSet<InstanceClassId> {
        self.sites().filter(|it| !matches!(it.form, DispatchKind::New(_))).flat_map(|it| classes(&it.form)).collect()
    }
}

fn is_editable(code: &Function, dispatch: &Dispatch) -> bool {
    let has_plain_arguments = match &code[dispatch.site.expr] {
        Expr::Call(call) => {
            matches!(dispatch.form, DispatchKind::Direct(_) | DispatchKind::Named(_))
                || !shape::has_spread(code, &call.args)
        }
        _ => true,
    };
    has_plain_arguments && !code.is(FunctionFlags::VERBATIM) && !dispatch.site.place.within.contains(Within::KEPT)
}

/// The function that can hold the factory of a class. It sees the new functions for all of the class's layers.
fn home_of(cx: &Context<'_>, class: &InstanceClass) -> Option<FuncId> {
    let (bindings, layers) = (cx.bindings(), class.sites.as_ref().and(Layer::all_of(cx.program(), &class.maker))?);
    let owners: Vec<FuncId> = match &class.maker {
        &Constructor::Function(function) => vec![bindings.info(function).parent?],
        Constructor::Class(lineage) => lineage.iter().map(|class| class.0).collect(),
    };
    let is_simple = |id: FuncId| {
        !bindings.census(id).traits.contains(Traits::RETURNS_VALUE)
            && (cx.program().functions[id].rest.is_none() || cx.facts.trust.array_iteration_is_intact())
    };
    let fits = owners.windows(2).all(|pair| bindings.ancestors(pair[0]).any(|around| around == pair[1]))
        && can_hold_functions(cx, owners[0])
        && layers.iter().flat_map(Layer::code).all(|code| can_copy(cx, code))
        && layers.iter().filter_map(|layer| layer.constructor).all(is_simple);
    fits.then_some(owners[0])
}

fn can_hold_functions(cx: &Context<'_>, id: FuncId) -> bool {
    let function = &cx.program().functions[id];
    is_open(function)
        && !function.is(FunctionFlags::ISOLATED)
        && !cx.bindings().census(id).traits.contains(Traits::PINNED_SCOPE)
        && cx.bindings().runs_at_most_once(cx.program(), id)
}

/// Whether a copy of a function can be declared at the top of the function around it, and take its receiver as a
/// parameter.
fn can_copy(cx: &Context<'_>, id: FuncId) -> bool {
    let (program, bindings) = (cx.program(), cx.bindings());
    let (function, Some(owner)) = (&program.functions[id], bindings.info(id).parent) else { return false };
    let is_in_scope = |entry: &Use| {
        let Symbol { owner: holder, kind, .. } = *cx.symbol(entry.symbol);
        let is_inner = bindings.info(holder).depth > bindings.info(owner).depth;
        let is_own_name =
            Some(entry.symbol) == function.own_name && (entry.reads > 0 || cx.usage(entry.symbol).writes > 1);
        let is_single =
            || bindings.runs_at_most_once(program, holder) && bindings.is_function_wide(program, entry.symbol);
        !is_own_name && (is_inner || (kind != SymbolKind::Arguments && is_single()))
    };
    let is_settled = |&inner: &FuncId| {
        let (code, sites) = (&program.functions[inner], &bindings.census(inner).outline.exprs);
        let needs_its_class = |site: &Site| match &code[site.expr] {
            Expr::NewTarget => true,
            Expr::Call(call) => {
                matches!(call.callee, Callee::Super) && super_call(function) != Some(site.expr).filter(|_| inner == id)
            }
            Expr::Chain(chain) => matches!(chain.head, Callee::Super),
            _ => false,
        };
        !sites.iter().any(needs_its_class)
            && !code.is(FunctionFlags::FIXED_SCOPES | FunctionFlags::VERBATIM | FunctionFlags::ISOLATED)
    };
    can_hold_functions(cx, owner)
        && function.arguments.is_none()
        && (function.kind != FunctionKind::Arrow || !bindings.uses_receiver(program, id))
        && (function.kind != FunctionKind::DerivedConstructor
            || super_call(function).is_some_and(|call| is_receiver_bound(cx, id, call)))
        && !bindings.deep_traits(id).intersects(Traits::UNIQUE_SITE | Traits::KEPT | Traits::PRIVATE_NAME)
        && bindings.nested(id).flat_map(|inner| &bindings.census(inner).uses).all(is_in_scope)
        && cx.sharing_receiver(id).iter().all(is_settled)
        && (!needs_simple_params(program, id, owner) || can_simplify_params(cx, id) || !depends_on_mode(cx, id, false))
}

/// The `super(…)` that a constructor is sure to run: a statement of its body, before any `return`, with no spread.
pub fn super_call(code: &Function) -> Option<ExprId> {
    let returns = |stmt: StmtId| shape::any_stmt_in(code, stmt, &|stmt| matches!(stmt, Stmt::Return(_)));
    let mut exprs =
        code[code.body].iter().take_while(|&&stmt| !returns(stmt)).filter_map(|&stmt| shape::expr_of(code, stmt));
    exprs.find(|&expr| match &code[expr] {
        Expr::Call(call) => matches!(call.callee, Callee::Super) && !shape::has_spread(code, &call.args),
        _ => false,
    })
}

/// Whether a derived constructor uses `this` only after its call of `super`.
fn is_receiver_bound(cx: &Context<'_>, id: FuncId, call: ExprId) -> bool {
    let (code, mut is_bound) = (&cx.program().functions[id], true);
    let mut visit = |part: &Part<'_>| match *part {
        Part::Expr(&expr) => is_bound &= !matches!(code[expr], Expr::This { .. } | Expr::Super),
        Part::Function(&inner) if cx.program().functions[inner].kind == FunctionKind::Arrow => {
            is_bound &= !cx.bindings().uses_receiver(cx.program(), inner)
        }
        _ => {}
    };
    code.signature_parts(&mut |part| code.walk(part, &mut visit));
    let end = code[code.body].iter().position(|&stmt| shape::expr_of(code, stmt) == Some(call));
    code[code.body][..=end.expect("the call is a statement")].iter().for_each(|&stmt| code.walk_stmt(stmt, &mut visit));
    is_bound
}

/// Whether a strict function's copy in the sloppy `owner` needs its parameters simplified. It has to say
/// `"use strict"`, which only a function with simple parameters can. Failing that, the copy may be sloppy.
pub fn needs_simple_params(program: &Program, id: FuncId, owner: FuncId) -> bool {
    let function = &program.functions[id];
    function.is(FunctionFlags::STRICT)
        && !program.functions[owner].is(FunctionFlags::STRICT)
        && !function.has_simple_params()
}

pub fn can_simplify_params(cx: &Context<'_>, id: FuncId) -> bool {
    let (function, bindings) = (&cx.program().functions[id], cx.bindings());
    let is_early = |entry: &Use| entry.early && cx.symbol(entry.symbol).kind == SymbolKind::Parameter;
    // A `var` with the name of a parameter starts with its value, but is another binding for the closures in defaults.
    let has_closure = bindings.census(id).children.iter().any(|child| child.place.within.contains(Within::SIGNATURE));
    function.rest.is_none()
        && !has_closure
        && !function.is(FunctionFlags::GENERATOR)
        && !bindings.nested(id).flat_map(|inner| &bindings.census(inner).uses).any(is_early)
}
