function f(scope) {
  var x = 1;
  with (scope) return x;
}
console.log(f({ x: 2 }));
