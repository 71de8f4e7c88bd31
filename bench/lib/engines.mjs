// The engines that run compiled programs. Each is installed or built on first use.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { cached, fail, run } from "./cache.mjs";
import { load, peersDir } from "./compilers.mjs";

const versionOf = (program) => spawnSync(program, ["--version"], { encoding: "utf8" }).stdout ?? "";

function installNode(dir) {
  if (!versionOf("micromamba")) fail("the checks run on Node 24: put it on PATH, or micromamba, with which they install it");
  run("micromamba", ["create", "-y", "-q", "-p", `${dir}/env`, "-c", "conda-forge", "nodejs=24"]);
}

let node;

/** The first Node 24 on PATH, or else one from conda-forge. */
export const node24 = () =>
  (node ??= process.env.PATH.split(path.delimiter).map((dir) => path.resolve(dir, "node")).find((file) => versionOf(file).startsWith("v24."))
    ?? path.join(cached("node24", installNode), "env/bin/node"));

const quickjs = () =>
  path.join(cached("quickjs", (dir) => {
    fs.cpSync(fileURLToPath(new URL("../quickjs", import.meta.url)), dir, { recursive: true });
    run("cargo", ["build", "--release", "--locked", "--quiet", "--target-dir", "target"], dir);
  }), "target/release/quickjs-run");

const hermes = () => path.join(peersDir(), "node_modules/hermes-engine-cli/linux64-bin/hermes");

// Hermes 0.12 is the newest build that npm carries as a runnable engine; it predates these built-ins.
const HERMES_HOST = `(function () {
  var add = function (to, name, value) { Object.defineProperty(to, name, { value: value, writable: true, configurable: true }); };
  globalThis.console = { log: print };
  add(Array.prototype, "at", function (i) { return this[i < 0 ? this.length + i : i]; });
  add(Array.prototype, "toSorted", function (order) { return this.slice().sort(order); });
  add(Array.prototype, "with", function (i, value) { var copy = this.slice(); copy[i < 0 ? copy.length + i : i] = value; return copy; });
  add(Map, "groupBy", function (items, keyOf) {
    var groups = new Map(), i = 0;
    for (var item of items) { var key = keyOf(item, i++); groups.has(key) ? groups.get(key).push(item) : groups.set(key, [item]); }
    return groups;
  });
})();`;

/** `command` gives the command line that runs a script; `rounds` makes a workload last about a second. */
export const engines = {
  v8: { rounds: 10, command: (file) => [node24(), file] },
  jitless: { rounds: 2, command: (file) => [node24(), "--jitless", file] },
  quickjs: { rounds: 1, command: (file) => [quickjs(), file] },
  // As React Native ships code: lowered to ES5 first, and compiled to bytecode ahead of time.
  hermes: {
    rounds: 1,
    // The wrapper keeps the lowering helpers private, as a module would.
    lower: (code) => `(function () {\n${load("@swc/core").transformSync(code, { isModule: false, swcrc: false, jsc: { target: "es5" } }).code}\n})();`,
    prelude: HERMES_HOST,
    command(file) {
      run(hermes(), ["-O", "-w", "-emit-binary", "-out", `${file}.hbc`, file]);
      return [hermes(), `${file}.hbc`];
    },
  },
};
