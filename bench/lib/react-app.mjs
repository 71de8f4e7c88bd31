// react-app/, in a folder outside the checkout, with the packages installed from their tarballs.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { installed, run, scratch } from "./cache.mjs";
import { node24 } from "./engines.mjs";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const TIMER = 'data:text/javascript,process.on("exit", () => console.log(Object.values(process.cpuUsage()).reduce((a, b) => a + b) / 1e6))';

export function installApp() {
  const cwd = scratch();
  fs.cpSync(installed(here("../react-app")), cwd, { recursive: true, verbatimSymlinks: true });
  const tarballs = execFileSync("npm", ["pack", "--silent", here("../../npm"), here("../../npm/native")], { cwd, encoding: "utf8" });
  run("npm", ["install", "--silent", "--no-audit", "--no-fund", ...tarballs.trim().split("\n")], cwd);
  return cwd;
}

/** Gives the CPU time of the whole process, in seconds. The app's config says what `env` can do. */
export function buildApp(cwd, outDir, env) {
  const words = ["--import", TIMER, "node_modules/vite/bin/vite.js", "build", "--outDir", outDir];
  return Number(execFileSync(node24(), words, { cwd, encoding: "utf8", env: { ...process.env, ...env } }).trim().split("\n").at(-1));
}
