//! Passes that run last, and trade a form that is easy to analyse for one that an engine runs faster.

pub mod arm_order;
pub mod array_filling;
pub mod builtin_caching;
pub mod chained_values;
pub mod closure_hoisting;
pub mod closure_isolation;
pub mod instance_literals;
pub mod jumping_tests;
pub mod loop_captures;
pub mod loop_rotation;
pub mod regex_hoisting;
mod search_tree;
pub mod slot_sharing;
pub mod spelling;
pub mod sticky_regex;
pub mod switch_tables;
pub mod variable_clearing;
