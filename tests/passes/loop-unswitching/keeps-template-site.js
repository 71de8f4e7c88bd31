// Two copies of the loop would have two template objects.
// with: let-to-var licm
export function f(n, w, tag) {
  for (let i = 0; i < n; i++) tag`${w * 4 - 1}`;
}
const seen = new Set();
for (const w of [1, "1"]) f(1, w, (site) => seen.add(site));
console.log(seen.size);
