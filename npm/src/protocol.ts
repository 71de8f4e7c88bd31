// The requests that the WebAssembly module serves. `crates/wasm/src/lib.rs` has the same types.
import type { Diagnostic, Options, ProfileMatch, Result } from "./types.js";

/** Profiles on disk, which the module reads again only when the fingerprint changes. */
export interface ProfileFiles {
  paths: string[];
  fingerprint: string;
}

/** One input of the command. The rest of it is the module's own business. */
export interface Job {
  name: string;
}

export type Ending = { outcome: unknown } | { crash: string };

interface Protocol {
  compile: [
    { code: string; options: Options; profiles?: ProfileFiles },
    { output: Result } | { failure: { text: string; errors: Diagnostic[] } },
  ];
  readProfiles: [string[], string[]];
  judgeProfile: [{ matches: ProfileMatch[]; name: string }, string];
  start: [string[], { status: number } | { work: { jobs: Job[]; profiles: string[]; threads: number | null } }];
  runJob: [{ words: string[]; profiles: string[]; job: Job }, unknown];
  finish: [Ending[], number];
  fail: [string, number];
}

export type Method = keyof Protocol;
export type Input<M extends Method> = Protocol[M][0];
export type Output<M extends Method> = Protocol[M][1];

/** A refusal is the module's answer to a bad request. A crash ended the instance. */
export type Reply<M extends Method> = { value: Output<M> } | { refusal: string } | Crash;

export interface Crash {
  crash: string;
  overflowed: boolean;
}

/** The value of a request that has no use for the difference between the two failures. */
export function valueOf<M extends Method>(reply: Reply<M>): Output<M> {
  if ("value" in reply) return reply.value;
  throw new Error("refusal" in reply ? reply.refusal : reply.crash);
}
