// The hooks that Rollup, Rolldown and Vite share. The types are the parts of theirs that are used, so that none of the
// three has to be installed for the sake of another.
import type { Options, ProfileMatch } from "../types.js";
import { type Build, type PluginOptions, compileChunk, describeWarning, excludes, reportProfile, startBuild } from "./build.js";
import { editionFor } from "./targets.js";

export type Targets = string | string[] | false | undefined;

export interface Context {
  info(message: string): void;
  warn(message: string): void;
}

export interface OutputOptions {
  format: string;
  sourcemap: boolean | "inline" | "hidden";
  dir?: string;
  file?: string;
}

/** Rolldown has a target. Rollup has none. */
export interface InputOptions {
  input?: unknown;
  transform?: { target?: Targets };
}

export interface Rendered {
  code: string;
  map?: string;
}

export interface ChunkPlugin {
  name: string;
  options(input: InputOptions): void;
  renderStart(this: Context, output: OutputOptions): void;
  renderChunk(this: Context, code: string, chunk: { fileName: string }, output: OutputOptions): Promise<Rendered | null>;
  generateBundle(this: Context, output: OutputOptions): void;
}

/** The state of one output. */
interface Rendering {
  build: Build;
  matches: (ProfileMatch | undefined)[];
}

const SOURCE_TYPES: Record<string, Options["sourceType"]> = { es: "module", cjs: "commonjs" };

/** One build may render several outputs at once. */
const keyOf = ({ format, dir, file }: OutputOptions): string => JSON.stringify([format, dir, file]);

/** `targetsOf` gives the target of a tool that drives the bundler. */
export function chunkPlugin(options: PluginOptions, targetsOf?: (context: Context) => Targets): ChunkPlugin {
  let targets: Targets;
  const outputs = new Map<string, Rendering>();
  const start = (context: Context, output: OutputOptions): Rendering => {
    const rendering = { build: startBuild(options, editionFor(targetsOf?.(context) ?? targets)), matches: [] };
    outputs.set(keyOf(output), rendering);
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
      const { build, matches } = outputs.get(keyOf(output)) ?? start(this, output);
      if (excludes(build, fileName) || fileName.match(/\.(css|html|json|d\.[cm]?ts)$/)) return null;
      const result = await compileChunk(build, code, {
        fileName,
        language: "js",
        sourceType: SOURCE_TYPES[output.format] ?? "script",
        sourceMap: output.sourcemap !== false,
        sourcesContent: false,
      });
      for (const warning of result.warnings) this.warn(describeWarning(fileName, warning));
      matches.push(result.profileMatch);
      return { code: result.code, map: result.map };
    },
    generateBundle(output) {
      reportProfile(outputs.get(keyOf(output))?.matches ?? [], this);
    },
  };
}
