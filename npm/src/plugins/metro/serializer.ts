// What Metro passes to a serializer, and what it does when it has no custom one.
import { createRequire } from "node:module";

export interface Module {
  path: string;
}

export interface Graph {
  dependencies: ReadonlyMap<string, Module>;
  transformOptions: {
    dev?: boolean;
    minify?: boolean;
    unstable_transformProfile?: string;
    customTransformOptions?: Record<string, unknown>;
  };
}

interface SerializerOptions {
  createModuleId(file: string, ...rest: unknown[]): number | string;
  projectRoot: string;
  modulesOnly?: boolean;
}

export interface Bundle {
  code: string;
  map?: string;
}

export type Call = [entry: string, polyfills: readonly Module[], graph: Graph, options: SerializerOptions];
export type Serializer = (...call: Call) => unknown;

const require = createRequire(import.meta.url);

/** Metro 0.83 moved these files from `src` to `private`, and their functions from `module.exports` to named exports. */
function fromMetro<Signature>(file: string, name = "default"): Signature {
  const { exports } = require("metro/package.json") as { exports?: Record<string, string> };
  const loaded = require(`metro/${exports?.["./private/*"] ? "private" : "src"}/${file}`) as Record<string, Signature>;
  return loaded[name] ?? (loaded as Signature);
}

export function defaultCode(...call: Call): string {
  const bundle = fromMetro<Serializer>("DeltaBundler/Serializers/baseJSBundle")(...call);
  return fromMetro<(bundle: unknown) => Bundle>("lib/bundleToString")(bundle).code;
}

/** The map that Metro makes if a serializer gives only code. */
export function defaultMap(...[, polyfills, graph, options]: Call): string {
  const id = ({ path }: Module): number => Number(options.createModuleId(path));
  const modules = [
    ...(options.modulesOnly ? [] : polyfills),
    ...[...graph.dependencies.values()].sort((a, b) => id(a) - id(b)),
  ];
  return fromMetro<(modules: Module[], options: object) => string>(
    "DeltaBundler/Serializers/sourceMapString",
    "sourceMapString",
  )(modules, options);
}

/** A script that is one line of comment, to go among the polyfills. */
export function commentModule(path: string, text: string): Module {
  const code = `/* ${text} */`;
  const output = [{ type: "js/script/virtual", data: { code, lineCount: 1, map: [] } }];
  const module = {
    path,
    output,
    dependencies: new Map(),
    inverseDependencies: new Set(),
    getSource: () => Buffer.from(code),
  };
  return module;
}
