// Everything the checks download or build lives in one cache folder, outside the checkout.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const root = path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), ".cache"), "burnish-acceptance");

export function fail(message) {
  console.log(message);
  process.exit(1);
}

export const run = (command, args, cwd) => execFileSync(command, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });

/** The cache folder `name`, filled by `fill` the first time it is asked for. */
export function cached(name, fill) {
  const dir = path.join(root, name);
  const done = `${dir}.done`;
  if (!fs.existsSync(done)) {
    fs.rmSync(dir, { recursive: true, force: true });
    fs.mkdirSync(dir, { recursive: true });
    fill(dir);
    fs.writeFileSync(done, "");
  }
  return dir;
}

/** Paths of all files under `dir`, relative to it, sorted. */
export const filesUnder = (dir) =>
  fs.readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(dir, path.join(entry.parentPath, entry.name)))
    .sort();

/** Writes a file, making its folders first. */
export function put(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

/** A copy of the npm project in `source` with its dependencies installed, redone when `source` changes. */
export function installed(source, after = () => {}) {
  const hash = createHash("sha256");
  for (const file of filesUnder(source)) hash.update(fs.readFileSync(path.join(source, file)));
  return cached(`${path.basename(source)}-${hash.digest("hex").slice(0, 10)}`, (dir) => {
    fs.cpSync(source, dir, { recursive: true });
    run("npm", ["install", "--silent", "--ignore-scripts", "--no-audit", "--no-fund"], dir);
    after(dir);
  });
}

/** A folder that is removed when the process ends. */
export function scratch() {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), "burnish-"));
  process.on("exit", () => fs.rmSync(dir, { recursive: true, force: true }));
  return dir;
}
