import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import vm from "node:vm";
import { TraceMap, originalPositionFor } from "@jridgewell/trace-mapping";
import { Engine } from "../dist/engine.js";
import { CompileError, compile, compileAsync } from "../dist/index.js";
import { compiledModule } from "../dist/node/local.js";
import { fromModule, toModule } from "../dist/node/paths.js";
import { COMMAND, here, node, project } from "./support.mjs";

const DOUBLE = "const twice = (x) => x * 2;\nexport const answer = twice(21);\n";

test("it gives code, and a map and remarks when asked", async () => {
  assert.deepEqual(compile(DOUBLE), { code: "export const answer = 42;\n", remarks: [], warnings: [] });
  const options = { fileName: "src/a.js", sourceMap: true, remarks: true };
  const { map, remarks } = compile(DOUBLE, options);
  assert.deepEqual(originalPositionFor(new TraceMap(map), { line: 1, column: 13 }), { source: "src/a.js", line: 2, column: 13, name: "answer" });
  const { line, column, applied, pass } = remarks.find(({ start, end }) => DOUBLE.slice(start, end) === "twice(21)");
  assert.deepEqual([line, column, applied, typeof pass], [2, 23, true, "string"]);
  assert.deepEqual(await compileAsync(DOUBLE, options), compile(DOUBLE, options));
});

test("each option does what its flag does", () => {
  const code = '/*! note */ export class Long { get x() { return 1; } }\nexport function f(items: number[]) { const n = 1; let sum = 0;\nfor (const item of items) sum += (function inner(v) { return v == null ? 0 : v; })(item); return DEBUG && typeof n === "number" ? g(function named() {}) : sum; }';
  const cases = [
    [{ level: "O0" }, "-O0"],
    [{ level: "O3", tune: "quickjs", minify: true }, "-O3 --tune quickjs --minify"],
    [{ level: "Os", target: "esnext", legalComments: "none", assume: ["no-function-names"] }, "-Os --target esnext --legal-comments none --assume no-function-names"],
    [{ define: { DEBUG: "false" }, sourceType: "commonjs" }, "--define DEBUG=false --source-type commonjs"],
    [{ enable: ["minify-rename"], disable: ["inlining"], tsTypeof: true, optFuel: 2 }, "--enable minify-rename --disable inlining --ts-typeof --opt-fuel 2"],
    [{ level: "O3", keepFrames: true, threads: 2 }, "-O3 --keep-frames --threads 2"],
    [{ noBuiltins: true }, "--no-builtins"],
    [{ profileGenerate: true }, "--profile-generate"],
  ];
  for (const [options, flags] of cases) {
    const expected = node([COMMAND, "--stdin-name", "a.ts", ...flags.split(" ")], { input: code, cwd: project() });
    assert.equal(compile(code, { fileName: "a.ts", ...options }).code, expected, flags);
  }
  assert.equal(compile("/*! note */ f();", { legalComments: "external" }).legalComments.trim(), "/*! note */");
  assert.match(compile("<a/>", { language: "jsx", compilerOptions: { jsx: "react", jsxFactory: "h" } }).code, /h\("a"/);
});

test("the types list the values that the compiler takes", () => {
  const types = fs.readFileSync(here("../src/types.ts"), "utf8");
  for (const options of [{ tune: "?" }, { target: "?" }, { assume: ["?"] }, { language: "?" }, { sourceType: "?" }, { legalComments: "?" }]) {
    assert.throws(() => compile("", options), ({ message }) => {
      const values = /possible values: (.*)\]/.exec(message)[1].split(", ");
      assert.ok(types.replace(/\s+/g, " ").includes(values.map((value) => `"${value}"`).join(" | ")), message);
      return true;
    });
  }
});

test("a map is composed with the input's", () => {
  const first = compile("\n\nconst n: number = 1;\nreport(n);", { fileName: "a.ts", level: "O0", sourceMap: true });
  for (const inputMap of [first.map, JSON.parse(first.map), `\uFEFF${first.map}`]) {
    const { code, map } = compile(first.code, { level: "Os", sourceMap: true, inputMap, sourcesContent: false });
    assert.deepEqual(originalPositionFor(new TraceMap(map), { line: 1, column: code.indexOf("report") }), { source: "a.ts", line: 4, column: 0, name: "report" });
    assert.equal(JSON.parse(map).sourcesContent, undefined);
  }
});

test("a map has scopes, unless they are turned off", () => {
  const fields = (scopes) => Object.keys(JSON.parse(compile("f(() => 1)", { sourceMap: true, scopes }).map)).filter((key) => /scopes|ranges/.test(key));
  assert.deepEqual([fields(undefined), fields(false)], [["scopes", "ranges"], []]);
});

test("a profile is recorded and used", () => {
  const code = 'function kind(k) { switch (k) { case "a": return one(); case "b": return two(); case "c": return three(); } }';
  const host = vm.createContext({ three() {} });
  vm.runInContext(`${compile(code, { profileGenerate: true }).code}; for (let i = 0; i < 500; i++) kind("c");`, host);
  const result = compile(code, { profile: `\uFEFF${vm.runInContext("__burnishProfile()", host)}` });
  assert.match(result.code, /case "c"[^]*case "a"/);
  assert.deepEqual(result.profileMatch, { functions: 2, matched: 2, isRelated: true, hasStaleCoverage: false });
});

test("errors carry their places, in UTF-16 units", async () => {
  const code = "\uFEFFf();\r\nlet s = '😀' +;";
  const check = (error) => {
    assert.ok(error instanceof CompileError);
    assert.deepEqual([error.fileName, error.line, error.column], ["a.js", 2, 15]);
    assert.equal(code.slice(error.errors[0].start, error.errors[0].end), ";");
    assert.match(error.message, /a\.js:2:\d+[^]*let s = /);
    return true;
  };
  assert.throws(() => compile(code, { fileName: "a.js" }), check);
  await assert.rejects(compileAsync(code, { fileName: "a.js" }), check);
});

test("wrong arguments are type errors that name the cause", () => {
  const cases = [
    [{ sourcemap: true }, /unknown field `sourcemap`.*`sourceMap`/],
    [{ minify: "yes" }, /minify: invalid type/],
    [{ level: "O4" }, /"O4" is none of O0/],
    [{ disable: ["inline"] }, /invalid value 'inline'/],
    [{ define: { DEBUG: false } }, /define\.DEBUG: invalid type/],
    [{ inputMap: "{}" }, /`inputMap` is not a valid source map/],
    [{ profile: "[" }, /cannot use the profile/],
    [{ compilerOptions: { target: "es1999" } }, /`target` cannot be/],
  ];
  for (const [options, message] of cases) assert.throws(() => compile("f()", options), { name: "TypeError", message });
  assert.throws(() => compile(Buffer.from("f()")), { name: "TypeError", message: /must be a string/ });
  assert.throws(() => compile("'\uD800'"), { name: "TypeError", message: /lone surrogate/ });
  assert.equal(compile("f()", { tune: undefined }).code, "f();\n");
});

test("input at the limits compiles, and input past them is an error that spoils nothing", async () => {
  const nested = (depth) => `x = ${"(".repeat(depth)}1${")".repeat(depth)};`;
  assert.equal(compile(nested(24_000)).code, "x = 1;\n");
  assert.equal((await compileAsync(nested(24_000))).code, "x = 1;\n");
  assert.equal(compile(`x = ${"[".repeat(24_000)}${"]".repeat(24_000)};`, { level: "Os" }).code.replace(/[^[]/g, "").length, 24_000);
  assert.equal(compile(`x = a${" + a".repeat(490_000)};`, { level: "O1" }).code.split("+").length, 490_001);
  assert.throws(() => compile(nested(26_000)), { name: "CompileError", line: 1, message: /nested too deeply/ });
  assert.equal(compile(DOUBLE).code, "export const answer = 42;\n");
});

test("a panic gives its message, and the next call gets a new instance", () => {
  const engine = new Engine(compiledModule(), assert.fail);
  assert.match(engine.call("finish", []).crash, /internal error[^]*starts a command before/);
  assert.equal(engine.call("compile", { code: "f(1 + 2)", options: {} }).value.output.code, "f(3);\n");
});

test("Windows paths reach the module in a form that it can take apart, and come back", () => {
  const pairs = [["src\\a.js", "src/a.js"], ["C:\\a\\b.js", "/C:/a/b.js"], ["\\\\server\\share\\a.js", "//server/share/a.js"]];
  for (const [given, inside] of pairs) {
    assert.equal(toModule(given, path.win32), inside);
    assert.equal(path.win32.normalize(fromModule(inside, path.win32)), given);
  }
  assert.equal(fromModule("/C:", path.win32), "C:/");
  assert.equal(fromModule("/server/share/a.js", path.win32), "//server/share/a.js");
});
