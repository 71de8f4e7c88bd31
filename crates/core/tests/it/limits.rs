//! Input that is very deep or very long: compiled within the limits, and refused past them.

use burnish_core::{Goal, Language, Level, Options, compile};

use crate::engine;

/// A way to nest, as the text before everything, before and after each level, and in the middle.
struct Nest(Language, &'static str, &'static str, &'static str, &'static str);

const NESTS: &[Nest] = {
    use Language::{JavaScript as Js, Jsx, Tsx, TypeScript as Ts};
    &[
        Nest(Js, "", "(", "a", ")"),
        Nest(Js, "", "[", "a", "]"),
        Nest(Js, "", "{", "a", "}"),
        Nest(Js, "x = ", "{a:", "a", "}"),
        Nest(Js, "var ", "[", "a", "]=b"),
        Nest(Js, "", "(a=", "a", ")"),
        Nest(Js, "", "f(", "a", ")"),
        Nest(Js, "", "!", "a", ""),
        Nest(Js, "", "- ", "a", ""),
        Nest(Js, "", "typeof\n", "a", ""),
        Nest(Js, "", "new ", "a", ""),
        Nest(Js, "", "a=>", "a", ""),
        Nest(Js, "", "a=", "a", ""),
        Nest(Js, "", "a**", "a", ""),
        Nest(Js, "", "a?b:", "a", ""),
        Nest(Js, "", "a?", "a", ":b"),
        Nest(Js, "", "`${", "a", "}`"),
        Nest(Js, "", "if(a)", "a", ""),
        Nest(Js, "", "if(a)b,c;else ", "a", ""),
        Nest(Js, "", "if(a)b\nelse ", "a", ""),
        Nest(Js, "", "if(a){}else ", "a", ""),
        Nest(Js, "", "if(a)do;while(a);else ", "a", ""),
        Nest(Js, "", "for(;;)\n", "a", ""),
        Nest(Js, "", "do ", "a", ";while(a)"),
        Nest(Js, "", "function f(){", "a", "}"),
        Nest(Js, "x = ", "class extends ", "a", "{}"),
        Nest(Js, "x = /", "(?:", "a", ")"),
        Nest(Js, "", "(')',/[)'/]/,/*)*/`)`,a++/1./2,", "a", ")"),
        Nest(Jsx, "", "<a>it's", "a", "</a>"),
        Nest(Jsx, "", "<a b={", "a", "}/>"),
        Nest(Ts, "let a: ", "A<B,", "A", ">"),
        Nest(Ts, "let a: ", "keyof ", "A", ""),
        Nest(Ts, "let a: ", "()=>", "A", ""),
        Nest(Ts, "type A = ", "A extends B ? C : ", "A", ""),
        Nest(Ts, "", "<A>", "a", ""),
        Nest(Ts, "namespace ", "A.", "A { f() }", ""),
        Nest(Tsx, "let f: <T>(x: T) => T; ", "(", "a", ")"),
    ]
};

impl Nest {
    fn compile(&self, depth: usize) -> Result<(), String> {
        let Self(language, start, before, middle, after) = *self;
        let end = if start.ends_with('/') { "/" } else { "" };
        let source = format!("{start}{}{middle}{}{end}", before.repeat(depth), after.repeat(depth));
        let options = Options { language, goal: None, ..engine::options(Goal::Script, Level::O2) };
        compile(&source, &options).map(drop).map_err(|errors| errors[0].message.to_string())
    }
}

#[test]
fn nesting_past_the_limit_is_refused() {
    for nest in NESTS {
        assert_eq!(nest.compile(600_000), Err("the code is nested too deeply".to_owned()), "{}", nest.2);
    }
}

#[test]
fn nesting_as_deep_as_engines_allow_is_compiled() {
    for nest in NESTS {
        assert_eq!(nest.compile(3_000), Ok(()), "{}", nest.2);
    }
}

#[test]
fn nesting_that_the_parser_would_read_over_and_over_is_refused() {
    let nests = [("(a=", ")"), ("({a=", "}=a)"), ("async(a=", ")"), ("a<", "")];
    for (before, after) in nests {
        let refusal = Nest(Language::TypeScript, "", before, "a", after).compile(7_000);
        assert_eq!(refusal, Err("the code is nested too deeply".to_owned()), "{before}");
    }
}

#[test]
fn a_chain_past_the_limit_is_refused() {
    for link in ["+a", ".a", "()", "[0]", "``", "&&a", "?.a"] {
        let errors = compile(&format!("a{}", link.repeat(600_000)), &Options::default()).unwrap_err();
        assert_eq!(errors[0].message, "the code is nested too deeply", "{link}");
    }
}

#[test]
fn a_long_sum_is_compiled() {
    let source = format!("var a = {{ b: 1 }}; console.log(0{})", " + -a.b".repeat(200_000));
    for level in [Level::O0, Level::O3, Level::Os] {
        let code = engine::compiled(&source, &engine::options(Goal::Script, level));
        assert_eq!(engine::run(&code, Goal::Script).printed, "-200000\n");
    }
}

#[test]
fn long_lists_do_not_count_as_nesting() {
    let lists = [
        ("function f() {", "a = b ? !c : d;", "}"),
        ("", "a = b\n", ""),
        ("", "if (a) { b } else { c }", ""),
        ("", "while (a) b = c;", ""),
        ("", "do b = c; while (a)\n", ""),
        ("", "do b = c; while (a);", ""),
        ("x = {", "a: () => b,", "}"),
        ("x = [", "a => a < 1 << b,", "]"),
        ("switch (a) {", "case 1:", "}"),
        ("class A {", "[a] = 1;", "}"),
        ("x = `", "${a}(", "`"),
    ];
    for (start, item, end) in lists {
        let source = format!("{start}{}{end}", item.repeat(40_000));
        let options = Options { language: Language::TypeScript, ..engine::options(Goal::Script, Level::O0) };
        let compiled = compile(&source, &options);
        assert_eq!(compiled.err().map(|errors| errors[0].message.to_string()), None, "{item}");
    }
}
