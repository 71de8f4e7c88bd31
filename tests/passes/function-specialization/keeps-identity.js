// A function that keeps state on itself can be told from its copy.
// with: heap-analysis
function apply(callback) {
  apply.calls = (apply.calls | 0) + 1;
  return callback(apply.calls);
}
console.log(apply((n) => n), apply((n) => -n));
