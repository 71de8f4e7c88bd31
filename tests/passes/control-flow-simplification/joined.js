// Nested tests and twin stores are joined.
// new: a && b
// new: a ? 1 : 2
export function f(a, b) {
  var x;
  if (a) {
    if (b) console.log("both");
  }
  if (a) x = 1;
  else x = 2;
  return x;
}
console.log(f(1, 1), f(0, 1));
