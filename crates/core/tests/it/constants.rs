//! The constant evaluator and the table of built-ins against QuickJS, over a grid of awkward literals.

use std::fmt::Write;
use std::sync::LazyLock;

use burnish_analysis::builtins::{Builtin, Model, Returns, Usage};
use burnish_core::Goal;
use burnish_ir::value::{BigInt, MAX_BIGINT_BITS, MAX_STRING_LENGTH, number_to_string};
use burnish_ir::{BinaryOp, JsString, UnaryOp, Value};

use crate::engine::run;

#[rustfmt::skip]
const NUMBERS: &[f64] = &[
    0.0, -0.0, 1.0, -1.0, 2.0, -2.0, 3.0, 10.0, 16.0, 31.0, 32.0, 36.0, 53.0, -8.0, 100.0, 0.5, -0.5, 2.5, -2.5, 0.1,
    1.005, 99.995, 0.499_999_999_999_999_94, 1e-6, 1e-7, 5e-324, 1023.0, -1074.0, 55_357.0, 128_512.0, 1_114_112.0,
    2_147_483_647.0, -2_147_483_648.0, 2_147_483_648.0, 4_294_967_295.0, 4_294_967_297.5, -4_294_967_297.0,
    4_503_599_627_370_495.5, 9_007_199_254_740_991.0, 9_007_199_254_740_992.0, 1e21, f64::MAX, f64::INFINITY,
    f64::NEG_INFINITY, f64::NAN,
];
#[rustfmt::skip]
const STRINGS: &[&str] = &[
    "", " ", "0", "-0", "1", "1 ", "\u{feff}\n2\u{2028}", "\u{85}1", "\u{180e}1", "+1.5e3x", ".5", "5.", ".", "1e", "-",
    "1_0", "0x1F", "-0x1", "0x", "0b11", "0o8", "010", "0x20000000000001", "9007199254740993", "1e400", "Infinity",
    "-Infinityx", "inf", "1n", "a", "aXa", "abcabc", "ß", "😀", "$&", "%", "%2f%41", "%F0%9F%98%80", "%C0%80", "é /?#",
];
const BIGINTS: &[i128] = &[0, 1, -1, 2, -7, 64, 255, 9_007_199_254_740_993, -(1 << 64)];
/// Calls with more operands than the grid can cover in full get this many of its combinations.
const SAMPLES: usize = 3000;

static LITERALS: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let others = [Value::Undefined, Value::Null, true.into(), false.into(), JsString::from(vec![0xD83D, 97]).into()];
    (others.into_iter())
        .chain(NUMBERS.iter().map(|&number| number.into()))
        .chain(STRINGS.iter().map(|&text| text.into()))
        .chain(BIGINTS.iter().map(|&integer| BigInt::from(integer).into()))
        .collect()
});

fn spell(value: &Value) -> String {
    match value {
        Value::Number(number) if *number == 0.0 && number.is_sign_negative() => "-0".to_owned(),
        Value::Number(number) => number_to_string(*number),
        Value::BigInt(integer) => format!("{integer}n"),
        Value::String(text) => {
            let units: String = text.units().iter().map(|unit| format!("\\u{unit:04x}")).collect();
            format!("'{units}'")
        }
        _ => value.to_js_string().to_utf8().unwrap(),
    }
}

/// Lists of `count` indices into the literals: all of them, or a fixed sample.
fn combinations(count: u32) -> impl Iterator<Item = Vec<usize>> {
    const SCATTERING_PRIME: usize = 2_654_435_761;
    let base = LITERALS.len();
    let total = base.pow(count);
    (0..if count <= 2 { total } else { SAMPLES })
        .map(move |trial| (0..count).map(|place| trial * SCATTERING_PRIME % total / base.pow(place) % base).collect())
}

/// Runs a script that sees the literals as `literals` and prints only what is wrong.
fn assert_silent(script: &str) {
    let literals: Vec<_> = LITERALS.iter().map(spell).collect();
    let outcome = run(&format!("const literals = [{}];\n{script}", literals.join(",")), Goal::Script);
    assert_eq!(outcome.threw, None);
    assert!(outcome.printed.is_empty(), "{}", outcome.printed);
}

/// Checks that the JavaScript `function` gives each result that `evaluate` gives, and that there are some.
fn compare(function: &str, counts: &[u32], evaluate: impl Fn(&[Value]) -> Option<Value>) {
    let mut rows = String::new();
    for indices in counts.iter().flat_map(|&count| combinations(count)) {
        let operands: Vec<_> = indices.iter().map(|&index| LITERALS[index].clone()).collect();
        if let Some(result) = evaluate(&operands) {
            write!(rows, "[{indices:?},{}],", spell(&result)).unwrap();
        }
    }
    assert!(!rows.is_empty(), "{function} is never evaluated");
    assert_silent(&format!(
        "const f = {function};
        for (const [indices, ours] of [{rows}]) {{
            const operands = indices.map((index) => literals[index]);
            let theirs;
            try {{ theirs = f(...operands) }} catch (error) {{ theirs = error }}
            if (!Object.is(ours, theirs)) console.log(f, 'of', ...operands, 'is', theirs, 'not', ours);
        }}"
    ));
}

#[test]
fn operators_agree_with_the_engine() {
    for &op in UnaryOp::ALL {
        compare(&format!("(a) => {} a", op.text()), &[1], |operands| Value::unary(op, &operands[0]));
    }
    for &op in BinaryOp::ALL.iter().filter(|op| !matches!(op, BinaryOp::In | BinaryOp::Instanceof)) {
        compare(&format!("(a, b) => a {} b", op.text()), &[2], |operands| {
            Value::binary(op, &operands[0], &operands[1])
        });
    }
}

#[test]
fn integer_views_agree_with_the_engine() {
    let or_null = |number: Option<f64>| Some(number.map_or(Value::Null, Value::from));
    let int32 = "(a) => typeof a === 'number' && Object.is(a, a | 0) ? a : null";
    compare(int32, &[1], |operands| or_null(operands[0].as_int32().map(f64::from)));
    let index = "(a) => { const list = []; list[a] = 0; return list.length ? list.length - 1 : null }";
    compare(index, &[1], |operands| or_null(operands[0].as_array_index().map(f64::from)));
}

#[test]
fn built_ins_agree_with_the_engine() {
    for builtin in Builtin::all().filter(|builtin| builtin.has_evaluator()) {
        let (model, path) = (builtin.call_model().unwrap(), builtin.path());
        let arity = if model.rest == Usage::Ignores { model.arguments.len() as u32 } else { 2 };
        if builtin.ignores_receiver() {
            let counts = Vec::from_iter(0..=arity);
            compare(&format!("(...args) => (0, {path})(...args)"), &counts, |args| {
                builtin.evaluate(&Value::Null, args)
            });
        } else {
            let (function, counts) = (format!("(...args) => {path}.call(...args)"), Vec::from_iter(1..=arity + 1));
            compare(&function, &counts, |operands| builtin.evaluate(&operands[0], &operands[1..]));
        }
    }
}

#[test]
fn the_table_names_what_the_engine_has() {
    let mut script = String::new();
    for builtin in Builtin::all().filter(|builtin| !builtin.path().starts_with('%')) {
        let (path, kind) = (builtin.path(), if builtin.is_function() { "function" } else { "object" });
        writeln!(script, "if (typeof {path} !== '{kind}') console.log('{path}');").unwrap();
    }
    assert_silent(&script);
    for holder in ["Math", "Number"] {
        let names = run(&format!("console.log(...Object.getOwnPropertyNames({holder}))"), Goal::Script).printed;
        for name in names.split_whitespace().filter(|name| name.starts_with(char::is_uppercase)) {
            let ours = spell(
                &Builtin::global(holder).unwrap().number(name).map(|number| Value::Number(number.value)).expect(name),
            );
            assert_silent(&format!("if (!Object.is({holder}.{name}, {ours})) console.log('{name}')"));
        }
    }
}

/// A JavaScript test of whether `value` is safe for this usage.
fn accepts(usage: Usage) -> &'static str {
    match usage {
        Usage::Ignores | Usage::Inspects | Usage::ToString => "(value) => true",
        Usage::ToNumber => "(value) => typeof value !== 'bigint'",
        Usage::Absent => "(value) => value === undefined",
        Usage::Instance | Usage::Anything => "(value) => false",
    }
}

fn check_model(builtin: Builtin, model: Model, call: &str) {
    let is_kind = match model.returns {
        Returns::Int32 => "Object.is(result, result | 0)".to_owned(),
        Returns::Array => "Array.isArray(result)".to_owned(),
        Returns::Error => "result instanceof Error".to_owned(),
        Returns::Any => "true".to_owned(),
        kind => format!("typeof result === '{}'", format!("{kind:?}").to_lowercase()),
    };
    let owner = builtin.path().split('.').next().unwrap();
    let receiver = match owner {
        _ if model.receiver == Usage::Ignores => "undefined".to_owned(),
        "BigInt" | "Boolean" | "Number" | "String" => format!("{owner}(12)"),
        _ => format!("new {owner}()"),
    };
    assert_silent(&format!(
        "const f = {path}, first = {first}, second = {second};
        const small = literals.filter((value) => !(Math.abs(Number(value)) > 1000 && isFinite(Number(value))));
        for (const a of small.filter(first)) for (const b of [undefined, -1, 'x', 2n].filter(second)) {{
            const receiver = {receiver};
            try {{
                const result = {call};
                if (!({is_kind})) console.log('{path} returns', result);
            }} catch (error) {{
                if (!{may_throw}) console.log('{path} throws on', a, b);
            }}
        }}",
        path = builtin.path(),
        first = accepts(model.argument(0)),
        second = accepts(model.argument(1)),
        may_throw = model.may_throw,
    ));
}

#[test]
fn models_promise_no_more_than_the_engine_keeps() {
    for builtin in Builtin::all().filter(|builtin| !builtin.path().starts_with('%')) {
        for (model, call) in
            [(builtin.call_model(), "f.call(receiver, a, b)"), (builtin.construct_model(), "new f(a, b)")]
        {
            if let Some(model) = model.filter(|model| model.receiver != Usage::Anything) {
                check_model(builtin, model, call);
            }
        }
    }
}

#[test]
fn what_engines_approximate_is_evaluated_only_when_exact() {
    let power = |a: f64, b: f64| Value::binary(BinaryOp::Pow, &a.into(), &b.into());
    assert_eq!(power(10.0, 15.0), Some(1e15.into()));
    assert_eq!(power(-2.0, -3.0), Some((-0.125).into()));
    assert_eq!([power(10.0, 23.0), power(10.0, -1.0), power(2.0, 0.5), power(1.1, 2.0)], [None, None, None, None]);
    for (path, argument) in [("Math.sin", 1.0), ("Math.cbrt", -8.0), ("Math.log2", 8.0), ("Math.acos", 0.0)] {
        assert_eq!(Builtin::at(path).evaluate(&Value::Undefined, &[argument.into()]), None, "{path}");
    }
    assert_eq!(Builtin::at("String.prototype.toUpperCase").evaluate(&"ß".into(), &[]), None);
}

#[test]
fn nothing_huge_is_built() {
    let big = |integer: u64| Value::from(BigInt::from(integer));
    let long = Value::from("a".repeat(MAX_STRING_LENGTH).as_str());
    assert_eq!(Value::binary(BinaryOp::Add, &long, &"".into()), Some(long.clone()));
    assert_eq!(Value::binary(BinaryOp::Add, &long, &"a".into()), None);
    for count in [MAX_BIGINT_BITS, u64::MAX] {
        assert_eq!(Value::binary(BinaryOp::Shl, &big(1), &big(count)), None);
        assert_eq!(Value::binary(BinaryOp::Pow, &big(3), &big(count)), None);
    }
    for path in ["String.prototype.repeat", "String.prototype.padEnd"] {
        assert_eq!(Builtin::at(path).evaluate(&"ab".into(), &[1e15.into()]), None, "{path}");
    }
    assert_eq!(Builtin::at("String.prototype.replaceAll").evaluate(&long, &["".into(), long.clone()]), None);
    assert_eq!(Builtin::at("BigInt.asUintN").evaluate(&Value::Undefined, &[1e15.into(), big(1)]), None);
}
