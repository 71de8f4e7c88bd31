//! Which passes run at which level, and in what order.

use burnish_analysis::Traits;

use crate::Level::{O1, O2, O3, Os};
use crate::context::Context;
use crate::*;

pub struct Pass {
    pub id: &'static str,
    pub summary: &'static str,
    /// The levels that run it unasked.
    pub levels: &'static [Level],
    pub(crate) steps: &'static [Step],
}

/// One thing that a pass does, and when.
pub(crate) struct Step {
    pub stage: Stage,
    /// A function is skipped if it has none of these, unless none are listed.
    pub needs: Traits,
    pub run: fn(&mut Context<'_>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// On the whole file once, as it was written.
    Start,
    /// On each function, before types are first inferred.
    Prepare,
    /// On the whole file, before each round of simplifying.
    Analyse,
    /// On each function, callees first, over and over until none of these changes it.
    Simplify,
    /// On the whole file, after each round of simplifying.
    Across,
    /// On each function once, when it has been simplified. It is then simplified again.
    Reshape,
    /// On the whole file once, before the last round of simplifying.
    Relocate,
    /// On the whole file once, after which no code moves out of a branch. What changes is then simplified again.
    Guard,
    /// On the whole file once, when simplifying is over.
    Lower,
    /// On each function, once.
    Finish,
    /// On the whole file, after which no code moves.
    Last,
}

const ALL: &[Level] = &[O1, O2, O3, Os];
const FROM_O2: &[Level] = &[O2, O3, Os];
const FOR_SPEED: &[Level] = &[O2, O3];
const AT_O3: &[Level] = &[O3];
const O3_AND_OS: &[Level] = &[O3, Os];

macro_rules! passes {
    ($($id:literal, $levels:expr, $summary:literal, [$($stage:ident $(if $($needs:ident)|+)? => $run:path),*];)*) => {
        &[$(Pass {
            id: $id,
            summary: $summary,
            levels: $levels,
            steps: &[$(Step { stage: Stage::$stage, needs: Traits::empty()$($(.union(Traits::$needs))+)?, run: $run }),*],
        },)*]
    };
}

/// Every pass. Within a stage they run in this order.
pub const PASSES: &[Pass] = passes! {
    "module-linking", ALL, "Makes variables of the exports of a bundle's modules; needs --link", [Across => linking::settling::run];
    "member-renaming", &[Os], "Gives short names to private members, and to methods under --assume whole-program",
        [Last => member_renaming::methods, Last => member_renaming::private_names];
    "tree-shaking", FROM_O2, "Removes the definitions that no reachable code needs",
        [Start => dead_code::shaking::run, Across => dead_code::shaking::run];
    "heap-analysis", O3_AND_OS, "Finds what each object holds and who can reach it, for all other passes", [Analyse => heap::analyse];
    "definition-lowering", AT_O3, "Turns the definition of an ordinary property into one store",
        [Analyse => glue::definitions::lower_reflection, Simplify => glue::definitions::run];
    "devirtualization", AT_O3, "Turns methods into functions that are called by name, and instances into literals",
        [Analyse => devirtualization::run];
    "dead-field-elimination", O3_AND_OS, "Removes the fields that nothing reads", [Analyse => dead_code::fields::run];
    "heap-constants", O3_AND_OS, "Replaces fields, enum members and tests by the one value that they have",
        [Analyse => heap::fold_constants];
    "dead-method-elimination", O3_AND_OS, "Empties the functions that nothing calls",
        [Analyse => heap::empty_dead_functions];
    "constructor-twins", AT_O3, "Copies a constructor that escapes only when the top level throws",
        [Analyse => glue::twins::run];
    "let-to-var", FROM_O2, "Turns let and const into var where no code can tell",
        [Prepare if LEXICAL => variables::let_to_var, Simplify if LEXICAL => variables::let_to_var];
    "propagation", ALL, "Replaces a variable by the constant or variable that it holds",
        [Simplify => constants::propagation::run];
    "ts-typeof-elimination", FROM_O2, "Answers typeof from proved types; --ts-typeof adds it to -O1",
        [Simplify if TYPEOF => constants::typeof_elimination::run];
    "pure-eval", ALL, "Evaluates built-ins on constants",
        [Simplify => constants::pure_eval::run];
    "constant-folding", ALL, "Evaluates operators whose result is known",
        [Simplify => constants::folding::run];
    "peephole-algebraic", ALL, "Drops operators that change nothing, and simplifies choices",
        [Simplify => constants::peephole::run, Finish if NEW => constants::peephole::drop_new];
    "dead-code-elimination", FROM_O2, "Removes unreachable code and unused values, variables and functions",
        [Simplify => dead_code::elimination::run];
    "control-flow-simplification", ALL, "Removes settled branches, needless blocks and needless jumps",
        [Simplify => control::simplification::run];
    "object-construction", FROM_O2, "Folds stores into the object literal before them",
        [Simplify if OBJECT => aggregates::construction::objects];
    "array-construction", FROM_O2, "Folds stores into the array literal before them",
        [Simplify if ARRAY => aggregates::construction::arrays];
    "literal-search", FOR_SPEED, "Turns a search in an array of literals into comparisons",
        [Simplify if ARRAY => aggregates::literal_search::run];
    "spread-flattening", FROM_O2, "Puts the elements of a spread array literal in its place",
        [Simplify if ARRAY => aggregates::spreads::run];
    "destructuring", FOR_SPEED, "Turns a pattern over a literal into plain stores",
        [Simplify if PATTERN => aggregates::destructuring::run];
    "scalar-replacement", FROM_O2, "Replaces an object that stays in its function by variables",
        [Simplify if OBJECT | ARRAY | NEW => aggregates::scalars::run];
    "constructor-inlining", AT_O3, "Turns new into a literal where no code looks at the prototype", [Simplify if NEW => aggregates::scalars::constructors::run, Lower => aggregates::scalars::constructors::to_literals];
    "chain-lowering", AT_O3, "Turns an optional chain into a test", [Simplify => aggregates::chains::run];
    "tail-recursion", AT_O3, "Turns a function's last call of itself into a loop", [Simplify if CALL => inlining::tail_calls::run];
    "partial-evaluation", AT_O3, "Lays out the calls and loops with which start-up code builds modules and classes",
        [Across => partial_evaluation::run];
    "call-forwarding", AT_O3, "Turns call and apply into plain calls",
        [Simplify if CALL => glue::forwarding::drop_receivers, Across => glue::forwarding::pass_receivers];
    "iterator-lowering", AT_O3, "Turns the steps of an array's iterator into a counted loop",
        [Simplify if LOOP => glue::iterators::run];
    "loop-idioms", AT_O3, "Turns a loop that copies or clears an array into one call", [Simplify if LOOP => loops::idioms::run];
    "copy-removal", AT_O3, "Reads an array in place of a copy that is made only to be read", [Simplify if CALL => glue::copies::run];
    "rethrow-removal", AT_O3, "Removes a handler that saves an error for its finally to throw",
        [Simplify if TRY => glue::rethrow::run];
    // These two come together since both need the flow, which any change between them would drop.
    "dead-store-elimination", FROM_O2, "Removes stores that no read can see",
        [Simplify => dead_code::stores::run, Last => dead_code::stores::drop_needless_clearing];
    "inlining", FROM_O2, "Replaces calls by their callees, and moves values to their only use",
        [Simplify => inlining::values::run, Simplify => inlining::run, Across => glue::wrappers::run];
    "array-method-lowering", AT_O3, "Turns map, filter, reduce and their like into loops",
        [Simplify if CALL => iteration::array_methods::run, Simplify if OBJECT => iteration::tabulation::run];
    "small-method-lowering", AT_O3, "Turns push, at and their like into stores and loads", [Simplify if CALL => iteration::small_methods::run, Reshape if CALL => iteration::small_methods::typed_stores];
    "spread-lowering", AT_O3, "Spreads arrays and generators without an iterator", [Simplify if CALL => iteration::spreads::into_arrays, Reshape if LOOP => iteration::spreads::into_calls, Analyse => aggregates::object_spreads::run, Lower => iteration::concatenation::run];
    "for-of-lowering", AT_O3, "Turns a loop over an array into a counted one",
        [Simplify if LOOP => iteration::for_of::run];
    "generator-fusion", AT_O3, "Inlines a generator into the loop that consumes it",
        [Simplify if LOOP => iteration::generators::run];
    "loop-fusion", AT_O3, "Joins a loop that fills an array with the loop that reads it", [Simplify if LOOP => loops::fusion::run];
    "exception-directed-inlining", AT_O3, "Inlines the calls by which errors reach a busy handler; needs a profile",
        [Simplify if TRY => exceptions::directed_inlining::run];
    "catch-block-removal", FROM_O2, "Removes handlers that nothing reaches, by what can be thrown",
        [Simplify if TRY => exceptions::catch_removal::run];
    "throw-to-jump", FOR_SPEED, "Turns a throw that its own function catches into a jump",
        [Simplify if TRY => exceptions::throw_to_jump::run];
    "arguments-elimination", AT_O3, "Turns the elements of arguments into parameters",
        [Across => glue::arguments::run];
    "lazy-function-resolution", AT_O3, "Resolves a function that replaces itself by a built-in",
        [Across => glue::lazy_functions::run];
    "capture-wrapping", AT_O3, "Lets a loop take back a body that is a function for the sake of a rare closure",
        [Across => glue::captures::run];
    "weak-map-fields", AT_O3, "Turns a weak collection of the file's own objects into a field",
        [Across => glue::weak_fields::run];
    "class-simplification", AT_O3, "Drops fields that a constructor makes anyway, and frees methods for inlining",
        [Across => classes::run];
    "method-resolution", AT_O3, "Turns a method that its name identifies into a function; needs --assume whole-program",
        [Start => devirtualization::by_name::enclose, Across => devirtualization::by_name::run];
    "specialization", AT_O3, "Copies a small function that takes a callback for each of its calls",
        [Across => inlining::specialization::run];
    "param-scalarization", FOR_SPEED, "Splits an options object into parameters",
        [Across => aggregates::params::run];
    "signature-specialization", AT_O3, "Passes defaults, rest arguments and the fields of records directly", [Analyse => aggregates::signatures::run];
    "result-scalarization", AT_O3, "Makes a function return the fields of its result", [Analyse => aggregates::results::run];
    "private-name-lowering", AT_O3, "Makes the private members of an enclosed class ordinary", [Analyse => private_names::run];
    "singleton-promotion", AT_O3, "Turns the fields of an object that there is one of into variables",
        [Relocate => layout::singletons::run];
    "record-arrays", AT_O3, "Turns objects into arrays with a slot for each field, for QuickJS",
        [Relocate => layout::arrays::rename, Last => layout::arrays::lower];
    "hole-filling", AT_O3, "Fills an array that is made with its length, for QuickJS", [Relocate => layout::holes::run];
    "dispatch-splitting", AT_O3, "Tests which of two methods a call runs, so that both can be inlined", [Relocate => inlining::dispatch::run];
    "dead-param-elimination", FROM_O2, "Removes unused parameters and their arguments",
        [Across => dead_code::params::run];
    "allocation-sinking", AT_O3, "Makes an object only on the paths that hand it on", [Reshape if OBJECT | ARRAY | NEW => aggregates::scalars::sink];
    "loop-unrolling", AT_O3, "Replaces a loop of a few known trips by copies of its body",
        [Reshape if LOOP => loops::unrolling::run];
    "jump-threading", FOR_SPEED, "Jumps over a test whose outcome a path has decided",
        [Reshape if IF => control::jump_threading::run, Simplify if IF => control::jump_threading::run_again];
    "tail-duplication", AT_O3, "Copies a statement into the arms before it, where it folds",
        [Reshape if IF => control::tail_duplication::duplicate_tails];
    "block-hoisting", FOR_SPEED, "Copies a return into the paths that compute its value",
        [Reshape if IF | SWITCH => control::tail_duplication::hoist_blocks];
    "block-ordering", FOR_SPEED, "Makes the likeliest tests first",
        [Reshape if IF | SWITCH => control::block_ordering::run, Finish => lowering::arm_order::run];
    "block-splitting", AT_O3, "Copies hot code for the type that a variable usually has; needs a profile",
        [Reshape => guards::splitting::run];
    "scalar-promotion", AT_O3, "Keeps a captured variable in a local through a loop",
        [Reshape if LOOP => loops::promotion::run];
    "loop-unswitching", AT_O3, "Moves an invariant test out of a loop",
        [Reshape if LOOP => loops::unswitching::run];
    "loop-versioning", AT_O3, "Copies a loop for when its invariants are numbers",
        [Reshape if LOOP => loops::versioning::run];
    "licm", AT_O3, "Moves invariant computations out of loops",
        [Reshape if LOOP => loops::licm::run];
    "field-promotion", AT_O3, "Reads a field that a loop changes from a local", [Reshape if LOOP => loops::fields::run];
    "cse-gvn", FOR_SPEED, "Reuses values that were computed before",
        [Reshape => commoning::run];
    "closure-hoisting", FOR_SPEED, "Moves an inner function out, and passes it what it captured",
        [Relocate => lowering::closure_hoisting::run];
    "guarded-inlining", AT_O3, "Inlines the likely callee of a call, behind a test of its identity",
        [Guard => guards::inlining::run];
    "guarded-iteration", AT_O3, "Turns forEach and its like into loops behind a test of the method, for Hermes",
        [Guard => guards::array_methods::run];
    "regex-hoisting", FOR_SPEED, "Makes a regular expression once",
        [Lower => lowering::regex_hoisting::run];
    "sticky-regex", FOR_SPEED, "Makes an anchored regular expression sticky, for QuickJS",
        [Lower => lowering::sticky_regex::run];
    "builtin-caching", AT_O3, "Calls built-ins through variables",
        [Lower => lowering::builtin_caching::run];
    "switch-tables", AT_O3, "Finds the case of a long switch by a map or a binary search",
        [Lower => lowering::switch_tables::run];
    "instance-literals", AT_O3, "Makes an instance of a plain class by a literal, for QuickJS",
        [Lower => lowering::instance_literals::run];
    "array-filling", AT_O3, "Fills a new array at the counter of its loop", [Lower => lowering::array_filling::run];
    "cold-outlining", AT_O3, "Moves cold code out of hot functions; needs a profile",
        [Lower => placement::outlining::run];
    "eager-compilation", FOR_SPEED, "Asks V8 to compile start-up functions at once; needs a profile",
        [Lower => placement::eager_marks::run];
    "definition-sinking", &[Os], "Writes a function or literal that is named once where it is used", [Finish => sinking::run];
    "closure-isolation", AT_O3, "Keeps closures in branches from costing a scope on every call",
        [Reshape if LOOP => lowering::loop_captures::run, Finish => lowering::closure_isolation::run];
    "operator-spelling", AT_O3, "Writes each operation in the form that an interpreter runs fastest",
        [Simplify if TYPEOF => lowering::spelling::retest_types, Finish => lowering::spelling::run];
    "loop-rotation", AT_O3, "Tests a hot loop at its end, for QuickJS; needs a profile",
        [Finish if LOOP => lowering::loop_rotation::run];
    "test-lowering", AT_O3, "Turns a chain of tests into one jump for each, for QuickJS",
        [Finish => lowering::chained_values::run, Finish if IF => lowering::jumping_tests::run];
    "slot-sharing", O3_AND_OS, "Lets variables that are not needed at the same time share a slot",
        [Finish => lowering::slot_sharing::run];
    "variable-clearing", AT_O3, "Clears the variables that a trip of a loop does not take over, for Hermes",
        [Finish if LOOP => lowering::variable_clearing::run];
    "arrow-conversion", &[Os], "Writes a function that is only called as an arrow", [Last => arrows::run];
    "fact-assertions", &[], "Checks at run time what the analyses proved, to test the compiler", [];
    "minify-rename", &[Os], "Gives variables the shortest names", [];
};

/// The passes that remove or add a stack frame other than by inlining, which has its own test of
/// [`Settings::keep_frames`].
const FRAME_CHANGING: &[&str] = &[
    "tail-recursion",
    "partial-evaluation",
    "array-method-lowering",
    "guarded-iteration",
    "devirtualization",
    "method-resolution",
    "capture-wrapping",
    "cold-outlining",
];

impl Settings {
    /// Whether the pass with this id runs.
    pub fn runs(&self, id: &str) -> bool {
        let listed = |ids: &[String]| ids.iter().any(|listed| listed == id);
        let by_level = PASSES.iter().any(|pass| pass.id == id && pass.levels.contains(&self.level));
        let is_asked =
            (id == "ts-typeof-elimination" && self.ts_typeof) || (id == "tree-shaking" && self.linking.is_some());
        let by_flag = is_asked && self.level != Level::O0;
        let is_barred = listed(&self.disable) || (self.keep_frames && FRAME_CHANGING.contains(&id));
        !is_barred && (by_level || by_flag || listed(&self.enable))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_passes_that_change_frames_exist() {
        assert!(FRAME_CHANGING.iter().all(|id| PASSES.iter().any(|pass| pass.id == *id)));
    }
}
