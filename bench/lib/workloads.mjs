// The libraries and applications on which speed is measured.
import path from "node:path";
import { fileURLToPath } from "node:url";
import { installed, run } from "./cache.mjs";

/** A folder with each workload as one script, in a folder for each set: libraries, apps, apps-extra, beside and octane. */
export const bundledWorkloads = (source = fileURLToPath(new URL("../workloads", import.meta.url))) =>
  path.join(installed(path.resolve(source), (dir) => run("node", ["build.mjs"], dir)), "dist");
