// An index from the end.
// with: heap-analysis constant-folding --tune=quickjs
// gone: .at(
const last = (items) => items.at(-1);
console.log(last([1, 2]), last([]));
