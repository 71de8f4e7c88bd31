// The requests that the compiler serves. `crates/api/src/lib.rs` and `crates/wasm/src/lib.rs` have the same types.
import type { Diagnostic, Options, ProfileMatch, Result } from "./types.js";

/** Profiles on disk, which the compiler reads again only when the fingerprint changes. */
export interface ProfileFiles {
  paths: string[];
  fingerprint: string;
}

/** One input of the command. Its other fields are opaque to JavaScript. */
export interface Job {
  name: string;
}

export type Ending = { outcome: unknown } | { crash: string };

/** A line and a column, from 0. */
export type At = [line: number, column: number];

/** What the report will say of one input. Its other fields are opaque to JavaScript. */
export interface Findings {
  name: string;
  statements: { at: At }[];
  notes: { at: At | null }[];
}

export interface Success {
  output: Result;
  findings: Findings | null;
}

/** What code outside a set of files does with the exports of one: nothing, anything once it has run, or anything. */
export type Role = "internal" | "lazy" | "entry";

/** Who laid the files out. The chunks of `"webpack"` are those of one build, which shares its registry with no other. */
export type Layout = "authored" | "bundled" | "webpack";

/** What the analysis of a set of files says of one of them, as opaque text. `null` changes nothing. */
export type Verdict = string | null;

interface Api {
  analyseTogether: [
    { files: { code: string; options: Options; role: Role; isCompiled: boolean }[]; layout: Layout },
    Verdict[],
  ];
  compile: [
    { code: string; options: Options; profiles?: ProfileFiles; wantsFindings?: boolean; verdict?: Verdict },
    Success | { failure: { text: string; errors: Diagnostic[] } },
  ];
  readProfiles: [string[], string[]];
  judgeProfile: [{ matches: ProfileMatch[]; name: string }, string];
  explain: [{ findings: Findings; inputMap?: string }[], { page: string; remarks: string }];
}

/** Only the WebAssembly module needs the command in steps. */
interface Protocol extends Api {
  start: [string[], { status: number } | { work: { jobs: Job[]; profiles: string[]; threads: number | null } }];
  runJob: [{ words: string[]; profiles: string[]; job: Job }, unknown];
  finish: [Ending[], number];
  fail: [string, number];
}

export type ApiMethod = keyof Api;
export type Method = keyof Protocol;
export type Input<M extends Method> = Protocol[M][0];
export type Output<M extends Method> = Protocol[M][1];

/** A refusal is the compiler's answer to a bad request. A crash ended the instance. */
export type Reply<M extends Method> = { value: Output<M> } | { refusal: string } | Crash;

export interface Crash {
  crash: string;
  overflowed: boolean;
}

/** The value of a reply. Throws on a refusal and on a crash alike. */
export function valueOf<M extends Method>(reply: Reply<M>): Output<M> {
  if ("value" in reply) return reply.value;
  throw new Error("refusal" in reply ? reply.refusal : reply.crash);
}
