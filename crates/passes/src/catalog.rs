//! Every pass: its id, the levels that run it, and what it does. The driver's schedule says when each runs.

use crate::Level::{self, O1, O2, O3, Os};

#[derive(Debug)]
pub struct Pass {
    /// Its name on the command line.
    pub id: &'static str,
    pub summary: &'static str,
    /// The levels that run it unasked.
    pub levels: &'static [Level],
    pub properties: Properties,
}

bitflags::bitflags! {
    /// What the driver and the report need to know of a pass.
    #[derive(Clone, Copy, Debug)]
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
    pub fn has(&self, property: Properties) -> bool {
        self.properties.intersects(property)
    }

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
const O3_AND_OS: &[Level] = &[O3, Os];
const AT_O3: &[Level] = &[O3];
const AT_OS: &[Level] = &[Os];
const NO_LEVEL: &[Level] = &[];

/// Defines a constant for each pass, and the list of them all.
macro_rules! passes {
    ($($name:ident = $id:literal, $levels:ident, $([$($property:ident),*],)? $summary:literal;)*) => {
        $(pub const $name: Pass = Pass {
            id: $id,
            summary: $summary,
            levels: $levels,
            properties: Properties::empty()$($(.union(Properties::$property))*)?,
        };)*

        pub const PASSES: &[Pass] = &[$($name),*];
    };
}

passes! {
    // Analysis
    HEAP_ANALYSIS = "heap-analysis", O3_AND_OS, [ROUTINE, APPLIES_FACTS],
        "Finds what each object holds and who can reach it, for all other passes";

    // Linking
    MODULE_LINKING = "module-linking", ALL,
        "Makes variables of the exports of a bundle's modules; needs --link";

    // Start-up code
    PARTIAL_EVALUATION = "partial-evaluation", AT_O3, [CHANGES_FRAMES],
        "Lays out the calls and loops with which start-up code builds modules and classes";

    // Constants
    HEAP_CONSTANTS = "heap-constants", O3_AND_OS, [APPLIES_FACTS],
        "Replaces fields, enum members and tests by the one value that they have";
    PROPAGATION = "propagation", ALL, [ROUTINE],
        "Replaces a variable by the constant or variable that it holds";
    TS_TYPEOF_ELIMINATION = "ts-typeof-elimination", FROM_O2,
        "Answers typeof from proved types; --ts-typeof adds it to -O1";
    PURE_EVAL = "pure-eval", ALL, [ONLY_REPEATED],
        "Evaluates built-ins on constants";
    CONSTANT_FOLDING = "constant-folding", ALL, [ROUTINE],
        "Evaluates operators whose result is known";
    PEEPHOLE_ALGEBRAIC = "peephole-algebraic", ALL, [ROUTINE, CLEANS_UP, ONLY_REPEATED],
        "Drops operators that change nothing, and simplifies choices";

    // Dead code
    TREE_SHAKING = "tree-shaking", FROM_O2,
        "Removes the definitions that no reachable code needs";
    DEAD_FIELD_ELIMINATION = "dead-field-elimination", O3_AND_OS, [READS_UNREAD_FIELDS],
        "Removes the fields that nothing reads";
    DEAD_METHOD_ELIMINATION = "dead-method-elimination", O3_AND_OS,
        "Empties the functions that nothing calls";
    DEAD_CODE_ELIMINATION = "dead-code-elimination", FROM_O2, [ROUTINE, CLEANS_UP],
        "Removes unreachable code and unused values, variables and functions";
    DEAD_STORE_ELIMINATION = "dead-store-elimination", FROM_O2, [ONLY_REPEATED],
        "Removes stores that no read can see";
    DEAD_PARAM_ELIMINATION = "dead-param-elimination", FROM_O2,
        "Removes unused parameters and their arguments";

    // Control flow
    CONTROL_FLOW_SIMPLIFICATION = "control-flow-simplification", ALL, [ROUTINE, CLEANS_UP],
        "Removes settled branches, needless blocks and needless jumps";
    JUMP_THREADING = "jump-threading", FOR_SPEED,
        "Jumps over a test whose outcome a path has decided";
    TAIL_DUPLICATION = "tail-duplication", AT_O3,
        "Copies a statement into the arms before it, where it folds";
    BLOCK_HOISTING = "block-hoisting", FOR_SPEED,
        "Copies a return into the paths that compute its value";
    BLOCK_ORDERING = "block-ordering", FOR_SPEED,
        "Makes the likeliest tests first";

    // Exceptions
    EXCEPTION_DIRECTED_INLINING = "exception-directed-inlining", AT_O3, [INLINES],
        "Inlines the calls by which errors reach a busy handler; needs a profile";
    CATCH_BLOCK_REMOVAL = "catch-block-removal", FROM_O2,
        "Removes handlers that nothing reaches, by what can be thrown";
    THROW_TO_JUMP = "throw-to-jump", FOR_SPEED,
        "Turns a throw that its own function catches into a jump";

    // Inlining
    TAIL_RECURSION = "tail-recursion", AT_O3, [CHANGES_FRAMES],
        "Turns a function's last call of itself into a loop";
    INLINING = "inlining", FROM_O2, [INLINES, ONLY_REPEATED],
        "Replaces calls by their callees, and moves values to their only use";
    SPECIALIZATION = "specialization", AT_O3,
        "Copies a small function that takes a callback for each of its calls";

    // Signatures
    CALL_FORWARDING = "call-forwarding", AT_O3,
        "Turns call and apply into plain calls";
    ARGUMENTS_ELIMINATION = "arguments-elimination", AT_O3,
        "Turns the elements of arguments into parameters";
    PARAM_SCALARIZATION = "param-scalarization", FOR_SPEED,
        "Splits an options object into parameters";
    SIGNATURE_SPECIALIZATION = "signature-specialization", AT_O3,
        "Passes defaults, rest arguments and the fields of records directly";
    RESULT_SCALARIZATION = "result-scalarization", AT_O3,
        "Makes a function return the fields of its result";

    // Aggregates
    OBJECT_CONSTRUCTION = "object-construction", FROM_O2,
        "Folds stores into the object literal before them";
    ARRAY_CONSTRUCTION = "array-construction", FROM_O2,
        "Folds stores into the array literal before them";
    LITERAL_SEARCH = "literal-search", FOR_SPEED, [ONLY_REPEATED],
        "Turns a search in an array of literals into comparisons";
    SPREAD_FLATTENING = "spread-flattening", FROM_O2,
        "Puts the elements of a spread array literal in its place";
    DESTRUCTURING = "destructuring", FOR_SPEED, [ONLY_REPEATED],
        "Turns a pattern over a literal into plain stores";
    SCALAR_REPLACEMENT = "scalar-replacement", FROM_O2, [ONLY_REPEATED],
        "Replaces an object that stays in its function by variables";
    CONSTRUCTOR_INLINING = "constructor-inlining", AT_O3, [INLINES],
        "Turns new into a literal where no code looks at the prototype";
    CHAIN_LOWERING = "chain-lowering", AT_O3,
        "Turns an optional chain into a test";
    ALLOCATION_SINKING = "allocation-sinking", AT_O3,
        "Makes an object only on the paths that hand it on";

    // Classes
    DEFINITION_LOWERING = "definition-lowering", AT_O3, [READS_LAYOUTS],
        "Turns the definition of an ordinary property into one store";
    DEVIRTUALIZATION = "devirtualization", AT_O3, [CHANGES_FRAMES, READS_LAYOUTS],
        "Turns methods into functions that are called by name, and instances into literals";
    CLASS_SIMPLIFICATION = "class-simplification", AT_O3,
        "Drops fields that a constructor makes anyway, and frees methods for inlining";
    METHOD_RESOLUTION = "method-resolution", AT_O3, [CHANGES_FRAMES],
        "Turns a method that its name identifies into a function; needs --assume whole-program";
    PRIVATE_NAME_LOWERING = "private-name-lowering", AT_O3,
        "Makes the private members of a non-escaping class ordinary";

    // Layout
    SINGLETON_PROMOTION = "singleton-promotion", AT_O3, [READS_LAYOUTS],
        "Turns the fields of an object that there is one of into variables";
    RECORD_ARRAYS = "record-arrays", AT_O3, [READS_LAYOUTS],
        "Turns objects into arrays with a slot for each field, for QuickJS";
    HOLE_FILLING = "hole-filling", AT_O3, [READS_LAYOUTS],
        "Fills an array that is made with its length, for QuickJS";
    ARRAY_FILLING = "array-filling", AT_O3,
        "Fills a new array at the counter of its loop";

    // Iteration
    COPY_REMOVAL = "copy-removal", AT_O3,
        "Reads an array in place of a copy that is made only to be read";
    ARRAY_METHOD_LOWERING = "array-method-lowering", AT_O3, [CHANGES_FRAMES],
        "Turns map, filter, reduce and their like into loops";
    SMALL_METHOD_LOWERING = "small-method-lowering", AT_O3,
        "Turns push, at and their like into stores and loads";
    SPREAD_LOWERING = "spread-lowering", AT_O3,
        "Spreads arrays and generators without an iterator";
    FOR_OF_LOWERING = "for-of-lowering", AT_O3,
        "Turns a loop over an array into a counted one";
    GENERATOR_FUSION = "generator-fusion", AT_O3,
        "Inlines a generator into the loop that consumes it";

    // Loops
    LOOP_IDIOMS = "loop-idioms", AT_O3,
        "Turns a loop that copies or clears an array into one call";
    LOOP_FUSION = "loop-fusion", AT_O3,
        "Joins a loop that fills an array with the loop that reads it";
    LOOP_UNROLLING = "loop-unrolling", AT_O3,
        "Replaces a loop of a few known trips by copies of its body";
    SCALAR_PROMOTION = "scalar-promotion", AT_O3,
        "Keeps a captured variable in a local through a loop";
    LOOP_UNSWITCHING = "loop-unswitching", AT_O3,
        "Moves an invariant test out of a loop";
    LOOP_VERSIONING = "loop-versioning", AT_O3,
        "Copies a loop for when its invariants are numbers";
    LICM = "licm", AT_O3,
        "Moves invariant computations out of loops";
    FIELD_PROMOTION = "field-promotion", AT_O3,
        "Reads a field that a loop changes from a local";

    // Redundancy
    CSE_GVN = "cse-gvn", FOR_SPEED,
        "Reuses values that were computed before";
    REGEX_HOISTING = "regex-hoisting", FOR_SPEED,
        "Makes a regular expression once";
    BUILTIN_CACHING = "builtin-caching", AT_O3,
        "Calls built-ins through variables";

    // Variables
    LET_TO_VAR = "let-to-var", FROM_O2, [ROUTINE, ONLY_HOT],
        "Turns let and const into var where no code can tell";
    CAPTURE_WRAPPING = "capture-wrapping", AT_O3, [CHANGES_FRAMES],
        "Lets a loop take back a body that is a function for the sake of a rare closure";
    CLOSURE_HOISTING = "closure-hoisting", FOR_SPEED,
        "Moves an inner function out, and passes it what it captured";
    CLOSURE_ISOLATION = "closure-isolation", AT_O3,
        "Keeps closures in branches from costing a scope on every call";
    SLOT_SHARING = "slot-sharing", O3_AND_OS, [ROUTINE],
        "Lets variables that are not needed at the same time share a slot";
    VARIABLE_CLEARING = "variable-clearing", AT_O3,
        "Clears the variables that a trip of a loop does not take over, for Hermes";

    // Guards
    BLOCK_SPLITTING = "block-splitting", AT_O3,
        "Copies hot code for the type that a variable usually has; needs a profile";
    GUARDED_INLINING = "guarded-inlining", AT_O3, [INLINES],
        "Inlines the likely callee of a call, behind a test of its identity";
    GUARDED_ITERATION = "guarded-iteration", AT_O3, [CHANGES_FRAMES],
        "Turns forEach and its like into loops behind a test of the method, for Hermes";

    // Placement
    COLD_OUTLINING = "cold-outlining", AT_O3, [CHANGES_FRAMES],
        "Moves cold code out of hot functions; needs a profile";
    EAGER_COMPILATION = "eager-compilation", FOR_SPEED,
        "Asks V8 to compile start-up functions at once; needs a profile";

    // Tuning
    STICKY_REGEX = "sticky-regex", FOR_SPEED,
        "Makes an anchored regular expression sticky, for QuickJS";
    SWITCH_TABLES = "switch-tables", AT_O3,
        "Finds the case of a long switch by a map or a binary search";
    OPERATOR_SPELLING = "operator-spelling", AT_O3, [ROUTINE],
        "Writes each operation in the form that an interpreter runs fastest";
    LOOP_ROTATION = "loop-rotation", AT_O3,
        "Tests a hot loop at its end, for QuickJS; needs a profile";
    TEST_LOWERING = "test-lowering", AT_O3,
        "Turns a chain of tests into one jump for each, for QuickJS";

    // Size
    MEMBER_RENAMING = "member-renaming", AT_OS,
        "Gives short names to private members, and to methods under --assume whole-program";
    DEFINITION_SINKING = "definition-sinking", AT_OS,
        "Writes a function or literal that is named once where it is used";
    ARROW_CONVERSION = "arrow-conversion", AT_OS,
        "Writes a function that is only called as an arrow";
    MINIFY_RENAME = "minify-rename", AT_OS,
        "Gives variables the shortest names";

    // Testing
    FACT_ASSERTIONS = "fact-assertions", NO_LEVEL,
        "Checks at run time what the analyses proved, to test the compiler";
}
