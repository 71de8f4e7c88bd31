// Variables that are needed one after another become one.
// gone: second
// gone: third
export function f(next) {
  var first = next();
  console.log(first, first);
  var second = next();
  console.log(second, second);
  var third = next();
  console.log(third, third);
}
let count = 0;
f(() => ++count);
