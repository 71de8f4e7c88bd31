//! Passes that run late, and trade a form that is easy to analyse for one that a given engine runs faster.

pub mod arm_order;
pub mod selection;
pub mod switches;
