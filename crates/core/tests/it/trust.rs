//! Which built-ins a file is found to change. Each patching program is also run, to show that it does patch.

use burnish_analysis::builtins::Builtin;
use burnish_analysis::trust::Trust;
use burnish_core::{Goal, Level, lower_source};

use crate::engine::{options, run};

fn trust(source: &str, goal: Goal) -> Trust {
    let program = lower_source(source, &options(goal, Level::O0));
    Trust::of(&program.unwrap_or_else(|errors| panic!("refused with {errors:?}:\n{source}")))
}

fn in_function(body: &str) -> Trust {
    trust(&format!("(function () {{ {body} }})()"), Goal::Script)
}

/// Whether running `body` changes the property, or the prototype of its holder.
fn changes_when_run(holder: &str, name: &str, body: &str) -> bool {
    let script = format!(
        "const report = ((holder, describe, parentOf, log) => {{
            const before = describe(holder, '{name}'), parent = parentOf(holder);
            return () => {{
                const after = describe(holder, '{name}');
                log(parent !== parentOf(holder) || !before !== !after || before?.value !== after?.value
                    || before?.writable !== after?.writable);
            }};
        }})({holder}, Object.getOwnPropertyDescriptor, Object.getPrototypeOf, console.log);
        (function () {{ {body} }})();
        (async () => {{ await 0; await 0; await 0; report() }})();"
    );
    let outcome = run(&script, Goal::Script);
    assert_eq!(outcome.threw, None, "{body}");
    outcome.printed == "true\n"
}

/// Checks that each program changes the property at `path` or that none does, both when run and by the analysis.
#[track_caller]
fn assert_changed(path: &str, expected: bool, programs: &[&str]) {
    let (holder, name) = path.rsplit_once('.').unwrap();
    let wrong = programs.iter().filter(|body| {
        assert_eq!(changes_when_run(holder, name, body), expected, "when run: {body}");
        in_function(body).is_intact(Builtin::at(holder), name) == expected
    });
    assert_eq!(wrong.collect::<Vec<_>>(), Vec::<&&str>::new());
}

#[test]
fn a_descriptor_hands_on_only_the_value_under_its_key() {
    let changing = [
        "Object.getOwnPropertyDescriptor(globalThis, 'Math').value.abs = 1",
        "Reflect.getOwnPropertyDescriptor(globalThis, ['Math'][0]).value.abs = 1",
        "var { value } = Object.getOwnPropertyDescriptor(Object.prototype, 'constructor'); \
         value.constructor('Math.abs = 1')()",
    ];
    assert_changed("Math.abs", true, &changing);
    let harmless = [
        "Object.getOwnPropertyDescriptor(Math, 'PI').value",
        "Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), Symbol.toStringTag).get.call([])",
    ];
    assert_changed("Math.abs", false, &harmless);
}

#[test]
fn every_kind_of_store_is_found() {
    assert_changed(
        "Math.abs",
        true,
        &[
            "Math.abs = 1",
            "Math['abs'] += 1",
            "Math.abs++",
            "Math.abs &&= 1",
            "delete Math.abs",
            "delete Math?.abs",
            "[Math.abs] = [1]",
            "({ a: Math.abs = 1 } = {})",
            "[...Math.abs] = []",
            "for (Math.abs of [1]);",
            "for (Math.abs in { a: 1 });",
            "with (Math) abs = 1",
            "with (Math) { var abs = 1 }",
            "({ set() { super.abs = 1 } }).set.call(Math)",
            "class A extends function () { return Math } { abs = 1 } new A",
            "class A extends class { constructor(o) { return o } } { abs } new A(Math)",
            "class A extends function () { return Math } { constructor() { super(); this.abs = 1 } } new A",
        ],
    );
}

#[test]
fn keys_are_worked_out_or_taken_for_anything() {
    assert_changed(
        "Math.abs",
        true,
        &[
            "var k = 'abs'; Math[k] = 1",
            "var k = 'min'; k = 'abs'; Math[k] = 1",
            "Math['a' + 'bs'] = 1",
            "var k = 'a'; k += 'bs'; Math[k] = 1",
            "Math[`${'a'}bs`] = 1",
            "Math[['abs']] = 1",
            "Math[{ toString: () => 'abs' }] = 1",
            "for (var k in { abs: 0 }) Math[k] = 1",
            "function set(k) { Math[k] = 1 } set('min'); ['abs'].forEach(set)",
            "function set(k) { Math[k] = 1 } set('min'); set(...['abs'])",
            "function set(k) { arguments[0] = 'abs'; Math[k] = 1 } set('min')",
            "function set(k = 'abs') { Math[k] = 1 } set('min'); set()",
            "(function again(k) { Math[k] = 1; if (k != 'abs') again('abs') })('min')",
            "Math[{ iterator: 'abs' }.iterator] = 1",
            "var k = 'min'; with ({}) k = 'abs'; Math[k] = 1",
            "var k = 'min'; try { throw 'abs' } catch (e) { k = e } Math[k] = 1",
        ],
    );
    assert_changed(
        "Math.abs",
        false,
        &[
            "Math.min = 1",
            "Math.min = function (a) { return a }; Object.keys = () => []; Object.keys(Math.min(1))",
            "Math[Math.PI > 3 ? 'min' : 'max'] = 1",
            "function set(o, k) { o[k] = 1 } set(Math, 'min'); set({}, 'other')",
            "for (var i = 0; i < 2; i += 1) Math[i + 1] = 1",
            "Math[Symbol.iterator] = Math[Symbol('abs')] = 1",
            "Object.assign(Math, { min: 1, max() {} })",
            "Object.defineProperty(Math, 'min', { value: 1 })",
        ],
    );
}

#[test]
fn built_ins_are_followed_through_variables_and_calls() {
    assert_changed(
        "Math.abs",
        true,
        &[
            "var m = Math; m.abs = 1",
            "(0, null ?? (Math.PI ? Math : 0) ?? 0).abs = 1",
            "(function (m) { m.abs = 1 })(Math)",
            "function get() { return Math } get().abs = 1",
            "(() => () => Math)()().abs = 1",
            "function f(m = Math) { m.abs = 1 } f()",
            "function f(a, ...rest) { rest[1].abs = 1 } f(0, 0, Math)",
            "function f() { arguments[0].abs = 1 } f(Math)",
            "function f(a, b) { b.abs = 1 } f(...[0, Math])",
            "function f() { (() => { this.abs = 1 })() } f.call(Math)",
            "function f(a, m) { m.abs = 1 } f.apply(null, [0, Math])",
            "function f(a, m) { m.abs = 1 } f.bind(null, 0)(Math)",
            "function f(m) { m.abs = 1 } Reflect.construct(f, [Math])",
            "Math.patch = function () { this.abs = 1 }; Math.patch()",
            "Object.prototype.patch = function () { this.abs = 1 }; Math.patch()",
            "Object.assign(Math, { patch() { this.abs = 1 } }); Math.patch()",
            "({ f(m) { m.abs = 1 } })?.f?.(Math)",
            "((s, m) => m.abs = 1)`${Math}`",
            "class A { constructor(m) { m.abs = 1 } } class B extends A {} new B(Math)",
            "try { throw Math } catch (m) { m.abs = 1 }",
            "function* g() { yield Math } for (var m of g()) m.abs = 1",
            "function* g() { yield* [Math] } g().next().value.abs = 1",
            "function* g() { (yield).abs = 1 } var i = g(); i.next(); i.next(Math)",
            "(async () => { (await (async () => Math)()).abs = 1 })()",
            "Promise.resolve(Math).then((m) => m.abs = 1)",
            "Object(Math).valueOf().abs = 1",
            "new Proxy(Math, {}).abs = 1",
            "Proxy.revocable(Math, {}).proxy.abs = 1",
            "new Proxy(Math, { get(m) { m.abs = 1 } }).x",
            "Object.getPrototypeOf(Object.create(Math)).abs = 1",
        ],
    );
}

#[test]
fn built_ins_are_followed_through_objects() {
    assert_changed(
        "Math.abs",
        true,
        &[
            "var o = { m: Math }; o.m.abs = 1",
            "class M extends Map {} new M([[1, Math]]).get(1).abs = 1",
            "class A extends Array {} new A(0, Math)[1].abs = 1",
            "class A extends Array {} var a = new A; a.push(Math); [].concat(a)[0].abs = 1",
            "class S extends Set {} var s = new S; s.add(Math); s.forEach((_, key) => key.abs = 1)",
            "class S extends Set {} [...new S([Math]).keys()][0].abs = 1",
            "class C extends function () { return Math } {} new C().abs = 1",
            "[[[Math]]].flat(2)[0].abs = 1",
            "[].reverse.call(Math).abs = 1",
            "[].concat.call(Math)[0].abs = 1",
            "var { a: [m] } = { a: [Math] }; m.abs = 1",
            "var { ...o } = { m: Math }; for (var k in o) o[k].abs = 1",
            "var o = {}; o.m = Math; Object.values({ ...o })[0].abs = 1",
            "var o = {}, k = String(1); o[k] = Math; o[k].abs = 1",
            "({ get m() { return Math } }).m.abs = 1",
            "({ set m(m) { m.abs = 1 } }).m = Math",
            "Object.defineProperty({}, 'm', { get: () => Math }).m.abs = 1",
            "new class { #m = Math; f() { this.#m.abs = 1 } }().f()",
            "(class { static m = Math; static { this.m.abs = 1 } })",
            "function F() {} F.prototype = Math; F.prototype.abs = 1",
            "function F() {} F.prototype = Math; new F().__proto__.abs = 1",
            "var list = []; list.push(Math); list.slice().pop().abs = 1",
            "[Math].filter(Boolean).map((m) => [m]).forEach(([m]) => m.abs = 1)",
            "[0].reduce((m) => m, Math).abs = 1",
            "Array.from(new Set([Math]), (m) => m)[0].abs = 1",
            "new Map().set(0, Math).get(0).abs = 1",
            "for (var [, m] of new Map([[0, Math]])) m.abs = 1",
            "for (var [, m] of Object.entries({ Math })) m.abs = 1",
            "new WeakRef(Math).deref().abs = 1",
            "[].forEach.call([Math], (m) => m.abs = 1)",
        ],
    );
    assert_changed(
        "Math.abs",
        false,
        &[
            "var Math = {}; Math.abs = 1",
            "var o = { abs: Math.abs }; o.abs = 1",
            "var copy = {}; for (var k of ['abs']) copy[k] = Math[k]",
            "Object.keys(Math).abs = Math.max.apply(Math, [Math.random()])",
            "({ min() { this.abs = 1 } }).min(Math.min())",
            "var o = { f(k) { 'use strict'; this[k] = this } }; o.f('abs')",
            "var o = new class { copy(k) { return new this.constructor(k) } }; o.copy(o)[o] = o.constructor.name",
            "function f(a, b) { b.abs = 1 } f(Math, {})",
        ],
    );
}

#[test]
fn mutators_are_found_however_they_are_called() {
    assert_changed(
        "Math.abs",
        true,
        &[
            "Object.defineProperty(Math, 'abs', { value: 1 })",
            "Object.defineProperties(Math, { abs: { value: 1 } })",
            "Object.assign(Math, {}, { ['a' + 'bs']: 1 })",
            "Object.freeze(Math)",
            "Object.setPrototypeOf(Math, null)",
            "Math.__proto__ = null",
            "Math.__defineGetter__('abs', () => 1)",
            "Reflect.set(Math, 'abs', 1)",
            "Reflect.set({}, 'abs', 1, Math)",
            "Reflect.deleteProperty(Math, 'abs')",
            "var { set } = Reflect; set(Math, 'abs', 1)",
            "var define = Object.defineProperty; define.call(null, Math, 'abs', { value: 1 })",
            "Object.assign.apply(null, [Math, { abs: 1 }])",
            "Reflect.apply(Reflect.set, null, [Math, 'abs', 1])",
            "['abs'].forEach(Reflect.deleteProperty.bind(null, Math))",
            "[Math].forEach(Object.freeze)",
            "Function.prototype.call.bind(Object.prototype.__defineGetter__)(Math, 'abs', () => 1)",
            "Object['as' + 'sign'](Math, { abs: 1 })",
        ],
    );
    assert_changed("Math.undefined", true, &["Math[k] = 1; var k = 'a'"]);
    assert_changed("Math.NaN", true, &["Math[0 / 0] = 1"]);
    assert_changed("Math.false", true, &["Math[Math.E > 3 && 'a'] = 1"]);
    let indices = ["Array.prototype.push(1)", "[].unshift.call(Array.prototype, 1)", "[].__proto__[0] = 1"];
    assert_changed("Array.prototype.0", true, &indices);
    assert!(indices.iter().all(|body| !in_function(body).has_no_new_indices(Builtin::ARRAY_PROTOTYPE)));
    assert!(
        in_function("Array.prototype.push.call([], 1); Array.prototype.x = 1")
            .has_no_new_indices(Builtin::ARRAY_PROTOTYPE)
    );
}

#[test]
fn prototypes_are_reached_without_their_names() {
    assert_changed(
        "String.prototype.at",
        true,
        &[
            "''.constructor.prototype.at = 1",
            "''.__proto__.at = 1",
            "var { constructor: { prototype } } = ''; prototype.at = 1",
            "(function (s) { Object.getPrototypeOf(s).at = 1 })('a' + 1)",
            "['constructor', 'prototype'].reduce((o, k) => o[k], 'a').at = 1",
            "''['__pro' + 'to__'].at = 1",
            "var s = 'a', k = 'con'; s[k + 'structor']['proto' + 'type'].at = 1",
            "String['proto' + 'type'].at = 1",
            "Reflect.get(String, 'prototype').at = 1",
            "Object.getOwnPropertyDescriptor(String, 'prototype').value.at = 1",
        ],
    );
    assert_changed(
        "String.prototype.at",
        false,
        &[
            "function F() {} F.prototype.at = 1",
            "var unsafe = ['__proto__', 'constructor'], o = { a: {} }; \
             for (var k in o) unsafe.includes(k) || (o[k][k] = 1)",
            "var o = {}; for (var k of [1].map(String)) o[k] = o[k + k]",
            "function F() {} F.prototype = Object.create(String.prototype); F.prototype.at = 1",
            "var o = Object.create(Object.getPrototypeOf('')); o[String(o.length)] = o",
            "var o = { a: {} }; for (var k in o) o[k].at = 1",
        ],
    );
}

#[test]
fn the_global_object_is_reached_by_every_road() {
    assert_changed(
        "globalThis.parseInt",
        true,
        &[
            "parseInt = 1",
            "globalThis.globalThis.parseInt = 1",
            "this.parseInt = 1",
            "(function () { return this }).call(null)['parse' + 'Int'] = 1",
            "[0].forEach(function () { this.parseInt = 1 })",
            "Function('return this')().parseInt = 1",
            "[].map.constructor('return this')().parseInt = 1",
            "(0, eval)('this').parseInt = 1",
            "(0, eval)('var parseInt = 1')",
            "var text = 'parseInt = 1'; new Function(text)()",
            "Function('parse' + 'Int = 1')()",
            "Function('o', 'o[\"parse\" + \"Int\"] = 1')(globalThis)",
            "var g = globalThis; eval('g').parseInt = 1",
            "eval('parseInt = 1')",
            "with ({}) parseInt = 1",
        ],
    );
    assert_changed(
        "globalThis.parseInt",
        false,
        &[
            "globalThis.other = parseInt",
            "new class { set(k) { this[k] = 1 } }().set('parseInt')",
            "function F(k) { this.k = k } F.prototype.f = function () { return this.k.at(0) }; new F('parseInt').f()",
            "(function () { 'use strict'; (this || {}).parseInt = 1 })()",
            "Function('return this')().other = 1",
            "Function('r', 'other = r')({})",
        ],
    );
    for source in
        ["window.Math = 1", "self.Math = 1", "global.Math = 1", "this.Math = 1", "var Math = 1", "function Math() {}"]
    {
        let trust = trust(source, Goal::Script);
        assert_eq!((trust.global("Math"), trust.global("Map")), (None, Some(Builtin::MAP)), "{source}");
    }
    for (source, goal) in
        [("var Math", Goal::Script), ("var Math = 1", Goal::Module), ("this.Math = 1", Goal::CommonJs)]
    {
        assert!(trust(source, goal).global("Math").is_some(), "{source}");
    }
}

#[track_caller]
fn assert_query(query: fn(&Trust) -> bool, holds: &[&str], fails: &[&str]) {
    holds.iter().for_each(|body| assert!(query(&in_function(body)), "{body}"));
    fails.iter().for_each(|body| assert!(!query(&in_function(body)), "{body}"));
}

#[test]
fn protocols_depend_on_all_that_they_look_up() {
    assert_query(
        Trust::array_iteration_is_intact,
        &["Array.prototype.last = f", "o[Symbol.iterator] = f; o.next = f"],
        &[
            "Array.prototype[Symbol.iterator] = f",
            "var { iterator } = Symbol; Array.prototype[iterator] = f",
            "Object.getPrototypeOf([].values()).next = f",
            "Object.prototype.return = f",
            "Iterator.prototype.return = f",
            "Object.setPrototypeOf([].keys().__proto__, o)",
        ],
    );
    assert_query(
        Trust::regexp_is_intact,
        &["RegExp.escape = f"],
        &[
            "RegExp.prototype.exec = f",
            "Object.defineProperty(/a/.__proto__, 'global', o)",
            "RegExp.prototype[Symbol.replace] = f",
        ],
    );
    let keeps_split = |trust: &Trust| trust.member(Builtin::STRING_PROTOTYPE, "split").is_some();
    assert_query(keeps_split, &["String.prototype.join = f"], &["Object.prototype[Symbol.split] = f"]);
}

#[test]
fn hidden_state_is_seen_to_be_observed() {
    assert_query(
        Trust::may_read_regexp_statics,
        &[
            "if (RegExp.$1);",
            "var R = RegExp; R[k]",
            "var { lastMatch } = /a/.constructor",
            "f(RegExp.input)",
            "with (RegExp) $1",
        ],
        &["new RegExp(o.input)", "o[k]"],
    );
    assert_query(
        Trust::may_observe_error_creation,
        &["Error.prepareStackTrace = f", "Object.defineProperty(TypeError.prototype, 'name', o)", "Error[k] = f"],
        &["class E extends Error {} E.prototype.name = 'E'; throw new E"],
    );
}

#[test]
fn a_built_in_is_not_lost_among_many_other_values() {
    let calls = "set({}, function () {});".repeat(2000);
    assert_changed("Math.abs", true, &[&format!("function set(o, v) {{ o.abs = v }} {calls} set(Math, 1)")]);
}

#[test]
fn a_function_is_not_lost_among_many_others() {
    let calls = "run(function () {});".repeat(300);
    let patch = "run(function (m) { m.abs = 1 });";
    let programs = [format!("{calls} {patch}"), format!("{patch} {calls}")];
    let programs = programs.map(|calls| format!("function run(f) {{ f(Math) }} {calls}"));
    assert_changed("Math.abs", true, &programs.each_ref().map(String::as_str));
}

#[test]
fn a_distant_patch_is_found_in_a_large_program() {
    let padding = "count++;".repeat(6000);
    let steps = |step: fn(usize) -> String| (0..40).map(step).collect::<String>();
    let getters = steps(|n| format!("function get{n}() {{ return get{}() }}", n + 1));
    let boxes = steps(|n| format!("o.p{} = [o.p{n}].pop();", n + 1));
    let patches = steps(|n| format!("var m{n} = get0(); m{n}.p{n} = 1;"));
    let programs = [
        format!("{getters} function get40() {{ return Math }} {patches} get0().abs = 1"),
        format!("var o = {{ p0: Math }}; {boxes} o.p40.abs = 1"),
    ]
    .map(|body| format!("var count = 0; {padding} {body}"));
    assert_changed("Math.abs", true, &programs.each_ref().map(String::as_str));
    assert!(in_function(&programs[0]).is_intact(Builtin::at("Math"), "floor"));
}

#[test]
fn what_is_not_followed_escapes() {
    assert_changed(
        "Math.abs",
        true,
        &[
            "var o = {}; o['m'.trim()] = Math; o.m.abs = 1",
            "({ put(m) { this[0] = m }, patch() { this[0].abs = 1 }, run() { this.put(Math); this.patch() } }).run()",
            "for (var m of { [Symbol.iterator]: () => ({ next: () => ({ value: Math }) }) }) { m.abs = 1; break }",
            "(function (m) { arguments[0] = Math; m.abs = 1 })(0)",
            "(function (m) { m = Math; arguments[0].abs = 1 })(0)",
            "(function (m) { if (m) m.abs = 1; else arguments.callee(Math) })()",
            "new Promise((resolve) => resolve(Math)).then((m) => m.abs = 1)",
            "({ then(f) { f(Math) } }).then((m) => m.abs = 1)",
            "Object.create(globalThis).Math.abs = 1",
            "Object.create(null, { m: { value: Math } }).m.abs = 1",
            "Object.defineProperties({}, { m: { value: Math } }).m.abs = 1",
            "Promise.all([Math]).then(([m]) => m.abs = 1)",
            "Math instanceof { [Symbol.hasInstance](m) { m.abs = 1 } }",
            "Object.getOwnPropertyDescriptors(globalThis).Math.value.abs = 1",
            "class A extends Object {} A.defineProperty(Math, 'abs', { value: 1 })",
            "function F() { return Math } var a = []; a.constructor = { [Symbol.species]: F }; a.slice().abs = 1",
            "function F(m) { if (m) m.abs = 1 } Object.getOwnPropertyDescriptors(F.prototype).constructor.value(Math)",
            "function F(f) { if (f) f(Math) } new (new F().constructor)((m) => m.abs = 1)",
            "'a'.replace('a', function () { this.Math.abs = 1 })",
            "var none; (function () { this.Math.abs = 1 }).call(none)",
            "var o = { f() { return this } }, f = o['f'.trim()]; f().Math.abs = 1",
        ],
    );
}

#[test]
fn a_built_in_is_the_receiver_of_what_is_put_on_it() {
    assert_changed(
        "Math.abs",
        true,
        &[
            "Object.defineProperty(Object.prototype, 'x', { get() { 'use strict'; this.abs = 1 } }); Math.x",
            "Object.setPrototypeOf(Math, { set x(v) { 'use strict'; this.abs = 1 } }); Math.x = 1",
            "Object.prototype.valueOf = function () { 'use strict'; this.abs = 1; return 1 }; +Math",
            "Math[0] = function () { 'use strict'; this.abs = 1 }; Math[0]()",
            "Object.keys = (m) => m.abs = 1; Object.keys(Math)",
            "Math.max['ap' + 'ply'] = (m) => m.abs = 1; Math.max.apply(Math)",
            "function f() {} [f][0].call = (m) => m.abs = 1; f.call(Math)",
            "Function.prototype.call = (m) => m.abs = 1; (() => {}).call(Math)",
            "Symbol = { iterator: 'abs' }; Math[Symbol.iterator] = 1",
        ],
    );
}

#[test]
fn roundabout_ways_to_a_prototype_are_found() {
    assert_changed(
        "Array.prototype.at",
        true,
        &[
            "Object.create(Array).prototype.at = 1",
            "[Array][0].prototype.at = 1",
            "Function('a', 'a.__proto__.at = 1')([])",
            "(0, eval)('[].constructor.prototype.at = 1')",
            "Reflect.construct(function () { new.target.prototype.at = 1 }, [], Array)",
            "(class extends Array { static { (super.prototype ??= 0).at = 1 } })",
            "var keys = ['a', '__proto__']; [1][keys[1]].at = 1",
            "var keys = ['__proto__']; [1][keys].at = 1",
            "Array.prototype.includes = function () { 'use strict'; [][this[0]].at = 1 }; ['__proto__'].includes()",
            "Array.prototype.join = function () { 'use strict'; this.at = 1 }; Array.prototype + ''",
            "Reflect.get(Array, 'proto' + 'type').at = 1",
            "Object.values(Object.getOwnPropertyDescriptors(Array)).find((it) => Array.isArray(it.value)).value.at = 1",
            "(class extends Array { static { super.prototype.at = 1 } })",
            "Object.getPrototypeOf(class extends Array {}).prototype.at = 1",
            "Array[Symbol.species].prototype.at = 1",
            "({}).__lookupGetter__('__proto__').call([]).at = 1",
            "Object.getOwnPropertyDescriptor(Object.prototype, '__proto__').get.call([]).at = 1",
            "var u = '_', o = { k: u + u + 'proto' + u + u }; [1][o.k].at = 1",
            "[1][`__${'pro'}to__`].at = 1",
            "((s) => [1][s[0]].at = 1)`__proto__`",
            "[[]].map(Object.getPrototypeOf)[0].at = 1",
            "({ F: Function }).F('Array.prototype.at = 1')()",
            "new (class extends Function {})('Array.prototype.at = 1')()",
        ],
    );
}

#[test]
fn functions_are_found_where_they_are_read_as_text() {
    let count = |body: &str| in_function(&format!("function task() {{}} {body}")).read_as_text.len();
    for body in [
        "send(`${task}`)",
        "send(['(', task, ')(', 1, ')'].join(''))",
        "send(new Blob([task, 1]))",
        "send(['(', ')()'].join(task))",
        "function call() { send(`(${arguments[0]})(${arguments[1]})`); } call(task, 1)",
        "const show = (value) => { const type = typeof value; return value.toString(); }; show(1); show(task)",
        "host.task = task; send(host.task.toString())",
        "(function (f) { if (typeof f !== 'function' && (f = task)) throw String(f); })(1)",
    ] {
        assert_eq!(count(body), 1, "{body}");
    }
    for body in [
        "send(task, task.name, `${task()}`)",
        "const row = { task, size: 1 }; send(`too large (${row[key]})`, total + row[key])",
        "host.angle = task; send(other.angle + turn)",
        "(function (parent) { if (typeof parent !== 'function' && parent) \
         throw 'not a class: ' + String(parent); })(task)",
    ] {
        assert_eq!(count(body), 0, "{body}");
    }
}

#[test]
fn unknown_code_may_add_the_property_that_it_is_given() {
    for body in ["mock(Object.prototype, 'extra', {})", "var key = 'extra'; host.mock(Object.prototype, key)"] {
        let trust = in_function(body);
        assert!(!trust.is_intact(Builtin::OBJECT_PROTOTYPE, "extra"), "{body}");
        assert!(trust.is_intact(Builtin::OBJECT_PROTOTYPE, "other"), "{body}");
    }
}
