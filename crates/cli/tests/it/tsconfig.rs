//! Finding and reading tsconfig.json.

use crate::project::Project;

/// Evaluates to whether fields are assigned or defined, and whether it is strict.
const PROBE: &str = r#"class A { field: number }
    `${"field" in new A() ? "defined" : "assigned"} ${(function (this: unknown) { return this ? "sloppy" : "strict" })()}`"#;

const ASSIGNED: &str = r#"{ "compilerOptions": { "target": "ES2020" } }"#;

#[track_caller]
fn probe(project: &Project, file: &str) -> String {
    project.write(file, PROBE);
    let code = project.output(file);
    let mut options = rquickjs::context::EvalOptions::default();
    options.strict = false;
    let runtime = rquickjs::Runtime::new().unwrap();
    rquickjs::Context::full(&runtime).unwrap().with(|ctx| ctx.eval_with_options(code, options).unwrap())
}

#[test]
fn the_nearest_one_applies() {
    let project = Project::with(&[("a/tsconfig.json", ASSIGNED), ("a/b/tsconfig.json", "")]);
    assert_eq!(probe(&project, "main.ts"), "defined sloppy");
    assert_eq!(probe(&project, "a/deep/main.ts"), "assigned strict");
    assert_eq!(probe(&project, "a/b/main.ts"), "defined strict");
    assert_eq!(probe(&project, "a/b/../main.ts"), "assigned strict");
    assert_eq!(probe(&project, "a/node_modules/package/main.ts"), "defined sloppy");
}

#[test]
fn it_is_read_as_people_save_it() {
    let text = "\u{FEFF}// Settings.\r\n{\r\n \"$schema\": \"https://a//b\", /* old */ \"compilerOptions\": {\r\n\
        \"target\": \"Es2017\", \"paths\": { \"@/*\": [\"./*\",], }, \"alwaysStrict\": false, // last\r\n},\r\n}\r\n";
    let project = Project::with(&[("tsconfig.json", text)]);
    assert_eq!(probe(&project, "main.ts"), "assigned sloppy");
    project.write("tsconfig.json", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(probe(&project, "main.ts"), "assigned sloppy");
}

#[test]
fn extends_follows_paths_lists_and_packages() {
    let project = Project::with(&[
        ("base.json", ASSIGNED),
        ("sloppy.json", r#"{ "compilerOptions": { "target": "esnext", "alwaysStrict": false } }"#),
        ("node_modules/@team/config/tsconfig.json", r#"{ "extends": "../../../base" }"#),
        ("node_modules/@team/config/loose.json", r#"{ "compilerOptions": { "alwaysStrict": false } }"#),
    ]);
    let cases = [
        (r#"{ "extends": "./base" }"#, "assigned strict"),
        (r#"{ "extends": ["./sloppy.json", ".\\base.json"] }"#, "assigned sloppy"),
        (r#"{ "extends": ["@team/config", "./sloppy", "./base"] }"#, "assigned sloppy"),
        (r#"{ "extends": ["@team/config", "@team/config/loose"] }"#, "assigned sloppy"),
        (r#"{ "extends": "./base", "compilerOptions": { "target": null } }"#, "defined strict"),
    ];
    for (config, expected) in cases {
        project.write("tsconfig.json", config);
        assert_eq!(probe(&project, "main.ts"), expected, "{config}");
    }
}

#[test]
fn a_reference_that_includes_the_file_applies() {
    let project = Project::with(&[
        ("tsconfig.json", r#"{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }"#),
        ("tsconfig.app.json", r#"{ "include": ["src"], "compilerOptions": { "target": "es2020" } }"#),
    ]);
    assert_eq!(probe(&project, "src/main.ts"), "assigned strict");
    assert_eq!(probe(&project, "tools/main.ts"), "defined strict");
}

#[test]
fn node_modules_follow_the_package_type() {
    let project = Project::with(&[
        ("tsconfig.json", r#"{ "compilerOptions": { "module": "NodeNext" } }"#),
        ("main.ts", "export const a = 1"),
        ("es/main.ts", "export const a = 1"),
        ("es/main.cts", "export const a = 1"),
        ("es/package.json", r#"{ "type": "module" }"#),
    ]);
    assert!(project.output("-O0 main.ts").contains("exports.a = 1"));
    assert!(project.output("-O0 es/main.cts").contains("exports.a = 1"));
    assert!(project.output("-O0 es/main.ts").contains("export const a"));
}

#[test]
fn a_broken_one_is_an_error_that_names_the_cause() {
    let project =
        Project::with(&[("main.ts", "1"), ("plain.js", "1"), ("other.json", r#"{ "extends": "./tsconfig" }"#)]);
    let cases = [
        ("{\n \"compilerOptions\": { a } }", "line 2"),
        (r#"{ "extends": "./missing" }"#, "missing.json"),
        (r#"{ "extends": "missing-package" }"#, "missing-package"),
        (r#"{ "extends": "./other" }"#, "circle"),
        (r#"{ "extends": 1 }"#, "`extends` must be"),
        (r#"{ "compilerOptions": { "target": "es1999" } }"#, "`target` cannot be"),
        (r#"{ "compilerOptions": { "strict": "yes" } }"#, "\"yes\""),
        (r#"{ "files": [], "references": [{ "path": "./gone" }] }"#, "gone"),
    ];
    for (config, message) in cases {
        project.write("tsconfig.json", config);
        project.refuses("main.ts", message);
        project.output("plain.js");
    }
}
