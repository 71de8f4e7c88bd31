//! The output stays in proportion to the source, whatever calls what.

use burnish_core::{Goal, Level, Tune};

use crate::engine::{compiled, options, run};

const TUNES: [Tune; 5] = [Tune::Generic, Tune::V8, Tune::Jitless, Tune::QuickJs, Tune::Hermes];

fn at_o3(source: &str, tune: Tune) -> String {
    let mut options = options(Goal::Module, Level::O3);
    options.optimizer.tune = tune;
    compiled(source, &options)
}

#[track_caller]
fn assert_stays_in_proportion(source: &str) {
    let expected = run(source, Goal::Module);
    assert!(!expected.printed.is_empty() && expected.threw.is_none(), "{expected:?}");
    for tune in TUNES {
        let code = at_o3(source, tune);
        assert!(code.len() < 20 * source.len() + 10_000, "{} bytes for {tune:?}", code.len());
        assert_eq!(run(&code, Goal::Module), expected);
    }
}

const QUEUE: &str = "const queue = [];
    function drain() { while (queue.length) { const task = queue.pop(); if (typeof task === 'function') task(); } }";

#[test]
fn a_task_that_drains_its_own_queue() {
    let task = "function step(n) { drain(); console.log(n); } step(1); step(2); step(3);";
    assert_stays_in_proportion(&format!("{QUEUE} queue.push(() => {{ {task} }}); drain();"));
}

#[test]
fn tasks_that_drain_each_others_queues() {
    let task =
        |drain| format!("() => {{ const step = (n) => {{ {drain}(); console.log(n); }}; step(1); step(2); step(3); }}");
    let other = QUEUE.replace("queue", "other").replace("drain", "flush");
    let (first, second) = (task("flush"), task("drain"));
    assert_stays_in_proportion(&format!("{QUEUE} {other} queue.push({first}); other.push({second}); drain();"));
}

#[test]
fn a_function_that_is_handed_itself() {
    assert_stays_in_proportion(
        "const fix = (f) => (n) => f(f, n);
         console.log(fix((self, n) => { const down = (d) => n < d ? 1 : self(self, n - d); \
           return down(1) + down(2) + down(3); })(6));",
    );
}

#[test]
fn calls_that_double_at_each_level() {
    let level =
        |n: usize| format!("function f{}(x) {{ for (let i = 0; i < x; i++) {{ f{n}(i); f{n}(x - 1); }} }}\n", n + 1);
    let levels: String = (0..40).map(level).collect();
    assert_stays_in_proportion(&format!(
        "function f0(x) {{ console.log(x); }} {levels} export {{ f40 }}; f40(3); f1(1);"
    ));
}

#[test]
fn code_that_spends_its_budget_costs_its_neighbours_nothing() {
    let neighbour = "function square(x) { return x * x + 12345; }
        export function sum(n) { let s = 0; for (let i = 0; i < n; i++) s += square(i) + square(s); return s; }";
    let calls = "mix(a, i); ".repeat(300);
    let spender = format!(
        "function mix(a, i) {{ a[i] = a[i + 1] * a[i + 2] + a[i + 3] * a[i + 4] - a[i + 5] * a[i + 6] + a[i + 7]; }}
         export function churn(a) {{ for (let i = 0; i < a.length; i++) {{ {calls} }} }}"
    );
    for source in [format!("{spender} {neighbour}"), format!("{neighbour} {spender}")] {
        let code = at_o3(&source, Tune::QuickJs);
        assert!(code.contains("mix(a") && !code.contains("square("), "{code}");
    }
}
