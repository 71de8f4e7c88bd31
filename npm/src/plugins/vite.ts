import type { Plugin, ResolvedConfig } from "vite";
import type { PluginOptions } from "./build.js";
import { type Context, type Targets, chunkPlugin } from "./chunks.js";
import { cannotAssumeWholeProgram, isWholeProgram, needsFinishedChunks } from "./options.js";
import type { Log } from "./summary.js";
import { type Piece, bystander } from "./together.js";

export type { PluginOptions };

// Vite turns `import("./a")` into `__vitePreload(() => import("./a"), __VITE_PRELOAD__)`. After us it replaces each
// marker with the scripts and styles of the import before it in the text. Were the helper inlined, or the closure
// hoisted, a marker could lose its import. Neither happens to a call of an unknown function, so while we compile, the
// helper is defined as `UNKNOWN || function ...`.
const HELPER = /^(?:export )?(?:var|let|const) __vitePreload =|(?<=;)const __vitePreload =/m;
const UNKNOWN = "__BURNISH_UNKNOWN__";

/** Optimizes each chunk of `vite build`, before Vite's minifier. The development server is left alone. */
export default function burnish(options: PluginOptions = {}): Plugin {
  let shared: ResolvedConfig | undefined;
  // Each environment, such as the client and the server, may have its own target.
  const buildOf = (
    { environment }: Context & { environment?: { config: ResolvedConfig } },
  ): ResolvedConfig["build"] | undefined => (environment?.config ?? shared)?.build;
  const targetsOf = (context: Context): Targets => buildOf(context)?.target;
  const isPublic = (context: Context): boolean => Boolean(buildOf(context)?.lib || buildOf(context)?.ssr);
  const logOf = (context: Context): Log =>
    ({ info: (message) => shared?.logger.info(`burnish: ${message}`), warn: (message) => context.warn(message) });
  const workers = new Map<string, Piece[]>();
  const plugin = chunkPlugin(options, { targetsOf, logOf, isPublic, otherScripts: () => [...workers.values()].flat() });
  return {
    ...plugin,
    apply: "build",
    enforce: "post",
    config: () => (isWholeProgram(options) ? { worker: { plugins: () => [workerReader(workers)] } } : undefined),
    configResolved(config) {
      if (config.isWorker && isWholeProgram(options)) {
        throw cannotAssumeWholeProgram(
          "Vite builds a worker before the page, whose code may name its methods. " +
            "Leave the promise out of `worker.plugins`",
        );
      }
      if (config.build.lib && isWholeProgram(options)) {
        throw cannotAssumeWholeProgram("this is a library build, whose users may call any method");
      }
      shared = config;
    },
    async renderChunk(this: Context, code, chunk, output, meta) {
      const rendered = await plugin.renderChunk.call(
        this,
        code.replace(HELPER, `$& ${UNKNOWN} ||`),
        chunk,
        output,
        meta,
      );
      // Text of the same length keeps the map true.
      return rendered && { ...rendered, code: rendered.code.replaceAll(UNKNOWN, "null".padEnd(UNKNOWN.length)) };
    },
    generateBundle: {
      order: plugin.generateBundle.order,
      async handler(this: Context, output, bundle) {
        await plugin.generateBundle.handler.call(this, output, bundle);
        // Vite writes a worker's map a second time from its chunk, in which form it has other text and no scopes.
        if (!shared?.isWorker || !(needsFinishedChunks(options) || options.remarks || options.report)) return;
        for (const file of Object.values(bundle)) if (file.type === "chunk") file.map = null;
      },
    },
  };
}

/** Vite builds each worker while it loads the page's modules. This keeps their chunks, by the worker's own module. */
function workerReader(workers: Map<string, Piece[]>): Plugin {
  return {
    name: "burnish:workers",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
        workers.set(
          chunks.find(({ isEntry }) => isEntry)?.facadeModuleId ?? "",
          chunks.map(({ fileName, code }) => bystander(fileName, code)),
        );
      },
    },
  };
}

export { burnish as "module.exports" };
