// Both paths share one template object.
export function f(big, size, tag) {
  var n;
  if (big) n = 64;
  else n = size;
  tag`${n * 2}`;
}
const seen = new Set();
for (const big of [true, false]) f(big, 1, (site) => seen.add(site));
console.log(seen.size);
