// A `break` after a store becomes the `return`.
// gone: break
export function f(kind) {
  var name;
  switch (kind) {
    case 1:
      name = "one";
      break;
    case 2:
      name = "two";
      break;
  }
  return name;
}
console.log(f(1), f(2), f(3));
