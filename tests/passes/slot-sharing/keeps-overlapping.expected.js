export function f(next) {
  var a = next();
  var b = next();
  var c = next();
  console.log(a, b, c);
}
let count = 0;
f(() => ++count);
