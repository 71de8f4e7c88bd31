//! The reducer, on a compiler with a known fault.

use burnish_fuzz::engine::QuickJs;
use burnish_fuzz::flags::Flags;
use burnish_fuzz::judge::Judge;
use burnish_fuzz::reduce::{Blame, Reduction, reduce};

use crate::{faulty_compiler, script};

fn reduced(text: &str) -> Option<Reduction> {
    let mut judge = Judge { compiler: faulty_compiler, engine: &mut QuickJs::for_generated_programs().unwrap() };
    reduce(&mut judge, &script(text), &Flags::default(), |_| {}).unwrap()
}

#[test]
fn a_failure_comes_down_to_a_few_lines_and_a_rewrite() {
    let source = r#"
        // Décompte
        const names = ["é", "b"].map((name) => name.toUpperCase());
        class Counter {
            #seen = new Set();
            total(limit, { step = 1 } = {}) {
                let sum = 0;
                for (let i = 0; i < limit; i++) {
                    try { if (!this.#seen.has(i)) sum += i * step; } finally { this.#seen.add(i); }
                }
                return `${names}: ${sum}`;
            }
        }
        console.log(names, new Counter().total(4));
    "#;
    let reduction = reduced(source).unwrap();
    assert!(reduction.program.text.len() < source.len() / 4, "{reduction}");
    assert_eq!(reduction.blame.culprit(), "plus-to-minus");
    let Blame::Rewrite { before: Some(before), after: Some(after), .. } = &reduction.blame else {
        panic!("{reduction}")
    };
    assert_eq!(&before.replacen(" += ", " -= ", 1), after);
}

#[test]
fn a_program_that_is_compiled_well_is_left_alone() {
    assert!(reduced("let a = 1; a += 0; log(a)").is_none());
}
