var whole_1;
class Summer {
  sum(span, span_1) {
    var t;
    if (span >= span_1) return 0;
    return span + this.sum((t = { from: span + 1, to: span_1 }, t.from), t.to);
  }
}
var whole = { from: 1, to: 5 };
console.log(new Summer().sum((whole_1 = whole, whole_1.from), whole_1.to));
export {};
