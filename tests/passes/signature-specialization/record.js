// A recursive method takes the fields of a record.
// with: heap-analysis let-to-var
// gone: span.from
class Summer {
  sum(span) {
    if (span.from >= span.to) return 0;
    return span.from + this.sum({ from: span.from + 1, to: span.to });
  }
}
const whole = { from: 1, to: 5 };
console.log(new Summer().sum(whole));
