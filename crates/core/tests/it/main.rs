//! Tests of the compiler as a whole: text in, text out, and run on QuickJS.

mod assertions;
mod assumptions;
mod bindings;
mod constants;
mod defines;
mod engine;
mod growth;
mod heap;
mod hermes;
mod import_cycles;
mod limits;
mod other_tools;
mod passes;
mod printing;
mod profiles;
mod schedule;
mod source_maps;
mod syntax;
mod target;
mod traps;
mod trust;
mod typescript;
