// Metro never calls its minifier for Hermes, so this wraps its transformer, which also gets us Metro's workers and
// cache. Each module is compiled alone. In the whole bundle the global object escapes, and no built-in could be trusted.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { type PluginOptions, reportProfile, startBuild } from "../build.js";
import type { Settings, Transformed } from "./transformer.js";

export type { PluginOptions };

interface Graph {
  dependencies: ReadonlyMap<string, Transformed>;
}

/** The parts of a Metro config that are changed. */
export interface MetroConfig {
  transformerPath?: string;
  transformer?: object;
  serializer?: { experimentalSerializerHook?: (graph: never, delta: never) => unknown };
}

/** Returns `config` with each module of a production bundle optimized. Development bundles are left alone. */
export default function burnish<Config extends MetroConfig>(config: Config, options?: PluginOptions): Config;
export default function burnish<Config extends MetroConfig>(config: Promise<Config>, options?: PluginOptions): Promise<Config>;
export default function burnish(config: MetroConfig | Promise<MetroConfig>, options: PluginOptions = {}): MetroConfig | Promise<MetroConfig> {
  if (config instanceof Promise) return config.then((settled) => burnish(settled, options));
  if (typeof config !== "object") throw new TypeError("the first argument must be Metro's config, or a promise of it");

  const fromMetro = createRequire(createRequire(import.meta.url).resolve("metro"));
  const settings: Settings = {
    build: startBuild(options),
    upstream: fromMetro.resolve(config.transformerPath ?? "metro-transform-worker"),
  };
  return {
    ...config,
    transformerPath: fileURLToPath(new URL("./transformer.js", import.meta.url)),
    transformer: { ...config.transformer, burnish: settings },
    serializer: {
      ...config.serializer,
      experimentalSerializerHook(graph: Graph, delta: never): unknown {
        const outputs = [...graph.dependencies.values()].flatMap(({ output }) => output);
        const say = (message: string): void => console.warn(`burnish: ${message}`);
        reportProfile(outputs.map(({ data }) => data.burnishProfileMatch), { info: say, warn: say });
        return config.serializer?.experimentalSerializerHook?.(graph as never, delta);
      },
    },
  };
}

export { burnish as "module.exports" };
