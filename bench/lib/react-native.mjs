// Builds the app in bench/react-native with React Native's own command, with the Metro plug-in or without.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { cached, fail, installed, put, scratch } from "./cache.mjs";
import { node24 } from "./engines.mjs";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");

export const app = installed(here("../react-native"));
export const work = scratch();

// The package is copied, so that it finds the app's Metro, and not this checkout's.
if (!fs.existsSync(here("../../npm/dist"))) fail("there is no npm package: run make npm");
for (const name of ["dist", "package.json"]) {
  fs.cpSync(here(`../../npm/${name}`), path.join(work, "plugin/node_modules/burnish", name), { recursive: true });
}
fs.symlinkSync(path.join(app, "node_modules"), path.join(work, "node_modules"));

/** Runs Node in the app's folder, and gives what it printed. All builds of one run share Metro's cache. */
function node(words) {
  const env = { ...process.env, TMPDIR: work, TZ: "UTC", DO_NOT_TRACK: "1" };
  const { status, stdout, stderr } = spawnSync(node24(), words, { cwd: app, env, encoding: "utf8" });
  return status === 0 ? stdout : fail(stdout + stderr);
}

/**
 * Makes a folder with `index.bundle`, the whole app; `boot.js`, which starts that on a mock of the native side; and
 * `headless.bundle`, which runs the app's code in phases.
 */
export function bundle(name, options) {
  const [dir, config] = [path.join(work, name), path.join(work, "plugin", `${name}.config.js`)];
  const plain = `require(${JSON.stringify(path.join(app, "metro.config.js"))})`;
  put(config, `module.exports = ${options ? `require("burnish/metro")(${plain}, ${JSON.stringify(options)})` : plain};`);
  for (const entry of ["index", "headless"]) {
    const out = path.join(dir, `${entry}.bundle`);
    node(["node_modules/react-native/cli.js", "bundle", "--platform", "android", "--dev", "false", "--minify", "false",
      "--unstable-transform-profile", "hermes-stable", "--config", config, "--entry-file", `${entry}.js`,
      "--bundle-output", out, "--sourcemap-output", `${out}.map`, "--assets-dest", path.join(work, "assets")]);
  }
  put(path.join(dir, "boot.js"), [read(app, "mock.js"), read(dir, "index.bundle"), read(app, "tail.js")].join("\n"));
  return dir;
}

/** The headless bundle as Metro writes it. */
export const plainBundle = () =>
  path.join(cached(`${path.basename(app)}-plain`, (dir) => fs.cpSync(bundle("plain"), dir, { recursive: true })), "headless.bundle");

/** What a script prints on Node with these globals. With `profile`, it adds its counts to that file. */
export function runOnNode(script, globals = {}, profile = "") {
  const runner = `const [, script, globals, profile] = process.argv;
    const context = vm.createContext({ print: console.log, ...JSON.parse(globals) });
    vm.runInContext(fs.readFileSync(script, "utf8"), context);
    if (profile) setImmediate(() => fs.appendFileSync(profile, context.__burnishProfile()));`;
  const printed = node(["-e", runner, script, JSON.stringify(globals), profile]);
  return /^error/m.test(printed) || !/^(checksum|tree) /m.test(printed) ? fail(`${script} fails: ${printed.slice(0, 2000)}`) : printed;
}
