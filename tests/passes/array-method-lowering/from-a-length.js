// An array is made from a length and a function. A fraction of an element does not count.
// with: heap-analysis inlining
// gone: Array.from(
export function squares(count) {
  return Array.from({ length: +count }, (_, i) => i * i).join();
}
console.log(squares(3), squares(2.5), squares(-1), squares(NaN));
