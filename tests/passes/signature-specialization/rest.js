// Every call passes two values.
// with: heap-analysis let-to-var
// gone: ...pair
function climb(steps, ...pair) {
  return steps > 0 ? 1 + climb(steps - 1, pair[1], pair[0] + pair[1]) : pair[0];
}
console.log(climb(5, 0, 1));
