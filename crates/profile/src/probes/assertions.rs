//! `fact-assertions`: what the analyses have proved becomes checks at run time, to find the faults of the analyses.
//!
//! ```js
//! return p.x * 2;    →    return check(2, check(1, check(0, p).x) * 2);
//! ```
//!
//! Each check has an entry in a table, with its place in the source and the fact. `assertions.js` reads the table.
//! This runs after all other passes, so it checks the facts that they left. With `-O0 --enable heap-analysis` it checks
//! all that the analyses say of the code as it was written.
//!
//! **Sound** because a check gives back the value that it is passed.
//!
//! **Pays** only in testing the compiler: the output is larger and slower.

use burnish_analysis::builtins::Builtin;
use burnish_analysis::{Bindings, Place, Role, Site, Within};
use burnish_ir::*;
use serde_json::{Value as Json, json};

use super::checks::{Checks, runtime_names};
use super::{Prober, install, operands, watchable};

const RUNTIME: &str = include_str!("assertions.js");

/// Adds the checks, and returns how many there are.
pub fn add(program: &mut Program, source: &str, file_name: &str) -> u64 {
    let (bindings, lines) = (Bindings::of(program), LineIndex::new(source));
    let locate = |span: Span| {
        let Position { line, column } = lines.position(span.start);
        format!("{}:{}", line + 1, column + 1)
    };
    let (global, lookup) = runtime_names("Facts", source, file_name);
    let (mut table, functions) = (Vec::new(), watchable(program, &bindings));
    let mut reports_entry = IdVec::filled(false, program.functions.len());
    for &id in &functions {
        let function = &program.functions[id];
        // The body of a generator does not start when it is called.
        reports_entry[id] = !matches!(function.kind, FunctionKind::TopLevel | FunctionKind::FieldInitializer)
            && !function.is(FunctionFlags::GENERATOR);
    }
    for id in functions {
        let checks = Checks { prober: Prober::new(program, id, &lookup), table: &mut table, locate: &locate };
        Asserter { checks, reports_entry: &reports_entry }.function(&bindings);
    }
    let count = table.len() as u64;
    install(program, RUNTIME, &format!("{}, {}, {}", json!(global), json!(file_name), Json::Array(table)));
    count
}

struct Asserter<'a> {
    checks: Checks<'a>,
    reports_entry: &'a IdVec<FuncId, bool>,
}

/// What is proved of one expression, read before its operands are wrapped.
struct Claim {
    site: Site,
    span: Span,
    ty: Type,
    old_kinds: Kinds,
    heap: HeapFacts,
    /// The expression passes its operands to outside code.
    leaks: bool,
}

impl Asserter<'_> {
    fn function(mut self, bindings: &Bindings) {
        let (id, program, code) =
            (self.checks.prober.editor.id(), self.checks.prober.editor.program(), self.checks.prober.editor.function());
        let sites = bindings.census(id).outline.exprs.iter().filter(|site| !site.place.within.contains(Within::KEPT));
        let claim = |&site: &Site| Claim {
            site,
            span: code.expr_span(site.expr),
            ty: code.type_of(site.expr),
            old_kinds: code.old_type(site.expr).kinds(),
            heap: code.heap_facts(site.expr),
            leaks: leaks(program, code, site.expr),
        };
        let (claims, span, kind): (Vec<Claim>, _, _) = (sites.map(claim).collect(), code.span, code.kind);
        for claim in &claims {
            if self.checks.prober.is_open(claim.site.place) {
                self.access(claim);
            }
            self.leak(claim);
            self.callee(claim);
            self.value(claim);
        }
        let entry = self.reports_entry[id].then(|| {
            let made = if kind == FunctionKind::Constructor { Expr::This { early: false } } else { Expr::UNDEFINED };
            let (check, made) =
                (self.checks.entry("enter", span, json!([id.index()])), self.checks.prober.editor.expr(made));
            self.checks.check(Place::default(), check, vec![made])
        });
        self.checks.prober.finish(entry.into_iter().collect());
    }

    /// Checks the value's kinds and range, and the facts `NON_ESCAPING` and `FULL`.
    fn value(&mut self, &Claim { site, span, ty, heap, .. }: &Claim) {
        let ty = ty.only(heap.kinds);
        let (is_non_escaping, is_full) =
            (heap.proved.contains(Proved::NON_ESCAPING), heap.proved.contains(Proved::FULL));
        let is_given = matches!(self.checks.prober.editor[site.expr], Expr::Literal(_) | Expr::Spread(_));
        if site.role != Role::Unused && !is_given && (ty != Type::ANY || is_non_escaping || is_full) {
            let (min, max) = ty.only(Kinds::INT32).range().unwrap_or_default();
            let is_new = matches!(self.checks.prober.editor[site.expr], Expr::New(_));
            let check = self.checks.entry(
                "value",
                span,
                json!([ty.kinds().bits(), min, max, is_non_escaping, is_full, is_new]),
            );
            self.checks.pass(site.expr, site.place, check, None);
        }
    }

    /// Checks the facts `PLAIN` and `CONSTANT`, and the kinds of the old value that `+=` reads. A store into an object
    /// that outside code holds makes the stored value escape.
    fn access(&mut self, &Claim { site, span, heap, old_kinds, .. }: &Claim) {
        let (expr, is_plain) = (&self.checks.prober.editor[site.expr], heap.proved.contains(Proved::PLAIN));
        if let (&Expr::Binary(BinaryOp::Instanceof, _, class), true) = (expr, is_plain) {
            let check = self.checks.entry("instanceof", span, json!([]));
            return self.checks.pass(class, site.place, check, None);
        }
        let Some(&Member { object, key }) = expr.member().filter(|it| self.checks.prober.can_wrap(it.object)) else {
            return;
        };
        let stores = matches!(expr, Expr::Assign { .. } | Expr::Update { .. });
        if let &Expr::Assign { op: AssignOp::Plain, value, .. } = expr {
            let (holder, check) = (self.checks.saved(object), self.checks.entry("store", span, json!([])));
            self.checks.pass(value, site.place, check, Some(holder));
        }
        let details = |name| json!([name, stores, heap.proved.contains(Proved::CONSTANT), old_kinds.bits()]);
        match key {
            Key::Name(name) if is_plain => {
                let check = self.checks.entry("named", span, details(&self.checks.prober.editor.program().atoms[name]));
                self.checks.pass(object, site.place, check, None);
            }
            Key::Computed(key) if is_plain => {
                let (holder, check) = (self.checks.saved(object), self.checks.entry("keyed", span, details("")));
                self.checks.pass(key, site.place, check, Some(holder));
            }
            _ => {}
        }
    }

    fn leak(&mut self, &Claim { site, span, leaks, .. }: &Claim) {
        let values = match &self.checks.prober.editor[site.expr] {
            Expr::Call(call) if leaks => call.args.clone(),
            &Expr::Assign { value, .. } if leaks => vec![value],
            _ => return,
        };
        let check = self.checks.entry("leak", span, json!([]));
        for value in values {
            if !matches!(self.checks.prober.editor[value], Expr::Literal(_) | Expr::Spread(_)) {
                self.checks.pass(value, site.place, check, None);
            }
        }
    }

    /// Checks that a call runs its proved target. A ticket is created after the last operand is evaluated, the next
    /// function to start records itself in it, and the check on the result compares that with the target.
    fn callee(&mut self, &Claim { site, span, heap, .. }: &Claim) {
        let (program, code) = (self.checks.prober.editor.program(), self.checks.prober.editor.function());
        let is_current = |&id: &FuncId| self.reports_entry[id] && !program.functions[id].is(FunctionFlags::COPIED);
        let (Some(target), Some(last)) = (heap.target.filter(is_current), operands(code, site.expr).pop()) else {
            return;
        };
        if !self.checks.prober.is_open(site.place) || !self.checks.prober.can_wrap(last) {
            return;
        }
        // A spread, a default or a field's initializer may call some other function before the target's body starts.
        let starts_first = program.functions[target].has_simple_params()
            && !matches!(code[last], Expr::Spread(_))
            && !matches!(code[site.expr], Expr::New(_));
        let details = json!([target.index(), starts_first, (self.checks.locate)(program.functions[target].span)]);
        let (take, hand_in) =
            (self.checks.entry("take", span, details.clone()), self.checks.entry("callee", span, details));
        let (ticket, taken) = (self.checks.prober.temporary(), self.checks.check(site.place, take, Vec::new()));
        let take = self.checks.prober.editor.store(ticket, taken);
        self.checks.prober.follow(last, take);
        self.checks.pass(site.expr, site.place, hand_in, Some(ticket));
    }
}

/// Whether an expression calls outside code, or stores where that can read.
fn leaks(program: &Program, code: &Function, expr: ExprId) -> bool {
    let is_foreign = |name: Name| match name {
        Name::Local(local) => program.symbols[local.symbol].kind == SymbolKind::Import,
        Name::Global(name) | Name::Dynamic(name) => {
            let name = &program.atoms[name];
            !name.starts_with(char::is_uppercase) && Builtin::global(name).is_none()
        }
    };
    let is_outside = |path: ExprId| {
        let steps = std::iter::successors(Some(path), |&step| match code[step] {
            Expr::Member(member) => Some(member.object),
            _ => None,
        });
        steps.last().is_some_and(|root| matches!(code[root], Expr::Name(name) if is_foreign(name)))
    };
    match &code[expr] {
        Expr::Call(call) => {
            matches!(call.callee, Callee::Value(path) | Callee::Method(Member { object: path, .. }) if is_outside(path))
        }
        Expr::Assign { op: AssignOp::Plain, target, .. } => match *target {
            Target::Name(name) => name.symbol().is_none_or(|symbol| program.symbols[symbol].pins.contains(Pins::READ)),
            Target::Member(member) => is_outside(member.object),
            _ => false,
        },
        _ => false,
    }
}
