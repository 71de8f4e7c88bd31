//! Runs JavaScript on embedded QuickJS, and compares a program with its compiled forms.

use burnish_core::{Goal, Level, Options, Settings, compile};
use rquickjs::context::EvalOptions;
use rquickjs::{Context, Ctx, Function, Module, Object, Runtime, Value};

/// Defines `console.log`, and evaluates to what the host needs to read the results.
const PRELUDE: &str = r#"(() => {
    const text = String, isSame = Object.is;
    const show = (value) => (isSame(value, -0) ? "-0" : typeof value === "bigint" ? value + "n" : text(value));
    const host = { printed: "", show };
    globalThis.console = {
        log(...values) {
            for (let i = 0; i < values.length; i++) host.printed += (i ? " " : "") + show(values[i]);
            host.printed += "\n";
        },
    };
    return host;
})()"#;

/// What a program did.
#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    /// A line for each `console.log`, with its arguments converted by `String`.
    pub printed: String,
    /// The uncaught exception, converted likewise.
    pub threw: Option<String>,
}

/// Runs `code` in a fresh realm, and then its pending jobs.
pub fn run(code: &str, goal: Goal) -> Outcome {
    let runtime = Runtime::new().unwrap();
    Context::full(&runtime).unwrap().with(|ctx| {
        let host: Object = ctx.eval(PRELUDE).unwrap();
        let threw = evaluate(&ctx, code, goal).err().map(|error| {
            assert!(error.is_exception(), "{error} in:\n{code}");
            host.get::<_, Function>("show").unwrap().call((ctx.catch(),)).unwrap()
        });
        while ctx.drain_jobs().is_err() {}
        Outcome { printed: host.get("printed").unwrap(), threw }
    })
}

fn evaluate(ctx: &Ctx<'_>, code: &str, goal: Goal) -> rquickjs::Result<()> {
    let script = match goal {
        Goal::Module => return Module::evaluate(ctx.clone(), "main", code)?.finish(),
        Goal::Script => code.to_owned(),
        Goal::CommonJs => format!(
            "(m => function (exports, require, module) {{\n{code}\n}}.call(m.exports, m.exports, () => ({{}}), m))\
             ({{ exports: {{}} }})"
        ),
    };
    let mut options = EvalOptions::default();
    options.strict = false;
    ctx.eval_with_options::<Value, _>(script, options).map(drop)
}

pub fn options(goal: Goal, level: Level) -> Options {
    let optimizer = Settings { level, ..Settings::default() };
    Options { file_name: "input.js".into(), goal: Some(goal), optimizer, ..Options::default() }
}

#[track_caller]
pub fn compiled(source: &str, options: &Options) -> String {
    compile(source, options).unwrap_or_else(|errors| panic!("refused with {errors:?}:\n{source}")).code
}

/// Checks that `source` prints `expected` and throws nothing, as it is and compiled at each level.
#[track_caller]
pub fn assert_prints(source: &str, goal: Goal, expected: &str) {
    let expected = Outcome { printed: format!("{expected}\n"), threw: None };
    assert_eq!(run(source, goal), expected, "as written:\n{source}");
    for level in [Level::O0, Level::O1, Level::O2, Level::O3, Level::Os] {
        let code = compiled(source, &options(goal, level));
        assert_eq!(run(&code, goal), expected, "at {level:?}:\n{source}\nbecame:\n{code}");
    }
}
