// All of the first callback's calls come before the second's.
// with: heap-analysis let-to-var array-method-lowering inlining propagation peephole-algebraic dead-store-elimination dead-code-elimination control-flow-simplification
const show = (values) => values.map((value) => (console.log("a"), value)).forEach(() => console.log("b"));
show([1, 2]);
show([3]);
