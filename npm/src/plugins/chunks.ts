// The hooks that Rollup, Rolldown and Vite share. The types are the parts of theirs that are used, so that none of the
// three has to be installed for the sake of another.
import type { Role } from "../protocol.js";
import type { Options } from "../types.js";
import {
  type Build,
  type Outcome,
  type PluginOptions,
  compileChunk,
  describeWarning,
  excludes,
  hash,
  startBuild,
} from "./build.js";
import { type Finished, compileFinished, split } from "./finished.js";
import { Gatherings } from "./gathering.js";
import {
  cannotAssumeWholeProgram,
  checkOptions,
  gainsFromTogether,
  isWholeProgram,
  needsFinishedChunks,
} from "./options.js";
import { type Log, finishBuild } from "./summary.js";
import { editionFor } from "./targets.js";
import { type Piece, type Verdicts, analyse, bystander, isScriptName, isWorthAnalysing } from "./together.js";
import { addTracer, hasTracer, removeTracer } from "./tracer.js";

export type Targets = string | string[] | false | undefined;

export interface Context extends Log {
  getModuleInfo(id: string): { exports: string[] | null } | null;
}

export interface OutputOptions {
  format: string;
  sourcemap: boolean | "inline" | "hidden";
  sourcemapExcludeSources?: boolean;
  preserveModules?: boolean;
  dir?: string;
  file?: string;
}

/** Rolldown has a target. Rollup has none. */
export interface InputOptions {
  input?: unknown;
  transform?: { target?: Targets };
}

interface RenderedChunk {
  fileName: string;
  isEntry: boolean;
  isDynamicEntry: boolean;
  isImplicitEntry?: boolean;
  facadeModuleId: string | null;
}

interface OutputChunk extends RenderedChunk {
  type: "chunk";
  code: string;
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
  renderChunk(
    this: Context,
    code: string,
    chunk: RenderedChunk,
    output: OutputOptions,
    meta: { chunks: object },
  ): Promise<Finished | null>;
  renderError(error: unknown): void;
  augmentChunkHash(chunk: RenderedChunk): string | undefined;
  generateBundle: {
    order: "pre" | "post";
    handler(this: Context, output: OutputOptions, bundle: Bundle): Promise<void>;
  };
}

/** The state of one output. */
interface Rendering {
  build: Build;
  /** By the preliminary names of the chunks. */
  outcomes: Map<string, Outcome>;
  analysis?: Analysis;
}

interface Analysis {
  pieces: Piece[];
  verdicts: Verdicts;
}

/** What a tool that drives the bundler knows. */
export interface Driver {
  targetsOf?(context: Context): Targets;
  logOf?(context: Context): Log;
  /** Whether other code may import any chunk, as in a library or on a server. */
  isPublic?(context: Context): boolean;
  /** The scripts of the application that are built apart. */
  otherScripts?(): Piece[];
}

const SOURCE_TYPES: Record<string, Options["sourceType"]> = { es: "module", cjs: "commonjs" };

const EMPTY_MAP = JSON.stringify({ version: 3, sources: [], mappings: "" });

/** One build may render several outputs at once. */
const keyOf = ({ format, dir, file }: OutputOptions): string => JSON.stringify([format, dir, file]);

const ownOptions = (fileName: string, { format }: OutputOptions): Piece["own"] =>
  ({ fileName, language: "js", sourceType: SOURCE_TYPES[format] ?? "script" });

const isOtherLanguage = (fileName: string): boolean => /\.(css|html|json|d\.[cm]?ts)$/.test(fileName);

function skips(build: Build, fileName: string): Outcome | undefined {
  return isOtherLanguage(fileName) ? { skipped: "not JavaScript" } : excludes(build, fileName);
}

/** An entry whose own module exports nothing, such as a page, exports only what the other chunks need of it. */
function roleOf(context: Context, { isEntry, isDynamicEntry, isImplicitEntry, facadeModuleId }: RenderedChunk): Role {
  const hasOwnExports = (): boolean =>
    facadeModuleId === null || context.getModuleInfo(facadeModuleId)?.exports?.length !== 0;
  if (isImplicitEntry || (isEntry && hasOwnExports())) return "entry";
  return isDynamicEntry ? "lazy" : "internal";
}

export function chunkPlugin(options: PluginOptions, driver: Driver = {}): ChunkPlugin {
  checkOptions(options);
  const runsLast = needsFinishedChunks(options);
  // If chunks are compiled after their hashes are fixed, each hash must depend on all chunks to follow the verdicts.
  const isTogether = isWholeProgram(options) || (options.together ?? (gainsFromTogether(options) && !runsLast));
  let targets: Targets;
  let latest: Build | undefined;
  const outputs = new Map<string, Rendering>();
  const gatherings = new Gatherings<Verdicts>();
  /** Under `runsLast`, for each chunk, a hash of all the code that is analysed with it. */
  const surroundings = new Map<string, string>();
  const start = (context: Context, output: OutputOptions): Rendering => {
    const rendering = {
      build: startBuild(options, editionFor(driver.targetsOf?.(context) ?? targets)),
      outcomes: new Map(),
    };
    outputs.set(keyOf(output), rendering);
    latest = rendering.build;
    return rendering;
  };
  const pieceOf = (
    context: Context,
    build: Build,
    code: string,
    chunk: RenderedChunk,
    output: OutputOptions,
  ): Piece | undefined => {
    if (isOtherLanguage(chunk.fileName)) return undefined;
    const role = output.preserveModules || driver.isPublic?.(context) ? "entry" : roleOf(context, chunk);
    return { code, own: ownOptions(chunk.fileName, output), role, isCompiled: !excludes(build, chunk.fileName) };
  };
  const judge = async (rendering: Rendering, chunks: Piece[]): Promise<Verdicts> => {
    const pieces = [...chunks, ...(driver.otherScripts?.() ?? [])];
    rendering.analysis = { pieces, verdicts: await analyse(rendering.build, pieces) };
    return rendering.analysis.verdicts;
  };
  const noteSurroundings = ({ build }: Rendering, chunks: Piece[]): Promise<Verdicts> => {
    const pieces = [...chunks, ...(driver.otherScripts?.() ?? [])];
    const digest = isWorthAnalysing(build, pieces)
      ? hash(pieces.map(({ code, role }) => hash([code, role])).sort())
      : "";
    for (const { own } of chunks) surroundings.set(own.fileName, digest);
    return Promise.resolve<Verdicts>(new Map());
  };
  return {
    name: "burnish",
    options(input) {
      targets = input.transform?.target;
    },
    renderStart(output) {
      start(this, output);
    },
    async renderChunk(code, chunk, output, meta) {
      const rendering = outputs.get(keyOf(output)) ?? start(this, output);
      const [{ build, outcomes }, { fileName }] = [rendering, chunk];
      const gather = (): Promise<Verdicts> => {
        const piece = pieceOf(this, build, code, chunk, output);
        return gatherings.add(
          keyOf(output),
          Object.keys(meta.chunks),
          fileName,
          piece,
          (all) => (runsLast ? noteSurroundings : judge)(rendering, all),
        );
      };
      const verdict = isTogether ? (await gather()).get(fileName) : undefined;
      if (runsLast) return null;
      const skipped = skips(build, fileName);
      if (skipped) {
        outcomes.set(fileName, skipped);
        return null;
      }
      const own = { ...ownOptions(fileName, output), sourceMap: output.sourcemap !== false, sourcesContent: false };
      const { code: compiled, map, warnings, outcome } = await compileChunk(build, code, own, verdict);
      for (const warning of warnings) this.warn(describeWarning(fileName, warning));
      outcomes.set(fileName, outcome);
      return map && outcome.findings ? addTracer({ code: compiled, map }, outcome.findings) : { code: compiled, map };
    },
    renderError: (error) => gatherings.abandon(error),
    // Hashes are fixed before a finished chunk is compiled.
    augmentChunkHash: ({ fileName }) =>
      (runsLast ? `${latest?.fingerprint}${surroundings.get(fileName) ?? ""}` : undefined),
    generateBundle: {
      // No other plug-in may see a tracer in the bundle, and none may edit a chunk whose map has scopes.
      order: runsLast ? "post" : "pre",
      async handler(output, bundle) {
        const rendering = outputs.get(keyOf(output)) ?? start(this, output);
        const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
        if (runsLast && isTogether) {
          await judge(
            rendering,
            chunks.flatMap(
              (chunk) => pieceOf(this, rendering.build, split(read(chunk, bundle)).code, chunk, output) ?? [],
            ),
          );
        }
        if (isWholeProgram(options)) await checkLateScripts(rendering, bundle);
        if (runsLast) await Promise.all(chunks.map((chunk) => compileLast(this, rendering, chunk, bundle, output)));
        else chunks.forEach((chunk) => trace(rendering, chunk, bundle));
        rendering.analysis = undefined;
        const outcomes = [...rendering.outcomes].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, outcome]) => outcome);
        finishBuild(rendering.build, outcomes, driver.logOf?.(this) ?? this, { isBeforeMinifier: !runsLast });
      },
    },
  };
}

/**
 * Throws if scripts that show only in the finished bundle, such as assets and prebuilt chunks, would change a verdict.
 */
async function checkLateScripts({ build, analysis }: Rendering, bundle: Bundle): Promise<void> {
  if (!analysis) return;
  const { pieces } = analysis;
  const known = new Set(pieces.map(({ own }) => own.fileName));
  const late = Object.entries(bundle)
    .filter(
      ([name, file]) =>
        isScriptName(name) && !known.has(name) && !(file.type === "chunk" && known.has(file.preliminaryFileName)),
    )
    .map(([name, file]) => bystander(name, file.type === "chunk" ? file.code : Buffer.from(file.source).toString()));
  if (late.length === 0) return;
  // A lone chunk has had no verdict, so an empty script stands in for the late ones.
  const before = pieces.length > 1 ? analysis.verdicts : await analyse(build, [...pieces, bystander("", "")]);
  const after = await analyse(build, [...pieces, ...late]);
  if ([...after].every(([name, verdict]) => verdict === before.get(name))) return;
  const names = late.map(({ own }) => own.fileName).join(", ");
  throw cannotAssumeWholeProgram(
    `${names} came too late to be analysed with the chunks, and may use their methods. Bundle it as a chunk, ` +
      `or list the names that they share in \`keepNames\``,
  );
}

async function compileLast(
  context: Context,
  rendering: Rendering,
  chunk: OutputChunk,
  bundle: Bundle,
  output: OutputOptions,
): Promise<void> {
  const { build, outcomes, analysis } = rendering;
  const skipped = skips(build, chunk.fileName);
  if (skipped) return void outcomes.set(chunk.preliminaryFileName, skipped);
  const own = {
    ...ownOptions(chunk.fileName, output),
    minify: build.options.minify ?? true,
    sourcesContent: !output.sourcemapExcludeSources,
  };
  const result = await compileFinished(build, read(chunk, bundle), own, analysis?.verdicts.get(chunk.fileName));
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

function mapFileOf(
  { sourcemapFileName, fileName }: OutputChunk,
  bundle: Bundle,
): { source: string | Uint8Array } | undefined {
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
