//! The fields that are given values which no code ever sees.

use burnish_ir::*;
use rustc_hash::FxHashSet;

use super::graph::*;
use crate::effects::is_inherited;

/// Names that the language or the standard library looks up of its own accord.
#[rustfmt::skip]
const PROTOCOL_NAMES: [&str; 19] = [
    "cause", "configurable", "done", "enumerable", "get", "index", "lastIndex", "length", "message", "name", "next",
    "prototype", "return", "set", "then", "throw", "toJSON", "value", "writable",
];

impl Heap<'_> {
    /// Each store, object literal and class that gives a field a value which is never read, with the field's name. A
    /// store under a number has the empty name.
    pub fn unread_fields(&self, functions: &[FuncId]) -> Vec<(FuncId, ExprId, Atom)> {
        let is_special =
            |slot: &Slot| slot.getter.or(slot.setter).is_some() || slot.may_be_special || slot.may_be_read_only;
        let special: FxHashSet<Field> =
            self.slots.iter().filter(|(_, slot)| is_special(slot)).map(|(key, _)| key.1).collect();
        let as_stored = |&field: &Field| if let Field::Index(_) = field { Field::Element } else { field };
        let tested: FxHashSet<Field> = self.tested_keys.iter().map(as_stored).collect();
        let is_plain = |field: Field| !special.contains(&field) && !tested.contains(&field);
        let mut found = Vec::new();
        for &id in functions {
            let code = &self.program.functions[id];
            for expr in self.facts.bindings.census(id).outline.exprs.iter().map(|site| site.expr) {
                let (holders, keys): (Vec<ObjectId>, Vec<Key>) = match &code[expr] {
                    Expr::Assign { op: AssignOp::Plain, target: Target::Member(member), .. }
                        if is_numbered(code, member) =>
                    {
                        let (holders, field) = (self.only_objects(id, member.object), Field::Element);
                        let is_unread = holders.iter().all(|&holder| self.is_unread(holder, field));
                        if !holders.is_empty() && is_unread && is_plain(field) {
                            found.push((id, expr, Atom::EMPTY));
                        }
                        continue;
                    }
                    Expr::Assign { op: AssignOp::Plain, target: Target::Member(member), .. } => {
                        (self.only_objects(id, member.object), vec![member.key])
                    }
                    Expr::Object(properties) if properties.iter().all(|it| !matches!(it, Property::Prototype(_))) => {
                        (self.only_objects(id, expr), properties.iter().filter_map(Property::key).collect())
                    }
                    Expr::Class(class) if class.extends.is_none() => {
                        let fields = class
                            .members
                            .iter()
                            .filter(|it| !it.is_static && matches!(it.kind, ClassMemberKind::Field(..)));
                        (self.instances_of(id, expr), fields.filter_map(ClassMember::key).collect())
                    }
                    _ => continue,
                };
                for key in keys.into_iter().filter(|_| !holders.is_empty()) {
                    if let (Key::Name(name), field @ Field::Name(_)) = (key, self.field_of(key))
                        && holders.iter().all(|&holder| self.is_unread(holder, field))
                        && is_plain(field)
                        && !is_inherited(&self.program.atoms[name])
                        && !PROTOCOL_NAMES.contains(&&self.program.atoms[name])
                    {
                        found.push((id, expr, name));
                    }
                }
            }
        }
        found
    }

    /// The objects that an expression gives, or none if it may give anything else.
    fn only_objects(&self, id: FuncId, expr: ExprId) -> Vec<ObjectId> {
        let values = self.values_of(id, expr);
        if values.items().count() == values.objects.len() { values.objects.to_vec() } else { Vec::new() }
    }

    /// The instances of a class and of its children.
    fn instances_of(&self, id: FuncId, expr: ExprId) -> Vec<ObjectId> {
        let only = self.values_of(id, expr).only_object().filter(|&only| self.is_private(only));
        let Some(Shape::Class(class)) = only.map(|only| self.objects[only].shape) else { return Vec::new() };
        let all = &self.classes.all;
        let descends = |&other: &ClassId| self.ancestors(Some(other)).any(|it| it == class);
        all.ids().filter(descends).flat_map(|it| self.instances_of_class(it)).collect()
    }

    /// Whether no load reads `field` of `object`. Each load adds a use to the field's node, which otherwise has just
    /// one: the edge to [`Field::Any`].
    fn is_unread(&self, object: ObjectId, field: Field) -> bool {
        let uses = |field| self.slots.get(&(object, field)).map_or(0, |slot| self.nodes.count_uses(slot.values));
        matches!(self.objects[object].shape, Shape::Plain | Shape::Instance)
            && self.is_private(object)
            && !self.is_marked(object, Marks::LISTED | Marks::LOCKED | Marks::PROTOTYPE_SET)
            && uses(field) == 1
            && uses(Field::Any) == 0
    }
}

fn is_numbered(code: &Function, member: &Member) -> bool {
    matches!(member.key, Key::Computed(key) if matches!(code[key], Expr::Literal(Value::Number(_))))
}
