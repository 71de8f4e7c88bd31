// All three are needed at once.
export function f(next) {
  var a = next(),
    b = next(),
    c = next();
  console.log(a, b, c);
}
let count = 0;
f(() => ++count);
