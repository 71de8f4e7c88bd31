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

export function toSourceMap(map: ModuleMap): object {
  return { version: 3, sources: [""], ...(Array.isArray(map) ? fromTuples(map) : map) };
}

/** The map of `code`, in the form that `like` has. `json` maps all but its first line and its last. */
export function fromSourceMap(json: string, code: string, like: ModuleMap): { map: ModuleMap; lineCount: number } {
  const { mappings, names } = JSON.parse(json) as Encoded;
  const [decoded, lineCount] = [decode(mappings), code.split(LINE_END).length];
  const inner = Array.from({ length: lineCount - 2 }, (_, line) => decoded[line] ?? []);
  // A last segment with no source keeps this module's map from covering the code after it.
  const lines: SourceMapSegment[][] = [[], ...inner, [[0]]];
  return { map: Array.isArray(like) ? toTuples(lines, names) : { mappings: encode(lines), names }, lineCount };
}

function fromTuples(tuples: Tuple[]): Encoded {
  const lines: SourceMapSegment[][] = [];
  const names: string[] = [];
  for (const [line, column, sourceLine, sourceColumn = 0, name] of tuples) {
    while (lines.length < line) lines.push([]);
    const segments = lines[line - 1];
    if (sourceLine === undefined) segments?.push([column]);
    else if (name === undefined) segments?.push([column, 0, sourceLine - 1, sourceColumn]);
    else segments?.push([column, 0, sourceLine - 1, sourceColumn, names.push(name) - 1]);
  }
  return { mappings: encode(lines), names };
}

function toTuples(lines: SourceMapSegment[][], names: string[]): Tuple[] {
  return lines.flatMap((segments, index) => segments.map((segment): Tuple => {
    if (segment.length === 1) return [index + 1, segment[0]];
    const [column, , sourceLine, sourceColumn, name] = segment;
    return name === undefined ? [index + 1, column, sourceLine + 1, sourceColumn] : [index + 1, column, sourceLine + 1, sourceColumn, names[name]];
  }));
}
