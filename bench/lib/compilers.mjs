// One interface over burnish and its peers: compile every file of a folder into another folder.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { fail, filesUnder, installed, put } from "./cache.mjs";

export const burnish = path.resolve(process.env.BURNISH ?? fileURLToPath(new URL("../../target/release/burnish", import.meta.url)));
export const peersDir = () => installed(fileURLToPath(new URL("../peers", import.meta.url)));
export const load = (name) => createRequire(path.join(peersDir(), "package.json"))(name);

/** Each peer's own defaults; `names` turns on its option for keeping function and class names. */
export const peers = {
  terser: (code, { module, names }) =>
    load("terser").minify_sync(code, { module, keep_fnames: names, keep_classnames: names, format: { comments: false } }).code,
  "uglify-js": (code, { module, names }) => {
    const result = load("uglify-js").minify(code, { module, keep_fnames: names });
    if (result.error) throw result.error;
    return result.code;
  },
  esbuild: (code, { module, names }) =>
    load("esbuild").transformSync(code, { minify: true, keepNames: names, legalComments: "none", logLevel: "silent", format: module ? "esm" : undefined }).code,
  swc: (code, { module, names }) =>
    load("@swc/core").minifySync(code, { module, compress: true, mangle: true, keep_fnames: names, keep_classnames: names, format: { comments: false } }).code,
  oxc: (code, { module, names }) => {
    const keepNames = { function: names, class: names };
    const result = load("oxc-minify").minifySync(module ? "in.mjs" : "in.js", code, { module, compress: { keepNames }, mangle: { keepNames, toplevel: module } });
    if (result.errors.length > 0) throw new Error(result.errors[0].message);
    return result.code;
  },
  closure: (code) =>
    execFileSync(path.join(peersDir(), "node_modules/google-closure-compiler-linux/compiler"),
      ["-O", "SIMPLE", "-W", "QUIET", "--language_in", "UNSTABLE", "--language_out", "NO_TRANSPILE", "--rewrite_polyfills=false"],
      { input: code, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" }),
};

/** Lowers a script to ES5. The wrapper keeps the helpers private, as a module would. */
export const lowerToEs5 = (code) =>
  `(function () {\n${load("@swc/core").transformSync(code, { isModule: false, swcrc: false, jsc: { target: "es5" } }).code}\n})();`;

export const outputName = (file) => file.replace(/\.([cm]?)ts$/, ".$1js").replace(/\.[jt]sx$/, ".js");

/**
 * Compiles `from` into `to`. `compiler` is burnish's flags ("-O3 --ts-typeof") or a peer ("terser",
 * "terser+names"). A file that the compiler refuses is simply missing from `to`.
 */
export function compileFolder(compiler, from, to) {
  fs.mkdirSync(to, { recursive: true });
  if (compiler.startsWith("-")) {
    const { error, status, signal, stderr } = spawnSync(burnish, [from, "--out-dir", to, ...compiler.split(" ")], { maxBuffer: Infinity });
    if (error) fail(`cannot run burnish (${error.code}): build it with cargo build --release, or set BURNISH`);
    // A crash must not pass for a refusal.
    if (status !== 0 && status !== 1) fail(`burnish ${compiler} ended with ${signal ?? status}:\n${stderr}`);
    return;
  }
  const [name, option] = compiler.split("+");
  if (!peers[name]) fail(`unknown compiler ${compiler}`);
  for (const file of filesUnder(from).filter((file) => /\.[cm]?js$/.test(file))) {
    let code;
    try {
      code = peers[name](fs.readFileSync(path.join(from, file), "utf8"), { module: file.endsWith(".mjs"), names: option === "names" });
    } catch {
      continue;
    }
    put(path.join(to, file), code);
  }
}
