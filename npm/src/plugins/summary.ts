// What a plug-in says when a build is over: one line, how well the profile fits, the remarks and the report.
import fs from "node:fs";
import path from "node:path";
import { fallbackReason } from "../node/addon.js";
import { call } from "../node/backend.js";
import { valueOf } from "../protocol.js";
import type { ProfileMatch } from "../types.js";
import type { Build, Compiled, Outcome } from "./build.js";

export interface Log {
  info(message: string): void;
  warn(message: string): void;
}

export interface Wording {
  /** What the bundler's pieces of code are called. @default "chunk" */
  unit?: string;
  /** Whether the bundler may yet minify the code, so that the sizes are not those of its files. */
  isBeforeMinifier?: boolean;
}

/** Takes an outcome for each chunk of the build, in an order that is the same on every run. */
export function finishBuild(build: Build, outcomes: Outcome[], log: Log, wording: Wording = {}): void {
  const compiled = outcomes.filter((outcome): outcome is Compiled => !("skipped" in outcome));
  const written = explain(build, compiled, log);
  reportProfile(compiled.map(({ profileMatch }) => profileMatch), log);
  const reasons = outcomes.flatMap((outcome) => ("skipped" in outcome ? [outcome.skipped] : []));
  const counts = [...new Set(reasons)]
    .map((reason) => `${reasons.filter((other) => other === reason).length} ${reason}`);
  log.info([
    describeWork(build, compiled, wording),
    counts.length > 0 ? `skipped ${counts.join(", ")}` : "skipped none",
    ...written.map((file) => `wrote ${path.relative(".", file)}`),
    ...(fallbackReason ? [`ran as WebAssembly, since ${fallbackReason}`] : []),
  ].join("; "));
}

function describeWork({ options }: Build, compiled: Compiled[], { unit = "chunk", isBeforeMinifier }: Wording): string {
  if (compiled.length === 0) return `compiled no ${unit}s`;
  const sum = (part: (outcome: Compiled) => number): number =>
    compiled.reduce((total, outcome) => total + part(outcome), 0);
  const [before, after] = [sum(({ bytesBefore }) => bytesBefore), sum(({ bytesAfter }) => bytesAfter)];
  const fresh = compiled.filter(({ isCached }) => !isCached);
  const [seconds, cached] = [elapsed(fresh) / 1000, compiled.length - fresh.length];
  const size = (bytes: number): string => (bytes < 1000 ? `${bytes} B` : `${(bytes / 1000).toFixed(1)} kB`);
  const change = `${after < before ? "-" : "+"}${((100 * Math.abs(after - before)) / Math.max(before, 1)).toFixed(1)}%`;
  const pieces =
    `${compiled.length} ${unit}${compiled.length === 1 ? "" : "s"}${cached > 0 ? ` (${cached} cached)` : ""}`;
  const what = options.profileGenerate || options.checkAssumptions
    ? `instrumented ${pieces}`
    : `compiled ${pieces} at ${options.level ?? "O2"}`;
  const sizes = `${size(before)} to ${size(after)} (${change}${isBeforeMinifier ? ", before minifying" : ""})`;
  return `${what} in ${seconds.toFixed(2)} s, ${sizes}`;
}

/** The milliseconds in which at least one chunk was being compiled. */
function elapsed(compiled: Compiled[]): number {
  let [total, reached] = [0, 0];
  for (const { started, ended } of compiled.toSorted((a, b) => a.started - b.started)) {
    total += Math.max(0, ended - Math.max(started, reached));
    reached = Math.max(reached, ended);
  }
  return total;
}

/** Gives the remarks and the report that were asked for, and returns the files that it wrote. */
function explain({ remarks, report }: Build, compiled: Compiled[], log: Log): string[] {
  if (!remarks && !report) return [];
  const chunks = compiled.flatMap(({ findings, inputMap }) => (findings ? [{ findings, inputMap }] : []));
  if (chunks.length > 0 && chunks.every(({ inputMap }) => inputMap === undefined)) {
    log.warn(
      "the build makes no source maps, so remarks and the report give places in the bundle and not in your files",
    );
  }
  const explanation = valueOf(call("explain", chunks));
  if (remarks === true && explanation.remarks) log.info(`remarks:\n${explanation.remarks.trimEnd()}`);
  const files: [string | boolean | undefined, string][] = [[remarks, explanation.remarks], [report, explanation.page]];
  return files.flatMap(([file, text]) => {
    if (typeof file !== "string") return [];
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
    return [file];
  });
}

/**
 * Says how much of a build its profile described. That it described nothing is only a warning, since one config often
 * makes several builds, such as a client and a server.
 */
export function reportProfile(matches: (ProfileMatch | undefined)[], log: Log): void {
  const found = matches.filter((match) => match !== undefined);
  if (found.length === 0) return;
  const reply = call("judgeProfile", { matches: found, name: "the bundle" });
  if ("refusal" in reply) log.warn(`${reply.refusal}. Record one from a build with \`profileGenerate\``);
  else log.info(valueOf<"judgeProfile">(reply).trimEnd());
}
