// What Metro loads as its `transformerPath`, in each of its workers.
import { createRequire } from "node:module";
import type { ProfileMatch } from "../../types.js";
import { type Build, compileChunkHere, describeWarning, excludes } from "../build.js";
import { type ModuleMap, fromSourceMap, toSourceMap } from "./maps.js";

export interface Settings {
  build: Build;
  /** The transformer that this one wraps. */
  upstream: string;
}

interface Config {
  burnish: Settings;
}

interface TransformOptions {
  dev?: boolean;
  minify?: boolean;
  unstable_transformProfile?: string;
}

interface Module {
  code: string;
  lineCount: number;
  map: ModuleMap;
  burnishProfileMatch?: ProfileMatch;
}

export interface Transformed {
  output: readonly { type: string; data: Module }[];
}

interface Transformer {
  transform(config: object, root: string, fileName: string, data: Buffer, options: TransformOptions): Promise<Transformed>;
  getCacheKey?(config: object, ...rest: unknown[]): string;
}

const load = createRequire(import.meta.url) as (path: string) => Transformer;

const HEAD = /^[\w$]*__d\(\(?function ?\(([\w$]+),[^)]*\) ?\{/;
const GAP = /(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*/;
const DIRECTIVE = /(?:"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*');/;
/** `__d(function (global, require, ...) {` and any directives. */
const OPENING = new RegExp(`${HEAD.source}(?:${GAP.source}${DIRECTIVE.source})*`);
/** The end of that call, and any comments for debuggers. */
const CLOSING = /\);?(?:\s*\/\/[#@].*)*\s*$/;

export function getCacheKey({ burnish, ...config }: Config, ...rest: unknown[]): string {
  return `${load(burnish.upstream).getCacheKey?.(config, ...rest)}$${burnish.build.fingerprint}`;
}

export async function transform(
  { burnish: { build, upstream }, ...config }: Config,
  root: string,
  fileName: string,
  data: Buffer,
  options: TransformOptions,
): Promise<Transformed> {
  const result = await load(upstream).transform(config, root, fileName, data, options);
  if (options.dev || fileName.endsWith(".json") || excludes(build, fileName)) return result;
  const output = result.output.map((part) =>
    part.type === "js/module" ? { ...part, data: optimize(part.data, fileName, build, options) } : part);
  return { ...result, output };
}

function optimize(module: Module, fileName: string, build: Build, options: TransformOptions): Module {
  const [opening, global] = OPENING.exec(module.code) ?? [];
  if (opening === undefined || global === undefined) return module;
  // The first parameter is the global object. A store that never runs tells the compiler so, which can then see a module
  // patch a built-in through it.
  const body = module.code.slice(opening.length);
  const added = body.split(/[^\w$]+/).includes(global) ? `${global}||(${global}=globalThis);` : "";

  const isForHermes = options.unstable_transformProfile?.startsWith("hermes") ?? false;
  const result = compileChunkHere(build, opening + added + body, {
    fileName,
    language: "js",
    sourceType: "script",
    tune: build.options.tune ?? (isForHermes ? "hermes" : "generic"),
    // We run after the minifier, and must not undo its work.
    minify: build.options.minify ?? (options.minify === true && !isForHermes),
    legalComments: build.options.legalComments === "none" ? "none" : "external",
    sourceMap: true,
    inputMap: toSourceMap(module.map, opening, added.length),
  });
  for (const warning of result.warnings) console.warn(`burnish: ${describeWarning(fileName, warning)}`);

  // Metro adds the module's id before the last parenthesis, so no comment may follow that.
  const comments = result.legalComments ? `\n${result.legalComments}\n` : "";
  const code = result.code.replace(CLOSING, () => `${comments});`);
  return { ...module, code, ...fromSourceMap(result.map ?? "", code, module.map), burnishProfileMatch: result.profileMatch };
}
