// Turns a bundler's target into an edition of the language.
import type { Edition } from "../types.js";

/** Editions are years here, so that they can be compared. */
export const ES5 = 2009;
const NEXT = 2027;

/** The editions whose syntax burnish can add to a program: `let` and arrows, `catch {`, `??` and `?.`, and `||=`. */
const STEPS = [2015, 2019, 2020, 2021];

/** The first version of each engine in which that syntax works. Any other engine counts as ES5. */
const CHROMIUM = [51, 66, 91, 91];
const FIRST_VERSIONS: Record<string, number[]> = {
  chrome: CHROMIUM,
  edge: [15, 79, 91, 91],
  opera: [38, 53, 77, 77],
  samsung: [5, 9, 16, 16],
  firefox: [54, 58, 74, 79],
  safari: [11, 12, 14, 14],
  ios: [11, 12, 14, 14],
  node: [7, 10, 16.9, 16.9],
  deno: [1, 1, 1.9, 1.9],
  electron: [2, 3, 13, 13],
};

/** Orders 16.9 before 16.10. */
function rank(version: string): number {
  const [major = 0, minor = 0] = version.split(".").map(Number);
  return major * 1000 + minor;
}

/** The edition for one target, such as `es2017` or `safari14.1`. A name with no version, such as `web`, sets none. */
function yearOf(target: string): number | undefined {
  if (target === "esnext") return NEXT;
  const [, engine = "", version] = /^(?:async-)?([a-z]+)(\d[\d.]*)/.exec(target) ?? [];
  if (version === undefined) return undefined;
  const number = Number(version);
  if (engine === "es") return number <= 5 ? ES5 : number < ES5 ? ES5 + number : number;
  const firsts = FIRST_VERSIONS[engine] ?? [];
  return STEPS.findLast((_, index) => firsts[index] !== undefined && rank(version) >= rank(String(firsts[index])))
    ?? ES5;
}

/** The newest edition that all of a bundler's `targets` allow, and that is no later than the year `limit`. */
export function editionFor(
  targets: string | readonly string[] | false | undefined,
  limit?: number,
): Edition | undefined {
  const names = [targets || []].flat().flatMap((list) => list.toLowerCase().split(","));
  const years = [...names.map((name) => yearOf(name.trim())), limit].filter((year) => year !== undefined);
  if (years.length === 0) return undefined;
  const year = Math.min(...years);
  return year >= NEXT ? "esnext" : year < 2015 ? "es5" : (`es${year}` as Edition);
}

/**
 * The features by which esbuild's `supported` can rule out syntax that burnish adds, with the last edition before each.
 */
const ESBUILD_FEATURES: Record<string, number> = {
  "arrow": ES5,
  "const-and-let": ES5,
  "object-extensions": ES5,
  "regexp-sticky-and-unicode-flags": ES5,
  "optional-catch-binding": 2018,
  "bigint": 2019,
  "nullish-coalescing": 2019,
  "optional-chain": 2019,
  "logical-assignment": 2020,
};

export function limitOfEsbuild(supported: Record<string, boolean> = {}): number | undefined {
  const limits = Object.entries(ESBUILD_FEATURES)
    .filter(([feature]) => supported[feature] === false)
    .map(([, year]) => year);
  return limits.length > 0 ? Math.min(...limits) : undefined;
}
