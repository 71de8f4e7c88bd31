//! `instruction-selection`: of the ways to write the same thing, the one that the engine runs fastest.

pub mod chained_values;
pub mod jumping_tests;
pub mod loop_rotation;
pub mod slow_calls;
pub mod spelling;
pub mod sticky_regex;
