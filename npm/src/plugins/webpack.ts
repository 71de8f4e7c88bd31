import type { Asset, Compilation, Compiler, WebpackPluginInstance, sources } from "webpack";
import type { Verdict } from "../protocol.js";
import type { Diagnostic, Edition } from "../types.js";
import { type Build, type Compiled, type Outcome, type PluginOptions, compileChunk, describeWarning, excludes, hash, startBuild, wantsFindings } from "./build.js";
import { compileFinished, split } from "./finished.js";
import { cannotAssumeWholeProgram, checkOptions, isWholeProgram, needsFinishedChunks } from "./options.js";
import { finishBuild } from "./summary.js";
import { ES5, editionFor } from "./targets.js";
import { type Piece, type Verdicts, analyse, bystander, isScriptName } from "./together.js";

export type { PluginOptions };

const NAME = "burnish";

/** The plug-ins by which separate builds share modules. */
const SHARING = /^(ModuleFederation|Container|ContainerReference|Dll|DllReference)Plugin$/;

/** What the cache keeps of an asset. */
interface Optimized {
  source: sources.Source;
  /** The file of its map, if webpack has made that already. */
  map?: sources.Source;
  warnings: Diagnostic[];
  outcome: Compiled;
}

/** Optimizes each chunk of a webpack build, before its minimizer. Development mode is left alone. */
export default function burnish(options: PluginOptions = {}): WebpackPluginInstance {
  checkOptions(options);
  return {
    apply(compiler: Compiler): void {
      if (compiler.options.mode === "development") {
        // The logger has no console until webpack has applied all plug-ins.
        return compiler.hooks.initialize.tap(NAME, () => compiler.getInfrastructureLogger(NAME).info("skipped all chunks, since the mode is development"));
      }
      const sharing = compiler.options.plugins.map((plugin) => (plugin ? plugin.constructor.name : "")).find((name) => SHARING.test(name));
      if (sharing && isWholeProgram(options)) throw cannotAssumeWholeProgram(`${sharing} shares modules with other builds`);
      const { Compilation, javascript } = compiler.webpack;
      // webpack has removed the unused exports itself, so only the heap analysis and the promise have anything to add.
      const analysesHeap = (options.level === "O3" || options.level === "Os") && options.together !== false && !sharing;
      const isTogether = isWholeProgram(options) || analysesHeap;
      compiler.hooks.thisCompilation.tap(NAME, (compilation) => {
        const build = startBuild(options, targetOf(compiler));
        const { chunkHash } = javascript.JavascriptModulesPlugin.getCompilationHooks(compilation);
        // Any module may then change the text of any chunk. `realContentHash` later undoes needless changes.
        let surroundings = isTogether ? undefined : "";
        chunkHash.tap(NAME, (_, sum) => void sum.update(build.fingerprint + (surroundings ??= hashOfAllCode(compilation))));
        const stage = needsFinishedChunks(options) ? Compilation.PROCESS_ASSETS_STAGE_DEV_TOOLING + 1 : Compilation.PROCESS_ASSETS_STAGE_OPTIMIZE_SIZE - 1;
        compilation.hooks.processAssets.tapPromise({ name: NAME, stage }, () => optimizeAll(compilation, build, isTogether));
      });
    },
  };
}

function hashOfAllCode(compilation: Compilation): string {
  const { chunks, chunkGraph } = compilation;
  const modules = [...chunks].flatMap((chunk) => {
    const own = chunkGraph.getChunkModules(chunk).filter(({ type }) => type !== "runtime");
    return own.map((module) => chunkGraph.getModuleHash(module, chunk.runtime));
  });
  const assets = compilation.getAssets().filter(({ name }) => isScriptName(name)).map(({ source }) => hash(source.source().toString()));
  return hash([...modules, ...assets].sort());
}

/** Of a browserslist, webpack tells only what `output.environment` has, which ends with ES2020. */
function targetOf({ options: { target, output: { environment = {} } } }: Compiler): Edition | undefined {
  const names = [target || []].flat();
  const versions = names.filter((name) => !name.startsWith("browserslist"));
  if (environment.arrowFunction === false || environment.const === false || environment.methodShorthand === false) return editionFor(versions, ES5);
  if (environment.optionalChaining === false || environment.bigIntLiteral === false) {
    return editionFor(versions, editionFor(versions) ? 2019 : 2015);
  }
  return editionFor(versions, versions.length < names.length ? 2020 : undefined);
}

async function optimizeAll(compilation: Compilation, build: Build, isTogether: boolean): Promise<void> {
  const { WebpackError } = compilation.compiler.webpack;
  const warn = (message: string): void => void compilation.warnings.push(new WebpackError(`${NAME}: ${message}`));
  const files = new Set([...compilation.chunks].flatMap((chunk) => [...chunk.files]));
  // A chunk of JavaScript has `javascriptModule`, whatever its name.
  const scripts = compilation.getAssets().filter(({ name, info }) => isScriptName(name) || "javascriptModule" in info);
  const assets = scripts.filter(({ name }) => files.has(name) && isScriptName(name));
  // webpack's minimizer passes over what is marked so.
  const info = build.options.level === "Os" || build.options.minify ? { minimized: true } : {};
  const skips = (asset: Asset): Outcome | undefined => (asset.info.hotModuleReplacement ? { skipped: "for hot updates" } : excludes(build, asset.name));
  const pieces = isTogether ? scripts.map((asset) => pieceOf(build, asset, assets.includes(asset) && !skips(asset))) : [];
  const verdicts: Verdicts = await analyse(build, pieces, "webpack");

  const updates: (() => void)[] = [];
  let hasFailed = false;
  const outcomes = await Promise.all(assets.map(async (asset): Promise<Outcome> => {
    const skipped = skips(asset);
    if (skipped) return skipped;
    try {
      const [mapName] = [asset.info.related?.sourceMap ?? []].flat();
      const mapFile = needsFinishedChunks(build.options) && mapName ? compilation.getAsset(mapName) : undefined;
      const { source, map, warnings, outcome } = await optimizeOnce(compilation, build, asset, mapFile, verdicts.get(asset.name));
      updates.push(() => {
        compilation.updateAsset(asset.name, source, info);
        if (mapFile && map) compilation.updateAsset(mapFile.name, map);
      });
      for (const warning of warnings) warn(describeWarning(asset.name, warning));
      return outcome;
    } catch (error) {
      compilation.errors.push(new WebpackError(`${NAME}: ${(error as Error).message}`));
      hasFailed = true;
      return { skipped: "with errors" };
    }
  }));
  // Chunks that were analysed together work only if all of them are replaced.
  if (hasFailed && verdicts.size > 0) return;
  for (const update of updates) update();
  // By default webpack prints what this logger is told, and not what a compilation's is.
  const logger = compilation.compiler.getInfrastructureLogger(NAME);
  finishBuild(build, outcomes, { info: (message) => logger.info(message), warn }, { isBeforeMinifier: !needsFinishedChunks(build.options) });
}

function pieceOf(build: Build, asset: Asset, isCompiled: boolean): Piece {
  const text = asset.source.source().toString();
  if (!isCompiled) return bystander(asset.name, text);
  return { code: needsFinishedChunks(build.options) ? split({ code: text }).code : text, own: ownOptions(asset), role: "entry", isCompiled };
}

async function optimizeOnce(compilation: Compilation, build: Build, asset: Asset, mapFile?: Asset, verdict?: Verdict): Promise<Optimized> {
  const cache = compilation.getCache(NAME);
  const etag = [asset, mapFile].reduce<Parameters<typeof cache.mergeEtags>[0]>(
    (sum, file) => (file ? cache.mergeEtags(sum, cache.getLazyHashedEtag(file.source)) : sum),
    hash([build.fingerprint, wantsFindings(build), verdict]),
  );
  let isCached = true;
  const optimized = await cache.providePromise(asset.name, etag, () => {
    isCached = false;
    return needsFinishedChunks(build.options) ? optimizeLast(compilation, build, asset, mapFile, verdict) : optimize(compilation, build, asset, verdict);
  });
  return { ...optimized, outcome: { ...optimized.outcome, isCached } };
}

function ownOptions({ name, info }: Asset): Piece["own"] {
  return { fileName: name, language: "js", sourceType: info.javascriptModule ? "module" : undefined };
}

async function optimize({ compiler }: Compilation, build: Build, asset: Asset, verdict?: Verdict): Promise<Optimized> {
  const { RawSource, SourceMapSource } = compiler.webpack.sources;
  const { source: text, map: earlier } = asset.source.sourceAndMap();
  const input = text.toString();
  const { code, map, warnings, outcome } = await compileChunk(build, input, { ...ownOptions(asset), sourceMap: Boolean(earlier), sourcesContent: false }, verdict);
  if (outcome.findings && earlier) outcome.inputMap = JSON.stringify({ ...earlier, sources: earlier.sources.map(pathOf) });
  return { source: map && earlier ? new SourceMapSource(code, asset.name, map, input, earlier, true) : new RawSource(code), warnings, outcome };
}

/** Until webpack writes a map, a source has the name of its module, such as `webpack://javascript/esm|loader!./src/a.js|layer`. */
function pathOf(name: string): string {
  const parts = name.replace(/^webpack:\/\//, "").split(/[|!]/);
  return parts.findLast((part) => part.startsWith(".")) ?? `webpack:///${parts.join("|")}`;
}

async function optimizeLast({ compiler }: Compilation, build: Build, asset: Asset, mapFile?: Asset, verdict?: Verdict): Promise<Optimized> {
  const { RawSource } = compiler.webpack.sources;
  const file = { code: asset.source.source().toString(), map: mapFile?.source.source().toString() };
  const { code, map, warnings, outcome } = await compileFinished(build, file, { ...ownOptions(asset), minify: build.options.minify ?? true }, verdict);
  return { source: new RawSource(code), map: map === undefined ? undefined : new RawSource(map), warnings, outcome };
}

export { burnish as "module.exports" };
