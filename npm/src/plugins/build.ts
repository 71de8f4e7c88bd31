// What every plug-in needs: its profiles found, and each piece of code compiled with them. `summary.ts` ends a build.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { toRequest, toSuccess } from "../api.js";
import { call, callAsync } from "../node/backend.js";
import { type Findings, type Input, type ProfileFiles, type Reply, type Verdict, valueOf } from "../protocol.js";
import type { Diagnostic, Edition, Options, ProfileMatch, Result } from "../types.js";
import { type PluginOptions, checkOptions, keepsSize } from "./options.js";

export type { PluginOptions };
export { reportProfile } from "./summary.js";

/** A `RegExp` as plain data. */
interface Pattern {
  source: string;
  flags: string;
}

/** The options as they stand for one build. It is plain data, so it can go to a bundler's own workers. */
export interface Build {
  options: Options;
  profiles?: ProfileFiles;
  /** Whether the target in `options` is the user's, and not the bundler's. */
  hasOwnTarget: boolean;
  include?: Pattern;
  exclude?: Pattern;
  /** An absolute path, or `true` for the log. */
  remarks: string | boolean;
  /** An absolute path. */
  report?: string;
  /** Changes with anything that changes the output, other than the input. */
  fingerprint: string;
}

/** What became of one chunk. It is plain data, so a bundler can cache it. */
export type Outcome = Compiled | { skipped: string };

export interface Compiled {
  bytesBefore: number;
  bytesAfter: number;
  /** When compiling was asked for and when it ended, as `Date.now()` gives them. */
  started: number;
  ended: number;
  /** Whether an earlier build did the work. */
  isCached?: boolean;
  profileMatch?: ProfileMatch;
  /** Present under `remarks` or `report`. */
  findings?: Findings;
  /** Leads from the positions in `findings` to the original sources. */
  inputMap?: string;
}

export interface ChunkResult extends Result {
  outcome: Compiled;
}

export const hash = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);

let compilerHash: string | undefined;

/**
 * A hash of this package's code. Its version will not do, since a patched or linked copy keeps that. The addon is left
 * out, so that file names are the same on every platform.
 */
function hashOfCompiler(): string {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const files = fs.readdirSync(root, { recursive: true, encoding: "utf8" }).filter((file) => /\.(js|wasm)$/.test(file));
  const sorted = files.map((file) => file.replaceAll(path.sep, "/")).sort();
  return sorted.reduce((sum, file) => sum.update(fs.readFileSync(path.join(root, file))), createHash("sha256"))
    .digest("hex");
}

/**
 * Call it as each build starts, since a profile may change between the builds of a watcher. The bundler's target
 * applies unless the options have one.
 */
export function startBuild(all: PluginOptions, bundlerTarget?: Edition): Build {
  checkOptions(all);
  // Chunks are compiled side by side, and more threads for each would cost CPU time that the bundler can use.
  const { profileUse = [], include, exclude, remarks = false, report, threads = 1, together, ...given } = all;
  const options = { ...given, keepSize: keepsSize(given), target: given.target ?? bundlerTarget };
  const paths = [profileUse].flat().map((given) => path.resolve(given));
  const profiles = paths.length > 0 ? { paths, fingerprint: hash(valueOf(call("readProfiles", paths))) } : undefined;
  const plain = (pattern?: RegExp): Pattern | undefined => pattern && { source: pattern.source, flags: pattern.flags };
  const filters = { include: plain(include), exclude: plain(exclude) };
  const outputs = {
    remarks: typeof remarks === "string" ? path.resolve(remarks) : remarks,
    report: report && path.resolve(report),
  };
  if (new Set([...paths, outputs.remarks, outputs.report]).size < new Set(paths).size + 2) {
    throw new TypeError("invalid options: `remarks`, `report` and `profileUse` must name different files");
  }
  return {
    options: { ...options, threads },
    profiles,
    hasOwnTarget: given.target !== undefined,
    ...filters,
    ...outputs,
    // Hashing the compiler takes a while, and most builds by Rollup and Vite never ask.
    get fingerprint() {
      return hash([(compilerHash ??= hashOfCompiler()), options, together, filters, profiles?.fingerprint]);
    },
  };
}

export function wantsFindings({ remarks, report }: Build): boolean {
  return Boolean(remarks || report);
}

/** The outcome of a file that `include` or `exclude` rules out. */
export function excludes({ include, exclude }: Build, fileName: string): Outcome | undefined {
  const matches = ({ source, flags }: Pattern): boolean => new RegExp(source, flags).test(fileName);
  if (exclude && matches(exclude)) return { skipped: "excluded" };
  return include && !matches(include) ? { skipped: "not included" } : undefined;
}

export function request(build: Build, code: string, own: Options, verdict?: Verdict): Input<"compile"> {
  // Scopes are off by default, since bundlers drop those of a map that they compose. `toWellFormed` replaces a lone
  // surrogate just as writing the code to a file would.
  const input = toRequest(code.toWellFormed(), { scopes: false, ...build.options, ...own });
  return { ...input, profiles: build.profiles, wantsFindings: wantsFindings(build), verdict };
}

function toChunkResult(
  { hasOwnTarget }: Build,
  { code, options }: Input<"compile">,
  started: number,
  reply: Reply<"compile">,
): ChunkResult {
  const { output, findings } = toSuccess(reply, options);
  const outcome: Compiled = {
    bytesBefore: Buffer.byteLength(code),
    bytesAfter: Buffer.byteLength(output.code),
    started,
    ended: Date.now(),
    profileMatch: output.profileMatch,
    ...(findings && { findings, inputMap: options.inputMap as string | undefined }),
  };
  // Drop warnings about syntax newer than the bundler's target: the bundler leaves `import()` in, and may lower the
  // rest later.
  const warnings = output.warnings.filter(({ message }) => hasOwnTarget || !message.includes(", but the target is "));
  return { ...output, warnings, outcome };
}

/** Compiles on another thread. `own` is what the plug-in knows of this chunk. */
export async function compileChunk(build: Build, code: string, own: Options, verdict?: Verdict): Promise<ChunkResult> {
  const input = request(build, code, own, verdict);
  return toChunkResult(build, input, Date.now(), await callAsync("compile", input));
}

/** As {@link compileChunk}, for a bundler that has its own workers. */
export function compileChunkHere(build: Build, code: string, own: Options): ChunkResult {
  const input = request(build, code, own);
  return toChunkResult(build, input, Date.now(), call("compile", input));
}

export function describeWarning(fileName: string, { line, column, message }: Diagnostic): string {
  return `${[fileName, line, column].filter((part) => part !== undefined).join(":")}: ${message}`;
}
