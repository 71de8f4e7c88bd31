// esbuild has no hook for chunks, so this works on the finished output. It leaves the writing to esbuild and then
// replaces the files: turning `write` off would also turn off esbuild's refusal to overwrite an input.
import fs from "node:fs/promises";
import path from "node:path";
import type { BuildOptions, BuildResult, OnEndResult, Plugin } from "esbuild";
import { CompileError } from "../api.js";
import type { Options } from "../types.js";
import { type Build, type Outcome, type PluginOptions, describeWarning, excludes, startBuild } from "./build.js";
import { compileFinished } from "./finished.js";
import { finishBuild } from "./summary.js";
import { editionFor, limitOfEsbuild } from "./targets.js";

export type { PluginOptions };

/** A file that esbuild made, on disk or in the result. */
interface Output {
  read(): Promise<string>;
  write(text: string): Promise<void>;
}

const SOURCE_TYPES: Record<string, Options["sourceType"]> = { esm: "module", cjs: "commonjs" };

/** Optimizes each JavaScript file that esbuild generates. */
export default function burnish(options: PluginOptions = {}): Plugin {
  return {
    name: "burnish",
    setup(host): void {
      const settings = host.initialOptions;
      if (settings.write !== false && !settings.outfile && !settings.outdir) {
        throw new Error("output that goes straight to standard output cannot be optimized; set outfile, outdir or write: false");
      }
      const start = (): Build => startBuild(options, editionFor(settings.target, limitOfEsbuild(settings.supported)));
      // The footer tells generated files from copied ones. It also makes hashed names, which are fixed before we run,
      // depend on our options. It is an ordinary comment, so compiling removes it.
      const mark = `/* burnish ${start().fingerprint} */`;
      settings.footer = { ...settings.footer, js: [settings.footer?.js, mark].filter(Boolean).join("\n") };
      settings.metafile ||= settings.write !== false;
      host.onEnd((result) => (result.errors.length > 0 ? undefined : optimizeAll(result, settings, start(), mark)));
    },
  };
}

async function optimizeAll(result: BuildResult, settings: BuildOptions, build: Build, mark: string): Promise<OnEndResult> {
  const root = settings.absWorkingDir ?? process.cwd();
  const outputs = outputsOf(result, root);
  const [errors, warnings]: [string[], string[]] = [[], []];
  const scripts = [...outputs].filter(([file]) => isScript(file, settings));
  const outcomes = await Promise.all(scripts.map(async ([file, output]): Promise<Outcome> => {
    const name = path.relative(root, file).replaceAll(path.sep, "/");
    const excluded = excludes(build, name);
    if (excluded) return excluded;
    const [code, mapFile] = [await output.read(), outputs.get(`${file}.map`)];
    if (!code.includes(mark)) return { skipped: "copied" };
    try {
      const optimized = await compileFinished(build, { code, map: await mapFile?.read() }, ownOptions(name, settings, build));
      await mapFile?.write(optimized.map ?? "");
      await output.write(optimized.code);
      warnings.push(...optimized.warnings.map((warning) => describeWarning(name, warning)));
      return optimized.outcome;
    } catch (error) {
      if (!(error instanceof CompileError || error instanceof TypeError)) throw error;
      errors.push(error.message);
      return { skipped: "with errors" };
    }
  }));
  const isQuiet = ["warning", "error", "silent"].includes(settings.logLevel ?? "info");
  finishBuild(build, outcomes, { info: (text) => isQuiet || console.error(`burnish: ${text}`), warn: (text) => warnings.push(text) }, { unit: "file" });
  return { errors: errors.map((text) => ({ text })), warnings: warnings.map((text) => ({ text })) };
}

function isScript(file: string, { outfile, outExtension }: BuildOptions): boolean {
  const ends = [outExtension?.[".js"] ?? ".js", outfile && path.basename(outfile), "<stdout>"];
  return ends.some((end) => end && file.endsWith(end));
}

function ownOptions(fileName: string, settings: BuildOptions, { options }: Build): Options {
  return {
    fileName,
    language: "js",
    sourceType: SOURCE_TYPES[settings.format ?? ""],
    // We run after the minifier, and must not undo its work.
    minify: options.minify ?? settings.minifyWhitespace ?? settings.minify,
    sourcesContent: settings.sourcesContent,
  };
}

/** The outputs by absolute path. Writing one keeps its size in the metafile true. */
function outputsOf({ outputFiles, metafile }: BuildResult, root: string): Map<string, Output> {
  const listed = new Map(Object.entries(metafile?.outputs ?? {}).map(([name, entry]) => [path.resolve(root, name), entry]));
  const inMemory = new Map(outputFiles?.map((output) => [output.path, output]));
  const outputAt = (file: string): Output => {
    const [entry, held] = [listed.get(file), inMemory.get(file)];
    return {
      read: async () => held?.text ?? (await fs.readFile(file, "utf8")),
      async write(text) {
        const bytes = new TextEncoder().encode(text);
        if (entry) entry.bytes = bytes.length;
        if (held) held.contents = bytes;
        else await fs.writeFile(file, bytes);
      },
    };
  };
  return new Map([...(outputFiles ? inMemory : listed).keys()].map((file) => [file, outputAt(file)]));
}

export { burnish as "module.exports" };
