//! `constant-hoisting`: a value that is the same each time is made or looked up once, and kept in a variable.

pub mod builtins;
pub mod regexes;
