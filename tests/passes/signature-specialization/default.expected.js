var t;
class Range {
  constructor(low, high) {
    this.size = high - low;
  }
}
console.log(new Range(t = 2, t).size, new Range(2, 5).size);
export {};
