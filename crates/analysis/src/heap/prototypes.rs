//! Objects whose prototype is a value: those that `new` makes of a plain function, and those of `Object.create`.
//!
//! Each abstract object has one prototype, so a function has separate instances for each `prototype` that it is given.
//! An object and its prototype escape together, since outside code can get from one to the other, and change both.

use burnish_ir::*;

use super::calls::CallId;
use super::graph::*;
use super::natives::Step;
use crate::builtins::Builtin;
use crate::scopes::Traits;

impl Heap<'_> {
    /// Gives a function the `prototype` that it starts with.
    pub fn supply_prototype(&mut self, function: ObjectId) {
        let prototype = self.with_cause(self.objects[function].made_by, |heap| heap.allocate(Shape::Plain));
        self.objects[prototype].marks = self.objects[function].marks & Marks::UNIQUE;
        self.link_prototype(function, prototype);
    }

    pub fn link_prototype(&mut self, function: ObjectId, prototype: ObjectId) {
        for (holder, name, value) in [(function, Atom::PROTOTYPE, prototype), (prototype, Atom::CONSTRUCTOR, function)]
        {
            let slot = self.slot(holder, Field::Name(name));
            (slot.definite, slot.may_be_special) = (true, true);
            let values = slot.values;
            self.add(values, Item::Object(value));
        }
    }

    /// The [`Object::prototype`] of an object that inherits from `item`, or `None` if that is not modelled.
    pub fn as_prototype(&self, item: Item) -> Option<Option<ObjectId>> {
        match item {
            Item::Object(object) => match self.objects[object].shape {
                // Private names are not inherited.
                _ if self.is_marked(object, Marks::OF_CLASS | Marks::DICTIONARY) => None,
                Shape::Builtin(Builtin::OBJECT_PROTOTYPE) => Some(None),
                Shape::Plain | Shape::Instance | Shape::Builtin(Builtin::ITERATOR_PROTOTYPE) => Some(Some(object)),
                _ => None,
            },
            _ => Some(None),
        }
    }

    pub fn set_prototype(&mut self, object: ObjectId, prototype: Option<ObjectId>) {
        self.objects[object].prototype = prototype;
        if let Some(prototype) = prototype.filter(|&prototype| !self.objects[prototype].shape.is_standard()) {
            self.objects[prototype].marks |= Marks::INHERITED;
            self.relate(object, prototype);
        }
    }

    pub fn instantiate(&mut self, call: CallId, function: FuncId, prototype: Item) {
        let known = match (prototype, self.as_prototype(prototype)) {
            (Item::Object(object), Some(Some(_))) => Some(object),
            (Item::Object(object), None) => {
                self.escape(object);
                None
            }
            _ => None,
        };
        let (instance, context) = match known {
            Some(prototype) => {
                let maker = self.state(function).object;
                let (instance, is_new) = self.instance(call, maker, prototype);
                if is_new {
                    self.lay_out(instance, function, prototype);
                }
                (instance, self.constructing_context(function, instance))
            }
            None => (self.outside, self.common_context(function)),
        };
        self.bind(call, context, self.objects[instance].node);
        self.add_use(self.contexts[context].returned, Use::Constructed(instance, self.calls[call].result));
    }

    pub fn constructed(&mut self, instance: ObjectId, result: Node, returned: Item) {
        let kinds = self.kinds_of(returned);
        if kinds.intersects(Kinds::ANY_OBJECT) {
            self.add(result, returned);
        }
        if !Kinds::ANY_OBJECT.contains(kinds) {
            self.add(result, Item::Object(instance));
        }
    }

    fn lay_out(&mut self, instance: ObjectId, function: FuncId, prototype: ObjectId) {
        self.set_prototype(instance, Some(prototype));
        let opening = self.facts.bindings.constructor_prologue(self.program, function);
        for store in &opening.stores {
            let field = self.field_of(store.key);
            if field != Field::Element && self.lookup(instance, None, field).is_some_and(|found| found.takes_stores()) {
                self.slot(instance, field).definite = true;
            } else {
                self.escape(instance);
            }
        }
        // The look-ups above were the analysis's own, and not the program's.
        self.objects[instance].marks -= Marks::PROTOTYPE_OBSERVED;
        // A getter would see the object before it is finished.
        for &load in &opening.early_loads {
            let field = self.program.functions[function][load].member().map(|member| self.field_of(member.key));
            if !field
                .and_then(|field| self.lookup(instance, Some(prototype), field))
                .is_some_and(|found| found.is_data())
            {
                self.escape(instance);
            }
        }
    }

    /// Whether `new` of this function only stores its arguments, in an object that stays in the file.
    pub fn makes_records(&self, function: FuncId, made: &Values) -> bool {
        let is_own = |&object: &ObjectId| self.is_own(object) && self.objects[object].shape == Shape::Instance;
        !made.objects.is_empty()
            && made.objects.iter().all(is_own)
            && !self.facts.bindings.census(function).traits.contains(Traits::RETURNS_VALUE)
            && self.facts.bindings.constructor_prologue(self.program, function).is_whole_record
    }

    pub fn create(&mut self, call: CallId, prototype: Item) {
        let Some(parent) = self.as_prototype(prototype) else {
            self.add_use(self.calls[call].args[0], Use::ForceEscape);
            return self.call_outside(call, self.unknown());
        };
        let has_null_prototype = !matches!(prototype, Item::Object(_));
        let is_same = |&&(_, made): &&(Shape, ObjectId)| {
            self.objects[made].prototype == parent && self.is_marked(made, Marks::NULL_PROTOTYPE) == has_null_prototype
        };
        if self.calls[call].made.iter().any(|made| is_same(&made)) {
            return;
        }
        let object = self.allocate(Shape::Plain);
        self.calls[call].made.push((Shape::Plain, object));
        let is_unique = self.is_unrepeated(call);
        self.objects[object].marks.set(Marks::UNIQUE, is_unique);
        self.objects[object].marks.set(Marks::NULL_PROTOTYPE, has_null_prototype);
        self.set_prototype(object, parent);
        self.add(self.calls[call].result, Item::Object(object));
        if let Some(&descriptors) = self.calls[call].args.get(1) {
            self.describe_new(object, descriptors);
        }
    }

    pub fn prototype_of(&mut self, item: Item, result: Node) {
        let Item::Object(object) = item else { return self.add_unknown(result) };
        self.objects[object].marks |= Marks::PROTOTYPE_OBSERVED;
        match (self.objects[object].shape, self.objects[object].prototype) {
            (Shape::Plain | Shape::Instance | Shape::Function(_) | Shape::Class(_), Some(prototype)) => {
                self.add(result, Item::Object(prototype))
            }
            (Shape::Plain, None) if self.is_marked(object, Marks::LITERAL) => {
                let standard = self.builtin(Builtin::OBJECT_PROTOTYPE);
                self.flow(standard, result);
            }
            (Shape::Generator, _) | (_, Some(_)) => {
                self.escape(object);
                self.add_unknown(result);
            }
            _ => self.add_unknown(result),
        }
    }

    pub fn instance_of(&mut self, left: Node, right: Item, result: Node) {
        let Item::Object(class) = right else { return };
        let (key, shape) = (Field::Symbol(WellKnown::HasInstance), self.objects[class].shape);
        match shape {
            Shape::Function(_) | Shape::Class(_) if self.lookup(class, None, key).is_some() => {
                self.has_ordinary_instance(class, left, result)
            }
            Shape::Builtin(_) if self.inherits_standard(shape, key) => self.descends_from(left, right, result),
            _ => {
                self.escape(class);
                self.add_use(left, Use::Escape);
                self.add(result, Item::Primitives(Kinds::BOOLEAN));
            }
        }
    }

    pub fn has_ordinary_instance(&mut self, class: ObjectId, left: Node, result: Node) {
        let prototypes = self.node();
        match self.objects[class].shape {
            Shape::Class(class) => self.add(prototypes, Item::Object(self.classes.all[class].prototype)),
            _ => self.load(class, None, Field::Name(Atom::PROTOTYPE), prototypes),
        }
        self.add_use(prototypes, Use::Ancestor { left, result });
    }

    pub fn descends_from(&mut self, left: Node, prototype: Item, result: Node) {
        match prototype {
            Item::Object(object) if object != self.outside && !self.objects[object].shape.is_standard() => {
                self.add_use(left, Use::Inherits(object, result))
            }
            _ => {
                self.add_use(left, Use::Native(Step::InspectPrototype));
                self.add(result, Item::Primitives(Kinds::BOOLEAN));
            }
        }
    }

    pub fn inherits(&mut self, item: Item, prototype: ObjectId, result: Node) {
        // One abstract prototype may stand for many at run time, and then a match proves nothing.
        let is_unique = self.is_marked(prototype, Marks::UNIQUE);
        let answer = match item {
            Item::Object(object) if object == self.outside => Kinds::BOOLEAN,
            Item::Object(mut object) => loop {
                self.objects[object].marks |= Marks::PROTOTYPE_OBSERVED;
                match self.objects[object].prototype {
                    Some(parent) if parent == prototype => break if is_unique { Kinds::TRUE } else { Kinds::BOOLEAN },
                    Some(parent) => object = parent,
                    None => break Kinds::FALSE,
                }
            },
            _ => Kinds::FALSE,
        };
        self.add(result, Item::Primitives(answer));
    }
}
