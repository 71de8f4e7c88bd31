//! Passes that run late, and trade a form that is easy to analyse for one that a given engine runs faster.

pub mod arm_order;
pub mod chained_values;
pub mod jumping_tests;
pub mod loop_rotation;
mod search_tree;
pub mod spelling;
pub mod sticky_regex;
pub mod switch_tables;
