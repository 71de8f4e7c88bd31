//! A class that escapes, and the test that its prototype is still as the class made it.

use burnish_analysis::{Site, Traits};
use burnish_ir::shape::{expr_of, has_spread, store_in};
use burnish_ir::*;

use crate::context::{Context, is_open};
use crate::inlining::decide;
use crate::rewrite::static_code::may_replace_methods;

const DESCRIBE: &str = "Object.getOwnPropertyDescriptor";
const PARENT_OF: &str = "Object.getPrototypeOf";

/// A class with no parent, which one statement of a function that runs once stores in a variable.
pub struct EscapingClass {
    pub holder: SymbolId,
    own_name: Option<SymbolId>,
    definition: StmtId,
    /// The methods and getters of the prototype.
    members: Vec<(Atom, FuncId)>,
}

pub fn can_test_prototypes(cx: &mut Context<'_>) -> bool {
    let keys = ["value", "get"].map(|key| cx.intern(key));
    keys.into_iter().all(|key| cx.model().is_unclaimed_key(key))
        && [DESCRIBE, PARENT_OF, "Object.prototype"].into_iter().all(|path| cx.model().can_name_builtin(path))
}

impl EscapingClass {
    pub fn all(cx: &Context<'_>) -> Vec<Self> {
        let program = cx.program();
        let is_home = |&id: &FuncId| is_open(&program.functions[id]) && cx.bindings().runs_at_most_once(program, id);
        let in_function = |id: FuncId| {
            let code = &program.functions[id];
            code[code.body].iter().filter_map(move |&stmt| Self::defined_by(cx, id, stmt))
        };
        cx.functions().into_iter().filter(is_home).flat_map(in_function).collect()
    }

    fn defined_by(cx: &Context<'_>, id: FuncId, definition: StmtId) -> Option<Self> {
        let (program, code) = (cx.program(), &cx.program().functions[id]);
        let (holder, value) = match &code[definition] {
            Stmt::Declare { target, value, .. } => (target.symbol()?, (*value)?),
            _ => store_in(code, expr_of(code, definition)?).map(|(local, value)| (local.symbol, value))?,
        };
        (cx.bindings().class_in(program, holder) == Some(value) && cx.symbol(holder).owner == id).then_some(())?;
        let Expr::Class(class) = &code[value] else { return None };
        if class.extends.is_some() || code.is_proved(value, Proved::NON_ESCAPING) || may_replace_methods(cx, class) {
            return None;
        }
        let mut members: Vec<(Atom, FuncId)> = Vec::new();
        for member in class.members.iter().filter(|member| !member.is_static) {
            match member.kind {
                ClassMemberKind::Method(Key::Name(name), function) => {
                    let is_setter = program.functions[function].kind == FunctionKind::Setter;
                    members.retain(|&(other, _)| other != name);
                    members.extend((!is_setter).then_some((name, function)));
                }
                ClassMemberKind::Method(Key::Computed(key), _) if !cx.model_of(id).is_symbol(key) => return None,
                _ => {}
            }
        }
        Some(Self { holder, own_name: class.own_name, definition, members })
    }

    pub fn is_named_by(&self, symbol: SymbolId) -> bool {
        symbol == self.holder || Some(symbol) == self.own_name
    }

    pub fn is_named_in(&self, cx: &Context<'_>, function: FuncId) -> bool {
        cx.bindings().census(function).uses.iter().any(|entry| self.is_named_by(entry.symbol))
    }

    pub fn is_made_by(&self, cx: &Context<'_>, expr: ExprId) -> bool {
        matches!(&cx[expr], Expr::New(new) if cx[new.callee].symbol().is_some_and(|it| self.is_named_by(it)))
    }

    pub fn member(&self, name: Atom) -> Option<FuncId> {
        self.members.iter().find(|member| member.0 == name).map(|member| member.1)
    }

    /// Whether `member` is what the call or the load at `site` runs on an instance, and its code can stand there.
    pub fn can_inline(&self, cx: &Context<'_>, site: Site, member: FuncId) -> bool {
        let (code, census) = (&cx.program().functions[member], cx.bindings().census(member));
        let is_run = match &cx[site.expr] {
            Expr::Call(call) => code.kind == FunctionKind::Method && !has_spread(cx.function(), &call.args),
            other => code.kind == FunctionKind::Getter && matches!(other, Expr::Member(_)),
        };
        is_run
            && !code.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR)
            && !census.traits.intersects(Traits::UNIQUE_SITE | Traits::PRIVATE_NAME)
            && census.children.is_empty()
            && decide::shares_outer_variables_but(cx, member, self.own_name)
            && decide::obstacle_in_body(cx, site, member, true).is_none()
    }
}

/// The variables that hold the prototypes, and their members, as they were when their classes were made.
#[derive(Default)]
pub struct Snapshots(Vec<Snapshot>);

struct Snapshot {
    holder: SymbolId,
    definition: StmtId,
    /// It is `undefined` until the class is made.
    prototype: SymbolId,
    /// The name of each member, the key for it in a descriptor, and its variable.
    members: Vec<(Atom, Key, SymbolId)>,
    is_tested: bool,
}

impl Snapshots {
    fn of(&mut self, cx: &mut Context<'_>, class: &EscapingClass) -> &mut Snapshot {
        let &EscapingClass { holder, definition, .. } = class;
        let index = self.0.iter().position(|it| it.holder == holder).unwrap_or(self.0.len());
        if index == self.0.len() {
            let (owner, name) = (cx.symbol(holder).owner, cx.intern("proto"));
            let prototype = cx.variable_of(owner, name);
            self.0.push(Snapshot { holder, definition, prototype, members: Vec::new(), is_tested: false });
        }
        &mut self.0[index]
    }

    pub fn prototype(&mut self, cx: &mut Context<'_>, class: &EscapingClass) -> SymbolId {
        self.of(cx, class).prototype
    }

    /// The test that the class is made, that `members` are as they were, and that nothing intercepts a store to a field.
    pub fn test(&mut self, cx: &mut Context<'_>, class: &EscapingClass, fields: &[Atom], members: &[Atom]) -> ExprId {
        let snapshot = self.of(cx, class);
        let (prototype, descriptor) = (snapshot.prototype, cx.named_temporary("descriptor"));
        snapshot.is_tested = true;
        let is_made = cx.expr(Expr::Name(Name::Local(Local { symbol: prototype, early: true })));
        // With its own parent, the prototype has no proxy on its chain that would see the `in`.
        let args = vec![cx.read(prototype)];
        let parents =
            Expr::Binary(BinaryOp::StrictEq, cx.call_builtin(PARENT_OF, args), cx.builtin_at("Object.prototype"));
        let mut tests = vec![is_made, cx.expr(parents)];
        for &field in fields {
            let is_claimed = Expr::Binary(BinaryOp::In, name_of(cx, field), cx.read(prototype));
            let is_claimed = cx.expr(is_claimed);
            tests.push(cx.not(is_claimed));
        }
        for &name in members {
            let (_, key, known) = snapshot.member(cx, class, name);
            let described = describe(cx, prototype, name);
            let actual = Expr::Member(Member { object: cx.read(descriptor), key });
            let is_same = Expr::Binary(BinaryOp::StrictEq, cx.expr(actual), cx.read(known));
            tests.extend([cx.store(descriptor, described), cx.expr(is_same)]);
        }
        cx.all_of(tests)
    }

    /// Stores each snapshot straight after its class.
    pub fn store(self, cx: &mut Context<'_>) {
        for Snapshot { holder, definition, prototype, members, .. } in self.0.into_iter().filter(|it| it.is_tested) {
            let entered = cx.enter(cx.symbol(holder).owner);
            assert!(entered, "the function that makes the class is open");
            cx.at(Span::default());
            let load = Expr::Member(cx.member_of(holder, "prototype"));
            let load = cx.expr(load);
            let mut stores = vec![cx.store_stmt(prototype, load)];
            for (name, key, known) in members {
                let load = Expr::Member(Member { object: describe(cx, prototype, name), key });
                let load = cx.expr(load);
                stores.push(cx.store_stmt(known, load));
            }
            let body = cx.function().body;
            let after = cx[body].iter().position(|&stmt| stmt == definition).expect("a class is never copied") + 1;
            cx[body].splice(after..after, stores);
        }
    }
}

impl Snapshot {
    fn member(&mut self, cx: &mut Context<'_>, class: &EscapingClass, name: Atom) -> (Atom, Key, SymbolId) {
        self.members.iter().copied().find(|member| member.0 == name).unwrap_or_else(|| {
            let is_getter =
                class.member(name).is_some_and(|id| cx.program().functions[id].kind == FunctionKind::Getter);
            let (key, hint) = (cx.intern(if is_getter { "get" } else { "value" }), cx.intern("known"));
            let owner = cx.symbol(self.holder).owner;
            let member = (name, Key::Name(key), cx.variable_of(owner, hint));
            self.members.push(member);
            member
        })
    }
}

fn name_of(cx: &mut Context<'_>, name: Atom) -> ExprId {
    let text = cx.program().atoms[name].to_owned();
    cx.literal(text.as_str())
}

fn describe(cx: &mut Context<'_>, prototype: SymbolId, name: Atom) -> ExprId {
    let args = vec![cx.read(prototype), name_of(cx, name)];
    cx.call_builtin(DESCRIBE, args)
}
