//! TypeScript and JSX. What the programs in tests/typescript must print comes from tsc: see
//! bench/checks/typescript.mjs.

use std::fs;

use burnish_core::{Edition, Goal, Language, Level, Options, TsConfig, TsModule, compile};

use crate::engine::{Outcome, compiled, options, run};

fn typescript(config: &str) -> Options {
    let tsconfig = if config.is_empty() { TsConfig::default() } else { serde_json::from_str(config).unwrap() };
    Options { language: Language::TypeScript, goal: None, tsconfig, ..options(Goal::Script, Level::O0) }
}

fn tsx(config: &str) -> Options {
    Options { language: Language::Tsx, ..typescript(config) }
}

/// The output with its layout taken out.
#[track_caller]
fn text(source: &str, options: &Options) -> String {
    compiled(source, options).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn prints(source: &str, options: &Options, goal: Goal, expected: &str) {
    let code = compiled(source, options);
    assert_eq!(run(&code, goal), Outcome { printed: format!("{expected}\n"), threw: None }, "{code}");
}

#[track_caller]
fn refuses(source: &str, options: &Options, message: &str) {
    let errors = compile(source, options).unwrap_err();
    assert!(errors[0].message.contains(message), "{errors:?}");
}

fn targeting(target: Edition, options: Options) -> Options {
    Options { target: Some(target), ..options }
}

/// Checks that the output has no syntax newer than `edition`, by compiling it again for that target.
#[track_caller]
fn stays_within(edition: Edition, source: &str, options: &Options) {
    let code = compiled(source, options);
    let again = compile(&code, &Options { target: Some(edition), ..Options::default() }).unwrap();
    assert!(again.warnings.is_empty(), "{:?}\n{code}", again.warnings);
}

#[test]
fn programs_print_what_they_do_after_tsc() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/typescript")).unwrap();
    let programs: Vec<_> = folder.map(|it| it.unwrap().path()).filter(|it| it.extension().unwrap() != "out").collect();
    assert!(!programs.is_empty());
    for path in programs {
        let source = fs::read_to_string(&path).unwrap();
        let config = source.lines().next().unwrap().trim_start_matches("//");
        let mut options = if path.extension().unwrap() == "tsx" { tsx(config) } else { typescript(config) };
        options.file_name = path.file_name().unwrap().to_str().unwrap().into();
        let goal = if options.tsconfig.module == Some(TsModule::CommonJs) { Goal::CommonJs } else { Goal::Script };
        let expected = Outcome { printed: fs::read_to_string(path.with_extension("out")).unwrap(), threw: None };
        for level in [Level::O0, Level::O3, Level::Os] {
            options.optimizer.level = level;
            for target in [None, Some(Edition::Es2015)] {
                options.target = target;
                let actual = run(&compiled(&source, &options), goal);
                assert_eq!(actual, expected, "{} at {level:?} for {target:?}", path.display());
            }
        }
    }
}

#[test]
fn imports_stay_as_the_options_say() {
    let source =
        "import a, { b, type C, D } from 'x'; import { type E } from 'y'; import type F from 'z'; let d: D = b";
    let imports = |config| text(source, &typescript(config)).replace(" let d = b;", "");
    assert_eq!(imports(""), r#"import { b } from "x";"#);
    assert_eq!(imports(r#"{ "importsNotUsedAsValues": "preserve" }"#), r#"import { b } from "x"; import "y";"#);
    assert_eq!(imports(r#"{ "preserveValueImports": true }"#), r#"import a, { b, D } from "x";"#);
    assert_eq!(imports(r#"{ "verbatimModuleSyntax": true }"#), r#"import a, { b, D } from "x"; import "y";"#);
}

#[test]
fn exports_of_types_are_dropped_and_the_file_stays_a_module() {
    let source = "import type { A } from 'a'; import * as n from 'n'; import unused = n.x;
        interface B {} namespace C { export type D = 1 } declare const e: 1; declare enum F {}
        export { A, B, C, e, F }; export { type G } from 'g'; export type * from 'h'; export default B";
    assert_eq!(text(source, &typescript("")), "export {};");
    assert_eq!(text("", &typescript(r#"{ "moduleDetection": "force" }"#)), "export {};");
}

#[test]
fn exported_enums_and_namespaces_merge() {
    let source = "export enum E { A } export enum E { B = 1 } export namespace E { export const c = 2 }
        export function f() {} export namespace f { export const g = 3 } export import alias = E.c;
        declare const enum Ambient { X = 4 }
        console.log(E[0], E[1], alias, f.g, Ambient.X)";
    prints(source, &typescript(""), Goal::Module, "A B 2 3 4");
}

#[test]
fn decorated_classes_are_exported_as_their_replacements() {
    let source = "const swap = (c: any): any => class Other extends c { static was = c.name };
        @swap export class A {} @swap export default class {} console.log(A.name, (A as any).was)";
    for config in ["{}", r#"{ "experimentalDecorators": true }"#] {
        prints(source, &typescript(config), Goal::Module, "Other A");
        let code = text(source, &typescript(config));
        assert!(code.contains("export let A") && code.contains("export default"), "{code}");
    }
}

#[test]
fn a_script_gains_no_global_names() {
    let source =
        "const d: any = () => {}; @d class A { @d [String(1)] = A; accessor b = 1 } console.log(new A()[1] === A)";
    for config in [r#"{ "target": "es2020" }"#, r#"{ "target": "es2020", "experimentalDecorators": true }"#] {
        // A name of ours at the top level would be declared twice.
        let code =
            compiled(source, &typescript(config)) + &compiled(&source.replace('A', "B")[24..], &typescript(config));
        let code = code + "console.log(Object.keys(globalThis).filter((name) => name.startsWith('_')).length)";
        assert_eq!(run(&code, Goal::Script), Outcome { printed: "true\ntrue\n0\n".into(), threw: None }, "{code}");
    }
}

#[test]
fn our_names_avoid_those_of_the_file() {
    let source =
        "namespace N { export const a = 1; export const f = (_N: number, N: number, $0: number) => a + _N + N + $0 }
        enum $1 { $0 } console.log(N.f(1, 1, 1), $1[0])";
    prints(source, &typescript(""), Goal::Script, "4 $0");
}

#[test]
fn standard_decorators_stay_for_esnext() {
    let code = text("@d class A { @e accessor b: number = 1 }", &typescript(""));
    assert!(code.contains("@d") && code.contains("@e") && code.contains("accessor b = 1"), "{code}");
}

#[test]
fn a_decorated_private_method_keeps_its_name_and_super() {
    let source = "const d: any = (method: Function) => console.log(method.name); class A { m() { return 'base' } }
        class B extends A { @d #p() { return super.m() } value = this.#p() } console.log(new B().value)";
    prints(source, &typescript("{}"), Goal::Script, "#p\nbase");
}

#[test]
fn strictness_follows_the_tsconfig() {
    let source = "console.log((function (this: unknown) { return this === undefined })())";
    for (config, strict) in [("", false), ("{}", true), (r#"{ "alwaysStrict": false }"#, false)] {
        prints(source, &typescript(config), Goal::Script, &strict.to_string());
    }
}

#[test]
fn import_require_suits_the_goal() {
    let source = "import a = require('a'); import unused = require('b'); a()";
    assert_eq!(
        text(source, &typescript("")),
        r#""use strict"; Object.defineProperty(exports, "__esModule", { value: true }); const a = require("a"); a();"#
    );
    assert!(text(source, &Options { goal: Some(Goal::Module), ..typescript("") }).contains("createRequire"));
}

#[test]
fn relative_extensions_are_rewritten() {
    let source = "import './a.ts'; export * from '../b.mts'; import 'c.ts'; import './d.d.ts'; import('./e.tsx')";
    assert_eq!(
        text(source, &typescript(r#"{ "rewriteRelativeImportExtensions": true }"#)),
        r#"import "./a.js"; export * from "../b.mjs"; import "c.ts"; import "./d.d.ts"; import("./e.js");"#
    );
    let source = "function require(path: string) { console.log(path) } \
        for (const path of ['./a.cts', 'b.ts']) import(path); export {}";
    let options = typescript(r#"{ "rewriteRelativeImportExtensions": true, "module": "commonjs" }"#);
    prints(source, &options, Goal::CommonJs, "./a.cjs\nb.ts");
}

#[test]
fn jsx_with_no_settings_takes_the_runtime_that_can_work() {
    assert_eq!(text("<a />", &tsx("")), r#"React.createElement("a", null);"#);
    assert!(text("import React from 'react'; <a />", &tsx("")).starts_with("import React"));
    assert!(text("export default <a />", &tsx(r#"{ "jsx": "preserve" }"#)).contains(r#"from "react/jsx-runtime""#));
    let source = "function require(from) { return { jsx: (tag) => from + tag } } console.log(<a />)";
    let options = Options { language: Language::Jsx, ..tsx(r#"{ "jsx": "react-jsx", "module": "commonjs" }"#) };
    prints(source, &options, Goal::Script, "react/jsx-runtimea");
}

#[test]
fn a_tag_makes_a_module_under_the_automatic_runtime() {
    for language in [Language::Tsx, Language::Jsx] {
        let start = |source, config| text(source, &Options { language, ..tsx(config) });
        assert!(start("f(<></>)", r#"{ "jsx": "react-jsx" }"#).starts_with("import"));
        assert!(start("f(<a />)", r#"{ "jsx": "react-jsxdev" }"#).starts_with("import"));
        assert!(start("f(<a />)", r#"{ "jsx": "react-jsx", "module": "commonjs" }"#).contains("require("));
        assert!(start("f(<a />)", r#"{ "jsx": "react-jsx", "moduleDetection": "legacy" }"#).contains("require("));
        assert!(!start("f()", r#"{ "jsx": "react-jsx" }"#).contains("export"));
    }
    let jsx = Options { language: Language::Jsx, ..tsx(r#"{ "jsx": "react-jsx" }"#) };
    assert!(text("module.exports = <a />", &jsx).contains("require("));
}

#[test]
fn dynamic_import_in_commonjs_follows_the_module_option() {
    let is_kept = |config| {
        let options = Options { file_name: "a.cts".into(), goal: Some(Goal::CommonJs), ..typescript(config) };
        text("import('b')", &options).contains("import(")
    };
    assert!(["", r#"{ "module": "nodenext" }"#, r#"{ "module": "preserve" }"#].into_iter().all(is_kept));
    assert!(!["{}", r#"{ "module": "esnext" }"#, r#"{ "module": "commonjs" }"#].into_iter().any(is_kept));
}

#[test]
fn metadata_does_not_ask_a_module_for_a_name_that_may_be_a_type() {
    let options = typescript(r#"{ "experimentalDecorators": true, "emitDecoratorMetadata": true }"#);
    let code = text("import { mark, Shape } from 'a'; class A { @mark b: Shape }", &options);
    assert!(code.starts_with(r#"import * as _module from "a"; import { mark } from "a";"#), "{code}");
}

#[test]
fn metadata_of_endless_types_is_object() {
    let doubling: String = (0..40).map(|it| format!("type D{it} = D{0} | D{0};", it + 1)).collect();
    let products: String = (0..40).map(|it| format!("(A{it} | B{it}) & ")).collect();
    let source = format!(
        "Reflect.metadata = (_, type) => () => console.log(type.name); const d = () => {{}};
        type Circle = Circle; type Growing<T> = Growing<T[]>; {doubling} type D40 = {{}}; \
          type Product = {products} {{}};
        class A {{ @d a: Circle; @d b: Growing<1>; @d c: D0; @d e: Product }}"
    );
    let options = typescript(r#"{ "experimentalDecorators": true, "emitDecoratorMetadata": true }"#);
    prints(&source, &options, Goal::Script, "Object\nObject\nObject\nObject");
}

#[test]
fn what_cannot_be_compiled_is_refused() {
    let experimental = typescript(r#"{ "experimentalDecorators": true }"#);
    refuses("export {}", &typescript(r#"{ "module": "AMD" }"#), "AMD");
    refuses("export = 1", &Options { goal: Some(Goal::Module), ..typescript("") }, "export");
    refuses("class A { m(@d a) {} }", &typescript(""), "parameter");
    refuses("(class { @d m() {} })", &experimental, "class declarations");
    refuses("class A { @d #m() {} }", &experimental, "#");
    refuses("class A extends B { constructor(public a) { if (a) super() } }", &typescript(""), "super");
    refuses("class A { @d constructor() {} }", &experimental, "constructor");
    refuses("enum E { A = 'a', B }", &typescript(""), "member");
    refuses("<a />", &tsx(r#"{ "jsxFactory": "a(); b" }"#), "not a name");
    assert!(serde_json::from_str::<TsConfig>(r#"{ "jsx": "vue" }"#).unwrap_err().to_string().contains("react-jsx"));
}

#[test]
fn classes_gain_no_es2022_syntax_for_an_older_target() {
    let standard = [
        "class A { constructor(public p: number) {} }",
        "class A { static s = 1; static t = f(this); static u = () => this; static v = super.name }",
        "const a = class B { static s = B }",
        "class A { [f()] = 1; b = 2 }",
        "class A { @d m() {} @d static n() {} }",
        "@d class A { @d a = 1; @d static b = A; constructor(public p: number) {} }",
    ];
    let experimental = "@d class A { @d [f()]() {} static make() { return new A() } }";
    let cases = standard.map(|source| (source, false)).into_iter().chain([(experimental, true)]);
    for (source, is_experimental) in cases {
        let config = |rest| typescript(&format!(r#"{{ "experimentalDecorators": {is_experimental}, {rest} }}"#));
        stays_within(Edition::Es2015, source, &config(r#""target": "es2017""#));
        let assigns = config(r#""useDefineForClassFields": false"#);
        stays_within(Edition::Es2015, source, &targeting(Edition::Es2015, assigns));
    }
    let source = "class A { constructor(public p: number) {} }";
    stays_within(Edition::Es2015, source, &targeting(Edition::Es2017, typescript("")));
    stays_within(Edition::Es2015, source, &typescript(r#"{ "target": "es2020", "useDefineForClassFields": true }"#));
    let source = "class A { @d m() {} @d accessor a = 1; static accessor b; constructor(public p: number) {} }";
    stays_within(Edition::Es2015, source, &targeting(Edition::Es2015, typescript("{}")));
}

#[test]
fn private_names_need_no_static_block() {
    let source = "class A { static #n = 1; static next = () => ++A.#n; static accessor a = A.next() }
        console.log(A.a, A.next(), Object.getOwnPropertyNames(A).sort().join())";
    let options = typescript(r#"{ "target": "es2017" }"#);
    assert!(!text(source, &options).contains("static {"));
    prints(source, &options, Goal::Script, "2 3 a,length,name,next,prototype");
}

#[test]
fn a_class_expression_that_cannot_move_keeps_its_static_block() {
    let options = typescript(r#"{ "target": "es2017" }"#);
    prints("const k = 'K'; console.log({ [k]: class { static s = 1 } }.K.name)", &options, Goal::Script, "K");
    let source = "async function f() { return class extends (await g()) { static s = 1 } }";
    assert!(text(source, &options).contains("static {"));
    refuses(source, &targeting(Edition::Es2017, options), "await");
}

#[test]
fn es5_output_is_es5() {
    let config = r#"{ "module": "commonjs", "rewriteRelativeImportExtensions": true, "jsx": "react-jsx" }"#;
    let source = "import * as a from 'a'; import b from 'b'; import c = require('c'); export * from 'd';
        export { default as e } from 'e'; export var f = function () { enum E { A } return <p {...E}>{a}{b}{c}</p> };
        import('g'); import(a.path); namespace N { export namespace M { export var x = 1 } } if (a) { enum F { A } }";
    stays_within(Edition::Es5, source, &targeting(Edition::Es5, tsx(config)));
}

#[test]
fn an_enum_keeps_its_block_scope_in_es5() {
    let source = "var E = 'outer', reads = [];
        for (var i = 0; i < 2; i++) { enum E { A = i } reads.push(function () { return E.A }) }
        console.log(E, reads[0](), reads[1]())";
    for level in [Level::O0, Level::O3, Level::Os] {
        let mut options = targeting(Edition::Es5, typescript(""));
        options.optimizer.level = level;
        stays_within(Edition::Es5, source, &options);
        prints(source, &options, Goal::Script, "outer 0 1");
    }
}

#[test]
fn what_needs_newer_syntax_than_the_target_is_refused() {
    let es5 = targeting(Edition::Es5, tsx(""));
    refuses("switch (a) { case 1: enum E { A } }", &es5, "`case` needs ES2015");
    refuses("<a>{...b}</a>", &es5, "spread child needs ES2015");
    let es2017 = targeting(Edition::Es2017, typescript("{}"));
    refuses("class A { accessor a = p; constructor(p) {} }", &es2017, "its own `p`");
    refuses("import a = require('a'); a()", &Options { goal: Some(Goal::Module), ..es2017 }, "needs ES2020");
}
