export function f(count) {
  var n = count | 0;
  for (var i = 0; i < n; i++) {
    seed = i;
  }
}
f(0);
let seed = 1;
f(3);
console.log(seed);
