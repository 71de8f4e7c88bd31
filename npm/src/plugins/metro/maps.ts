// Between source maps and the two forms in which Metro keeps the map of a module.
import { type SourceMapSegment, decode, encode } from "@jridgewell/sourcemap-codec";

/** Lines start at 1 and columns at 0. */
type Tuple = [line: number, column: number, sourceLine?: number, sourceColumn?: number, name?: string];

interface Encoded {
  mappings: string;
  names: string[];
}

/** Older versions use tuples. */
export type ModuleMap = Tuple[] | Encoded;

const LINE_END = /\r\n?|[\n\u2028\u2029]/;

/** The map of a module, once `length` characters have been inserted after the text `before`. */
export function toSourceMap(map: ModuleMap, before: string, length: number): object {
  const { lines, names } = Array.isArray(map) ? fromTuples(map) : { lines: decode(map.mappings), names: map.names };
  const [line, column] = endOf(before);
  for (const segment of lines[line] ?? []) if (segment[0] >= column) segment[0] += length;
  return { version: 3, sources: [""], names, mappings: encode(lines) };
}

/** The map `json` of `code`, in the form that `like` has. */
export function fromSourceMap(json: string, code: string, like: ModuleMap): { map: ModuleMap; lineCount: number } {
  const { mappings, names } = JSON.parse(json) as Encoded;
  const [last, column] = endOf(code);
  const decoded = decode(mappings);
  const lines = Array.from({ length: last + 1 }, (_, line) => decoded[line] ?? []);
  // A last segment with no source keeps this module's map from covering the code after it.
  lines[last] = [...(lines[last] ?? []).filter((segment) => segment[0] < column), [column]];
  return { map: Array.isArray(like) ? toTuples(lines, names) : { mappings: encode(lines), names }, lineCount: lines.length };
}

/** The line and the column, both from 0. */
function endOf(text: string): [number, number] {
  const lines = text.split(LINE_END);
  return [lines.length - 1, lines.at(-1)?.length ?? 0];
}

function fromTuples(tuples: Tuple[]): { lines: SourceMapSegment[][]; names: string[] } {
  const lines: SourceMapSegment[][] = [];
  const names: string[] = [];
  for (const [line, column, sourceLine, sourceColumn = 0, name] of tuples) {
    while (lines.length < line) lines.push([]);
    const segments = lines[line - 1];
    if (sourceLine === undefined) segments?.push([column]);
    else if (name === undefined) segments?.push([column, 0, sourceLine - 1, sourceColumn]);
    else segments?.push([column, 0, sourceLine - 1, sourceColumn, names.push(name) - 1]);
  }
  return { lines, names };
}

function toTuples(lines: SourceMapSegment[][], names: string[]): Tuple[] {
  return lines.flatMap((segments, index) => segments.map((segment): Tuple => {
    if (segment.length === 1) return [index + 1, segment[0]];
    const [column, , sourceLine, sourceColumn, name] = segment;
    return name === undefined ? [index + 1, column, sourceLine + 1, sourceColumn] : [index + 1, column, sourceLine + 1, sourceColumn, names[name]];
  }));
}
