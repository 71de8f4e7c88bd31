//! `constructor-inlining`: `new` becomes a literal, where nothing can tell what the object inherits.
//!
//! ```js
//! class Cursor { at = 0; constructor(text) { this.text = text.trim(); } }
//! c = new Cursor(s); use(c.text[c.at]);
//!   →   c = { at: void 0, text: void 0 }; c.at = 0; c.text = s.trim(); use(c.text[c.at]);
//! ```
//!
//! This covers plain functions, and classes with no parent. `scalar-replacement` then removes the literal.
//!
//! After the last round, `new` of a class that only stores its arguments becomes a literal wherever the heap analysis
//! finds that no code looks at the instance's prototype. On some engines its other instances become literals too, with
//! a `__proto__`. There the constructor of a class that escapes is inlined too, on such a literal, and its stores stay
//! stores: `p = { __proto__: Point.prototype }; p.x = x`.
//!
//! **Sound** because the literal has the prototype, or else the constructor and the variable use it only for fields that
//! it has of its own.
//!
//! **Pays** by the call, and by an allocation or by the steps in which the object would grow.

use burnish_analysis::{Role, Site, Traits};
use burnish_ir::shape::*;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::aggregates::records::{Field, MOST_FIELDS, dismantle, field_access};
use crate::context::Context;
use crate::inlining::{decide, splice};
use crate::rewrite::hoisting::runs_once;
use crate::rewrite::statements::{Destination, Expansion};

/// What `new` does for a class with no parent, or for a function.
pub struct Recipe {
    site: Site,
    pub fields: Vec<Atom>,
    initializers: Vec<(Atom, FuncId)>,
    constructor: Option<FuncId>,
    prototype: Prototype,
}

/// What is known of the prototype of an instance.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prototype {
    /// The heap analysis knows all that is done with it.
    Private,
    /// Other code may see the instance, so it must have its prototype.
    Needed,
    /// A guard has shown that it intercepts no store to a field.
    Tested,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() || !cx.facts.knows_heap {
        return;
    }
    let mut accesses: FxHashMap<SymbolId, Vec<Field>> = FxHashMap::default();
    let mut stores = Vec::new();
    let at_startup = runs_once(cx.program(), cx.bindings(), cx.id());
    for site in cx.sites() {
        if let Some((symbol, field)) = field_access(cx, cx.id(), site.expr) {
            accesses.entry(symbol).or_default().push(field);
        } else if let Some((local, value)) = store_in(cx.function(), site.expr)
            && matches!(cx[value], Expr::New(_))
            && site.role == Role::Unused
            && site.place.is_open()
            && (site.place.loops > 0 || !at_startup)
        {
            stores.push((local.symbol, Site { expr: value, role: Role::Value, ..site }));
        }
    }
    let mut copied = 0;
    let plan = |(symbol, site): (SymbolId, Site)| {
        let used = accesses
            .get(&symbol)
            .filter(|used| cx.model().is_private(symbol) && cx.usage(symbol).reads as usize == used.len())?;
        let plan = recipe(cx, site, Prototype::Private)
            .filter(|recipe| used.iter().all(|field| recipe.fields.iter().any(|&name| Field::Name(name) == *field)))?;
        copied += plan.size(cx);
        (copied <= cx.room(site.place)).then_some((site.expr, Expansion { plan, stores_last: true }))
    };
    let pending = stores.into_iter().filter_map(plan).collect();
    cx.expand(pending, "inlined {}", expand);
}

/// Inlines the small constructors of classes that escape, on a literal with their prototype.
pub fn run_on_escaping(cx: &mut Context<'_>) {
    for id in cx.functions().into_iter().filter(|_| cx.costs.has_fast_proto_literals).collect::<Vec<_>>() {
        if !cx.bindings().census(id).traits.contains(Traits::NEW) || !cx.enter(id) || !cx.has_open_blocks() {
            continue;
        }
        // A function that does little else is probably called often.
        let is_factory = cx.census().size <= cx.costs.inline_small && !runs_once(cx.program(), cx.bindings(), id);
        let mut copied = 0;
        let plan = |site: Site| {
            let is_often = site.place.is_frequent() || (is_factory && cx.hints().is_none() && !site.place.is_cold());
            let is_fallback = cx.function().runs(site.expr).get() == Some(0.0);
            let plan =
                (is_often && !is_fallback && site.place.is_open()).then(|| recipe(cx, site, Prototype::Needed))??;
            let size = plan.size(cx);
            let limit = if site.place.is_hot() { cx.costs.inline_in_loop } else { cx.costs.inline_small / 2 };
            copied += size;
            (size <= limit && copied <= cx.room(site.place))
                .then_some((site.expr, Expansion { plan, stores_last: true }))
        };
        let pending = cx.sites().filter_map(plan).collect();
        cx.expand(pending, "inlined {}", expand);
    }
}

/// The recipe for an instance that is used only through its fields, behind a test of its prototype. Each field is
/// stored before it is read.
pub fn recipe_for_record(cx: &Context<'_>, site: Site) -> Option<Recipe> {
    let recipe = recipe(cx, site, Prototype::Tested)?;
    let stored = first_stores(cx, &recipe);
    recipe.fields.iter().all(|field| stored.contains(field)).then_some(recipe)
}

fn recipe(cx: &Context<'_>, site: Site, prototype: Prototype) -> Option<Recipe> {
    let (program, bindings, Expr::New(new)) = (cx.program(), cx.bindings(), &cx[site.expr]) else { return None };
    let Expr::Name(Name::Local(Local { symbol, early: false })) = cx[new.callee] else { return None };
    let is_non_escaping = cx.function().is_proved(site.expr, Proved::NON_ESCAPING)
        && cx.function().is_proved(new.callee, Proved::NON_ESCAPING);
    if (prototype == Prototype::Private && !is_non_escaping)
        || cx.model().record_fields(site.expr).is_some()
        || has_spread(cx.function(), &new.args)
    {
        return None;
    }
    let mut recipe = Recipe { site, fields: Vec::new(), initializers: Vec::new(), constructor: None, prototype };
    match bindings.class_in(program, symbol).map(|class| &program.functions[cx.symbol(symbol).owner][class]) {
        Some(Expr::Class(class)) if class.extends.is_none() && class.decorators.is_empty() => {
            class.members.iter().filter(|member| !member.is_static).try_for_each(|member| recipe.add(cx, member))?
        }
        // A plain function is constructed faster than a class, and its `prototype` may change.
        _ if prototype != Prototype::Private => return None,
        _ => {
            let function = &program.functions[bindings.function_in(program, symbol)?];
            if function.kind != FunctionKind::Plain || function.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR) {
                return None;
            }
            recipe.constructor = bindings.function_in(program, symbol);
        }
    }
    // A store to a field that the object lacks could meet a setter on its prototype, so only the stores that are proved
    // plain add fields.
    if prototype != Prototype::Needed {
        first_stores(cx, &recipe).into_iter().for_each(|name| recipe.add_field(name));
    }
    let fits = recipe.size(cx) <= cx.costs.inline_in_loop && recipe.fields.len() <= MOST_FIELDS;
    (fits && recipe.code().all(|id| can_inline(cx, &recipe, id))).then_some(recipe)
}

/// The fields that have initializers, and those to which the constructor stores, in statements that always run, before
/// it uses `this` in any other way.
fn first_stores(cx: &Context<'_>, recipe: &Recipe) -> Vec<Atom> {
    let mut names: Vec<Atom> = recipe.initializers.iter().map(|entry| entry.0).collect();
    let Some(code) = recipe.constructor.map(|id| &cx.program().functions[id]) else { return names };
    let is_plain = |store: ExprId| recipe.prototype == Prototype::Tested || code.is_proved(store, Proved::PLAIN);
    let uses_this =
        |exprs: Vec<ExprId>| exprs.into_iter().filter(|&expr| matches!(code[expr], Expr::This { .. })).count();
    for &stmt in &code[code.body] {
        let exprs = all_exprs(code, stmt);
        let stored = expr_of(code, stmt).and_then(|expr| match code[expr] {
            Expr::Assign { op: AssignOp::Plain, .. } if is_plain(expr) => own_field(code, expr),
            _ => None,
        });
        let known =
            exprs.iter().filter(|&&expr| own_field(code, expr).is_some_and(|name| names.contains(&name))).count();
        let is_new = stored.is_some_and(|name| !names.contains(&name));
        if uses_this(exprs) > known + usize::from(is_new)
            || any_stmt_in(code, stmt, &|stmt| matches!(stmt, Stmt::Return(_)))
        {
            break;
        }
        names.extend(stored.filter(|_| is_new));
    }
    names
}

/// The name in `this.name`, other than in a call.
fn own_field(code: &Function, expr: ExprId) -> Option<Atom> {
    match *code[expr].member().filter(|_| !matches!(code[expr], Expr::Call(_)))? {
        Member { object, key: Key::Name(name) } if matches!(code[object], Expr::This { .. }) => Some(name),
        _ => None,
    }
}

impl Recipe {
    fn code(&self) -> impl Iterator<Item = FuncId> {
        self.initializers.iter().map(|entry| entry.1).chain(self.constructor)
    }

    fn size(&self, cx: &Context<'_>) -> u32 {
        self.code().map(|id| cx.bindings().census(id).size).sum()
    }

    fn add_field(&mut self, name: Atom) {
        self.fields.extend((!self.fields.contains(&name)).then_some(name));
    }

    fn add(&mut self, cx: &Context<'_>, member: &ClassMember) -> Option<()> {
        match member.kind {
            _ if !member.decorators.is_empty() => return None,
            ClassMemberKind::Method(Key::Private(_), _) if self.prototype != Prototype::Private => return None,
            ClassMemberKind::Field(Key::Name(name), value) if name != Atom::PROTO && !self.fields.contains(&name) => {
                self.add_field(name);
                self.initializers.extend(value.map(|value| (name, value)));
            }
            ClassMemberKind::Method(_, code) if cx.program().functions[code].kind == FunctionKind::Constructor => {
                self.constructor = Some(code)
            }
            ClassMemberKind::Method(..) => {}
            _ => return None,
        }
        Some(())
    }
}

fn can_inline(cx: &Context<'_>, recipe: &Recipe, id: FuncId) -> bool {
    let (code, census) = (&cx.program().functions[id], cx.bindings().census(id));
    let exprs = || census.outline.exprs.iter().map(|site| site.expr);
    let receivers = exprs().filter(|&expr| matches!(code[expr], Expr::This { .. })).count();
    // Only the body of the constructor comes after the fields are there.
    let in_body = census.outline.exprs.iter().filter(|site| Some(id) == recipe.constructor && site.place.is_open());
    let accesses = in_body.filter(|site| own_field(code, site.expr).is_some_and(|name| recipe.fields.contains(&name)));
    (receivers == accesses.count() || (recipe.prototype == Prototype::Needed && Some(id) == recipe.constructor))
        && census.children.is_empty()
        && (Some(id) != recipe.constructor || !census.traits.intersects(Traits::RETURNS_VALUE | Traits::CLEANUP))
        && decide::shares_outer_variables(cx, id)
        && decide::obstacle_in_body(cx, recipe.site, id, true).is_none()
}

fn expand(cx: &mut Context<'_>, new: ExprId, recipe: Recipe, destination: Destination, out: &mut Vec<StmtId>) {
    let object = build(cx, new, recipe, out);
    let object = cx.read(object);
    out.push(destination.deliver(cx, object));
}

/// Pushes the statements that make the instance, and returns its variable.
pub fn build(cx: &mut Context<'_>, new: ExprId, recipe: Recipe, out: &mut Vec<StmtId>) -> SymbolId {
    let Expr::New(call) = cx[new].clone() else { unreachable!("planned for `new`") };
    let (mut steps, object) = (Vec::new(), cx.named_temporary("self"));
    let given: Vec<_> = call.args.iter().map(|&arg| cx.hold(arg, &mut steps)).collect();
    let prototype = (recipe.prototype == Prototype::Needed).then(|| prototype_for(cx, call.callee));
    let fields = recipe.fields.iter().map(|&name| Property::Value(Key::Name(name), cx.expr(Expr::UNDEFINED)));
    let literal = Expr::Object(prototype.into_iter().chain(fields).collect());
    let literal = cx.expr(literal);
    steps.push(cx.store(object, literal));
    out.extend(steps.into_iter().map(|step| cx.expr_stmt(step)));
    let place = recipe.site.place;
    for (name, initializer) in recipe.initializers {
        let value = cx.named_temporary("value");
        splice::on_receiver(cx, (new, initializer), (object, Vec::new()), place, Destination::Variable(value), out);
        let (field, value) = (Member { object: cx.read(object), key: Key::Name(name) }, cx.read(value));
        let store = cx.assign(Target::Member(field), value);
        out.push(cx.expr_stmt(store));
    }
    if let Some(constructor) = recipe.constructor {
        let args = given.into_iter().map(|held| cx.again(held)).collect();
        splice::on_receiver(cx, (new, constructor), (object, args), place, Destination::Nowhere, out);
    }
    object
}

/// `__proto__: class.prototype`.
fn prototype_for(cx: &mut Context<'_>, class: ExprId) -> Property {
    let class = cx[class].clone();
    let object = cx.expr(class);
    let load = cx.expr(Expr::Member(Member { object, key: Key::Name(Atom::PROTOTYPE) }));
    cx.prove(load, Proved::PLAIN);
    Property::Prototype(load)
}

/// Turns `new` of a class that only stores its arguments into a literal. This runs late, since the heap analysis
/// follows the instances of one class more cheaply than many literals.
pub fn to_literals(cx: &mut Context<'_>) {
    for id in cx.functions().into_iter().filter(|_| cx.facts.knows_heap).collect::<Vec<_>>() {
        if cx.bindings().census(id).traits.contains(Traits::NEW) && cx.enter(id) {
            cx.sites().for_each(|site| _ = to_literal(cx, site));
        }
    }
}

fn to_literal(cx: &mut Context<'_>, site: Site) -> Option<()> {
    let Expr::New(new) = cx[site.expr].clone() else { return None };
    let (fields, inherits) =
        (cx.model().record_fields(site.expr)?, !cx.function().is_proved(site.expr, Proved::PROTOTYPE_UNOBSERVED));
    if inherits && !can_name_prototype(cx, site, new.callee) {
        return None;
    }
    let positions = || fields.iter().filter_map(|(_, value)| value.clone().ok());
    let is_in_order = positions().eq(0..new.args.len()) && cx.model().can_drop(new.callee);
    let has_room = is_in_order || (cx.is_open() && site.place.is_open());
    let can_replace = has_room && fields.iter().all(|field| field.0 != Atom::PROTO);
    if !can_replace || !cx.rewrite(site.expr, "replaced {} by a literal") {
        return None;
    }
    let mut steps = Vec::new();
    let prototype = inherits.then(|| prototype_for(cx, new.callee));
    let values: Vec<ExprId> = if is_in_order {
        fields
            .iter()
            .map(|(_, value)| value.clone().map_or_else(|value| cx.literal(value), |at| new.args[at]))
            .collect()
    } else {
        dismantle(cx, site.expr, &mut steps).into_iter().map(|(_, value)| cx.expr(value)).collect()
    };
    let properties = fields.iter().zip(values).map(|(field, value)| Property::Value(Key::Name(field.0), value));
    steps.push(cx.expr(Expr::Object(prototype.into_iter().chain(properties).collect())));
    cx.replace_with_sequence(site.expr, steps);
    Some(())
}

/// Whether a literal that inherits from `callee.prototype` would pay, and may read that before or after the arguments.
fn can_name_prototype(cx: &Context<'_>, site: Site, callee: ExprId) -> bool {
    let is_often =
        site.place.is_frequent() || !(site.place.is_cold() || runs_once(cx.program(), cx.bindings(), cx.id()));
    let is_stable = |symbol| cx.bindings().is_stable(cx.program(), symbol);
    cx.costs.has_fast_proto_literals
        && is_often
        && cx.function().is_proved(site.expr, Proved::REPEATABLE)
        && matches!(cx[callee], Expr::Name(Name::Local(Local { symbol, early: false })) if is_stable(symbol))
}
