// Each plug-in through its real bundler. What is checked is the final output, after the bundler's own last steps.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { AnyMap, originalPositionFor } from "@jridgewell/trace-mapping";
import * as esbuild from "esbuild";
import { filesUnder, put } from "../../bench/lib/cache.mjs";
import esbuildPlugin from "../dist/plugins/esbuild.js";
import { editionFor } from "../dist/plugins/targets.js";
import vitePlugin from "../dist/plugins/vite.js";
import { bundlers, metro } from "./bundlers.mjs";
import { node, open, project } from "./support.mjs";

const FAST = { level: "O3", tune: "jitless" };
const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
const scriptsIn = (out) => filesUnder(out).filter((file) => file.endsWith(".js"));
const codeIn = (out) => scriptsIn(out).map((file) => read(out, file)).join("\n");
const newProject = (files) => project({ from: "project", files: { "package.json": "{}", ...files } });

/** Runs a build, and counts its calls with V8's coverage, which unlike a time is the same on every run. */
function run(out, type, env = {}) {
  put(path.join(out, "package.json"), JSON.stringify({ type }));
  const coverage = fs.mkdtempSync(`${out}-coverage`);
  const printed = node([path.join(out, "main.js")], { env: { ...process.env, NODE_V8_COVERAGE: coverage, ...env } });
  const scripts = JSON.parse(read(coverage, fs.readdirSync(coverage)[0])).result.filter(({ url }) => url.startsWith(pathToFileURL(out).href));
  const calls = scripts.flatMap(({ functions }) => functions).reduce((sum, { ranges }) => sum + ranges[0].count, 0);
  const [result, message, frame] = printed.split("\n");
  return { result: `${result}\n${message}`, frame, calls };
}

/** The source file and the text of the line that a place in a chunk is mapped to. */
function originOf(dir, chunk, line, column) {
  const found = originalPositionFor(new AnyMap(read(`${chunk}.map`)), { line, column });
  const name = path.basename(found.source);
  return { name, text: read(dir, "src", name).split("\n")[found.line - 1].slice(found.column) };
}

function checkMaps(dir, out, frame) {
  const [, chunk, line, column] = /(\/[^\s()]+\.js):(\d+):(\d+)/.exec(frame.replace("file://", ""));
  const thrown = originOf(dir, chunk, Number(line), column - 1);
  assert.equal(thrown.name, "checks.js");
  assert.match(thrown.text, /^(throw )?(new )?RangeError/);

  const hot = scriptsIn(out).find((file) => read(out, file).includes("absent"));
  const lines = read(out, hot).split(/.absent/)[0].split("\n");
  const label = originOf(dir, path.join(out, hot), lines.length, lines.at(-1).length);
  assert.equal(label.name, "swarm.js");
  assert.match(label.text, /^(case )?"absent"/);
  assert.match(read(out, hot), /\n\/\/# sourceMappingURL=[\w.-]+\.js\.map\s*$/);
  assert.ok(new AnyMap(read(out, `${hot}.map`)).sourcesContent.includes(read(dir, "src/swarm.js")));
}

for (const [name, { type, isSingle, build }] of Object.entries(bundlers)) {
  describe(name, () => {
    const dir = newProject();
    const out = (folder) => path.join(dir, folder);
    let plain;

    test("the output does the same with far fewer calls, and its maps lead to the sources", async () => {
      await build(dir, out("plain"));
      assert.deepEqual((await build(dir, out("fast"), FAST)).filter((log) => /burnish/.test(log) && !/compiled \d+ /.test(log)), []);
      assert.equal(scriptsIn(out("fast")).length > 1, !isSingle);
      plain = run(out("plain"), type);
      const fast = run(out("fast"), type);
      assert.match(plain.result, /^energy \d+ checks \d\nRangeError: négatif 😀$/);
      assert.equal(fast.result, plain.result);
      assert.ok(fast.calls * 10 < plain.calls, `${fast.calls} calls, from ${plain.calls}`);
      checkMaps(dir, out("fast"), fast.frame);
      // Files of one name are served from caches, so other contents need other names.
      if (!isSingle) assert.deepEqual(scriptsIn(out("fast")).filter((file) => /case\W+rare/.test(read(out("fast"), file)) && scriptsIn(out("plain")).includes(file)), []);
    });

    test("a profile is recorded by one build and used by the next", async () => {
      await build(dir, out("counting"), { profileGenerate: true });
      assert.equal(run(out("counting"), type, { BURNISH_PROFILE: out("profiles/run.json") }).result, plain.result);
      const logs = await build(dir, out("tuned"), { ...FAST, profileUse: out("profiles") });
      assert.ok(Number(/the profile matches \d+ of \d+ functions in the bundle \((\d+)%\)/.exec(logs.join("\n"))?.[1]) >= 70, logs.join("\n"));
      assert.equal(run(out("tuned"), type).result, plain.result);
      assert.match(codeIn(out("fast")), /case\W+rare[^]*case\W+common/);
      assert.match(codeIn(out("tuned")), /case\W+common[^]*case\W+rare/);
    });

    test("a wrong option or a missing profile stops the build and says why", async () => {
      await assert.rejects(build(dir, out("none"), { tune: "v9" }), /invalid value 'v9'.*quickjs/);
      await assert.rejects(build(dir, out("none"), { profileUse: out("absent.json") }), /cannot read the profile .*absent\.json/);
    });
  });
}

test("rollup: a profile of another program is a warning, and excluded chunks stay as they are", async () => {
  const dir = newProject({ "other.json": '{"burnishProfile":1,"file":"a.js","functions":{}}' });
  const logs = await bundlers.rollup.build(dir, path.join(dir, "out"), { level: "Os", profileUse: path.join(dir, "other.json"), exclude: /swarm/g });
  assert.match(logs.join(), /the profile matches nothing/);
  assert.match(codeIn(path.join(dir, "out")), /const plus = \(a, b\) =>/);
  assert.match(read(dir, "out/main.js"), /console\.log\("energy",\w/);
});

for (const [title, options] of Object.entries({ "by default": {}, "with remarks": { remarks: true }, "with scopes": { scopes: true } })) {
  test(`vite: each dynamic import of a site keeps its own styles, ${title}`, async (t) => {
    const root = project({ from: "site" });
    await (await import("vite")).build({ root, configFile: false, logLevel: "warn", plugins: [vitePlugin({ ...FAST, ...options })], build: { sourcemap: title !== "by default" } });
    assert.doesNotMatch(codeIn(path.join(root, "dist")), /__BURNISH|__VITE/);
    const page = await open(t, path.join(root, "dist"));
    const coloursAfter = (route) => page.evaluate(async (route) => {
      await globalThis.visit([route]);
      return [...document.querySelectorAll("p")].map((element) => getComputedStyle(element).color);
    }, route);
    assert.deepEqual(await coloursAfter("red"), ["rgb(255, 0, 0)", "rgb(0, 0, 0)"]);
    assert.deepEqual(await coloursAfter("blue"), ["rgb(255, 0, 0)", "rgb(0, 0, 255)"]);
    assert.equal(await page.title(), "red;blue;");
  });
}

test("webpack: its cache notices new options, -Os replaces the minimizer, and development is left alone", async () => {
  const dir = newProject();
  const built = async (options, more) => {
    const out = fs.mkdtempSync(path.join(dir, "out-"));
    await bundlers.webpack.build(dir, out, options, { cache: { type: "filesystem", cacheDirectory: path.join(dir, ".cache") }, ...more });
    return codeIn(out);
  };
  assert.match(await built({ profileGenerate: true }), /__burnishProfile/);
  const small = await built({ level: "Os" });
  assert.doesNotMatch(small, /__burnishProfile|LICENSE\.txt/);
  assert.match(small, /A swarm of particles/);
  assert.doesNotMatch(await built({ profileGenerate: true }, { mode: "development" }), /__burnishProfile/);
});

test("esbuild: a fresh profile matches the top level, a warning is printed, and remarks rename no file", async () => {
  const files = { "src/main.js": "let sum = 0; for (let i = 0; i < 1000; i++) sum += i % 7; console.log(sum);", "other.json": '{"burnishProfile":1,"file":"a.js","functions":{}}' };
  const dir = project({ files });
  const build = (out, options) => bundlers.esbuild.build(dir, path.join(dir, out), options, { splitting: false, entryNames: "[name]-[hash]" });
  const names = (out) => fs.readdirSync(path.join(dir, out));
  await build("counting", { profileGenerate: true });
  node([path.join(dir, "counting", names("counting")[0])], { env: { BURNISH_PROFILE: path.join(dir, "run.json") } });
  assert.match((await build("tuned", { profileUse: path.join(dir, "run.json") })).join(), /matches 1 of 1 /);
  assert.match((await build("stale", { profileUse: path.join(dir, "other.json") })).join(), /burnish: warning: the profile matches nothing/);
  await build("plain", {});
  await build("explained", { remarks: path.join(dir, "remarks.txt") });
  assert.deepEqual(names("explained"), names("plain"));
});

test("esbuild: output in memory, inline maps, the metafile, copied files and rebuilds", async () => {
  const dir = project({ files: { "a.js": 'import "./raw.copy.js"; console.log(((x) => x * 2)(21));', "raw.copy.js": "f( 1 + 2 );" } });
  const settings = () => ({
    absWorkingDir: dir, entryPoints: ["a.js"], outdir: "out", bundle: true, format: "esm", loader: { ".copy.js": "copy" }, logLevel: "silent", plugins: [esbuildPlugin()],
  });
  const { outputFiles, metafile } = await esbuild.build({ ...settings(), write: false, metafile: true, sourcemap: "inline" });
  const [copied, main] = outputFiles.sort((a, b) => b.path.localeCompare(a.path));
  assert.equal(copied.text, "f( 1 + 2 );");
  assert.match(main.text, /console\.log\(42\);\n\/\/# sourceMappingURL=data:/);
  assert.equal(metafile.outputs["out/a.js"].bytes, main.contents.length);
  assert.deepEqual(JSON.parse(atob(main.text.split("base64,")[1])).sources, ["../a.js"]);
  assert.ok(!fs.existsSync(path.join(dir, "out")));

  const context = await esbuild.context(settings());
  try {
    for (let round = 0; round < 2; round++) {
      await context.rebuild();
      assert.match(read(dir, "out/a.js"), /console\.log\(42\);\n$/);
    }
  } finally {
    await context.dispose();
  }
  await assert.rejects(esbuild.build({ ...settings(), outdir: "." }), /Refusing to overwrite input/);
  await assert.rejects(esbuild.build({ ...settings(), outdir: undefined }), /set outfile, outdir or write: false/);
});

describe("a plug-in takes its bundler's target", () => {
  // No bundler lowers a BigInt literal, which would otherwise be taken as evidence of ES2020.
  const main = "globalThis.big = 1n; globalThis.pick = (a, b) => (a !== null && a !== void 0 ? a : b);";
  const settings = {
    vite: (target) => ({ target, minify: false }),
    rolldown: (target) => ({ transform: { target }, output: { minify: false } }),
    webpack: (target) => ({ target: ["node", target] }),
    esbuild: (target) => ({ target, minify: false }),
  };
  for (const [name, withTarget] of Object.entries(settings)) {
    test(name, async () => {
      const dir = project({ files: { "package.json": "{}", "src/main.js": main } });
      const gainsNullish = async (target, options) => {
        const out = fs.mkdtempSync(path.join(dir, "out-"));
        const logs = await bundlers[name].build(dir, out, { level: "Os", ...options }, withTarget(target));
        if (!options) assert.doesNotMatch(logs.join(), /but the target is/);
        return codeIn(out).includes("??");
      };
      assert.deepEqual([await gainsNullish("es2015"), await gainsNullish("es2020"), await gainsNullish("es2020", { target: "es2019" })], [false, true, false]);
    });
  }

  test("metro", async () => {
    const dir = newProject({ "src/main.js": main });
    await metro("default", dir, path.join(dir, "out"), { level: "Os" }, { minify: false });
    assert.doesNotMatch(/big=1n.*/.exec(read(dir, "out/main.js"))[0], /\?\?/);
  });

  test("engines stand for the editions that they have", () => {
    const targets = [["chrome111", "safari16.4"], ["es2022", "firefox74"], "node16.10", "node16.8", "ES6", "es2020,ie11", "esnext", "web", false];
    assert.deepEqual(targets.map((target) => editionFor(target)), ["es2021", "es2020", "es2021", "es2019", "es2015", "es5", "esnext", undefined, undefined]);
  });
});
