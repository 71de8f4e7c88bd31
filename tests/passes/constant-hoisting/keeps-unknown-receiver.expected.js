function f(target) {
  target.replace(/a/, "");
}
const seen = new Set();
const spy = {
  replace: (pattern) => seen.add(pattern)
};
f(spy);
f(spy);
console.log(seen.size);
export {};
