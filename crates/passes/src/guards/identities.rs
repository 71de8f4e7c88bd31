//! The variables that a guard compares with. Each holds the latest closure of one function, stored as that is made.
//!
//! Such a variable lives in a *home*: a function that encloses both the guard and the guarded function, and that sees
//! all the free variables of the latter. So a closure that passes the guard uses the very variables that the guard
//! sees.
//!
//! A function that has no free variable may be sent to a worker as text, where the variable is missing. Its guards start
//! with `typeof known === "function"`, and the variable keeps a name that no global of the worker is likely to have.

use burnish_analysis::builtins::Builtin;
use burnish_analysis::{EffectModel, Site, Traits};
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::{Context, is_open};
use crate::rewrite::hoisting::{Hoisted, Homes, runs_once};
use crate::rewrite::static_code::may_replace_methods;

/// Where a function is made.
#[derive(Clone, Copy)]
pub struct Definition {
    /// The name of the property that it is made for.
    pub property: Option<Atom>,
    maker: Maker,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Maker {
    /// A declaration at the top of a function.
    Declaration(SymbolId),
    Expression(ExprId),
    Object(ExprId),
    Class {
        class: ExprId,
        is_static: bool,
    },
    /// No expression is sure to give the function.
    Hidden,
}

/// The functions that one function makes.
pub fn definitions(cx: &Context<'_>, id: FuncId) -> Vec<(FuncId, Definition)> {
    let (program, census) = (cx.program(), cx.bindings().census(id));
    let (code, model, mut found) = (&program.functions[id], cx.model_of(id), FxHashMap::default());
    for &Site { expr, place, .. } in census.outline.exprs.iter().filter(|_| !census.children.is_empty()) {
        let mut add = |function, key: Option<Key>, maker| {
            let property = if let Some(Key::Name(name)) = key { Some(name) } else { None };
            found.insert(function, Definition { property, maker: if place.is_open() { maker } else { Maker::Hidden } });
        };
        let plain = |value: ExprId| match code[value] {
            Expr::Function(function) if program.functions[function].name != FunctionName::FromKey => Some(function),
            _ => None,
        };
        let mut values = vec![(None, expr)];
        match &code[expr] {
            &Expr::Assign { target: Target::Member(member), value, .. } => values.push((Some(member.key), value)),
            Expr::Object(properties) => {
                let mut later = LaterKeys::default();
                for property in properties.iter().rev() {
                    match *property {
                        Property::Method(key, method) => {
                            add(
                                method,
                                Some(key),
                                if later.note(model, key) { Maker::Object(expr) } else { Maker::Hidden },
                            );
                        }
                        Property::Value(key, value) => {
                            later.note(model, key);
                            values.push((Some(key), value));
                        }
                        Property::Spread(_) => later.may_be_any = true,
                        Property::Prototype(_) => {}
                    }
                }
            }
            Expr::Class(class) => {
                let mut later = [LaterKeys::default(), LaterKeys::default()];
                let is_plain = class.name != FunctionName::FromKey
                    && class.decorators.is_empty()
                    && class.members.iter().all(|member| member.decorators.is_empty());
                for &ClassMember { kind, is_static, .. } in class.members.iter().rev() {
                    let (ClassMemberKind::Method(key, _) | ClassMemberKind::AutoAccessor(key, _)) = kind else {
                        continue;
                    };
                    let stays = later[usize::from(is_static)].note(model, key) && is_plain;
                    if let ClassMemberKind::Method(_, method) = kind {
                        add(
                            method,
                            Some(key),
                            if stays { Maker::Class { class: expr, is_static } } else { Maker::Hidden },
                        );
                    }
                }
            }
            _ => {}
        }
        for (key, value) in values {
            plain(value).into_iter().for_each(|function| add(function, key, Maker::Expression(value)));
        }
    }
    for &stmt in &code[code.body] {
        if let Stmt::Function(Name::Local(Local { symbol, .. }), function) = code[stmt]
            && cx.bindings().function_in(program, symbol) == Some(function)
        {
            found.insert(function, Definition { property: None, maker: Maker::Declaration(symbol) });
        }
    }
    found.into_iter().collect()
}

/// The keys after some place in a literal or a class, any of which could replace what is defined there.
#[derive(Default)]
struct LaterKeys {
    names: FxHashSet<Atom>,
    may_be_any: bool,
}

impl LaterKeys {
    /// Adds `key`, which comes before those noted so far. Returns whether it is a name that none of them can replace.
    fn note(&mut self, model: EffectModel<'_>, key: Key) -> bool {
        match key {
            Key::Name(name) => return self.names.insert(name) && !self.may_be_any,
            Key::Computed(key) => self.may_be_any |= !model.is_symbol(key),
            Key::Private(_) => {}
        }
        false
    }
}

/// What a variable of a home holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Held {
    Function(FuncId),
    /// The class with this own name.
    Class(SymbolId),
    Invoker,
    /// The standard method of arrays with this name.
    ArrayMethod(Atom),
}

/// Builds the first value of a variable, given the variable's name.
type Make = fn(&mut Context<'_>, Atom) -> ExprId;

/// The means by which a call that fails its guard passes its receiver. Plain `f.call(…)` would find any `call` that `f`
/// has of its own.
#[derive(Clone, Copy)]
pub enum Invoker {
    /// `call.call` of the empty function in this variable.
    Empty(SymbolId),
    /// The variable holds `call.bind(call)`, as it must if the file may change `call`.
    Bound(SymbolId),
    /// `Function.prototype.call.call`, which needs no variable.
    Standard,
}

impl Invoker {
    /// A call of the first of `args` on the second. It is taken never to run.
    pub fn call(self, cx: &mut Context<'_>, args: Vec<ExprId>) -> ExprId {
        let call = match self {
            Self::Empty(variable) => {
                let call = cx.member_of(variable, "call");
                let callee = Member { object: cx.expr(Expr::Member(call)), key: call.key };
                cx.call(Callee::Method(callee), args)
            }
            Self::Bound(variable) => {
                let callee = cx.read(variable);
                cx.call(Callee::Value(callee), args)
            }
            Self::Standard => cx.call_builtin("Function.prototype.call.call", args),
        };
        cx.function_mut().set_runs(call, Runs::new(0.0));
        call
    }
}

/// A standard method that a guard compares with.
#[derive(Clone, Copy)]
pub enum Standard {
    Held(SymbolId),
    /// It is looked up each time, since no variable can hold it.
    Named(Builtin),
}

impl Standard {
    pub fn read(self, cx: &mut Context<'_>) -> ExprId {
        match self {
            Self::Held(variable) => cx.read(variable),
            Self::Named(method) => cx.builtin_at(method.path()),
        }
    }
}

/// The variable that a guard compares with.
#[derive(Clone, Copy)]
pub struct Known {
    variable: SymbolId,
    may_be_missing: bool,
}

impl Known {
    /// The test that `callee` holds the known function.
    pub fn test(self, cx: &mut Context<'_>, callee: SymbolId) -> ExprId {
        let mut tests = Vec::new();
        if self.may_be_missing {
            let kind = cx.expr(Expr::TypeofName(Name::initialized(self.variable)));
            tests.push(cx.binary(BinaryOp::StrictEq, kind, "function"));
        }
        let is_same = Expr::Binary(BinaryOp::StrictEq, cx.read(callee), cx.read(self.variable));
        tests.push(cx.expr(is_same));
        cx.all_of(tests)
    }
}

pub struct Identities {
    homes: Homes,
    variables: FxHashMap<(FuncId, Held), SymbolId>,
    /// Each function that a guard looks for, with its home, in the order of first use.
    wanted: Vec<(FuncId, FuncId)>,
    hoisted: Hoisted,
    /// The variables that start as empty functions, with their homes.
    declared: Vec<(FuncId, SymbolId)>,
    /// How many variables have been given names that stay.
    pinned: u32,
}

impl Identities {
    pub fn new(cx: &Context<'_>) -> Self {
        let (variables, wanted, hoisted, declared) = Default::default();
        Self { homes: Homes::new(cx), variables, wanted, hoisted, declared, pinned: 0 }
    }

    /// The possible homes for the guards in `user`, innermost first. One may start late: see [`Self::add`].
    fn around<'a>(&'a self, cx: &'a Context<'_>, user: FuncId) -> impl Iterator<Item = FuncId> {
        self.homes.outward(cx, user).filter(|&id| is_open(&cx.program().functions[id]))
    }

    /// The variable of `home` for `held`. Where an import cycle may run a guard before `make` has given its value, it is
    /// declared as a function, which no callee equals.
    fn add(&mut self, cx: &mut Context<'_>, (home, held): (FuncId, Held), name: Atom, make: Option<Make>) -> SymbolId {
        *self.variables.entry((home, held)).or_insert_with(|| {
            let variable = cx.variable_of(home, name);
            if make.is_none() || self.homes.starts_late(cx, home) {
                self.declared.push((home, variable));
            }
            make.into_iter().for_each(|make| self.hoisted.fill(home, variable, move |cx| make(cx, name)));
            variable
        })
    }

    /// The home for a guard on `callee` in the current function.
    pub fn home(&self, cx: &Context<'_>, callee: FuncId, Definition { maker, .. }: Definition) -> Option<FuncId> {
        let (bindings, info) = (cx.bindings(), cx.bindings().info(callee));
        let parent = info.parent.filter(|&parent| maker != Maker::Hidden && cx.can_edit(parent))?;
        let sees = |user: FuncId, home: FuncId| self.around(cx, user).any(|around| around == home);
        let home = Homes::outward_if_tested(cx, cx.id()).find(|&home| sees(parent, home))?;
        let own_name = class_of(cx, callee).and_then(|class| class.own_name);
        let is_made_once = parent == home && info.place.loops == 0;
        let is_shared = |symbol: SymbolId| match cx.symbol(symbol).owner {
            owner if owner == callee => true,
            _ if Some(symbol) == own_name => is_made_once && cx.usage(symbol).writes == 1,
            owner => {
                bindings.info(owner).depth <= bindings.info(home).depth
                    && bindings.is_function_wide(cx.program(), symbol)
            }
        };
        // A static block is part of the text of its class, which must have free variables already.
        let can_store = class_of(cx, callee)
            .filter(|class| may_replace_methods(cx, class))
            .is_none_or(|class| class.members.iter().filter_map(ClassMember::code).any(|member| sees(member, home)));
        let has_private_names = info.census.traits.contains(Traits::PRIVATE_NAME);
        (can_store
            && (is_made_once || !has_private_names)
            && info.census.uses.iter().all(|entry| is_shared(entry.symbol)))
        .then_some(home)
    }

    /// The variable that holds `callee`, for a guard in the current function. Until the closure is made, it holds what no
    /// callee equals.
    pub fn function(&mut self, cx: &mut Context<'_>, home: FuncId, callee: FuncId) -> Known {
        if !self.variables.contains_key(&(home, Held::Function(callee))) {
            self.wanted.push((callee, home));
        }
        let name = cx.intern("known");
        let make: Make = |cx, _| cx.literal(f64::NAN);
        let make = Some(make).filter(|_| !self.homes.starts_late(cx, home));
        let variable = self.add(cx, (home, Held::Function(callee)), name, make);
        let between = cx.bindings().ancestors(cx.id()).take_while(|&id| id != home);
        let self_contained: Vec<FuncId> = between.filter(|&id| self.homes.is_self_contained(cx, id)).collect();
        for &id in &self_contained {
            cx.annotate().functions[id].flags |= FunctionFlags::SELF_CONTAINED;
        }
        if !self_contained.is_empty() && cx.symbol(variable).pins.is_empty() {
            self.pin_name(cx, variable);
        }
        Known { variable, may_be_missing: !self_contained.is_empty() }
    }

    /// Gives a variable a name that the file does not use, and that it keeps when the file is minified.
    fn pin_name(&mut self, cx: &mut Context<'_>, variable: SymbolId) {
        let mut names = (self.pinned..).map(|number| format!("$burnish{number}"));
        let name = names.find(|name| cx.program().atoms.find(name).is_none()).expect("there are ever more names");
        self.pinned += 1;
        let name = cx.intern(&name);
        let symbol = &mut cx.annotate().symbols[variable];
        (symbol.name, symbol.pins) = (name, Pins::NAME);
    }

    /// The variable that stands for a class's own name outside it.
    pub fn class(&mut self, cx: &mut Context<'_>, home: FuncId, own_name: SymbolId) -> SymbolId {
        let name = cx.intern("knownClass");
        *self.variables.entry((home, Held::Class(own_name))).or_insert_with(|| cx.variable_of(home, name))
    }

    /// A home for a built-in: the outermost, so that it is looked up least often. One that the file may change needs a
    /// home that runs before all else, where it is still as the file found it.
    fn home_for_builtin(&self, cx: &Context<'_>, holder: Builtin, name: &str) -> Option<FuncId> {
        let is_rare = |&home: &FuncId| home != cx.id() || runs_once(cx.program(), cx.bindings(), home);
        let finds_it = |&home: &FuncId| cx.facts.trust.is_intact(holder, name) || self.homes.runs_first(cx, home);
        self.around(cx, cx.id()).last().filter(is_rare).filter(finds_it)
    }

    /// Where the current function finds the standard method of arrays with this name.
    pub fn array_method(&mut self, cx: &mut Context<'_>, name: Atom) -> Option<Standard> {
        let text = &cx.program().atoms[name];
        let Some(home) = self.home_for_builtin(cx, Builtin::ARRAY_PROTOTYPE, text) else {
            let method = Builtin::ARRAY_PROTOTYPE.member(text)?;
            return cx.model().can_name_builtin(method.path()).then_some(Standard::Named(method));
        };
        let make: Make = |cx, name| {
            let object = cx.expr(Expr::Array(Vec::new()));
            cx.expr(Expr::Member(Member { object, key: Key::Name(name) }))
        };
        Some(Standard::Held(self.add(cx, (home, Held::ArrayMethod(name)), name, Some(make))))
    }

    /// The invoker for the current function.
    pub fn invoker(&mut self, cx: &mut Context<'_>) -> Option<Invoker> {
        let Some(home) = self.home_for_builtin(cx, Builtin::FUNCTION_PROTOTYPE, "call") else {
            return cx.model().can_name_builtin("Function.prototype.call").then_some(Invoker::Standard);
        };
        let (name, is_bound) = (cx.intern("invoke"), !cx.facts.trust.is_intact(Builtin::FUNCTION_PROTOTYPE, "call"));
        let make: Make = |cx, _| {
            let [object, argument] = [(); 2].map(|()| {
                let function = cx.new_function(FunctionKind::Plain);
                let (object, key) = (cx.expr(Expr::Function(function)), Key::Name(cx.intern("call")));
                cx.expr(Expr::Member(Member { object, key }))
            });
            let key = Key::Name(cx.intern("bind"));
            cx.call(Callee::Method(Member { object, key }), vec![argument])
        };
        let variable = self.add(cx, (home, Held::Invoker), name, is_bound.then_some(make));
        Some(if is_bound { Invoker::Bound(variable) } else { Invoker::Empty(variable) })
    }

    /// Stores each function in its variable where it is made.
    pub fn store(mut self, cx: &mut Context<'_>) {
        cx.commit();
        let mut wanted = std::mem::take(&mut self.wanted);
        let parent = |cx: &Context<'_>, callee| cx.bindings().info(callee).parent.expect("a callee has a parent");
        wanted.sort_by_key(|&(callee, _)| parent(cx, callee));
        let groups: Vec<_> = wanted.chunk_by(|a, b| parent(cx, a.0) == parent(cx, b.0)).collect();
        for group in groups {
            let entered = cx.enter(parent(cx, group[0].0));
            assert!(entered, "a function with a home has a parent that can be edited");
            let definitions: FxHashMap<_, _> = definitions(cx, cx.id()).into_iter().collect();
            let mut stores: Vec<Store> =
                group.iter().map(|&(callee, home)| self.plan(cx, callee, home, definitions[&callee])).collect();
            stores.sort_by_key(|store| store.maker);
            cx.at(Span::default());
            stores.chunk_by(|a, b| a.maker == b.maker).for_each(|stores| store_at_maker(cx, stores));
        }
        self.hoisted.store(cx);
        for (home, variable) in self.declared {
            let entered = cx.enter(home);
            assert!(entered, "a home is open");
            let function = cx.new_function(FunctionKind::Plain);
            let strictness = cx.function().flags & FunctionFlags::STRICT;
            cx.annotate().functions[function].flags |= strictness;
            let declaration = cx.stmt(Stmt::Function(Name::initialized(variable), function));
            cx.prepend(vec![declaration]);
        }
    }

    fn plan(
        &self,
        cx: &Context<'_>,
        callee: FuncId,
        home: FuncId,
        Definition { property, maker }: Definition,
    ) -> Store {
        let own_name = class_of(cx, callee).and_then(|class| class.own_name);
        let class = own_name.and_then(|name| self.variables.get(&(home, Held::Class(name))).copied());
        let is_static = matches!(maker, Maker::Class { is_static: true, .. });
        let maker =
            if let Maker::Class { class, .. } = maker { Maker::Class { class, is_static: false } } else { maker };
        let path = (matches!(maker, Maker::Class { .. }) && !is_static).then_some(Atom::PROTOTYPE).into_iter();
        let path = path.chain(property.filter(|_| !matches!(maker, Maker::Expression(_)))).collect();
        Store { maker, home, variable: self.variables[&(home, Held::Function(callee))], path, class }
    }
}

/// The class that a function is a member of.
pub fn class_of<'c>(cx: &'c Context<'_>, member: FuncId) -> Option<&'c Class> {
    let info = cx.bindings().info(member);
    let Expr::Class(class) = &cx.program().functions[info.parent?][info.class?] else { return None };
    Some(class)
}

struct Store {
    maker: Maker,
    home: FuncId,
    variable: SymbolId,
    /// The properties that lead from what the maker makes to the function.
    path: Vec<Atom>,
    /// The variable for the class itself.
    class: Option<SymbolId>,
}

/// The assignments for `stores`, given an expression for what their maker made.
fn assignments(editor: &mut Editor<'_>, stores: &[Store], made: &Expr) -> Vec<ExprId> {
    let classes = stores.iter().filter_map(|store| Some((store.class?, &[][..])));
    let assign = |(variable, path): (SymbolId, &[Atom])| {
        let root = editor.expr(made.clone());
        let value =
            path.iter().fold(root, |object, &name| editor.expr(Expr::Member(Member { object, key: Key::Name(name) })));
        editor.store(variable, value)
    };
    let mut classes: Vec<_> = classes.collect();
    classes.dedup();
    classes.into_iter().chain(stores.iter().map(|store| (store.variable, &store.path[..]))).map(assign).collect()
}

fn store_at_maker(cx: &mut Context<'_>, stores: &[Store]) {
    match stores[0].maker {
        Maker::Declaration(name) => {
            let steps = assignments(cx, stores, &Expr::Name(Name::initialized(name)));
            let stmts = steps.into_iter().map(|step| cx.expr_stmt(step)).collect();
            cx.prepend(stmts);
        }
        Maker::Class { class, .. } if matches!(&cx[class], Expr::Class(class) if may_replace_methods(cx, class)) => {
            let block = cx.new_function(FunctionKind::StaticBlock);
            let mut editor = Editor::new(cx.annotate(), block);
            let steps = assignments(&mut editor, stores, &Expr::This { early: false });
            let (stmts, body) =
                (steps.into_iter().map(|step| editor.expr_stmt(step)).collect(), editor.function().body);
            editor[body] = stmts;
            editor.function_mut().flags |= FunctionFlags::STRICT;
            if let Expr::Class(class) = &mut cx[class] {
                let kind = ClassMemberKind::StaticBlock(block);
                class
                    .members
                    .insert(0, ClassMember { kind, is_static: true, decorators: Vec::new(), span: Span::default() });
            }
        }
        Maker::Expression(expr) | Maker::Object(expr) | Maker::Class { class: expr, .. } => {
            let name = cx.intern("made");
            let made = if cx.is_open() { cx.temporary(name) } else { cx.variable_of(stores[0].home, name) };
            let value = cx.detach(expr);
            let mut steps = vec![cx.store(made, value)];
            steps.extend(assignments(cx, stores, &Expr::Name(Name::initialized(made))));
            steps.push(cx.read(made));
            cx.replace_with_sequence(expr, steps);
        }
        Maker::Hidden => unreachable!("a hidden function has no home"),
    }
}
