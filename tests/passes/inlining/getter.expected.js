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
  var self;
  return self = new Range(from, to), self.to - self.from;
}
console.log(f(2, 5));
