export function f(big, size, tag) {
  if (big) {
    var n = 64;
  } else {
    n = size;
  }
  tag`${n * 2}`;
}
const seen = new Set();
for (const big of [true, false]) {
  f(big, 1, (site) => seen.add(site));
}
console.log(seen.size);
