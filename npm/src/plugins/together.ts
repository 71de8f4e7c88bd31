// Analyses the chunks of a build together. Each is then compiled alone, with its verdict.
import { toAnalysed, toVerdicts } from "../api.js";
import { callAsync } from "../node/backend.js";
import type { Layout, Role, Verdict } from "../protocol.js";
import type { Options } from "../types.js";
import { type Build, request } from "./build.js";
import { isWholeProgram } from "./options.js";

/** A chunk, or another script of the build. */
export interface Piece {
  /** The very text that will be compiled. */
  code: string;
  own: Options & { fileName: string };
  role: Role;
  isCompiled: boolean;
}

/** By file name. */
export type Verdicts = Map<string, Verdict>;

/** A script that is analysed but not compiled. */
export const bystander = (fileName: string, code: string): Piece =>
  ({ code, own: { fileName, language: "js" }, role: "entry", isCompiled: false });

export const isScriptName = (name: string): boolean => /\.[cm]?js([?#]|$)/i.test(name);

/** Whether a verdict could say more than the compiler finds in each piece alone. */
export function isWorthAnalysing({ options }: Build, pieces: Piece[]): boolean {
  const hasPrivateExports = ({ own, role, isCompiled }: Piece): boolean =>
    isCompiled && own.sourceType === "module" && role !== "entry";
  return pieces.length > 1 && (isWholeProgram(options) || pieces.some(hasPrivateExports));
}

export async function analyse(build: Build, pieces: Piece[], layout: Layout = "bundled"): Promise<Verdicts> {
  if (!(layout === "webpack" ? pieces.length > 1 : isWorthAnalysing(build, pieces))) return new Map();
  // Chunks arrive in an order that differs between runs, and new names depend on the order.
  const sorted = pieces.toSorted((a, b) => (a.own.fileName < b.own.fileName ? -1 : 1));
  const files = sorted.map(
    ({ code, own, role, isCompiled }) => toAnalysed(request(build, code, own), role, isCompiled),
  );
  const verdicts = toVerdicts(await callAsync("analyseTogether", { files, layout }));
  return new Map(
    sorted.flatMap(({ own, isCompiled }, index) => (isCompiled ? [[own.fileName, verdicts[index] ?? null]] : [])),
  );
}
