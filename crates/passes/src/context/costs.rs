//! What pays on each engine. Sizes count the nodes of the tree.

use burnish_ir::{Proved, Value};

use crate::{Level, Settings, Tune};

#[derive(Clone, Copy, Debug)]
pub struct Costs {
    /// Nothing may make the output longer.
    pub for_size: bool,
    /// See [`Settings::keep_size`].
    pub keeps_size: bool,
    /// The largest callee that is inlined anywhere, even where it seldom runs.
    pub inline_tiny: u32,
    /// The largest callee that is inlined on the ordinary paths of a function.
    pub inline_small: u32,
    pub inline_in_loop: u32,
    /// In code that a profile shows to be hot, `inline_in_loop` and the caller's growth are this many times as large.
    pub inline_hot_factor: u32,
    /// The largest callee that is inlined at its only call, and so costs no space.
    pub inline_sole: u32,
    pub inline_sole_in_loop: u32,
    /// The largest callee that is inlined behind a guard in hot code. With no profile, the limit is half of this.
    pub inline_guarded: u32,
    /// Whether a loop may move into code that runs once, which a JIT compiles late and badly.
    pub loops_in_startup_code: bool,
    /// Whether captured `let` and `const` become `var`. That saves a check, but a JIT folds captured constants.
    pub captured_as_var: bool,
    /// Whether a scope with a captured variable is allocated on entry, even if no closure is made.
    pub eager_scopes: bool,
    /// Whether each local adds to the cost of a call.
    pub frames_cost: bool,
    /// Whether `+` is faster than a template.
    pub concatenates: bool,
    /// Whether comparisons are faster than `Math.min` and its like.
    pub expands_math: bool,
    /// Whether an anchored regular expression is tried at every position.
    pub retries_anchors: bool,
    /// Whether `throw` is slower than a jump even if the error is made all the same.
    pub throws_slowly: bool,
    /// Whether a counted loop goes through a string faster than `for`-`of` does.
    pub counts_through_strings: bool,
    /// Whether stores and loads are faster than `push` and its like.
    pub expands_methods: bool,
    /// Whether `push` is faster than a store past the end, and than filling an array that has its length.
    pub pushes_quickly: bool,
    /// Whether a spread among arguments makes an iterator, even for an array.
    pub spreads_slowly: bool,
    /// Whether a captured variable is read as fast as any other.
    pub reads_scopes_quickly: bool,
    /// Whether a function is compiled only when it is first called, unless it stands in parentheses.
    pub compiles_lazily: bool,
    /// Whether a literal with a `__proto__` is faster than `new` of any constructor.
    pub has_fast_proto_literals: bool,
    pub records: Records,
    /// Whether an array is slow for good once it has had a hole before an element.
    pub has_slow_holes: bool,
    /// Whether a captured variable is faster than a field.
    pub promotes_singletons: bool,
    /// Whether an array that is made with its length is filled faster than one that grows.
    pub preallocates: bool,
    /// Whether jumps are threaded until no test is left to skip.
    pub rethreads: bool,
    /// Whether a result stays in an accumulator, so that an operator is shortest with a local as its left operand.
    pub has_accumulator: bool,
    /// Whether `NaN` and `Infinity` are looked up on the global object each time.
    pub looks_up_constants: bool,
    /// Whether a variable that a loop stores to on some paths stays live across iterations, even if nothing reads it.
    pub carries_dead_values: bool,
    /// Whether the parts of `a || b` and `!a && b` are kept as values, even where only their truth matters.
    pub retests_chains: bool,
    /// Whether a `for` or `while` loop jumps back to a test at its top, where `do` has just the one jump.
    pub tests_loops_first: bool,
    /// Whether long straight code runs as fast as short code, so that a hot loop of many trips is best unrolled.
    pub unrolls_hot_loops: bool,
    /// Whether `~~x` makes an integer of a fraction faster than `x | 0` does.
    pub truncates_by_negation: bool,
    /// Whether `x == null` is slower than a test of `x` itself, which settles it for most values.
    pub compares_loosely_slowly: bool,
    /// Whether a built-in's call of a callback is much slower than a call in a loop.
    pub calls_back_slowly: bool,
    /// Whether only the first spread in an array literal is copied without an iterator, and `concat` is faster.
    pub joins_slowly: bool,
    /// The collections, of `Map` and `Set`, whose `forEach` is faster than their iterators.
    pub slow_iterators: Proved,
    /// Whether `slice`, `includes`, `%` and the spread of anything take a slow, general routine, though there is a faster
    /// way to the same result.
    pub has_slow_routines: bool,
    /// A loop runs slower in a function that is larger than this, where instructions are wider or registers run short.
    pub largest_loop_function: u32,
    pub hot_arm: HotArm,
    pub type_tests: TypeTests,
    pub switches: Switches,
}

/// The best form for objects whose fields are only accessed by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Records {
    AsWritten,
    /// An array is made, and its elements are read, faster than an object and its fields.
    Arrays,
    /// An access is fast only for the shape that it, or another access by that name in its function, saw last.
    OneShape,
}

/// Where the likelier arm of an `if` runs fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HotArm {
    Anywhere,
    /// The test falls through to it.
    First,
    /// It then needs no jump over the other arm.
    Last,
}

/// The names for which `typeof x === name` is one instruction. For others it makes a string, and costs about as much as
/// a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeTests {
    None,
    FunctionAndUndefined,
    All,
}

impl TypeTests {
    pub fn include(self, name: &Value) -> bool {
        let Value::String(name) = name else { return false };
        self == Self::All || (self == Self::FunctionAndUndefined && (name == "function" || name == "undefined"))
    }
}

/// How an engine runs a `switch`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switches {
    /// The engine is not known, or does as well as a rewrite could.
    Well,
    /// By a jump table if the cases are dense integers, and otherwise one case after another.
    DenseOnly,
    /// Like `DenseOnly`, and by one instruction if the cases are many strings.
    DenseOrStrings,
    /// Like `DenseOnly`, but the checks before the jump cost as much as several cases.
    DenseAfterChecks,
    /// Always one case after another.
    Linearly,
}

const GENERIC: Costs = Costs {
    for_size: false,
    keeps_size: false,
    inline_tiny: 8,
    inline_small: 24,
    inline_in_loop: 60,
    inline_hot_factor: 2,
    inline_sole: 80,
    inline_sole_in_loop: 80,
    inline_guarded: 40,
    loops_in_startup_code: false,
    captured_as_var: false,
    eager_scopes: true,
    frames_cost: true,
    concatenates: false,
    expands_math: false,
    retries_anchors: false,
    throws_slowly: false,
    counts_through_strings: false,
    expands_methods: false,
    pushes_quickly: false,
    spreads_slowly: false,
    reads_scopes_quickly: false,
    hot_arm: HotArm::Anywhere,
    compiles_lazily: false,
    has_fast_proto_literals: false,
    records: Records::AsWritten,
    has_slow_holes: false,
    promotes_singletons: false,
    preallocates: false,
    rethreads: true,
    has_accumulator: false,
    looks_up_constants: false,
    carries_dead_values: false,
    retests_chains: false,
    tests_loops_first: false,
    unrolls_hot_loops: false,
    truncates_by_negation: false,
    compares_loosely_slowly: false,
    calls_back_slowly: false,
    joins_slowly: false,
    slow_iterators: Proved::empty(),
    has_slow_routines: false,
    largest_loop_function: 700,
    type_tests: TypeTests::None,
    switches: Switches::Well,
};

const V8: Costs = Costs {
    inline_small: 40,
    inline_in_loop: 80,
    inline_sole: 200,
    inline_sole_in_loop: 300,
    // The JIT guards and inlines by what it has seen, and ours only add code for it to compile.
    inline_guarded: 0,
    frames_cost: false,
    largest_loop_function: 150,
    throws_slowly: true,
    counts_through_strings: true,
    hot_arm: HotArm::First,
    compiles_lazily: true,
    type_tests: TypeTests::All,
    ..GENERIC
};

const INTERPRETER: Costs = Costs {
    inline_small: 56,
    inline_in_loop: 160,
    inline_sole: 200,
    inline_sole_in_loop: 500,
    promotes_singletons: true,
    inline_guarded: 100,
    loops_in_startup_code: true,
    captured_as_var: true,
    expands_math: true,
    expands_methods: true,
    throws_slowly: true,
    looks_up_constants: true,
    switches: Switches::DenseOnly,
    ..GENERIC
};

const JITLESS: Costs = Costs {
    concatenates: true,
    preallocates: true,
    hot_arm: HotArm::Last,
    compiles_lazily: true,
    has_accumulator: true,
    records: Records::OneShape,
    joins_slowly: true,
    slow_iterators: Proved::MAP.union(Proved::SET),
    switches: Switches::DenseAfterChecks,
    largest_loop_function: 400,
    type_tests: TypeTests::All,
    ..INTERPRETER
};

const QUICKJS: Costs = Costs {
    inline_hot_factor: 3,
    eager_scopes: false,
    concatenates: true,
    retries_anchors: true,
    spreads_slowly: true,
    throws_slowly: false,
    records: Records::Arrays,
    has_slow_holes: true,
    has_fast_proto_literals: true,
    retests_chains: true,
    tests_loops_first: true,
    unrolls_hot_loops: true,
    reads_scopes_quickly: true,
    hot_arm: HotArm::Last,
    truncates_by_negation: true,
    compares_loosely_slowly: true,
    type_tests: TypeTests::FunctionAndUndefined,
    slow_iterators: Proved::MAP,
    switches: Switches::Linearly,
    ..INTERPRETER
};

const HERMES: Costs = Costs {
    eager_scopes: false,
    counts_through_strings: true,
    spreads_slowly: true,
    has_fast_proto_literals: true,
    pushes_quickly: true,
    type_tests: TypeTests::All,
    records: Records::OneShape,
    joins_slowly: true,
    has_slow_routines: true,
    slow_iterators: Proved::MAP.union(Proved::SET),
    switches: Switches::DenseOrStrings,
    carries_dead_values: true,
    calls_back_slowly: true,
    compares_loosely_slowly: true,
    ..INTERPRETER
};

const SIZE: Costs = Costs {
    for_size: true,
    captured_as_var: true,
    inline_tiny: 0,
    inline_small: 0,
    inline_in_loop: 0,
    inline_sole: 2000,
    ..GENERIC
};

/// Below -O3, inlining hardly grows the code.
const MODEST_SMALL: u32 = 14;
const MODEST_IN_LOOP: u32 = 32;

impl Costs {
    pub fn of(&Settings { level, tune, keep_size, .. }: &Settings) -> Self {
        let costs = match tune {
            Tune::Generic => GENERIC,
            Tune::V8 => V8,
            Tune::Jitless => JITLESS,
            Tune::QuickJs => QUICKJS,
            Tune::Hermes => HERMES,
        };
        match level {
            Level::O3 => costs,
            Level::Os => SIZE,
            Level::O0 | Level::O1 | Level::O2 => Self {
                keeps_size: keep_size,
                rethreads: false,
                inline_small: MODEST_SMALL,
                inline_in_loop: MODEST_IN_LOOP,
                ..costs
            },
        }
    }
}
