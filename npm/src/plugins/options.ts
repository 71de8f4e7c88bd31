// The options of every plug-in.
import type { OptimizerOptions } from "../types.js";

export interface PluginOptions extends OptimizerOptions {
  /** Where licence comments go. @default "inline" */
  legalComments?: "inline" | "eof" | "none";
  /** Profiles that a `profileGenerate` build recorded, or folders of them. Paths start from the current folder. */
  profileUse?: string | string[];
  /** Compile only the files whose names match: chunks, or in Metro, modules. */
  include?: RegExp;
  /** Leave alone the files whose names match. This wins over `include`. */
  exclude?: RegExp;
  /** Log a line for each rewrite made or missed, or write those lines to this file. */
  remarks?: boolean | string;
  /** Write a web page to this file, which says how much of the hot code was optimized, and what to change. */
  report?: string;
  /**
   * Run after the bundler's minifier, so that the source maps keep the frames of inlined functions. `minify` then
   * defaults to `true`. With esbuild the maps have them anyway.
   */
  scopes?: boolean;
  /**
   * Analyse all the chunks before compiling any, so that an export which only they use does not count as public. It is
   * on by default at O3, at Os, and at O2 without `keepSize`, where hashes can follow. `whole-program` needs it.
   */
  together?: boolean;
}

type Check = [expected: string, fits: (value: unknown) => boolean];

const isPath = (value: unknown): boolean => typeof value === "string" && value !== "";
const BOOLEAN: Check = ["a boolean", (value) => typeof value === "boolean"];
const PATTERN: Check = ["a RegExp", (value) => value instanceof RegExp];

/** `null` marks an option whose value the compiler checks. */
const CHECKS: Record<keyof PluginOptions, Check | null> = {
  assume: null,
  checkAssumptions: null,
  define: null,
  disable: null,
  enable: null,
  exclude: PATTERN,
  include: PATTERN,
  keepFrames: null,
  keepNames: null,
  keepSize: null,
  legalComments: [
    '"inline", "eof" or "none", since a plug-in writes no file of them',
    (value) => ["inline", "eof", "none"].includes(value as string),
  ],
  level: null,
  minify: null,
  noBuiltins: null,
  optFuel: null,
  profileGenerate: null,
  profileUse: ["a path, or an array of paths", (value) => [value].flat().every(isPath)],
  remarks: ["a boolean or a path", (value) => typeof value === "boolean" || isPath(value)],
  report: ["a path", isPath],
  scopes: BOOLEAN,
  target: null,
  threads: null,
  together: BOOLEAN,
  tsTypeof: null,
  tune: null,
};

/** `ownNames` are those of the options that only one plug-in has, and checks for itself. */
export function checkOptions(options: PluginOptions, ownNames: string[] = []): void {
  const names = [...Object.keys(CHECKS), ...ownNames];
  const refuse = (cause: string): never => {
    throw new TypeError(`invalid options: ${cause}`);
  };
  if (typeof options !== "object" || options === null) refuse("they must be an object");
  for (const [name, value] of Object.entries(options)) {
    if (!names.includes(name)) refuse(`the plug-in has no option \`${name}\`; it takes ${names.join(", ")}`);
    const check = CHECKS[name as keyof PluginOptions];
    if (check && value !== undefined && !check[1](value)) refuse(`\`${name}\` must be ${check[0]}`);
  }
  if (options.profileGenerate && [options.profileUse ?? []].flat().length > 0) {
    refuse("`profileGenerate` cannot be used with `profileUse`");
  }
  if (options.together === false && isWholeProgram(options)) {
    refuse("`whole-program` needs all the chunks, so `together` cannot be false");
  }
}

export function isWholeProgram({ assume }: OptimizerOptions): boolean {
  // The compiler's own parser reads these, and takes a list with commas too.
  return Array.isArray(assume) && assume.join().split(",").includes("whole-program");
}

/** Only a finished chunk comes with its map, which scopes and the places of breaches need. */
export const needsFinishedChunks = (
  { scopes, checkAssumptions }: Pick<PluginOptions, "scopes" | "checkAssumptions">,
): boolean => Boolean(scopes || checkAssumptions);

/** Bundles are downloaded, and a JIT gains nothing from growth in code that is not hot. */
export const keepsSize = ({ keepSize, tune = "generic" }: OptimizerOptions): boolean =>
  keepSize ?? ["generic", "v8"].includes(tune);

/**
 * Under `keepSize` the analysis of all chunks costs much of the time and saves next to nothing, since a bundler leaves
 * no unused export.
 */
export function gainsFromTogether(options: OptimizerOptions): boolean {
  const { level = "O2" } = options;
  return level === "O3" || level === "Os" || (level === "O2" && !keepsSize(options));
}

/** For a build in which the plug-in does not see all the code. */
export function cannotAssumeWholeProgram(cause: string): Error {
  return new Error(`cannot assume \`whole-program\`: ${cause}`);
}
