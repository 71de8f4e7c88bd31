// What linking must keep of Metro's behaviour, through the real Metro. bench/checks/linking.mjs tries cycles and throws at random.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { test } from "node:test";
import { metro } from "./bundlers.mjs";
import { node, project } from "./support.mjs";

const require = createRequire(import.meta.url);
const FAST = { level: "O3" };
const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
const withSources = (sources) => project({
  files: { "package.json": "{}", ...Object.fromEntries(Object.entries(sources).map(([name, code]) => [`src/${name}`, code])) },
});
const SHAPES = {
  "main.js": 'import { area } from "./index.js"; console.log(area(3));',
  "index.js": 'export { area, unusedVolume } from "./shapes.js";',
  "shapes.js": 'export function area(side) { return side * side; } export function unusedVolume() { return "never read"; }',
};

/** Builds for Hermes with no minifier, and runs the result on Node. */
async function built(dir, options, more) {
  const out = fs.mkdtempSync(path.join(dir, "out-"));
  const said = (await metro("hermes-stable", dir, out, options, { minify: false, ...more })).join("\n");
  return { out, said, code: read(out, "main.js"), map: read(out, "main.js.map"), run: () => node([path.join(out, "main.js")]) };
}

test("a function crosses a barrel, and an unused export goes", async () => {
  const dir = withSources(SHAPES);
  for (const transformer of [{}, { unstable_dependencyMapReservedName: "$$DEPENDENCIES" }]) {
    const { code, run } = await built(dir, FAST, { transformer });
    assert.equal(run(), "9\n");
    assert.doesNotMatch(code, /never read|\.area\b/);
  }
});

test("development is left alone", async () => {
  const dir = withSources(SHAPES);
  assert.equal((await built(dir, FAST, { dev: true })).code, (await built(dir, undefined, { dev: true })).code);
});

test("JSON, import(), require.context, require.resolveWeak and optional modules work, and each module runs in its turn", async () => {
  const dir = withSources({
    "main.js": `console.log("main", require("./data.json").size);
      const pages = require.context("./pages");
      console.log(pages.keys(), pages("./b.js").title);
      try { require("./absent.js"); } catch (error) { console.log("absent"); }
      console.log(__r(require.resolveWeak("./weak.js")).weight, require("./weak.js").weight);
      import("./late.js").then((late) => console.log(late.default, Object.keys(late)));
      console.log("end of main");`,
    "data.json": '{ "size": 3 }',
    "pages/a.js": 'console.log("a runs"); export const title = "A";',
    "pages/b.js": 'console.log("b runs"); export const title = "B";',
    "weak.js": "export const weight = 1;",
    "late.js": 'console.log("late runs"); export default "late"; export const unread = 1;',
  });
  const transformer = { unstable_allowRequireContext: true, allowOptionalDependencies: true };
  const [plain, linked] = [await built(dir, undefined, { transformer }), await built(dir, FAST, { transformer })];
  assert.match(plain.run(), /^main 3\nb runs\n.*B\nabsent\n1 1\n[^]*late runs[^]*unread/);
  assert.equal(linked.run(), plain.run());
});

test("a module may patch a built-in through `global`, by its name or under any key", async () => {
  const dir = withSources({
    "main.js": `"use strict"; require("./shadows.js"); require("./many.js"); global.parseInt = () => "patched";
      console.log(parseInt("1"), 40 + Math.floor(2.5), (function () { return this; })(), global.seen);`,
    "shadows.js": "var globalThis = 7; global.seen = globalThis;",
    "many.js": 'Math[process.env.NO_SUCH_NAME || ["m", "i", "n"].join("")] = () => "mine"; console.log(Math.min(1, 2));',
  });
  const { code, said, run } = await built(dir, FAST);
  assert.equal(run(), "mine\npatched 42 undefined 7\n");
  assert.doesNotMatch(code, /floor\(2\.5/);
  assert.match(said, /linked but not optimized, since it may change many built-ins: src.many\.js$/m);
});

test("excluded modules and functions with Hermes's directive are not optimized, and a module with `eval` is named", async () => {
  const dir = withSources({
    "main.js": 'function shown() { "show source"; return Math.floor(3.5); } console.log(shown(), Math.floor(7.5), require("./slow.js").n, require("./risky.js").n);',
    "slow.js": "exports.n = Math.floor(11.5);",
    "risky.js": 'var local = 8; exports.n = eval("local");',
  });
  const { code, said, run } = await built(dir, { ...FAST, exclude: /slow/ });
  assert.equal(run(), "3 7 11 8\n");
  assert.match(said, /left as it is, since it has a direct `eval`.*: src.risky\.js/);
  assert.match(code, /function shown\(\) {\s+"show source";\s+return Math\.floor\(3\.5\)/);
  assert.match(code, /floor\(11\.5/);
  assert.doesNotMatch(code, /floor\(7\.5/);
});

test("with a shared registry, other code can load any module", async () => {
  const { out, code } = await built(withSources(SHAPES), { ...FAST, registry: "shared" });
  fs.writeFileSync(path.join(out, "both.js"), `${code}\nconsole.log(__r(2).unusedVolume());`);
  assert.equal(node([path.join(out, "both.js")]), "9\nnever read\n");
});

test("a bundle from which modules are filtered keeps all exports, and says so", async () => {
  const serializer = { processModuleFilter: (module) => !module.path.endsWith("main.js") };
  const { code, said } = await built(withSources(SHAPES), FAST, { serializer });
  assert.match(code, /never read/);
  assert.match(said, /every module keeps its exports/);
});

test("modules in the wrapper for Static Hermes are linked", async () => {
  const getTransformOptions = () => ({ transform: { experimentalImportSupport: true } });
  const customTransformOptions = { unstable_staticHermesOptimizedRequire: true };
  const [dir, more] = [withSources(SHAPES), { customTransformOptions, transformer: { getTransformOptions } }];
  assert.match((await built(dir, undefined, more)).code, /\$SHBuiltin\.moduleFactory/);
  const { code, run } = await built(dir, FAST, more);
  assert.equal(run(), "9\n");
  assert.doesNotMatch(code, /never read/);
});

test("metro-symbolicate finds the file, the line and Metro's name of a function from another module", async () => {
  const dir = withSources({
    "main.js": 'import { Account } from "./account.js"; try { new Account().withdraw(Date.now()); } catch (error) { console.log(error.stack); }',
    "account.js": "export class Account {\n  withdraw(amount) {\n    if (amount > 0) throw new RangeError(`no ${amount}`);\n  }\n}",
  });
  const { out, run } = await built(dir, FAST);
  const [, line, column] = /main\.js:(\d+):(\d+)/.exec(run());
  const found = node([require.resolve("metro-symbolicate"), path.join(out, "main.js.map"), line, String(column - 1)]);
  assert.match(found, /account\.js:3:Account#withdraw/);
});

test("another serializer runs first, and what it adds to the code and the map stays", async () => {
  const { defaultCode, defaultMap } = await import("../dist/plugins/metro/serializer.js");
  const customSerializer = (...call) => ({
    code: `${defaultCode(...call)}\n//# debugId=abc`,
    map: JSON.stringify({ ...JSON.parse(defaultMap(...call)), debug_id: "abc" }),
  });
  const { code, map, run } = await built(withSources(SHAPES), FAST, { serializer: { customSerializer } });
  assert.equal(run(), "9\n");
  assert.doesNotMatch(code, /never read/);
  assert.match(code, /\n\/\/# sourceMappingURL=main\.js\.map\n\/\/# debugId=abc$/);
  assert.equal(JSON.parse(map).debug_id, "abc");
});

test("each script in a list of files, as Expo gives it, is optimized with its map", async () => {
  const burnish = require("../dist/plugins/metro/index.js");
  const { code, map } = await built(withSources(SHAPES));
  const files = () => [{ type: "js", filename: "a.js", source: code }, { type: "map", filename: "a.js.map", source: map }];
  const serialize = (artifacts) => burnish({ serializer: { customSerializer: () => ({ artifacts }) } }, FAST)
    .serializer.customSerializer("main.js", [], { transformOptions: {} }, { projectRoot: "." });
  const [script, itsMap] = (await serialize(files())).artifacts;
  assert.doesNotMatch(script.source, /never read/);
  assert.notEqual(itsMap.source, map);
  // Another chunk may load any module of this one.
  assert.match((await serialize([...files(), { ...files()[0], filename: "b.js" }])).artifacts[0].source, /never read/);
});
