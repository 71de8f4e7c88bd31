//! What the heap analysis says and lets the passes do, where that takes outside code or an option to show.

use burnish_core::{Assumptions, Goal, Level, Options, Tune, compile};

use crate::engine::{assert_prints, compiled, options, run};

fn at_o3(goal: Goal) -> Options {
    let mut options = options(goal, Level::O3);
    options.optimizer.tune = Tune::QuickJs;
    options
}

/// The analysis's remarks on a module, each with the text that it points to.
fn remarks(source: &str, goal: Goal) -> Vec<(String, String)> {
    let mut options = at_o3(goal);
    options.optimizer.remarks = true;
    let remarks = compile(source, &options).unwrap().report.remarks.into_iter();
    let missed = remarks.filter(|remark| remark.pass == "heap-analysis" && !remark.applied);
    missed.map(|it| (source[it.span.start as usize..it.span.end as usize].to_owned(), it.message)).collect()
}

#[test]
fn a_root_cause_has_one_remark() {
    let found = remarks("const point = { x: 1 }; const all = [point]; report(all); report(point.x);", Goal::Module);
    let message = "`[…]` escapes, and 1 more with it: `report(…)` may hand it to code that is not known";
    assert_eq!(found, [("report(all)".into(), message.into())]);
}

/// Modules in which no object escapes, each with what it prints.
#[rustfmt::skip]
const ORDINARY: &[(&str, &str)] = &[
    ("class Range { constructor(n) { this.n = n; } \
      *[Symbol.iterator]() { for (let i = 0; i < this.n; i++) yield { i }; } }
      let sum = 0; for (const step of new Range(4)) sum += step.i; console.log(sum);", "6"),
    ("const box = { n: 1, get twice() { return { n: this.n * 2 }; }, set twice(it) { this.n = it.n / 2; } };
      box.twice = { n: 8 }; console.log(box.twice.n + box.n);", "12"),
    ("const make = (key, item) => ({ [key]: item }); \
      console.log(make('a', { n: 1 }).a.n + make('b', { n: 2 }).b.n);", "3"),
    ("const counter = { n: 0 }; function add(a, b) { this.n += a.n + b.n; }
      [{ n: 2 }, { n: 3 }].forEach(add.bind(counter, { n: 1 })); console.log(counter.n);", "7"),
    ("async function add(total, item) { await 0; total.n += (await item).n; }
      const total = { n: 1 }; (async () => { await add(total, { n: 1 }); console.log(total.n); })();", "2"),
    ("const cart = { a: { n: 1 }, b: { n: 2 } }; delete cart.a; console.log(cart.a?.n, cart.b.n);", "undefined 2"),
    ("function* inner() { yield { n: 1 }; } function* outer() { yield* inner(); yield* [{ n: 2 }]; }
      let sum = 0; for (const item of outer()) sum += item.n; console.log(sum);", "3"),
    ("const prices = { tea: { n: 2 }, pie: { n: 3 } }; let sum = 0; for (const name in prices) sum += prices[name].n;
      const twice = Object.fromEntries(Object.entries(prices).map(([name, it]) => [name, { n: it.n * 2 }]));
      console.log(sum, twice.pie.n);", "5 6"),
    ("const rows = [{ id: 1, tag: { n: 1 } }]; const update = (row, changes) => Object.assign(row, changes);
      update(rows[0], { tag: { n: 5 } }); console.log(rows[0].tag.n);", "5"),
    ("class Unit { static all = new Map(); static METRE = Unit.of(1); constructor(n) { this.n = n; }
        static of(n) { const unit = new Unit(n); Unit.all.set(n, unit); return unit; } }
      console.log(Unit.METRE.n + Unit.all.get(1).n);", "2"),
    ("class Stack { #items = [{ n: 1 }]; top() { return this.#items[0]; } }
      class Queue { #items = [{ n: 2 }]; first() { return this.#items[0]; } }
      console.log(new Stack().top().n + new Queue().first().n);", "3"),
];

#[test]
fn ordinary_language_is_followed() {
    for (source, printed) in ORDINARY {
        assert_eq!(remarks(source, Goal::Module), [], "{source}");
        assert_prints(source, Goal::Module, printed);
    }
}

#[test]
fn a_neighbour_costs_only_what_it_touches() {
    let neighbours = [
        "if (!Array.prototype.flat) Array.prototype.flat = function () {};",
        "globalThis.run = function (text) { return eval(text); };",
        "globalThis.within = function (scope) { with (scope) return name; };",
        "globalThis.extend = function (a, b) { for (var key in b) Object.getPrototypeOf(a)[key] = b[key]; };
         extend(new (class {})(), { map: 1, push: 2 });",
        "globalThis.kinds = [Array]; globalThis.inherit = function (child) { child.prototype.constructor = child; };",
    ];
    let application = "(function () { class Hidden { size() { return [20].map((n) => n + 1)[0]; } }
        console.log(new Hidden().size()); })();";
    for neighbour in neighbours {
        let code = compiled(&format!("(function () {{ {neighbour} }})(); {application}"), &at_o3(Goal::Script));
        assert!(!code.contains(".size()") && !code.contains(".map("), "{code}");
        assert_eq!(run(&code, Goal::Script).printed, "21\n");
    }
}

#[test]
fn a_non_escaping_object_has_no_remark() {
    assert_eq!(remarks("const point = { x: 1 }; point.x++; report(point.x);", Goal::Module), []);
}

#[test]
fn a_remark_shows_where_trust_is_lost() {
    let found = remarks("export const patch = (key, value) => { Math[key] = value; };", Goal::Module);
    assert!(
        matches!(&found[..], [(place, message)]
            if place == "Math[key] = value" && message.contains("any property of `Math`")),
        "{found:#?}"
    );
}

#[test]
fn an_escape_costs_only_what_depends_on_it() {
    let source = "class Shown { size() { return 1; } } class Hidden { size() { return 20; } }
        globalThis.Shown = Shown;
        export const total = () => new Shown().size() + new Hidden().size();";
    let code = compiled(source, &at_o3(Goal::Module));
    assert!(code.contains("class Shown") && code.contains("20") && code.matches(".size()").count() == 1, "{code}");
}

const EXPORTED_CLASS: &str =
    "export class Box { constructor(size) { this.size = size; } twice() { return this.size * 2; } }
    export function measure(touch) { const box = new Box(3); touch(box); return box.twice(); }
    console.log(measure(globalThis.missing ?? ((box) => { box.size = 5; })));";

#[test]
fn sealed_classes_keep_their_methods_but_not_their_fields() {
    let mut options = at_o3(Goal::Module);
    options.optimizer.disable = vec!["guarded-inlining".into()];
    assert!(compiled(EXPORTED_CLASS, &options).contains(".twice()"));
    options.optimizer.assumptions = Assumptions { sealed_classes: true, ..Assumptions::default() };
    let code = compiled(EXPORTED_CLASS, &options);
    assert!(!code.contains(".twice()"), "{code}");
    assert_eq!(run(&code, Goal::Module).printed, "10\n");
}

#[test]
fn a_sealed_class_keeps_its_length_and_the_fields_that_it_is_given() {
    let mut options = at_o3(Goal::Script);
    options.optimizer.assumptions.sealed_classes = true;
    let source = "(function () {
        class Box { constructor() { this.size = arguments[1]; } }
        var box = new Box(1, 2), counter = { count: 1 };
        visit(box, Box);
        ({ ...box }).touch(counter);
        console.log(box.size, counter.count);
    })();";
    let host = "function visit(box, Box) { console.log(Box.length); box.touch = (counter) => counter.count++; }";
    assert_eq!(run(&format!("{host}\n{}", compiled(source, &options)), Goal::Script).printed, "0\n2 2\n");
}

#[test]
fn pure_getters_let_a_read_go_and_keep_its_check() {
    let source = "export function read(o) {
            const state = { count: 1 };
            globalThis.next = () => state.count++;
            const before = state.count;
            o.size;
            return before === state.count;
        }
        try { read(null); } catch (error) { console.log(error.name); }";
    let mut options = at_o3(Goal::Module);
    assert!(compiled(source, &options).contains("before"));
    options.optimizer.assumptions = Assumptions { pure_getters: true, ..Assumptions::default() };
    let code = compiled(source, &options);
    assert!(!code.contains("before"), "{code}");
    assert_eq!(run(&code, Goal::Module).printed, "TypeError\n");
}

#[test]
fn what_the_top_level_throws_still_works_for_whoever_catches_it() {
    let source = "(function () {
        function Cell(n) { this.n = n; }
        Cell.prototype.plus = function (other) { return new Cell(this.n + other.n); };
        var sum = new Cell(0);
        for (var i = 0; i < 3; i++) sum = sum.plus(new Cell(i));
        throw sum;
    })();";
    let code = serde_json::to_string(&compiled(source, &at_o3(Goal::Script))).unwrap();
    let host = format!("try {{ (0, eval)({code}); }} catch (cell) {{ console.log(cell.plus({{ n: 'x' }}).n); }}");
    assert_eq!(run(&host, Goal::Script).printed, "3x\n");
}

#[test]
fn what_is_thrown_half_way_sees_no_later_definition() {
    let source = "(function () {
        var state = {};
        if (globalThis.stops) throw { read: function () { return state.late; } };
        state.late = 1;
    })();";
    let code = serde_json::to_string(&compiled(source, &at_o3(Goal::Script))).unwrap();
    let host = format!("var stops = true; try {{ (0, eval)({code}); }} catch (it) {{ console.log(it.read()); }}");
    assert_eq!(run(&host, Goal::Script).printed, "undefined\n");
}

/// Before the heap analysis, `this` in this sloppy function may be the global object, so built-ins are not trusted.
const CHAINING: &str =
    "var counter = { n: 0, add: function () { this.n++; return this; } }, held = [counter.add().add()];";

#[test]
fn a_trial_wins_trust() {
    let source = format!("(function () {{ {CHAINING} console.log(held[0].n + Math.max(1, 2)); }})();");
    let code = compiled(&source, &at_o3(Goal::Script));
    assert!(!code.contains("Math"), "{code}");
    assert_eq!(run(&code, Goal::Script).printed, "4\n");
}

#[test]
fn a_trial_that_fails_leaves_no_trace() {
    let source = format!(
        "(function () {{ {CHAINING} var add = counter.add; held[1] = add(); held[1].Math.max = Math.min;
        console.log(Math.max(1, 2)); }})();"
    );
    assert_prints(&source, Goal::Script, "1");
}
