//! Class hierarchy analysis: which classes the object of a read may belong to.

use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::scopes::{Bindings, Census, Stored, Traits};

/// The limit on a walk up the hierarchy, which ends a cycle of classes that name each other as parents.
const MOST_ANCESTORS: usize = 64;

define_id! {
    pub ClassId;
}

struct ClassInfo {
    parent: Option<ClassId>,
    /// The class, or an ancestor, extends something other than a class of the program.
    has_foreign_parent: bool,
    /// The class or a relative is used as a value, so a mixin may copy methods between it and any other open class.
    is_open: bool,
    /// The class's `this`, or what `new` gives, may be an object other than an instance.
    swaps_receiver: bool,
}

/// The static side of a class, or its instance side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Side {
    pub class: ClassId,
    pub is_static: bool,
}

/// A group of classes, such that no object has members from two groups.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Family {
    /// All the classes that a mixin may join.
    Open,
    /// A class with no parent, and its heirs.
    Under(Side),
}

pub struct Hierarchy<'a> {
    program: &'a Program,
    bindings: &'a Bindings,
    classes: IdVec<ClassId, ClassInfo>,
    by_expr: FxHashMap<(FuncId, ExprId), ClassId>,
    by_variable: FxHashMap<SymbolId, ClassId>,
    /// What `this` is in each method, initializer and static block.
    receivers: FxHashMap<FuncId, Side>,
}

impl<'a> Hierarchy<'a> {
    pub fn of(program: &'a Program, bindings: &'a Bindings) -> Self {
        let (classes, by_expr, by_variable, receivers) = Default::default();
        let mut hierarchy = Self { program, bindings, classes, by_expr, by_variable, receivers };
        let mut found = Vec::new();
        for id in bindings.nested(program.top_level).filter(|&id| bindings.census(id).traits.contains(Traits::CLASS)) {
            for site in &bindings.census(id).outline.exprs {
                if let Expr::Class(class) = &program.functions[id][site.expr] {
                    found.push((hierarchy.add(id, site.expr, class), id, class));
                }
            }
            hierarchy.add_variables(id);
        }
        for (class, id, definition) in found {
            let parent = definition.extends.map(|parent| hierarchy.class_named(&program.functions[id], parent));
            hierarchy.classes[class].parent = parent.flatten();
            hierarchy.classes[class].has_foreign_parent = parent == Some(None);
        }
        hierarchy.find_open_classes();
        hierarchy
    }

    fn add(&mut self, id: FuncId, expr: ExprId, definition: &Class) -> ClassId {
        let swaps_receiver = self.may_swap_receiver(definition);
        // A class is open until it is seen to be stored in a variable.
        let info = ClassInfo { parent: None, has_foreign_parent: false, is_open: true, swaps_receiver };
        let class = self.classes.push(info);
        self.by_expr.insert((id, expr), class);
        self.by_variable.extend(definition.own_name.map(|name| (name, class)));
        for member in &definition.members {
            self.receivers.extend(member.code().map(|code| (code, Side { class, is_static: member.is_static })));
        }
        class
    }

    fn add_variables(&mut self, id: FuncId) {
        let (program, bindings) = (self.program, self.bindings);
        for entry in bindings.census(id).uses.iter().filter(|entry| !entry.foreign) {
            let Some(only) = bindings.only_definition(program, entry.symbol) else { continue };
            let Stored::Class(expr) = only.stores else { continue };
            let Expr::Class(definition) = &program.functions[id][expr] else { continue };
            if definition.own_name != Some(entry.symbol) {
                let class = self.by_expr[&(id, expr)];
                self.by_variable.insert(entry.symbol, class);
                self.classes[class].is_open = only.leaks;
            }
        }
    }

    /// Whether a class has decorators, or its constructor may return an object other than an instance.
    fn may_swap_receiver(&self, definition: &Class) -> bool {
        let returns_object = |code: FuncId| {
            matches!(self.program.functions[code].kind, FunctionKind::Constructor | FunctionKind::DerivedConstructor)
                && self.bindings.census(code).traits.contains(Traits::RETURNS_VALUE)
        };
        !definition.decorators.is_empty()
            || definition.members.iter().any(|it| !it.decorators.is_empty() || it.code().is_some_and(returns_object))
    }

    /// A class stays closed if each read of its variables is for `new`, `extends`, `instanceof` or one named member.
    fn find_open_classes(&mut self) {
        let (program, bindings) = (self.program, self.bindings);
        let mut plain_reads: FxHashMap<SymbolId, u32> = FxHashMap::default();
        for id in bindings.nested(program.top_level) {
            let code = &program.functions[id];
            let mut count = |expr: ExprId| {
                if let Some(symbol) = code[expr].symbol().filter(|symbol| self.by_variable.contains_key(symbol)) {
                    *plain_reads.entry(symbol).or_default() += 1;
                }
            };
            for site in &bindings.census(id).outline.exprs {
                match code[site.expr] {
                    Expr::New(ref new) => count(new.callee),
                    Expr::Class(ref class) => class.extends.into_iter().for_each(&mut count),
                    Expr::Binary(BinaryOp::Instanceof, _, class) => count(class),
                    ref other => match other.member() {
                        Some(&Member { object, key: Key::Name(name) }) if name != Atom::PROTOTYPE => match code[object]
                        {
                            Expr::Member(Member { object, key: Key::Name(Atom::PROTOTYPE) }) => count(object),
                            _ => count(object),
                        },
                        Some(&Member { object, key: Key::Private(_) }) => count(object),
                        _ => {}
                    },
                }
            }
        }
        for id in bindings.nested(program.top_level) {
            if let Some(side) = self.receivers.get(&bindings.receiver_owner(program, id)).filter(|side| side.is_static)
            {
                self.classes[side.class].is_open |= leaks_receiver(&program.functions[id], bindings.census(id));
            }
        }
        for (&symbol, &class) in &self.by_variable {
            self.classes[class].is_open |= !program.symbols[symbol].pins.is_empty()
                || bindings.usage(symbol).reads != plain_reads.get(&symbol).copied().unwrap_or(0);
        }
        for class in self.classes.ids() {
            let ancestors: Vec<ClassId> = self.ancestors(class).collect();
            self.classes[class].has_foreign_parent |= ancestors.len() == MOST_ANCESTORS;
            for ancestor in ancestors {
                self.classes[ancestor].is_open |= self.classes[class].is_open;
                self.classes[class].has_foreign_parent |= self.classes[ancestor].has_foreign_parent;
                self.classes[class].swaps_receiver |= self.classes[ancestor].swaps_receiver;
            }
        }
        for class in self.classes.ids() {
            let is_open = self.ancestors(class).any(|ancestor| self.classes[ancestor].is_open);
            self.classes[class].is_open = is_open;
        }
    }

    /// `class` itself, and then its ancestors.
    fn ancestors(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        std::iter::successors(Some(class), |&class| self.classes[class].parent).take(MOST_ANCESTORS)
    }

    fn class_named(&self, code: &Function, expr: ExprId) -> Option<ClassId> {
        self.by_variable.get(&code[expr].symbol()?).copied()
    }

    pub fn class_at(&self, id: FuncId, expr: ExprId) -> ClassId {
        self.by_expr[&(id, expr)]
    }

    pub fn has_foreign_parent(&self, class: ClassId) -> bool {
        self.classes[class].has_foreign_parent
    }

    /// The class whose variable or prototype an expression is, or whose instance it gives.
    pub fn side_of(&self, id: FuncId, expr: ExprId) -> Option<Side> {
        self.apparent_side(id, expr).filter(|side| !self.classes[side.class].swaps_receiver)
    }

    fn apparent_side(&self, id: FuncId, expr: ExprId) -> Option<Side> {
        let code = &self.program.functions[id];
        let instance_of = |code, class| Some(Side { class: self.class_named(code, class)?, is_static: false });
        match code[expr] {
            Expr::This { .. } | Expr::Super => {
                self.receivers.get(&self.bindings.receiver_owner(self.program, id)).copied()
            }
            Expr::Member(Member { object, key: Key::Name(Atom::PROTOTYPE) }) => instance_of(code, object),
            Expr::New(ref new) => instance_of(code, new.callee),
            Expr::Name(Name::Local(Local { symbol, .. })) => match self.by_variable.get(&symbol) {
                Some(&class) => Some(Side { class, is_static: true }),
                None => {
                    let owner = &self.program.functions[self.program.symbols[symbol].owner];
                    let Stored::Expr(value) = self.bindings.only_definition(self.program, symbol)?.stores else {
                        return None;
                    };
                    if let Expr::New(new) = &owner[value] { instance_of(owner, new.callee) } else { None }
                }
            },
            _ => None,
        }
    }

    /// Whether a mixin may have given one object the members of both.
    pub fn may_mix(&self, first: Side, second: Side) -> bool {
        [first, second].iter().all(|side| self.classes[side.class].is_open || self.has_foreign_parent(side.class))
    }

    /// The family of `side`. `None` if it has a foreign parent, and so may inherit from any other class.
    pub fn family_of(&self, side: Side) -> Option<Family> {
        let root = self.ancestors(side.class).last().filter(|_| !self.has_foreign_parent(side.class))?;
        Some(if self.classes[root].is_open { Family::Open } else { Family::Under(Side { class: root, ..side }) })
    }

    /// Whether `heir` may have the members of `holder`. A foreign parent may be any class, or have any object as its
    /// prototype.
    pub fn may_inherit(&self, heir: Side, holder: Side) -> bool {
        self.has_foreign_parent(heir.class) || self.inherits(heir, holder)
    }

    /// Whether `heir` surely has the members of `holder`.
    pub fn inherits(&self, heir: Side, holder: Side) -> bool {
        heir.is_static == holder.is_static && self.ancestors(heir.class).any(|class| class == holder.class)
    }
}

/// Whether a function uses `this` other than for `new` or for one of its members.
fn leaks_receiver(code: &Function, census: &Census) -> bool {
    let is_this = |expr: ExprId| matches!(code[expr], Expr::This { .. });
    let is_plain_use = |expr: ExprId| match &code[expr] {
        Expr::New(new) => is_this(new.callee),
        other => other.member().is_some_and(|it| is_this(it.object) && it.key != Key::Name(Atom::PROTOTYPE)),
    };
    let exprs = || census.outline.exprs.iter().map(|site| site.expr);
    exprs().filter(|&it| is_this(it)).count() > exprs().filter(|&it| is_plain_use(it)).count()
}
