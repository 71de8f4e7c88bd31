// esbuild fixes its hashes before a plug-in sees the files. Where the text of a file depends on a verdict or on a newer
// profile, this gives it a new hash of the same length, which keeps its source map true.
import { createHash } from "node:crypto";
import type { BuildOptions } from "esbuild";

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const LENGTH = 8;

export interface Script {
  /** With `/` between its parts. */
  path: string;
  /** Its final text, which still has the old hashes. */
  code: string;
  /** Whether the file is certainly named by the `entryNames` template. */
  isEntry: boolean;
  isHashOutdated: boolean;
}

/** Gives a function that replaces each outdated hash in a path or a text. */
export function rehash(
  scripts: Script[],
  { entryNames = "", chunkNames = "[name]-[hash]" }: BuildOptions,
): (text: string) => string {
  const [inEntry, inChunk] = [finderOf(entryNames), finderOf(chunkNames)];
  const byHash = new Map(scripts.flatMap((script) => {
    const found = (script.isEntry ? undefined : inChunk(script.path)) ?? inEntry(script.path);
    return found ? [[found, script] as const] : [];
  }));
  if (byHash.size === 0) return (text) => text;
  const anyHash = new RegExp([...byHash.keys()].join("|"), "g");
  const mentions = new Map([...byHash].map(([old, { code }]) => [old, new Set(code.match(anyHash))]));
  const digests = new Map(
    [...byHash].map(([old, { code, isHashOutdated }]) => [old, isHashOutdated ? digest(code) : ""]),
  );
  const renewed = new Map([...byHash.keys()].map((old) => {
    // A file also changes with the names of those that it imports. A set's iterator visits what is added meanwhile.
    const reached = new Set([old]);
    for (const next of reached) for (const other of mentions.get(next) ?? []) reached.add(other);
    const changes = [...reached].map((other) => digests.get(other)).join("");
    return [old, changes === "" ? old : digest(old + changes).slice(0, LENGTH)];
  }));
  return (text) => text.replace(anyHash, (old) => renewed.get(old) ?? old);
}

function digest(text: string): string {
  return Array.from(createHash("sha256").update(text).digest(), (byte) => DIGITS[byte % DIGITS.length]).join("");
}

/** Gives a function that finds the hash in a path that was made from `template`. */
function finderOf(template: string): (path: string) => string | undefined {
  const patterns: Record<string, string> = {
    "[hash]": `([${DIGITS}]{${LENGTH}})`,
    "[dir]/": "(?:.*/)?",
    "[dir]": ".*",
    "[name]": ".*",
    "[ext]": ".*",
  };
  const parts = template.replaceAll("\\", "/").replace(/^(\.{1,2}\/)+/, "").split(/(\[(?:hash|name|ext)\]|\[dir\]\/?)/);
  const pattern = new RegExp(
    `${parts.map((part) => patterns[part] ?? part.replace(/[^\w/]/g, "\\$&")).join("")}\\.[^/]+$`,
  );
  return (path) => pattern.exec(path)?.[1];
}
