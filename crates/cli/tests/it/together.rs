//! `--together` and `--entry`.

use crate::project::Project;

const LIBRARY: &str =
    "export const LIMIT = 7;\nexport function used() { report(1); }\nexport function spare() { report(2); }\n";

fn project(main: &str) -> Project {
    Project::with(&[("src/main.ts", main), ("src/lib/util.ts", LIBRARY)])
}

#[test]
fn an_export_that_no_input_imports_is_removed() {
    let project = project("import { used } from './lib/util.js'; used(); export const own = 1;");
    project.output("src --out-dir apart");
    assert!(project.read("apart/lib/util.js").contains("spare"));
    project.output("src --out-dir out --together");
    assert_eq!(project.read("out/lib/util.js"), "export function used() {\n  report(1);\n}\n");
    assert!(project.read("out/main.js").contains("export const own"), "no input imports it, so it is an entry");
}

#[test]
fn a_short_constant_moves_to_its_importers() {
    let project = project("import { LIMIT } from './lib/util.js'; report(LIMIT * 2);");
    project.output("src --out-dir out --together");
    assert_eq!(project.read("out/main.js"), "import \"./lib/util.js\";\nreport(14);\n");
    assert_eq!(project.read("out/lib/util.js"), "export {};\n");
}

#[test]
fn an_entry_keeps_its_exports() {
    let project = project("import { used } from './lib/util.js'; used();");
    project.output("src --out-dir out --entry ./src/lib/util.ts");
    assert!(project.read("out/lib/util.js").contains("export function spare"));
    project.refuses("src --out-dir out --entry other.js", "--entry other.js is not one of the inputs");
}

#[test]
fn every_export_stays_where_an_import_is_not_followed() {
    for (import, main) in [
        ("a namespace", "import * as util from './lib/util.js'; report(util);"),
        ("import()", "import('./lib/util.js');"),
        ("a computed import()", "import(report());"),
        ("a computed require", "require(report());"),
        ("a pattern for require", "require('./lib/' + report());"),
        ("no extension", "import { spare } from './lib/util'; spare();"),
        ("an alias", "import { spare } from '@/lib/util.js'; spare();"),
        ("a subpath import", "import { spare } from '#tools'; spare();"),
        ("a loader of its own", "load('./lib/util.js');"),
        ("a template for such a loader", "load(`${folder}/util.js`);"),
    ] {
        let project = project(&format!("import {{ used }} from './lib/util.js'; used(); {main}"));
        project.output("src --out-dir out --together -Os");
        assert!(project.read("out/lib/util.js").contains("spare"), "{import}");
    }
}

#[test]
fn an_export_is_optimized_as_if_its_module_had_run_unless_a_cycle_may_call_it() {
    let library = "const SIDE = 3 + 1; export function area() { return SIDE * SIDE; }";
    let project =
        Project::with(&[("src/main.js", "import { area } from './a.js'; report(area());"), ("src/a.js", library)]);
    project.output("src --out-dir out --together");
    assert!(project.read("out/a.js").contains("return 16"));
    project.write("src/a.js", format!("import './main.js'; {library}"));
    project.output("src --out-dir out --together");
    assert!(project.read("out/a.js").contains("SIDE;"), "an early call must still throw");
}

#[test]
fn a_constant_is_hoisted_out_of_an_exported_function_unless_a_cycle_may_call_it() {
    let library = "let seen = report(); export function isWord(text) { return seen++ && /[a-z]/.test(`${text}`); }";
    let main = "import { isWord } from './a.js'; report(isWord(report()));";
    let project = Project::with(&[("src/main.js", main), ("src/a.js", library)]);
    let is_hoisted = || {
        project.output("src --out-dir out --together");
        let code = project.read("out/a.js");
        code.find("/[a-z]/") < code.find("function")
    };
    assert!(is_hoisted());
    project.write("src/a.js", format!("import './main.js'; {library}"));
    assert!(!is_hoisted());
}

#[test]
fn whole_program_finds_the_uses_of_methods_in_all_the_files_that_share_a_global() {
    let project = Project::with(&[
        ("src/a.js", "globalThis.shape = new (class { usedElsewhere() { return 1; } neverUsed() { return 2; } })();"),
        ("src/b.js", "report((it = shape) => it.usedElsewhere());"),
    ]);
    project.output("src --out-dir out -Os --assume whole-program");
    let (definition, usage) = (project.read("out/a.js"), project.read("out/b.js"));
    assert!(definition.contains("e$(){return 1}") && !definition.contains("return 2"), "{definition}");
    assert!(usage.contains(".e$()"), "{usage}");
}

#[test]
fn files_that_share_nothing_are_separate_applications_unless_they_are_given_together() {
    let project = Project::with(&[
        ("src/a.js", "report(new (class { calledByOther() { return 1; } alsoInOther() { return 2; } })());"),
        ("src/b.js", "report((it) => [it.calledByOther(), it.alsoInOther()], class { alsoInOther() {} });"),
    ]);
    project.output("src --out-dir out -Os --assume whole-program");
    let apart = project.read("out/a.js");
    assert!(apart.contains("calledByOther(){") && !apart.contains("return 2"), "{apart}");
    assert!(project.read("out/b.js").contains(".calledByOther()"));
    project.output("src --out-dir out -Os --assume whole-program --together");
    assert!(project.read("out/a.js").contains("return 2"));
}

#[test]
fn a_method_is_renamed_in_a_function_whose_own_file_alone_seems_to_read_its_text() {
    let main = "import { settings, Task } from './a.js';
        function start(task) { return task.runTask(); }
        report(`${report() ? settings : start}`, start(report(new Task())));";
    let library = "export const settings = {}; export class Task { runTask() { return 1; } }";
    let project = Project::with(&[("src/main.js", main), ("src/a.js", library)]);
    project.output("src --out-dir out -Os --assume whole-program");
    assert_eq!(project.read("out/main.js").contains("runTask"), project.read("out/a.js").contains("runTask"));
}

#[test]
fn nothing_is_written_unless_every_file_compiles() {
    let project = project("import { used } from './lib/util.js'; used(");
    project.refuses("src --out-dir out --together", "1 of 2 files failed, and they are compiled together");
}

const SHAPES: &str = "
    export class Box { constructor(side) { this.side = side; this.label = 'unread'; }
        area() { return this.side * this.side; } volume() { return report('uncalled'); } }
    export const settings = { isVerbose: false, sides: [1, 2] };";

#[test]
fn an_object_is_followed_into_the_files_that_import_it() {
    let main = "import { Box, settings } from './shapes.js';
        for (const side of settings.sides) report(new Box(side).area());
        if (settings.isVerbose) report('verbose');";
    let project = Project::with(&[("src/main.js", main), ("src/shapes.js", SHAPES)]);
    project.output("src --out-dir out --together -O3 --tune quickjs");
    let (main, shapes) = (project.read("out/main.js"), project.read("out/shapes.js"));
    assert!(!shapes.contains("unread") && !shapes.contains("uncalled"), "{shapes}");
    assert!(!main.contains("verbose") && !main.contains(" of "), "{main}");
}

#[test]
fn an_object_escapes_if_any_file_lets_it() {
    for (route, main) in [
        ("a call", "import { Box } from './shapes.js'; report(new Box(1));"),
        ("an export", "export { Box } from './shapes.js';"),
        ("a namespace", "import * as all from './shapes.js'; report(all);"),
        ("a lazy import", "import { Box } from './shapes.js'; new Box(1); import('./shapes.js').then(report);"),
    ] {
        let project = Project::with(&[("src/main.js", main), ("src/shapes.js", SHAPES)]);
        project.output("src --out-dir out --together -Os");
        let shapes = project.read("out/shapes.js");
        assert!(shapes.contains("unread") && shapes.contains("uncalled"), "{route}: {shapes}");
    }
}

#[test]
fn files_that_share_a_global_by_any_route_are_one_application() {
    for (store, load) in [
        ("(function (root) { root.shape = made; })(this)", "(function (root) { return root.shape; })(this)"),
        ("globalThis.shape = made", "(({ shape }) => shape)(globalThis)"),
        ("Object.defineProperty(globalThis, 'shape', { value: made })", "shape"),
        ("(globalThis.all ??= []).push(made)", "(globalThis.all ??= [])[0]"),
        ("globalThis[Symbol.for('shapes')] = made", "globalThis[Symbol.for('shapes')]"),
        ("process.title = made", "(require('./a.js'), process.title)"),
    ] {
        let a = format!("{{ const made = new (class {{ get areaOf() {{ return 12345; }} }})(); {store}; }}");
        let project = Project::with(&[("src/a.js", &a), ("src/b.js", &format!("report({load}.areaOf);"))]);
        project.output("src --out-dir out -O2 --assume whole-program");
        assert!(project.read("out/a.js").contains("12345"), "{store}");
    }
}
