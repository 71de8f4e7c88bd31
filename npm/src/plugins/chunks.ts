// The hooks that Rollup, Rolldown and Vite share. The types are the parts of theirs that are used, so that none of the
// three has to be installed for the sake of another.
import type { Options, ProfileMatch } from "../types.js";
import { type Build, type PluginOptions, compileChunk, describeWarning, excludes, reportProfile, startBuild } from "./build.js";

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

export interface Rendered {
  code: string;
  map?: string;
}

export interface ChunkPlugin {
  name: string;
  renderStart(output: OutputOptions): void;
  renderChunk(this: Context, code: string, chunk: { fileName: string }, output: OutputOptions): Promise<Rendered | null>;
  generateBundle(this: Context, output: OutputOptions): void;
}

const SOURCE_TYPES: Record<string, Options["sourceType"]> = { es: "module", cjs: "commonjs" };

/** One build may render several outputs at once. */
const keyOf = ({ format, dir, file }: OutputOptions): string => JSON.stringify([format, dir, file]);

export function chunkPlugin(options: PluginOptions): ChunkPlugin {
  let build: Build;
  const matches = new Map<string, (ProfileMatch | undefined)[]>();
  return {
    name: "burnish",
    renderStart(output) {
      build = startBuild(options);
      matches.set(keyOf(output), []);
    },
    async renderChunk(code, { fileName }, output) {
      if (excludes(build, fileName) || fileName.match(/\.(css|html|json|d\.[cm]?ts)$/)) return null;
      const result = await compileChunk(build, code, {
        fileName,
        language: "js",
        sourceType: SOURCE_TYPES[output.format] ?? "script",
        sourceMap: output.sourcemap !== false,
        sourcesContent: false,
      });
      for (const warning of result.warnings) this.warn(describeWarning(fileName, warning));
      matches.get(keyOf(output))?.push(result.profileMatch);
      return { code: result.code, map: result.map };
    },
    generateBundle(output) {
      reportProfile(matches.get(keyOf(output)) ?? [], this);
    },
  };
}
