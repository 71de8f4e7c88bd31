// The native addon, from the package for this platform. `crates/node/src/lib.rs` is the other side.
import { createRequire } from "node:module";
import { version } from "../version.js";

export interface Addon {
  version(): string;
  serve(request: string): string;
  serveAsync(request: string): Promise<string>;
  runCommand(words: string[]): number;
}

const require = createRequire(import.meta.url);

/** A package manager installs only the package that fits. Linux has one for each C library, so each is tried. */
function load(): Addon | Error {
  const prefix = `@burnish/${process.platform}-${process.arch}`;
  const failures: string[] = [];
  for (const name of process.platform === "linux" ? [`${prefix}-gnu`, `${prefix}-musl`] : [prefix]) {
    try {
      const addon = require(name) as Addon;
      if (addon.version() === version) return addon;
      failures.push(`${name} has version ${addon.version()}, and not ${version}`);
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code !== "MODULE_NOT_FOUND") failures.push(`${name} cannot be loaded: ${message}`);
    }
  }
  return new Error(failures[0] ?? `no native package for ${process.platform} on ${process.arch} is installed`);
}

function choose(wanted = ""): Addon | Error {
  if (wanted === "wasm") return new Error("BURNISH_BACKEND is wasm");
  if (wanted !== "" && wanted !== "native") {
    throw new Error(`BURNISH_BACKEND must be native or wasm, and not ${wanted}`);
  }
  const loaded = load();
  if (wanted === "native" && loaded instanceof Error) {
    throw new Error(`BURNISH_BACKEND is native, but ${loaded.message}`);
  }
  return loaded;
}

const chosen = choose(process.env.BURNISH_BACKEND);

export const addon = chosen instanceof Error ? undefined : chosen;

/** Why WebAssembly is used, if it is. */
export const fallbackReason = chosen instanceof Error ? chosen.message : undefined;
