// Each call passes the default itself, or needs none.
// with: heap-analysis
// gone: high = low
class Range {
  constructor(low, high = low) {
    this.size = high - low;
  }
}
console.log(new Range(2).size, new Range(2, 5).size);
