// The libraries and applications on which speed is measured.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { installed, run } from "./cache.mjs";
import { burnish } from "./compilers.mjs";
import { node24 } from "./engines.mjs";

/** A folder with each workload as one script, in a folder for each set: libraries, apps, beside and octane. */
export const bundledWorkloads = (source = fileURLToPath(new URL("../workloads", import.meta.url))) =>
  path.join(installed(path.resolve(source), (dir) => run("node", ["build.mjs"], dir)), "dist");

/** Runs a workload instrumented in `dir`, on other data than it is measured on, and gives the flag that uses its profile. */
export function train(input, dir) {
  const [instrumented, profile] = ["instrumented.js", "profile.json"].map((name) => path.join(dir, name));
  run(burnish, [input, "--profile-generate", "--out", instrumented]);
  fs.writeFileSync(instrumented, `globalThis.WORKLOAD_SEED = 2;${fs.readFileSync(instrumented, "utf8")}`);
  execFileSync(node24(), [instrumented], { env: { ...process.env, BURNISH_PROFILE: profile } });
  return ` --profile-use ${profile}`;
}
