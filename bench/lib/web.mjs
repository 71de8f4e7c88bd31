// The ten whole applications in web/.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { fail, installed, run } from "./cache.mjs";
import { node24 } from "./engines.mjs";

/** An installed copy of web/, with each application as one script in its `dist`. */
export const webProject = () => installed(fileURLToPath(new URL("../web", import.meta.url)), (dir) => run(node24(), ["build.mjs"], dir));

/** Runs `file`, a build of the application `name`, on Node with a simulated DOM. Fails unless it prints the source's checksum. */
export function requireChecksum(name, file) {
  const project = webProject();
  const expected = fs.readFileSync(path.join(project, "expected.txt"), "utf8").split("\n").find((line) => line.startsWith(`${name} `));
  const { stdout, stderr } = spawnSync(node24(), [path.join(project, "check.mjs"), file], { encoding: "utf8" });
  if (stdout.trim() !== expected) fail(`wrong code: expected "${expected}", got "${stdout.trim()}"\n${stderr.slice(0, 2000)}`);
}
