// A `with` pins only the names in its body.
// with: script
// gone: * size
function f(scope, n) {
  var size = 8,
    other = 1;
  with (scope) console.log(other);
  return n * size;
}
console.log(f({ other: 5, size: 0 }, 2));
