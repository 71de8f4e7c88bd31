export function f(a, b) {
  if (a && b) {
    console.log("both");
  }
  var x = a ? 1 : 2;
  return x;
}
console.log(f(1, 1), f(0, 1));
