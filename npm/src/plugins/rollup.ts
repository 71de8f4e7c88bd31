import type { PluginOptions } from "./build.js";
import { type ChunkPlugin, chunkPlugin } from "./chunks.js";

export type { PluginOptions };

/** Optimizes each chunk of a Rollup or Rolldown build. Put it before any minifier. */
export default function burnish(options: PluginOptions = {}): ChunkPlugin {
  return chunkPlugin(options);
}

export { burnish as "module.exports" };
