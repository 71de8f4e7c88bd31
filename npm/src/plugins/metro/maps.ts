// What Metro and other serializers put in a map, and after the code, beyond what the compiler carries over.

interface SourceMap {
  sources?: (string | null)[];
  sections?: { map: SourceMap }[];
  /** For each source, the names of its functions by position. `metro-symbolicate` reads them. */
  x_facebook_sources?: unknown[];
}

/** The fields that describe the code, and that the compiler has therefore written afresh or left out. */
const REPLACED = new Set(
  ["sections", "sourceRoot", "sourcesContent", "ignoreList", "x_google_ignoreList", "x_facebook_offsets"],
);
const INLINE_MAP = /^(\/\/# sourceMappingURL=data:).*$/m;

/** The code without its last lines of `//#` comments, and a function that gives those lines for a new map. */
export function splitTrailer(code: string): [program: string, trailer: (map?: string) => string] {
  let end = code.trimEnd().length;
  for (let start; code.startsWith("//# ", (start = code.lastIndexOf("\n", end - 1)) + 1) && start >= 0; ) end = start;
  const lines = code.slice(end).trimStart();
  const inline = (map: string): string =>
    `application/json;charset=utf-8;base64,${Buffer.from(map).toString("base64")}`;
  return [
    code.slice(0, end),
    (map) => lines.replace(INLINE_MAP, (line, start: string) => (map ? start + inline(map) : line)),
  ];
}

/** Metro's function names for each source. A composed map keeps the sources of the earlier one, in their order. */
function functionNames({ sections, sources = [], x_facebook_sources: names }: SourceMap): unknown[] {
  return sections?.flatMap(({ map }) => functionNames(map)) ?? sources.map((_, index) => names?.[index] ?? null);
}

/**
 * Adds Metro's function names to a composed map, and all other fields of the earlier one, such as Sentry's `debug_id`.
 */
export function withMetadata(composed: string, earlier: string): string {
  const before = JSON.parse(earlier) as SourceMap;
  const kept = Object.entries(before).filter(([field]) => !REPLACED.has(field));
  return JSON.stringify({
    ...Object.fromEntries(kept),
    ...(JSON.parse(composed) as SourceMap),
    x_facebook_sources: functionNames(before),
  });
}
