// A variable that is not set must read as `undefined`.
export function f(ok) {
  var a = 1;
  console.log(a);
  if (ok) var b = 2;
  console.log(b);
  if (ok) var c = 3;
  console.log(c);
}
f(false);
