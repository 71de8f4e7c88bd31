// Methods that flatten, or go backward.
// with: heap-analysis
// gone: flatMap(
// gone: findLast(
const lastEven = (values) => values.flatMap((value) => [value, value * 3]).findLast((value) => value % 2 === 0);
console.log(lastEven([2, 5]), lastEven([]));
