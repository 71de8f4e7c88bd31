//! Turns the code of each function into places and uses.

use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::calls::CallId;
use super::classes::Classes;
use super::graph::*;
use crate::builtins::Builtin;
use crate::census::Traits;
use crate::effects::EffectModel;
use crate::outline::Within;

/// An array literal of up to this many elements keeps them apart.
const LONGEST_TUPLE: usize = 8;

/// The names by which code gets at a prototype that no global names.
const REFLECTIVE: [&str; 4] = ["__proto__", "constructor", "getPrototypeOf", "prototype"];

#[derive(Default)]
pub struct Scanned {
    pub nodes: IdVec<FuncId, IdVec<ExprId, Option<Node>>>,
    pub calls: FxHashMap<(FuncId, ExprId), CallId>,
    /// What each `+=` or `++` finds in its member.
    pub old_values: FxHashMap<(FuncId, ExprId), Node>,
    pub classes: Classes,
}

pub fn scan(heap: &mut Heap<'_>, functions: &[FuncId]) -> Scanned {
    let (program, facts) = (heap.program, heap.facts);
    let is_collection =
        |holder: &Builtin| ["Map", "Set", "Array", "Array%"].iter().any(|name| holder.path().ends_with(name));
    let changes_collections = Builtin::all()
        .filter(is_collection)
        .any(|holder| holder.member("prototype").is_some_and(|prototype| !facts.trust.is_untouched(prototype)));
    heap.reflects = changes_collections
        || program.atoms.find("getPrototypeOf").is_some()
        || functions.iter().any(|&id| reflects(heap, id));
    let mut scanned = Scanned { classes: heap.declare_classes(functions), ..Scanned::default() };
    scanned.nodes.grow_to(program.functions.len());
    for (symbol, info) in program.symbols.iter() {
        let is_given = matches!(info.kind, SymbolKind::Import | SymbolKind::Arguments);
        if is_given || info.pins.contains(Pins::WRITTEN) {
            heap.add_unknown(Heap::variable(symbol));
        }
        if !info.pins.is_empty() {
            heap.add_use(Heap::variable(symbol), Use::Escape);
        }
    }
    heap.called_from_outside(program.top_level);
    for &id in functions {
        let model = EffectModel::new(program, facts, id);
        let nodes = IdVec::filled(None, model.function.expr_count());
        let receiver = facts.bindings.receiver_owner(program, id);
        let mut scanner = Scanner { heap, model, code: model.function, receiver, nodes, scanned: &mut scanned };
        scanner.function();
        scanned.nodes[id] = scanner.nodes;
    }
    scanned
}

fn reflects(heap: &Heap<'_>, id: FuncId) -> bool {
    let (code, census) = (&heap.program.functions[id], heap.facts.bindings.census(id));
    let is_reflective =
        |expr: &Expr| matches!(expr, Expr::Literal(Value::String(text)) if REFLECTIVE.iter().any(|&name| text == name));
    census.traits.contains(Traits::REFLECTIVE_KEY)
        || census.outline.exprs.iter().any(|site| is_reflective(&code[site.expr]))
}

struct Scanner<'s, 'a> {
    heap: &'s mut Heap<'a>,
    model: EffectModel<'a>,
    code: &'a Function,
    /// The function whose `this` it uses.
    receiver: FuncId,
    nodes: IdVec<ExprId, Option<Node>>,
    scanned: &'s mut Scanned,
}

impl Scanner<'_, '_> {
    fn function(&mut self) {
        let (id, code) = (self.model.id, self.code);
        let outline = &self.model.facts.bindings.census(id).outline;
        for site in &outline.exprs {
            self.nodes[site.expr] = Some(self.expr(site.expr));
        }
        let signature = self.heap.signature(id).clone();
        code.own_name.into_iter().for_each(|name| self.heap.add(Heap::variable(name), Item::Object(signature.object)));
        code.params.iter().zip(signature.params).for_each(|(param, value)| self.element(param, value));
        code.rest
            .iter()
            .zip(signature.rest)
            .for_each(|(target, rest)| self.target(target, self.heap.objects[rest].node));
        if !shape::ends_abruptly(code, &code[code.body]) {
            self.heap.add(signature.returned, Item::Primitives(Kinds::UNDEFINED));
        }
        for site in &outline.blocks {
            code[site.block].iter().for_each(|&stmt| self.stmt(stmt, signature.returned));
        }
        for site in outline.exprs.iter().filter(|site| site.place.within.contains(Within::COMPLETION)) {
            self.escape(site.expr);
        }
    }

    fn of(&self, expr: ExprId) -> Node {
        self.nodes[expr].expect("operands come first")
    }

    fn escape(&mut self, expr: ExprId) {
        self.heap.add_use(self.of(expr), Use::Escape);
        // In a borrowed method, `this` is no relative of the class that `super` looks into.
        if let Expr::Super = self.code[expr]
            && let Some(home) = self.heap.signature(self.receiver).home
        {
            self.heap.escape(home);
        }
    }

    fn convert(&mut self, expr: ExprId) {
        if self.code.type_of(expr).may_be(Kinds::ANY_OBJECT) {
            self.heap.add_use(self.of(expr), Use::Convert);
        }
    }

    fn stmt(&mut self, id: StmtId, returned: Node) {
        let (unknown, undefined) = (self.heap.unknown(), self.heap.primitives(Kinds::UNDEFINED));
        match &self.code[id] {
            Stmt::Declare { kind: DeclareKind::Var, value: None, .. } => {}
            Stmt::Declare { kind, target, value } => {
                value
                    .iter()
                    .filter(|_| matches!(kind, DeclareKind::Using | DeclareKind::AwaitUsing))
                    .for_each(|&value| self.escape(value));
                self.target(target, value.map_or(undefined, |value| self.of(value)));
            }
            &Stmt::Function(name, function) => {
                let function = self.heap.function(function);
                self.target(&Target::Name(name), function);
            }
            Stmt::ForEach(each) => {
                let item = match (each.kind, each.declares) {
                    (ForEachKind::In, _) => self.heap.primitives(Kinds::STRING),
                    (ForEachKind::AwaitOf, _) | (_, Some(DeclareKind::Using | DeclareKind::AwaitUsing)) => {
                        self.escape(each.subject);
                        unknown
                    }
                    (ForEachKind::Of, _) => self.items(self.of(each.subject), None),
                };
                self.target(&each.target, item);
            }
            Stmt::Try(attempt) => attempt
                .handler
                .iter()
                .flat_map(|handler| &handler.target)
                .for_each(|target| self.target(target, unknown)),
            &Stmt::Return(value) => self.heap.flow(value.map_or(undefined, |value| self.of(value)), returned),
            stmt @ (Stmt::Throw(_) | Stmt::Module(_) | Stmt::With { .. }) => {
                stmt.parts(&mut |part| self.escape_part(part))
            }
            _ => {}
        }
    }

    fn escape_part(&mut self, part: Part<'_>) {
        match part {
            Part::Expr(&expr) => self.escape(expr),
            Part::Function(&function) => {
                let object = self.heap.signature(function).object;
                self.heap.escape(object);
            }
            _ => {}
        }
    }

    /// For an expression that is not modelled.
    fn give_up(&mut self, id: ExprId) -> Node {
        self.code[id].parts(&mut |part| self.escape_part(part));
        self.heap.unknown()
    }

    fn this(&mut self) -> Node {
        self.heap.signature(self.receiver).this
    }

    fn expr(&mut self, id: ExprId) -> Node {
        let ty = self.code.type_of(id);
        match &self.code[id] {
            Expr::Literal(_) | Expr::TypeofName(_) | Expr::HasPrivate(..) => self.known_primitive(ty),
            Expr::Hole => self.heap.primitives(HOLE),
            Expr::Name(Name::Local(local)) => self.read(*local, ty),
            Expr::Name(_) | Expr::Member(_) if self.model.builtin(id).is_some() => {
                self.heap.builtin(self.model.builtin(id).expect("just asked"))
            }
            Expr::Member(member) if self.model.builtin_constant(member).is_some() => {
                self.heap.primitives(Kinds::NUMBER)
            }
            Expr::This { .. } | Expr::Super => self.receiver(),
            Expr::NewTarget => {
                let this = self.this();
                self.heap.add_use(this, Use::Escape);
                self.heap.unknown()
            }
            Expr::Template(template) => {
                template.substitutions.iter().for_each(|&item| self.convert(item));
                self.heap.primitives(Kinds::STRING)
            }
            Expr::Array(items) => self.array(items),
            Expr::Object(properties) => self.object(id, properties),
            &Expr::Function(function) => self.heap.function(function),
            Expr::Class(class) => self.class(id, class),
            Expr::Member(member) => self.load(member),
            Expr::Chain(chain) => self.chain(chain),
            Expr::Call(call) => self.call(id, call),
            Expr::New(new) => {
                let call = self.call_site(Some(id), &new.args);
                self.heap.add_use(self.of(new.callee), Use::Construct(call));
                self.heap.calls[call].result
            }
            &Expr::Unary(op, operand) => {
                if matches!(op, UnaryOp::Plus | UnaryOp::Minus | UnaryOp::BitNot) {
                    self.convert(operand);
                }
                let (zero, operand) = (self.heap.primitives(Kinds::NUMBER | Kinds::BIGINT), self.of(operand));
                if matches!(op, UnaryOp::Minus | UnaryOp::BitNot) {
                    self.operate(BinaryOp::Sub, operand, zero)
                } else {
                    self.known_primitive(crate::operators::unary(op, Type::ANY))
                }
            }
            &Expr::Binary(op, left, right) => self.binary(op, left, right),
            &Expr::Logical(op, left, right) => {
                let stops = self.heap.filtered(self.of(left), op.split(Type::ANY).0.kinds());
                self.heap.union([stops, self.of(right)])
            }
            &Expr::Conditional { then, otherwise, .. } => self.heap.union([self.of(then), self.of(otherwise)]),
            Expr::Sequence(items) => self.of(items[items.len() - 1]),
            Expr::Assign { op, target, value } => self.assign(id, *op, target, self.of(*value)),
            Expr::Update { target, .. } => {
                let one = self.heap.primitives(Kinds::NUMBER | Kinds::BIGINT);
                self.assign(id, AssignOp::Binary(BinaryOp::Sub), target, one)
            }
            &Expr::Spread(operand) => self.items(self.of(operand), None),
            &Expr::Yield { value, delegate } => self.yielded(id, value, delegate),
            Expr::Name(_)
            | Expr::RegExp(_)
            | Expr::ImportMeta
            | Expr::Import(_)
            | Expr::Delete(_)
            | Expr::DeleteChain(_)
            | Expr::Tagged(_)
            | Expr::Await(_)
            | Expr::Kept(_) => self.give_up(id),
        }
    }

    fn known_primitive(&mut self, ty: Type) -> Node {
        self.heap.primitives(ty.kinds() - Kinds::ANY_OBJECT)
    }

    fn read(&mut self, Local { symbol, early }: Local, ty: Type) -> Node {
        let variable = Heap::variable(symbol);
        if ty == Type::ANY && !early {
            return variable;
        }
        let read = self.heap.filtered(variable, ty.kinds());
        if early && self.model.program.symbols[symbol].kind == SymbolKind::Var {
            self.heap.add(read, Item::Primitives(ty.kinds() & Kinds::UNDEFINED));
        }
        read
    }

    /// A sloppy function gets an object of the outside world's in place of a primitive.
    fn receiver(&mut self) -> Node {
        let this = self.this();
        if self.model.program.functions[self.receiver].is(FunctionFlags::STRICT) {
            return this;
        }
        let (objects, primitives) =
            (self.heap.filtered(this, Kinds::ANY_OBJECT), self.heap.filtered(this, Kinds::ANY - Kinds::ANY_OBJECT));
        self.heap.add_use(primitives, Use::Load { field: Field::Any, start: Some(self.heap.outside), result: objects });
        objects
    }

    fn operate(&mut self, op: BinaryOp, left: Node, right: Node) -> Node {
        let result = self.heap.node();
        [left, right]
            .into_iter()
            .for_each(|operand| self.heap.add_use(operand, Use::Operand { op, left, right, result }));
        result
    }

    fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Node {
        let is_nullish = |operand: ExprId| self.code.type_of(operand).is(Kinds::NULLISH);
        match op {
            BinaryOp::StrictEq | BinaryOp::StrictNe => {}
            BinaryOp::Eq | BinaryOp::Ne if is_nullish(left) || is_nullish(right) => {}
            BinaryOp::In => self.convert(left),
            BinaryOp::Instanceof
                if self.model.builtin(right).is_some_and(|class| self.model.facts.trust.is_untouched(class)) => {}
            BinaryOp::Instanceof => self.heap.add_use(self.of(right), Use::Instanceof(self.of(left))),
            _ => [left, right].into_iter().for_each(|operand| self.convert(operand)),
        }
        if crate::operators::binary(op, Type::ANY, Type::ANY) == Type::BOOLEAN {
            self.heap.primitives(Kinds::BOOLEAN)
        } else {
            self.operate(op, self.of(left), self.of(right))
        }
    }

    fn items(&mut self, iterable: Node, position: Option<u8>) -> Node {
        let items = self.heap.node();
        self.heap.add_use(iterable, Use::Iterate(position, items));
        items
    }

    fn array(&mut self, items: &[ExprId]) -> Node {
        let values: Vec<Node> = items.iter().map(|&item| self.of(item)).collect();
        let is_tuple = items.len() <= LONGEST_TUPLE
            && items.iter().all(|&item| !matches!(self.code[item], Expr::Spread(_) | Expr::Hole));
        let array = self.heap.tuple(if is_tuple { &values } else { &[] });
        values.into_iter().filter(|_| !is_tuple).for_each(|value| self.heap.append(array, value));
        self.heap.objects[array].node
    }

    fn object(&mut self, id: ExprId, properties: &[Property]) -> Node {
        let object = self.heap.allocate(Shape::Plain);
        for property in properties {
            let (key, value) = match *property {
                Property::Value(key, value) => (key, self.of(value)),
                Property::Method(key, method) if self.model.program.functions[method].kind == FunctionKind::Method => {
                    (key, self.heap.function(method))
                }
                Property::Spread(source) => {
                    self.heap.add_use(self.of(source), Use::SpreadInto(object));
                    continue;
                }
                Property::Method(..) | Property::Prototype(_) => return self.give_up(id),
            };
            let field = match key {
                Key::Name(name) => self.heap.field_named(name),
                Key::Computed(key) if self.code.type_of(key).is(Kinds::NUMBER) => Field::Element,
                _ => return self.give_up(id),
            };
            let slot = self.heap.slot(object, field);
            slot.definite = field != Field::Element;
            let values = slot.values;
            self.heap.flow(value, values);
        }
        self.heap.objects[object].node
    }

    fn class(&mut self, id: ExprId, class: &Class) -> Node {
        let info = &self.heap.classes[self.scanned.classes.by_expr[&(self.model.id, id)]];
        let (object, parent) = (info.object, info.parent.and(class.extends));
        self.code[id].parts(&mut |part| match part {
            Part::Expr(&operand) if Some(operand) != parent => self.escape(operand),
            Part::Implicit(&own_name) => self.heap.add(Heap::variable(own_name), Item::Object(object)),
            _ => {}
        });
        self.heap.objects[object].node
    }

    /// The field that a key surely names.
    fn field(&self, key: Key) -> Option<Field> {
        field_of(self.heap, self.code, key)
    }

    /// Where `super.x` starts to look. Without such a place, `this` escapes.
    fn start(&mut self, member: &Member) -> Option<ObjectId> {
        matches!(self.code[member.object], Expr::Super).then(|| {
            let home = self.heap.signature(self.receiver).home.filter(|_| self.field(member.key).is_some());
            home.unwrap_or_else(|| {
                self.escape(member.object);
                self.heap.outside
            })
        })
    }

    fn access(&mut self, object: Node, key: Key, other: Node, stores: bool) {
        match (self.field(key), key) {
            (Some(field), _) => self.heap.access(object, field, other, stores),
            (None, Key::Computed(key)) => self.heap.add_use(self.of(key), Use::Key { object, other, stores }),
            (None, _) => unreachable!("other keys are known"),
        }
    }

    fn load(&mut self, member: &Member) -> Node {
        let result = self.heap.node();
        match (self.start(member), self.field(member.key)) {
            (start @ Some(_), Some(field)) => {
                self.heap.add_use(self.of(member.object), Use::Load { field, start, result })
            }
            _ => self.access(self.of(member.object), member.key, result, false),
        }
        result
    }

    fn store(&mut self, assignment: Option<ExprId>, member: &Member, value: Node) {
        let object = self.of(member.object);
        if matches!(self.code[member.object], Expr::Super) {
            self.escape(member.object);
        }
        let defines = assignment
            .is_some_and(|assignment| self.scanned.classes.definitions.contains(&(self.model.id, assignment)));
        match self.field(member.key) {
            Some(field) if defines => self.heap.add_use(object, Use::Define { field, value }),
            _ if assignment.is_some_and(|assignment| self.model.appends(assignment)) => {
                self.heap.add_use(object, Use::Append(value))
            }
            _ => self.access(object, member.key, value, true),
        }
    }

    fn assign(&mut self, id: ExprId, op: AssignOp, target: &Target, mut value: Node) -> Node {
        let mut result = value;
        if op != AssignOp::Plain {
            let old = match target {
                &Target::Name(Name::Local(local)) => self.read(local, Type::ANY),
                Target::Member(member) => self.load(member),
                _ => self.heap.unknown(),
            };
            self.scanned.old_values.insert((self.model.id, id), old);
            if let AssignOp::Binary(op) = op {
                [old, value].into_iter().for_each(|operand| self.heap.add_use(operand, Use::Convert));
                value = self.operate(op, old, value);
                result = value;
            } else {
                result = self.heap.union([old, value]);
            }
        }
        match target {
            Target::Member(member) => self.store(Some(id), member, value),
            _ => self.target(target, value),
        }
        result
    }

    fn element(&mut self, element: &Element, mut value: Node) {
        if let Some(default) = element.default {
            value = self.heap.filtered(value, Kinds::ANY - Kinds::UNDEFINED);
            self.heap.flow(self.of(default), value);
        }
        self.target(&element.target, value);
    }

    fn target(&mut self, target: &Target, value: Node) {
        match target {
            Target::Name(Name::Local(local)) => self.heap.flow(value, Heap::variable(local.symbol)),
            Target::Name(_) => self.heap.add_use(value, Use::Escape),
            Target::Member(member) => self.store(None, member, value),
            Target::Array(pattern) => {
                // Even a pattern that takes nothing opens the iterator.
                let all = self.items(value, None);
                for (index, element) in pattern.elements.iter().enumerate() {
                    let item = self.items(value, Some(u8::try_from(index).unwrap_or(u8::MAX)));
                    element.iter().for_each(|element| self.element(element, item));
                }
                if let Some(rest) = &pattern.rest {
                    let array = self.heap.allocate(Shape::Array(0));
                    self.heap.append(array, all);
                    self.target(rest, self.heap.objects[array].node);
                }
            }
            Target::Object(pattern) => {
                for (key, element) in &pattern.properties {
                    let property = self.heap.node();
                    self.access(value, *key, property, false);
                    self.element(element, property);
                }
                if let Some(rest) = &pattern.rest {
                    let object = self.heap.allocate(Shape::Plain);
                    self.heap.add_use(value, Use::SpreadInto(object));
                    self.target(rest, self.heap.objects[object].node);
                }
            }
        }
    }

    fn yielded(&mut self, id: ExprId, value: Option<ExprId>, delegate: bool) -> Node {
        let Some(generator) = self.heap.signature(self.model.id).generator.filter(|_| !delegate) else {
            let generator = self.heap.signature(self.model.id).generator;
            generator.into_iter().for_each(|generator| self.heap.escape(generator));
            return self.give_up(id);
        };
        let value = value.map_or_else(
            || self.heap.primitives(Kinds::UNDEFINED),
            |value| self.nodes[value].expect("operands come first"),
        );
        self.heap.append(generator, value);
        self.heap.unknown()
    }

    fn call_site(&mut self, id: Option<ExprId>, args: &[ExprId]) -> CallId {
        let fixed = args.iter().take_while(|&&arg| !matches!(self.code[arg], Expr::Spread(_))).count();
        let mut nodes: Vec<Node> = args.iter().map(|&arg| self.of(arg)).collect();
        let rest = (fixed < args.len()).then(|| self.heap.union(nodes.split_off(fixed)));
        let call = self.heap.call_site(nodes, rest);
        self.scanned.calls.extend(id.map(|id| ((self.model.id, id), call)));
        call
    }

    fn call(&mut self, id: ExprId, Call { callee, args, .. }: &Call) -> Node {
        let call = self.call_site(Some(id), args);
        if let Some(array) = self.filled_array(callee, args) {
            return array;
        }
        self.connect(call, callee);
        self.heap.calls[call].result
    }

    /// `new Array(n).fill(v)` has no holes.
    fn filled_array(&mut self, callee: &Callee, args: &[ExprId]) -> Option<Node> {
        let (&Callee::Method(Member { object, key: Key::Name(name) }), &[value]) = (callee, args) else { return None };
        let Expr::New(new) = &self.code[object] else { return None };
        let is_standard =
            self.model.builtin(new.callee) == Some(Builtin::ARRAY) && &self.model.program.atoms[name] == "fill";
        (is_standard && !matches!(self.code[value], Expr::Spread(_))).then(|| {
            let array = self.heap.allocate(Shape::Array(0));
            self.heap.append(array, self.of(value));
            self.heap.objects[array].node
        })
    }

    fn connect(&mut self, call: CallId, callee: &Callee) {
        match callee {
            &Callee::Value(callee) => {
                let this = self.heap.primitives(Kinds::UNDEFINED);
                self.heap.add_use(self.of(callee), Use::Call { call, this });
            }
            Callee::Method(member) => match (self.model.builtin(member.object), member.key) {
                (Some(holder), Key::Name(name)) => {
                    let name = &self.model.program.atoms[name];
                    let is_standard = self.model.facts.trust.is_intact(holder, name);
                    if !is_standard || !self.heap.call_static(call, &format!("{}.{name}", holder.path())) {
                        let callee = self
                            .model
                            .facts
                            .trust
                            .member(holder, name)
                            .map_or(self.heap.unknown(), |builtin| self.heap.builtin(builtin));
                        self.heap.add_use(callee, Use::Call { call, this: self.heap.unknown() });
                    }
                }
                _ => {
                    let start = self.start(member);
                    self.call_method(call, self.of(member.object), member.key, start);
                }
            },
            Callee::Super => {
                let (parent, this) = (self.heap.signature(self.receiver).parent_class, self.this());
                self.heap.flow(this, self.heap.calls[call].result);
                match parent {
                    Some(parent) => self.heap.run_constructor(call, parent, this),
                    None => self.heap.call_outside(call, this),
                }
            }
            Callee::Chain(chain) => {
                chain.parts(&mut |part| self.escape_part(part));
                self.heap.call_outside(call, self.heap.unknown());
            }
            Callee::Dynamic(_) | Callee::Eval => self.heap.call_outside(call, self.heap.unknown()),
        }
    }

    fn call_method(&mut self, call: CallId, receiver: Node, key: Key, start: Option<ObjectId>) {
        if let Some(field) = self.field(key) {
            return self.heap.add_use(receiver, Use::Method { call, field, start });
        }
        let callee = self.heap.calls[call].callees;
        self.access(receiver, key, callee, false);
        self.heap.add_use(callee, Use::Call { call, this: receiver });
    }

    fn chain(&mut self, chain: &Chain) -> Node {
        let mut value = if let Callee::Value(head) = chain.head { self.of(head) } else { self.heap.unknown() };
        let mut links = chain.links.iter().peekable();
        if let Some(Link { step: Step::Call(args), .. }) = links.next_if(|link| matches!(link.step, Step::Call(_))) {
            let call = self.call_site(None, args);
            self.connect(call, &chain.head);
            value = self.heap.calls[call].result;
        }
        while let Some(link) = links.next() {
            value = match (&link.step, links.peek().map(|next| &next.step)) {
                (&Step::Member(key), Some(Step::Call(args))) => {
                    let call = self.call_site(None, args);
                    self.call_method(call, value, key, None);
                    links.next();
                    self.heap.calls[call].result
                }
                (&Step::Member(key), _) => {
                    let result = self.heap.node();
                    self.access(value, key, result, false);
                    result
                }
                (Step::Call(args), _) => {
                    let (call, this) = (self.call_site(None, args), self.heap.primitives(Kinds::UNDEFINED));
                    self.heap.add_use(value, Use::Call { call, this });
                    self.heap.calls[call].result
                }
            };
        }
        let undefined = self.heap.primitives(Kinds::UNDEFINED);
        self.heap.union([value, undefined])
    }
}

/// The field that a key surely names.
pub fn field_of(heap: &Heap<'_>, code: &Function, key: Key) -> Option<Field> {
    match key {
        Key::Name(name) => Some(heap.field_named(name)),
        Key::Private(name) => Some(Field::Private(name)),
        Key::Computed(key) => match code[key].literal().and_then(Value::as_int32).map(u8::try_from) {
            Some(Ok(index)) => Some(Field::Index(index)),
            _ => code.type_of(key).is(Kinds::NUMBER).then_some(Field::Element),
        },
    }
}
