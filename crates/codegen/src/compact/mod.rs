//! The last step before compact printing: rewrites that only make the text shorter.
//!
//! They leave the normal form that passes rely on, so nothing runs after them. None of them moves or drops an
//! evaluation, and so none needs to know what code does.

mod branches;
mod declarations;
mod expr;
mod operators;
mod same;
mod stmts;
mod tails;

use burnish_ir::*;
use rustc_hash::FxHashSet;

use crate::survey::module_functions;

/// Statements nested deeper than this stay statements, and no chain of conditions grows longer than this. Engines
/// parse by recursion, and give up sooner on expressions.
const MAX_NESTING: usize = 64;

pub fn compact(program: &mut Program) {
    let mut usage = IdVec::filled(Usage::default(), program.symbols.len());
    module_functions(program).for_each(|symbol| usage[symbol].is_module_function = true);
    let mut is_live = IdVec::filled(false, program.functions.len());
    observe(program, program.top_level, &mut usage, &mut is_live);
    let Program { functions, symbols, edition, top_level, goal, .. } = program;
    let open = functions.iter_mut().filter(|(id, function)| is_live[*id] && !function.is(FunctionFlags::VERBATIM));
    parallel::map(open.collect(), |(id, function)| {
        let mut compactor = Compactor {
            function,
            id,
            symbols,
            usage: &usage,
            edition: *edition,
            declared: FxHashSet::default(),
            has_completion_value: id == *top_level && *goal == Goal::Script,
            depth: 0,
            operands: Vec::new(),
        };
        compactor.body();
    });
}

#[derive(Clone, Copy, Default)]
struct Usage {
    is_initialized: bool,
    is_assigned: bool,
    is_assigned_by_closure: bool,
    /// Whether the symbol is named before its declaration, which then cannot move into a block that starts there.
    is_used_ahead: bool,
    /// How often the symbol is named.
    mentions: u32,
    is_module_function: bool,
}

/// Records how symbols are used in a function and those inside it, and marks all these functions as live.
fn observe(program: &Program, id: FuncId, usage: &mut IdVec<SymbolId, Usage>, is_live: &mut IdVec<FuncId, bool>) {
    is_live[id] = true;
    program.functions[id].walk_all(&mut |part| match *part {
        Part::Function(&inner) => observe(program, inner, usage, is_live),
        Part::Name(&Name::Local(Local { symbol, .. }), access) => {
            let usage = &mut usage[symbol];
            usage.mentions += 1;
            usage.is_initialized |= access == Access::Initialize;
            usage.is_assigned |= matches!(access, Access::Write | Access::Update);
            usage.is_assigned_by_closure |= access.writes() && program.symbols[symbol].owner != id;
            usage.is_used_ahead |= !usage.is_initialized;
        }
        _ => {}
    });
}

/// Where control goes when it runs off the end of a list of statements.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    /// On to other code.
    Onward,
    Return,
    Continue(LabelId),
    Break(LabelId),
}

struct Compactor<'a> {
    function: &'a mut Function,
    id: FuncId,
    symbols: &'a IdVec<SymbolId, Symbol>,
    usage: &'a IdVec<SymbolId, Usage>,
    edition: Edition,
    /// The variables of which compaction has left a declaration.
    declared: FxHashSet<SymbolId>,
    /// At the top of a script every statement may give the result, so only expressions are rewritten.
    has_completion_value: bool,
    depth: usize,
    /// The operands that the walk has yet to visit.
    operands: Vec<ExprId>,
}

impl Compactor<'_> {
    fn body(&mut self) {
        let mut defaults = Vec::new();
        self.function.signature_parts(&mut |part| {
            if let Part::Expr(&expr) = part {
                defaults.push(expr);
            }
        });
        defaults.into_iter().for_each(|expr| self.expr(expr));
        self.block(self.function.body, Exit::Return);
    }

    fn add(&mut self, expr: Expr) -> ExprId {
        self.function.add_expr(expr, Span::default())
    }

    /// The only statement of a block.
    fn sole(&self, block: BlockId) -> Option<&Stmt> {
        match self.function[block][..] {
            [only] => Some(&self.function[only]),
            _ => None,
        }
    }
}
