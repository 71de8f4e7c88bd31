export function f(base) {
  const box = { __proto__: base };
  box.size = 1;
  return box;
}
console.log(f({
  set size(value) {
    console.log("setter", value);
  }
}).size);
