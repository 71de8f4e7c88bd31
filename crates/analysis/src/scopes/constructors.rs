//! The stores with which a constructor starts, before any code can see the new object.

use burnish_ir::shape::{any_stmt_in, expr_of};
use burnish_ir::*;
use rustc_hash::FxHashSet;

use crate::scopes::Bindings;

#[derive(Default)]
/// What a constructor does before other code can see `this`.
pub struct ConstructorPrologue {
    pub stores: Vec<PrologueStore>,
    /// In a plain function, the loads in checks such as `if (this.key !== undefined) throw …` that come before the
    /// store to that key.
    pub early_loads: Vec<ExprId>,
    /// No code can see the object while its fields are being declared.
    pub is_clean: bool,
    /// The constructor has no other use of `this`.
    pub keeps_receiver_hidden: bool,
    /// The constructor does nothing else, and stores only its parameters and literals, under names.
    pub is_whole_record: bool,
}

/// `this.key = value`.
#[derive(Clone, Copy)]
pub struct PrologueStore {
    pub stmt: StmtId,
    pub assignment: ExprId,
    pub key: Key,
    pub value: ExprId,
}

/// Visits the parts of some node.
type Parts<'a> = &'a dyn Fn(&mut dyn FnMut(Part<'_>));

impl Bindings {
    pub fn constructor_prologue(&self, program: &Program, constructor: FuncId) -> ConstructorPrologue {
        let code = &program.functions[constructor];
        let sees_receiver = |part: Part<'_>| {
            let mut found = false;
            code.walk(part, &mut |part| found |= self.is_receiver(program, code, part));
            found
        };
        let any_sees = |parts: Parts<'_>| {
            let mut found = false;
            parts(&mut |part| found = found || sees_receiver(part));
            found
        };
        let stmt_sees = |stmt: StmtId| any_sees(&|mut visit| code[stmt].parts(&mut visit));
        let is_ordinary = |key: Key| match key {
            Key::Name(name) => !is_numeric(&program.atoms[name]),
            key => matches!(key, Key::Private(_)),
        };
        let is_base = matches!(code.kind, FunctionKind::Constructor | FunctionKind::Plain);
        let mut opening = ConstructorPrologue { is_clean: is_base, ..ConstructorPrologue::default() };
        if any_sees(&|mut visit| code.signature_parts(&mut visit)) {
            return opening;
        }
        let mut rest = &code[code.body][..];
        while let [stmt, after @ ..] = rest {
            let own = expr_of(code, *stmt).filter(|&expr| !sees_beyond_top(code, expr, &sees_receiver));
            match own.map(|expr| (expr, &code[expr])) {
                Some((_, Expr::Call(call))) if matches!(call.callee, Callee::Super) && !opening.is_clean => {
                    opening.is_clean = true
                }
                Some((
                    assignment,
                    &Expr::Assign { op: AssignOp::Plain, target: Target::Member(Member { object, key }), value },
                )) if matches!(code[object], Expr::This { .. }) && is_ordinary(key) && opening.is_clean => {
                    opening.stores.push(PrologueStore { stmt: *stmt, assignment, key, value });
                }
                _ if let Some(load) = early_load(code, *stmt, &opening.stores, &stmt_sees) => {
                    opening.early_loads.push(load)
                }
                _ if !stmt_sees(*stmt) && !any_stmt_in(code, *stmt, &|stmt| matches!(stmt, Stmt::Return(_))) => {}
                _ => break,
            }
            rest = after;
        }
        opening.keeps_receiver_hidden = !rest.iter().any(|&stmt| stmt_sees(stmt));
        let is_param = |symbol| code.params.iter().any(|param| param.target.symbol() == Some(symbol));
        let is_plain = |store: &PrologueStore| {
            matches!(store.key, Key::Name(_))
                && (code[store.value].literal().is_some() || code[store.value].symbol().is_some_and(is_param))
        };
        opening.is_whole_record = is_base
            && code.has_simple_params()
            && opening.stores.len() == code[code.body].len()
            && opening.stores.iter().all(is_plain);
        opening
    }

    /// The fields of `this` that the initializers of a class load. `None` unless that is all that they do with the new
    /// object, and each such field has been initialized by then.
    ///
    /// An initializer that is an arrow does nothing yet, so it may use `this` freely. No other may load that field.
    pub fn fields_read_by_initializers(&self, program: &Program, class: &Class) -> Option<Vec<Key>> {
        let fields = class.members.iter().filter_map(|member| match member.kind {
            ClassMemberKind::Field(key, initializer) if !member.is_static => Some((key, initializer)),
            _ => None,
        });
        let (mut ready, mut read, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        let are_distinct = fields.clone().all(|(key, _)| !matches!(key, Key::Computed(_)) && seen.insert(key));
        for (key, initializer) in fields.filter_map(|(key, initializer)| Some((key, initializer?))) {
            if self.uses_receiver(program, initializer) {
                if are_distinct && only_makes_function(&program.functions[initializer]) {
                    continue;
                }
                let are_ready = |keys: &Vec<Key>| are_distinct && keys.iter().all(|key| ready.contains(key));
                read.extend(self.fields_loaded(program, initializer).filter(are_ready)?);
            }
            ready.push(key);
        }
        Some(read)
    }

    /// The keys of the loads `this.key` in a function, if it has no other use of `this`.
    fn fields_loaded(&self, program: &Program, id: FuncId) -> Option<Vec<Key>> {
        let (code, mut keys, mut uses) = (&program.functions[id], Vec::new(), 0);
        code.walk(Part::Block(&code.body), &mut |part| {
            uses += usize::from(self.is_receiver(program, code, part));
            if let Part::Expr(&expr) = *part
                && let Expr::Member(Member { object, key: key @ (Key::Name(_) | Key::Private(_)) }) = code[expr]
                && matches!(code[object], Expr::This { .. })
            {
                keys.push(key);
            }
        });
        (keys.len() == uses).then_some(keys)
    }

    fn is_receiver(&self, program: &Program, code: &Function, part: &Part<'_>) -> bool {
        match *part {
            Part::Expr(&expr) => match &code[expr] {
                Expr::Call(call) => matches!(call.callee, Callee::Super | Callee::Eval),
                Expr::Chain(chain) | Expr::DeleteChain(chain) => matches!(chain.head, Callee::Super),
                other => matches!(other, Expr::This { .. } | Expr::Super | Expr::NewTarget),
            },
            Part::Function(&inner) => {
                program.functions[inner].kind == FunctionKind::Arrow && self.uses_receiver(program, inner)
            }
            _ => false,
        }
    }
}

fn only_makes_function(code: &Function) -> bool {
    let &[only] = &code[code.body][..] else { return false };
    matches!(code[only], Stmt::Return(Some(value)) if matches!(code[value], Expr::Function(_)))
}

/// The load of `if (this.key !== undefined) throw …`, if none of the stores so far is to that key.
fn early_load(
    code: &Function,
    stmt: StmtId,
    stores: &[PrologueStore],
    sees_receiver: &impl Fn(StmtId) -> bool,
) -> Option<ExprId> {
    let (FunctionKind::Plain, &Stmt::If { test, then, otherwise }) = (code.kind, &code[stmt]) else { return None };
    let (&Expr::Binary(BinaryOp::StrictNe, load, other), &[throw], []) =
        (&code[test], &code[then][..], &code[otherwise][..])
    else {
        return None;
    };
    let Expr::Member(Member { object, key: key @ Key::Name(_) }) = code[load] else { return None };
    let only_fails = matches!(code[throw], Stmt::Throw(_)) && !sees_receiver(throw) && code[other].literal().is_some();
    (only_fails && matches!(code[object], Expr::This { .. }) && stores.iter().all(|store| store.key != key))
        .then_some(load)
}

/// Whether the operands of an expression use the receiver, other than as the object that it stores to.
fn sees_beyond_top(code: &Function, expr: ExprId, sees_receiver: &impl Fn(Part<'_>) -> bool) -> bool {
    if let Expr::Assign { value, .. } = &code[expr] {
        return sees_receiver(Part::Expr(value));
    }
    let mut found = false;
    code[expr].parts(&mut |part| found = found || sees_receiver(part));
    found
}

/// Whether `function` is an ordinary `function`, which `new` can call and which has a `prototype`.
pub fn is_constructor(function: &Function) -> bool {
    function.kind == FunctionKind::Plain && !function.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR)
}

/// Whether a property name is treated as an element, since a key that is no string may convert to it. The test need not
/// be exact, as long as loads and stores agree.
pub fn is_numeric(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_digit() || first == '-')
        || matches!(name, "NaN" | "Infinity" | "undefined" | "null" | "true" | "false")
}
