export function f(n) {
  for (var k = 0; k < n; k++) {
    console.log(k);
  }
}
f(1);
f(2);
