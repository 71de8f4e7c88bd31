//! The generated programs are worth running, and the grammar's notation does what its README says.

use burnish_fuzz::engine::QuickJs;
use burnish_fuzz::generator::Grammar;
use burnish_fuzz::survey::survey;

/// A grammar whose programs are all this template.
fn grammar(template: &str) -> anyhow::Result<Grammar> {
    Grammar::parse(&[("test", &format!("[script]\n1: @main\n[module]\n1: @main\n[main]\n1: {template}"))])
}

#[test]
fn programs_are_valid_end_and_mostly_run() {
    let survey = survey(&Grammar::built_in(), 0..500, &mut QuickJs::for_generated_programs().unwrap(), None).unwrap();
    assert!(survey.flaws.is_empty(), "{survey}");
    assert!(survey.statements_run * 100 > survey.statements * 75, "{survey}");
    assert!(survey.uncaught * 100 < survey.programs * 10, "{survey}");
}

#[test]
fn some_programs_are_es5() {
    let grammar = Grammar::built_in();
    let is_es5 = |seed: &u64| !["let ", "const ", "=>"].iter().any(|word| grammar.generate(*seed).text.contains(word));
    assert!((0..200).filter(is_es5).count() > 15);
}

#[test]
fn a_seed_decides_its_program() {
    assert_eq!(Grammar::built_in().generate(7), Grammar::built_in().generate(7));
    assert_ne!(Grammar::built_in().generate(7), Grammar::built_in().generate(8));
}

#[test]
fn holes_see_only_the_variables_in_scope() {
    let template = "{ var $x:num* = @use; @use } @use; (function ($y::num) @fn{ @use })\n[use]\n1: 0\n99999: @.num";
    let program = grammar(template).unwrap().generate(1);
    assert!(program.text.ends_with("{ var a = 0; a } 0; (function (b) { b })\n"), "{}", program.text);
}

#[test]
fn a_mistake_in_a_grammar_is_named_with_its_line() {
    for (template, message) in
        [("@nothing", "unknown rule `nothing`"), ("$a:nope", "unknown word `nope`"), ("@(a|b", "expected `)`")]
    {
        let error = format!("{:#}", grammar(template).unwrap_err());
        assert!(error.starts_with("test:6: ") && error.contains(message), "{error}");
    }
}
