// Both arms of the inner `if` can go on to the last `return`.
function opaque(x) { return x; }
function main() {
  function f(a, b, c) { var k = 1; if (a) { if (b) { k = 2; if (c) return 7; } } else return 8; return k * 10; }
  for (var i = 0; i < opaque(8); i++) console.log(f(i & 1, i & 2, i & 4));
}
main();
