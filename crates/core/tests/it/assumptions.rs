//! `--check-assumptions`: a program that keeps its promises prints what it did, and each kind of breach is reported.

use burnish_core::{Assumptions, Goal, Level, Options};

use crate::engine::{compiled, options, run};
use crate::passes::for_each_fixture;

const WHOLE_PROGRAM: Assumptions = Assumptions { whole_program: true, ..NONE };
const NONE: Assumptions =
    Assumptions { sealed_classes: false, pure_getters: false, no_function_names: false, whole_program: false };

fn checking(mut options: Options, promises: Assumptions) -> Options {
    (options.check_assumptions, options.optimizer.assumptions) = (true, promises);
    options
}

/// Splits what a checked program prints into its own lines and the reports.
fn split(printed: &str) -> (String, Vec<String>) {
    let (reports, own): (Vec<&str>, Vec<&str>) =
        printed.split_inclusive('\n').partition(|line| line.starts_with("burnish: "));
    (own.concat(), reports.iter().map(|line| line.trim_end().replace("burnish: input.js:", "")).collect())
}

/// The breaches reported when `body` runs and then the script `after` uses it through the global `app`. Also checks
/// that the program otherwise prints what its source does.
#[track_caller]
fn reports_with(options: &Options, body: &str, after: &str) -> Vec<String> {
    let source = format!("var app = (function () {{\n{body}\n}})();");
    let [plain, checked] =
        [source.clone(), compiled(&source, options)].map(|code| run(&format!("{code};\n{after}"), Goal::Script));
    let (own, reports) = split(&checked.printed);
    assert_eq!((own, checked.threw), (plain.printed, plain.threw));
    reports
}

#[track_caller]
fn reports(promises: Assumptions, body: &str, after: &str) -> Vec<String> {
    reports_with(&checking(options(Goal::Script, Level::O2), promises), body, after)
}

const CART: &str = "class Cart {
  addLine(n) { return n + 1; }
  emptyCart() { return 0; }
  get lineCount() { return 3; }
}
const cart = new Cart();
return { cart, go: () => cart.addLine(1), find: (key) => cart[key]() };";

#[test]
fn a_method_that_a_template_names_is_reported_where_it_is_defined() {
    let template = "console.log(Function('scope', 'with (scope) return emptyCart() + lineCount')(app.cart))";
    assert_eq!(
        reports(WHOLE_PROGRAM, CART, template),
        [
            "4:12: breach of whole-program: `emptyCart` is run by code that does not name it; list it in --keep-names",
            "5:16: breach of whole-program: `lineCount` is run by code that does not name it; list it in --keep-names",
        ]
    );
}

#[test]
fn a_name_from_data_is_reported_once_where_it_is_used() {
    let use_data = r#"for (const key of JSON.parse('["emptyCart", "emptyCart"]')) console.log(app.find(key))"#;
    let message = "8:58: breach of whole-program: `emptyCart` is found by a computed key that the files do not spell";
    assert_eq!(reports(WHOLE_PROGRAM, CART, use_data), [format!("{message}; list it in --keep-names")]);
    let mut options = checking(options(Goal::Script, Level::O2), WHOLE_PROGRAM);
    options.optimizer.keep_names.push("emptyCart".into());
    assert!(reports_with(&options, CART, use_data).is_empty());
}

#[test]
fn a_spy_is_reported_and_still_spies() {
    for holder in ["Object.getPrototypeOf(app.cart)", "app.cart"] {
        let spy = format!(
            "const old = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(app.cart), 'addLine').value;
            Object.defineProperty({holder}, 'addLine', \
              {{ value(n) {{ console.log('spied'); return old.call(this, n); }} }});
            console.log(app.go())"
        );
        let message = "8:26: breach of whole-program: `addLine` is not the application's own method here";
        assert_eq!(reports(WHOLE_PROGRAM, CART, &spy), [format!("{message}; list it in --keep-names")]);
    }
}

#[test]
fn a_call_on_a_value_that_lacks_the_method_is_reported() {
    let body = "class Cart { addLine() {} }\ntry { [new Cart(), null].forEach((cart) => cart.addLine()); } catch {}";
    let found = reports(WHOLE_PROGRAM, body, "");
    assert!(matches!(&found[..], [only] if only.contains("`addLine` is called on a value that lacks it")));
}

#[test]
fn every_form_of_use_by_name_keeps_the_promise() {
    let body = "class Base { baseWork() { return 1; } get baseSize() { return 2; } *eachPart() { yield 3; } }
        class Heir extends Base {
          static madeEarly = new this().baseWork();
          baseWork(extra = this.baseSize) { return super.baseWork() + extra; }
          boundWork() { return 4; }
          pickedWork() { return 5; }
          taggedWork() { return 6; }
          get pickedSize() { return 7; }
        }
        function Old() { this.at = 8; }
        Old.prototype.oldWork = function () { return this.at; };
        function Older() { this.at = 9; }
        Older.prototype = { olderWork: function () { return this.at; } };
        const heir = new Heir(), { pickedWork, pickedSize } = heir;
        const watched = new Proxy(heir, { get: (target, key) => (console.log('trap'), target[key]), \
          getOwnPropertyDescriptor() { throw 1; } });
        console.log(heir.baseWork(), heir?.baseWork(), heir.baseWork?.(), ...heir.eachPart(), \
          [0].map(heir.boundWork, heir), pickedWork(),
          heir.taggedWork``, pickedSize, new Old().oldWork(), new Older().olderWork(), \
            watched.baseWork(), ({}).baseSize);";
    assert_eq!(reports(WHOLE_PROGRAM, body, ""), [""; 0]);
}

#[test]
fn a_read_of_a_name_is_reported() {
    let body = "class Plain {}\nclass Named { static name = 'x'; }\n\
        console.log(new Plain().constructor.name, Named.name, Math.max.name, ({ name: 1 }).name);";
    let promises = Assumptions { no_function_names: true, ..NONE };
    assert_eq!(reports(promises, body, ""), ["4:13: breach of no-function-names: the name of `Plain` is read"]);
}

#[test]
fn an_effect_of_a_getter_is_reported() {
    let body = "let reads = 0;
const box = { get counted() { return ++reads; }, get fresh() { const list = []; list.push(1); return list; } };
console.log(box.counted, box.fresh, new Proxy({}, { get(target) { target.seen = 1; } }).x);";
    assert_eq!(
        reports(Assumptions { pure_getters: true, ..NONE }, body, ""),
        [
            "3:38: breach of pure-getters: the getter of `counted` has an effect",
            "4:67: breach of pure-getters: a getter has an effect"
        ]
    );
}

#[test]
fn only_a_standard_method_counts_as_changing_a_collection() {
    let body = "class Sum { seen = new Set(); add() { return 1; } get pure() { return this.add(); }
get noting() { return this.seen.add(1).size; } }
console.log(new Sum().pure, new Sum().noting);";
    let found = reports(Assumptions { pure_getters: true, ..NONE }, body, "");
    assert_eq!(found, ["3:23: breach of pure-getters: the getter of `noting` has an effect"]);
}

#[test]
fn revocable_proxies_and_classes_under_computed_keys_are_no_breach() {
    let body = "class First { sharedWork() { return 1; } }
const kinds = { [String(1)]: class { sharedWork() { return 2; } } };
const { proxy, revoke } = Proxy.revocable(new First(), { getPrototypeOf() { console.log('trap'); return null; } });
console.log(new kinds[1]().sharedWork(), proxy.sharedWork());
revoke();
console.log(First.prototype.sharedWork.call(proxy));";
    assert_eq!(reports(Assumptions { sealed_classes: true, ..WHOLE_PROGRAM }, body, ""), [""; 0]);
}

#[test]
fn a_method_that_reflection_finds_is_reported() {
    let body = "class Cart { addLine() {} }\nreturn (key) => Reflect.has(new Cart(), key);";
    let found = reports(WHOLE_PROGRAM, body, "console.log(app('addLine'))");
    assert!(matches!(&found[..], [only] if only.contains("`addLine` is found by a computed key")), "{found:?}");
}

#[test]
fn a_spy_on_an_instance_is_reported_though_a_global_has_a_method_of_that_name() {
    let body = "class Cart { addLine() {} }\nconst cart = new Cart();\n\
        return { cart, go: () => cart.addLine(), other: () => shop.addLine() };";
    let found = reports(WHOLE_PROGRAM, body, "app.cart.addLine = () => 2; console.log(app.go())");
    assert!(matches!(&found[..], [only] if only.contains("`addLine` is not the application's own")), "{found:?}");
}

#[test]
fn a_change_to_a_sealed_class_is_reported() {
    let promises = Assumptions { sealed_classes: true, ..NONE };
    for (change, message) in [
        ("Object.getPrototypeOf(app.cart).addLine = () => 5", "`addLine` has been redefined"),
        ("Object.defineProperty(app.cart, 'extra', { get() {} })", "`extra` has become an accessor"),
        (
            "Object.setPrototypeOf(Object.getPrototypeOf(app.cart), {})",
            "the class of `addLine` has been given another prototype",
        ),
    ] {
        let found = reports(promises, CART, &format!("{change}; console.log(app.go())"));
        assert!(matches!(&found[..], [only] if only.ends_with(message)), "{found:?}");
    }
    let own_changes = "class Cart { constructor() { this.add = this.add.bind(this); } add() { return 1; } }\n\
        console.log(new Cart().add());";
    assert_eq!(reports(promises, own_changes, ""), [""; 0]);
}

#[test]
fn fixtures_behave_the_same_under_every_check() {
    let all = Assumptions { sealed_classes: true, pure_getters: true, no_function_names: true, whole_program: true };
    for_each_fixture(|fixture| {
        let code = compiled(&fixture.source, &checking(options(fixture.goal(), Level::O2), all));
        let (checked, plain) = (run(&code, fixture.goal()), run(&fixture.source, fixture.goal()));
        assert_eq!((split(&checked.printed).0, checked.threw), (plain.printed, plain.threw), "from:\n{code}");
    });
}
