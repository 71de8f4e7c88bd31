// The hooks that Rollup, Rolldown and Vite share. The types are the parts of theirs that are used, so that none of the
// three has to be installed for the sake of another.
import type { Options } from "../types.js";
import { type Build, type Outcome, type PluginOptions, compileChunk, describeWarning, excludes, startBuild } from "./build.js";
import { type Finished, compileFinished, split } from "./finished.js";
import { checkOptions } from "./options.js";
import { type Log, finishBuild } from "./summary.js";
import { editionFor } from "./targets.js";
import { addTracer, hasTracer, removeTracer } from "./tracer.js";

export type Targets = string | string[] | false | undefined;

export type Context = Log;

export interface OutputOptions {
  format: string;
  sourcemap: boolean | "inline" | "hidden";
  sourcemapExcludeSources?: boolean;
  dir?: string;
  file?: string;
}

/** Rolldown has a target. Rollup has none. */
export interface InputOptions {
  input?: unknown;
  transform?: { target?: Targets };
}

interface OutputChunk {
  type: "chunk";
  code: string;
  fileName: string;
  /** The name that `renderChunk` saw, with placeholders for hashes. */
  preliminaryFileName: string;
  sourcemapFileName: string | null;
  map: object | null;
}

export type Bundle = Record<string, OutputChunk | { type: "asset"; source: string | Uint8Array }>;

export interface ChunkPlugin {
  name: string;
  options(input: InputOptions): void;
  renderStart(this: Context, output: OutputOptions): void;
  renderChunk(this: Context, code: string, chunk: { fileName: string }, output: OutputOptions): Promise<Finished | null>;
  augmentChunkHash(): string | undefined;
  generateBundle: { order: "pre" | "post"; handler(this: Context, output: OutputOptions, bundle: Bundle): Promise<void> };
}

/** The state of one output. */
interface Rendering {
  build: Build;
  /** By the preliminary names of the chunks. */
  outcomes: Map<string, Outcome>;
}

/** What a tool that drives the bundler knows. */
export interface Driver {
  targetsOf?(context: Context): Targets;
  logOf?(context: Context): Log;
}

const SOURCE_TYPES: Record<string, Options["sourceType"]> = { es: "module", cjs: "commonjs" };

const EMPTY_MAP = JSON.stringify({ version: 3, sources: [], mappings: "" });

/** One build may render several outputs at once. */
const keyOf = ({ format, dir, file }: OutputOptions): string => JSON.stringify([format, dir, file]);

const ownOptions = (fileName: string, { format }: OutputOptions): Options => ({ fileName, language: "js", sourceType: SOURCE_TYPES[format] ?? "script" });

function skips(build: Build, fileName: string): Outcome | undefined {
  return /\.(css|html|json|d\.[cm]?ts)$/.test(fileName) ? { skipped: "not JavaScript" } : excludes(build, fileName);
}

export function chunkPlugin(options: PluginOptions, driver: Driver = {}): ChunkPlugin {
  checkOptions(options);
  const runsLast = options.scopes === true;
  let targets: Targets;
  let latest: Build | undefined;
  const outputs = new Map<string, Rendering>();
  const start = (context: Context, output: OutputOptions): Rendering => {
    const rendering = { build: startBuild(options, editionFor(driver.targetsOf?.(context) ?? targets)), outcomes: new Map() };
    outputs.set(keyOf(output), rendering);
    latest = rendering.build;
    return rendering;
  };
  return {
    name: "burnish",
    options(input) {
      targets = input.transform?.target;
    },
    renderStart(output) {
      start(this, output);
    },
    async renderChunk(code, { fileName }, output) {
      if (runsLast) return null;
      const { build, outcomes } = outputs.get(keyOf(output)) ?? start(this, output);
      const skipped = skips(build, fileName);
      if (skipped) {
        outcomes.set(fileName, skipped);
        return null;
      }
      const own = { ...ownOptions(fileName, output), sourceMap: output.sourcemap !== false, sourcesContent: false };
      const { code: compiled, map, warnings, outcome } = await compileChunk(build, code, own);
      for (const warning of warnings) this.warn(describeWarning(fileName, warning));
      outcomes.set(fileName, outcome);
      return map && outcome.findings ? addTracer({ code: compiled, map }, outcome.findings) : { code: compiled, map };
    },
    // Hashes are fixed before a finished chunk is compiled.
    augmentChunkHash: () => (runsLast ? latest?.fingerprint : undefined),
    generateBundle: {
      // No other plug-in may see a tracer in the bundle, and none may edit a chunk whose map has scopes.
      order: runsLast ? "post" : "pre",
      async handler(output, bundle) {
        const rendering = outputs.get(keyOf(output)) ?? start(this, output);
        const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
        if (runsLast) await Promise.all(chunks.map((chunk) => compileLast(this, rendering, chunk, bundle, output)));
        else chunks.forEach((chunk) => trace(rendering, chunk, bundle));
        const outcomes = [...rendering.outcomes].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, outcome]) => outcome);
        finishBuild(rendering.build, outcomes, driver.logOf?.(this) ?? this, { isBeforeMinifier: !runsLast });
      },
    },
  };
}

async function compileLast(context: Context, { build, outcomes }: Rendering, chunk: OutputChunk, bundle: Bundle, output: OutputOptions): Promise<void> {
  const skipped = skips(build, chunk.fileName);
  if (skipped) return void outcomes.set(chunk.preliminaryFileName, skipped);
  const own = { ...ownOptions(chunk.fileName, output), minify: build.options.minify ?? true, sourcesContent: !output.sourcemapExcludeSources };
  const result = await compileFinished(build, read(chunk, bundle), own);
  for (const warning of result.warnings) context.warn(describeWarning(chunk.fileName, warning));
  outcomes.set(chunk.preliminaryFileName, result.outcome);
  write(chunk, bundle, result);
}

function trace({ outcomes }: Rendering, chunk: OutputChunk, bundle: Bundle): void {
  const outcome = outcomes.get(chunk.preliminaryFileName);
  if (!outcome || "skipped" in outcome || !outcome.findings) return;
  outcome.findings.name = chunk.fileName;
  if (!hasTracer(chunk.code)) return;
  const parts = split(read(chunk, bundle));
  // Rolldown makes no map for a chunk that has only its own code.
  const { inputMap, code, map } = removeTracer({ code: parts.code, map: parts.map ?? EMPTY_MAP }, outcome.findings);
  outcome.inputMap = inputMap;
  write(chunk, bundle, parts.join({ code, map: parts.map && map }));
}

function mapFileOf({ sourcemapFileName, fileName }: OutputChunk, bundle: Bundle): { source: string | Uint8Array } | undefined {
  const file = bundle[sourcemapFileName ?? `${fileName}.map`];
  return file?.type === "asset" ? file : undefined;
}

function read(chunk: OutputChunk, bundle: Bundle): Finished {
  const source = mapFileOf(chunk, bundle)?.source;
  return { code: chunk.code, map: source && Buffer.from(source).toString() };
}

/** A bundle has each map twice: as a file, and on its chunk for later plug-ins. */
function write(chunk: OutputChunk, bundle: Bundle, { code, map }: Finished): void {
  chunk.code = code;
  if (map === undefined) return;
  const file = mapFileOf(chunk, bundle);
  if (file) file.source = map;
  if (chunk.map) chunk.map = Object.assign(chunk.map, JSON.parse(map) as object);
}
