//! When each pass runs. The stages, and the steps within each, are listed in the order that they run.
//!
//! `Analyse`, `Simplify` and `Across` make up a *round*, which is repeated. A step is written
//! `PASS at LEVELS [PROPERTIES] if TRAITS => function`, where the three middle parts are optional:
//!
//! - `at` narrows the levels of the pass for this step. At least one step of each pass has no `at`.
//! - The [`Properties`] are for the driver and the report.
//! - `if` skips the step in a function that has none of those [`Traits`].
//!
//! A step that runs on each function is called with that function current. One that runs on the whole file is called
//! once, on the top level, and enters the other functions itself.

use burnish_analysis::{Site, Traits};
use burnish_ir::FuncId;

use crate::catalog::*;
use crate::context::Context;
use crate::*;

/// One entry point of a pass, and the stage in which it runs.
pub struct Step {
    pub stage: Stage,
    pub pass: &'static Pass,
    levels: &'static [Level],
    pub properties: Properties,
    pub needs: Traits,
    pub run: fn(&mut Context<'_>),
}

impl Step {
    pub fn has(&self, property: Properties) -> bool {
        self.properties.intersects(property)
    }

    /// Whether the step runs. `--enable` adds the steps that -O3 would run.
    pub fn runs(&self, settings: &Settings) -> bool {
        let is_asked_for = !self.pass.levels.contains(&settings.level)
            || (self.levels.contains(&Level::O3) && settings.enable.iter().any(|id| id == self.pass.id));
        settings.runs(self.pass)
            && (self.levels.contains(&settings.level) || is_asked_for)
            && !(settings.keep_frames && self.has(Properties::CHANGES_FRAMES))
    }

    /// Whether its rewrites may let the heap analysis prove more.
    pub fn is_enabling(&self) -> bool {
        !self.has(Properties::APPLIES_FACTS) && !self.levels.contains(&Level::O2)
    }
}

macro_rules! schedule {
    ($($(#[$doc:meta])* $stage:ident {$(
        $pass:ident $(at $levels:ident)? $([$($property:ident),+])? $(if $($needs:ident)|+)? => $run:path,
    )*})*) => {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Stage {
            $($(#[$doc])* $stage,)*
        }

        pub const STEPS: &[Step] = &[$($(Step {
            stage: Stage::$stage,
            pass: &$pass,
            levels: [$($levels,)? $pass.levels][0],
            properties: Properties::empty()$($(.union(Properties::$property))+)?,
            needs: Traits::empty()$($(.union(Traits::$needs))+)?,
            run: $run,
        },)*)*];
    };
}

schedule! {
    /// On the whole file once, as it was written. The first steps act on what is known from other files.
    Start {
        DEAD_MEMBER_ELIMINATION => dead_code::fields::run,
        CONSTANT_FOLDING at O3_AND_OS [APPLIES_FACTS] => heap::fold_constants,
        DEAD_MEMBER_ELIMINATION => heap::empty_dead_functions,
        TREE_SHAKING => dead_code::shaking::run,
        DEVIRTUALIZATION [CHANGES_FRAMES] => classes::devirtualization::by_name::mark_non_escaping,
    }

    /// On each function, before types are first inferred.
    Prepare {
        LET_TO_VAR [ROUTINE, ONLY_HOT] if LEXICAL => variables::let_to_var::run,
    }

    /// On the whole file, at the start of each full round. These passes act on the fresh report of the heap analysis.
    Analyse {
        HEAP_ANALYSIS [ROUTINE, APPLIES_FACTS] => heap::analyse,
        CLASS_SIMPLIFICATION [READS_LAYOUTS] => classes::simplification::definitions::lower_reflection,
        DEVIRTUALIZATION [CHANGES_FRAMES, READS_LAYOUTS] => classes::devirtualization::run,
        DEAD_MEMBER_ELIMINATION [READS_UNREAD_FIELDS] => dead_code::fields::run,
        CONSTANT_FOLDING at O3_AND_OS [APPLIES_FACTS] => heap::fold_constants,
        DEAD_MEMBER_ELIMINATION => heap::empty_dead_functions,
        SPREAD_LOWERING at AT_O3 => iteration::spreads::objects::run,
        SIGNATURE_SPECIALIZATION => signatures::specialization::run,
        SIGNATURE_SPECIALIZATION => signatures::specialization::results::run,
        SIGNATURE_SPECIALIZATION => signatures::specialization::arguments::run_on_forwarders,
        CLASS_SIMPLIFICATION => classes::simplification::private_names::run,
    }

    /// On each function in each round, callees first, until none of these changes it.
    Simplify {
        CLASS_SIMPLIFICATION [READS_LAYOUTS] => classes::simplification::definitions::run,
        LET_TO_VAR [ROUTINE, ONLY_HOT] if LEXICAL => variables::let_to_var::run,
        PROPAGATION [ROUTINE] => constants::propagation::run,
        TS_TYPEOF_ELIMINATION if TYPEOF => constants::typeof_elimination::run,
        PURE_EVAL [ONLY_REPEATED] => constants::pure_eval::run,
        CONSTANT_FOLDING [ROUTINE] => constants::folding::run,
        PEEPHOLE_ALGEBRAIC [ROUTINE, CLEANS_UP, ONLY_REPEATED] => constants::peephole::run,
        DEAD_CODE_ELIMINATION [ROUTINE, CLEANS_UP] => dead_code::elimination::run,
        CONTROL_FLOW_SIMPLIFICATION [ROUTINE, CLEANS_UP] => control::simplification::run,
        OBJECT_CONSTRUCTION if OBJECT => aggregates::construction::objects,
        ARRAY_CONSTRUCTION if ARRAY => aggregates::construction::arrays,
        ARRAY_METHOD_LOWERING [ONLY_REPEATED] if ARRAY => iteration::array_methods::searches::run,
        SPREAD_LOWERING if ARRAY => iteration::spreads::literals::run,
        SPREAD_LOWERING at AT_O3 if OBJECT => iteration::spreads::literals::in_objects,
        DESTRUCTURING [ONLY_REPEATED] if PATTERN => aggregates::destructuring::run,
        SCALAR_REPLACEMENT [ONLY_REPEATED] if OBJECT | ARRAY | NEW => aggregates::scalars::run,
        CONSTRUCTOR_INLINING [INLINES] if NEW => aggregates::scalars::constructors::run,
        SCALAR_REPLACEMENT at AT_O3 => aggregates::scalars::chains::run,
        TAIL_RECURSION [CHANGES_FRAMES] if CALL => inlining::tail_calls::run,
        SIGNATURE_SPECIALIZATION if CALL => signatures::specialization::forwarding::drop_receivers,
        LOOP_IDIOMS if LOOP => loops::idioms::run,
        ARRAY_METHOD_LOWERING at AT_O3 if CALL => iteration::array_methods::copies::run,
        DEAD_STORE_ELIMINATION [ONLY_REPEATED] => dead_code::stores::run,
        INLINING [INLINES, ONLY_REPEATED] => inlining::values::run,
        INLINING [INLINES, ONLY_REPEATED] => inlining::run,
        ARRAY_METHOD_LOWERING at AT_O3 [CHANGES_FRAMES] if CALL => iteration::array_methods::run,
        ARRAY_METHOD_LOWERING at AT_O3 [CHANGES_FRAMES] if OBJECT => iteration::array_methods::tabulation::run,
        ARRAY_METHOD_LOWERING at AT_O3 if CALL => iteration::array_methods::small::run,
        SPREAD_LOWERING at AT_O3 if CALL | ARRAY => iteration::spreads::into_arrays,
        FOR_OF_LOWERING if LOOP => iteration::for_of::run,
        FOR_OF_LOWERING if LOOP => iteration::for_of::generators::run,
        LOOP_FUSION if LOOP => loops::fusion::run,
        THROW_TO_JUMP at AT_O3 [INLINES] if TRY => exceptions::throw_to_jump::inlining::run,
        CATCH_BLOCK_REMOVAL if TRY => exceptions::catch_removal::run,
        THROW_TO_JUMP if TRY => exceptions::throw_to_jump::run,
        JUMP_THREADING if IF => control::jump_threading::run_again,
        INSTRUCTION_SELECTION at AT_O3 [ROUTINE] if TYPEOF => tuning::selection::spelling::retest_types,
    }

    /// On the whole file, at the end of each round.
    Across {
        MODULE_LINKING => linking::settling::run,
        TREE_SHAKING => dead_code::shaking::run,
        PARTIAL_EVALUATION [CHANGES_FRAMES] => startup::partial_evaluation::run,
        SIGNATURE_SPECIALIZATION => signatures::specialization::forwarding::pass_receivers,
        INLINING [INLINES, ONLY_REPEATED] => startup::wrappers::run,
        SIGNATURE_SPECIALIZATION => signatures::specialization::arguments::run,
        CLOSURE_ISOLATION [CHANGES_FRAMES] => variables::closure_isolation::wrapping::run,
        CLASS_SIMPLIFICATION => classes::simplification::run,
        DEVIRTUALIZATION [CHANGES_FRAMES] => classes::devirtualization::by_name::run,
        FUNCTION_SPECIALIZATION => inlining::specialization::run,
        PARAM_SCALARIZATION => signatures::scalarization::run,
        DEAD_PARAM_ELIMINATION => signatures::dead_params::run,
    }

    /// On the whole file once, after the last round and with a fresh heap analysis.
    Relocate {
        SCALAR_REPLACEMENT at AT_O3 [READS_LAYOUTS] => aggregates::scalars::singletons::run,
        LAYOUT_SPECIALIZATION [READS_LAYOUTS] => layout::arrays::rename,
        LAYOUT_SPECIALIZATION [READS_LAYOUTS] => layout::holes::run,
        CLOSURE_HOISTING => variables::closure_hoisting::run,
    }

    /// On each function once, which is then simplified again. These passes copy code, so they must not repeat.
    Reshape {
        ARRAY_METHOD_LOWERING at AT_O3 if CALL => iteration::array_methods::small::typed_stores,
        SPREAD_LOWERING at AT_O3 if CALL => iteration::spreads::into_calls,
        SCALAR_REPLACEMENT at AT_O3 if OBJECT | ARRAY | NEW => aggregates::scalars::sink,
        LOOP_UNROLLING if LOOP => loops::unrolling::run,
        JUMP_THREADING if IF => control::jump_threading::run,
        TAIL_DUPLICATION at AT_O3 if IF => control::tail_duplication::duplicate_tails,
        TAIL_DUPLICATION if IF | SWITCH => control::tail_duplication::hoist_blocks,
        BLOCK_ORDERING if IF | SWITCH => control::block_ordering::run,
        TAIL_DUPLICATION at AT_O3 => guards::splitting::run,
        SCALAR_PROMOTION if LOOP => loops::promotion::variables::run,
        LOOP_UNSWITCHING if LOOP => loops::unswitching::run,
        LOOP_UNSWITCHING if LOOP => loops::unswitching::versioning::run,
        LICM if LOOP => loops::licm::run,
        SCALAR_PROMOTION if LOOP => loops::promotion::fields::run,
        CSE_GVN => redundancy::cse::run,
        CSE_GVN at AT_O3 if CALL => redundancy::lookups::run,
        CLOSURE_ISOLATION if LOOP => variables::closure_isolation::loops::run,
    }

    /// On the whole file once; what changes is simplified again. No later pass may move code out of a branch.
    Guard {
        GUARDED_INLINING [INLINES] => guards::instances::run,
        CONSTRUCTOR_INLINING [INLINES] => aggregates::scalars::constructors::run_on_escaping,
        GUARDED_INLINING [INLINES] => guards::inlining::run,
        GUARDED_INLINING [CHANGES_FRAMES] => guards::array_methods::run,
    }

    /// On the whole file once. These forms run faster, but are harder to analyse.
    Lower {
        CONSTRUCTOR_INLINING [INLINES] => aggregates::scalars::constructors::to_literals,
        SPREAD_LOWERING at AT_O3 => iteration::spreads::concatenation::run,
        INSTRUCTION_SELECTION at AT_O3 => tuning::selection::slow_calls::run,
        CONSTANT_HOISTING => redundancy::constants::regexes::run,
        INSTRUCTION_SELECTION => tuning::selection::sticky_regex::run,
        CONSTANT_HOISTING at AT_O3 => redundancy::constants::builtins::run,
        SWITCH_LOWERING => tuning::switches::run,
        LAYOUT_SPECIALIZATION => layout::array_filling::run,
        FOR_OF_LOWERING [CHANGES_FRAMES] => iteration::for_of::callbacks::run,
        CODE_PLACEMENT at AT_O3 [CHANGES_FRAMES] => placement::outlining::run,
        CODE_PLACEMENT => placement::eager_marks::run,
    }

    /// On each function once.
    Finish {
        PEEPHOLE_ALGEBRAIC [ROUTINE, ONLY_REPEATED] if NEW => constants::peephole::drop_new,
        SPREAD_LOWERING at AT_O3 if OBJECT => iteration::spreads::literals::in_objects,
        LAYOUT_SPECIALIZATION => layout::array_filling::restore_pushes,
        BLOCK_ORDERING => tuning::arm_order::run,
        INLINING at AT_OS => inlining::definitions::run,
        CLOSURE_ISOLATION => variables::closure_isolation::branches::run,
        INSTRUCTION_SELECTION at AT_O3 [ROUTINE] => tuning::selection::spelling::run,
        INSTRUCTION_SELECTION at AT_O3 if LOOP => tuning::selection::loop_rotation::run,
        INSTRUCTION_SELECTION at AT_O3 => tuning::selection::chained_values::run,
        INSTRUCTION_SELECTION at AT_O3 if IF => tuning::selection::jumping_tests::run,
        SLOT_SHARING [ROUTINE] => variables::slot_sharing::run,
        SLOT_SHARING at AT_O3 if LOOP => variables::slot_sharing::clearing::run,
    }

    /// On the whole file, after which no code moves.
    Last {
        MEMBER_RENAMING => size::member_renaming::methods,
        MEMBER_RENAMING => size::member_renaming::private_names,
        DEAD_STORE_ELIMINATION [ONLY_REPEATED] => dead_code::stores::drop_needless_clearing,
        LAYOUT_SPECIALIZATION [READS_LAYOUTS] => layout::arrays::lower,
        ARROW_CONVERSION => size::arrows::run,
        PARTIAL_EVALUATION => startup::partial_evaluation::versioning::add_fallback,
    }
}

/// See [`Context::is_enabling_call`].
pub fn is_enabling_call(cx: &Context<'_>, site: Site, callee: FuncId) -> bool {
    startup::wrappers::is_worth_inlining(cx, site, callee)
        || classes::simplification::definitions::is_worth_inlining(cx, site, callee)
}
