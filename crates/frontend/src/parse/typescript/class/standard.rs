//! Standard decorators and `accessor`, in the order that the proposal gives.
//!
//! Decorators are evaluated among the computed keys. A first static block then applies them: to static methods and
//! accessors, to those of instances, to static fields, to those of instances, and last to the class. Initializers that
//! they add to methods run before the fields, and those that they add to a field run right after it.

use burnish_ir::Edition;
use oxc::allocator::{ArenaBox, ArenaVec, TakeIn};
use oxc::ast::ast::*;
use oxc::ast_visit::{VisitMut, walk_mut};
use oxc::span::SPAN;

use super::fields::instance_step;
use super::keys::{Members, access, saved_key};
use super::statics::StaticThis;
use super::{Context, Surroundings, redirect_own_name, static_block};
use crate::parse::build::{Builder, class_element, expression, statement, statements};
use crate::parse::helpers::{APPLY_DECORATORS, RUN_INITIALIZERS};

/// Returns the call that runs what the decorators of instance methods added, which must come before any field is set.
pub fn compile<'a>(
    context: &Context<'a, '_>,
    class: &mut Class<'a>,
    around: &mut Surroundings<'a, '_>,
) -> Option<Expression<'a>> {
    let builder = around.builder;
    let is_decorated = !class.decorators.is_empty() || class.body.body.iter().any(ClassElement::has_decorator);
    if !is_decorated && !class.body.body.iter().any(|it| matches!(it, ClassElement::AccessorProperty(_))) {
        return None;
    }
    let own = evaluate(builder, &mut class.decorators).map(|list| {
        let own = OwnDecorators {
            list: around.temporary("decorators", Some(list)),
            added: around.temporary("added", Some(builder.array([]))),
            result: around.temporary("self", None),
        };
        follow_replacement(context, class, around, own.result);
        own
    });
    let mut lowering = Lowering {
        builder,
        around,
        members: Members::new(builder),
        final_class: own.as_ref().map(|own| own.result),
        metadata: builder.fresh_name("metadata"),
        applications: Vec::new(),
        added_by_methods: [None, None],
    };
    for element in class.body.body.take_in(builder) {
        match element {
            ClassElement::MethodDefinition(method) => lowering.method(method),
            ClassElement::PropertyDefinition(field) => lowering.field(field),
            ClassElement::AccessorProperty(accessor) => lowering.accessor(accessor),
            element => lowering.members.push(element),
        }
    }
    if is_decorated {
        lowering.apply_all(own, class.heritage.is_some());
    }
    lowering.members.finish(class);
    let [added, _] = lowering.added_by_methods;
    added.map(|added| expression!(builder, "$0(this, $1)", builder.helper(RUN_INITIALIZERS), added))
}

/// The variables for the decorators of the class itself.
struct OwnDecorators<'a> {
    list: &'a str,
    added: &'a str,
    result: &'a str,
}

struct Lowering<'a, 'b, 's> {
    builder: &'b Builder<'a>,
    around: &'s mut Surroundings<'a, 'b>,
    members: Members<'a, 'b>,
    /// Holds the class that its decorators returned, if it has any.
    final_class: Option<&'a str>,
    metadata: &'a str,
    /// The statement that decorates each member, with its rank in the order of decoration.
    applications: Vec<((bool, bool), Statement<'a>)>,
    /// The lists of initializers that methods share, for instances and for the class.
    added_by_methods: [Option<&'a str>; 2],
}

struct Member<'a, 'm> {
    kind: &'static str,
    is_static: bool,
    key: &'m PropertyKey<'a>,
    saved: &'m Expression<'a>,
    /// What a private method or accessor is decorated as, since it is no property.
    stand_ins: Vec<ObjectPropertyKind<'a>>,
}

impl<'a> Lowering<'a, '_, '_> {
    fn method(&mut self, mut method: ArenaBox<'a, MethodDefinition<'a>>) {
        let builder = self.builder;
        let Some(decorators) = evaluate(builder, &mut method.decorators) else {
            return self.members.push(ClassElement::MethodDefinition(method));
        };
        let saved = saved_key(self.around, &mut method.key, true);
        let kind = match method.kind {
            MethodDefinitionKind::Get => "getter",
            MethodDefinitionKind::Set => "setter",
            _ => "method",
        };
        let (key, is_static) = (builder.copy(&method.key), method.r#static);
        let mut member = Member { kind, is_static, key: &key, saved: &saved, stand_ins: Vec::new() };
        if key.is_private_identifier() {
            member.stand_ins.push(stand_in(builder, ClassElement::MethodDefinition(method), &saved));
            let record = self.decorate(member, decorators);
            self.forward(kind, is_static, &key, record);
        } else {
            self.decorate(member, decorators);
            self.members.push(ClassElement::MethodDefinition(method));
        }
    }

    fn field(&mut self, mut field: ArenaBox<'a, PropertyDefinition<'a>>) {
        let Some(decorators) = evaluate(self.builder, &mut field.decorators) else {
            return self.members.push(ClassElement::PropertyDefinition(field));
        };
        let saved = saved_key(self.around, &mut field.key, true);
        let is_static = field.r#static;
        let member = Member { kind: "field", is_static, key: &field.key, saved: &saved, stand_ins: Vec::new() };
        let record = self.decorate(member, decorators);
        let value = field.value.take().map(|value| self.builder.named(&saved, value));
        field.value = Some(self.initial_value(record, is_static, value));
        self.members.push(ClassElement::PropertyDefinition(field));
        self.members.push(self.run_added(is_static, expression!(self.builder, "$0.added", record)));
    }

    fn accessor(&mut self, mut accessor: ArenaBox<'a, AccessorProperty<'a>>) {
        let builder = self.builder;
        let saved = saved_key(self.around, &mut accessor.key, true);
        let (is_static, has_private_names) = (accessor.r#static, builder.allows(Edition::Es2022));
        let storage = if has_private_names {
            builder.fresh_name("storage")
        } else {
            self.around.temporary("storage", Some(expression!(builder, "new WeakMap()")))
        };
        let (key, mut value) =
            (accessor.key.take_in(builder), accessor.value.take().map(|it| builder.named(&saved, it)));
        // A static accessor is also reached through subclasses, which do not have the class's private field.
        let holder = if is_static { builder.identifier(self.save_class()) } else { expression!(builder, "this") };
        let place = if has_private_names {
            expression!(builder, "$0.#$1", holder, storage)
        } else {
            expression!(builder, "$1.get($0).value", holder, storage)
        };
        let second_key = if key.is_expression() { builder.copy(&saved).into() } else { builder.copy(&key) };
        let mut halves = vec![
            with_key(class_element!(builder, "get a() { return $0; }", &place), builder.copy(&key), is_static),
            with_key(class_element!(builder, "set a(value) { $0 = value; }", &place), second_key, is_static),
        ];
        let record = evaluate(builder, &mut accessor.decorators).map(|decorators| {
            let mut member = Member { kind: "accessor", is_static, key: &key, saved: &saved, stand_ins: Vec::new() };
            if key.is_private_identifier() {
                member.stand_ins.extend(halves.drain(..).map(|half| stand_in(builder, half, &saved)));
            }
            let record = self.decorate(member, decorators);
            value = Some(self.initial_value(record, is_static, value.take()));
            if key.is_private_identifier() {
                self.forward("getter", is_static, &key, record);
                self.forward("setter", is_static, &key, record);
            }
            record
        });
        halves.into_iter().for_each(|half| self.members.push(half));
        let value = value.unwrap_or_else(|| builder.undefined());
        self.members.push(if has_private_names {
            private_field(builder, storage, is_static, value)
        } else {
            step(builder, is_static, expression!(builder, "$0.set(this, { value: $1 })", storage, value))
        });
        if let Some(record) = record {
            self.members.push(self.run_added(is_static, expression!(builder, "$0.added", record)));
        }
    }

    fn save_class(&mut self) -> &'a str {
        let class = self.around.temporary("owner", None);
        self.members.elements.insert(0, static_block(self.builder, [statement!(self.builder, "$0 = this", class)]));
        class
    }

    /// Arranges for the member to be decorated, and returns the variable that then holds the helper's result.
    fn decorate(&mut self, member: Member<'a, '_>, decorators: Expression<'a>) -> &'a str {
        let builder = self.builder;
        let record = self.around.temporary("member", None);
        self.members.pending.push(expression!(builder, "$0 = $1", record, decorators));
        let about = self.describe(&member);
        let added = if matches!(member.kind, "field" | "accessor") {
            builder.array([])
        } else {
            let shared = &mut self.added_by_methods[usize::from(member.is_static)];
            builder.identifier(shared.get_or_insert_with(|| self.around.temporary("added", Some(builder.array([])))))
        };
        let mut owner =
            if member.is_static { expression!(builder, "this") } else { expression!(builder, "this.prototype") };
        if !member.stand_ins.is_empty() {
            // With the same prototype, `super` means in the stand-in what it did in the class.
            let object = Expression::new_object_expression(SPAN, builder.list(member.stand_ins), builder);
            owner = expression!(builder, "Object.setPrototypeOf($0, Object.getPrototypeOf($1))", object, owner);
        }
        let apply = statement!(
            builder,
            "$0 = $1($0, $2, $3, $4)",
            record,
            builder.helper(APPLY_DECORATORS),
            about,
            owner,
            added
        );
        self.applications.push(((member.kind == "field", !member.is_static), apply));
        record
    }

    /// The context object that the member's decorators get copies of.
    fn describe(&self, member: &Member<'a, '_>) -> Expression<'a> {
        let builder = self.builder;
        let (object, value) = (builder.fresh_name("object"), builder.fresh_name("value"));
        let place = access(builder, object, member.key, member.saved);
        let has = match member.key {
            PropertyKey::PrivateIdentifier(name) => {
                expression!(builder, "($0) => #$1 in $0", object, name.name.as_str())
            }
            _ => expression!(builder, "($0) => $1 in $0", object, member.saved),
        };
        let get = expression!(builder, "($0) => $1", object, &place);
        let set = expression!(builder, "($0, $1) => { $2 = $1; }", object, value, place);
        let access = match member.kind {
            "method" | "getter" => expression!(builder, "{ has: $0, get: $1 }", has, get),
            "setter" => expression!(builder, "{ has: $0, set: $1 }", has, set),
            _ => expression!(builder, "{ has: $0, get: $1, set: $2 }", has, get, set),
        };
        let name = if member.saved.is_number_literal() {
            expression!(builder, "`${$0}`", member.saved)
        } else {
            builder.copy(member.saved)
        };
        expression!(
            builder,
            "{ kind: $0, name: $1, static: $2, private: $3, access: $4, metadata: $5 }",
            builder.string(member.kind),
            name,
            builder.boolean(member.is_static),
            builder.boolean(member.key.is_private_identifier()),
            access,
            self.metadata,
        )
    }

    /// Defines a private member that passes on to its decorated stand-in.
    fn forward(&mut self, kind: &str, is_static: bool, key: &PropertyKey<'a>, record: &'a str) {
        let builder = self.builder;
        let element = match kind {
            "getter" => class_element!(builder, "get a() { return $0.descriptor.get.call(this); }", record),
            "setter" => class_element!(builder, "set a(value) { $0.descriptor.set.call(this, value); }", record),
            _ => class_element!(builder, "get a() { return $0.descriptor.value; }", record),
        };
        self.members.push(with_key(element, builder.copy(key), is_static));
    }

    fn receiver(&self, is_static: bool) -> Expression<'a> {
        match self.final_class {
            Some(class) if is_static => self.builder.identifier(class),
            _ => expression!(self.builder, "this"),
        }
    }

    fn initial_value(&self, record: &'a str, is_static: bool, value: Option<Expression<'a>>) -> Expression<'a> {
        let value = value.unwrap_or_else(|| self.builder.undefined());
        expression!(self.builder, "$0.initialize($1, $2)", record, self.receiver(is_static), value)
    }

    /// An element that runs added initializers in its turn.
    fn run_added(&self, is_static: bool, added: Expression<'a>) -> ClassElement<'a> {
        let builder = self.builder;
        let run = expression!(builder, "$0($1, $2)", builder.helper(RUN_INITIALIZERS), self.receiver(is_static), added);
        step(builder, is_static, run)
    }

    fn apply_all(&mut self, own: Option<OwnDecorators<'a>>, is_derived: bool) {
        let (builder, metadata) = (self.builder, self.metadata);
        let inherited = if is_derived {
            expression!(builder, "Object.getPrototypeOf(this)[Symbol.metadata] || null")
        } else {
            expression!(builder, "null")
        };
        let mut body =
            statements!(builder, "const $0 = Symbol.metadata ? Object.create($1) : void 0", metadata, inherited);
        self.applications.sort_by_key(|&(rank, _)| rank);
        body.extend(self.applications.drain(..).map(|(_, apply)| apply));
        if let Some(OwnDecorators { list, added, result }) = own {
            let template =
                "$0 = $1($2, { kind: 'class', name: $3, metadata: $4 }, { [$3]: this }, $5).descriptor.value";
            let (helper, name) = (builder.helper(APPLY_DECORATORS), builder.string(self.around.name));
            body.push(statement!(builder, template, result, helper, list, &name, metadata, added));
            self.members.push(self.run_added(true, builder.identifier(added)));
            self.around.after.push(statement!(builder, "$0 = $1", self.around.variable, result));
        }
        let template = "if ($0) Object.defineProperty($1, Symbol.metadata,
            { value: $0, writable: true, enumerable: true, configurable: true })";
        body.push(statement!(builder, template, metadata, self.receiver(true)));
        let mut first = vec![static_block(builder, body)];
        let [_, added] = self.added_by_methods;
        first.extend(added.map(|added| self.run_added(true, builder.identifier(added))));
        self.members.elements.splice(0..0, first);
    }
}

/// The decorators as an array. `@a.b` is called as a method of `a`.
fn evaluate<'a>(builder: &Builder<'a>, decorators: &mut ArenaVec<'a, Decorator<'a>>) -> Option<Expression<'a>> {
    let bound = |mut decorator: Decorator<'a>| {
        let Some(member) = decorator.expression.get_inner_expression_mut().as_member_expression_mut() else {
            return decorator.expression;
        };
        if member.object().is_super() {
            return expression!(builder, "$0.bind(this)", decorator.expression);
        }
        let receiver = builder.fresh_name("receiver");
        let object = std::mem::replace(member.object_mut(), builder.identifier(receiver));
        expression!(builder, "(($0) => $1.bind($0))($2)", receiver, decorator.expression, object)
    };
    (!decorators.is_empty()).then(|| builder.array(decorators.take_in(builder).into_iter().map(bound)))
}

fn with_key<'a>(mut element: ClassElement<'a>, key: PropertyKey<'a>, is_static: bool) -> ClassElement<'a> {
    if let ClassElement::MethodDefinition(method) = &mut element {
        (method.computed, method.key, method.r#static) = (key.is_expression(), key, is_static);
    }
    element
}

/// An element that evaluates `effect` in its turn among the fields of the class, or of each instance.
fn step<'a>(builder: &Builder<'a>, is_static: bool, effect: Expression<'a>) -> ClassElement<'a> {
    if is_static { static_block(builder, [builder.evaluate(effect)]) } else { instance_step(builder, effect) }
}

fn private_field<'a>(builder: &Builder<'a>, name: &'a str, is_static: bool, value: Expression<'a>) -> ClassElement<'a> {
    if is_static {
        class_element!(builder, "static #$0 = $1", name, value)
    } else {
        class_element!(builder, "#$0 = $1", name, value)
    }
}

fn stand_in<'a>(builder: &Builder<'a>, method: ClassElement<'a>, key: &Expression<'a>) -> ObjectPropertyKind<'a> {
    let ClassElement::MethodDefinition(method) = method else { unreachable!("only methods have stand-ins") };
    let kind = match method.kind {
        MethodDefinitionKind::Get => PropertyKind::Get,
        MethodDefinitionKind::Set => PropertyKind::Set,
        _ => PropertyKind::Init,
    };
    let (span, is_method) = (method.span, kind == PropertyKind::Init);
    let function = Expression::FunctionExpression(method.unbox().value);
    ObjectPropertyKind::new_object_property(
        span,
        kind,
        builder.copy(key).into(),
        function,
        is_method,
        false,
        false,
        builder,
    )
}

/// Makes the class's name, and `this` in its static initializers, mean the class that its decorators returned.
fn follow_replacement<'a>(
    context: &Context<'a, '_>,
    class: &mut Class<'a>,
    around: &mut Surroundings<'a, '_>,
    result: &'a str,
) {
    let builder = context.builder;
    redirect_own_name(context, class, || result);
    let mut this = StaticThis { builder, class: result };
    for element in &mut class.body.body {
        match element {
            ClassElement::StaticBlock(block) => this.visit_statements(&mut block.body),
            ClassElement::PropertyDefinition(it) if it.r#static => {
                it.value.iter_mut().for_each(|it| this.visit_expression(it))
            }
            ClassElement::AccessorProperty(it) if it.r#static => {
                it.value.iter_mut().for_each(|it| this.visit_expression(it))
            }
            _ => {}
        }
    }
    let statics = class.body.body.iter().filter(|element| element.r#static());
    let names: Vec<_> = statics.filter_map(|element| element.property_key()?.private_name()).collect();
    if !names.is_empty() {
        let original = around.temporary("original", None);
        StaticPrivates { builder, names, result, original }.visit_class_body(&mut class.body);
        class.body.body.insert(0, static_block(builder, [statement!(builder, "$0 = this", original)]));
    }
}

/// Static private members stay on the class as written, so reaching them through its replacement leads back there.
struct StaticPrivates<'a, 'b> {
    builder: &'b Builder<'a>,
    names: Vec<Ident<'a>>,
    result: &'a str,
    original: &'a str,
}

impl<'a> VisitMut<'a> for StaticPrivates<'a, '_> {
    fn visit_private_field_expression(&mut self, access: &mut PrivateFieldExpression<'a>) {
        walk_mut::walk_private_field_expression(self, access);
        if self.names.contains(&access.field.name)
            && matches!(access.object, Expression::Identifier(_) | Expression::ThisExpression(_))
        {
            access.object =
                expression!(self.builder, "$0 === $1 ? $2 : $0", &access.object, self.result, self.original);
        }
    }
}
