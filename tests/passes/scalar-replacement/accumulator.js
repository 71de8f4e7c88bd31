// A sum is made once, after its loop. With no trips, the shared constant itself is returned.
// with: heap-analysis let-to-var
// gone: total.x
const ZERO = { x: 0 };
function sum(count) {
  let total = ZERO;
  for (let i = 0; i < count; i++) total = { x: total.x + i };
  return total;
}
console.log(sum(4).x, sum(0) === ZERO, sum(1) === ZERO);
