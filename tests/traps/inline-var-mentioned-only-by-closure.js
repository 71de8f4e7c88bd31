// Each call has its own `n`, though only the closure mentions it.
function opaque(x) { return x; }
function main() {
  function counter() { var n; return function () { return n = (n | 0) + 1; }; }
  for (var i = 0; i < opaque(3); i++) console.log(opaque(counter())());
}
main();
