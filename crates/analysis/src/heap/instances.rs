//! Which `new`s share an abstract object.
//!
//! Most share one for each class and prototype. A `new` that runs once has its own, whose properties start-up code can
//! then define. So has each `new` of a *container*, a class whose instances start empty. A container's methods have a
//! context for each instance, and so does all that they make, so that two lists do not mix their items:
//!
//! ```js
//! const names = new List(), shapes = new List();
//! names.add("disc"); shapes.add(new Disc());
//! shapes.first().area();                        // only that of `Disc`
//! ```

use burnish_ir::*;

use super::calls::CallId;
use super::graph::*;

/// Beyond this many abstract instances of one class, further `new`s share an object.
const MOST_INSTANCES: usize = 12;
/// The limit for `new`s that run once, which is how some code makes prototypes.
const MOST_UNIQUE_INSTANCES: usize = 24;

/// What sets an abstract instance apart from the others of its class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InstanceKey {
    Anywhere,
    Site(CallId),
    /// Made by the methods of this container.
    Owner(ObjectId),
}

impl Heap<'_> {
    /// The object that a `new` of this class or function makes, and whether it is yet to be given its fields.
    pub fn instance(&mut self, call: CallId, maker: ObjectId, prototype: ObjectId) -> (ObjectId, bool) {
        let is_unrepeated = self.is_unrepeated(call);
        let is_container = self.inherited_collection(prototype).is_some() || self.is_container(maker);
        let (owner, most) = (self.current_owner(), self.facts.limits.copied_per_function.min(MOST_INSTANCES));
        let made = self.instances.entry((maker, prototype)).or_default();
        let find = |wanted: InstanceKey| made.iter().find(|entry| entry.0 == wanted).map(|entry| entry.1);
        let own = match owner {
            _ if is_unrepeated || is_container => InstanceKey::Site(call),
            Some(owner) => InstanceKey::Owner(owner),
            None => InstanceKey::Anywhere,
        };
        let has_room = made.len() < if is_unrepeated { MOST_UNIQUE_INSTANCES } else { most };
        let key = if has_room || find(own).is_some() { own } else { InstanceKey::Anywhere };
        let known = find(key);
        let instance = known.unwrap_or_else(|| self.allocate(Shape::Instance));
        if !self.is_written_out(call) {
            self.objects[instance].marks |= Marks::EXAMINED;
        }
        if known.is_some() {
            return (instance, false);
        }
        self.instances.entry((maker, prototype)).or_default().push((key, instance));
        let marks = &mut self.objects[instance].marks;
        marks.set(Marks::UNIQUE, is_unrepeated && key == own);
        marks.set(Marks::CONTAINER, is_container && key == own);
        (instance, true)
    }

    /// The container for which the current context runs.
    pub fn current_owner(&self) -> Option<ObjectId> {
        let Cause::Code(context, _) = self.causes[self.cause] else { return None };
        self.contexts[context].owner
    }

    /// Whether `maker` is a container: its constructor takes at most a size, and starts empty, as in `this.items = []`.
    fn is_container(&mut self, maker: ObjectId) -> bool {
        let (program, bindings) = (self.program, &self.facts.bindings);
        let (constructor, initializers) = match self.objects[maker].shape {
            Shape::Function(function) => (Some(function), Vec::new()),
            Shape::Class(class) => {
                let lineage = || self.ancestors(Some(class)).map(|class| &self.classes.all[class]);
                (
                    lineage().find_map(|class| class.constructor),
                    lineage().flat_map(|it| it.field_code.clone()).collect(),
                )
            }
            _ => return false,
        };
        let makes_room = |id: FuncId| {
            let code = &program.functions[id];
            bindings.census(id).outline.exprs.iter().any(|site| match &code[site.expr] {
                Expr::Array(items) => items.is_empty(),
                Expr::Object(properties) => properties.is_empty(),
                Expr::Call(call) => matches!(call.callee, Callee::Super),
                other => matches!(other, Expr::New(_) | Expr::Literal(Value::Null)),
            })
        };
        let keeps_argument = |id: FuncId| {
            let code = &program.functions[id];
            let is_parameter = |symbol| program.symbols[symbol].kind == SymbolKind::Parameter;
            let stores_one = |expr: &Expr| match *expr {
                Expr::Assign { target: Target::Member(_), value, .. } => code[value].symbol().is_some_and(is_parameter),
                _ => false,
            };
            code.params.len() > 1 || bindings.census(id).outline.exprs.iter().any(|site| stores_one(&code[site.expr]))
        };
        !constructor.is_some_and(keeps_argument) && constructor.into_iter().chain(initializers).any(makes_room)
    }

    /// All instances of `class`, without those of its subclasses.
    pub fn instances_of_class(&self, class: ClassId) -> impl Iterator<Item = ObjectId> {
        let class = &self.classes.all[class];
        self.instances.get(&(class.object, class.prototype)).into_iter().flatten().map(|entry| entry.1)
    }
}
