// The callee is found in a field, and has no use for `this`.
// with: heap-analysis
// gone: .call(
const queue = { compare: (a, b) => a - b };
console.log(queue.compare.call(queue, 5, 3));
