//! Tests of the compiler as a whole: text in, text out, and run on QuickJS.

mod bindings;
mod engine;
mod source_maps;
mod traps;
