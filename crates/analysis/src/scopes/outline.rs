//! A flat list of a function's expressions and blocks, with what a pass needs to know of their surroundings.

use burnish_ir::*;

/// Code that runs in less than this share of its function's calls is cold, unless its count is enough to make it hot.
const RARE_SHARE: f32 = 0.005;

/// Everything in one function, children before parents and otherwise in the order of evaluation.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub exprs: Vec<Site>,
    pub blocks: Vec<BlockSite>,
}

/// One expression, with how its value is used and where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub expr: ExprId,
    pub role: Role,
    pub place: Place,
}

#[derive(Clone, Copy, Debug)]
pub struct BlockSite {
    pub block: BlockId,
    pub kind: BlockKind,
    pub place: Place,
}

/// What becomes of an expression's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    /// Only whether it is truthy matters.
    Test,
    Unused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    /// The body of the function.
    Body,
    Nested,
    /// It shares its scope with the other cases.
    Case,
    /// It can hold only what [`Loop::init`] allows.
    LoopInit,
}

/// What surrounds a piece of code in its function.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    /// How many loops of this function the code is in.
    pub loops: u8,
    /// How many nodes of this function enclose the code, saturating at 255.
    pub depth: u8,
    pub within: Within,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Within: u16 {
        /// A parameter list, which cannot see the function's variables.
        const SIGNATURE = 1;
        /// The heritage or a key of a class, which is strict whatever the function is.
        const CLASS = 1 << 1;
        /// An [`Expr::Kept`].
        const KEPT = 1 << 2;
        /// Something that may be skipped.
        const BRANCH = 1 << 3;
        /// Code that the profile says seldom runs. Where it says nothing, a path that ends in `throw`, or a handler.
        const COLD = 1 << 4;
        /// A `try` statement.
        const TRY = 1 << 5;
        /// The declarations of a `for` loop. Closures made there capture other bindings than those of the iterations.
        const LOOP_INIT = 1 << 6;
        /// A statement that can decide the completion value of a script.
        const COMPLETION = 1 << 7;
        /// Code that the profile says is hot.
        const HOT = 1 << 8;
        /// Code that the profile has a count for.
        const COUNTED = 1 << 9;
    }
}

impl Place {
    /// Whether code from elsewhere, and new variables, may be put here.
    pub fn is_open(self) -> bool {
        !self.within.intersects(Within::SIGNATURE | Within::CLASS | Within::KEPT)
    }

    pub fn is_cold(self) -> bool {
        self.within.contains(Within::COLD)
    }

    pub fn is_hot(self) -> bool {
        self.within.contains(Within::HOT)
    }

    /// Whether the code here is likely to run often: by the profile, or else because it is in a loop.
    pub fn is_frequent(self) -> bool {
        if self.within.contains(Within::COUNTED) { self.is_hot() } else { self.loops > 0 && !self.is_cold() }
    }

    fn deeper(self) -> Self {
        Self { depth: self.depth.saturating_add(1), ..self }
    }

    fn inside(self, within: Within) -> Self {
        Self { within: self.within | within, ..self }
    }

    /// The place of the test, body and update of a loop that is here.
    pub fn repeated(self) -> Self {
        Self { loops: self.loops.saturating_add(1), ..self.inside(Within::BRANCH) }
    }
}

impl Outline {
    pub fn of(program: &Program, id: FuncId) -> Self {
        let function = &program.functions[id];
        let mut builder = Builder {
            function,
            hot: program.hints.as_ref().map(|hints| hints.hot),
            completion_start: completion_start(program, id),
            outline: Self {
                exprs: Vec::with_capacity(function.expr_count()),
                blocks: Vec::with_capacity(function.block_count()),
            },
        };
        function.signature_parts(&mut |part| builder.part(part, Place::default().inside(Within::SIGNATURE)));
        builder.block(function.body, BlockKind::Body, Place::default());
        builder.outline
    }
}

/// The index in a function's body of the first statement that can decide a script's completion value: its last
/// expression statement. In any other function it is past the end.
pub fn completion_start(program: &Program, id: FuncId) -> usize {
    let function = &program.functions[id];
    let body = &function[function.body];
    if id != program.top_level || program.goal != Goal::Script {
        return body.len();
    }
    body.iter().rposition(|&stmt| matches!(function[stmt], Stmt::Expr(_))).unwrap_or(0)
}

struct Builder<'f> {
    function: &'f Function,
    /// The least count of hot code, if there is a profile.
    hot: Option<f32>,
    completion_start: usize,
    outline: Outline,
}

impl Builder<'_> {
    /// Sets `HOT` and `COLD` from the profile's count, if there is one, overriding any static guess.
    fn counted(&self, place: Place, runs: impl FnOnce() -> Runs) -> Place {
        let Some((hot, runs)) = self.hot.and_then(|hot| Some((hot, runs().get()?))) else { return place };
        let is_rare = runs < 1.0 || self.function.calls.get().is_some_and(|calls| runs < calls * RARE_SHARE);
        let mut within = place.within | Within::COUNTED;
        within.set(Within::HOT, runs >= hot);
        within.set(Within::COLD, runs < hot && is_rare);
        Place { within, ..place }
    }

    fn part(&mut self, part: Part<'_>, place: Place) {
        match part {
            Part::Expr(&expr) => self.expr(expr, Role::Value, place),
            Part::Block(&block) => self.block(block, BlockKind::Nested, place),
            _ => {}
        }
    }

    fn block(&mut self, block: BlockId, kind: BlockKind, mut place: Place) {
        let stmts = &self.function[block];
        if kind != BlockKind::Body && stmts.last().is_some_and(|&last| matches!(self.function[last], Stmt::Throw(_))) {
            place = place.inside(Within::COLD);
        }
        let mut counts = stmts.iter().map(|&stmt| self.function.stmt_runs(stmt));
        let first = self.hot.and_then(|_| counts.find(|runs| runs.get().is_some()));
        let whole = first.map_or(place, |runs| self.counted(place, || runs));
        place = whole;
        for (index, &stmt) in stmts.iter().enumerate() {
            place = self.counted(place, || self.function.stmt_runs(stmt));
            let completes = kind == BlockKind::Body && index >= self.completion_start;
            self.stmt(stmt, if completes { place.inside(Within::COMPLETION) } else { place });
        }
        self.outline.blocks.push(BlockSite { block, kind, place: whole });
    }

    fn stmt(&mut self, id: StmtId, place: Place) {
        let place = place.deeper();
        let branch = place.inside(Within::BRANCH);
        match &self.function[id] {
            &Stmt::Expr(expr) if place.within.contains(Within::COMPLETION) => self.expr(expr, Role::Value, place),
            &Stmt::Expr(expr) => self.expr(expr, Role::Unused, place),
            &Stmt::Throw(expr) => self.expr(expr, Role::Value, place.inside(Within::COLD)),
            &Stmt::If { test, then, otherwise } => {
                self.expr(test, Role::Test, place);
                self.block(then, BlockKind::Nested, branch);
                self.block(otherwise, BlockKind::Nested, branch);
            }
            &Stmt::Loop(Loop { init, test, update, body, .. }) => {
                self.block(init, BlockKind::LoopInit, place.inside(Within::LOOP_INIT));
                test.into_iter().for_each(|test| self.expr(test, Role::Test, place.repeated()));
                self.block(body, BlockKind::Nested, place.repeated());
                update.into_iter().for_each(|update| self.expr(update, Role::Unused, place.repeated()));
            }
            Stmt::ForEach(each) => {
                self.expr(each.subject, Role::Value, place);
                each.target.parts(Access::Write, &mut |part| self.part(part, place.repeated()));
                self.block(each.body, BlockKind::Nested, place.repeated());
            }
            Stmt::Switch(switch) => {
                self.expr(switch.subject, Role::Value, place);
                for case in &switch.cases {
                    case.test.into_iter().for_each(|test| self.expr(test, Role::Value, branch));
                    self.block(case.body, BlockKind::Case, branch);
                }
            }
            stmt @ Stmt::Try(attempt) => stmt.parts(&mut |part| {
                let in_handler =
                    matches!((&part, &attempt.handler), (Part::Block(block), Some(handler)) if **block == handler.body);
                self.part(part, branch.inside(if in_handler { Within::TRY | Within::COLD } else { Within::TRY }));
            }),
            stmt => stmt.parts(&mut |part| self.part(part, place)),
        }
    }

    fn expr(&mut self, id: ExprId, role: Role, place: Place) {
        let mut place = self.counted(place, || self.function.runs(id)).deeper();
        let branch = place.inside(Within::BRANCH);
        match &self.function[id] {
            Expr::Literal(_) | Expr::Name(_) => {}
            &Expr::Unary(UnaryOp::Not, operand) => self.expr(operand, Role::Test, place),
            &Expr::Logical(op, left, right) => {
                let tested = op != LogicalOp::Coalesce && role != Role::Value;
                self.expr(left, if tested { Role::Test } else { Role::Value }, place);
                self.expr(right, role, branch);
            }
            &Expr::Conditional { test, then, otherwise } => {
                self.expr(test, Role::Test, place);
                self.expr(then, role, branch);
                self.expr(otherwise, role, branch);
            }
            Expr::Sequence(items) => {
                for (index, &item) in items.iter().enumerate() {
                    self.expr(item, if index + 1 == items.len() { role } else { Role::Unused }, place);
                }
            }
            &Expr::Kept(inner) => {
                place = place.inside(Within::KEPT);
                self.expr(inner, Role::Value, place);
            }
            expr @ Expr::Class(_) => expr.parts(&mut |part| self.part(part, place.inside(Within::CLASS))),
            expr => expr.parts(&mut |part| self.part(part, place)),
        }
        self.outline.exprs.push(Site { expr: id, role, place });
    }
}
