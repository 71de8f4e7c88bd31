/** How hard to optimize: `O0` only removes types and compiles JSX, `O3` trades size for speed, and `Os` minifies. */
export type Level = "O0" | "O1" | "O2" | "O3" | "Os";

export type Edition =
  | "es5" | "es6" | "es2015" | "es2016" | "es2017" | "es2018" | "es2019" | "es2020"
  | "es2021" | "es2022" | "es2023" | "es2024" | "es2025" | "es2026" | "esnext";

/** What `compile` and the plug-ins have in common. Each is the flag of the same name. */
export interface OptimizerOptions {
  /** @default "O2" */
  level?: Level;
  /** The engine whose costs decide which rewrites pay. @default "generic" */
  tune?: "generic" | "v8" | "jitless" | "quickjs" | "hermes";
  /**
   * Add no syntax newer than this. Newer syntax in the input is not lowered. The default is the bundler's target, or
   * the input's edition.
   */
  target?: Edition;
  /** Shorten names and print compactly at any level. */
  minify?: boolean;
  /** Globals or dotted names, and the expressions that replace reads of them. A string needs its own quotes. */
  define?: Record<string, string>;
  /** Promises beyond the contract. If one is false, the output may be wrong. */
  assume?: ("sealed-classes" | "pure-getters" | "no-function-names" | "whole-program")[];
  /** Methods and accessors that `whole-program` must leave alone. */
  keepNames?: string[];
  /** Make a program that reports each breach of `assume` that it sees. No pass runs. */
  checkAssumptions?: boolean;
  /** Passes to run whatever the level. `burnish --list-passes` names them. */
  enable?: string[];
  /** Passes never to run. This wins over `enable`. */
  disable?: string[];
  /** Run the `ts-typeof-elimination` pass. */
  tsTypeof?: boolean;
  /** Trust no built-in, for code that runs where other files replace them. */
  noBuiltins?: boolean;
  /** Leave every call a call, so that stack traces keep all their frames. */
  keepFrames?: boolean;
  /**
   * At O2, let only the code that is likely to be hot grow. A plug-in does so by default, unless it tunes for an
   * interpreter.
   */
  keepSize?: boolean;
  /**
   * How many threads may work on one large file. WebAssembly uses one. The default is one for each core, and in a
   * plug-in 1.
   */
  threads?: number;
  /** Stop optimizing after this many rewrites, to find the one at fault. */
  optFuel?: number;
  /** Make a program that records a profile. No pass runs. */
  profileGenerate?: boolean;
}

export interface Options extends OptimizerOptions {
  /**
   * For messages and the map. Its extension gives the language and the source type. It is not read. @default "input.js"
   */
  fileName?: string;
  language?: "js" | "jsx" | "ts" | "tsx";
  /** The default goes by `fileName`, and then by whether the code has module syntax. */
  sourceType?: "script" | "module" | "commonjs";
  /** The `compilerOptions` of a tsconfig.json, for TypeScript and JSX. */
  compilerOptions?: Record<string, unknown>;
  /** Where licence comments go. `external` is `Result.legalComments`. @default "inline" */
  legalComments?: "inline" | "eof" | "external" | "none";
  /** The text of a profile or of V8's block coverage, or of several to merge. */
  profile?: string | string[];
  /** Link the modules of a Metro bundle. With `"shared"`, code outside the bundle may load any of them. */
  link?: "private" | "shared";
  /** The ids of modules to link, but not to optimize. */
  linkExclude?: string[];
  /** Whether to make `Result.map`. */
  sourceMap?: boolean;
  /** The map of the code, as text or parsed. The new map then leads to its sources. */
  inputMap?: string | object;
  /** Whether the map holds the text of its sources. @default true */
  sourcesContent?: boolean;
  /** Whether the map describes functions and inlined calls, from which a reader restores stack frames. @default true */
  scopes?: boolean;
  /** Whether to fill `Result.remarks`. */
  remarks?: boolean;
}

/** One of the files of `compileTogether`. */
export interface SourceFile extends Pick<Options, "language" | "sourceType" | "inputMap"> {
  /** Its path, against which relative imports are resolved. `a.ts` is imported as `a.js`. It is not read. */
  fileName: string;
  code: string;
  /** Whether other code uses its exports. That is always so for a file that none of the others imports. */
  entry?: boolean;
}

/** What the files of `compileTogether` share. */
export type SharedOptions = Omit<Options, "fileName" | "inputMap">;

export interface Result {
  /** The compiled code, with no `sourceMappingURL` comment. */
  code: string;
  /** The source map as JSON, under `sourceMap`. */
  map?: string;
  remarks: Remark[];
  warnings: Diagnostic[];
  /** Under `legalComments: "external"`. */
  legalComments?: string;
  /** If a profile was given. */
  profileMatch?: ProfileMatch;
}

/** A place in the input, in UTF-16 units. All four are absent from what has no place. */
export interface Place {
  /** From 1. */
  line?: number;
  /** From 1. */
  column?: number;
  /** An index into the input. */
  start?: number;
  end?: number;
}

export interface Diagnostic extends Place {
  message: string;
  help?: string;
}

/** A rewrite that was made, or a likely one that was not. */
export interface Remark extends Place {
  pass: string;
  applied: boolean;
  message: string;
}

/** How much of the code a profile describes. */
export interface ProfileMatch {
  /** The top level counts as one. */
  functions: number;
  matched: number;
  /** Whether more matched than would by chance. If not, the profile was not used. */
  isRelated: boolean;
  /** Whether the profile has coverage of a file of this name, but with other contents. */
  hasStaleCoverage: boolean;
}
