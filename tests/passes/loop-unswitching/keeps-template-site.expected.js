export function f(n, w, tag) {
  for (var i = 0; i < n; i++) {
    tag`${w * 4 - 1}`;
  }
}
const seen = new Set();
for (var w of [1, "1"]) {
  f(1, w, (site) => seen.add(site));
}
console.log(seen.size);
