//! When each pass runs. The stages, and the steps within each, are listed in the order that they run.
//!
//! `Analyse`, `Simplify` and `Across` make up a *round*, which is repeated. A step marked `if` is skipped in a
//! function that has none of those [`Traits`].

use burnish_analysis::{Site, Traits};
use burnish_ir::FuncId;

use crate::catalog::*;
use crate::context::Context;
use crate::*;

/// One entry point of a pass, and the stage in which it runs.
pub struct Step {
    pub stage: Stage,
    pub pass: &'static Pass,
    pub needs: Traits,
    pub run: fn(&mut Context<'_>),
}

macro_rules! schedule {
    ($($(#[$doc:meta])* $stage:ident { $($pass:ident $(if $($needs:ident)|+)? => $run:path,)* })*) => {
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Stage {
            $($(#[$doc])* $stage,)*
        }

        pub const STEPS: &[Step] = &[$($(Step {
            stage: Stage::$stage,
            pass: &$pass,
            needs: Traits::empty()$($(.union(Traits::$needs))+)?,
            run: $run,
        },)*)*];
    };
}

schedule! {
    /// On the whole file once, as it was written.
    Start {
        TREE_SHAKING => dead_code::shaking::run,
        METHOD_RESOLUTION => classes::devirtualization::by_name::mark_non_escaping,
    }

    /// On each function, before types are first inferred.
    Prepare {
        LET_TO_VAR if LEXICAL => variables::let_to_var::run,
    }

    /// On the whole file, at the start of each full round. These passes act on the fresh report of the heap analysis.
    Analyse {
        HEAP_ANALYSIS => heap::analyse,
        DEFINITION_LOWERING => classes::definitions::lower_reflection,
        DEVIRTUALIZATION => classes::devirtualization::run,
        DEAD_FIELD_ELIMINATION => dead_code::fields::run,
        HEAP_CONSTANTS => heap::fold_constants,
        DEAD_METHOD_ELIMINATION => heap::empty_dead_functions,
        SPREAD_LOWERING => aggregates::object_spreads::run,
        SIGNATURE_SPECIALIZATION => signatures::specialization::run,
        RESULT_SCALARIZATION => signatures::results::run,
        PRIVATE_NAME_LOWERING => classes::private_names::run,
    }

    /// On each function in each round, callees first, until none of these changes it.
    Simplify {
        DEFINITION_LOWERING => classes::definitions::run,
        LET_TO_VAR if LEXICAL => variables::let_to_var::run,
        PROPAGATION => constants::propagation::run,
        TS_TYPEOF_ELIMINATION if TYPEOF => constants::typeof_elimination::run,
        PURE_EVAL => constants::pure_eval::run,
        CONSTANT_FOLDING => constants::folding::run,
        PEEPHOLE_ALGEBRAIC => constants::peephole::run,
        DEAD_CODE_ELIMINATION => dead_code::elimination::run,
        CONTROL_FLOW_SIMPLIFICATION => control::simplification::run,
        OBJECT_CONSTRUCTION if OBJECT => aggregates::construction::objects,
        ARRAY_CONSTRUCTION if ARRAY => aggregates::construction::arrays,
        LITERAL_SEARCH if ARRAY => aggregates::literal_search::run,
        SPREAD_FLATTENING if ARRAY => aggregates::spreads::run,
        DESTRUCTURING if PATTERN => aggregates::destructuring::run,
        SCALAR_REPLACEMENT if OBJECT | ARRAY | NEW => aggregates::scalars::run,
        CONSTRUCTOR_INLINING if NEW => aggregates::scalars::constructors::run,
        CHAIN_LOWERING => aggregates::chains::run,
        TAIL_RECURSION if CALL => inlining::tail_calls::run,
        CALL_FORWARDING if CALL => signatures::forwarding::drop_receivers,
        LOOP_IDIOMS if LOOP => loops::idioms::run,
        COPY_REMOVAL if CALL => iteration::copies::run,
        DEAD_STORE_ELIMINATION => dead_code::stores::run,
        INLINING => inlining::values::run,
        INLINING => inlining::run,
        ARRAY_METHOD_LOWERING if CALL => iteration::array_methods::run,
        ARRAY_METHOD_LOWERING if OBJECT => iteration::tabulation::run,
        SMALL_METHOD_LOWERING if CALL => iteration::small_methods::run,
        SPREAD_LOWERING if CALL => iteration::spreads::into_arrays,
        FOR_OF_LOWERING if LOOP => iteration::for_of::run,
        GENERATOR_FUSION if LOOP => iteration::generators::run,
        LOOP_FUSION if LOOP => loops::fusion::run,
        EXCEPTION_DIRECTED_INLINING if TRY => exceptions::directed_inlining::run,
        CATCH_BLOCK_REMOVAL if TRY => exceptions::catch_removal::run,
        THROW_TO_JUMP if TRY => exceptions::throw_to_jump::run,
        JUMP_THREADING if IF => control::jump_threading::run_again,
        OPERATOR_SPELLING if TYPEOF => tuning::spelling::retest_types,
    }

    /// On the whole file, at the end of each round.
    Across {
        MODULE_LINKING => linking::settling::run,
        TREE_SHAKING => dead_code::shaking::run,
        PARTIAL_EVALUATION => startup::partial_evaluation::run,
        CALL_FORWARDING => signatures::forwarding::pass_receivers,
        INLINING => startup::wrappers::run,
        ARGUMENTS_ELIMINATION => signatures::arguments::run,
        CAPTURE_WRAPPING => variables::closure_isolation::wrapping::run,
        CLASS_SIMPLIFICATION => classes::simplification::run,
        METHOD_RESOLUTION => classes::devirtualization::by_name::run,
        SPECIALIZATION => inlining::specialization::run,
        PARAM_SCALARIZATION => signatures::params::run,
        DEAD_PARAM_ELIMINATION => signatures::dead_params::run,
    }

    /// On the whole file once, after the last round and with a fresh heap analysis.
    Relocate {
        SINGLETON_PROMOTION => layout::singletons::run,
        RECORD_ARRAYS => layout::arrays::rename,
        HOLE_FILLING => layout::holes::run,
        CLOSURE_HOISTING => variables::closure_hoisting::run,
    }

    /// On each function once, which is then simplified again. These passes copy code, so they must not repeat.
    Reshape {
        SMALL_METHOD_LOWERING if CALL => iteration::small_methods::typed_stores,
        SPREAD_LOWERING if LOOP => iteration::spreads::into_calls,
        ALLOCATION_SINKING if OBJECT | ARRAY | NEW => aggregates::scalars::sink,
        LOOP_UNROLLING if LOOP => loops::unrolling::run,
        JUMP_THREADING if IF => control::jump_threading::run,
        TAIL_DUPLICATION if IF => control::tail_duplication::duplicate_tails,
        BLOCK_HOISTING if IF | SWITCH => control::tail_duplication::hoist_blocks,
        BLOCK_ORDERING if IF | SWITCH => control::block_ordering::run,
        BLOCK_SPLITTING => guards::splitting::run,
        SCALAR_PROMOTION if LOOP => loops::promotion::variables::run,
        LOOP_UNSWITCHING if LOOP => loops::unswitching::run,
        LOOP_VERSIONING if LOOP => loops::versioning::run,
        LICM if LOOP => loops::licm::run,
        FIELD_PROMOTION if LOOP => loops::promotion::fields::run,
        CSE_GVN => redundancy::cse::run,
        CLOSURE_ISOLATION if LOOP => variables::closure_isolation::loops::run,
    }

    /// On the whole file once; what changes is simplified again. No later pass may move code out of a branch.
    Guard {
        GUARDED_INLINING => guards::inlining::run,
        GUARDED_ITERATION => guards::array_methods::run,
    }

    /// On the whole file once. These forms run faster, but are harder to analyse.
    Lower {
        CONSTRUCTOR_INLINING => aggregates::scalars::constructors::to_literals,
        SPREAD_LOWERING => iteration::concatenation::run,
        REGEX_HOISTING => redundancy::regex_hoisting::run,
        STICKY_REGEX => tuning::sticky_regex::run,
        BUILTIN_CACHING => redundancy::builtin_caching::run,
        SWITCH_TABLES => tuning::switch_tables::run,
        ARRAY_FILLING => layout::array_filling::run,
        COLD_OUTLINING => placement::outlining::run,
        EAGER_COMPILATION => placement::eager_marks::run,
    }

    /// On each function once.
    Finish {
        PEEPHOLE_ALGEBRAIC if NEW => constants::peephole::drop_new,
        BLOCK_ORDERING => tuning::arm_order::run,
        DEFINITION_SINKING => size::sinking::run,
        CLOSURE_ISOLATION => variables::closure_isolation::branches::run,
        OPERATOR_SPELLING => tuning::spelling::run,
        LOOP_ROTATION if LOOP => tuning::loop_rotation::run,
        TEST_LOWERING => tuning::chained_values::run,
        TEST_LOWERING if IF => tuning::jumping_tests::run,
        SLOT_SHARING => variables::slot_sharing::run,
        VARIABLE_CLEARING if LOOP => variables::variable_clearing::run,
    }

    /// On the whole file, after which no code moves.
    Last {
        MEMBER_RENAMING => size::member_renaming::methods,
        MEMBER_RENAMING => size::member_renaming::private_names,
        DEAD_STORE_ELIMINATION => dead_code::stores::drop_needless_clearing,
        RECORD_ARRAYS => layout::arrays::lower,
        ARROW_CONVERSION => size::arrows::run,
    }
}

/// See [`Context::is_enabling_call`].
pub fn is_enabling_call(cx: &Context<'_>, site: Site, callee: FuncId) -> bool {
    startup::wrappers::is_worth_inlining(cx, site, callee) || classes::definitions::is_worth_inlining(cx, site, callee)
}
