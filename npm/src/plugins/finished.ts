// A file that a bundler has finished: minified, with its map made and a comment that points to it.
import type { Verdict } from "../protocol.js";
import type { Options } from "../types.js";
import { type Build, type ChunkResult, compileChunk } from "./build.js";

export interface Finished {
  code: string;
  map?: string;
}

const MAP_COMMENT = /^\/\/# sourceMappingURL=(.*)\n?$(?![^])/m;
const DATA_URL = /^data:application\/json;(?:charset=utf-8;)?base64,/;

/** Takes the comment off a file and gives its map, which may be in that comment. `join` does the reverse. */
export function split({ code, map }: Finished): Finished & { join(changed: Finished): Finished } {
  const comment = MAP_COMMENT.exec(code);
  const link = comment?.[1];
  const scheme = link && DATA_URL.exec(link)?.[0];
  return {
    code: code.slice(0, comment?.index),
    map: map ?? (scheme ? Buffer.from(link.slice(scheme.length), "base64").toString() : undefined),
    join({ code, map }) {
      const newLink = scheme ? scheme + Buffer.from(map ?? "").toString("base64") : link;
      return { code: newLink ? `${code.trimEnd()}\n//# sourceMappingURL=${newLink}\n` : code, map };
    },
  };
}

/** Compiles a finished file. No tool composes its new map with another, so that map can have scopes. */
export async function compileFinished(
  build: Build,
  file: Finished,
  own: Options,
  verdict?: Verdict,
): Promise<ChunkResult> {
  const parts = split(file);
  const { scopes } = build.options;
  const result = await compileChunk(
    build,
    parts.code,
    { scopes, ...own, inputMap: parts.map, sourceMap: parts.map !== undefined },
    verdict,
  );
  if (scopes && parts.map === undefined) {
    result.warnings.push({ message: "`scopes` has no effect, since the build makes no source map" });
  }
  return { ...result, ...parts.join(result) };
}
