// What `compile` does before and after the compiler's part, on any host.
import type { Input, Reply, Success } from "./protocol.js";
import type { Diagnostic, Options } from "./types.js";

/** The code could not be compiled. The message shows each error in its surroundings, as the command does. */
export class CompileError extends Error {
  override readonly name = "CompileError";
  readonly fileName: string;
  /** There is at least one. */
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
  if (typeof code !== "string") throw new TypeError("the code must be a string; decode a file with readFile(path, \"utf8\")");
  if (!code.isWellFormed()) {
    throw new TypeError("the code has a lone surrogate, which no file can hold; write it as an escape, such as \\ud800");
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
  if ("crash" in reply) throw new CompileError(`cannot compile ${fileName}: ${reply.crash}`, fileName, [{ message: reply.crash }]);
  if ("output" in reply.value) return reply.value;
  const { text, errors } = reply.value.failure;
  throw new CompileError(text.trimEnd(), fileName, errors);
}
