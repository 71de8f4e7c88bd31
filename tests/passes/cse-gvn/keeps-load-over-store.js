// A store through another name comes between the reads.
// with: heap-analysis
export function f() {
  const size = { w: 4 }, alias = size;
  const before = size.w;
  alias.w = 5;
  return before + size.w;
}
console.log(f());
