class Counter {
  constructor() {
    Object, this.hidden_0 = 0;
  }
  next() {
    if (!{}.hasOwnProperty.call(this, "hidden_0")) throw new TypeError("not a counter");
    return ++this.hidden_0;
  }
}
var counter = new Counter();
console.log(counter.next(), counter.next());
export {};
