import type { Asset, Compilation, Compiler, WebpackPluginInstance, sources } from "webpack";
import type { Diagnostic, Edition, Options } from "../types.js";
import { type Build, type Compiled, type Outcome, type PluginOptions, compileChunk, describeWarning, excludes, startBuild } from "./build.js";
import { compileFinished } from "./finished.js";
import { checkOptions } from "./options.js";
import { finishBuild } from "./summary.js";
import { ES5, editionFor } from "./targets.js";

export type { PluginOptions };

const NAME = "burnish";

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
      const { Compilation, javascript } = compiler.webpack;
      compiler.hooks.thisCompilation.tap(NAME, (compilation) => {
        const build = startBuild(options, targetOf(compiler));
        const { chunkHash } = javascript.JavascriptModulesPlugin.getCompilationHooks(compilation);
        chunkHash.tap(NAME, (_, hash) => void hash.update(build.fingerprint));
        const stage = options.scopes ? Compilation.PROCESS_ASSETS_STAGE_DEV_TOOLING + 1 : Compilation.PROCESS_ASSETS_STAGE_OPTIMIZE_SIZE - 1;
        compilation.hooks.processAssets.tapPromise({ name: NAME, stage }, () => optimizeAll(compilation, build));
      });
    },
  };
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

async function optimizeAll(compilation: Compilation, build: Build): Promise<void> {
  const { WebpackError } = compilation.compiler.webpack;
  const warn = (message: string): void => void compilation.warnings.push(new WebpackError(`${NAME}: ${message}`));
  const files = new Set([...compilation.chunks].flatMap((chunk) => [...chunk.files]));
  const assets = compilation.getAssets().filter(({ name }) => files.has(name) && /\.[cm]?js([?#]|$)/i.test(name));
  // webpack's minimizer passes over what is marked so.
  const info = build.options.level === "Os" || build.options.minify ? { minimized: true } : {};

  const outcomes = await Promise.all(assets.map(async (asset): Promise<Outcome> => {
    const skipped = asset.info.hotModuleReplacement ? { skipped: "for hot updates" } : excludes(build, asset.name);
    if (skipped) return skipped;
    try {
      const [mapName] = [asset.info.related?.sourceMap ?? []].flat();
      const mapFile = build.options.scopes && mapName ? compilation.getAsset(mapName) : undefined;
      const { source, map, warnings, outcome } = await optimizeOnce(compilation, build, asset, mapFile);
      compilation.updateAsset(asset.name, source, info);
      if (mapFile && map) compilation.updateAsset(mapFile.name, map);
      for (const warning of warnings) warn(describeWarning(asset.name, warning));
      return outcome;
    } catch (error) {
      compilation.errors.push(new WebpackError(`${NAME}: ${(error as Error).message}`));
      return { skipped: "with errors" };
    }
  }));
  // By default webpack prints what this logger is told, and not what a compilation's is.
  const logger = compilation.compiler.getInfrastructureLogger(NAME);
  finishBuild(build, outcomes, { info: (message) => logger.info(message), warn }, { isBeforeMinifier: !build.options.scopes });
}

async function optimizeOnce(compilation: Compilation, build: Build, asset: Asset, mapFile?: Asset): Promise<Optimized> {
  const cache = compilation.getCache(NAME);
  const etag = [asset, mapFile].reduce<Parameters<typeof cache.mergeEtags>[0]>(
    (sum, file) => (file ? cache.mergeEtags(sum, cache.getLazyHashedEtag(file.source)) : sum),
    build.fingerprint,
  );
  let isCached = true;
  const optimized = await cache.providePromise(asset.name, etag, () => {
    isCached = false;
    return build.options.scopes ? optimizeLast(compilation, build, asset, mapFile) : optimize(compilation, build, asset);
  });
  return { ...optimized, outcome: { ...optimized.outcome, isCached } };
}

function ownOptions({ name, info }: Asset): Options {
  return { fileName: name, language: "js", sourceType: info.javascriptModule ? "module" : undefined };
}

async function optimize({ compiler }: Compilation, build: Build, asset: Asset): Promise<Optimized> {
  const { RawSource, SourceMapSource } = compiler.webpack.sources;
  const { source: text, map: earlier } = asset.source.sourceAndMap();
  const input = text.toString();
  const { code, map, warnings, outcome } = await compileChunk(build, input, { ...ownOptions(asset), sourceMap: Boolean(earlier), sourcesContent: false });
  if (outcome.findings && earlier) outcome.inputMap = JSON.stringify({ ...earlier, sources: earlier.sources.map(pathOf) });
  return { source: map && earlier ? new SourceMapSource(code, asset.name, map, input, earlier, true) : new RawSource(code), warnings, outcome };
}

/** Until webpack writes a map, a source has the name of its module, such as `webpack://javascript/esm|loader!./src/a.js|layer`. */
function pathOf(name: string): string {
  const parts = name.replace(/^webpack:\/\//, "").split(/[|!]/);
  return parts.findLast((part) => part.startsWith(".")) ?? `webpack:///${parts.join("|")}`;
}

async function optimizeLast({ compiler }: Compilation, build: Build, asset: Asset, mapFile?: Asset): Promise<Optimized> {
  const { RawSource } = compiler.webpack.sources;
  const file = { code: asset.source.source().toString(), map: mapFile?.source.source().toString() };
  const { code, map, warnings, outcome } = await compileFinished(build, file, { ...ownOptions(asset), minify: build.options.minify ?? true });
  return { source: new RawSource(code), map: map === undefined ? undefined : new RawSource(map), warnings, outcome };
}

export { burnish as "module.exports" };
