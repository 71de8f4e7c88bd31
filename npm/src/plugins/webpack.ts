import type { Asset, Compilation, Compiler, WebpackPluginInstance, sources } from "webpack";
import type { Diagnostic, Edition, ProfileMatch } from "../types.js";
import { type Build, type PluginOptions, compileChunk, describeWarning, excludes, reportProfile, startBuild } from "./build.js";
import { ES5, editionFor } from "./targets.js";

export type { PluginOptions };

const NAME = "burnish";

/** What the cache keeps of an asset. */
interface Optimized {
  source: sources.Source;
  warnings: Diagnostic[];
  profileMatch?: ProfileMatch;
}

/** Optimizes each chunk of a webpack build, before its minimizer. Development mode is left alone. */
export default function burnish(options: PluginOptions = {}): WebpackPluginInstance {
  return {
    apply(compiler: Compiler): void {
      if (compiler.options.mode === "development") return;
      const { Compilation, javascript } = compiler.webpack;
      compiler.hooks.thisCompilation.tap(NAME, (compilation) => {
        const build = startBuild(options, targetOf(compiler));
        const { chunkHash } = javascript.JavascriptModulesPlugin.getCompilationHooks(compilation);
        chunkHash.tap(NAME, (_, hash) => void hash.update(build.fingerprint));
        const stage = Compilation.PROCESS_ASSETS_STAGE_OPTIMIZE_SIZE - 1;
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
  const assets = compilation.getAssets().filter(({ name, info }) =>
    files.has(name) && /\.[cm]?js([?#]|$)/i.test(name) && !info.hotModuleReplacement && !excludes(build, name));
  // webpack's minimizer passes over what is marked so.
  const info = build.options.level === "Os" || build.options.minify ? { minimized: true } : {};

  const matches = await Promise.all(assets.map(async (asset) => {
    try {
      const { source, warnings, profileMatch } = await optimizeOnce(compilation, build, asset);
      compilation.updateAsset(asset.name, source, info);
      for (const warning of warnings) warn(describeWarning(asset.name, warning));
      return profileMatch;
    } catch (error) {
      compilation.errors.push(new WebpackError(`${NAME}: ${(error as Error).message}`));
      return undefined;
    }
  }));
  reportProfile(matches, { info: (message) => compilation.getLogger(NAME).info(message), warn });
}

function optimizeOnce(compilation: Compilation, build: Build, { name, source, info }: Asset): Promise<Optimized> {
  const cache = compilation.getCache(NAME);
  const etag = cache.mergeEtags(cache.getLazyHashedEtag(source), build.fingerprint);
  return cache.providePromise(name, etag, async () => {
    const { RawSource, SourceMapSource } = compilation.compiler.webpack.sources;
    const { source: text, map: earlier } = source.sourceAndMap();
    const input = text.toString();
    const { code, map, warnings, profileMatch } = await compileChunk(build, input, {
      fileName: name,
      language: "js",
      sourceType: info.javascriptModule ? "module" : undefined,
      sourceMap: Boolean(earlier),
      sourcesContent: false,
    });
    const optimized = map && earlier ? new SourceMapSource(code, name, map, input, earlier, true) : new RawSource(code);
    return { source: optimized, warnings, profileMatch };
  });
}

export { burnish as "module.exports" };
