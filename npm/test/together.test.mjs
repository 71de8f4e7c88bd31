// The chunks of an application, and the files of the API, analysed together.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { describe, it } from "node:test";
import { filesUnder } from "../../bench/lib/cache.mjs";
import { CompileError, compileTogether, compileTogetherAsync } from "../dist/index.js";
import { bundlers, metro } from "./bundlers.mjs";
import { node, open, project } from "./support.mjs";

const require = createRequire(import.meta.url);
const PROMISE = { level: "Os", assume: ["whole-program"] };

/** The shapes are a chunk of their own in most bundlers, since two lazy pages use them. */
const application = (call = "describeForTheReport") => ({
  "src/main.js": `
    console.log("main has run");
    const pages = { report: () => import("./report.js"), chart: () => import("./chart.js") };
    (async () => {
      for (const name of process.argv.slice(2)) console.log((await pages[name]()).show());
    })();`,
  "src/shapes.js": `
    console.log("shapes have loaded");
    export class Square {
      constructor(side) { this.side = side; }
      computeTheArea() { return this.side * this.side; }
      describeForTheReport() { return "a square of " + this.computeTheArea(); }
      describeInBrief() { return "brief " + this.side; }
      neverCalledByAnyone() { return "dead weight"; }
    }
    export function makeSquare(side) { return new Square(side); }`,
  "src/report.js": `import { makeSquare } from "./shapes.js"; export const show = () => makeSquare(3).${call}();`,
  "src/chart.js": `import { Square } from "./shapes.js"; export const show = () => "chart " + new Square(4).computeTheArea();`,
});
const PRINTED = "main has run\nshapes have loaded\na square of 9\nchart 16\n";

/** What each bundler needs to give the shapes a chunk, and each chunk a name that shows what it is. */
const SPLITTING = {
  webpack: (out, hash = "contenthash") => ({
    output: { path: out, chunkFilename: `[name]-[${hash}].js` },
    optimization: { chunkIds: "named", splitChunks: { chunks: "all", minSize: 0 } },
  }),
};

async function build(name, files, options, more = SPLITTING[name]) {
  const dir = project({ files: { ...files, "out/package.json": JSON.stringify({ type: bundlers[name].type }) } });
  const out = path.join(dir, "out");
  await bundlers[name].build(dir, out, options, more?.(out));
  const names = filesUnder(out).filter((file) => file.endsWith(".js"));
  const scripts = new Map(names.map((file) => [file, fs.readFileSync(path.join(out, file), "utf8")]));
  return { out, scripts, all: [...scripts.values()].join("\n"), run: (...words) => node([path.join(out, "main.js"), ...words]) };
}

function assertHashesAreTrue(first, second) {
  const shapes = [first, second].map(({ scripts }) => [...scripts].find(([, code]) => code.includes("shapes have loaded")));
  assert.notEqual(shapes[0][1], shapes[1][1]);
  assert.notEqual(shapes[0][0], shapes[1][0]);
  for (const [file, code] of first.scripts) if (file !== "main.js" && second.scripts.has(file)) assert.equal(second.scripts.get(file), code, file);
}

for (const name of Object.keys(bundlers).filter((name) => !bundlers[name].isSingle)) {
  describe(`${name}, across chunks`, () => {
    for (const options of [{ together: true }, { level: "O3" }, { level: "Os" }, PROMISE, { ...PROMISE, scopes: true }, { assume: ["whole-program"] }]) {
      it(`keeps the behaviour, and lazy chunks lazy, with ${JSON.stringify(options)}`, async () => {
        const { out, scripts, all, run } = await build(name, application(), options);
        assert.equal(run("report", "chart"), PRINTED);
        // At -O3 and -Os it goes by proof, if the chunks are in a format that is followed.
        if (options.assume || !options.level) assert.equal(all.includes("dead weight"), !options.assume);
        if (options.assume && options.level) assert.doesNotMatch(all, /describeForTheReport|computeTheArea/);
        assert.doesNotMatch(scripts.get("main.js"), /shapes have loaded/);
        for (const [file, code] of scripts) if (code.includes("shapes have loaded")) fs.rmSync(path.join(out, file));
        assert.equal(run(), "main has run\n");
      });
    }

    it("checks the promise in all chunks, and reports only a real breach", async () => {
      const checked = { assume: ["whole-program"], checkAssumptions: true };
      const report = 'process.on("exit", () => console.log(globalThis.__burnishBreaches.join()));';
      const withReport = (files) => ({ ...files, "src/main.js": report + files["src/main.js"] });
      assert.equal((await build(name, withReport(application()), checked)).run("report", "chart"), `${PRINTED}\n`);
      const breaking = { ...application(), "src/chart.js": 'import { Square } from "./shapes.js"; export const show = () => new Square(4)[process.env.METHOD]();' };
      const { out } = await build(name, withReport(breaking), checked);
      assert.match(node([path.join(out, "main.js"), "chart"], { env: { METHOD: "describeInBrief" } }), /^brief 4\n.*src\/(chart\.js:1|shapes\.js:7):\d+: breach of whole-program: `describeInBrief`/m);
    });

    it("keeps the names that an excluded chunk mentions, and those that are listed", async () => {
      const { all, run } = await build(name, application(), { ...PROMISE, exclude: /report/, keepNames: ["describeInBrief"] });
      assert.equal(run("report", "chart"), PRINTED);
      assert.match(all, /describeForTheReport\(\) ?\{/);
      assert.match(all, /describeInBrief/);
      assert.doesNotMatch(all, /dead weight|computeTheArea/);
    });

    for (const scopes of [false, true]) {
      it(`changes the hash of a chunk that only another chunk's edit has changed${scopes ? ", under scopes" : ""}`, async () => {
        const [first, second] = [await build(name, application(), { ...PROMISE, scopes }), await build(name, application("describeInBrief"), { ...PROMISE, scopes })];
        assert.equal(second.run("report"), "main has run\nshapes have loaded\nbrief 3\n");
        assertHashesAreTrue(first, second);
      });
    }

    it("keeps the exports of a library, also those that its own chunks import", async () => {
      const files = {
        "src/main.js": `
          export function measure(text) { return text.length; }
          export const LIMIT = 7;
          export const load = () => import("./late.js");
          export * from "./more.js";`,
        "src/more.js": "export function unused() { return 1; }",
        "src/late.js": `import { LIMIT, measure } from "./main.js"; export const size = measure("abc") + LIMIT; export const spare = 2;`,
      };
      const more = { webpack: (out) => ({ output: { path: out, library: { type: "commonjs2" } } }) }[name];
      const { out } = await build(name, files, { level: "Os" }, more);
      const file = path.join(out, "main.js");
      const library = bundlers[name].type === "module" ? await import(file) : require(file);
      const { size, spare } = await library.load();
      assert.deepEqual([library.measure("four"), library.LIMIT, library.unused(), size, spare], [4, 7, 1, 10, 2]);
    });
  });
}

describe("exports that only an application's chunks use", () => {
  const files = {
    ...application(),
    "src/shapes.js": `
      console.log("shapes have loaded");
      export const LIMIT = 12345;
      export function describeAtLength(side) { for (let i = 0; i < side; i++) console.log("side", i); return side; }`,
    "src/report.js": `import { LIMIT, describeAtLength } from "./shapes.js"; export const show = () => describeAtLength(1) + LIMIT;`,
    "src/chart.js": `import { describeAtLength } from "./shapes.js"; export const show = () => describeAtLength(2);`,
  };
  const unminified = { rollup: undefined, rolldown: () => ({ output: { format: "es", minify: false } }), esbuild: () => ({ minify: false }) };
  for (const [name, more] of Object.entries(unminified)) {
    it(`are not public in ${name}, unless \`together\` is false`, async () => {
      const [together, apart] = [await build(name, files, { level: "Os" }, more), await build(name, files, { level: "Os", together: false }, more)];
      fs.writeFileSync(path.join(together.out, "package.json"), '{ "type": "module" }');
      assert.equal(together.run("report"), "main has run\nshapes have loaded\nside 0\n12346\n");
      assert.doesNotMatch(together.all, /function describeAtLength/);
      assert.match(apart.all, /function describeAtLength/);
    });
  }

  it("stay if another plug-in has added one to an entry", async () => {
    const { out } = await build("rollup", application(), { level: "Os" }, () => ({ output: { footer: ({ isEntry }) => (isEntry ? "export const added = 5;" : "") } }));
    assert.equal(node(["--input-type=module", "-e", `console.log((await import(${JSON.stringify(path.join(out, "main.js"))})).added)`]), "main has run\n5\n");
  });

  for (const name of ["rollup", "rolldown"]) {
    it(`are found among hundreds of chunks in ${name}`, async () => {
      const numbers = Array.from({ length: 300 }, (_, number) => number);
      const pages = Object.fromEntries(numbers.map((number) => [`src/page${number}.js`, `export default ${number};`]));
      const main = `Promise.all([${numbers.map((number) => `import("./page${number}.js")`)}]).then((all) => console.log(all.reduce((sum, page) => sum + page.default, 0)));`;
      assert.equal((await build(name, { ...pages, "src/main.js": main }, PROMISE)).run(), "44850\n");
    });
  }
});

describe("an object that goes from chunk to chunk", () => {
  const files = (use) => ({
    ...application(),
    "src/shapes.js": `
      console.log("shapes have loaded");
      export class Box { constructor(side) { this.side = side; this.label = "an unread label"; } area() { return this.side ** 2; } volume() { return "never called"; } }
      export const unit = { side: 2, note: "an unread note" };`,
    "src/report.js": `import { Box, unit } from "./shapes.js"; export const show = () => new Box(unit.side).area();`,
    "src/chart.js": `import { Box } from "./shapes.js"; export const show = () => ${use};`,
  });
  const settings = { rollup: undefined, rolldown: () => ({ output: { format: "es" } }), esbuild: undefined, webpack: SPLITTING.webpack };
  for (const [name, more] of Object.entries(settings)) {
    const built = async (use) => {
      const result = await build(name, files(use), { level: "Os" }, more);
      if (name !== "webpack") fs.writeFileSync(path.join(result.out, "package.json"), '{ "type": "module" }');
      return result;
    };
    it(`escapes in ${name} only if some chunk lets it`, async () => {
      const followed = await built("new Box(3).area()");
      assert.equal(followed.run("report", "chart"), "main has run\nshapes have loaded\n4\n9\n");
      assert.doesNotMatch(followed.all, /an unread|never called/);
      const escaping = await built("Object.values(Object.assign(globalThis, { box: new Box(3) }).box).join()");
      assert.equal(escaping.run("chart"), "main has run\nshapes have loaded\n3,an unread label\n");
      assert.match(escaping.all, /never called/);
    });
  }
});

describe("webpack's registry", () => {
  const unconcatenated = (more = {}) => (out) => ({ ...more, output: { path: out, ...more.output }, optimization: { concatenateModules: false } });

  it("keeps its runtime where no chunk is loaded", async () => {
    const files = { "src/lib.js": "export class Point { x = 1; }", "src/main.js": 'import { Point } from "./lib.js"; console.log(new Point().x);' };
    const more = unconcatenated({ entry: { main: "./src/main.js", other: "./src/main.js" } });
    assert.equal((await build("webpack", files, { level: "O3" }, more)).run(), "1\n");
  });

  it("is seen through `this` by a function that is called on its module", async () => {
    const files = {
      "src/lib.js": "export const table = { first: 1, second: 2 }; export function read() { return Object.values(this).find((it) => it.first).second; }",
      "src/main.js": 'import * as lib from "./lib.js"; console.log(lib.table.first, lib.read());',
    };
    const more = unconcatenated({ entry: { main: "./src/main.js", other: "./src/main.js" } });
    assert.equal((await build("webpack", files, { level: "O3" }, more)).run(), "1 2\n");
  });

  it("counts the uses in a chunk whose name is not that of a script", async () => {
    const files = {
      "src/lib.js": "export const settings = { early: Math.min(1), late: Math.min(2) };",
      "src/late.js": 'import { settings } from "./lib.js"; console.log(settings.late);',
      "src/main.js": 'import { settings } from "./lib.js"; console.log(settings.early); import("./late.js");',
    };
    const more = unconcatenated({ entry: { main: "./src/main.js", other: "./src/main.js" }, output: { chunkFilename: "[id].chunk" } });
    assert.equal((await build("webpack", files, { level: "Os" }, more)).run(), "1\n2\n");
  });
});

describe("hashes", () => {
  it("follow in webpack's [chunkhash], which is fixed before the plug-in runs", async () => {
    const more = (out) => SPLITTING.webpack(out, "chunkhash");
    assertHashesAreTrue(await build("webpack", application(), PROMISE, more), await build("webpack", application("describeInBrief"), PROMISE, more));
  });

  it("are the same in esbuild's files, maps and metafile, on disk or not", async () => {
    const dir = project({ files: application() });
    const burnish = (await import("../dist/plugins/esbuild.js")).default;
    const settings = { absWorkingDir: dir, entryPoints: ["src/main.js"], bundle: true, splitting: true, format: "esm", sourcemap: true, outdir: "out" };
    const make = (write) => require("esbuild").build({ ...settings, entryNames: "[hash]/[name]", write, logLevel: "silent", plugins: [burnish(PROMISE)] });
    const [held, written] = [await make(false), await make(true)];
    const onDisk = filesUnder(path.join(dir, "out")).map((file) => `out/${file}`).sort();
    assert.deepEqual(Object.keys(written.metafile.outputs).sort(), onDisk);
    assert.deepEqual(held.outputFiles.map((file) => path.relative(dir, file.path)).sort(), onDisk);
    for (const file of held.outputFiles) assert.equal(file.text, fs.readFileSync(file.path, "utf8"));
    fs.writeFileSync(path.join(dir, "package.json"), '{ "type": "module" }');
    assert.equal(node([path.join(dir, onDisk.find((file) => file.endsWith("main.js"))), "report", "chart"]), PRINTED);
  });
});

describe("whole-program", () => {
  const page = {
    "index.html": '<script type="module" src="./main.js"></script>',
    "main.js": `
      class Store { readByTheWorker() { return "stored"; } neverCalledByAnyone() { return "dead weight"; } }
      const [store, worker] = [new Store(), new Worker(new URL("./worker.js", import.meta.url), { type: "module" })];
      worker.onmessage = async ({ data }) => (document.title = store[data]() + (await import("./late.js")).default());`,
    "worker.js": "new Proxy({}, { get: (_, name) => () => postMessage(name) }).readByTheWorker();",
    "late.js": "export default () => ' late';",
  };
  const vite = async (files, config = {}) => {
    const root = project({ files });
    const burnish = (await import("../dist/plugins/vite.js")).default;
    await (await import("vite")).build({ root, configFile: false, logLevel: "silent", plugins: [burnish(PROMISE)], build: { assetsInlineLimit: 0 }, ...config });
    return path.join(root, "dist");
  };

  it("reads the workers of a Vite page", async (test) => {
    const out = await vite(page);
    const tab = await open(test, out);
    await tab.waitForFunction('document.title === "stored late"');
    for (const file of filesUnder(out)) assert.doesNotMatch(fs.readFileSync(path.join(out, file), "utf8"), /dead weight/);
  });

  it("is refused in the build of a Vite worker", async () => {
    const burnish = (await import("../dist/plugins/vite.js")).default;
    await assert.rejects(vite(page, { worker: { plugins: () => [burnish(PROMISE)] } }), /cannot assume `whole-program`: Vite builds a worker before the page/);
  });

  it("is refused in a library build", async () => {
    await assert.rejects(vite(page, { build: { lib: { entry: "main.js", formats: ["es"] } } }), /cannot assume `whole-program`: this is a library build/);
  });

  it("is refused if a script among the assets uses a method, and only then", async () => {
    const files = (script) => ({ ...page, "main.js": `import url from "./extra.js?url"; console.log(url);\n${page["main.js"]}`, "extra.js": script });
    await vite(files("console.log(1);"));
    await assert.rejects(vite(files("app.neverCalledByAnyone();")), /cannot assume `whole-program`: assets\/extra-.*\.js came too late/);
  });

  it("is refused where builds share modules, and without `together`", async () => {
    const { ModuleFederationPlugin } = require("webpack").container;
    const plugins = [new ModuleFederationPlugin({ name: "app" }), (await import("../dist/plugins/webpack.js")).default(PROMISE)];
    assert.throws(() => require("webpack")({ mode: "production", plugins }), /cannot assume `whole-program`: ModuleFederationPlugin/);
    await assert.rejects(build("rollup", application(), { ...PROMISE, together: false }), /`together` cannot be false/);
    const dir = project({ files: { "src/main.js": "console.log(1);" } });
    await assert.rejects(metro("hermes-stable", dir, path.join(dir, "out"), { ...PROMISE, registry: "shared" }), /cannot assume `whole-program`/);
  });
});

describe("compileTogether", () => {
  const toFiles = (sources) => Object.entries(sources).map(([fileName, code]) => ({ fileName, code }));
  const run = (sources) => node([path.join(project({ files: { ...sources, "package.json": '{ "type": "module" }' } }), "main.js")]);

  /** Each prints the same compiled as it does as written. */
  const PROGRAMS = {
    "a cycle that calls a hoisted function before its module's imports have run": {
      "main.js": 'import "./a.js";',
      "a.js": 'import "./b.js"; import { K, read } from "./c.js"; export function early() { return [() => K, read].map((f) => { try { return f(); } catch (e) { return e.name; } }); }',
      "b.js": 'import { early } from "./a.js"; console.log(early()); setTimeout(() => console.log(early()));',
      "c.js": "export const K = 1; const inner = 2; export function read() { return inner; }",
    },
    "live bindings, and a store to an import": {
      "main.js": 'import { n, bump, spare } from "./a.js"; bump(); console.log(n); try { spare = 1; } catch (e) { console.log(e.name); }',
      "a.js": "export let n = 0; export var spare = 0; export function bump() { n++; }",
    },
    "re-exports, stars and defaults": {
      "main.js": 'import d, { one, two, three, anonymous } from "./index.js"; console.log(d(), one, two(), three, anonymous.name);',
      "index.js": 'import { three } from "./b.js"; export * from "./a.js"; export { default, two, unused } from "./b.js"; export { three }; export { default as anonymous } from "./a.js"; import "./c.js";',
      "a.js": "export const one = -0, other = 5; export default () => 1;",
      "b.js": "export default function () { return 0; } export const two = () => 2, three = [3]; export function unused() {}",
      "c.js": 'export default console.log("an unused default still runs");',
    },
    "a name that two stars give": {
      "main.js": 'import * as all from "./index.js"; console.log(Object.keys(all));',
      "index.js": 'export * from "./a.js"; export * from "./b.js";',
      "a.js": "export const same = 1, a = 1;",
      "b.js": "export const same = 2, b = 1;",
    },
    "namespaces, and computed or hidden imports": {
      "main.js": `import { a } from "./a.js"; import { b } from "./b.js"; import * as c from "./c.js";
        console.log(a, b, Object.keys(c), Object.keys(await import("./" + ["a"][0] + ".js")), Object.keys(await import("./b.js?again")));`,
      "a.js": "export const a = 1, moreOfA = 2;",
      "b.js": "export const b = 1, moreOfB = 2;",
      "c.js": "export const c = 1, moreOfC = 2;",
    },
    "an import that only eval reads": { "main.js": 'import { a } from "./a.js"; console.log(eval("a"));', "a.js": "export const a = 1;" },
    "names and text of functions": {
      "main.js": 'import { named, called, sent } from "./a.js"; console.log(named.name, called(), (0, eval)(`(${sent})`)(2));',
      "a.js": "export function named() {} export function called() { return 1; } export function sent(x) { return x * 2; }",
    },
    "a method that another file replaces, and prototypes that are literals": {
      "main.js": 'import { Base, Old, run } from "./a.js"; Base.prototype.takeOneStep = function () { return 2; }; console.log(run(), new Old().stillInUse());',
      "a.js": `import { helper } from "./b.js"; export class Base { takeOneStep() { return 1; } }
        export function run() { const base = new Base(); let sum = 0; for (let i = 0; i < 3; i++) sum += base.takeOneStep(); return sum; }
        export function Old() { this.n = 4; } Old.prototype = { stillInUse: function () { return this.n; }, outOfUse: function () { return helper(); } };`,
      "b.js": "export function helper() { return 5; }",
    },
    "classes that inherit across files, CommonJS and top-level await": {
      "main.js": 'import { Base, Unused } from "./a.js"; import helper from "./b.cjs"; Unused.flag = 1; class Heir extends Base { stepOfHeir() { return 2; } } console.log(new Heir().runAllSteps(), helper(new Base()));',
      "a.js": "await 0; export class Base { runAllSteps() { return this.stepOfHeir(); } calledByHelper() { return 3; } } export class Unused {}",
      "b.cjs": "module.exports = (base) => base.calledByHelper();",
    },
  };
  for (const [title, sources] of Object.entries(PROGRAMS)) {
    it(`keeps ${title}`, () => {
      const expected = run(sources);
      for (const options of [{}, { level: "O3" }, { level: "Os" }, PROMISE, { ...PROMISE, level: "O3" }]) {
        const results = compileTogether(toFiles(sources), options);
        assert.equal(run(Object.fromEntries(Object.keys(sources).map((name, index) => [name, results[index].code]))), expected, JSON.stringify(options));
      }
    });
  }

  it("removes what no file needs, keeps an entry's exports, and gives the same on other threads", async () => {
    const files = toFiles({
      "src/main.ts": 'import { DEBUG, used } from "./lib/a.js"; if (DEBUG) console.log("debugging"); used();',
      "src/lib/a.ts": 'import { helper } from "../b.js"; export const DEBUG = false; export function used() {} export function unused() { helper(); }',
      "src/b.js": 'export function helper() { console.log("helping"); }',
    });
    const results = compileTogether(files, { level: "Os" });
    assert.doesNotMatch(results.map(({ code }) => code).join(), /debugging|helping|unused|DEBUG/);
    assert.deepEqual(await compileTogetherAsync(files, { level: "Os" }), results);
    assert.match(compileTogether(files.with(1, { ...files[1], entry: true }), { level: "Os" })[2].code, /helping/);
  });

  it("reports the file that has an error, and refuses bad lists", () => {
    assert.throws(() => compileTogether(toFiles({ "a.js": "export {};", "b.js": "(" })), (error) => error instanceof CompileError && error.fileName === "b.js");
    assert.throws(() => compileTogether([{ code: "" }]), /each must have a `fileName`/);
    assert.throws(() => compileTogether([{ fileName: "a.js", code: "" }, { fileName: "a.js", code: "" }]), /the same `fileName`/);
  });
});
