// What `compile` does before and after the compiler's part, on any host.
import type { Input, Reply, Role, Success, Verdict } from "./protocol.js";
import type { Diagnostic, Options, SharedOptions, SourceFile } from "./types.js";

/** The code could not be compiled. The message shows each error in its surroundings, as the command does. */
export class CompileError extends Error {
  override readonly name = "CompileError";
  readonly fileName: string;
  /** Never empty. */
  readonly errors: Diagnostic[];
  /** The line of the first error, from 1. */
  readonly line?: number;
  /** Its column, from 1. */
  readonly column?: number;

  constructor(message: string, fileName: string, errors: Diagnostic[]) {
    super(message);
    this.fileName = fileName;
    this.errors = errors;
    this.line = errors[0]?.line;
    this.column = errors[0]?.column;
  }
}

const DEFAULT_FILE_NAME = "input.js";

export function toRequest(code: string, options: Options): Input<"compile"> {
  if (typeof code !== "string") {
    throw new TypeError("the code must be a string; decode a file with readFile(path, \"utf8\")");
  }
  if (!code.isWellFormed()) {
    throw new TypeError(
      "the code has a lone surrogate, which no file can hold; write it as an escape, such as \\ud800",
    );
  }
  const { fileName = DEFAULT_FILE_NAME, profile, inputMap } = options;
  return {
    code,
    options: {
      ...options,
      fileName,
      profile: typeof profile === "string" ? [profile] : profile,
      inputMap: inputMap && typeof inputMap === "object" ? JSON.stringify(inputMap) : inputMap,
    },
  };
}

/** Throws if the request failed. */
export function toSuccess(reply: Reply<"compile">, { fileName = DEFAULT_FILE_NAME }: Options): Success {
  if ("refusal" in reply) throw new TypeError(reply.refusal);
  if ("crash" in reply) {
    throw new CompileError(`cannot compile ${fileName}: ${reply.crash}`, fileName, [{ message: reply.crash }]);
  }
  if ("output" in reply.value) return reply.value;
  const { text, errors } = reply.value.failure;
  throw new CompileError(text.trimEnd(), fileName, errors);
}

/** The request that analyses `files` together, and a function from its reply to the requests that compile them. */
export function toRequests(
  files: SourceFile[],
  options: SharedOptions,
): [Input<"analyseTogether">, (reply: Reply<"analyseTogether">) => Input<"compile">[]] {
  if (!Array.isArray(files) || !files.every((file) => typeof file?.fileName === "string")) {
    throw new TypeError("the files must be an array, and each must have a `fileName` and its `code`");
  }
  if (new Set(files.map(({ fileName }) => fileName)).size < files.length) {
    throw new TypeError("two of the files have the same `fileName`");
  }
  const inputs = files.map(({ code, entry, ...own }) => ({ request: toRequest(code, { ...options, ...own }), entry }));
  const analysed = inputs.map(({ request, entry }) => toAnalysed(request, entry ? "entry" : "internal", true));
  return [{ files: analysed, layout: "authored" }, (reply) => {
    const verdicts = toVerdicts(reply);
    return inputs.map(({ request }, index) => ({ ...request, verdict: verdicts[index] }));
  }];
}

/** A file for `analyseTogether`, without its profile and map, which the analysis does not use and may be large. */
export function toAnalysed(
  { code, options }: Input<"compile">,
  role: Role,
  isCompiled: boolean,
): Input<"analyseTogether">["files"][number] {
  return { code, options: { ...options, profile: undefined, inputMap: undefined }, role, isCompiled };
}

/** Throws if the request failed. */
export function toVerdicts(reply: Reply<"analyseTogether">): Verdict[] {
  if ("refusal" in reply) throw new TypeError(reply.refusal);
  if ("crash" in reply) {
    throw new CompileError(`cannot analyse the files together: ${reply.crash}`, "", [{ message: reply.crash }]);
  }
  return reply.value;
}
