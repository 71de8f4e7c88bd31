// Restores a source's stack from that of its compiled code, as Chrome's DevTools do, and with their decoder of scopes.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { TraceMap, originalPositionFor } from "@jridgewell/trace-mapping";
import { cached, put, run } from "./cache.mjs";

const DEVTOOLS = "chrome-devtools-frontend@1.0.1771501";
const CODEC = "package/front_end/third_party/source-map-scopes-codec/package/src";

// npm has the decoder only as a part of DevTools.
const codec = cached(DEVTOOLS, (dir) => {
  const tarball = `${DEVTOOLS.replace("@", "-")}.tgz`;
  run("npm", ["pack", "--silent", DEVTOOLS], dir);
  run("tar", ["-xzf", tarball, CODEC], dir);
  fs.rmSync(path.join(dir, tarball));
  put(path.join(dir, "package.json"), '{ "type": "module" }');
});
const { DecodeMode, decode } = await import(pathToFileURL(path.join(codec, CODEC, "mod.js")));

const isBefore = (a, b) => a.line < b.line || (a.line === b.line && a.column < b.column);

/** The scopes or ranges that hold a position, outermost first. */
function around(nodes, at) {
  const node = nodes?.find(({ start, end }) => !isBefore(at, start) && isBefore(at, end));
  return node ? [node, ...around(node.children, at)] : [];
}

/**
 * Gives a function from the frames of compiled code, innermost first, to those of its sources. Lines and columns start
 * at 1. Without `readsScopes` it does as a crash reporter that knows only the mappings.
 */
export function stackRestorer(text, { readsScopes = true } = {}) {
  const map = JSON.parse(text);
  const [tracer, { scopes, ranges }] = [new TraceMap(map), decode(readsScopes ? map : {}, { mode: DecodeMode.STRICT })];
  const restore = ({ line, column }) => {
    const chain = around(ranges, { line: line - 1, column: column - 1 });
    const origin = originalPositionFor(tracer, { line, column: column - 1 });
    const frames = [{ name: chain.at(-1)?.originalScope?.name, source: origin.source, line: origin.line, column: origin.column + 1 }];
    for (const { callSite } of chain.slice(chain.findLastIndex((range) => range.isStackFrame) + 1).reverse()) {
      if (!callSite) continue;
      const name = around(scopes[callSite.sourceIndex], callSite).at(-1)?.name;
      frames.push({ name, source: tracer.resolvedSources[callSite.sourceIndex], line: callSite.line + 1, column: callSite.column + 1 });
    }
    return frames;
  };
  // A hidden function is an outlined part of the one that calls it, and stands for that frame.
  const isOutlined = ({ line, column }) => around(ranges, { line: line - 1, column: column - 1 }).findLast((range) => range.isStackFrame)?.isHidden;
  return (frames) => frames.filter((_, index) => index === 0 || !isOutlined(frames[index - 1])).flatMap(restore);
}

/** The frames of `Error.stack` that are in the file of this name. */
export function framesIn(stack, fileName) {
  const frames = [...stack.matchAll(/^ +at (?:.*? \()?(.*):(\d+):(\d+)\)?$/gm)].filter(([, file]) => path.basename(file) === fileName);
  return frames.map(([, , line, column]) => ({ line: Number(line), column: Number(column) }));
}
