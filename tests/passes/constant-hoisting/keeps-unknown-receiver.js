// An unknown `replace` may keep the object.
function f(target) {
  target.replace(/a/, "");
}
const seen = new Set(),
  spy = { replace: (pattern) => seen.add(pattern) };
f(spy);
f(spy);
console.log(seen.size);
