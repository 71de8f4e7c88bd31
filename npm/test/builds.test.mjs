// Other kinds of build: watchers, Vite's server, library and worker builds, and the `system` and `amd` formats.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import * as vite from "vite";
import { filesUnder, put } from "../../bench/lib/cache.mjs";
import esbuildPlugin from "../dist/plugins/esbuild.js";
import rollupPlugin from "../dist/plugins/rollup.js";
import vitePlugin from "../dist/plugins/vite.js";
import webpackPlugin from "../dist/plugins/webpack.js";
import { bundlers } from "./bundlers.mjs";
import { node, open, project } from "./support.mjs";

const require = createRequire(import.meta.url);
const FAST = { level: "O3", tune: "jitless" };
const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
const codeIn = (out) => filesUnder(out).filter((file) => /\.[cm]?js$/.test(file)).map((file) => read(out, file)).join("\n");
const viteBuild = (root, config) => vite.build({ root, configFile: false, logLevel: "warn", plugins: [vitePlugin(FAST)], ...config });

/** Only burnish reduces this to a number: the bundlers' minifiers keep the object or the call. */
const computing = (n) => `const area = (box) => box.w * box.h; const grown = (n) => ({ w: n + 1, h: n + 2 }); const answer = area(grown(${n}));`;

describe("a watcher compiles each change", { timeout: 300_000 }, () => {
  function onEnd(watcher, done) {
    watcher.on("event", ({ code, error }) => (code === "ERROR" || code === "END") && done(error));
    return () => watcher.close();
  }
  const rollupLike = (name) => async (dir, options, done) =>
    onEnd((await import(name)).watch({ input: path.join(dir, "src/main.js"), output: { dir: path.join(dir, "out"), sourcemap: true }, plugins: [rollupPlugin(options)], logLevel: "warn" }), done);
  // Each starts watching, calls `done` after each build, and gives a function that stops it.
  const watchers = {
    rollup: rollupLike("rollup"),
    rolldown: rollupLike("rolldown"),
    vite: async (dir, options, done) =>
      onEnd(await viteBuild(dir, { plugins: [vitePlugin(options)], build: { watch: {}, ssr: "src/main.js", outDir: "out", sourcemap: true } }), done),
    webpack(context, options, done) {
      const config = { context, mode: "production", entry: "./src/main.js", devtool: "source-map", output: { path: path.join(context, "out") }, infrastructureLogging: { level: "warn" } };
      const watching = require("webpack")({ ...config, cache: true, plugins: [webpackPlugin(options)] }).watch({}, (error, stats) => done(error ?? stats.compilation.errors[0]));
      return () => new Promise((resolve) => watching.close(resolve));
    },
    async esbuild(absWorkingDir, options, done) {
      const last = { name: "last", setup: (host) => host.onEnd(({ errors }) => done(errors[0])) };
      const context = await require("esbuild").context({ absWorkingDir, entryPoints: ["src/main.js"], bundle: true, outdir: "out", sourcemap: true, logLevel: "warning", plugins: [esbuildPlugin(options), last] });
      await context.watch();
      return () => context.dispose();
    },
  };
  for (const [name, watch] of Object.entries(watchers)) {
    test(name, async (t) => {
      const source = (n) => `${"\n".repeat(n)}${computing(n)} console.log(answer);`;
      const dir = project({ files: { "package.json": '{ "type": "module" }', "src/main.js": source(5) } });
      const [builds, remarks] = [new EventEmitter(), path.join(dir, "remarks.txt")];
      let finished = 0;
      t.after(await watch(dir, { ...FAST, remarks }, (error) => void (finished++, builds.emit(error ? "error" : "built", error))));
      // A watcher may build more than once for one change, and may miss a change that comes as it starts.
      const until = async (text, poke) => {
        const timer = setInterval(poke, 1000);
        try {
          while (finished === 0 || !read(dir, "out/main.js").includes(text)) await once(builds, "built", { signal: t.signal });
        } finally {
          clearInterval(timer);
        }
      };
      await until("console.log(42)", () => {});
      await until("console.log(72)", () => put(path.join(dir, "src/main.js"), source(7)));
      assert.deepEqual([...new Set(read(remarks).match(/^src\/main\.js:\d+/gm))], ["src/main.js:8"]);
    });
  }
});

test("vite: one config builds a client and a server, whose externals and exports stay", async () => {
  const root = project({ files: {
    "package.json": '{ "type": "module" }',
    "index.html": '<script type="module" src="./client.js"></script>',
    "client.js": `${computing(5)} document.title = answer;`,
    "server.js": `import { basename } from "node:path"; ${computing(7)}
      export let renders = 0;
      export const render = async (url) => (renders++, [basename(url), answer, import.meta.env.SSR, (await import("./page.js")).default].join());`,
    "page.js": 'export default "page";',
  } });
  const environments = { client: { build: { outDir: "client" } }, ssr: { build: { outDir: "server", ssr: "server.js" } } };
  await (await vite.createBuilder({ root, configFile: false, logLevel: "warn", plugins: [vitePlugin(FAST)], environments, builder: {} })).buildApp();
  assert.match(codeIn(path.join(root, "client")), /document\.title=42/);
  assert.match(codeIn(path.join(root, "server")), /\b72\b/);
  const server = await import(pathToFileURL(path.join(root, "server/server.js")));
  assert.deepEqual([await server.render("/a/b"), server.renders], ["b,72,true,page", 1]);
});

test("vite: a library works in each format, and keeps its annotations for the next bundler", async () => {
  const root = project({ files: { "package.json": "{}", "lib.js": `${computing(5)} export const get = () => answer; export const unused = /* @__PURE__ */ globalThis.String(1);` } });
  await viteBuild(root, { build: { lib: { entry: "lib.js", name: "Lib", fileName: "lib", formats: ["es", "cjs", "umd", "iife"] } } });
  const file = (name) => path.join(root, "dist", name);
  const libraries = [await import(pathToFileURL(file("lib.mjs"))), require(file("lib.js")), require(file("lib.umd.js")), new Function(`${read(file("lib.iife.js"))}; return Lib;`)()];
  assert.deepEqual(libraries.map(({ get }) => [get(), /\b42\b/.test(get)]), Array(4).fill([42, true]));
  assert.match(read(file("lib.mjs")), /__PURE__/);
  assert.equal(node(["--input-type=module", "-e", 'import { get } from "./dist/lib.js"; console.log(get())'], { cwd: root }), "42\n");
});

describe("a worker is optimized, and answers its page", () => {
  const files = {
    "package.json": "{}",
    "index.html": '<link rel="icon" href="data:,"><script type="module" src="./main.js"></script>',
    "main.js": 'new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => (document.title = data);',
    "worker.js": `${computing(5)} postMessage(answer);`,
  };
  async function check(t, out) {
    assert.match(codeIn(out), /postMessage\(42\)/);
    const page = await open(t, out);
    await page.waitForFunction(() => document.title);
    assert.equal(await page.title(), "42");
  }
  for (const format of ["iife", "es"]) {
    test(`vite, as ${format}`, async (t) => {
      const root = project({ files });
      await viteBuild(root, { worker: { format, plugins: () => [vitePlugin(FAST)] } });
      await check(t, path.join(root, "dist"));
    });
  }
  test("webpack", async (t) => {
    const dir = project({ files: { ...files, "out/index.html": '<link rel="icon" href="data:,"><script src="./main.js"></script>' } });
    await bundlers.webpack.build(dir, path.join(dir, "out"), FAST, { target: "web", entry: "./main.js" });
    await check(t, path.join(dir, "out"));
  });
});

describe("chunks for a module loader share live bindings and load on demand", () => {
  const loaders = {
    system: `const { System } = require(${JSON.stringify(require.resolve("systemjs"))}); System.import(require("node:url").pathToFileURL("main.js").href);`,
    amd: `const load = require(${JSON.stringify(require.resolve("requirejs"))}); load.config({ baseUrl: process.cwd() }); load(["main"], () => {});`,
  };
  for (const [format, loader] of Object.entries(loaders)) {
    test(format, async () => {
      const dir = project({ from: "project" });
      const printed = async (name, options) => {
        await bundlers.rollup.build(dir, path.join(dir, name), options, { output: { format } });
        return node(["-e", loader], { cwd: path.join(dir, name) }).split("\n").slice(0, 2).join("\n");
      };
      const plain = await printed("plain");
      assert.match(plain, /^energy \d+ checks 2\nRangeError: négatif 😀$/);
      for (const level of ["O2", "O3", "Os"]) assert.equal(await printed(level, { level }), plain);
      assert.doesNotMatch(codeIn(path.join(dir, "O3")), /\bdot\(/);
    });
  }
});
