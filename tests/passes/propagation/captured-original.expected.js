export function f(value) {
  var copy = value;
  console.log(value + 1);
  return () => value;
}
console.log(f(1)());
