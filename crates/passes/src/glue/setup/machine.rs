//! Runs a helper on arguments of which some are known. Whatever it does not support gives `None`.

use burnish_analysis::EffectModel;
use burnish_analysis::builtins::Builtin;
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::{Context, is_open};

const MOST_STEPS: u32 = 20_000;
const DEEPEST: u32 = 64;
const ATTRIBUTES: [&str; 6] = ["configurable", "enumerable", "get", "set", "value", "writable"];

#[derive(Clone)]
pub enum Datum {
    Constant(Value),
    /// The result of this step.
    Opaque(usize),
    /// A function that is written in a literal.
    Closure(ExprId),
    /// An object or array that only the machine has.
    Literal(usize),
}

/// What is left to do at run time.
pub enum Step {
    Evaluate(ExprId),
    Load(Datum, Atom),
    /// `Object.defineProperty`.
    Define(Datum, Value, Vec<(Atom, Datum)>),
}

pub struct Residue {
    pub steps: Vec<Step>,
    pub result: Datum,
}

enum Literal {
    Array(Vec<Datum>),
    Object(Vec<(Atom, Datum)>),
}

enum Completion {
    Normal,
    Break(LabelId),
    Continue(LabelId),
    Return(Datum),
}

struct Frame<'a> {
    model: EffectModel<'a>,
    variables: FxHashMap<SymbolId, Datum>,
}

pub struct Machine<'m, 'a> {
    cx: &'m Context<'a>,
    steps: Vec<Step>,
    literals: Vec<Literal>,
    /// A closure is made where it is handed on, which can be in one place only.
    handed_on: FxHashSet<ExprId>,
    fuel: u32,
    depth: u32,
}

const UNDEFINED: Datum = Datum::Constant(Value::Undefined);

impl<'m, 'a> Machine<'m, 'a> {
    pub fn run(cx: &'m Context<'a>, callee: FuncId, args: &[ExprId], needs_result: bool) -> Option<Residue> {
        cx.facts.trust.is_untouched(Builtin::OBJECT_PROTOTYPE).then_some(())?;
        let mut machine = Self {
            cx,
            steps: Vec::new(),
            literals: Vec::new(),
            handed_on: FxHashSet::default(),
            fuel: MOST_STEPS,
            depth: 0,
        };
        let args = args.iter().map(|&arg| machine.argument(arg)).collect::<Option<_>>()?;
        let result = machine.call(callee, args)?;
        let result = if needs_result { machine.hand_on(result)? } else { UNDEFINED };
        machine
            .steps
            .iter()
            .any(|step| matches!(step, Step::Define(..)))
            .then_some(Residue { steps: machine.steps, result })
    }

    fn argument(&mut self, expr: ExprId) -> Option<Datum> {
        let cx = self.cx;
        Some(match &cx[expr] {
            Expr::Spread(_) | Expr::Hole => return None,
            _ if cx.holds_kept(Part::Expr(&expr)) => return None,
            Expr::Literal(value) => Datum::Constant(value.clone()),
            Expr::Function(_) => Datum::Closure(expr),
            Expr::Array(items) => {
                let items = items.iter().map(|&item| self.argument(item)).collect::<Option<_>>()?;
                self.make(Literal::Array(items))
            }
            Expr::Object(properties) => self.object(properties, |machine, value| machine.argument(value))?,
            _ => self.leave(Step::Evaluate(expr)),
        })
    }

    fn object(
        &mut self,
        properties: &[Property],
        mut value_of: impl FnMut(&mut Self, ExprId) -> Option<Datum>,
    ) -> Option<Datum> {
        let object = self.make(Literal::Object(Vec::new()));
        for property in properties {
            let Property::Value(Key::Name(name), value) = *property else { return None };
            let value = value_of(self, value)?;
            self.store(&object, name, value)?;
        }
        Some(object)
    }

    fn make(&mut self, literal: Literal) -> Datum {
        self.literals.push(literal);
        Datum::Literal(self.literals.len() - 1)
    }

    fn leave(&mut self, step: Step) -> Datum {
        self.steps.push(step);
        Datum::Opaque(self.steps.len() - 1)
    }

    fn hand_on(&mut self, datum: Datum) -> Option<Datum> {
        match datum {
            Datum::Literal(_) => None,
            Datum::Closure(function) if !self.handed_on.insert(function) => None,
            datum => Some(datum),
        }
    }

    fn call(&mut self, id: FuncId, args: Vec<Datum>) -> Option<Datum> {
        let model = self.cx.bindings().is_live(id).then(|| self.cx.model_of(id))?;
        let code = model.function;
        let is_simple = code.has_simple_params() && code.arguments.is_none() && is_open(code);
        (is_simple && !code.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR | FunctionFlags::ISOLATED))
            .then_some(())?;
        let given = args.into_iter().chain(std::iter::repeat(UNDEFINED));
        let mut frame = Frame {
            model,
            variables: code.params.iter().filter_map(|param| param.target.symbol()).zip(given).collect(),
        };
        Some(if let Completion::Return(result) = self.block(&mut frame, code.body)? { result } else { UNDEFINED })
    }

    fn block(&mut self, frame: &mut Frame<'m>, block: BlockId) -> Option<Completion> {
        let code = frame.model.function;
        // A function declaration takes effect even if it is not reached.
        (!code[block].iter().any(|&stmt| matches!(code[stmt], Stmt::Function(..)))).then_some(())?;
        for &stmt in &code[block] {
            match self.nested(|machine| machine.stmt(frame, stmt))? {
                Completion::Normal => {}
                abrupt => return Some(abrupt),
            }
        }
        Some(Completion::Normal)
    }

    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        (self.fuel, self.depth) = (self.fuel.checked_sub(1)?, self.depth + 1);
        let result = if self.depth <= DEEPEST { work(self) } else { None };
        self.depth -= 1;
        result
    }

    fn stmt(&mut self, frame: &mut Frame<'m>, id: StmtId) -> Option<Completion> {
        let completion = match frame.model.function[id] {
            Stmt::Expr(expr) => self.expr(frame, expr).map(|_| Completion::Normal)?,
            Stmt::Return(value) => Completion::Return(value.map_or(Some(UNDEFINED), |value| self.expr(frame, value))?),
            Stmt::Break(label) => Completion::Break(label),
            Stmt::Continue(label) => Completion::Continue(label),
            Stmt::Block { body, .. } => self.block(frame, body)?,
            Stmt::If { test, then, otherwise } => {
                let arm = if self.test(frame, test)? { then } else { otherwise };
                self.block(frame, arm)?
            }
            Stmt::Loop(each) if !each.body_first => self.repeat(frame, each)?,
            Stmt::ForEach(ref each) => self.for_each(frame, each)?,
            _ => return None,
        };
        let ends_here =
            matches!(completion, Completion::Break(label) if frame.model.function[id].label() == Some(label));
        Some(if ends_here { Completion::Normal } else { completion })
    }

    /// `None` inside means that the loop goes on.
    fn trip(&mut self, frame: &mut Frame<'m>, label: LabelId, body: BlockId) -> Option<Option<Completion>> {
        Some(match self.nested(|machine| machine.block(frame, body))? {
            Completion::Normal => None,
            Completion::Continue(target) if target == label => None,
            abrupt => Some(abrupt),
        })
    }

    fn repeat(&mut self, frame: &mut Frame<'m>, each: Loop) -> Option<Completion> {
        self.block(frame, each.init)?;
        while each.test.map_or(Some(true), |test| self.test(frame, test))? {
            if let Some(abrupt) = self.trip(frame, each.label, each.body)? {
                return Some(abrupt);
            }
            each.update.map_or(Some(UNDEFINED), |update| self.expr(frame, update))?;
        }
        Some(Completion::Normal)
    }

    fn for_each(&mut self, frame: &mut Frame<'m>, each: &ForEach) -> Option<Completion> {
        let Datum::Literal(subject) = self.expr(frame, each.subject)? else { return None };
        let (ForEachKind::In, Literal::Object(fields)) = (each.kind, &self.literals[subject]) else { return None };
        let keys: Vec<Value> = fields.iter().map(|&(name, _)| Value::from(&self.cx.program().atoms[name])).collect();
        for key in &keys {
            frame.write(&each.target, Datum::Constant(key.clone()))?;
            if let Some(abrupt) = self.trip(frame, each.label, each.body)? {
                return Some(abrupt);
            }
        }
        // Engines differ on keys that are added meanwhile.
        matches!(&self.literals[subject], Literal::Object(fields) if fields.len() == keys.len())
            .then_some(Completion::Normal)
    }

    fn test(&mut self, frame: &mut Frame<'m>, expr: ExprId) -> Option<bool> {
        is_truthy(&self.expr(frame, expr)?)
    }

    fn constant(&mut self, frame: &mut Frame<'m>, expr: ExprId) -> Option<Value> {
        if let Datum::Constant(value) = self.expr(frame, expr)? { Some(value) } else { None }
    }

    fn expr(&mut self, frame: &mut Frame<'m>, id: ExprId) -> Option<Datum> {
        self.nested(|machine| machine.operation(frame, id))
    }

    fn operation(&mut self, frame: &mut Frame<'m>, id: ExprId) -> Option<Datum> {
        match &frame.model.function[id] {
            Expr::Literal(value) => Some(Datum::Constant(value.clone())),
            &Expr::Name(Name::Local(local)) => frame.read(local.symbol),
            Expr::Object(properties) => self.object(properties, |machine, value| machine.expr(frame, value)),
            &Expr::Member(Member { object, key }) => {
                let (object, key) = (self.expr(frame, object)?, self.key(frame, key)?);
                self.load(object, &key)
            }
            Expr::Call(call) => self.call_from(frame, call),
            &Expr::Unary(UnaryOp::Not, operand) => Some(Datum::Constant((!self.test(frame, operand)?).into())),
            &Expr::Unary(op, operand) => Value::unary(op, &self.constant(frame, operand)?).map(Datum::Constant),
            &Expr::Binary(BinaryOp::In, key, object) => {
                let (key, object) = (self.constant(frame, key)?, self.expr(frame, object)?);
                Some(Datum::Constant(self.own_field(&object, &key)?.is_some().into()))
            }
            &Expr::Binary(op, left, right) => {
                Value::binary(op, &self.constant(frame, left)?, &self.constant(frame, right)?).map(Datum::Constant)
            }
            &Expr::Logical(op @ (LogicalOp::And | LogicalOp::Or), left, right) => {
                let left = self.expr(frame, left)?;
                if is_truthy(&left)? == (op == LogicalOp::Or) { Some(left) } else { self.expr(frame, right) }
            }
            &Expr::Conditional { test, then, otherwise } => {
                let arm = if self.test(frame, test)? { then } else { otherwise };
                self.expr(frame, arm)
            }
            Expr::Sequence(items) => items.iter().try_fold(UNDEFINED, |_, &item| self.expr(frame, item)),
            &Expr::Assign {
                op: AssignOp::Plain,
                target: Target::Member(Member { object, key: Key::Name(name) }),
                value,
            } => {
                let (object, value) = (self.expr(frame, object)?, self.expr(frame, value)?);
                self.store(&object, name, value.clone()).map(|()| value)
            }
            Expr::Assign { op: AssignOp::Plain, target, value } => {
                let value = self.expr(frame, *value)?;
                frame.write(target, value.clone()).map(|()| value)
            }
            &Expr::Update { op, prefix, ref target } => {
                let Datum::Constant(Value::Number(old)) = frame.read(target.symbol()?)? else { return None };
                let new = if op == UpdateOp::Increment { old + 1.0 } else { old - 1.0 };
                frame
                    .write(target, Datum::Constant(new.into()))
                    .map(|()| Datum::Constant(if prefix { new } else { old }.into()))
            }
            _ => None,
        }
    }

    fn key(&mut self, frame: &mut Frame<'m>, key: Key) -> Option<Value> {
        match key {
            Key::Name(name) => Some(self.cx.program().atoms[name].into()),
            Key::Computed(key) => self.constant(frame, key),
            Key::Private(_) => None,
        }
    }

    fn name(&self, key: &Value) -> Option<Atom> {
        self.cx.program().atoms.find(&key.to_js_string().to_utf8()?)
    }

    /// What an object literal has under a key. `None` outside if it may inherit something there.
    fn own_field(&self, object: &Datum, key: &Value) -> Option<Option<Datum>> {
        let (&Datum::Literal(object), name) = (object, self.name(key)?) else { return None };
        let Literal::Object(fields) = &self.literals[object] else { return None };
        let own = fields.iter().find(|field| field.0 == name).map(|field| field.1.clone());
        (own.is_some() || self.cx.model().is_unclaimed_key(name)).then_some(own)
    }

    fn load(&mut self, object: Datum, key: &Value) -> Option<Datum> {
        match object {
            Datum::Opaque(_) => {
                let name = self.name(key)?;
                Some(self.leave(Step::Load(object, name)))
            }
            Datum::Literal(literal) => match &self.literals[literal] {
                Literal::Array(items) if *key == "length".into() => Some(Datum::Constant((items.len() as f64).into())),
                Literal::Array(items) => items.get(key.as_array_index()? as usize).cloned(),
                Literal::Object(_) => Some(self.own_field(&object, key)?.unwrap_or(UNDEFINED)),
            },
            _ => None,
        }
    }

    /// An index would change the order of the keys.
    fn store(&mut self, object: &Datum, name: Atom, value: Datum) -> Option<()> {
        let is_ordinary =
            name != Atom::PROTO && !self.cx.program().atoms[name].starts_with(|first: char| first.is_ascii_digit());
        let (&Datum::Literal(object), true) = (object, is_ordinary) else { return None };
        let Literal::Object(fields) = &mut self.literals[object] else { return None };
        match fields.iter_mut().find(|field| field.0 == name) {
            Some(field) => field.1 = value,
            None => fields.push((name, value)),
        }
        Some(())
    }

    fn call_from(&mut self, frame: &mut Frame<'m>, call: &Call) -> Option<Datum> {
        let args: Vec<Datum> = call.args.iter().map(|&arg| self.expr(frame, arg)).collect::<Option<_>>()?;
        if let Some(callee) = frame.model.callee(&call.callee) {
            return self.call(callee, args);
        }
        (frame.model.builtin_callee(&call.callee, Type::ANY)?.path() == "Object.defineProperty").then_some(())?;
        let [object @ Datum::Opaque(_), Datum::Constant(key), Datum::Literal(descriptor)] = &args[..] else {
            return None;
        };
        let Literal::Object(fields) = &self.literals[*descriptor] else { return None };
        let attributes = fields.iter().filter(|field| ATTRIBUTES.contains(&&self.cx.program().atoms[field.0])).cloned();
        let attributes = attributes
            .collect::<Vec<_>>()
            .into_iter()
            .map(|(name, value)| Some((name, self.hand_on(value)?)))
            .collect::<Option<_>>()?;
        self.leave(Step::Define(object.clone(), key.clone(), attributes));
        Some(object.clone())
    }
}

fn is_truthy(datum: &Datum) -> Option<bool> {
    match datum {
        Datum::Constant(value) => Some(value.is_truthy()),
        Datum::Opaque(_) => None,
        Datum::Closure(_) | Datum::Literal(_) => Some(true),
    }
}

impl Frame<'_> {
    fn is_variable(&self, symbol: SymbolId) -> bool {
        self.model.is_private(symbol)
            && matches!(self.model.program.symbols[symbol].kind, SymbolKind::Var | SymbolKind::Parameter)
    }

    fn read(&self, symbol: SymbolId) -> Option<Datum> {
        self.is_variable(symbol).then(|| self.variables.get(&symbol).cloned().unwrap_or(UNDEFINED))
    }

    fn write(&mut self, target: &Target, value: Datum) -> Option<()> {
        target
            .symbol()
            .filter(|&symbol| self.is_variable(symbol))
            .map(|symbol| _ = self.variables.insert(symbol, value))
    }
}
