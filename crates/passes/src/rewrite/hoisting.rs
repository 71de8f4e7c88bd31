//! Where values that never change can be kept, so that they are made once.

use burnish_analysis::{Bindings, Stored, Within};
use burnish_ir::*;

use crate::context::{Context, is_open};

/// Whether a function probably runs just once: the top level, or a wrapper around it. Only costs depend on this.
pub fn runs_once(program: &Program, bindings: &Bindings, id: FuncId) -> bool {
    bindings.ancestors(id).all(|id| {
        let info = bindings.info(id);
        let is_anonymous = matches!(program.functions[id].name, FunctionName::Known(Atom::EMPTY));
        let is_called_once = info.called_at_once || program.functions[id].is(FunctionFlags::RUNS_ONCE);
        info.parent.is_none() || (info.place.loops == 0 && (is_called_once || (info.depth == 1 && is_anonymous)))
    })
}

/// Finds a *home* for a hoisted value: a function around its use, which holds it in a variable.
pub struct Homes {
    /// For each function, the depth of the outermost function whose variables it uses.
    outermost_owner: IdVec<FuncId, u32>,
    /// An import cycle can call the module's functions before its first statement has run.
    starts_late: bool,
}

impl Homes {
    pub fn new(cx: &Context<'_>) -> Self {
        let (program, bindings) = (cx.program(), cx.bindings());
        let mut outermost_owner = IdVec::filled(u32::MAX, program.functions.len());
        for id in cx.functions().into_iter().rev() {
            // In the text of a function or a class, its own name is not free.
            let is_free = |&symbol: &SymbolId| match bindings.only_definition(program, symbol).map(|store| store.stores)
            {
                Some(Stored::Function(named)) => bindings.ancestors(id).all(|around| around != named),
                Some(Stored::Class(class)) => bindings
                    .ancestors(id)
                    .map(|around| bindings.info(around))
                    .all(|info| (info.parent, info.class) != (Some(program.symbols[symbol].owner), Some(class))),
                // An arrow that is sent elsewhere as text uses whichever `arguments` is in scope there.
                _ => program.symbols[symbol].kind != SymbolKind::Arguments,
            };
            let owners = bindings
                .census(id)
                .uses
                .iter()
                .map(|entry| entry.symbol)
                .filter(is_free)
                .map(|symbol| program.symbols[symbol].owner);
            // The top level of a script is as good as global.
            let private = owners.filter(|&owner| owner != program.top_level || program.goal != Goal::Script);
            let children = bindings.census(id).children.iter().map(|child| outermost_owner[child.function]);
            outermost_owner[id] =
                private.map(|owner| bindings.info(owner).depth).chain(children).min().unwrap_or(u32::MAX);
        }
        let top = &program.functions[program.top_level];
        let is_hoisted_export = |&stmt: &StmtId| match &top[stmt] {
            Stmt::Function(name, _) => name.symbol().is_some_and(|symbol| !program.symbols[symbol].pins.is_empty()),
            Stmt::Module(item) => matches!(**item, ModuleItem::DefaultFunction(_)),
            _ => false,
        };
        Self {
            outermost_owner,
            starts_late: program.goal == Goal::Module
                && !program.starts_in_order
                && top[top.body].iter().any(is_hoisted_export),
        }
    }

    /// The functions of [`Self::outward`] that can store a variable for `user` before it runs.
    pub fn around<'a>(&'a self, cx: &'a Context<'_>, user: FuncId) -> impl Iterator<Item = FuncId> {
        self.outward(cx, user).filter(move |&id| is_open(&cx.program().functions[id]) && !self.starts_late(cx, id))
    }

    /// Whether code may use the variables of `home` before its first statement has run.
    pub fn starts_late(&self, cx: &Context<'_>, home: FuncId) -> bool {
        self.starts_late && home == cx.program().top_level
    }

    /// `user` itself, and then the functions around it whose variables it may come to use, innermost first.
    ///
    /// A function with no free variable may be sent elsewhere as text, to a worker for example. So the list stops at
    /// such a function, unless it is only ever called or is non-escaping.
    pub fn outward<'a>(&'a self, cx: &'a Context<'_>, user: FuncId) -> impl Iterator<Item = FuncId> {
        let may_gain_free_variable = move |id: FuncId| sees_outside(cx, id) && !self.is_self_contained(cx, id);
        std::iter::successors(Some(user), move |&id| {
            cx.bindings().info(id).parent.filter(|_| may_gain_free_variable(id))
        })
    }

    /// Like [`Self::outward`], for code that first tests whether the variable is there.
    pub fn outward_if_tested(cx: &Context<'_>, user: FuncId) -> impl Iterator<Item = FuncId> {
        std::iter::successors(Some(user), |&id| cx.bindings().info(id).parent.filter(|_| sees_outside(cx, id)))
    }

    /// Whether a function must still work if it is sent elsewhere as text.
    pub fn is_self_contained(&self, cx: &Context<'_>, id: FuncId) -> bool {
        let (function, bindings) = (&cx.program().functions[id], cx.bindings());
        let has_free_variable = self.outermost_owner.get(id).is_some_and(|&depth| depth < bindings.info(id).depth);
        function.is(FunctionFlags::SELF_CONTAINED)
            || !(has_free_variable
                || bindings.is_only_called(cx.program(), id)
                || function.is(FunctionFlags::NON_ESCAPING))
    }

    /// Whether a function runs once, and is entered before the file has done anything.
    pub fn runs_first(&self, cx: &Context<'_>, id: FuncId) -> bool {
        let Some(parent) = cx.bindings().info(id).parent else { return !self.starts_late };
        let (model, function) = (cx.model_of(parent), &cx.program().functions[id]);
        let code = model.function;
        let calls_it = |expr: ExprId| {
            let Expr::Call(call) = &code[expr] else { return false };
            let is_this_function = |callee: ExprId| matches!(code[callee], Expr::Function(it) if it == id);
            call.args.iter().all(|&arg| model.of(arg).can_drop())
                && matches!(call.callee, Callee::Value(callee) if is_this_function(callee))
        };
        let first = code[code.body].iter().find(|&&stmt| !matches!(code[stmt], Stmt::Function(..)));
        let starts_with_it = |expr: ExprId| match code[expr] {
            Expr::Unary(_, operand) | Expr::Assign { op: AssignOp::Plain, target: Target::Name(_), value: operand } => {
                calls_it(operand)
            }
            _ => calls_it(expr),
        };
        function.has_simple_params()
            && !function.is(FunctionFlags::GENERATOR)
            && first.and_then(|&stmt| model.first_operand(stmt)).is_some_and(starts_with_it)
            && cx.bindings().runs_at_most_once(cx.program(), id)
            && self.runs_first(cx, parent)
    }

    /// The home for a constant that `user` needs, if it would be made less often there than it is now.
    pub fn best(&self, cx: &Context<'_>, user: FuncId, in_loop: bool) -> Option<FuncId> {
        let once = |id| runs_once(cx.program(), cx.bindings(), id);
        match self.around(cx, user).find(|&id| once(id)) {
            Some(home) => (in_loop || home != user).then_some(home),
            None => self.around(cx, user).last().filter(|&home| in_loop && home == user),
        }
    }
}

/// Whether a function can be given a use of a new variable of the function around it. One in the heritage or a key of a
/// class cannot, since it is part of the text of that class.
fn sees_outside(cx: &Context<'_>, id: FuncId) -> bool {
    !cx.program().functions[id].is(FunctionFlags::FIXED_SCOPES | FunctionFlags::ISOLATED | FunctionFlags::VERBATIM)
        && !cx.bindings().info(id).place.within.intersects(Within::SIGNATURE | Within::CLASS)
}

type Maker = Box<dyn FnOnce(&mut Context<'_>) -> ExprId>;

/// Variables whose values are still to be stored at the start of their homes.
#[derive(Default)]
pub struct Hoisted {
    pending: Vec<(FuncId, SymbolId, Maker)>,
}

impl Hoisted {
    /// A new variable of `home`. `make` will build its value there.
    pub fn add(
        &mut self,
        cx: &mut Context<'_>,
        home: FuncId,
        name: Atom,
        make: impl FnOnce(&mut Context<'_>) -> ExprId + 'static,
    ) -> SymbolId {
        let variable = cx.variable_of(home, name);
        self.fill(home, variable, make);
        variable
    }

    pub fn fill(&mut self, home: FuncId, variable: SymbolId, make: impl FnOnce(&mut Context<'_>) -> ExprId + 'static) {
        self.pending.push((home, variable, Box::new(make)));
    }

    pub fn store(mut self, cx: &mut Context<'_>) {
        self.pending.sort_by_key(|&(home, ..)| home);
        let mut pending = self.pending.into_iter().peekable();
        while let Some(&(home, ..)) = pending.peek() {
            let entered = cx.enter(home);
            assert!(entered, "a home is open");
            cx.at(Span::default());
            let group = std::iter::from_fn(|| pending.next_if(|entry| entry.0 == home));
            let stores = group.map(|(_, variable, make)| {
                let value = make(cx);
                cx.store_stmt(variable, value)
            });
            let stores = stores.collect();
            cx.prepend(stores);
        }
    }
}
