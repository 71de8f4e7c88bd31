// What every plug-in needs: its options checked, its profiles found, and each piece of code compiled with them.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { toRequest, toResult } from "../api.js";
import { callAndWait } from "../node/blocking.js";
import { callInPool } from "../node/pool.js";
import { type Input, type ProfileFiles, valueOf } from "../protocol.js";
import type { Diagnostic, Edition, OptimizerOptions, Options, ProfileMatch, Result } from "../types.js";

export interface PluginOptions extends OptimizerOptions {
  /** Where licence comments go. @default "inline" */
  legalComments?: "inline" | "eof" | "none";
  /** Profiles that a `profileGenerate` build recorded, or folders of them. Paths start from the current folder. */
  profileUse?: string | string[];
  /** Leave alone the files whose names match: chunks, or in Metro, modules. */
  exclude?: RegExp;
}

/** The options as they stand for one build. It is plain data, so it can go to a bundler's own workers. */
export interface Build {
  options: Options;
  profiles?: ProfileFiles;
  /** Whether the target in `options` is the user's, and not the bundler's. */
  hasOwnTarget: boolean;
  exclude?: { source: string; flags: string };
  /** Changes with anything that changes the output, other than the input. */
  fingerprint: string;
}

const hash = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);

let compilerHash: string | undefined;

/** A hash of this package's code. Its version will not do, since a patched or linked copy keeps that. */
function hashOfCompiler(): string {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const files = fs.readdirSync(root, { recursive: true, encoding: "utf8" }).filter((file) => /\.(js|wasm)$/.test(file)).sort();
  return files.reduce((sum, file) => sum.update(fs.readFileSync(path.join(root, file))), createHash("sha256")).digest("hex");
}

/**
 * Call it as each build starts, since a profile may change between the builds of a watcher. The bundler's target applies
 * unless the options have one.
 */
export function startBuild({ profileUse = [], exclude, ...given }: PluginOptions, bundlerTarget?: Edition): Build {
  const options = { ...given, target: given.target ?? bundlerTarget };
  if ((options as Options).legalComments === "external") {
    throw new TypeError("invalid options: a plug-in writes no file of legal comments; use \"inline\", \"eof\" or \"none\"");
  }
  if (exclude !== undefined && !(exclude instanceof RegExp)) throw new TypeError("invalid options: `exclude` must be a RegExp");
  const paths = [profileUse].flat().map((given) => path.resolve(given));
  if (paths.length > 0 && options.profileGenerate) {
    throw new TypeError("invalid options: `profileGenerate` cannot be used with `profileUse`");
  }
  const profiles = paths.length > 0 ? { paths, fingerprint: hash(valueOf(callAndWait("readProfiles", paths))) } : undefined;
  const pattern = exclude && { source: exclude.source, flags: exclude.flags };
  const fingerprint = hash([(compilerHash ??= hashOfCompiler()), options, pattern, profiles?.fingerprint]);
  return { options, profiles, hasOwnTarget: given.target !== undefined, exclude: pattern, fingerprint };
}

export function excludes({ exclude }: Build, fileName: string): boolean {
  return exclude !== undefined && new RegExp(exclude.source, exclude.flags).test(fileName);
}

function request({ options, profiles }: Build, code: string, own: Options): Input<"compile"> {
  // Writing the code to a file would replace a lone surrogate in just this way.
  return { ...toRequest(code.toWellFormed(), { ...options, ...own }), profiles };
}

/** Syntax newer than the bundler's target is the bundler's affair: it leaves `import()` in, and may lower the rest after us. */
function withoutTargetWarning({ hasOwnTarget }: Build, result: Result): Result {
  return hasOwnTarget ? result : { ...result, warnings: result.warnings.filter(({ message }) => !message.includes(", but the target is ")) };
}

/** Compiles on a worker thread. `own` is what the plug-in knows of this chunk. */
export async function compileChunk(build: Build, code: string, own: Options): Promise<Result> {
  return withoutTargetWarning(build, toResult(await callInPool("compile", request(build, code, own)), own));
}

/** As {@link compileChunk}, for a bundler that has its own workers. */
export function compileChunkHere(build: Build, code: string, own: Options): Result {
  return withoutTargetWarning(build, toResult(callAndWait("compile", request(build, code, own)), own));
}

export function describeWarning(fileName: string, { line, column, message }: Diagnostic): string {
  return `${[fileName, line, column].filter((part) => part !== undefined).join(":")}: ${message}`;
}

/**
 * Says how much of a build its profile described. That it described nothing is only a warning, since one config often
 * makes several builds, such as a client and a server.
 */
export function reportProfile(
  matches: (ProfileMatch | undefined)[],
  log: { info(message: string): void; warn(message: string): void },
): void {
  const found = matches.filter((match) => match !== undefined);
  if (found.length === 0) return;
  const reply = callAndWait("judgeProfile", { matches: found, name: "the bundle" });
  if ("refusal" in reply) log.warn(`${reply.refusal}. Record one from a build with \`profileGenerate\``);
  else log.info(valueOf<"judgeProfile">(reply).trimEnd());
}
