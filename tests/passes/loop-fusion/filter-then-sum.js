// The filtered array is never made.
// with: heap-analysis let-to-var array-method-lowering inlining propagation peephole-algebraic dead-store-elimination dead-code-elimination control-flow-simplification
// gone: = [];
const sumOfOdd = (values) => values.filter((value) => value % 2).reduce((sum, value) => sum + value, 0);
console.log(sumOfOdd([1, 2, 3]), sumOfOdd([5, 7]));
