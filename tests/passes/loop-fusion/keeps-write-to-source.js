// The second loop changes what the first reads.
// with: heap-analysis let-to-var array-method-lowering inlining propagation peephole-algebraic dead-store-elimination dead-code-elimination control-flow-simplification
const shift = (values) => values.map((value) => value + 1).forEach((value, i) => (values[i ? 0 : 1] = value));
const pair = [1, 10];
shift(pair);
shift(pair);
console.log(pair.join());
