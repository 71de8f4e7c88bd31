export function f() {
  var p = { x: 1 };
  var pair = [1, 2];
  return [typeof p.toString, typeof pair.map];
}
console.log(f());
