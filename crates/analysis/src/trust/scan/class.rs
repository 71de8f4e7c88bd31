//! Object literals and classes.

use burnish_ir::*;

use super::Scanner;
use crate::trust::calls::{CallKind, Signature};
use crate::trust::graph::{Node, Operand};
use crate::trust::keys::Field;
use crate::trust::objects::{ItemId, Kind};

impl<'a> Scanner<'_, 'a> {
    pub(super) fn object(&mut self, properties: &'a [Property]) -> ItemId {
        let object = self.graph.allocate(Kind::Plain);
        let mut home = None;
        for property in properties {
            match *property {
                Property::Value(key, value) => {
                    let (key, value) = (self.key(key), self.value(value));
                    self.define(object, key, value);
                }
                Property::Method(key, code) => {
                    let home = *home.get_or_insert_with(|| self.graph.node());
                    self.method(object, key, code, object.into(), home);
                }
                Property::Prototype(source) | Property::Spread(source) => {
                    let source = self.value(source);
                    self.graph.objects.items[object].is_derived |= matches!(property, Property::Prototype(_));
                    self.graph.inherit(object, source);
                    let home = *home.get_or_insert_with(|| self.graph.node());
                    self.graph.flow(source, home);
                }
            }
        }
        object
    }

    fn define(&mut self, object: ItemId, key: Operand<'a>, value: Operand<'a>) {
        match key {
            Operand::Name(name) if let field @ Field::Name(_) = self.graph.names.field(name) => {
                self.graph.define(object, field, value)
            }
            _ => self.graph.store(object, key, value),
        }
    }

    /// Defines a method or an accessor. Loads and stores are not modelled as calls, so an accessor's holder escapes,
    /// and one property stands for both its argument and its result.
    fn method(&mut self, holder: ItemId, key: Key, code: FuncId, receiver: Operand<'a>, home: Node) {
        let (key, (function, signature)) = (self.key(key), self.closure(code));
        self.graph.calls.signatures[signature].home = Some(home);
        if self.graph.program.functions[code].kind == FunctionKind::Method {
            self.graph.calls.signatures[signature].usual_receiver = Some(self.graph.node_of(receiver));
            return self.define(holder, key, function.into());
        }
        let mut call = self.bare_call(receiver, CallKind::Method);
        self.define(holder, key, call.result.into());
        let stored = self.graph.load(receiver, key);
        call.arguments = self.graph.list(&[stored.into()]);
        self.graph.call(function, call);
        [holder, function].into_iter().for_each(|item| self.graph.escape(item));
    }

    pub(super) fn class(&mut self, class: &'a Class) -> ItemId {
        let functions = &self.graph.program.functions;
        let is_constructor =
            |&id: &FuncId| matches!(functions[id].kind, FunctionKind::Constructor | FunctionKind::DerivedConstructor);
        let codes = || class.members.iter().filter_map(ClassMember::code);
        let (object, signature) = codes().find(is_constructor).map(|id| self.closure(id)).unwrap_or_else(|| {
            let signature = self.graph.calls.signatures.push(Signature::new(None, self.context));
            (self.graph.allocate(Kind::Function(signature)), signature)
        });
        self.graph.conversions.class_code.insert(object, codes().collect());
        class.own_name.into_iter().for_each(|name| self.write(Name::initialized(name), object.into()));
        let (prototype, [static_home, home]) = (self.graph.allocate(Kind::Plain), [(); 2].map(|()| self.graph.node()));
        if let Some(parent) = class.extends {
            let parent = self.value(parent);
            self.graph.flow(parent, static_home);
            let inherited = self.graph.load_named(parent, "prototype");
            self.graph.flow(inherited, home);
            for (heir, parent) in [(object, static_home), (prototype, home)] {
                self.graph.objects.items[heir].is_derived = true;
                self.graph.inherit(heir, parent.into());
            }
            self.graph.calls.signatures[signature].superclass = Some(static_home);
        }
        self.graph.define(object, Field::Name(Atom::PROTOTYPE.into()), prototype.into());
        self.graph.define(prototype, Field::Name(Atom::CONSTRUCTOR.into()), object.into());
        self.graph.calls.signatures[signature].home = Some(home);
        // Fields are defined on whatever the constructor has as `this`.
        let (instance, instances) = (self.graph.instance_of(object), self.this_of(signature));
        self.graph.flow(instance, instances);
        for member in class.members.iter().filter(|member| !member.code().is_some_and(|id| is_constructor(&id))) {
            let (holder, receiver, home) = if member.is_static {
                (object, object.into(), static_home)
            } else {
                (prototype, instances.into(), home)
            };
            match member.kind {
                ClassMemberKind::Method(key, code) => self.method(holder, key, code, receiver, home),
                ClassMemberKind::Field(key, code) | ClassMemberKind::AutoAccessor(key, code) => {
                    let (key, value) = (self.key(key), self.run_with(code, receiver, home));
                    self.graph.store(receiver, key, value);
                }
                ClassMemberKind::StaticBlock(code) => _ = self.run_with(Some(code), receiver, home),
            }
        }
        for decorator in class.decorators.iter().chain(class.members.iter().flat_map(|member| &member.decorators)) {
            self.escape_part(Part::Expr(decorator));
            self.graph.escape(object);
        }
        object
    }

    /// Runs the initializer of a field, or a static block.
    fn run_with(&mut self, code: Option<FuncId>, receiver: Operand<'a>, home: Node) -> Operand<'a> {
        let Some((function, signature)) = code.map(|code| self.closure(code)) else { return Operand::Nullish };
        self.graph.calls.signatures[signature].home = Some(home);
        let call = self.bare_call(receiver, CallKind::Method);
        self.graph.call(function, call);
        call.result.into()
    }
}
