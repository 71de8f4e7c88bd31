// Metro never calls its minifier for Hermes, and only its serializer sees the whole app. So this wraps the serializer,
// and links and compiles the bundle that comes out of it.
import path from "node:path";
import {
  type Build,
  type ChunkResult,
  type PluginOptions,
  compileChunk,
  describeWarning,
  excludes,
  startBuild,
} from "../build.js";
import { cannotAssumeWholeProgram, isWholeProgram } from "../options.js";
import { finishBuild } from "../summary.js";
import { type Export, asExport, withoutBytecode } from "./expo.js";
import { splitTrailer, withMetadata } from "./maps.js";
import { type Bundle, type Call, type Serializer, commentModule, defaultCode, defaultMap } from "./serializer.js";

export type { PluginOptions };

export interface MetroOptions extends Omit<PluginOptions, "together"> {
  /** Say `"shared"` if code outside the bundle loads its modules by their ids. @default "private" */
  registry?: "private" | "shared";
}

/** The part of a Metro config that is changed. */
export interface MetroConfig {
  serializer?: { customSerializer?: ((...given: never[]) => unknown) | null };
}

const say = (message: string): void => console.warn(`burnish: ${message}`);

/** Returns `config` with each production bundle linked and optimized. Development bundles are left alone. */
export default function burnish<Config extends MetroConfig>(config: Config, options?: MetroOptions): Config;
export default function burnish<Config extends MetroConfig>(
  config: Promise<Config>,
  options?: MetroOptions,
): Promise<Config>;
export default function burnish(
  config: MetroConfig | Promise<MetroConfig>,
  all: MetroOptions = {},
): MetroConfig | Promise<MetroConfig> {
  if (config instanceof Promise) return config.then((settled) => burnish(settled, all));
  if (typeof config !== "object") throw new TypeError("the first argument must be Metro's config, or a promise of it");

  const { registry = "private", keepSize = false, ...given } = all;
  const options = { ...given, keepSize };
  const upstream = config.serializer?.customSerializer as Serializer | null | undefined;
  const inner = upstream ?? defaultCode;
  const serializer: Serializer = async (...call) =>
    await (call[2].transformOptions.dev ? inner(...call) : serialize(startBuild(options), registry, inner, call));
  // Expo marks its serializers with properties.
  return { ...config, serializer: { ...config.serializer, customSerializer: Object.assign(serializer, upstream) } };
}

async function serialize(
  build: Build,
  registry: "private" | "shared",
  inner: Serializer,
  given: Call,
): Promise<unknown> {
  const [entry, polyfills, graph, options] = given;
  const paths = new Map<string, string>();
  const createModuleId = (file: string, ...rest: unknown[]): number | string => {
    const id = options.createModuleId(file, ...rest);
    paths.set(String(id), path.relative(options.projectRoot, file));
    return id;
  };
  // Debug ids and file names are hashes of the text that another serializer sees, which must change when ours does.
  const marks = inner === defaultCode ? [] : [commentModule("__burnish__", build.fingerprint)];
  const call: Call = [entry, [...polyfills, ...marks], graph, { ...options, createModuleId }];
  const { result, toBytecode } = await withoutBytecode(graph, options.projectRoot, () => inner(...call));

  const results: ChunkResult[] = [];
  const optimize = async ({ code, map }: Bundle, isShared: boolean): Promise<Bundle> => {
    if (isWholeProgram(build.options) && (isShared || registry === "shared")) {
      throw cannotAssumeWholeProgram(
        "the application is split into several bundles, or its registry is shared, and each bundle is compiled alone",
      );
    }
    const [program, trailer] = splitTrailer(code);
    const { minify, unstable_transformProfile: profile, customTransformOptions: custom } = graph.transformOptions;
    const isForHermes = profile?.startsWith("hermes") === true || custom?.engine === "hermes";
    const compiled = await compileChunk(build, program, {
      fileName: "bundle.js",
      language: "js",
      sourceType: "script",
      link: isShared ? "shared" : registry,
      linkExclude: [...paths].filter(([, file]) => excludes(build, file)).map(([id]) => id),
      tune: build.options.tune ?? (isForHermes ? "hermes" : "generic"),
      // Metro's other profile lowers to ES5. Hermes has no edition, so there the bundle's own syntax decides.
      target: build.options.target ?? (isForHermes ? undefined : "es5"),
      // If a minifier has run, its work must not be undone.
      minify: build.options.minify ?? (minify === true && !isForHermes),
      sourceMap: map !== undefined,
      inputMap: map,
    });
    results.push(compiled);
    const newMap = map && compiled.map && withMetadata(compiled.map, map);
    return { code: compiled.code + trailer(newMap), map: newMap };
  };

  const exported = asExport(result);
  let output: unknown;
  if (exported) {
    await optimizeExport(exported, optimize, toBytecode);
    output = typeof result === "string" ? JSON.stringify(exported) : exported;
  } else {
    const bundle = typeof result === "string" ? { code: result } : (result as Bundle);
    output = {
      ...bundle,
      ...(await optimize({ code: bundle.code, map: bundle.map || defaultMap(...call) }, options.modulesOnly === true)),
    };
  }
  reportWarnings(results, paths);
  finishBuild(build, results.map(({ outcome }) => outcome), { info: say, warn: say }, { unit: "bundle" });
  return output;
}

async function optimizeExport(
  { artifacts }: Export,
  optimize: (bundle: Bundle, isShared: boolean) => Promise<Bundle>,
  toBytecode?: (script: object, map?: object) => Promise<void>,
): Promise<void> {
  const scripts = artifacts.filter(({ type }) => type === "js");
  await Promise.all(scripts.map(async (script) => {
    if (typeof script.source !== "string") {
      return say(`${script.filename} is not optimized, since this version of Expo gives only its bytecode`);
    }
    const map = artifacts.find(({ filename }) => filename === `${script.filename}.map`);
    const optimized = await optimize({ code: script.source, map: map?.source.toString() }, scripts.length > 1);
    script.source = optimized.code;
    if (map && optimized.map) map.source = optimized.map;
    await toBytecode?.(script, map);
  }));
}

/**
 * Logs the warnings. The compiler names a module by its id, so modules with the same warning are listed together by
 * their paths.
 */
function reportWarnings(results: ChunkResult[], paths: Map<string, string>): void {
  const groups = new Map<string, string[]>();
  for (const warning of results.flatMap(({ warnings }) => warnings)) {
    const [, id = "", verdict] = /^module (.+?) (is (?:left|linked) .*)$/.exec(warning.message) ?? [];
    if (verdict === undefined) say(describeWarning("the bundle", warning));
    else groups.set(verdict, [...(groups.get(verdict) ?? []), paths.get(id) ?? id]);
  }
  for (const [verdict, files] of groups) say(`each of these ${verdict}: ${files.join(", ")}`);
}

export { burnish as "module.exports" };
