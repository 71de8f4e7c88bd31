// esbuild has no hook for chunks, so this works on the finished output. It leaves the writing to esbuild and then
// replaces the files: turning `write` off would also turn off esbuild's refusal to overwrite an input.
import fs from "node:fs/promises";
import path from "node:path";
import type { BuildOptions, BuildResult, Metafile, OnEndResult, Plugin } from "esbuild";
import { CompileError } from "../api.js";
import type { Role } from "../protocol.js";
import type { Options } from "../types.js";
import { type Build, type Outcome, type PluginOptions, describeWarning, excludes, hash, startBuild } from "./build.js";
import { rehash } from "./esbuild-hashes.js";
import { type Finished, compileFinished, split } from "./finished.js";
import { gainsFromTogether, isWholeProgram } from "./options.js";
import { finishBuild } from "./summary.js";
import { editionFor, limitOfEsbuild } from "./targets.js";
import { type Piece, analyse, isScriptName } from "./together.js";

export type { PluginOptions };

/** A file that esbuild made, on disk or in the result. */
interface Output {
  read(): Promise<string>;
  write(text: string): Promise<void>;
  moveTo(file: string): Promise<void>;
}

/** An output that holds JavaScript. */
interface Script {
  file: string;
  /** The path from the working folder. */
  name: string;
  text: Finished;
  role: Role;
  skipped?: Outcome;
}

const SOURCE_TYPES: Record<string, Options["sourceType"]> = { esm: "module", cjs: "commonjs" };

const markOf = ({ fingerprint }: Build): string => `/* burnish ${fingerprint} */`;
/** A caller may build again with the settings to which a mark was added. */
const ANY_MARK = /\n?\/\* burnish \w+ \*\//g;

/** Optimizes each JavaScript file that esbuild generates. */
export default function burnish(options: PluginOptions = {}): Plugin {
  const plugin: Plugin = {
    name: "burnish",
    setup(host): void {
      const settings = host.initialOptions;
      if (settings.write !== false && !settings.outfile && !settings.outdir) {
        throw new Error(
          "output that goes straight to standard output cannot be optimized; set outfile, outdir or write: false",
        );
      }
      const start = (): Build => startBuild(options, editionFor(settings.target, limitOfEsbuild(settings.supported)));
      // The footer tells generated files from copied ones. It also makes hashed names, which are fixed before we run,
      // depend on our options. It is taken off again, since a profile knows the top level by its text.
      const mark = markOf(start());
      settings.footer = {
        ...settings.footer,
        js: [settings.footer?.js?.replace(ANY_MARK, ""), mark].filter(Boolean).join("\n"),
      };
      // Files that are analysed together get new hashes, which a plug-in that is listed earlier would not see.
      const isWanted = options.together ?? (gainsFromTogether(options) && settings.plugins?.[0] === plugin);
      const isTogether = isWholeProgram(options) || (settings.splitting === true && isWanted);
      settings.metafile ||= settings.write !== false || isTogether;
      host.onEnd(
        (result) => (result.errors.length > 0 ? undefined : optimizeAll(result, settings, start(), mark, isTogether)),
      );
    },
  };
  return plugin;
}

async function optimizeAll(
  result: BuildResult,
  settings: BuildOptions,
  build: Build,
  mark: string,
  isTogether: boolean,
): Promise<OnEndResult> {
  const root = settings.absWorkingDir ?? process.cwd();
  const outputs = outputsOf(result, root);
  const roles = rolesOf(result, settings, root);
  const found = [...outputs].filter(([file]) => isScript(file, settings) || (isTogether && isScriptName(file)));
  const scripts = await Promise.all(found.map(async ([file, output]): Promise<Script> => {
    const name = path.relative(root, file).replaceAll(path.sep, "/");
    const code = await output.read();
    const skipped = excludes(build, name) ?? (code.includes(mark) ? undefined : { skipped: "copied" });
    const text = { code: skipped ? code : code.replace(mark, ""), map: await outputs.get(`${file}.map`)?.read() };
    return { file, name, text, role: roles.get(file) ?? "entry", skipped };
  }));
  const pieceOf = ({ name, text, role, skipped }: Script): Piece =>
    ({ code: split(text).code, own: ownOptions(name, settings, build), role, isCompiled: !skipped });
  const verdicts = await analyse(build, isTogether ? scripts.map(pieceOf) : []);

  const [errors, warnings]: [string[], string[]] = [[], []];
  type Processed = Script & { optimized?: Finished; outcome: Outcome };
  const results = await Promise.all(scripts.map(async (script): Promise<Processed> => {
    const { name, text, skipped } = script;
    if (skipped) return { ...script, outcome: skipped };
    try {
      const optimized = await compileFinished(build, text, ownOptions(name, settings, build), verdicts.get(name));
      warnings.push(...optimized.warnings.map((warning) => describeWarning(name, warning)));
      return { ...script, optimized, outcome: optimized.outcome };
    } catch (error) {
      if (!(error instanceof CompileError || error instanceof TypeError)) throw error;
      errors.push(error.message);
      return { ...script, outcome: { skipped: "with errors" } };
    }
  }));
  // Files that were analysed together work only if all of them are replaced.
  if (errors.length > 0 && verdicts.size > 0) return { errors: errors.map((text) => ({ text })) };

  const isImported = importedOutputs(result, root);
  // A profile may have changed since the footer was set.
  const isMarkOutdated = markOf(build) !== mark;
  const hashed = results.map(({ file, name, text, optimized }) => ({
    path: name,
    code: (optimized ?? text).code,
    isEntry: !isImported.has(file),
    isHashOutdated: isMarkOutdated || Boolean(verdicts.get(name)),
  }));
  const renew = rehash(hashed, settings);
  await Promise.all(results.map(async ({ file, text, optimized }) => {
    const code = renew((optimized ?? text).code);
    if (optimized) await outputs.get(`${file}.map`)?.write(optimized.map ?? "");
    if (optimized || code !== text.code) await outputs.get(file)?.write(code);
  }));
  await Promise.all(
    [...outputs].filter(([file]) => renew(file) !== file).map(([file, output]) => output.moveTo(renew(file))),
  );
  if (result.metafile && (isMarkOutdated || verdicts.size > 0)) {
    result.metafile.outputs = JSON.parse(renew(JSON.stringify(result.metafile.outputs))) as Metafile["outputs"];
  }

  for (const { outcome } of results) {
    if ("findings" in outcome && outcome.findings) outcome.findings.name = renew(outcome.findings.name);
  }

  const level = settings.logLevel ?? "info";
  const log = {
    info: (text: string) => ["warning", "error", "silent"].includes(level) || console.error(`burnish: ${text}`),
    warn: (text: string) => warnings.push(text),
  };
  finishBuild(build, results.map(({ outcome }) => outcome), log, { unit: "file" });
  // esbuild prints the warnings that this hook returns only in some modes, so they are printed here and only recorded
  // there.
  for (const text of warnings) {
    if (!["error", "silent"].includes(level)) console.error(`burnish: warning: ${text}`);
    result.warnings.push({ id: "", pluginName: "burnish", text, location: null, notes: [], detail: undefined });
  }
  return { errors: errors.map((text) => ({ text })) };
}

/** The absolute paths of the outputs that other outputs import. */
function importedOutputs({ metafile }: BuildResult, root: string): Set<string> {
  return new Set(
    Object.values(metafile?.outputs ?? {}).flatMap(
      ({ imports }) => imports.map((request) => path.resolve(root, request.path)),
    ),
  );
}

/**
 * The role of each output. The metafile also calls the target of an `import()` an entry point. Such a file is known to
 * be only lazy if the outputs that nothing imports account for all the given entry points.
 */
function rolesOf(result: BuildResult, { entryPoints = [], stdin }: BuildOptions, root: string): Map<string, Role> {
  const outputs = Object.entries(result.metafile?.outputs ?? {})
    .map(([name, { entryPoint }]) => ({ file: path.resolve(root, name), entryPoint }));
  const [given, imported] = [Object.values(entryPoints), importedOutputs(result, root)];
  const roots = new Set(
    outputs.flatMap(({ file, entryPoint }) => (entryPoint === undefined || imported.has(file) ? [] : [entryPoint])),
  );
  const areAllRoots = !JSON.stringify(given).includes("*") && roots.size === given.length + (stdin ? 1 : 0);
  const roleOf = (file: string, entryPoint?: string): Role => {
    if (!imported.has(file)) return "entry";
    return entryPoint === undefined ? "internal" : areAllRoots ? "lazy" : "entry";
  };
  return new Map(outputs.map(({ file, entryPoint }) => [file, roleOf(file, entryPoint)]));
}

function isScript(file: string, { outfile, outExtension }: BuildOptions): boolean {
  const ends = [outExtension?.[".js"] ?? ".js", outfile && path.basename(outfile), "<stdout>"];
  return ends.some((end) => end && file.endsWith(end));
}

function ownOptions(fileName: string, settings: BuildOptions, { options }: Build): Piece["own"] {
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
  const listed = new Map(
    Object.entries(metafile?.outputs ?? {}).map(([name, entry]) => [path.resolve(root, name), entry]),
  );
  const inMemory = new Map(outputFiles?.map((output) => [output.path, output]));
  const outputAt = (file: string): Output => {
    const [entry, held] = [listed.get(file), inMemory.get(file)];
    return {
      read: async () => held?.text ?? (await fs.readFile(file, "utf8")),
      async write(text) {
        const bytes = new TextEncoder().encode(text);
        if (entry) entry.bytes = bytes.length;
        if (held) Object.assign(held, { contents: bytes, hash: hash(text) });
        else await fs.writeFile(file, bytes);
      },
      async moveTo(target) {
        if (held) return void (held.path = target);
        await fs.mkdir(path.dirname(target), { recursive: true });
        await fs.rename(file, target);
      },
    };
  };
  return new Map([...(outputFiles ? inMemory : listed).keys()].map((file) => [file, outputAt(file)]));
}

export { burnish as "module.exports" };
