// The engines that run compiled programs. Each is installed or built on first use, except Hermes V1.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { cached, fail, installed, run } from "./cache.mjs";
import { peersDir } from "./compilers.mjs";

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

/** Hermes V1, the engine of React Native. No registry carries a build of it that runs programs. */
export const hermesV1 = () => path.resolve(process.env.HERMES || fail("set HERMES to the `hermes` binary of Hermes V1, the engine of React Native"));

/** Hermes 0.12, the newest that npm carries. It serves only for checks of correctness. */
export const legacyHermes = () => path.join(peersDir(), "node_modules/hermes-engine-cli/linux64-bin/hermes");

/** Lowers a script as React Native's Babel preset does for Hermes. The wrapper keeps the helpers private, as a module would. */
export function lowerForHermes(code) {
  const cwd = installed(fileURLToPath(new URL("../react-native-preset", import.meta.url)));
  const preset = { dev: false, enableBabelRuntime: false, disableImportExportTransform: true, unstable_transformProfile: "hermes-stable" };
  const lowered = createRequire(path.join(cwd, "package.json"))("@babel/core").transformSync(code, {
    cwd,
    filename: "program.js",
    sourceType: "script",
    compact: false,
    presets: [["module:@react-native/babel-preset", preset]],
    // The preset refuses static blocks, so an app that uses a library with one, as three.js has, must add this.
    plugins: ["@babel/plugin-transform-class-static-block"],
  });
  return `(function () {\n${lowered.code}\n})();`;
}

// What the workloads use and Hermes may lack.
const HERMES_HOST = `(function () {
  var add = function (to, name, value) { if (!to[name]) Object.defineProperty(to, name, { value: value, writable: true, configurable: true }); };
  globalThis.console = { log: print };
  add(Array.prototype, "toSorted", function (order) { return this.slice().sort(order); });
})();`;

/** `command` gives the command line that runs a script; `rounds` makes a workload last about a second. */
export const engines = {
  v8: { title: "V8", rounds: 10, command: (file) => [node24(), file] },
  jitless: { title: "V8 with no JIT", rounds: 2, command: (file) => [node24(), "--jitless", file] },
  quickjs: { title: "QuickJS", rounds: 1, command: (file) => [quickjs(), file] },
  // As React Native ships code: through its Babel preset, and compiled to bytecode ahead of time.
  hermes: {
    title: "Hermes V1",
    rounds: 2,
    lower: lowerForHermes,
    prelude: HERMES_HOST,
    command(file) {
      run(hermesV1(), ["-O", "-w", "-emit-binary", "-out", `${file}.hbc`, file]);
      return [hermesV1(), `${file}.hbc`];
    },
  },
};
