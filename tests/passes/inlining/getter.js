// A read that always runs one getter is a call like any other.
// with: heap-analysis
// gone: range.size
class Range {
  constructor(from, to) {
    this.from = from;
    this.to = to;
  }
  get size() {
    return this.to - this.from;
  }
}
export function f(from, to) {
  const range = new Range(from, to);
  return range.size;
}
console.log(f(2, 5));
