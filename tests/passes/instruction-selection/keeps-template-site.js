// A copy of the test would have a template object of its own.
// with: profile --tune=quickjs
const seen = new Set();
export const note = (strings) => seen.add(strings);
export function count(n) {
  while (note`trip` && n > 0) n--;
  return seen.size;
}
console.log(count(400));
