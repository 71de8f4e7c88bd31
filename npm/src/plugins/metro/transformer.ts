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
  unstable_dependencyMapReservedName?: string | null;
}

interface TransformOptions {
  dev?: boolean;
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
  transform(config: object, root: string, fileName: string, data: Buffer, options: TransformOptions, ...rest: unknown[]): Promise<Transformed>;
  getCacheKey?(config: object, ...rest: unknown[]): string;
}

const load = createRequire(import.meta.url) as (path: string) => Transformer;

/** `__d(function (global, require, ...) { ... });`, in parts. */
const DEFINITION = /^([\w$]*__d)(\(\(?function ?\()([\w$, ]+)(\)[^]*\));?\s*$/;

export function getCacheKey({ burnish, ...config }: Config, ...rest: unknown[]): string {
  return `${load(burnish.upstream).getCacheKey?.(config, ...rest)}$${burnish.build.fingerprint}`;
}

export async function transform(
  { burnish: { build, upstream }, ...config }: Config,
  root: string,
  fileName: string,
  data: Buffer,
  options: TransformOptions,
  ...rest: unknown[]
): Promise<Transformed> {
  const result = await load(upstream).transform(config, root, fileName, data, options, ...rest);
  if (options.dev || fileName.endsWith(".json") || excludes(build, fileName)) return result;
  const reserved = config.unstable_dependencyMapReservedName;
  const output = result.output.map((part) =>
    part.type === "js/module" ? { ...part, data: optimize(part.data, fileName, build, options, reserved) } : part);
  return { ...result, output };
}

/**
 * The compiler is shown the factory being called, and not being passed to `__d`:
 *
 *     (function (global, require, ...) { ... })(globalThis, _$$_1, ...)
 *
 * So it knows that the code runs once, which proves much about classes and constants, and it sees a module that patches
 * a built-in through `global`. What it makes of that becomes the body of a new factory.
 */
function optimize(module: Module, fileName: string, build: Build, options: TransformOptions, reserved?: string | null): Module {
  const [, define, keyword = "", parameters = "", rest] = DEFINITION.exec(module.code) ?? [];
  if (define === undefined) return module;
  // A reserved name is replaced as text later on. It is the last parameter, and as a free name it keeps its spelling.
  const names = parameters.split(",").map((name, index) => (name.trim() === reserved ? reserved : `_$$_${index}`));
  const bound = reserved ? parameters.replace(reserved, " ".repeat(reserved.length)).replace(/,(?= *$)/, " ") : parameters;
  // Spaces keep every column where Metro's map has it.
  const call = `${" ".repeat(define.length)}${keyword}${bound}${rest}(globalThis, ${names.slice(1).join(", ")});`;

  const isForHermes = options.unstable_transformProfile?.startsWith("hermes");
  const result = compileChunkHere(build, call, {
    fileName,
    language: "js",
    sourceType: "script",
    tune: build.options.tune ?? (isForHermes ? "hermes" : "generic"),
    // Metro's other profile lowers to ES5. Hermes has no edition, so there a module's own syntax decides.
    target: build.options.target ?? (isForHermes ? undefined : "es5"),
    // If a minifier has run, its work must not be undone.
    minify: build.options.minify ?? keyword.endsWith("function("),
    sourceMap: true,
    inputMap: toSourceMap(module.map),
  });
  for (const warning of result.warnings) console.warn(`burnish: ${describeWarning(fileName, warning)}`);

  const code = `${define}(function(${names.join(",")}){\n${result.code.trimEnd()}\n});`;
  return { ...module, code, ...fromSourceMap(result.map ?? "", code, module.map), burnishProfileMatch: result.profileMatch };
}
