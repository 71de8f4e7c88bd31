// A release, installed into an empty folder, with the platforms' packages on a registry of this test's own. The release
// workflow runs this file on every platform, so it needs nothing but Node.
import assert from "node:assert/strict";
import { exec, execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { filesUnder, put, scratch } from "../../bench/lib/cache.mjs";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const cwd = fs.realpathSync(scratch());
const read = (...parts) => fs.readFileSync(path.join(cwd, ...parts), "utf8");
const own = JSON.parse(fs.readFileSync(here("../native/package.json"), "utf8"));
const { name, version } = own;
const foreign = { name: "@burnish/aix-ppc64", version, os: ["aix"], cpu: ["ppc64"] };

before(async () => {
  put(path.join(cwd, "foreign/package.json"), JSON.stringify(foreign));
  execFileSync(process.execPath, [here("../pack-release.mjs"), "tarballs", here("../native"), "foreign"], { cwd });
  const server = http.createServer(({ url, headers }, response) => {
    const manifest = [own, foreign].find((it) => `/${it.name}` === decodeURIComponent(url));
    if (!manifest) return response.end(fs.readFileSync(path.join(cwd, "tarballs/platforms", path.basename(url))));
    const tarball = `http://${headers.host}/${manifest.name.slice(1).replace("/", "-")}-${version}.tgz`;
    response.end(JSON.stringify({ name: manifest.name, versions: { [version]: { ...manifest, dist: { tarball } } } }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    put(path.join(cwd, "package.json"), "{}");
    put(path.join(cwd, ".npmrc"), `@burnish:registry=http://127.0.0.1:${server.address().port}/\nnoproxy=127.0.0.1\ncache=cache\n`);
    await promisify(exec)(`npm install --no-audit --no-fund ./tarballs/burnish-${version}.tgz`, { cwd });
  } finally {
    server.close();
  }
});

const attempt = (backend, ...words) =>
  spawnSync(process.execPath, words, { cwd, encoding: "utf8", maxBuffer: Infinity, env: { ...process.env, BURNISH_BACKEND: backend } });

function node(backend, ...words) {
  const { status, stdout, stderr } = attempt(backend, ...words);
  assert.equal(status, 0, stderr);
  return stdout;
}

fs.cpSync(here("../../bench/workloads/apps"), path.join(cwd, "src"), { recursive: true });
// Large enough for the addon to share it between threads.
put(path.join(cwd, "src/large.js"), Array.from({ length: 3000 }, (_, n) => `const f${n} = (x) => x * ${n}; export const g${n} = (y) => f${n}(y) + "é";`).join("\n"));

test("npm installs only the package that fits, which has no install script and is used unasked", () => {
  assert.deepEqual(fs.readdirSync(path.join(cwd, "node_modules/@burnish")), [path.basename(name)]);
  assert.equal(JSON.parse(read("node_modules", name, "package.json")).scripts, undefined);
  assert.equal(node("", "-p", 'require("burnish").backend'), "native\n");
  assert.equal(node("wasm", "-p", 'require("burnish").backend'), "wasm\n");
});

test("the command gives the same bytes as WebAssembly", () => {
  for (const backend of ["native", "wasm"]) node(backend, "node_modules/burnish/dist/cli.js", "src", "--out-dir", backend, "-O3", "--map");
  const files = filesUnder(path.join(cwd, "native"));
  assert.ok(files.length > 16);
  assert.deepEqual(files.filter((file) => read("native", file) !== read("wasm", file)), []);
});

test("so does the API, on any number of threads, in a worker, and on deep input", () => {
  put(path.join(cwd, "api.cjs"), `
    const { compile, compileAsync } = require("burnish");
    const { Worker, isMainThread } = require("node:worker_threads");
    const large = require("node:fs").readFileSync("src/large.js", "utf8");
    const deep = "x = " + "[".repeat(20000) + "]".repeat(20000);
    (async () => {
      const results = [compile(large, { threads: 4 }), await compileAsync(large, { threads: 1 }), compile(deep, { level: "Os" }), await compileAsync(deep, { level: "Os" })];
      console.log(JSON.stringify(results.map(({ code }) => code)));
      if (isMainThread) new Worker(__filename);
    })();`);
  const printed = node("native", "api.cjs");
  assert.ok(printed === node("wasm", "api.cjs"));
  const [main, worker] = printed.trimEnd().split("\n");
  const [shared, alone] = JSON.parse(main);
  assert.ok(main === worker && shared === alone);
  assert.match(alone, /y \* 2999 \+ "é"/);
});

test("an addon that cannot be loaded leaves WebAssembly, unless native code is demanded", () => {
  fs.writeFileSync(path.join(cwd, "node_modules", name, "burnish.node"), "damaged");
  assert.equal(node("", "-p", 'const { backend, compile } = require("burnish"); backend + compile("f(1 + 2)").code'), "wasmf(3);\n\n");
  assert.match(attempt("native", "-p", 'require("burnish")').stderr, /BURNISH_BACKEND is native, but @burnish\/.* cannot be loaded/);
  assert.match(attempt("fast", "-p", 'require("burnish")').stderr, /must be native or wasm/);
});
