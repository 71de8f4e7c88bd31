// node npm/pack-release.mjs OUT PLATFORM...
//
// Packs each folder that build-addon.mjs made into OUT/platforms, and into OUT the portable package, with those as its
// optional dependencies. A plain `npm pack` lists none, since `npm ci` fails on one that is not on the registry.
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const [out, ...platforms] = process.argv.slice(2).map((folder) => path.resolve(folder));
if (platforms.length === 0) throw new Error("usage: node npm/pack-release.mjs OUT PLATFORM...");
const manifestIn = (folder) => JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));

function pack(cwd, destination) {
  fs.mkdirSync(destination, { recursive: true });
  execSync("npm pack --silent", { cwd, env: { ...process.env, npm_config_pack_destination: destination } });
}

platforms.forEach((folder) => pack(folder, path.join(out, "platforms")));

const [portable, copy] = [fileURLToPath(new URL(".", import.meta.url)), fs.mkdtempSync(path.join(out, "portable-"))];
const manifest = manifestIn(portable);
for (const name of [...manifest.files, "LICENSE", "README.md"]) fs.cpSync(path.join(portable, name), path.join(copy, name), { recursive: true });
manifest.optionalDependencies = Object.fromEntries(platforms.map(manifestIn).map(({ name, version }) => [name, version]));
fs.writeFileSync(path.join(copy, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
pack(copy, out);
fs.rmSync(copy, { recursive: true });
