export function f(tag) {
  for (var k = 0; k < 2; k++) {
    tag`a`;
  }
}
const seen = new Set();
f((site) => seen.add(site));
console.log(seen.size);
