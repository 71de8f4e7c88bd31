//! Calls and `new`.

use burnish_ir::*;

use super::objects::{Kind, Object};
use super::state::{Exit, Interpreter};
use super::{Datum, Finding, RunId, RunKind};
use crate::builtins::Builtin;
use crate::scopes::Traits;

/// No call is entered once the interpreter has recursed this deeply.
const DEEPEST: u32 = 400;

const CALL: Datum = Datum::Builtin(Builtin::at("Function.prototype.call"));
const APPLY: Datum = Datum::Builtin(Builtin::at("Function.prototype.apply"));
const FOR_EACH: Datum = Datum::Builtin(Builtin::at("Array.prototype.forEach"));

impl Interpreter<'_> {
    pub fn run_root(&mut self, follows_extensions: bool) {
        let code = self.code();
        code.signature_parts(&mut |part| _ = self.skip(part));
        self.extensions.are_known = follows_extensions;
        let result = self.with_jump_target(Exit::Return, |this| this.block(code.body));
        self.escape(&result);
    }

    pub fn call(&mut self, id: ExprId, call: &Call) -> Datum {
        let (effects, made) = (self.effects, self.objects.len());
        let (this, callee, has_pure_key) = match &call.callee {
            _ if shape::has_spread(self.code(), &call.args) => return self.skip(Part::Expr(&id)),
            &Callee::Value(callee) => (Datum::UNDEFINED, self.expr(callee), true),
            Callee::Method(member) if self.is_ordinary(member) => {
                let object = self.expr(member.object);
                let (callee, is_pure) = self.with_purity(|this| {
                    let key = this.key(member.key);
                    this.load(&object, &key)
                });
                (object, callee, is_pure)
            }
            _ => return self.skip(Part::Expr(&id)),
        };
        let has_pure_callee = self.effects == effects;
        let mut args: Vec<Datum> = call.args.iter().map(|&arg| self.expr(arg)).collect();
        if !self.is_live {
            return Datum::Unknown;
        }
        if callee == FOR_EACH && shape::method_call(self.code(), id).is_some() && args.len() == 1 {
            return self.for_each_call(id, &this, &args[0], has_pure_callee);
        }
        if let (true, [receiver, Datum::Object(list)]) = (callee == APPLY, &args[..])
            && let Object { kind: Kind::Arguments(_, given), has_escaped: false, .. } = &self.objects[*list]
        {
            return self.invoke(&this, receiver.clone(), given.clone()).0;
        }
        let forwards = callee == CALL && !args.is_empty();
        let (callee, this) = if forwards { (this, args.remove(0)) } else { (callee, this) };
        if let Datum::Builtin(builtin) = callee {
            let site = super::natives::Site { id, args: &call.args[usize::from(forwards)..], effects };
            return self.call_builtin(site, builtin, &this, &args);
        }
        let has_pure_callee = has_pure_callee && !matches!(callee, Datum::Object(closure) if closure.index() >= made);
        // Other passes may drop a call that is promised to be pure.
        let is_promised = self.model().is_annotated_pure(id)
            || self.enterable(&callee).is_some_and(|it| self.program.functions[it].is(FunctionFlags::NO_SIDE_EFFECTS));
        let has_pure_operands = has_pure_callee && self.effects == effects;
        let invoke = |interpreter: &mut Self| interpreter.invoke(&callee, this, args);
        let (result, run) = if is_promised { self.conditionally(invoke) } else { invoke(self) };
        let is_query = run.is_some_and(|run| self.runs[run].is_query);
        if is_query && has_pure_key && !is_promised && matches!(result, Datum::Constant(_)) {
            self.findings().push(Finding::Value(id, result.clone(), has_pure_operands));
            return result;
        }
        self.findings().extend(run.filter(|_| has_pure_key).map(|run| Finding::Call {
            call: id,
            run,
            forwards,
            has_pure_callee,
        }));
        result
    }

    /// The function of a closure, if its body can be interpreted. An escaped closure is still the same function.
    fn enterable(&self, callee: &Datum) -> Option<FuncId> {
        let &Datum::Object(closure) = callee else { return None };
        let Kind::Function(id) = self.objects[closure].kind else { return None };
        let function = &self.program.functions[id];
        let closed = FunctionFlags::FIXED_SCOPES | FunctionFlags::ISOLATED | FunctionFlags::VERBATIM;
        let can_enter = !function.is(closed | FunctionFlags::ASYNC | FunctionFlags::GENERATOR)
            && function.has_simple_params()
            && (function.arguments.is_none() || function.params.is_empty())
            && !self.uses_home(id)
            && self.depth < DEEPEST
            && (!self.entered.contains(&id) || self.may_repeat());
        can_enter.then_some(id)
    }

    /// Whether a function, or an arrow in it, has `super` or `new.target`.
    pub fn uses_home(&self, id: FuncId) -> bool {
        let census = self.facts.bindings.census(id);
        let shares = |child: FuncId| self.program.functions[child].kind == FunctionKind::Arrow && self.uses_home(child);
        census.traits.contains(Traits::HOME) || census.children.iter().any(|child| shares(child.function))
    }

    /// Calls `callee`. Returns the result, and the new run if the call was entered.
    pub fn invoke(&mut self, callee: &Datum, this: Datum, args: Vec<Datum>) -> (Datum, Option<RunId>) {
        let (&Datum::Object(closure), Some(id)) = (callee, self.enterable(callee)) else {
            return (self.give_up(args.iter().chain([callee, &this])), None);
        };
        let (function, scope) = (&self.program.functions[id], self.objects[closure].maker);
        let this = match this {
            _ if function.kind == FunctionKind::Arrow => self.runs[scope].this.clone(),
            Datum::Constant(_) if !function.is(FunctionFlags::STRICT) => Datum::Unknown,
            Datum::Builtin(builtin) if builtin.may_be_missing() => Datum::Unknown,
            this => this,
        };
        let (run, is_first) = (self.new_run(id, RunKind::Call(closure), Some(scope), this), self.entered.insert(id));
        let body = |this: &mut Self| {
            function.own_name.into_iter().for_each(|name| this.write(name, callee.clone()));
            if let Some(name) = function.arguments {
                let list = this.allocate(Kind::Arguments(closure, args.clone()), Datum::Unknown, None);
                this.write(name, Datum::Object(list));
            }
            let given = args.into_iter().chain(std::iter::repeat(Datum::UNDEFINED));
            function.params.iter().zip(given).for_each(|(param, value)| this.initialize(&param.target, value));
            let body = |this: &mut Self| this.with_jump_target(Exit::Return, |this| this.block(function.body));
            let (result, is_pure) = this.with_purity(body);
            let only_returns =
                matches!(function[function.body][..], [only] if matches!(function[only], Stmt::Return(_)));
            this.runs[run].is_query = is_pure && only_returns;
            result
        };
        self.effects += 1;
        (self.within(run, |this| if is_first { body(this) } else { this.repeating(body) }), Some(run))
    }

    pub fn construct(&mut self, id: ExprId, new: &New) -> Datum {
        if shape::has_spread(self.code(), &new.args) {
            return self.skip(Part::Expr(&id));
        }
        let callee = self.expr(new.callee);
        let args: Vec<Datum> = new.args.iter().map(|&arg| self.expr(arg)).collect();
        let constructs = |function: FuncId| self.program.functions[function].kind == FunctionKind::Plain;
        if !self.is_live || self.known(&callee).is_none() || !self.enterable(&callee).is_some_and(constructs) {
            return self.give_up(args.iter().chain([&callee]));
        }
        let prototype = match self.load(&callee, &Datum::Constant("prototype".into())) {
            prototype @ Datum::Object(_) => prototype,
            _ => Datum::Unknown,
        };
        let instance = self.allocate(Kind::Plain, prototype, None);
        let invoke = |this: &mut Self| this.invoke(&callee, Datum::Object(instance), args).0;
        match if new.annotations.contains(Annotations::PURE) { self.conditionally(invoke) } else { invoke(self) } {
            Datum::Constant(_) => Datum::Object(instance),
            result @ Datum::Object(_) => result,
            _ => self.give_up([&Datum::Object(instance)]),
        }
    }
}
