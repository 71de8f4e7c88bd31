// A private field, as a transpiler spells it.
// with: heap-analysis let-to-var
// gone: defineProperty
class Counter {
  constructor() { Object.defineProperty(this, "hidden_0", { writable: true, value: 0 }); }
  next() {
    if (!{}.hasOwnProperty.call(this, "hidden_0")) throw new TypeError("not a counter");
    return ++this.hidden_0;
  }
}
const counter = new Counter();
console.log(counter.next(), counter.next());
