function f(scope, n) {
  var size = 8;
  var other = 1;
  with (scope) {
    console.log(other);
  }
  return n * 8;
}
console.log(f({ other: 5, size: 0 }, 2));
