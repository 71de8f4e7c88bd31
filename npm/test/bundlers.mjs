// Each bundler's production build of a copy of project/. `options` are the plug-in's, and with none it is left out.
// A build writes `main` and its other chunks under `out`, and gives all that it logged.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { mock } from "node:test";
import { here } from "./support.mjs";

const require = createRequire(import.meta.url);
const plugin = async (name, options) => (options ? [(await import(`../dist/plugins/${name}.js`)).default(options)] : []);

/** Rollup alone finds no packages. */
const resolver = (dir) => ({ name: "packages", resolveId: (id) => (/^\w/.test(id) ? require.resolve(id, { paths: [dir] }) : null) });

async function rollupLike(create, dir, out, options, output, more) {
  const logs = [];
  const plugins = await plugin("rollup", options);
  const bundle = await create({ input: path.join(dir, "src/main.js"), plugins, onLog: (_, { message }) => logs.push(message), ...more });
  await bundle.write({ dir: out, sourcemap: true, entryFileNames: "main.js", ...output });
  await bundle.close();
  return logs;
}

export const bundlers = {
  rollup: {
    type: "module",
    build: async (dir, out, options, { output } = {}) =>
      rollupLike((await import("rollup")).rollup, dir, out, options, { format: "es", ...output }, { plugins: [resolver(dir), ...(await plugin("rollup", options))] }),
  },
  rolldown: {
    type: "commonjs",
    build: async (dir, out, options, { output, ...more } = {}) =>
      rollupLike((await import("rolldown")).rolldown, dir, out, options, { format: "cjs", minify: true, ...output }, more),
  },
  vite: {
    type: "module",
    async build(root, outDir, options, more = {}) {
      const { build, createLogger } = await import("vite");
      const logs = [];
      const log = (message) => void logs.push(message);
      await build({
        root,
        configFile: false,
        logLevel: "warn",
        customLogger: { ...createLogger(), info: log, warn: log },
        plugins: await plugin("vite", options),
        build: { outDir, ssr: "src/main.js", minify: true, sourcemap: true, rollupOptions: { output: { entryFileNames: "main.js", chunkFileNames: "[name]-[hash].js" } }, ...more },
      });
      return logs;
    },
  },
  webpack: {
    type: "commonjs",
    async build(context, out, options, more = {}) {
      const logs = [];
      const compiler = require("webpack")({
        context,
        infrastructureLogging: { console: { ...console, info: (...words) => logs.push(words.join(" ")) } },
        mode: "production",
        target: "node",
        entry: "./src/main.js",
        devtool: "source-map",
        output: { path: out, chunkFilename: "[contenthash].js" },
        plugins: await plugin("webpack", options),
        ...more,
      });
      const stats = await new Promise((resolve, reject) => compiler.run((error, stats) => (error ? reject(error) : resolve(stats))));
      await new Promise((resolve) => compiler.close(resolve));
      if (stats.hasErrors()) throw new Error(stats.toString("errors-only"));
      return [...logs, stats.toString({ all: false, warnings: true })];
    },
  },
  esbuild: {
    type: "module",
    async build(absWorkingDir, outdir, options, more = {}) {
      const said = mock.method(console, "error", () => {});
      try {
        const { warnings } = await require("esbuild").build({
          absWorkingDir,
          outdir,
          entryPoints: ["src/main.js"],
          bundle: true,
          splitting: true,
          format: "esm",
          minify: true,
          sourcemap: true,
          logLevel: options ? undefined : "silent",
          plugins: await plugin("esbuild", options),
          ...more,
        });
        return [...warnings.map(({ text }) => text), ...said.mock.calls.map((call) => call.arguments[0])];
      } finally {
        said.mock.restore();
      }
    },
  },
  // Metro keeps `import()` in the one bundle.
  "metro for Hermes": { type: "commonjs", isSingle: true, build: (...words) => metro("hermes-stable", ...words) },
  "metro with its minifier": { type: "commonjs", isSingle: true, build: (...words) => metro("default", ...words) },
};

export async function metro(profile, projectRoot, out, options, { transformer, serializer = {}, ...more } = {}) {
  const Metro = require("metro");
  const modules = here("../../node_modules");
  const base = Metro.mergeConfig(await Metro.loadConfig({ cwd: projectRoot }), {
    projectRoot,
    watchFolders: [projectRoot, path.join(modules, "metro-runtime")],
    resolver: { useWatchman: false, nodeModulesPaths: [modules] },
    transformer: { getTransformOptions: () => ({ transform: { experimentalImportSupport: true } }), ...transformer },
    serializer,
    cacheStores: ({ FileStore }) => [new FileStore({ root: path.join(projectRoot, ".cache") })],
    fileMapCacheDirectory: projectRoot,
    maxWorkers: 1,
    reporter: { update() {} },
  });
  const said = mock.method(console, "warn", () => {});
  try {
    const config = options ? require("../dist/plugins/metro/index.js")(base, options) : base;
    const { code, map } = await Metro.runBuild(config, {
      entry: "src/main.js",
      minify: true,
      dev: false,
      sourceMap: true,
      sourceMapUrl: "main.js.map",
      unstable_transformProfile: profile,
      ...more,
    });
    fs.mkdirSync(out, { recursive: true });
    fs.writeFileSync(path.join(out, "main.js"), code);
    fs.writeFileSync(path.join(out, "main.js.map"), map);
    return said.mock.calls.map((call) => call.arguments[0]);
  } finally {
    said.mock.restore();
  }
}
