//! Loads from a plain object under a key that is not one of the file's constants.
//!
//! ```js
//! const handler = HANDLERS[command];
//! handler(editor);                      // one of the table's functions, or else a method of `Object.prototype`
//! MOTIONS[text[i]].move(buffer);        // one character names no such method
//! ```
//!
//! Other files add nothing to `Object.prototype`, so what such a load may inherit is a standard method, and calling that
//! is modelled. They may add to `Function.prototype`, so a property of the method is unknown. That is why it pays to
//! know the strings that are no method's name.

use burnish_ir::*;

use super::calls::CallId;
use super::graph::*;
use super::natives::Step;
use super::values::{Constant, TestId};
use crate::effects::INHERITED;

/// How many levels of `+` are searched for a telling operand.
const DEEPEST_CONCATENATION: u8 = 6;

/// Whether a string that has the text of `part` in it cannot be the name of a member of `Object.prototype`.
pub fn rules_out_inherited(code: &Function, part: ExprId) -> bool {
    fn search(code: &Function, part: ExprId, depth: u8) -> bool {
        match code[part] {
            Expr::Literal(Value::String(ref text)) => is_in_no_inherited_name(text),
            Expr::Binary(BinaryOp::Add, left, right) if depth > 0 && code.type_of(part).is(Kinds::STRING) => {
                search(code, left, depth - 1) || search(code, right, depth - 1)
            }
            _ => code.type_of(part).is(Kinds::NUMBER) && !code.type_of(part).is_never(),
        }
    }
    search(code, part, DEEPEST_CONCATENATION)
}

pub fn is_in_no_inherited_name(text: &JsString) -> bool {
    let is_in = |name: &&str| text.len() <= name.len() && text.to_utf8().is_some_and(|text| name.contains(&text));
    !INHERITED.iter().any(is_in)
}

impl Heap<'_> {
    /// A node for any string that names no member of `Object.prototype`.
    pub fn uninherited_text(&mut self) -> Node {
        let constant = self.intern(Constant::UninheritedText);
        self.node_of(Item::Constant(constant))
    }

    pub fn is_uninherited_text(&self, item: Item) -> bool {
        matches!(item, Item::Constant(constant) if *self.constants.get(constant) == Constant::UninheritedText)
    }

    /// Adds the characters of a string to `result`.
    pub fn add_characters(&mut self, result: Node) {
        let characters = self.uninherited_text();
        self.flow(characters, result);
    }

    /// A call of any method of `Object.prototype`. Among them they convert and inspect the receiver and the first
    /// argument, give either back, and make the second an accessor of the receiver.
    pub fn call_inherited_method(&mut self, call: CallId, this: Node) {
        let (first, second, result) = (self.argument(call, 0), self.argument(call, 1), self.calls[call].result);
        for operand in [this, first] {
            [Use::Convert, Use::List, Use::Native(Step::InspectPrototype), Use::Flow(result, Kinds::ANY)]
                .into_iter()
                .for_each(|action| self.add_use(operand, action));
        }
        self.add_use(this, Use::Native(Step::ExposeAccessors));
        let accessors = self.narrowed(second, TestId::function());
        self.add_use(accessors, Use::ForceEscape);
        self.add_use(accessors, Use::Native(Step::DefineOn(this)));
        self.add_unknown(result);
    }

    /// `__lookupGetter__` hands out any accessor that `object` has or inherits.
    pub fn expose_accessors(&mut self, object: ObjectId) {
        self.access_object(Use::List, object);
        if self.chain(object).any(|holder| self.is_marked(holder, Marks::HAS_ACCESSOR)) {
            self.escape(object);
        }
    }
}
