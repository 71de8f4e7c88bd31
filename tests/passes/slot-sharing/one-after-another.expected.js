export function f(next) {
  var first = next();
  console.log(first, first);
  first = next();
  console.log(first, first);
  first = next();
  console.log(first, first);
}
let count = 0;
f(() => ++count);
