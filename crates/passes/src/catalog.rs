//! Every pass: its id, the levels that run it, and what it does. The driver's schedule says when each runs.

use crate::Level::{self, O1, O2, O3, Os};

#[derive(Debug)]
pub struct Pass {
    /// Its name on the command line.
    pub id: &'static str,
    pub summary: &'static str,
    /// The levels that run it unasked. Some of its steps may run at fewer.
    pub levels: &'static [Level],
}

bitflags::bitflags! {
    /// What the driver and the report need to know of one step of a pass.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Properties: u16 {
        /// It adds or removes stack frames other than by inlining, so `--keep-frames` turns it off.
        const CHANGES_FRAMES = 1;
        /// Its remarks are about inlining a call.
        const INLINES = 1 << 1;
        /// Any minifier does as much, so the report does not count its rewrites as optimizing a statement.
        const ROUTINE = 1 << 2;

        /// It needs the heap analysis to report how objects are laid out and methods are dispatched.
        const READS_LAYOUTS = 1 << 3;
        /// It needs the heap analysis to report the fields that nothing reads.
        const READS_UNREAD_FIELDS = 1 << 4;
        /// It only writes down what the heap analysis knows, so its rewrites are no reason to run that again.
        const APPLIES_FACTS = 1 << 5;

        /// It runs until nothing changes even in a function that gets only one sweep of the others.
        const CLEANS_UP = 1 << 6;

        /// Under `--keep-size`, it runs only on a function that a profile shows to be hot.
        const ONLY_HOT = 1 << 7;
        /// Under `--keep-size`, it runs only on a function that is hot or has a loop.
        const ONLY_REPEATED = 1 << 8;
    }
}

impl Pass {
    pub fn named(id: &str) -> Option<&'static Self> {
        PASSES.iter().find(|pass| pass.id == id)
    }
}

impl PartialEq for Pass {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

const ALL: &[Level] = &[O1, O2, O3, Os];
const FROM_O2: &[Level] = &[O2, O3, Os];
const FOR_SPEED: &[Level] = &[O2, O3];
pub(crate) const O3_AND_OS: &[Level] = &[O3, Os];
pub(crate) const AT_O3: &[Level] = &[O3];
pub(crate) const AT_OS: &[Level] = &[Os];
const NO_LEVEL: &[Level] = &[];

/// Defines a constant for each pass, and the list of them all. A row is `CONSTANT = "id", LEVELS, "summary";`. The rows
/// are in the order of `--list-passes`, which is not the order in which they run.
macro_rules! passes {
    ($($name:ident = $id:literal, $levels:ident, $summary:literal;)*) => {
        $(pub const $name: Pass = Pass { id: $id, summary: $summary, levels: $levels };)*

        pub const PASSES: &[Pass] = &[$($name),*];
    };
}

passes! {
    // Analysis
    HEAP_ANALYSIS = "heap-analysis", O3_AND_OS,
        "Finds what each object holds and who can reach it, for all other passes";

    // Linking
    MODULE_LINKING = "module-linking", ALL,
        "Makes variables of the exports of a bundle's modules; needs --link";

    // Start-up code
    PARTIAL_EVALUATION = "partial-evaluation", AT_O3,
        "Lays out the calls and loops with which start-up code builds modules and classes";

    // Constants
    PROPAGATION = "propagation", ALL,
        "Replaces a variable by the constant or variable that it holds";
    TS_TYPEOF_ELIMINATION = "ts-typeof-elimination", FROM_O2,
        "Answers typeof from proved types; --ts-typeof adds it to -O1";
    PURE_EVAL = "pure-eval", ALL,
        "Evaluates built-ins on constants";
    CONSTANT_FOLDING = "constant-folding", ALL,
        "Evaluates operators whose result is known, and fields and enum members that have one value";
    PEEPHOLE_ALGEBRAIC = "peephole-algebraic", ALL,
        "Drops operators that change nothing, and simplifies choices";

    // Dead code
    TREE_SHAKING = "tree-shaking", FROM_O2,
        "Removes the definitions that no reachable code needs";
    DEAD_MEMBER_ELIMINATION = "dead-member-elimination", O3_AND_OS,
        "Removes the fields that nothing reads, and the methods that nothing calls";
    DEAD_CODE_ELIMINATION = "dead-code-elimination", FROM_O2,
        "Removes unreachable code and unused values, variables and functions";
    DEAD_STORE_ELIMINATION = "dead-store-elimination", FROM_O2,
        "Removes stores that no read can see";
    DEAD_PARAM_ELIMINATION = "dead-param-elimination", FROM_O2,
        "Removes unused parameters and their arguments";

    // Control flow
    CONTROL_FLOW_SIMPLIFICATION = "control-flow-simplification", ALL,
        "Removes settled branches, needless blocks and needless jumps";
    JUMP_THREADING = "jump-threading", FOR_SPEED,
        "Jumps over a test whose outcome a path has decided";
    TAIL_DUPLICATION = "tail-duplication", FOR_SPEED,
        "Copies code into the paths before it, or for the type that a profile saw, where it then folds";
    BLOCK_ORDERING = "block-ordering", FOR_SPEED,
        "Makes the likeliest tests first";

    // Exceptions
    CATCH_BLOCK_REMOVAL = "catch-block-removal", FROM_O2,
        "Removes handlers that nothing reaches, by what can be thrown";
    THROW_TO_JUMP = "throw-to-jump", FOR_SPEED,
        "Turns a throw that its own function catches into a jump, and with a profile inlines calls to that end";

    // Inlining
    TAIL_RECURSION = "tail-recursion", AT_O3,
        "Turns a function's last call of itself into a loop";
    INLINING = "inlining", FROM_O2,
        "Replaces calls by their callees, and moves values and definitions to their only use";
    FUNCTION_SPECIALIZATION = "function-specialization", AT_O3,
        "Copies a small function that takes a callback for each of its calls";

    // Signatures
    PARAM_SCALARIZATION = "param-scalarization", FOR_SPEED,
        "Splits an options object into parameters";
    SIGNATURE_SPECIALIZATION = "signature-specialization", AT_O3,
        "Passes defaults, receivers, lists of arguments and the fields of records and results directly";

    // Aggregates
    OBJECT_CONSTRUCTION = "object-construction", FROM_O2,
        "Folds stores into the object literal before them";
    ARRAY_CONSTRUCTION = "array-construction", FROM_O2,
        "Folds stores into the array literal before them";
    DESTRUCTURING = "destructuring", FOR_SPEED,
        "Turns a pattern over a literal into plain stores";
    SCALAR_REPLACEMENT = "scalar-replacement", FROM_O2,
        "Replaces an object by variables, and makes it only on the paths that hand it on";
    CONSTRUCTOR_INLINING = "constructor-inlining", AT_O3,
        "Turns new into a literal, which has a prototype only if code may look at it";

    // Classes
    DEVIRTUALIZATION = "devirtualization", AT_O3,
        "Turns methods into functions that are called by name, and instances into literals";
    CLASS_SIMPLIFICATION = "class-simplification", AT_O3,
        "Makes private members and defined properties ordinary, and frees methods for inlining";

    // Layout
    LAYOUT_SPECIALIZATION = "layout-specialization", AT_O3,
        "Gives objects fixed slots, and makes arrays at their full size and without holes, for interpreters";

    // Iteration
    ARRAY_METHOD_LOWERING = "array-method-lowering", FOR_SPEED,
        "Turns map, push, includes and their like into loops, stores and comparisons";
    SPREAD_LOWERING = "spread-lowering", FROM_O2,
        "Spreads literals, arrays and generators without an iterator";
    FOR_OF_LOWERING = "for-of-lowering", AT_O3,
        "Counts through an array, inlines a generator into its loop, and calls forEach of a map or a set";

    // Loops
    LOOP_IDIOMS = "loop-idioms", AT_O3,
        "Turns a loop that copies or clears an array into one call";
    LOOP_FUSION = "loop-fusion", AT_O3,
        "Joins a loop that fills an array with the loop that reads it";
    LOOP_UNROLLING = "loop-unrolling", AT_O3,
        "Replaces a loop of a few known trips by copies of its body";
    SCALAR_PROMOTION = "scalar-promotion", AT_O3,
        "Keeps a captured variable or a field in a local through a loop";
    LOOP_UNSWITCHING = "loop-unswitching", AT_O3,
        "Moves an invariant test out of a loop, or copies the loop for when its invariants are numbers";
    LICM = "licm", AT_O3,
        "Moves invariant computations out of loops";

    // Redundancy
    CSE_GVN = "cse-gvn", FOR_SPEED,
        "Reuses values that were computed before";
    CONSTANT_HOISTING = "constant-hoisting", FOR_SPEED,
        "Makes a regular expression once, and looks up a built-in once";

    // Variables
    LET_TO_VAR = "let-to-var", FROM_O2,
        "Turns let and const into var where no code can tell";
    CLOSURE_HOISTING = "closure-hoisting", FOR_SPEED,
        "Moves an inner function out, and passes it what it captured";
    CLOSURE_ISOLATION = "closure-isolation", AT_O3,
        "Keeps closures in branches from costing a scope on every call or trip";
    SLOT_SHARING = "slot-sharing", O3_AND_OS,
        "Lets variables that are not needed at the same time share a slot, and clears dead ones for Hermes";

    // Guards
    GUARDED_INLINING = "guarded-inlining", AT_O3,
        "Inlines the likely callee of a call, forEach and its like, or an exported class in a loop, behind a test";

    // Placement
    CODE_PLACEMENT = "code-placement", FOR_SPEED,
        "Moves cold code out of hot functions, and has V8 compile start-up code at once; needs a profile";

    // Tuning
    INSTRUCTION_SELECTION = "instruction-selection", FOR_SPEED,
        "Writes operators, tests, loops, patterns and calls of built-ins in the form that an engine runs fastest";
    SWITCH_LOWERING = "switch-lowering", AT_O3,
        "Finds the case of a long switch by a map or a binary search";

    // Size
    MEMBER_RENAMING = "member-renaming", AT_OS,
        "Gives short names to private members, and to methods under --assume whole-program";
    ARROW_CONVERSION = "arrow-conversion", AT_OS,
        "Writes a function that is only called as an arrow";
    MINIFY_RENAME = "minify-rename", AT_OS,
        "Gives variables the shortest names";

    // Testing
    FACT_ASSERTIONS = "fact-assertions", NO_LEVEL,
        "Checks at run time what the analyses proved, to test the compiler";
}
