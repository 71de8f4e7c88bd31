// Finds the original positions of a chunk's remarks in Rollup, Rolldown and Vite.
//
// Those bundlers never show a plug-in the map of its input. They only compose it with the plug-in's map and the
// minifier's. So a statement is added to the chunk, with one literal that is mapped to each position in question:
//
//     try { __BURNISH_TRACER__([0, 0, 0]); } catch (_) {}
//
// The finished map says where each literal came from, and the statement is then taken out again. Minifiers neither
// remove a `try` round an unknown call nor merge it with other statements.
import { type SourceMapSegment, decode, encode } from "@jridgewell/sourcemap-codec";
import type { At, Findings } from "../protocol.js";

interface Mapped {
  code: string;
  map: string;
}

interface SourceMap {
  mappings: string;
}

const NAME = "__BURNISH_TRACER__";
const OPENING = `try { ${NAME}([`;
const STATEMENT = new RegExp(
  String.raw`try\s*\{\s*${NAME}\(\s*\[([0,\s]*)\]\s*\);?\s*\}\s*catch\s*(?:\([\w$]+\))?\s*\{\s*\}`,
  "d",
);
const LINE_END = /\r\n?|[\n\u2028\u2029]/;

function positionsIn({ statements, notes }: Findings): At[] {
  const all = [...statements, ...notes].flatMap(({ at }) => (at ? [at] : []));
  return [...new Map(all.map((at) => [at.join(), at])).values()].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/** The position just after `text`, if that starts at `start`. */
function after(text: string, [line, column]: At = [0, 0]): At {
  const lines = text.split(LINE_END);
  return [line + lines.length - 1, (lines.length === 1 ? column : 0) + (lines.at(-1)?.length ?? 0)];
}

export function addTracer({ code, map }: Mapped, findings: Findings): Mapped {
  const [positions, parsed] = [positionsIn(findings), JSON.parse(map) as SourceMap];
  const decoded = decode(parsed.mappings);
  const lines = Array.from({ length: after(code)[0] + 1 }, (_, line) => decoded[line] ?? []);
  lines.push(positions.map(([line, column], index) => [OPENING.length + 2 * index, 0, line, column]));
  return {
    code: `${code}\n${OPENING}${positions.map(() => 0).join()}]); } catch (_) {}\n`,
    map: JSON.stringify({ ...parsed, mappings: encode(lines) }),
  };
}

export function hasTracer(code: string): boolean {
  return code.includes(`${NAME}(`);
}

/** The chunk without the statement, and a map of the plug-in's input that covers the positions in `findings`. */
export function removeTracer({ code, map }: Mapped, findings: Findings): Mapped & { inputMap: string } {
  const found = STATEMENT.exec(code);
  const [listStart] = found?.indices?.[1] ?? [];
  if (!found || listStart === undefined) {
    throw new Error("another plug-in has rewritten the code by which `remarks` and `report` find your files");
  }
  const parsed = JSON.parse(map) as SourceMap;
  const lines = decode(parsed.mappings);
  const start = after(code.slice(0, found.index));
  const end = after(found[0], start);

  const segments = new Map(
    lines.slice(start[0], end[0] + 1).flatMap((line, index) => line.map((it) => [`${start[0] + index},${it[0]}`, it])),
  );
  const gaps = (found[1] ?? "").split("0");
  const traced: SourceMapSegment[][] = [];
  let literal = after(code.slice(found.index, listStart), start);
  for (const [index, [line, column]] of positionsIn(findings).entries()) {
    literal = after(`${index > 0 ? 0 : ""}${gaps[index] ?? ""}`, literal);
    const segment = segments.get(literal.join());
    while (traced.length <= line) traced.push([]);
    traced[line]?.push(segment && segment.length !== 1 ? [column, segment[1], segment[2], segment[3]] : [column]);
  }

  const before = (lines[start[0]] ?? []).filter(([column]) => column < start[1]);
  const rest = (lines[end[0]] ?? []).filter(([column]) => column >= end[1]);
  rest.forEach((segment) => (segment[0] += start[1] - end[1]));
  lines.splice(start[0], end[0] - start[0] + 1, [...before, ...rest]);
  return {
    code: code.slice(0, found.index) + code.slice(found.index + found[0].length),
    map: JSON.stringify({ ...parsed, mappings: encode(lines) }),
    inputMap: JSON.stringify({ ...parsed, mappings: encode(traced) }),
  };
}
