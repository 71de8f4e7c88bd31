// Builds the native addon for this machine, and makes its package in native/. That is also linked into node_modules, where
// the package in this folder finds it. The arguments go to `cargo build`.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const { version, license, engines } = JSON.parse(fs.readFileSync(here("package.json"), "utf8"));

const host = execFileSync("rustc", ["--print", "host-tuple"], { encoding: "utf8" }).trim();
const environment = /-linux-(gnu|musl)$/.exec(host)?.[1];
const platform = [process.platform, process.arch, environment].filter(Boolean).join("-");

// Rust links musl statically by default, which a shared library cannot do. On Windows, static linking saves users a runtime.
const linking = environment === "musl" ? "-crt-static" : process.platform === "win32" ? "+crt-static" : undefined;
const config = linking ? ["--config", `target.${host}.rustflags = ["-C", "target-feature=${linking}"]`] : [];
const messages = execFileSync(
  "cargo",
  ["build", "--locked", "--package", "burnish-node", "--message-format", "json-render-diagnostics", ...config, ...process.argv.slice(2)],
  { encoding: "utf8", maxBuffer: Infinity, stdio: ["ignore", "pipe", "inherit"] },
);
const library = messages.trim().split("\n").map((line) => JSON.parse(line))
  .flatMap(({ target, filenames = [] }) => (target?.name === "burnish_node" ? filenames : []))
  .find((file) => /\.(so|dylib|dll)$/.test(file));

const manifest = {
  name: `@burnish/${platform}`,
  version,
  description: `The native code of the package burnish, for ${platform}`,
  license,
  engines,
  os: [process.platform],
  cpu: [process.arch],
  libc: environment && [environment === "gnu" ? "glibc" : "musl"],
  main: "burnish.node",
  publishConfig: { access: "public" },
};
fs.rmSync(here("native"), { recursive: true, force: true });
fs.mkdirSync(here("native"));
fs.copyFileSync(library, here("native/burnish.node"));
fs.copyFileSync(here("../LICENSE"), here("native/LICENSE"));
fs.writeFileSync(here("native/package.json"), `${JSON.stringify(manifest, null, 2)}\n`);

fs.rmSync(here("node_modules/@burnish"), { recursive: true, force: true });
fs.mkdirSync(here("node_modules/@burnish"), { recursive: true });
fs.symlinkSync(here("native"), here(`node_modules/${manifest.name}`), "junction");
