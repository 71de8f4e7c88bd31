//! The built-ins that ask about properties or define them.

use burnish_ir::*;

use super::objects::{Contents, Found, Kind, Slot};
use super::state::Interpreter;
use super::{Datum, Finding, Origin, RunKind};
use crate::builtins::{Builtin, Operation};

const ATTRIBUTES: [&str; 6] = ["enumerable", "configurable", "value", "writable", "get", "set"];

type Attributes = Vec<(&'static str, Datum)>;

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub id: ExprId,
    pub args: &'a [ExprId],
    /// The count of effects before the call's operands were evaluated.
    pub effects: usize,
}

fn boolean(value: bool) -> Datum {
    Datum::Constant(value.into())
}

impl Interpreter<'_> {
    pub fn call_builtin(&mut self, site: Site<'_>, builtin: Builtin, this: &Datum, args: &[Datum]) -> Datum {
        self.effects += usize::from(builtin.may_be_missing());
        let result = match (builtin.operation(), args) {
            (Operation::Define, [object, key, descriptor]) => self.define(site, object, key, descriptor),
            (Operation::SetPrototype | Operation::Assign | Operation::DefineAll, [object, ..])
                if self.is_from_earlier_run(object) =>
            {
                self.note_setup();
                None
            }
            _ => self.query(site, builtin, this, args),
        };
        let Some(result) = result else { return self.give_up(args.iter().chain([this])) };
        if self.effects == site.effects && matches!(result, Datum::Constant(_)) {
            self.findings().push(Finding::Value(site.id, result.clone(), true));
        }
        result
    }

    fn query(&mut self, site: Site<'_>, builtin: Builtin, this: &Datum, args: &[Datum]) -> Option<Datum> {
        Some(match (builtin.operation(), this, args) {
            (Operation::HasOwnProperty, object, [key]) | (Operation::HasOwn, _, [object, key]) => {
                boolean(self.own(object, &key.as_key()?)?.is_some())
            }
            (Operation::IsEnumerable, object, [key]) => {
                boolean(self.own(object, &key.as_key()?)?.is_some_and(|slot| slot.enumerable))
            }
            (Operation::Keys | Operation::OwnNames, _, [object]) => {
                let keys = self.keys(object, builtin.operation() == Operation::Keys)?;
                self.new_array(keys.iter().map(|key| Datum::Constant(key.as_str().into())).collect(), site.id)
            }
            (Operation::Describe, _, [object, key]) => match self.own(object, &key.as_key()?)? {
                Some(slot) => self.describe(site, slot),
                None => Datum::UNDEFINED,
            },
            (Operation::GetPrototype, _, [object]) => self.objects[self.known(object)?].prototype.clone(),
            (Operation::Create, _, [prototype]) => {
                if !matches!(prototype, Datum::Object(_) | Datum::Builtin(_) | Datum::Constant(Value::Null)) {
                    return None;
                }
                self.effects += 1;
                Datum::Object(self.allocate(Kind::Plain, prototype.clone(), Some(Origin::Expr(site.id))))
            }
            (Operation::IsArray, _, [object @ Datum::Object(_)]) => boolean(self.is_array(object)),
            (_, array, [value]) if builtin == const { Builtin::at("Array.prototype.push") } => {
                let length = self.elements(array)?.len() as f64;
                self.store(array, &Datum::Constant(length.into()), value.clone());
                self.elements(array).map_or(Datum::Unknown, |_| Datum::Constant((length + 1.0).into()))
            }
            _ => return None,
        })
    }

    fn describe(&mut self, site: Site<'_>, slot: Slot) -> Datum {
        let own = match slot.contents {
            Contents::Data { value, writable } => [("value", value), ("writable", boolean(writable))],
            Contents::Accessor { get, set } => [("get", get), ("set", set)],
        };
        let common = [("enumerable", boolean(slot.enumerable)), ("configurable", boolean(slot.configurable))];
        let (attributes, descriptor): (Attributes, _) =
            (own.into_iter().chain(common).collect(), self.new_object(None));
        let slots = attributes.iter().map(|(name, value)| ((*name).to_owned(), Slot::ordinary(value.clone())));
        self.objects[descriptor].properties.extend(slots);
        if self.effects == site.effects && site.args.iter().all(|&arg| self.code()[arg].symbol().is_some()) {
            self.findings().push(Finding::Descriptor(site.id, attributes, true));
        }
        Datum::Object(descriptor)
    }

    /// The attributes that a descriptor has, if reading them runs no code.
    fn attributes(&self, descriptor: &Datum) -> Option<Attributes> {
        self.known(descriptor)?;
        let mut attributes = Vec::new();
        for name in ATTRIBUTES {
            match self.find(descriptor, name)? {
                Found::Slot(Slot { contents: Contents::Data { value, .. }, .. }) => attributes.push((name, value)),
                Found::Nothing => {}
                _ => return None,
            }
        }
        Some(attributes)
    }

    fn define(&mut self, site: Site<'_>, object: &Datum, key: &Datum, descriptor: &Datum) -> Option<Datum> {
        let (key, attributes) = (key.as_key()?, self.attributes(descriptor)?);
        if self.is_from_earlier_run(object) || matches!(self.runs[self.run].kind, RunKind::Trip(_)) {
            self.note_setup();
        }
        if !matches!(self.code()[site.args[2]], Expr::Object(_)) {
            self.findings().push(Finding::Descriptor(site.args[2], attributes.clone(), false));
        }
        if self.add_property(object, key, &attributes).is_none() {
            self.give_up(attributes.iter().map(|(_, value)| value).chain([object]));
        }
        Some(if matches!(object, Datum::Object(_)) { object.clone() } else { Datum::Unknown })
    }

    fn add_property(&mut self, object: &Datum, key: String, attributes: &Attributes) -> Option<()> {
        let given = |name: &str| attributes.iter().find(|entry| entry.0 == name).map(|entry| entry.1.clone());
        if let &Datum::Builtin(holder) = object {
            return self.define_extension(holder, key, &given("value")?);
        }
        let id = self.known(object).filter(|_| self.elements(object).is_none())?;
        if self.own(object, &key)?.is_some() {
            return None;
        }
        let flag = |name: &str| given(name).map_or(Some(false), |value| value.is_truthy());
        let contents = match [given("get"), given("set")] {
            [None, None] => {
                Contents::Data { value: given("value").unwrap_or(Datum::UNDEFINED), writable: flag("writable")? }
            }
            pair => {
                let [get, set] = pair.map(|accessor| accessor.unwrap_or(Datum::UNDEFINED));
                Contents::Accessor { get, set }
            }
        };
        let slot = Slot { contents, enumerable: flag("enumerable")?, configurable: flag("configurable")? };
        self.objects[id].properties.insert(key, slot);
        self.note_write(id, Datum::Unknown);
        Some(())
    }
}
