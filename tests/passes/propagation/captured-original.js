// QuickJS reads a captured variable as fast as a copy of it.
// with: --tune=quickjs
// new: console.log(value + 1)
export function f(value) {
  var copy = value;
  console.log(copy + 1);
  return () => value;
}
console.log(f(1)());
