//! What one function holds and uses, not counting the functions nested in it.

use std::sync::Arc;

use burnish_ir::*;

use crate::scopes::{BlockKind, Outline, Place, Role, Site, Within};

#[derive(Clone, Debug)]
pub struct Census {
    pub outline: Arc<Outline>,
    /// One entry for each symbol that the function mentions.
    pub uses: Vec<Use>,
    pub children: Vec<Child>,
    pub traits: Traits,
    /// The number of expressions and statements.
    pub size: u32,
}

impl Default for Census {
    fn default() -> Self {
        thread_local! {
            static NO_CODE: Arc<Outline> = Arc::default();
        }
        let outline = NO_CODE.with(Arc::clone);
        Self { outline, uses: Vec::new(), children: Vec::new(), traits: Traits::empty(), size: 0 }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Child {
    pub function: FuncId,
    pub place: Place,
    /// The function is called where it is made, as an IIFE is.
    pub called_at_once: bool,
    /// The class that it is a member of.
    pub class: Option<ExprId>,
}

/// How one function uses one symbol.
#[derive(Clone, Debug)]
pub struct Use {
    pub symbol: SymbolId,
    /// The function is not the symbol's owner.
    pub foreign: bool,
    pub reads: u32,
    /// The reads that are the callee of a plain call.
    pub calls: u32,
    /// The `calls` that are in a loop.
    pub repeated_calls: u32,
    /// The reads by `++` or `+=` whose result goes nowhere but back into the variable.
    pub self_reads: u32,
    pub writes: u32,
    /// Some access may come before the first store.
    pub early: bool,
    /// The symbol is declared at the top of the function, or by a parameter.
    pub outermost: bool,
    /// The last of the writes.
    pub definition: Definition,
}

/// One store to a symbol.
#[derive(Clone, Copy, Debug, Default)]
pub struct Definition {
    pub stores: Stored,
    pub in_loop: bool,
    /// The store is a declaration at the top of the function, or a parameter.
    pub outermost: bool,
    /// The value also goes elsewhere: the assignment's own value is used, or `using` will dispose of it.
    pub leaks: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stored {
    #[default]
    Unknown,
    Function(FuncId),
    Class(ExprId),
    /// The value of a variable that has been assigned by then.
    Copy(SymbolId),
    /// The value of some other expression of the function.
    Expr(ExprId),
}

bitflags::bitflags! {
    /// Things that a function's code has in it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Traits: u32 {
        /// `this`, `new.target` or `super`.
        const RECEIVER = 1;
        const PRIVATE_NAME = 1 << 1;
        /// A name whose meaning depends on where it stands: a dynamic one, or one that a pinned binding could shadow.
        const ANCHORED_NAME = 1 << 2;
        /// Something that strict and sloppy code do differently, other than a plain store to a member.
        const MODE_DEPENDENT = 1 << 3;
        /// A tagged template or `import()`, which must not be in the program twice.
        const UNIQUE_SITE = 1 << 4;
        const KEPT = 1 << 5;
        const LOOP = 1 << 6;
        const TRY = 1 << 7;
        const SWITCH = 1 << 8;
        /// An `if` statement, but not `?:`, `&&` or `||`.
        const IF = 1 << 9;
        const THROW = 1 << 10;
        /// A `let`, `const`, `class` or `using` declaration.
        const LEXICAL = 1 << 11;
        /// `finally`, `for`-`of` or `using`, which run code as they are left.
        const CLEANUP = 1 << 12;
        const CALL = 1 << 13;
        /// An object literal.
        const OBJECT = 1 << 14;
        /// An array literal.
        const ARRAY = 1 << 15;
        const REGEXP = 1 << 16;
        const PATTERN = 1 << 17;
        const CLASS = 1 << 18;
        const GLOBAL = 1 << 19;
        /// `with` or a direct `eval`, which can give any name a new meaning.
        const DYNAMIC_SCOPE = 1 << 20;
        /// A block-scoped binding that must keep its name, and so would hide that name from code moved into its scope.
        const PINNED_SCOPE = 1 << 21;
        /// `super` or `new.target`, which no variable can stand for.
        const HOME = 1 << 22;
        const RETURNS_VALUE = 1 << 23;
        /// `__proto__`, `prototype` or `constructor` as a key, by which code can reach a prototype.
        const REFLECTIVE_KEY = 1 << 24;
        const NEW = 1 << 25;
        const TYPEOF = 1 << 31;
    }
}

/// For each symbol, its index in the `uses` of the last census that had it. The table is reused between censuses.
pub(crate) type Slots = IdVec<SymbolId, u32>;

pub(crate) struct CensusTaker {
    /// For each atom, how many bindings are pinned to that name. It is `u8::MAX` for the names in [`CONTEXTUAL`].
    pinned_count: Vec<u8>,
}

/// Few functions mention more symbols than this.
const USUAL_SYMBOLS: usize = 16;

/// Names of globals that mean something else, or nothing, in some functions.
const CONTEXTUAL: [&str; 11] = [
    "arguments",
    "await",
    "implements",
    "interface",
    "let",
    "package",
    "private",
    "protected",
    "public",
    "static",
    "yield",
];

impl CensusTaker {
    pub fn new(program: &Program) -> Self {
        let mut pinned_count = vec![0_u8; program.atoms.count()];
        for symbol in program.symbols.values().filter(|symbol| symbol.pins.contains(Pins::NAME)) {
            pinned_count[symbol.name.index()] = pinned_count[symbol.name.index()].saturating_add(1);
        }
        for atom in CONTEXTUAL.iter().filter_map(|name| program.atoms.find(name)) {
            pinned_count[atom.index()] = u8::MAX;
        }
        Self { pinned_count }
    }

    /// How many pinned bindings have this name.
    pub fn pinned_count(&self, name: Atom) -> u8 {
        self.pinned_count.get(name.index()).copied().unwrap_or(0)
    }

    /// Takes the census of function `id`. `outline` is reused if it is given.
    pub fn take(&self, slots: &mut Slots, program: &Program, id: FuncId, outline: Option<Arc<Outline>>) -> Census {
        slots.grow_to(program.symbols.len());
        let outline = outline.unwrap_or_else(|| Arc::new(Outline::of(program, id)));
        let (function, size) = (&program.functions[id], outline.exprs.len());
        let uses = Vec::with_capacity((size / 4 + function.params.len()).min(USUAL_SYMBOLS));
        let census =
            Census { size: size as u32, outline: outline.clone(), uses, children: Vec::new(), traits: Traits::empty() };
        let mut count = Count { taker: self, slots, program, function, id, census };
        let signature = Place { within: Within::SIGNATURE, ..Place::default() };
        function.signature_parts(&mut |part| {
            count.part(part, Definition { outermost: true, ..Definition::default() }, signature)
        });
        count.census.traits |=
            function.params.iter().map(|param| &param.target).chain(&function.rest).map(target_traits).collect();
        outline.exprs.iter().for_each(|&site| count.expr(site));
        for site in &outline.blocks {
            function[site.block].iter().for_each(|&stmt| count.stmt(stmt, site.place, site.kind == BlockKind::Body));
        }
        count.census
    }
}

struct Count<'a> {
    taker: &'a CensusTaker,
    slots: &'a mut Slots,
    program: &'a Program,
    function: &'a Function,
    id: FuncId,
    census: Census,
}

impl Count<'_> {
    fn entry(&mut self, symbol: SymbolId) -> &mut Use {
        let (uses, slot) = (&mut self.census.uses, &mut self.slots[symbol]);
        if uses.get(*slot as usize).is_none_or(|entry| entry.symbol != symbol) {
            *slot = uses.len() as u32;
            let Symbol { owner, pins, name, kind, .. } = self.program.symbols[symbol];
            let (foreign, definition) = (owner != self.id, Definition::default());
            uses.push(Use {
                symbol,
                foreign,
                reads: 0,
                calls: 0,
                repeated_calls: 0,
                self_reads: 0,
                writes: 0,
                early: false,
                outermost: false,
                definition,
            });
            // A function's own `arguments` moves with it, so that name is not anchored.
            if pins.contains(Pins::NAME)
                && (foreign || kind != SymbolKind::Arguments)
                && (!foreign || self.taker.pinned_count(name) > 1)
            {
                self.census.traits |= Traits::ANCHORED_NAME;
                if !foreign && !matches!(kind, SymbolKind::Var | SymbolKind::Parameter) {
                    self.census.traits |= Traits::PINNED_SCOPE;
                }
            }
        }
        &mut self.census.uses[self.slots[symbol] as usize]
    }

    fn part(&mut self, part: Part<'_>, definition: Definition, place: Place) {
        match part {
            Part::Name(&Name::Local(Local { symbol, early }), access) => {
                let kind = self.program.symbols[symbol].kind;
                if kind == SymbolKind::OwnName && access.writes() {
                    self.census.traits |= Traits::MODE_DEPENDENT;
                }
                let entry = self.entry(symbol);
                entry.reads += u32::from(access.reads());
                entry.early |= early && (access.reads() || (access == Access::Write && kind != SymbolKind::Var));
                if access.writes() {
                    entry.writes += 1;
                    entry.outermost |= definition.outermost;
                    entry.definition = definition;
                }
            }
            Part::Name(&Name::Global(name), access) => {
                self.census.traits |= Traits::GLOBAL;
                if self.taker.pinned_count(name) > 0 {
                    self.census.traits |= Traits::ANCHORED_NAME;
                }
                if access.writes() {
                    self.census.traits |= Traits::MODE_DEPENDENT;
                }
            }
            Part::Name(Name::Dynamic(_), _) => self.census.traits |= Traits::ANCHORED_NAME,
            Part::Implicit(&symbol) => {
                let stores =
                    if self.function.own_name == Some(symbol) { Stored::Function(self.id) } else { definition.stores };
                let entry = self.entry(symbol);
                entry.writes += 1;
                entry.outermost |= definition.outermost;
                entry.definition = Definition { stores, ..definition };
            }
            Part::Function(&function) => {
                self.census.children.push(Child { function, place, called_at_once: false, class: None })
            }
            Part::Expr(_) | Part::Block(_) | Part::Label(_) => {}
        }
    }

    fn stored(&self, target: &Target, value: ExprId) -> Stored {
        match (target, &self.function[value]) {
            (Target::Name(_), &Expr::Function(function)) => Stored::Function(function),
            (Target::Name(_), Expr::Class(class)) if class.decorators.is_empty() => Stored::Class(value),
            (Target::Name(_), &Expr::Name(Name::Local(Local { symbol, early: false }))) => Stored::Copy(symbol),
            (Target::Name(_), _) => Stored::Expr(value),
            _ => Stored::Unknown,
        }
    }

    fn expr(&mut self, Site { expr: id, role, place }: Site) {
        let expr = &self.function[id];
        let mut definition =
            Definition { in_loop: place.loops > 0, leaks: role != Role::Unused, ..Definition::default() };
        match expr {
            Expr::Literal(_) | Expr::Binary(..) => return,
            Expr::Assign { op: AssignOp::Plain, target, value } => definition.stores = self.stored(target, *value),
            Expr::Assign { op: AssignOp::Binary(_), target, .. } | Expr::Update { target, .. } => {
                if let (Some(symbol), Role::Unused) = (target.symbol(), role) {
                    self.entry(symbol).self_reads += 1;
                }
            }
            Expr::Call(call) => self.call(&call.callee, place),
            Expr::Class(class) if class.decorators.is_empty() => definition.stores = Stored::Class(id),
            _ => {}
        }
        self.census.traits |= self.traits_of(expr);
        let earlier = self.census.children.len();
        expr.parts(&mut |part| self.part(part, definition, place));
        if matches!(expr, Expr::Class(_)) {
            self.census.children[earlier..].iter_mut().for_each(|member| member.class = Some(id));
        }
    }

    fn call(&mut self, callee: &Callee, place: Place) {
        let Callee::Value(callee) = *callee else { return };
        match self.function[callee] {
            Expr::Name(Name::Local(local)) => {
                let entry = self.entry(local.symbol);
                entry.calls += 1;
                entry.repeated_calls += u32::from(place.loops > 0);
            }
            Expr::Function(function) => {
                let child = self.census.children.iter_mut().rfind(|child| child.function == function);
                child.expect("operands are counted first").called_at_once = true;
            }
            _ => {}
        }
    }

    fn traits_of(&self, expr: &Expr) -> Traits {
        match expr {
            Expr::This { .. } => Traits::RECEIVER,
            Expr::NewTarget | Expr::Super => Traits::RECEIVER | Traits::HOME,
            Expr::Member(member) => key_traits(member.key),
            Expr::Call(call) => Traits::CALL | callee_traits(&call.callee),
            Expr::Tagged(tagged) => Traits::UNIQUE_SITE | callee_traits(&tagged.callee),
            Expr::Chain(chain) => chain_traits(chain),
            Expr::DeleteChain(chain) => Traits::MODE_DEPENDENT | chain_traits(chain),
            Expr::Assign { target: Target::Member(member), .. }
            | Expr::Update { target: Target::Member(member), .. } => key_traits(member.key),
            Expr::Assign { target, .. } | Expr::Update { target, .. } | Expr::Delete(target) => target_traits(target),
            Expr::HasPrivate(..) => Traits::PRIVATE_NAME,
            Expr::Import(_) => Traits::UNIQUE_SITE,
            Expr::Kept(_) => Traits::KEPT,
            Expr::New(_) => Traits::NEW,
            Expr::Unary(UnaryOp::Typeof, _) => Traits::TYPEOF,
            Expr::Object(_) => Traits::OBJECT,
            Expr::Array(_) => Traits::ARRAY,
            Expr::RegExp(_) => Traits::REGEXP,
            Expr::Class(_) => Traits::CLASS,
            _ => Traits::empty(),
        }
    }

    fn stmt(&mut self, id: StmtId, place: Place, outermost: bool) {
        let stmt = &self.function[id];
        let mut definition = Definition { in_loop: place.loops > 0, ..Definition::default() };
        self.census.size += 1;
        self.census.traits |= match stmt {
            Stmt::Declare { kind, target, value } => {
                definition.outermost = outermost;
                definition.leaks = matches!(kind, DeclareKind::Using | DeclareKind::AwaitUsing);
                definition.stores = value.map_or(Stored::Unknown, |value| self.stored(target, value));
                target_traits(target) | declaration_traits(Some(*kind))
            }
            Stmt::Function(_, function) => {
                (definition.outermost, definition.stores) = (outermost, Stored::Function(*function));
                Traits::empty()
            }
            Stmt::Module(_) => {
                definition.outermost = true;
                Traits::empty()
            }
            Stmt::ForEach(each) => {
                definition.in_loop = true;
                let cleanup = if each.kind == ForEachKind::In { Traits::empty() } else { Traits::CLEANUP };
                Traits::LOOP | cleanup | target_traits(&each.target) | declaration_traits(each.declares)
            }
            Stmt::Try(attempt) => {
                let caught = attempt.handler.iter().flat_map(|handler| &handler.target).map(target_traits);
                Traits::TRY | caught.chain(attempt.finalizer.map(|_| Traits::CLEANUP)).collect()
            }
            Stmt::Loop(_) => Traits::LOOP,
            Stmt::With { .. } => Traits::DYNAMIC_SCOPE,
            Stmt::Switch(_) => Traits::SWITCH,
            Stmt::If { .. } => Traits::IF,
            Stmt::Throw(_) => Traits::THROW,
            Stmt::Return(Some(_)) => Traits::RETURNS_VALUE,
            _ => Traits::empty(),
        };
        stmt.parts(&mut |part| self.part(part, definition, place));
    }
}

fn declaration_traits(kind: Option<DeclareKind>) -> Traits {
    match kind {
        None | Some(DeclareKind::Var) => Traits::empty(),
        Some(DeclareKind::Using | DeclareKind::AwaitUsing) => Traits::LEXICAL | Traits::CLEANUP,
        Some(_) => Traits::LEXICAL,
    }
}

fn key_traits(key: Key) -> Traits {
    match key {
        Key::Private(_) => Traits::PRIVATE_NAME,
        Key::Name(Atom::PROTO | Atom::PROTOTYPE | Atom::CONSTRUCTOR) => Traits::REFLECTIVE_KEY,
        _ => Traits::empty(),
    }
}

fn callee_traits(callee: &Callee) -> Traits {
    match callee {
        Callee::Method(member) => key_traits(member.key),
        Callee::Chain(chain) => chain_traits(chain),
        Callee::Super => Traits::RECEIVER | Traits::HOME,
        Callee::Eval => Traits::DYNAMIC_SCOPE | Traits::RECEIVER | Traits::HOME,
        Callee::Value(_) | Callee::Dynamic(_) => Traits::empty(),
    }
}

fn chain_traits(chain: &Chain) -> Traits {
    chain.links.iter().fold(callee_traits(&chain.head), |traits, link| match link.step {
        Step::Member(key) => traits | key_traits(key),
        Step::Call(_) => traits,
    })
}

fn target_traits(target: &Target) -> Traits {
    match target {
        Target::Name(_) => Traits::empty(),
        Target::Member(member) => Traits::MODE_DEPENDENT | key_traits(member.key),
        Target::Array(pattern) => {
            let targets = pattern.elements.iter().flatten().map(|element| &element.target).chain(&pattern.rest);
            Traits::PATTERN | targets.map(target_traits).collect()
        }
        Target::Object(pattern) => {
            let properties =
                pattern.properties.iter().map(|(key, element)| key_traits(*key) | target_traits(&element.target));
            Traits::PATTERN | properties.chain(pattern.rest.iter().map(target_traits)).collect()
        }
    }
}
