// Jumps keep their targets, and the counter its last value.
// with: let-to-var
// gone: k > 0
export function f(skip, stop) {
  var k;
  for (k = 6; k > 0; k -= 2) {
    if (k === skip) continue;
    if (k === stop) break;
    console.log(k);
  }
  return k;
}
console.log(f(6, 2), f(0, 0));
